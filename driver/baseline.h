// A record of what was proved, so that a later run can tell what no longer is. It has no line numbers.
#pragma once

#include "driver/verification.h"

#include <filesystem>

namespace gradus::driver {

struct Baseline {
    struct Owner {
        std::string file; ///< From the baseline's folder.
        std::string name;
        bool is_predicate = false;

        auto operator<=>(const Owner&) const = default;
    };

    struct Obligation {
        std::string kind, text;
        bool is_proved = false;
    };

    std::filesystem::path folder;
    std::map<Owner, std::vector<Obligation>> obligations; ///< Each list is in source order.
};

/// An error for each thing that was proved and is not now, and warnings. What this run did not look at is
/// passed over.
ir::Diagnostics find_regressions(const Baseline& baseline, const Verification& found, const Options& options);

/// Replaces what the baseline says of all that this run looked at, and keeps the rest.
void update(Baseline& baseline, const Verification& found, const Options& options);

// The file. These throw BadInput.

Baseline read_baseline(const std::filesystem::path& path);
std::string to_text(const Baseline& baseline);

} // namespace gradus::driver
