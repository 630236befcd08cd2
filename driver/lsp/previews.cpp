#include "driver/lsp/previews.h"

#include "static/cache/record.h"
#include "static/infer/possibility.h"
#include "static/inspect/inspect.h"

#include <future>

namespace gradus::driver::lsp {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

/// Findings that are not final wait this long, and until the function that was edited is done.
constexpr auto preview_delay = 250ms;
/// After this long they wait for nothing, and they follow each other no faster.
constexpr auto preview_interval = 1s;
constexpr auto preview_poll = 10ms;

class ProgressKeeper : public verifier::Preview {
public:
    explicit ProgressKeeper(const Reading& reading) {
        const auto edited = static_cast<unsigned>(reading.document.edited_line.value_or(0)) + 1;
        for (const ir::Function& function : reading.module->functions) {
            if (!function.body || function.is_trusted)
                continue;
            const auto [first, last] = inspect::lines_of(function);
            ranks_[&function] = !reading.is_here(function.location) ? SIZE_MAX
                                : edited < first                    ? first - edited
                                                                    : edited - std::min(edited, last);
            progress_.pending.push_back(&function);
        }
        std::ranges::stable_sort(progress_.pending, {},
                                 [&](const ir::Function* each) { return ranks_.at(each); });
        progress_.verdicts = nothing_proved(*reading.module);
    }

    [[nodiscard]] size_t rank(const ir::Function& function) const override { return ranks_.at(&function); }

    void begin_bodies(const verifier::Result& so_far) override {
        const std::scoped_lock lock(mutex_);
        progress_.verdicts = so_far.verdicts;
        progress_.diagnostics = so_far.diagnostics;
    }

    void finish_body(const ir::Function& function, const verifier::Judgement& judgement) override {
        const std::scoped_lock lock(mutex_);
        if (std::erase(progress_.pending, &function) == 0)
            return;
        for (const auto& [obligation, verdict] : judgement.verdicts)
            progress_.verdicts.of_obligation[obligation] = verdict;
        std::ranges::copy(judgement.diagnostics, std::back_inserter(progress_.diagnostics));
    }

    Progress so_far() {
        const std::scoped_lock lock(mutex_);
        return progress_;
    }

private:
    std::map<const ir::Function*, size_t> ranks_;
    std::mutex mutex_;
    Progress progress_;
};

} // namespace

Progress verify_with_previews(const Reading& reading, Clock::time_point start,
                              const std::function<void(const Progress&)>& show) {
    ProgressKeeper keeper(reading);
    std::future<verifier::Result> future = std::async(std::launch::async, [&] {
        verifier::Options options = reading.options();
        // One slow body must leave a thread for the others.
        options.jobs = std::max(2U, reading.workspace.settings.options.jobs);
        options.preview = &keeper;
        verifier::Result result = verifier::verify(*reading.module, options);
        options.preview = nullptr;
        infer::settle_possibilities(*reading.module, options, result);
        return result;
    });

    const std::vector<const ir::Function*> all = keeper.so_far().pending;
    std::optional<size_t> shown;
    Clock::time_point next = start + (reading.document.edited_line ? preview_delay : preview_interval);
    while (future.wait_until(std::max(next, Clock::now() + preview_poll)) != std::future_status::ready) {
        const Progress progress = keeper.so_far();
        const bool awaits_edited = !progress.pending.empty() && progress.pending.front() == all.front();
        if (shown == progress.pending.size() || (awaits_edited && Clock::now() < start + preview_interval))
            continue;
        show(progress);
        shown = progress.pending.size();
        next = Clock::now() + preview_interval;
    }
    verifier::Result result = future.get();
    return {std::move(result.verdicts), std::move(result.diagnostics)};
}

} // namespace gradus::driver::lsp
