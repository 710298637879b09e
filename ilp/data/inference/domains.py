"""Groups columns into types: identifiers by the values that they share, measurements by their ranges."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ilp.data.inference.columns import Codes, Column, Table, share, union
from ilp.logic.terms import Number

# Two columns are of one type if they share this many values, or this part of the smaller one.
_SHARED_VALUES = 3
_SHARED_PART = 0.1
_FEW_STRAYS = 100


@dataclass(eq=False)
class Domain:
    """A type, and the columns that hold its values."""

    name: str
    columns: list[Column] = field(default_factory=list)
    declared: bool = False
    measured: bool = False

    def add(self, column: Column) -> None:
        """Take in a column."""
        self.columns.append(column)
        vars(self).pop("values", None)

    @cached_property
    def values(self) -> Codes:
        """The code of each value."""
        return union([column.values for column in self.columns])

    @property
    def is_numeric(self) -> bool:
        """Whether there are values, and all are numbers."""
        filled = [column for column in self.columns if len(column.values)]
        return bool(filled) and all(column.is_numeric for column in filled)


class Typing:
    """The type of every column. One that may hold identifiers or measurements has both, in that order."""

    def __init__(
        self, tables: Sequence[Table], head: Table | None, declared: Mapping[Column, list[str]]
    ) -> None:
        self.domains: dict[str, Domain] = {}
        self.of: dict[Column, list[Domain]] = {}
        for column, names in declared.items():
            for name in names:
                self.join(self.named(name), column)
        columns = [column for table in tables for column in table.columns if column not in declared]
        examples = [column for column in (head.columns if head else []) if column not in declared]
        identifiers, measurements = _roles(columns, examples, list(declared))
        for group in _overlapping(
            [*declared, *sorted(identifiers, key=lambda each: -len(each.values))], declared
        ):
            names = declared.get(group[0], [])
            domain = self.named(names[0]) if names else self.fresh(group)
            for column in group:
                self.join(domain, column)
        for column in measurements:
            self.join(self.scale(column), column)

    def named(self, name: str) -> Domain:
        """Return a declared type."""
        return self.domains.setdefault(name, Domain(name, declared=True))

    def fresh(self, columns: Sequence[Column], measured: bool = False) -> Domain:
        """Make a type, named after a unary predicate that lists its values, or else after a column."""
        largest = max(columns, key=lambda column: (len(column.values), -len(column.table.columns)))
        predicate = largest.table.predicate
        name = predicate.name if predicate.arity == 1 else f"{predicate.name}_{largest.position + 1}"
        while name in self.domains:
            name += "_"
        return self.domains.setdefault(name, Domain(name, measured=measured))

    def join(self, domain: Domain, column: Column) -> None:
        """Put a column in a type."""
        if domain not in self.of.setdefault(column, []):
            domain.add(column)
            self.of[column].append(domain)

    def scale(self, column: Column) -> Domain:
        """Return the type of the measurements that a column can be compared with."""
        for domain in self.domains.values():
            if domain.measured and _comparable(domain.columns[0], column):
                return domain
        return self.fresh([column], measured=True)

    def place(self, column: Column) -> Domain:
        """Return the type of a rule's outputs, which never joins two types."""
        for domain in self.domains.values():
            if column.shape and any(other.shape == column.shape for other in domain.columns):
                return domain
        shares = {domain: share(column.values, domain.values) for domain in self.domains.values()}
        best = max(shares, key=shares.__getitem__, default=None)
        if best and shares[best] >= (0.9 if column.is_numeric else _SHARED_PART):
            return best
        return self.scale(column) if column.is_numeric else self.fresh([column])

    def adopt_strays(self, subject: Domain) -> None:
        """Count individuals that nothing links to the examples among the examples' type.

        Given `bird(tweety)`, `flies(tweety)` and `barks(rex)`, a closed world must say that rex is no bird.
        """
        linked = [subject]
        for domain in linked:
            tables = dict.fromkeys(column.table for column in domain.columns)
            found = (each for table in tables for column in table.columns for each in self.of[column])
            linked += [each for each in dict.fromkeys(found) if each not in linked and not each.measured]
        strays = [
            domain
            for domain in self.domains.values()
            if domain not in linked and not domain.declared and domain.is_numeric == subject.is_numeric
            if any(column.position == 0 for column in domain.columns) and not domain.measured
        ]
        if sum(len(domain.values) for domain in strays) > max(_FEW_STRAYS, len(subject.values)):
            return
        for domain in strays:
            del self.domains[domain.name]
            for column in domain.columns:
                self.of[column][0] = subject
                subject.add(column)


def _roles(
    columns: Sequence[Column], examples: Sequence[Column], declared: Sequence[Column]
) -> tuple[list[Column], list[Column]]:
    """Return the columns that may identify things, and those that may measure them.

    Integers identify where facts are about them, as first arguments, or where they refer to such.
    """
    identifiers = [
        each for each in columns if not each.is_numeric or (each.is_integer and each.position == 0)
    ]
    measurements = [each for each in columns if each.is_numeric and not each.is_integer]
    keys = [each for each in (*identifiers, *declared) if each.is_integer]
    known = union([each.values for each in keys])
    for column in columns:
        if column.is_integer and column.position > 0:
            inside = share(column.values, known)
            refers = inside >= 0.25 and (inside >= 0.5 or not column.is_functional)
            if refers:
                identifiers.append(column)
            if not (refers and _only_refers(column, inside, keys)):
                measurements.append(column)
    if any(column.is_numeric for column in examples):
        known = union([each.values for each in (*identifiers, *declared)])
    for column in examples:
        identifies = not column.is_numeric or (column.is_integer and share(column.values, known) >= 0.25)
        (identifiers if identifies else measurements).append(column)
    return identifiers, measurements


def _only_refers(column: Column, inside: float, keys: Sequence[Column]) -> bool:
    """Tell a link, which has several values for a thing or is one to one, and ranges as widely as a key."""
    is_link = not column.is_functional or (column.repetition == 1 and inside >= 0.75)
    return is_link and any(_overlap(column.range, key.range) >= 0.5 for key in keys)


def _overlap(one: tuple[Number, Number], other: tuple[Number, Number]) -> float:
    """Return the part of two ranges together that is in both."""
    try:
        whole = max(one[1], other[1]) - min(one[0], other[0])
        return float((min(one[1], other[1]) - max(one[0], other[0])) / whole) if whole else 1.0
    except OverflowError:
        return 0.0


def _comparable(one: Column, other: Column) -> bool:
    overlap = _overlap(one.range, other.range)
    return overlap >= 1 / 3 or (overlap >= 0 and share(*sorted((one.values, other.values), key=len)) >= 0.5)


def _overlapping(columns: Sequence[Column], declared: Mapping[Column, list[str]]) -> list[list[Column]]:
    """Group columns that share values or a shape, in one pass; two declared ones are never joined.

    Each value belongs to the first column that has it, so a column meets others through its values.
    """
    universe = union([column.values for column in columns])
    owners = np.full(len(universe), -1)
    leaders = list(range(len(columns)))  # union-find; the earliest column leads, so a declared one does

    def leader(index: int) -> int:
        while leaders[index] != index:
            leaders[index] = leaders[leaders[index]]
            index = leaders[index]
        return index

    shapes: dict[object, int] = {}
    for index, column in enumerate(columns):
        places = np.searchsorted(universe, column.values)
        met = owners[places]
        owners[places[met < 0]] = index
        others, counts = np.unique(met[met >= 0], return_counts=True)
        shared: dict[int, int] = {}
        for other, count in zip(others.tolist(), counts.tolist(), strict=True):
            shared[leader(other)] = shared.get(leader(other), 0) + count
        if column.shape:
            shared[shapes.setdefault(column.shape, index)] = len(column.values)
        for other in sorted(shared, key=lambda each: -shared[each]):
            first, second = sorted((leader(other), leader(index)))
            enough = shared[other] >= min(_SHARED_VALUES, _SHARED_PART * len(column.values))
            if enough and columns[second] not in declared:
                leaders[second] = first
    groups: dict[int, list[Column]] = {}
    for index, column in enumerate(columns):
        groups.setdefault(leader(index), []).append(column)
    return list(groups.values())
