// C's values as terms, and their bytes in memory.
#pragma once

#include "static/context.h"

namespace gradus::verifier {

/// The result of an integer operator before it is fitted to a type. A shift amount outside
/// [0, shift_limit] gives an arbitrary value.
Term exact_result(Context& context, ir::BinaryOp op, Term left, Term right, unsigned shift_limit);

/// Of two integers, or of two pointers as unsigned addresses.
Term compare(const Context& context, ir::BinaryOp op, Term left, Term right, const ir::Type& operand_type);

/// The value of a modelled type that an integer converts to.
Term fit(const Context& context, Term value, const ir::Type& type);

/// The pointer whose address is congruent to an integer.
Term as_pointer(const Context& context, Term address);

/// The simplest term that equals a pointer wherever either of them is addressable.
Term as_address(const Context& context, Term pointer);

/// The value of a place whose bytes are `bytes`.
Value decode(Context& context, Contents bytes, const ir::Place& place);

/// The bytes of a place after `value` is stored in it. Only for a bit-field does `before` matter.
Contents encode(Context& context, const Value& value, const ir::Place& place, Contents before);

} // namespace gradus::verifier
