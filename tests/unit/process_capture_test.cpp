#include "process/capture.h"

#include <gmock/gmock.h>

#include <csignal>

namespace gradus::process {
namespace {

TEST(ProcessCopies, ACrashCostsOneResult) {
    const auto work = [](size_t index) -> std::string {
        if (index == 1)
            raise(SIGKILL);
        if (index == 2)
            throw std::logic_error("broken");
        return "done";
    };
    std::vector<std::string> results(4);
    run_in_copies(results.size(), 2, 10, work, [&](size_t index, const Result& result) {
        results[index] = result.output.empty() ? result.ending() : result.output;
    });
    EXPECT_THAT(results, testing::ElementsAre("done", "Killed", "broken", "done"));
}

} // namespace
} // namespace gradus::process
