#include "tests/cli/command_line_test.h"

namespace gradus::tests {
namespace {

class CMakePackage : public CommandLineTest {
protected:
    /// `targets` follow `find_package`. The project's own compiler is GCC.
    [[nodiscard]] Outcome configure(const std::string& targets,
                                    const std::string& generator = "Ninja") const {
        write("my project/CMakeLists.txt",
              "cmake_minimum_required(VERSION 3.16)\nproject(Sample C)\nfind_package(Gradus 0.1 REQUIRED)\n" +
                  targets);
        write("my project/last.c", "int last(int *a, int n) { return a[n]; }\n");
        write("my project/main.c",
              "#include <stdlib.h>\nint last(int *, int);\n"
              "int main(int n, char **v) { (void)v; return last(calloc(2, 4), n) * 0; }\n");
        return run({"cmake", "-S", "my project", "-B", "out", "-G", generator, "-DCMAKE_C_COMPILER=gcc",
                    "-DCMAKE_C_COMPILER_WORKS=ON", std::string("-DCMAKE_PREFIX_PATH=") + GRADUS_BUILD_DIR});
    }

    [[nodiscard]] Outcome build() const { return run({"cmake", "--build", "out"}); }

    static auto Succeeds() { return testing::Field("status", &Outcome::status, 0); }
    static auto CatchesTheOverrun() {
        return Ends(check_failed, "", HasSubstr("last.c:1:34: check failed: ownership"));
    }
};

TEST_F(CMakePackage, ChecksALibraryOfAnyKindInsideAnUncheckedProgram) {
    ASSERT_THAT(configure(R"(
        set(CMAKE_POSITION_INDEPENDENT_CODE ON)
        foreach(kind STATIC SHARED OBJECT)
            add_library(last_${kind} ${kind} last.c)
            target_link_libraries(last_${kind} m)
            add_executable(${kind} main.c)
            target_link_libraries(${kind} PRIVATE last_${kind})
        endforeach()
        add_library(Sample::last ALIAS last_STATIC)
        gradus_enable_checks(Sample::last last_SHARED last_OBJECT)
        set_property(TARGET last_STATIC PROPERTY C_COMPILER_LAUNCHER env)
        install(TARGETS STATIC))"),
                Succeeds());
    ASSERT_THAT(build(), Succeeds());
    ASSERT_THAT(run({"cmake", "--install", "out", "--prefix", "prefix"}), Succeeds());
    for (const std::string program : {"out/STATIC", "out/SHARED", "out/OBJECT", "prefix/bin/STATIC"}) {
        EXPECT_THAT(run({program}), Prints("")) << program;
        EXPECT_THAT(run({program, "2"}), CatchesTheOverrun()) << program;
    }
}

TEST_F(CMakePackage, TakesGccFlagsAndFollowsTheMode) {
    ASSERT_THAT(configure(R"(
        add_executable(program main.c last.c)
        target_compile_options(program PRIVATE -O2 -Wall -Wlogical-op -Werror -flto -fno-fat-lto-objects -fno-tree-vrp -fanalyzer)
        target_precompile_headers(program PRIVATE <stdio.h>)
        gradus_enable_checks(program))",
                          "Unix Makefiles"),
                Succeeds());
    ASSERT_THAT(build(),
                Ends(0, testing::_, HasSubstr("left out, as a checked build cannot take it: -fanalyzer")));
    EXPECT_THAT(run({"out/program", "2"}), CatchesTheOverrun());

    write("my project/last.c", "//@ requires true;\nint last(int *a, int n) { return a[n]; }\n");
    ASSERT_THAT(run({"cmake", "-DGRADUS_MODE=dynamic", "out"}), Succeeds());
    EXPECT_THAT(build(), Succeeds());
    ASSERT_THAT(run({"cmake", "-DGRADUS_MODE=gradual", "out"}), Succeeds());
    EXPECT_THAT(build(), Ends(2, testing::_, HasSubstr("last.c:2:34: error: ")));
}

TEST_F(CMakePackage, WorksWithUnityBuildsCoverageAndProfiles) {
    ASSERT_THAT(configure(R"(
        set(GRADUS_PROFILE ON)
        add_executable(program main.c last.c)
        set_property(TARGET program PROPERTY UNITY_BUILD ON)
        gradus_enable_checks(program))"),
                Succeeds());
    ASSERT_THAT(build(), Succeeds());
    EXPECT_THAT(run({"out/program"}), Prints(""));
    EXPECT_THAT(list("."), testing::Contains("gradus.profile"));
    write("my project/last.c", "//@ requires true;\nint last(int *a, int n) { return a[n]; }\n");
    EXPECT_THAT(build(), Ends(1, HasSubstr("last.c:2:34: error: "), ""));

    EXPECT_THAT(run({GRADUS_PROGRAM "-cc", "--instead-of", "ccache", "gcc", "--coverage", "-mtune=intel",
                     "-c", "my project/main.c"}),
                Prints(""));
    EXPECT_THAT(list("."), testing::Contains("main.gcno"));
}

TEST_F(CMakePackage, RefusesWhatItCannotCheck) {
    EXPECT_THAT(
        configure(
            "add_library(a OBJECT last.c)\nadd_library(b $<TARGET_OBJECTS:a>)\ngradus_enable_checks(b)"),
        Ends(0, testing::_, HasSubstr("'b' has no C file of its own")));
    EXPECT_THAT(configure("gradus_enable_checks(nothing)"),
                Ends(1, testing::_, HasSubstr("no target 'nothing'")));
    EXPECT_THAT(configure("add_library(a last.c)\ngradus_enable_checks(a MODE fast)"),
                Ends(1, testing::_, HasSubstr("mode is 'fast'")));
    EXPECT_THAT(configure("add_library(a INTERFACE)\ngradus_enable_checks(a)"),
                Ends(1, testing::_, HasSubstr("'a' compiles nothing")));
}

} // namespace
} // namespace gradus::tests
