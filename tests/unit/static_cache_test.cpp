#include "driver/toolchain.h"
#include "frontend/frontend.h"
#include "pbt/generate/generate.h"
#include "pbt/mutate/mutator.h"
#include "static/cache/memory_cache.h"
#include "static/cache/record.h"
#include "static/verify.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace gradus::verifier {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using Names = std::vector<std::string>;

std::string all_of_result(const Result& result, const ir::Module& module) {
    std::string text;
    for (const ir::Verdict& verdict : result.verdicts.of_obligation)
        text += fmt::format("{}{} ", to_string(verdict.status), verdict.reads_proved ? "+" : "");
    for (const ir::Function& function : module.functions)
        if (result.verdicts.leak_free.contains(&function))
            text += "\nleak-free: " + function.name;
    const auto add = [&](const ir::Location& at, auto kind, const std::string& message) {
        text += fmt::format("\n{}+{} {} {}", to_string(at), at.width, static_cast<int>(kind), message);
    };
    for (const ir::Diagnostic& diagnostic : result.diagnostics) {
        add(diagnostic.location, diagnostic.severity, diagnostic.id + ": " + diagnostic.message);
        for (const ir::Note& note : diagnostic.notes)
            add(note.location, note.kind, note.message);
    }
    return text;
}

class Reuse : public testing::Test {
protected:
    /// Expects the cold result. Gives the functions that were verified, or nothing for a bad program.
    std::optional<Names> verify_warm(const std::string& text, const Names& flags = {}) {
        ir::SourceFiles files;
        ir::Diagnostics errors;
        const auto module = frontend::read_module({path, text}, flags, files, errors);
        if (module == nullptr)
            return std::nullopt;
        const Result warm = verify(*module, {.strict = is_strict, .cache = &cache});
        if (has_run)
            EXPECT_EQ(all_of_result(warm, *module),
                      all_of_result(verify(*module, {.strict = is_strict}), *module))
                << text;
        has_run = true;
        reused += warm.reused.size();
        Names names;
        for (const ir::Function* function : warm.verified)
            names.push_back(function->source_name);
        return names;
    }

    /// What must be verified again once `before` has become `after` in the sample.
    Names affected(const std::string& before, const std::string& after) {
        std::string text = sample;
        verify_warm(text).value();
        return verify_warm(text.replace(text.find(before), before.size(), after)).value();
    }

    std::string path = "a.c";
    bool is_strict = false;
    bool has_run = false;
    size_t reused = 0;
    MemoryCache cache;

    const std::string sample = R"(#include <assert.h>
#include <stdlib.h>
void complain(int line);
#define COMPLAIN() do { int line = __LINE__; complain(line | 1 << 24); } while (0)
struct cell { int value; struct cell *next; };
static const int limits[2] = {10, 20};
//@ predicate small(struct cell *c) = acc(c->value) && c->value < 10;
//@ predicate pair(struct cell *c) = small(c) && acc(c->next);
//@ function int twice(int x) = 2 * x;
//@ requires x < 100; ensures \result == x + 1;
int next(int x) { return x + 1; }
//@ requires x < 50; ensures \result > x;
int caller(int x) { return next(x); }
//@ requires pair(c); ensures pair(c) && \result < 10;
int peek(struct cell *c) { return c->value; }
//@ requires true; ensures \result == 20;
int limit(void) { return limits[1]; }
//@ requires 0 <= x && x < 9; ensures \result == twice(x);
int doubled(int x) { return x + x; }
//@ requires true; ensures true;
void idle(void) { }
int across(int *p) { int before = *p; idle(); return before == *p; }
void loud(int n) { assert(n > 0); while (n-- > 0) if (n == 3) COMPLAIN(); }
//@ requires n > 0; ensures \result == n;
int wrong(int n) {
    int *p = malloc(sizeof *p);
    if (p == NULL) return 0;
    free(p);
    return *p;
}
)";
};

TEST_F(Reuse, CodeThatOnlyMovesIsNotVerifiedAgain) {
    EXPECT_THAT(affected("#include <assert.h>", "\n\n/* A comment. */\n#include <assert.h>"), IsEmpty());
    EXPECT_THAT(affected("    free(p);", "\n\n\tfree(p);"), IsEmpty());
    EXPECT_THAT(affected("struct cell {", "int added(int *p) { return *p / 2 + 1; }\nstruct cell {"),
                ElementsAre("added"));
    path = "elsewhere/b.c";
    EXPECT_THAT(verify_warm(sample).value(), ElementsAre("loud")); // Its `assert` has `__FILE__`.
}

TEST_F(Reuse, ABodyAffectsOnlyItsFunction) {
    EXPECT_THAT(affected("return x + 1;", "return x + 2;"), ElementsAre("next"));
}

TEST_F(Reuse, AContractAffectsItsCallers) {
    EXPECT_THAT(affected("x < 100", "x < 10"), ElementsAre("next", "caller"));
}

TEST_F(Reuse, ADefinitionAffectsWhatReachesIt) {
    EXPECT_THAT(affected("c->value < 10", "c->value < 11"), ElementsAre("peek"));
    EXPECT_THAT(affected("2 * x", "3 * x"), ElementsAre("doubled"));
}

TEST_F(Reuse, LayoutsAndConstantsAffectTheirUsers) {
    EXPECT_THAT(affected("int value;", "long value;"), ElementsAre("peek"));
    EXPECT_THAT(affected("{10, 20}", "{10, 21}"), ElementsAre("limit"));
}

TEST_F(Reuse, ACalleeThatStopsBeingQuietAffectsItsCallers) {
    EXPECT_THAT(affected("void idle(void) { }", "void idle(void) { complain(0); }"),
                ElementsAre("idle", "across"));
}

TEST_F(Reuse, ANameThatDiagnosticsShowAffectsItsFunction) {
    EXPECT_THAT(affected("return *p;", "return p[0];"), ElementsAre("wrong"));
}

TEST_F(Reuse, ALineNumberThatAClaimCanSeeIsNotIgnored) {
    const std::string text =
        "//@ requires line < 5;\nvoid early(int line);\n"
        "void passed(void) { early(__LINE__); }\n"
        "void held(void) { int n = __LINE__; early(n); }\n"
        "void claimed(void (*f)(int)) { int n = __LINE__; f(n); /*@ assert n == 5; */ }\n";
    verify_warm(text).value();
    EXPECT_THAT(verify_warm("\n\n" + text).value(), ElementsAre("passed", "held", "claimed"));
}

TEST_F(Reuse, WhatIsShownOfASpecificationFunctionIsKept) {
    const std::string text = "//@ function int sum(int n) decreases n = n <= 0 ? 0 : n + sum(n - 1);\n"
                             "//@ requires true; ensures sum(n) >= 0;\nvoid f(int n) {}\nvoid g(void) {}\n";
    verify_warm(text).value();
    EXPECT_THAT(verify_warm("\n" + text).value(), IsEmpty());
}

TEST_F(Reuse, GhostCodeAndLibraryCallsMoveToo) {
    const std::string text = "#include <stdio.h>\n#include <string.h>\n"
                             "void f(int *p, char *s) {\n//@ ghost int g = *p;\nmemset(p, 0, 4);\n"
                             "printf(\"%s %d\", s, __LINE__);\n//@ assert g >= 0;\n}\n";
    verify_warm(text).value();
    EXPECT_THAT(verify_warm("int first(int *p) { return *p; }\n" + text).value(), ElementsAre("first"));
}

TEST_F(Reuse, OptionsAreInTheKey) {
    const size_t all = verify_warm(sample).value().size();
    EXPECT_THAT(verify_warm(sample, {"-fwrapv"}).value(), testing::Contains("next"));
    is_strict = true;
    EXPECT_EQ(verify_warm(sample).value().size(), all);
}

TEST_F(Reuse, RandomEditsGiveTheColdResult) {
    const pbt::Grammar shapes = pbt::Grammar::in_folder(driver::runtime_folder() / "shapes");
    for (uint64_t seed = 0; seed < 12; ++seed) {
        SCOPED_TRACE(seed);
        pbt::Dice dice(seed, 0);
        pbt::Mutant program =
            seed % 3 == 0 ? generate_heap_program(dice) : generate_from(shapes, "program", dice);
        path = std::string("a") + program.extension();
        is_strict = seed % 4 == 3; // Each check that is left then has a diagnostic.
        ASSERT_TRUE(verify_warm(program.text, program.flags));
        for (int step = 0; step < 5; ++step) {
            pbt::Mutant edited = program;
            mutate(edited, dice.percent(50) ? pbt::code_mutators() : pbt::specification_mutators(), dice);
            edited.text.insert(edited.text.rfind('\n', dice.below(edited.text.size())) + 1,
                               dice.pick({"", "\n", "\n\n  ", "\t"}));
            if (verify_warm(edited.text, edited.flags))
                program = edited;
        }
    }
    EXPECT_GT(reused, 40);
}

TEST(Record, IsRefusedIfItIsCutShortOrHasNoAnchor) {
    const ir::SourceFile file;
    const std::vector<ir::ObligationId> obligations = {7};
    const Judgement judgement{.verdicts = {{7, {ir::Status::Proved}}},
                              .diagnostics = {{.location = {&file, 3, 1}, .message = "\xFF"}}};
    Anchors anchors(obligations);
    EXPECT_FALSE(to_record(judgement, anchors));

    anchors.add({&file, 3, 1});
    const std::string record = to_record(judgement, anchors).value();
    EXPECT_EQ(from_record(record, anchors).value().diagnostics.at(0).message, "\xFF");
    EXPECT_FALSE(from_record(record, Anchors(obligations)));
    for (size_t size = 0; size < record.size(); ++size)
        EXPECT_FALSE(from_record(record.substr(0, size), anchors)) << size;
}

} // namespace
} // namespace gradus::verifier
