#include "static/smt/repair.h"

#include <algorithm>

namespace gradus::smt {
namespace {

constexpr int step_limit = 10;
/// Terms that one step may look at.
constexpr int step_fuel = 120;

class Repairer {
public:
    Repairer(const Model& start, const std::function<Interval(Term)>& bounds_of)
        : model_(start.symbols_only()), bounds_of_(bounds_of) {}

    std::optional<Model> run(const FirstBroken& first_broken) && {
        for (int step = 0; step < step_limit; ++step) {
            const Term broken = first_broken(model_, oldest_changed_);
            if (broken.is_null())
                return std::move(model_);
            fuel_ = step_fuel;
            if (!make(broken, true))
                break;
        }
        return std::nullopt;
    }

private:
    /// Moves one symbol so that the condition comes nearer to having the value that it now lacks.
    bool make(Term condition, bool wanted) {
        if (--fuel_ < 0)
            return false;
        const auto& operands = condition->operands;
        if (condition->op == Op::Not)
            return make(operands[0], !wanted);
        // The newest operand is the least likely to be tied down by other facts.
        if (condition->op == Op::All)
            return std::any_of(operands.rbegin(), operands.rend(),
                               [&](Term each) { return model_.holds(each) != wanted && make(each, wanted); });
        const Integer gap = condition->constant - model_.value(operands[0]);
        if (condition->op == Op::AtMost)
            return shift(operands[0], wanted ? gap : gap + 1);
        return wanted ? shift(operands[0], gap) : shift(operands[0], 1) || shift(operands[0], -1);
    }

    /// Moves one symbol so that the term changes by `amount`, or a little more, or by as much as it can.
    bool shift(Term term, const Integer& amount) {
        if (--fuel_ < 0 || amount == 0)
            return false;
        const auto& operands = term->operands;
        switch (term->op) {
        case Op::Symbol:
        case Op::Apply:
            return !term->traits.is_defined && shift_symbol(model_.point_of(term), amount, bounds_of_(term));
        case Op::First:
            return false;
        case Op::Sum:
            return shift_sum(term, amount);
        case Op::Product:
            return shift_product(term, amount);
        case Op::Select: {
            const bool is_first = model_.holds(operands[0]);
            return shift(operands[is_first ? 1 : 2], amount) ||
                   ((model_.value(operands[is_first ? 2 : 1]) - model_.value(term)) * amount > 0 &&
                    make(operands[0], !is_first));
        }
        case Op::FloorDivide:
            return shift(operands[0], amount * term->constant);
        case Op::Quotient:
            return shift(operands[0], amount * model_.value(operands[1])) || shift(operands[1], 1);
        default:
            return term->bounds.contains(model_.value(term) + amount) &&
                   std::ranges::any_of(operands, [&](Term operand) { return shift(operand, amount); });
        }
    }

    bool shift_symbol(Term symbol, const Integer& amount, const Interval& bounds) {
        const Integer before = model_.value(symbol);
        Integer after = before + amount;
        // An address that only has to stop being null should not land in the unmapped pages.
        if (symbol->traits.is_address && before == 0 && abs(amount) == 1)
            after = Model().value(symbol);
        if (!bounds.contains(after))
            after = bounds.at_least(after) ? *bounds.low : *bounds.high;
        const int direction = amount.sign();
        if ((after - before).sign() != direction || !symbol->bounds.contains(after) ||
            directions_.try_emplace(symbol->id, direction).first->second != direction)
            return false;
        oldest_changed_ = std::min(oldest_changed_, symbol->terms->oldest_dependent(symbol));
        model_ = model_.symbols_only();
        model_.assign(symbol, std::move(after));
        return true;
    }

    static Integer rounded_away(const Integer& amount, const Integer& factor) {
        return (abs(amount) + abs(factor) - 1) / abs(factor) * amount.sign() * factor.sign();
    }

    bool shift_sum(Term sum, const Integer& amount) {
        for (const bool wants_symbol : {true, false})
            for (size_t i = sum->operands.size(); i-- > 0;)
                if (sum->operands[i]->is_unknown() == wants_symbol &&
                    shift(sum->operands[i], rounded_away(amount, sum->coefficients[i])))
                    return true;
        return false;
    }

    bool shift_product(Term product, const Integer& amount) {
        const Integer whole = model_.value(product);
        return std::ranges::any_of(product->operands, [&](Term factor) {
            const Integer value = model_.value(factor);
            if (whole != 0)
                return shift(factor, rounded_away(amount, whole / value));
            return value == 0 && shift(factor, sqrt(abs(amount)) + 1);
        });
    }

    Model model_;
    const std::function<Interval(Term)>& bounds_of_;
    uint32_t oldest_changed_ = UINT32_MAX;
    int fuel_ = 0;
    /// A symbol never moves back, or two facts could take turns.
    std::unordered_map<uint32_t, int> directions_;
};

} // namespace

std::optional<Model> repair(const Model& start, const FirstBroken& first_broken,
                            const std::function<Interval(Term)>& bounds_of) {
    return Repairer(start, bounds_of).run(first_broken);
}

} // namespace gradus::smt
