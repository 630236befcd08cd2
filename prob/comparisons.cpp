#include "prob/comparisons.h"

#include "ir/print.h"

namespace gradus::prob {
namespace {

const ir::Type* truth_type() {
    static ir::Types types;
    static const ir::Type* const type = types.boolean();
    return type;
}

ir::Expr truth_constant(bool value) {
    return make_expr(truth_type(), ir::Expression::Constant{value ? 1 : 0});
}

ir::Expr as_double(const ir::Expr& number) {
    static const ir::Type type{.kind = ir::Type::Kind::Float, .size = 8, .alignment = 8, .prefix = "double "};
    return make_expr(&type, ir::Expression::Convert{number});
}

ir::Expr as_truth(const ir::Expr& scalar) {
    return make_expr(truth_type(), ir::Expression::Convert{scalar});
}

ir::Expr also(const ir::Expr& guard, const ir::Expr& condition, bool is_true) {
    const ir::Expr wanted =
        is_true ? condition : make_expr(truth_type(), ir::Expression::Unary{ir::UnaryOp::Not, condition});
    return make_expr(truth_type(), ir::Expression::Binary{ir::BinaryOp::And, guard, wanted});
}

bool needs_guard(const ir::Expression& test) {
    return can_fail(test) || contains(test, [](const ir::Expression& part) {
               return std::holds_alternative<ir::Expression::Quantifier>(part.node) ||
                      std::holds_alternative<ir::Expression::Apply>(part.node);
           });
}

Comparison comparison_of(const ir::Expr& test, const ir::Expr& guard) {
    const ir::Expr is_made = needs_guard(*test) ? guard : truth_constant(true);
    const auto measured = [&](const ir::Expr& side) { return measure_if(is_made, as_double(side)); };
    const ir::Expr flag = as_double(as_truth(is_made));
    const auto* binary = std::get_if<ir::Expression::Binary>(&test->node);
    if (binary == nullptr || !is_comparison(binary->op) || binary->left->type->is_pointer())
        return {flag, measured(as_truth(test)), as_double(truth_constant(false)), to_string(*test)};
    return {flag,
            measured(binary->left),
            measured(binary->right),
            to_string(*binary->left),
            to_string(*binary->right),
            binary->op};
}

/// The claim evaluates `test` just where `guard` is true.
void add_comparisons(const ir::Expr& test, const ir::Expr& guard, std::vector<Comparison>& found) {
    using enum ir::BinaryOp;
    if (found.size() == most_comparisons || std::holds_alternative<ir::Expression::Constant>(test->node))
        return;
    const auto* unary = std::get_if<ir::Expression::Unary>(&test->node);
    const auto* binary = std::get_if<ir::Expression::Binary>(&test->node);
    const auto* convert = std::get_if<ir::Expression::Convert>(&test->node);
    if (unary != nullptr && unary->op == ir::UnaryOp::Not) {
        add_comparisons(unary->operand, guard, found);
    } else if (convert != nullptr && test->type->kind == ir::Type::Kind::Bool) {
        add_comparisons(convert->operand, guard, found);
    } else if (binary != nullptr && (binary->op == And || binary->op == Or || binary->op == Implies)) {
        add_comparisons(binary->left, guard, found);
        add_comparisons(binary->right, also(guard, binary->left, binary->op != Or), found);
    } else if (const auto* choice = std::get_if<ir::Expression::Conditional>(&test->node)) {
        add_comparisons(choice->condition, guard, found);
        add_comparisons(choice->if_true, also(guard, choice->condition, true), found);
        add_comparisons(choice->if_false, also(guard, choice->condition, false), found);
    } else {
        found.push_back(comparison_of(test, guard));
    }
}

} // namespace

ir::Expr measure_if(const ir::Expr& condition, const ir::Expr& value) {
    return make_expr(value->type,
                     ir::Expression::Conditional{condition, value, as_double(truth_constant(false))});
}

std::vector<Comparison> comparisons_in(const ir::Passert& passert) {
    std::vector<Comparison> found;
    add_comparisons(passert.condition, truth_constant(true), found);
    return found;
}

std::vector<ir::Expr> measures_of(const ir::Passert& passert) {
    std::vector<ir::Expr> measures;
    for (const Comparison& each : comparisons_in(passert))
        measures.insert(measures.end(), {each.is_made, each.left, each.right});
    return measures;
}

} // namespace gradus::prob
