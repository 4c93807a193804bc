"""Builds applications from the distribution's sources."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from .applications import Application
from .output import progress


@dataclass(frozen=True)
class Build:
    application: Application
    sources: Path  # the folder with the source files, the objects and their Makefile

    def make(self, *arguments: str) -> bool:
        return subprocess.run(["make", *arguments], cwd=self.sources, capture_output=True, check=False).returncode == 0


def run(folder: Path, where: Path, *command: str, advice: str = "") -> None:
    log = folder / ".build-log"
    with log.open("ab") as output:
        if subprocess.run(command, cwd=where, stdout=output, stderr=output, check=False).returncode != 0:
            sys.exit(f"`{' '.join(command)}` failed: see {log}. {advice}")


def prepare_package(name: str, folder: Path, source: Path, flags: str) -> None:
    run(folder, folder, "apt-get", "source", "--download-only", name, advice="Does APT have deb-src entries?")
    run(folder, folder, "dpkg-source", "--extract", max(folder.glob(f"{name}_*.dsc")).name, source.name)
    run(folder, source, "autoreconf", "--force", "--install")
    # These sources predate C23, which is GCC 16's default.
    run(folder, source, "./configure", f"--prefix={folder / 'installed'}", f"CFLAGS=-std=gnu17 -O0 -g {flags}",
        f"LDFLAGS={flags}")
    run(folder, source, "make", f"--jobs={len(os.sched_getaffinity(0))}")
    run(folder, source, "make", "install")


def prepare_qt_example(name: str, folder: Path, source: Path, flags: str) -> None:
    example = next(Path("/usr/lib").glob(f"*/qt5/examples/widgets/richtext/{name}"))
    shutil.copytree(example, source / "src", ignore=shutil.ignore_patterns(name))
    run(folder, source / "src", "/usr/lib/qt5/bin/qmake", f"QMAKE_CXXFLAGS_RELEASE=-O0 -g {flags}",
        f"QMAKE_LFLAGS+={flags}")
    run(folder, source / "src", "make", f"--jobs={len(os.sched_getaffinity(0))}")


def text_file(text: str) -> Callable[[Path], None]:
    def write(file: Path) -> None:
        file.write_text(text)

    return write


PLAIN_SAMPLE = {"sample.txt": text_file("Hello world\n\n\tsecond line word\nlast word\n")}
RICH_SAMPLE = {"sample.html": text_file("<h1>Title</h1><p>Some <b>bold</b> text</p><ul><li>one</li></ul>\n")}
SUBJECTS: dict[str, tuple[Callable[[str, Path, Path, str], None], dict[str, Callable[[Path], None]]]] = {
    "galculator": (prepare_package, {}),
    "l3afpad": (prepare_package, PLAIN_SAMPLE),
    "textedit": (prepare_qt_example, RICH_SAMPLE),
}


def build(name: str, folder: Path, flags: str) -> Build:
    """Builds in `folder`/source, unless that was done before."""
    prepare, files = SUBJECTS[name]
    source = folder / "source"
    program = source / "src" / name
    if not program.exists():
        progress(f"{folder.name}: building")
        shutil.rmtree(source, ignore_errors=True)
        folder.mkdir(parents=True, exist_ok=True)
        prepare(name, folder, source, flags)
    return Build(Application(name, [str(program)], files), program.parent)
