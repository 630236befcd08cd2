#include "driver/build_plan.h"
#include "driver/commands.h"
#include "driver/diagnostic_printer.h"
#include "driver/files.h"
#include "driver/terminal.h"
#include "frontend/frontend.h"
#include "pbt/json.h"
#include "pbt/report.h"
#include "pbt/retrial.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <iostream>

namespace gradus::driver {
namespace {

namespace fs = std::filesystem;

constexpr double default_seconds = 60;

void build_mutant(const pbt::Build& build) {
    Arguments arguments = build.flags;
    append(arguments, {build.source, "-lm"});
    const Inputs inputs = classify_inputs(arguments);
    build_executable(build.unit ? checked_plan(inputs, std::vector{*build.unit}) : plain_plan(inputs),
                     build.executable, 1);
}

/// A folder stands for the C and C0 files under it.
Arguments source_files(const Arguments& paths) {
    Arguments files;
    for (const std::string& path : paths) {
        if (!fs::is_directory(path)) {
            files.push_back(path);
            continue;
        }
        Arguments found;
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path))
            if (entry.is_regular_file() &&
                (entry.path().extension() == ".c" || entry.path().extension() == ".c0"))
                found.push_back(entry.path());
        if (found.empty())
            throw BadInput(fmt::format("'{}' holds no C or C0 file", path));
        std::ranges::sort(found);
        append(files, found);
    }
    return files;
}

pbt::Mutant read_program(const fs::path& path, const Options& options) {
    pbt::Mutant program{.flags = options.inputs.source_flags,
                        .inputs = {options.program_arguments},
                        .history = {path.filename()}};
    ir::SourceFiles files;
    ir::Diagnostics diagnostics;
    const auto module = frontend::read_module(path, program.flags, files, diagnostics);
    if (!module) {
        DiagnosticPrinter::for_standard_error().print(diagnostics);
        throw BadInput(fmt::format("cannot mutate '{}'", path.string()));
    }
    program.text = module->file->text;
    program.dialect = module->dialect;
    // Mutants stand in another folder.
    if (program.text.find("#include \"") != std::string::npos)
        program.flags.push_back("-iquote" + fs::absolute(path).parent_path().string());
    return program;
}

pbt::Campaign plan_campaign(const Options& options) {
    const FuzzOptions& fuzz = options.fuzz;
    pbt::Campaign campaign{
        .sources = {.seed = fuzz.seed, .native_percent = fuzz.native_percent, .infers = options.infers},
        .cases = fuzz.cases.value_or(UINT64_MAX),
        .seconds = fuzz.seconds || fuzz.cases ? fuzz.seconds : default_seconds,
        .most_findings = fuzz.max_findings,
        .jobs = options.jobs};

    const char* end = fuzz.shard.data() + fuzz.shard.size();
    uint32_t index = 0;
    uint32_t count = 0;
    const char* slash = std::from_chars(fuzz.shard.data(), end, index).ptr;
    if (*slash != '/' || std::from_chars(slash + 1, end, count).ptr != end || index < 1 || index > count)
        throw BadInput(fmt::format("--shard takes I/N with I from 1 to N, not '{}'", fuzz.shard));
    campaign.shard = index - 1;
    campaign.shards = count;

    Arguments paths = options.inputs.sources;
    if (paths.empty()) {
        paths = {runtime_folder() / "corpus"};
        campaign.sources.shapes = pbt::Grammar::in_folder(runtime_folder() / "shapes");
    }
    for (const std::string& path : source_files(paths))
        campaign.sources.programs.push_back(read_program(path, options));
    return campaign;
}

void save(pbt::Discovery& discovery, const Options& options) {
    const pbt::Finding& finding = discovery.finding;
    fs::create_directories(options.fuzz.findings);
    const std::string stem =
        fs::path(options.fuzz.findings) /
        fmt::format("{}-{}-{}", pbt::letter_of(finding.property), options.fuzz.seed, discovery.case_number);
    discovery.source_path = stem + finding.mutant.extension();
    discovery.record_path = stem + ".json";
    const Arguments& inputs = options.inputs.sources;
    OutputFile(discovery.source_path, inputs).commit(finding.mutant.text);
    OutputFile(discovery.record_path, inputs).commit(pbt::to_record(discovery));
    if (!finding.weaker_text.empty())
        OutputFile(stem + "-weaker" + finding.mutant.extension(), inputs).commit(finding.weaker_text);
}

pbt::Summary fuzz(const pbt::Host& host, const Options& options) {
    constexpr double seconds_between_updates = 0.2;
    double shown = 0;
    pbt::Summary summary = pbt::run_campaign(host, plan_campaign(options), [&](const pbt::Summary& so_far) {
        if (so_far.seconds >= shown + seconds_between_updates) {
            shown = so_far.seconds;
            show_status(pbt::to_progress(so_far));
        }
    });
    for (pbt::Discovery& discovery : summary.discoveries) {
        show_status(fmt::format("shrinking case {}", discovery.case_number));
        discovery.finding = pbt::minimise(host, discovery.finding);
        save(discovery, options);
    }
    show_status("");
    return summary;
}

pbt::Summary replay(const pbt::Host& host, const std::string& record_path) {
    auto record = pbt::from_record(read_file(record_path));
    auto* saved = std::get_if<pbt::Discovery>(&record);
    if (saved == nullptr)
        throw BadInput(fmt::format("'{}' {}", record_path,
                                   std::get<pbt::BadRecord>(record) == pbt::BadRecord::Newer
                                       ? "was saved by a newer Gradus, which is needed to replay it"
                                       : "is not the .json record of a finding"));
    saved->record_path = record_path;
    saved->source_path = fs::path(record_path).replace_extension(saved->finding.mutant.extension());
    saved->finding.mutant.text = read_file(saved->source_path);
    return pbt::replay(host, *saved);
}

} // namespace

ExitStatus fuzz_command(const Options& options) {
    std::optional<OutputFile> junit; // A bad path is refused before the campaign, not after it.
    if (options.fuzz.junit) {
        protect_source_file(*options.fuzz.junit);
        junit.emplace(*options.fuzz.junit, options.inputs.sources);
    }
    const TemporaryDirectory scratch;
    const pbt::Host host{.build = build_mutant, .scratch = scratch.path()};

    const pbt::Summary summary =
        options.fuzz.replay ? replay(host, *options.fuzz.replay) : fuzz(host, options);
    std::cout << (options.format == Format::Json ? pbt::to_json(summary) : pbt::to_text(summary));
    if (junit)
        junit->commit(pbt::to_junit(summary));
    return summary.discoveries.empty() ? ExitStatus::Accepted : ExitStatus::Rejected;
}

} // namespace gradus::driver
