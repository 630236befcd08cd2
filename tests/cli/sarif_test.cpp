#include "tests/cli/command_line_test.h"

#include "ir/obligation.h"

#include <nlohmann/json.hpp>

namespace gradus::tests {
namespace {

class Sarif : public CommandLineTest {
protected:
    [[nodiscard]] nlohmann::json run_of(Arguments arguments, int status) const {
        arguments.insert(arguments.begin(), {"verify", "--format", "sarif"});
        const Outcome outcome = gradus(arguments);
        EXPECT_THAT(outcome, Ends(status, testing::_, ""));
        const auto log = nlohmann::json::parse(outcome.out);
        EXPECT_EQ(log.at("version"), "2.1.0");
        return log.at("runs").at(0);
    }
};

TEST_F(Sarif, AnErrorHasItsRulePlaceNotesAndCounterexample) {
    write("my src/café.c", wrong_program);
    const auto run = run_of({path("my src/café.c")}, 1);
    ASSERT_EQ(run.at("results").size(), 1);
    const auto& result = run.at("results").at(0);
    EXPECT_EQ(result.at("ruleId"), "ensures");
    EXPECT_EQ(result.at("level"), "error");
    EXPECT_THAT(result.at("message").at("text").get<std::string>(), HasSubstr("\ncounterexample: "));
    EXPECT_EQ(result.at("locations"), R"([{"physicalLocation": {
        "artifactLocation": {"uri": "my%20src/caf%C3%A9.c", "uriBaseId": "SRCROOT"},
        "region": {"startLine": 3, "startColumn": 13, "endColumn": 29}}}])"_json);
    EXPECT_EQ(result.at("/relatedLocations/0/physicalLocation/region/startLine"_json_pointer), 5);
    EXPECT_THAT(run.at("/originalUriBaseIds/SRCROOT/uri"_json_pointer).get<std::string>(),
                testing::MatchesRegex("file:///.*/work/"));
    EXPECT_EQ(run.at("invocations"), R"([{"executionSuccessful": true, "exitCode": 1}])"_json);
    EXPECT_EQ(run.at("properties").at("failed"), 1);
}

TEST_F(Sarif, ListsRemainingChecksIfAskedWithColumnsInUtf16) {
    write("a.c", "\xEF\xBB\xBFint f(int *p) { /* é😀 */ return *p; }\r\n");
    EXPECT_EQ(run_of({"a.c"}, 0).at("results"), nlohmann::json::array());
    const auto check = run_of({"a.c", "--show-checks"}, 0).at("results").at(0);
    EXPECT_EQ(check.at("kind"), "open");
    EXPECT_EQ(check.at("level"), "none");
    EXPECT_EQ(check.at("/locations/0/physicalLocation/region"_json_pointer),
              R"({"startLine": 1, "startColumn": 34, "endColumn": 36})"_json);
}

TEST_F(Sarif, SourceTextIsNoPlaceholderAndNoLink) {
    write("a.c", "int f(int (**h)(int)) { return 1 / h[0]((int){0}); }\n");
    std::vector<std::string> texts;
    for (const auto run = run_of({"a.c", "--show-checks"}, 0); const auto& result : run.at("results"))
        texts.push_back(result.at("message").at("text"));
    EXPECT_THAT(texts, testing::Contains(R"(checked at run time: 1 / h\[0\]((int){{0}}))"));
}

TEST_F(Sarif, BadInputIsAFailedInvocation) {
    const auto run = run_of({"missing.c"}, 2);
    EXPECT_EQ(run.at("/invocations/0/executionSuccessful"_json_pointer), false);
    EXPECT_EQ(run.at("/results/0/ruleId"_json_pointer), "input");
}

TEST_F(Sarif, HasARuleForEachKindOfObligation) {
    write("a.c", hello_program);
    std::vector<std::string> ids;
    for (const auto run = run_of({"a.c"}, 0); const auto& rule : run.at("/tool/driver/rules"_json_pointer))
        ids.push_back(rule.at("id"));
    for (int kind = 0; kind <= static_cast<int>(ir::ObligationKind::Expectation); ++kind)
        EXPECT_THAT(ids, testing::Contains(ir::to_string(static_cast<ir::ObligationKind>(kind))));
}

TEST_F(Sarif, GoesToAFileBesideTheTextButNeverOverAnInput) {
    write("a.c", wrong_program);
    EXPECT_THAT(gradus({"verify", "a.c", "--format", "sarif", "-o", "a.sarif"}),
                Ends(1, HasSubstr("total"), HasSubstr("[ensures]")));
    EXPECT_EQ(read("a.sarif"), gradus({"verify", "a.c", "--format", "sarif"}).out);
    EXPECT_THAT(gradus({"verify", "a.c", "--format", "sarif", "-o", "a.c"}), IsRefused("cannot write 'a.c'"));
    EXPECT_EQ(read("a.c"), wrong_program);
    EXPECT_THAT(
        run({"sh", "-c", "\"$0\" verify a.c --format sarif -o /dev/stdout | cat", GRADUS_PROGRAM}).out,
        HasSubstr(read("a.sarif")));

    const std::string database = R"([{"directory": ".", "file": "a.c", "command": "cc -c a.c"}])";
    write("compile_commands.json", database);
    EXPECT_THAT(gradus({"verify", "-p", ".", "--format", "json", "-o", "compile_commands.json"}),
                Ends(2, testing::_, HasSubstr("it is an input")));
    EXPECT_EQ(read("compile_commands.json"), database);
}

} // namespace
} // namespace gradus::tests
