#include "driver/verification.h"

#include "driver/bounds.h"
#include "driver/heyvl_file.h"
#include "driver/proof_session.h"
#include "frontend/frontend.h"
#include "ir/errors.h"
#include "ir/print.h"

#include <fmt/core.h>

#include <iostream>

namespace gradus::driver {
namespace {

ir::Verdicts prove_into(Summary& summary, const ir::Module& module, const Arguments& flags,
                        const Options& options, const ProofSession& session) {
    if (options.print_ir)
        std::cout << ir::to_string(module) << '\n' << std::flush;
    verifier::Result result = session.prove(module, flags);
    summary.of_proving = std::move(result.diagnostics);
    summary.report = make_report(module, result.verdicts, options.function);
    summary.trust = trust_of(module, options.function);
    summary.verified = result.verified.size();
    summary.reused = result.reused.size();
    return std::move(result.verdicts);
}

/// A file's IR lives only while it is being verified, unless it has a `passert`.
void summarise(const std::vector<Source>& sources, const Options& options, SummaryJoiner& joiner,
               ClaimSettler& claims) {
    ProofSession session(options, sources.size());
    std::atomic<bool> is_in_vain = false;
    session.for_each_file([&](size_t number) {
        ir::SourceFiles files;
        if (is_heyvl(sources[number].path))
            return joiner.add(number, summarise_heyvl(sources[number].path, options, files));
        Summary summary;
        ir::Verdicts verdicts;
        ir::Expectations expectations;
        auto module = frontend::read_module(sources[number].path, sources[number].flags, files,
                                            summary.of_reading, &expectations);
        if (module == nullptr && !options.project)
            is_in_vain = true;
        if (module != nullptr && !is_in_vain) {
            verdicts = prove_into(summary, *module, sources[number].flags, options, session);
            add_bounds(summary, {*module, expectations, verdicts}, options);
        }
        joiner.add(number, std::move(summary));
        claims.offer(number, std::move(files), std::move(module), std::move(verdicts));
    });
}

bool defines(const Report& report, const std::string& function) {
    return std::ranges::any_of(
        report, [&](const Entry& each) { return !each.is_predicate && each.name == function; });
}

} // namespace

Verification::Verification(const Options& options)
    : sources_(list_sources(options, diagnostics)), claims_(sources_, options) {
    summarise(sources_, options, joiner_, claims_);
    Summary& summary = joiner_.finish();
    std::ranges::move(summary.of_reading, std::back_inserter(diagnostics));

    // One bad file does not hide what is known of the rest of a project.
    has_verdicts = !has_error(diagnostics) || (options.project && !summary.report.empty());
    if (options.function && has_verdicts && !defines(summary.report, *options.function)) {
        diagnostics.push_back(
            {.id = "usage", .message = fmt::format("no function named '{}' is defined", *options.function)});
        has_verdicts = false;
    }
    if (!has_verdicts)
        summary = {};
    claims_.settle(summary);
    status = has_error(diagnostics)          ? ExitStatus::BadInput
             : has_error(summary.of_proving) ? ExitStatus::Rejected
                                             : ExitStatus::Accepted;
    std::ranges::move(summary.of_proving, std::back_inserter(diagnostics));
    report = std::move(summary.report);
    trusted = settle(std::move(summary.trust));
    verified = summary.verified;
    reused = summary.reused;
}

} // namespace gradus::driver
