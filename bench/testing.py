"""`gradus test` on the corpus's buggy data structures, and on their correct twins."""
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from measure import Bench, Failure, Run, Table, conclude, duration, succeed

SEEDS = range(1, 11)
MOST_SECONDS = 5
MOST_NODES = 5


def run_test(bench: Bench, source: Path, seed: int) -> tuple[Run, list[dict[str, Any]]]:
    run = succeed([bench.gradus, "test", "--format", "json", "--seed", str(seed), source], statuses=(0, 1),
                  folder=bench.scratch)
    return run, json.loads(run.output)["functions"]


def nodes_of(function: dict[str, Any]) -> int:
    """`main` is given no structure, and builds its own."""
    return int(function["reproducer"]["allocations" if function["name"] == "main" else "nodes"])


def print_bugs(bench: Bench, sources: Sequence[Path]) -> None:
    table = Table("Program", "Found in", "Wall time", "Time", "Nodes", "Calls of its correct twins", "Reports")
    slowest, largest, reports = 0.0, 0, 0
    for source in sources:
        runs = [run_test(bench, source, seed) for seed in SEEDS]
        failed = [[each for each in functions if each["status"] == "failed"] for _, functions in runs]
        if not all(failed):
            raise Failure(f"some seed finds no bug in {source}")
        wall = max(run.wall_seconds for run, _ in runs)
        nodes = max(nodes_of(each) for functions in failed for each in functions)
        twins = [each for twin in sorted(source.parent.glob(source.name.replace("_bug", "_*"))) if twin != source
                 for each in run_test(bench, twin, SEEDS[0])[1]]
        false = sum(each["status"] != "passed" for each in twins)
        table.row(source.name, ", ".join(sorted({f"`{each['name']}`" for functions in failed for each in functions})),
                  duration(wall), duration(max(run.seconds for run, _ in runs)), str(nodes),
                  f"{sum(each['passed'] for each in twins):,}", str(false))
        slowest, largest, reports = max(slowest, wall), max(largest, nodes), reports + false
    conclude(f"The slowest takes {duration(slowest)}, and the largest reproducer has {largest} nodes.",
             f"{MOST_SECONDS} s and {MOST_NODES} nodes, with no report on a correct program",
             slowest <= MOST_SECONDS and largest <= MOST_NODES and reports == 0)
