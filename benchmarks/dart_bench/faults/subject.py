"""One application of the study: its coverage build, its default baseline, and its table of mutants."""

import json
import os
import subprocess
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

from ..documents import Steps, read_suite
from ..output import progress
from ..project import Project
from ..source_builds import build
from .mutants import Mutant, Statement, draw

DEFAULT_LEVEL = "complete-visible"
SOURCE_ENDINGS = (".c", ".cpp")


@dataclass(frozen=True)
class Result:
    """A row of the table. A test finds the mutant if it takes one of the `finders`, which are steps."""

    mutant: Mutant
    finders: dict[str, list[str]]  # by oracle level
    symptom: str = ""
    cut_short: bool = False
    crashes_when_clicked: bool | None = None  # None if that was not tried

    def is_found(self, level: str = DEFAULT_LEVEL) -> bool:
        return bool(self.finders.get(level))


def read_result(line: str) -> Result:
    row = json.loads(line)
    mutant = row.pop("mutant")
    return Result(Mutant(Statement(**mutant.pop("statement")), **mutant), **row)


class Subject:
    def __init__(self, name: str, work: Path, reuse: bool) -> None:
        self.name = name
        self.folder = work / f"faults-{name}"
        self.build = build(name, self.folder, "--coverage")
        self.keep_sources_in_git()
        self.project = Project(self.folder, self.build.application)
        if recording := self.project.record(reuse):
            (self.folder / "recording.md").write_text(self.describe(recording.seconds))
            for table in self.folder.glob("mutants-*.jsonl"):
                table.unlink()
        self.suite = read_suite(self.project.baseline)

    def describe(self, seconds: float) -> str:
        """The recording, as a row of a table."""
        trace = Steps([self.project.out / "trace.xml"])
        (self.folder / "recorded.info").write_bytes((self.project.out / "coverage.info").read_bytes())
        return f"{len(trace.tests):,} | {seconds:.0f} | {trace.lines:,} | {trace.covered_lines / trace.lines:.1%}"

    def keep_sources_in_git(self) -> None:
        """For `--changed`, and to undo a mutant that an interrupted study left behind."""
        def git(*arguments: str) -> None:
            subprocess.run(["git", "-c", "user.name=study", "-c", "user.email=study@localhost", *arguments],
                           cwd=self.folder, check=True, capture_output=True)

        if not (self.folder / ".git").exists():
            git("init")
            git("add", "--force", *(str(file) for file in self.build.sources.iterdir() if file.suffix in SOURCE_ENDINGS))
            git("commit", "--message=Unchanged")
        git("checkout", "--", ".")
        self.build.make()

    def results(self, seed: int, count: int, clicked: int) -> list[Result]:
        """Goes on with the table of that seed, until it is long enough."""
        table = self.folder / f"mutants-{seed}.jsonl"
        results = [read_result(line) for line in table.read_text().splitlines()] if table.exists() else []
        if len(results) < count:
            for result in self.try_mutants(seed, results[-1].mutant if results else None, clicked - len(results)):
                results.append(result)
                with table.open("a") as rows:
                    print(json.dumps(asdict(result)), file=rows)
                progress(f"{self.name} {len(results)}: {'found' if result.is_found() else 'missed'}")
                if len(results) == count:
                    break
            self.build.make()
        return results[:count]

    def try_mutants(self, seed: int, after: Mutant | None, clicked: int) -> Iterator[Result]:
        """The first `clicked` of them also meet random clicks."""
        command = [os.environ["FAULT_JUDGE"]] + ["--clicks"] * (clicked > 0)
        with subprocess.Popen(command, cwd=self.folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as judge:
            assert judge.stdin and judge.stdout
            statements = [Statement(**row) for row in json.loads(judge.stdout.readline())]
            for mutant in draw([one for one in statements if one.file.endswith(SOURCE_ENDINGS)], seed):
                if after:
                    after = None if (mutant.statement.file, mutant.start) == (after.statement.file, after.start) else after
                    continue
                with mutant.applied():
                    if not self.build.make():
                        continue
                clicks, clicked = clicked > 0, clicked - 1
                if not mutant.statement.executed:
                    yield Result(mutant, {})
                    continue
                print(json.dumps(asdict(mutant.statement) | {"clicks": clicks}), file=judge.stdin, flush=True)
                yield Result(mutant, **json.loads(judge.stdout.readline()))

    def steps_of(self, tests: list[str]) -> set[str]:
        """The tests, and the steps that lead to them."""
        steps: set[str] = set()
        for test in tests:
            step: str | None = test
            while step and step not in steps:
                steps.add(step)
                step = self.suite.by_id[step].parent
        return steps

    def count_found(self, results: list[Result], tests: list[str]) -> int:
        steps = self.steps_of(tests)
        return sum(not steps.isdisjoint(result.finders.get(DEFAULT_LEVEL, [])) for result in results)
