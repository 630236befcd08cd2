// Verifies a document, and tells what it has so far if that takes long.
#include "driver/heyvl_file.h"
#include "driver/lsp/jobs.h"
#include "driver/lsp/presentation.h"
#include "driver/lsp/tally.h"
#include "driver/sources.h"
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

/// The verdicts so far.
struct Progress {
    ir::Verdicts verdicts;
    ir::Diagnostics diagnostics;
    std::vector<const ir::Function*> pending; ///< By rank.
};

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

class FindingsWriter {
public:
    explicit FindingsWriter(const Reading& reading) : reading_(reading), presenter_(reading) {
        for (const frontend::Inclusion& inclusion : reading.inclusions)
            headers_.insert(inclusion.path);
    }

    Findings write(const Progress& progress, bool is_final) {
        Findings findings{.is_final = is_final, .is_readable = reading_.module != nullptr};
        for (const std::string& header : headers_)
            findings.headers.push_back(resolved(header));
        if (!reading_.flags.problem.empty())
            findings.diagnostics.push_back(
                plain_diagnostic({}, DiagnosticSeverity::Warning, "input",
                                 "the project's flags are not all known: " + reading_.flags.problem));
        add_diagnostics(reading_.diagnostics, findings);
        add_diagnostics(progress.diagnostics, findings);
        if (reading_.module != nullptr)
            add_marks(progress, findings);
        if (!is_final)
            findings.diagnostics.push_back(pending_notice(progress));
        return findings;
    }

private:
    void add_diagnostics(const ir::Diagnostics& diagnostics, Findings& findings) {
        for (const ir::Diagnostic& each : diagnostics) {
            findings.diagnostics.push_back(presenter_.diagnostic(each, presenter_.anchor_of(each)));
            if (const std::string uri = presenter_.uri_at(each.location);
                !uri.empty() && uri != reading_.document.uri)
                findings.in_headers[uri].push_back(presenter_.diagnostic(each, each.location));
        }
    }

    void add_marks(const Progress& progress, Findings& findings) {
        const ir::Module& module = *reading_.module;
        std::set<std::string_view> pending;
        for (const ir::Function* function : progress.pending)
            pending.insert(function->source_name);
        std::map<unsigned, std::vector<ir::ObligationId>> by_line;
        for (ir::ObligationId id = 0; id < module.obligations.size(); ++id) {
            const ir::Obligation& obligation = module.obligations[id];
            const ir::Location* place = reading_.place_of(obligation);
            if (place != nullptr && progress.verdicts.of_obligation[id].status == ir::Status::Checked &&
                !is_about_chance(obligation) && obligation.kind != ir::ObligationKind::MayEnsure &&
                !pending.contains(obligation.function))
                by_line[place->line].push_back(id);
        }
        for (const auto& [line, checks] : by_line) {
            const ir::Location& first = *reading_.place_of(module.obligations[checks.front()]);
            Range range = presenter_.range_of(first);
            for (const ir::ObligationId id : checks) {
                const Range more = presenter_.range_of(*reading_.place_of(module.obligations[id]));
                range = {std::min(range.start, more.start), std::max(range.end, more.end)};
            }
            const std::string kinds = kinds_of(module, checks);
            findings.marks.push_back(
                plain_diagnostic(range, DiagnosticSeverity::Hint, "check", "checked at run time: " + kinds));
            findings.inlay_hints.push_back({{"position", presenter_.end_of_line(first)},
                                            {"label", "checks: " + kinds},
                                            {"paddingLeft", true}});
        }
    }

    Json pending_notice(const Progress& progress) {
        if (progress.pending.empty())
            return plain_diagnostic({}, DiagnosticSeverity::Information, "pending",
                                    "still verifying this file");
        const ir::Function& next = *progress.pending.front();
        const size_t others = progress.pending.size() - 1;
        return plain_diagnostic(presenter_.range_of(presenter_.anchor_of({.location = next.location})),
                                DiagnosticSeverity::Information, "pending",
                                fmt::format("still verifying '{}'{}", next.source_name,
                                            others == 0 ? "" : fmt::format(" and {} more", others)));
    }

    const Reading& reading_;
    Presenter presenter_;
    std::set<std::string> headers_;
};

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

} // namespace

void check(const Workspace& workspace, const Document& document, const Send& send) {
    const Clock::time_point start = Clock::now();
    const Flags flags = flags_for(document.path, workspace.settings.options, document.flags);
    send({{"flags", flags}});
    const Reading reading(workspace, document, flags);
    FindingsWriter writer(reading);
    Progress whole;
    if (reading.module != nullptr) {
        whole = verify_with_previews(
            reading, start, [&](const Progress& part) { send({{"findings", writer.write(part, false)}}); });
    } else if (is_heyvl(document.path.native())) {
        const Summary summary = summarise_heyvl(reading.files.front(), workspace.settings.options);
        whole.diagnostics = summary.of_reading;
        std::ranges::copy(summary.of_proving, std::back_inserter(whole.diagnostics));
    }
    send({{"findings", writer.write(whole, true)}});
}

} // namespace gradus::driver::lsp
