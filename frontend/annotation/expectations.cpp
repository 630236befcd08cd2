// Bounds on expected values, and `loop_expectation`.
#include "frontend/annotation/expectations.h"

#include "frontend/annotation/clause.h"
#include "frontend/annotation/spelling.h"

#include <fmt/core.h>

namespace gradus::frontend::annotation {
namespace {

constexpr unsigned max_induction_passes = 100;

ir::Expr read_number(Parser& parser) {
    const Term term = parser.expression();
    ir::Expr value = parser.value(term);
    if (!value->type->is_integral() && value->type->kind != ir::Type::Kind::Float)
        fail(parser.where(term), fmt::format("expected a number, not {}", quoted(*value->type)));
    return value;
}

/// A run that never returns still has its ticks, so those must be a term of their own. Gives the other terms.
ir::Expr without_ticks(Context& context, const ir::Expr& sum, ir::Bound& bound) {
    const ir::Variable* ticks = context.expectations.ticks;
    if (ticks == nullptr || !reads_variable(*sum, *ticks))
        return sum;
    if (variable_read_by(*sum) == ticks) {
        ++bound.tick_weight;
        return nullptr;
    }
    const auto* binary = std::get_if<ir::Expression::Binary>(&sum->node);
    if (binary != nullptr && binary->op == ir::BinaryOp::Add) {
        const ir::Expr left = without_ticks(context, binary->left, bound);
        const ir::Expr right = without_ticks(context, binary->right, bound);
        return !left    ? right
               : !right ? left
                        : context.typing.binary(binary->op, left, right, bound.text.location);
    }
    if (binary != nullptr && binary->op == ir::BinaryOp::Multiply)
        for (const auto& [factor, other] :
             {std::pair(binary->left, binary->right), std::pair(binary->right, binary->left)})
            if (const Integer* weight = constant_value(factor);
                weight != nullptr && *weight >= 0 && variable_read_by(*other) == ticks) {
                bound.tick_weight += *weight;
                return nullptr;
            }
    fail(bound.text.location, "in '\\expected', '\\ticks' can only be added, or a whole multiple of it");
}

} // namespace

// bound = ("\expected" | "\probability") "(" expression ")" ("<=" | ">=" | "==") expression
void read_bound(Context& context, const RawClause& clause, Scope& scope, const ir::Function& function) {
    attempt_reading(context, [&] {
        Parser on_return(context, clause,
                         {.scope = &scope,
                          .entry_scope = &scope,
                          .result = function.contract.result,
                          .is_postcondition = true,
                          .may_count_ticks = true});
        Cursor& cursor = on_return.cursor();
        ir::Bound bound{
            .is_probability = cursor.next().text == "\\probability",
            .text = {context.excerpts.location(clause.tokens), context.excerpts.text(clause.tokens)}};
        cursor.expect("(");
        bound.quantity = bound.is_probability ? on_return.condition(on_return.expression())
                                              : without_ticks(context, read_number(on_return), bound);
        cursor.expect(")");
        const std::string relation = cursor.peek().text;
        if (!is_one_of(relation, {"<=", ">=", "=="}))
            cursor.fail_expected("'<=', '>=' or '=='");

        Parser on_entry(context, clause, {.scope = &scope, .entry_scope = &scope});
        on_entry.cursor().move_to(cursor.position() + 1);
        const Term limit = on_entry.expression();
        bound.limit = on_entry.value(limit);
        on_entry.cursor().expect(";");
        const auto* top = std::get_if<ir::Expression::Binary>(&bound.limit->node);
        const bool is_enclosed = limit.span.front().text == "(" && limit.span.back().text == ")";
        if (bound.limit->type->is_pointer() || !bound.limit->type->is_scalar() ||
            (top != nullptr && !is_enclosed && (ir::is_comparison(top->op) || top->op >= ir::BinaryOp::And)))
            fail(on_entry.where(limit), "a bound must be a number",
                 "give each bound an 'ensures' of its own");

        std::vector<ir::Bound>& bounds = context.expectations.bounds[&function];
        if (std::ranges::any_of(bounds,
                                [&](const ir::Bound& each) { return each.text.text == bound.text.text; }))
            return; // A prototype has said the same.
        bound.clause = bounds.empty() ? 0 : bounds.back().clause + 1;
        for (const bool is_upper : {true, false}) {
            bound.is_upper = is_upper;
            if (relation != (is_upper ? ">=" : "<="))
                bounds.push_back(bound);
        }
    });
}

// loop_expectation = "?" | expression | "\induction" "(" constant "," expression ")"
//                  | "\stopping" "(" expression "," expression "," expression ")"
void read_loop_expectation(Context& context, const RawClause& clause, Setting setting, const ir::Loop& loop) {
    setting.may_count_ticks = true;
    Parser parser(context, clause, setting);
    Cursor& cursor = parser.cursor();
    ir::LoopExpectation& result = context.expectations.of_loop[&loop].emplace_back();
    const auto argument = [&](std::string_view before) {
        cursor.expect(before);
        return read_number(parser);
    };
    attempt_reading(context, [&] {
        if (cursor.accept("\\induction")) {
            const ir::Expr count = argument("(");
            const Integer* passes = constant_value(count);
            if (passes == nullptr || *passes < 1 || *passes > max_induction_passes)
                fail(clause.location,
                     fmt::format("'\\induction' takes from 1 to {} passes", max_induction_passes));
            result.passes = static_cast<unsigned>(*passes);
            result.invariant = argument(",");
            cursor.expect(")");
        } else if (cursor.accept("\\stopping")) {
            result.invariant = argument("(");
            result.rank = argument(",");
            result.step = argument(",");
            if (constant_value(result.step) == nullptr || *constant_value(result.step) < 0)
                fail(clause.location, "the last argument of '\\stopping' must be a whole number");
            cursor.expect(")");
        } else if (!cursor.accept("?")) {
            result.invariant = read_number(parser);
        }
        cursor.expect(";");
    });
}

} // namespace gradus::frontend::annotation
