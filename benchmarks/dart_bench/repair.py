"""Takes a fixture through twenty changes to its GUI, and merges branches that each approved one."""

import argparse
import itertools
import random
import re
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from .applications import Application
from .documents import Step, Steps, read_suite, records
from .options import add_seed, common_parser, test_settings
from .output import print_machine, print_table
from .project import Project

ROOT = Path(__file__).parents[2]
SOURCE = ROOT / "tests/fixtures/evolving.cpp"
# What the fixture's author knows, and dart-ci has to find out.
REMOVED = {"remove-item": "Check", "remove-button": "Subtract", "remove-undo": "Undo"}
DETOURS = re.compile(r"click (.*/Saving|.*/Legal|.*Saving/Close|.*Legal/Close)$")


def changes() -> list[str]:
    return re.findall(r'\{"([a-z]+-[a-z-]+)",\s+"', SOURCE.read_text())


class Evolving(Project):
    def __init__(self, name: str, options: argparse.Namespace) -> None:
        self.tests = test_settings(options)
        self.program = str(options.work / "evolving")
        shutil.rmtree(options.work / name, ignore_errors=True)
        super().__init__(options.work / name, Application("evolving", []))
        self.build([])
        self.record(jobs=1)

    def build(self, words: list[str]) -> None:
        self.configure(application={"command": [self.program], "environment": {"FIXTURE": ",".join(words)}},
                       tests=self.tests)

    def findings(self) -> list[tuple[str, str]]:
        """The last run's, each with its kind and its headline."""
        found = (record for record in records([self.out / "trace.xml"]) if record.tag == "finding")
        return [(finding.attrib["kind"], finding.attrib["headline"]) for finding in found]

    def git(self, *arguments: str, check: bool = True) -> bool:
        command = ["git", "-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.invalid", *arguments]
        return subprocess.run(command, cwd=self.folder, capture_output=True, check=check).returncode == 0

    def commit(self) -> None:
        self.git("add", "dart-baseline")
        self.git("commit", "--allow-empty", "--message=Update the baseline")


def meaning_of(test: Step, steps: Steps) -> tuple[tuple[str, str], ...]:
    """What a test does, wherever the widgets are and whatever it takes to reach them."""
    events = [step.event for step in steps.events_to(test)]
    kept = [event for event in events[:-1] if not DETOURS.match(event)] + events[-1:]
    return tuple((event.split()[0], event.split(maxsplit=1)[1].rsplit("/", 1)[-1]) for event in kept)


def series(options: argparse.Namespace) -> Iterator[list[object]]:
    project = Evolving("repair-series", options)
    all_left = all_ran = all_reported = 0
    for count, change in enumerate(changes(), start=1):
        project.build([*changes()[:count], "regression"])
        project.run()
        reported = any(kind == "crash" or "Wrong result" in headline for kind, headline in project.findings())

        before = read_suite(project.baseline)
        left = [test for test in before.tests
                if all(widget.split(' "')[0] != REMOVED.get(change) for _, widget in meaning_of(test, before))]
        project.build(changes()[:count])
        trace = project.run().trace
        findings = len(project.findings())
        # A test that was only recorded has been compared with nothing.
        judged = {meaning_of(step, trace) for step in trace.by_id.values() if step.verdict in ("passed", "failed")}
        ran = sum(meaning_of(test, before) in judged for test in left)
        project.call("approve")
        yield [change, len(left), ran, 100 * ran / len(left), findings, "yes" if reported else "NO",
               project.run().outcome]
        all_left, all_ran, all_reported = all_left + len(left), all_ran + ran, all_reported + reported
    yield ["all", all_left, all_ran, 100 * all_ran / all_left, "", all_reported, ""]


def merges(options: argparse.Namespace) -> Iterator[list[object]]:
    project = Evolving("repair-merges", options)
    project.git("init", "--initial-branch=main")
    project.commit()
    for change in changes():
        project.git("switch", "--create", change, "main")
        project.build([change])
        project.run()
        project.call("approve")
        project.commit()

    def merge(pair: tuple[str, str]) -> bool:
        project.git("checkout", "--force", "--detach", pair[0])
        return project.git("merge", "--no-edit", pair[1], check=False)

    pairs = list(itertools.combinations(changes(), 2))
    clean = [pair for pair in pairs if merge(pair)]
    conflicts = [pair for pair in pairs if pair not in clean]
    yield ["merged without conflict", len(clean), len(pairs), ", ".join(map("+".join, conflicts))]

    sample = random.Random(options.seed).sample(clean, min(options.merged, len(clean)))
    failed = []
    for pair in sample:
        merge(pair)
        project.build(list(pair))
        if project.run().cost.status != 0:
            failed.append(pair)
    yield ["merged build passed", len(sample) - len(failed), len(sample), ", ".join(map("+".join, failed))]

    unsettled = []
    for pair in conflicts:
        project.git("checkout", "--force", "--detach", pair[0])
        project.build(list(pair))
        project.run()
        project.call("approve")
        if project.run().cost.status != 0:
            unsettled.append(pair)
        project.commit()
    yield ["conflict settled by one side, run, approve", len(conflicts) - len(unsettled), len(conflicts),
           ", ".join(map("+".join, unsettled))]


def main() -> None:
    parser = common_parser("repair", __doc__)
    parser.set_defaults(pairs=200)
    parser.add_argument("--only", choices=["series", "merges"], help="do one of the two studies")
    parser.add_argument("--merged", type=int, default=190, metavar="N",
                        help="how many of the merged builds to run (default: all)")
    add_seed(parser)
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)
    flags = subprocess.check_output(["pkg-config", "--cflags", "--libs", "Qt6Widgets"], text=True).split()
    subprocess.run(["g++", "-std=c++20", "-fPIC", f"-I{ROOT}", SOURCE, *flags, "-o", options.work / "evolving"],
                   check=True)
    if options.only != "merges":
        print_table("Twenty changes, one after another",
                    ["Change", "Tests whose events still exist", "Ran", "%", "Findings", "Regression reported",
                     "After approving"], series(options))
    if options.only != "series":
        print_table("Pairs of branches, with one change each", ["Outcome", "Pairs", "Of", "The others"],
                    merges(options))
    print_machine()


if __name__ == "__main__":
    main()
