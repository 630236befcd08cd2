// Replacements in source files.
#pragma once

#include "ir/diagnostic.h"

#include <optional>

namespace gradus::inspect {

using Edits = std::vector<ir::Replacement>;

struct Fix {
    std::string title;
    Edits edits;
    ir::Location cause; ///< Of the diagnostic or the obligation.
};

/// Where nothing is replaced, at an offset in the file.
ir::Location insertion_point(const ir::SourceFile& file, size_t offset);

/// The files that the edits change, as they then are. Nothing if edits overlap or lie outside their files.
std::optional<std::vector<ir::SourceFile>> edited_files(const Edits& edits);

} // namespace gradus::inspect
