// Files and columns as other tools name them.
#pragma once

#include <filesystem>
#include <string_view>

namespace gradus::driver {

/// The path as a URI reference: relative if it is, and otherwise with `file://` in front.
std::string to_uri(const std::filesystem::path& path);

/// In UTF-16 code units. A byte that is not UTF-8 counts as one.
size_t utf16_length(std::string_view text);

/// From `folder`, if the two have more than the root in common. Otherwise absolute. Links are resolved.
std::filesystem::path relative_if_near(const std::filesystem::path& path,
                                       const std::filesystem::path& folder);

/// How many of their last parts two paths have in common.
ptrdiff_t common_ending(const std::filesystem::path& first, const std::filesystem::path& second);

} // namespace gradus::driver
