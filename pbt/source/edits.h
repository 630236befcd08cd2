// Changes to a text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gradus::pbt {

/// Bytes of a text; half-open.
struct Span {
    size_t begin = 0, end = 0;

    [[nodiscard]] size_t size() const { return end - begin; }
    [[nodiscard]] bool contains(size_t offset) const { return begin <= offset && offset < end; }
    [[nodiscard]] Span start() const { return {begin, begin}; }
};

struct Edit {
    Span span;
    std::string replacement;
};

using Edits = std::vector<Edit>;

/// The edits must not overlap. Insertions at one place keep their order.
std::string edited(std::string_view text, Edits edits);

} // namespace gradus::pbt
