// Pieces of core HeyVL, for encodings to put together. Given Side::Upper, each is its `co` form.
#pragma once

#include "ir/heyvl/build.h"

namespace gradus::heyvl {

/// One inequality: from infinity, `body` gives infinity everywhere. For Side::Upper, from 0 it gives 0.
struct Goal {
    std::string description;
    Location location;
    Side side = Side::Lower;
    Block body;
    bool draws_are_demonic = false; ///< A draw is worth the least of its possible outcomes.
};

/// The worse of two values, for a bound of that side: Min or Max.
Op worse_for(Side side);
/// Makes a choice or a havoc go as badly as it can for a bound of that side.
void resolve_against(Side side, Statement& statement);

Block operator+(Block first, const Block& second);

Expr expectation(Expr number);
Expr embedded(Expr condition);
Expr negation(Expr condition);
Expr conjunction(Expr a, Expr b);
/// These widen both operands to EUReal.
Expr is_at_most(Expr a, Expr b);
Expr is_less(Expr a, Expr b);
Expr is_finite(Expr a);

Block assign(const Variable* target, Expr value);
Block havoc(Side side, Variables targets);
Block assertion(Side side, Expr bound, std::string role);
Block assumption(Side side, Expr bound, std::string role);
Block comparison(Side side, Expr bound, std::string role);
/// What follows counts only where the condition holds.
Block suppose(Side side, Expr condition);
/// Is worth `value`, whatever follows.
Block constant(Side side, Expr value, std::string role);
/// `if guard { body } else {}`.
Block when(Expr guard, Block body);
/// The worse of the two.
Block both(Side side, Block first, Block second);
/// The block as one statement, which is cheap to copy.
Block as_one(Block block);

/// Replaces each statement that has no others inside it, and passes over the others once their insides are
/// done. Shared blocks stay shared.
Block rewritten(const Block& block, const std::function<Block(Statement)>& replace);

} // namespace gradus::heyvl
