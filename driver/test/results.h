// What `gradus test` says of each function, and its two forms.
#pragma once

#include "driver/test/replay.h"

#include <iosfwd>

namespace gradus::driver::test {

struct Result {
    enum class Status { Passed, Failed, Untested };

    const ir::Function* function = nullptr;
    const ir::SourceFile* unit_file = nullptr;
    Findings findings;
    std::string reason;                   ///< Why it is untested.
    std::optional<Reproducer> reproducer; ///< Of its failure, or else of its endless call.
    std::optional<ir::Diagnostic> diagnostic;

    [[nodiscard]] Status status() const;
};

/// `unspecified` counts the functions that were left alone for want of an annotation.
void print_text(const std::vector<Result>& results, size_t unspecified);
void print_json(const std::vector<Result>& results, size_t unspecified, ir::Diagnostics diagnostics);

} // namespace gradus::driver::test
