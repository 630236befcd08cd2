#include "pbt/json.h"

#include "pbt/report.h"

#include <nlohmann/json.hpp>

using Json = nlohmann::json;

namespace gradus::pbt {
namespace {

/// Of the record of a finding. It rises when an older reader would misread a new record.
constexpr int record_version = 1;

std::string to_text(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

Json record_of(const Discovery& discovery) {
    const Finding& finding = discovery.finding;
    Json verdicts;
    for (const auto& [judge, says] : finding.verdicts)
        verdicts.push_back({{"judge", judge}, {"says", says}});
    return {{"property", std::string(1, letter_of(finding.property))},
            {"statement", statement_of(finding.property)},
            {"verdicts", verdicts},
            {"case", discovery.case_number},
            {"file", discovery.source_path},
            {"lines", std::ranges::count(finding.mutant.text, '\n')},
            {"language", finding.mutant.is_c0() ? "C0" : "C"},
            {"flags", finding.mutant.flags},
            {"inputs", finding.mutant.inputs},
            {"weakening", std::to_string(finding.mutant.weakening)},
            {"history", finding.mutant.history},
            {"replay", replay_command(discovery)}};
}

} // namespace

std::string to_record(const Discovery& discovery) {
    Json record = record_of(discovery);
    record["version"] = record_version;
    return to_text(record);
}

std::variant<Discovery, BadRecord> from_record(const std::string& text) try {
    const Json record = Json::parse(text);
    if (record.value("version", int64_t{1}) > record_version)
        return BadRecord::Newer;
    const auto property = static_cast<size_t>(record.at("property").get<std::string>().at(0) - 'a');
    const Mutant mutant{.dialect = record.at("language") == "C0" ? ir::Dialect::C0 : ir::Dialect::C,
                        .flags = record.at("flags"),
                        .inputs = record.at("inputs"),
                        .weakening = std::stoull(record.at("weakening").get<std::string>()),
                        .history = record.at("history")};
    if (property >= property_statements.size() || mutant.inputs.empty())
        return BadRecord::Malformed;
    return Discovery{{static_cast<Property>(property), mutant}, record.at("case")};
} catch (const std::exception&) {
    return BadRecord::Malformed;
}

std::string to_json(const Summary& summary) {
    Json outcomes;
    for (size_t index = 0; index < outcome_names.size(); ++index)
        outcomes[outcome_names[index]] = {{"mutants", summary.outcomes[index].mutants},
                                          {"kinds", summary.outcomes[index].by_kind}};
    Json findings = Json::array();
    for (const Discovery& discovery : summary.discoveries) {
        findings.push_back(record_of(discovery));
        findings.back()["seconds"] = discovery.seconds;
    }
    return to_text({{"seed", summary.seed},
                    {"seconds", summary.seconds},
                    {"mutants", summary.mutants},
                    {"ran", summary.ran},
                    {"runs", summary.runs},
                    {"weakened", summary.weakened},
                    {"built", summary.built},
                    {"outcomes", outcomes},
                    {"mutators", summary.mutators},
                    {"findings", findings}});
}

} // namespace gradus::pbt
