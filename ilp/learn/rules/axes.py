"""The ways to sort a table's rows into bins, and to turn a set of bins back into conditions."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal

import numpy as np
from numpy.typing import NDArray

from ilp.data.tables.table import Attribute, Column, Table, known
from ilp.learn.arrays import Floats, Ints, first_bits, to_rows
from ilp.learn.rules.kernels import cutting
from ilp.learn.tabular.conditions import (
    Compare,
    Condition,
    Interval,
    Missing,
    NoneOf,
    OneOf,
    Within,
    passes,
)

type Bins = NDArray[np.uint16]
MOST_BINS = 65_000


@dataclass(frozen=True, eq=False)
class RangeAxis:
    """A numeric or ordinal column, cut at thresholds: bin i ends with `cuts[i]`."""

    column: int
    cuts: Floats
    ordered: ClassVar[bool] = True

    @property
    def missing_bin(self) -> int:
        """The bin of the missing cells, which is the last."""
        return len(self.cuts) + 1

    def bins(self, table: Table) -> Bins:
        """Return each row's bin."""
        cells, bins = table.columns[self.column], np.empty(len(table), np.uint16)
        if not table.attributes[self.column].is_numeric:
            cells = np.where(known(cells), cells, np.nan)
        cutting.sort_into_bins(np.ascontiguousarray(cells).data, self.cuts.data, bins.data)
        return bins

    def condition(self, mask: int) -> Condition:
        """Return the test for a run of bins, or for the last alone."""
        if mask >> self.missing_bin:
            return Missing(self.column)
        first, last = (mask & -mask).bit_length() - 1, mask.bit_length() - 1
        low = float(self.cuts[first - 1]) if first else -math.inf
        return Interval(self.column, low, float(self.cuts[last]) if last < len(self.cuts) else math.inf)


@dataclass(frozen=True, eq=False)
class ValueAxis:
    """A discrete column, with a bin for each group of values, and then one for all other values."""

    column: int
    attribute: Attribute
    groups: Sequence[frozenset[int]]
    ordered: ClassVar[bool] = False

    @property
    def missing_bin(self) -> int:
        """The bin of the missing cells, which is the last."""
        return len(self.groups) + 1

    def bins(self, table: Table) -> Bins:
        """Return each row's bin."""
        lookup = [len(self.groups)] * len(self.attribute.values) + [self.missing_bin]
        for number, group in enumerate(self.groups):
            for code in group:
                lookup[code] = number
        return np.array(lookup, np.uint16).take(table.columns[self.column])

    def condition(self, mask: int) -> Condition:
        """Return the test for a set of bins, or for the last alone."""
        if mask >> self.missing_bin:
            return Missing(self.column)
        if mask >> len(self.groups):
            return NoneOf(self.column, self._codes(first_bits(len(self.groups)) & ~mask))
        codes = self._codes(mask)
        nodes = (node for node, below in self.attribute.nodes.items() if below == codes and len(codes) > 1)
        node = next(nodes, None)
        return OneOf(self.column, codes) if node is None else Within(self.column, node)

    def _codes(self, mask: int) -> frozenset[int]:
        if mask.bit_count() == 1:
            return self.groups[mask.bit_length() - 1]
        return frozenset().union(*(self.groups[number] for number in to_rows(mask).tolist()))


@dataclass(frozen=True, eq=False)
class PairAxis:
    """Two columns: bin 0 has the rows in which they are related, and bin 1 those in which they are not."""

    column: int
    relation: Literal["=", "<"]
    other: int
    ordered: ClassVar[bool] = True
    missing_bin: ClassVar[int] = 2

    def bins(self, table: Table) -> Bins:
        """Return each row's bin."""
        bins = np.full(len(table), self.missing_bin, np.uint16)
        bins -= passes(self.condition(0b01), table) * np.uint16(2) + passes(self.condition(0b10), table)
        return bins

    def condition(self, mask: int) -> Condition:
        """Return the test for bin 0 or for bin 1."""
        if mask == 0b01:
            return Compare(self.column, self.relation, self.other)
        if self.relation == "=":
            return Compare(self.column, "!=", self.other)
        return Compare(self.other, "<=", self.column)


type Axis = RangeAxis | ValueAxis | PairAxis


def column_axes(table: Table, operators: frozenset[str], most_cuts: int) -> list[Axis]:
    """Return the axes for the tests on single columns; a hierarchy has one for each of its levels."""
    axes: list[Axis] = []
    for column, (attribute, cells) in enumerate(zip(table.attributes, table.columns, strict=True)):
        if attribute.is_numeric or (attribute.kind == "ordinal" and "range" in operators):
            whole = attribute.kind != "real"
            cuts = boundaries(cells, table.classes, most_cuts if "range" in operators else 0, whole)
            axes.append(RangeAxis(column, cuts))
        else:
            counts = np.bincount(cells + 1, minlength=1)[1:]
            codes = np.sort(np.argsort(-counts, kind="stable")[: min(np.count_nonzero(counts), MOST_BINS)])
            axes.extend(ValueAxis(column, attribute, level) for level in _levels(attribute, codes.tolist()))
    return axes


def boundaries(cells: Column, classes: Column, most: int, whole: bool = False) -> Floats:
    """Return thresholds between neighbouring values that are not all of one class, evenly thinned to `most`.

    >>> boundaries(np.array([40.0, 48, 60, 72, 80, 90]), np.array([0, 0, 1, 1, 1, 0]), 10).tolist()
    [54.0, 85.0]
    """
    if not (present := known(cells)).all():
        cells, classes = cells[present], classes[present]
    if not len(cells) or not most:
        return np.empty(0)
    order = np.argsort(cells)
    values, places = cells.take(order).astype(np.float64, copy=False), np.empty(len(cells) + 1, np.int64)
    count = cutting.class_changes(
        values.data, classes.take(order).astype(np.int32, copy=False).data, places.data
    )
    kept = np.linspace(0, count - 1, most).round().astype(np.int64) if count > most else slice(count)
    return cuts_before(values, places[kept], whole)


def cuts_before(values: Floats, places: Ints, whole: bool) -> Floats:
    """Return a threshold before each of some places, from 1 up, among sorted values."""
    cuts = np.empty(len(places))
    cutting.cut_before(values.data, places.data, whole, cuts.data)
    return cuts


def _levels(attribute: Attribute, codes: Sequence[int]) -> list[list[frozenset[int]]]:
    """Group values by their ancestor at each depth of a hierarchy, from the top, and last each by itself."""
    levels = []
    chains = {  # a value's ancestors, from the top
        code: sorted((below for below in attribute.nodes.values() if code in below), key=len, reverse=True)
        for code in (codes if attribute.parents else ())
    }
    for depth in range(max(map(len, chains.values()), default=0)):
        nodes = dict.fromkeys(chain[depth] for chain in chains.values() if depth < len(chain))
        loose = [frozenset([code]) for code, chain in chains.items() if depth >= len(chain)]
        levels.append([*nodes, *loose])
    return [*levels, [frozenset([code]) for code in codes]]
