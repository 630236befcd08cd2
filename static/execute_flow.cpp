#include "static/execute.h"

#include "ir/overloaded.h"
#include "static/join.h"
#include "static/leaks.h"
#include "static/produce.h"

#include <algorithm>

namespace gradus::verifier {

Executor::Executor(const ModuleFacts& facts, const ir::Function& function, const ir::Body& body,
                   const Briefing& briefing)
    : function_(function), body_(body), flow_(body_),
      solver_use_(briefing.is_strict || (briefing.observer != nullptr && briefing.observer->needs_solver())
                      ? SolverUse::Thorough
                      : solver_use_in(function.contract, body_)),
      observer_(briefing.observer), context_(facts), judge_(context_, briefing.is_strict, briefing.refuted) {
    judge_.observer = observer_;
    context_.is_sole_owner = facts.sole_owners.contains(&function);
    result_.imprecise_heads = briefing.imprecise_heads;
    result_.doubts = briefing.doubts;
}

Execution Executor::run() && {
    enter_function();
    for (const ir::BlockId block : flow_.order()) {
        enter_block(block);
        for (const ir::Instruction& instruction : body_.blocks[block].instructions) {
            choose_means(&instruction);
            if (observer_ != nullptr)
                observer_->before(instruction, block);
            execute(instruction, block);
            if (observer_ != nullptr)
                observer_->after(instruction);
        }
        choose_means(nullptr);
        if (const ControlFlow::Tangle* tangle = flow_.tangle_after(block))
            enter_tangle(*tangle);
        leave_block(block);
        if (result_.may_return_undoomed)
            break;
    }
    if (observer_ != nullptr)
        observer_->finish_run();
    result_.findings = std::move(judge_.findings);
    result_.is_leak_free &= function_.contract.frames_postcondition() && !context_.has_lost_track;
    result_.disturbs_ambient = context_.disturbs_ambient;
    return std::move(result_);
}

/// Switches the solver on or off, for an instruction or else for the end of a block.
void Executor::choose_means(const ir::Instruction* instruction) {
    Prover& prover = context_.prover;
    const bool has_given_up = context_.stakes() == Stakes::Check && judge_.has_reported_budget() &&
                              prover.has_spent_budget(Stakes::Check);
    const SolverUse use =
        instruction != nullptr && calls_contract(*instruction) ? SolverUse::Thorough : solver_use_;
    prover.uses_solver = !has_given_up && use != SolverUse::Off;
    prover.is_thorough = use == SolverUse::Thorough;
}

void Executor::enter_function() {
    const ir::Contract& contract = function_.contract;
    for (size_t i = 0; i < body_.parameters.size(); ++i) {
        const Value value = context_.unknown(*body_.parameters[i]->type);
        context_.assign(*body_.parameters[i], value);
        judge_.parameters.emplace_back(body_.parameters[i], value);
        if (i < contract.parameters.size())
            parameters_.emplace_back(contract.parameters[i], value);
    }
    const ir::Clause& precondition = contract.precondition;
    produce(context_, state_.heap,
            {precondition, parameters_, context_.received_tenure(!precondition.is_precise)});
    entry_heap_ = state_.heap;
    if (!precondition.formula.empty() && context_.find(context_.terms.truth(true)).is_impossible()) {
        judge_.warn("vacuous", precondition.location,
                    "nothing can satisfy the precondition of '" + function_.source_name +
                        "', so all that follows is proved");
        state_.path.note(context_.terms.truth(false));
    }
    pass(precondition);
    if (observer_ != nullptr)
        observer_->enter_function({context_, flow_, parameters_, entry_heap_});
    arrivals_[0].push_back(state_);
}

/// A path of its own starts at each head, from the present state less all that may change on the way.
void Executor::enter_tangle(const ControlFlow::Tangle& tangle) {
    const Term is_tangled = context_.terms.flag();
    State rest = state_;
    rest.path.add(Fact::Kind::Decision, !is_tangled);
    state_.path.add(Fact::Kind::Decision, is_tangled);
    state_.is_imprecise = context_.terms.truth(true);
    const Effects effects = effects_of(body_, tangle.blocks, context_.facts.keepers);
    forget_changes(effects, false);
    if (effects.leaves_loop)
        state_.heap.clear();
    for (const ir::BlockId head : tangle.heads) {
        const Term starts_there = context_.terms.flag();
        arrivals_[head].emplace_back(state_).path.add(Fact::Kind::Decision, starts_there);
        state_.path.add(Fact::Kind::Decision, !starts_there);
    }
    state_ = std::move(rest);
}

void Executor::enter_block(ir::BlockId block) {
    std::vector<State> arrivals = std::move(arrivals_[block]);
    arrivals_.erase(block);
    std::erase_if(arrivals, [](const State& state) { return state.path.is_evidently_infeasible(); });
    if (arrivals.empty()) {
        state_ = {Path(context_.arena), {}, {}, context_.terms.truth(false), context_.terms.truth(false)};
        state_.path.add(Fact::Kind::Assumption, context_.terms.truth(false));
        return;
    }
    // The paths that parted last are joined first, so that their decisions cancel out.
    std::ranges::stable_sort(arrivals, std::greater(), [](const State& state) {
        return state.path.last() != nullptr ? state.path.last()->serial : 0;
    });
    state_ = std::move(arrivals.front());
    // Without the solver a join drops chunks, and one of the ways here may be precise.
    context_.prover.uses_solver = solver_use_ != SolverUse::Off;
    for (const State& other : std::span(arrivals).subspan(1))
        join(context_, state_, other);
    choose_means(nullptr);
    enter_head(block);
}

/// It uses up the present state.
void Executor::follow(ir::BlockId from, ir::BlockId to) {
    if (flow_.is_tangled_head(to) || state_.path.is_evidently_infeasible())
        return;
    tidy(state_.path, state_.heap);
    state_.is_imprecise = state_.path.simplify(state_.is_imprecise);
    if (flow_.is_back_edge(from, to))
        take_back_edge(to);
    else
        arrivals_[to].push_back(std::move(state_));
}

/// The first case whose condition holds is taken.
void Executor::follow_first(ir::BlockId from, const std::vector<std::pair<Term, ir::BlockId>>& cases) {
    for (const auto& [condition, target] : cases) {
        const Term decision = state_.path.simplify(condition);
        if (decision.is_true()) {
            follow(from, target);
            return;
        }
        if (decision.is_false())
            continue;
        State rest = state_;
        state_.path.add(Fact::Kind::Decision, decision);
        follow(from, target);
        state_ = std::move(rest);
        state_.path.add(Fact::Kind::Decision, !decision);
    }
}

void Executor::leave_block(ir::BlockId block) {
    const ir::Terminator& terminator = body_.blocks[block].terminator;
    if (observer_ != nullptr)
        observer_->before(terminator);
    const Term always = context_.terms.truth(true);
    Evaluator evaluator(context_);
    std::vector<std::pair<Term, ir::BlockId>> cases;
    match(
        terminator.node, [&](const ir::Jump& jump) { cases = {{always, jump.target}}; },
        [&](const ir::Branch& branch) {
            cases = {{evaluator.condition(*branch.condition), branch.if_true}, {always, branch.if_false}};
        },
        [&](const ir::Switch& choice) {
            const Term value = evaluator.term(choice.value);
            for (const ir::Switch::Case& each : choice.cases)
                cases.emplace_back(each.low == each.high ? equal(value, each.low)
                                                         : within(value, {each.low, each.high}),
                                   each.target);
            cases.emplace_back(always, choice.otherwise);
        },
        [&](const ir::IndirectJump& jump) {
            for (const ir::BlockId target : jump.targets)
                if (!flow_.is_tangled_head(target))
                    cases.emplace_back(context_.terms.flag(approximate), target);
        },
        [&](const ir::Return& exit) { leave_function(exit, evaluator, terminator.location); },
        [&](const ir::Unreachable& end) {
            if (end.obligation)
                judge_.demand(*end.obligation, context_.terms.truth(false), evaluator);
        });
    warn_of_reads(evaluator, terminator.location);
    follow_first(block, cases);
}

void Executor::leave_function(const ir::Return& exit, Evaluator& evaluator, ir::Location location) {
    const ir::Contract& contract = function_.contract;
    Bindings bindings = parameters_;
    const Value result = exit.value ? evaluator.value(*exit.value) : Value();
    if (contract.result != nullptr)
        bindings.emplace_back(contract.result,
                              exit.value ? result : context_.unknown(*contract.result->type));
    if (uses_alloca_) {
        context_.mark_approximate();
        forget_unfrozen(state_.heap);
    }
    Heap old_heap = entry_heap_;
    const Consumed consumed =
        consume(context_, judge_,
                {{&contract.postcondition, exit.first_postcondition}, bindings, Need::Write, &old_heap});
    context_.disturbs_ambient |= consumed.may_be_ambient;

    if (judge_.ignores_checks()) {
        result_.may_return_undoomed =
            result_.may_return_undoomed ||
            !context_.prover.find(state_.path, !state_.is_doomed, Stakes::Error).is_impossible();
        result_.can_return =
            result_.can_return ||
            (!result_.may_return_undoomed &&
             context_.insist(state_.path, context_.terms.truth(true), Stakes::Error).is_possible());
    } else if (contract.frames_postcondition() && !state_.path.is_evidently_infeasible()) {
        result_.is_leak_free &=
            is_nothing_lost(context_, judge_, consumed.remaining, location,
                            "memory that the function owns here is lost, since 'ensures' does not name it",
                            "free it, name it in 'ensures', or begin that clause with '? &&'");
        result_.is_leak_free &= state_.is_imprecise.is_false() && !state_.path.is_approximate();
    }
}

} // namespace gradus::verifier
