#pragma once

#include "tests/cli/command_line_test.h"

#include <nlohmann/json.hpp>

namespace gradus::tests {

class Testing : public CommandLineTest {
protected:
    [[nodiscard]] nlohmann::json report(Arguments arguments, int status) const {
        arguments.insert(arguments.begin(), {"test", "--format", "json"});
        const Outcome outcome = gradus(arguments);
        EXPECT_EQ(outcome.status, status) << outcome;
        return nlohmann::json::parse(outcome.out);
    }

    [[nodiscard]] Outcome test(const std::string& text, Arguments arguments = {}) const {
        write("a.c", text);
        arguments.insert(arguments.begin(), {"test", "--cases", "200", "a.c"});
        return gradus(arguments);
    }

    /// Runs the command that follows `label` in the text, as a user would.
    [[nodiscard]] Outcome replay(const std::string& text, const std::string& label = "replay: ") const {
        const size_t start = text.find(label) + label.size();
        return run({"/bin/bash", "-c",
                    "gradus() { \"$0\" \"$@\"; }; " + text.substr(start, text.find('\n', start) - start),
                    GRADUS_PROGRAM});
    }

    static nlohmann::json only_failure(const nlohmann::json& report) {
        EXPECT_EQ(report["summary"]["failed"], 1) << report;
        for (const auto& function : report["functions"])
            if (function["status"] == "failed")
                return function;
        return {};
    }

    static void expect_all_passed(const nlohmann::json& report) {
        EXPECT_THAT(report["diagnostics"], IsEmpty());
        EXPECT_GT(report["summary"]["passed"], 0);
        for (const auto& function : report["functions"]) {
            EXPECT_EQ(function["status"], "passed") << function;
            EXPECT_GT(function["passed"], function["stopped"]) << function;
        }
    }
};

} // namespace gradus::tests
