#include "driver/commands.h"
#include "driver/diagnostic_printer.h"
#include "driver/terminal.h"
#include "driver/test/results.h"
#include "static/jobs.h"

#include <fmt/core.h>

#include <algorithm>

namespace gradus::driver {
namespace test {
namespace {

/// The names of those with a contract, or with a clause in the body that a run can break.
std::set<std::string> annotated_functions(const ir::Module& module) {
    std::set<std::string> names;
    for (const ir::Function& function : module.functions)
        if (function.contract.precondition.location.file != nullptr ||
            !function.contract.postcondition.conjuncts.empty())
            names.insert(function.source_name);
    for (const ir::Obligation& each : module.obligations)
        if (each.kind >= ir::ObligationKind::Invariant && each.kind <= ir::ObligationKind::Decreases)
            names.insert(each.function);
    return names;
}

/// A function of a header is tested with the first file that has it.
std::vector<Target> choose_targets(const Workbench& workbench, size_t& unspecified) {
    const std::optional<std::string>& name = workbench.options.function;
    std::vector<Target> targets;
    std::set<std::pair<std::string, std::string>> seen;
    for (size_t file = 0; file < workbench.files.size(); ++file) {
        const ir::Module& module = *workbench.files[file].module;
        const std::set<std::string> annotated = annotated_functions(module);
        std::vector<const ir::Function*> functions;
        for (const ir::Function& function : module.functions)
            if (workbench.is_chosen[file] && function.body && !function.is_lemma &&
                !function.is_in_system_header && (!name || function.source_name == *name) &&
                seen.emplace(to_string(function.location), function.source_name).second)
                functions.push_back(&function);
        std::ranges::stable_sort(functions, {}, [](const ir::Function* each) {
            return std::tie(each->location.file->path, each->location.line);
        });
        for (const ir::Function* function : functions) {
            if (name || annotated.contains(function->source_name))
                targets.push_back(workbench.target(file, *function));
            else
                ++unspecified;
        }
    }
    return targets;
}

/// The run time's report has no widths, and one name for all the contracts of the C library.
void place_at(const ir::Obligation& obligation, const Ending& ending, ir::Diagnostic& diagnostic) {
    diagnostic.location = obligation.location;
    for (ir::Note& note : diagnostic.notes)
        if (obligation.text == ending.text && note.location.file != nullptr &&
            obligation.related.file != nullptr && to_string(note.location) == to_string(obligation.related))
            note.location = obligation.related;
}

ir::Diagnostic describe_failure(const Workbench& workbench, const Target& target, const Ending& ending) {
    const std::string& name = target.function->source_name;
    ir::Diagnostic diagnostic{.id = ending.check,
                              .location = locate(ending.place, workbench.texts),
                              .notes = notes_of(ending, workbench.texts)};
    if (ending.kind == Ending::Kind::Crashed) {
        diagnostic.id = "crash";
        diagnostic.message = fmt::format("a call of '{}' crashes: {}", name, ending.text);
    } else if (ending.check.empty()) {
        diagnostic.id = "assert";
        diagnostic.message = fmt::format("a call of '{}' fails '{}'", name, ending.text);
    } else {
        diagnostic.message =
            fmt::format("a call of '{}' fails the {} check of '{}'", name, ending.check, ending.text);
    }
    if (diagnostic.location.file == nullptr)
        diagnostic.location = target.function->location;
    for (const File& file : workbench.files)
        for (const ir::Obligation& each : file.module->obligations)
            if (ending.is_at(each))
                place_at(each, ending, diagnostic);
    if (!target.premises->is_precise() && !target.premises->is_main())
        diagnostic.notes.push_back(
            {ir::Note::Kind::Hint, "if no caller may pass this input, say so in 'requires'"});
    return diagnostic;
}

void add_notes(const Reproducer& reproducer, ir::Diagnostic& diagnostic) {
    if (reproducer.needs_garbage)
        diagnostic.notes.push_back(
            {ir::Note::Kind::Hint,
             "it would pass if new blocks were all zero, so it uses memory that was never set"});
    if (!reproducer.obstacle.empty())
        diagnostic.notes.push_back(
            {ir::Note::Kind::Note, "its reproducer does not build: " + reproducer.obstacle});
}

/// `ensures false` is kept just by never returning.
bool promises_something(const ir::Function& function) {
    return std::ranges::any_of(function.contract.postcondition.conjuncts, [](const ir::Conjunct& each) {
        return each.text != "true" && each.text != "false";
    });
}

void report_findings(Result& result, const Workbench& workbench, const Target& target,
                     const std::filesystem::path& path) {
    const Findings& findings = result.findings;
    if (findings.failure) {
        result.reproducer = write_reproducer(workbench, target, *findings.failure, path);
        result.diagnostic = describe_failure(workbench, target, findings.failure->ending);
        if (result.reproducer) {
            add_notes(*result.reproducer, *result.diagnostic);
            return;
        }
        result.reason = "a call failed, but did not fail again as a program of its own";
        result.diagnostic->severity = ir::Severity::Warning;
        result.diagnostic->id = "unrepeatable";
        result.diagnostic->message += ", but not when it is replayed";
        return;
    }
    if (findings.endless)
        if (auto reproducer = write_reproducer(workbench, target, *findings.endless, path);
            reproducer && reproducer->obstacle.empty())
            result.reproducer = std::move(reproducer);
    if (result.reproducer)
        result.diagnostic = {
            ir::Severity::Warning,
            "endless",
            target.function->location,
            fmt::format("a call of '{}' on a small input does not seem to return",
                        target.function->source_name),
            {{ir::Note::Kind::Hint, "a 'decreases' clause would make this an error, and show where"}}};
    if (findings.passed + findings.stopped == 0)
        result.reason = findings.obstacle.empty() ? "every input was discarded" : findings.obstacle;
    else if (findings.passed == 0 && promises_something(*target.function))
        result.reason = "no call returned, so 'ensures' was never checked";
}

Result test_function(const Workbench& workbench, const Target& target, const std::filesystem::path& path) {
    const ir::Module& module = *workbench.files[target.file].module;
    const Options& options = workbench.options;
    Result result{.function = target.function, .unit_file = module.file, .reason = target.hindrance};
    if (!target.hindrance.empty())
        return result;
    try {
        Runner runner(target.executable, workbench.harness, *target.function, workbench.time_limit(target));
        result.findings = run_campaign(
            module, *target.premises, runner,
            {options.seed, options.test.cases, options.strict, target.shared_state}, workbench.texts);
    } catch (const CannotRun& failure) {
        result.reason = failure.what();
        return result;
    }
    report_findings(result, workbench, target, path);
    return result;
}

} // namespace
} // namespace test

ExitStatus test_command(const Options& options) {
    using namespace test;
    ir::Diagnostics diagnostics;
    Workbench workbench(options, diagnostics);
    size_t unspecified = 0;
    std::vector<Target> targets;
    if (!has_error(diagnostics))
        targets = choose_targets(workbench, unspecified);
    if (!has_error(diagnostics) && options.function && targets.empty())
        diagnostics.push_back(
            {.id = "usage", .message = fmt::format("no function named '{}' is defined", *options.function)});
    if (options.format == Format::Text)
        DiagnosticPrinter::for_standard_error().print(diagnostics);

    workbench.build(targets);
    ReproducerFolder folder(options.test.folder);
    std::vector<std::filesystem::path> paths;
    paths.reserve(targets.size());
    for (const Target& target : targets)
        paths.push_back(folder.name_for(*workbench.files[target.file].module, *target.function));
    std::vector<Result> results(targets.size());
    std::atomic<size_t> finished = 0;
    verifier::Jobs(options.jobs).for_each(targets.size(), [&](size_t i) {
        results[i] = test_function(workbench, targets[i], paths[i]);
        show_status(fmt::format("tested {} of {} functions", ++finished, targets.size()));
    });
    show_status("");

    if (options.format == Format::Json)
        test::print_json(results, unspecified, diagnostics);
    else if (!has_error(diagnostics))
        print_text(results, unspecified);
    return has_error(diagnostics)                                                     ? ExitStatus::BadInput
           : std::ranges::count(results, Result::Status::Failed, &Result::status) > 0 ? ExitStatus::Rejected
                                                                                      : ExitStatus::Accepted;
}

} // namespace gradus::driver
