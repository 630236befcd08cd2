#include "static/contiguous.h"

#include "ir/queries.h"
#include "ir/traversal.h"

namespace gradus::verifier {
namespace {

/// Whether it is the variable, with terms added or taken away.
bool has_summand(const ir::Expression& expression, const ir::Variable* variable) {
    const auto* sum = std::get_if<ir::Expression::Binary>(&expression.node);
    if (sum == nullptr || expression.type->kind != ir::Type::Kind::Exact)
        return variable_in(expression) == variable;
    const bool adds = sum->op == ir::BinaryOp::Add;
    return ((adds || sum->op == ir::BinaryOp::Subtract) && has_summand(*sum->left, variable)) ||
           (adds && has_summand(*sum->right, variable));
}

/// The `i` of `a[i]`.
const ir::Expression* subscript_of(const ir::Place& place) {
    if (const auto* element = std::get_if<ir::Place::Element>(&place.node))
        return element->index.get();
    const auto* pointee = std::get_if<ir::Place::Pointee>(&place.node);
    const auto* sum =
        pointee != nullptr ? std::get_if<ir::Expression::Binary>(&pointee->pointer->node) : nullptr;
    const bool is_element =
        sum != nullptr && sum->op == ir::BinaryOp::PointerAdd && sum->left->type->stride() == place.extent();
    return is_element ? sum->right.get() : nullptr;
}

} // namespace

bool is_contiguous(const ir::Part::Each& each, const ir::Part& part) {
    const ir::PlacePtr place = object_named_by(part);
    const ir::Expression* subscript = place != nullptr ? subscript_of(*place) : nullptr;
    if (subscript == nullptr || !has_summand(*subscript, each.bound))
        return false;
    unsigned mentions = 0;
    for_each_operand(part, [&](const ir::Expr& operand) {
        for_each_expression(*operand, [&](const ir::Expression& inner) {
            mentions += variable_in(inner) == each.bound ? 1 : 0;
        });
    });
    return mentions == 1;
}

} // namespace gradus::verifier
