#include "frontend/one_line.h"

#include <cctype>

namespace gradus::frontend {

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
