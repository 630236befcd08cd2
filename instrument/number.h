// Exact integer arithmetic in C. Each operation is done in the narrowest type that its range fits.
#pragma once

#include "instrument/c_text.h"

namespace gradus::instrument {

enum class Width { Int, Long, Wide, Unbounded };

std::string_view c_type(Width width);

/// The term has a signed C type that is at least as wide as `width()`.
struct Number {
    Term term;
    Integer low, high; ///< They mean nothing if the width is Unbounded.

    [[nodiscard]] Width width() const;
    /// The same range, for another term.
    [[nodiscard]] Number named(Term other) const { return {std::move(other), low, high}; }
};

Number exact_constant(const Integer& value);
Number truth_value(Term term);
/// A term of an integral type. That of Exact is `gradus_integer`.
Number exact_value(Term term, const ir::Type& type);

/// An arithmetic operator or a comparison.
Number calculate(const Number& left, ir::BinaryOp op, const Number& right);
/// The range that holds both, for `term`.
Number either(Term term, const Number& first, const Number& second);
/// The same value, as a signed integer of at most 64 `bits`. It fails with no reason if that cannot hold it.
Number narrowed(const Number& number, unsigned bits);
/// A term of a C type with the same low 128 bits.
Term low_bits(const Number& number);

} // namespace gradus::instrument
