#include "frontend/c_text.h"

#include <fmt/core.h>

#include <cctype>

namespace gradus::frontend {

std::string quote(std::string_view bytes) {
    std::string literal = "\"";
    for (const char byte : bytes) {
        if (byte == '"' || byte == '\\' || (byte == '?' && literal.back() == '?'))
            literal += {'\\', byte};
        else if (byte == '\n')
            literal += "\\n";
        else if (byte < ' ' || byte > '~')
            literal += fmt::format("\\{:03o}", static_cast<unsigned char>(byte));
        else
            literal += byte;
    }
    return literal + '"';
}

std::string one_line(std::string_view text) {
    constexpr size_t longest = 100;
    std::string line;
    for (const char character : text) {
        const auto byte = static_cast<unsigned char>(character);
        const bool continues_character = (byte & 0xC0) == 0x80;
        if (line.size() >= longest && !continues_character)
            return line + "...";
        if (std::isspace(byte) == 0)
            line += character;
        else if (!line.ends_with(' '))
            line += ' ';
    }
    return line;
}

} // namespace gradus::frontend
