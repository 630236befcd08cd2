#include "static/framing.h"

#include "static/produce.h"

namespace gradus::verifier {
namespace {

class FramingCheck {
public:
    FramingCheck(const ModuleFacts& facts, bool is_strict, const std::vector<const ir::Variable*>& parameters)
        : context_(facts), judge_(context_, is_strict) {
        for (const ir::Variable* parameter : parameters)
            bind(parameter);
    }

    void bind(const ir::Variable* variable) {
        if (variable != nullptr)
            bindings_.emplace_back(variable, context_.unknown(*variable->type));
    }

    void check(const ir::Clause& clause, const ir::Framing& framing, Heap* old_heap = nullptr) {
        const std::map<unsigned, ir::ObligationId> obligations(framing.begin(), framing.end());
        const auto judge = [&](unsigned conjunct, Outcome failure) {
            const auto obligation = obligations.find(conjunct);
            if (obligation == obligations.end())
                return;
            if (!failure) {
                judge_.acquit(obligation->second);
                return;
            }
            failure->is_framing = true;
            judge_.fail(obligation->second, *failure, context_.terms.truth(true), false, [](bool) {});
        };
        produce(context_, heap(), {clause, bindings_, context_.received_tenure(false), old_heap, judge});
    }

    Heap& heap() { return context_.state.heap; }
    Findings findings() && { return std::move(judge_.findings); }

private:
    Context context_;
    Judge judge_;
    Bindings bindings_;
};

} // namespace

Findings verify_framing(const ModuleFacts& facts, const ir::Predicate& predicate, bool is_strict) {
    FramingCheck check(facts, is_strict, predicate.parameters);
    check.check(predicate.body, predicate.framing);
    return std::move(check).findings();
}

Findings verify_framing(const ModuleFacts& facts, const ir::Contract& contract, bool is_strict) {
    FramingCheck check(facts, is_strict, contract.parameters);
    check.check(contract.precondition, contract.precondition_framing);
    if (!contract.postcondition_framing.empty()) {
        Heap old_heap = check.heap();
        keep_only_loans(check.heap());
        check.bind(contract.result);
        check.check(contract.postcondition, contract.postcondition_framing, &old_heap);
    }
    return std::move(check).findings();
}

} // namespace gradus::verifier
