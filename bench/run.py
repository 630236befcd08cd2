#!/usr/bin/env python3
"""Measures Gradus beside its peers, and prints the tables of docs/performance.md."""
import argparse
import io
import json
import re
import sys
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import annotated
import growth
import overhead
import proofs
import testing
from cache import print_cache
from editor import print_editor
from measure import ROOT, Bench, Failure, bench_of, succeed
from report import print_profiling, print_report

PAGE = ROOT / "docs/performance.md"
DUKTAPE = Path("/usr/share/duktape/duktape.c")


def sources_in(*patterns: str) -> list[Path]:
    return [path for pattern in patterns for path in sorted(ROOT.glob(pattern))]


@dataclass(frozen=True)
class Inputs:
    """The files that were given, each for the tables that suit it; or else the project's own."""
    bench: Bench
    files: Sequence[Path]
    acsl: Path | None

    def given_or(self, *patterns: str) -> Sequence[Path]:
        return self.files or sources_in(*patterns)

    def programs(self, kind: str, *patterns: str) -> list[Path]:
        return [path for path in self.given_or(*patterns) if kind_of(self.bench, path) == kind]

    def twins(self) -> list[tuple[Path, Path]]:
        pairs = ((path, (self.acsl or path.parent / "acsl") / path.name) for path in self.given_or("bench/arrays/*.c"))
        return [(path, twin) for path, twin in pairs if twin.is_file()]


@cache
def kind_of(bench: Bench, source: Path) -> str | None:
    report = json.loads(succeed([bench.gradus, "verify", "--format", "json", source], statuses=(0, 1)).output)
    if report["summary"]["failed"] > 0 or all(each["name"] != "main" for each in report["functions"]):
        return None
    if report["summary"]["checked"] == 0:
        return "proved"
    is_annotated = source.suffix == ".c0" or re.search(rb"/[/*]@\s", source.read_bytes())
    return "partial" if is_annotated else "unannotated"


Section = Callable[[Inputs], None]


def on(print_table: Callable[[Bench, Sequence[Any]], None], choose: Callable[[Inputs], Sequence[Any]]) -> Section:
    def section(inputs: Inputs) -> None:
        if chosen := choose(inputs):
            print_table(inputs.bench, chosen)
    return section


def fixed(print_table: Callable[[Bench], None]) -> Section:
    """A table that has inputs of its own."""
    return lambda inputs: None if inputs.files else print_table(inputs.bench)


def script(name: str, takes_files: bool) -> Section:
    """A table that a script of its own prints."""
    def section(inputs: Inputs) -> None:
        files = inputs.programs("proved") + inputs.programs("partial")
        if not inputs.files or (takes_files and files):
            command = [ROOT / "bench" / name, "--gradus", inputs.bench.gradus, "--runs", str(inputs.bench.runs)]
            print(succeed([*command, *files]).output.decode(), end="")
    return section


TABLES: dict[str, Section] = {
    "overhead": on(overhead.print_overhead, lambda inputs: inputs.programs("unannotated", "tests/real/*.c")),
    "wp": on(proofs.print_beside_wp, Inputs.twins),
    "proved": on(annotated.print_proved,
                 lambda inputs: inputs.programs("proved", "corpus/*_full.c*", "bench/proved/*.c")),
    "partial": on(annotated.print_partial, lambda inputs: inputs.programs("partial", "corpus/*_partial.c*")),
    "walks": script("walks.py", takes_files=False),
    "lattice": script("lattice.py", takes_files=True),
    "verify": on(proofs.print_verifying, lambda inputs: inputs.given_or("corpus/*_full.c*", "tests/real/*.c")),
    "cache": on(print_cache, lambda inputs: inputs.files or [DUKTAPE]),
    "report": fixed(print_report),
    "profile": on(print_profiling, lambda inputs: inputs.programs("unannotated", "tests/real/*.c")),
    "editor": lambda inputs: print_editor(inputs.bench, inputs.files),
    "test": on(testing.print_bugs, lambda inputs: [] if inputs.files else sources_in("corpus/*_bug.c*")),
    "start-up": fixed(growth.print_start_up),
    "code-growth": fixed(growth.print_growth_of_code),
    "run-growth": fixed(growth.print_growth_of_runs),
}


class Transcript(io.StringIO):
    """Keeps what is printed, and shows it under a heading."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.heading = f"\n## {name}\n\n"

    def write(self, text: str) -> int:
        print(text if self.tell() else self.heading + text, end="", file=sys.__stdout__, flush=True)
        return super().write(text)


def update_page(name: str, text: str) -> None:
    place = re.compile(rf"(<!-- {name} -->\n).*?(<!-- end -->)", re.DOTALL)
    page, count = place.subn(lambda marks: f"{marks[1]}\n{text}\n{marks[2]}", PAGE.read_text())
    if count != 1:
        raise Failure(f"{PAGE} must have one `<!-- {name} -->`, and then `<!-- end -->`")
    draft = PAGE.with_suffix(".new")
    draft.write_text(page)
    draft.replace(PAGE)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="C or C0 files to measure instead of the project's")
    parser.add_argument("--only", action="append", choices=TABLES, help="print just this table; may be repeated")
    parser.add_argument("--acsl", type=Path, metavar="FOLDER",
                        help="holds the files' twins for Frama-C (default: acsl/ beside each)")
    parser.add_argument("--update", action="store_true", help=f"write the tables into {PAGE.relative_to(ROOT)}")
    with bench_of(parser) as (bench, options):
        if options.update and options.files:
            parser.error("--update is for the project's own programs")
        for path in options.files:
            if not path.is_file():
                parser.error(f"{path} is not a file")
        inputs = Inputs(bench, [path.absolute() for path in options.files], options.acsl)
        has_failed = False
        for name in options.only or TABLES:
            try:
                with redirect_stdout(Transcript(name)) as transcript:
                    TABLES[name](inputs)
                if not transcript.getvalue() and options.only:
                    raise Failure("none of the files suits this table")
                if options.update:
                    update_page(name, transcript.getvalue())
            except (Failure, OSError) as failure:
                print(f"\n{parser.prog}: {name}: {failure}", file=sys.stderr)
                has_failed = True
        sys.exit(1 if has_failed else 0)


if __name__ == "__main__":
    main()
