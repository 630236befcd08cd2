// Expressions and places of code, as C.
#pragma once

#include "instrument/c_text.h"

#include <unordered_map>
#include <unordered_set>

namespace gradus::instrument {

/// What variables are called in C, where that is not their own name.
struct Names {

    std::unordered_map<const ir::Variable*, Term> terms;
    mutable std::unordered_set<const ir::Variable*> used; ///< Those of `terms` that have been asked for.

    [[nodiscard]] Term of(const ir::Variable* variable) const;
};

/// A Term's C type is that of its expression.
class ExpressionPrinter {
public:
    /// With `is_flat`, the optimiser is not told which global a pointer came from.
    ExpressionPrinter(const Names& names, bool is_flat) : names_(names), is_flat_(is_flat) {}
    virtual ~ExpressionPrinter() = default;

    virtual Term value(const ir::Expression& expression);
    /// The text of each, as the arguments of a call.
    std::vector<std::string> values(const std::vector<ir::Expr>& expressions);
    Term place(const ir::Place& place);
    /// A pointer to the first byte that an access touches.
    Term start_of(const ir::Place& place);
    /// The value that is in the place.
    virtual Term load(const ir::Place& place);
    /// `left op right` at `type`, where that cannot fail.
    Term operate(const ir::Type& type, ir::BinaryOp op, const ir::Expression& left,
                 const ir::Expression& right);

protected:
    /// The value as an operand of a C operator or cast.
    virtual Term machine_value(const ir::Expression& expression) { return value(expression); }
    /// The value of `lvalue`, which stands for `place`.
    static Term normalise(const ir::Place& place, const Term& lvalue);
    /// The nearest named record around a member, and the member's offset in it.
    static std::pair<const ir::Place*, uint64_t> named_record(const ir::Place::Member& member);

private:
    Term address(const ir::Place& place, const ir::Type& type);
    Term pointee(const ir::Expression& pointer);
    Term member(const ir::Place& place, const ir::Place::Member& member);

    const Names& names_;
    bool is_flat_;
};

} // namespace gradus::instrument
