#pragma once

#include "frontend/inclusion.h"
#include "ir/diagnostic.h"
#include "ir/expectations.h"

#include <memory>
#include <span>
#include <string>
#include <vector>

namespace gradus::frontend {

/// Gives nothing, and a diagnostic, unless the file holds text.
std::optional<ir::SourceFile> load_source(const std::string& path, ir::Diagnostics& diagnostics);

/// Reads a C file, or a C0 file if `path` ends in `.c0`. `flags` are compiler flags such as `-I`, `-D`,
/// `-std=` and `-fwrapv`. Null if the input is bad; `diagnostics` then holds every error that was found.
std::unique_ptr<ir::Module> read_module(const std::string& path, const std::vector<std::string>& flags,
                                        ir::SourceFiles& files, ir::Diagnostics& diagnostics,
                                        ir::Expectations* expectations = nullptr);

/// The same for text that need not be on disk. Its path says where `#include` looks, and the dialect.
/// `edited` are read in the place of the files with their paths, that of `source` included.
std::unique_ptr<ir::Module> read_module(ir::SourceFile source, const std::vector<std::string>& flags,
                                        ir::SourceFiles& files, ir::Diagnostics& diagnostics,
                                        std::span<const ir::SourceFile> edited = {},
                                        ir::Expectations* expectations = nullptr,
                                        std::vector<Inclusion>* inclusions = nullptr);

/// The file as C for a plain compiler, if it is not C already: the translation of a C0 file, with its
/// library. It owes nothing to lowering.
std::string c0_as_plain_c(const ir::SourceFile& file);

} // namespace gradus::frontend
