#include "tests/case_runner_expectation.h"

#include "ir/source.h"

#include <optional>
#include <sstream>

namespace gradus::tests {
namespace {

std::optional<std::string> text_after(std::string_view line, std::string_view prefix) {
    const size_t start = line.find(prefix);
    if (start == std::string_view::npos)
        return std::nullopt;
    return std::string(line.substr(start + prefix.size()));
}

void read_verdict(Expectation& expectation, const std::string& text) {
    std::string kinds;
    std::istringstream(text) >> expectation.verdict >> kinds;
    std::istringstream alternatives(kinds);
    for (std::string kind; std::getline(alternatives, kind, '|');)
        expectation.kinds.insert(kind);
}

/// `text` is like `<- here <- checked ownership overflow`.
void read_marks(Expectation& expectation, unsigned line, const std::string& text) {
    std::istringstream words(text);
    std::set<Mark>* marks = nullptr;
    for (std::string word; words >> word;) {
        if (word == "here")
            expectation.lines.insert(line);
        else if (word == "checked")
            marks = &expectation.checks;
        else if (word == "warning")
            marks = &expectation.warnings;
        else if (word == "error")
            marks = &expectation.errors;
        else if (word == "<-" || word == "//")
            marks = nullptr;
        else if (marks != nullptr)
            marks->emplace(line, word);
        else
            throw std::invalid_argument("unknown mark '" + word + "' on line " + std::to_string(line));
    }
}

} // namespace

Expectation read_expectation(const std::string& source) {
    Expectation expectation;
    const ir::SourceFile file{.text = source};
    unsigned number = 0;
    for (const std::string_view line : file.lines()) {
        ++number;
        if (const auto verdict = text_after(line, "// expect: "); verdict && number == 1)
            read_verdict(expectation, *verdict);
        else if (const auto marks = text_after(line, "// <- "))
            read_marks(expectation, number, *marks);
        else if (const auto report = text_after(line, "// stderr: "))
            expectation.failure_texts.push_back(*report);
        else if (const auto output = text_after(line, "// says: "))
            expectation.verify_texts.push_back(*output);
    }
    return expectation;
}

} // namespace gradus::tests
