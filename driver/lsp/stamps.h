// Tells whether a file on disk has changed, without reading it.
#pragma once

#include <chrono>
#include <filesystem>

namespace gradus::driver::lsp {

/// By the clock that files are dated with, which lags behind the others.
std::chrono::nanoseconds file_time_now();

/// It changes with a file's contents, and with the names of a folder's headers and folders.
std::string stamp_of(const std::filesystem::path& path);

/// The stamp that it had at an earlier time. If it has changed since, one that nothing has.
std::string stamp_at(const std::filesystem::path& path, std::chrono::nanoseconds time);

} // namespace gradus::driver::lsp
