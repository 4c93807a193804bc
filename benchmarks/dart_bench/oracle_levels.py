"""Measures time and space for the ten combinations of recorded and compared oracle level."""

import argparse
from collections.abc import Iterator

from .applications import Application
from .options import add_applications, common_parser, test_settings
from .output import print_machine, print_table
from .project import Project

LEVELS = ["complete", "complete-visible", "active-window", "widget"]  # from the finest


def rows(application: Application, options: argparse.Namespace) -> Iterator[list[object]]:
    tests = test_settings(options)
    for index, recorded in enumerate(LEVELS):
        folder = options.work / f"{application.name}-{recorded}"
        project = Project(folder, application, tests=tests, oracle={"record": recorded})
        recording = project.record(options.reuse, jobs=1)
        kilobytes = sum(file.stat().st_size for file in project.baseline.rglob("*.xml")) / 1000
        for compared in LEVELS[index:]:
            project.configure(tests=tests, oracle={"record": recorded, "compare": compared})
            run = project.run()
            yield [recorded, compared, len(run.trace.tests), recording.seconds if recording else "reused", kilobytes,
                   run.outcome, run.cost.seconds, run.milliseconds_per_test]


def main() -> None:
    parser = common_parser("oracle-levels", __doc__)
    add_applications(parser, ["galculator"])
    options = parser.parse_args()
    headings = ["Recorded", "Compared", "Tests", "Recording, s", "Baseline, kB", "Run", "Run, s", "ms per test"]
    for application in options.applications:
        print_table(application.name, headings, rows(application, options))
    print_machine()


if __name__ == "__main__":
    main()
