"""Times a test of the conformance application in each toolkit. scripts/test builds those."""

import argparse
import os
import shutil
import sys
from pathlib import Path

from .applications import Application
from .options import common_parser, test_settings
from .output import print_machine, print_table
from .project import Project

FIXTURES = ["qt5", "qt6", "quick", "gtk3", "gtk4", "gtkmm", "wx", "pyqt", "pygobject", "swing"]
NAMES = [*FIXTURES, "at-spi", "chromium"]
PAGE = Path(__file__).parents[2] / "tests/fixtures/conformance/page.html"


def command_for(name: str, folder: Path) -> list[str]:
    if name == "chromium":
        return ["chromium", f"--app={Path(shutil.copy(PAGE, folder)).as_uri()}"]
    fixture = "qt6" if name == "at-spi" else name
    program = Path(os.environ["DART_CI"]).absolute().parent / f"fixtures/conformance-{fixture}"
    if not program.exists():
        sys.exit(f"{program} is missing: run scripts/test, which builds it")
    return [str(program)]


def row(name: str, options: argparse.Namespace) -> list[object]:
    folder = options.work / f"conformance-{name}"
    folder.mkdir(parents=True, exist_ok=True)
    application = Application(name, command_for(name, folder))
    # Each of Chromium's tests is a start, whatever its length.
    tests = test_settings(options) | ({"lengths": {1: "all"}, "verbs": ["click"]} if name == "chromium" else {})
    route = {"DART_CI_ROUTE": "at-spi"} if name == "at-spi" else {}
    project = Project(folder, application, tests=tests)
    project.configure(tests=tests, application={"command": application.command, "environment": route})
    project.record(options.reuse)
    run = project.run()
    return [name, len(run.trace.tests), run.outcome, run.milliseconds_per_test]


def main() -> None:
    parser = common_parser("toolkits", __doc__)
    parser.set_defaults(pairs=200)
    parser.add_argument("--only", action="append", choices=NAMES, help="a toolkit to time (default: all)")
    options = parser.parse_args()
    print_table("Time per test", ["Toolkit", "Tests", "Run", "ms per test"],
                (row(name, options) for name in options.only or NAMES))
    print_machine()


if __name__ == "__main__":
    main()
