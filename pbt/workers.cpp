#include "pbt/workers.h"

#include "pbt/messages.h"
#include "process/child.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <fstream>
#include <iostream>

namespace gradus::pbt {
namespace {

namespace fs = std::filesystem;

/// Processor time, so that a busy machine causes no finding. The clock only catches what waits for ever.
constexpr itimerval processor_limit = {.it_value = {.tv_sec = 20}};
constexpr unsigned clock_limit_seconds = 600;
/// A worker is replaced after this many, in case anything leaks.
constexpr unsigned tasks_per_process = 500;

/// Clang and the driver's report of a crash use it too.
constexpr std::string_view error_label = "error: ";

/// A peer that has died is noticed at the next receipt.
void send_message(int socket, const std::string& message) {
    const size_t size = message.size();
    const std::string framed = std::string(reinterpret_cast<const char*>(&size), sizeof size) + message;
    TEMP_FAILURE_RETRY(send(socket, framed.data(), framed.size(), MSG_NOSIGNAL));
}

bool receive_exactly(int socket, void* bytes, size_t size) {
    return TEMP_FAILURE_RETRY(recv(socket, bytes, size, MSG_WAITALL)) == static_cast<ssize_t>(size);
}

/// Nothing if the peer has died.
std::optional<std::string> receive_message(int socket) {
    size_t size = 0;
    if (!receive_exactly(socket, &size, sizeof size))
        return std::nullopt;
    std::string message(size, '\0');
    return receive_exactly(socket, message.data(), size) ? std::optional(std::move(message)) : std::nullopt;
}

void report_hang(int /*signal*/) {
    for (const std::string_view text : {error_label, out_of_time})
        if (write(STDERR_FILENO, text.data(), text.size()) < 0)
            break;
    _exit(EXIT_FAILURE);
}

void isolate(const fs::path& folder) {
    closefrom(STDERR_FILENO + 1);
    setenv("TMPDIR", folder.c_str(), 1);
    std::signal(SIGPROF, report_hang);
    std::signal(SIGALRM, report_hang);
}

/// Its standard input is the socket.
void serve(const Host& host, const Sources& sources, const fs::path& folder) try {
    isolate(folder);
    const Examiner examiner(host, folder,
                            [](const Mutant& next) { send_message(STDIN_FILENO, encode(Reply(next))); });
    while (const std::optional<std::string> request = receive_message(STDIN_FILENO)) {
        fs::resize_file(folder / "log", 0);
        setitimer(ITIMER_PROF, &processor_limit, nullptr);
        alarm(clock_limit_seconds);
        const Task task = decode_task(*request);
        const auto* number = std::get_if<uint64_t>(&task);
        const Case made = number != nullptr ? make_case(sources, *number, examiner) : std::get<Case>(task);
        send_message(STDIN_FILENO, encode(Reply(examiner.examine(made.mutant, made.examination))));
        alarm(0);
    }
} catch (const std::exception& fault) {
    std::cerr << error_label << fault.what() << '\n';
}

/// The first error in a worker's log, without the place, which is in a scratch file.
std::string cause_of_death(const fs::path& log) {
    std::ifstream lines(log);
    for (std::string line; std::getline(lines, line);)
        if (const size_t at = line.find(error_label); at != std::string::npos)
            return line.substr(at + error_label.size());
    return "it was killed";
}

} // namespace

class Workers::Worker {
public:
    Worker(const Host& host, const Sources& sources, fs::path folder)
        : host_(host), sources_(sources), folder_(std::move(folder)) {}
    ~Worker() { stop(); }

    [[nodiscard]] bool is_busy() const { return is_busy_; }
    [[nodiscard]] uint64_t ticket() const { return ticket_; }
    [[nodiscard]] pollfd awaited() const { return {.fd = is_busy_ ? socket_ : -1, .events = POLLIN}; }

    void start(uint64_t ticket, const Task& task) {
        if (!process_ || ++tasks_ % tasks_per_process == 0)
            restart();
        ticket_ = ticket;
        is_busy_ = true;
        send_message(socket_, encode(task));
    }

    /// Takes one message, which may not be the last.
    std::optional<Judgement> receive() {
        const std::optional<std::string> message = receive_message(socket_);
        Reply reply = message ? decode_reply(*message) : post_mortem();
        if (auto* next = std::get_if<Mutant>(&reply)) {
            examined_ = std::move(*next);
            return std::nullopt;
        }
        is_busy_ = false;
        return std::get<Judgement>(std::move(reply));
    }

private:
    void stop() {
        if (process_)
            close(socket_);
        process_.reset();
    }

    void restart() {
        stop();
        fs::create_directories(folder_);
        std::array<int, 2> ends = {};
        process::checked(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()),
                         "cannot start a worker");
        socket_ = ends[0];
        const int log = open((folder_ / "log").c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_APPEND, 0600);
        process_.emplace([&] { serve(host_, sources_, folder_); },
                         process::Setup{.input = ends[1], .output = log, .errors = log});
        close(log);
        close(ends[1]);
    }

    Judgement post_mortem() {
        stop();
        return {.history = examined_.history,
                .finding = Finding{Property::Robustness,
                                   examined_,
                                   {{{"Gradus", "fails: " + cause_of_death(folder_ / "log")},
                                     {"any program", "must get a verdict, and build if it is accepted"}}}}};
    }

    const Host& host_;
    const Sources& sources_;
    fs::path folder_;
    std::optional<process::Child> process_;
    int socket_ = -1;
    unsigned tasks_ = 0;
    bool is_busy_ = false;
    uint64_t ticket_ = 0;
    Mutant examined_; ///< The last that it announced.
};

Workers::Workers(const Host& host, const Sources& sources, unsigned count) {
    for (unsigned index = 0; index < count; ++index)
        workers_.push_back(std::make_unique<Worker>(host, sources, host.scratch / std::to_string(index)));
}

Workers::~Workers() = default;

size_t Workers::idle() const {
    return workers_.size() - static_cast<size_t>(std::ranges::count_if(workers_, &Worker::is_busy));
}

bool Workers::is_any_busy() const {
    return idle() < workers_.size();
}

void Workers::start(uint64_t ticket, const Task& task) {
    (*std::ranges::find_if_not(workers_, &Worker::is_busy))->start(ticket, task);
}

std::pair<uint64_t, Judgement> Workers::finish() {
    for (;;) {
        std::vector<pollfd> awaited;
        std::ranges::transform(workers_, std::back_inserter(awaited), &Worker::awaited);
        TEMP_FAILURE_RETRY(poll(awaited.data(), awaited.size(), -1));
        for (size_t index = 0; index < workers_.size(); ++index)
            if (awaited[index].revents != 0)
                if (std::optional<Judgement> judgement = workers_[index]->receive())
                    return {workers_[index]->ticket(), std::move(*judgement)};
    }
}

} // namespace gradus::pbt
