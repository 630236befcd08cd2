#include "pbt/campaign.h"

#include "pbt/workers.h"

#include <chrono>

namespace gradus::pbt {

void Summary::count(uint64_t case_number, Judgement judgement) {
    ++mutants;
    ran += judgement.outcome >= Outcome::Passed ? 1 : 0;
    runs += judgement.runs;
    weakened += judgement.was_weakened ? 1 : 0;
    built += judgement.was_built ? 1 : 0;
    Tally& tally = outcomes.at(static_cast<size_t>(judgement.outcome));
    ++tally.mutants;
    if (!judgement.kind.empty())
        ++tally.by_kind[judgement.kind];
    for (size_t step = 1; step < judgement.history.size(); ++step)
        ++mutators[judgement.history[step]];
    if (judgement.finding)
        discoveries.push_back({std::move(*judgement.finding), case_number, seconds});
}

Summary run_campaign(const Host& host, const Campaign& campaign,
                     const std::function<void(const Summary&)>& show_progress) {
    const auto start = std::chrono::steady_clock::now();
    Summary summary{.seed = campaign.sources.seed};
    Workers workers(host, campaign.sources, campaign.jobs);
    std::map<uint64_t, Judgement> early;
    uint64_t next_to_start = campaign.shard;
    uint64_t next_to_count = campaign.shard;
    const auto wants_more = [&] { return summary.discoveries.size() < campaign.most_findings; };
    while (wants_more()) {
        const bool has_time = !campaign.seconds || summary.seconds < *campaign.seconds;
        for (; has_time && workers.idle() > 0 && next_to_start < campaign.cases;
             next_to_start += campaign.shards)
            workers.start(next_to_start, next_to_start);
        if (!workers.is_any_busy())
            break;
        early.insert(workers.finish());
        summary.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
        for (; early.contains(next_to_count) && wants_more(); next_to_count += campaign.shards)
            summary.count(next_to_count, std::move(early.extract(next_to_count).mapped()));
        show_progress(summary);
    }
    return summary;
}

} // namespace gradus::pbt
