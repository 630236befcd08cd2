#include "driver/report_json.h"

#include "driver/diagnostic_printer.h"

namespace gradus::driver {
namespace {

/// The fields keep their types where there is no place: an empty path, and zeros.
Json object_at(const ir::Location& location) {
    Json object;
    object["file"] = location.file == nullptr ? "" : location.file->path;
    object["line"] = location.line;
    object["column"] = location.column;
    return object;
}

void add_evidence(Json& object, const prob::Evidence& evidence) {
    static constexpr std::array methods = {"exact", "central-limit", "network", "compiled"};
    object["method"] = methods.at(static_cast<size_t>(evidence.method));
    object["probability"] = {evidence.probability.low, evidence.probability.high};
    if (evidence.runs > 0) {
        object["samples"] = evidence.samples;
        object["runs"] = evidence.runs;
        object["seed"] = evidence.seed;
    }
}

Json json_of(const Entry& entry) {
    Json object = object_at(entry.location);
    object["name"] = entry.name;
    object["kind"] = entry.is_predicate ? "predicate" : "function";
    object.update(driver::json_of(entry.tally()));
    return object;
}

Json json_of(const Outcome& outcome) {
    const ir::Obligation& obligation = outcome.obligation;
    Json object = object_at(obligation.location);
    object["function"] = obligation.function;
    object["kind"] = ir::to_string(obligation.kind);
    object["status"] = ir::to_string(outcome.status);
    object["text"] = obligation.text;
    if (outcome.is_framing)
        object["framing"] = true;
    if (obligation.related.file != nullptr) {
        object["related"] = object_at(obligation.related);
        object["related"]["message"] = obligation.related_text;
    }
    if (outcome.evidence)
        add_evidence(object, *outcome.evidence);
    return object;
}

Json json_of(const ir::Note& note) {
    Json object = object_at(note.location);
    object["kind"] = to_string(note.kind);
    object["message"] = note.message;
    return object;
}

Json json_of(const Trusted& item) {
    static constexpr std::array kinds = {"contract", "no-contract", "different-contract", "library",
                                         "assembly", "operation",   "unchecked",          "procedure",
                                         "axiom",    "definition"};
    Json object = object_at(item.location);
    object["kind"] = kinds.at(static_cast<size_t>(item.kind));
    object["name"] = item.name;
    if (!item.function.empty())
        object["function"] = item.function;
    return object;
}

} // namespace

Json json_of(const ir::Diagnostic& diagnostic) {
    Json object = object_at(diagnostic.location);
    object["severity"] = to_string(diagnostic.severity);
    object["id"] = diagnostic.id;
    object["message"] = diagnostic.message;
    object["notes"] = Json::array();
    for (const ir::Note& note : diagnostic.notes)
        object["notes"].push_back(json_of(note));
    return object;
}

Json json_of(const Tally& tally) {
    return {{"proved", tally.proved},
            {"checked", tally.checked},
            {"tested", tally.tested},
            {"failed", tally.failed}};
}

void print_json(std::ostream& out, const Verification& found) {
    std::vector<const Outcome*> outcomes;
    for (const Entry& entry : found.report)
        for (const Outcome& outcome : entry.outcomes)
            outcomes.push_back(&outcome);

    const auto directly = [](const auto& item) { return json_of(item); };
    out << "{\"summary\": " << on_one_line(json_of(total(found.report)));
    print_list(out, "functions", found.report, directly);
    print_list(out, "obligations", outcomes, [](const Outcome* outcome) { return json_of(*outcome); });
    print_list(out, "diagnostics", found.diagnostics, directly);
    print_list(out, "trusted", found.trusted, directly);
    out << "}\n";
}

} // namespace gradus::driver
