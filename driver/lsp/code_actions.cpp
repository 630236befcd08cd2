// Quick fixes for what is reported on some lines.
#include "driver/lsp/jobs.h"
#include "driver/lsp/presentation.h"
#include "static/inspect/corrections.h"
#include "static/inspect/fixes.h"

namespace gradus::driver::lsp {
namespace {

/// Each costs several readings of the file.
constexpr size_t mended_complaint_limit = 3;

class ActionWriter {
public:
    ActionWriter(const Reading& reading, Range range, const Json& context)
        : reading_(reading), presenter_(reading), start_(presenter_.location_at(range.start)),
          last_line_(presenter_.location_at(range.end).line), context_(context) {
        // A selection of whole lines ends at the start of the next.
        if (last_line_ > start_.line && range.end.character == 0)
            --last_line_;
    }

    Json write() && {
        size_t count = 0;
        for (const ir::Diagnostic& each : reading_.diagnostics)
            if (!each.fix.empty() && is_in_range(presenter_.anchor_of(each)) &&
                ++count <= mended_complaint_limit)
                if (const auto fix = inspect::suggested_fix(each, reading_.diagnostics, reading_.reader()))
                    add(*fix);
        if (const std::optional<std::string> owner = reading_.module != nullptr ? find_owner() : std::nullopt)
            add_for(*owner);
        return std::move(actions_);
    }

private:
    [[nodiscard]] bool is_in_range(const ir::Location& place) const {
        return reading_.is_here(place) && start_.line <= place.line && place.line <= last_line_;
    }

    [[nodiscard]] std::optional<std::string> find_owner() const {
        if (std::optional<std::string> owner = reading_.owner_of(start_))
            return owner;
        const std::vector<ir::ObligationId> all = reading_.obligations_on(start_.line, last_line_);
        return all.empty() ? std::nullopt : std::optional(reading_.module->obligations[all.front()].function);
    }

    void add_for(const std::string& owner) {
        const ir::Module& module = *reading_.module;
        const verifier::Options options = reading_.options(owner);
        const verifier::Result result = verifier::verify(module, options);
        const auto status_of = [&](ir::ObligationId id) { return result.verdicts.of_obligation[id].status; };
        const auto is_open = [&](ir::ObligationId id) {
            const ir::Obligation& each = module.obligations[id];
            return status_of(id) != ir::Status::Proved && each.function == owner && may_have_check(each.kind);
        };

        inspect::Complaints complaints;
        std::ranges::copy_if(reading_.obligations_on(start_.line, last_line_),
                             std::back_inserter(complaints.obligations), is_open);
        std::ranges::stable_sort(complaints.obligations, {}, [&](ir::ObligationId id) {
            return std::pair(status_of(id) != ir::Status::Failed,
                             remoteness(module.obligations[id].location, start_));
        });
        complaints.obligations.resize(std::min(complaints.obligations.size(), mended_complaint_limit));
        for (const ir::Diagnostic& each : result.diagnostics)
            if (each.id == "leak" && is_in_range(each.location) && complaints.leaks.empty())
                complaints.leaks.push_back(each.location);
        for (const inspect::Fix& fix :
             inspect::find_fixes({module, result, options.strict}, complaints, options, reading_.reader()))
            add(fix);

        std::set<ir::Status> open;
        for (ir::ObligationId id = 0; id < module.obligations.size(); ++id)
            if (is_open(id))
                open.insert(status_of(id));
        if (inspect::find_body(module, owner) != nullptr &&
            (options.strict ? !open.empty() : open == std::set{ir::Status::Checked}))
            add_inference(owner);
    }

    /// It waits until it is chosen, if the client has a way to ask for it then.
    void add_inference(const std::string& function) {
        const Settings& settings = reading_.workspace.settings;
        if (!settings.resolves_actions && !settings.applies_edits) {
            if (const auto fix =
                    inspect::inferred_fix(*reading_.module, reading_.options(function), reading_.reader()))
                add(*fix);
            return;
        }
        const std::string title = fmt::format("Infer annotations for '{}'", function);
        const Json subject = {{"uri", reading_.document.uri}, {"function", function}};
        Json& action = actions_.emplace_back(Json{{"title", title}, {"kind", "quickfix"}});
        if (settings.resolves_actions)
            action["data"] = subject;
        else
            action["command"] = {
                {"title", title}, {"command", infer_command_name}, {"arguments", Json::array({subject})}};
    }

    void add(const inspect::Fix& fix) {
        const auto is_out_of_reach = [&](const ir::Replacement& each) {
            return presenter_.uri_at(each.location).empty();
        };
        if (std::ranges::any_of(fix.edits, is_out_of_reach))
            return;
        Json action = {{"title", fix.title}, {"kind", "quickfix"}, {"edit", presenter_.edit(fix.edits)}};
        for (const Json& shown : lookup(context_, "/diagnostics"))
            if (lookup(shown, "/source") == "gradus" && reading_.is_here(fix.cause) &&
                lookup(shown, "/range/start/line") == fix.cause.line - 1)
                action["diagnostics"].push_back(shown);
        actions_.push_back(std::move(action));
    }

    const Reading& reading_;
    Presenter presenter_;
    const ir::Location start_;
    unsigned last_line_;
    const Json& context_;
    Json actions_ = Json::array();
};

} // namespace

Json code_actions(const Workspace& workspace, const Document& document, Range range, const Json& context) {
    const Json& only = lookup(context, "/only");
    if (!only.empty() &&
        std::ranges::none_of(only, [](const Json& kind) { return kind == "quickfix" || kind == Json(""); }))
        return Json::array();
    const Reading reading(workspace, document);
    return ActionWriter(reading, range, context).write();
}

Json inferred_edit(const Workspace& workspace, const Document& document, const std::string& function) {
    const Reading reading(workspace, document);
    if (reading.module == nullptr)
        return nullptr;
    const auto fix = inspect::inferred_fix(*reading.module, reading.options(function), reading.reader());
    return fix ? Presenter(reading).edit(fix->edits) : Json();
}

} // namespace gradus::driver::lsp
