#include "instrument/sweep.h"

#include "instrument/fingerprint.h"
#include "instrument/selection.h"
#include "ir/traversal.h"

#include <algorithm>

namespace gradus::instrument {
namespace {

using E = ir::Expression;
using ir::BinaryOp;

bool is_volatile_read(const E& expression) {
    const auto* read = std::get_if<E::Read>(&expression.node);
    return read != nullptr && read->place->is_volatile();
}

class SweepFinder {
public:
    explicit SweepFinder(const ir::Variable* bound) : varying_{bound} {}

    std::vector<Sweep> sweeps;

    void search(const E& expression, bool is_guarded) {
        if (std::holds_alternative<E::Old>(expression.node))
            return;
        if (const auto* quantifier = std::get_if<E::Quantifier>(&expression.node))
            varying_.push_back(quantifier->bound);
        if (const auto* read = std::get_if<E::Read>(&expression.node))
            consider(*read->place, is_guarded);
        const auto* binary = std::get_if<E::Binary>(&expression.node);
        const bool first_guards =
            std::holds_alternative<E::Conditional>(expression.node) ||
            (binary != nullptr && (binary->op == BinaryOp::Or || binary->op == BinaryOp::Implies));
        ir::for_each_operand(expression, [&](const ir::Expr& operand) {
            search(*operand, is_guarded);
            is_guarded |= first_guards;
        });
    }

private:
    void consider(const ir::Place& place, bool is_guarded) {
        const std::optional<Element> element = place.is_memory() ? element_around(place) : std::nullopt;
        if (!element || element->place->size() == 0 || !has_steady_array(*element) ||
            (is_guarded && !is_bound(*element->index)))
            return;
        const std::optional<bool> direction = ascends(*element->index);
        if (direction && seen_.insert(fingerprint(*element->place)).second)
            sweeps.push_back({*element, *direction});
    }

    [[nodiscard]] bool is_bound(const E& expression) const {
        return variable_read_by(expression) == varying_.front();
    }

    /// Whether it has one value throughout the loop, and leaves no report behind if it fails.
    [[nodiscard]] bool is_steady(const E& expression) const {
        return !always_consults(expression) && !ir::contains(expression, [&](const E& part) {
            return is_volatile_read(part) || std::ranges::count(varying_, variable_read_by(part)) != 0;
        });
    }

    [[nodiscard]] bool has_steady_array(const Element& element) const {
        if (element.pointer != nullptr)
            return is_steady(*element.pointer);
        bool are_all_steady = true;
        ir::for_each_operand(*element.array,
                             [&](const ir::Expr& operand) { are_all_steady &= is_steady(*operand); });
        return are_all_steady;
    }

    /// None unless it is sure to rise or to fall with the bound variable.
    [[nodiscard]] std::optional<bool> ascends(const E& index) const {
        if (is_bound(index))
            return true;
        const auto* binary = std::get_if<E::Binary>(&index.node);
        if (binary == nullptr || index.type->kind != ir::Type::Kind::Exact)
            return std::nullopt;
        const E& left = *binary->left;
        const E& right = *binary->right;
        const auto is_positive = [](const E& factor) {
            const auto* constant = std::get_if<E::Constant>(&factor.node);
            return constant != nullptr && constant->value > 0;
        };
        const bool is_sum = binary->op == BinaryOp::Add || binary->op == BinaryOp::Subtract;
        const bool scales = binary->op == BinaryOp::Multiply || binary->op == BinaryOp::Divide;
        if ((is_sum && is_steady(right)) || (scales && is_positive(right)))
            return ascends(left);
        const bool follows_right =
            (is_sum && is_steady(left)) || (binary->op == BinaryOp::Multiply && is_positive(left));
        const std::optional<bool> direction = follows_right ? ascends(right) : std::nullopt;
        return direction && binary->op == BinaryOp::Subtract ? std::optional(!*direction) : direction;
    }

    std::vector<const ir::Variable*> varying_; ///< The bound variable, and those of quantifiers inside.
    std::set<std::string> seen_;
};

} // namespace

std::optional<Element> element_around(const ir::Place& place) {
    if (const auto* member = std::get_if<ir::Place::Member>(&place.node))
        return element_around(*member->record);
    if (const auto* element = std::get_if<ir::Place::Element>(&place.node))
        return Element{&place, nullptr, element->array.get(), element->index.get()};
    const auto* pointee = std::get_if<ir::Place::Pointee>(&place.node);
    const auto* sum = pointee != nullptr ? std::get_if<E::Binary>(&pointee->pointer->node) : nullptr;
    if (sum == nullptr || sum->op != BinaryOp::PointerAdd || sum->left->type->stride() != place.size())
        return std::nullopt;
    return Element{&place, sum->left.get(), nullptr, sum->right.get()};
}

std::string array_key(const E& pointer) {
    const auto* address = std::get_if<E::Address>(&pointer.node);
    return address != nullptr ? "&" + fingerprint(*address->place) : "*" + fingerprint(pointer);
}

std::string array_key(const Element& element) {
    return element.pointer != nullptr ? array_key(*element.pointer) : "&" + fingerprint(*element.array);
}

std::vector<Sweep> sweeps_of(const Binder& binder, const E& body) {
    if (ir::contains(*binder.low, is_volatile_read) || ir::contains(*binder.high, is_volatile_read))
        return {};
    SweepFinder finder(binder.variable);
    finder.search(body, false);
    return std::move(finder.sweeps);
}

} // namespace gradus::instrument
