"""A table as events in a space of points, and the descriptions of sets of them.

Each attribute has levels, and then one more for a missing cell. A description has a mask of levels for each.
"""

import math
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

import numpy as np

from ilp.data.tables.table import Attribute, Column, Table, known
from ilp.learn.arrays import Floats, Ints, first_bits, to_bits, to_flags, to_rows
from ilp.learn.rules.axes import Axis, RangeAxis, ValueAxis, column_axes, cuts_before
from ilp.learn.rules.grid import Grid
from ilp.learn.rules.star import Space
from ilp.learn.tabular.conditions import Compare, Condition, Missing, NoneOf, OneOf, OrMissing, Within

type Description = tuple[int, ...]

_OPERATORS = frozenset(["eq", "ne", "in", "range", "missing"])


class Dimension:
    """An attribute's levels: its values, or the intervals of a number."""

    def __init__(self, table: Table, column: int, most_levels: int) -> None:
        self.column, self.attribute = column, table.attributes[column]
        attribute, cells = self.attribute, table.columns[column]
        self.axis: RangeAxis | None = None
        if attribute.is_numeric or attribute.kind == "ordinal":
            self.axis = RangeAxis(column, _cuts(attribute, cells, most_levels))
            self.size, self.cells = self.axis.missing_bin, self.axis.bins(table).astype(np.int64)
        else:
            self.size = len(attribute.values)
            self.cells = np.where(known(cells), cells, self.size).astype(np.int64)
        self.missing = 1 << self.size
        self.full = first_bits(self.size) | (0 if known(cells).all() else self.missing)
        self.nodes = [sum(1 << code for code in codes) for codes in attribute.nodes.values()]
        self.hull = cache(self._hull)

    def _hull(self, mask: int) -> int:
        """Return the least that a description can say of some levels: their interval, branches or set."""
        levels = mask & ~self.missing
        if self.axis and levels:
            return mask | (first_bits(levels.bit_length()) & -(levels & -levels))
        for node in self.nodes:
            if node & levels and levels & ~node:
                mask |= node
        return mask

    def parts(self, mask: int) -> Iterator[int]:
        """Yield the sets of levels that can be split from the others of a hull, leaving two hulls."""
        levels = mask & ~self.missing
        if levels and levels != mask:
            yield levels
        singles = [1 << each for each in to_rows(levels).tolist()]
        if self.axis:
            yield from ((each - 1) & levels for each in singles[1:])
        elif len(singles) > 1:
            inner = [each for each in self.nodes if each & levels and levels & ~each]
            branches = (
                max((n for n in inner if n & each), key=int.bit_count, default=each) for each in singles
            )
            yield from dict.fromkeys(branches)

    def condition(self, mask: int) -> Condition:
        """Return the test for a mask."""
        if not (levels := mask & ~self.missing):
            return Missing(self.column)
        codes = frozenset(to_rows(levels).tolist())
        node = next((name for name, below in self.attribute.nodes.items() if below == codes), None)
        if self.axis:
            test = self.axis.condition(levels)
        elif len(codes) == self.size:
            test = NoneOf(self.column, frozenset())
        else:
            test = Within(self.column, node) if node and len(codes) > 1 else OneOf(self.column, codes)
        return test if levels == mask or isinstance(test, Missing | OrMissing | Compare) else OrMissing(test)


class Events:
    """A table's distinct points, in the order of their first rows. A set of them is an `int`."""

    def __init__(self, table: Table, most_levels: int) -> None:
        self.dimensions = [Dimension(table, column, most_levels) for column in range(len(table.attributes))]
        cells = np.stack([each.cells for each in self.dimensions], axis=1)
        firsts = np.sort(np.unique(cells, axis=0, return_index=True)[1])
        self.table, self.columns = table.take(firsts), np.ascontiguousarray(cells[firsts].T)
        self.all = first_bits(len(firsts))
        self.volume = self.points(tuple(each.full for each in self.dimensions))
        axes: list[Axis] = [each.axis for each in self.dimensions if each.axis]
        axes += [each for each in column_axes(table, _OPERATORS, 0) if isinstance(each, ValueAxis)]
        self.space = Space(Grid(self.table, axes), _OPERATORS)
        self._passing = lru_cache((1 << 28) // (len(firsts) + 2000))(self.passing)

    def __len__(self) -> int:
        return len(self.table)

    def passing(self, column: int, mask: int) -> int:
        """Return the events that have one of some levels."""
        return to_bits(to_flags(mask, self.dimensions[column].size + 1).take(self.columns[column]))

    def covered(self, description: Description) -> int:
        """Return the events that a description covers."""
        events = self.all
        for column, mask in enumerate(description):
            events &= self._passing(column, mask)
        return events

    def tightest(self, events: int) -> Description:
        """Return the least general description of some events."""
        rows = to_rows(events)
        return tuple(
            each.hull(to_bits(np.bincount(cells.take(rows)) > 0))
            for each, cells in zip(self.dimensions, self.columns, strict=True)
        )

    def widened(self, description: Description, event: int) -> Description:
        """Return the least generalisation of a description that covers an event too."""
        parts = zip(self.dimensions, description, self.columns[:, event].tolist(), strict=True)
        return tuple([mask if mask >> own & 1 else each.hull(mask | 1 << own) for each, mask, own in parts])

    @staticmethod
    def points(description: Description) -> int:
        """Count the points that a description covers."""
        return math.prod(map(int.bit_count, description))

    def conditions(self, description: Description) -> tuple[Condition, ...]:
        """Return a description's tests, without those that every level passes."""
        pairs = zip(self.dimensions, description, strict=True)
        return tuple(each.condition(mask) for each, mask in pairs if mask != each.full)

    def distances(self, event: int) -> Floats:
        """Return how far each event is from one."""
        return self.space.grid.distances(np.full(len(self), event), np.arange(len(self)))

    def remoteness(self, events: Ints) -> Floats:
        """Sum each of some events' distances to them all: 1 for another value, less for a near level."""
        total = np.zeros(len(events))
        for each, column in zip(self.dimensions, self.columns, strict=True):
            counts = np.bincount(cells := column.take(events), minlength=each.size + 1)
            apart = (len(events) - counts).astype(np.float64)
            if each.axis:
                levels = np.arange(each.size)
                steps = np.abs(levels[:, None] - levels) @ counts[:-1]
                apart[:-1] = steps / max(each.size - 1, 1) + counts[-1]
            total += apart.take(cells)
        return total


def are_disjoint(one: Sequence[int], other: Sequence[int]) -> bool:
    """Tell whether no point fits both of two descriptions."""
    return not all(map(int.__and__, one, other))


def _cuts(attribute: Attribute, cells: Column, most: int) -> Floats:
    """Give a level to each whole number in range, or else each value, or else to `most` equal intervals."""
    if not attribute.is_numeric:
        return np.arange(len(attribute.values) - 1, dtype=np.float64)
    values = np.unique(cells[known(cells)])
    if len(values) < 2:
        return np.empty(0)
    low, high, whole = float(values[0]), float(values[-1]), attribute.kind != "real"
    if attribute.kind == "integer" and high - low < most:
        return np.arange(low, high)
    above = np.arange(1, len(values))
    if len(values) > most:
        shares = np.arange(1, most) / most
        above = np.unique(
            np.searchsorted(values, low * (1 - shares) + high * shares).clip(1, len(values) - 1)
        )
    return cuts_before(values, above, whole)
