"""The tests that a rule makes of a row. A missing cell passes none but `Missing` and `OrMissing`."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ilp.data.tables.table import Attribute, Table, known
from ilp.data.tables.values import spell_number
from ilp.learn.arrays import Bools


@dataclass(frozen=True, slots=True)
class OneOf:
    """A discrete cell is one of some values; with one value, this is equality."""

    column: int
    codes: frozenset[int]


@dataclass(frozen=True, slots=True)
class NoneOf:
    """A discrete cell is known and is none of some values; a value never seen in training passes."""

    column: int
    codes: frozenset[int]


@dataclass(frozen=True, slots=True)
class Within:
    """A cell lies at or below a node of its attribute's hierarchy."""

    column: int
    node: str


@dataclass(frozen=True, slots=True)
class Interval:
    """`low < cell <= high`, of a numeric cell or of an ordinal value's index."""

    column: int
    low: float = -math.inf
    high: float = math.inf


@dataclass(frozen=True, slots=True)
class Missing:
    """A cell has no value."""

    column: int


@dataclass(frozen=True, slots=True)
class OrMissing:
    """A cell passes a test or has no value."""

    test: OneOf | NoneOf | Within | Interval

    @property
    def column(self) -> int:
        """The column that it tests."""
        return self.test.column


@dataclass(frozen=True, slots=True)
class Compare:
    """Two cells are known and related: discrete ones by `=` or `!=`; two numbers, or two dates, by any."""

    column: int
    relation: Literal["=", "!=", "<", "<="]
    other: int


type Condition = OneOf | NoneOf | Within | Interval | Missing | OrMissing | Compare

_RELATIONS: dict[str, np.ufunc] = {"=": np.equal, "!=": np.not_equal, "<": np.less, "<=": np.less_equal}


def equals(column: int, code: int) -> OneOf:
    """Return the test that a discrete cell has one value."""
    return OneOf(column, frozenset([code]))


def codes_of(condition: OneOf | Within | Interval, attribute: Attribute) -> frozenset[int]:
    """Return the values of a discrete attribute that pass a test."""
    match condition:
        case OneOf(_, codes):
            return codes
        case Within(_, node):
            return attribute.nodes[node]
        case Interval(_, low, high):
            return frozenset(code for code in range(len(attribute.values)) if low < code <= high)


def passes(condition: Condition, table: Table) -> Bools:
    """Tell, for each row, whether it passes a test."""
    attribute, cells = table.attributes[condition.column], table.columns[condition.column]
    if isinstance(condition, Missing):
        return ~known(cells)
    if isinstance(condition, OrMissing):
        return ~known(cells) | passes(condition.test, table)
    if isinstance(condition, Compare):
        return _related(condition, table)
    if isinstance(condition, Interval) and attribute.is_numeric:
        return (cells > condition.low) & (cells <= condition.high)
    if isinstance(condition, OneOf) and len(condition.codes) == 1:
        equal: Bools = cells == int(*condition.codes)
        return equal
    allowed = np.full(len(attribute.values) + 1, isinstance(condition, NoneOf))
    allowed[-1] = False  # where MISSING points
    if isinstance(condition, NoneOf):
        allowed[list(condition.codes)] = False
    else:
        allowed[list(codes_of(condition, attribute))] = True
    passing: Bools = allowed.take(cells)
    return passing


def _related(condition: Compare, table: Table) -> Bools:
    left, right = table.columns[condition.column], table.columns[condition.other]
    both = known(left) & known(right)
    if not table.attributes[condition.column].is_numeric:
        codes = table.attributes[condition.column].codes
        right = np.array([*(codes.get(each, -1) for each in table.attributes[condition.other].values), -1])[
            right
        ]
    related: Bools = _RELATIONS[condition.relation](left, right)
    return both & related


def covers(conditions: Iterable[Condition], table: Table) -> Bools:
    """Tell, for each row, whether it passes all of some tests."""
    flags = np.ones(len(table), np.bool_)
    for condition in conditions:
        flags &= passes(condition, table)
    return flags


def describe(conditions: Iterable[Condition], attributes: Sequence[Attribute]) -> str:
    """Write a conjunction for a trace.

    >>> describe([equals(0, 1), Interval(1, 70)], [Attribute("a", values=("x", "y")), Attribute("b", "real")])
    'a = y and b > 70'
    """
    return " and ".join(_describe(each, attributes) for each in conditions) or "true"


def _describe(condition: Condition, attributes: Sequence[Attribute]) -> str:
    attribute = attributes[condition.column]
    name = attribute.name
    match condition:
        case OrMissing(test):
            return f"({_describe(test, attributes)} or missing)"
        case Compare(_, relation, other):
            return f"{name} {relation} {attributes[other].name}"
        case Missing():
            return f"{name} is missing"
        case Within(_, node):
            return f"{name} is a {node}"
        case Interval(_, low, high) if attribute.is_numeric:
            bounds = [(sign, bound) for sign, bound in ((">", low), ("<=", high)) if math.isfinite(bound)]
            tests = [f"{name} {sign} {spell_number(bound, attribute.kind)}" for sign, bound in bounds]
            return " and ".join(tests) or f"{name} is known"
        case NoneOf(_, codes):
            one, many = "!=", "not in"
        case _:
            one, many, codes = "=", "in", codes_of(condition, attribute)
    values = [attribute.values[code] for code in sorted(codes)]
    return f"{name} {one} {values[0]}" if len(values) == 1 else f"{name} {many} {{{', '.join(values)}}}"
