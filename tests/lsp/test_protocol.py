"""Framing, the lifecycle, positions, and what a slow or broken text may not do to the server."""
import json
import os
import random
import signal
import time
from pathlib import Path

from fixture import ERROR, HINT, ROOT, WITHDRAW, Editor, ServerTest, framed, summary

# The preprocessor would take hours over its last line.
ENDLESS = "#define A0 1+1\n" + "".join(f"#define A{n + 1} A{n}+A{n}\n" for n in range(40)) + "#if A40\n#endif\n"


def children_of(editor: Editor) -> list[str]:
    tasks = Path(f"/proc/{editor.process.pid}/task")
    return [child for task in tasks.iterdir() for child in (task / "children").read_text().split()]


class Lifecycle(ServerTest):
    def code(self, editor: Editor, number: object) -> int:
        return editor.response(number)["error"]["code"]

    def test_requests_out_of_turn_are_refused(self) -> None:
        editor = self.launch("--stdio", "--clientProcessId=1")
        self.assertEqual(self.code(editor, editor.ask("textDocument/hover")), -32002)
        self.assertEqual(editor.initialize()["serverInfo"]["name"], "gradus")
        self.assertEqual(self.code(editor, editor.ask("initialize")), -32600)
        self.assertIsNone(editor.request("shutdown"))
        self.assertEqual(self.code(editor, editor.ask("textDocument/hover")), -32600)
        editor.notify("exit")
        self.assertEqual(editor.process.wait(), 0)

    def test_exit_without_shutdown_fails(self) -> None:
        editor = self.start()
        editor.notify("exit")
        self.assertEqual(editor.process.wait(), 1)

    def test_bad_messages_get_errors_and_the_server_goes_on(self) -> None:
        editor = self.start()
        for data, code in [(framed(b"{"), -32700), (b"Length: 2\r\n\r\n{}", -32700), (framed(b"[]"), -32600),
                           (b"Content-Length: 99999999999999999999\r\n\r\n", -32700), (framed(b"3"), -32600),
                           (framed(b'{"id": [], "method": "shutdown"}'), -32600)]:
            editor.write(data)
            self.assertEqual(self.code(editor, None), code, data)
        self.assertEqual(self.code(editor, editor.ask("$/unknown")), -32601)
        self.assertEqual(self.code(editor, editor.ask("textDocument/hover", position=3)), -32602)
        editor.notify("unknown")
        editor.notify("textDocument/didChange", textDocument=7)
        editor.send(id="text", method="shutdown")
        self.assertIsNone(editor.response("text")["result"])

    def test_a_message_may_come_in_pieces_and_with_other_headers(self) -> None:
        editor = self.start()
        body = b'{"jsonrpc": "2.0", "id": 9, "method": "shutdown"}'
        for byte in b"content-length:%d\r\nContent-Type: a/b; charset=utf-8\r\n\r\n%s" % (len(body), body):
            editor.write(bytes([byte]))
        self.assertIn("result", editor.response(9))

    def test_text_that_is_not_unicode_keeps_its_positions(self) -> None:
        editor = self.start()
        item = {"uri": editor.uri("a.c"), "version": 1, "text": "/* X\ud800 \\ud800 */ int x = y;"}
        editor.texts["a.c"], editor.versions["a.c"] = "", 1
        message = json.dumps({"method": "textDocument/didOpen", "params": {"textDocument": item}})
        editor.write(framed(message.encode().replace(b"X\\", b"\xe9\\")))
        self.assertEqual(editor.diagnostics("a.c")[0]["range"]["start"]["character"], item["text"].index("y"))


class Positions(ServerTest):
    def test_every_encoding_and_line_break(self) -> None:
        for encoding, line_break, mark in [("utf-16", "\r\n", "\ufeff"), ("utf-8", "\n", "\ufeff"),
                                           ("utf-32", "\r", "")]:
            with self.subTest(encoding):
                editor = self.start(capabilities={"general": {"positionEncodings": ["koi8", encoding]}})
                self.assertEqual(editor.encoding, encoding)
                lines = [mark + "int f(int *p) { /* é😀 */ return *p; }", "int g(int *q) {", "\t/* 😀 */ return *q;", "}"]
                editor.open("é #1.c", line_break.join(lines))
                editor.replace("é #1.c", "*q;", "/* ü */ q[1];")
                marked = [editor.text_in("é #1.c", each["range"]) for each in editor.diagnostics("é #1.c")]
                self.assertEqual(marked, ["*p", "q[1]"])

    def test_random_edits_end_as_a_fresh_opening_does(self) -> None:
        editor = self.start()
        original = (ROOT / "corpus/sorted_list_partial.c").read_text()
        editor.open("a.c", original)
        choose = random.Random(1)
        for _ in range(60):
            start = choose.randrange(len(editor.texts["a.c"]))
            old = editor.texts["a.c"][start:start + choose.randrange(9)]
            new = choose.choice(["", "é", "😀\n", "/*@", "(", "\"", "#if", "\0", "//@ requires "])
            editor.splice("a.c", start, start + len(old), new)
            if choose.random() < 0.3:
                self.assertNotIn("fault", [each["code"] for each in editor.diagnostics("a.c")])
            editor.splice("a.c", start, start + len(new), old)
        editor.open("b.c", original)
        self.assertEqual(summary(editor.diagnostics("a.c")), summary(editor.diagnostics("b.c")))

    def test_whole_texts_unnamed_buffers_and_closing(self) -> None:
        editor = self.start()
        editor.open("untitled:1", "")
        self.assertEqual(editor.diagnostics("untitled:1"), [])
        editor.notify("textDocument/didChange", textDocument={"uri": "untitled:1", "version": 1},
                      contentChanges=[{"text": WITHDRAW}])
        self.assertEqual(summary(editor.diagnostics("untitled:1")), [(5, "check", HINT)])
        editor.close("untitled:1")
        self.assertEqual(editor.diagnostics("untitled:1"), [])
        editor.notify("textDocument/didClose", textDocument={"uri": "untitled:1"})
        editor.request("shutdown")
        self.assertEqual(editor.unread, [])


class SlowWork(ServerTest):
    def test_it_holds_up_nothing_and_can_be_dropped(self) -> None:
        editor = self.start("-j1")
        editor.open("slow.c", ENDLESS)
        cancelled, stale = editor.ask_hover("slow.c", "#if"), editor.ask_hover("slow.c", "#if")
        editor.open("a.c", WITHDRAW)
        self.assertIn("amount >= 0", editor.hover("a.c", "a->balance"))
        self.assertEqual(len(editor.diagnostics("a.c")), 1)
        editor.notify("$/cancelRequest", id=cancelled)
        self.assertEqual(editor.response(cancelled)["error"]["code"], -32800)
        editor.replace("slow.c", "#if A40", "#if 1\nint x = y;")
        self.assertEqual(editor.response(stale)["error"]["code"], -32801)
        self.assertEqual([each["severity"] for each in editor.diagnostics("slow.c")], [ERROR])

    def test_slow_functions_do_not_hold_up_the_edited_one(self) -> None:
        steps = "".join(f"if (a[{n % 64}] * a[{n * 7 % 64}] > 9) a[a[{n * 3 % 64}] % 64] = {n};\n"
                        f"//@ assert a[{n % 64}] * a[{n * 5 % 64}] != {n};\n" for n in range(300))
        slow = "".join(f"void slow{n}(unsigned *a)\n//@ requires acc(a[0..64]);\n{{\n{steps}}}\n" for n in range(4))
        editor = self.start("-j1")
        editor.open("a.c", slow + "int quick(int x)\n//@ requires x > 0;\n{ return 5 / x; }\n")
        editor.replace("a.c", "x > 0", "x >= 0")
        codes = [each["code"] for each in editor.diagnostics("a.c", is_final=False)]
        while "division" not in codes:
            codes = [each["code"] for each in editor.diagnostics("a.c", is_final=False)]
        self.assertIn("pending", codes)
        self.assertIn("Failed [division]", editor.hover("a.c", "5 / x"))

    def test_a_worker_that_dies_is_reported_and_none_outlives_the_server(self) -> None:
        editor = self.start()
        editor.open("slow.c", ENDLESS)
        while not children_of(editor):
            time.sleep(0.01)
        os.kill(int(children_of(editor)[0]), signal.SIGKILL)
        self.assertEqual(summary(editor.diagnostics("slow.c")), [(1, "fault", ERROR)])
        editor.replace("slow.c", "1+1", "1+2")
        while not (workers := children_of(editor)):
            time.sleep(0.01)
        editor.quit()
        self.assertFalse(Path("/proc", workers[0]).exists())
