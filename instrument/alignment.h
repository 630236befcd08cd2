// Where in a word an access is likely to begin. It only chooses the quickest inline test, and may be wrong.
#pragma once

#include "ir/expression.h"

namespace gradus::instrument {

/// A power of two up to 8, plus what the address is likely to be modulo that.
uint64_t likely_alignment(const ir::Place& place);

} // namespace gradus::instrument
