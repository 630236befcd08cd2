#!/usr/bin/env python3
"""Times the gradual and dynamic builds of partial specifications, along paths through the lattice."""
import argparse
import bisect
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

from annotated import build_each, time_repeated
from measure import ROOT, Bench, Command, Table, bench_of, conclude, execute, positive, succeed, times

LEAST_SAVING = 0.8
MOST_RATIO = 1.05
MOST_STEPS = 4096


@dataclass(frozen=True)
class Sample:
    percent: float
    """Of the specification's elements."""
    gradual: float
    dynamic: float

    @property
    def saving(self) -> float:
        return 1 - self.gradual / self.dynamic


def time_variant(bench: Bench, variant: Path, folder: Path) -> list[float]:
    """Most runs are too short to time as a whole process, so `main` is repeated."""
    programs = build_each(bench, variant, ["gradual", "dynamic"], "-I", folder)
    return [run.seconds for run in time_repeated(bench, programs, bench.runs)]


def sample(bench: Bench, source: Path, size: int | None, paths: int, steps: int) -> list[Sample]:
    variant = bench.scratch / f"variant{source.suffix}"

    def writing(path: int, step: int) -> Command:
        return [bench.gradus, "lattice", source, *(["--size", str(size)] if size else []),
                "--write", f"{path}:{step}", "-o", variant]

    last = bisect.bisect(range(MOST_STEPS), False, key=lambda step: execute(writing(1, step)).status != 0) - 1
    seconds: dict[str, list[float]] = {}
    samples = []
    for path in range(1, paths + 1):
        for step in sorted({round(max(last, 0) * i / max(steps - 1, 1)) for i in range(steps)}):
            succeed(writing(path, step))
            text = variant.read_text()
            seconds[text] = seconds.get(text) or time_variant(bench, variant, source.parent)
            samples.append(Sample(100 * step / max(last, 1), *seconds[text]))
    return samples


def percent(samples: Sequence[Sample]) -> str:
    return f"{mean(each.saving for each in samples):.0%}" if samples else ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="fully specified programs (default: those of corpus/)")
    parser.add_argument("--size", type=positive, action="append", help="as for `gradus lattice`; may be repeated")
    parser.add_argument("--paths", type=positive, default=2, help="(default: 2)")
    parser.add_argument("--steps", type=positive, default=6, help="timed on each path, with both ends (default: 6)")
    with bench_of(parser) as (bench, options):
        table = Table("Program", "Mean saving", "Below half", "Above half", "Complete", "Worst ratio")
        everything = []
        for source in options.files or sorted(ROOT.glob("corpus/*_full.c*")):
            for size in options.size or [None]:
                samples = sample(bench, source, size, options.paths, options.steps)
                table.row(source.name + (f", {size}" if size else ""), percent(samples),
                          percent([each for each in samples if each.percent < 50]),
                          percent([each for each in samples if 50 <= each.percent < 100]),
                          percent([each for each in samples if each.percent == 100]),
                          times(1 - min(each.saving for each in samples)))
                everything += samples
        worst = 1 - min(each.saving for each in everything)
        conclude(f"The gradual build saves {percent(everything)} on average, and takes {worst:.2f} times as long "
                 "as the dynamic one at worst.", f"{LEAST_SAVING:.0%} and {MOST_RATIO}",
                 mean(each.saving for each in everything) >= LEAST_SAVING and worst <= MOST_RATIO)


if __name__ == "__main__":
    main()
