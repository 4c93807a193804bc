"""Turns the baseline's tests into scripts that name widgets as AT-SPI can know them."""

import re
from dataclasses import dataclass, field

from ..documents import Step, Steps

VERBS = {"click", "menu", "select", "type"}
EVENT = re.compile(r'(\w+) (.*?)(?: "((?:[^"\\]|\\.)*)")?', re.DOTALL)
ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}


@dataclass
class Action:
    verb: str
    text: str
    role: str
    label: str
    place: int  # among like widgets, from 1
    containers: list[str]  # the labels of the widgets around it
    route: list[int] = field(default_factory=list)  # child indexes from its window, which a rehearsal finds


@dataclass
class Script:
    test: Step
    actions: list[Action]  # the last two are under test
    exits: bool


def unescape(text: str) -> str:
    return re.sub(r"\\(.)", lambda match: ESCAPES.get(match[1], match[1]), text)


def label_of(widget: dict[str, str]) -> str:
    """A row is known by its first cell."""
    return widget.get("text", "").split(" | ")[0] if widget["role"] == "row" else widget.get("label", "")


def action_for(verb: str, path: str, text: str, widgets: dict[str, dict[str, str]]) -> Action:
    widget = widgets[path]
    outer_paths = (path[: slash.start()] for slash in re.finditer("/", path))
    containers = [label_of(widgets[outer]) for outer in outer_paths if outer in widgets]
    number = re.search(r"#(\d+)$", path)
    place = int(number[1]) if number and widget["role"] != "row" else 1
    return Action(verb, unescape(text), widget["role"], label_of(widget), place, list(filter(None, containers)))


def script_for(test: Step, suite: Steps, widgets: dict[str, dict[str, str]]) -> Script | None:
    """None unless it is a two-event test with only the verbs that AT-SPI has."""
    if test.length != 2 or test.change is None:
        return None
    actions = []
    for step in suite.events_to(test):
        event = EVENT.fullmatch(step.event)
        if event is None or event[1] not in VERBS or event[2] not in widgets:
            return None
        # AT-SPI reaches an item without opening its menu, so the peers are spared those steps.
        if widgets[event[2]]["role"] not in ("menu", "combo"):
            actions.append(action_for(event[1], event[2], event[3] or "", widgets))
    return Script(test, actions, test.change in suite.exiting_changes) if len(actions) >= 2 else None
