"""`gradus lsp`: from an edit to its diagnostics, through the protocol."""
import re
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from statistics import median

from lsp_client import Editor
from measure import ROOT, Bench, Failure, Table, conclude, duration

LINES = 1000
MOST_SECONDS = 0.3
EDITS = 12
STB = Path("/usr/include/stb")
HEADERS = "stdio stdlib string math pthread signal unistd fcntl netdb sys/socket sys/stat sys/mman time wchar locale"
BODY = re.compile(r"(?:^\w[^;=\n]*\) *|(?<=[);/]\n))\{$", re.MULTILINE)


@dataclass(frozen=True)
class Subject:
    name: str
    path: Path
    text: str
    places: Sequence[int]
    """An edit goes at each of these offsets in turn."""
    edit: str = " {{ volatile int edited = {}; }}"


def bodies_of(name: str, path: Path, text: str) -> Subject:
    return Subject(name, path, text, [each.end() for each in BODY.finditer(text)])


def renamed(text: str, suffix: str) -> str:
    """So that many programs, and copies of one, can share a file."""
    names = re.findall(r"(?m)(?:^|\bpredicate |\bfunction )(?:\w[\w *]*[ *])?(\w+)\(|struct (\w+) \{|#define (\w+)",
                       text)
    return re.sub(rf"(?<![\\<\w])({'|'.join({''.join(each) for each in names})})\b", rf"\1_{suffix}", text)


def joined(texts: Sequence[str]) -> str:
    whole = ""
    for number in count():
        whole += renamed(texts[number % len(texts)], str(number))
        if whole.count("\n") >= LINES:
            break
    return whole


def own_subjects(bench: Bench) -> Iterator[Subject]:
    path = bench.scratch / "edited.c"
    for name, pattern in [("Proved structures", "corpus/*_full.c"), ("Proved array functions", "bench/arrays/*.c")]:
        yield bodies_of(name, path, joined([each.read_text() for each in sorted(ROOT.glob(pattern))]))
    trees = (ROOT / "corpus/avl_tree_full.c").read_text()
    definitions, functions = re.split(r"(?=/\*@ requires)", trees, maxsplit=1)
    for name, text in [("one AVL tree", joined([trees])), ("every function", definitions + joined([functions]))]:
        ends = [each.end() for each in re.finditer(r"predicate \w+\([^)]*\) =", text)]
        yield Subject(f"Predicate of {name}", path, text, ends, " {} < 0 ? false :")
    includes = "".join(f"#include <{each}.h>\n" for each in HEADERS.split())
    for name in ("c_lexer", "connected_components", "sprintf"):
        switch = "#define STBCC_GRID_COUNT_X_LOG2 6\n#define STBCC_GRID_COUNT_Y_LOG2 6\n" \
                 f"#define STB_{name.upper()}_IMPLEMENTATION\n"
        yield bodies_of(f"stb_{name}.h", path, includes + switch + (STB / f"stb_{name}.h").read_text())


def measure(bench: Bench, subject: Subject, table: Table) -> float:
    editor = Editor([bench.gradus, "lsp", "--no-cache"], subject.path.parent, {})
    editor.initialize()
    name = subject.path.name

    def wait(start: float) -> tuple[float, float]:
        """Until the first diagnostics, and until the final ones."""
        found = editor.diagnostics(name, is_final=False)
        first = time.perf_counter() - start
        if any(each["code"] == "pending" for each in found):
            found = editor.diagnostics(name)
        if errors := [each["message"] for each in found if each["code"] in ("syntax", "annotation", "fault")]:
            raise Failure(f"{subject.name}: {errors[0]}")
        return first, time.perf_counter() - start

    editor.open(name, subject.text)
    _, opening = wait(time.perf_counter())
    firsts, edits, hovers = [], [], []
    numbers = count(1)
    for place in subject.places[::max(1, len(subject.places) // EDITS)]:
        tries = []
        for _ in range(bench.runs):
            # A new number each time keeps the edit out of the cache.
            inserted = subject.edit.format(next(numbers))
            editor.splice(name, place, place + len(editor.texts[name]) - len(subject.text), inserted)
            tries.append(wait(time.perf_counter()))
        firsts.append(min(first for first, _ in tries))
        edits.append(min(final for _, final in tries))
        start = time.perf_counter()
        editor.hover(name, inserted)
        hovers.append(time.perf_counter() - start)
        editor.replace(name, inserted, "")
        wait(start)
    editor.quit()
    if not edits:
        raise Failure(f"{subject.name} has no function to edit")
    table.row(subject.name, f"{len(subject.text.splitlines()):,}",
              *map(duration, (opening, median(edits), max(edits), max(firsts), median(hovers))))
    return max(edits)


def print_editor(bench: Bench, sources: Sequence[Path]) -> None:
    table = Table("File", "Lines", "Opening", "Median edit", "Slowest edit", "Its first diagnostics", "Median hover")
    subjects = [bodies_of(each.name, each, each.read_text(errors="replace")) for each in sources] or own_subjects(bench)
    slowest = max([measure(bench, subject, table) for subject in subjects])
    conclude(f"The slowest edit takes {duration(slowest)}.", duration(MOST_SECONDS), slowest <= MOST_SECONDS)
