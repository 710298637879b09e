"""Takes out of a rule whatever adds nothing to it."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from itertools import accumulate
from operator import and_

from ilp.data.tables.table import Attribute, Table
from ilp.data.tables.values import SECONDS
from ilp.learn.arrays import first_bits, to_bits
from ilp.learn.tabular.conditions import (
    Compare,
    Condition,
    Interval,
    Missing,
    NoneOf,
    OneOf,
    OrMissing,
    Within,
    codes_of,
    passes,
)

_CACHE = 1 << 28  # bits


def merged(conditions: Iterable[Condition], attributes: Sequence[Attribute]) -> tuple[Condition, ...] | None:
    """Return the same conjunction with one condition for each column, or None if nothing can pass it.

    >>> merged([Interval(0, 1), Interval(0, 2, 9)], [Attribute("x", "real")])
    (Interval(column=0, low=2, high=9),)
    """
    groups: dict[int, list[Condition]] = {}
    comparisons: dict[Compare, None] = {}
    for condition in conditions:
        if isinstance(condition, Compare):
            comparisons[condition] = None
        else:
            groups.setdefault(condition.column, []).append(condition)
    compared = {column for each in comparisons for column in (each.column, each.other)}
    simple: list[Condition] = []
    for column, group in groups.items():
        if len(group) == 1 and not compared and _is_simple(group[0], attributes[column]):
            simple += group
            continue
        tests = [each.test if isinstance(each, OrMissing) else each for each in group]
        test = _intersection(tests, column, attributes[column])
        is_trivial = test in (Interval(column), NoneOf(column, frozenset()))
        if column not in compared and all(isinstance(each, Missing | OrMissing) for each in group):
            simple += [Missing(column)] if test is None else [] if is_trivial else [OrMissing(test)]
        elif test is None:
            return None
        elif not (is_trivial and column in compared):
            simple.append(test)
    return (*simple, *comparisons)


def _is_simple(test: Condition, attribute: Attribute) -> bool:
    """Tell the commonest tests, which merging would leave as they are."""
    if isinstance(test, Interval):
        return attribute.is_numeric and test.low < test.high
    return isinstance(test, OneOf) and bool(test.codes)


def _intersection(
    tests: Sequence[Condition], column: int, attribute: Attribute
) -> OneOf | NoneOf | Within | Interval | None:
    """Return the test of the values that pass all of some tests, if any do."""
    if any(isinstance(each, Missing) for each in tests):
        return None
    if attribute.is_numeric:
        low = max(each.low for each in tests if isinstance(each, Interval))
        high = min(each.high for each in tests if isinstance(each, Interval))
        return Interval(column, low, high) if low < high else None
    barred = frozenset[int]().union(*[each.codes for each in tests if isinstance(each, NoneOf)])
    allowed = [codes_of(each, attribute) for each in tests if isinstance(each, OneOf | Within | Interval)]
    if not allowed:
        return NoneOf(column, barred)
    codes = frozenset.intersection(*allowed) - barred
    nodes = [each for each in tests if isinstance(each, Within) and codes_of(each, attribute) == codes]
    return None if not codes else nodes[0] if nodes else OneOf(column, codes)


class Tidier:
    """Simplifies the rules that were learned from one table, and leaves each covering the same rows of it."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.rows: Callable[[Condition], int] = lru_cache(_CACHE // (len(table) + 1) + 8)(
            partial(_rows, table)
        )
        self._bounds: dict[tuple[int, float], float] = {}

    def tidied(self, conditions: Iterable[Condition]) -> tuple[Condition, ...] | None:
        """Return conditions merged, and with readable thresholds; None if nothing can pass them."""
        return merged(map(self._rounded, conditions), self.table.attributes)

    def needed(self, conditions: Sequence[Condition]) -> tuple[Condition, ...]:
        """Drop, from the last to the first, each condition or bound that the others imply on these rows."""
        tests = [half for each in conditions for half in self._halves(each)]
        before = list(accumulate(map(self.rows, tests), and_, initial=first_bits(len(self.table))))
        kept, after = [], before[0]
        for place in reversed(range(len(tests))):
            if before[place] & after != before[-1]:
                kept.append(tests[place])
                after &= self.rows(tests[place])
        if len(kept) == len(tests):
            return tuple(conditions)
        return merged(reversed(kept), self.table.attributes) or ()

    def _halves(self, test: Condition) -> list[Condition]:
        if isinstance(test, Interval) and math.isfinite(test.low) and math.isfinite(test.high):
            return [Interval(test.column, low=test.low), Interval(test.column, high=test.high)]
        return [test]

    def _rounded(self, test: Condition) -> Condition:
        if isinstance(test, OrMissing) and isinstance(inner := self._rounded(test.test), Interval):
            return OrMissing(inner)
        if isinstance(test, Interval) and self.table.attributes[test.column].is_numeric:
            return Interval(
                test.column, self.bound(test.column, test.low), self.bound(test.column, test.high)
            )
        return test

    def bound(self, column: int, bound: float) -> float:
        """Return a threshold that splits the rows alike, without a float's noise; a whole day if it can."""
        if (column, bound) not in self._bounds:
            cells, choices = self.table.columns[column], [float(f"{bound:.{digits}g}") for digits in (7, 12)]
            if math.isfinite(bound) and self.table.attributes[column].kind == "date":
                second = round(bound * SECONDS)
                choices = [float(math.floor(bound)), second / SECONDS, (second - 1) / SECONDS]
            harmless = (
                each
                for each in choices
                if each == bound or not ((cells > min(each, bound)) & (cells <= max(each, bound))).any()
            )
            self._bounds[column, bound] = next(harmless, float(bound))
        return self._bounds[column, bound]


def _rows(table: Table, condition: Condition) -> int:
    return to_bits(passes(condition, table))
