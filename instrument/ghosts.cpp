#include "instrument/ghosts.h"

#include "instrument/selection.h"
#include "ir/digraph.h"
#include "ir/overloaded.h"
#include "ir/traversal.h"

#include <algorithm>

namespace gradus::instrument {
namespace {

/// What an instruction of a specification evaluates at run time for its own sake.
struct Residue {
    bool runs = false;
    std::vector<ir::Expr> expressions;

    void add_if(bool is_evaluated, const std::vector<ir::Expr>& more) {
        runs |= is_evaluated;
        if (is_evaluated)
            expressions.insert(expressions.end(), more.begin(), more.end());
    }

    void add(const Occasion& occasion, const ir::Verdicts& verdicts, bool gathers) {
        const Selection selection = select(occasion, verdicts, gathers);
        if (selection.is_empty())
            return;
        runs = true;
        for_each_part(occasion.clause->formula, [&](const ir::Part& part) {
            if (!part.conjunct || selection.conjuncts[*part.conjunct].is_evaluated)
                for_each_operand(part, [&](const ir::Expr& operand) { expressions.push_back(operand); });
        });
    }
};

/// The body of a lemma is no part of the residue of its use.
Residue residue_of(const ir::Instruction& instruction, const ir::Verdicts& verdicts,
                   const std::function<bool(const ir::Loop&)>& has_frame) {
    const auto is_checked = [&](std::optional<ir::ObligationId> id) { return !is_proved(verdicts, id); };
    const auto is_tested = [&](const Occasion& at) { return !select(at, verdicts, false).is_empty(); };
    Residue residue;
    match(
        instruction.node, [&](const ir::Assert& i) { residue.add(at_assertion(i.site), verdicts, false); },
        [&](const ir::Fold& i) {
            residue.add_if(is_checked(i.arguments) || is_tested(at_fold(i)), i.instance.arguments);
        },
        [&](const ir::GhostAssign& i) { residue.add_if(is_checked(i.obligation), {value_of(i.result)}); },
        [&](const ir::Call& i) {
            if (i.callee != nullptr && i.callee->is_lemma)
                residue.add_if(is_checked(i.decreases) || is_tested(at_call(i)), i.arguments);
        },
        [&](const ir::EnterLoop& i) { residue.add(at_invariant(i.site), verdicts, has_frame(*i.loop)); },
        [&](const ir::RepeatLoop& i) {
            residue.add(at_invariant(i.site), verdicts, has_frame(*i.loop));
            residue.add_if(is_checked(i.decreases), {i.loop->measure});
        },
        [&](const ir::BeginPass& i) { residue.add_if(is_checked(i.decreases), {i.loop->measure}); },
        [](const auto&) {});
    return residue;
}

bool may_lose_memory(const ir::Function& lemma, const ir::Verdicts& verdicts) {
    return lemma.contract.frames_postcondition() && owns_anything(lemma.contract.precondition.formula) &&
           !verdicts.leak_free.contains(&lemma);
}

bool has_residue(const ir::Block& block, const ir::Contract& contract, const ir::Verdicts& verdicts) {
    const auto* exit = std::get_if<ir::Return>(&block.terminator.node);
    if (exit != nullptr &&
        !select(at_return(contract, exit->first_postcondition), verdicts, false).is_empty())
        return true;
    return std::ranges::any_of(block.instructions, [&](const ir::Instruction& instruction) {
        return residue_of(instruction, verdicts, [](const ir::Loop&) { return false; }).runs;
    });
}

/// What must be computed for the instruction to evaluate these expressions.
std::vector<const ir::Variable*> ghosts_needed(const ir::Instruction& instruction,
                                               const std::vector<ir::Expr>& expressions) {
    std::vector<const ir::Variable*> ghosts;
    for (const ir::Expr& expression : expressions)
        for_each_expression(*expression, [&](const ir::Expression& part) {
            if (const ir::Variable* variable = variable_read_by(part);
                variable != nullptr && variable->is_ghost)
                ghosts.push_back(variable);
        });
    if (instruction.ghost_guard != nullptr)
        ghosts.push_back(instruction.ghost_guard);
    return ghosts;
}

} // namespace

Lemmas idle_lemmas(const Unit& unit) {
    Lemmas idle;
    std::vector<const ir::Function*> busy;
    ir::Digraph<const ir::Function*> users;
    for (const ir::Function& lemma : unit.module->functions) {
        if (!lemma.is_lemma)
            continue;
        idle.insert(&lemma);
        for (const ir::Block& block : lemma.body->blocks) {
            if (has_residue(block, lemma.contract, *unit.verdicts))
                busy.push_back(&lemma);
            for (const ir::Instruction& instruction : block.instructions)
                if (const auto* use = std::get_if<ir::Call>(&instruction.node))
                    users.add_edge(use->callee, &lemma);
        }
        if (may_lose_memory(lemma, *unit.verdicts))
            busy.push_back(&lemma);
    }
    for (const ir::Function* lemma : users.reached_from(busy))
        idle.erase(lemma);
    return idle;
}

GhostVariables live_ghosts(const ir::Body& body, const ir::Verdicts& verdicts, const Lemmas& idle,
                           const std::function<bool(const ir::Loop&)>& has_frame) {
    if (std::ranges::none_of(body.locals, &ir::Variable::is_ghost))
        return {};
    std::vector<const ir::Variable*> wanted;
    ir::Digraph<const ir::Variable*> sources;
    const auto want = [&](const ir::Instruction& instruction, const std::vector<ir::Expr>& expressions) {
        std::ranges::copy(ghosts_needed(instruction, expressions), std::back_inserter(wanted));
    };
    for (const ir::Block& block : body.blocks) {
        for (const ir::Instruction& instruction : block.instructions) {
            if (const Residue residue = residue_of(instruction, verdicts, has_frame); residue.runs)
                want(instruction, residue.expressions);
            if (const auto* assign = std::get_if<ir::GhostAssign>(&instruction.node))
                for (const ir::Variable* source : ghosts_needed(instruction, {assign->value}))
                    sources.add_edge(assign->result, source);
            const auto* use = std::get_if<ir::Call>(&instruction.node);
            if (use != nullptr && use->callee != nullptr && use->callee->is_lemma &&
                !idle.contains(use->callee))
                want(instruction, use->arguments);
        }
    }
    return sources.reached_from(wanted);
}

} // namespace gradus::instrument
