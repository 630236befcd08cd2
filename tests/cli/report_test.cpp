// `gradus report`: its page's data, its plots, and the page in a browser.
#include "tests/cli/report_fixture.h"

#include <regex>

namespace gradus::tests {
namespace {

using testing::Contains;
using testing::Key;

class ReportCommand : public ReportTest {
protected:
    /// The figures of each claim. Its verdict and its diagnostics must be those of `verify`.
    nlohmann::json plots_of(const std::string& body, const std::string& before = "") {
        write("a.c", "#include <gradus/random.h>\n#include <math.h>\n#include <stdlib.h>\n" + before +
                         "int main(void) {\n" + body + "\n}\n");
        const Outcome verified = gradus({"verify", "--format", "json", "a.c"});
        EXPECT_EQ(report({"a.c"}).status, verified.status);
        const auto words = [](const nlohmann::json& whole) {
            Arguments all;
            for (const nlohmann::json& diagnostic : whole.at("diagnostics")) {
                all.push_back(diagnostic.at("message"));
                for (const nlohmann::json& note : diagnostic.at("notes"))
                    all.push_back(note.at("message"));
            }
            return all;
        };
        const nlohmann::json index = block("index");
        EXPECT_EQ(words(index), words(nlohmann::json::parse(verified.out)));
        EXPECT_EQ(index.at("diagnostics").back().at("place").at(0),
                  index.at("claims").back().at("place").at(0));
        nlohmann::json figures = nlohmann::json::array();
        for (const nlohmann::json& claim : index.at("claims"))
            figures.push_back(claim.at("figures"));
        return figures;
    }

    /// By what the bars say of themselves. `bin` is a pattern.
    static int samples_in(const nlohmann::json& figure, const std::string& outcome,
                          const std::string& bin = "") {
        const std::string svg = figure.at("svg");
        const std::regex title(bin + ": the claim " + outcome + " in ([0-9]+)");
        int sum = 0;
        for (std::sregex_iterator each(svg.begin(), svg.end(), title); each != std::sregex_iterator(); ++each)
            sum += std::stoi((*each)[1]);
        return sum;
    }
};

TEST_F(ReportCommand, MarksEachStatusAndIsWrittenThoughAClaimFails) {
    write("api.h", "int checksum(int x);\nstatic inline int first(int *p) { return *p; }\n");
    write("a.c", wrong_program);
    write("b.c", "#include \"api.h\"\n#include <stdlib.h>\nvoid *f(void) {\nchecksum(1);\n"
                 "__asm__(\"\" ::: \"memory\");\nreturn malloc(1); }\nint g(int *p) { return first(p); }\n");
    EXPECT_THAT(report({"a.c", "b.c"}),
                Ends(1, ContainsRegex("^page.html: [0-9]+ proved, 1 checked, 1 failed\n$"),
                     HasSubstr("a.c:3:13: error")));
    for (const char* item :
         {"a.c:3 failed ensures", "a.c:5 proved overflow", "api.h:2 checked ownership",
          "api.h:1 trusted body not seen, with no contract", "b.c:4 trusted body not seen, with no contract",
          "b.c:5 trusted inline assembly in", "b.c:6 built-in built-in contracts"})
        EXPECT_THAT(items(), Contains(Key(item)));
    EXPECT_THAT(block("index")["diagnostics"][0]["notes"].dump(), HasSubstr("counterexample"));
    EXPECT_THAT(read("page.html"), Not(ContainsRegex("https?:|src=")));
}

TEST_F(ReportCommand, ShowsAnyTextAsText) {
    write("a.c", "\xEF\xBB\xBF// </script><!-- \xFF\f\r\n\t/* é😀 */ int f(int *p) { return *p; }\rint x;");
    ASSERT_EQ(report({"a.c"}).status, 0);
    EXPECT_EQ(block("text-0"),
              "// </script><!-- <FF><U+000C>\n        /* é😀 */ int f(int *p) { return *p; }\nint x;\n");
    EXPECT_EQ(block("items")[0][0], (nlohmann::json{0, 2, 38, 41, 43}));
}

TEST_F(ReportCommand, WritesNothingForBadInputUnlessAProjectHasGoodFiles) {
    write("good.c", "int f(int *p) { return *p; }\n");
    write("bad.c", "int g( {\n");
    write("page.html", "old");
    EXPECT_THAT(report({"good.c", "bad.c"}), IsRefused("bad.c:1"));
    EXPECT_THAT(report({"good.c", "--profile"}), IsRefused("cannot read 'gradus.profile'"));
    EXPECT_THAT(report({}), IsRefused("no C or C0 file"));
    EXPECT_THAT(gradus({"report", "good.c"}), IsRefused("-o FILE"));
    EXPECT_THAT(gradus({"report", "good.c", "-o", "bad.c"}), IsRefused("named like a source file"));
    EXPECT_THAT(report({"good.c", "--profile", "page.html"}), IsRefused("it is an input"));
    EXPECT_EQ(read("page.html"), "old");

    nlohmann::json commands;
    for (const std::string file : {"good.c", "bad.c"})
        commands.push_back({{"directory", path("").string()}, {"file", file}, {"command", "cc -c " + file}});
    write("compile_commands.json", commands.dump());
    EXPECT_THAT(report({"-p", "."}), Ends(2, HasSubstr("1 checked"), HasSubstr("bad.c:1")));
    EXPECT_THAT(items(), ElementsAre(Key("good.c:1 checked ownership")));
}

TEST_F(ReportCommand, PlotsWhatAClaimComparesUnderEachMethod) {
    const nlohmann::json plots = plots_of(R"(
    int die = gr_uniform_int(1, 4), other = gr_uniform_int(0, 1);
    //@ passert 1 < die && die <= 4, 0.7, 0.99;
    double sum = 0, x = gr_uniform(0, 1), y = gr_uniform(0, 1);
    for (int i = 0; i < 200; i++) sum += gr_uniform(0, 1);
    //@ passert sum < 110, 0.8, 0.99;
    //@ passert x * x < y, 0.9, 0.99;
    //@ passert other == 0 || die / other < 4, 0.8, 0.99;)");
    ASSERT_EQ(plots.size(), 4U);
    EXPECT_THAT(plots[0][0]["caption"], HasSubstr("exactly"));
    EXPECT_EQ(plots[0].size(), 2U);
    EXPECT_EQ(plots[0][1]["title"], "die");
    EXPECT_THAT(plots[0][1]["svg"], AllOf(HasSubstr(">&#62; 1<"), HasSubstr(">&#60;= 4<")));
    EXPECT_THAT(plots[0][1]["caption"], HasSubstr("The verdict does not rest on them"));
    EXPECT_NEAR(samples_in(plots[0][1], "breaks", ">1"), 2500, 200);
    EXPECT_EQ(samples_in(plots[0][1], "breaks", ">1") + samples_in(plots[0][1], "holds", ">[234]"), 10'000);

    EXPECT_THAT(plots[1][0]["caption"], HasSubstr("Gaussian"));
    EXPECT_NEAR(samples_in(plots[1][1], "breaks"), 71, 35);

    EXPECT_THAT(plots[2][0]["caption"], HasSubstr("samples of the network"));
    EXPECT_EQ(plots[2][1]["title"], "(x * x) - y");
    EXPECT_NEAR(samples_in(plots[2][1], "holds"), 6667, 200);

    EXPECT_THAT(plots[3][2]["caption"], HasSubstr("it is not evaluated"));
    EXPECT_NEAR(samples_in(plots[3][2], "holds"), 3750, 200);
}

TEST_F(ReportCommand, PlotsTheCompiledProgramWithoutMovingItsSourceOn) {
    const nlohmann::json plots = plots_of("int a = roll(), b = roll() % 2;\n"
                                          "//@ passert b == 0 || a / b < 5, 0.6, 0.99;\n"
                                          "//@ passert a < 1, 0.5, 0.99;",
                                          "GR_SOURCE int roll(void) { return rand() % 6; }\n");
    ASSERT_EQ(plots.size(), 2U);
    EXPECT_THAT(plots[0][2]["caption"],
                AllOf(HasSubstr("of the compiled program"), HasSubstr("not evaluated")));
    EXPECT_EQ(samples_in(plots[0][2], "breaks", ">[0-4]") + samples_in(plots[0][2], "holds", ">5"), 0);
    EXPECT_GT(samples_in(plots[0][2], "breaks", ">5"), 0);
    EXPECT_GT(samples_in(plots[1][1], "holds", ">0"), 0);
}

TEST_F(ReportCommand, WorksInABrowser) {
    const std::string odd = "// </script><img src=x onerror=alert(1)> \"&amp;";
    write("<b> #1%.c",
          odd + R"(
#include <gradus/random.h>
int wrong(void)
//@ ensures \result == 2;
{ return 1; }
int cold(int *p) { return *p; }
int hot(int n, int d);
int main(void) {
    double x = gr_uniform(0, 1);
    //@ passert x < 0.95, 0.9, 0.99;
    return hot(0, 1);
})" + std::string(30'000, '\n') +
              "int hot(int n, int d) { return n / d; }\n"
              "int half(int n) { return n / 2 + 1; } //@ function int up(int n) decreases n = up(n + 1);\n");
    ASSERT_THAT(gradus({"run", "--profile", "--mode", "dynamic", "<b> #1%.c"}), IsSilent());
    ASSERT_EQ(report({"<b> #1%.c", "--profile"}).status, 1);
    write("used.html", read("page.html") + "<script>" +
                           read_file(GRADUS_SOURCE_DIR "/tests/cli/report_browser.js") + "</script>");

    const std::string file = "#source/%3Cb%3E%20%231%25.c";
    const Outcome shown = run({GRADUS_SOURCE_DIR "/bench/browser.py", "used.html", file + ":30012"});
    ASSERT_EQ(shown.status, 0) << shown;
    const nlohmann::json seen = nlohmann::json::parse(shown.out);
    const auto texts = [&](const char* name) { return seen.at(name).get<Arguments>(); };
    ASSERT_THAT(texts("errors"), IsEmpty());
    EXPECT_THAT(texts("linked"), ElementsAre("30012", "?", "n / d"));
    EXPECT_EQ(seen["isInSight"], true);
    EXPECT_LT(seen["drawnLines"], 1000);
    EXPECT_THAT(texts("failed"), ElementsAre("✗", "✓"));
    EXPECT_THAT(texts("next"), ElementsAre(file + ":4", "error: ", "counterexample: ", "\\result == 2"));
    EXPECT_THAT(texts("odd"), ElementsAre(odd));
    EXPECT_THAT(texts("totals"), ElementsAre("2", "2", "1", "1"));
    EXPECT_THAT(texts("ranked"), ElementsAre("hot", "wrong", "cold", "main", "half"));
    EXPECT_THAT(texts("sorted"), ElementsAre("cold", "half", "hot", "main", "wrong"));
    EXPECT_THAT(texts("filtered"), ElementsAre("half", "wrong"));
    EXPECT_THAT(texts("thresholds"), ElementsAre("claimed: 0.9", "< 0.95"));
}

} // namespace
} // namespace gradus::tests
