"""Runs and times dart-ci in a folder of its own."""

import json
import os
import re
import subprocess
import sys
import time
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .applications import Application
from .documents import Step, Steps
from .output import progress


@dataclass(frozen=True)
class Cost:
    status: int
    seconds: float
    peak_megabytes: float  # of dart-ci itself; 0 unless it was watched


@dataclass(frozen=True)
class Run:
    cost: Cost
    trace: Steps

    @property
    def milliseconds_per_test(self) -> float:
        return 1000 * self.cost.seconds / len(self.trace.tests)

    @property
    def outcome(self) -> str:
        """A failed run spends time on confirming its findings, so every table says which it was."""
        return "passed" if self.cost.status == 0 else "failed"


def watch_peak_megabytes(process: subprocess.Popen[bytes]) -> float:
    """Waits for the process. Its resource usage would not do, since that includes the application's."""
    kibibytes = 0
    while process.poll() is None:
        if peak := re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text()):
            kibibytes = int(peak[1])
        time.sleep(0.01)
    return kibibytes * 1024 / 1e6


def program() -> str:
    name = os.environ["DART_CI"]
    return os.path.abspath(name) if "/" in name else name


def jobs_option(jobs: int | None) -> list[str]:
    """With no number, dart-ci uses every core."""
    return [] if jobs is None else ["--jobs", str(jobs)]


class Project:
    def __init__(self, folder: Path, application: Application, /, **sections: dict[str, Any]) -> None:
        self.folder = folder
        self.application = application
        self.baseline = folder / "dart-baseline"
        self.out = folder / "dart-out"
        self.log = folder / ".log"
        self.wrapper: list[str] = []  # a command that runs dart-ci in other surroundings
        folder.mkdir(parents=True, exist_ok=True)
        for name, write in application.files.items():
            write(folder / name)
        self.configure(**sections)

    def configure(self, **sections: dict[str, Any]) -> None:
        application = {"command": self.application.command, "files": list(self.application.files)}
        self.configuration = json.dumps(sections | {"application": application | sections.get("application", {})})  # JSON is YAML.
        (self.folder / "dart-ci.yml").write_text(self.configuration + "\n")

    def record(self, reuse: bool = False, jobs: int | None = None) -> Cost | None:
        """Records a baseline in which crashes are known failures. Returns None if it reused one."""
        stamp = self.folder / ".recorded-with"
        if reuse and self.baseline.exists() and stamp.exists() and stamp.read_text() == self.configuration:
            return None
        stamp.unlink(missing_ok=True)
        progress(f"{self.folder.name}: recording")
        cost = self.call("run", "--record", *jobs_option(jobs))
        if cost.status != 0:
            self.call("approve", "--crashes")
        stamp.write_text(self.configuration)
        return cost

    def run(self, jobs: int | None = 1, cold: bool = False, only: Iterable[Step] = (), memory: bool = False,
            changed: bool = False) -> Run:
        """Compares with the baseline."""
        arguments = ["run", *jobs_option(jobs)] + ["--cold"] * cold + ["--changed"] * changed
        filters = [f"--filter={test.id}" for test in only]
        progress(f"{self.folder.name}: {' '.join(arguments)}" + (f", {len(filters):,} tests" if filters else ""))
        cost = self.call(*arguments, *filters, memory=memory)
        return Run(cost, Steps([self.out / "trace.xml"]))

    def reduce(self, *arguments: str) -> tuple[Cost, str]:
        """Also returns how long it says that its analysis took."""
        cost = self.call("reduce", *arguments)
        if cost.status != 0:
            sys.exit(f"The tests did not pass, so nothing was reduced: see {self.log}.")
        return cost, re.findall(r"Analysing took (.*)\.", self.log.read_text(errors="replace"))[-1]

    def call(self, *arguments: str, memory: bool = False) -> Cost:
        command = [*self.wrapper, program(), *arguments]
        with self.log.open("ab") as output:
            start = time.perf_counter()
            with subprocess.Popen(command, cwd=self.folder, stdout=output, stderr=output) as process:
                peak = watch_peak_megabytes(process) if memory else 0.0
                cost = Cost(process.wait(), time.perf_counter() - start, peak)
        if cost.status not in (0, 1):
            ending = "\n".join(self.log.read_text(errors="replace").splitlines()[-8:])
            sys.exit(f"`dart-ci {arguments[0]}` ended with status {cost.status}. The end of {self.log}:\n{ending}")
        return cost
