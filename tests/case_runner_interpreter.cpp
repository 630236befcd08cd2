#include "tests/case_runner_interpreter.h"

#include "frontend/frontend.h"
#include "ir/interpreter/interpreter.h"

#include <gmock/gmock.h>

#include <csignal>

namespace gradus::tests {

void expect_interpreter_agrees(const std::filesystem::path& file, const Outcome& dynamic) {
    using Ending = interpreter::Run::Ending;
    ir::SourceFiles files;
    ir::Diagnostics diagnostics;
    const std::unique_ptr<ir::Module> module = frontend::read_module(file, {}, files, diagnostics);
    ASSERT_NE(module, nullptr);
    const interpreter::Run run = interpreter::run(*module, {}, {.steps = 5'000'000});
    SCOPED_TRACE("the interpreter says: " + run.reason);

    switch (run.ending) {
    case Ending::Exited:
        EXPECT_EQ(dynamic.status, run.exit_status) << dynamic;
        EXPECT_EQ(dynamic.out, run.output);
        break;
    case Ending::Aborted:
        EXPECT_EQ(dynamic.signal, SIGABRT) << dynamic;
        break;
    case Ending::CheckFailed:
        EXPECT_THAT(dynamic.err, testing::HasSubstr(to_string(run.failed_at) + ": check failed: " +
                                                    std::string(to_string(run.failed_kind))));
        EXPECT_EQ(dynamic.out, run.output);
        break;
    case Ending::OutOfResources:
    case Ending::Unsupported:
        EXPECT_THAT(file.string(), testing::Not(testing::StartsWith(GRADUS_SOURCE_DIR "/corpus/")));
        EXPECT_THAT(dynamic.out, testing::StartsWith(run.output));
        break;
    }
}

} // namespace gradus::tests
