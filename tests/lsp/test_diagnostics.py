"""Diagnostics and marks, in single files and in projects."""
import json
import os
import subprocess

from fixture import ERROR, GRADUS, HINT, ROOT, WARNING, WITHDRAW, Editor, Json, ServerTest, summary

HEADER = "int next(int x)\n//@ requires 0 <= x && x < 9;\n//@ ensures \\result == x + 1;\n;\n"
SOURCE = '#include "next.h"\nint next(int x) {\n    return x + 1;\n}\n'


def inlay_hints(editor: Editor, name: str) -> list[Json]:
    return editor.request("textDocument/inlayHint", textDocument=editor.identify(name),
                          range=editor.range_of(name, editor.texts[name]))


def await_codes(editor: Editor, name: str, *codes: str) -> None:
    """The text stays the same, so what was published before a change on disk may come first."""
    while tuple(each["code"] for each in editor.diagnostics(name)) != codes:
        pass


class Agreement(ServerTest):
    def test_with_verify(self) -> None:
        editor = self.start()
        for name in ["account_bug.c", "avl_tree_partial.c", "stack_partial.c0", "sorted_list_full.c"]:
            path = ROOT / "corpus" / name
            run = subprocess.run([GRADUS, "verify", "--no-cache", "--format", "json", path], capture_output=True)
            report = json.loads(run.stdout)
            severities = {"error": ERROR, "warning": WARNING}
            expected = [(each["line"], each["id"], severities[each["severity"]]) for each in report["diagnostics"]]
            expected += {(each["line"], "check", HINT) for each in report["obligations"] if each["status"] == "checked"}
            editor.open(name, path.read_text())
            self.assertEqual(summary(editor.diagnostics(name)), sorted(expected), name)

    def test_heyvl(self) -> None:
        editor = self.start()
        editor.open("a.heyvl", "proc p(x: UInt) -> (y: UInt)\n pre ?(x > 0)\n post ?(y > 1)\n{ y = x }\n")
        self.assertEqual([each["severity"] for each in editor.diagnostics("a.heyvl")], [ERROR])
        editor.replace("a.heyvl", "y > 1", "y > 0")
        self.assertEqual(editor.diagnostics("a.heyvl"), [])

    def test_a_claim_about_chance_is_not_run(self) -> None:
        editor = self.start()
        editor.open("a.c",
                    '#include <stdio.h>\nint main(void) {\n    fopen("ran", "w");\n    //@ passert 1, 0.9, 0.9;\n}\n')
        self.assertNotIn(4, [line for line, _, _ in summary(editor.diagnostics("a.c"))])
        self.assertIn("Left to `gradus verify` [passert]", editor.hover("a.c", "passert"))
        self.assertFalse((self.folder / "ran").exists())


class Marks(ServerTest):
    def test_they_can_be_chosen(self) -> None:
        editor = self.start("--marks", "inlay")
        editor.open("a.c", WITHDRAW)
        self.assertEqual([(each["position"], each["label"]) for each in inlay_hints(editor, "a.c")],
                         [({"line": 4, "character": 25}, "checks: 2 ownership, 1 overflow")])
        self.assertEqual(editor.diagnostics("a.c"), [])
        editor.notify("workspace/didChangeConfiguration", settings={"gradus": {"marks": "diagnostics"}})
        self.assertEqual([each["message"] for each in editor.diagnostics("a.c")],
                         ["checked at run time: 2 ownership, 1 overflow"])
        self.assertEqual(inlay_hints(editor, "a.c"), [])

    def test_strict_makes_them_errors(self) -> None:
        editor = self.start(settings={"strict": True, "marks": "some"})
        self.assertIn("'marks' must be", editor.received("window/showMessage")["message"])
        editor.open("a.c", WITHDRAW)
        self.assertEqual({each["severity"] for each in editor.diagnostics("a.c")}, {ERROR})


class Headers(ServerTest):
    def test_an_unsaved_header_counts_until_it_is_closed(self) -> None:
        self.write("next.h", HEADER)
        editor = self.start()
        editor.open("next.c", SOURCE)
        self.assertEqual(editor.diagnostics("next.c"), [])
        editor.open("next.h", HEADER.replace("x + 1", "x + 2"))
        [error] = editor.diagnostics("next.c")
        self.assertEqual(summary([error]), [(3, "ensures", ERROR)])
        place = error["relatedInformation"][0]["location"]
        self.assertEqual((place["uri"], editor.text_in("next.h", place["range"])),
                         (editor.uri("next.h"), "\\result == x + 2"))
        self.assertEqual(summary(editor.diagnostics("next.h") or editor.diagnostics("next.h")), [(3, "ensures", ERROR)])
        editor.close("next.h")
        self.assertEqual(editor.diagnostics("next.c"), [])

    def test_a_header_may_count_on_those_before_it(self) -> None:
        self.write("a.c", '#include <stdint.h>\n#include "private.h"\n#include <stdio.h>\n')
        self.write("private.h", "")
        editor = self.start()
        editor.open("private.h", "static inline int32_t first(int32_t *p) { return *p; }\n")
        self.assertEqual(summary(editor.diagnostics("private.h")), [(1, "check", HINT)])
        editor.replace("private.h", "int32_t *p", "FILE *p")
        self.assertEqual(summary(editor.diagnostics("private.h")), [(1, "syntax", ERROR)])

    def test_an_error_deep_in_headers_is_shown_at_the_include(self) -> None:
        self.write("outer.h", '#include "inner.h"\n')
        self.write("inner.h", "int x = y;\n")
        editor = self.start()
        editor.open("a.c", '#include <stddef.h>\n#include "outer.h"\n')
        [error] = editor.diagnostics("a.c")
        self.assertEqual((editor.text_in("a.c", error["range"]), error["message"]),
                         ('"outer.h"', "inner.h:1: use of undeclared identifier 'y'"))
        self.assertEqual(summary(editor.diagnostics("inner.h")), [(1, "syntax", ERROR)])
        self.write("inner.h", "int x;\n")
        await_codes(editor, "a.c")
        await_codes(editor, "inner.h")

    def test_changes_on_disk_are_followed_unasked(self) -> None:
        for name in ["far/changed.h", "far/hidden.h", "far/removed.h", "far/deep/other.h"]:
            self.write(name, "#define N 1\n")
        self.write("flagged/a.h", "#ifndef N\n#define N 1\n#endif\n")
        editor = self.start("-I", "far")
        cases = [("changed.c", "changed.h", (), "division"), ("near/hidden.c", "hidden.h", (), "division"),
                 ("removed.c", "removed.h", (), "syntax"), ("made.c", "deep/made.h", ("syntax",), "division"),
                 ("flagged/a.c", "a.h", (), "division")]
        for name, header, codes, _ in cases:
            editor.open(name, f'#include "{header}"\nint f(int x) /*@ requires x == N; @*/ {{ return 1 / x; }}\n')
            await_codes(editor, name, *codes)
        dates = (self.folder / "far/changed.h").stat()
        for name in ["far/changed.h", "near/hidden.h", "far/deep/made.h"]:
            self.write(name, "#define N 0\n")
        os.utime(self.folder / "far/changed.h", ns=(dates.st_atime_ns, dates.st_mtime_ns))
        (self.folder / "far/removed.h").unlink()
        self.write("flagged/compile_commands.json", '[{"directory": ".", "file": "a.c", "command": "cc -DN=0 a.c"}]')
        for name, _, _, code in cases:
            await_codes(editor, name, code)


class Flags(ServerTest):
    def write_database(self, name: str, **flags: str) -> None:
        self.write(name, json.dumps([{"directory": str(self.folder), "file": f"src/{stem}.c",
                                      "command": f"cc {flag} -c src/{stem}.c"} for stem, flag in flags.items()]))

    def test_they_come_from_the_nearest_database_and_follow_it(self) -> None:
        self.write_database("build/compile_commands.json", a="-DN=1", b="-DN=2")
        editor = self.start("-DM=3")
        for name, value in [("src/a.c", 1), ("src/b.c", 2), ("include/b.h", 2)]:
            editor.open(name, f'_Static_assert(N == {value} && M == 3, "");\n')
            self.assertEqual(editor.diagnostics(name), [], name)
        self.write_database("build/compile_commands.json", a="-DN=100")
        editor.replace("src/a.c", "N == 1", "N == 100")
        self.assertEqual(editor.diagnostics("src/a.c"), [])

    def test_saving_reads_a_response_file_again(self) -> None:
        self.write("flags", "-DN=0")
        self.write_database("compile_commands.json", a="@flags")
        editor = self.start()
        editor.open("src/a.c", '_Static_assert(N, "");\n')
        await_codes(editor, "src/a.c", "syntax")
        self.write("flags", "-DN=1")
        editor.notify("textDocument/didSave", textDocument=editor.identify("src/a.c"))
        await_codes(editor, "src/a.c")

    def test_a_bad_database_gets_a_warning(self) -> None:
        self.write("out/compile_commands.json", "[{")
        editor = self.start("-p", "out")
        editor.open("a.c", WITHDRAW)
        self.assertEqual(summary(editor.diagnostics("a.c")), [(1, "input", WARNING), (5, "check", HINT)])
