// How a call of the function under test has ended.
#pragma once

#include "ir/diagnostic.h"
#include "ir/obligation.h"
#include "process/child.h"

namespace gradus::driver::test {

struct Ending {
    enum class Kind {
        Returned,
        Stopped,   ///< By `exit` or `abort`, as it may.
        Invalid,   ///< The input does not meet `requires`.
        TooLong,   ///< It ran out of steps, time or memory.
        Undefined, ///< It called the undefined function `text`.
        Refused,   ///< It was about to act outside its process.
        Failed,    ///< A check, or an `assert` of C.
        Crashed,   ///< By the signal `text`.
    };

    Kind kind = Kind::Returned;
    std::string check; ///< The kind of obligation; empty for an `assert` of C.
    std::string text;
    std::string place;  ///< It ends in `FILE:LINE:COLUMN`, or has `FILE:LINE` in it.
    std::string report; ///< What the run time has printed after its first line.
    uint64_t steps = 0, allocations = 0;
    bool is_novel = false, is_out_of_steps = false;

    [[nodiscard]] bool is_failure() const { return kind == Kind::Failed || kind == Kind::Crashed; }
    /// The same, under whatever name the file was read.
    [[nodiscard]] bool is_like(const Ending& other) const;
    [[nodiscard]] bool is_at(const ir::Obligation& obligation) const;
    [[nodiscard]] bool says(std::string_view words) const { return report.find(words) != std::string::npos; }
};

/// From the status of a process, and the end of its standard error.
Ending ending_of(const process::Exit& exit, std::string_view errors);

/// The place in one of `files` that the text names; no place if there is none.
ir::Location locate(std::string_view text, const ir::SourceFiles& files);

/// The run time's report, with addresses numbered so that every run gives the same.
std::vector<ir::Note> notes_of(const Ending& ending, const ir::SourceFiles& files);

} // namespace gradus::driver::test
