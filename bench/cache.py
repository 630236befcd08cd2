"""`gradus verify` on a large file: cold, warm, and after adding a line to one function."""
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from measure import Bench, Failure, Run, Table, duration, weigh


@dataclass
class Subject:
    gradus: Path
    original: Path
    copy: Path
    table: Table

    def verify(self, *options: str) -> tuple[Run, float]:
        environment = {"GRADUS_CACHE_DIR": f"{self.copy}.cache", "GRADUS_NO_CACHE": ""}
        return weigh([self.gradus, "verify", "--stats", *options, f"-I{self.original.parent}", self.copy],
                     statuses=(0, 1), environment=environment)

    def print_row(self, name: str, *options: str) -> bytes:
        run, peak = self.verify(*options)
        verified = re.findall(rb"^functions: (\d+) verified", run.errors, re.MULTILINE)[-1]
        self.table.row(name, duration(run.wall_seconds), duration(run.seconds), f"{peak:.0f} MiB",
                       f"{int(verified):,}")
        return run.output


def with_statement(text: bytes, line: int) -> bytes:
    """Adds a line to the start of the function that is declared on `line`."""
    start = sum(map(len, text.splitlines(keepends=True)[:line - 1]))
    body = text.index(b"{", start) + 1
    return text[:body] + b"\n{ volatile int edited = 1; edited = edited + 1; }" + text[body:]


def print_edits(subject: Subject) -> None:
    text = subject.copy.read_bytes()
    report = json.loads(subject.verify("--format", "json")[0].output)
    functions = sorted((each for each in report["functions"]
                        if each["file"] == str(subject.copy) and each["kind"] == "function"),
                       key=lambda each: each["proved"] + each["checked"] + each["failed"])
    for name, function in zip(("largest", "median"), functions[::-max(1, len(functions) // 2)]):
        subject.copy.write_bytes(with_statement(text, function["line"]))
        subject.print_row(f"Its {name} function edited")


def print_cache(bench: Bench, sources: Sequence[Path]) -> None:
    table = Table("Run", "Wall time", "Time", "Memory", "Functions verified")
    for number, source in enumerate(sources):
        subject = Subject(bench.gradus, source, bench.scratch / f"{number}-{source.name}", table)
        subject.copy.write_bytes(source.read_bytes())
        cold = subject.print_row(f"{source.name}, `--no-cache`", "--no-cache")
        for name in ("With an empty cache", "Unchanged"):
            if subject.print_row(name) != cold:
                raise Failure(f"the cache changes the report on {source}")
        print_edits(subject)
