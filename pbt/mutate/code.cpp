// Mutators of the code.
#include "pbt/mutate/common.h"
#include "pbt/source/brackets.h"

#include <algorithm>

namespace gradus::pbt {
namespace {

/// A statement that nothing else depends on for its meaning.
std::optional<Statement> pick_movable(const Outline& outline, Dice& dice) {
    return pick_if(outline.statements, dice, [&](const Statement& each) {
        return each.is_in_block() && !each.is_declaration && each.first_word != "return" &&
               !each.first_word.starts_with('/') && outline.text[each.span.end - 1] != ':';
    });
}

Edits change_operator(const Outline& outline, Dice& dice) {
    return change_operator_in(outline.code, dice);
}

Edits change_constant(const Outline& outline, Dice& dice) {
    return change_constant_in(outline.code, dice);
}

Edits change_variable(const Outline& outline, Dice& dice) {
    return change_variable_in(outline.code, outline, dice);
}

Edits shift_index(const Outline& outline, Dice& dice) {
    return shift_index_in(outline.code, dice);
}

Edits change_type(const Outline& outline, Dice& dice) {
    const auto declaration = pick_if(outline.statements, dice, [](const Statement& each) {
        return each.is_declaration && each.first_word == "int";
    });
    if (!declaration || outline.dialect == ir::Dialect::C0)
        return {};
    const size_t start = declaration->span.begin;
    return {{{start, start + declaration->first_word.size()},
             dice.pick({"unsigned", "long", "short", "signed char", "unsigned char", "unsigned long"})}};
}

Edits negate_condition(const Outline& outline, Dice& dice) {
    const auto test =
        pick_if(outline.statements, dice, [](const Statement& each) { return each.condition.size() > 0; });
    return test ? Edits{{test->condition, "!(" + outline[test->condition] + ")"}} : Edits();
}

Edits swap_branches(const Outline& outline, Dice& dice) {
    const auto choice =
        pick_if(outline.statements, dice, [](const Statement& each) { return each.bodies.size() == 2; });
    if (!choice)
        return {};
    const std::vector<Span>& arms = choice->bodies;
    return {{arms[0], "{ " + outline[arms[1]] + " }"}, {arms[1], outline[arms[0]]}};
}

Edits drop_statement(const Outline& outline, Dice& dice) {
    const auto statement = pick_movable(outline, dice);
    return statement ? Edits{{statement->span, ";"}} : Edits();
}

Edits repeat_statement(const Outline& outline, Dice& dice) {
    const auto statement = pick_movable(outline, dice);
    return statement ? Edits{{statement->span.start(), outline[statement->span] + "\n"}} : Edits();
}

/// Only forwards in its block, where all that it names is still in scope.
Edits move_statement(const Outline& outline, Dice& dice) {
    const auto moved = pick_movable(outline, dice);
    const auto target = pick_if(outline.statements, dice, [&](const Statement& each) {
        return moved && each.is_in_block() && each.span.begin > moved->span.end &&
               moved->block.contains(each.span.begin);
    });
    return target ? Edits{{moved->span, ";"}, {target->span.start(), outline[moved->span] + "\n"}} : Edits();
}

Edits leave_loop_early(const Outline& outline, Dice& dice) {
    const auto position = pick_position(outline, dice);
    const auto encloses = [&](const Statement& each) {
        return is_one_of(each.first_word, {"for", "while", "do"}) &&
               each.bodies.front().contains(position->span.begin);
    };
    if (!position || std::ranges::none_of(outline.statements, encloses))
        return {};
    const auto tested = pick_if(outline.variables_at(position->span.begin), dice, &Variable::is_integer);
    const std::string guard = tested ? "if (" + std::string(tested->name) + " % 2 == 1) " : "";
    return {{position->span.start(), guard + dice.pick({"break;\n", "continue;\n"})}};
}

Edits alias_arguments(const Outline& outline, Dice& dice) {
    Edits choices;
    for (const Group& call : outline.code_groups) {
        if (call.callee.empty() || call.items.size() < 2)
            continue;
        const std::vector<Variable> visible = outline.variables_at(call.span.begin);
        const auto pointer_type = [&](Span argument) {
            const auto named = std::ranges::find(visible, outline[argument], &Variable::name);
            return named != visible.end() && named->is_pointer() ? named->type : "";
        };
        for (const Span kept : call.items)
            for (const Span replaced : call.items)
                if (outline[kept] != outline[replaced] && !pointer_type(kept).empty() &&
                    pointer_type(kept) == pointer_type(replaced))
                    choices.push_back({replaced, outline[kept]});
    }
    return choices.empty() ? Edits() : Edits{dice.pick(choices)};
}

Edits free_early(const Outline& outline, Dice& dice) {
    const auto position = pick_position(outline, dice);
    if (!position || std::ranges::count(outline.code_groups, "free", &Group::callee) == 0)
        return {};
    const auto freed = pick_if(outline.variables_at(position->span.begin), dice, &Variable::is_pointer);
    return freed ? Edits{{position->span.start(), "free(" + std::string(freed->name) + ");\n"}} : Edits();
}

} // namespace

const std::vector<Mutator>& code_mutators() {
    static const std::vector<Mutator> mutators = {
        {"change an operator", 4, change_operator},  {"change a constant", 4, change_constant},
        {"change a variable", 4, change_variable},   {"change a type", 1, change_type},
        {"negate a condition", 1, negate_condition}, {"swap branches", 2, swap_branches},
        {"drop a statement", 3, drop_statement},     {"repeat a statement", 2, repeat_statement},
        {"move a statement", 3, move_statement},     {"leave a loop early", 3, leave_loop_early},
        {"alias arguments", 3, alias_arguments},     {"free early", 2, free_early},
        {"shift an index", 3, shift_index},
    };
    return mutators;
}

} // namespace gradus::pbt
