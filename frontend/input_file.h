#pragma once

#include "ir/diagnostic.h"

#include <optional>

namespace gradus::frontend {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// Without a byte-order mark. Nothing, and a diagnostic, if it cannot be read.
std::optional<std::string> read_input(const std::string& path, ir::Diagnostics& diagnostics);

/// Reports that the file is of no use.
std::nullopt_t refuse_input(const std::string& path, const std::string& reason, ir::Diagnostics& diagnostics);

} // namespace gradus::frontend
