// Bad and untidy input, and bad usage.
#include "tests/cli/command_line_test.h"

#include <boost/algorithm/string/replace.hpp>

namespace gradus::tests {
namespace {

class Input : public CommandLineTest {
protected:
    void expect_every_command_refuses(const std::string& file, const std::string& reason) {
        EXPECT_THAT(gradus({"verify", file}), IsRefused(reason));
        EXPECT_THAT(gradus({"build", file, "-o", "program"}), IsRefused(reason));
        EXPECT_THAT(gradus({"run", "--mode", "dynamic", file}), IsRefused(reason));
        EXPECT_FALSE(exists(path("program")));
    }
};

TEST_F(Input, HelpAndVersionSucceed) {
    EXPECT_THAT(gradus({"--help"}), Ends(0, HasSubstr("Example:"), ""));
    EXPECT_THAT(gradus({"--version"}), Ends(0, ContainsRegex("^gradus [0-9.]+\n$"), ""));
}

TEST_F(Input, BadUsageIsRefused) {
    write("a.c", hello_program);
    EXPECT_THAT(gradus({}), IsRefused("no command"));
    EXPECT_THAT(gradus({"verify", "--quick", "a.c"}), IsRefused("unknown option '--quick'"));
    EXPECT_THAT(gradus({"verify", "-fno-such-flag", "a.c"}), IsRefused("-fno-such-flag"));
    EXPECT_THAT(gradus({"run", "-std=c3000", "a.c"}), IsRefused("c3000"));
}

TEST_F(Input, ANumberOutOfRangeIsRefusedWithItsLimits) {
    EXPECT_THAT(gradus({"fuzz", "--native", "101"}), IsRefused("'101' is not a number from 0 to 100"));
}

TEST_F(Input, AMissingFileIsRefused) {
    expect_every_command_refuses("absent.c", "absent.c");
    EXPECT_THAT(gradus({"run", "--mode", "plain", "absent.c"}), IsRefused("absent.c"));
    EXPECT_THAT(gradus({"run", "--mode", "plain", "absent.c0"}), IsRefused("absent.c0"));
}

TEST_F(Input, AFolderIsRefused) {
    write("folder.c/a.c", hello_program);
    expect_every_command_refuses("folder.c", "folder.c");
}

TEST_F(Input, AnEmptyFileIsRefused) {
    write("nothing.c", "");
    expect_every_command_refuses("nothing.c", "empty");
}

TEST_F(Input, ABinaryFileIsRefusedBriefly) {
    write("blob.c", read_file("/bin/sh"));
    expect_every_command_refuses("blob.c", "blob.c");
    EXPECT_LT(gradus({"verify", "blob.c"}).err.size(), 1000);
}

TEST_F(Input, EveryTypeErrorIsNamed) {
    write("a.c", "struct s { int x; };\nint f(struct s v) { return v; }\nint g(void) { return y; }\n");
    expect_every_command_refuses("a.c", "a.c:2:28: error: ");
    EXPECT_THAT(gradus({"verify", "a.c"}), IsRefused("a.c:3:22: error: "));
}

TEST_F(Input, AMalformedAnnotationIsRefused) {
    write("a.c", "int f(int x)\n//@ requires x > ;\n{ return x; }\n");
    expect_every_command_refuses("a.c", "a.c:2:18: error: ");
}

TEST_F(Input, AVeryDeeplyNestedAnnotationIsRefusedBriefly) {
    constexpr size_t depth = 100'000;
    for (const std::string& formula : {std::string(depth, '(') + "x" + std::string(depth, ')'),
                                       std::string(depth, '!') + "x", std::string(depth, '(')}) {
        write("a.c", "int f(int x)\n//@ requires " + formula + ";\n{ return x; }\n");
        const Outcome outcome = gradus({"verify", "a.c"});
        EXPECT_THAT(outcome, IsRefused("a.c:2:"));
        EXPECT_LT(outcome.err.size(), 2000);
    }
}

TEST_F(Input, LineEndsAndAByteOrderMarkChangeNothing) {
    write("a.c", wrong_program);
    const Outcome verified = gradus({"verify", "a.c"});
    const Outcome ran = gradus({"run", "--mode", "dynamic", "a.c"});
    write("a.c", "\xEF\xBB\xBF" + boost::replace_all_copy(wrong_program, "\n", "\r\n"));
    EXPECT_THAT(gradus({"verify", "a.c"}), Ends(1, verified.out, verified.err));
    EXPECT_THAT(gradus({"run", "--mode", "dynamic", "a.c"}), Ends(check_failed, "", ran.err));
}

TEST_F(Input, TabsAndAccentsChangeNoVerdict) {
    write("a.c", wrong_program);
    const Outcome clean = gradus({"verify", "a.c"});
    write("a.c", boost::replace_all_copy(boost::replace_all_copy(wrong_program, " ", "\t"), "x\t",
                                         "x\t/* déjà */\t"));
    EXPECT_THAT(gradus({"verify", "a.c"}), Ends(1, clean.out, HasSubstr("a.c:3:13: error: ")));
}

TEST_F(Input, AnyCharacterMayStandInAPath) {
    for (const std::string file : {"mes fichiers/été 1.c", "100%s \"q\" \\ $(x) ?\?/*/a.c", "@a.c"}) {
        write(file, wrong_program);
        EXPECT_THAT(gradus({"verify", file}), Ends(1, testing::_, HasSubstr(file + ":3:13: error: ")));
        EXPECT_THAT(gradus({"run", "--mode", "dynamic", file}),
                    Ends(check_failed, "", HasSubstr(file + ":3:13: check failed: ensures")));
        EXPECT_THAT(gradus({"build", "--mode", "plain", file, "-o", file + " out"}), Prints(""));
        EXPECT_THAT(run({path(file + " out")}), Prints(""));
    }
}

TEST_F(Input, UntidyC0RunsInEveryMode) {
    write("é a.c0", "\xEF\xBB\xBF#use <conio>\r\nint main() {\r\n\tprintint(42);\r\n\treturn 1;\r\n}\r\n");
    for (const std::string& mode : modes)
        EXPECT_THAT(gradus({"run", "--mode", mode, "é a.c0"}), Ends(0, testing::StartsWith("42"), ""))
            << mode;
}

} // namespace
} // namespace gradus::tests
