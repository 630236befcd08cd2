#include "driver/page/listing.h"

#include "driver/printable.h"

#include <algorithm>

namespace gradus::driver::page {
namespace {

bool continues_character(char byte) {
    return (byte & 0xC0) == 0x80;
}

std::vector<uint32_t> offsets_in(std::string_view line) {
    std::vector<uint32_t> offsets;
    Printable shown;
    uint32_t units = 0;
    while (!line.empty()) {
        const size_t size =
            std::find_if_not(line.begin() + 1, line.end(), continues_character) - line.begin();
        offsets.insert(offsets.end(), size, units);
        shown.text.clear();
        shown.append(line.substr(0, size));
        for (const char byte : shown.text)
            units += continues_character(byte) ? 0 : (byte & 0xF0) == 0xF0 ? 2 : 1;
        line.remove_prefix(size);
    }
    offsets.push_back(units);
    return offsets;
}

} // namespace

std::string Listing::text() const {
    std::string text;
    for (const std::string_view& line : lines_)
        if (!line.empty() || &line != &lines_.back())
            text.append(Printable(line).text) += '\n';
    return text;
}

std::pair<size_t, size_t> Listing::span_of(const ir::Location& location) {
    if (location.line == 0 || location.line > lines_.size() || location.column == 0)
        return {};
    std::vector<uint32_t>& offsets = offsets_[location.line];
    if (offsets.empty())
        offsets = offsets_in(lines_[location.line - 1]);
    const auto at = [&](size_t byte) { return offsets[std::min(byte, offsets.size() - 1)]; };
    return {at(location.column - 1), at(size_t{location.column} - 1 + location.width)};
}

} // namespace gradus::driver::page
