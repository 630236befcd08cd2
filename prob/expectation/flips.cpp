#include "prob/expectation/flips.h"

namespace gradus::heyvl {
namespace {

bool is_plainly_at_most_one(const Expression& chance) {
    if (chance.is(Op::Divide) && chance.operands[0]->literal() != nullptr &&
        chance.operands[1]->literal() != nullptr)
        return *chance.operands[1]->literal() > 0 &&
               *chance.operands[0]->literal() <= *chance.operands[1]->literal();
    return chance.literal() != nullptr && *chance.literal() <= 1;
}

/// Where the value of the statement depends on what follows it.
Expr where_it_continues(const Statement::Combine& statement) {
    const bool stops_at_zero = statement.combine == Op::Min || statement.combine == Op::Multiply ||
                               statement.combine == Op::Implies || statement.combine == Op::Compare;
    return stops_at_zero ? is_less(number(0, Type::EUReal), statement.operand) : is_finite(statement.operand);
}

} // namespace

/// The goal's statements become those of a proc that asserts nothing else, and takes every branch.
std::optional<Goal> goal_of_flips(const Goal& goal) {
    bool has_doubt = false;
    Block code = rewritten(goal.body, [&](Statement statement) -> Block {
        resolve_against(Side::Lower, statement);
        if (std::holds_alternative<Statement::Negate>(statement.node))
            return {};
        if (const auto* combined = std::get_if<Statement::Combine>(&statement.node))
            return suppose(Side::Lower, where_it_continues(*combined));
        const auto* draw = std::get_if<Statement::Draw>(&statement.node);
        if (draw == nullptr)
            return {statement};
        Block check;
        if (draw->law == Statement::Draw::Law::Flip && !is_plainly_at_most_one(*draw->arguments[0])) {
            has_doubt = true;
            check = assertion(Side::Lower, embedded(is_at_most(draw->arguments[0], number(1, Type::UReal))),
                              "the condition");
        }
        return std::move(check) + Block{statement};
    });
    if (!has_doubt)
        return std::nullopt;
    return Goal{"the probability of a 'flip' is at most 1", goal.location, Side::Lower, std::move(code),
                true};
}

} // namespace gradus::heyvl
