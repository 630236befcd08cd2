#include "ir/scanner.h"

#include <gtest/gtest.h>

namespace gradus::ir {
namespace {

TEST(SourceFile, EveryKindOfLineBreakEndsOneLine) {
    const SourceFile file{.path = "a.c", .text = "one\ntwo\r\nthree\rfour"};
    EXPECT_EQ(file.lines(), (std::vector<std::string_view>{"one", "two", "three", "four"}));
}

TEST(Scanner, CountsEveryKindOfLineBreakOnceHoweverItIsTaken) {
    const SourceFile file{.path = "a.c", .text = "a\nb\r\nc\rde"};
    for (const size_t step : {1, 2, 4, 100}) {
        Scanner scanner(file);
        while (!scanner.rest().empty())
            scanner.take(step);
        EXPECT_EQ(to_string(scanner.here()), "a.c:4:3") << step;
    }
}

TEST(Scanner, MeasuresABlockComment) {
    const Scanner scanner("/* /* */ */ x", {});
    EXPECT_EQ(scanner.block_comment_length(false), 8U);
    EXPECT_EQ(scanner.block_comment_length(true), 11U);
    EXPECT_EQ(Scanner("/*/", {}).block_comment_length(false), std::nullopt);
}

TEST(Location, PrintsAsFileLineAndColumn) {
    const SourceFile file{.path = "src/a.c"};
    EXPECT_EQ(to_string(Location{.file = &file, .line = 7, .column = 3}), "src/a.c:7:3");
    EXPECT_EQ(to_string(Location{}), "<built-in>");
}

} // namespace
} // namespace gradus::ir
