// The quantities that a claim compares, for its plots.
#pragma once

#include "ir/program.h"

namespace gradus::prob {

/// One of the tests that `&&`, `||`, `==>`, `!` and `?:` join. Its expressions are `double`s.
struct Comparison {
    /// 0 in a run where the claim skips the test, and evaluating it might fail. The sides are then 0 too.
    ir::Expr is_made;
    ir::Expr left, right;
    std::string left_text, right_text;
    std::optional<ir::BinaryOp> op; ///< Without one it compares no numbers, and `left` is its truth.
};

inline constexpr size_t most_comparisons = 6;
inline constexpr size_t measures_per_comparison = 3;

/// The first of them, from the left.
std::vector<Comparison> comparisons_in(const ir::Passert& passert);

/// `is_made`, `left` and `right` of each comparison. Evaluating them fails only where the claim does.
std::vector<ir::Expr> measures_of(const ir::Passert& passert);

/// `value` where `condition` is true, and otherwise 0.
ir::Expr measure_if(const ir::Expr& condition, const ir::Expr& value);

} // namespace gradus::prob
