"""Large relational tasks with no bias: how time and memory grow, and what a second core gives.

    python -m benchmarks.large [family] [network] [cores] [--seed N] [--scale 0.1] [--keep FOLDER]

Each figure is of the whole `ilp learn` command with default settings, on data from a fresh seed. A program is
scored on other data from the same generator, whose true atoms are worked out here with sets and arrays.
"""

import argparse
import os
import random
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.timing import run_process

COMMON_MARKS, COMMON_LINKS = 24, 4


def family(seed: int, people: int, data: int = 0) -> Iterator[str]:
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


def network(seed: int, examples: int, data: int = 0, clauses: int = 3, noise: float = 0) -> Iterator[str]:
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


def primes(seed: int, examples: int, data: int = 0) -> Iterator[str]:
    """Yield a task whose background is rules that take thousands of inferences a call."""
    yield "divisors(N, Count) :- aggregate_all(count, (between(1, 6000, D), N mod D =:= 0), Count)."
    yield "squares(N, Count) :- aggregate_all(count, (between(1, 6000, D), D * D mod N < 9), Count)."
    yield ":- modeh(1, rich(+number))."
    yield from (f":- modeb(1, {name}(+number, -count))." for name in ("divisors", "squares"))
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
    start = time.perf_counter()
    done = run_process([sys.executable, "-m", "ilp", *arguments])
    if done.status != 0:
        sys.exit(done.errors)
    return Run(time.perf_counter() - start, done.seconds, done.megabytes, done.output)


def measure(name: str, facts: Callable[[int], Iterator[str]], folder: Path, *options: object) -> Run:
    """Learn from one draw of some facts, and print the figures with the accuracy on another draw."""
    data, unseen, model = (folder / f"{name}{end}.pl" for end in ("", "-unseen", "-model"))
    count = write(data, facts(0))
    run = ilp("learn", data, *options)
    model.write_text(run.program)
    write(unseen, facts(1))
    clauses = run.program.count(" pos, ")
    print(
        f"{name:22}{count:10,}{run.wall:8.2f}{run.cpu:8.2f}{run.megabytes:7.0f}{clauses:8}"
        f"{accuracy(model, unseen):9.2%}",
        flush=True,
    )
    return run


def accuracy(model: Path, data: Path) -> float:
    """Return the share of the examples that a model gets right.

    Of plain facts, it is the share of the atoms that are true or proved which are both.
    """
    lines = [line.replace(" ", "") for line in data.read_text().splitlines()]
    true = {line[4:-2] for line in lines if line.startswith("pos(")}
    examples = {line[4:-2] for line in lines if line.startswith(("pos(", "neg("))}
    if not examples:
        true = {line[:-1] for line in lines if line.startswith("grandmother(")}
        data.write_text("\n".join(line for line in lines if line[:-1] not in true))
    predictions = (line.split("\t") for line in ilp("predict", model, data).program.splitlines())
    proved = {atom for atom, verdict in predictions if verdict == "true"}
    return 1 - len(proved ^ true) / len(examples or proved | true)


def growth(name: str, facts: Callable[..., Iterator[str]], size: int, folder: Path, *options: object) -> None:
    small, large = (
        measure(f"{name}-{each}", partial(facts, each), folder, *options) for each in (size // 10, size)
    )
    print(
        f"  ten times the size: {large.wall / small.wall:.1f}x the time, {large.cpu / small.cpu:.1f}x the CPU"
    )


def cores(name: str, facts: Callable[[int], Iterator[str]], folder: Path) -> None:
    every = measure(name, facts, folder)
    one = ilp("learn", folder / f"{name}.pl", "--jobs", 1)
    if one.program != every.program:
        sys.exit(f"{name}: one core gives another program than {os.process_cpu_count()} do")
    print(f"  {one.wall:.2f} s on one core: {one.wall / every.wall:.2f}x from {os.process_cpu_count()}")


def main() -> None:
    parts = ["family", "network", "cores"]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", choices=parts)
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    parser.add_argument("--scale", type=float, default=1, help="a factor for every size")
    parser.add_argument("--keep", type=Path, help="a folder for the data and the models")
    options = parser.parse_args()
    parts, seed = options.parts or parts, options.seed

    def scaled(size: int) -> int:
        return round(size * options.scale)

    print(f"{f'seed {seed}':22}{'facts':>10}{'wall s':>8}{'CPU s':>8}{'MB':>7}{'clauses':>8}{'unseen':>9}")
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        if "family" in parts:
            growth("family", partial(family, seed), scaled(200_000), folder, "--target", "grandmother/2")
        if "network" in parts:
            growth("network", partial(network, seed), scaled(100_000), folder)
        if "cores" in parts:
            cores("noisy-network", partial(network, seed, scaled(30_000), clauses=24, noise=0.05), folder)
            cores("costly-rules", partial(primes, seed, scaled(4_000)), folder)


if __name__ == "__main__":
    main()
