#include "tests/cli/command_line_test.h"

namespace gradus::tests {
namespace {

using Lattice = CommandLineTest;

const std::string counting_program = R"(#include <stdio.h>
//@ requires 0 <= n && n < 100;
int twice(int n) { return 2 * n; }
int main(int argc, char** argv) {
    int stress = 1;
    printf("%d\n", twice(stress + argc - 1));
}
)";

/// Each run leaves a byte in a file, and from the third on it prints something else.
const std::string changing_program = R"(#include <stdio.h>
//@ requires true;
int main(void) {
    FILE* runs = fopen("runs", "a");
    fputc('.', runs);
    puts(ftell(runs) > 2 ? "late" : "early");
}
)";

TEST_F(Lattice, WritesItsRecordsAndLeavesNothingElse) {
    write("my count.c", counting_program);
    EXPECT_THAT(gradus({"lattice", "my count.c", "--paths", "1", "--timed", "1", "--repeat", "1", "--csv",
                        "a.csv", "--html", "a.html", "--size", "5", "--", "word"}),
                Ends(0, AllOf(HasSubstr("no breach; 4 verified"), HasSubstr("no breach; 4 passed")),
                     Not(HasSubstr("error"))));
    EXPECT_THAT(read("a.csv"),
                ContainsRegex("\n1,3,100.00,3,precision,twice,2,requires without '\\?',verified,passed,"
                              "[0-9]+,[0-9]+,0,[0-9.]+,[0-9.]+,[0-9.]+,\n$"));
    EXPECT_THAT(read("a.html"),
                AllOf(HasSubstr("stress = 5; arguments word"), HasSubstr("Gradual against dynamic")));
    EXPECT_THAT(list("."), testing::IsSubsetOf({"a.csv", "a.html", "my count.c", "tmp"}));
    EXPECT_THAT(list("tmp"), IsEmpty());
}

TEST_F(Lattice, WritesOutAVariant) {
    write("a.c", "\xEF\xBB\xBF" + counting_program);
    EXPECT_THAT(gradus({"lattice", "a.c", "--write", "1:3"}), Prints(counting_program));
    EXPECT_THAT(gradus({"lattice", "a.c", "--write", "2:0", "--size", "7", "-o", "b.c"}), Prints(""));
    EXPECT_THAT(read("b.c"), AllOf(HasSubstr("//@ requires ?;"), HasSubstr("int stress = 7;")));
    EXPECT_THAT(gradus({"lattice", "a.c", "--write", "1:4"}), IsRefused("steps from 0 to 3"));
    EXPECT_THAT(gradus({"lattice", "a.c", "--write", "1:0", "-o", "a.c"}), IsRefused("it is an input"));
}

TEST_F(Lattice, ReportsAndSavesABreach) {
    write("a.c", changing_program);
    EXPECT_THAT(
        gradus({"lattice", "a.c", "--paths", "1", "--timed", "1", "--no-interpreter"}),
        Ends(1, HasSubstr("BREACHED by 1 variant"),
             HasSubstr("the dynamic guarantee is breached at path 1, step 1: the gradual build prints")));
    EXPECT_EQ(read("lattice-findings/a-seed1-path1-step1.c"), changing_program);
}

TEST_F(Lattice, NeedsAProgramThatVerifiesAndPasses) {
    write("wrong.c", wrong_program);
    write("hello.c", hello_program);
    write("a.c", counting_program);
    write("a.csv", "kept");
    EXPECT_THAT(gradus({"lattice", "wrong.c", "--csv", "a.csv"}), Ends(1, "", HasSubstr("does not verify")));
    EXPECT_THAT(gradus({"lattice", "hello.c"}), IsRefused("no annotation that can be weakened"));
    EXPECT_THAT(gradus({"lattice", "a.c", "--size", "99", "--csv", "a.csv", "--", "word"}),
                IsRefused("does not pass its own run"));
    EXPECT_THAT(gradus({"lattice", "a.c", "--size", "1", "--size-name", "m"}), IsRefused("variable 'm'"));
    EXPECT_THAT(gradus({"lattice", "a.c", "--html", "hello.c"}), IsRefused("named like a source file"));
    EXPECT_THAT(gradus({"lattice", "a.c", "--csv", "a.csv", "--html", "./a.csv"}),
                IsRefused("the same file"));
    EXPECT_THAT(gradus({"lattice", "a.c", "--paths", "0"}), IsRefused("--paths"));
    EXPECT_EQ(read("a.csv"), "kept");
}

} // namespace
} // namespace gradus::tests
