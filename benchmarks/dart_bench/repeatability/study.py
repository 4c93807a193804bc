"""Counts false alarms on machines that differ from the recording's. Needs root. Exits 1 if there is any."""

import argparse
import os
import shutil
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ..applications import Application
from ..documents import Steps
from ..options import add_applications, add_work
from ..output import print_machine, print_table, progress
from ..project import Project, Run
from ..source_builds import build
from .conditions import CONDITIONS, CORES, Condition

APPLICATIONS = ["assistant", "kcalc", "galculator", "l3afpad", "xarchiver", "gnome-mines", "featherpad",
                "speedcrunch", "qpdfview"]
REBUILT = ["galculator", "l3afpad"]


def record(application: Application, folder: Path, reuse: bool) -> tuple[Project, list[object]]:
    project = Project(folder / application.name, application)
    cost = project.record(reuse, jobs=1)
    trace = Steps([project.out / "trace.xml"])
    masked, properties = int(trace.run.get("masked-properties", 0)), int(trace.run["properties"])
    return project, [application.name, cost.seconds if cost else "reused", len(trace.tests), len(trace.findings),
                     f"{masked} of {properties:,} ({masked / properties:.2%})"]


def with_regression(folder: Path) -> Project:
    """l3afpad, recorded as it is. Then Undo stops enabling Redo, which takes typing first."""
    built = build("l3afpad", folder / "build", "")
    project = Project(folder / "regression", Application("regression", ["./l3afpad"]),
                      tests={"lengths": {1: "all", 2: 100}, "across": 0, "explore": 0})
    source = built.sources / "undo.c"
    good = source.read_bytes()
    built.make()
    shutil.copy(built.application.command[0], project.folder)
    project.record()
    source.write_bytes(good.replace(b"(redo_w, TRUE)", b"(redo_w, FALSE)"))
    built.make()
    source.write_bytes(good)
    shutil.copy(built.application.command[0], project.folder)
    return project


def run_rebuilt(name: str, folder: Path, reuse: bool) -> Run:
    """Records a build without optimisation, and compares one with it, whose stack and heap are laid out otherwise."""
    built = build(name, folder, "")
    project = Project(folder, built.application)

    def compile_with(flags: str) -> None:
        if not (built.make("clean") and built.make(f"CFLAGS=-g {flags}")):
            sys.exit(f"{name} does not build with {flags}: run make in {built.sources}")

    compile_with("-O0")
    project.record(reuse, jobs=1)
    compile_with("-O2 -D_FORTIFY_SOURCE=2 -fstack-protector-strong")
    return project.run()


def counts_of(run: Run) -> Counter[str]:
    """A known crash is the application's own. Its test has run, but is not counted."""
    verdicts = Counter(test.verdict for test in run.trace.tests)
    return Counter({"Passed": verdicts["passed"], "Flaky": verdicts["flaky"],
                    "Neither": len(run.trace.tests) - verdicts["passed"] - verdicts["flaky"] - verdicts["known"],
                    "Findings": sum(finding["standing"] != "known" for finding in run.trace.findings)})


def failing(run: Run) -> set[str]:
    return {finding["id"] for finding in run.trace.findings if finding["standing"] == "failing"}


def run_all(name: str, condition: Condition, projects: list[Project], folder: Path) -> list[Run]:
    with condition.prepared(folder), ThreadPoolExecutor(condition.runs_at_once(len(projects))) as pool:
        return list(pool.map(lambda one: condition.run(one, folder / name / one.folder.name, folder), projects))


def main() -> None:
    parser = argparse.ArgumentParser(prog="benchmarks/repeatability", description=__doc__)
    add_work(parser)
    add_applications(parser, APPLICATIONS)
    known = [*CONDITIONS, "rebuilt"]
    parser.add_argument("--condition", action="append", choices=known, help="may be repeated (default: every one)")
    options = parser.parse_args()
    chosen = options.condition or known
    if os.geteuid() != 0:
        sys.exit("This changes user and mounts file systems, in namespaces of its own. Run it as root.")
    folder = options.work / "repeatability"
    with ThreadPoolExecutor(CORES) as pool:
        recordings = list(pool.map(lambda one: record(one, folder / "recorded", options.reuse), options.applications))
    regression = with_regression(folder)
    expected = failing(regression.run())

    columns = ["Passed", "Flaky", "Neither", "Findings"]
    totals: list[Counter[str]] = [Counter() for _ in recordings]
    rows: list[list[object]] = []
    for name in filter(CONDITIONS.__contains__, chosen):
        *runs, seeded = run_all(name, CONDITIONS[name], [project for project, _ in recordings] + [regression], folder)
        counts = list(map(counts_of, runs))
        totals = [total + count for total, count in zip(totals, counts)]
        is_caught = seeded.cost.status == 1 and failing(seeded) == expected
        rows.append([CONDITIONS[name].description, *(sum(count[key] for count in counts) for key in columns),
                     "caught" if is_caught else "NOT THE SAME"])
        progress(str(rows[-1]))

    print_table("By condition", ["Condition", *columns, "Seeded regression"],
                [*rows, ["All", *(sum(total[key] for total in totals) for key in columns), ""]])
    print_table("By application", ["Application", "Recording on one core, s", "Tests", "Crashes", "Properties masked", *columns],
                [[*row, *(total[key] for key in columns)] for (_, row), total in zip(recordings, totals)])
    if "rebuilt" in chosen:
        with ThreadPoolExecutor(CORES) as pool:
            counts = list(pool.map(lambda name: counts_of(run_rebuilt(name, folder / "rebuilt" / name, options.reuse)), REBUILT))
        print_table("Built again with other flags", ["Application", *columns],
                    [[name, *(count[key] for key in columns)] for name, count in zip(REBUILT, counts)])
        totals += counts
    print_machine()
    sys.exit(any(row[-1] != "caught" for row in rows) or any(total[key] for total in totals for key in columns[1:]))


if __name__ == "__main__":
    main()
