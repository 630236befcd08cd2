#include "driver/printable.h"

#include <fmt/core.h>

#include <clocale>
#include <cwchar>

namespace gradus::driver {
namespace {

constexpr size_t tab_stop = 8;

/// Source is UTF-8 whatever the user's locale is.
class Utf8Scope {
public:
    Utf8Scope() : previous(uselocale(utf8())) {}
    Utf8Scope(const Utf8Scope&) = delete;
    Utf8Scope& operator=(const Utf8Scope&) = delete;
    ~Utf8Scope() { uselocale(previous); }

private:
    static locale_t utf8() {
        static const auto locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
        return locale;
    }

    locale_t previous;
};

/// These take no room, but would make a terminal show the line in another order.
bool changes_direction(wchar_t character) {
    return (character >= 0x202A && character <= 0x202E) || (character >= 0x2066 && character <= 0x2069);
}

void append_ascii(Printable& printable, std::string_view ascii) {
    printable.text += ascii;
    printable.width += ascii.size();
}

/// Returns the number of bytes that it took.
size_t append_character(Printable& printable, std::string_view bytes) {
    const Utf8Scope utf8;
    wchar_t character = 0;
    std::mbstate_t state{};
    const size_t decoded = std::mbrtowc(&character, bytes.data(), bytes.size(), &state);
    if (decoded > bytes.size()) {
        append_ascii(printable, fmt::format("<{:02X}>", static_cast<unsigned char>(bytes.front())));
        return 1;
    }
    const int columns = wcwidth(character);
    if (columns < 0 || character == 0 || changes_direction(character)) {
        append_ascii(printable, fmt::format("<U+{:04X}>", static_cast<unsigned>(character)));
    } else {
        printable.text += bytes.substr(0, decoded);
        printable.width += static_cast<size_t>(columns);
    }
    return character == 0 ? 1 : decoded;
}

} // namespace

void Printable::append(std::string_view bytes) {
    while (!bytes.empty()) {
        size_t taken = 1;
        if (bytes.front() >= ' ' && bytes.front() <= '~')
            append_ascii(*this, bytes.substr(0, 1));
        else if (bytes.front() == '\t')
            append_ascii(*this, std::string(tab_stop - width % tab_stop, ' '));
        else
            taken = append_character(*this, bytes);
        bytes.remove_prefix(taken);
    }
}

} // namespace gradus::driver
