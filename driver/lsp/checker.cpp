#include "driver/lsp/checker.h"

#include "driver/lsp/presentation.h"
#include "driver/lsp/stamps.h"
#include "driver/places.h"

#include <ranges>
#include <set>

namespace gradus::driver::lsp {
namespace {

/// For each core. A worker that has shown itself to be slow leaves its turn to another.
constexpr size_t slow_worker_limit = 3;
/// Not every editor can watch files, and none knows which matter.
constexpr std::chrono::milliseconds look_interval(500);

Findings fault(const std::string& message) {
    return {.diagnostics = {plain_diagnostic({}, DiagnosticSeverity::Error, "fault", message)}};
}

} // namespace

void Checker::renew(const Document& document) {
    if (document.is_cpp())
        return;
    Entry& entry = entries_[document.uri];
    entry.worker.reset();
    entry.urgency = ++renewals_;
    entry.is_reading = false;
    entry.is_current = false;
}

void Checker::renew_dependants(const std::filesystem::path& identity) {
    const std::string header = to_uri(identity);
    for (const auto& [uri, entry] : entries_)
        if (entry.is_reading || entry.dependencies.headers.contains(header))
            renew(workspace_.documents.at(uri));
}

int Checker::follow_disk() {
    const auto now = std::chrono::steady_clock::now();
    if (now >= next_look_) {
        renew_outdated();
        next_look_ = now + look_interval;
    }
    const auto rest = std::chrono::ceil<std::chrono::milliseconds>(next_look_ - now);
    return entries_.empty() ? -1 : static_cast<int>(rest.count());
}

void Checker::renew_outdated() {
    std::map<std::string_view, std::string> present;
    for (auto& [uri, entry] : entries_) {
        bool is_outdated = false;
        for (auto& [file, stamp] : entry.dependencies.stamps) {
            const auto [found, is_new] = present.try_emplace(file);
            if (is_new)
                found->second = stamp_of(path_of(file));
            is_outdated |= std::exchange(stamp, found->second) != found->second;
        }
        if (is_outdated)
            renew(workspace_.documents.at(uri));
    }
}

void Checker::renew_all() {
    for (const Document& document : std::views::values(workspace_.documents))
        renew(document);
}

void Checker::forget(const std::string& uri) {
    const auto closed = entries_.extract(uri);
    if (closed.empty())
        return;
    publish(uri);
    for (const std::string& header : std::views::keys(closed.mapped().findings.in_headers))
        publish(header);
}

const Findings* Checker::findings_of(const std::string& uri) const {
    static const Findings none;
    const auto found = entries_.find(uri);
    return found == entries_.end() ? &none : found->second.is_current ? &found->second.findings : nullptr;
}

void Checker::start_workers() {
    const size_t cores = workspace_.settings.options.jobs;
    while (!entries_.empty()) {
        size_t working = 0;
        size_t fresh = 0;
        for (const Entry& entry : std::views::values(entries_)) {
            working += entry.worker != nullptr ? 1 : 0;
            fresh += entry.worker != nullptr && !entry.is_current ? 1 : 0;
        }
        auto& [uri, next] =
            *std::ranges::max_element(entries_, {}, [](const auto& each) { return each.second.urgency; });
        const bool is_latest = next.urgency == renewals_;
        if (next.urgency == 0 || (!is_latest && (fresh >= cores || working >= slow_worker_limit * cores)))
            return;
        next.urgency = 0;
        next.is_reading = true;
        try {
            next.worker = std::make_unique<Worker>(
                [&](const Send& send) { check(workspace_, workspace_.documents.at(uri), send); });
        } catch (const std::system_error& error) {
            accept(uri, next, fault(error.what()));
        }
    }
}

void Checker::add_descriptors(std::vector<int>& descriptors) const {
    for (const Entry& entry : std::views::values(entries_))
        if (entry.worker != nullptr)
            descriptors.push_back(entry.worker->descriptor());
}

void Checker::collect() {
    for (auto& [uri, entry] : entries_) {
        if (entry.worker == nullptr)
            continue;
        for (const Json& message : entry.worker->receive()) {
            if (message.contains("flags")) {
                workspace_.documents.at(uri).flags = message.at("flags");
            } else if (message.contains("dependencies")) {
                entry.dependencies = message.at("dependencies");
                entry.is_reading = false;
            } else {
                accept(uri, entry, message.at("findings"));
            }
        }
        if (!entry.worker->ending)
            continue;
        if (!entry.is_current || !entry.findings.is_final)
            accept(uri, entry, fault(*entry.worker->ending));
        entry.worker.reset();
    }
}

void Checker::accept(const std::string& uri, Entry& entry, Findings findings) {
    const bool had_preview = entry.is_current;
    std::swap(entry.findings, findings);
    entry.is_current = true;
    publish(uri);
    std::set<std::string> headers;
    for (const Findings* each : {&findings, &entry.findings})
        for (const std::string& header : std::views::keys(each->in_headers))
            headers.insert(header);
    for (const std::string& header : headers)
        publish(header);
    // An editor asks by itself after it has made an edit, but cannot know of a change in a header.
    if (workspace_.settings.refreshes_hints &&
        (had_preview || findings.inlay_hints != entry.findings.inlay_hints))
        client_.request("workspace/inlayHint/refresh", nullptr);
}

/// A header also shows what the documents that include it have found there.
void Checker::publish(const std::string& uri) {
    const Findings* own = findings_of(uri);
    if (own == nullptr)
        return;
    Json::array_t shown = own->diagnostics;
    for (const Entry& entry : std::views::values(entries_))
        if (const auto found = entry.findings.in_headers.find(uri);
            entry.is_current && found != entry.findings.in_headers.end())
            std::ranges::copy_if(found->second, std::back_inserter(shown), [&](const Json& each) {
                return std::ranges::find(shown, each) == shown.end();
            });
    if (workspace_.settings.shows(Marks::Diagnostics))
        shown.insert(shown.end(), own->marks.begin(), own->marks.end());
    Json parameters = {{"uri", uri}, {"diagnostics", std::move(shown)}};
    if (const auto open = workspace_.documents.find(uri);
        open != workspace_.documents.end() && !open->second.version.is_null())
        parameters["version"] = open->second.version;
    client_.notify("textDocument/publishDiagnostics", std::move(parameters));
}

} // namespace gradus::driver::lsp
