#pragma once

#include <string_view>

namespace gradus::frontend::library {

/// The contract of some functions of the C library, in the annotation language.
///
/// Two names of parameters say more. `text` is a string that is only read, and `format` is a format of
/// `printf`: both add `cstring` for each string that is not a literal.
struct Entry {
    std::string_view functions;  ///< Separated by blanks.
    std::string_view parameters; ///< The same; the first few are enough.
    std::string_view writes;     ///< What both `requires` and `ensures` own.
    std::string_view reads;      ///< The rest of `requires`.
    std::string_view ensures;    ///< The rest of `ensures`.
};

/// Null if the function's contract is `?`.
const Entry* find_entry(std::string_view function);

} // namespace gradus::frontend::library
