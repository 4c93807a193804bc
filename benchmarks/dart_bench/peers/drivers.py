"""How each peer performs an event."""

import importlib
from typing import Any

from .accessibles import Accessible, Unable
from .scripts import Action

PRESSES = ("click", "press", "toggle", "activate")


class Pyatspi:
    """Direct calls, with no delays."""

    def perform(self, node: Accessible, action: Action) -> None:
        names = action_names(node)
        press = next((name for wanted in PRESSES for name in names if name.lower() == wanted), None)
        if action.verb == "type":
            self.enter(node, action.text)
        elif action.role in ("tab", "row") and node.get_parent().get_selection_iface():
            self.select(node)
        elif press is not None:
            self.press(node, press, names.index(press))
        else:
            raise Unable("the widget has no action")

    def enter(self, node: Accessible, text: str) -> None:
        require(node.queryEditableText().setTextContents(text))

    def select(self, node: Accessible) -> None:
        require(node.get_parent().querySelection().selectChild(node.get_index_in_parent()))

    def press(self, node: Accessible, name: str, index: int) -> None:
        require(node.queryAction().doAction(index))


class Dogtail(Pyatspi):
    """The methods that dogtail adds to every accessible, with their default delays."""

    def __init__(self) -> None:
        config: Any = importlib.import_module("dogtail.config").config
        config.checkForA11y = False  # It would ask the desktop's settings, and there is no desktop.
        importlib.import_module("dogtail.tree")

    def enter(self, node: Accessible, text: str) -> None:
        node.text = text

    def select(self, node: Accessible) -> None:
        node.select()

    def press(self, node: Accessible, name: str, index: int) -> None:
        require(node.doActionNamed(name))


def action_names(node: Accessible) -> list[str]:
    if not node.get_action_iface():
        return []
    actions = node.queryAction()
    return [actions.getName(index) for index in range(actions.nActions)]


def require(succeeded: bool) -> None:
    if not succeeded:
        raise Unable("the widget refused the action")
