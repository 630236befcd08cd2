#include "tests/cli/command_line_test.h"

#include <nlohmann/json.hpp>

namespace gradus::tests {
namespace {

class Trust : public CommandLineTest {
protected:
    Trust() {
        write("a.c", R"(#include <stdlib.h>
#include <string.h>
//@ requires x > 0; ensures \result > 0;
int promised(int x);
int silent(void), hook(void), never_called(void);
int (*pointer)(void) = hook;
int calls(char *s) { free(s); return promised(1) + silent() + !strlen("a"); }
void fence(int *p) { __asm__("" ::: "memory"); __asm__("" ::: "memory"); __atomic_fetch_add(p, 1, 0); }
__attribute__((no_sanitize("address"))) int wild(int *p) { return p[-1]; }
)");
    }

    /// What follows the table.
    [[nodiscard]] std::string trusted(Arguments arguments) const {
        arguments.insert(arguments.begin(), "verify");
        const std::string out = gradus(arguments).out;
        return out.substr(out.find('\n', out.find("\ntotal ") + 1) + 1);
    }
};

TEST_F(Trust, TheReportEndsWithAllThatIsTrusted) {
    EXPECT_EQ(trusted({"a.c"}), "\ntrusted:\n"
                                "  body not seen, with a contract: promised\n"
                                "  body not seen, with no contract: hook, silent\n"
                                "  built-in contracts: free, strlen\n"
                                "  inline assembly in: fence\n"
                                "  __atomic_fetch_add in: fence\n"
                                "  marked no_sanitize(\"address\"): wild\n");
}

TEST_F(Trust, JsonGivesThePlaces) {
    const auto items = nlohmann::json::parse(gradus({"verify", "--format", "json", "a.c"}).out)["trusted"];
    EXPECT_EQ(items[0],
              R"({"file": "a.c", "line": 4, "column": 5, "kind": "contract", "name": "promised"})"_json);
    EXPECT_THAT(items, testing::Contains(R"({"file": "a.c", "line": 8, "column": 48, "kind": "assembly",
        "name": "inline assembly", "function": "fence"})"_json));
}

TEST_F(Trust, ADefinitionInAnotherFileCountsIfItsContractAgrees) {
    write("same.c", "//@ requires n > 0; ensures \\result > 0;\nint promised(int n) { return n; }\n"
                    "//@ requires true; ensures true;\nint silent(void) { return 0; }\n"
                    "static int hook(void) { return 0; }\n");
    EXPECT_THAT(trusted({"a.c", "same.c"}),
                testing::StartsWith("\ntrusted:\n  body not seen, with no contract: hook\n  built-in"));
    write("other.c", "//@ requires n > 0; ensures \\result >= 0;\nint promised(int n) { return n - 1; }\n");
    EXPECT_THAT(trusted({"a.c", "other.c"}), HasSubstr("  defined with a different contract: promised\n"));
}

TEST_F(Trust, OneFunctionShowsOnlyWhatItNeeds) {
    EXPECT_EQ(trusted({"a.c", "--function", "fence"}),
              "\ntrusted:\n  inline assembly in: fence\n  __atomic_fetch_add in: fence\n");
}

TEST_F(Trust, AssemblyAtFileScopeAndUncheckedReadsAreListed) {
    write("a.c", R"(__asm__("nop");
typedef int lanes __attribute__((vector_size(16)));
__attribute__((target("avx2"))) lanes some(const lanes *p, lanes mask) {
    __builtin_prefetch(p);
    return __builtin_ia32_maskloadd(p, mask);
}
)");
    EXPECT_EQ(trusted({"a.c"}),
              "\ntrusted:\n  file-scope assembly in: a.c\n  __builtin_ia32_maskloadd in: some\n");
}

TEST_F(Trust, ALongListIsWrapped) {
    std::string calls;
    for (int i = 100; i < 140; ++i)
        calls += "{ void f" + std::to_string(i) + "(void); f" + std::to_string(i) + "(); }\n";
    write("a.c", "void all(void) {\n" + calls + "}\n");
    EXPECT_THAT(trusted({"a.c"}), ContainsRegex("^\ntrusted:\n(  [^\n]{60,97},\n){2}    f1[^\n]*f139\n$"));
}

} // namespace
} // namespace gradus::tests
