"""A table in memory: a NumPy array for each column."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, get_args

import numpy as np
from numpy.typing import NDArray

Kind = Literal["binary", "nominal", "ordinal", "hierarchical", "integer", "real", "date"]
KINDS: tuple[Kind, ...] = get_args(Kind)
NUMERIC: tuple[Kind, ...] = ("integer", "real", "date")

Holds = Literal["", "text", "integer", "real", "boolean"]  # what Python objects cells are

type Column = NDArray[Any]
MISSING = -1  # in a discrete column; a numeric one has NaN


@dataclass(frozen=True)
class Attribute:
    """A column's name and type.

    A discrete column is `int32`: indexes into `values`, which for an ordinal attribute run from low to high.
    A numeric column is `float64`; a date counts days from 1970.
    """

    name: str
    kind: Kind = "nominal"
    values: tuple[str, ...] = ()  # as typed; a declared domain may have some that no row has
    parents: tuple[tuple[str, str], ...] = ()  # a hierarchy: (value or node, the node above it)
    holds: Holds = field(default="", compare=False)  # of a target that came from a frame

    @property
    def is_numeric(self) -> bool:
        """Whether its cells are numbers, and not indexes into `values`."""
        return self.kind in NUMERIC

    @cached_property
    def codes(self) -> dict[str, int]:
        """The index of each value."""
        return {value: code for code, value in enumerate(self.values)}

    @cached_property
    def nodes(self) -> dict[str, frozenset[int]]:
        """Each inner node of the hierarchy, with the values at or below it.

        >>> Attribute("x", "hierarchical", ("a", "b", "c"), (("a", "ab"), ("b", "ab"))).nodes
        {'ab': frozenset({0, 1})}
        """
        above = dict(self.parents)
        below: dict[str, set[int]] = {node: set() for node in above.values()}
        for code, value in enumerate(self.values):
            node: str | None = value
            for _ in range(len(above) + 1):  # an edited header may have a cycle
                if node is None:
                    break
                if node in below:
                    below[node].add(code)
                node = above.get(node)
        return {node: frozenset(codes) for node, codes in below.items()}


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    """Rows to learn from or to predict. Its arrays are shared with other tables, so never write to them.

    A learner is given at least one row, a class in each, and weights above 0.
    """

    attributes: tuple[Attribute, ...]  # without the target
    columns: tuple[Column, ...]
    target: Attribute
    classes: Column  # the target's column
    weights: NDArray[np.float64]
    numbers: NDArray[np.int64]  # each row's place in its source, from 1
    notes: tuple[str, ...] = ()  # what the reader decided and the user should know

    @staticmethod
    def of(
        attributes: Sequence[Attribute],
        columns: Sequence[Any],
        target: Attribute,
        classes: Any,
        weights: Any = None,
    ) -> Table:
        """Build a table from sequences of indexes or numbers.

        >>> len(Table.of([Attribute("x", "real")], [[0.5, 2]], Attribute("y", "binary", ("a", "b")), [0, 1]))
        2
        """
        return Table(
            tuple(attributes),
            tuple(map(_as_column, attributes, columns)),
            target,
            _as_column(target, classes),
            np.ones(len(classes)) if weights is None else np.ascontiguousarray(weights, np.float64),
            np.arange(1, len(classes) + 1, dtype=np.int64),
        )

    def __len__(self) -> int:
        return len(self.classes)

    def __repr__(self) -> str:
        return f"<Table of {len(self)} rows: {self.target.name} by {len(self.attributes)} attributes>"

    def take(self, rows: NDArray[Any] | slice) -> Table:
        """Return some rows, by index, mask or slice; a slice copies nothing."""
        return replace(
            self,
            columns=tuple(column[rows] for column in self.columns),
            classes=self.classes[rows],
            weights=self.weights[rows],
            numbers=self.numbers[rows],
        )

    def class_counts(self, rows: NDArray[Any] | slice = slice(None)) -> NDArray[np.float64]:
        """Return the weight of each class among some rows, or all."""
        counts = np.bincount(self.classes[rows], self.weights[rows], len(self.target.values))
        return counts.astype(np.float64, copy=False)


def known(column: Column) -> NDArray[np.bool_]:
    """Tell, for each cell of a column, whether it has a value."""
    flags: NDArray[np.bool_] = ~np.isnan(column) if column.dtype.kind == "f" else column != MISSING
    return flags


def _as_column(attribute: Attribute, cells: Any) -> Column:
    return np.ascontiguousarray(cells, np.float64 if attribute.is_numeric else np.int32)
