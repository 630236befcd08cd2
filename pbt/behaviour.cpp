#include "pbt/behaviour.h"

#include "process/capture.h"
#include "process/statuses.h"

#include <fmt/format.h>

#include <csignal>
#include <cstring>
#include <regex>

namespace gradus::pbt {
namespace {

/// Only what the interpreter has finished is run natively, so this is ample.
constexpr unsigned seconds_of_cpu = 2;

Behaviour exiting(int status, std::string output) {
    return {fmt::format("exits with {}", status), std::move(output)};
}

Behaviour stopping(std::string_view place, std::string_view kind, std::string output) {
    return {fmt::format("stops at {} ({})", place, kind), std::move(output)};
}

/// What was still buffered is lost, so the output says nothing.
Behaviour aborting() {
    return {"aborts"};
}

} // namespace

std::string Behaviour::contrasted_with(const Behaviour& other) const {
    constexpr size_t context = 30;
    if (output == other.output)
        return ending;
    const auto shared = static_cast<size_t>(std::ranges::mismatch(output, other.output).in1 - output.begin());
    const size_t start = shared - std::min(shared, context);
    return fmt::format("{}, having printed {}{:?}", ending, start > 0 ? "..." : "",
                       output.substr(start, 2 * context));
}

Behaviour behaviour_of(const interpreter::Run& run) {
    using Ending = interpreter::Run::Ending;
    if (run.ending == Ending::Exited)
        return exiting(run.exit_status, run.output);
    if (run.ending == Ending::CheckFailed)
        return stopping(fmt::format("{}:{}", run.failed_at.line, run.failed_at.column),
                        ir::to_string(run.failed_kind), run.output);
    return run.ending == Ending::Aborted ? aborting() : Behaviour{"does not finish: " + run.reason};
}

Behaviour run_natively(const std::string& executable, Words arguments) {
    static const std::regex report(R"(:(\d{1,9}:\d{1,9}): check failed: (\w{1,20}))");
    arguments.insert(arguments.begin(), "program");
    process::Result run = process::run_executable(executable, arguments, seconds_of_cpu);
    if (run.signal == SIGABRT || run.signal == SIGILL || run.signal == SIGTRAP)
        return aborting();
    if (run.timed_out() || run.signal == SIGKILL)
        return {std::string(endless)};
    if (run.signal != 0)
        return {fmt::format("dies ({})", sigdescr_np(run.signal))};
    if (std::smatch parts;
        run.status == process::check_failed && std::regex_search(run.errors, parts, report))
        return stopping(parts.str(1), parts.str(2), std::move(run.output));
    return exiting(run.status, std::move(run.output));
}

} // namespace gradus::pbt
