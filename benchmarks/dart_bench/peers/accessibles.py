"""Finds and reads widgets through pyatspi."""

import importlib
import re
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, TypeVar

from .scripts import Action

pyatspi: Any = importlib.import_module("pyatspi")
CallError: type[Exception] = importlib.import_module("gi.repository.GLib").Error

Accessible = Any
Found = TypeVar("Found")

CALL_DEADLINE = 1.0
POLL_INTERVAL = 0.002

BUTTONS = {"push button", "toggle button", "check box", "radio button", "push button menu"}
MENU_ITEMS = {"menu item", "check menu item", "radio menu item"}
FIELDS = {"text", "entry", "password text"}
ROLES = {
    **dict.fromkeys(["button", "toggle", "checkbox", "radio"], BUTTONS),
    **dict.fromkeys(["field", "editor", "password"], FIELDS),
    "header": {"table column header", "column header"},
    "menu-item": MENU_ITEMS,
    "option": MENU_ITEMS | {"list item"},
    "row": {"table cell", "list item", "tree item"},
    "spin": {"spin button"},
    "tab": {"page tab"},
}
MENU_ROLES = {pyatspi.ROLE_MENU, pyatspi.ROLE_POPUP_MENU, pyatspi.ROLE_MENU_ITEM, pyatspi.ROLE_COMBO_BOX}

pyatspi.setTimeout(int(1000 * CALL_DEADLINE), 0)


class Unable(Exception):
    """The peer cannot run this test. The message is the reason that is counted."""


def poll(attempt: Callable[[], Found | None], seconds: float, failure: Unable) -> Found:
    deadline = time.perf_counter() + seconds
    while time.perf_counter() < deadline:
        with suppress(CallError):
            if (found := attempt()) is not None:
                return found
        time.sleep(POLL_INTERVAL)
    raise failure


def children(node: Accessible) -> Iterator[tuple[int, Accessible]]:
    for index in range(node.get_child_count()):
        if (child := node.get_child_at_index(index)) is not None:
            yield index, child


def shown_application(pid: int) -> Accessible | None:
    for _, application in children(pyatspi.Registry.getDesktop(0)):
        with suppress(CallError):  # The last test's may still be listed.
            if application.get_process_id() == pid and any(is_showing(window) for _, window in children(application)):
                return application
    return None


def is_showing(node: Accessible) -> bool:
    return bool(node.get_state_set().contains(pyatspi.STATE_SHOWING))


def read_tree(application: Accessible, visible_only: bool) -> int:
    """Reads the role, name, states and text of every widget, and returns how many there are."""
    state = []

    def read(node: Accessible, may_be_hidden: bool) -> None:
        start = time.perf_counter()
        count = 0
        with suppress(CallError):  # A widget may go while the tree is read.
            role, states = node.get_role(), node.get_state_set().get_states()
            if may_be_hidden or pyatspi.STATE_SHOWING in states or role == pyatspi.ROLE_APPLICATION:
                text = node.queryText().getText(0, -1) if node.get_text_iface() else None
                state.append((role, node.get_name(), states, text))
                count = node.get_child_count()
        if time.perf_counter() - start >= CALL_DEADLINE:
            raise Unable("the application stopped answering")
        for index in range(count):
            if (child := node.get_child_at_index(index)) is not None:
                read(child, may_be_hidden or role in MENU_ROLES)

    try:
        read(application, not visible_only)
    except CallError:
        raise Unable("the application stopped answering") from None
    if len(state) < 2:
        raise Unable("the application stopped answering")
    return len(state)


def plain(label: str | None) -> str:
    return re.sub(r"\.\.\.|…|[&_\s]", "", label or "")


def fits(node: Accessible, action: Action) -> bool:
    roles = ROLES.get(action.role, set())
    if node.get_role_name() not in roles:
        return False
    # The toolkits do not name a field after the label beside it.
    if action.verb != "type" and plain(node.get_name()) != plain(action.label):
        return False
    states = node.get_state_set()
    is_in_reach = action.role in ("menu-item", "option") or states.contains(pyatspi.STATE_SHOWING)
    is_writable = action.verb != "type" or states.contains(pyatspi.STATE_EDITABLE)
    return bool(is_in_reach and is_writable and states.contains(pyatspi.STATE_SENSITIVE))


def search(application: Accessible, action: Action) -> list[int]:
    """The route to the widget that fits and lies in the most of the right containers, or none."""
    wanted = set(map(plain, action.containers))
    routes: dict[int, list[list[int]]] = {}

    def visit(node: Accessible, route: list[int], around: set[str]) -> None:
        if fits(node, action):
            routes.setdefault(len(around & wanted), []).append(route)
        around = around | {plain(node.get_name())}
        for index, child in children(node):
            visit(child, [*route, index], around)

    for _, window in children(application):
        visit(window, [], set())
    best = routes[max(routes)] if routes else [[]]
    # dart-ci's numbering includes the like widgets that are hidden, disabled or read-only.
    return best[min(action.place, len(best)) - 1]


def follow(application: Accessible, action: Action) -> Accessible | None:
    """The widget at the end of the action's route. Windows come in no fixed order, so each is tried."""
    for _, node in children(application):
        for index in action.route:
            if node is not None:
                node = node.get_child_at_index(index) if index < node.get_child_count() else None
        if node is not None and fits(node, action):
            return node
    return None
