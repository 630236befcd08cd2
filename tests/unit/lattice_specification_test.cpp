#include "frontend/frontend.h"
#include "pbt/lattice/specification.h"

#include <gmock/gmock.h>

#include <algorithm>

namespace gradus::lattice {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class LatticeSpecification : public testing::Test {
protected:
    void read(const std::string& text, const std::string& name = "lattice.c") {
        path = name;
        source = text;
        const auto module = parse(text);
        ASSERT_NE(module, nullptr);
        specification.emplace(*module);
    }

    /// `!` stands for a clause's precision.
    static std::string name(const Element& element) {
        return element.kind == Element::Kind::Precision ? "!" + element.keyword : element.text;
    }

    [[nodiscard]] std::vector<std::string> names() const {
        std::vector<std::string> all;
        std::ranges::transform(specification->elements(), std::back_inserter(all), name);
        return all;
    }

    /// Also checks that the variant is well formed and keeps its lines.
    std::string without(const std::set<std::string>& dropped) {
        Subset kept;
        for (const std::string& each : names())
            kept.push_back(!dropped.contains(each));
        std::string text = specification->render(kept);
        EXPECT_NE(parse(text), nullptr) << text;
        EXPECT_EQ(std::ranges::count(text, '\n'), std::ranges::count(source, '\n'));
        EXPECT_EQ(std::ranges::count(text, '\r'), std::ranges::count(source, '\r'));
        return text;
    }

    std::string path, source;
    std::optional<Specification> specification;

private:
    std::unique_ptr<ir::Module> parse(const std::string& text) {
        ir::Diagnostics diagnostics;
        return frontend::read_module(ir::SourceFile{path, text}, {}, files, diagnostics);
    }

    ir::SourceFiles files;
};

TEST_F(LatticeSpecification, AMissingConjunctLeavesAnUnknown) {
    read("//@ requires a > 0 && (b > 0) && a < b;\nvoid f(int a, int b);");
    EXPECT_THAT(names(), ElementsAre("a > 0", "(b > 0)", "a < b", "!requires"));
    EXPECT_EQ(without({}), source);
    EXPECT_THAT(without({"!requires"}), HasSubstr("requires ? && a > 0 && (b > 0) && a < b;"));
    EXPECT_THAT(without({"a > 0"}), HasSubstr("requires ? && (b > 0) && a < b;"));
    EXPECT_THAT(without({"(b > 0)"}), HasSubstr("requires ? && a > 0 && a < b;"));
    EXPECT_THAT(without({"a > 0", "(b > 0)", "a < b"}), HasSubstr("requires ?;"));
}

TEST_F(LatticeSpecification, AnEmptyArmIsTrueAndAnEmptyConditionalGoes) {
    read("//@ predicate p(int* x, int n) = n < 9 && (x ? acc(*x) && *x > 0 : n == 0);\nint g;");
    EXPECT_THAT(names(), ElementsAre("n < 9", "acc(*x)", "*x > 0", "n == 0", "!predicate"));
    EXPECT_THAT(without({"acc(*x)", "n == 0"}), HasSubstr("= ? && n < 9 && (x ? *x > 0 : true);"));
    EXPECT_THAT(without({"acc(*x)", "*x > 0", "n == 0"}), HasSubstr("= ? && n < 9;"));
}

TEST_F(LatticeSpecification, TrueAndAWrittenUnknownAreNotElements) {
    read("//@ requires true;\n//@ ensures \\result > 0 && ?;\nint f(void);");
    EXPECT_THAT(names(), ElementsAre("!requires", "\\result > 0"));
    EXPECT_THAT(without({"!requires", "\\result > 0"}), HasSubstr("requires ?;\n//@ ensures ?;"));
}

TEST_F(LatticeSpecification, RepeatedClausesShareTheirPrecision) {
    read("void f(int n) { while (n > 0)\n//@ loop_invariant n >= 0; loop_invariant n < 9; decreases n;\n--n; "
         "}");
    EXPECT_THAT(names(), ElementsAre("n >= 0", "n < 9", "!loop_invariant"));
    EXPECT_THAT(without({"n >= 0"}), HasSubstr("loop_invariant ?; loop_invariant ? && n < 9; decreases n;"));
}

TEST_F(LatticeSpecification, PreservesTiesTheContractTogether) {
    read("//@ preserves acc(*p); ensures *p == 1;\nvoid f(int* p);");
    EXPECT_THAT(names(), ElementsAre("acc(*p)", "*p == 1", "!preserves"));
    EXPECT_THAT(without({"*p == 1"}), HasSubstr("preserves ? && acc(*p); ensures ?;"));
}

TEST_F(LatticeSpecification, AMissingFoldIsAnUnknownAssertion) {
    read("//@ predicate p(int n) = true;\nvoid f(void) { /*@ fold p(1); unfold p(\n2); assert 3; @*/ }");
    EXPECT_THAT(names(), ElementsAre("!predicate", "p(1)", "p( 2)", "3", "!assert"));
    EXPECT_THAT(without({"p( 2)", "3"}), HasSubstr("fold p(1); assert ?\n; assert ?;"));
}

TEST_F(LatticeSpecification, AWeakenedContractIsStatedOnce) {
    read("//@ requires m > 0; ensures 1;\nvoid f(int m);\n//@ requires n > 0; ensures 1;\nvoid f(int n) {}");
    EXPECT_THAT(names(), ElementsAre("n > 0", "!requires", "1", "!ensures"));
    EXPECT_EQ(without({}), source);
    EXPECT_EQ(without({"n > 0", "1"}), "//@  \nvoid f(int m);\n//@ requires ?; ensures ?;\nvoid f(int n) {}");
}

TEST_F(LatticeSpecification, AMacroIsNeverCut) {
    read("#define BOTH(x) x > 0 && x < 9\n#define WHEN b ==> a > 1\n"
         "//@ requires BOTH(a) && b > 0; ensures WHEN && a > 2;\nvoid f(int a, int b);");
    EXPECT_THAT(names(), ElementsAre("BOTH(a)", "b > 0", "!requires", "WHEN && a > 2", "!ensures"));
    EXPECT_THAT(without({"BOTH(a)"}), HasSubstr("requires ? && b > 0;"));
}

TEST_F(LatticeSpecification, AC0MacroAtTheEndOfAConjunctIsWhole) {
    read("void f(int* p)\n//@ requires p != NULL;\n{}", "a.c0");
    EXPECT_THAT(names(), ElementsAre("p != NULL", "!requires"));
    EXPECT_THAT(without({"p != NULL"}), HasSubstr("requires ?;"));
}

TEST_F(LatticeSpecification, CommentsAndLineBreaksInsideAClauseAreSafe) {
    read("void f(int a)\r\n/*@ requires a > 0 // one\r\n @ && /* /* two */ */\r\n a <\r\n 9; @*/\r\n{}",
         "a.c0");
    EXPECT_THAT(names(), ElementsAre("a > 0", "a < 9", "!requires"));
    EXPECT_THAT(without({"a < 9"}), HasSubstr("requires ? && a > 0\r\n\r\n\r\n; @*/"));
    read("//@ requires a > 0 && \\\n a < 9;\nvoid f(int a);");
    EXPECT_THAT(without({"a > 0"}), HasSubstr("requires ? && \\\na < 9;"));
}

TEST_F(LatticeSpecification, WhatASpecFunctionRequiresStays) {
    read("//@ predicate inner(int* p) = acc(*p); predicate cell(int* p) = inner(p);\n"
         "//@ function int get(int* p) requires cell(p) = *p;\nint g;");
    EXPECT_THAT(names(), IsEmpty());
}

TEST_F(LatticeSpecification, WhatOldNeedsStays) {
    read("//@ requires acc(a[0..9]); ensures \\forall i in 0..\\result: \\old(a[i]) > 0;\nint f(int* a);");
    EXPECT_THAT(names(), ElementsAre(HasSubstr("\\forall"), "!ensures"));
}

TEST_F(LatticeSpecification, SkippedAnnotationsAreNotElements) {
    read("#if 0\n//@ requires 1;\n#endif\n/* //@ requires 2; */ char* s = \"//@ requires 3;\";");
    EXPECT_THAT(names(), IsEmpty());
}

} // namespace
} // namespace gradus::lattice
