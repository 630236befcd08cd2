#!/usr/bin/env python3
"""Plants each fault of faults.toml in a copy of Gradus, and times how long `gradus fuzz` takes to find it."""
import argparse
import json
import os
import shutil
import subprocess
import sys
import time
import tomllib
from dataclasses import dataclass
from pathlib import Path

from measure import ROOT, processor_seconds

WORK = ROOT / "build" / "planted"
COPY = WORK / "source"
MOST_SECONDS = 60
MOST_LINES = 30


@dataclass
class Fault:
    name: str
    file: str
    old: str
    new: str

    @property
    def folder(self) -> Path:
        """Holds the faulty Gradus, and then its finding."""
        return WORK / self.name


def read_faults() -> list[Fault]:
    table = tomllib.loads((ROOT / "bench" / "faults.toml").read_text())
    faults = [Fault(name, **fields) for name, fields in table.items()]
    counts = [(fault, (ROOT / fault.file).read_text().count(fault.old)) for fault in faults]
    stale = [f"{fault.name}: `{fault.old}` occurs {count} times in {fault.file}, not once"
             for fault, count in counts if count != 1]
    if stale:
        sys.exit("\n".join(stale))
    return faults


def run(*command: str | Path) -> None:
    done = subprocess.run(command, env=os.environ | {"CCACHE_BASEDIR": str(COPY)}, capture_output=True,
                          text=True, check=False)
    if done.returncode != 0:
        sys.exit(done.stdout + done.stderr)


def build(faults: list[Fault]) -> None:
    shutil.rmtree(COPY, ignore_errors=True)
    shutil.copytree(ROOT, COPY, ignore=shutil.ignore_patterns("build", ".git"))
    run("cmake", "-S", COPY, "-B", COPY / "build", "-G", "Ninja", "-DBUILD_TESTING=OFF",
        "-DCMAKE_C_COMPILER_LAUNCHER=ccache", "-DCMAKE_CXX_COMPILER_LAUNCHER=ccache")
    for fault in faults:
        print(f"building with {fault.name}", file=sys.stderr)
        file = COPY / fault.file
        original = file.read_text()
        file.write_text(original.replace(fault.old, fault.new))
        run("ninja", "-C", COPY / "build", "gradus")
        file.write_text(original)
        for part in ("bin", "lib"):
            shutil.copytree(COPY / "build" / part, fault.folder / part, dirs_exist_ok=True)


def is_found(fault: Fault, seed: int) -> bool:
    """Prints one row, and says whether the fault was found in time with a short reproducer."""
    start, used_before = time.perf_counter(), processor_seconds()
    done = subprocess.run([fault.folder / "bin" / "gradus", "fuzz", f"--seed={seed}", f"--seconds={MOST_SECONDS}",
                           "--max-findings=1", "--format=json"],
                          cwd=fault.folder, stdout=subprocess.PIPE, check=False)
    total, used = time.perf_counter() - start, processor_seconds() - used_before
    if done.returncode not in (0, 1):
        sys.exit(f"with {fault.name}, gradus fuzz exits with {done.returncode}")
    row = f"{fault.name:36} {Path(fault.file).parts[0]:10}"
    findings = json.loads(done.stdout)["findings"]
    if not findings:
        print(f"{row} not found in {used:.1f} s of processor time", flush=True)
        return False
    found = findings[0]
    print(f"{row} {found['property']:>8} {found['case']:6} {found['seconds']:7.1f} {total:7.1f} {used:7.1f} "
          f"{found['lines']:5}", flush=True)
    return bool(found["seconds"] <= MOST_SECONDS and found["lines"] <= MOST_LINES)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="faults to plant (default: all)")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", choices=("check", "build", "fuzz"),
                        help="check the table, build the faulty copies, or fuzz those that are built")
    options = parser.parse_args()

    faults = read_faults()
    if unknown := set(options.names) - {fault.name for fault in faults}:
        parser.error(f"no such fault: {', '.join(sorted(unknown))}")
    faults = [fault for fault in faults if not options.names or fault.name in options.names]
    if options.only in (None, "build"):
        build(faults)
    if options.only not in (None, "fuzz"):
        return 0
    print(f"{'fault':36} {'part':10} property   case   found  shrunk     cpu lines")
    found = sum(is_found(fault, options.seed) for fault in faults)
    print(f"{found} of {len(faults)} found within {MOST_SECONDS} s, in at most {MOST_LINES} lines")
    return 0 if found == len(faults) else 1


if __name__ == "__main__":
    sys.exit(main())
