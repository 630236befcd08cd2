#include "ir/source.h"

#include <gtest/gtest.h>

namespace gradus::ir {
namespace {

TEST(SourceFile, EveryKindOfLineBreakEndsOneLine) {
    const SourceFile file{.path = "a.c", .text = "one\ntwo\r\nthree\rfour"};
    EXPECT_EQ(file.line(1), "one");
    EXPECT_EQ(file.line(2), "two");
    EXPECT_EQ(file.line(3), "three");
    EXPECT_EQ(file.line(4), "four");
    EXPECT_EQ(file.line(5), "");
}

TEST(Location, PrintsAsFileLineAndColumn) {
    const SourceFile file{.path = "src/a.c"};
    EXPECT_EQ(to_string(Location{.file = &file, .line = 7, .column = 3}), "src/a.c:7:3");
    EXPECT_EQ(to_string(Location{}), "<built-in>");
}

} // namespace
} // namespace gradus::ir
