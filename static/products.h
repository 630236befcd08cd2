#pragma once

#include "static/context.h"

namespace gradus::verifier {

/// Tries to make it evident that `left * right` lies in `range`, by bounding each factor in linear
/// arithmetic. That settles most products, where non-linear reasoning about the whole is slow and erratic.
void bound_product(Context& context, Term left, Term right, const Interval& range);

} // namespace gradus::verifier
