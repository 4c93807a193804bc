"""Writes the gui.xml of an application that is larger than any at hand."""

import random
from pathlib import Path
from xml.etree.ElementTree import Element, ElementTree, SubElement


def write_model(file: Path, events: int) -> None:
    """One window of buttons, each of which disables a few others, so that no two have the same successors."""
    chance = random.Random(1)
    paths = [f"Main/button{number}" for number in range(events)]
    gui = Element("gui", {"dart-ci-format": "1"})
    SubElement(gui, "component", name="Main", title="Large")
    SubElement(gui, "widget", path="Main", role="window", label="Large")
    for path in paths:
        SubElement(gui, "widget", path=path, role="button")
    for path in paths:
        event = SubElement(gui, "event", id=f"click {path}", component="Main", initial="true")
        for other in chance.sample(paths, min(5, events - 1)):
            SubElement(event, "disables", event=f"click {other}")
    file.parent.mkdir(parents=True, exist_ok=True)
    ElementTree(gui).write(file, encoding="UTF-8", xml_declaration=True)
