"""Runs one script with one peer, from a fresh start of the application."""

import os
import shutil
import signal
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from . import accessibles
from .accessibles import CALL_DEADLINE, Accessible, CallError, Unable, poll
from .drivers import Pyatspi
from .job import Job, Timing
from .scripts import Action, Script

START_DEADLINE = 10.0
START_ATTEMPTS = 3
WIDGET_DEADLINE = 1.5


class NoWindow(Unable):
    def __init__(self) -> None:
        super().__init__("no window appeared")


@contextmanager
def started(job: Job) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(job.command, cwd=Path.home(), start_new_session=True) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def renew_home(job: Job) -> None:
    # The last application may still be writing as it dies.
    while Path.home().exists():
        shutil.rmtree(Path.home(), ignore_errors=True)
    Path.home().mkdir()
    for file in job.files:
        shutil.copy(file, Path.home())


def locate(application: Accessible, action: Action) -> tuple[Accessible, float]:
    """The widget, and the time lost on searching if it was not where the last run of the script found it."""
    start = time.perf_counter()
    with suppress(CallError):
        if action.route and (node := accessibles.follow(application, action)) is not None:
            return node, 0.0

    def search() -> Accessible | None:
        action.route = accessibles.search(application, action)
        return accessibles.follow(application, action) if action.route else None

    return poll(search, WIDGET_DEADLINE, Unable("a widget was not found")), time.perf_counter() - start


def perform(driver: Pyatspi, node: Accessible, action: Action, may_exit: bool) -> float:
    """Returns the time lost on an action that did not return, as one that opens a modal dialog may not."""
    start = time.perf_counter()
    try:
        driver.perform(node, action)
    except (CallError, NotImplementedError, Unable) as error:
        if (lost := time.perf_counter() - start) >= CALL_DEADLINE:
            return lost
        if not may_exit:
            raise error if isinstance(error, Unable) else Unable("the widget refused the action") from None
    return 0.0


def run_script(job: Job, script: Script, driver: Pyatspi) -> Timing:
    # Now and then a Qt application never appears on the bus. That is not held against the test.
    for _ in range(START_ATTEMPTS - 1):
        with suppress(NoWindow):
            return run_once(job, script, driver)
    return run_once(job, script, driver)


def run_once(job: Job, script: Script, driver: Pyatspi) -> Timing:
    renew_home(job)
    lost = reading = 0.0
    widgets = 0
    start = time.perf_counter()
    with started(job) as process:
        shown = partial(accessibles.shown_application, process.pid)
        application: Accessible = poll(shown, START_DEADLINE, NoWindow())
        starting = time.perf_counter() - start
        for action in script.actions:
            node, searching = locate(application, action)
            lost += searching
            exits = script.exits and action is script.actions[-1]
            lost += perform(driver, node, action, exits)
            if not exits and any(action is tested for tested in script.actions[-2:]):
                before = time.perf_counter()
                widgets = accessibles.read_tree(application, job.visible_only)
                reading += time.perf_counter() - before
        # Ending the application is not charged.
        return Timing(time.perf_counter() - start - lost, starting, reading, widgets)
