"""Unannotated C: Gradus beside Clang's sanitizers for the same faults."""
from collections.abc import Sequence
from pathlib import Path
from statistics import geometric_mean

from measure import CLANG, Bench, Failure, Table, conclude, duration, times, weigh

SANITIZERS = "-fsanitize=address,signed-integer-overflow,integer-divide-by-zero,shift-exponent,array-bounds"
NO_LEAK_SEARCH = {"ASAN_OPTIONS": "detect_leaks=0"}
MOST_ADDED_TIME = 0.5
MOST_BUILD_TIME = 1.5


def print_overhead(bench: Bench, sources: Sequence[Path]) -> None:
    compilers = {"plain": [CLANG], "sanitized": [CLANG, SANITIZERS], "checked": [bench.cc]}
    programs = [[bench.scratch / name] for name in compilers]
    table = Table("Program", "Plain", "Sanitizers", "Gradus", "Sanitizers' memory", "Gradus's memory",
                  "Sanitizers' build", "Gradus's build")
    theirs, ours, builds, larger = [], [], [], []
    for source in sources:
        _, their_build, our_build = bench.side_by_side(
            [[*compiler, "-O2", "-w", source, "-o", bench.scratch / name, "-lm"]
             for name, compiler in compilers.items()], runs=1, environment={"GRADUS_MODE": "gradual"})
        plain, sanitized, checked = bench.side_by_side(programs, environment=NO_LEAK_SEARCH)
        if checked.output != plain.output:
            raise Failure(f"the checked build of {source} prints something else")
        their_peak, our_peak = (weigh(program, environment=NO_LEAK_SEARCH)[1] for program in programs[1:])
        theirs.append(sanitized.seconds / plain.seconds)
        ours.append(checked.seconds / plain.seconds)
        builds.append(our_build.seconds / their_build.seconds)
        if our_peak > their_peak:
            larger.append(source.stem)
        table.row(source.stem, duration(plain.seconds), times(theirs[-1]), times(ours[-1]), f"{their_peak:.0f} MiB",
                  f"{our_peak:.0f} MiB", duration(their_build.seconds), times(builds[-1]))
    our_added, their_added, build = geometric_mean(ours) - 1, geometric_mean(theirs) - 1, geometric_mean(builds)
    conclude(f"Gradus adds {our_added:.0%} to the run time, and the sanitizers {their_added:.0%}.",
             f"{MOST_ADDED_TIME} of what they add", our_added <= MOST_ADDED_TIME * their_added)
    conclude(f"It takes more memory than they do on {', '.join(larger) or 'no program'}.", "none", not larger)
    conclude(f"Its build takes {build:.2f} times as long as theirs.", str(MOST_BUILD_TIME), build <= MOST_BUILD_TIME)
