#include "pbt/lattice/evaluation.h"

#include "frontend/frontend.h"
#include "ir/errors.h"
#include "ir/interpreter/interpreter.h"
#include "pbt/lattice/refusal.h"
#include "process/capture.h"
#include "process/statuses.h"
#include "static/closed/closed.h"
#include "static/verify.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <ctime>

namespace gradus::lattice {
namespace {

using Ending = interpreter::Run::Ending;

constexpr interpreter::Limits limits{
    .steps = 200'000'000, .bytes = 1 << 30, .call_depth = 100'000, .output = 1 << 28};

constexpr double shortest_telling_run = 5; ///< Milliseconds.

/// The executable of one build, for as long as this lives.
class Build {
public:
    Build(const Setup& setup, const instrument::Unit& unit, std::string_view mode)
        : setup_(setup), path_(setup.scratch / fmt::format("{}-{}", mode, getpid())),
          arguments_(setup.arguments) {
        arguments_.insert(arguments_.begin(), std::filesystem::path(unit.module->file->path).stem());
        setup.build(unit, path_);
    }
    Build(const Build&) = delete;
    Build& operator=(const Build&) = delete;
    ~Build() { unlink(path_.c_str()); }

    [[nodiscard]] process::Result run() const {
        return process::run_executable(path_, arguments_, setup_.seconds);
    }

private:
    const Setup& setup_;
    std::filesystem::path path_;
    std::vector<std::string> arguments_;
};

/// Under a limit on processor time, the whole process's clock moves only at the kernel's ticks.
double thread_milliseconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

bool is_cut_short(const process::Result& run) {
    return run.timed_out() || run.status == process::out_of_resources;
}

bool is_stopped(const process::Result& run) {
    return run.signal != 0 ||
           (run.status == process::check_failed && run.errors.find("check failed") != std::string::npos);
}

/// Without the column, which differs between variants that fail for one reason.
std::string describe(const interpreter::Run& run) {
    if (run.ending != Ending::CheckFailed)
        return run.reason;
    return fmt::format("line {}: check failed: {}: {}", run.failed_at.line, to_string(run.failed_kind),
                       run.reason);
}

std::string describe_first_error(const ir::Diagnostics& diagnostics) {
    const ir::Diagnostic* error = first_error(diagnostics);
    return error != nullptr ? fmt::format("line {}: {}", error->location.line, error->message) : "";
}

void note_run(Evaluation& result, DynamicOutcome outcome, const std::string& detail = "") {
    if (outcome > result.run && !detail.empty())
        result.detail += (result.detail.empty() ? "" : "; ") + detail;
    result.run = std::max(result.run, outcome);
}

template <class Behaviour>
void compare(const Behaviour& expected, int status, const std::string& output, std::string_view runner,
             Evaluation& result) {
    if (expected.is_repeatable && status != expected.status)
        note_run(result, DynamicOutcome::Breach,
                 fmt::format("{} exits with {} instead of {}", runner, status, expected.status));
    else if (expected.is_repeatable && output != expected.output)
        note_run(result, DynamicOutcome::Breach, fmt::format("{} prints something else", runner));
    else
        note_run(result, DynamicOutcome::Passed);
}

[[noreturn]] void refuse_failing_run(const std::string& reason) {
    throw Refusal("the fully specified program does not pass its own run, so nothing is guaranteed: " +
                  reason);
}

} // namespace

std::string_view to_string(StaticOutcome outcome) {
    static constexpr std::array names = {"fault", "verified", "rejected", "breach"};
    return names.at(static_cast<size_t>(outcome));
}

std::string_view to_string(DynamicOutcome outcome) {
    static constexpr std::array names = {"not run", "passed", "inconclusive", "breach"};
    return names.at(static_cast<size_t>(outcome));
}

Evaluator::Evaluator(const ir::Module& full, Setup setup) : path_(full.file->path), setup_(std::move(setup)) {
    for (const ir::Function& function : full.functions)
        if (function.body)
            not_known_to_return_.insert(function.source_name);
    if (!not_known_to_return_.contains("main")) {
        caveats_.emplace_back("The file has no 'main', so nothing is run, and a rejection is not a breach.");
        return;
    }
    if (setup_.interprets)
        interpret_reference(full);
    if (!interpreted_)
        caveats_.emplace_back(
            "Without the interpreter, only timed steps are run, and a rejection is not a breach.");
    if (setup_.times)
        run_reference(full);
    if ((interpreted_ && !interpreted_->is_repeatable) || (native_ && !native_->is_repeatable))
        caveats_.emplace_back(
            "The program's output may differ from run to run, so it is not always compared.");
}

void Evaluator::interpret_reference(const ir::Module& full) {
    interpreter::Run run = interpreter::run(full, setup_.arguments, limits);
    if (run.ending == Ending::CheckFailed || run.ending == Ending::Aborted)
        refuse_failing_run(describe(run));
    if (run.ending != Ending::Exited) {
        caveats_.push_back(fmt::format("The interpreter cannot run this program: {}.", run.reason));
        return;
    }
    interpreted_ = {run.exit_status, std::move(run.output), run.is_repeatable};
    for (const ir::Function* function : run.returned)
        not_known_to_return_.erase(function->source_name);
}

void Evaluator::run_reference(const ir::Module& full) {
    const ir::Verdicts nothing = ir::nothing_proved(full);
    const Build build(setup_, {&full, &nothing}, "reference");
    const process::Result first = build.run();
    if (is_cut_short(first) || is_stopped(first))
        refuse_failing_run(first.ending());
    const process::Result second = build.run();
    if (second.milliseconds < shortest_telling_run)
        caveats_.emplace_back("A run takes little longer than starting a process, so run times say little. "
                              "Give the program more work.");
    native_ = {first.status, first.output,
               first.status == second.status && first.output == second.output &&
                   (!interpreted_ || interpreted_->is_repeatable)};
}

Evaluation Evaluator::evaluate(std::string text, bool is_timed) const {
    ir::SourceFiles files;
    ir::Diagnostics diagnostics;
    const auto module = frontend::read_module({path_, std::move(text)}, setup_.flags, files, diagnostics);
    if (module == nullptr)
        throw std::logic_error("the variant cannot be read: " + describe_first_error(diagnostics));

    Evaluation result;
    const ir::Verdicts verdicts = verify(*module, result);
    if (interpreted_)
        interpret(*module, result);
    if (native_ && is_timed && result.verification == StaticOutcome::Verified)
        time(*module, verdicts, result);
    return result;
}

ir::Verdicts Evaluator::verify(const ir::Module& module, Evaluation& result) const {
    const double start = thread_milliseconds();
    verifier::Result verified = verifier::verify(module, {.jobs = 1});
    result.verify_time = thread_milliseconds() - start;

    result.detail = describe_first_error(verified.diagnostics);
    result.verification = result.detail.empty() ? StaticOutcome::Verified : StaticOutcome::Rejected;
    for (size_t id = 0; id < module.obligations.size(); ++id) {
        const ir::Obligation& obligation = module.obligations[id];
        if (!may_have_check(obligation.kind))
            continue;
        const ir::Status status = verified.verdicts.of_obligation[id].status;
        ++(status == ir::Status::Proved    ? result.proved
           : status == ir::Status::Checked ? result.checked
                                           : result.failed);
        if (status == ir::Status::Failed && result.verification != StaticOutcome::Breach &&
            !not_known_to_return_.contains(obligation.function)) {
            result.verification = StaticOutcome::Breach;
            result.detail = fmt::format("line {}: '{}' is rejected: {}: {}", obligation.location.line,
                                        obligation.function, to_string(obligation.kind), obligation.text);
        }
    }
    return std::move(verified.verdicts);
}

void Evaluator::interpret(const ir::Module& module, Evaluation& result) const {
    const interpreter::Run run = interpreter::run(module, setup_.arguments, limits);
    if (run.ending == Ending::Exited)
        compare(*interpreted_, run.exit_status, run.output, "the interpreter", result);
    else if (run.ending == Ending::CheckFailed || run.ending == Ending::Aborted)
        note_run(result, DynamicOutcome::Breach, "the interpreter stops: " + describe(run));
    else
        note_run(result, DynamicOutcome::Inconclusive, "the interpreter gives up: " + run.reason);
}

void Evaluator::time(const ir::Module& module, const ir::Verdicts& verdicts, Evaluation& result) const {
    const ir::ClosedProofs closed = verifier::closed::prove(module, verdicts);
    const ir::Verdicts nothing = ir::nothing_proved(module);
    const Build gradual(setup_, {&module, &verdicts, &closed}, "gradual");
    const Build dynamic(setup_, {&module, &nothing}, "dynamic");
    const auto passes = [&](const Build& build, const std::string& runner, double& least) {
        const process::Result run = build.run();
        least = std::min(least, run.milliseconds);
        if (!is_cut_short(run) && !is_stopped(run)) {
            compare(*native_, run.status, run.output, runner, result);
            return true;
        }
        note_run(result, is_cut_short(run) ? DynamicOutcome::Inconclusive : DynamicOutcome::Breach,
                 runner + " stops: " + run.ending());
        return false;
    };

    // The builds take turns, so that a change in the machine's load affects both.
    result.gradual_time = result.dynamic_time = std::numeric_limits<double>::max();
    result.is_timed = true;
    for (unsigned repeat = 0; repeat < setup_.repeats && result.is_timed; ++repeat)
        result.is_timed = passes(gradual, "the gradual build", result.gradual_time) &&
                          passes(dynamic, "the dynamic build", result.dynamic_time);
}

} // namespace gradus::lattice
