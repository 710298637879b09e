"""The complexes of a star, and the sets of rows that they are counted on, as a bit for each row.

Most complexes are only rated and then dropped, so a new one just points at the rows of its two parts.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from ilp import native
from ilp.learn.arrays import Ints
from ilp.learn.rules.kernels.cells import Cells
from ilp.words import Words

_MARKS = 64  # how many places in an axis's order have the set of the rows before them kept


class Conjunct:
    """A complex. It has a bit in `axes` for each axis that it tests, and covers the rows in two arrays."""

    def __init__(self, bins: int, other_bins: int, axes: int, one: Words, other: Words) -> None:
        self._bins, self._other_bins = bins, other_bins
        self.axes = axes
        self._one, self._other = one, other

    @property
    def bins(self) -> int:
        """A bit for each bin of each axis that it lets through."""
        return self._bins & self._other_bins

    @property
    def rows(self) -> int:
        """The rows that it covers."""
        self._settle()
        return int.from_bytes(self._one.view, "little")

    def joined(self, other: Conjunct) -> Conjunct:
        """Return the complex with the conditions of both."""
        self._settle()
        other._settle()
        return Conjunct(self._bins, other._bins, self.axes | other.axes, self._one, other._one)

    def covers(self, row: int) -> bool:
        """Tell whether a row passes its tests."""
        return self._one.at[row >> 6] & self._other.at[row >> 6] & native.bit(row) != 0

    def absorbs(self, other: Conjunct) -> bool:
        """Tell whether it is at least as general as another; a row that shows otherwise is soon found."""
        for at in range(self._one.size):
            if other._one.at[at] & other._other.at[at] & ~(self._one.at[at] & self._other.at[at]):
                return False
        bins = other.bins
        return self.bins & bins == bins

    def _settle(self) -> None:
        if self._one is not self._other:
            both = Words(self._one.size)
            for at in range(both.size):
                both.at[at] = self._one.at[at] & self._other.at[at]
            self._one = self._other = both
            self._bins = self._other_bins = self.bins


class RowSet:
    """Some rows of a grid."""

    def __init__(self, cells: Cells, rows: int) -> None:
        self._cells = cells
        self._words = words_of(rows, len(self._cells.labels))

    def weight_in(self, conjunct: Conjunct) -> float:
        """Return the weight of those that a complex covers."""
        own, one, other = self._words.at, conjunct._one.at, conjunct._other.at
        count, total = 0, 0.0
        for at in range(self._words.size):
            left = own[at] & one[at] & other[at]
            if left and self._cells.unweighted:
                count += native.popcount(left)
                continue
            while left:
                place = native.lowest_bit(left)
                left ^= native.bit(place)
                total += self._cells.weights[64 * at + place]
        return total + count

    def meets(self, conjunct: Conjunct) -> bool:
        """Tell whether a complex covers any of them."""
        for at in range(self._words.size):
            if self._words.at[at] & conjunct._one.at[at] & conjunct._other.at[at]:
                return True
        return False

    def covered_by(self, conjuncts: Sequence[Conjunct]) -> Ints:
        """Return those that any of some complexes covers, in order."""
        found, count = Words(self._words.size), 0
        for each in conjuncts:
            for at in range(found.size):
                found.at[at] |= self._words.at[at] & each._one.at[at] & each._other.at[at]
        for at in range(found.size):
            count += native.popcount(found.at[at])
        rows = np.empty(count, np.int64)
        self._cells.list_rows(found.view, rows.data)
        return rows


class Ladder:
    """An axis's rows in the order of their bins, from which the rows of a run of bins are quickly had."""

    def __init__(self, bins: Any, size: int) -> None:
        self._order = np.argsort(bins, kind="stable").astype(np.int64, copy=False).data
        self._starts = np.cumsum([0, *np.bincount(bins, minlength=size)], dtype=np.int64).data
        self._width, self._step = (len(bins) + 63) // 64, len(bins) // _MARKS + 1
        self._marks = Words(self._width * _MARKS)
        for mark in range(1, _MARKS):
            own = native.offset(self._marks.at, mark * self._width)
            self._flip_before(own, mark - 1)
            self._flip(own, (mark - 1) * self._step, min(mark * self._step, len(bins)))

    def passing(self, mask: int) -> Words:
        """Return the rows whose bins are in a set."""
        rows, edges = Words(self._width), mask ^ (mask << 1)
        while edges:
            stop, edges = self._highest(edges)
            start, edges = self._highest(edges)
            if stop - start <= 2 * self._step:
                self._flip(rows.at, start, stop)
                continue
            for end in (start, stop):
                self._flip_before(rows.at, end // self._step)
                self._flip(rows.at, end - end % self._step, end)
        return rows

    def _highest(self, edges: int) -> tuple[int, int]:
        """Return where the highest of some bins starts in the order, and the other bins."""
        top = edges.bit_length() - 1
        return self._starts[top], edges ^ (1 << top)

    def _flip_before(self, rows: native.Pointer, mark: int) -> None:
        for at in range(self._width):
            rows[at] ^= self._marks.at[mark * self._width + at]

    def _flip(self, rows: native.Pointer, start: int, stop: int) -> None:
        for at in range(start, stop):
            rows[self._order[at] >> 6] ^= native.bit(self._order[at])


def words_of(rows: int, count: int) -> Words:
    """Return a set of some of `count` rows as an array."""
    words = Words((count + 63) // 64)
    words.view[:] = memoryview(rows.to_bytes(8 * words.size, "little")).cast("q")
    return words
