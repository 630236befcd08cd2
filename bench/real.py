#!/usr/bin/env python3
"""Builds real libraries and programs plainly and in each checked mode, and compares what they print.

It installs nothing. It needs Debian's
    duktape-dev libjsmn-dev libstb-dev libxxhash-dev uthash-dev zlib1g-dev
and, in the folder given as --sources, what this unpacks:
    apt-get source cjson lua5.4 lz4 zlib
"""
import argparse
import fnmatch
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import modes
from measure import ROOT, Failure, processor_seconds
from modes import Program

DRIVERS = ROOT / "tests/real"
UTHASH = Path("/usr/share/doc/uthash-dev/examples")
ZLIB = Path("/usr/share/doc/zlib1g-dev/examples")
MENU_CHOICES = b"1\nfirst\n1\nother\n2\n7\nlast\n3\n7\n6\n8\n4\n1\n7\n8\n9\n5\n10\n"
WORDS = "".join(f"word{n * 7919 % 1009}\n" for n in range(200))
# What Debian does not ship: the input of uthash's programs, and a header that its build of Lua makes.
STAND_INS = {"test11.dat": WORDS, "test14.dat": WORDS, "test65.dat": WORDS,
             "lua5.4-deb-multiarch.h": '#define DEB_HOST_MULTIARCH "x86_64-linux-gnu"\n'}


def packaged_programs() -> Iterator[Program]:
    for driver in sorted(DRIVERS.glob("*.c")):
        yield Program(driver.stem, [driver])
    yield Program("enough", [ZLIB / "enough.c"], ["150", "9", "15"])
    yield Program("uthash/example", ["-std=gnu89", UTHASH / "example.c"], typed=MENU_CHOICES)
    for number in range(1, 97):
        yield Program(f"uthash/test{number}", [UTHASH / f"test{number}.c"])


def unpacked_programs(sources: Path) -> Iterator[Program]:
    def program(name: str, folder: str, files: str) -> Program:
        found = sorted(sources.glob(folder))
        if not found:
            sys.exit(f"{sources / folder} is missing; --help says how to get it")
        library = [path for path in sorted(found[-1].glob(files)) if path.name not in ("lua.c", "luac.c")]
        return Program(name, ["-I", found[-1], DRIVERS / "unpacked" / f"{name}.c", *library])

    yield program("cjson", "cjson-*", "cJSON*.c")
    yield program("lua", "lua5.4-*/src", "*.c")
    yield program("lz4", "lz4-*/lib", "*.c")
    yield program("zlib", "zlib-*", "[!g]*.c")


def compare(builder: modes.Builder, program: Program) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for name, text in STAND_INS.items():
            (folder / name).write_text(text)
        plain = program.run(builder.build("plain", program, folder))
        if plain.status != 0:
            raise Failure(f"the plain build exits with {plain.status}\n{plain.last_errors()}")
        builder.compare(plain, program, folder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", default=["*"], help="patterns such as 'stb_*' (default: all)")
    parser.add_argument("--sources", type=Path, help="without it, the unpacked libraries are left out")
    modes.add_options(parser, level="2")
    options = parser.parse_args()
    builder = modes.builder_of(options)
    programs = [*packaged_programs(), *(unpacked_programs(options.sources.resolve()) if options.sources else ())]
    chosen = [each for each in programs if any(fnmatch.fnmatch(each.name, name) for name in options.names)]
    if not chosen:
        parser.error("no program has such a name")

    failures = 0
    for program in chosen:
        start = processor_seconds()
        try:
            compare(builder, program)
            print(f"{program.name}: agrees ({processor_seconds() - start:.1f} s)", flush=True)
        except Failure as mismatch:
            print(f"{program.name}: {mismatch}", flush=True)
            failures += 1
    print(f"{len(chosen) - failures} of {len(chosen)} programs agree")
    sys.exit(1 if failures else 0)


if __name__ == "__main__":
    main()
