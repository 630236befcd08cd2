#include "driver/diagnostic_printer.h"
#include "driver/json.h"
#include "driver/report.h"

#include <gmock/gmock.h>

namespace gradus::driver {
namespace {

using testing::HasSubstr;

std::string render(const ir::Diagnostic& diagnostic, bool uses_colour = false) {
    std::ostringstream out;
    DiagnosticPrinter(out, uses_colour).print(diagnostic);
    return out.str();
}

/// What follows the message when `marked`, which must occur in `line`, is the place.
std::string excerpt(const std::string& line, const std::string& marked) {
    const ir::SourceFile file{.path = "a.c", .text = line};
    const auto column = static_cast<unsigned>(line.find(marked) + 1);
    const std::string text = render({.location = {&file, 1, column, static_cast<unsigned>(marked.size())}});
    return text.substr(text.find('\n') + 1);
}

TEST(DiagnosticPrinter, ShowsTheLineAndThenTheNotes) {
    const ir::SourceFile file{.path = "a.c", .text = "//@ ensures x > 0;\r\nreturn x;\r\n"};
    EXPECT_EQ(render({.id = "ensures",
                      .location = {&file, 1, 13, 5},
                      .message = "may not hold",
                      .notes = {{ir::Note::Kind::Note, "on returning here", {&file, 2, 1, 400}},
                                {ir::Note::Kind::Counterexample, "x = 0"},
                                {ir::Note::Kind::Hint, "begin the clause with `? &&`"}}}),
              "a.c:1:13: error: may not hold [ensures]\n"
              "    1 | //@ ensures x > 0;\n"
              "      |             ^~~~~\n"
              "a.c:2:1: note: on returning here\n"
              "    2 | return x;\n"
              "      | ^~~~~~~~~\n"
              "  counterexample: x = 0\n"
              "  hint: begin the clause with `? &&`\n");
}

TEST(DiagnosticPrinter, SaysAsMuchOfThePlaceAsItKnows) {
    const ir::SourceFile file{.path = "a.c", .text = "x"};
    EXPECT_EQ(render({.message = "m"}), "gradus: error: m\n");
    EXPECT_EQ(render({.location = {&file}, .message = "m"}), "a.c: error: m\n");
    EXPECT_EQ(render({.location = {&file, 9, 1}, .message = "m"}), "a.c:9:1: error: m\n");
    EXPECT_EQ(render({.location = {&file, 1, 9}, .message = "m"}),
              "a.c:1:9: error: m\n    1 | x\n      |  ^\n");
}

TEST(DiagnosticPrinter, TheCaretFollowsTabsAndWideCharacters) {
    EXPECT_EQ(excerpt("\ta\t+ b", "a\t+"), "    1 |         a       + b\n"
                                           "      |         ^~~~~~~~~\n");
    EXPECT_EQ(excerpt("é e\u0301 漢字 x", "漢字"), "    1 | é e\u0301 漢字 x\n"
                                                   "      |     ^~~~\n");
}

TEST(DiagnosticPrinter, EscapesWhatATerminalWouldActOn) {
    using namespace std::string_literals;
    EXPECT_EQ(excerpt("\x1b\0\xFF\u202E x \xE2"s, "x"), "    1 | <U+001B><U+0000><FF><U+202E> x <E2>\n"
                                                        "      |                              ^\n");
    EXPECT_EQ(render({.message = "a\x1b[2J"}), "gradus: error: a<U+001B>[2J\n");
}

TEST(DiagnosticPrinter, ClipsALongLineAroundTheCaret) {
    const std::string filler(5000, '.');
    EXPECT_EQ(excerpt(filler + "x" + filler, "x"), "    1 | " + filler.substr(0, 63) + "x" +
                                                       filler.substr(0, 102) + "\n      | " +
                                                       std::string(63, ' ') + "^\n");
}

TEST(DiagnosticPrinter, ClippingSplitsNoCharacter) {
    std::string filler;
    while (filler.size() < 1000)
        filler += "漢";
    EXPECT_THAT(excerpt(filler + " xy " + filler, "xy"), testing::Not(HasSubstr("<")));
}

TEST(DiagnosticPrinter, UsesColourWhenAsked) {
    EXPECT_THAT(render({.message = "m"}, /*uses_colour=*/true), HasSubstr("\x1b[1;31merror:\x1b[0m"));
}

/// A function `list` that stays checked, a predicate `list` that fails, and two functions with no obligation.
class Reports : public testing::Test {
protected:
    Reports() {
        module.file = &file;
        const auto define = [&](const std::string& name, unsigned line, bool is_in_system_header) {
            module.functions.push_back({.source_name = name,
                                        .location = {&file, line, 1},
                                        .is_in_system_header = is_in_system_header,
                                        .body = ir::Body()});
        };
        define("list", 5, false);
        define("été", 3, false);
        define("bswap", 1, true);
        module.add({.kind = ir::ObligationKind::Overflow, .function = "list", .text = "\"\xFF\""});
        const ir::ObligationId read = module.add({.kind = ir::ObligationKind::Predicate, .function = "list"});
        module.predicates.push_back({.name = "list", .location = {&file, 2, 1}, .framing = {{0, read}}});
        verdicts.of_obligation = {{ir::Status::Checked}, {ir::Status::Failed}};
    }

    ir::SourceFile file{.path = "a.c"};
    ir::Module module;
    ir::Verdicts verdicts;
};

TEST_F(Reports, TheTableIsInSourceOrderAndKeepsPredicatesApart) {
    EXPECT_EQ(to_table(make_report(module, verdicts, std::nullopt)),
              "function        proved  checked  failed  checks left\n"
              "predicate list       0        0       1\n"
              "été                  0        0       0\n"
              "list                 0        1       0  1 overflow\n"
              "total                0        1       1  1 overflow\n");
}

TEST_F(Reports, AFailedPredicateShowsBesideTheChosenFunction) {
    const Report report = make_report(module, verdicts, "été");
    ASSERT_EQ(report.size(), 2);
    EXPECT_TRUE(report[0].is_predicate);
    EXPECT_EQ(report[1].name, "été");
}

TEST(JsonText, EscapesQuotesAndReplacesInvalidUtf8) {
    EXPECT_EQ(on_one_line("\"\xFF\""), "\"\\\"\uFFFD\\\"\"");
}

} // namespace
} // namespace gradus::driver
