#include "driver/build_plan.h"
#include "driver/commands.h"
#include "driver/diagnostic_printer.h"
#include "driver/files.h"
#include "driver/printable.h"
#include "driver/terminal.h"
#include "frontend/frontend.h"
#include "pbt/lattice/csv.h"
#include "pbt/lattice/page.h"
#include "pbt/lattice/refusal.h"
#include "pbt/lattice/size.h"
#include "pbt/lattice/summary.h"

#include <fmt/format.h>

#include <chrono>
#include <iostream>

namespace gradus::driver {
namespace {

namespace fs = std::filesystem;

class ProgressLine {
public:
    ProgressLine() { show_status("running the fully specified program"); }
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine() { show_status(""); }

    void show(size_t done, size_t total) const {
        const auto left = (std::chrono::steady_clock::now() - start) * (total - done) / done;
        show_status(fmt::format("{} of {} variants, about {} s left", done, total,
                                std::chrono::ceil<std::chrono::seconds>(left).count()));
    }

private:
    std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();
};

/// Reads the file, with its size set. False if it is bad.
bool read_subject(const Options& options, Analysis& analysis) {
    if (!analysis.read(options.inputs))
        return false;
    if (!options.lattice.size)
        return true;
    Unit& unit = analysis.units.front();
    ir::SourceFile sized{unit.module->file->path,
                         lattice::with_size(*unit.module, options.lattice.size_name, *options.lattice.size)};
    analysis.diagnostics.clear();
    unit.module = frontend::read_module(std::move(sized), options.inputs.source_flags, analysis.files,
                                        analysis.diagnostics);
    return unit.module != nullptr;
}

void write_variant(const Options& options, const Analysis& analysis) {
    const lattice::Specification specification(*analysis.units.front().module);
    const auto [path, step] = *options.lattice.variant;
    if (path == 0 || step > specification.elements().size())
        throw BadInput(fmt::format("there is no variant {}:{}; paths count from 1, and steps from 0 to {}",
                                   path, step, specification.elements().size()));
    const std::string text = lattice::variant_text(specification, options.lattice.seed, {path, step});
    if (options.output)
        OutputFile(*options.output, analysis.input_files(options.inputs)).commit(text);
    else
        std::cout << text;
}

lattice::Study run_study(const Options& options, const ir::Module& module,
                         const TemporaryDirectory& scratch) {
    setenv("TMPDIR", scratch.path().c_str(), 1); // So that a variant that crashes leaves nothing behind.
    const LatticeOptions& chosen = options.lattice;
    lattice::Setup setup{.flags = options.inputs.source_flags,
                         .arguments = options.program_arguments,
                         .interprets = !chosen.no_interpreter,
                         .repeats = chosen.repeats,
                         .seconds = chosen.timeout,
                         .scratch = scratch.path(),
                         .build = [&](const instrument::Unit& variant, const fs::path& executable) {
                             build_executable(checked_plan(options.inputs, std::vector{variant}), executable,
                                              1);
                         }};
    const ProgressLine progress;
    return lattice::run_study(module, {chosen.paths, chosen.seed, chosen.timed_steps}, std::move(setup),
                              options.jobs, [&](size_t done, size_t total) { progress.show(done, total); });
}

std::string workload(const Options& options) {
    Arguments parts;
    if (options.lattice.size)
        parts.push_back(fmt::format("{} = {}", options.lattice.size_name, *options.lattice.size));
    if (!options.program_arguments.empty())
        parts.push_back(fmt::format("arguments {}", fmt::join(options.program_arguments, " ")));
    return fmt::to_string(fmt::join(parts, "; "));
}

void print_summary(const lattice::Study& study) {
    constexpr size_t column_width = 12;
    for (const auto& [label, text] : lattice::headlines(study))
        std::cout << fmt::format("{:<19}{}\n", label, text);
    std::cout << "\nMedians of the paths:\n";
    for (const std::vector<std::string>& row : lattice::overview(study))
        std::cout << fmt::format("{:>6}{:>{}}\n", row[0], fmt::join(row.begin() + 1, row.end(), ""),
                                 column_width);
    std::cout.flush();
    for (const std::string& caveat : study.caveats)
        DiagnosticPrinter::for_standard_error().print(
            ir::Diagnostic{.severity = ir::Severity::Warning, .message = caveat});
}

ExitStatus report_findings(const Options& options, const Analysis& analysis, const lattice::Study& study) {
    const lattice::Specification specification(*analysis.units.front().module);
    const fs::path source = study.file;
    DiagnosticPrinter printer = DiagnosticPrinter::for_standard_error();
    ExitStatus status = ExitStatus::Accepted;
    for (const lattice::Finding& finding : study.findings()) {
        printer.print(ir::Diagnostic{.message = describe(finding)});
        const fs::path saved =
            fs::path(options.lattice.findings) /
            fmt::format("{}-seed{}-path{}-step{}{}", source.stem().string(), study.sampling.seed,
                        finding.first.path, finding.first.step, source.extension().string());
        fs::create_directories(options.lattice.findings);
        OutputFile(saved, analysis.input_files(options.inputs))
            .commit(lattice::variant_text(specification, study.sampling.seed, finding.first));
        std::cerr << "saved as " << Printable(saved.string()).text << '\n';
        if (status != ExitStatus::Rejected)
            status = finding.evaluation->is_breach() ? ExitStatus::Rejected : ExitStatus::Fault;
    }
    return status;
}

std::optional<OutputFile> open_report(const std::optional<std::string>& path, const Arguments& inputs) {
    if (!path)
        return std::nullopt;
    protect_source_file(*path);
    return std::optional<OutputFile>(std::in_place, *path, inputs);
}

ExitStatus study_lattice(const Options& options, Analysis& analysis) {
    // Opened first, so that a bad path does not cost the whole study.
    std::optional<OutputFile> csv = open_report(options.lattice.csv, analysis.input_files(options.inputs));
    std::optional<OutputFile> html = open_report(options.lattice.html, analysis.input_files(options.inputs));
    if (csv && html &&
        fs::weakly_canonical(fs::absolute(*options.lattice.csv)) ==
            fs::weakly_canonical(fs::absolute(*options.lattice.html)))
        throw BadInput("--csv and --html name the same file");
    if (!analysis.prove(options)) {
        DiagnosticPrinter::for_standard_error().print(analysis.diagnostics);
        throw Failure(ExitStatus::Rejected, "the fully specified program does not verify");
    }

    const TemporaryDirectory scratch;
    const lattice::Study study = run_study(options, *analysis.units.front().module, scratch);
    print_summary(study);
    if (csv)
        csv->commit(to_csv(study));
    if (html)
        html->commit(to_html(study, workload(options)));
    return report_findings(options, analysis, study);
}

} // namespace

ExitStatus lattice_command(const Options& options, Analysis& analysis) try {
    if (!read_subject(options, analysis)) {
        DiagnosticPrinter::for_standard_error().print(analysis.diagnostics);
        return ExitStatus::BadInput;
    }
    if (!options.lattice.variant)
        return study_lattice(options, analysis);
    write_variant(options, analysis);
    return ExitStatus::Accepted;
} catch (const lattice::Refusal& refusal) {
    throw BadInput(refusal.what());
}

} // namespace gradus::driver
