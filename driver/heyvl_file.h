#pragma once

#include "driver/options.h"
#include "driver/summary.h"

namespace gradus::driver {

[[nodiscard]] inline bool is_heyvl(std::string_view path) {
    return path.ends_with(".heyvl");
}

Summary summarise_heyvl(const ir::SourceFile& file, const Options& options);

/// Reads and verifies the file, which joins `files`.
Summary summarise_heyvl(const std::string& path, const Options& options, ir::SourceFiles& files);

} // namespace gradus::driver
