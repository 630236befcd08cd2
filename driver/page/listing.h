// A file's text as the page shows it.
#pragma once

#include "ir/source.h"

#include <map>

namespace gradus::driver::page {

/// Its lines are Printable, and end in a line feed. The file must outlive it.
class Listing {
public:
    explicit Listing(const ir::SourceFile& file) : lines_(file.lines()) {}

    [[nodiscard]] std::string text() const;

    /// Where the location begins and ends in its line of that text, in UTF-16 code units, as a script counts.
    std::pair<size_t, size_t> span_of(const ir::Location& location);

private:
    std::vector<std::string_view> lines_;
    std::map<unsigned, std::vector<uint32_t>> offsets_; ///< By line: of each byte, and of the end.
};

} // namespace gradus::driver::page
