"""How long verifying takes, alone and beside Frama-C WP."""
import json
import re
import shutil
from collections.abc import Sequence
from pathlib import Path

from measure import Bench, Failure, Table, conclude, duration, times, weigh

WP = ["frama-c", "-wp", "-wp-rte", "-wp-cache", "none", "-wp-par", "1", "-wp-prover", "cvc4"]
WP_SET_UP = "Debian's frama-c-base, why3 and cvc4, and one `why3 config detect`"
LEAST_SPEED = 10


def print_verifying(bench: Bench, sources: Sequence[Path]) -> None:
    table = Table("File", "Time", "Memory", "Proved", "Checked")
    for source in sources:
        command = [bench.gradus, "verify", "-j", "1", source]
        report, peak = weigh([*command, "--format", "json"], statuses=(0, 1))
        counts = json.loads(report.output)["summary"]
        table.row(source.name, duration(bench.best(command, statuses=(0, 1)).seconds), f"{peak:.0f} MiB",
                  f"{counts['proved']:,}", f"{counts['checked']:,}")


def print_beside_wp(bench: Bench, twins: Sequence[tuple[Path, Path]]) -> None:
    """Each pair is one function, annotated for Gradus and in ACSL. Both must prove all of it."""
    if shutil.which(WP[0]) is None:
        raise Failure(f"Frama-C is missing; this table needs {WP_SET_UP}")
    table = Table("Function", "WP", "Gradus", "Speed")
    ours = theirs = 0.0
    for source, twin in twins:
        peer, own = bench.side_by_side([[*WP, twin], [bench.gradus, "verify", "--strict", source]])
        if not re.search(rb"Proved goals: +(\d+) / \1\b", peer.output):
            raise Failure(f"WP does not prove {twin}; it needs {WP_SET_UP}")
        table.row(source.stem, duration(peer.seconds), duration(own.seconds), times(peer.seconds / own.seconds))
        ours += own.seconds
        theirs += peer.seconds
    conclude(f"In all, WP takes {duration(theirs)} and Gradus {duration(ours)}: {theirs / ours:.0f} times as fast.",
             str(LEAST_SPEED), theirs >= LEAST_SPEED * ours)
