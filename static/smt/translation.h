// Terms as Z3's expressions. Only this folder may include it.
#pragma once

#include "static/smt/term.h"

#include <z3++.h>

namespace gradus::smt {

/// What it has no operator for becomes an unknown, of which it says nothing.
class Translation {
public:
    struct Style {
        bool is_exact = false;          ///< It has operators for products and `&`.
        bool has_boolean_flags = false; ///< A symbol within 0 and 1 is one of Z3's Booleans.
        bool has_division = false;      ///< It has operators for FloorDivide and Modulo.
    };

    Translation(z3::context& context, Style style) : context_(context), style_(style) {}

    z3::expr operator()(Term term);
    /// Before the term is first translated.
    void define(Term term, const z3::expr& meaning) { translated_.emplace(term->id, meaning); }

    /// The translation, but of a symbol that is one of Z3's Booleans, that Boolean itself.
    z3::expr variable(Term term);
    /// Tells the bounds of an integer, and what it equals if it is Sealed.
    void pin_down(Term term, const std::function<void(const z3::expr&)>& tell);

private:
    z3::expr number(const Integer& value);
    [[nodiscard]] bool is_boolean_symbol(Term term) const;
    z3::expr unknown(Term term, const z3::sort& sort);
    z3::expr_vector translate_operands(Term term);
    z3::expr translate_sum(Term term);
    z3::expr translate_product(Term term);
    z3::expr translate_bit_and(Term term);
    z3::expr translate_comparison(Term term);
    z3::expr translate_anew(Term term);

    z3::context& context_;
    Style style_;
    std::unordered_map<uint32_t, z3::expr> translated_;
};

} // namespace gradus::smt
