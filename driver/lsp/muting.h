// Reading on past a slip in an annotation.
#pragma once

#include "driver/lsp/reading.h"

namespace gradus::driver::lsp {

/// Makes ordinary comments of the annotations that have errors, without moving any text, and adds their lines
/// to `lines`. Nothing if there is another kind of error, or one in a header.
std::optional<Document> with_faults_muted(const Reading& reading, std::set<size_t>& lines);

} // namespace gradus::driver::lsp
