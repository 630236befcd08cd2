// What `verify` has found, in a form that outlives the IR, so that only the files in hand need to be in
// memory.
#pragma once

#include "driver/report.h"

#include <mutex>
#include <set>

namespace gradus::driver {

/// Of one file, or of several.
struct Summary {
    ir::Diagnostics of_reading, of_proving;
    Report report;
    Trust trust;
    size_t verified = 0, reused = 0; ///< Bodies.
};

/// Holds one copy of each file that is referred to.
class SourcePool {
public:
    /// Makes the summary refer to the pool. The lowest `rank` that names a file gives it its spelling.
    void adopt(Summary& summary, size_t rank);

private:
    struct Slot {
        ir::SourceFile file;
        size_t rank;
    };

    const ir::SourceFile* copy_of(const ir::SourceFile& file, size_t rank);

    std::deque<Slot> slots_;
    std::map<std::pair<std::string, std::string_view>, Slot*> by_path_and_text_;
};

/// Joins the summaries of files in the order of their numbers, whichever comes first. What several files have
/// in common, as through a header, is there once, with the worst of its verdicts.
class SummaryJoiner {
public:
    /// On any thread. The summary's own files are not needed afterwards.
    void add(size_t number, Summary summary);

    /// After the last `add`. The result refers to files that the joiner holds.
    [[nodiscard]] Summary& finish();

private:
    using Place = std::tuple<const ir::SourceFile*, unsigned, unsigned>;
    using DiagnosticKey = std::tuple<ir::Severity, std::string, std::vector<Place>>;

    void join(Summary summary);
    void join(ir::Diagnostics more, ir::Diagnostics& joined);

    std::mutex mutex_;
    SourcePool files_;
    std::map<size_t, Summary> waiting_;
    size_t joined_count_ = 0;
    Summary whole_;
    std::map<std::tuple<Place, bool, std::string>, size_t> entry_positions_;
    std::set<DiagnosticKey> diagnostics_;
};

} // namespace gradus::driver
