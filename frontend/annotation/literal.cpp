#include "frontend/annotation/literal.h"

#include "frontend/annotation/error.h"
#include "frontend/annotation/spelling.h"

#include <boost/locale/encoding_utf.hpp>
#include <fmt/core.h>

#include <charconv>

namespace gradus::frontend::annotation {
namespace {

using E = ir::Expression;

[[noreturn]] void fail_number(const Token& token) {
    fail(token.location, fmt::format("invalid number '{}'", token.text));
}

/// Takes at most `limit` digits from the front of `text`. Nothing if there are none, or too many for 64 bits.
std::optional<uint64_t> take_digits(std::string_view& text, int base, size_t limit = std::string_view::npos) {
    uint64_t value = 0;
    const char* first = std::to_address(text.begin());
    const auto [end, error] = std::from_chars(first, first + std::min(limit, text.size()), value, base);
    text.remove_prefix(static_cast<size_t>(end - first));
    return error == std::errc() ? std::optional(value) : std::nullopt;
}

std::optional<uint64_t> float_size(std::string_view suffix) {
    if (!is_one_of(suffix, {"", "f", "l"}))
        return std::nullopt;
    return suffix.empty() ? 8 : suffix == "f" ? 4 : 16;
}

ir::Expr float_literal(const Token& token, std::string_view digits, bool is_hexadecimal, Typing& typing) {
    long double value = 0;
    const char* last = digits.data() + digits.size();
    const auto [end, error] =
        std::from_chars(std::to_address(digits.begin()), last, value,
                        is_hexadecimal ? std::chars_format::hex : std::chars_format::general);
    const std::optional<uint64_t> size = float_size({end, last});
    if (error == std::errc::invalid_argument || !size ||
        (is_hexadecimal && digits.find('p') == std::string_view::npos))
        fail_number(token);
    std::string text = token.text;
    std::erase(text, '\'');
    return make_expr(typing.floating(*size), E::Verbatim{text});
}

ir::Expr integer_literal(const Token& token, std::string_view digits, int base, Typing& typing) {
    const size_t length = digits.size();
    const std::optional<uint64_t> value = take_digits(digits, base);
    if (digits.size() == length || !is_one_of(digits, {"", "u", "l", "ul", "lu", "ll", "ull", "llu"}))
        fail_number(token);
    if (!value)
        fail(token.location, "integer literal is too large for any integer type",
             "formulas compute exactly, so write it as a product or a shift");
    const bool is_unsigned = digits.find('u') != std::string_view::npos;
    const bool is_long = digits.find('l') != std::string_view::npos;
    const bool fits_int = !is_long && *value <= (is_unsigned || base != 10 ? UINT32_MAX : INT32_MAX);
    const bool is_signed = !is_unsigned && *value <= (fits_int ? INT32_MAX : INT64_MAX);
    return make_expr(typing.types().integer(fits_int ? 32 : 64, is_signed), E::Constant{*value});
}

std::string_view prefix_of(const Token& token) {
    return std::string_view(token.text).substr(0, token.text.find_first_of("'\""));
}

const ir::Type* unit_type(std::string_view prefix, Typing& typing) {
    if (prefix.empty() || prefix == "u8")
        return typing.plain_char();
    return typing.types().integer(prefix == "u" ? 16 : 32, prefix == "L");
}

/// The code units of a character or string literal, at one width.
class Units {
public:
    explicit Units(const ir::Type& type) : type_(type) {}

    void append(const Token& token) {
        std::string_view rest = std::string_view(token.text).substr(prefix_of(token).size() + 1);
        rest.remove_suffix(1);
        while (!rest.empty()) {
            const std::string plain(rest.substr(0, rest.find('\\')));
            append_encoded(plain);
            rest.remove_prefix(plain.size());
            if (!rest.empty())
                append_escape(rest, token);
        }
    }

    [[nodiscard]] const std::vector<uint32_t>& raw() const { return units_; }

    [[nodiscard]] Integer value(size_t index) const {
        const Integer unit = units_[index];
        return unit > type_.max() ? unit - (Integer(1) << type_.bits) : unit;
    }

private:
    template <class Char>
    void append_units(const std::basic_string<Char>& text) {
        for (const Char unit : text)
            units_.push_back(static_cast<std::make_unsigned_t<Char>>(unit));
    }

    void append_encoded(const std::string& utf8) {
        if (type_.bits == 8)
            append_units(utf8);
        else if (type_.bits == 16)
            append_units(boost::locale::conv::utf_to_utf<char16_t>(utf8));
        else
            append_units(boost::locale::conv::utf_to_utf<char32_t>(utf8));
    }

    void append_escape(std::string_view& rest, const Token& token) {
        constexpr std::string_view names = "abefnrtv\\'\"?";
        constexpr std::string_view meanings = "\a\b\x1b\f\n\r\t\v\\'\"?";
        const char letter = rest[1];
        const bool is_octal = letter >= '0' && letter <= '7';
        rest.remove_prefix(is_octal ? 1 : 2);
        if (const size_t index = names.find(letter); index != std::string_view::npos) {
            units_.push_back(static_cast<uint32_t>(meanings[index]));
        } else if (is_octal || letter == 'x') {
            const auto value = is_octal ? take_digits(rest, 8, 3) : take_digits(rest, 16);
            if (!value || *value >> type_.bits != 0)
                fail(token.location, "escape sequence is out of range");
            units_.push_back(static_cast<uint32_t>(*value));
        } else if (letter == 'u' || letter == 'U') {
            const size_t digits = letter == 'u' ? 4 : 8;
            const size_t before = rest.size();
            const auto point = static_cast<char32_t>(take_digits(rest, 16, digits).value_or(0));
            if (before - rest.size() != digits || !boost::locale::utf::is_valid_codepoint(point))
                fail(token.location, "invalid universal character name");
            append_encoded(boost::locale::conv::utf_to_utf<char>(std::u32string(1, point)));
        } else {
            fail(token.location, "unknown escape sequence");
        }
    }

    const ir::Type& type_;
    std::vector<uint32_t> units_;
};

} // namespace

ir::Expr number_literal(const Token& token, Typing& typing) {
    std::string text;
    for (const char c : token.text)
        if (c != '\'')
            text += static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    const int base = text.starts_with("0x")   ? 16
                     : text.starts_with("0b") ? 2
                     : text.starts_with('0')  ? 8
                                              : 10;
    const std::string_view digits = std::string_view(text).substr(base == 16 || base == 2 ? 2 : 0);
    if (base != 2 && digits.find_first_of(base == 16 ? ".p" : ".e") != std::string_view::npos)
        return float_literal(token, digits, base == 16, typing);
    return integer_literal(token, digits, base, typing);
}

std::optional<uint64_t> special_float_size(std::string_view name) {
    for (const std::string_view stem : {"__builtin_inf", "__builtin_huge_val", "__builtin_nan"})
        if (name.starts_with(stem))
            return float_size(name.substr(stem.size()));
    return std::nullopt;
}

ir::Expr character_literal(const Token& token, Typing& typing) {
    const std::string_view prefix = prefix_of(token);
    const ir::Type* unit = prefix == "u8" ? typing.types().integer(8, false) : unit_type(prefix, typing);
    const ir::Type* type = prefix.empty() ? typing.types().integer(32, true) : unit;
    Units units(*unit);
    units.append(token);
    if (units.raw().size() == 1)
        return make_expr(type, E::Constant{units.value(0)});
    if (units.raw().empty() || units.raw().size() > 4 || !prefix.empty())
        fail(token.location, "a character constant must hold one character");
    // As in GCC and Clang, 'ab' is 'a' << 8 | 'b'.
    uint32_t packed = 0;
    for (const uint32_t byte : units.raw())
        packed = packed << 8 | byte;
    return make_expr(type, E::Constant{static_cast<int32_t>(packed)});
}

ir::Variable string_literal(Span tokens, Typing& typing) {
    std::string_view prefix;
    std::string text;
    for (const Token& token : tokens) {
        if (prefix.empty())
            prefix = prefix_of(token);
        else if (!prefix_of(token).empty() && prefix_of(token) != prefix)
            fail(token.location, "adjacent string literals have different encodings");
        text += (text.empty() ? "" : " ") + token.text;
    }
    const ir::Type* unit = unit_type(prefix, typing);
    Units units(*unit);
    for (const Token& token : tokens)
        units.append(token);

    const size_t length = units.raw().size();
    ir::Variable literal{.name = text,
                         .source_name = text,
                         .type = typing.types().array_of(unit, length + 1),
                         .storage = ir::Storage::Constant,
                         .location = tokens.front().location,
                         .is_literal = true};
    std::string bytes;
    for (const uint64_t value : units.raw())
        for (uint64_t i = 0; i < unit->size; ++i)
            bytes += static_cast<char>(value >> (8 * i));
    literal.initial_value.emplace().set_bits(0, bytes);
    return literal;
}

} // namespace gradus::frontend::annotation
