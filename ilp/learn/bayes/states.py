"""A column as a discrete variable: its values, or the intervals that its numbers are cut into."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ilp.data.tables.table import MISSING, Attribute, Column, Table, known
from ilp.data.tables.values import spell_number
from ilp.data.tables.vocabulary import Vocabulary
from ilp.learn.arrays import Floats
from ilp.learn.tabular.conditions import Interval
from ilp.learn.tabular.spelling import Speller, Unrecognised, conditions_of
from ilp.learn.tabular.thresholds import between
from ilp.logic.terms import Struct, Term

FEW = 8  # a column with at most so many different numbers keeps them all apart


class States(NamedTuple):
    """How a column's cells become the states 0 to `size` - 1."""

    column: int
    size: int
    cuts: tuple[float, ...] = ()  # of a numeric column; each closes an interval

    @staticmethod
    def of(table: Table, column: int, bins: int | None = None) -> States:
        """Cut numbers into `bins` of equal weight, or by default wherever that tells classes apart."""
        attribute, cells = table.attributes[column], table.columns[column]
        if not attribute.is_numeric:
            return States(column, len(attribute.values))
        rows, width = known(cells), len(table.target.values)
        values, places = np.unique(cells[rows], return_inverse=True)
        counts = np.bincount(places * width + table.classes[rows], table.weights[rows], len(values) * width)
        below = np.vstack([np.zeros(width), counts.reshape(-1, width).cumsum(axis=0)])
        starts: Iterable[int]
        if len(values) <= (bins or FEW):
            starts = range(1, len(values))
        else:
            starts = _equal_cuts(below.sum(axis=1), bins) if bins else _entropy_cuts(below)
        cuts = [between(values.item(at - 1), values.item(at), attribute.kind == "date") for at in starts]
        return States(column, len(cuts) + 1, tuple(cuts))

    def codes(self, table: Table) -> Column:
        """Return each row's state; a value that training never saw counts as missing."""
        cells = table.columns[self.column]
        if table.attributes[self.column].is_numeric:
            return np.where(known(cells), np.searchsorted(self.cuts, cells), MISSING)
        return np.where(cells < self.size, cells, MISSING)

    def names(self, attribute: Attribute) -> tuple[str, ...]:
        """Name each state."""
        if not attribute.is_numeric:
            return attribute.values[: self.size]
        cuts = [spell_number(each, attribute.kind) for each in self.cuts]
        return (*(f"up to {each}" for each in cuts), f"over {cuts[-1]}" if cuts else "any")

    def tests(self, words: Vocabulary) -> list[tuple[Term, ...]]:
        """Return, for each state, the goals that hold of a row that is in it."""
        if not words.attributes[self.column].is_numeric:
            return [(words.cell(self.column, words.value(self.column, code)),) for code in range(self.size)]
        bounds = pairwise([-math.inf, *self.cuts, math.inf])
        return [tuple(Speller(words).goals([Interval(self.column, low, high)])) for low, high in bounds]

    @staticmethod
    def read(tests: Sequence[Sequence[Term]], words: Vocabulary) -> States:
        """Guess the states that some `tests` stand for."""
        column = tested_column(tests[0], words)
        if not words.attributes[column].is_numeric:
            if len(tests) > len(words.attributes[column].values):
                raise Unrecognised
            return States(column, len(tests))
        found = [each for test in tests[:-1] for each in conditions_of(test, words)]
        cuts = sorted({each.high for each in found if isinstance(each, Interval)} - {math.inf})
        return States(column, len(cuts) + 1, tuple(cuts))


def tested_column(body: Sequence[Term], words: Vocabulary) -> int:
    """Return the column whose cell a clause fetches first."""
    if not (body and isinstance(body[0], Struct) and body[0].name in words.columns):
        raise Unrecognised
    return words.columns[body[0].name]


def _equal_cuts(below: Floats, bins: int) -> list[int]:
    starts = np.searchsorted(below, below[-1] * np.arange(1, bins) / bins)
    return sorted(set(starts.clip(1, len(below) - 2).tolist()))


def _entropy_cuts(below: Floats) -> list[int]:
    """Split as Fayyad and Irani (1993) do; `below` has the weight of each class under each number."""
    starts, pending = [], [(0, len(below) - 1)]
    while pending:
        low, high = pending.pop()
        whole, left = below[high] - below[low], below[low + 1 : high] - below[low]
        if not len(left) or whole.sum() <= 1:
            continue
        best = int((_bits(left) + _bits(whole - left)).round(9).argmin())
        parts = np.array([whole, left[best], whole - left[best]])
        bits, present = _bits(parts), np.count_nonzero(parts > 1e-9, axis=1)
        codes = present * bits / np.maximum(parts.sum(axis=1), 1e-9)
        cost = math.log2(whole.sum() - 1) + math.log2(max(3 ** int(present[0]) - 2, 1))
        if bits[0] - bits[1:].sum() > max(cost - codes[0] + codes[1:].sum(), 1e-9):
            starts.append(low + 1 + best)
            pending += [(low, starts[-1]), (starts[-1], high)]
    return sorted(starts)


def _bits(counts: Floats) -> Floats:
    """Return the bits that it takes to give the classes of each set of rows."""
    found: Floats = (x_log_x(counts.sum(axis=1)) - x_log_x(counts).sum(axis=1)) / math.log(2)
    return found


def x_log_x(counts: Floats) -> Floats:
    """Return x ln x, which is 0 at 0."""
    return counts * np.log(np.where(counts > 0, counts, 1.0))
