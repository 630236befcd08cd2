#include "driver/places.h"

#include <boost/nowide/convert.hpp>
#include <fmt/core.h>

#include <algorithm>
#include <ranges>

namespace gradus::driver {

std::string to_uri(const std::filesystem::path& path) {
    std::string uri = path.is_absolute() ? "file://" : "";
    for (const unsigned char byte : path.string()) {
        if (std::isalnum(byte) != 0 ||
            std::string_view("/-._~").find(static_cast<char>(byte)) != std::string::npos)
            uri += static_cast<char>(byte);
        else
            uri += fmt::format("%{:02X}", byte);
    }
    return uri;
}

size_t utf16_length(std::string_view text) {
    return boost::nowide::utf::convert_string<char16_t>(text.data(), text.data() + text.size()).size();
}

std::filesystem::path relative_if_near(const std::filesystem::path& path,
                                       const std::filesystem::path& folder) {
    const std::filesystem::path whole = weakly_canonical(absolute(path));
    const std::filesystem::path base = weakly_canonical(absolute(folder));
    const auto shared = std::distance(whole.begin(), std::ranges::mismatch(whole, base).in1);
    return shared > 1 ? whole.lexically_relative(base) : whole;
}

ptrdiff_t common_ending(const std::filesystem::path& first, const std::filesystem::path& second) {
    const auto backwards = std::views::reverse(first);
    return std::distance(backwards.begin(),
                         std::ranges::mismatch(backwards, std::views::reverse(second)).in1);
}

} // namespace gradus::driver
