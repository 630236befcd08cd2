// `gradus test` on whole programs, with a bug and without.
#include "tests/cli/testing_fixture.h"

namespace gradus::tests {
namespace {

/// Paths from the root of the project, in order.
Arguments programs_in(const std::string& folder, const std::function<bool(const std::string&)>& is_wanted) {
    Arguments found;
    for (const auto& entry : std::filesystem::directory_iterator(GRADUS_SOURCE_DIR "/" + folder))
        if (entry.path().extension().string().starts_with(".c") && is_wanted(entry.path().filename()))
            found.push_back(folder + "/" + entry.path().filename().string());
    std::ranges::sort(found);
    return found;
}

bool has_bug(const std::string& name) {
    return name.find("_bug.") != std::string::npos;
}

std::string name_of_program(const testing::TestParamInfo<std::string>& each) {
    return std::filesystem::path(each.param).stem();
}

class TestingProgram : public Testing, public testing::WithParamInterface<std::string> {
protected:
    const std::string program = GRADUS_SOURCE_DIR "/" + GetParam();
};

using BuggyCorpus = TestingProgram;
using CorrectCorpus = TestingProgram;
using PlantedBug = TestingProgram;

TEST_P(BuggyCorpus, HasASmallReproducer) {
    const nlohmann::json found = report({program}, 1);
    const nlohmann::json failure = only_failure(found);
    EXPECT_LE(failure["reproducer"][failure["name"] == "main" ? "allocations" : "nodes"], 5);
    const nlohmann::json& error = found["diagnostics"][0];
    EXPECT_THAT(gradus({"run", failure["reproducer"]["file"]}),
                Ends(check_failed, testing::_,
                     HasSubstr(":" + error["line"].dump() + ":" + error["column"].dump() +
                               ": check failed: " + error["id"].get<std::string>())));
}

TEST_P(CorrectCorpus, PassesInEveryFunction) {
    expect_all_passed(report({program, "--cases", "50"}, 0));
    EXPECT_THAT(list("."), ElementsAre("tmp"));
}

TEST_P(PlantedBug, IsFoundAndIsAllThatIsFound) {
    const nlohmann::json failure = only_failure(report({program, "-DBUG"}, 1));
    EXPECT_LE(failure["reproducer"]["input"].size(), 12) << failure;
    const nlohmann::json mended = report({program, "--cases", "50"}, 0);
    expect_all_passed(mended);
    EXPECT_GE(mended["functions"][0]["passed"], 15);
}

INSTANTIATE_TEST_SUITE_P(, BuggyCorpus, testing::ValuesIn(programs_in("corpus", has_bug)), name_of_program);
INSTANTIATE_TEST_SUITE_P(, CorrectCorpus, testing::ValuesIn(programs_in("corpus", std::not_fn(has_bug))),
                         name_of_program);
INSTANTIATE_TEST_SUITE_P(, PlantedBug,
                         testing::ValuesIn(programs_in("tests/planted", [](auto&) { return true; })),
                         name_of_program);

} // namespace
} // namespace gradus::tests
