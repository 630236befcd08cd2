#pragma once

#include "ir/source.h"

#include <map>

namespace gradus::infer {

/// Finds the offsets of locations.
class LineIndex {
public:
    [[nodiscard]] std::string_view line_of(const ir::Location& location);
    [[nodiscard]] size_t offset_of(const ir::Location& location);

private:
    std::map<const ir::SourceFile*, std::vector<std::string_view>> lines_;
};

} // namespace gradus::infer
