#include "driver/heyvl_file.h"

#include "frontend/frontend.h"
#include "frontend/heyvl/reader.h"
#include "prob/expectation/verify.h"

namespace gradus::driver {
namespace {

bool is_verified(const heyvl::Procedure& procedure, const Options& options) {
    return procedure.body && options.function.value_or(procedure.name) == procedure.name;
}

void add_verdict(Summary& summary, const heyvl::Procedure& procedure, heyvl::Verdict verdict,
                 const Options& options) {
    const auto trust = [&](Trusted::Kind kind, const auto& declarations) {
        for (const auto* each : declarations)
            summary.trust.items.push_back({.kind = kind, .name = each->name, .location = each->location});
    };
    Entry entry{.name = procedure.name, .unit_file = procedure.location.file, .location = procedure.location};
    for (const heyvl::Judgement& judgement : verdict.judgements) {
        entry.outcomes.push_back(
            {{ir::ObligationKind::Expectation, judgement.location, procedure.name, judgement.description},
             judgement.finding == heyvl::Finding::Proved ? ir::Status::Proved : ir::Status::Failed});
        if (judgement.diagnostic)
            summary.of_proving.push_back(*judgement.diagnostic);
        trust(Trusted::Kind::Axiom, judgement.premises.axioms);
        trust(Trusted::Kind::Definition, judgement.premises.definitions);
    }
    std::erase_if(verdict.callees,
                  [&](const heyvl::Procedure* callee) { return is_verified(*callee, options); });
    trust(Trusted::Kind::Procedure, verdict.callees);
    summary.report.push_back(std::move(entry));
    ++summary.verified;
}

} // namespace

Summary summarise_heyvl(const std::string& path, const Options& options, ir::SourceFiles& files) {
    Summary summary;
    std::optional<ir::SourceFile> source = frontend::load_source(path, summary.of_reading);
    return source ? summarise_heyvl(files.emplace_back(std::move(*source)), options) : summary;
}

Summary summarise_heyvl(const ir::SourceFile& file, const Options& options) {
    Summary summary;
    const auto program = heyvl::read_program(file, heyvl::rule_syntaxes(), summary.of_reading);
    if (program == nullptr)
        return summary;
    const heyvl::Verifier verifier(*program);
    for (const heyvl::Procedure& procedure : program->procedures)
        if (is_verified(procedure, options))
            add_verdict(summary, procedure, verifier.verify(procedure), options);
    return summary;
}

} // namespace gradus::driver
