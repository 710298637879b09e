"""Counts what a relational program covers, by running it on its training examples."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

from ilp.data.task import Task
from ilp.engine.engine import Engine
from ilp.learn.model import Warn
from ilp.learn.model_runs import describe_faults, estimated, judge, root_mean_square
from ilp.learn.parallel import Workers
from ilp.learn.relational.induction import Induction
from ilp.learn.watch import Watch
from ilp.logic.terms import Indicator, arguments


class Counts(NamedTuple):
    """A number of positive examples, and one of negative examples."""

    positives: int
    negatives: int


@dataclass(frozen=True)
class Coverage:
    """What a program proves of one target's training examples, and what each of its clauses does."""

    target: Indicator
    examples: Counts
    covered: Counts
    clauses: tuple[Counts, ...]
    negatives_from: str  # "examples", "closed world", "sample of the closed world" or "positives only"
    error: float | None = None  # of a program that estimates a number: the root mean square
    uncounted: int = 0  # the examples that the time limit left no time to run
    # The clauses that prove each example that was run, by its place among the positives and the negatives.
    provers: Mapping[int, tuple[int, ...]] = field(default_factory=dict, repr=False, compare=False)

    def __str__(self) -> str:
        return self._counts() + f"; no time was left to run {self.uncounted} more" * bool(self.uncounted)

    def _counts(self) -> str:
        if self.error is not None:
            return f"{self.covered.positives} examples, with a root mean square error of {self.error:.4g}"
        source = "" if self.negatives_from == "examples" else f" ({self.negatives_from})"
        positives = f"{self.covered.positives} of {self.examples.positives} positives"
        if not (source or self.examples.negatives):  # each example has a class, so a wrong one is a miss
            return positives
        return f"{positives}, {self.covered.negatives} of {self.examples.negatives} negatives{source}"


def counted_coverage(
    engine: Engine, task: Task, induction: Induction, warn: Warn, watch: Watch, workers: Workers | None
) -> Coverage:
    """Run a loaded program on a task's examples, for as long as the watch allows."""
    atoms, error = [*task.positives, *induction.negatives], None
    if induction.is_estimate and (place := induction.label) is not None:
        atoms = estimated(engine, task.target, place, task.positives)
        pairs = zip(atoms, task.positives, strict=True)
        error = root_mean_square((arguments(one)[place], arguments(other)[place]) for one, other in pairs)
    # In this order, what is counted before a time limit is spread over all the examples.
    order = _spread(len(atoms)) if watch.left() < math.inf else range(len(atoms))
    verdicts = judge(engine, task.target, induction.clauses, map(atoms.__getitem__, order), watch, workers)
    judged = order[: len(verdicts)]
    for message in describe_faults([atoms[index] for index in judged], verdicts):
        warn(message)
    first = len(task.positives)
    examples, covered, clauses = [0, 0], [0, 0], [[0, 0] for _ in induction.clauses]
    for index, (proved, numbers, _) in zip(judged, verdicts, strict=True):
        side = index >= first
        examples[side] += 1
        covered[side] += proved
        for number in numbers:
            clauses[number][side] += 1
    world = f"{'sample of the ' * induction.sampled}closed world" if task.closed_world else "positives only"
    return Coverage(
        task.target,
        Counts(*examples),
        Counts(*covered),
        tuple(Counts(*counts) for counts in clauses),
        "examples" if task.negatives or induction.label is not None else world,
        error,
        len(atoms) - len(verdicts),
        {index: each.clauses for index, each in zip(judged, verdicts, strict=True)},
    )


def _spread(count: int) -> Sequence[int]:
    """Return the numbers below a count, in an order of which any start is an even sample."""
    stride = math.isqrt(count) + 1
    return list(chain.from_iterable(range(start, count, stride) for start in range(stride)))
