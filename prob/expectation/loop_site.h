#pragma once

#include "prob/expectation/idioms.h"

#include <span>

namespace gradus::heyvl {

/// A loop, as its rule sees it.
struct LoopSite {
    std::span<const Expr> arguments;
    Expr guard;
    Block body; ///< In core statements.
    bool has_exact_body = false;
    Variables modified;
    Location location;
    Side side = Side::Lower;
    bool has_top_one = false; ///< A run that never ends is worth 1, and not infinity.
    std::function<const Variable*(Type)> fresh_variable;

    /// One pass if the guard holds, and then `value`. Otherwise, what follows the loop.
    [[nodiscard]] Block pass_then(Expr value, std::string role) const;
    /// Is worth nothing as a bound of that side, unless `bound` bounds `code` for all values of `modified`.
    [[nodiscard]] Block check_everywhere(Side of_bound, Expr bound, std::string role,
                                         const Block& code) const;
    /// Is infinite unless a pass keeps every expectation within 1, so that 1 can serve as the top.
    [[nodiscard]] Block check_within_one() const;

    /// The condition holds in all states that meet `where`.
    [[nodiscard]] Goal fact(std::string description, Expr where, Expr condition) const;
    /// In all states that meet `where`, `before` bounds the expected value of `after` after `code`.
    [[nodiscard]] Goal bound(std::string description, Side of_bound, Expr where, Expr before,
                             const Block& code, Expr after) const;

    /// The body without its ticks, and with each choice made as badly as it can be for a bound of that side.
    [[nodiscard]] Block worst_body(Side of_bound) const;
    /// Why the body is no plain probabilistic program, as rules about termination need. Empty if it is one.
    [[nodiscard]] std::string body_objection() const;
    /// A loop that is known to end, and to keep `invariant`.
    [[nodiscard]] Block after_termination(const Expr& invariant) const;
};

} // namespace gradus::heyvl
