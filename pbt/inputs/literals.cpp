#include "pbt/inputs/literals.h"

#include "ir/c_syntax.h"

#include <fmt/format.h>

#include <algorithm>

namespace gradus::pbt::inputs {
namespace {

bool is_printable(Number value) {
    return value >= ' ' && value <= '~';
}

std::string character_literal(char character) {
    static const std::map<char, std::string> unlike_in_strings = {
        {'\0', R"('\0')"}, {'\t', R"('\t')"}, {'\'', R"('\'')"}, {'"', R"('"')"}};
    const std::string string = ir::quote({&character, 1});
    return unlike_in_strings.contains(character) ? unlike_in_strings.at(character)
                                                 : "'" + string.substr(1, string.size() - 2) + "'";
}

} // namespace

std::string integer_literal(Number value, const Slot& slot, Style style) {
    const ir::Type& type = *slot.type;
    if (type.kind == ir::Type::Kind::Bool && style == Style::C0)
        return value != 0 ? "true" : "false";
    for (const auto& [name, each] : type.enumerators)
        if (to_number(each) == value && style != Style::Cautious)
            return name;
    if (slot.is_character() && (style == Style::C0 || is_printable(value)))
        return character_literal(static_cast<char>(value));
    if (value == INT64_MIN || (value == INT32_MIN && type.size == 4))
        return fmt::format("{} - 1", value + 1);
    if (value < INT64_MIN || value > UINT64_MAX)
        return fmt::format("(__int128){} * ((__int128)1 << 64) + {}u", value >> 64,
                           static_cast<uint64_t>(value));
    return fmt::format("{}{}", value, value > INT64_MAX ? "u" : "");
}

std::string real_literal(double value, const Slot& slot) {
    const bool is_narrow = slot.type->size == 4;
    const std::string text = is_narrow ? fmt::to_string(static_cast<float>(value)) : fmt::to_string(value);
    return text + (text.find_first_of(".e") == std::string::npos ? ".0" : "") + (is_narrow ? "f" : "");
}

bool reads_as_text(const std::string& bytes) {
    const auto printable = std::ranges::count_if(bytes, is_printable);
    return printable >= 2 && 2 * printable > std::ssize(bytes);
}

} // namespace gradus::pbt::inputs
