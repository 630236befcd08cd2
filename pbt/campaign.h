#pragma once

#include "pbt/cases.h"

#include <map>

namespace gradus::pbt {

struct Campaign {
    Sources sources;
    /// It ends at whichever limit comes first. The shards share `cases` between them.
    uint64_t cases = UINT64_MAX;
    std::optional<double> seconds;
    size_t most_findings = 1;
    uint64_t shard = 0, shards = 1; ///< It takes the cases whose number leaves this remainder.
    unsigned jobs = 1;
};

struct Discovery {
    Finding finding;
    uint64_t case_number = 0;
    double seconds = 0;                   ///< From the start of the campaign.
    std::string source_path, record_path; ///< Once it is saved.
};

struct Tally {
    uint64_t mutants = 0;
    std::map<std::string, uint64_t> by_kind;
};

struct Summary {
    uint64_t seed = 0;
    uint64_t mutants = 0, ran = 0, runs = 0, weakened = 0, built = 0;
    double seconds = 0; ///< Without the time for shrinking.
    std::array<Tally, outcome_names.size()> outcomes;
    std::map<std::string, uint64_t> mutators; ///< How often each was applied.
    std::vector<Discovery> discoveries;

    void count(uint64_t case_number, Judgement judgement);
};

/// Counts the cases in the order of their numbers, so the summary does not depend on `jobs`. Calls
/// `show_progress` after each.
Summary run_campaign(const Host& host, const Campaign& campaign,
                     const std::function<void(const Summary&)>& show_progress);

} // namespace gradus::pbt
