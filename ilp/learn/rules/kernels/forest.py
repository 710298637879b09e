"""Randomised trees that are never stored: the rows to be classified go down each tree as it grows."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ilp import native
from ilp.learn.arrays import Floats, Ints
from ilp.learn.rules.kernels.cells import Cells

_DEEPEST = 60


class Forest:
    """A node takes the purest, by Gini, of `trials` random tests that part two rows of different classes."""

    def __init__(self, cells: Cells, ordered: Sequence[bool], classes: int, trials: int, seed: int) -> None:
        self.cells = cells
        self.ordered = bytes(ordered)
        self.classes = classes
        self.totals: Any = np.empty(self.classes).data
        self.inside: Any = np.empty(classes * trials).data
        self.axes, self.lows, self.highs = (np.empty(trials, np.int64).data for _ in range(3))
        self.trials = trials
        self.state = seed

    def vote(self, known: Ints, asked: Ints, least: int, votes: Floats) -> None:
        """Grow a tree on the `known` rows, and add its leaves' class shares to the `asked` rows' votes.

        A node of fewer than `least` rows is not split.
        """
        self.least = least
        self.votes: Any = votes.reshape(-1).data
        self.rows = np.concatenate([known, asked]).data
        self._grow(0, len(known), len(known), len(known) + len(asked), 0)

    def _grow(self, start: int, stop: int, asked_start: int, asked_stop: int, depth: int) -> None:
        if asked_start == asked_stop:
            return
        total = 0.0
        for label in range(self.classes):
            self.totals[label] = 0.0
        for at in range(start, stop):
            self.totals[self.cells.labels[self.rows[at]]] += self.cells.weights[self.rows[at]]
            total += self.cells.weights[self.rows[at]]
        mixed = self.totals[self.cells.labels[self.rows[start]]] < total
        if mixed and stop - start >= self.least and depth < _DEEPEST and self._choose_test(start, stop):
            middle, asked_middle = self._part(start, stop), self._part(asked_start, asked_stop)
            self._grow(start, middle, asked_start, asked_middle, depth + 1)
            self._grow(middle, stop, asked_middle, asked_stop, depth + 1)
            return
        for label in range(self.classes):
            if self.totals[label] > 0:
                for at in range(asked_start, asked_stop):
                    self.votes[self.rows[at] * self.classes + label] += self.totals[label] / total

    def _choose_test(self, start: int, stop: int) -> bool:
        """Set `axis`, `low` and `high` to the best test drawn: that a row's bin lies from `low` to `high`."""
        width, best, tried = self.cells.width, -1.0, 0
        for _ in range(8 * self.trials):
            one, other = (
                self.rows[start + self._draw(stop - start)],
                self.rows[start + self._draw(stop - start)],
            )
            for _again in range(8):
                if self.cells.labels[one] == self.cells.labels[other]:
                    other = self.rows[start + self._draw(stop - start)]
            axis = self._draw(width)
            low, high = self.cells.bins[one * width + axis], self.cells.bins[other * width + axis]
            if low == high:
                continue
            if self.ordered[axis]:
                low, high = 0, min(low, high) + self._draw(max(low, high) - min(low, high))
            else:
                high = low
            self.axes[tried], self.lows[tried], self.highs[tried] = axis, low, high
            tried += 1
            if tried == self.trials or tried > 2 * (stop - start):
                break
        self._count(start, stop, tried)
        for test in range(tried):
            purity = self._purity(test)
            if purity > best:
                best, self.axis, self.low, self.high = (
                    purity,
                    self.axes[test],
                    self.lows[test],
                    self.highs[test],
                )
        return tried > 0

    def _count(self, start: int, stop: int, tests: int) -> None:
        """Add up the weight of each class that passes each test, in one pass over the rows."""
        bins, axes, lows, highs, inside = self.cells.bins, self.axes, self.lows, self.highs, self.inside
        for at in range(self.classes * self.trials):
            inside[at] = 0.0
        for at in range(start, stop):
            row = self.rows[at]
            first, own = row * self.cells.width, self.cells.labels[row] * self.trials
            weight = self.cells.weights[row]
            for test in range(tests):
                cell = bins[first + axes[test]]
                inside[own + test] += weight * ((lows[test] <= cell) & (cell <= highs[test]))

    def _purity(self, test: int) -> float:
        left = right = 1e-12
        left_squares = right_squares = 0.0
        for label in range(self.classes):
            weight = self.inside[label * self.trials + test]
            rest = self.totals[label] - weight
            left, left_squares = left + weight, left_squares + weight * weight
            right, right_squares = right + rest, right_squares + rest * rest
        return left_squares / left + right_squares / right

    def _part(self, start: int, stop: int) -> int:
        """Move the rows that pass the test to the front, and return where they end."""
        rows, bins, width, middle = self.rows, self.cells.bins, self.cells.width, start
        axis, low, high = self.axis, self.low, self.high
        for at in range(start, stop):
            row = rows[at]
            cell = bins[row * width + axis]
            rows[at] = rows[middle]
            rows[middle] = row
            middle += (low <= cell) & (cell <= high)
        return middle

    def _draw(self, count: int) -> int:
        self.state = native.mix(self.state, 0x5851F42D)
        return (self.state >> 31) * count >> 31
