"""What goes into the peers' sandbox, and what comes out."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from .scripts import Script


@dataclass(frozen=True)
class Job:
    command: list[str]
    files: list[Path]
    candidates: list[Script]  # tried in order until the sample is full
    sample_size: int
    dogtail_size: int
    visible_only: bool


@dataclass(frozen=True)
class Timing:
    seconds: float
    starting: float
    reading: float
    widgets: int


@dataclass
class Results:
    """Timings by test id. Dogtail's tests are the first of pyatspi's."""

    pyatspi: dict[str, Timing] = field(default_factory=dict)
    dogtail: dict[str, Timing] = field(default_factory=dict)
    left_out: Counter[str] = field(default_factory=Counter)
