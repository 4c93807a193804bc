"""Records from snapshots, and checks that a sample of the tests gives the same states from a cold start."""

import argparse
import sys

from .applications import Application
from .documents import Step, Steps, read_suite
from .options import add_applications, add_seed, common_parser, positive, test_settings
from .output import print_machine, print_table, progress
from .project import Project

HEADINGS = ["Application", "Sampled", "From snapshots", "Agree cold", "Known failures", "Disagree", "Masked properties"]


def verdicts_on_the_way(trace: Steps, test: Step) -> set[str | None]:
    """A step that only inherits a difference passes, so the steps before it count too."""
    step = trace.by_id.get(test.id)
    if step is None:
        return {None}
    return {step.verdict} | (verdicts_on_the_way(trace, trace.by_id[step.parent]) if step.parent else set())


def measure(application: Application, options: argparse.Namespace) -> tuple[list[object], int]:
    """The application's row, and how many tests disagree."""
    project = Project(options.work / application.name, application, tests=test_settings(options))
    project.record(options.reuse)
    suite = read_suite(project.baseline)
    sample = [test for test in suite.shuffled_tests(options.seed) if test.parent][: options.sample]
    warm = project.run(jobs=None, only=sample).trace
    cold = project.run(jobs=None, only=sample, cold=True).trace

    from_snapshots = sum(warm.by_id[test.id].from_snapshot for test in sample)
    verdicts = [verdicts_on_the_way(cold, test) for test in sample]
    agree = verdicts.count({"passed"})
    disagreeing = [test for test, seen in zip(sample, verdicts) if not seen <= {"passed", "known"}]
    for test in disagreeing[:10]:
        progress(f"  disagrees: {test.id} " + " > ".join(step.event for step in suite.events_to(test)))
    masked = f"{int(cold.run.get('masked-properties', 0)):,} of {int(cold.run.get('properties', 0)):,}"
    return [application.name, len(sample), f"{from_snapshots / len(sample):.1%}", agree,
            len(sample) - agree - len(disagreeing), len(disagreeing), masked], len(disagreeing)


def main() -> None:
    parser = common_parser("agreement", __doc__)
    add_applications(parser)
    add_seed(parser)
    parser.add_argument("--sample", type=positive, default=2000, metavar="N",
                        help="how many tests to run cold (default: %(default)s)")
    options = parser.parse_args()
    rows, disagreements = zip(*(measure(application, options) for application in options.applications))
    print_table("Snapshots against cold starts", HEADINGS, rows)
    print_machine()
    sys.exit(1 if any(disagreements) else 0)


if __name__ == "__main__":
    main()
