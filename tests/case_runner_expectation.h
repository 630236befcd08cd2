// What a case file says of itself. docs/testing.md describes the notation.
#pragma once

#include <set>
#include <string>
#include <vector>

namespace gradus::tests {

/// A line, and a kind of obligation or the id of a diagnostic.
using Mark = std::pair<unsigned, std::string>;

struct Expectation {
    std::string verdict;         ///< Empty if the first line states none.
    std::set<std::string> kinds; ///< Any will do. Empty for any kind at all.
    std::set<unsigned> lines;    ///< Those marked `here`, likewise.

    std::set<Mark> checks, warnings, errors;
    std::vector<std::string> failure_texts; ///< `// stderr:`
    std::vector<std::string> verify_texts;  ///< `// says:`

    [[nodiscard]] bool allows_line(unsigned line) const { return lines.empty() || lines.contains(line); }
    [[nodiscard]] bool allows(const Mark& mark) const {
        return allows_line(mark.first) && (kinds.empty() || kinds.contains(mark.second));
    }
};

/// Throws on a mark that it does not know, which would otherwise test nothing.
Expectation read_expectation(const std::string& source);

} // namespace gradus::tests
