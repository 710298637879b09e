"""Places a rule's thresholds among the rows' own values, where the grid's cuts were too few to hit them."""

import math
from dataclasses import replace

import numpy as np

from ilp.learn.arrays import Floats
from ilp.learn.rules.axes import RangeAxis
from ilp.learn.rules.complexes import merged
from ilp.learn.rules.fitter import SLACK, Draft
from ilp.learn.rules.grid import MOST_CUTS, Grid
from ilp.learn.tabular.conditions import Condition, Interval
from ilp.learn.tabular.thresholds import between


def sharpened(grid: Grid, rule: Draft, stake: int) -> tuple[Condition, ...]:
    """Return a rule's conditions, each threshold moved within the two bins beside it if that gains rows."""
    tests, conditions = list(merged(rule.tests).items()), list(grid.conditions(rule.tests))
    table = grid.table
    for place, (test, condition) in enumerate(zip(tests, conditions, strict=True)):
        axis = grid.axes[test[0]]
        if isinstance(axis, RangeAxis) and len(axis.cuts) == MOST_CUTS and isinstance(condition, Interval):
            rows = grid.cells.listed(grid.covered(tests[:place] + tests[place + 1 :], stake))
            cells = table.columns[axis.column][rows].astype(np.float64)
            gains = np.where(table.classes[rows] == rule.label, 1, -1) * table.weights[rows]
            whole = table.attributes[axis.column].kind != "real"
            low = _moved(condition.low, axis.cuts, cells, -gains, whole)
            high = _moved(condition.high, axis.cuts, cells, gains, whole)
            conditions[place] = replace(condition, low=low, high=high) if low < high else condition
    return tuple(conditions)


def _moved(cut: float, cuts: Floats, cells: Floats, gains: Floats, whole: bool) -> float:
    """Return the threshold near `cut` that has the greatest sum of gains at or below it."""
    if math.isinf(cut):
        return cut
    place = int(np.searchsorted(cuts, cut))
    start, _, stop = np.concatenate([[-np.inf], cuts, [np.inf]])[place : place + 3]
    near = (cells > start) & (cells <= stop)
    values, places = np.unique(cells[near], return_inverse=True)
    below = np.cumsum(np.bincount(places, gains[near]))[:-1]
    if not len(below) or below.max() <= gains[near & (cells <= cut)].sum() + SLACK:
        return cut
    best = int(below.argmax())
    return between(values.item(best), values.item(best + 1), whole)
