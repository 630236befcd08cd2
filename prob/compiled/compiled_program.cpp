#include "prob/compiled/compiled_program.h"

#include "prob/compiled/protocol.h"
#include "process/statuses.h"

#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/socket.h>

#include <csignal>
#include <cstring>

namespace gradus::prob {
namespace {

/// Of processor time, for the work before the first draw and for each run.
constexpr unsigned seconds_of_run = 20;
/// For a program that blocks.
constexpr timeval longest_wait = {.tv_sec = 120};

Outcome outcome_of(const gradus_run& run) {
    if (run.signal == SIGXCPU || run.signal == SIGKILL || run.status == process::out_of_resources ||
        run.has_lost_source)
        return Outcome::Unfinished;
    if (run.has_chosen)
        return Outcome::Chose;
    if (run.has_reached)
        return run.holds ? Outcome::Holds : Outcome::Breaks;
    if (run.signal == SIGABRT)
        return run.is_drawing ? Outcome::InvalidDraw : Outcome::NotReached;
    return run.signal != 0 || run.status == process::check_failed ? Outcome::Stopped : Outcome::NotReached;
}

std::string ending_of(const gradus_run& run) {
    std::string_view errors = run.errors;
    const size_t report = errors.rfind(": check failed: ");
    if (report == std::string_view::npos && !run.is_drawing)
        return run.has_lost_source ? "a source of draws did not return"
               : run.signal != 0   ? strsignal(run.signal)
                                   : fmt::format("exit status {}", run.status);
    if (errors.ends_with('\n'))
        errors.remove_suffix(1);
    errors.remove_prefix(errors.rfind('\n', report) + 1);
    return std::string(errors.substr(0, errors.find('\n')));
}

} // namespace

CompiledProgram::CompiledProgram(Hooks hooks, Setup setup)
    : hooks_(std::move(hooks)), setup_(std::move(setup)) {
    // The values of a source depend on the order of the runs.
    if (hooks_.has_sources)
        setup_.jobs = 1;
    std::array<int, 2> ends = {};
    process::checked(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()), "socketpair");
    socket_ = ends[0];
    setsockopt(socket_, SOL_SOCKET, SO_RCVTIMEO, &longest_wait, sizeof longest_wait);
    errors_ = static_cast<int>(process::checked(memfd_create("errors", MFD_CLOEXEC), "memfd_create"));
    if (setup_.starts_afresh || !hooks_.sees_all_draws)
        setenv(GRADUS_FROM_START, "1", /*replace=*/1);
    server_.emplace(setup_.executable, setup_.arguments,
                    process::Setup{.input = ends[1], .errors = errors_, .seconds = seconds_of_run});
    unsetenv(GRADUS_FROM_START);
    close(ends[1]);
}

CompiledProgram::~CompiledProgram() {
    close(socket_);
    close(errors_);
}

void CompiledProgram::turn_to(size_t claim, double seconds) {
    claim_ = claim;
    seconds_left_ = seconds;
    firsts_.clear();
}

std::pair<size_t, size_t> CompiledProgram::batch_sizes() const {
    return {std::min<size_t>(setup_.jobs, GRADUS_MOST_RUNS), GRADUS_MOST_RUNS};
}

bool CompiledProgram::exchange(uint64_t first, std::span<gradus_run> runs) {
    const auto count = static_cast<uint32_t>(runs.size());
    const gradus_request request{setup_.seed, first, count, static_cast<uint32_t>(claim_),
                                 std::min(setup_.jobs, count)};
    if (exit_ || send(socket_, &request, sizeof request, MSG_NOSIGNAL) < 0)
        return false;
    const ssize_t size = TEMP_FAILURE_RETRY(recv(socket_, runs.data(), runs.size_bytes(), MSG_WAITALL));
    if (size < 0 && errno == EAGAIN)
        throw CannotSample(fmt::format("it has not answered for {} s", longest_wait.tv_sec));
    return size == static_cast<ssize_t>(runs.size_bytes());
}

gradus_run CompiledProgram::ending_before_first_draw() {
    if (has_answered_)
        throw CannotSample("the process that starts its runs has ended");
    if (!exit_)
        exit_ = server_->wait();
    gradus_run run{.status = exit_->status, .signal = exit_->signal};
    const off_t kept = sizeof run.errors - 1;
    process::checked(pread(errors_, run.errors, kept, std::max<off_t>(lseek(errors_, 0, SEEK_END) - kept, 0)),
                     "pread");
    return run;
}

bool CompiledProgram::run(uint64_t first, std::span<Outcome> outcomes) {
    if (seconds_left_ < 0)
        return false;
    std::vector<gradus_run> runs(outcomes.size());
    if (exchange(first, runs)) {
        has_answered_ = true;
    } else {
        std::ranges::fill(runs, ending_before_first_draw());
        seconds_left_ = -1; // Every run is the same.
    }
    for (size_t i = 0; i < runs.size(); ++i) {
        outcomes[i] = outcome_of(runs[i]);
        seconds_left_ -= runs[i].seconds;
        if (observe)
            observe(claim_, outcomes[i], runs[i].measures);
        if (!firsts_.contains(outcomes[i]))
            firsts_[outcomes[i]] = describe(runs[i], first + i);
    }
    return true;
}

// The program could have overwritten the record, so none of its numbers is trusted.
Sample CompiledProgram::describe(const gradus_run& run, uint64_t number) const {
    Sample sample{.draw_count = run.draw_count, .ending = ending_of(run)};
    if (!hooks_.has_sources)
        sample.seed = seed_of_run(setup_.seed, number);
    for (const auto& [site, value] :
         std::span(run.draws, std::min<size_t>(run.draw_count, GRADUS_KEPT_DRAWS)))
        if (site < hooks_.sites.size())
            sample.draws.push_back({hooks_.sites[site].function, hooks_.sites[site].location, value});
    const std::vector<std::string>& names = hooks_.shown[claim_];
    for (size_t i = 0; i < std::min<size_t>({run.variable_count, names.size(), GRADUS_KEPT_VARIABLES}); ++i)
        sample.variables.emplace_back(names[i], run.variables[i]);
    if (run.is_drawing && run.last_site < hooks_.sites.size())
        sample.ended_at = hooks_.sites[run.last_site].location;
    return sample;
}

} // namespace gradus::prob
