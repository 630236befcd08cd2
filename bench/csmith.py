#!/usr/bin/env python3
"""Compares the checksums of Csmith's random programs in the plain, dynamic and gradual builds.

It needs Debian's csmith and libcsmith-dev. `csmith --seed N` prints the program of seed N.
"""
import argparse
import itertools
import shutil
import signal
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import modes
from measure import Failure, positive, processor_seconds

HEADERS = Path("/usr/include/csmith")


def judge(builder: modes.Builder, seed: int, folder: Path) -> str:
    source = folder / f"csmith_{seed}.c"
    subprocess.run(["csmith", "--seed", str(seed), "--output", source], cwd=folder, check=True)
    # Otherwise the plain build may drop a loop that never ends, and go on to anything.
    program = modes.Program(source.stem, ["-fno-finite-loops", "-I", HEADERS, source])
    try:
        plain = program.run(builder.build("plain", program, folder), seconds=1)
        if plain.status == -signal.SIGKILL:
            return "skipped"
        builder.compare(plain, program, folder)
    except Failure as mismatch:
        print(f"seed {seed}: {mismatch}", flush=True)
        return "differ"
    return "agree"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=1, help="the first seed (default: 1)")
    parser.add_argument("--count", type=positive, default=100, help="how many programs to compare (default: 100)")
    modes.add_options(parser, level="0")
    options = parser.parse_args()
    if options.first < 0:
        parser.error("--first must be at least 0")
    if shutil.which("csmith") is None or not HEADERS.is_dir():
        sys.exit("this needs Debian's csmith and libcsmith-dev")
    builder = modes.builder_of(options)

    verdicts: Counter[str] = Counter()
    for seed in itertools.count(options.first):
        with tempfile.TemporaryDirectory() as folder:
            verdicts[judge(builder, seed, Path(folder))] += 1
        if verdicts["agree"] + verdicts["differ"] == options.count:
            break
    print(f"seeds {options.first} to {seed} at -O{builder.level}: {verdicts['agree']} agree, "
          f"{verdicts['differ']} differ, {verdicts['skipped']} skipped as their plain build runs past a second")
    print(f"{processor_seconds() / options.count:.1f} s of processor time for each program compared")
    sys.exit(1 if verdicts["differ"] else 0)


if __name__ == "__main__":
    main()
