"""Times shards of galculator one at a time, and compares their merge with one run. Exits 1 if they differ."""

import shutil
import sys
from pathlib import Path

from .applications import application_for
from .documents import Steps
from .options import common_parser, positive, test_settings
from .output import print_machine, print_table, progress
from .project import Project
from .scaling import covered_lines
from .source_builds import build


def verdicts(out: Path) -> set[tuple[str, str | None]]:
    return {(test.id, test.verdict) for test in Steps([out / "trace.xml"]).tests}


def main() -> None:
    parser = common_parser("shards", __doc__)
    parser.add_argument("--count", type=positive, default=4, metavar="N", help="of shards (default: %(default)s)")
    parser.add_argument("--record", action="store_true", help="measure recording instead of comparing")
    parser.add_argument("--application", type=application_for, metavar="APP",
                        help="a --coverage build to use, instead of building galculator")
    options = parser.parse_args()
    folder = options.work / "shards"
    application = options.application or build("galculator", folder, "--coverage").application
    project = Project(folder, application, tests=test_settings(options), coverage={})
    recording = ["--record"] if options.record else []
    if not recording:
        project.record(options.reuse)

    def timed(name: str, out: str, *arguments: str) -> tuple[str, int, float]:
        progress(name)
        seconds = project.call(*arguments, "--out", out).seconds
        return name, len(verdicts(folder / out)), seconds

    shutil.rmtree(folder / "shards", ignore_errors=True)
    rows = [timed("One run", "whole", "run", "--jobs=1", *recording)]
    for number in range(1, options.count + 1):
        shard = f"{number}/{options.count}"
        rows.append(timed(f"Shard {shard}", f"shards/{number}", "run", "--jobs=1", "--shard", shard, *recording))
    rows.append(timed("Merge", "merged", "merge", "shards"))
    print_table(f"Shards of {application.name}", ["Run", "Tests", "Seconds", "Of one run"],
                [[*row, f"{row[2] / rows[0][2]:.0%}"] for row in rows])

    whole, merged = folder / "whole", folder / "merged"
    tests = verdicts(whole), verdicts(merged)
    lines = covered_lines(whole / "coverage.info"), covered_lines(merged / "coverage.info")
    print_table("Agreement", ["", "One run", "Merged", "In only one"],
                [["Verdicts", *map(len, tests), len(tests[0] ^ tests[1])],
                 ["Covered lines", *map(len, lines), len(lines[0] ^ lines[1])]])
    print_machine()
    sys.exit(tests[0] != tests[1] or lines[0] != lines[1])


if __name__ == "__main__":
    main()
