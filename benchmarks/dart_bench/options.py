"""The command-line options that the benchmarks share."""

import argparse
from pathlib import Path
from typing import Any

from .applications import DEFAULT_NAMES, application_for


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("it must be at least 1")
    return int(text)


def add_work(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--work", type=lambda text: Path(text).absolute(), metavar="DIR",
                        default=Path(__file__).parents[2] / "build/benchmarks",
                        help="where baselines, builds and logs go (default: build/benchmarks)")
    parser.add_argument("--reuse", action="store_true",
                        help="keep a baseline that was recorded there with the same settings")


def common_parser(name: str, description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=f"benchmarks/{name}", description=description)
    add_work(parser)
    parser.add_argument("--pairs", type=positive, default=2000, metavar="N",
                        help="how many two-event tests to record (default: %(default)s)")
    parser.add_argument("--deep", action="store_true",
                        help="keep dart-ci's defaults for tests.across and tests.explore, which are otherwise 0")
    return parser


def add_applications(parser: argparse.ArgumentParser, default: list[str] = DEFAULT_NAMES) -> None:
    parser.add_argument("applications", nargs="*", type=application_for, metavar="APP",
                        default=[application_for(name) for name in default],
                        help=f"assistant, sqlitebrowser, or any command, as one word (default: {' '.join(default)})")


def add_seed(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", type=int, default=1, help="chooses the sample (default: %(default)s)")


def test_settings(options: argparse.Namespace) -> dict[str, Any]:
    """The `tests` section of dart-ci.yml."""
    return {"lengths": {1: "all", 2: options.pairs}} | ({} if options.deep else {"across": 0, "explore": 0})
