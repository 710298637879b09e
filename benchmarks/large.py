"""Large relational tasks with no bias: how time and memory grow, and what a second core gives.

    python benchmarks/large.py [family] [network] [cores] [--seed N] [--scale 0.1] [--keep FOLDER]

Each figure is of the whole `ilp learn` command with default settings, on data from a fresh seed. A program is
scored on other data from the same generator, whose true atoms are worked out here with sets and arrays.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

COMMON_MARKS, COMMON_LINKS = 24, 4


def family(people: int, seed: int, data: int = 0) -> Iterator[str]:
    """Yield about five facts a person. The target, grandmother/2, is given as plain facts."""
    chance, size = random.Random(f"{seed} {data}"), people // 8
    parents: dict[int, tuple[int, ...]] = {}
    for person in range(people):
        yield f"{'male' if person % 2 else 'female'}(p{person})."
        yield f"lives_in(p{person}, town{int(chance.paretovariate(1)) % 500})."
        yield f"age(p{person}, {chance.randrange(100)})."
        if person >= size:  # a mother and a father from the generation before
            first = (person // size - 1) * size // 2
            parents[person] = tuple(2 * (first + chance.randrange(size // 2)) + sex for sex in (0, 1))
            yield from (f"parent(p{each}, p{person})." for each in parents[person])
    for person, own in parents.items():
        yield from (f"grandmother(p{parents[each][0]}, p{person})." for each in own if each in parents)


def network(examples: int, seed: int, data: int = 0, clauses: int = 3, noise: float = 0) -> Iterator[str]:
    """Yield twenty facts an example, of 200 predicates, with degrees that follow a power law.

    The seed chooses the clauses of the target, which follow up to two links; `data` chooses the facts too.
    """
    concept, chance, nodes = random.Random(seed), np.random.default_rng([seed, data]), examples
    marks = [chance.random(nodes) < (0.2 if number < COMMON_MARKS else 0.02) for number in range(150)]
    sizes = [2 * nodes if number < COMMON_LINKS else nodes // 20 for number in range(50)]
    links = [
        (
            chance.integers(nodes, size=size),
            chance.permutation(nodes)[(nodes * chance.random(size) ** 4).astype(int)],
        )
        for size in sizes
    ]
    for number, mark in enumerate(marks):
        yield from (f"mark{number}(n{node})." for node in mark.nonzero()[0].tolist())
    for number, (sources, ends) in enumerate(links):
        yield from (
            f"link{number}(n{a}, n{b})." for a, b in zip(sources.tolist(), ends.tolist(), strict=True)
        )
    labels = np.zeros(nodes, bool)
    for number in range(clauses):
        last, *own = concept.sample(marks[:COMMON_MARKS], 2 if clauses < 10 else 3)
        for sources, ends in concept.sample(links[:COMMON_LINKS], (number + 1) % 3):
            last = np.bincount(sources, last[ends], nodes) > 0
        labels |= np.logical_and.reduce([last, *own])
    labels ^= chance.random(nodes) < noise
    yield from (
        f"{'pos' if label else 'neg'}(chosen(n{node}))." for node, label in enumerate(labels.tolist())
    )


def primes(examples: int, seed: int, data: int = 0) -> Iterator[str]:
    """Yield a task whose background is rules that take thousands of inferences a call."""
    yield "divisors(N, Count) :- aggregate_all(count, (between(1, 6000, D), N mod D =:= 0), Count)."
    yield "squares(N, Count) :- aggregate_all(count, (between(1, 6000, D), D * D mod N < 9), Count)."
    yield ":- modeh(1, rich(+number)), modeb(1, divisors(+number, -count)), modeb(1, squares(+number, -count))."
    for number in random.Random(f"{seed} {data}").sample(range(10**5, 10**6), examples):
        is_rich = np.count_nonzero(number % np.arange(1, 6001) == 0) > 10
        yield f"{'pos' if is_rich else 'neg'}(rich({number}))."


class Run(NamedTuple):
    wall: float
    cpu: float  # of the command and its workers
    megabytes: float  # the peak of the largest process
    program: str


def write(path: Path, facts: Iterator[str]) -> int:
    lines = sorted(facts, key=lambda line: line[: line.index("(")])
    path.write_text("\n".join(lines) + "\n")
    return len(lines)


def ilp(*arguments: object) -> Run:
    with tempfile.TemporaryFile("w+") as output:
        start = time.perf_counter()
        child = subprocess.Popen([sys.executable, "-m", "ilp", *map(str, arguments)], stdout=output)
        _, status, usage = os.wait4(child.pid, 0)
        wall, child.returncode = time.perf_counter() - start, os.waitstatus_to_exitcode(status)
        if child.returncode:
            sys.exit(f"ilp {arguments[0]} ended with status {child.returncode}")
        output.seek(0)
        return Run(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, output.read())
