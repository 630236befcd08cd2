// Mutators of the annotations. Unlike a step down the lattice, they need not weaken anything.
#include "pbt/mutate/common.h"
#include "pbt/source/brackets.h"

#include <algorithm>

namespace gradus::pbt {
namespace {

bool has_formula(const Clause& clause) {
    return is_one_of(clause.keyword,
                     {"requires", "ensures", "preserves", "loop_invariant", "assert", "predicate"}) &&
           !clause.conjuncts.empty();
}

std::optional<Span> pick_conjunct(const Outline& outline, Dice& dice) {
    const auto clause = pick_if(outline.clauses, dice, has_formula);
    return clause ? std::optional(dice.pick(clause->conjuncts)) : std::nullopt;
}

std::optional<Span> pick_unknown(const Outline& outline, Dice& dice) {
    std::vector<Span> conjuncts;
    for (const Clause& clause : outline.clauses)
        conjuncts.insert(conjuncts.end(), clause.conjuncts.begin(), clause.conjuncts.end());
    return pick_if(conjuncts, dice, [&](Span each) { return outline[each] == "?"; });
}

Edits conjoin(const Outline& outline, Dice& dice, const std::string& first) {
    const auto clause = pick_if(outline.clauses, dice, has_formula);
    if (!clause)
        return {};
    const std::string old = outline[clause->formula];
    const bool needs_parentheses = clause->conjuncts.size() == 1 && !old.starts_with('?');
    return {{clause->formula, first + " && " + (needs_parentheses ? "(" + old + ")" : old)}};
}

Edits drop_conjunct(const Outline& outline, Dice& dice) {
    const auto conjunct = pick_conjunct(outline, dice);
    return conjunct ? Edits{{*conjunct, dice.pick({"true", "?"})}} : Edits();
}

/// Then it overlaps itself, unless it owns nothing.
Edits repeat_conjunct(const Outline& outline, Dice& dice) {
    const auto conjunct = pick_conjunct(outline, dice);
    if (!conjunct || outline[*conjunct] == "?")
        return {};
    return {{*conjunct, "(" + outline[*conjunct] + ") && (" + outline[*conjunct] + ")"}};
}

Edits swap_conjuncts(const Outline& outline, Dice& dice) {
    const auto clause = pick_if(outline.clauses, dice, [](const Clause& each) {
        return has_formula(each) && each.conjuncts.size() > 1;
    });
    if (!clause)
        return {};
    const size_t index = dice.below(clause->conjuncts.size() - 1);
    const Span first = clause->conjuncts[index];
    const Span second = clause->conjuncts[index + 1];
    return {{first, outline[second]}, {second, outline[first]}};
}

Edits add_unknown(const Outline& outline, Dice& dice) {
    return conjoin(outline, dice, "?");
}

Edits remove_unknown(const Outline& outline, Dice& dice) {
    const auto unknown = pick_unknown(outline, dice);
    return unknown ? Edits{{*unknown, "true"}} : Edits();
}

Edits hide_unknown(const Outline& outline, Dice& dice) {
    const std::string name = "hidden_" + std::to_string(outline.clauses.size());
    const auto unknown = pick_unknown(outline, dice);
    Edits edits = unknown ? Edits{{*unknown, name + "(0)"}} : conjoin(outline, dice, name + "(0)");
    if (!edits.empty())
        edits.push_back({{}, "//@ predicate " + name + "(int unused) = ?;\n"});
    return edits;
}

Edits remove_fold(const Outline& outline, Dice& dice) {
    const auto fold =
        pick_if(outline.clauses, dice, [](const Clause& each) { return each.keyword.ends_with("fold"); });
    return fold ? Edits{{fold->span, "assert true;"}} : Edits();
}

/// States an invariant or an assertion again, later on, where it may no longer hold.
Edits restate_claim(const Outline& outline, Dice& dice) {
    const auto claim = pick_if(outline.clauses, dice, [](const Clause& each) {
        return has_formula(each) && !is_one_of(each.keyword, {"ensures", "predicate"});
    });
    if (!claim)
        return {};
    const std::string conjunct = outline[dice.pick(claim->conjuncts)];
    const std::optional<Span> body = outline.body_from(claim->span.begin);
    const auto position = pick_if(outline.statements, dice, [&](const Statement& each) {
        return body && each.is_in_block() && each.span.begin > claim->span.end && each.span.begin < body->end;
    });
    if (!position || conjunct.find("readable") != std::string::npos)
        return {};
    return {{position->span.start(), excuse + "/*@ assert " + conjunct + "; @*/\n"}};
}

Edits lend_instead(const Outline& outline, Dice& dice) {
    const auto access = pick_if(outline.formula_groups, dice, [&](const Group& group) {
        return group.callee == "acc" && std::ranges::any_of(outline.clauses, [&](const Clause& clause) {
                   return clause.keyword == "requires" && clause.span.contains(group.span.begin);
               });
    });
    if (!access)
        return {};
    const size_t start = outline.text.rfind("acc", access->span.begin);
    return {{{start, access->span.begin}, "readable"}};
}

Edits move_end_of_range(const Outline& outline, Dice& dice) {
    const auto dots = pick_if(outline.formulas, dice, [](const Token& each) { return each.text == ".."; });
    return dots ? Edits{{dots->span, dice.pick({" + 1 ..", " - 1 ..", ".. 1 + ", ".. -1 + "})}} : Edits();
}

Edits swap_quantifier(const Outline& outline, Dice& dice) {
    const auto old = pick_if(outline.formulas, dice, [](const Token& each) {
        return each.text == "\\forall" || each.text == "\\exists";
    });
    return old ? Edits{{old->span, old->text == "\\forall" ? "\\exists" : "\\forall"}} : Edits();
}

/// Makes it speak of the present.
Edits drop_old(const Outline& outline, Dice& dice) {
    const auto old = pick_if(outline.formulas, dice, [](const Token& each) { return each.text == "\\old"; });
    return old ? Edits{{old->span}} : Edits();
}

Edits shift_formula_index(const Outline& outline, Dice& dice) {
    return shift_index_in(outline.formulas, dice);
}

Edits change_formula_operator(const Outline& outline, Dice& dice) {
    std::vector<Token> tokens = outline.formulas;
    std::erase_if(tokens, [](const Token& token) { return token.text == "&&"; }); // `acc` needs it.
    return change_operator_in(tokens, dice);
}

Edits change_formula_constant(const Outline& outline, Dice& dice) {
    return change_constant_in(outline.formulas, dice);
}

Edits change_formula_variable(const Outline& outline, Dice& dice) {
    return change_variable_in(outline.formulas, outline, dice);
}

} // namespace

const std::vector<Mutator>& specification_mutators() {
    static const std::vector<Mutator> mutators = {
        {"drop a conjunct", 4, drop_conjunct},
        {"repeat a conjunct", 1, repeat_conjunct},
        {"swap conjuncts", 1, swap_conjuncts},
        {"add ?", 4, add_unknown},
        {"remove ?", 1, remove_unknown},
        {"hide ? in a predicate", 3, hide_unknown},
        {"remove a fold", 2, remove_fold},
        {"restate a claim", 3, restate_claim},
        {"lend instead of giving", 1, lend_instead},
        {"move an end of a range", 5, move_end_of_range},
        {"swap a quantifier", 1, swap_quantifier},
        {"drop \\old", 2, drop_old},
        {"shift an index in a formula", 2, shift_formula_index},
        {"change an operator in a formula", 2, change_formula_operator},
        {"change a constant in a formula", 2, change_formula_constant},
        {"change a variable in a formula", 2, change_formula_variable},
    };
    return mutators;
}

} // namespace gradus::pbt
