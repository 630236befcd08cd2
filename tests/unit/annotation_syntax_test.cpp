// Comments, expressions and their printing.
#include "tests/support/annotation_fixture.h"
#include "tests/support/repeated.h"

#include <random>

namespace gradus::frontend::annotation {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;
using tests::repeated;
using Comments = AnnotationTest;
using Expressions = AnnotationTest;

std::string spelled(const RawClause& clause) {
    std::string text;
    for (const Token& token : clause.tokens)
        text += (text.empty() ? "" : " ") + token.text;
    return text;
}

TEST_F(Comments, SplitIntoTokens) {
    for (const auto& [comment, tokens] : Examples{
             {"//@requires a[0..N];", "a [ 0 .. N ]"},
             {"//@ assert(x==>\\result);", "( x ==> \\result )"},
             {"//@ assert 1.5e+3+0xe+1; @//", "1.5e+3 + 0xe + 1"},
             {"//@ assert L';' != *\"a;@//\"; // don't", "L';' != * \"a;@//\""},
             {"/*@ assert x // one; two\n @ > 0; */", "x > 0"},
             {"//@ assert x /* ; */ > \\\n 0;;", "x > 0"},
         }) {
        const std::vector<RawClause> found = split(comment);
        ASSERT_EQ(found.size(), 1U) << comment;
        EXPECT_EQ(spelled(found[0]), tokens);
        EXPECT_EQ(messages(), "");
    }
}

TEST_F(Comments, NestInC0) {
    EXPECT_EQ(spelled(split("/*@ assert /* a /* b */ c */ x; @*/", ir::Dialect::C0).at(0)), "x");
}

TEST_F(Comments, CountLinesAlikeWithAnyLineBreak) {
    for (const std::string line_break : {"\n", "\r\n", "\r"}) {
        const RawClause second = split("/*@ requires x;" + line_break + "  @ ensures y; @*/").at(1);
        EXPECT_EQ(second.keyword, Keyword::Ensures);
        EXPECT_EQ(to_string(second.location), "test.c:2:5");
        EXPECT_EQ(to_string(second.end), "test.c:2:14");
    }
}

TEST_F(Comments, OfOtherToolsAreOrdinary) {
    for (const char* comment : {"//@{",
                                "//@}",
                                "/*@{*/",
                                "/*@null@*/",
                                "/*@-nullret@*/",
                                "//@param x the thing",
                                "//@todo",
                                "//@@@@",
                                "/*@*/",
                                "// //@fold p(x);",
                                "/* //@ assert x; */",
                                "////@fold p(x);",
                                "//@function parse",
                                "//@pre x > 0",
                                "//@ preserve the order",
                                "// me@example.org",
                                "/** @requires a C99 compiler */",
                                "//@brief Don't call it twice",
                                "/*@modifies x@*/",
                                "//@ tick"}) {
        EXPECT_TRUE(split(comment).empty()) << comment;
        EXPECT_EQ(messages(), "") << comment;
    }
}

TEST_F(Comments, NearMissesAreReported) {
    for (const auto& [comment, message] : Examples{
             {"//@ require x;", "error: unknown clause 'require'; did you mean 'requires'?"},
             {"//@ Ensures x > 0", "error: unknown clause 'Ensures'; did you mean 'ensures'?"},
             {"//@ loop invariant x;",
              "error: unknown clause 'loop invariant'; did you mean 'loop_invariant'?"},
             {"//@ invariant x;", "error: unknown clause 'invariant'; did you mean 'loop_invariant'?"},
             {"//@ requires x", "error: expected ';' at the end of the 'requires' clause"},
             {"//@ assert 'a;", "error: missing terminating ' character"},
             {"//@ assert #x;", "error: unexpected character"},
             {"//@ assume x > 0;", "warning: unknown clause 'assume'"},
             {"//@ require ok", "warning: unknown clause 'require'; did you mean 'requires'?"},
             {"// @requires x;", "warning: this 'requires' is in an ordinary comment"},
             {"/** @requires x; */", "warning: this 'requires' is in an ordinary comment"},
             {"///@ensures x > 0", "warning: this 'ensures' is in an ordinary comment"},
             {"/* Adds.\n * @ensures x;\n */", "warning: this 'ensures' is in an ordinary comment"},
         }) {
        EXPECT_TRUE(split(comment).empty()) << comment;
        EXPECT_THAT(messages(), StartsWith(message));
    }
}

TEST_F(Comments, KeepTheGoodClausesBesideABadOne) {
    EXPECT_EQ(split("/*@ assigns x; requires x; ensure y; ensures y; @*/").size(), 2U);
    EXPECT_EQ(diagnostics.size(), 2U);
}

TEST_F(Comments, NameTheLocalsWhoseAddressIsTaken) {
    const RawClause clause =
        clauses("assert p(&a, &(b), &c.f, (T*)&d, &e->f, &g[1], &h.i->j, k & l, (m) & o);")[0];
    EXPECT_THAT(names_under_address_of(clause), ElementsAre("a", "b", "c", "d"));
}

TEST_F(Expressions, PrintAsTheyWereWritten) {
    for (const std::string text : {"p->next->value",
                                   "a[x + 1]",
                                   "table[x]",
                                   "*a",
                                   "p == NULL",
                                   "x - (y - 1) * 2",
                                   "x - (y - u)",
                                   "-(-x)",
                                   "(x & 1) == 0",
                                   "x << 2 | y",
                                   "!(x && y)",
                                   "x || y && u",
                                   "(x || y) + 1",
                                   "x || y || u || d",
                                   "p[1].value",
                                   "p->half",
                                   "p->flag",
                                   "n.cells[2]",
                                   "n.next->value",
                                   "&p->value == a",
                                   "table == a",
                                   "p - q < 2",
                                   "(signed char)x",
                                   "*(short *)a",
                                   "(long)p",
                                   "d * x < 1.5f",
                                   "(int)d",
                                   "1 + (x ? y : u ? 1 : 2)",
                                   "\\old(x + *a) == local",
                                   "\\strlen(s) > 0",
                                   "\\strnlen(s, x + 1) > 0",
                                   "rand != NULL",
                                   "*\"a\" \"b\"",
                                   "\\forall i in 0..x: \\exists j in i..x: a[i] < a[j]",
                                   "!(x ==> y ==> u)",
                                   "true"})
        EXPECT_EQ(shape(text), "{" + text + "}");
}

TEST_F(Expressions, FoldConstantsExactly) {
    for (const auto& [text, value] : Examples{
             {"0x10 + 010 + 0b10 + 1'000ULL", "1026"},
             {"2147483647 + 1", "2147483648"},
             {"18446744073709551615u * 2", "36893488147419103230"},
             {"-7 / 2 * 10 + -7 % 2", "-31"},
             {"(-2 & 7) + ~0u", "5"},
             {"(unsigned char)-1 + (signed char)200 + (_Bool)4", "200"},
             {"'a' + '\\n' + '\\0' + '\\xff' + '\\101'", "171"},
             {"L'é' + u'\\u0100' + 'ab'", "25419"},
             {"RED", "2"},
             {"sizeof(Node) + sizeof *p + sizeof table / sizeof table[0]", "84"},
             {"sizeof 1 + sizeof 4294967296 + sizeof 0xffffffff + sizeof 1.0L", "32"},
             {"sizeof \"é\\t\" + sizeof L\"é\"", "12"},
             {"sizeof(const unsigned long long int) + _Alignof(struct node)", "16"},
             {"sizeof(int[RED + 1][2]) + sizeof(char (*)[9]) + sizeof(int (*[2])(void))", "48"},
             {"__builtin_offsetof(Node, cells[1]) + __builtin_offsetof(struct node, half)", "40"},
             {"((void*)0)", "NULL"},
             {"1 / 0", "1 / 0"},
         })
        EXPECT_EQ(shape(text), "{" + value + "}") << text;
}

TEST_F(Expressions, ConvertFloatsButNotIntegers) {
    const auto operands = [&](const std::string& text) {
        const ir::Expr whole = std::get<ir::Part::Pure>(assertion(text).formula.at(0).node).condition;
        const auto& binary = std::get<ir::Expression::Binary>(whole->node);
        return binary.left->type->declare() + ", " + binary.right->type->declare();
    };
    EXPECT_EQ(operands("x < u"), "int, unsigned int");
    EXPECT_EQ(operands("x + 1 < d"), "double, double");
    EXPECT_EQ(operands("x * y < 1"), "gradus_integer, int");
    EXPECT_EQ(operands("1.0f < x"), "float, float");
    EXPECT_EQ(operands("0 == p"), "struct node *, struct node *");
    EXPECT_EQ(operands("p != (void*)0"), "struct node *, struct node *");
}

TEST_F(Expressions, SayWhatIsWrong) {
    for (const auto& [text, message] : Examples{
             {"x = 1", "'=' has a side effect, which an annotation may not have | to compare, write '=='"},
             {"x++ < 1", "'++' has a side effect"},
             {"--x", "'--' has a side effect"},
             {"(x, y)", "the comma operator"},
             {"rand() > 0", "cannot call the C function 'rand'"},
             {"strlen(s)", "did you mean '\\strlen'?"},
             {"totl", "use of undeclared identifier 'totl'; did you mean 'total'?"},
             {"p->nxet", "no member named 'nxet' in 'struct node'; did you mean 'next'?"},
             {"p.value", "write '->'"},
             {"n->value", "write '.'"},
             {"p == a", "invalid operands to '==' ('struct node *' and 'int *')"},
             {"p == 1", "invalid operands"},
             {"d % 2", "invalid operands"},
             {"1 - p", "invalid operands"},
             {"x[1]", "not an array or a pointer"},
             {"a[d]", "an index must be an integer"},
             {"n", "neither true nor false"},
             {"(Node)x", "cannot cast"},
             {"(long float)x", "do not make a type"},
             {"(struct nod*)p", "did you mean 'node'?"},
             {"(union node*)p", "declared with 'struct'"},
             {"&x", "no address"},
             {"&p->flag", "no address"},
             {"sizeof(x + 1)", "unbounded"},
             {"09", "invalid number"},
             {"1e", "invalid number"},
             {"99999999999999999999", "too large"},
             {"'\\x100'", "out of range"},
             {"''", "one character"},
             {"x +", "expected an expression before ';'"},
             {"(x", "expected ')' before ';'"},
             {"x ensures y", "expected ';' before 'ensures'"},
             {"a[0..2] == 1", "a range may stand only"},
             {"\\result", "only in 'ensures'"},
             {"\\old(local)", "cannot use the local 'local'"},
             {"\\old(*p)", "needs a scalar"},
             {"\\forall int i; x", "a quantifier has a range and no type"},
             {"\\froall", "did you mean '\\forall'?"},
             {"\\expected(x) < 1", "only at the start of an 'ensures'"},
         })
        EXPECT_THAT(shape(text), HasSubstr(message)) << text;
}

TEST_F(Expressions, NestUpToTheLimit) {
    EXPECT_EQ(shape(repeated("(", 256) + "x" + repeated(")", 256)), "{x}");
    const size_t many = 5000;
    for (const std::string& text :
         {repeated("(", 257) + "x" + repeated(")", 257), repeated("!", many) + "x",
          repeated("x + ", many) + "x", repeated("x ==> ", many) + "x", repeated("x ? y : ", many) + "x",
          "p" + repeated("->next", many), repeated("(int)", many) + "x", repeated("a[", many),
          repeated("? && ", many) + "x", "(int" + repeated("*", many) + ")x", repeated("sizeof ", many) + "x",
          repeated("\\old(", many), repeated("\\forall i in 0..1: ", many) + "x", repeated("acc(", many)})
        EXPECT_THAT(shape(text), HasSubstr("nested too deeply")) << text.substr(0, 20);
}

TEST_F(Expressions, WithAnySlipAreReadOrReported) {
    define("predicate list(Node* n) = n ==> acc(n->next) && list(n->next);");
    std::vector<RawClause> samples = clauses(
        "assert ? && (p != NULL ? acc(p->cells[0..x]) && list(p->next) : freeable(a, sizeof(int (*)[2])));"
        "assert \\forall i in 0..\\strlen(s): (char)s[i] - 'a' < d * 1.5 || !\\old(n.half << u);"
        "assert unfolding list(q) in (&q->value - a) % __builtin_offsetof(struct node, next) ==> "
        "string(\"x\");");
    std::vector<Token> all;
    for (const RawClause& sample : samples)
        all.insert(all.end(), sample.tokens.begin(), sample.tokens.end());

    std::mt19937 random(1);
    for (size_t round = 0; round < 3000; ++round) {
        RawClause clause = samples[round % samples.size()];
        Token& slip = clause.tokens[random() % clause.tokens.size()];
        const Token& other = all[random() % all.size()];
        slip = {other.kind, other.text, slip.location};
        const ir::Clause read = reader.read_statement(clause, scope, entry_scope);
        EXPECT_EQ(std::ranges::count(diagnostics, ir::Severity::Error, &ir::Diagnostic::severity),
                  read.formula.empty() ? 1 : 0)
            << spelled(clause);
        EXPECT_NE(shape(read), "");
    }
}

TEST_F(Expressions, ChainWithoutLimit) {
    EXPECT_EQ(assertion(repeated("x > 0 &&\n", 9999) + "y").conjuncts.size(), 10000U);
    const std::string alternatives = repeated("x || ", 9999) + "y";
    EXPECT_EQ(shape(alternatives), "{" + alternatives + "}");
}

} // namespace
} // namespace gradus::frontend::annotation
