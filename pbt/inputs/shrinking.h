// Makes a failing input smaller. An edit, such as dropping a subtree, may well break `requires`. So the
// edited input only guides the generator, which mends what depends on the edit: heights, totals, back
// pointers and the order of keys.
#pragma once

#include "pbt/inputs/premises.h"

namespace gradus::pbt::inputs {

/// `still_fails` is asked of at most `most_runs` inputs.
Input shrink(const Premises& premises, Input input, size_t most_runs,
             const std::function<bool(const Input&)>& still_fails);

} // namespace gradus::pbt::inputs
