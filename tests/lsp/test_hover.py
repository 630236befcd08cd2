"""Why a check remains, and what is owned and known."""
from fixture import WITHDRAW, ServerTest

LIST = """#include <stdlib.h>
struct node { int value; struct node *next; };
//@ predicate list(struct node *n) = n == NULL ? true : acc(*n) && list(n->next);
"""


class Hover(ServerTest):
    def assert_says(self, text: str, part: str, *phrases: str, never: str | None = None) -> None:
        editor = self.start()
        editor.open("a.c", text)
        hover = editor.hover("a.c", part)
        for phrase in phrases:
            self.assertIn(phrase, hover)
        if never:
            self.assertNotIn(never, hover)

    def test_a_written_unknown(self) -> None:
        self.assert_says(WITHDRAW, "a->balance", "Checked at run time [ownership]: a->balance",
                         "missing: acc(*a)", "line 3: the 'requires' of 'withdraw' has a '?'",
                         "Owned: nothing", "Known: amount >= 0")

    def test_the_call_that_took_the_memory(self) -> None:
        self.assert_says("void g(void), h(void);\nint f(int *p)\n//@ requires acc(*p);\n{\n    g();\n    h();\n    return *p;\n}",
                         "*p;", "line 5: it was held until here, where 'g' has no contract", never="'h'")

    def test_an_unknown_on_another_branch_is_not_blamed(self) -> None:
        self.assert_says("void g(void), h(void);\nint f(int x, int y)\n//@ requires true;\n{\n"
                         "    if (x) { g(); return 0; }\n    h();\n    return 9 / y;\n}",
                         "9 / y", "counterexample: y = 0", "line 6: 'h' has no contract", never="'g'")

    def test_a_loop_with_no_invariant(self) -> None:
        self.assert_says("int f(int n)\n//@ requires n > 0;\n{\n    int s = 0;\n    for (int i = 0; i < n; i++)\n        s += i;\n    return s;\n}",
                         "s += i", "line 5: the loop has no 'loop_invariant'", "i < n", "i >= 0")

    def test_an_overflow_at_a_precise_place(self) -> None:
        self.assert_says("int f(int k)\n//@ requires k > 5;\n{ return k + 1; }", "k + 1",
                         "k = 2147483647", "is no error", "Known: k >= 6", never="means '?'")

    def test_what_is_not_modelled(self) -> None:
        self.assert_says("int f(double d)\n//@ requires true;\n//@ ensures \\result > 0;\n{ return d > 0.5; }",
                         "\\result", "not modelled", "line 4: on returning here")

    def test_long_code_with_no_solver(self) -> None:
        filler = "    *p = *p ^ 1;\n" * 40
        self.assert_says("int f(int *p, int a, int b, int c) {\n" + filler +
                         "    if (a < b && b < c)\n        return 1 / ((long)c - a);\n    return 0;\n}",
                         "1 / (", "the solver is off", "is safe")

    def test_instances_loans_and_ranges(self) -> None:
        self.assert_says(LIST + "int f(struct node *l, int *a, int n, const char *s)\n"
                         "//@ requires list(l) && l != NULL && readable(a[0..n]) && cstring(s);\n"
                         "//@ requires \\forall i in 0..n: a[i] > 0;\n"
                         "{\n    l->value = 7;\n    int *p = malloc(8);\n    return 0;\n}", "return 0",
                         "acc(*l)", "list(l->next)", "p != NULL ==> acc(p[0..2])", "freeable(p, 2)",
                         "readable(a[0..n])",
                         "cstring(s)", "l->value == 7", "\\forall i in 0..n: a[i] > 0")

    def test_names_mean_their_present_values(self) -> None:
        self.assert_says("int f(int n)\n//@ requires 0 < n && n < 9;\n{\n    { int gone = 3; }\n    n = n + 10;\n    return n;\n}",
                         "return", "11 <= n && n <= 18", never="gone")

    def test_only_what_is_separate_is_listed_together(self) -> None:
        self.assert_says("void f(int *p, int *q, int *r)\n//@ requires ? && acc(*p) && acc(*q);\n{\n    *r = 1;\n    return;\n}",
                         "return", "Owned: acc(*p); acc(*q)\nAlso owned, but may overlap the rest: acc(*r)\n")

    def test_a_name_that_is_hidden_is_not_used(self) -> None:
        editor = self.start()
        for block in ["{\n int n = k, g = k, *p = 0;\n return k;\n }", "{\n int n, g, p[2];\n return k;\n }",
                      "{\n static int n, g, p;\n return k;\n n = g = p;\n }", "{ int n, g, p; return k; }",
                      "for (int n, g, p;;)\n return k;"]:
            with self.subTest(block):
                editor.open("a.c", "int g;\nint f(int *p, int n, int k)\n//@ requires acc(g) && acc(*p) && g == 71 && "
                            f"*p == 72 && n == 73 && k > 4;\n//@ requires \\forall i in 0..k: i * g != 74;\n{{\n {block}\n}}")
                hover = editor.hover("a.c", "return")
                self.assertRegex(hover, r"Owned: .*acc\(…\)(.|\n)*k >= 5")
                self.assertNotRegex(hover, r"7\d|acc\(g\)|\*p")

    def test_a_name_ends_with_its_block(self) -> None:
        self.assert_says("int f(int n)\n//@ requires n == 1;\n{\n    {\n    //@ ghost int gone = 7;\n    }\n"
                         "    { int n = 7, went = 7; } return n;\n}", "return", "Known:", never="7")

    def test_a_prototype_lends_no_names(self) -> None:
        self.assert_says("//@ requires readable(a[0..n]) && \\forall i in 0..n: a[i] > 0;\nint f(int *a, int n);\n"
                         "int f(int *n, int a) {\n    return 0;\n}", "return", "\\forall i in 0..a: n[i] > 0")

    def test_faulty_annotations_are_left_out(self) -> None:
        slips = "//@ predicat zero(int x) = x == 0;\n/*@ requires\n zero(x); @*/ void g(int x);\n"
        self.assert_says(WITHDRAW + slips, "a->balance", "Without the faulty annotations on lines 7, 8:\n",
                         "missing: acc(*a)", "Known: amount >= 0")

    def test_markdown_and_places_with_nothing_to_say(self) -> None:
        editor = self.start(capabilities={"textDocument": {"hover": {"contentFormat": ["markdown"]}}})
        editor.open("a.c", WITHDRAW)
        self.assertRegex(editor.hover("a.c", "withdraw"), r"(?s)^```text\n'withdraw': 0 proved, 3 checked.*```$")
        self.assertIsNone(editor.hover("a.c", "struct"))
        editor.replace("a.c", "-=", "-= (")
        self.assertIsNone(editor.hover("a.c", "a->balance"))
