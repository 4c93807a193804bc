"""Measures tours of a large graph, a million states, and the calculator's model on mutants of galculator."""

import argparse
import json
import os
import random
import re
import shutil
import subprocess
import sys
import time
from collections import Counter, defaultdict, deque
from dataclasses import dataclass
from pathlib import Path

from .output import print_machine, print_table
from .source_builds import build

ROOT = Path(__file__).parents[2]
SEEDS = range(1, 6)
WALK = 1_000_000

Edge = tuple[str, str]

# The file, a pattern in it, and what replaces that.
MUTANTS = {
    "M+ subtracts": ("callbacks.c", r"(memory\.data\[index\]) \+=", r"\1 -="),
    "M+ overwrites": ("callbacks.c", r"(memory\.data\[index\]) \+=", r"\1 ="),
    "MS stores the negative": ("callbacks.c", r"(memory\.data\[index\] = )(display_)", r"\1-\2"),
    "MR recalls the magnitude": ("callbacks.c", r"(_set_double\()(memory\.data\[index\])", r"\1\2 < 0 ? -\2 : \2"),
    "MS leaves MR disabled": ("callbacks.c", r'("button_MR"\)\);\s*\w+ \(button, )TRUE', r"\1FALSE"),
    "+/- does nothing": ("display.c", r"(void display_result_toggle_sign[^{]*\{)", r"\1 return;"),
}


@dataclass(frozen=True)
class Call:
    status: int
    output: str
    seconds: float
    cpu_seconds: float
    peak_megabytes: float

    @property
    def steps(self) -> int:
        found = re.search(r"([\d,]+) steps\. Wrote", self.output)
        return int(found[1].replace(",", "")) if found else 0

    def line(self, pattern: str) -> str:
        found = re.search(pattern, self.output)
        return found[1] if found else ""


def dart_ci(work: Path, *arguments: str | Path) -> Call:
    work.mkdir(parents=True, exist_ok=True)
    command = [os.path.abspath(shutil.which(os.environ["DART_CI"]) or "dart-ci"), *arguments]
    start = time.perf_counter()
    with subprocess.Popen(command, cwd=work, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    return Call(os.waitstatus_to_exitcode(status), output, time.perf_counter() - start,
                usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6)


def fewest_steps(edges: list[Edge], start: str, restarts: bool) -> int:
    """The postman's problem, by a minimum-cost flow that shares no code with dart-ci. The start is a step."""
    surplus = Counter(target for _, target in edges)
    surplus.subtract(source for source, _ in edges)
    surplus[start] += 1
    surplus["end"] -= 1
    vertices = {vertex for edge in edges for vertex in edge}
    costs = dict.fromkeys(edges, 1) | {(vertex, "end"): 0 for vertex in vertices}
    if restarts:
        costs["end", start] = 1
    flow: Counter[Edge] = Counter()
    while sources := [vertex for vertex, count in surplus.items() if count > 0]:
        ways = defaultdict(list)
        for (source, target), cost in costs.items():
            ways[source].append((target, cost, (source, target), 1))
            if flow[source, target] > 0:
                ways[target].append((source, -cost, (source, target), -1))
        distances, arrivals = dict.fromkeys(sources, 0), {}
        waiting = deque(sources)
        while waiting:
            here = waiting.popleft()
            for there, cost, edge, change in ways[here]:
                if distances[here] + cost < distances.get(there, sys.maxsize):
                    distances[there], arrivals[there] = distances[here] + cost, (here, edge, change)
                    waiting.append(there)
        here = min((vertex for vertex in distances if surplus[vertex] < 0), key=distances.__getitem__)
        surplus[here] += 1
        while here in arrivals:
            here, edge, change = arrivals[here]
            flow[edge] += change
        surplus[here] -= 1
    return 1 + len(edges) + sum(costs[edge] * count for edge, count in flow.items())


def random_walk(edges: list[Edge], start: str, seed: int) -> int:
    """How many edges one unbroken walk of WALK steps takes, with the one that starts it."""
    exits = defaultdict(list)
    for number, (source, _) in enumerate(edges):
        exits[source].append(number)
    dice, taken, here = random.Random(seed), set(), start
    for _step in range(WALK):
        number = dice.choice(exits[here])
        taken.add(number)
        here = edges[number][1]
    return 1 + len(taken)


def tour(work: Path, file: Path) -> None:
    model = json.loads(file.read_text())["models"][0]
    start = next(edge["targetVertexId"] for edge in model["edges"] if edge["id"] == model["startElementId"])
    edges = [(edge["sourceVertexId"], edge["targetVertexId"]) for edge in model["edges"] if "sourceVertexId" in edge]
    call = dart_ci(work, "generate", "--model", file, "--generator", "tours")
    walks = [random_walk(edges, start, seed) for seed in SEEDS]
    print_table(f"All edges of {file.name}", ["Tour", "Steps", "Edges", "Seconds", "CPU seconds"], [
        ["dart-ci", call.steps, call.line(r"edges: (.*) \("), call.seconds, call.cpu_seconds],
        ["Shortest in one test", fewest_steps(edges, start, restarts=False), "", "", ""],
        ["Shortest in any number of tests", fewest_steps(edges, start, restarts=True), "", "", ""],
        [f"The best of {len(walks)} random walks", WALK, f"{max(walks):,} of {len(edges) + 1:,}", "", ""]])


def digits(work: Path) -> None:
    rows = []
    for count in 6, 7:
        names = [f"d{number}" for number in range(count)]
        file = work / f"digits-{count}.yml"
        work.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps({"variables": dict.fromkeys(names, "0..9"), "cover": "states",
                                    "stimuli": {f"up_{name}": f"{name} = ({name} + 1) % 10" for name in names}}))
        call = dart_ci(work, "generate", "--model", file)
        result = call.line(r"states: (.*) \(") if call.status == 0 else call.line(r"(over the limit[^.]*)")
        rows.append([count, result, call.steps, call.seconds, call.cpu_seconds, call.peak_megabytes])
    print_table("Every state of a counter", ["Digits", "States covered", "Steps", "Seconds", "CPU seconds", "MB"], rows)


def calculator(work: Path) -> None:
    galculator = build("galculator", work / "galculator", "")
    program, sources = galculator.application.command[0], galculator.sources

    def build_and_test(name: str) -> list[object]:
        if not galculator.make():
            sys.exit(f"the mutant `{name}` does not compile")
        call = dart_ci(work, "run", "--model", ROOT / "examples/models/calculator/model.yml", "--", program)
        return [name, call.status, call.line(r"DIFFERENCE .* tests?  (.*)") or call.line(r"BLOCKED .* tests?  (.*)")]

    rows = [build_and_test("None")]
    for name, (file, pattern, replacement) in MUTANTS.items():
        original = (sources / file).read_text(encoding="latin-1")
        mutated, count = re.subn(pattern, replacement, original, count=1)
        if count != 1:
            sys.exit(f"{file} has no place for the mutant `{name}`")
        try:
            (sources / file).write_text(mutated, encoding="latin-1")
            rows.append(build_and_test(name))
        finally:
            (sources / file).write_text(original, encoding="latin-1")
    print_table("The calculator's model on galculator", ["Mutant", "Exit status", "Shortest failing test"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(prog="benchmarks/models", description=__doc__)
    parser.add_argument("study", choices=["tour", "digits", "calculator"])
    parser.add_argument("file", nargs="?", type=Path, default=ROOT / "../shared/graphwalker/SuperLarge.json",
                        help="for `tour`: a strongly connected GraphWalker model with a start edge and no guards")
    parser.add_argument("--work", type=Path, default=ROOT / "build/benchmarks/models", metavar="DIR")
    options = parser.parse_args()
    if options.study == "tour":
        if not options.file.exists():
            sys.exit(f"There is no {options.file}: give the path of GraphWalker's SuperLarge.json")
        tour(options.work, options.file.absolute())
    else:
        (digits if options.study == "digits" else calculator)(options.work.absolute())
    print_machine()


if __name__ == "__main__":
    main()
