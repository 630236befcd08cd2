#include "static/execute.h"

#include "static/library_writes.h"
#include "static/produce.h"
#include "static/reunion.h"

#include <algorithm>

namespace gradus::verifier {

void Executor::call(const ir::Call& call, Evaluator& evaluator, ir::BlockId block, ir::Location location) {
    const ir::Contract& usual = contract_of(call);
    const bool is_library = call.callee != nullptr && call.callee->is_library;
    const bool is_lemma = call.callee != nullptr && call.callee->is_lemma;
    Bindings bindings;
    for (size_t i = 0; i < call.arguments.size(); ++i) {
        const Value argument = evaluator.value(*call.arguments[i]);
        if (i < usual.parameters.size())
            bindings.emplace_back(usual.parameters[i], argument);
    }

    std::optional<Consumed> spared = call.interceptor ? intercept(*call.interceptor, bindings) : std::nullopt;
    const ir::Contract& contract = spared ? *call.interceptor->contract : usual;
    Consumed consumed =
        spared ? std::move(*spared)
               : consume(context_, judge_,
                         {{&contract.precondition, call.first_precondition}, bindings, Need::Write});
    if (call.decreases)
        demand_smaller_measure(call, bindings);
    // Where ownership goes there and back, the parts are known to be apart from all that stayed.
    const bool goes_and_returns = contract.precondition.is_precise &&
                                  owns_anything(contract.precondition.formula) &&
                                  owns_anything(contract.postcondition.formula);
    if (context_.facts.inert.contains(call.callee) && !call.interceptor && !goes_and_returns)
        return return_from_inert(call, contract, bindings);
    Heap old_heap = state_.heap;
    std::optional<Heap> uncut;
    if (contract.frames_postcondition() && has_cut_an_array(contract.precondition, old_heap, consumed))
        uncut = old_heap;
    const bool is_quiet = is_library || context_.facts.quiet.contains(call.callee);
    context_.disturbs_ambient |= consumed.may_be_ambient || !contract.precondition.is_precise;
    if (contract.precondition.is_precise) {
        state_.heap = std::move(consumed.remaining);
        for (const Chunk& chunk : consumed.taken)
            if (const auto* bytes = std::get_if<Bytes>(&chunk.resource))
                memory_.record_departure(*bytes, chunk.guard, Departure::Reason::GivenAway, location);
        forget_ambient(is_quiet);
    } else if (context_.facts.keepers.contains(call.callee)) {
        forget_unfrozen_values(context_, state_.heap);
    } else {
        hand_on_everything();
    }
    if (!is_library)
        memory_.reopen_departures();
    if (!is_library && !is_lemma)
        context_.forget_static_locals();
    if (call.returns_twice)
        return_again(block);

    const auto is_float = [](const ir::Expr& each) { return each->type->kind == ir::Type::Kind::Float; };
    const bool is_unmodelled =
        (call.interceptor && !spared) || (is_library && std::ranges::any_of(call.arguments, is_float));
    receive_result(call, contract, bindings, {.is_approximate = is_unmodelled});
    const bool may_be_ambient = consumed.may_be_ambient || !contract.frames_postcondition();
    Heap returned;
    produce(context_, state_.heap,
            {.clause = contract.postcondition,
             .bindings = bindings,
             .tenure = context_.received_tenure(may_be_ambient),
             .old_heap = &old_heap,
             .is_memory_unchanged = is_lemma,
             .held = &returned});
    if (uncut) {
        Heap cut = std::exchange(state_.heap, std::move(*uncut));
        forget_ambient(is_quiet);
        if (!reunite(context_, state_.heap, consumed.named, std::move(returned)))
            state_.heap = std::move(cut);
    }
    if (is_library)
        record_library_writes(context_,
                              {*call.callee, contract.postcondition, bindings, old_heap, consumed.named});
    pass(contract.precondition);
    pass(contract.postcondition);
}

void Executor::receive_result(const ir::Call& call, const ir::Contract& contract, Bindings& bindings,
                              smt::SymbolTraits traits) {
    if (const ir::Variable* receiver = call.result != nullptr ? call.result : contract.result) {
        const Value result = context_.unknown(*receiver->type, traits);
        set_result(call.result, result);
        bindings.emplace_back(contract.result, result);
    }
}

/// The heap stays as it is, and `ensures` adds another view of it.
void Executor::return_from_inert(const ir::Call& call, const ir::Contract& contract, Bindings bindings) {
    context_.forget_static_locals();
    receive_result(call, contract, bindings, {});
    Heap old_heap = state_.heap;
    Heap opened = state_.heap;
    Heap views;
    produce(context_, opened,
            {.clause = contract.postcondition,
             .bindings = bindings,
             .tenure = context_.attested_tenure(Permission::Own),
             .old_heap = &old_heap,
             .held = &views});
    for (Chunk& view : views)
        add(context_, state_.heap, std::move(view));
    pass(contract.precondition);
    pass(contract.postcondition);
}

/// Consumes the interceptor's contract if that can be proved. Otherwise the call may have written anywhere.
std::optional<Consumed> Executor::intercept(const ir::Interceptor& interceptor, const Bindings& arguments) {
    std::optional<std::pair<Failure, Term>> unmet;
    if (interceptor.contract != nullptr) {
        State before = state_;
        Consumed consumed =
            consume(context_, judge_,
                    {{&interceptor.contract->precondition}, arguments, Need::Write, nullptr, &unmet});
        if (!unmet) {
            judge_.acquit(interceptor.ownership);
            return consumed;
        }
        state_ = std::move(before);
    }
    const Term always = context_.terms.truth(true);
    if (!unmet || interceptor.kind != ir::Interceptor::Kind::Shortcut)
        unmet.emplace(unmodelled(context_, always, "only a run can tell how much memory it touches"), always);
    judge_.fail(interceptor.ownership, unmet->first, unmet->second, false, [](bool) {});
    if (interceptor.writes_memory)
        forget_all_values();
    return std::nullopt;
}

void Executor::demand_smaller_measure(const ir::Call& call, const Bindings& arguments) {
    Heap old_heap = entry_heap_;
    Evaluator at_entry(context_, {&parameters_, &old_heap, &old_heap}, context_.terms.truth(true));
    const Term before = at_entry.term(function_.contract.measure);
    Evaluator at_call(
        context_,
        {.bindings = &arguments, .heap = &state_.heap, .old_heap = &state_.heap, .shows_unfoldings = true},
        context_.terms.truth(true));
    const Term now = at_call.term(call.contract->measure);
    const Term is_smaller = at_entry.is_defined() && context_.terms.number(0) <= now && now < before;
    judge_.demand(*call.decreases, is_smaller, at_entry.failure() ? at_entry : at_call);
}

/// A callee needs no `acc` to use ambient memory, and may even take it for good.
void Executor::forget_ambient(bool is_quiet) {
    const auto may_be_ambient = [](const Chunk& chunk) {
        return chunk.tenure.may_be_ambient && !is_timeless(chunk.resource);
    };
    if (std::ranges::any_of(state_.heap, may_be_ambient)) {
        result_.relies_on_quiet |= is_quiet;
        if (!is_quiet) {
            std::erase_if(state_.heap, may_be_ambient);
            context_.has_lost_track = true;
        }
    }
    forget_errno(context_, state_.heap);
}

/// A stray pointer may still write a private local, so its values go.
void Executor::hand_on_everything() {
    Heap kept;
    for (const Chunk& chunk : state_.heap)
        if (const auto* bytes = std::get_if<Bytes>(&chunk.resource);
            bytes != nullptr && chunk.tenure.is_wholly_owned() &&
            private_addresses_.contains(bytes->start->id))
            kept.push_back(chunk);
    forget_unfrozen_values(context_, kept);
    forget_unfrozen(state_.heap);
    state_.heap.insert(state_.heap.end(), kept.begin(), kept.end());
}

/// `longjmp` may come back from anywhere after this block.
void Executor::return_again(ir::BlockId block) {
    const Effects later = effects_of(body_, flow_.reachable_from(block), context_.facts.keepers);
    for (const ir::Variable* variable : later.assigned)
        context_.assign(*variable, context_.unknown(*variable->type));
    keep_only_loans(state_.heap);
}

} // namespace gradus::verifier
