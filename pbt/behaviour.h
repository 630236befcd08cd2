// What a run shows from outside, in one form for the interpreter and for native programs.
#pragma once

#include "ir/interpreter/interpreter.h"
#include "pbt/mutant.h"

namespace gradus::pbt {

/// The ending of a native run that had to be stopped.
constexpr std::string_view endless = "does not end in time";

struct Behaviour {
    std::string ending; ///< Such as "stops at 7:5 (ownership)".
    std::string output;

    bool operator==(const Behaviour&) const = default;
    /// On one line, with the part of the output where it departs from the other's.
    [[nodiscard]] std::string contrasted_with(const Behaviour& other) const;
};

Behaviour behaviour_of(const interpreter::Run& run);

/// Runs the program with no input and with limits on its time and its output.
Behaviour run_natively(const std::string& executable, Words arguments);

} // namespace gradus::pbt
