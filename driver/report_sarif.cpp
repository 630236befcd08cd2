// SARIF 2.1.0. The numbers in comments are sections of that standard.
#include "driver/diagnostic_printer.h"
#include "driver/places.h"
#include "driver/report_json.h"
#include "driver/verification.h"
#include "ir/overloaded.h"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/core.h>

namespace gradus::driver {
namespace {

constexpr const char* source_root = "SRCROOT";

struct Rule {
    std::string_view id, description;
};

constexpr auto rules = std::to_array<Rule>({
    {"ownership", "Memory must be in bounds, alive, and owned or borrowed"},
    {"free", "Only a live heap block may be freed, and only with the right to do so"},
    {"index", "An index must lie within the declared size of its array"},
    {"division", "A divisor must not be 0, and a quotient must fit its type"},
    {"overflow", "Signed arithmetic must stay within its type"},
    {"shift", "A shift must be by less than the width of its type"},
    {"unreachable", "What is marked unreachable must not be reached"},
    {"requires", "A call must meet the precondition of its function"},
    {"ensures", "A function must meet its postcondition"},
    {"invariant", "A loop must keep its invariant"},
    {"assert", "An assertion must hold"},
    {"fold", "The body of a predicate must hold where it is folded"},
    {"unfold", "A predicate must hold where it is unfolded"},
    {"decreases", "A measure must fall, and must not be negative"},
    {"predicate", "A precise predicate must own what it reads"},
    {"ghost", "Ghost code must not fail"},
    {"may_ensure", "Some choices must lead to the claimed outcome"},
    {"passert", "A condition must hold with the claimed probability"},
    {"expectation", "An expected value must keep within its bound"},
    {"baseline", "What the baseline records as proved must stay proved"},
    {"undecided", "The solver gave up on an obligation"},
    {"unmodelled", "An obligation depends on what the verifier does not model"},
    {"uninitialised", "A value is read before it is given one"},
    {"leak", "A postcondition does not hand back all that its function owns"},
    {"vacuous", "Nothing can satisfy a precondition"},
    {"annotation", "An annotation is malformed, or a comment looks like one"},
    {"syntax", "The source is malformed or ill-typed"},
    {"heyvl", "The HeyVL is malformed or ill-typed"},
    {"limit", "The input is past a limit of size or nesting"},
    {"unsupported", "The source is in a dialect that Gradus does not read"},
    {"input", "A file cannot be read"},
    {"usage", "A flag or an option is wrong"},
});

/// Braces would be placeholders (3.11.5), and `handlers[i](x)` a link (3.11.6).
Json message(std::string text) {
    boost::replace_all(text, "{", "{{");
    boost::replace_all(text, "}", "}}");
    if (text.find("](") != std::string::npos)
        for (const std::string special : {"\\", "[", "]"})
            boost::replace_all(text, special, "\\" + special);
    return {{"text", std::move(text)}};
}

class SarifResults {
public:
    Json of(const ir::Diagnostic& diagnostic) {
        static constexpr std::array levels = {"error", "warning", "none"};
        std::string text = diagnostic.message;
        Json related = Json::array();
        for (const ir::Note& note : diagnostic.notes) {
            if (note.location.file == nullptr) {
                text += fmt::format("\n{}: {}", to_string(note.kind), note.message);
            } else {
                related.push_back(location_of(note.location));
                related.back().update({{"id", related.size()}, {"message", message(note.message)}});
            }
        }
        Json result = {{"ruleId", diagnostic.id},
                       {"kind", diagnostic.severity == ir::Severity::Remark ? "informational" : "fail"},
                       {"level", levels.at(static_cast<size_t>(diagnostic.severity))},
                       {"message", message(std::move(text))}};
        if (diagnostic.location.file != nullptr)
            result["locations"].push_back(location_of(diagnostic.location));
        if (!related.empty())
            result["relatedLocations"] = std::move(related);
        return result;
    }

    /// `open` is the kind for what a prover could not settle (3.27.9).
    Json of_remaining_check(const ir::Obligation& obligation) {
        ir::Diagnostic check{.severity = ir::Severity::Remark,
                             .id = std::string(ir::to_string(obligation.kind)),
                             .location = obligation.location,
                             .message = "checked at run time: " + obligation.text};
        if (obligation.related.file != nullptr)
            check.notes = {{.message = obligation.related_text, .location = obligation.related}};
        Json result = of(check);
        result["kind"] = "open";
        return result;
    }

private:
    struct File {
        Json artifact;
        std::vector<std::string_view> lines;
    };

    const File& describe(const ir::SourceFile& source) {
        const auto [known, is_new] = files_.try_emplace(&source);
        if (is_new) {
            // A relative reference may not climb out of its base (3.10.2).
            const std::filesystem::path near = relative_if_near(source.path, ".");
            known->second.artifact =
                near.is_relative() && *near.begin() != ".."
                    ? Json{{"uri", to_uri(near)}, {"uriBaseId", source_root}}
                    : Json{{"uri", to_uri((std::filesystem::current_path() / near).lexically_normal())}};
            known->second.lines = source.lines();
        }
        return known->second;
    }

    Json location_of(const ir::Location& location) {
        const File& file = describe(*location.file);
        Json physical = {{"artifactLocation", file.artifact}};
        if (location.line > 0 && location.line <= file.lines.size()) {
            const std::string_view line = file.lines[location.line - 1];
            const size_t start = std::max(location.column, 1U) - 1;
            physical["region"] = {{"startLine", location.line},
                                  {"startColumn", 1 + utf16_length(line.substr(0, start))},
                                  {"endColumn", 1 + utf16_length(line.substr(0, start + location.width))}};
        }
        return {{"physicalLocation", std::move(physical)}};
    }

    std::unordered_map<const ir::SourceFile*, File> files_;
};

Json describe_run(const Verification& found) {
    Json described = Json::array();
    for (const Rule& rule : rules)
        described.push_back({{"id", rule.id}, {"shortDescription", {{"text", rule.description}}}});
    const Tally all = total(found.report);
    return {{"tool",
             {{"driver", {{"name", "Gradus"}, {"semanticVersion", GRADUS_VERSION}, {"rules", described}}}}},
            {"invocations",
             {{{"executionSuccessful", found.status != ExitStatus::BadInput}, {"exitCode", found.status}}}},
            {"originalUriBaseIds", {{source_root, {{"uri", to_uri(std::filesystem::current_path() / "")}}}}},
            {"columnKind", "utf16CodeUnits"},
            {"properties", json_of(all)}};
}

} // namespace

void print_sarif(std::ostream& out, const Verification& found, bool lists_checks) {
    std::vector<std::variant<const ir::Diagnostic*, const ir::Obligation*>> items;
    for (const ir::Diagnostic& diagnostic : found.diagnostics)
        items.emplace_back(&diagnostic);
    if (lists_checks)
        for (const ir::Obligation* check : remaining_checks(found.report))
            items.emplace_back(check);

    std::string run = on_one_line(describe_run(found));
    run.pop_back(); // The results follow, in the same object.
    out << R"({"$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",)"
        << "\n \"version\": \"2.1.0\", \"runs\": [" << run;
    SarifResults results;
    print_list(out, "results", items, [&](const auto& item) {
        return match(
            item, [&](const ir::Diagnostic* each) { return results.of(*each); },
            [&](const ir::Obligation* each) { return results.of_remaining_check(*each); });
    });
    out << "}]}\n";
}

} // namespace gradus::driver
