#include "ir/source.h"

#include <gtest/gtest.h>

namespace gradus::ir {
namespace {

TEST(SourceFile, EveryKindOfLineBreakEndsOneLine) {
    const SourceFile file{.path = "a.c", .text = "one\ntwo\r\nthree\rfour"};
    EXPECT_EQ(file.lines(), (std::vector<std::string_view>{"one", "two", "three", "four"}));
}

TEST(Location, PrintsAsFileLineAndColumn) {
    const SourceFile file{.path = "src/a.c"};
    EXPECT_EQ(to_string(Location{.file = &file, .line = 7, .column = 3}), "src/a.c:7:3");
    EXPECT_EQ(to_string(Location{}), "<built-in>");
}

} // namespace
} // namespace gradus::ir
