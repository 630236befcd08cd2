#pragma once

#include "ir/source.h"

#include <string>
#include <vector>

namespace gradus::ir {

enum class Severity {
    Error,
    Warning,
    Remark, ///< It tells how a claim was settled.
};

struct Note {
    enum class Kind { Note, Counterexample, Hint };
    Kind kind = Kind::Note;
    std::string message;
    Location location; ///< If it has a file, the note shows that line.
};

struct Replacement {
    Location location; ///< Its width is 0 for an insertion.
    std::string text;
};

struct Diagnostic {
    Severity severity = Severity::Error;
    std::string id; ///< Stable, for scripts: an obligation's kind, `leak`, `undecided`, `annotation`, ...
    Location location;
    std::string message;
    std::vector<Note> notes;
    std::vector<Replacement> fix; ///< The edit that the message suggests, if any.
};

using Diagnostics = std::vector<Diagnostic>;

} // namespace gradus::ir
