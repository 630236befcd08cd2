"""Each quick fix is applied, and must then have done what it said."""
from fixture import ERROR, HINT, Editor, Json, ServerTest, summary

SUM = "long sum(int *a, int n) {\n    long s = 0;\n    for (int i = 0; i < n; i++)\n        s ^= a[i];\n    return s;\n}\n"
OTHER_ERROR = "int bad(int *p)\n//@ requires true;\n{ return *p; }\nint untouched(int *p) { return *p; }\n"
PRELUDE = """#include <stdlib.h>
struct node { int value; struct node *next; };
//@ predicate list(struct node *n) = n == NULL ? true : acc(*n) && list(n->next);
int half(int x) /*@ requires x >= 0; ensures true; @*/;
"""


def function(parameters: str, requires: str, body: str, ensures: str = "true") -> str:
    return f"{PRELUDE}int f({parameters})\n//@ requires {requires};\n//@ ensures {ensures};\n{{\n    {body}\n}}\n"


class Fixes(ServerTest):
    def fix(self, editor: Editor, part: str, title: str, name: str = "a.c") -> list[Json]:
        actions = editor.actions(name, part)
        chosen = [each for each in actions if title in each["title"]]
        self.assertTrue(chosen, [each["title"] for each in actions])
        editor.apply(chosen[0]["edit"])
        return editor.diagnostics(name)

    def assert_mended(self, cases: list[tuple[str, str, str, str]]) -> None:
        editor = self.start()
        for text, part, title, result in cases:
            with self.subTest(title):
                editor.open("a.c", text)
                self.assertNotEqual(editor.diagnostics("a.c"), [])
                self.assertEqual(self.fix(editor, part, title), [])
                self.assertIn(result, editor.texts["a.c"])

    def test_slips_of_the_pen(self) -> None:
        self.assert_mended([(f"struct s {{ int count; }};\nvoid f(struct s *p, int x)\n{line}\n{{ }}\n", line, title,
                             result)
                            for line, title, result in [
            ("//@ require x > 0;", "Change 'require' to 'requires'", "requires x > 0;"),
            ("// @requires x > 0;", "Change", "//@ requires x > 0;"),
            ("//@ requires x > 0", "Insert ';'", "x > 0;"),
            ("//@ requires x = 0;", "'=='", "x == 0;"),
            ("//@ requires ? && acc(p->cuont);", "'count'", "p->count"),
        ]] + [("int f(int count) { return cuont; }", "cuont", "'count'", "return count")])

    def test_missing_conjuncts(self) -> None:
        self.assert_mended([
            (function("int *p", "true", "int *q = p; return *q;"), "*q;", "'acc(*p)' to 'requires' and 'ensures'",
             "ensures acc(*p);"),
            (function("int *p", "true", "return *p;"), "*p;", "'readable(*p)'", "requires readable(*p);"),
            (function("int *a, int n, int i", "readable(a[0..n])", "return a[i];"), "a[i]", "0 <= i",
             "&& 0 <= i && i < n;"),
            (function("struct node *l", "list(l)", "return l->value;", "list(l)"), "l->value", "NULL",
             "list(l) && l != NULL;"),
            (function("int x, int y", "x == 1 || x == 2", "return x / y;"), "x / y", "y != 0",
             "2;\n//@ requires y != 0;"),
            (function("int k", "true", "return half(k);"), "half(k)", "k >= 0", "requires k >= 0;"),
            (function("int k", "true", "return k + 1;"), "k + 1", "k <=", "k <= 2147483646;"),
            (function("int *p", "true", "free(p); return 0;"), "free(p)", "freeable", "acc(*p) && freeable(p);"),
            (function("int *p", "readable(*p)", "return *p = 1;"), "*p = 1", "Put 'acc(*p)'", "requires acc(*p);"),
            (function("int *p", "acc(*p)", "return 0;"), "return 0", "'ensures'", "ensures acc(*p);"),
            (function("int *p", "*p > 0", "return 0;", "?"), "*p > 0", "before it", "acc(*p) && *p > 0;"),
            (function("int *a, int n", "acc(a[0..n])",
                      "//@ loop_invariant 0 <= i;\n    for (int i = 0; i < n; i++) a[i] = 0;\n    return 0;",
                      "acc(a[0..n])"), "a[i] =", "the loop's invariant", "0 <= i && acc(a[0..n]);"),
            ("int f(int *p)\r\n{\r\n\treturn *p;\r\n}\r\n", "*p;", "acc(*p)",
             "/*@ requires ? && acc(*p); @*/\r\nint f"),
        ])

    def test_an_unknown_turns_an_error_into_a_check(self) -> None:
        editor = self.start()
        editor.open("a.c", function("int x, int y", "x > 0 ==> y > 0", "return 1 % y;"))
        self.assertEqual(summary(self.fix(editor, "1 % y", "'? &&'")), [(9, "check", HINT)])
        self.assertIn("requires ? && (x > 0 ==> y > 0);", editor.texts["a.c"])

    def test_a_pointer_that_is_tested_may_still_be_null(self) -> None:
        self.assert_mended([(function("struct node *n", "true", "return n ? n->value : 0;"), "n->value", "acc",
                             "requires n != NULL ==> acc(n->value);")])

    def test_no_fix_makes_a_wrong_contract_or_has_a_wrong_title(self) -> None:
        own, unknown = "Add 'acc(*p)' to 'requires'", "Put '?' for 'true' in 'requires', to check this at run time"
        editor = self.start()
        for text, part, titles in [
            (function("struct node *l", "list(l)", "return l->value;", "list(l)"), "l->value",
             ["Add 'l != NULL' to 'requires'", "Begin 'requires' with '? &&', to check this at run time"]),
            (function("int *p", "?", "*p = 1;\n    free(p); return 0;"), "*p = 1", [own]),
            (function("int *p, int c", "?", "*p = 1;\n    if (c) free(p); return 0;"), "*p = 1", [own]),
            (function("int *p", "true", "void drop(int *); *p = 1;\n    drop(p); return 0;"), "*p = 1", [own, unknown]),
            (function("int *p", "true", "int v = *p;\n    *p = 0; return v;"), "*p;", [own + " and 'ensures'", unknown]),
            (function("int x", "true", "int zero = 0; return x ? 1 / zero : 0;"), "1 / zero", []),
            (PRELUDE + "int f(int x) /*@ preserves x < 9; @*/ { return 1 / x; }", "1 / x",
             ["Add 'x != 0' to 'requires'", "Add 'requires ?', to check this at run time"]),
        ]:
            with self.subTest(text):
                editor.open("a.c", text)
                self.assertEqual([each["title"] for each in editor.actions("a.c", part) if "edit" in each], titles)

    def test_a_contract_in_a_header_is_mended_there(self) -> None:
        editor = self.start(capabilities={"workspace": {"applyEdit": True, "workspaceEdit": {"documentChanges": True}}})
        self.write("a.h", "")
        editor.open("a.h", "\ufeff/*@ requires x > 0; @*/ int f(int x, int y);\n")
        editor.open("a.c", '#include "a.h"\nint f(int x, int y) { return x / y; }\n')
        self.assertEqual(summary(editor.diagnostics("a.c")), [(2, "division", ERROR)])
        self.assertEqual(self.fix(editor, "x / y", "y != 0"), [])
        self.assertIn("x > 0 && y != 0;", editor.texts["a.h"])


class Inference(ServerTest):
    def assert_inferred(self, editor: Editor, edit: Json) -> None:
        editor.apply(edit)
        self.assertEqual([(code, severity) for _, code, severity in summary(editor.diagnostics("a.c"))],
                         [("ownership", ERROR), ("check", HINT)])
        self.assertTrue(editor.texts["a.c"].endswith(OTHER_ERROR))

    def offer(self, capabilities: Json) -> tuple[Editor, Json]:
        editor = self.start(capabilities=capabilities)
        editor.open("a.c", SUM + OTHER_ERROR)
        return editor, editor.actions("a.c", "a[i]")[-1]

    def test_by_resolving(self) -> None:
        editor, action = self.offer({"textDocument": {"codeAction": {"dataSupport": True,
                                                                     "resolveSupport": {"properties": ["edit"]}}}})
        self.assertNotIn("edit", action)
        self.assert_inferred(editor, editor.request("codeAction/resolve", **action)["edit"])

    def test_by_a_command(self) -> None:
        editor, action = self.offer({"workspace": {"applyEdit": True}})
        editor.request("workspace/executeCommand", **action["command"])
        self.assert_inferred(editor, editor.received("workspace/applyEdit")["edit"])

    def test_at_once_for_a_client_that_can_do_neither(self) -> None:
        editor, action = self.offer({})
        self.assert_inferred(editor, action["edit"])
