"""Start-up, and how each command's time grows with its input."""
from collections.abc import Sequence
from pathlib import Path

import shapes
from measure import CLANG, ROOT, Bench, Command, Table, duration, succeed, times

FACTOR = 10
CODE_SIZE = 200
SIZE_AT_RUN_TIME = {"live_objects": 200_000, "live_threads": 100}


def build(compiler: str | Path, source: Path, program: Path) -> Command:
    return [compiler, "-O2", "-pthread", source, "-o", program]


def print_start_up(bench: Bench) -> None:
    fifty_lines = bench.write("fifty_lines.c", shapes.fifty_lines())
    source = ROOT / "bench/programs/live_objects.c"
    commands = {
        "`gradus --version`": [bench.gradus, "--version"],
        "`gradus verify`, 50 lines": [bench.gradus, "verify", fifty_lines],
        "`clang`, a small program": build(CLANG, source, bench.scratch / "plain"),
        "`gradus-cc`, the same": build(bench.cc, source, bench.scratch / "checked"),
        "The plain program": [bench.scratch / "plain"],
        "The checked program": [bench.scratch / "checked"],
    }
    table = Table("Command", "Time")
    for name, run in zip(commands, bench.side_by_side(list(commands.values()), runs=3 * bench.runs)):
        table.row(name, duration(run.seconds))


def growth_of(bench: Bench, small_and_large: Sequence[Command]) -> list[str]:
    small, large = bench.side_by_side(small_and_large)
    return [duration(large.seconds), times(large.seconds / small.seconds)]


def print_growth_of_code(bench: Bench) -> None:
    table = Table(f"From {CODE_SIZE} to {FACTOR * CODE_SIZE:,}", "`verify`", "Growth", "`build --emit-c`", "Growth")
    commands = [[bench.gradus, "verify", "-j", "1"], [bench.gradus, "build", "--emit-c", "-j", "1"]]
    for name, generate in shapes.GROWING.items():
        sources = [bench.write(f"{size}.c", generate(size)) for size in (CODE_SIZE, FACTOR * CODE_SIZE)]
        table.row(name, *(cell for command in commands
                          for cell in growth_of(bench, [[*command, source] for source in sources])))


def print_growth_of_runs(bench: Bench) -> None:
    table = Table("From a tenth to", "Checked", "Growth", "Plain", "Growth")
    program = bench.scratch / "program"
    for name, size in SIZE_AT_RUN_TIME.items():
        cells = []
        for compiler in (bench.cc, CLANG):
            succeed(build(compiler, ROOT / f"bench/programs/{name}.c", program))
            cells += growth_of(bench, [[program, str(size)], [program, str(FACTOR * size)]])
        table.row(f"{FACTOR * size:,} {name.replace('_', ' ')}", *cells)
