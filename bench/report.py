"""`gradus report`: the time and the size of its page, the time to open that, and the cost of counting checks."""
import json
from collections.abc import Sequence
from pathlib import Path

import browser
from measure import ROOT, Bench, Failure, Table, duration, succeed, times

# It follows the page's own script. Each time ends once the browser has laid the page out.
STOPWATCH = """<script>
const laidOut = () => (document.body.getBoundingClientRect(), performance.now() / 1000);
const opened = laidOut();
function timeToShow(hash) {
    const start = laidOut();
    replaceRoute(hash);
    navigate();
    return laidOut() - start;
}
const slowestTab = Math.max(...views.map(view => timeToShow(route(view.name))));
const largest = report.files.reduce((a, b) => a.items.length > b.items.length ? a : b);
const lastLine = timeToShow(routeToLine(largest, Number.MAX_SAFE_INTEGER));
document.documentElement.textContent = JSON.stringify([report.tally.obligations, opened, slowestTab, lastLine]);
</script>"""
COPIES = 25


def write_project(bench: Bench) -> list[str | Path]:
    """Hundreds of files: the corpus's C, many times over. Each copy has another text."""
    sources = []
    for copy in range(COPIES):
        (bench.scratch / f"part{copy}").mkdir()
        for path in sorted([*ROOT.glob("corpus/*_full.c"), *ROOT.glob("corpus/*_partial.c")]):
            sources.append(bench.write(f"part{copy}/{path.name}", f"{path.read_text()}// Copy {copy}\n"))
    return sources


def print_pages(bench: Bench, inputs: dict[str, list[str | Path]]) -> None:
    table = Table("Input", "Obligations", "`verify`", "`report`", "Page", "Opens in", "Slowest tab", "Largest file")
    page = bench.scratch / "page.html"
    for name, files in inputs.items():
        verified, reported = bench.side_by_side(
            [[bench.gradus, "verify", *files], [bench.gradus, "report", *files, "-o", page]], statuses=(0, 1))
        timed = bench.write("timed.html", page.read_text() + STOPWATCH)
        obligations, *seconds = map(min, zip(*(json.loads(browser.text_of(timed, waits=False))
                                               for _ in range(bench.runs))))
        table.row(name, f"{obligations:,}", duration(verified.seconds), duration(reported.seconds),
                  f"{page.stat().st_size / 1024:,.0f} KiB", *map(duration, seconds))


def print_profiling(bench: Bench, sources: Sequence[Path]) -> None:
    table = Table("Program", "Checked", "With counters", "Profile")
    for source in sources:
        checked, counting, profile = (bench.scratch / f"{source.stem}.{end}" for end in ("checked", "counting", "profile"))
        succeed([bench.gradus, "build", source, "-lm", "-o", checked])
        succeed([bench.gradus, "build", source, "-lm", "-o", counting, "--profile"])
        without, counted = bench.side_by_side([[checked], [counting]], environment={"GRADUS_PROFILE_FILE": str(profile)})
        if counted.output != without.output:
            raise Failure(f"{source} prints something else with counters")
        table.row(source.stem, duration(without.seconds), times(counted.seconds / without.seconds),
                  f"{profile.stat().st_size / 1024:,.0f} KiB")


def print_report(bench: Bench) -> None:
    project = write_project(bench)
    print_pages(bench, {"sorted_list_partial.c": [ROOT / "corpus/sorted_list_partial.c"],
                        "passert/kmeans.c": [ROOT / "corpus/passert/kmeans.c"],
                        "duktape.c": [ROOT / "tests/real/duktape.c"],
                        f"{len(project)} files": project})
