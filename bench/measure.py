"""Runs and times programs, and prints the figures as Markdown."""
import argparse
import os
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
CLANG = "clang-19"

Command = Sequence[str | Path]


class Failure(Exception):
    """A program did not do its job, so its time would say nothing."""


@dataclass(frozen=True)
class Run:
    status: int
    output: bytes
    errors: bytes
    seconds: float
    """Of processor time, user and system, with that of the programs that it started."""
    wall_seconds: float

    def last_errors(self) -> str:
        return "\n".join((self.errors or self.output).decode(errors="replace").splitlines()[-10:])


def execute(command: Command, *, environment: Mapping[str, str] | None = None, folder: Path | None = None,
            typed: bytes = b"", keeps_output: bool = True) -> Run:
    """Gradus's cache is off, unless `environment` says otherwise."""
    with tempfile.TemporaryFile() as stdin, tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        stdin.write(typed)
        stdin.seek(0)
        start = time.perf_counter()
        process = subprocess.Popen(command, stdin=stdin, stdout=out if keeps_output else subprocess.DEVNULL,
                                   stderr=err, cwd=folder,
                                   env={**os.environ, "GRADUS_NO_CACHE": "1", **(environment or {})})
        _, status, usage = os.wait4(process.pid, 0)
        wall_seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        err.seek(0)
        return Run(process.returncode, out.read(), err.read(), usage.ru_utime + usage.ru_stime, wall_seconds)


def succeed(command: Command, statuses: Sequence[int] = (0,), **how: Any) -> Run:
    run = execute(command, **how)
    if run.status not in statuses:
        raise Failure(f"{shlex.join(map(str, command))} exits with {run.status}\n{run.last_errors()}")
    return run


def processor_seconds() -> float:
    """Of all the processes that have been waited for. Unlike the clock, it does not grow with the machine's load."""
    spent = os.times()
    return spent.children_user + spent.children_system


def weigh(command: Command, **how: Any) -> tuple[Run, float]:
    """Also gives the peak MiB. GNU time is between, since a child of this process starts at our own size."""
    with tempfile.NamedTemporaryFile("r") as report:
        run = succeed(["time", "--quiet", "--format=%M", f"--output={report.name}", *command], **how)
        return run, int(report.read()) / 1024


@dataclass(frozen=True)
class Bench:
    gradus: Path
    runs: int
    scratch: Path

    @property
    def cc(self) -> Path:
        return self.gradus.with_name("gradus-cc")

    def side_by_side(self, commands: Sequence[Command], runs: int | None = None, **how: Any) -> list[Run]:
        """The quickest run of each. They take turns, so that a change of load meets them all."""
        rounds = [[succeed(command, **how) for command in commands] for _ in range(runs or self.runs)]
        return [min(of_one, key=lambda run: run.seconds) for of_one in zip(*rounds)]

    def best(self, command: Command, **how: Any) -> Run:
        return self.side_by_side([command], **how)[0]

    def write(self, name: str, text: str) -> Path:
        (self.scratch / name).write_text(text)
        return self.scratch / name


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("it must be at least 1")
    return int(text)


@contextmanager
def bench_of(parser: argparse.ArgumentParser) -> Iterator[tuple[Bench, argparse.Namespace]]:
    """Adds the options that every benchmark takes, and reads the command line. A Failure ends the script."""
    parser.add_argument("--gradus", type=Path, default=ROOT / "build/bin/gradus")
    parser.add_argument("--runs", type=positive, default=3, help="each time is the least of so many (default: 3)")
    options = parser.parse_args()
    if not options.gradus.is_file():
        parser.error(f"{options.gradus} is not built; `scripts/gradus --version` builds it")
    with tempfile.TemporaryDirectory() as scratch:
        try:
            yield Bench(options.gradus.resolve(), options.runs, Path(scratch)), options
        except (Failure, OSError) as failure:
            sys.exit(f"{parser.prog}: {failure}")


class Table:
    """Prints each row as soon as it is known. One with no rows prints nothing."""

    def __init__(self, *headings: str) -> None:
        self.headings = headings
        self.is_started = False

    def row(self, name: str, *cells: str) -> None:
        if not self.is_started:
            self.is_started = True
            self.row(*self.headings)
            self.row("---", *["---:"] * len(cells))
        padded = (cell.rjust(max(len(heading), 8)) for cell, heading in zip(cells, self.headings[1:], strict=True))
        print("|", " | ".join([name.replace("|", r"\|").ljust(28), *padded]), "|", flush=True)


def duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.2f} s"
    return f"{1000 * seconds:.{0 if seconds >= 0.01 else 1}f} ms"


def times(ratio: float) -> str:
    return f"{ratio:.{1 if ratio >= 5 else 2}f}x"


def conclude(finding: str, target: str, is_met: bool) -> None:
    print(f"\n{finding} The target is {target}: {'met' if is_met else 'missed'}.", flush=True)
