"""Results go to standard output as Markdown, and progress to standard error."""

import os
import platform
import re
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path


def progress(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}" if value >= 10 else f"{value:.2f}"


def cell(value: object) -> str:
    if isinstance(value, float):
        return figure(value)
    return f"{value:,}" if isinstance(value, int) else str(value)


def print_table(title: str, headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    lines = [" | ".join(headings), " | ".join(["---"] + ["--:"] * (len(headings) - 1))]
    lines += [" | ".join(map(cell, row)) for row in rows]
    print(f"\n### {title}\n", *(f"| {line} |" for line in lines), sep="\n", flush=True)


def print_machine() -> None:
    model = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    system = platform.freedesktop_os_release()["PRETTY_NAME"]
    print(f"\n{model[1] if model else platform.machine()}, {len(os.sched_getaffinity(0))} cores, {system}.")
