"""The program inside the sandbox: `measure JOB RESULTS`, both pickle files."""

import pickle
import sys
from pathlib import Path

from .desktop import start_desktop
from .job import Job, Results
from .scripts import Script

GIVE_UP_AFTER = 20


def measure(job: Job) -> Results:
    # Importing pyatspi connects to the bus, so it has to wait for the desktop.
    from .accessibles import Unable
    from .drivers import Dogtail, Pyatspi
    from .trial import run_script

    results = Results()
    sample: list[Script] = []
    for script in job.candidates:
        if len(sample) == job.sample_size or (not sample and results.left_out.total() == GIVE_UP_AFTER):
            break
        try:
            run_script(job, script, Pyatspi())  # A rehearsal, which notes where the widgets are.
            results.pyatspi[script.test.id] = run_script(job, script, Pyatspi())
            sample.append(script)
        except Unable as reason:
            print(f"Left out {script.test.id}, as {reason}: {script.actions}", flush=True)
            results.left_out[str(reason)] += 1

    # Last, because importing dogtail changes pyatspi's classes.
    dogtail = Dogtail()
    for script in sample:
        if len(results.dogtail) == job.dogtail_size:
            break
        try:
            results.dogtail[script.test.id] = run_script(job, script, dogtail)
        except Unable as reason:
            del results.pyatspi[script.test.id]
            results.left_out[f"{reason} (dogtail)"] += 1
    return results


if __name__ == "__main__":
    start_desktop()
    Path(sys.argv[2]).write_bytes(pickle.dumps(measure(pickle.loads(Path(sys.argv[1]).read_bytes()))))
