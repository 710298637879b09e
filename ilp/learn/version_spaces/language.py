"""The concepts of a version space: conjunctions that ask each attribute for a value, a node or nothing.

A concept is the set of its tests, with all that they imply: `shape = square` brings `shape = polygon` along.
An example is the set of the tests that it passes. So `concept <= example` says that the concept covers the
example, `a <= b` that `a` is at least as general as `b`, and `a & b` is their least general generalisation.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import starmap

import numpy as np

from ilp.data.tables.table import Attribute, Table, known
from ilp.data.tables.values import spell_number
from ilp.learn.arrays import Bools
from ilp.learn.tabular.conditions import Within, equals, passes

type Value = str | float | None  # None is "any" in a concept, and "missing" in an example
type Test = tuple[int, Value]
type Concept = frozenset[Test]

EVERYTHING: Concept = frozenset()
NOTHING: Concept = frozenset([(-1, None)])  # no example passes this test


class Language:
    """Each attribute's values as a tree, whose root None stands for any value."""

    def __init__(self, attributes: Sequence[Attribute], domains: Sequence[Sequence[Value]] = ()) -> None:
        self.attributes = tuple(attributes)
        self.domains = domains or [each.values for each in attributes]
        self._parents: list[dict[Value, Value]] = [dict(each.parents) for each in attributes]
        self._children: list[dict[Value, list[Value]]] = [{} for _ in attributes]
        for column, domain in enumerate(self.domains):
            for node in dict.fromkeys(node for value in domain for node in self.chain(column, value)):
                self._children[column].setdefault(self._parents[column].get(node), []).append(node)

    @staticmethod
    def of(table: Table) -> Language:
        """Return a table's language, in which each number is a value like any other."""
        domains = [
            np.unique(cells[known(cells)]).tolist() if attribute.is_numeric else attribute.values
            for attribute, cells in zip(table.attributes, table.columns, strict=True)
        ]
        return Language(table.attributes, domains)

    def chain(self, column: int, value: Value) -> list[Value]:
        """Return a value and the nodes above it, without the root."""
        chain: list[Value] = []
        while value is not None and value not in chain:
            chain.append(value)
            value = self._parents[column].get(value)
        return chain

    def below(self, column: int, node: Value) -> Sequence[Value]:
        """Return what lies just below a node."""
        return self._children[column].get(node, ())

    def nodes(self, column: int) -> list[Value]:
        """Return every value and inner node of an attribute."""
        return [node for children in self._children[column].values() for node in children]

    def concept(self, values: Iterable[Value]) -> Concept:
        """Return the concept, or the example, that has a value or None for each attribute."""
        return EVERYTHING.union(*starmap(self._tests, enumerate(values)))

    def examples(self, table: Table) -> Iterator[Concept]:
        """Yield a table's rows."""
        columns = [
            np.where(known(cells), cells.astype(object), np.array(None))
            if attribute.is_numeric
            else np.array([*attribute.values, None], object)[cells]
            for attribute, cells in zip(table.attributes, table.columns, strict=True)
        ]
        tests = [map(cache(partial(self._tests, column)), cells) for column, cells in enumerate(columns)]
        return map(EVERYTHING.union, *tests) if tests else iter([EVERYTHING] * len(table))

    def _tests(self, column: int, value: Value) -> Concept:
        return frozenset((column, node) for node in self.chain(column, value))

    def values(self, concept: Concept) -> tuple[Value, ...]:
        """Return the narrowest test that a concept makes of each attribute."""
        values: list[Value] = [None] * len(self.attributes)
        for column, node in concept - NOTHING:
            if values[column] is None or values[column] in self.chain(column, node):
                values[column] = node
        return tuple(values)

    def describe(self, concept: Concept) -> str:
        """Write a concept as textbooks do.

        >>> language = Language([Attribute("size", values=("small", "large")), Attribute("colour")])
        >>> language.describe(language.concept(["small", None]))
        '<small, ?>'
        """
        if concept == NOTHING:
            return "<nothing>"
        return f"<{', '.join(map(self.spell, range(len(self.attributes)), self.values(concept)))}>"

    def spell(self, column: int, value: Value) -> str:
        """Write a value."""
        if value is None:
            return "?"
        return value if isinstance(value, str) else spell_number(value, self.attributes[column].kind)


def admits(general: Concept, specific: Concept) -> bool:
    """Tell whether one concept is at least as general as another."""
    return specific == NOTHING or general <= specific


def passing(column: int, value: Value, table: Table) -> Bools:
    """Tell, for each row of a table, whether it passes a test."""
    attribute = table.attributes[column]
    if value is None:
        return np.ones(len(table), np.bool_)
    if not isinstance(value, str):
        return np.asarray(table.columns[column] == value)
    if value in attribute.nodes:
        return passes(Within(column, value), table)
    return passes(equals(column, attribute.codes[value]), table)
