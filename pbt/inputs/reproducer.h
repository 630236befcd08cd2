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
    bool copies = false;            ///< With `memcpy` or `memset`.
};

/// `callee` is what the function is called there.
Statements statements_for(const Input& input, const ir::Function& function, const std::string& callee,
                          Style style);

} // namespace gradus::pbt::inputs
