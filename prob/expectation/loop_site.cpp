#include "prob/expectation/loop_site.h"

namespace gradus::heyvl {
namespace {

/// Of `assert ?(b)` and `assume ?(b)`, the b.
Expr condition_of(const Statement::Combine& statement) {
    const bool is_plain = statement.combine == Op::Min || statement.combine == Op::Implies;
    return is_plain && statement.operand->is(Op::Embed) ? statement.operand->operands[0] : nullptr;
}

} // namespace

Block LoopSite::pass_then(Expr value, std::string role) const {
    return when(guard, body + constant(side, std::move(value), std::move(role)));
}

Block LoopSite::check_everywhere(Side of_bound, Expr bound, std::string role, const Block& code) const {
    return havoc(of_bound, modified) + comparison(of_bound, std::move(bound), std::move(role)) + code;
}

Block LoopSite::check_within_one() const {
    const Expr one = number(1, Type::EUReal, location);
    return check_everywhere(Side::Upper, one, "the top value", pass_then(one, ""));
}

Goal LoopSite::fact(std::string description, Expr where, Expr condition) const {
    Block code = suppose(Side::Lower, std::move(where)) +
                 assertion(Side::Lower, embedded(std::move(condition)), "the condition");
    code.back().location = location;
    return {std::move(description), location, Side::Lower, std::move(code)};
}

Goal LoopSite::bound(std::string description, Side of_bound, Expr where, Expr before, const Block& code,
                     Expr after) const {
    return {std::move(description), location, of_bound,
            suppose(of_bound, std::move(where)) + assumption(of_bound, std::move(before), "the bound") +
                code + assertion(of_bound, std::move(after), "")};
}

Block LoopSite::worst_body(Side of_bound) const {
    return rewritten(body, [&](Statement statement) -> Block {
        resolve_against(of_bound, statement);
        const auto* combined = std::get_if<Statement::Combine>(&statement.node);
        if (combined == nullptr)
            return {statement};
        const Expr condition = condition_of(*combined);
        if (!condition)
            return {};
        if (combined->combine == Op::Implies)
            return suppose(of_bound, condition);
        return assertion(of_bound, embedded(of_bound == Side::Lower ? condition : negation(condition)),
                         combined->role);
    });
}

std::string LoopSite::body_objection() const {
    if (side != Side::Lower)
        return "this rule proves only lower bounds, so it needs a proc";
    if (!has_exact_body)
        return "this rule needs a body with no loop, call or negation in it";
    bool is_plain = true;
    for_each_statement(body, [&](const Statement& statement) {
        if (const auto* choice = std::get_if<Statement::Choice>(&statement.node))
            is_plain &= choice->combine != Op::Add;
        if (const auto* combined = std::get_if<Statement::Combine>(&statement.node))
            is_plain &= combined->combine == Op::Add || condition_of(*combined);
    });
    return is_plain
               ? ""
               : "this rule needs a body that changes no probability but by 'assert ?(b)' and 'assume ?(b)'";
}

Block LoopSite::after_termination(const Expr& invariant) const {
    return assertion(Side::Lower, embedded(invariant), "the invariant on entry") +
           havoc(Side::Lower, modified) + suppose(Side::Lower, conjunction(invariant, negation(guard)));
}

} // namespace gradus::heyvl
