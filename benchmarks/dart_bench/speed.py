"""Times dart-ci, dart-ci --cold, pyatspi and dogtail on the same two-event tests."""

import argparse
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean, geometric_mean

from .applications import Application
from .documents import read_suite, read_widgets
from .options import add_applications, add_seed, common_parser, positive, test_settings
from .output import print_machine, print_table, progress
from .peers.job import Job, Results
from .peers.sandbox import run_peers
from .peers.scripts import script_for
from .project import Project, Run


@dataclass(frozen=True)
class Measurement:
    """Times are in milliseconds per test."""

    name: str
    whole: Run
    pairs: int
    eligible: int
    events: float  # in a sampled test, with those that lead to the two under test
    peers: Results
    snapshots: float
    cold: float
    pyatspi: float
    dogtail: float

    def ratios(self) -> list[float]:
        whole = self.whole.milliseconds_per_test
        return [self.cold / whole, self.pyatspi / whole, self.dogtail / whole, self.pyatspi / self.snapshots]


def mean_milliseconds(seconds: Iterable[float]) -> float:
    return 1000 * fmean(seconds)


def measure(application: Application, options: argparse.Namespace) -> Measurement:
    project = Project(options.work / application.name, application, tests=test_settings(options))
    project.record(options.reuse)
    whole = project.run()

    suite, widgets = read_suite(project.baseline), read_widgets(project.baseline)
    scripts = [script for test in suite.shuffled_tests(options.seed) if (script := script_for(test, suite, widgets))]
    files = [project.folder / name for name in application.files]
    progress(f"{application.name}: pyatspi and dogtail")
    log = project.folder / ".peers-log"
    peers = run_peers(Job(application.command, files, scripts, options.sample, options.dogtail, options.visible), log)
    if not peers.dogtail:
        sys.exit(f"The peers could run no test of {application.name}: see {log}")

    sample = [whole.trace.by_id[test] for test in peers.pyatspi]
    return Measurement(
        name=application.name,
        whole=whole,
        pairs=sum(test.length == 2 for test in suite.tests),
        eligible=len(scripts),
        events=fmean(len(script.actions) for script in scripts if script.test.id in peers.pyatspi),
        peers=peers,
        snapshots=mean_milliseconds(sum(step.seconds for step in whole.trace.events_to(test)) for test in sample),
        cold=1000 * project.run(cold=True, only=sample).cost.seconds / len(sample),
        pyatspi=mean_milliseconds(timing.seconds for timing in peers.pyatspi.values()),
        dogtail=mean_milliseconds(timing.seconds for timing in peers.dogtail.values()),
    )


def report(measurements: list[Measurement]) -> None:
    print_table(
        "Milliseconds per test",
        ["Application", "Tests", "Run", "dart-ci, whole run", "dart-ci, sample's steps", "dart-ci --cold",
         "pyatspi, no delays", "dogtail, defaults"],
        [[m.name, len(m.whole.trace.tests), m.whole.outcome, m.whole.milliseconds_per_test, m.snapshots, m.cold,
          m.pyatspi, m.dogtail] for m in measurements],
    )
    means = [geometric_mean(column) for column in zip(*(m.ratios() for m in measurements))]
    print_table(
        "Ratios",
        ["Application", "--cold / whole run", "pyatspi / whole run", "dogtail / whole run", "pyatspi / sample's steps"],
        [*([m.name, *m.ratios()] for m in measurements), ["Geometric mean", *means]],
    )
    print_table(
        "The sample",
        ["Application", "Two-event tests", "With the peers' verbs", "Sampled", "Of those, by dogtail",
         "Events each", "Left out"],
        [[m.name, m.pairs, m.eligible, len(m.peers.pyatspi), len(m.peers.dogtail), m.events,
          "; ".join(f"{count}: {reason}" for reason, count in m.peers.left_out.most_common()) or 0]
         for m in measurements],
    )
    print_table(
        "Where pyatspi's time goes",
        ["Application", "Starting, ms", "Reading, ms", "Widgets in a reading"],
        [[m.name, mean_milliseconds(timing.starting for timing in m.peers.pyatspi.values()),
          mean_milliseconds(timing.reading for timing in m.peers.pyatspi.values()),
          round(fmean(timing.widgets for timing in m.peers.pyatspi.values()))] for m in measurements],
    )
    print_machine()


def main() -> None:
    parser = common_parser("speed", __doc__)
    add_applications(parser)
    add_seed(parser)
    parser.add_argument("--sample", type=positive, default=36, metavar="N",
                        help="how many tests the sample has (default: %(default)s)")
    parser.add_argument("--dogtail", type=positive, default=5, metavar="N",
                        help="how many of them dogtail runs (default: %(default)s)")
    parser.add_argument("--visible", action="store_true",
                        help="the peers read only showing widgets and their menus, not the whole tree")
    options = parser.parse_args()
    report([measure(application, options) for application in options.applications])


if __name__ == "__main__":
    main()
