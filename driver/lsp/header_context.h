// A private header often counts on what its source file has included before it.
#pragma once

#include "driver/lsp/documents.h"
#include "ir/source.h"

#include <span>

namespace gradus::driver::lsp {

/// Flags that read those headers first. The source file is one that is open, or that lies beside the header.
Arguments context_of(const Document& header, const Documents& open, const Arguments& flags,
                     std::span<const ir::SourceFile> unsaved);

} // namespace gradus::driver::lsp
