"""Programs whose clauses depend on each other: those with recursion, or with an invented predicate.

Such a clause means nothing alone, so programs are grown a clause at a time and run whole. A program that
covers a negative or does not end is too general, and so is every program that contains it. Small programs
come first, but one whose last clause covered more positives is extended well before its turn.
"""

import heapq
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from ilp.data.bias import Direction, Mode, Place
from ilp.learn.arrays import to_flags
from ilp.learn.relational.optimal.catalog import Catalog, Entry
from ilp.learn.relational.optimal.language import Symbol, learned_symbol
from ilp.learn.relational.optimal.problem import Problem

MOST_STEPS = 50_000  # of the proof of one example
MAX_CLAUSES, MAX_CLAUSES_INVENTING = 2, 3  # unless the bias says
MOST_HOPEFUL = 5  # where it does not say, a program may grow to this while each clause covers more
_HINTS = 4  # of the smallest positives not yet covered, a clause must cover one to be followed up early
_IDLE = 2  # how much further back a literal puts a program, if its clause need not cover anything


class Partial(NamedTuple):
    """A program that is not too general, and the positives that it covers."""

    entries: tuple[Entry, ...]
    size: int
    covered: int
    last: tuple[int, int, int]  # the catalog, length and position of its last clause


class Job(NamedTuple):
    """To add each clause of some length from a catalog: either to cover more, or `idle`, for later."""

    rank: float
    order: int
    partial: Partial
    catalog: int
    length: int
    idle: bool


class ProgramSearch:
    """The search of programs for the target and, if there is one, an invented predicate."""

    def __init__(self, problem: Problem, invented: Mode | None = None) -> None:
        self.problem = problem
        self._prover = problem.prover(MOST_STEPS, problem.depths)
        self._by_depth = np.argsort(problem.depths[: len(problem.positives)], kind="stable")
        self._is_inventing = invented is not None
        self._most = proved_clauses(problem, self._is_inventing)
        self._hopeful = most_clauses(problem)
        own = [learned_symbol(mode, 0) for mode in recursive_modes(problem)]
        # A program's clauses come from the catalogs in this order; the first must be used.
        heads: list[tuple[Symbol, Sequence[Symbol]]] = [(problem.head, ()), (problem.head, own)]
        if invented is not None:
            new = learned_symbol(invented, 1)
            # Without directions, the head's variables are at hand from the start.
            head = new if any(new.inputs) else Symbol(new.name, new.types, (True,) * len(new.types), 1)
            heads = [
                (head, ()),
                *([(head, [new])] if own else []),
                (problem.head, ()),
                (problem.head, [new, *own]),
            ]
        numbers = range(most_clauses(problem))
        self._catalogs = [
            Catalog(problem, self._prover, problem.language(head, learned, slots))
            for head, learned in heads
            for slots in [numbers if invented else numbers[1:] if learned else numbers[:1]]
        ]
        self._jobs: list[Job] = []
        self._order = count()
        self._seen: Counter[int] = Counter()  # how many hopeful programs cover each set of positives

    def run(self) -> Iterator[None]:
        """Search until no better program is possible."""
        if self._most < 2:
            return
        self._push(1, Partial((), 0, 0, (0, 0, -1)), 0, 1, idle=True)
        unjudged = self.problem.bound  # the least size of a program whose proof was cut off
        while self._jobs:
            rank, _, partial, catalog, length, idle = heapq.heappop(self._jobs)
            if not self._has_room(partial, catalog, length, idle):
                continue
            yield from (self._add_idle if idle else self._add_helpful)(partial, catalog, length)
            self._push(rank + (_IDLE if idle else 1), partial, catalog, length + 1, idle)
            if self._prover.exhausted:
                unjudged, self._prover.exhausted = min(unjudged, partial.size + 1 + length), False
        if unjudged < self.problem.bound:
            self.problem.gaps["some programs ran for too long to be judged"] = None

    def _push(self, rank: float, partial: Partial, catalog: int, length: int, idle: bool) -> None:
        if self._has_room(partial, catalog, length, idle):
            heapq.heappush(self._jobs, Job(rank, next(self._order), partial, catalog, length, idle))

    def _has_room(self, partial: Partial, catalog: int, length: int, idle: bool) -> bool:
        """Tell whether a clause, and the least that has to follow it, would leave a smaller program."""
        to_follow = (2 if self._is_inventing else 3) * idle
        return length <= self.problem.max_body and partial.size + 1 + length + to_follow < self.problem.bound

    def _branch(self, partial: Partial, handicap: float, is_hopeful: bool) -> None:
        """Plan a program's extensions. Idle clauses keep the catalogs' order, so each set comes once."""
        clauses, final = len(partial.entries), len(self._catalogs) - 1
        calls = any(entry.calls and entry.rule.head.callee == 0 for entry in partial.entries)
        for catalog in range(final + 1):
            if clauses < (self._hopeful if is_hopeful else self._most) and (
                catalog == final or (calls and is_hopeful)
            ):
                # A recursive call needs a literal that leads to it.
                length = 2 if catalog == final and not self._is_inventing else 1
                self._push(handicap + length, partial, catalog, length, idle=False)
            if clauses + 1 < self._most and catalog >= partial.last[0] and not is_hopeful:
                self._push(handicap + 4, partial, catalog, 1, idle=True)

    def _add_idle(self, partial: Partial, catalog: int, length: int) -> Iterator[None]:
        """Add each clause that keeps the program from being too general, whatever it covers."""
        for start, batch in self._batches(partial, catalog, length, idle=True):
            for position, entry in enumerate(batch, start):
                if (catalog, length, position) > partial.last:
                    longer = self._judged(partial, entry, (catalog, length, position))
                    if longer is not None:
                        self._branch(
                            longer, _IDLE * (longer.size - len(longer.entries) - 1), is_hopeful=False
                        )
                    yield
            yield

    def _add_helpful(self, partial: Partial, catalog: int, length: int) -> Iterator[None]:
        """Add each clause that covers a further positive."""
        problem = self.problem
        missed = self._by_depth[~to_flags(partial.covered, len(problem.positives))[self._by_depth]].tolist()
        size = partial.size + 1 + length
        for start, batch in self._batches(partial, catalog, length, idle=False) if missed else ():
            if problem.noisy:
                # A better program misses fewer than this many, so it proves one of any so many.
                examples = missed[: problem.bound - size]
            else:
                is_last = len(partial.entries) + 1 >= self._hopeful or size + 2 >= problem.bound
                examples = missed[: 1 if is_last else _HINTS]
            for position in self._helpful(partial, batch, examples):
                longer = self._judged(partial, batch[position], (catalog, length, start + position))
                if longer is not None:
                    rivals = self._seen[longer.covered]
                    self._seen[longer.covered] += 1
                    self._branch(longer, len(longer.entries) + rivals.bit_length() / 4, is_hopeful=True)
            yield

    def _batches(
        self, partial: Partial, catalog: int, length: int, idle: bool
    ) -> Iterator[tuple[int, list[Entry]]]:
        """Yield a catalog's clauses, each batch with its position, for as long as there is room for one."""
        start = 0
        for batch in self._catalogs[catalog].entries[length]:
            if not self._has_room(partial, catalog, length, idle):
                return
            yield start, batch
            start += len(batch)

    def _helpful(self, partial: Partial, batch: list[Entry], examples: list[int]) -> list[int]:
        """Return the positions of the clauses with which a program proves one of some examples."""
        self.problem.spend(500)
        if not batch:
            return []
        self._prover.program = [entry.code for entry in _in_running_order([*partial.entries, batch[0]])]
        slot = self._prover.program.index(batch[0].code)
        return self._prover.helpful(slot, [entry.code for entry in batch], examples)

    def _judged(self, partial: Partial, entry: Entry, place: tuple[int, int, int]) -> Partial | None:
        """Run a program with one more clause, offer it, and return it unless it is too general."""
        problem, prover = self.problem, self._prover
        first, stop = len(problem.positives), len(problem.examples)
        entries = _in_running_order([*partial.entries, entry])
        size = partial.size + entry.rule.size
        problem.spend(1_000)
        prover.program = [each.code for each in entries]
        if problem.noisy:
            negatives = prover.covered(first, stop)
        else:
            negatives = 0 if prover.first_not_failing(first, stop) < 0 else None
        if negatives is None or size + negatives.bit_count() >= problem.bound:
            return None
        positives = prover.covered(0, first)
        if positives is None:
            return None
        rules = [each.rule for each in entries]
        is_better = any(each.calls for each in entries) and problem.is_better(rules, positives, negatives)
        if is_better and self._always_ends(entries) and (not problem.censor or problem.censor.admits(rules)):
            problem.offer(rules, positives, negatives)
        return Partial(tuple(entries), size, positives, place)

    def _always_ends(self, entries: Sequence[Entry]) -> bool:
        """Without negatives to show it, tell whether the recursion would end where no base case applies."""
        if len(self.problem.negatives):
            return True
        self._prover.program = [each.code for each in entries if each.calls]
        return self._prover.covered(0, len(self.problem.positives)) is not None


def _in_running_order(entries: Sequence[Entry]) -> list[Entry]:
    """Put the target's clauses first, and each predicate's base cases before the rest."""
    return sorted(entries, key=lambda entry: (entry.rule.head.callee, bool(entry.calls)))


def proved_clauses(problem: Problem, is_inventing: bool) -> int:
    """Return the number of clauses up to which every program is searched."""
    return problem.max_clauses or (MAX_CLAUSES_INVENTING if is_inventing else MAX_CLAUSES)


def most_clauses(problem: Problem) -> int:
    """Return how many clauses a program with recursion or invention can come to have."""
    return problem.max_clauses or MOST_HOPEFUL


def recursive_modes(problem: Problem) -> list[Mode]:
    """Return the ways in which a body may call the target."""
    task = problem.task
    modes = [mode for mode in task.bias.body if mode.indicator == task.target]
    return [mode for mode in modes if all(place.direction is not Direction.CONSTANT for place in mode.places)]


def invented_modes(problem: Problem) -> list[Mode]:
    """Return the modes that an invented predicate may have: those of the target and the background."""
    task = problem.task
    if "enable_pi" not in task.settings:
        return []
    taken = {predicate.name for predicate in task.background.predicates()}
    name = next(name for number in count(1) if (name := f"{task.target.name}_{number}") not in taken)
    own = [learned_symbol(mode, 0) for mode in recursive_modes(problem)]
    signatures = [
        tuple(
            Place(kind, Direction.IN if is_input else Direction.OUT)
            for kind, is_input in zip(each.types, each.inputs, strict=True)
        )
        for each in [*problem.symbols, *own, problem.head]
    ]
    return [Mode(name, places) for places in dict.fromkeys(signatures)]
