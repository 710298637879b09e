"""Chooses from a pool of clauses the set with the least description length."""

import random
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from ilp.learn.arrays import Ints
from ilp.learn.relational.optimal.cover import Piece, at_least, union
from ilp.learn.relational.optimal.problem import Problem

POOL = 3_000  # clauses kept for combining; of more, those that save least are dropped
_FRUITLESS = 20  # tries in a row, after which local search ends
_SHARES, _PRICES = (0, 0.5, 0.8), (1, 1.5, 2, 4)  # of the clauses that a try keeps, and of a negative
_PAUSE = 6  # how many times its work the other searches get before it runs again


class Selection:
    """The pool, by the examples that each clause covers, and the best set that has been `chosen` from it."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.pool: dict[tuple[int, int], Piece] = {}
        self.chosen: list[Piece] = []
        self.least_saving = -len(problem.examples)  # of a clause that is still worth adding to the pool
        self._random = random.Random(problem.settings.seed)
        self._is_new = False  # whether the pool has changed since the last local search
        self._due = 0

    def has(self, size: int, covered: tuple[int, int]) -> bool:
        """Tell whether a clause that is no larger covers just these positives and negatives."""
        return covered in self.pool and self.pool[covered].size <= size

    def add(self, piece: Piece) -> None:
        """Pool a clause, and try it with the best set."""
        self.pool[piece.positives, piece.negatives] = piece
        self._is_new = True
        if _cost([piece]) < 0:
            self._try(_tidied([*self.chosen, piece]))
        if len(self.pool) > 2 * POOL:
            self.improve()
            kept = sorted(self.pool.values(), key=lambda each: _cost([each]))[:POOL]
            self.least_saving = -_cost(kept[-1:])
            self.pool = {(each.positives, each.negatives): each for each in kept}
            self.problem.gaps["there were too many clauses to combine them all"] = None

    def _try(self, pieces: list[Piece]) -> bool:
        if _cost(pieces) >= _cost(self.chosen):
            return False
        self.chosen = sorted(pieces, key=lambda piece: _cost([piece]))
        self.problem.offer([piece.rule for piece in self.chosen], *union(pieces))
        return True

    def improve_if_due(self) -> None:
        """Give local search its share of the work."""
        if self.problem.work > self._due:
            self.improve()

    def improve(self) -> None:
        """Local search: drop some clauses, and add the best others, at first at a higher price for negatives.

        A clause that covers much of everything saves most alone, and leaves the precise ones no gain.
        """
        problem, chance, start = self.problem, self._random, self.problem.work
        if not self._is_new:
            return
        options = _Options(problem, list(self.pool.values()))
        fruitless = 0
        while fruitless < _FRUITLESS:
            share = chance.choice(_SHARES)
            kept = [piece for piece in self.chosen if chance.random() < share]
            dropped = [piece for piece in self.chosen if piece not in kept]
            kept = options.filled(kept, chance.choice(_PRICES), barred=dropped)
            fruitless = 0 if self._try(options.filled(kept, 1, barred=[])) else fruitless + 1
        self._is_new, self._due = False, problem.work + _PAUSE * (problem.work - start)

    def branch_and_bound(self) -> Iterator[None]:
        """Try every set of clauses that might be better, taking or leaving the most promising one in turn."""
        problem = self.problem
        pending: list[tuple[list[Piece], list[Piece]]] = [([], list(self.pool.values()))]
        while pending:
            pieces, options = pending.pop()
            yield
            problem.spend(len(options) * (150 + len(problem.examples) // 50) + 500)
            self._try(pieces)
            positives, negatives = union(pieces)
            missed = problem.everything & ~positives
            room = problem.bound - sum(piece.size for piece in pieces) - negatives.bit_count()
            options = [
                each
                for each in options
                if (each.positives & missed).bit_count() > each.size
                and each.size + (each.negatives & ~negatives).bit_count() < room
            ]
            offers = [(each.size, each.positives & missed, 0) for each in options]
            hopeless = missed & ~union(options)[0]
            if options and hopeless.bit_count() + at_least(missed & ~hopeless, offers) <= room - 1:
                savings = _savings(options, positives, negatives)
                best = options.pop(savings.index(max(savings)))
                pending += [(pieces, options), ([*pieces, best], options)]


class _Options:
    """A pool as a matrix of bits, a column for each clause, so that all their savings are counted at once."""

    def __init__(self, problem: Problem, pieces: list[Piece]) -> None:
        self._problem = problem
        self._pieces = pieces
        self._places = {id(piece): place for place, piece in enumerate(pieces)}
        self._sizes = np.array([piece.size for piece in pieces])
        self._positives = _columns([piece.positives for piece in pieces], len(problem.positives))
        self._negatives = _columns([piece.negatives for piece in pieces], len(problem.negatives))

    def filled(self, pieces: list[Piece], price: float, barred: list[Piece]) -> list[Piece]:
        """Add the clause that saves most, with each negative at a price, while one saves anything."""
        places = [self._places[id(piece)] for piece in barred if id(piece) in self._places]
        while True:
            self._problem.spend(3_000 + (self._positives.size + self._negatives.size) // 6)
            positives, negatives = union(pieces)
            right, wrong = _beyond(self._positives, positives), _beyond(self._negatives, negatives)
            savings = right - price * wrong - self._sizes
            savings[places] = 0
            best = int(savings.argmax())
            if savings[best] <= 0:
                return pieces
            places.append(best)
            pieces = _tidied([*pieces, self._pieces[best]])


def _columns(sets: Sequence[int], count: int) -> NDArray[np.uint64]:
    words = -(-count // 64)
    packed = b"".join([each.to_bytes(8 * words, "little") for each in sets])
    return np.frombuffer(packed, np.uint64).reshape(len(sets), words).T.copy()


def _beyond(columns: NDArray[np.uint64], covered: int) -> Ints:
    """Count the members of each column that are not in a set."""
    counts: Ints = np.bitwise_count(columns & ~_columns([covered], 64 * len(columns))).sum(0, np.int64)
    return counts


def _savings(options: Sequence[Piece], positives: int, negatives: int) -> list[int]:
    """Return what each clause would save a program that covers these examples."""
    missed, clear = ~positives, ~negatives
    return [
        (right & missed).bit_count() - (wrong & clear).bit_count() - size for size, right, wrong, _ in options
    ]


def _cost(pieces: Sequence[Piece]) -> int:
    """Return the description length of some clauses, less that of the empty program."""
    positives, negatives = union(pieces)
    return sum(piece.size for piece in pieces) + negatives.bit_count() - positives.bit_count()


def _tidied(pieces: list[Piece]) -> list[Piece]:
    """Drop the clauses that no longer pay for themselves, sparing the last."""
    number = 0
    while number < len(pieces) - 1:
        rest = pieces[:number] + pieces[number + 1 :]
        if _savings(pieces[number : number + 1], *union(rest))[0] <= 0:
            pieces = rest
        else:
            number += 1
    return pieces
