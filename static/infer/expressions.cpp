#include "static/infer/expressions.h"

#include "ir/constant.h"
#include "ir/fields.h"

#include <map>

namespace gradus::infer {
namespace {

using E = ir::Expression;
using ir::BinaryOp;

class Rewriter {
public:
    explicit Rewriter(const std::function<Expr(const Expr&)>& replace) : replace_(replace) {}

    void operator()(Expr& expression) const {
        if (expression == nullptr)
            return;
        const Expr replacement = replace_(expression);
        expression = replacement != nullptr ? replacement : with_new_operands(*expression);
    }
    void operator()(ir::PlacePtr& place) const { place = with_new_operands(*place); }
    void operator()(Exprs& expressions) const { std::ranges::for_each(expressions, *this); }
    void operator()(ir::Instance& instance) const { (*this)(instance.arguments); }
    void operator()(auto&) const {}

private:
    template <class Whole>
    [[nodiscard]] std::shared_ptr<const Whole> with_new_operands(Whole whole) const {
        std::visit([&](auto& node) { for_each_field(node, *this); }, whole.node);
        return std::make_shared<const Whole>(std::move(whole));
    }

    const std::function<Expr(const Expr&)>& replace_;
};

void gather_variables(const E& expression, Variables& found) {
    const auto add_root = [&](const auto* access) {
        if (access != nullptr && access->place->root() != nullptr)
            found.insert(access->place->root());
    };
    add_root(std::get_if<E::Read>(&expression.node));
    add_root(std::get_if<E::Address>(&expression.node));
    for_each_operand(expression, [&](const Expr& operand) { gather_variables(*operand, found); });
    if (const auto* quantifier = std::get_if<E::Quantifier>(&expression.node))
        found.erase(quantifier->bound);
}

} // namespace

const ir::Type* exact_type() {
    static const ir::Type exact{.kind = ir::Type::Kind::Exact};
    return &exact;
}

Expr number(const Integer& value) {
    return ir::make_expr(exact_type(), E::Constant{value});
}

Expr binary(BinaryOp op, Expr left, Expr right) {
    return ir::make_expr(exact_type(), E::Binary{op, std::move(left), std::move(right)});
}

Expr plus(const Expr& expression, const Integer& amount) {
    if (const Integer* value = constant_in(expression))
        return number(*value + amount);
    const auto* sum = std::get_if<E::Binary>(&unconverted(expression)->node);
    if (sum != nullptr && (sum->op == BinaryOp::Add || sum->op == BinaryOp::Subtract))
        if (const Integer* last = constant_in(sum->right))
            return plus(sum->left, amount + (sum->op == BinaryOp::Add ? *last : -*last));
    if (amount == 0)
        return expression;
    return binary(amount > 0 ? BinaryOp::Add : BinaryOp::Subtract, expression, number(abs(amount)));
}

Expr negation(const Expr& condition) {
    using enum BinaryOp;
    static const std::map<BinaryOp, BinaryOp> opposites = {{Equal, NotEqual},    {NotEqual, Equal},
                                                           {Less, GreaterEqual}, {GreaterEqual, Less},
                                                           {Greater, LessEqual}, {LessEqual, Greater}};
    if (const auto* test = std::get_if<E::Binary>(&condition->node);
        test != nullptr && is_comparison(test->op))
        return binary(opposites.at(test->op), test->left, test->right);
    if (const auto* denial = std::get_if<E::Unary>(&condition->node);
        denial != nullptr && denial->op == ir::UnaryOp::Not)
        return denial->operand;
    return ir::make_expr(exact_type(), E::Unary{ir::UnaryOp::Not, condition});
}

Expr old(const Expr& expression) {
    return ir::make_expr(expression->type, E::Old{expression});
}

Expr read(const ir::PlacePtr& place) {
    return ir::make_expr(place->type, E::Read{place});
}

ir::PlacePtr pointee(const Expr& pointer, const Expr& index) {
    const bool is_first = index == nullptr || (constant_in(index) != nullptr && *constant_in(index) == 0);
    const Expr address =
        is_first ? pointer : ir::make_expr(pointer->type, E::Binary{BinaryOp::PointerAdd, pointer, index});
    return ir::make_place(pointer->type->element, ir::Place::Pointee{address});
}

ir::PlacePtr member(const ir::PlacePtr& record, const ir::Field& field) {
    return ir::make_place(field.type, ir::Place::Member{record, &field});
}

const Integer* constant_in(const Expr& expression) {
    return constant_value(unconverted(expression));
}

Variables variables_in(const Expr& expression) {
    Variables found;
    gather_variables(*expression, found);
    return found;
}

Expr rewrite(const Expr& expression, const std::function<Expr(const Expr&)>& replace) {
    Expr result = expression;
    Rewriter{replace}(result);
    return result;
}

Expr substitute(const Expr& expression, const ir::Variable* variable, const Expr& value) {
    return rewrite(expression,
                   [&](const Expr& part) { return variable_in(part) == variable ? value : nullptr; });
}

} // namespace gradus::infer
