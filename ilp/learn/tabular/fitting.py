"""Runs a learner on a table, and counts what its rules do on those rows."""

from collections.abc import Mapping, Sequence
from dataclasses import fields
from functools import cache
from itertools import accumulate, pairwise
from numbers import Integral, Real
from os import PathLike
from typing import Any, Literal, NamedTuple, get_args, get_origin, get_type_hints

import numpy as np

from ilp.collector import building
from ilp.data.tables.table import Table
from ilp.errors import IlpError
from ilp.learn.arrays import Floats, Ints, grouped
from ilp.learn.tabular.hypothesis import Hypothesis, Learned, Settings, TableLearner
from ilp.learn.watch import Watch


class Tally(NamedTuple):
    """The training rows on which a rule has a say, and the weight of each class among them."""

    rows: Ints  # as they are numbered in the source
    weight: float
    counts: Floats | None  # None where the target is a number
    label: int | None


class Assessment(NamedTuple):
    """What a hypothesis does on the rows that it was learned from."""

    tallies: list[Tally]
    score: float  # how many rows it gets right, or for a numeric target its root mean squared error


class Fitted:
    """A finished hypothesis. Its training rows are kept until it is assessed on them, which may be never."""

    def __init__(self, learned: Learned, table: Table) -> None:
        self.learned = learned._replace(hypothesis=learned.hypothesis.finished(table))
        self.attributes, self.target, self.rows = table.attributes, table.target, len(table)
        self._training: Table | Assessment = table

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_training": self.assess()}

    def assess(self) -> Assessment:
        """Classify the training rows, once, and let go of them."""
        if isinstance(table := self._training, Assessment):
            return table
        hypothesis = self.learned.hypothesis
        predicted, coverage = hypothesis.assess(table)
        if table.target.is_numeric:
            score = float(np.sqrt(np.mean((predicted - table.classes) ** 2)))
        else:
            score = int(np.count_nonzero(predicted == table.classes))
        self._training = found = Assessment(_tallies(hypothesis, table, predicted, coverage), score)
        return found


def fit(learner: TableLearner, table: Table, settings: Settings, watch: Watch) -> Fitted:
    """Learn a hypothesis, and finish it."""
    with building():
        return Fitted(learner(table, settings, watch), table)


def _tallies(
    hypothesis: Hypothesis, table: Table, predicted: Ints, coverage: list[Ints] | None
) -> list[Tally]:
    if coverage is None:
        fired = hypothesis.fired(table)
        coverage = grouped(fired, int(fired.max()) + 1)
    # A tree has many small rules, so all are counted at once.
    rows, sizes = np.concatenate([np.empty(0, np.int64), *coverage]), list(map(len, coverage))
    rule, width = np.repeat(np.arange(len(sizes)), sizes), len(table.target.values)
    numbers, weights = table.numbers[rows], table.weights[rows]
    own = [numbers[start:end] for start, end in pairwise(accumulate(sizes, initial=0))]
    totals = np.bincount(rule, weights, len(sizes)).tolist()
    if table.target.is_numeric:
        return [Tally(*each, None, None) for each in zip(own, totals, strict=True)]
    counts = np.bincount(rule * width + table.classes[rows], weights, len(sizes) * width).reshape(-1, width)
    labels: Sequence[int | None] = hypothesis.labels() or [
        int(np.bincount(predicted[each]).argmax()) if len(each) else None for each in coverage
    ]
    return list(map(Tally, own, totals, counts.astype(np.float64, copy=False), labels))


@cache
def settings_of(learner: TableLearner) -> type[Settings]:
    """Return the class of a learner's settings, which is the annotation of its second parameter."""
    hints = get_type_hints(learner).values()
    return next(each for each in hints if isinstance(each, type) and issubclass(each, Settings))


@cache
def setting_types(kind: type[Settings]) -> dict[str, tuple[Any, bool]]:
    """Return each setting's type, or the tuple of its choices, and whether it may be None."""
    hints, types = get_type_hints(kind), {}
    for each in fields(kind):
        hint = hints[each.name]
        optional = get_origin(hint) is not Literal and type(None) in get_args(hint)
        hint = next(part for part in get_args(hint) if part is not type(None)) if optional else hint
        types[each.name] = get_args(hint) if get_origin(hint) is Literal else hint, optional
    return types


def make_settings[S: Settings](kind: type[S], given: Mapping[str, Any]) -> S:
    """Build a method's settings, naming any that it does not have or that is of the wrong type."""
    types = setting_types(kind)  # type: ignore[arg-type]
    if unknown := [name for name in given if name not in types]:
        raise IlpError(f"unknown setting {unknown[0]}; this method has {', '.join(types)}")
    return kind(**{name: _checked(name, value, *types[name]) for name, value in given.items()})


def _checked(name: str, value: Any, wanted: Any, optional: bool) -> Any:
    if value is None and optional:
        return None
    if isinstance(wanted, tuple):
        if value not in wanted:
            raise IlpError(f"{name} must be one of {', '.join(map(str, wanted))}, not {value!r}")
        return value
    is_flag = isinstance(value, bool | np.bool_)
    accepted = {
        bool: (is_flag, "true or false"),
        int: (isinstance(value, Integral) and not is_flag, "a whole number"),
        float: (isinstance(value, Real) and not is_flag, "a number"),
        str: (isinstance(value, str | Integral | PathLike), "text"),
    }
    fits, meaning = accepted[wanted]
    if not fits:
        raise IlpError(f"{name} must be {meaning}, not {value!r}")
    return str(value).lower() if wanted is str and is_flag else wanted(value)
