#pragma once

#include "frontend/annotation/lexer.h"

namespace gradus::frontend::annotation {

/// A typed piece of an annotation. Whether `a && b` is a value or two conjuncts depends on where it turns
/// out to stand, so the connectives keep their operands apart until then.
struct Term {
    /// `?`
    struct Unknown {};
    struct Conjunction {
        std::vector<Term> operands;
    };
    /// `c ? F : G`, or with one arm `c ==> F`.
    struct Alternative {
        ir::Expr condition;
        Span condition_span;
        std::vector<Term> arms;
    };
    /// `\forall` over one body, which owns something.
    struct Each {
        const ir::Variable* bound;
        ir::Expr low, high;
        std::vector<Term> body;
    };
    /// A Part is an `acc`, a predicate instance or the like.
    using Node = std::variant<ir::Expr, ir::PlacePtr, ir::Region::Range, ir::Part, Unknown, Conjunction,
                              Alternative, Each>;

    Node node;
    Span span;
    unsigned height = 0;
    bool owns = false; ///< A Part is among its conjuncts or its arms.
};

} // namespace gradus::frontend::annotation
