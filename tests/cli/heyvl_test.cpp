// HeyVL files that are odd or bad. tests/cases/heyvl has the verdicts.
#include "tests/support/repeated.h"
#include "tests/support/sandbox.h"

#include <gmock/gmock.h>

#include <regex>

namespace gradus::tests {
namespace {

Outcome verify_heyvl(const std::string& text) {
    const Sandbox sandbox;
    sandbox.write("an input.heyvl", text);
    return sandbox.gradus({"verify", "an input.heyvl"});
}

TEST(HeyvlInput, LineEndsAndByteOrderMarkChangeNothing) {
    const std::string text = "// café\nproc f(x: UInt) -> ()\n\tpost ?(x < 3)\n{}\n";
    const Outcome clean = verify_heyvl(text);
    EXPECT_THAT(clean.err, testing::HasSubstr(":3:7: error: the claim of 'f' is false"));
    EXPECT_EQ(verify_heyvl("\xEF\xBB\xBF" + std::regex_replace(text, std::regex("\n"), "\r\n")).err,
              clean.err);
}

TEST(HeyvlInput, HugeLiteralsAreExact) {
    const std::string nines(20'000, '9');
    EXPECT_EQ(verify_heyvl("proc f() -> () post ?(" + nines + " + 1 == 1" + std::string(20'000, '0') + ") {}")
                  .status,
              0);
    EXPECT_EQ(verify_heyvl("coproc f() -> () pre 0." + nines + " post 1 {}").status, 1);
    EXPECT_THAT(verify_heyvl("proc f() -> (x: UInt) post x { x = unif(0, " + nines + ") }").err,
                testing::HasSubstr("[undecided]"));
}

TEST(HeyvlInput, DeepNestingIsReadOrRefused) {
    const auto nested = [](size_t depth) {
        return "proc f(b: Bool) -> () {" + repeated("if b {", depth) + "assert ?" + repeated("(", depth) +
               "b" + repeated(")", depth) + repeated("} else {}", depth) + "}";
    };
    EXPECT_EQ(verify_heyvl(nested(5'000)).status, 0);
    EXPECT_THAT(verify_heyvl(nested(60'000)).err, testing::HasSubstr("nested more than"));
}

TEST(HeyvlInput, BranchesInSequenceAreMerged) {
    std::string body;
    for (int i = 0; i < 40; ++i)
        body += "if select(l, " + std::to_string(i) + ") { s = 2 * s + 1 } else { s = 2 * s }\n";
    EXPECT_EQ(verify_heyvl("proc f(l: []Bool) -> (s: UInt) post ?(s > 0) { s = 1\n" + body + "}").status, 0);
}

TEST(HeyvlInput, AFunctionMayTakeManyLists) {
    std::string parameters, sum = "0";
    for (int i = 0; i < 300; ++i) {
        parameters += "l" + std::to_string(i) + ": []Int, ";
        sum += " + w(l" + std::to_string(i) + ")";
    }
    const auto claiming = [&](const std::string& premise, const std::string& claim) {
        return verify_heyvl("domain D { func w(l: []Int): UInt }\nproc f(" + parameters + ") -> () pre ?(" +
                            sum + " <= 1 && " + premise + ") post ?(" + claim + ") {}");
    };
    EXPECT_EQ(claiming("len(l150) == 0 && len(l299) == 0", "w(l150) == w(l299)").status, 0);
    EXPECT_THAT(claiming("len(l150) == 1 && len(l299) == 1", "w(l150) == w(l299)").err,
                testing::HasSubstr("the claim of 'f' is false"));
}

TEST(HeyvlInput, OneProcedureAloneTrustsItsCallees) {
    const Sandbox sandbox;
    sandbox.write("a.heyvl", "proc lemma() -> () post ?(false) {}\nproc unused() -> () {}\n"
                             "proc f() -> () post ?(false) { lemma(); f() }\n");
    const Outcome alone = sandbox.gradus({"verify", "a.heyvl", "--function", "f"});
    EXPECT_EQ(alone.status, 0);
    EXPECT_THAT(alone.out, testing::HasSubstr("procedures that are not verified: lemma\n"));
    const Outcome whole = sandbox.gradus({"verify", "a.heyvl"});
    EXPECT_EQ(whole.status, 1);
    EXPECT_THAT(whole.out, testing::Not(testing::HasSubstr("trusted")));
}

TEST(HeyvlInput, ErrorsNameTheirPlace) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"proc f(x: UInt) -> () { x = 1 }", "1:25: error: the input 'x' cannot be changed"},
        {"proc f() -> (x: UInt) pre x {}", "cannot mention the output 'x'"},
        {"proc f(i: Int) -> () post i + 0.5 {}", "cannot combine Int with UReal"},
        {"proc f() -> () post [true] / 2 {}", "cannot combine EUReal with UInt"},
        {"proc f() -> () post ?(1 < 2 < 3) {}", "comparisons do not chain"},
        {"proc f() -> () { while true {} }", "a loop needs a proof rule"},
        {"proc f() -> () { var x: Int = unif(0, 1) }", "'unif' gives UInt, but 'x' is Int"},
        {"proc f() -> () { var x: Bool; var x: Bool }", "already declared"},
        {"proc f() -> () { g() } coproc g() -> ()", "a proc cannot call the coproc 'g'"},
        {"proc f() -> () { @past(1, 2, 1) while false {} }", "0 < ε < K"},
        {"proc f() -> () { @k_induction(0, 1) while false {} }", "at least 1"},
        {"proc f() -> () post g() {} domain D { func g(): UInt }", "'g' is not declared here"},
        {"domain D { axiom a 1 < 2 }", "mentions no function"},
        {"domain D { func g(x: D): Bool axiom a forall x: D, y: D @trigger(g(x)). g(y) }",
         "does not mention 'y'"},
        {"proc f() -> () { /* /* */ }", "never ends"},
        {"proc f() -> () { if true {}", "expected 'else', but the file ends"},
    };
    for (const auto& [text, message] : cases) {
        const Outcome outcome = verify_heyvl(text);
        EXPECT_EQ(outcome.status, 2) << text;
        EXPECT_THAT(outcome.err, testing::HasSubstr(message));
    }
}

} // namespace
} // namespace gradus::tests
