"""Annotated programs, beside their plain builds."""
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from statistics import geometric_mean

from measure import CLANG, ROOT, Bench, Command, Failure, Run, Table, conclude, duration, succeed, times

LEAST_SECONDS = 0.1
MOST_REPEATS = 10**7
MOST_SLOWDOWN = 1.02


def build_each(bench: Bench, source: Path, modes: Sequence[str], *flags: str | Path) -> list[Command]:
    for mode in modes:
        succeed([bench.gradus, "build", "--mode", mode, *flags, source, "-lm", "-o", bench.scratch / mode])
    programs: list[Command] = [[bench.scratch / mode] for mode in modes]
    if len({succeed(program).output for program in programs}) > 1:
        raise Failure(f"the builds of {source} print different things")
    return programs


@cache
def repeater(bench: Bench) -> Path:
    library = bench.scratch / "repeat.so"
    succeed([CLANG, "-O2", "-shared", "-fPIC", ROOT / "bench/programs/repeat.c", "-o", library])
    return library


def time_repeated(bench: Bench, programs: Sequence[Command], runs: int) -> list[Run]:
    """Repeats `main` until the last of the programs takes long enough to time."""
    repeats = 1
    while True:
        how = {"environment": {"LD_PRELOAD": str(repeater(bench)), "REPEATS": str(repeats)}, "keeps_output": False}
        seconds = succeed(programs[-1], **how).seconds
        if seconds >= LEAST_SECONDS or repeats >= MOST_REPEATS:
            return bench.side_by_side(programs, runs=runs, **how)
        repeats *= 2 if seconds >= LEAST_SECONDS / 10 else 10


def print_proved(bench: Bench, sources: Sequence[Path]) -> None:
    table = Table("Program", "Plain", "Gradual")
    ratios = []
    for source in sources:
        # It takes many runs to tell 2% from noise.
        plain, gradual = time_repeated(bench, build_each(bench, source, ["plain", "gradual"]), 4 * bench.runs)
        ratios.append(gradual.seconds / plain.seconds)
        table.row(source.name, duration(plain.seconds), times(ratios[-1]))
    mean = geometric_mean(ratios)
    conclude(f"A proved program takes {mean:.3f} times as long as its plain build, and {max(ratios):.2f} at worst.",
             f"{MOST_SLOWDOWN} on average", mean <= MOST_SLOWDOWN)


def print_partial(bench: Bench, sources: Sequence[Path]) -> None:
    table = Table("Program", "Plain", "Gradual", "Dynamic")
    for source in sources:
        programs = build_each(bench, source, ["plain", "gradual", "dynamic"])
        plain, *checked = time_repeated(bench, programs, bench.runs)
        table.row(source.name, duration(plain.seconds), *(times(run.seconds / plain.seconds) for run in checked))
