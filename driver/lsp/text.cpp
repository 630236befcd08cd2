#include "driver/lsp/text.h"

#include <boost/locale/utf.hpp>

namespace gradus::driver::lsp {
namespace {

size_t units_of_character(size_t bytes, Encoding encoding) {
    return encoding == Encoding::Utf8 ? bytes : encoding == Encoding::Utf16 && bytes == 4 ? 2 : 1;
}

/// Some clients write -1 for the end of a line.
size_t count_from(const Json& number) {
    const auto value = number.get<double>();
    return value < 0 || value > INT32_MAX ? INT32_MAX : static_cast<size_t>(value);
}

} // namespace

void to_json(Json& json, const Position& position) {
    json = {{"line", position.line}, {"character", position.character}};
}

void to_json(Json& json, const Range& range) {
    json = {{"start", range.start}, {"end", range.end}};
}

void from_json(const Json& json, Position& position) {
    position = {count_from(json.at("line")), count_from(json.at("character"))};
}

void from_json(const Json& json, Range& range) {
    range = {json.at("start").get<Position>(), json.at("end").get<Position>()};
}

size_t character_size(std::string_view text) {
    namespace utf = boost::locale::utf;
    const char* next = text.begin();
    const utf::code_point character = utf::utf_traits<char>::decode(next, text.end());
    return utf::is_valid_codepoint(character) ? static_cast<size_t>(next - text.begin()) : 1;
}

size_t units_in(std::string_view text, Encoding encoding) {
    size_t units = 0;
    for (size_t size = 0; !text.empty(); text.remove_prefix(size)) {
        size = character_size(text);
        units += units_of_character(size, encoding);
    }
    return units;
}

Lines::Lines(std::string_view text, Encoding encoding) : text_(text), encoding_(encoding), starts_{0} {
    for (size_t i = 0; i < text.size(); ++i)
        if (text[i] == '\n' || (text[i] == '\r' && text.substr(i, 2) != "\r\n"))
            starts_.push_back(i + 1);
}

std::string_view Lines::line(size_t number) const {
    const std::string_view rest = text_.substr(start_of(number));
    return rest.substr(0, rest.find_first_of("\r\n"));
}

size_t Lines::offset_of(Position position) const {
    const std::string_view text = line(position.line);
    size_t bytes = 0;
    for (size_t units = 0; bytes < text.size();) {
        const size_t size = character_size(text.substr(bytes));
        units += units_of_character(size, encoding_);
        if (units > position.character)
            break;
        bytes += size;
    }
    return start_of(position.line) + bytes;
}

Position Lines::position_of(size_t offset) const {
    const auto number = static_cast<size_t>(std::ranges::upper_bound(starts_, offset) - starts_.begin()) - 1;
    return {number, units_in(line(number).substr(0, offset - starts_[number]), encoding_)};
}

} // namespace gradus::driver::lsp
