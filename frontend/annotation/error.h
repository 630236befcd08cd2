#pragma once

#include "ir/diagnostic.h"

#include <exception>

namespace gradus::frontend::annotation {

/// Abandons the clause that is being read.
struct Error : std::exception {
    explicit Error(ir::Diagnostic diagnostic) : diagnostic(std::move(diagnostic)) {}
    ir::Diagnostic diagnostic;
};

inline ir::Diagnostic problem(ir::Location location, std::string message, std::string hint = "",
                              ir::Severity severity = ir::Severity::Error) {
    ir::Diagnostic diagnostic{severity, "annotation", location, std::move(message)};
    if (!hint.empty())
        diagnostic.notes.push_back({ir::Note::Kind::Hint, std::move(hint)});
    return diagnostic;
}

[[noreturn]] inline void fail(ir::Location location, std::string message, std::string hint = "") {
    throw Error(problem(location, std::move(message), std::move(hint)));
}

inline ir::Diagnostic with_fix(ir::Diagnostic diagnostic, ir::Location place, unsigned width,
                               std::string text) {
    place.width = width;
    diagnostic.fix = {{place, std::move(text)}};
    return diagnostic;
}

[[noreturn]] inline void fail_with_note(ir::Location location, std::string message, ir::Location other,
                                        std::string note) {
    ir::Diagnostic diagnostic = problem(location, std::move(message));
    diagnostic.notes.push_back({ir::Note::Kind::Note, std::move(note), other});
    throw Error(std::move(diagnostic));
}

/// Runs `step`, and reports the Error that ends it, if any. True if it ran to its end.
template <class Step>
bool attempt(ir::Diagnostics& diagnostics, const Step& step) {
    try {
        step();
        return true;
    } catch (const Error& error) {
        diagnostics.push_back(error.diagnostic);
        return false;
    }
}

} // namespace gradus::frontend::annotation
