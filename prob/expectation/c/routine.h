// A C function, with its callees inlined, as pieces of HeyVL that a program counter joins.
#pragma once

#include "prob/expectation/c/phrases.h"
#include "prob/expectation/c/settle.h"

#include <deque>

namespace gradus::bounds {

/// Values of the program counter `pc'`. The pieces come after them.
enum Ending : size_t { Returned, Failed, Negative, FirstPiece };

struct Piece {
    struct Line {
        std::string text;
        std::optional<size_t> jump; ///< In place of text.
    };

    /// What is known where a loop of the C code begins a pass.
    struct Head {
        std::string invariant = "true";
        std::vector<std::string> variables; ///< The integers in scope.
        /// From the loop's `loop_expectation`, if it has one for this bound.
        std::string expectation, rank;
        const ir::LoopExpectation* source = nullptr;
        bool is_shared = false; ///< Among several bounds.
    };

    std::string label;
    std::vector<Line> lines;
    Head head;
};

struct Routine {
    struct Variable {
        std::string name;
        const ir::Type* type;
        bool is_temporary = false; ///< Nothing is assumed of it at the head of a loop.
    };

    std::vector<Variable> inputs, locals;
    std::vector<std::string> arrays; ///< Behind the inputs that are pointers.
    Condition precondition;
    std::string limit;
    std::deque<Piece> pieces; ///< The first is the entry, and has the number FirstPiece.

    bool may_be_negative = false; ///< Some run may end as Negative.
    bool checks_floats = false;
    /// Its value may be above the true one, since it leaves out a check or relies on `assumed`; or below,
    /// since it cuts recursion short.
    bool is_over = false, is_under = false;
    std::vector<const ir::Bound*> assumed;
};

struct Inlining {
    bool uses_bounds = false; ///< Of callees that are not simple enough to inline.
    size_t depth = 0;         ///< Of recursion.
};

/// Throws Untranslatable.
Routine routine_of(const Subject& subject, const Claim& claim, Inlining inlining);

} // namespace gradus::bounds
