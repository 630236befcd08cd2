// What the instrumenter leaves out, given what is proved.
#include "frontend/frontend.h"
#include "instrument/instrument.h"

#include <gmock/gmock.h>

namespace gradus::instrument {
namespace {

using testing::HasSubstr;
using testing::Not;

class Bookkeeping : public testing::Test {
protected:
    /// Reads the source, and takes as proved every obligation but those on a line that says `// open`.
    void read(const std::string& source) {
        ir::Diagnostics diagnostics;
        module_ = frontend::read_module(ir::SourceFile{"input.c", source}, {}, files_, diagnostics);
        ASSERT_NE(module_, nullptr) << diagnostics.front().message;
        for (const ir::Obligation& obligation : module_->obligations) {
            const bool is_open =
                obligation.location.file->lines().at(obligation.location.line - 1).ends_with("// open");
            verdicts_.of_obligation.push_back({is_open ? ir::Status::Checked : ir::Status::Proved});
        }
        for (const ir::Function& function : module_->functions)
            verdicts_.leak_free.insert(&function);
    }

    [[nodiscard]] CheckedProgram build(bool is_whole_program = true) const {
        const Unit unit{module_.get(), &verdicts_};
        return instrument({&unit, 1}, is_whole_program);
    }

    [[nodiscard]] std::string text(bool is_whole_program = true) const {
        return build(is_whole_program).sources[0];
    }

    ir::SourceFiles files_;
    std::unique_ptr<ir::Module> module_;
    ir::Verdicts verdicts_;
};

const std::string set = R"(
//@ requires acc(*p); ensures acc(*p);
void set(int *p) { *p = 1; }
)";

const std::string peek = R"(
int peek(int *p) { return *p; } // open
)";

TEST_F(Bookkeeping, AProvedProgramHasNone) {
    read(set + "int g;\n//@ requires acc(g);\nint main(void) { int x; set(&x); set(&g); return x - 1; }");
    EXPECT_FALSE(build().tracks_ownership);
    EXPECT_THAT(text(), Not(testing::ContainsRegex("gradus_|GRADUS_[^E]|GRADUS_E[^X]")));
}

TEST_F(Bookkeeping, ChecksOfValuesNeedNone) {
    read(set + "int main(void) { int x; set(&x); int y = x;\nreturn y + 1; } // open\n");
    EXPECT_FALSE(build().tracks_ownership);
    EXPECT_THAT(text(), HasSubstr("GRADUS_ADD"));
}

TEST_F(Bookkeeping, NorDoesATestThatCannotBeReached) {
    read(peek + "int main(void) { return 0; }");
    EXPECT_FALSE(build().tracks_ownership);
    EXPECT_TRUE(build(false).tracks_ownership);
}

TEST_F(Bookkeeping, ThePublicEntryOfAnEscapingFunctionNeedsIt) {
    read(set + "int main(void) { int x; void (*call)(int *) = set; call(&x); return 0; }");
    EXPECT_TRUE(build().tracks_ownership);
    EXPECT_THAT(text(), HasSubstr("requires\\nacc(*p)"));
}

TEST_F(Bookkeeping, ACallThatReachesNoTestMovesOnlyIfItMayLeak) {
    read(set + peek + "int main(void) { int x; set(&x); return peek(&x); }");
    EXPECT_TRUE(build().tracks_ownership);
    EXPECT_THAT(text(), Not(HasSubstr("gradus_enter_call")));
    EXPECT_THAT(text(false), Not(HasSubstr("gradus_enter_call")));
    verdicts_.leak_free.clear();
    EXPECT_THAT(text(), HasSubstr("gradus_leave_with"));
}

TEST_F(Bookkeeping, ACallMovesIfATestCanBeReachedFromIt) {
    read(peek + R"(
int relay(int *p) { return peek(p); }
//@ requires true; ensures true;
int confined(int *p) { return relay(p); }
int main(void) { int x; return confined(&x); })");
    EXPECT_THAT(text(), HasSubstr("gradus_enter_call"));
}

TEST_F(Bookkeeping, ALoopMovesOnlyIfATestCanBeReachedFromInsideIt) {
    const std::string start = "int main(void) { int x;\n//@ loop_invariant acc(x);\nfor (x = 0; x < 3; x++)";
    read(peek + start + "; return peek(&x); }");
    EXPECT_THAT(text(), Not(HasSubstr("gradus_enter_loop")));
    verdicts_ = {};
    read(peek + start + " peek(&x); return 0; }");
    EXPECT_THAT(text(), HasSubstr("gradus_enter_loop"));
}

TEST_F(Bookkeeping, AnOpenAccIsTestedAgainstTheProvedOnesBeforeIt) {
    read(R"(
int main(void) {
    char a[11], b[12], c[13];
    /*@ assert acc(a) &&
               acc(b) && // open
               acc(c); @*/
    return 0;
})");
    EXPECT_THAT(text(), testing::AllOf(HasSubstr("assert\\nacc(a)"), HasSubstr("assert\\nacc(b)")));
    EXPECT_THAT(text(), Not(HasSubstr("assert\\nacc(c)")));
}

// Objects that an earlier release built link by this name. It follows the members of the IR's types.
TEST_F(Bookkeeping, TheNameOfADirectEntryNeverChanges) {
    read(R"(
struct node { int value; struct node* next; };
/*@ predicate list(struct node* n) = n == 0 ? true : acc(*n) && freeable(n) && list(n->next);
    function int length(struct node* n) requires readable(list(n)) = n ? 1 + length(n->next) : 0; @*/
extern int limit;
/*@ requires list(n) && acc(a[0..count]) && readable(limit) && cstring(name);
    ensures list(n) && acc(a[0..count]) && \result == length(n) + \strlen(name) &&
            \forall i in 0..count: a[i] == (char)\old(a[i]) % limit; @*/
int f(struct node* n, int* a, int count, const char* name);
int main(void) { return f(0, 0, 0, ""); })");
    EXPECT_THAT(text(), HasSubstr("gradus_f_124b421e7b159c8d("));
}

const std::string ghostly = R"(
/*@ lemma proved(int n) requires n >= 0; decreases n; { if (n > 0) proved(n - 1); }
    lemma unproved(int n) ensures n < 9; {} // open
    lemma relying(int n) { unproved(n); } @*/
int main(int argc, char** argv) {
    //@ ghost int unread = argc;
    //@ ghost int source = argc;
    //@ ghost int decider = argc;
    //@ ghost int wanted = 0;
    //@ ghost if (decider > 1) wanted = source;
    //@ ghost if (unread > 1) proved(unread);
    //@ assert unread > 0;
    //@ assert wanted != 7; // open
    //@ ghost relying(argc);
    return 0;
})";

TEST_F(Bookkeeping, GhostCodeIsLeftOutUnlessACheckNeedsIt) {
    read(ghostly);
    for (const char* kept : {"source", "decider", "gradus_lemma_relying", "gradus_lemma_unproved"})
        EXPECT_THAT(text(), HasSubstr(kept));
    for (const char* gone : {"unread", "gradus_lemma_proved"})
        EXPECT_THAT(text(), Not(HasSubstr(gone)));
    EXPECT_FALSE(build().tracks_ownership);
}

} // namespace
} // namespace gradus::instrument
