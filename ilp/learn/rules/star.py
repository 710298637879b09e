"""Michalski's star: the most general complexes that cover a seed and none of some other rows."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import TypeAlias

import numpy as np

from ilp.errors import IlpError
from ilp.learn.arrays import first_bits, to_rows
from ilp.learn.rules.axes import Axis, PairAxis, ValueAxis
from ilp.learn.rules.complexes import Test
from ilp.learn.rules.grid import Grid
from ilp.learn.rules.kernels.conjuncts import Conjunct, Ladder, RowSet, words_of
from ilp.learn.watch import Watch

MOST_COMPLEXES = 2000  # in a complete star
_CACHED_BYTES = 1 << 25

Ranking: TypeAlias = Callable[[Sequence[Conjunct], int], list[Conjunct]]  # the best so many, best first  # noqa: UP040


class Space:
    """The complexes over a grid that some operators allow, each of at most `max_length` conditions."""

    def __init__(self, grid: Grid, operators: frozenset[str], max_length: int | None = None) -> None:
        self.grid, self.operators = grid, operators
        self.max_length = max_length
        self.starts = [0, *accumulate(axis.missing_bin + 1 for axis in grid.axes)]
        width = self.starts[len(grid.axes)]
        bins, rows = first_bits(width), words_of(grid.everything, len(grid.table))
        self.universal = Conjunct(bins, bins, 0, rows, rows)
        self._ranges = [axis.missing_bin * axis.ordered for axis in grid.axes]
        self._ladders = list(map(Ladder, grid.bins.T, [axis.missing_bin + 1 for axis in grid.axes]))
        self._extensions: dict[tuple[int, int, int], Conjunct | None] = {}
        self._most_cached = _CACHED_BYTES // ((width + len(grid.table)) // 8 + 700)

    def tests(self, conjunct: Conjunct) -> list[Test]:
        """Return a complex's test on each of its axes."""
        return [
            (axis, conjunct.bins >> self.starts[axis] & first_bits(self.starts[axis + 1] - self.starts[axis]))
            for axis in to_rows(conjunct.axes).tolist()
        ]

    def conjunct(self, tests: Sequence[Test]) -> Conjunct:
        """Return the complex that has some tests."""
        whole = self.universal
        for test in tests:
            whole = whole.joined(self._selector(*test))
        return whole

    def twins(self, row: int) -> int:
        """Return the rows that have the same bins as one."""
        return self.conjunct([(axis, 1 << own) for axis, own in enumerate(self.grid.bins[row].tolist())]).rows

    def extensions(self, seed: int, other: int) -> list[Conjunct]:
        """Extend a seed against another row: return each axis's widest test that only the seed passes."""
        pairs = zip(self.grid.bins[seed].tolist(), self.grid.bins[other].tolist(), strict=True)
        found = [
            self._extension(axis, own, theirs) for axis, (own, theirs) in enumerate(pairs) if own != theirs
        ]
        return [each for each in found if each is not None]

    def _extension(self, axis: int, own: int, theirs: int) -> Conjunct | None:
        if own < self._ranges[axis] > theirs:  # only its side matters
            own = theirs + 1 if own > theirs else theirs - 1
        if (key := (axis, own, theirs)) not in self._extensions:
            if len(self._extensions) > self._most_cached:
                self._extensions.clear()
            mask = self._widest(self.grid.axes[axis], own, theirs)
            self._extensions[key] = self._selector(axis, mask) if mask else None
        return self._extensions[key]

    def _widest(self, axis: Axis, own: int, theirs: int) -> int:
        missing = axis.missing_bin
        known = first_bits(missing)
        if own == missing:
            return 1 << own if "missing" in self.operators and not isinstance(axis, PairAxis) else 0
        if isinstance(axis, ValueAxis):
            if not self.operators & {"ne", "in"}:
                return 1 << own if "eq" in self.operators else 0
            return known & ~(1 << theirs)
        if theirs == missing:
            return 1 << own if isinstance(axis, PairAxis) else known if "range" in self.operators else 0
        return first_bits(theirs) if own < theirs else known & ~first_bits(theirs + 1)

    def _selector(self, axis: int, mask: int) -> Conjunct:
        size, rows = self.starts[axis + 1] - self.starts[axis], self._ladders[axis].passing(mask)
        bins = self.universal.bins ^ (first_bits(size) ^ mask) << self.starts[axis]
        return Conjunct(bins, bins, 1 << axis, rows, rows)


def star(
    space: Space,
    seed: int,
    against: int,
    rank: Ranking,
    most: int | None,
    watch: Watch,
    tolerated: Callable[[Conjunct], bool] | None = None,
) -> list[Conjunct]:
    """Return the star of the row `seed` against a set of rows, best first; it is complete if `most` is None.

    Rows are excluded nearest first, and the best `most` complexes are kept after each. A row that no allowed
    test can tell from the seed is passed over. A complex that is `tolerated` is specialised no further; the
    row at the median distance is then excluded first, since a stray one near the seed may never need to be.
    """
    everyone = np.arange(len(space.grid.table))
    distances = space.grid.distances(np.full_like(everyone, seed), everyone)
    complexes, rivals = [space.universal], RowSet(space.grid.cells, against)
    while True:
        watch.check()
        done: list[Conjunct] = []
        unfinished: list[Conjunct] = []
        for each in complexes:
            is_done = not rivals.meets(each) or (tolerated and tolerated(each))
            (done if is_done else unfinished).append(each)
        if not unfinished:
            return rank(complexes, len(complexes))
        rows = rivals.covered_by(unfinished)
        apart = distances.take(rows)
        other = rows.item(np.argsort(apart, kind="stable")[len(rows) // 2] if tolerated else apart.argmin())
        if not (selectors := space.extensions(seed, other)):
            against &= ~space.twins(other)
            rivals = RowSet(space.grid.cells, against)
            continue
        candidates = _excluding(done, unfinished, other, selectors)
        if space.max_length is not None:
            candidates = [each for each in candidates if each.axes.bit_count() <= space.max_length]
        complexes = _most_general(candidates if most is None else rank(candidates, 3 * most), watch)[:most]


def _excluding(
    done: list[Conjunct], unfinished: list[Conjunct], row: int, selectors: list[Conjunct]
) -> list[Conjunct]:
    """Multiply by some selectors each unfinished complex that covers a row."""
    kept, joined = list(done), []
    for each in unfinished:
        if each.covers(row):
            for selector in selectors:
                joined.append(each.joined(selector))
        else:
            kept.append(each)
    return kept + joined


def _most_general(candidates: list[Conjunct], watch: Watch) -> list[Conjunct]:
    """Drop each complex that another absorbs, or an earlier one equals; the rest stay in order."""
    kept: list[Conjunct] = []
    for each in candidates:
        for other in kept:
            if other.absorbs(each):
                break
        else:
            kept = [other for other in kept if not each.absorbs(other)]
            kept.append(each)
            if len(kept) > MOST_COMPLEXES:
                raise IlpError(f"a star has more than {MOST_COMPLEXES} complexes; bound it with max_star")
            if len(kept) % 100 == 0:
                watch.check()
    return kept
