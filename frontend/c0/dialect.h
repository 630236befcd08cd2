// C0 as a dialect of C. Every byte stays in its place; macros in a prelude do what needs more room.
#pragma once

#include "ir/diagnostic.h"

#include <set>

namespace gradus::frontend::c0 {

struct Translation {
    std::string prelude;             ///< C to read first.
    std::string text;                ///< The file with `#use` and the insides of comments blanked.
    std::set<std::string> functions; ///< The names of its functions, and of the libraries' that it uses.
    std::string library;             ///< The definitions of the latter.
};

Translation translate(const ir::SourceFile& file, ir::Diagnostics& diagnostics);

/// What the C0 file calls an identifier of its translation.
std::string source_name(std::string_view identifier);

} // namespace gradus::frontend::c0
