#pragma once

#include <string>

namespace gradus::tests {

inline std::string repeated(const std::string& text, size_t times) {
    std::string all;
    for (; times > 0; --times)
        all += text;
    return all;
}

} // namespace gradus::tests
