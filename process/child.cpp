#include "process/child.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <csignal>
#include <mutex>
#include <set>
#include <system_error>
#include <utility>

namespace gradus::process {
namespace {

constexpr rlim_t largest_file = rlim_t{1} << 30;
constexpr int could_not_work = 127;

/// A child is reaped only under the lock, so that `end_children` never signals a number that was reused.
struct Registry {
    std::mutex mutex;
    std::set<pid_t> children;
};

Registry& registry() {
    static Registry instance;
    return instance;
}

void limit(int resource, rlim_t soft, rlim_t hard) {
    const rlimit limits{soft, hard};
    setrlimit(resource, &limits); // It fails only if the limit is lower already.
}

/// What a child does first. It makes only system calls, since it may share its parent's memory.
void settle(const Setup& setup, pid_t parent) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent)
        _exit(could_not_work);
    limit(RLIMIT_CORE, 0, 0);
    if (setup.seconds) {
        limit(RLIMIT_CPU, *setup.seconds, rlim_t{*setup.seconds} + 1);
        limit(RLIMIT_FSIZE, largest_file, largest_file);
    }
    dup2(setup.output, STDOUT_FILENO);
    dup2(setup.errors, STDERR_FILENO);
    close(STDIN_FILENO); // So the next descriptor to be made takes its place.
    std::ignore = setup.input ? dup(*setup.input) : open("/dev/null", O_RDONLY);
}

/// Also the process group that it leads, if any.
void end(pid_t child) {
    kill(-child, SIGKILL);
    kill(child, SIGKILL);
}

/// Leaves the process to be reaped.
pid_t await_end(idtype_t kind, pid_t id) {
    siginfo_t ended = {};
    TEMP_FAILURE_RETRY(waitid(kind, static_cast<id_t>(id), &ended, WEXITED | WNOWAIT));
    return ended.si_pid;
}

double milliseconds(timeval time) {
    return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_usec) / 1e3;
}

} // namespace

Child::Child(const std::string& program, Arguments arguments, const Setup& setup) {
    const std::vector<char*> argv = as_argv(arguments);
    const pid_t parent = getpid();
    sigset_t nothing_blocked;
    sigemptyset(&nothing_blocked);
    volatile int error = 0;
    const std::scoped_lock lock(registry().mutex);
    // `fork` would copy the page tables, and `posix_spawn` cannot set limits.
    const pid_t child = vfork(); // NOLINT(bugprone-unsafe-functions)
    if (child == 0) {
        settle(setup, parent);
        sigprocmask(SIG_SETMASK, &nothing_blocked, nullptr);
        execv(program.c_str(), argv.data());
        error = errno;
        _exit(could_not_work);
    }
    checked(child, "cannot start a process");
    if (error != 0) {
        waitpid(child, nullptr, 0);
        throw std::system_error(error, std::generic_category(), "cannot start '" + program + "'");
    }
    id_ = child;
    registry().children.insert(id_);
}

Child::Child(const std::function<void()>& work, const Setup& setup) {
    const pid_t parent = getpid();
    std::unique_lock lock(registry().mutex);
    id_ = static_cast<pid_t>(checked(fork(), "cannot start a process"));
    setpgid(id_, 0); // On both sides, so that neither has to wait for the other.
    if (id_ != 0) {
        registry().children.insert(id_);
        return;
    }
    registry().children.clear();
    lock.unlock();
    settle(setup, parent);
    try {
        work();
        _exit(0);
    } catch (const std::exception& fault) {
        dprintf(STDERR_FILENO, "%s\n", fault.what());
    }
    _exit(could_not_work);
}

Child::~Child() {
    if (id_ != 0) {
        end(id_);
        wait();
    }
}

Exit Child::wait() {
    await_end(P_PID, id_);
    const std::scoped_lock lock(registry().mutex);
    int status = 0;
    rusage usage = {};
    wait4(id_, &status, 0, &usage);
    registry().children.erase(std::exchange(id_, 0));
    return {.status = WIFEXITED(status) ? WEXITSTATUS(status) : 0,
            .signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0,
            .milliseconds = milliseconds(usage.ru_utime) + milliseconds(usage.ru_stime)};
}

pid_t next_to_end() {
    for (;;) {
        const pid_t ended = await_end(P_ALL, 0);
        const std::scoped_lock lock(registry().mutex);
        if (registry().children.contains(ended))
            return ended;
        // A shell that replaced itself with Gradus may have left it children of its own.
        checked(waitpid(ended, nullptr, 0), "waitpid");
    }
}

void end_children() {
    registry().mutex.lock();
    for (const pid_t child : registry().children) {
        end(child);
        waitpid(child, nullptr, 0);
    }
}

std::vector<char*> as_argv(Arguments& arguments) {
    std::vector<char*> argv;
    argv.reserve(arguments.size() + 1);
    for (std::string& argument : arguments)
        argv.push_back(argument.data());
    argv.push_back(nullptr);
    return argv;
}

long checked(long result, const char* what) {
    if (result < 0)
        throw std::system_error(errno, std::generic_category(), what);
    return result;
}

} // namespace gradus::process
