#!/usr/bin/env python3
"""Times contracts that walk a structure, beside checkers written in C."""
import argparse
from pathlib import Path

from measure import CLANG, ROOT, Bench, Table, bench_of, conclude, positive, succeed, times

MOST_RATIO = 2


def nanoseconds(bench: Bench, source: Path, size: int) -> list[list[float]]:
    """Of the checker and of the contract, for each kind of clause."""
    programs = [bench.scratch / "by_hand", bench.scratch / "dynamic"]
    succeed([CLANG, "-O2", "-DBY_HAND", f"-DSIZE={size}", source, "-o", programs[0]])
    succeed([bench.gradus, "build", "--mode", "dynamic", "-O2", f"-DSIZE={size}", source, "-o", programs[1]])
    rounds = [[succeed([program]).output.split() for program in programs] for _ in range(bench.runs)]
    return [[min(map(float, of_kind)) for of_kind in zip(*of_program)] for of_program in zip(*rounds)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="programs that include bench/walks/harness.h")
    parser.add_argument("--size", type=positive, default=1000, help="nodes or elements (default: 1000)")
    with bench_of(parser) as (bench, options):
        table = Table("Contract", "Checker in C", "Only looking", "Moving ownership")
        ratios = []
        for source in options.files or sorted(ROOT.glob("bench/walks/*.c")):
            by_hand, checked = nanoseconds(bench, source, options.size)
            row = [ours / theirs for ours, theirs in zip(checked, by_hand)]
            title = source.read_text().splitlines()[0].removeprefix("// ")
            table.row(title, f"{by_hand[0] / 1000:.2f} µs", *map(times, row))
            ratios += row
        within = sum(ratio <= MOST_RATIO for ratio in ratios)
        conclude(f"{within} of {len(ratios)} are within {MOST_RATIO} times the checker, and the worst takes "
                 f"{max(ratios):.1f} times as long.", f"{MOST_RATIO} for all", within == len(ratios))


if __name__ == "__main__":
    main()
