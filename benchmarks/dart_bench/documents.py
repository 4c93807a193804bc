"""Reads dart-ci's baseline and trace."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree


@dataclass(frozen=True, slots=True)
class Step:
    id: str
    parent: str | None
    event: str
    length: int | None  # None if the step only leads to tests
    in_matrix: bool
    change: str | None
    verdict: str | None
    from_snapshot: bool
    seconds: float


def records(files: Iterable[Path]) -> Iterator[ElementTree.Element]:
    for file in sorted(files):
        yield from ElementTree.parse(file).getroot()


class Steps:
    """The prefix tree of a suite or a trace."""

    def __init__(self, files: Iterable[Path]) -> None:
        self.by_id: dict[str, Step] = {}
        self.run: dict[str, str] = {}
        self.findings: list[dict[str, str]] = []
        self.notes: list[str] = []
        self.exiting_changes: set[str] = set()
        self.lines = self.covered_lines = 0
        for record in records(files):
            if record.tag == "step":
                self.by_id[record.attrib["id"]] = step_of(record)
            elif record.tag == "run":
                self.run = record.attrib
            elif record.tag == "finding":
                self.findings.append(record.attrib)
            elif record.tag == "note":
                self.notes.append(record.attrib["text"])
            elif record.tag == "source":
                self.lines += int(record.get("lines", 0))
                self.covered_lines += int(record.get("covered", 0))
            elif record.tag == "change" and record.find("exit") is not None:
                self.exiting_changes.add(record.attrib["id"])
        self.tests = [step for step in self.by_id.values() if step.length is not None]

    def events_to(self, step: Step) -> list[Step]:
        """The steps from the one after the start to this one."""
        return [] if step.parent is None else [*self.events_to(self.by_id[step.parent]), step]

    def shuffled_tests(self, seed: int) -> list[Step]:
        tests = sorted(self.tests, key=lambda test: test.id)
        random.Random(seed).shuffle(tests)
        return tests


def step_of(record: ElementTree.Element) -> Step:
    return Step(
        id=record.attrib["id"],
        parent=record.get("parent"),
        event=record.attrib["event"],
        length=int(record.attrib["length"]) if "length" in record.attrib else None,
        in_matrix="purpose" not in record.attrib,
        change=record.get("change"),
        verdict=record.get("verdict"),
        from_snapshot=record.get("snapshot") == "true",
        seconds=float(record.get("seconds", 0)),
    )


def read_suite(baseline: Path) -> Steps:
    return Steps(baseline.glob("suite/**/*.xml"))


def read_widgets(baseline: Path) -> dict[str, dict[str, str]]:
    """Each widget's properties, by its path."""
    files = baseline.glob("gui/**/*.xml")
    return {record.attrib["path"]: record.attrib for record in records(files) if record.tag == "widget"}
