#include "tests/cli/command_line_test.h"

#include <nlohmann/json.hpp>

namespace gradus::tests {
namespace {

class Project : public CommandLineTest {
protected:
    using Json = nlohmann::json;

    Project() {
        write("include/limit.h", "//@ requires true; ensures \\result == 7;\n"
                                 "static inline int limit(void) { return LIMIT; }\n");
        write("src/a.c", "#include <limit.h>\nint a(void) { return limit(); }\n");
        write("src/b.c", "#include \"../include/limit.h\"\nint b(void) { return limit(); }\n");
    }

    /// `command` is one string, or a list of them.
    void add(const std::string& file, const Json& command, const std::string& directory = "build") {
        entries.push_back({{"directory", path(directory)},
                           {"file", file},
                           {command.is_string() ? "command" : "arguments", command}});
        write("build/compile_commands.json", entries.dump());
    }

    void add_both() {
        add("../src/a.c", "cc -I../include -DLIMIT=7 -c ../src/a.c");
        add("b.c", {"cc", "-D", "LIMIT=7", "-c", "b.c"}, "src");
    }

    [[nodiscard]] Outcome verify(Arguments more = {}) const {
        more.insert(more.begin(), {"verify", "-p", "build"});
        return gradus(more);
    }

    Json entries = Json::array();
};

TEST_F(Project, ReportsAFunctionOfAHeaderOnce) {
    add_both();
    const std::string table = "function  proved  checked  failed\n"
                              "src/a.c:\n"
                              "  limit        1        0       0\n"
                              "  a            1        0       0\n"
                              "src/b.c:\n"
                              "  b            1        0       0\n"
                              "total          3        0       0\n";
    EXPECT_THAT(verify({"-j1"}), Prints(table));
    EXPECT_THAT(verify({"-j4", "--no-cache"}), Prints(table));
    EXPECT_THAT(gradus({"verify", "-p", "build/compile_commands.json"}), Prints(table));
}

TEST_F(Project, ReportsAContractWithItsDefinitionAlone) {
    write("zero.h", "//@ requires acc(*p);\n//@ ensures acc(*p) && *p == 0;\nvoid zero(int *p);\n");
    write("zero.c", "#include \"zero.h\"\nvoid zero(int *p) { *p = 1; }\n");
    write("call.c", "#include \"zero.h\"\nvoid call(void) { int x; zero(&x); }\n");
    const Json report = Json::parse(gradus({"verify", "call.c", "zero.c", "--format", "json"}).out);
    ASSERT_EQ(report["functions"].size(), 2);
    EXPECT_EQ(report["functions"][1]["file"], "zero.c");
    std::vector<std::pair<std::string, bool>> of_promise;
    for (const Json& each : report["obligations"])
        if (each["text"] == "*p == 0")
            of_promise.emplace_back(each["status"], each.value("framing", false));
    EXPECT_THAT(of_promise,
                testing::UnorderedElementsAre(std::pair("proved", true), std::pair("failed", false)));
}

TEST_F(Project, ReportsAnErrorInAHeaderOnce) {
    add_both();
    const Json report = Json::parse(verify({"-ULIMIT", "-DLIMIT=8", "--format", "json"}).out);
    EXPECT_EQ(report["summary"]["failed"], 1);
    ASSERT_EQ(report["diagnostics"].size(), 1);
    EXPECT_EQ(report["diagnostics"][0]["file"], "include/limit.h");
}

TEST_F(Project, AFileThatIsListedTwiceGetsItsWorstVerdicts) {
    add_both();
    add("b.c", "cc -DLIMIT=7 -fPIC -o b.pic.o -c b.c", "src");
    EXPECT_THAT(verify({"--stats", "--no-cache"}), Ends(0, testing::_, HasSubstr("functions: 4 verified")));
    add("b.c", "cc -DLIMIT=8 -c b.c", "src");
    EXPECT_THAT(verify(),
                Ends(1, ContainsRegex("limit +0 +0 +1\n.*total +2 +0 +1\n"), HasSubstr("[ensures]")));
}

TEST_F(Project, TakesWhatRealBuildsWrite) {
    write("build/flags.rsp", "-I '../include' @more.rsp\n");
    write("build/more.rsp", "-Wp,-MD,written.d,-DLIMIT=7\n");
    write("build/my config.h", "#define GREETING \"a b\"\n");
    write("src/old.c", "_Static_assert(sizeof GREETING == sizeof NAME && (char)-1 > 0, \"\");\n"
                       "old(x) { return undeclared(x); }\n");
    write("src/empty.c", "\n");
    add("../src/a.c",
        "/usr/bin/ccache gcc-12 @flags.rsp -MD -MF a.d -o a.o -fconserve-stack -flto=4 -Werror "
        "-mindirect-branch=thunk -fplugin=none.so -Wlogical-op --param l1-cache-size=32 -c ../src/a.c");
    add("../src/old.c",
        R"(env A=1 icecc x86_64-linux-gnu-gcc -include "my config.h" -DNAME="\"c d\"" -funsigned-char -c ../src/old.c)");
    add("../src/empty.c", "cc -c ../src/empty.c");
    add("x.cpp", "c++ @missing.modmap -c x.cpp");
    add("x.c", "g++ -c x.c");
    add("y.c", "cc -x c++ -c y.c");
    add("x.S", "cc -c x.S");
    const Arguments files = list("build");
    EXPECT_THAT(verify(), Ends(0, ContainsRegex("src/a.c:\n.*src/old.c:\n  old "), ""));
    EXPECT_EQ(list("build"), files);
    EXPECT_THAT(list(""), ElementsAre("build", "include", "src", "tmp"));
}

TEST_F(Project, VerifiesOnlyTheChosenFiles) {
    add_both();
    add("missing.c", "cc -c missing.c");
    EXPECT_THAT(verify({"./src/b.c", "-pthread"}),
                Ends(0, AllOf(HasSubstr("\nb "), Not(HasSubstr(" a "))), ""));
    EXPECT_THAT(verify({"src/"}), Ends(0, ContainsRegex("src/a.c:.*src/b.c:"), ""));
    EXPECT_THAT(verify({"src", "--function", "b"}), Ends(0, Not(HasSubstr("limit")), ""));
    EXPECT_THAT(verify({"include/limit.h"}),
                IsRefused("has no command that compiles 'include/limit.h' as C"));
}

TEST_F(Project, ABadFileDoesNotHideTheRest) {
    add_both();
    add("missing.c", "cc -c missing.c");
    add("c.c", "cc @missing.rsp -c c.c");
    EXPECT_THAT(verify(), Ends(2, HasSubstr("src/b.c:"),
                               AllOf(HasSubstr("cannot read 'build/missing.c'"),
                                     HasSubstr("the response file 'missing.rsp' is missing"))));
}

TEST_F(Project, RefusesABadDatabase) {
    EXPECT_THAT(verify(), IsRefused("CMAKE_EXPORT_COMPILE_COMMANDS"));
    for (const auto& [text, reason] : std::map<std::string, std::string>{
             {"", "it is not JSON"},
             {R"([{"directory": "/", "file": "a.c", "command": "cc a.c"},)", "it is not JSON"},
             {"{}", "it is not a compilation database"},
             {R"([{"file": "a.c", "command": "cc a.c"}])", "Missing key: \"directory\""},
             {R"([{"directory": "/", "file": "a.s", "arguments": []}])", "has no command that compiles C"},
             {"\xEF\xBB\xBF[]\r\n", "has no command that compiles C"}}) {
        write("build/compile_commands.json", text);
        EXPECT_THAT(verify(), IsRefused(reason)) << text;
    }
}

TEST_F(Project, ShowsProgressOnATerminalAndThenErasesIt) {
    add_both();
    const std::string command = "'" GRADUS_PROGRAM "' verify -j1 -p build";
    EXPECT_THAT(run({"env", "TERM=xterm", "script", "-qec", command, "/dev/null"}).out,
                ContainsRegex("\rverified 0 of 2 files, 0 of 2 functions.*\r\033\\[Kfunction "));
}

} // namespace
} // namespace gradus::tests
