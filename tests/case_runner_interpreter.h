#pragma once

#include "tests/support/sandbox.h"

namespace gradus::tests {

/// Demands that the reference interpreter prints and ends as the file's dynamic build did. Outside the
/// corpus, it may give up on a program.
void expect_interpreter_agrees(const std::filesystem::path& file, const Outcome& dynamic);

} // namespace gradus::tests
