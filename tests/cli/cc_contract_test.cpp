// A contract in a header binds files that are built apart.
#include "tests/cli/cc_fixture.h"

namespace gradus::tests {
namespace {

const std::string take_header = R"(int take(int *stock, int count)
//@ requires acc(*stock) && 0 <= count && count <= *stock;
//@ ensures acc(*stock) && \result == count;
;
)";

const std::string take_source = R"(#include "take.h"
int take(int *stock, int count) { *stock -= count; return count; }
)";

/// Given an argument, it takes too much on line 4.
const std::string take_caller = R"(#include "take.h"
int main(int count, char **arguments) {
    int stock = 1;
    return take(&stock, count) + stock - 1;
}
)";

class CcContract : public CcTest {
protected:
    void SetUp() override {
        write("take.h", take_header);
        write("take.c", take_source);
        write("main.c", take_caller);
    }

    void expect_stop(const Arguments& link, const std::string& where, const std::string& kind) const {
        ASSERT_THAT(cc(link), IsSilent());
        EXPECT_THAT(run({"./a.out"}), IsSilent());
        EXPECT_THAT(run({"./a.out", "more"}), FailsCheck(where, kind));
    }
};

TEST_F(CcContract, HoldsBetweenFilesOfAnyModes) {
    for (const std::string& mode : modes) {
        ASSERT_THAT(cc_in(mode, {"-c", "take.c", "-o", "take_" + mode + ".o"}), IsSilent());
        ASSERT_THAT(cc_in(mode, {"-c", "main.c", "-o", "main_" + mode + ".o"}), IsSilent());
    }
    expect_stop({"main_gradual.o", "take_gradual.o"}, "main.c:4", "requires");
    expect_stop({"main_gradual.o", "take_dynamic.o"}, "main.c:4", "requires");
    expect_stop({"main_dynamic.o", "take_gradual.o"}, "main.c:4", "requires");
    expect_stop({"main_gradual.o", "take_plain.o"}, "main.c:4", "requires");
    expect_stop({"main_plain.o", "take_gradual.o"}, "take.h:2", "requires");
}

TEST_F(CcContract, BindsACallerThatSawAnOlderContractOrNone) {
    ASSERT_THAT(cc({"-c", "take.c"}), IsSilent());
    for (const char* older : {"", "//@ requires acc(*stock);\n//@ ensures acc(*stock);\n"}) {
        write("take.h", std::string(older) + "int take(int *stock, int count);\n");
        expect_stop({"main.c", "take.o"}, "take.h:2", "requires");
    }
}

TEST_F(CcContract, ACallerKeepsThePromiseOfAnOlderContract) {
    ASSERT_THAT(cc({"-c", "main.c"}), IsSilent());
    write("take.c",
          "//@ requires acc(*stock); ensures acc(*stock);\nint take(int *stock, int count) { return 7; }\n");
    ASSERT_THAT(cc({"main.o", "take.c"}), IsSilent());
    EXPECT_THAT(run({"./a.out"}), FailsCheck("take.h:3", "ensures"));
}

TEST_F(CcContract, TheResultOfUncheckedCodeIsTested) {
    write("wrong.c", "int take(int *stock, int count) { return 7; }\n");
    ASSERT_THAT(clang({"-c", "wrong.c"}), IsSilent());
    ASSERT_THAT(cc({"main.c", "wrong.o"}), IsSilent());
    EXPECT_THAT(run({"./a.out"}), FailsCheck("take.h:3", "ensures"));

    write("weak.c",
          take_caller +
              "__attribute__((weak)) int take(int *stock, int count) { *stock -= count; return count; }\n");
    expect_stop({"weak.c"}, "weak.c:4", "requires");
    ASSERT_THAT(cc({"weak.c", "wrong.o"}), IsSilent());
    EXPECT_THAT(run({"./a.out"}), FailsCheck("take.h:3", "ensures"));
}

TEST_F(CcContract, HoldsWhereAWeakBodyIsReplacedInAWholeProgram) {
    write("weak.c",
          take_caller + "__attribute__((weak)) int take(int *stock, int count) { return count; }\n");
    for (const char* mode : {"gradual", "dynamic"}) {
        ASSERT_THAT(gradus({"build", "--mode", mode, "weak.c", "take.c", "-o", "a.out"}), IsSilent());
        EXPECT_THAT(run({"./a.out"}), IsSilent());
        EXPECT_THAT(run({"./a.out", "more"}), FailsCheck("weak.c:4", "requires"));
    }
}

TEST_F(CcContract, HoldsAcrossASharedLibrary) {
    ASSERT_THAT(cc({"-shared", "-fPIC", "take.c", "-o", "libtake.so"}), IsSilent());
    expect_stop({"main.c", "./libtake.so"}, "main.c:4", "requires");
    ASSERT_THAT(clang({"main.c", "./libtake.so"}), IsSilent());
    EXPECT_THAT(run({"./a.out"}), IsSilent());
    EXPECT_THAT(run({"./a.out", "more"}), FailsCheck("take.h:2", "requires"));
}

TEST_F(CcContract, AFalseClaimInAHeaderStopsTheFileThatDefinesTheFunction) {
    write("take.c", "#include \"take.h\"\nint take(int *stock, int count) { return 7; }\n");
    EXPECT_THAT(cc({"-c", "take.c"}), Ends(1, "", HasSubstr("take.h:3")));
    write("main.c", "#include \"take.h\"\nint main(void) { int stock = 0; return take(&stock, 1); }\n");
    EXPECT_THAT(cc({"-c", "main.c"}), Ends(0, "", HasSubstr("warning")));
}

/// `outer` is proved, and only the last file of the chain tells whether its frame matters.
TEST_F(CcContract, AFrameIsMadeOnlyIfTheLinkedProgramCanReachATest) {
    write("chain.h", "extern int secret;\n//@ requires true; ensures true;\nvoid outer(void);\n"
                     "//@ requires true; ensures true;\nvoid middle(void);\n"
                     "//@ requires ?; ensures true;\nvoid peek(void);\n");
    write("main.c", "#include \"chain.h\"\nint secret;\nint main(void) { outer(); return 0; }\n");
    write("outer.c", "#include \"chain.h\"\n//@ requires true; ensures true;\nstatic void step(void) { "
                     "middle(); }\nvoid outer(void) { step(); }\n");
    write("proved.c", "#include \"chain.h\"\nvoid middle(void) {}\n");
    write("open.c", "#include \"chain.h\"\nvoid middle(void) { peek(); }\n");
    write("peek.c", "#include \"chain.h\"\nvoid peek(void) { secret = 1; }\n");
    ASSERT_THAT(cc({"-c", "main.c", "outer.c", "proved.c", "open.c", "peek.c"}), IsSilent());

    ASSERT_THAT(cc({"main.o", "outer.o", "open.o", "peek.o", "-Wl,--gc-sections"}), IsSilent());
    EXPECT_THAT(run({"./a.out"}), FailsCheck("peek.c:2", "ownership"));
    ASSERT_THAT(cc({"main.o", "outer.o", "proved.o", "peek.o"}), IsSilent());
    EXPECT_THAT(run({"gdb", "-nx", "-batch", "-ex", "break gradus_begin_walk", "-ex", "run", "a.out"}).out,
                HasSubstr("exited normally"));
}

TEST_F(CcContract, DiffersWhereAStaticVariableThatItNamesDoes) {
    write("get.c", "#include \"get.h\"\nint get(int i) { return i; }\n");
    write("main.c", "#include \"get.h\"\nint main(int count, char **arguments) { return get(count) - 1; }\n");
    for (const std::string storage : {"static const", "static"}) {
        write("get.h", storage + " int limit = LIMIT;\n//@ requires ? && i < limit;\nint get(int i);\n");
        ASSERT_THAT(cc({"-c", "-DLIMIT=2", "get.c"}), IsSilent());
        expect_stop({"-DLIMIT=3", "main.c", "get.o"}, "get.h:2", "requires");
    }
}

} // namespace
} // namespace gradus::tests
