#include "driver/toolchain.h"
#include "frontend/frontend.h"
#include "pbt/generate/derivation.h"
#include "pbt/generate/generate.h"
#include "pbt/json.h"
#include "pbt/messages.h"
#include "pbt/mutate/mutator.h"
#include "pbt/report.h"
#include "pbt/shrink.h"

#include <gmock/gmock.h>

#include <sstream>

namespace gradus::pbt {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr ir::Dialect c = ir::Dialect::C;

const std::string sample = R"(void free(void*);
struct cell { int a; };
//@ predicate owned(struct cell* c) = acc(c->a);
//@ requires ? && acc(p->a) && n > 0;
int both(struct cell* p, struct cell* q, int n) {
    int total = 0; // }
    for (int i = 0; i < n; i++)
    //@ loop_invariant 0 <= i && total >= 0;
    {
        if (i > 2) total += p->a; else total = 1;
        q->a = total;
    }
    //@ fold owned(p);
    //@ assert \forall j in 0..1: p[j].a == \old(p->a);
    p[0].a++;
    both(p, q, n - 1);
    free(q);
    return total;
}
)";

bool is_well_formed(const std::string& text, const std::string& extension = ".c") {
    ir::SourceFiles files;
    ir::Diagnostics diagnostics;
    return frontend::read_module(ir::SourceFile{"mutant" + extension, text}, {}, files, diagnostics) !=
           nullptr;
}

TEST(FuzzOutline, KnowsWhatIsInScope) {
    const Outline outline(sample, c);
    const auto names_at = [&](const char* text) {
        std::vector<std::string_view> names;
        for (const Variable& variable : outline.variables_at(sample.find(text)))
            names.push_back(variable.name);
        return names;
    };
    EXPECT_THAT(names_at("int total"), ElementsAre("p", "q", "n"));
    EXPECT_THAT(names_at("q->a = total"), ElementsAre("p", "q", "n", "total", "i"));
    EXPECT_THAT(names_at("return total"), ElementsAre("p", "q", "n", "total"));
}

TEST(FuzzOutline, StaysInsideAnyPrefixOfAProgram) {
    for (size_t length = 0; length <= sample.size(); ++length)
        for (const Statement& statement : Outline(std::string_view(sample).substr(0, length), c).statements)
            EXPECT_TRUE(statement.span.begin < statement.span.end && statement.span.end <= length) << length;
}

TEST(FuzzMutators, EachMakesAWellFormedChange) {
    const Outline outline(sample, c);
    for (const auto* mutators : {&code_mutators(), &specification_mutators()}) {
        for (const Mutator& mutator : *mutators) {
            bool has_made_one = false;
            for (uint64_t stream = 0; stream < 40 && !has_made_one; ++stream) {
                Dice dice(1, stream);
                const std::string text = edited(sample, mutator.propose(outline, dice));
                has_made_one = text != sample && is_well_formed(text);
            }
            EXPECT_TRUE(has_made_one) << mutator.name;
        }
    }
}

TEST(FuzzMutators, AFalseAssertionDeniesWhatWasSeen) {
    const auto planted = [](Mutant mutant) {
        Dice dice(1, 1);
        plant_false_assertions(mutant, [](const Mutant&) { return Words{"noise\n`0 -7\n"}; }, dice);
        return mutant.text;
    };
    Mutant mutant{.text = "/*@ requires x < 0; @*/ int f(int x) { return x; }"};
    EXPECT_THAT(planted(mutant), HasSubstr("//@ assert !(x == -7);\nreturn x;"));
    disguise_as_existing_code(mutant);
    EXPECT_THAT(planted(mutant), AllOf(HasSubstr("__builtin_unreachable();"), Not(HasSubstr("@"))));
    EXPECT_TRUE(is_well_formed(planted(mutant)));
}

TEST(FuzzGenerator, WritesWellFormedPrograms) {
    const Grammar shapes = Grammar::in_folder(driver::runtime_folder() / "shapes");
    for (uint64_t stream = 0; stream < 400; ++stream) {
        Dice dice(1, stream);
        const Mutant mutant =
            stream < 100 ? generate_heap_program(dice)
                         : generate_from(shapes, stream < 350 ? "program" : "program_to_build", dice);
        EXPECT_TRUE(is_well_formed(mutant.text, mutant.extension())) << mutant.text;
    }
}

/// The expansions of the text, over many seeds.
std::set<std::string> expansions(const std::string& rules, const std::string& text) {
    std::istringstream lines(rules);
    Grammar grammar;
    grammar.read(lines);
    std::set<std::string> all;
    for (uint64_t stream = 0; stream < 60; ++stream) {
        Dice dice(1, stream);
        Derivation derivation(grammar, dice);
        all.insert(derivation.with_declarations(derivation.expand(text)));
    }
    return all;
}

TEST(FuzzGrammar, RemembersTheChoicesOfCapitalisedNames) {
    const std::string rules = "sign:\n  2| +$1\n   | -$1\n  0| never\n";
    EXPECT_THAT(expansions(rules, "$sign(a)$sign(b)"), ElementsAre("+a+b", "+a-b", "-a+b", "-a-b"));
    EXPECT_THAT(expansions(rules, "$Sign(a)$Sign(b)"), ElementsAre("+a+b", "-a-b"));
    EXPECT_EQ(expansions(rules, "$Sign(a)$Sign2(b)").size(), 4U);
}

TEST(FuzzGrammar, IndentsNumbersAndDeclares) {
    const std::string rules = "two:\n   | t$#;\n     g(t$#);\ndeclare g: h g\ndeclare h: first\n";
    EXPECT_THAT(expansions(rules, "  ${two}g"), ElementsAre("first\nh g\n  t1;\n  g(t1);g"));
    EXPECT_THAT(expansions("", "$(|(a || b))"), ElementsAre("", "(a || b)"));
    for (const char* text : {"$missing", "$(a|b", "$1", "$"})
        EXPECT_THROW(expansions("", text), std::invalid_argument) << text;
    for (const char* bad : {"a: 1\na: 2\n", "   | stray\n", "a:\n b\n"})
        EXPECT_THROW(expansions(bad, ""), std::invalid_argument) << bad;
}

TEST(FuzzShrinker, KeepsOnlyWhatTheFailureNeeds) {
    const std::string smallest = shrink(sample, c, [](const std::string& text) {
        return text.find("q->a = ") != std::string::npos && is_well_formed(text);
    });
    EXPECT_THAT(smallest, AllOf(HasSubstr("q->a = total;"), Not(HasSubstr("for")), Not(HasSubstr("free")),
                                Not(HasSubstr("//"))));
    EXPECT_LE(std::ranges::count(smallest, '\n'), 5);
}

TEST(FuzzShrinker, ReachesIntoMacrosAndTheArmsOfConditionals) {
    const std::string text = "#define OWNED(p) \\\n"
                             "    ((p) == 0 ? true \\\n"
                             "              : acc(p[0]) && \\\n"
                             "                acc(p[1]) && p[0] > 0)\n"
                             "void f(int* q) /*@ requires OWNED(q); @*/ {}\n";
    const std::string smallest = shrink(text, c, [](const std::string& smaller) {
        return smaller.find("acc(p[1])") != std::string::npos &&
               smaller.find("OWNED(q)") != std::string::npos && is_well_formed(smaller);
    });
    EXPECT_THAT(smallest, HasSubstr("    (acc(p[1]))\n"));
}

TEST(FuzzReport, AFindingSurvivesItsRecordAndItsTextIsEscaped) {
    const Mutant mutant{
        .dialect = ir::Dialect::C0, .flags = {"-O2"}, .inputs = {{"a b"}}, .weakening = UINT64_MAX};
    const Discovery discovery{
        .finding = {Property::DynamicGuarantee, mutant, {{{"one", "p->a < 1"}, {"two", ""}}}},
        .case_number = 7,
        .record_path = "it's.json"};
    const Discovery read = std::get<Discovery>(from_record(to_record(discovery)));
    EXPECT_EQ(read.case_number, 7);
    EXPECT_EQ(read.finding.property, Property::DynamicGuarantee);
    EXPECT_EQ(encode(Reply(read.finding.mutant)), encode(Reply(mutant)));
    EXPECT_EQ(replay_command(discovery), R"(gradus fuzz --replay 'it'\''s.json')");
    EXPECT_THAT(to_junit({.discoveries = {discovery}}),
                AllOf(HasSubstr(R"(failures="1")"), HasSubstr("p-&gt;a &lt; 1")));
}

} // namespace
} // namespace gradus::pbt
