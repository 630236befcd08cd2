#include "static/execute.h"

#include "static/leaks.h"
#include "static/produce.h"

#include <algorithm>

namespace gradus::verifier {

void Executor::enter_loop(const ir::EnterLoop& entry) {
    Heap old_heap = entry_heap_;
    const Consumption invariant{entry.site, parameters_, Need::Write, &old_heap};
    if (!entry.loop->invariant.is_precise) {
        // The head produces the invariant, so there is no need to attest it here.
        consume(context_, judge_, invariant);
        return;
    }
    Consumed consumed = consume(context_, judge_, invariant);
    if (consumed.may_be_ambient)
        loops_with_ambient_.insert(entry.loop);
    state_.heap = std::move(consumed.remaining);
    for (Chunk& chunk : state_.heap)
        if (chunk.tenure.borrower == nullptr && chunk.tenure.permission != Permission::Loan)
            chunk.tenure.borrower = entry.loop;
}

void Executor::repeat_loop(const ir::RepeatLoop& repeat) {
    const ir::Loop& loop = *repeat.loop;
    Heap old_heap = entry_heap_;
    const Consumed consumed = consume(context_, judge_, {repeat.site, parameters_, Need::Write, &old_heap});
    context_.disturbs_ambient |= consumed.may_be_ambient;
    if (repeat.decreases) {
        Evaluator evaluator = formula_evaluator(old_heap);
        const Term now = evaluator.term(loop.measure);
        const Value* before = state_.variables.find(context_.slot(&loop));
        judge_.demand(*repeat.decreases, now < (before != nullptr ? before->term : context_.terms.symbol({})),
                      evaluator);
    }
    if (function_.contract.frames_postcondition() && loop.invariant.is_precise && !judge_.ignores_checks())
        result_.is_leak_free &= is_nothing_lost(context_, judge_, consumed.remaining, loop.location,
                                                "a pass of this loop may end with memory that the invariant "
                                                "does not name, so no proof can use or return it",
                                                "free it, or name it in the invariant");
}

void Executor::begin_pass(const ir::BeginPass& pass) {
    Heap old_heap = entry_heap_;
    Evaluator evaluator = formula_evaluator(old_heap);
    const Term measure = evaluator.term(pass.loop->measure);
    judge_.demand(pass.decreases, context_.terms.number(0) <= measure, evaluator);
    state_.variables.set(context_.slot(pass.loop), {measure});
}

/// If the block is the head of a loop or a cycle, makes the state cover every visit to it.
void Executor::enter_head(ir::BlockId head) {
    const auto annotated = loop_at_.find(head);
    const ir::Loop* loop = annotated != loop_at_.end() ? annotated->second : nullptr;
    const bool is_precise = loop != nullptr && loop->invariant.is_precise;
    const ControlFlow::Cycle* cycle = flow_.cycle_at(head);
    if (loop == nullptr && cycle == nullptr)
        return;

    const Tenure tenure =
        is_precise ? context_.received_tenure(loops_with_ambient_.contains(loop)) : Tenure();
    const bool is_observed = observer_ != nullptr && cycle != nullptr;
    if (is_observed)
        observer_->reach_head(head);
    if (cycle != nullptr)
        enter_cycle(head, *cycle, is_precise);
    if (!is_precise || result_.imprecise_heads.contains(head))
        state_.is_imprecise = context_.terms.truth(true);
    if (loop != nullptr) {
        Heap old_heap = entry_heap_;
        produce(context_, state_.heap,
                {loop->invariant, parameters_,
                 is_precise ? tenure : context_.attested_tenure(Permission::Own), &old_heap});
    }
    if (is_observed)
        observer_->pass_head(head);
}

void Executor::enter_cycle(ir::BlockId head, const ControlFlow::Cycle& cycle, bool is_precise_loop) {
    const Effects effects = effects_of(body_, cycle.blocks, context_.facts.keepers);
    if (!result_.doubts || effects.returns_twice) {
        forget_changes(effects, is_precise_loop);
        return;
    }
    static const LoopDoubts none;
    const LoopDoubts& doubts = result_.doubts->contains(head) ? result_.doubts->at(head) : none;
    const Stepping stepping = stepping_of(body_, flow_, cycle);
    Guesses guesses{{context_, body_, cycle, stepping, effects.assigned, doubts},
                    {context_, stepping, doubts}};
    if (context_.prover.uses_solver && !is_precise_loop && !effects.calls_imprecise &&
        (effects.writes_memory || effects.moves_ownership))
        guesses.survivors.emplace(context_, doubts);
    forget_changes(effects, is_precise_loop);
    guesses.bounds.assume();
    guesses.relations.assume();
    if (guesses.survivors)
        guesses.survivors->assume();
    guesses_at_.emplace(head, std::move(guesses));
}

void Executor::forget_changes(const Effects& effects, bool is_precise_loop) {
    for (const ir::Variable* variable : effects.rescoped) {
        // Its lifetime may have ended and begun again, at another address.
        if (state_.variables.find(context_.slot(variable)) == nullptr)
            continue;
        end_lifetime(*variable, {});
        context_.assign(*variable, {context_.unknown_address(0)});
    }
    // `longjmp` may come back into the cycle from anywhere.
    context_.forget(effects.returns_twice ? effects_of(body_).assigned : effects.assigned);
    if (effects.calls_unknown || !effects.called_keepers.empty() || !effects.callees.empty())
        context_.forget_static_locals();
    state_.departures.clear();

    if (effects.moves_ownership)
        hand_on_everything();
    if (effects.calls)
        forget_ambient(!effects.calls_unquiet(context_.facts.quiet));
    if (effects.writes_memory)
        forget_unfrozen_values(context_, state_.heap);
    if (effects.writes_unmodelled)
        forget_all_values();
    if (!effects.rescoped.empty())
        forget_fragile(state_.heap);

    // A later test of the invariant may take ambient memory that is on loan now.
    const unsigned now = context_.tick();
    for (Chunk& chunk : state_.heap) {
        if (is_precise_loop && chunk.tenure.may_be_ambient) {
            if (chunk.tenure.is_exclusive)
                chunk.tenure.group = now;
            chunk.tenure.is_exclusive = false;
            chunk.tenure.since = now;
        }
    }
}

void Executor::take_back_edge(ir::BlockId head) {
    if (observer_ != nullptr)
        observer_->reach_head(head);
    if (const auto found = guesses_at_.find(head); found != guesses_at_.end()) {
        const auto& [bounds, relations, survivors] = found->second;
        LoopDoubts& doubts = (*result_.doubts)[head];
        bounds.check(doubts);
        relations.check(doubts);
        if (survivors)
            survivors->check(doubts);
        if (doubts == LoopDoubts())
            result_.doubts->erase(head);
    }

    // A precise loop's head is imprecise if a way round the loop is.
    if (state_.path.is_approximate())
        result_.is_leak_free = false;
    const auto annotated = loop_at_.find(head);
    if (annotated == loop_at_.end() || !annotated->second->invariant.is_precise ||
        state_.is_imprecise.is_false())
        return;
    result_.is_leak_free = false;
    if (!context_.find(state_.is_imprecise).is_impossible())
        result_.imprecise_heads.insert(head);
}

} // namespace gradus::verifier
