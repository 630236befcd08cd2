// What all commands owe to someone at a terminal.
#include "tests/cli/command_line_test.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>

namespace gradus::tests {
namespace {

using Terminal = CommandLineTest;

TEST_F(Terminal, HasColourAndNothingElseDoes) {
    write("a.c", wrong_program);
    const auto on_terminal = [&](const std::string& setting, const std::string& command) {
        return run({"env", "--unset=NO_COLOR", "TERM=xterm", setting, "G=" GRADUS_PROGRAM, "script", "-qec",
                    command, "typescript"})
            .out;
    };
    const auto is_coloured = ContainsRegex("\x1b\\[[0-9;]*m");
    for (const std::string command :
         {R"("$G" verify a.c)", R"("$G" run a.c)", R"("$G" infer a.c)", R"("$G" test a.c)",
          R"("$G" report a.c -o a.html)", R"("$G-cc" -c a.c)"}) {
        EXPECT_THAT(on_terminal("A=", command), is_coloured) << command;
        EXPECT_THAT(on_terminal("NO_COLOR=1", command), AllOf(HasSubstr("a.c:3"), Not(is_coloured)))
            << command;
        EXPECT_THAT(on_terminal("A=", command + " 2>&1 | cat"),
                    AllOf(HasSubstr("a.c:3"), Not(HasSubstr("\x1b"))))
            << command;
    }
}

TEST_F(Terminal, AnInterruptEndsTheUsersCodeAndLeavesNoFile) {
    // The program holds the pipe open for as long as it lives.
    write("a.c", R"(#include <fcntl.h>
#include <gradus/random.h>
#include <unistd.h>
GR_SOURCE int sensor(void) { return 1; }
//@ requires true;
//@ ensures ? && \result == 0;
int wait_for_ever(void) {
    if (write(open(PIPE, O_WRONLY), "!", 1) == 1)
        pause();
    return 0;
}
int main(void) {
    int x = sensor() + wait_for_ever();
    //@ passert x == 1, 0.9, 0.9;
})");
    ASSERT_EQ(mkfifo(path("pipe").c_str(), 0600), 0);
    for (Arguments command : std::vector<Arguments>{{"run"},
                                                    {"verify"},
                                                    {"test", "--allow-effects"},
                                                    {"report", "-o", "a.html"},
                                                    {"lattice", "--no-interpreter", "--csv", "a.csv"}}) {
        SCOPED_TRACE(command.front());
        command.insert(command.begin(), GRADUS_PROGRAM);
        command.insert(command.end(), {"a.c", "-DPIPE=\"" + path("pipe").string() + "\""});
        constexpr int patience_ms = 60'000;
        pollfd pipe{.fd = open(path("pipe").c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC), .events = POLLIN};
        const pid_t process = start(command);
        EXPECT_EQ(poll(&pipe, 1, patience_ms), 1);
        kill(process, SIGINT);
        EXPECT_THAT(finish(process), testing::Field("signal", &Outcome::signal, SIGINT));

        pipe.events = 0; // Only the end of the last writer.
        EXPECT_EQ(poll(&pipe, 1, patience_ms), 1);
        close(pipe.fd);
        EXPECT_THAT(list("."), ElementsAre("a.c", "pipe", "tmp"));
        EXPECT_THAT(list("tmp"), IsEmpty());
    }
}

} // namespace
} // namespace gradus::tests
