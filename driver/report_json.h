// What `gradus verify` prints for programs.
#pragma once

#include "driver/json.h"
#include "driver/verification.h"

namespace gradus::driver {

Json json_of(const Tally& tally);
Json json_of(const ir::Diagnostic& diagnostic);

/// One object, with each item of its lists on a line.
void print_json(std::ostream& out, const Verification& found);

/// A SARIF log with a result for each diagnostic, and if asked for each remaining check.
void print_sarif(std::ostream& out, const Verification& found, bool lists_checks);

} // namespace gradus::driver
