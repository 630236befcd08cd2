#include "pbt/report.h"

#include "ir/counted.h"

#include <boost/algorithm/string/replace.hpp>
#include <boost/property_tree/xml_parser.hpp>
#include <fmt/format.h>

namespace gradus::pbt {
namespace {

std::string for_shell(const std::string& word) {
    const auto is_plain = [](unsigned char byte) {
        return std::isalnum(byte) != 0 ||
               std::string_view("-_./=").find(static_cast<char>(byte)) != std::string::npos;
    };
    return !word.empty() && std::ranges::all_of(word, is_plain)
               ? word
               : "'" + boost::replace_all_copy(word, "'", R"('\'')") + "'";
}

std::string heading(Property property) {
    return fmt::format("({}) {}", letter_of(property), statement_of(property));
}

std::string describe(const Discovery& discovery) {
    const Finding& finding = discovery.finding;
    std::string text = fmt::format("{}: case {} breaks {}\n", discovery.source_path, discovery.case_number,
                                   heading(finding.property));
    for (const Testimony& verdict : finding.verdicts)
        text += fmt::format("  {} {}\n", verdict.judge, verdict.says);
    Words command = finding.mutant.flags;
    if (finding.mutant.inputs.size() == 1 && !finding.mutant.inputs.front().empty()) {
        command.emplace_back("--");
        command.insert(command.end(), finding.mutant.inputs.front().begin(),
                       finding.mutant.inputs.front().end());
    }
    std::ranges::transform(command, command.begin(), for_shell);
    text += fmt::format("  with: {}\n  from: {}\n  replay: {}\n", fmt::join(command, " "),
                        fmt::join(finding.mutant.history, ", "), replay_command(discovery));
    // Neither a terminal nor XML takes control characters.
    std::ranges::replace_if(text, [](unsigned char byte) { return byte < ' ' && byte != '\n'; }, '?');
    return text;
}

std::string kinds_of(const Tally& tally) {
    std::vector<std::pair<std::string, uint64_t>> kinds(tally.by_kind.begin(), tally.by_kind.end());
    std::ranges::stable_sort(kinds, std::greater(), [](const auto& each) { return each.second; });
    std::string text;
    for (const auto& [kind, count] : kinds)
        text += fmt::format("{} {} {}", text.empty() ? " " : ",", count, kind);
    return text;
}

} // namespace

std::string replay_command(const Discovery& discovery) {
    return "gradus fuzz --replay " + for_shell(discovery.record_path);
}

std::string to_progress(const Summary& summary) {
    return fmt::format("{} in {:.1f} s, {} ran, {} built natively, {}", counted(summary.mutants, "mutant"),
                       summary.seconds, summary.ran, summary.built,
                       counted(summary.discoveries.size(), "finding"));
}

std::string to_text(const Summary& summary) {
    std::string text;
    for (const Discovery& discovery : summary.discoveries)
        text += describe(discovery) + "\n";
    text += fmt::format("{:<16}  {:>7}  {}\n", "outcome", "mutants", "by kind");
    for (size_t index = 0; index < outcome_names.size(); ++index)
        text += fmt::format("{:<16}  {:>7}{}\n", outcome_names[index], summary.outcomes[index].mutants,
                            kinds_of(summary.outcomes[index]));
    return text + fmt::format("\nseed {}: {}\n", summary.seed, to_progress(summary));
}

std::string to_junit(const Summary& summary) {
    namespace tree = boost::property_tree;
    tree::ptree document;
    tree::ptree& suite = document.add_child("testsuites.testsuite", {});
    size_t failures = 0;
    for (size_t index = 0; index < property_statements.size(); ++index) {
        const auto property = static_cast<Property>(index);
        tree::ptree& test = suite.add_child("testcase", {});
        test.put("<xmlattr>.classname", "fuzz");
        test.put("<xmlattr>.name", heading(property));
        std::string findings;
        for (const Discovery& discovery : summary.discoveries)
            findings += discovery.finding.property == property ? describe(discovery) : "";
        if (!findings.empty()) {
            ++failures;
            test.put("failure", findings).put("<xmlattr>.message", findings.substr(0, findings.find('\n')));
        }
    }
    suite.put("<xmlattr>.name", fmt::format("gradus fuzz --seed {}", summary.seed));
    suite.put("<xmlattr>.tests", property_statements.size());
    suite.put("<xmlattr>.failures", failures);
    suite.put("<xmlattr>.time", fmt::format("{:.3f}", summary.seconds));
    suite.put("system-out", to_progress(summary));
    std::ostringstream xml;
    tree::write_xml(xml, document, tree::xml_writer_make_settings<std::string>(' ', 2));
    return xml.str();
}

} // namespace gradus::pbt
