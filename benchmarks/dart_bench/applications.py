"""The applications that the benchmarks know by name."""

import re
import shlex
import sqlite3
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

DEFAULT_NAMES = ["galculator", "featherpad", "speedcrunch"]


@dataclass(frozen=True)
class Application:
    name: str
    command: list[str]
    # The files that it finds in its home, each with the function that writes it.
    files: dict[str, Callable[[Path], None]] = field(default_factory=dict)


def write_database(file: Path) -> None:
    file.unlink(missing_ok=True)
    with closing(sqlite3.connect(file)) as database, database:
        database.execute("CREATE TABLE shelves (id INTEGER PRIMARY KEY, name TEXT NOT NULL)")
        database.execute("CREATE TABLE books (id INTEGER PRIMARY KEY, title TEXT, shelf INTEGER REFERENCES shelves)")
        database.execute("CREATE INDEX books_by_shelf ON books (shelf)")
        database.executemany("INSERT INTO shelves VALUES (?, ?)", [(n, f"Shelf {n}") for n in range(3)])
        database.executemany("INSERT INTO books VALUES (?, ?, ?)", [(n, f"Book {n}", n % 3) for n in range(20)])


SPECIAL = {
    "assistant": Application("assistant", ["/usr/lib/qt6/bin/assistant"]),
    "gnome-mines": Application("gnome-mines", ["/usr/games/gnome-mines"]),
    "sqlitebrowser": Application("sqlitebrowser", ["sqlitebrowser", "library.db"], {"library.db": write_database}),
}


def application_for(text: str) -> Application:
    """A known name, or any command line."""
    if text in SPECIAL:
        return SPECIAL[text]
    program, *arguments = shlex.split(text)
    name = re.sub(r"[^\w.]+", "-", " ".join([Path(program).name, *arguments]))
    return Application(name, [str(Path(program).absolute()) if "/" in program else program, *arguments])
