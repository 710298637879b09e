"""A table whose cells are bin numbers, and the loops over its rows.

A test is `(axis, mask)`: a row passes if the bit of its bin on that axis is set. Rows come as `int64` arrays.
"""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ilp import native
from ilp.learn.arrays import Floats, Ints

# Steps of the golden section of a turn pick evenly from rows that repeat with any period.
_GOLDEN, _TURN = 0x9E3779B9, 0xFFFFFFFF


class Cells:
    """Each row's bin on each axis, its class and its weight. An axis's last bin holds the missing cells."""

    def __init__(
        self, bins: NDArray[np.uint16], sizes: Sequence[int], labels: NDArray[np.int32], weights: Floats
    ) -> None:
        self.width = len(sizes)
        self.bins = bins.reshape(-1).data
        self.starts = np.cumsum([0, *sizes], dtype=np.int64).data
        self.labels = labels.data
        self.weights: Any = weights.data
        self.unweighted = bool((weights == 1).all())
        self.work = 0

    def count(
        self, rows: Any, target: int, classes: int, tallies: Any, totals: Any, hits: float, misses: float
    ) -> None:
        """Add up the rows' weights by bin and class, and by class alone.

        Given a `target`, there are two classes: 0 for the target, and 1 for the rest. Only the share `hits`
        of the first and `misses` of the second are then counted, with weights raised to make up for it.
        """
        bins, starts, width, counted = self.bins, self.starts, self.width, 0
        for at in range(starts[width] * classes):
            tallies[at] = 0.0
        for at in range(classes):
            totals[at] = 0.0
        for at in range(len(rows)):
            row = rows[at]
            weight = self.weights[row]
            label = self.labels[row]
            if target >= 0:
                label = 0 if label == target else 1
                share = misses if label else hits
                if share < 1:
                    if row * _GOLDEN & _TURN >= share * _TURN:
                        continue
                    weight /= share
            counted += 1
            totals[label] += weight
            for axis in range(width):
                tallies[(starts[axis] + bins[row * width + axis]) * classes + label] += weight
        self.work += len(rows) + counted * width + 4 * starts[width]

    def select(self, rows: Ints, tests: Collection[tuple[int, int]]) -> Ints:
        """Return the rows that pass all of some tests."""
        chosen = np.empty(len(rows), np.int64)
        return chosen[: self._sift_all(rows.data, tests, chosen.data)] if tests else rows

    def listed(self, bits: int) -> Ints:
        """Return the rows of a bit set, in order."""
        rows = np.empty(bits.bit_count(), np.int64)
        self.list_rows(_words(bits), rows.data)
        return rows

    def weight(self, bits: int) -> float:
        """Return the weight of the rows of a bit set."""
        return bits.bit_count() if self.unweighted else self._weight(_words(bits))

    def weigh(self, rows: Any, target: int) -> tuple[float, float]:
        """Return the weight of the rows that are of a class, and that of the others."""
        hits = misses = 0.0
        for at in range(len(rows)):
            if self.labels[rows[at]] == target:
                hits += self.weights[rows[at]]
            else:
                misses += self.weights[rows[at]]
        return hits, misses

    def measure(self, ones: Any, others: Any, scales: Any, distances: Any) -> None:
        """Find how far apart pairs of rows are: for each axis, the scaled difference in bins, up to 1."""
        bins, width = self.bins, self.width
        for at in range(len(ones)):
            one, other, total = ones[at] * width, others[at] * width, 0.0
            for axis in range(width):
                apart = (bins[one + axis] - bins[other + axis]) * scales[axis]
                total += min(abs(apart), 1.0)
            distances[at] = total

    def _sift_all(self, source: Any, tests: Collection[tuple[int, int]], kept: Any) -> int:
        count = len(source)
        for axis, mask in tests:
            table = mask.to_bytes((self.starts[axis + 1] - self.starts[axis] + 7) // 8, "little")
            count = self._sift(source, count, axis, table, kept)
            source = kept
        return count

    def _sift(self, source: Any, count: int, axis: int, table: bytes, kept: Any) -> int:
        bins, width, passed = self.bins, self.width, 0
        for at in range(count):
            row = source[at]
            cell = bins[row * width + axis]
            kept[passed] = row
            passed += table[cell >> 3] >> (cell & 7) & 1
        self.work += count
        return passed

    def list_rows(self, words: Any, rows: Any) -> None:
        """Fill in the rows of a bit set that is given as words."""
        count = 0
        for at in range(len(words)):
            left = words[at]
            while left:
                rows[count] = 64 * at + native.lowest_bit(left)
                left ^= native.bit(rows[count])
                count += 1
        self.work += 4 * len(words) + count

    def _weight(self, words: Any) -> float:
        total = 0.0
        for at in range(len(words)):
            left = words[at]
            while left:
                place = native.lowest_bit(left)
                left ^= native.bit(place)
                total += self.weights[64 * at + place]
        return total


def _words(bits: int) -> memoryview:
    return memoryview(bits.to_bytes((bits.bit_length() + 63) // 64 * 8, "little")).cast("q")
