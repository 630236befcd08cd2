#include "driver/cleanup.h"

#include "driver/failure.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <mutex>
#include <set>

namespace gradus::driver {
namespace {

namespace fs = std::filesystem;

struct Registry {
    std::mutex mutex;
    std::set<fs::path> directories;
    std::set<pid_t> children;
};

Registry& registry() {
    static Registry instance;
    return instance;
}

void remove_directory(const fs::path& directory) {
    std::error_code ignored;
    fs::remove_all(directory, ignored);
}

/// Also the process group that it leads, if any.
void end(pid_t child) {
    kill(-child, SIGKILL);
    kill(child, SIGKILL);
}

/// Returns an error number, or 0.
int spawn(pid_t& pid, Arguments& command) {
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&streams, STDERR_FILENO, STDOUT_FILENO);

    sigset_t nothing_blocked;
    sigemptyset(&nothing_blocked);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &nothing_blocked);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);

    const int error =
        posix_spawn(&pid, command.front().c_str(), &streams, &attributes, as_argv(command).data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&streams);
    return error;
}

} // namespace

TemporaryDirectory::TemporaryDirectory(const fs::path& parent) {
    std::string name = fs::absolute(parent) / ".gradus-XXXXXX";
    const std::scoped_lock lock(registry().mutex);
    if (mkdtemp(name.data()) == nullptr)
        throw BadInput(fmt::format("cannot write in '{}': {}", parent.string(), std::strerror(errno)));
    directory = name;
    registry().directories.insert(directory);
}

TemporaryDirectory::~TemporaryDirectory() {
    const std::scoped_lock lock(registry().mutex);
    remove_directory(directory);
    registry().directories.erase(directory);
}

ChildProcess::ChildProcess(Arguments command) : program(command.front()) {
    const std::scoped_lock lock(registry().mutex);
    if (const int error = spawn(pid, command); error != 0)
        throw Failure(ExitStatus::Fault, fmt::format("cannot start '{}': {}", program, std::strerror(error)));
    registry().children.insert(pid);
}

ChildProcess::ChildProcess(const std::function<void()>& work) : program("gradus") {
    std::unique_lock lock(registry().mutex);
    const pid_t copy = fork();
    if (copy < 0)
        throw Failure(ExitStatus::Fault, fmt::format("cannot start a process: {}", std::strerror(errno)));
    setpgid(copy, 0); // On both sides, so that neither has to wait for the other.
    if (copy == 0) {
        lock.unlock();
        [&]() noexcept { work(); }();
        _exit(0);
    }
    pid = copy;
    registry().children.insert(pid);
}

ChildProcess::~ChildProcess() {
    if (pid != 0) {
        end(pid);
        wait();
    }
}

bool ChildProcess::succeeds() {
    const int status = wait();
    if (WIFSIGNALED(status))
        throw Failure(ExitStatus::Fault, fmt::format("'{}' ended: {}", program, strsignal(WTERMSIG(status))));
    return status == 0;
}

int ChildProcess::wait() {
    // The child is reaped only under the lock, so that abandon_work never signals a reused number.
    siginfo_t ignored;
    TEMP_FAILURE_RETRY(waitid(P_PID, static_cast<id_t>(pid), &ignored, WEXITED | WNOWAIT));
    const std::scoped_lock lock(registry().mutex);
    int status = 0;
    waitpid(pid, &status, 0);
    registry().children.erase(pid);
    pid = 0;
    return status;
}

std::vector<char*> as_argv(Arguments& arguments) {
    std::vector<char*> argv;
    argv.reserve(arguments.size() + 1);
    for (std::string& argument : arguments)
        argv.push_back(argument.data());
    argv.push_back(nullptr);
    return argv;
}

void abandon_work() {
    registry().mutex.lock();
    for (const pid_t child : registry().children) {
        end(child);
        waitpid(child, nullptr, 0);
    }
    for (const fs::path& directory : registry().directories)
        remove_directory(directory);
}

} // namespace gradus::driver
