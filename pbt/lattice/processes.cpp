#include "pbt/lattice/processes.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <map>
#include <system_error>

namespace gradus::lattice {
namespace {

constexpr rlim_t largest_file = rlim_t{1} << 30;
constexpr int could_not_work = 127;

template <class Number>
Number checked(Number result, const char* call) {
    if (result < 0)
        throw std::system_error(errno, std::generic_category(), call);
    return result;
}

void write_all(int descriptor, std::string_view text) {
    while (!text.empty())
        text.remove_prefix(
            static_cast<size_t>(checked(write(descriptor, text.data(), text.size()), "write")));
}

/// Unlike a pipe it never fills up, so nobody has to read it while the child runs.
class MemoryFile {
public:
    MemoryFile() : descriptor(checked(memfd_create("gradus", MFD_CLOEXEC), "memfd_create")) {}
    MemoryFile(const MemoryFile&) = delete;
    MemoryFile& operator=(const MemoryFile&) = delete;
    ~MemoryFile() { close(descriptor); }

    [[nodiscard]] std::string contents() const {
        std::string text(static_cast<size_t>(checked(lseek(descriptor, 0, SEEK_END), "lseek")), '\0');
        text.resize(static_cast<size_t>(checked(pread(descriptor, text.data(), text.size(), 0), "pread")));
        return text;
    }

    const int descriptor;
};

void limit(int resource, rlim_t soft, rlim_t hard) {
    const rlimit limits{soft, hard};
    setrlimit(resource, &limits); // It fails only if the limit is lower already.
}

class Child {
public:
    /// Returns in the parent only.
    pid_t start(unsigned seconds, const std::function<void()>& body) {
        const pid_t parent = getpid();
        if (const pid_t pid = checked(fork(), "fork"); pid != 0)
            return pid;
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        if (getppid() != parent)
            _exit(could_not_work);
        limit(RLIMIT_CPU, seconds, rlim_t{seconds} + 1);
        limit(RLIMIT_CORE, 0, 0);
        limit(RLIMIT_FSIZE, largest_file, largest_file);
        dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
        dup2(output_.descriptor, STDOUT_FILENO);
        dup2(errors_.descriptor, STDERR_FILENO);
        try {
            body();
            _exit(0);
        } catch (const std::exception& fault) {
            dprintf(STDERR_FILENO, "%s\n", fault.what());
        }
        _exit(could_not_work);
    }

    [[nodiscard]] ProcessResult result(int status, const rusage& usage) const {
        const auto milliseconds = [](timeval time) {
            return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_usec) / 1e3;
        };
        return {.status = WIFEXITED(status) ? WEXITSTATUS(status) : 0,
                .signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0,
                .output = output_.contents(),
                .errors = errors_.contents(),
                .milliseconds = milliseconds(usage.ru_utime) + milliseconds(usage.ru_stime)};
    }

private:
    MemoryFile output_, errors_;
};

struct Exit {
    pid_t pid = 0;
    int status = 0;
    rusage usage{};
};

Exit wait_for(pid_t pid) {
    Exit exit;
    exit.pid =
        static_cast<pid_t>(checked(TEMP_FAILURE_RETRY(wait4(pid, &exit.status, 0, &exit.usage)), "wait4"));
    return exit;
}

} // namespace

bool ProcessResult::timed_out() const {
    return signal == SIGXCPU;
}

std::string ProcessResult::ending() const {
    if (timed_out())
        return "it took longer than --timeout allows";
    const std::string message = errors.substr(0, errors.find('\n'));
    std::string how = signal != 0 ? strsignal(signal) : fmt::format("exit status {}", status);
    if (message.empty())
        return how;
    return signal != 0 ? fmt::format("{} ({})", message, how) : message;
}

ProcessResult run_executable(const std::string& path, std::vector<std::string> arguments, unsigned seconds) {
    std::vector<char*> argv(arguments.size() + 1);
    for (size_t index = 0; index < arguments.size(); ++index)
        argv[index] = arguments[index].data();
    Child child;
    const Exit exit = wait_for(child.start(seconds, [&] {
        sigset_t nothing_blocked;
        sigemptyset(&nothing_blocked);
        sigprocmask(SIG_SETMASK, &nothing_blocked, nullptr);
        checked(execv(path.c_str(), argv.data()), "cannot run the program");
    }));
    return child.result(exit.status, exit.usage);
}

void run_in_copies(size_t count, unsigned jobs, unsigned seconds,
                   const std::function<std::string(size_t)>& work,
                   const std::function<void(size_t, const ProcessResult&)>& on_result) {
    std::map<size_t, Child> children;
    std::map<pid_t, size_t> index_of;
    for (size_t next = 0; next < count || !children.empty();) {
        for (; next < count && children.size() < jobs; ++next)
            index_of[children[next].start(seconds, [&] { write_all(STDOUT_FILENO, work(next)); })] = next;
        const Exit exit = wait_for(-1);
        // A shell that replaced itself with Gradus may have left it children of its own.
        if (const auto ended = index_of.extract(exit.pid))
            on_result(ended.mapped(),
                      children.extract(ended.mapped()).mapped().result(exit.status, exit.usage));
    }
}

} // namespace gradus::lattice
