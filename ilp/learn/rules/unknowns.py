"""CN4's routines for unknown values: what becomes of the training rows, and of the rules afterwards."""

from dataclasses import replace
from typing import Literal

import numpy as np

from ilp.data.tables.table import Column, Table, known
from ilp.errors import IlpError
from ilp.learn.arrays import Floats
from ilp.learn.tabular.conditions import Condition, Interval, NoneOf, OneOf, OrMissing, Within, passes
from ilp.learn.tabular.hypothesis import Hypothesis
from ilp.learn.tabular.rules import DecisionList, VotingSet

Routine = Literal["value", "ignore", "commonest", "fraction", "random", "any", "fail"]
FILLING = ("commonest", "fraction", "random")
_FRACTIONS = 10


def prepared(table: Table, routine: Routine, seed: int) -> Table:
    """Return the rows to learn from."""
    complete = np.ones(len(table), np.bool_)
    for cells in table.columns:
        complete &= known(cells)
    if complete.all() or routine not in ("ignore", *FILLING):
        return table
    if routine == "ignore":
        if not complete.any():
            raise IlpError("every row has a missing cell, so unknown=ignore leaves nothing to learn from")
        return table.take(complete)
    if routine == "commonest":
        typical = _typical_row(table).columns
        columns = (
            np.where(known(cells), cells, usual) for cells, usual in zip(table.columns, typical, strict=True)
        )
        return replace(table, columns=tuple(columns))
    parts = _FRACTIONS if routine == "fraction" else 1
    copies = np.where(complete, 1, parts)
    rows = np.repeat(np.arange(len(table)), copies)
    chance = np.random.default_rng(seed)
    drawn = tuple(_drawn(cells, table.weights, cells[rows], parts, chance) for cells in table.columns)
    return replace(table.take(rows), columns=drawn, weights=(table.weights / copies)[rows])


def filled_in(hypothesis: Hypothesis, table: Table) -> Hypothesis:
    """Let a missing cell pass the tests that its column's commonest value, or median, passes."""
    assert isinstance(hypothesis, DecisionList | VotingSet)
    typical = _typical_row(table)

    def widened(condition: Condition) -> Condition:
        if isinstance(condition, OneOf | NoneOf | Within | Interval) and passes(condition, typical)[0]:
            return OrMissing(condition)
        return condition

    rules = (replace(rule, conditions=tuple(map(widened, rule.conditions))) for rule in hypothesis.rules)
    return replace(hypothesis, rules=tuple(rules))


def _typical_row(table: Table) -> Table:
    columns = []
    for attribute, cells in zip(table.attributes, table.columns, strict=True):
        present = known(cells)
        if not present.any():
            columns.append(cells[:1])
        elif attribute.is_numeric:
            columns.append(_quantiles(cells, table.weights, np.array([0.5])))
        else:
            columns.append(
                np.array([np.bincount(cells[present], table.weights[present]).argmax()], cells.dtype)
            )
    return replace(table.take(slice(1)), columns=tuple(columns))


def _drawn(cells: Column, weights: Floats, copies: Column, parts: int, chance: np.random.Generator) -> Column:
    """Fill the gaps in a column's copy; the `parts` of one row each draw from another part of its values."""
    gaps = np.flatnonzero(~known(copies))
    if 0 < len(gaps) < len(copies):
        strata = chance.permuted(np.arange(len(gaps)).reshape(-1, parts) % parts, axis=1).ravel()
        copies[gaps] = _quantiles(cells, weights, (strata + chance.random(len(gaps))) / parts)
    return copies


def _quantiles(cells: Column, weights: Floats, shares: Floats) -> Column:
    present = known(cells)
    return np.asarray(
        np.quantile(cells[present], shares, weights=weights[present], method="inverted_cdf"), cells.dtype
    )
