// Says what became of the obligations at a place, why, and what is owned and known there.
#include "driver/lsp/jobs.h"
#include "driver/lsp/muting.h"
#include "driver/lsp/presentation.h"
#include "driver/lsp/tally.h"
#include "ir/blame.h"
#include "ir/errors.h"
#include "static/infer/possibility.h"
#include "static/inspect/inspect.h"

namespace gradus::driver::lsp {
namespace {

constexpr size_t explained_obligation_limit = 3;
constexpr size_t listed_conjunct_limit = 10;
constexpr size_t list_width = 72;
/// To leave out a predicate makes errors of its uses, and so on.
constexpr unsigned muting_round_limit = 4;

using Obligations = std::vector<ir::ObligationId>;

std::string listed(std::string_view label, const inspect::Texts& items) {
    inspect::Texts shown(items.begin(),
                         items.begin() + static_cast<long>(std::min(items.size(), listed_conjunct_limit)));
    if (items.size() > shown.size())
        shown.push_back(fmt::format("and {} more", items.size() - shown.size()));
    std::string text(label);
    size_t width = text.size();
    for (const std::string& item : shown) {
        const bool is_first = &item == &shown.front();
        const bool breaks = !is_first && width + item.size() > list_width;
        text += is_first ? " " + item : breaks ? ";\n  " + item : "; " + item;
        width = (breaks ? 2 : width + 2) + item.size();
    }
    return text + (shown.empty() ? " nothing\n" : "\n");
}

class HoverWriter {
public:
    HoverWriter(const Reading& reading, const ir::Location& place, const std::string& owner)
        : reading_(reading), module_(*reading.module), place_(place), owner_(owner),
          function_(inspect::find_body(module_, owner)),
          here_(reading.obligations_on(place.line, place.line)),
          result_(verifier::verify(module_, reading.options(owner))) {
        std::erase_if(here_, [&](ir::ObligationId id) { return module_.obligations[id].function != owner; });
        std::ranges::stable_sort(here_, {}, [&](ir::ObligationId id) {
            return remoteness(module_.obligations[id].location, place);
        });
        if (function_ != nullptr && function_->may_ensure &&
            std::ranges::count(here_, *function_->may_ensure) > 0)
            infer::settle_possibilities(module_, reading.options(owner), result_);
    }

    std::string write() {
        Obligations open;
        Obligations proved;
        for (const ir::ObligationId id : here_)
            (status_of(id) == ir::Status::Proved ? proved : open).push_back(id);
        const std::span explained = std::span(open).first(std::min(open.size(), explained_obligation_limit));
        const inspect::Inspection inspection =
            function_ == nullptr ? inspect::Inspection()
                                 : inspect::inspect({module_, result_, reading_.options().strict}, *function_,
                                                    explained, scene());

        if (function_ != nullptr && reading_.is_here(function_->location) &&
            function_->location.line == place_.line)
            add_totals();
        for (const ir::ObligationId id : explained) {
            const auto account = inspection.accounts.find(id);
            add_obligation(id, account != inspection.accounts.end() ? account->second.reasons
                                                                    : std::vector<ir::Note>());
        }
        if (open.size() > explained.size())
            text_ += "Also not proved on this line: " +
                     kinds_of(module_, std::span(open).subspan(explained.size())) + "\n";
        if (!proved.empty())
            text_ += "Proved on this line: " + kinds_of(module_, proved) + "\n";
        if (inspection.situation)
            add_situation(*inspection.situation);
        return text_;
    }

private:
    [[nodiscard]] ir::Status status_of(ir::ObligationId id) const {
        return result_.verdicts.of_obligation[id].status;
    }

    /// The hover of an `ensures` tells of its `return`.
    [[nodiscard]] ir::Location scene() const {
        if (here_.empty())
            return place_;
        const ir::Obligation& nearest = module_.obligations[here_.front()];
        const ir::Location& due = inspect::scene_of(nearest);
        return due != nearest.location && due.line != place_.line ? due : place_;
    }

    void add_totals() {
        std::map<ir::Status, size_t> counts;
        for (ir::ObligationId id = 0; id < module_.obligations.size(); ++id)
            if (const ir::Obligation& each = module_.obligations[id];
                each.function == owner_ && may_have_check(each.kind))
                ++counts[status_of(id)];
        text_ +=
            fmt::format("'{}': {} proved, {} checked at run time, {} failed\n", owner_,
                        counts[ir::Status::Proved], counts[ir::Status::Checked], counts[ir::Status::Failed]);
    }

    void add_obligation(ir::ObligationId id, std::vector<ir::Note> reasons) {
        const ir::Obligation& obligation = module_.obligations[id];
        const char* status = is_about_chance(obligation.kind)      ? "Left to `gradus verify`"
                             : status_of(id) == ir::Status::Failed ? "Failed"
                                                                   : "Checked at run time";
        const std::string heading =
            fmt::format("{} [{}]: {}\n", status, to_string(obligation.kind), obligation.text);
        // The read and the write of `+=` are told as one.
        if (!said_.insert(heading + to_string(obligation.location) + to_string(obligation.related)).second)
            return;
        text_ += heading;
        // The verifier's own words are the more exact, where it has any.
        const auto reported = std::ranges::find_if(result_.diagnostics, [&](const ir::Diagnostic& each) {
            return accuses(each, obligation) || (reasons.empty() && gives_up_on(each, obligation));
        });
        if (reported != result_.diagnostics.end()) {
            if (reasons.empty()) {
                reasons = reported->notes;
                reasons.emplace(reasons.begin());
            }
            reasons.front().message = reported->message;
        }
        if (reasons.empty() && !is_about_chance(obligation.kind) && has_error(result_.diagnostics))
            reasons.push_back({.message = "it is not judged while an error stands before it"});
        for (const ir::Note& reason : reasons)
            if (said_.insert(note_text(reason, place_)).second || &reason == &reasons.front())
                text_ += "  " + note_text(reason, place_) + "\n";
    }

    void add_situation(const inspect::Situation& situation) {
        text_ += text_.empty() ? "" : "\n";
        if (situation.location.line != place_.line && situation.location != function_->location &&
            reading_.is_here(situation.location))
            text_ += fmt::format("At line {}:\n", situation.location.line);
        if (situation.is_unreachable) {
            text_ += "No run gets here.\n";
            return;
        }
        text_ += listed("Owned:", situation.owned);
        if (!situation.overlapping.empty())
            text_ += listed("Also owned, but may overlap the rest:", situation.overlapping);
        if (!situation.readable.empty())
            text_ += listed("May be read:", situation.readable);
        text_ += listed("Known:", situation.known);
    }

    const Reading& reading_;
    const ir::Module& module_;
    const ir::Location place_;
    const std::string owner_;
    const ir::Function* function_; ///< Null for a predicate or a prototype.
    Obligations here_;             ///< The nearest first.
    verifier::Result result_;
    std::set<std::string> said_;
    std::string text_;
};

/// C is full of what Markdown would take for its own.
std::string fenced(const std::string& text) {
    std::string fence = "```";
    while (text.find(fence) != std::string::npos)
        fence += '`';
    return fence + "text\n" + text + fence;
}

std::string text_at(const Reading& reading, Position position, std::set<size_t> muted, unsigned rounds) {
    if (reading.module == nullptr) {
        const std::optional<Document> rest = rounds > 0 ? with_faults_muted(reading, muted) : std::nullopt;
        return rest ? text_at(Reading(reading.workspace, *rest), position, std::move(muted), rounds - 1) : "";
    }
    const ir::Location place = Presenter(reading).location_at(position);
    const std::optional<std::string> owner = reading.owner_of(place);
    std::string text = owner ? HoverWriter(reading, place, *owner).write() : "";
    if (text.empty() || muted.empty())
        return text;
    return fmt::format("Without the faulty annotation{0} on line{0} {1}:\n\n{2}", muted.size() > 1 ? "s" : "",
                       fmt::join(muted, ", "), text);
}

} // namespace

Json hover(const Workspace& workspace, const Document& document, Position position) {
    const std::string text = text_at(Reading(workspace, document), position, {}, muting_round_limit);
    if (text.empty())
        return nullptr;
    const bool is_markdown = workspace.settings.takes_markdown;
    return {
        {"contents",
         {{"kind", is_markdown ? "markdown" : "plaintext"}, {"value", is_markdown ? fenced(text) : text}}}};
}

} // namespace gradus::driver::lsp
