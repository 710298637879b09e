"""`--method optimal` against Popper on Popper's examples, with every program scored by SWI-Prolog.

    python benchmarks/popper.py EXAMPLES --peer "main=PYTHON POPPER.PY" --peer "4.4.0=PYTHON POPPER.PY"

Each run is a whole process with a limit on CPU time, and its result is the last program that it printed.
Speed is a geometric mean against the faster peer that has a right program: once without, and once with, the
runs that the limit stopped. With `--noisy` it compares instead the time until each first reaches the least
description length that the peer finds.
"""

import argparse
import json
import os
import random
import re
import resource
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

SCORE = """
proved(G) :- catch(call_with_inference_limit(G, 1000000, R), _, fail), !, R \\== inference_limit_exceeded.
ends(G) :- catch(call_with_inference_limit(\\+ G, 1000000, R), _, fail), R \\== inference_limit_exceeded.
errors :- aggregate_all(count, (pos(G), \\+ proved(G)), P), aggregate_all(count, (neg(G), \\+ ends(G)), N),
    E is P + N, format("~nerrors ~d~n", [E]).
"""
# Our side is the command, which stops as for Ctrl-C when the CPU time is used up.
STOPPABLE = "import signal, sys\nsignal.signal(signal.SIGXCPU, signal.default_int_handler)\n"
COMMAND = """
from ilp.cli.main import main
sys.argv[1:1] = ["learn", "--method", "optimal"]
main()
"""
# Under noise it is the search that the command runs, with each better program told at once, as Popper does.
ANYTIME = """
import gc
gc.set_threshold(500_000)
from pathlib import Path
from ilp.data.loading import read_tasks
from ilp.learn.relational.optimal.learner import optimal
from ilp.learn.relational.optimal.settings import OptimalSettings
from ilp.learn.watch import Watch
tell = lambda step: print(f"fn:{step.missed} fp:{step.negatives} size:{step.size}")
optimal(read_tasks([Path(sys.argv[-1])])[0], OptimalSettings(noisy=True), Watch(), tell)
"""
# What the list tasks mean: from a random list, an atom's arguments and whether it is true.
Meaning = Callable[[list[int]], list[tuple[str, bool]]]
MEANINGS: dict[str, Meaning] = {
    "alleven": lambda x: [(f"f({[2 * n for n in x]})", True), (f"f({[*(2 * n for n in x), 3, 2]})", False)],
    "dropk": lambda x: [(f"f({x},2,{x[2:]})", True), (f"f({x},1,{x[2:]})", False)],
    "droplast": lambda x: [(f"f({x},{x[:-1]})", True), (f"f({x},{x[:-2]})", False)],
    "filter": lambda x: [
        (f"f({x},{[n for n in x if n % 2 == 0]})", True),
        (f"f({[*x, 1]},{[*x, 1]})", False),
    ],
    "finddupl": lambda x: [(f"f({x},{x[1]})", x.count(x[1]) > 1), (f"f({[*x, x[1]]},{x[1]})", True)],
    "length": lambda x: [(f"f({x},{len(x)})", True), (f"f({x},{len(x) - 1})", False)],
    "next": lambda x: [
        (f"next_list([{'a,' * x[0]}x,b,c],b)", True),
        (f"next_list([{'a,' * x[0]}x,b,c],c)", False),
    ],
    "reverse": lambda x: [(f"f({x},{x[::-1]})", True), (f"f({x},{x})", x == x[::-1])],
    "sorted": lambda x: [(f"f({sorted(x)})", True), (f"f({x})", x == sorted(x))],
}


class Run(NamedTuple):
    seconds: float
    ended: bool
    size: int
    errors: int | None  # None without a program
    program: list[str]


def timed(command: list[str], limit: int) -> Iterator[tuple[str, float]]:
    """Yield each line that a process prints with its CPU time so far, and last "ended" or "stopped"."""
    process = subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        # Both sides keep their bytecode, as an installed program does.
        env={
            **os.environ,
            "PYTHONUNBUFFERED": "1",
            "OPENBLAS_NUM_THREADS": "1",
            "PYTHONDONTWRITEBYTECODE": "",
        },
    )
    resource.prlimit(process.pid, resource.RLIMIT_CPU, (limit, limit + 5))
    for line in process.stdout or ():
        ticks = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        yield line.rstrip(), sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = status
    seconds = usage.ru_utime + usage.ru_stime
    yield "ended" if os.WIFEXITED(status) and seconds < limit - 0.1 else "stopped", seconds


def run(command: list[str], task: Path, limit: int) -> Run:
    """Run a learner on a task, and score the last block of clauses that it printed."""
    lines = list(timed([*command, str(task)], limit))
    program: list[str] = []
    is_open = False
    for line, _ in lines:
        clause = re.search(r"\b[a-z]\w*\([\w, ]*\) ?:- .*?\.(?= *(%|$))", line)
        if clause:
            program = [*program, clause[0]] if is_open else [clause[0]]
        is_open = bool(clause)
    size = sum(clause.count("(") for clause in program)
    mistakes = errors(task, program, task / "exs.pl") if program else None
    return Run(lines[-1][1], lines[-1][0] == "ended", size, mistakes, program)


def errors(task: Path, program: list[str], examples: Path) -> int | None:
    """Count the examples that SWI-Prolog gets wrong, or does not finish, with a program."""
    with tempfile.NamedTemporaryFile("w", suffix=".pl") as file:
        loads = f":- consult('{task / 'bk.pl'}'), consult('{examples}').\n"
        file.write(":- style_check(-discontiguous), dynamic((pos/1, neg/1)).\n" + loads)
        file.write("\n".join(program) + SCORE)
        file.flush()
        command = ["swipl", "-q", "-g", "errors", "-t", "halt", file.name]
        output = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    found = re.search(r"^errors (\d+)", output, re.MULTILINE)
    return int(found[1]) if found else None


def fresh_errors(task: Path, program: list[str]) -> int | None:
    """Count the errors on the task's own test examples, or on 200 new ones if its meaning is known."""
    if (task / "test.pl").exists():
        return errors(task, program, task / "test.pl")
    meaning = MEANINGS.get(task.name.removeprefix("synthesis-"))
    if meaning is None:
        return None
    chance = random.Random(0)
    lists = [[chance.randint(1, 10) for _ in range(chance.randint(3, 9))] for _ in range(100)]
    with tempfile.NamedTemporaryFile("w", suffix=".pl") as file:
        file.writelines(f"{'pos' if true else 'neg'}({atom}).\n" for x in lists for atom, true in meaning(x))
        file.flush()
        return errors(task, program, Path(file.name))


def compare(
    tasks: list[Path], peers: dict[str, list[str]], limit: int, cache: Path | None, ours: bool
) -> None:
    """Print a line for each task, and the totals."""
    known = json.loads(cache.read_text()) if cache and cache.exists() else {}
    ratios, with_stopped, solved, larger = [], [], dict.fromkeys(["ilp", *peers], 0), []
    for task in tasks:
        runs = {"ilp": run([sys.executable, "-Pc", STOPPABLE + COMMAND], task, limit)} if ours else {}
        for name, command in peers.items():
            key = f"{name} {task.name}"
            runs[name] = Run(*known[key]) if key in known else run(command, task, limit)
            if cache and key not in known:
                known[key] = runs[name]
                cache.write_text(json.dumps(known))
        cells = [
            f"{name} {each.seconds:5.2f}{' ' if each.ended else '+'} size {each.size:3} "
            f"errors {each.errors!s:4}"
            for name, each in runs.items()
        ]
        right = {name: each for name, each in runs.items() if each.errors == 0}
        for name in right:
            solved[name] += 1
        if mine := right.pop("ilp", None):
            if (fresh := fresh_errors(task, mine.program)) is not None:
                cells.append(f"fresh errors {fresh}")
            if any(each.size < mine.size for each in right.values()):
                larger.append(task.name)
            if finished := [each.seconds for each in right.values() if each.ended]:
                ratios.append(min(finished) / mine.seconds)
            if right:
                with_stopped.append(min(min(each.seconds, limit) for each in right.values()) / mine.seconds)
        print(f"{task.name:31}", " | ".join(cells), flush=True)
    print(f"solved of {len(tasks)}: {solved}; ours is larger on: {', '.join(larger) or 'none'}")
    for kind, found in (("ended with", ratios), ("ended or was stopped with", with_stopped)):
        if found:
            print(
                f"{geometric_mean(found):.1f}x on the {len(found)} tasks where a peer {kind} a right program"
            )


def lengths(command: list[str], task: Path, limit: int) -> list[tuple[int, float]]:
    """Return each description length that a learner reports, and when."""
    found = []
    for line, seconds in timed([*command, "--noisy", str(task)], limit):
        if counts := re.search(r"\bfn:(\d+) .*?\bfp:(\d+) size:(\d+)", line):
            found.append((sum(map(int, counts.groups())), seconds))
    return found


def compare_noisy(task: Path, peers: dict[str, list[str]], limit: int) -> None:
    """Print how soon we reach each peer's least description length."""
    ours = lengths([sys.executable, "-Pc", STOPPABLE + ANYTIME], task, limit)
    print(f"ilp: {min(ours)[0]} after {min(ours)[1]:.2f} s")
    for name, command in peers.items():
        length, seconds = min(lengths(command, task, limit), default=(0, 0.0))
        mine = next((when for cost, when in ours if cost <= length), None)
        verdict = f"ilp after {mine:.2f} s, {seconds / mine:.1f}x" if mine else "ilp never"
        print(f"{name}: {length} after {seconds:.2f} s; {verdict}" if length else f"{name}: no program")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("examples", type=Path)
    parser.add_argument("--peer", action="append", default=[], metavar="NAME=COMMAND")
    parser.add_argument("--seconds", type=int, default=15)
    parser.add_argument("--only", default="", help="a pattern for the tasks' names")
    parser.add_argument("--cache", type=Path, help="a file that keeps the peers' results")
    parser.add_argument("--peers-only", action="store_true")
    parser.add_argument("--noisy", action="store_true", help="EXAMPLES is one noisy task")
    options = parser.parse_args()
    peers = {name: shlex.split(command) for name, _, command in (p.partition("=") for p in options.peer)}
    if options.noisy:
        compare_noisy(options.examples, peers, options.seconds)
    else:
        tasks = [
            task
            for task in sorted(options.examples.resolve().iterdir())
            if re.search(options.only, task.name)
            and not task.name.startswith("noisy")
            and "clpfd" not in (task / "bk.pl").read_text()
        ]
        compare(tasks, peers, options.seconds, options.cache, not options.peers_only)


if __name__ == "__main__":
    main()
