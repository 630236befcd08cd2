"""Runs the real `gradus lsp` in a folder of its own. GRADUS_PROGRAM names the program."""
import os
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
GRADUS = Path(os.environ.get("GRADUS_PROGRAM", ROOT / "build/bin/gradus"))
sys.path.insert(0, str(ROOT / "bench"))

from lsp_client import Editor, Json, framed  # noqa: E402, F401

ERROR, WARNING, INFORMATION, HINT = 1, 2, 3, 4
LAZY = {"workspace": {"applyEdit": True}}

WITHDRAW = """struct account { int balance; };
void withdraw(struct account *a, int amount)
//@ requires ? && amount >= 0;
{
    a->balance -= amount;
}
"""


class ServerTest(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="gradus é 100% ")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name).resolve()

    def write(self, name: str, text: str) -> None:
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text)

    def launch(self, *options: str) -> Editor:
        editor = Editor([GRADUS, "lsp", *options], self.folder, {"GRADUS_NO_CACHE": "1"})
        self.addCleanup(editor.quit)
        return editor

    def start(self, *options: str, capabilities: Json = None, settings: Json = None) -> Editor:
        editor = self.launch(*options)
        editor.initialize(LAZY if capabilities is None else capabilities, settings)
        return editor


def summary(diagnostics: list[Json]) -> list[tuple[int, str, int]]:
    """The line, from 1, the id and the severity of each."""
    return sorted((each["range"]["start"]["line"] + 1, each["code"], each["severity"]) for each in diagnostics)
