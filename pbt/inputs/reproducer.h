// An input as the statements that build it and make the call.
#pragma once

#include "pbt/inputs/input.h"

namespace gradus::pbt::inputs {

enum class Style {
    Natural,  ///< As a person would write it, with initialisers and locals.
    Plain,    ///< With all on the heap. It names no struct, which may have no name.
    Cautious, ///< Also with casts, so that it can set a `const` member, and with no header.
    C0,
};

struct Statements {
    std::vector<std::string> lines; ///< The last is the call.
    bool allocates = false;         ///< With `calloc`.
};

/// `callee` is what the function is called there.
Statements statements_for(const Input& input, const ir::Function& function, const std::string& callee,
                          Style style);

/// What a cell of a float type holds.
double real_value(Number value, const ir::Type& type);

} // namespace gradus::pbt::inputs
