"""Measures a second worker, code coverage, large suites, their reduction and a large GUI model."""

import argparse
import shutil
from pathlib import Path
from statistics import median

from .applications import Application, application_for
from .documents import Steps, read_suite
from .large_model import write_model
from .options import common_parser, positive, test_settings
from .output import print_machine, print_table
from .project import Project
from .source_builds import build

MODEL_EVENTS = 1000
MODEL_LENGTH = 6
MODEL_TESTS = 10_000
MODEL_REPEATS = 5
REDUCED_TESTS = 10_000


def workers(options: argparse.Namespace) -> None:
    application = options.application
    project = Project(options.work / application.name, application, tests=test_settings(options))
    project.record(options.reuse)
    runs = {jobs: project.run(jobs) for jobs in (1, 2)}
    print_table(
        f"Workers, on {application.name}",
        ["Workers", "Tests", "Run", "Seconds", "ms per test", "Speed-up"],
        [[jobs, len(run.trace.tests), run.outcome, run.cost.seconds, run.milliseconds_per_test,
          runs[1].cost.seconds / run.cost.seconds] for jobs, run in runs.items()],
    )


def covered_lines(tracefile: Path) -> set[tuple[str, str]]:
    covered = set()
    source = ""
    for record in tracefile.read_text().splitlines():
        kind, _, value = record.partition(":")
        if kind == "SF":
            source = value
        elif kind == "DA" and int(value.split(",")[1]) > 0:
            covered.add((source, value.split(",")[0]))
    return covered


def coverage(options: argparse.Namespace) -> None:
    tests = test_settings(options)
    plain_folder, counting_folder = options.work / "built-plain", options.work / "built-coverage"
    plain = Project(plain_folder, build("galculator", plain_folder, "").application, tests=tests)
    counting = Project(counting_folder, build("galculator", counting_folder, "--coverage").application, tests=tests,
                       coverage={"build": "source/src", "sources": ["source/src"]})
    plain.record(options.reuse)
    shutil.rmtree(counting.baseline, ignore_errors=True)
    shutil.copytree(plain.baseline, counting.baseline)

    runs = {"Without": plain.run(), "--coverage": counting.run()}
    warm = covered_lines(counting.out / "coverage.info")
    cold_run = counting.run(jobs=None, cold=True)
    cold = covered_lines(counting.out / "coverage.info")
    print_table(
        "The cost of coverage, on galculator",
        ["Build", "Tests", "Run", "Seconds", "ms per test", "More time"],
        [[build, len(run.trace.tests), run.outcome, run.cost.seconds, run.milliseconds_per_test,
          f"{run.cost.seconds / runs['Without'].cost.seconds - 1:+.0%}"] for build, run in runs.items()],
    )
    print_table(
        "Covered lines",
        ["Tests run", "Run", "Lines", "Only in this run"],
        [["From snapshots", runs["--coverage"].outcome, len(warm), len(warm - cold)],
         ["Cold", cold_run.outcome, len(cold), len(cold - warm)]],
    )


def size(options: argparse.Namespace) -> None:
    application = options.application
    rows = []
    for count in options.sizes:
        tests = {"lengths": {options.length: count}, "verbs": options.verbs, "across": 0, "explore": 0}
        project = Project(options.work / f"{application.name}-{count}", application, tests=tests)
        project.record(options.reuse)
        run = project.run(memory=True)
        steps = len(run.trace.by_id)
        rows.append([len(run.trace.tests), steps, run.outcome, run.cost.seconds, run.milliseconds_per_test,
                     1000 * run.cost.seconds / steps, run.cost.peak_megabytes])
    print_table(f"Suite size, on {application.name} at length {options.length}",
                ["Tests", "Steps", "Run", "Seconds", "ms per test", "ms per step", "Peak memory, MB"], rows)


def reduction(options: argparse.Namespace) -> None:
    tests = {"lengths": {1: "all", 2: REDUCED_TESTS}, "across": 0, "explore": 0}
    folder = options.work / "reduction"
    project = Project(folder, build("galculator", folder, "--coverage").application, tests=tests)
    project.record(options.reuse)
    cost, analysis = project.reduce("--jobs", "1")
    print_table("`reduce`, on galculator", ["Tests", "Seconds", "Its analysis"],
                [[len(read_suite(project.baseline).tests), cost.seconds, analysis]])


def model(options: argparse.Namespace) -> None:
    tests = {"lengths": {MODEL_LENGTH: MODEL_TESTS}, "across": 0}
    project = Project(options.work / "large-model", Application("none", ["true"]), tests=tests)
    shutil.rmtree(project.out, ignore_errors=True)
    write_model(project.out / "gui.xml", MODEL_EVENTS)

    def row(*arguments: str) -> list[object]:
        seconds = median(project.call(*arguments).seconds for _ in range(MODEL_REPEATS))
        return [f"`dart-ci {' '.join(arguments)}`", 1000 * seconds]

    rows = [row("matrix", "--lengths", str(MODEL_LENGTH)), row("generate")]
    drawn = sum(test.length == MODEL_LENGTH for test in Steps([project.out / "suite.xml"]).tests)
    print_table(f"A model of {MODEL_EVENTS:,} events, from which {drawn:,} tests of length {MODEL_LENGTH} were drawn",
                ["Command", f"ms, median of {MODEL_REPEATS}"], rows)


PARTS = {part.__name__: part for part in (model, workers, coverage, size, reduction)}


def main() -> None:
    parser = common_parser("scaling", __doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)} (default: all)")
    parser.add_argument("--application", type=application_for, default="galculator", metavar="APP",
                        help="for workers and size (default: %(default)s)")
    parser.add_argument("--sizes", type=lambda text: list(map(positive, text.split(","))), default="10000,100000",
                        metavar="N,...", help="the suites of size, in tests (default: %(default)s)")
    parser.add_argument("--length", type=positive, default=4, metavar="N",
                        help="the length of those tests (default: %(default)s)")
    parser.add_argument("--verbs", type=lambda text: text.split(","), default="click", metavar="VERB,...",
                        help="the verbs of those tests (default: %(default)s)")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part called {min(unknown)}: choose from {', '.join(PARTS)}")
    for part in options.parts or PARTS:
        PARTS[part](options)
    print_machine()


if __name__ == "__main__":
    main()
