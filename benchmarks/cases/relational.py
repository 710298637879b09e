"""Learning relational tasks. Every program, a peer's too, is scored on a fresh task of the same kind."""

import re
from functools import cache, partial

import ilp
from benchmarks.cases.checks import ignore
from benchmarks.inputs.relations import family, trains
from benchmarks.suite.case import Case, require
from benchmarks.suite.contenders import baseline, command, library, repl

LEAST_ACCURACY = 0.95
WRONG = "aggregate_all(count, (pos(_G), \\+ _G ; neg(_G), once(_G)), Wrong)"


def accurate(task):
    """Return the check that some clauses are right on a task."""

    @cache
    def check(program):
        kb = ilp.KnowledgeBase(on_warning=ignore, timeout=60).add(task.facts() + task.examples()).add(program)
        wrong, total = kb.once(WRONG)["Wrong"], len(task.positives.rows) + len(task.negatives.rows)
        require(wrong <= (1 - LEAST_ACCURACY) * total, f"{wrong} errors on {total} fresh examples")

    return check


def last_clauses(output, target):
    """Return the last block of a target's clauses that a peer printed."""
    lines = re.sub(r"(?m)^[\d.]+s ", "", output)  # Popper starts each with the time
    blocks = re.findall(rf"(?m)(?:^{target}\(.*\. *\n)+", lines)
    require(blocks, "it printed no program")
    return blocks[-1].replace("<>", " \\== ")


def write_folder(bench, task):
    """Write a task in Popper's form, in the folder `task`."""
    for name, text in task.popper().items():
        bench.write(f"task/{name}", text)


def learning(bench, method, kind, peers):
    task, check = kind(bench.chance, bench.size), accurate(kind(bench.chance, 300))
    bench.write("task.pl", task.prolog())
    bench.write("aleph.pl", task.aleph())
    write_folder(bench, task)

    def theirs(output):
        check(last_clauses(output, task.target))

    query = f"learn({task.target}/{len(task.positives.modes)}, {method})."
    yield command(f"learn task.pl --method {method}", check)
    yield repl("task.pl", query, lambda output: check(output.strip().removesuffix("true.")))
    yield library("task = ilp.read_task('task.pl')", f"ilp.learn(task, {method!r})", check)
    others = {
        "foil": bench.peers.foil(task.foil(), theirs),
        "aleph": bench.peers.aleph("./aleph.pl", theirs),
        "popper": bench.peers.popper("task", theirs),
    }
    yield from (others[name] if method != "tilde" else baseline(others[name]) for name in peers)


PEERS = {
    "auto": ["foil", "aleph"],
    "foil": ["foil"],
    "progol": ["aleph"],
    "tilde": ["foil"],
    "optimal": ["popper"],
}
CASES = [
    Case(
        f"relational/{method}:{kind.__name__}",
        500,
        unit,
        partial(learning, method=method, kind=kind, peers=peers),
    )
    for method, peers in PEERS.items()
    for kind, unit in ((family, "people"), (trains, "trains"))
]
