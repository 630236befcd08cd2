#pragma once

#include "ir/diagnostic.h"
#include "ir/obligation.h"

#include <iosfwd>
#include <unordered_map>

namespace gradus::driver {

std::string_view to_string(ir::Severity severity);
std::string_view to_string(ir::Note::Kind kind);

/// Writes messages in Clang's form: the place, the text, the source line and a caret.
class DiagnosticPrinter {
public:
    DiagnosticPrinter(std::ostream& out, bool uses_colour) : out(out), uses_colour(uses_colour) {}

    /// These use colour on a terminal, unless NO_COLOR is set.
    static DiagnosticPrinter for_standard_output();
    static DiagnosticPrinter for_standard_error();

    void print(const ir::Diagnostic& diagnostic);
    void print(const ir::Diagnostics& diagnostics);
    void print_remaining_check(const ir::Obligation& obligation);

private:
    enum class Style { Bold, Error, Warning, Note, Caret };

    struct Message {
        ir::Location location;
        std::string_view label;
        Style style;
        std::string_view text;
        std::string_view id;
    };

    void print(const Message& message);
    void print(const ir::Note& note);
    std::string excerpt(const ir::Location& location);
    [[nodiscard]] std::string styled(Style style, std::string_view text) const;

    std::ostream& out;
    bool uses_colour;
    std::unordered_map<const ir::SourceFile*, std::vector<std::string_view>> lines_of_file;
};

} // namespace gradus::driver
