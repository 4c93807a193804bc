"""Seeds faults in real applications, and reports which of them the default suite finds."""

import argparse
import os
import re
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from ..options import add_seed, add_work, positive
from ..output import print_machine, print_table
from ..source_builds import SUBJECTS
from .fewer_tests import changed, reduction
from .subject import Result, Subject

LEVELS = ["complete", "complete-visible", "active-window", "widget"]
Tables = dict[Subject, list[Result]]


def share(part: int, whole: int) -> str:
    return f"{part} ({part / whole:.0%})" if whole else "0"


def executed(results: list[Result]) -> list[Result]:
    return [result for result in results if result.mutant.statement.executed]


def print_shares(title: str, tables: Tables, columns: dict[str, Callable[[Subject, list[Result]], int]]) -> None:
    """Each column counts what it finds of the mutants on executed lines."""
    rows = {subject.name: [len(executed(results)), *(count(subject, executed(results)) for count in columns.values())]
            for subject, results in tables.items()}
    rows["All"] = [sum(column) for column in zip(*rows.values())]
    print_table(title, ["Application", "On executed lines", *columns],
                [[name, whole, *(share(part, whole) for part in parts)] for name, (whole, *parts) in rows.items()])


def found_at(level: str) -> Callable[[Subject, list[Result]], int]:
    return lambda _, results: sum(result.is_found(level) for result in results)


def found_up_to(length: int) -> Callable[[Subject, list[Result]], int]:
    return lambda subject, results: subject.count_found(
        results, [test.id for test in subject.suite.tests if test.in_matrix and (test.length or 0) <= length])


def report(tables: Tables) -> None:
    groups = {subject.name: results for subject, results in tables.items()}
    everything = [result for results in tables.values() for result in results]
    groups |= {"All": everything}
    groups |= {f"All, {kind}": [result for result in everything if result.mutant.kind == kind]
               for kind in sorted({result.mutant.kind for result in everything})}
    print_table("Mutants", ["Application", "Drawn", "Found", "On executed lines", "Found of those", "Cut short"],
                [[name, len(results), share(sum(map(Result.is_found, results)), len(results)), len(executed(results)),
                  share(sum(map(Result.is_found, results)), len(executed(results))),
                  sum(result.cut_short for result in results)] for name, results in groups.items()])
    print_shares("By oracle level", tables,
                 {level: found_at(level) for level in LEVELS} | {"With geometry": found_at("geometry")})
    print_shares("Against random clicks",
                 {subject: [result for result in results if result.crashes_when_clicked is not None]
                  for subject, results in tables.items()},
                 {"dart-ci": found_at(LEVELS[1]),
                  "Random clicks": lambda _, results: sum(bool(result.crashes_when_clicked) for result in results)})
    print_shares("By test length", tables, {"The start": found_up_to(0), "Up to 1": found_up_to(1),
                                            "Up to 2": found_up_to(2), "With longer tests": found_at(LEVELS[1])})
    for subject, results in tables.items():
        survivors = sorted(result.mutant.describe() for result in executed(results) if not result.is_found())
        (subject.folder / "survivors.txt").write_text("".join(line + "\n" for line in survivors))


def print_coverage(subjects: list[Subject]) -> None:
    print_table("Recording, on every core", ["Application", "Tests", "Seconds", "Lines", "Covered"],
                [[subject.name, (subject.folder / "recording.md").read_text()] for subject in subjects])
    print_table("The largest functions that no test enters", ["Application", "Functions, with their lines"],
                [[subject.name, ", ".join(f"`{name}` {lines}" for lines, name in missed_functions(subject)[:6])]
                 for subject in subjects])


def missed_functions(subject: Subject) -> list[tuple[int, str]]:
    missed = []
    for record in (subject.folder / "recorded.info").read_text().split("end_of_record"):
        starts = sorted((int(line), name) for line, name in re.findall(r"^FN:(\d+),(.*)", record, re.MULTILINE))
        lines = [int(line) for line in re.findall(r"^DA:(\d+),", record, re.MULTILINE)]
        for (start, name), (end, _) in zip(starts, [*starts[1:], (sys.maxsize, "")]):
            if f"FNDA:0,{name}\n" in record:
                missed.append((sum(start <= line < end for line in lines), name))
    return sorted(missed, reverse=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="benchmarks/faults", description=__doc__)
    add_work(parser)
    add_seed(parser)
    parser.add_argument("--subject", action="append", choices=list(SUBJECTS), help="may be repeated (default: all)")
    parser.add_argument("--mutants", type=positive, default=100, metavar="N", help="for each (default: %(default)s)")
    parser.add_argument("--clicked", type=int, default=40, metavar="N",
                        help="how many of them also meet random clicks (default: %(default)s)")
    parser.add_argument("--also", choices=["reduction", "changed"], help="further tables; changed includes reduction")
    options = parser.parse_args()

    subjects = [Subject(name, options.work, options.reuse) for name in options.subject or SUBJECTS]
    print_coverage(subjects)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        jobs = {one: pool.submit(one.results, options.seed, options.mutants, options.clicked) for one in subjects}
    tables = {subject: job.result() for subject, job in jobs.items()}
    report(tables)
    if options.also:
        reduction(tables, options.seed)
    if options.also == "changed":
        changed(tables)
    print_machine()


if __name__ == "__main__":
    main()
