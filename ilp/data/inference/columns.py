"""Relations as columns of the engine's codes, with the few statistics that inference looks at."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ilp.data.task import MISSING
from ilp.engine.engine import Engine
from ilp.logic.terms import CONS, NIL, Indicator, Number, Struct, Term, indicator

type Codes = NDArray[np.int64]
_SAMPLE = 32
_LIST = Indicator(CONS, 2)


def distinct(codes: Codes) -> Codes:
    """Return each code once, in increasing order; sorting is several times faster than `np.unique`."""
    codes = np.sort(codes)
    return codes[np.concatenate(([True], codes[1:] != codes[:-1]))] if len(codes) else codes


def union(parts: Sequence[Codes]) -> Codes:
    """Return each code of any part once."""
    return distinct(np.concatenate([np.empty(0, np.int64), *parts]))


def share(values: Codes, among: Codes) -> float:
    """Return the fraction of some distinct codes that is among others, which are sorted."""
    if not (len(values) and len(among)):
        return 0.0
    return float(np.mean(among[np.searchsorted(among, values) % len(among)] == values))


def spread(values: Codes, count: int = _SAMPLE) -> list[int]:
    """Return at most `count` codes, evenly spaced."""
    chosen: list[int] = values[np.linspace(0, len(values) - 1, min(count, len(values)), dtype=int)].tolist()
    return chosen


class Column:
    """One argument of a relation."""

    def __init__(self, table: Table, position: int, codes: ArrayLike, engine: Engine) -> None:
        self.table = table
        self.position = position
        self.codes: Codes = np.asarray(codes, dtype=np.int64)
        values = distinct(self.codes)
        self.values: Codes = values[values != engine.code(MISSING)]
        sample = list(map(engine.term, spread(self.values)))
        shapes = {_shape(term) for term in sample}
        self.shape = shapes.pop() if len(shapes) == 1 else None  # the functor of every value
        kinds = set(map(type, sample))
        if kinds <= {int, float}:
            sample = list(map(engine.term, self.values.tolist()))
            kinds = set(map(type, sample))
        self.is_numeric = bool(kinds) and all(issubclass(kind, Number) for kind in kinds)
        self.is_integer = kinds == {int}
        self.numbers: list[Number] = sample if self.is_numeric else []  # type: ignore[assignment]

    @cached_property
    def range(self) -> tuple[Number, Number]:
        """The least and the greatest value of a numeric column."""
        return min(self.numbers), max(self.numbers)

    @property
    def repetition(self) -> float:
        """How many rows a value has, on average."""
        return len(self.codes) / max(len(self.values), 1)

    @cached_property
    def is_functional(self) -> bool:
        """Whether the arguments before this one determine it, as they do a measurement."""
        keys = np.zeros(len(self.codes), np.int64)
        for column in self.table.columns[: self.position]:
            keys = _combine(keys, column.codes)
        return len(distinct(keys)) == len(distinct(_combine(keys, self.codes)))


class Table:
    """The rows of a background predicate, or the examples of the target."""

    def __init__(self, predicate: Indicator, columns: Sequence[ArrayLike], engine: Engine) -> None:
        self.predicate = predicate
        self.columns = [Column(self, position, codes, engine) for position, codes in enumerate(columns)]


def _shape(term: Term) -> Indicator | None:
    return _LIST if term == NIL else indicator(term) if isinstance(term, Struct) else None


def _combine(keys: Codes, codes: Codes) -> Codes:
    """Hash a further column into the keys of some rows."""
    mixed: Codes = (keys + codes) * np.int64(0x2545F4914F6CDD1D)
    return mixed ^ (mixed >> 29)
