// Gradus away from its checkout.
#include "tests/cli/command_line_test.h"

#include <regex>

namespace gradus::tests {
namespace {

std::string framed(const std::string& message) {
    return "Content-Length: " + std::to_string(message.size()) + "\r\n\r\n" + message;
}

/// For the one command that reads its input.
const std::string whole_session =
    framed(R"({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {"capabilities": {}}})") +
    framed(R"({"jsonrpc": "2.0", "id": 2, "method": "shutdown"})") +
    framed(R"({"jsonrpc": "2.0", "method": "exit"})");

class Package : public CommandLineTest {
protected:
    static Arguments commands_in(const std::string& help) {
        const std::string list =
            help.substr(help.find("Commands:"), help.find("Example:") - help.find("Commands:"));
        const std::regex name("\n  ([a-z]+) ");
        return {std::sregex_token_iterator(list.begin(), list.end(), name, 1), std::sregex_token_iterator()};
    }

    /// What bash offers for the last word.
    [[nodiscard]] std::string completed(Arguments words) const {
        words.insert(words.begin(), {"bash", "-c", R"(source <("$0" --completion bash)
            COMP_WORDS=(gradus "$@") COMP_CWORD=$#
            compopt() { echo "$2"; }
            _gradus gradus "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo -n "${COMPREPLY[@]}")",
                                     GRADUS_PROGRAM});
        return run(words).out;
    }
};

// One test, since both write in the build tree.
TEST_F(Package, EveryCommandWorksFromThePackageAndFromAPrefix) {
    ASSERT_EQ(run({"cmake", "--install", GRADUS_BUILD_DIR, "--prefix", "my prefix"}).status, 0);
    const Outcome packing =
        run({"cpack", "--config", GRADUS_BUILD_DIR "/CPackConfig.cmake", "-B", path("packed")});
    ASSERT_EQ(packing.status, 0) << packing;
    const std::string package = "packed/" + list("packed").back();
    EXPECT_THAT(run({"dpkg-deb", "--field", package, "Depends"}).out,
                AllOf(HasSubstr("clang-19"), HasSubstr("libz3")));
    ASSERT_EQ(run({"dpkg-deb", "--extract", package, "unpacked"}).status, 0);

    write("hello.c", hello_program);
    write("p.smt2", "(declare-fun p (Int) Bool)\n(assert (p 1))\n(check-sat)\n");
    write("CMakeLists.txt",
          "cmake_minimum_required(VERSION 3.16)\nproject(Sample C)\nfind_package(Gradus REQUIRED)\n"
          "add_executable(bug ${SOURCE})\ngradus_enable_checks(bug)\n");
    for (const std::string prefix : {path("my prefix"), path("unpacked/usr")}) {
        SCOPED_TRACE(prefix);
        const std::string corpus = prefix + "/share/gradus/corpus/";
        const std::map<std::string, Arguments> uses = {
            {"verify", {corpus + "passert/salary.c"}},
            {"build", {corpus + "sorted_list_partial.c", "-o", "list"}},
            {"run", {corpus + "stack_full.c0"}},
            {"test", {corpus + "sorted_list_full.c"}},
            {"report", {corpus + "passert/salary.c", "-o", "salary.html"}},
            {"lsp", {}},
            {"infer", {corpus + "account_partial.c"}},
            {"lattice", {corpus + "gcd.c0", "--paths", "1", "--timed", "0"}},
            {"fuzz", {"--cases", "4", "--native", "0", "-j1"}},
            {"solve", {"p.smt2"}},
        };
        const Arguments commands = commands_in(run({prefix + "/bin/gradus", "--help"}).out);
        ASSERT_EQ(commands.size(), uses.size());
        for (const std::string& command : commands) {
            Arguments words = uses.at(command);
            words.insert(words.begin(), {prefix + "/bin/gradus", command});
            const Outcome outcome = run(words, whole_session);
            EXPECT_EQ(outcome.status, 0) << command << ": " << outcome;
        }

        std::filesystem::remove_all(path("out"));
        ASSERT_EQ(run({"cmake", "-G", "Ninja", "-B", "out", "-DCMAKE_PREFIX_PATH=" + prefix,
                       "-DSOURCE=" + corpus + "sorted_list_bug.c"})
                      .status,
                  0);
        ASSERT_EQ(run({"cmake", "--build", "out"}).status, 0);
        EXPECT_THAT(run({"out/bug"}), Ends(check_failed, testing::_, HasSubstr("check failed: ensures")));
        EXPECT_THAT(run({"ldd", "out/bug"}).out, HasSubstr(prefix + "/lib/gradus/"));
        for (const char* file : {"include/gradus/random.h", "share/man/man1/gradus.1",
                                 "share/man/man1/gradus-cc.1", "share/bash-completion/completions/gradus",
                                 "share/doc/gradus/docs/tutorial.md", "share/doc/gradus/corpus/README.md"})
            EXPECT_THAT(read(prefix + "/" + file), Not(IsEmpty())) << file;
    }
}

TEST_F(Package, EveryCommandHasHelpWithAnExampleAndIsInTheManualPage) {
    const std::string page = gradus({"--manual"}).out;
    const Outcome shown = run({"groff", "-man", "-ww", "-Tascii", "-P-cbou", "-rLL=200n"}, page);
    EXPECT_THAT(shown, Ends(0, HasSubstr("-p, --project DIR"), ""));
    const Arguments commands = commands_in(gradus({"--help"}).out);
    EXPECT_THAT(commands, testing::Contains("verify"));
    for (const std::string& command : commands) {
        const Outcome help = gradus({command, "--help"});
        ASSERT_THAT(help, Ends(0, ContainsRegex("Example:\n  .*gradus " + command), ""));
        const size_t example = help.out.rfind("gradus " + command);
        EXPECT_THAT(shown.out, HasSubstr(help.out.substr(example, help.out.find('\n', example) - example)));
    }
}

TEST_F(Package, BashCompletesCommandsOptionsAndTheirValues) {
    EXPECT_EQ(completed({"ve"}), "verify");
    EXPECT_EQ(completed({"verify", "a.c", "--str"}), "--strict");
    EXPECT_EQ(completed({"build", "--str"}), "");
    EXPECT_EQ(completed({"verify", "--format", ""}), "text json sarif");
    EXPECT_EQ(completed({"run", "--mode", "=", "d"}), "dynamic");
    EXPECT_EQ(completed({"verify", "-p", ""}), "dirnames\n");
    EXPECT_EQ(completed({"verify", "--strict", "a"}), "default\n");
    EXPECT_EQ(completed({"verify", "--seed", ""}), "");
}

} // namespace
} // namespace gradus::tests
