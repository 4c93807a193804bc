"""Runs the peers with no network, a read-only file system and a throwaway home."""

import pickle
import subprocess
import sys
import tempfile
from pathlib import Path

from .job import Job, Results

PACKAGE_PARENT = Path(__file__).parents[2]
NOBODY = "65534"  # Some applications show another GUI to root.
MOST_SECONDS_PER_TEST = 120


def run_peers(job: Job, log: Path) -> Results:
    program = Path(job.command[0])
    readable = [PACKAGE_PARENT, *job.files, *([program.parent] if program.is_absolute() else [])]
    with tempfile.TemporaryDirectory() as exchange, log.open("wb") as output:
        job_file, results_file = Path(exchange, "job"), Path(exchange, "results")
        job_file.write_bytes(pickle.dumps(job))
        command = ["bwrap", "--unshare-all", "--die-with-parent", "--new-session", "--uid", NOBODY, "--gid", NOBODY]
        command += ["--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc", "--tmpfs", "/tmp", "--tmpfs", "/run"]
        for path in readable:
            command += ["--ro-bind", str(path), str(path)]
        command += ["--bind", exchange, exchange, "--chdir", str(PACKAGE_PARENT)]
        command += [sys.executable, "-B", "-m", f"{__package__}.measure", str(job_file), str(results_file)]
        try:
            subprocess.run(command, env={"PATH": "/usr/local/bin:/usr/bin:/bin"}, stdin=subprocess.DEVNULL,
                           stdout=output, stderr=output, check=True,
                           timeout=MOST_SECONDS_PER_TEST * (job.sample_size + job.dogtail_size))
        except subprocess.SubprocessError:
            sys.exit(f"The peers failed or took too long: see {log}")
        results: Results = pickle.loads(results_file.read_bytes())
    return results
