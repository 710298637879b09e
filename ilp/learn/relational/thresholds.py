"""Every threshold on every numeric column, counted at once from one histogram."""

import math
from typing import NamedTuple

import numpy as np

from ilp.learn.arrays import Bools, Floats, Ints
from ilp.learn.relational.bindings import Bindings


class Scale(NamedTuple):
    """A number for each row, such that the test on a column passes where the number is high enough."""

    bindings: Bindings
    column: int
    operator: str
    negated: bool
    sign: int  # the numbers are the column's, times this
    levels: Floats  # the distinct numbers, ascending


class Thresholds:
    """The cuts of some scales, numbered one scale after another. A row passes the cuts up to its rank."""

    def __init__(self, rows: int) -> None:
        self._scales: list[Scale] = []
        self._ranks: Ints = np.empty((0, rows), np.int64)
        self.scale_of: Ints = np.empty(0, np.int64)  # for each cut
        self.is_proper: Bools = np.empty(0, np.bool_)  # whether a cut lies between two numbers

    def select(self, rows: Ints) -> Thresholds:
        """Return the same cuts on some of the rows."""
        chosen = Thresholds(len(rows))
        chosen._scales, chosen._ranks = self._scales.copy(), self._ranks[:, rows]
        chosen.scale_of, chosen.is_proper = self.scale_of, self.is_proper
        return chosen

    @property
    def scales(self) -> list[Scale]:
        """The scales, in order."""
        return self._scales

    def add(self, bindings: Bindings, column: int, numbers: Floats, negate: bool) -> None:
        """Add the tests that some binding of a column is above a threshold, or not above it."""
        known = ~np.isnan(numbers)
        for operator, sign in ((">", 1), ("=<", -1)):
            best = np.full(self._ranks.shape[1], -np.inf)
            np.maximum.at(best, bindings.owner[known], sign * numbers[known])
            for negated in (False, True) if negate else (False,):
                levels, ranks = np.unique(-best if negated else best, return_inverse=True)
                finite = np.isfinite(levels)
                if np.count_nonzero(finite) < 2:
                    continue
                self._ranks = np.vstack([self._ranks, ranks + len(self.scale_of)])
                self.scale_of = np.append(self.scale_of, np.full(len(levels), len(self._scales)))
                self.is_proper = np.concatenate([self.is_proper, [False], finite[:-1] & finite[1:]])
                self._scales.append(
                    Scale(bindings, column, operator, negated, -sign if negated else sign, levels)
                )

    def count(self, rows: Ints, runs: Ints | None) -> Ints:
        """Count, for each cut, the rows among these that pass it; or their runs, given each row's run."""
        ranks = self._ranks[:, rows]
        if runs is not None and len(rows):
            ranks = np.maximum.reduceat(ranks, np.flatnonzero(np.diff(runs[rows], prepend=-1)), axis=1)
        from_here_on = np.bincount(ranks.ravel(), minlength=len(self.scale_of))[::-1].cumsum()[::-1]
        counts: Ints = from_here_on - (len(self._scales) - 1 - self.scale_of) * ranks.shape[1]
        return counts

    def threshold(self, cut: int, rows: Ints) -> tuple[Scale, float, Bools]:
        """Put a cut at a round number, midway between the nearest of some rows; say which rows pass."""
        number = int(self.scale_of[cut])
        scale, first = self._scales[number], int(self.scale_of.searchsorted(number))
        present = scale.levels[self._ranks[number, rows] - first]
        present = present[np.isfinite(present)]
        under, over = scale.levels[cut - first - 1], scale.levels[cut - first]
        below, above = present[present <= under], present[present >= over]
        ends = below.max() if len(below) else under, above.min() if len(above) else over
        value = round_between(*sorted(float(scale.sign * end) for end in ends))
        rank = first + scale.levels.searchsorted(scale.sign * value, "right" if scale.sign > 0 else "left")
        return scale, value, self._ranks[number] >= rank


def round_between(low: float, high: float) -> float:
    """Return a number from `low` up to but not `high`, near their middle, with few digits.

    >>> round_between(17, 18), round_between(16, 21), round_between(0.1, 0.2)
    (17, 18, 0.15)
    """
    middle = low / 2 + high / 2
    if low == int(low) and high == int(high) and abs(middle) < 2**52:
        return math.floor(middle)
    digits = -math.floor(math.log10(high - low)) if math.isfinite(high - low) else 0
    near = (round(middle, places) for places in range(digits, digits + 3))
    return next(
        (value for value in near if low < value < high and abs(value - middle) <= (high - low) / 4), low
    )
