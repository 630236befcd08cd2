// Makes the diagnostics and the marks of a document.
#include "driver/heyvl_file.h"
#include "driver/lsp/jobs.h"
#include "driver/lsp/presentation.h"
#include "driver/lsp/previews.h"
#include "driver/lsp/stamps.h"
#include "driver/lsp/tally.h"

namespace gradus::driver::lsp {
namespace {

class FindingsWriter {
public:
    explicit FindingsWriter(const Reading& reading) : reading_(reading), presenter_(reading) {}

    Findings write(const Progress& progress, bool is_final) {
        Findings findings{.is_final = is_final};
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
                may_have_check(obligation.kind) && !pending.contains(obligation.function))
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
};

} // namespace

void check(const Workspace& workspace, const Document& document, const Send& send) {
    const auto start = std::chrono::steady_clock::now();
    const auto file_time = file_time_now();
    const Flags flags = flags_for(document.path, workspace.settings.options, document.flags);
    send({{"flags", flags}});
    const Reading reading(workspace, document, flags);
    send({{"dependencies", dependencies_of(reading, file_time)}});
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
