#include "driver/claims.h"

#include "driver/build_plan.h"
#include "driver/files.h"
#include "driver/proof_session.h"
#include "frontend/frontend.h"
#include "prob/compiled/hooks.h"
#include "prob/settle.h"

#include <algorithm>

namespace gradus::driver {
namespace {

/// Such as -ffast-math, -ffp-contract=fast, or a -march with fused multiplication.
bool may_change_floats(const std::string& flag) {
    static constexpr std::array words = {"math", "fp-", "honor", "signed-zeros", "approx", "denormal"};
    const auto is_in_flag = [&](const char* word) { return flag.find(word) != std::string::npos; };
    return flag == "-Ofast" || (flag.starts_with("-m") && flag != "-m64") ||
           (flag.starts_with("-f") && !flag.ends_with("math-errno") &&
            std::ranges::any_of(words, is_in_flag));
}

std::optional<std::string> loose_float_flag(const std::vector<Source>& sources) {
    for (const Source& source : sources)
        if (const auto flag = std::ranges::find_if(source.flags, may_change_floats);
            flag != source.flags.end())
            return *flag;
    return std::nullopt;
}

void enter_finding(const prob::Finding& finding, Report& report) {
    for (Entry& entry : report) {
        for (Outcome& outcome : entry.outcomes) {
            // Macros can make one place two claims.
            const bool has_failed = outcome.status == ir::Status::Failed;
            if (outcome.obligation.kind == ir::ObligationKind::Passert && !has_failed &&
                prob::is_same_place(outcome.obligation.location, finding.obligation.location)) {
                outcome.status = finding.status;
                outcome.evidence = finding.evidence;
            }
        }
    }
}

} // namespace

void ClaimSettler::offer(size_t number, ir::SourceFiles texts, std::unique_ptr<ir::Module> module,
                         ir::Verdicts verdicts) {
    if (module != nullptr &&
        std::ranges::count(module->obligations, ir::ObligationKind::Passert, &ir::Obligation::kind) > 0)
        files_[number] = {std::move(texts), std::move(module), std::move(verdicts)};
}

void ClaimSettler::read_the_rest() {
    Options quiet = options_;
    quiet.shows_progress = false;
    ProofSession session(quiet, sources_.size());
    session.for_each_file([&](size_t number) {
        File& file = files_[number];
        if (file.module != nullptr)
            return;
        ir::Diagnostics reported_already;
        file.module = frontend::read_module(sources_[number].path, sources_[number].flags, file.texts,
                                            reported_already);
        if (file.module != nullptr)
            file.verdicts = session.prove(*file.module, sources_[number].flags).verdicts;
    });
}

void ClaimSettler::build_sampler(const std::string& executable) const {
    Inputs inputs = options_.inputs;
    inputs.sources.clear();
    std::deque<ir::Verdicts> nothing_proved;
    std::vector<instrument::Unit> units;
    for (size_t number = 0; number < files_.size(); ++number) {
        if (const ir::Module* module = files_[number].module.get()) {
            inputs.sources.push_back(sources_[number].path);
            units.push_back({module, &nothing_proved.emplace_back(ir::nothing_proved(*module))});
        }
    }
    // Clang would fuse the operations that it folds, and no others.
    if (!loose_float_flag(sources_))
        inputs.generated_flags.emplace_back("-ffp-contract=off");
    append(inputs.link_arguments, {runtime_folder() / "libgradus_sampler.a", "-lm"});
    try {
        build_executable(checked_plan(inputs, units), executable, options_.jobs);
    } catch (const BadInput& failure) {
        throw prob::CannotSample(failure.what());
    }
}

void ClaimSettler::settle(Summary& summary) {
    if (summary.report.empty() ||
        std::ranges::none_of(files_, [](const File& file) { return file.module != nullptr; }))
        return;
    read_the_rest();
    std::vector<prob::Unit> units;
    Arguments inputs;
    for (const File& file : files_) {
        if (file.module != nullptr)
            units.push_back({file.module.get(), &file.verdicts});
        std::ranges::transform(file.texts, std::back_inserter(inputs), &ir::SourceFile::path);
    }
    std::optional<OutputFile> graphs;
    if (options_.graphviz) {
        protect_source_file(*options_.graphviz);
        graphs.emplace(*options_.graphviz, inputs);
    }

    std::optional<TemporaryDirectory> scratch;
    prob::Settings settings{.arguments = {std::filesystem::path(sources_.front().path).stem()},
                            .seed = options_.seed,
                            .jobs = options_.jobs,
                            .most_runs = options_.samples,
                            .function = options_.function,
                            .wants_graphs = graphs.has_value(),
                            .wants_surveys = options_.wants_plots,
                            .loose_float_flag = loose_float_flag(sources_),
                            .links_foreign_code = options_.inputs.links_foreign_code,
                            .build = [&] {
                                std::string executable = scratch.emplace().path() / "program";
                                build_sampler(executable);
                                return executable;
                            }};
    append(settings.arguments, options_.program_arguments);
    prob::Result result = prob::settle(prob::Program(std::move(units)), settings);

    for (const prob::Finding& finding : result.findings)
        enter_finding(finding, summary.report);
    std::ranges::move(result.diagnostics, std::back_inserter(summary.of_proving));
    if (graphs)
        graphs->commit(result.graphviz);
}

} // namespace gradus::driver
