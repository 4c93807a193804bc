"""Signals recordings, comparisons and approvals at random moments. Exits 1 if anything is lost or left behind."""

import argparse
import ctypes
import os
import random
import shutil
import signal
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from xml.etree import ElementTree

from .applications import application_for
from .options import add_seed, add_work, positive
from .output import print_machine, print_table, progress
from .project import Project, program

PR_SET_CHILD_SUBREAPER = 36
SECONDS_TO_CLEAN_UP = 10
Files = dict[Path, bytes]


def files_in(folder: Path) -> Files:
    return {file.relative_to(folder): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def descendants(process: int) -> Iterator[int]:
    with suppress(OSError):
        for children in Path(f"/proc/{process}/task").glob("*/children"):
            for child in map(int, children.read_text().split()):
                yield child
                yield from descendants(child)


def name_of(process: int) -> str:
    with suppress(OSError):
        return Path(f"/proc/{process}/comm").read_text().strip()
    return ""


def send(number: signal.Signals, processes: list[int]) -> bool:
    """A negative number is a process group. Returns whether anything was there."""
    reached = False
    for process in processes:
        with suppress(ProcessLookupError):
            os.kill(process, number)
            reached = True
    return reached


DISTURBANCES: dict[str, Callable[[int], bool]] = {
    "SIGINT to its process group": lambda process: send(signal.SIGINT, [-process]),
    "SIGTERM": lambda process: send(signal.SIGTERM, [process]),
    "SIGTERM to every process": lambda process: send(signal.SIGTERM, [process, *descendants(process)]),
    "SIGKILL": lambda process: send(signal.SIGKILL, [process]),
    "SIGKILL to its process group": lambda process: send(signal.SIGKILL, [-process]),
    "SIGKILL to the X servers":
        lambda process: send(signal.SIGKILL, [one for one in descendants(process) if name_of(one) == "Xvfb"]),
}


def survivors() -> list[str]:
    """This process adopts whatever outlives dart-ci."""
    deadline = time.monotonic() + SECONDS_TO_CLEAN_UP
    with suppress(ChildProcessError):
        while time.monotonic() < deadline:
            if os.waitpid(-1, os.WNOHANG)[0] == 0:
                time.sleep(0.005)
    left = list(descendants(os.getpid()))
    names = [name_of(process) for process in left]
    send(signal.SIGKILL, left)
    return names


def own_scratch_folders(process: int) -> set[Path]:
    """Each is held open by its janitor. Another dart-ci on the machine has others."""
    folders = set()
    for janitor in descendants(process):
        with suppress(OSError):
            folders |= {link.readlink() for link in Path(f"/proc/{janitor}/fd").iterdir() if name_of(janitor) == "dart-janitor"}
    return {folder for folder in folders if "dart-ci-" in folder.name}


class Study:
    """The old baseline has another title, so a run has a difference to approve."""

    COMMANDS = (("run", "--record"), ("run",), ("approve",))

    def __init__(self, folder: Path) -> None:
        shutil.rmtree(folder, ignore_errors=True)
        tests = {"lengths": {1: "all"}, "verbs": ["menu", "close"], "across": 0, "explore": 0}
        self.project = Project(folder / "project", application_for("l3afpad"), tests=tests,
                               oracle={"replace": {"pattern": "Untitled", "with": "Nameless"}})
        self.project.call("run", "--jobs=2")
        self.project.configure(tests=tests)
        self.project.call("run", "--jobs=2")
        self.start = folder / "start"
        shutil.copytree(self.project.folder, self.start)
        self.old = files_in(self.project.baseline)
        self.seconds: dict[tuple[str, ...], float] = {}
        self.new: dict[tuple[str, ...], Files] = {}
        for command in self.COMMANDS:
            self.restore()
            self.seconds[command] = self.project.call(*command, "--jobs=2").seconds
            self.new[command] = files_in(self.project.baseline)
        assert self.new[("approve",)] != self.old != self.new[("run", "--record")]

    def restore(self) -> None:
        shutil.rmtree(self.project.folder)
        shutil.copytree(self.start, self.project.folder)

    def trial(self, command: tuple[str, ...], disturb: Callable[[int], bool], share: float) -> list[str] | None:
        """What was found afterwards. None if there was nothing to signal at that moment."""
        self.restore()
        with subprocess.Popen([program(), *command, "--jobs=2"], cwd=self.project.folder, start_new_session=True,
                              stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
            time.sleep(share * self.seconds[command])
            scratch = own_scratch_folders(process.pid)
            was_disturbed = process.poll() is None and disturb(process.pid)
        if not was_disturbed:
            return None
        found = ["process"] * bool(survivors())
        baseline = files_in(self.project.baseline)
        found.append("old" if baseline == self.old else "new" if baseline == self.new[command] else "damaged")
        if any(map(Path.exists, scratch)) or sorted(os.listdir(self.project.folder)) != sorted(os.listdir(self.start)):
            found.append("file")
        # A process that is killed outright may not have got as far as removing the old reports.
        for report in self.project.out.glob("*.xml") if process.returncode >= 0 else ():
            try:
                ElementTree.parse(report)
            except ElementTree.ParseError:
                found.append("report")
        return found


def main() -> None:
    parser = argparse.ArgumentParser(prog="benchmarks/kills", description=__doc__)
    add_work(parser)
    add_seed(parser)
    parser.add_argument("--kills", type=positive, default=240, metavar="N", help="(default: %(default)s)")
    options = parser.parse_args()
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    # A shell starts its background jobs with SIGINT ignored, which dart-ci would inherit.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    study, chance = Study(options.work / "kills"), random.Random(options.seed)

    counts: dict[str, Counter[str]] = {name: Counter() for name in [*DISTURBANCES, "All"]}
    while (done := counts["All"]["kills"]) < options.kills:
        name = list(DISTURBANCES)[done % len(DISTURBANCES)]
        command = chance.choice(Study.COMMANDS[:2] if "X server" in name else Study.COMMANDS)
        if found := study.trial(command, DISTURBANCES[name], chance.random()):
            progress(f"{done + 1}: {name} in `{' '.join(command)}`: {', '.join(found)}")
            for row in (name, "All"):
                counts[row].update(["kills", *found])

    columns = {"kills": "Kills", "old": "Old baseline", "new": "New baseline", "damaged": "Damaged baseline",
               "process": "Process left", "file": "File left", "report": "Invalid report"}
    print_table("Kills", ["Signal", *columns.values()], [[name, *(row[key] for key in columns)] for name, row in counts.items()])
    print_machine()
    sys.exit(any(counts["All"][key] for key in ("damaged", "process", "file", "report")))


if __name__ == "__main__":
    main()
