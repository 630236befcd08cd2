// Guesses at the memory that a loop keeps and that a function hands back.
#pragma once

#include "static/infer/survey.h"

namespace gradus::infer {

/// What the function's `requires` owns, for each of its loops that may give memory away.
Guesses guess_kept_memory(const ir::Function& function, const Survey& survey);

/// What the function may hand back of its footprint, and with its result.
Guesses guess_returned_memory(const ir::Function& function, const Guesses& guesses);

} // namespace gradus::infer
