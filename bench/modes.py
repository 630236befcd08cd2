"""Builds one program plainly and in each checked mode, and compares what the builds do."""
import argparse
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from measure import CLANG, ROOT, Failure, Run, execute

CHECKED_MODES = ("dynamic", "gradual")


@dataclass(frozen=True)
class Program:
    name: str
    inputs: Sequence[str | Path]
    arguments: Sequence[str] = ()
    typed: bytes = b""

    def run(self, executable: Path, seconds: int = 300) -> Run:
        """The limit is on processor time, so that the machine's load changes nothing."""
        return execute(["prlimit", f"--cpu={seconds}", executable, *self.arguments], folder=executable.parent,
                       typed=self.typed)


@dataclass(frozen=True)
class Builder:
    compiler: Path
    level: str
    modes: Sequence[str]

    def build(self, mode: str, program: Program, folder: Path) -> Path:
        executable = folder / mode
        done = execute([CLANG if mode == "plain" else self.compiler, f"-O{self.level}", "-w", "-I", folder,
                        *program.inputs, "-lm", "-o", executable], environment={"GRADUS_MODE": mode})
        if done.status != 0:
            raise Failure(f"the {mode} build fails\n{done.last_errors()}")
        return executable

    def compare(self, plain: Run, program: Program, folder: Path) -> None:
        for mode in self.modes:
            checked = program.run(self.build(mode, program, folder))
            if checked.status != plain.status:
                raise Failure(f"the {mode} build exits with {checked.status}, "
                              f"the plain one with {plain.status}\n{checked.last_errors()}")
            if checked.output != plain.output:
                raise Failure(f"the {mode} build prints something else")


def add_options(parser: argparse.ArgumentParser, level: str) -> None:
    parser.add_argument("-O", dest="level", default=level, choices=list("0123s"),
                        help=f"the level of optimisation of every build (default: {level})")
    parser.add_argument("--mode", choices=CHECKED_MODES, help="compare only this mode with the plain build")
    parser.add_argument("--compiler", type=Path, default=ROOT / "build/bin/gradus-cc")


def builder_of(options: argparse.Namespace) -> Builder:
    if not options.compiler.is_file():
        sys.exit(f"{options.compiler} is not built; docs/testing.md shows how to build it")
    return Builder(options.compiler.absolute(), options.level, [options.mode] if options.mode else CHECKED_MODES)
