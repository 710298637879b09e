"""Finds each point's nearest cases: by a k-d tree, or where that prunes little, through a screen.

The screen is a matrix product in single precision, which gives a lower bound of each squared distance. Only
the cases that it lets through are measured, so both ways find just the neighbours that a full scan would.
"""

import math

import numpy as np
from numpy.typing import NDArray

from ilp.learn.arrays import Floats, Ints
from ilp.learn.cases.kernels.index import Index
from ilp.learn.cases.kernels.points import NOMINAL, NUMBER
from ilp.learn.cases.metric import Metric

_TRIAL = 32  # points, on which the two ways are compared
_TILE = 128, 1024  # points and cases whose bounds are held at a time
_MOST_VALUES = 64  # of a nominal column in the screen
_WIDEST = 1e12  # of a scaled column in the screen, so that no sum overflows


def nearest(metric: Metric, cases: Floats, points: Floats, k: int) -> tuple[Ints, Floats]:
    """Return the places of each point's k nearest cases, and their distances before any square root."""
    index = Index(metric.ruler(), cases)
    if metric.squared and len(points) > 8 * _TRIAL:
        trial = points[:: len(points) // _TRIAL]
        _by_tree(index, trial, k)
        by_tree, index.work = index.work, 0
        screen = Screen(metric, index, points)
        if by_tree > (products := len(trial) * len(cases) * screen.cost):
            screen.nearest(trial, k)
            if by_tree > products + index.work:
                return screen.nearest(points, k)
    return _by_tree(index, points, k)


def _by_tree(index: Index, points: Floats, k: int) -> tuple[Ints, Floats]:
    places, distances = _none_yet(index, len(points), k)
    index.nearest(points.ravel().data, len(points), k, places.ravel().data, distances.ravel().data)
    return places, distances


def _none_yet(index: Index, count: int, k: int) -> tuple[Ints, Floats]:
    return np.full((count, k), len(index.rows)), np.full((count, k), np.inf)


class Screen:
    """Places rows so that no two are farther apart than by the metric; some columns may be left out."""

    def __init__(self, metric: Metric, index: Index, points: Floats) -> None:
        self.index, self.cases = index, np.reshape(index.cells, (len(index.rows), len(metric.gauges)))
        self.numbers: list[tuple[int, float, float]] = []  # a column, its middle and its scale
        self.words: list[tuple[int, int, float]] = []  # a column, how many values it has, and its scale
        lows = np.fmin(np.fmin.reduce(self.cases), np.fmin.reduce(points)).tolist()
        highs = np.fmax(np.fmax.reduce(self.cases), np.fmax.reduce(points)).tolist()
        has_gaps = np.isnan(self.cases).any(axis=0) | np.isnan(points).any(axis=0)
        for at, (kind, (_, weight, unit)) in enumerate(zip(metric.kinds, metric.gauges, strict=True)):
            spread, scale = (highs[at] - lows[at]) / unit, math.sqrt(weight)
            if kind == NOMINAL and highs[at] < _MOST_VALUES:
                self.words.append((at, int(highs[at]) + 1, scale / math.sqrt(2)))
            elif kind == NUMBER and spread * max(scale, 1) < _WIDEST and (spread < 2 or not has_gaps[at]):
                self.numbers.append((at, (lows[at] + highs[at]) / 2, scale / unit))  # a gap lies midway
        self.width = len(self.numbers) + sum(size for _, size, _ in self.words)
        self.cost = 0.5 + self.width / 40  # of a bound, where measuring one cell costs 1

    def nearest(self, points: Floats, k: int) -> tuple[Ints, Floats]:
        """Return each point's nearest cases. These are taken in a scattered order, to find near ones soon."""
        order = np.argsort(np.arange(len(self.cases)) * 0.6180339887 % 1)
        places, distances = _none_yet(self.index, len(points), k)
        left, right = self._placed(points), self._placed(self.cases[order])
        left[:, :-2] *= -2
        left[:, [-2, -1]] = left[:, [-1, -2]]  # so that a product is |p|^2 - 2 p.c + |c|^2
        rows, columns = _TILE
        for start in range(0, len(points), rows):
            some = slice(start, start + rows)
            given = points[some].ravel().data, k, places[some].ravel().data, distances[some].ravel().data
            for first in range(0, len(order), columns):
                bounds = left[some] @ right[first : first + columns].T
                self.index.sift(*given, order[first : first + columns].data, bounds.ravel().data)
        return places, distances

    def _placed(self, points: Floats) -> NDArray[np.float32]:
        """Return each point's coordinates, its squared length less the most that rounding adds, and 1."""
        placed, start = np.ones((len(points), self.width + 2), np.float32), len(self.numbers)
        for at, (column, middle, scale) in enumerate(self.numbers):
            placed[:, at] = np.nan_to_num((points[:, column] - middle) * scale)
        for column, size, scale in self.words:
            placed[:, start : start + size] = (points[:, column, None] == np.arange(size)) * scale
            start += size
        squares = np.square(placed[:, :-2], dtype=np.float64).sum(axis=1)
        placed[:, -2] = squares * (1 - (self.width + 8) * 2.0**-22) - 1e-30
        return placed
