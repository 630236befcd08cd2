#pragma once

#include "driver/claims.h"
#include "driver/failure.h"

namespace gradus::driver {

/// Reads and verifies the files or the project of a command line, and settles its claims about chance. It
/// holds the source files that its findings refer to.
class Verification {
public:
    /// `options` must outlive it.
    explicit Verification(const Options& options);

    [[nodiscard]] const std::vector<Source>& sources() const { return sources_; }

    ExitStatus status = ExitStatus::Accepted;
    bool has_verdicts = false; ///< If not, the input is bad, and there is nothing but diagnostics.
    ir::Diagnostics diagnostics;
    Report report;
    std::vector<Trusted> trusted;
    size_t verified = 0, reused = 0; ///< Bodies.

private:
    std::vector<Source> sources_;
    SummaryJoiner joiner_;
    ClaimSettler claims_;
};

} // namespace gradus::driver
