// C0 as a dialect of C. Every byte stays in its place; macros in a prelude do what needs more room.
#pragma once

#include "frontend/c0/library.h"
#include "ir/diagnostic.h"

#include <set>

namespace gradus::frontend::c0 {

struct Translation {
    std::string prelude;                      ///< C to read first.
    std::string text;                         ///< The file with `#use` and the insides of comments blanked.
    std::set<const LibraryFunction*> library; ///< What the prelude declares.
    /// The words and single punctuation characters of the code, as parts of the source file's text.
    std::vector<std::string_view> tokens;
};

Translation translate(const ir::SourceFile& file, ir::Diagnostics& diagnostics);

/// A `#define` that gives the name its prefix.
std::string rename(std::string_view name);

/// What the C0 file calls an identifier of its translation.
std::string source_name(std::string_view identifier);

} // namespace gradus::frontend::c0
