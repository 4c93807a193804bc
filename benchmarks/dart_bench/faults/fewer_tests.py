"""What `reduce` and `run --changed` save, and which mutants they lose."""

import random
import re
import shutil
from pathlib import Path
from statistics import fmean, median

from ..documents import records
from ..output import print_table, progress
from ..project import Project, Run
from ..source_builds import build
from .subject import Result, Subject

RANDOM_DRAWS = 100
REDUCTION_FILE = "suite/reduced.tests.xml"


def folder_with_calls(subject: Subject) -> Path:
    return subject.folder.with_name(f"calls-{subject.name}")


def kept_tests(subject: Subject, baseline: Path) -> list[str]:
    dropped = {record.attrib["test"] for record in records([baseline / REDUCTION_FILE])}
    return [test.id for test in subject.suite.tests if test.id not in dropped]


def seconds_for(subject: Subject, tests: list[str]) -> float:
    """Of a run of only those tests, on one core."""
    baseline = subject.folder / "reduced-baseline"
    shutil.rmtree(baseline, ignore_errors=True)
    shutil.copytree(subject.project.baseline, baseline)
    dropped = {test.id for test in subject.suite.tests} - set(tests)
    (baseline / REDUCTION_FILE).write_text(
        '<suite dart-ci-format="1">' + "".join(f'<dropped test="{test}" for="{tests[0]}"/>' for test in dropped) + "</suite>")
    return subject.project.call("run", "--reduced", "--jobs", "1", "--baseline", str(baseline)).seconds


def reduce_with(strategy: str, subject: Subject) -> tuple[list[str], float, str]:
    """The kept tests, the seconds that reducing took, and how long its analysis was."""
    progress(f"{subject.name}: reduce --strategy {strategy}")
    project = subject.project
    if strategy != "behaviour":
        folder = folder_with_calls(subject)
        project = Project(folder, build(subject.name, folder, "--coverage -finstrument-functions").application)
    baseline = project.folder / "reduced-baseline"
    shutil.rmtree(baseline, ignore_errors=True)
    shutil.copytree(subject.project.baseline, baseline)
    cost, analysis = project.reduce("--strategy", strategy, "--jobs", "1", "--baseline", str(baseline))
    return kept_tests(subject, baseline), cost.seconds, analysis


def random_subset(subject: Subject, size: int, chance: random.Random) -> list[str]:
    """The tests on the way to a drawn one run too, so they count."""
    tests = [test.id for test in subject.suite.shuffled_tests(chance.getrandbits(32))]
    kept: set[str] = set()
    while len(kept) < size:
        kept |= {step for step in subject.steps_of([tests.pop()]) if subject.suite.by_id[step].length is not None}
    return sorted(kept)


def reduction(tables: dict[Subject, list[Result]], seed: int) -> None:
    rows: list[list[object]] = []
    for subject, results in tables.items():
        everything = [test.id for test in subject.suite.tests]
        seconds, found = seconds_for(subject, everything), subject.count_found(results, everything)
        suites: list[tuple[str, list[str], float, list[object]]] = []
        for strategy in ("behaviour", "containment", "call-stacks"):
            tests, reducing, analysis = reduce_with(strategy, subject)
            suites.append((strategy, tests, subject.count_found(results, tests), [reducing, analysis]))
        chance = random.Random(seed)
        draws = [random_subset(subject, len(suites[0][1]), chance) for _ in range(RANDOM_DRAWS)]
        suites.append(("random", draws[0], fmean(subject.count_found(results, tests) for tests in draws), ["", ""]))

        rows.append([subject.name, "full", len(everything), seconds, found, "", ""])
        for name, tests, kept_found, costs in suites:
            kept_seconds = seconds_for(subject, tests)
            rows.append(["", name, f"{len(tests):,} ({len(tests) / len(everything):.0%})",
                         f"{kept_seconds:.1f} ({kept_seconds / seconds:.0%})",
                         f"{kept_found:.3g} ({kept_found / found:.1%})", *costs])
    print_table("Reduction, on one core",
                ["Application", "Suite", "Tests", "Seconds", "Mutants found", "`reduce`, s", "Its analysis"], rows)


def in_handlers(subject: Subject, runs: list[Run]) -> list[Run]:
    """The runs for a change to a function that `reduce` has named as a handler."""
    listing = (folder_with_calls(subject) / "dart-out/reduction.txt").read_text()
    handlers = set(re.findall(r"\(handled by (.*)\)$", listing, re.MULTILINE))
    return [run for run in runs
            if any(note.endswith(f": {handler}.") for note in run.trace.notes for handler in handlers)]


def changed(tables: dict[Subject, list[Result]]) -> None:
    """A mutant that the start executes selects every test, as the table's first run did, so it is not run again."""
    rows = []
    for subject, results in tables.items():
        subject.project.run(jobs=None)
        found = [result for result in results if result.is_found()]
        traced = []
        for result in found:
            if result.mutant.statement.at_start:
                continue
            with result.mutant.applied():
                subject.build.make()
                traced.append(subject.project.run(jobs=None, changed=True))
            progress(f"  {traced[-1].outcome} in {traced[-1].cost.seconds:.1f}s: {result.mutant.describe()}")
        subject.build.make()
        partial = [run for run in traced if "left-out" in run.trace.run]
        rows.append([subject.name, len(found), len(found) - len(traced), sum(run.cost.status == 1 for run in traced),
                     sum(run.cost.status == 0 for run in traced), len(partial),
                     median(run.cost.seconds for run in partial), len(handled := in_handlers(subject, partial)),
                     median(run.cost.seconds for run in handled)])
    print_table("`run --changed`, on every core",
                ["Application", "Found by the full suite", "In start-up code", "Others found", "Missed",
                 "Runs that left tests out", "Their median seconds", "Of those, in a handler", "Their median seconds"], rows)
