// Builds and rewrites expressions of formulas.
#pragma once

#include "ir/queries.h"

#include <set>

namespace gradus::infer {

using ir::Expr;
using ir::unconverted;
using Exprs = std::vector<Expr>;
using Variables = std::set<const ir::Variable*>;

const ir::Type* exact_type();

Expr number(const Integer& value);
Expr binary(ir::BinaryOp op, Expr left, Expr right);
/// `expression + amount`, folded into a constant that it ends in.
Expr plus(const Expr& expression, const Integer& amount);
/// A comparison is turned round.
Expr negation(const Expr& condition);
Expr old(const Expr& expression);
Expr read(const ir::PlacePtr& place);

/// `*pointer`, or with an index other than 0, `pointer[index]`.
ir::PlacePtr pointee(const Expr& pointer, const Expr& index = nullptr);
ir::PlacePtr member(const ir::PlacePtr& record, const ir::Field& field);

/// Null unless it is a constant, perhaps converted.
const Integer* constant_in(const Expr& expression);
inline const ir::Variable* variable_in(const Expr& expression) {
    return ir::variable_in(*expression);
}
Variables variables_in(const Expr& expression);

/// Replaces the outermost parts for which `replace` gives anything.
Expr rewrite(const Expr& expression, const std::function<Expr(const Expr&)>& replace);
Expr substitute(const Expr& expression, const ir::Variable* variable, const Expr& value);

} // namespace gradus::infer
