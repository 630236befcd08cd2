#include "static/verify.h"

#include "static/bodies.h"
#include "static/cache/recall.h"
#include "static/definition_order.h"
#include "static/framing.h"
#include "static/keepers.h"
#include "static/totality.h"

#include <algorithm>

namespace gradus::verifier {
namespace {

/// One conjunct has an obligation at each return. A repeat is kept only if the first points to its own.
bool is_repeated_by(const ir::Diagnostic& first, const ir::Diagnostic& next) {
    const bool has_own_place =
        first.id != "unmodelled" &&
        std::ranges::any_of(first.notes, [](const ir::Note& note) { return note.location.file != nullptr; });
    return !has_own_place && first.severity == next.severity && first.location == next.location &&
           first.message == next.message;
}

class ModuleVerifier {
public:
    ModuleVerifier(const ir::Module& module, const Options& options)
        : module_(module), options_(options), facts_{.module = module, .keepers = find_keepers(module)},
          result_{nothing_proved(module)} {}

    Result verify() && {
        for (const DefinitionGroup& group : definitions_in_order(module_)) {
            for (const ir::Predicate* predicate : group.predicates) {
                Judgement judgement = judge_framing(*predicate, {&predicate->framing});
                note_unframed(predicate->body, predicate->framing, judgement);
                adopt(std::move(judgement));
            }
            verify_group(group.functions);
        }
        for (const ir::Function& function : module_.functions)
            verify_contract(function);
        if (options_.preview != nullptr)
            options_.preview->begin_bodies(result_);
        for (BodyFindings& body : verify_bodies(facts_, options_))
            adopt(std::move(body));
        std::ranges::stable_sort(result_.diagnostics, {}, [](const ir::Diagnostic& diagnostic) {
            const ir::Location& at = diagnostic.location;
            return std::tuple(at.file != nullptr ? std::string_view(at.file->path) : "", at.line, at.column);
        });
        const auto repeats = std::ranges::unique(result_.diagnostics, is_repeated_by);
        result_.diagnostics.erase(repeats.begin(), repeats.end());
        result_.facts = std::make_shared<ModuleFacts>(std::move(facts_));
        return std::move(result_);
    }

private:
    Judgement judge_framing(const auto& framed, std::initializer_list<const ir::Framing*> framings) const {
        std::vector<ir::ObligationId> obligations;
        for (const ir::Framing* framing : framings)
            for (const auto& [conjunct, obligation] : *framing)
                obligations.push_back(obligation);
        if (obligations.empty())
            return {};
        std::ranges::sort(obligations);
        const auto judge = [&] {
            Findings findings = verify_framing(facts_, framed, options_.strict);
            return Judgement{std::move(findings.verdicts), std::move(findings.diagnostics)};
        };
        return recall(options_.cache, {&framed, obligations, options_.strict}, facts_, judge).judgement;
    }

    void verify_group(Subject::Group group) {
        if (group.empty())
            return;
        const auto judge = [&] {
            Judgement judgement;
            judgement.shown = verify_spec_functions(facts_, group, judgement.diagnostics);
            return judgement;
        };
        Judgement judgement = recall(options_.cache, {group}, facts_, judge).judgement;
        for (const ir::SpecFunction* function : group)
            facts_.spec_functions[function] = judgement.shown;
        adopt(std::move(judgement));
    }

    void adopt(Judgement judgement) {
        for (const auto& [obligation, verdict] : judgement.verdicts)
            result_.verdicts.of_obligation[obligation] = verdict;
        std::ranges::move(judgement.diagnostics, std::back_inserter(result_.diagnostics));
    }

    void adopt(BodyFindings body) {
        (body.answer.is_reused ? result_.reused : result_.verified).push_back(body.function);
        if (body.is_leak_free)
            result_.verdicts.leak_free.insert(body.function);
        adopt(std::move(body.answer.judgement));
    }

    void verify_contract(const ir::Function& function) {
        const ir::Contract& contract = function.contract;
        Judgement judgement =
            judge_framing(contract, {&contract.precondition_framing, &contract.postcondition_framing});
        note_unframed(contract.precondition, contract.precondition_framing, judgement);
        note_unframed(contract.postcondition, contract.postcondition_framing, judgement);
        if (options_.selects(function))
            adopt(std::move(judgement));
    }

    /// One that has failed is left out: the program is rejected, and its uses would only repeat that.
    void note_unframed(const ir::Clause& clause, const ir::Framing& framing, const Judgement& judgement) {
        for (const auto& [conjunct, obligation] : framing) {
            const ir::Status status = judgement.verdicts.at(obligation).status;
            if (status == ir::Status::Checked || (status == ir::Status::Failed && options_.strict))
                facts_.unframed.emplace(&clause, conjunct);
        }
    }

    const ir::Module& module_;
    const Options& options_;
    ModuleFacts facts_;
    Result result_;
};

} // namespace

Result verify(const ir::Module& module, const Options& options) {
    return ModuleVerifier(module, options).verify();
}

} // namespace gradus::verifier
