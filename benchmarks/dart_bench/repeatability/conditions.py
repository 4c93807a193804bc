"""The ways in which the machine of a run differs from that of the recording."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from ..output import progress
from ..project import Project, Run

MACHINE = ["unshare", "--mount", "--uts", str(Path(__file__).with_name("machine.sh"))]
CORES = len(os.sched_getaffinity(0))
VARIABLES = {
    "abroad": ["LANG=tr_TR.UTF-8", "LC_ALL=tr_TR.UTF-8", "LANGUAGE=tr", "TZ=Pacific/Chatham"],
    "decorated": ["GTK_THEME=Arc-Dark", "GDK_SCALE=2", "QT_STYLE_OVERRIDE=Adwaita", "QT_QPA_PLATFORMTHEME=gtk3",
                  "QT_SCALE_FACTOR=1.5", "XDG_CURRENT_DESKTOP=KDE"],
}


@dataclass(frozen=True)
class Condition:
    description: str
    jobs: int = 1
    sandbox: str = "namespaces"
    overloaded: bool = False
    moved: bool = False
    layers: tuple[str, ...] = ()

    def runs_at_once(self, applications: int) -> int:
        return applications if self.overloaded else max(1, CORES // self.jobs)

    @contextmanager
    def prepared(self, work: Path) -> Iterator[None]:
        for layer in self.layers:
            install(layer, work)
        burners = [subprocess.Popen(["sh", "-c", "while :; do :; done"]) for _ in range(CORES * self.overloaded)]
        try:
            yield
        finally:
            for burner in burners:
                burner.kill()
                burner.wait()

    def run(self, recorded: Project, folder: Path, work: Path) -> Run:
        """On a copy, as after a checkout, which keeps this condition's reports."""
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(recorded.folder, folder, copy_function=shutil.copy, ignore=shutil.ignore_patterns("dart-out", ".*"))
        project = Project(folder, recorded.application, application={"sandbox": self.sandbox})
        project.wrapper = ["env", *(variable for layer in self.layers for variable in VARIABLES[layer]), *MACHINE, "run",
                           *(word for layer in self.layers for word in ("--layer", str(work / "layers" / layer))),
                           *["--moved"] * self.moved, "--"]
        return project.run(jobs=self.jobs)


def install(layer: str, work: Path) -> None:
    folder = work / "layers" / layer
    if not (folder / "installed").exists():
        progress(f"installing the layer {layer}")
        shutil.rmtree(folder, ignore_errors=True)
        subprocess.run([*MACHINE, "install", str(folder), layer], stdout=subprocess.DEVNULL, check=True)
        (folder / "installed").touch()


CONDITIONS = {
    "jobs": Condition("Three jobs", jobs=3),
    "overload": Condition("Overloaded cores", jobs=2, overloaded=True),
    "sandbox": Condition("Landlock", sandbox="landlock"),
    "user": Condition("Another user, folder and host name", moved=True),
    "locale": Condition("Another locale, time zone and date", layers=("abroad",)),
    "themes": Condition("More fonts and themes", layers=("decorated",)),
    "all": Condition("The last four at once", sandbox="landlock", moved=True, layers=("decorated", "abroad")),
}
