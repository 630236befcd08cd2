// Each engine runs in a process of its own, so that a loop or a crash in Z3 costs only its answer.
#include "driver/commands.h"
#include "driver/diagnostic_printer.h"
#include "driver/files.h"
#include "frontend/smtlib/reader.h"
#include "process/capture.h"
#include "static/pcsp/script.h"

#include <fmt/core.h>

#include <iostream>
#include <thread>

namespace gradus::driver {
namespace {

std::vector<pcsp::Engine> engines_for(SolveOptions::Engine chosen) {
    if (chosen == SolveOptions::Engine::All)
        return {pcsp::Engine::Synthesis, pcsp::Engine::Spacer, pcsp::Engine::SpacerWithFacts};
    return {chosen == SolveOptions::Engine::Spacer ? pcsp::Engine::Spacer : pcsp::Engine::Synthesis};
}

std::string answer_by(pcsp::Engine engine, const ir::constraints::Script& script, const SolveOptions& chosen,
                      std::chrono::steady_clock::time_point deadline) {
    pcsp::Options options{
        .engine = engine,
        .enumeration = chosen.decimates ? pcsp::Enumeration::Decimation : pcsp::Enumeration::Plain,
        .analyses = chosen.engine != SolveOptions::Engine::Learner,
        .seed = chosen.seed,
        .work = chosen.work.value_or(UINT64_MAX / 2),
        .deadline = deadline,
        .may_quantify = script.language == ir::constraints::Language::SmtLib,
    };
    options.candidates = chosen.candidates.value_or(options.candidates);
    smt::Terms terms;
    const pcsp::LoweredScript lowered(script, terms);
    const pcsp::Result result = pcsp::solve(lowered.problem, options);
    return result.answer == smt::Answer::Unknown ? "" : describe(result, lowered);
}

} // namespace

ExitStatus solve_command(const Options& options) {
    const SolveOptions& chosen = options.solve;
    const auto deadline =
        std::chrono::steady_clock::now() +
        std::chrono::duration_cast<std::chrono::nanoseconds>(std::chrono::duration<double>(chosen.timeout));
    const ir::SourceFile file{chosen.file, without_byte_order_mark(read_file(chosen.file))};
    const auto script = smtlib::read_script(file);
    if (const auto* error = std::get_if<ir::Diagnostic>(&script)) {
        DiagnosticPrinter::for_standard_error().print(*error);
        return ExitStatus::BadInput;
    }

    // The last runner only waits for the deadline.
    const std::vector<pcsp::Engine> engines = engines_for(chosen.engine);
    const auto run = [&](size_t runner) {
        if (runner < engines.size())
            return answer_by(engines[runner], std::get<ir::constraints::Script>(script), chosen, deadline);
        std::this_thread::sleep_until(deadline);
        return std::string();
    };
    std::string answer;
    ir::Diagnostic undecided{ir::Severity::Warning, "undecided", {}, "no engine could decide the problem"};
    size_t ended = 0;
    process::race(engines.size() + 1, run, [&](size_t runner, const process::Result& result) {
        if (result.status != 0 || result.signal != 0)
            undecided.notes.push_back({.message = "an engine failed: " + result.ending()});
        else
            answer = result.output;
        return !answer.empty() || runner == engines.size() || ++ended == engines.size();
    });
    if (!answer.empty()) {
        std::cout << answer;
        return answer.starts_with("sat") ? ExitStatus::Accepted : ExitStatus::Rejected;
    }
    if (std::chrono::steady_clock::now() >= deadline)
        undecided.message = fmt::format("no answer within {:g} seconds", chosen.timeout);
    std::cout << "unknown\n";
    DiagnosticPrinter::for_standard_error().print(undecided);
    return ExitStatus::Rejected;
}

} // namespace gradus::driver
