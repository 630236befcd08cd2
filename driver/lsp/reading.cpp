#include "driver/lsp/reading.h"

#include "driver/heyvl_file.h"
#include "driver/lsp/header_context.h"
#include "driver/sources.h"
#include "frontend/frontend.h"
#include "static/inspect/inspect.h"

namespace gradus::driver::lsp {
namespace {

bool is_saved(const Document& document) {
    ir::Diagnostics ignored;
    std::error_code is_missing;
    const auto saved = std::filesystem::is_regular_file(document.path, is_missing)
                           ? frontend::load_source(document.path, ignored)
                           : std::nullopt;
    return saved && saved->text == document.source();
}

} // namespace

Reading::Reading(const Workspace& workspace, const Document& document, Flags flags)
    : workspace(workspace), document(document), flags(std::move(flags)) {
    if (is_heyvl(document.path.native())) {
        files.push_back({document.path, std::string(document.source())});
        return;
    }
    for (const auto& [uri, other] : workspace.documents)
        if (other.identity != document.identity && !is_saved(other))
            unsaved_.push_back({other.path, std::string(other.source())});
    read();
    if (module != nullptr || document.path.extension() != ".h")
        return;
    if (const Arguments context = context_of(document, workspace.documents, this->flags.words, unsaved_);
        !context.empty()) {
        append(this->flags.words, context);
        read();
    }
}

void Reading::read() {
    files.clear();
    diagnostics.clear();
    module = frontend::read_module({document.path, std::string(document.source())}, flags.words, files,
                                   diagnostics, unsaved_, nullptr, &inclusions);
}

infer::Reader Reading::reader() const {
    return [this](std::span<const ir::SourceFile> texts, ir::SourceFiles& kept, ir::Diagnostics& found) {
        std::vector<ir::SourceFile> edited(texts.begin(), texts.end());
        std::ranges::copy_if(unsaved_, std::back_inserter(edited), [&](const ir::SourceFile& header) {
            return std::ranges::none_of(texts, [&](const ir::SourceFile& text) {
                return resolved(text.path) == resolved(header.path);
            });
        });
        return frontend::read_module(files.front(), flags.words, kept, found, edited);
    };
}

verifier::Options Reading::options(std::optional<std::string> function) const {
    const Options& given = workspace.settings.options;
    return {.strict = given.strict,
            .function = std::move(function),
            .jobs = given.jobs,
            .cache = &workspace.cache};
}

const ir::Location* Reading::place_of(const ir::Obligation& obligation) const {
    const bool is_due_there =
        obligation.kind != ir::ObligationKind::Requires && obligation.kind != ir::ObligationKind::Fold;
    return is_here(obligation.location)                  ? &obligation.location
           : is_due_there && is_here(obligation.related) ? &obligation.related
                                                         : nullptr;
}

std::vector<ir::ObligationId> Reading::obligations_on(unsigned first, unsigned last) const {
    const auto is_on = [&](const ir::Location* at) {
        return at != nullptr && is_here(*at) && first <= at->line && at->line <= last;
    };
    std::vector<ir::ObligationId> found;
    for (ir::ObligationId id = 0; id < module->obligations.size(); ++id) {
        const ir::Obligation& each = module->obligations[id];
        const bool is_clause =
            each.kind == ir::ObligationKind::Ensures || each.kind == ir::ObligationKind::Invariant;
        if (is_on(place_of(each)) || (is_clause && is_on(&each.related)))
            found.push_back(id);
    }
    return found;
}

std::optional<std::string> Reading::owner_of(const ir::Location& place) const {
    const std::vector<ir::ObligationId> near = obligations_on(place.line, place.line);
    if (!near.empty())
        return module
            ->obligations[std::ranges::min(
                near, {},
                [&](ir::ObligationId id) { return remoteness(module->obligations[id].location, place); })]
            .function;
    for (const ir::Function& function : module->functions) {
        if (!function.body || !is_here(function.location))
            continue;
        const auto [first, last] = inspect::lines_of(function);
        const ir::Location& clause = function.contract.precondition.location;
        if ((first <= place.line && place.line <= last) || (is_here(clause) && clause.line == place.line))
            return function.source_name;
    }
    return std::nullopt;
}

std::pair<unsigned, unsigned> remoteness(const ir::Location& location, const ir::Location& place) {
    const unsigned last = location.column + location.width - 1;
    if (location.file != place.file || location.line != place.line)
        return {UINT_MAX, 0};
    return {place.column < location.column ? location.column - place.column
                                           : place.column - std::min(last, place.column),
            location.width};
}

} // namespace gradus::driver::lsp
