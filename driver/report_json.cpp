#include "driver/diagnostic_printer.h"
#include "driver/report.h"

#include <nlohmann/json.hpp>

namespace gradus::driver {
namespace {

using Json = nlohmann::ordered_json;

/// The fields keep their types where there is no place: an empty path, and zeros.
Json object_at(const ir::Location& location) {
    Json object;
    object["file"] = location.file == nullptr ? "" : location.file->path;
    object["line"] = location.line;
    object["column"] = location.column;
    return object;
}

void add_counts(Json& object, const Tally& tally) {
    object["proved"] = tally.proved;
    object["checked"] = tally.checked;
    object["tested"] = 0; // No kind of obligation is accepted on samples.
    object["failed"] = tally.failed;
}

Json json_of(const Entry& entry) {
    Json object = object_at(entry.location);
    object["name"] = entry.name;
    object["kind"] = entry.is_predicate ? "predicate" : "function";
    add_counts(object, entry.tally());
    return object;
}

Json json_of(const Outcome& outcome) {
    const ir::Obligation& obligation = *outcome.obligation;
    Json object = object_at(obligation.location);
    object["function"] = obligation.function;
    object["kind"] = ir::to_string(obligation.kind);
    object["status"] = ir::to_string(outcome.status);
    object["text"] = obligation.text;
    if (obligation.related.file != nullptr) {
        object["related"] = object_at(obligation.related);
        object["related"]["message"] = obligation.related_text;
    }
    return object;
}

Json json_of(const ir::Note& note) {
    Json object = object_at(note.location);
    object["kind"] = to_string(note.kind);
    object["message"] = note.message;
    return object;
}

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

} // namespace

std::string to_json(const Report& report, const ir::Diagnostics& diagnostics) {
    Json root;
    add_counts(root["summary"], total(report));
    for (const char* list : {"functions", "obligations", "diagnostics"})
        root[list] = Json::array();
    for (const Entry& entry : report) {
        root["functions"].push_back(json_of(entry));
        for (const Outcome& outcome : entry.outcomes)
            root["obligations"].push_back(json_of(outcome));
    }
    for (const ir::Diagnostic& diagnostic : diagnostics)
        root["diagnostics"].push_back(json_of(diagnostic));
    return root.dump(2, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace) + "\n";
}

} // namespace gradus::driver
