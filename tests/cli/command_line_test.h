#pragma once

#include "tests/support/sandbox.h"

#include <gmock/gmock.h>

namespace gradus::tests {

using testing::AllOf;
using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class CommandLineTest : public testing::Test, protected Sandbox {};

/// Matches an Outcome by its exit status, standard output and standard error.
auto Ends(int status, const auto& out, const auto& err) {
    return AllOf(testing::Field("status", &Outcome::status, status),
                 testing::Field("out", &Outcome::out, out), testing::Field("err", &Outcome::err, err));
}

inline auto Prints(const std::string& out) {
    return Ends(0, out, "");
}

inline auto IsRefused(const std::string& reason) {
    return Ends(2, "", HasSubstr(reason));
}

inline const Arguments modes = {"gradual", "dynamic", "plain"};

inline const std::string hello_program = R"(#include <stdio.h>
int main(void) { puts("hello"); return 0; }
)";

/// The claim on line 3 is false.
inline const std::string wrong_program = R"(int next(int x)
//@ requires 0 <= x && x < 100;
//@ ensures \result == x + 2;
{
    return x + 1;
}
int main(void) { return next(0) - 1; }
)";

} // namespace gradus::tests
