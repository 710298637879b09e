"""Naive Bayes (Mitchell 1997, chapter 6): attributes are taken to be independent once the class is known.

All that it needs of the rows are sums, so it can take them a batch at a time.
"""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ilp.data.tables.table import Attribute, Table, known
from ilp.learn.arrays import Floats
from ilp.learn.bayes.decision import smoothed
from ilp.learn.bayes.naive_hypothesis import HUGE, Chances, Independent, Normals
from ilp.learn.bayes.states import States
from ilp.learn.bayes.steps import LikelihoodStep, NormalStep, PriorStep
from ilp.learn.tabular.hypothesis import Learned, Settings, setting
from ilp.learn.watch import Watch

_ROUNDING = 1 / 12  # the variance that rounding to a whole number hides


@dataclass(frozen=True, kw_only=True)
class CountingSettings(Settings):
    """The settings of whatever estimates probabilities from counts."""

    smoothing: float = setting(1.0, "Added to each count: 1 is Laplace's rule, and 0 gives the frequencies.")
    bins: int | None = setting(None, "Cut numbers into so many equal bins, not where the classes part.")

    def __post_init__(self) -> None:
        self.require("smoothing", 0, 1e15)
        self.require("bins", 2, 10_000)


@dataclass(frozen=True, kw_only=True)
class NaiveBayesSettings(CountingSettings):
    """The settings of naive Bayes."""

    numeric: Literal["normal", "intervals"] = setting(
        "normal", "Fit a normal curve to a class's numbers, or count them in intervals, as --bins does too."
    )
    var_smoothing: float = setting(1e-9, "The share of a column's variance that is added to each class's.")

    def __post_init__(self) -> None:
        super().__post_init__()
        self.require("var_smoothing", 0, 1e15)


def naive_bayes(table: Table, settings: NaiveBayesSettings, watch: Watch) -> Learned:
    """Count the rows, in one pass."""
    sums = Sums(table, settings)
    sums.add(table)
    return sums.learned()


class Sums:
    """What naive Bayes keeps of the rows. Intervals are cut once, from the table that it starts with."""

    def __init__(self, table: Table, settings: NaiveBayesSettings) -> None:
        self.settings, self.attributes, self.target = settings, table.attributes, table.target
        self.classes = np.zeros(0)
        normal = settings.numeric == "normal" and settings.bins is None
        self.columns = [
            _Moments(column, attribute.kind == "integer")
            if normal and attribute.kind in ("integer", "real")
            else _Counts(States.of(table, column, settings.bins))
            for column, attribute in enumerate(table.attributes)
        ]

    def add(self, table: Table) -> None:
        """Take more rows, which may bring new values and new classes."""
        self.attributes, self.target = table.attributes, table.target
        counts = table.class_counts()
        self.classes = _widened(self.classes, counts.shape) + counts
        for each in self.columns:
            each.add(table)

    def learned(self) -> Learned:
        """Return the classifier for the rows so far; a column that never varies is left out."""
        prior, names = smoothed(self.classes, 0), self.target.values
        varied = [(each, self.attributes[each.column]) for each in self.columns if each.varies]
        hypothesis = Independent(prior, tuple(each.estimate(self.settings) for each, _ in varied))
        if not self.settings.trace:
            return Learned(hypothesis)
        steps = [each.step(attribute, names, self.settings) for each, attribute in varied]
        first = PriorStep(names, tuple(self.classes.tolist()), tuple(prior.tolist()))
        return Learned(hypothesis, (first, *steps))


class _Counts:
    """The weight of each state of a column in each class."""

    def __init__(self, states: States) -> None:
        self.states, self.column = states, states.column
        self.counts = np.zeros((0, 0))

    @property
    def varies(self) -> bool:
        return self.states.size > 1

    def add(self, table: Table) -> None:
        if values := table.attributes[self.column].values:
            self.states = self.states._replace(size=len(values))
        height, width = len(table.target.values), self.states.size + 1  # missing cells are counted first
        cells = table.classes * np.int64(width) + (self.states.codes(table) + 1)
        counts = np.bincount(cells, table.weights, height * width).reshape(height, width)[:, 1:]
        self.counts = _widened(self.counts, counts.shape) + counts

    def estimate(self, settings: NaiveBayesSettings) -> Chances:
        chances = smoothed(self.counts, settings.smoothing)
        # A declared value that no row has must not rule out every class.
        return Chances(self.states, np.where(chances.any(axis=0), chances, 1.0))

    def step(self, attribute: Attribute, classes: tuple[str, ...], settings: NaiveBayesSettings) -> object:
        counts, chances = (
            tuple(map(tuple, each.T.tolist())) for each in (self.counts, self.estimate(settings).chances)
        )
        return LikelihoodStep(attribute.name, classes, self.states.names(attribute), counts, chances)


class _Moments:
    """A numeric column's weight, mean and summed squared deviations in each class."""

    def __init__(self, column: int, is_whole: bool) -> None:
        self.column, self.is_whole, self.low, self.high = column, is_whole, math.inf, -math.inf
        self.moments = np.zeros((3, 0))

    @property
    def varies(self) -> bool:
        return self.low < self.high

    def add(self, table: Table) -> None:
        """Join the moments of the new rows to the old, as Chan, Golub and LeVeque (1979) do."""
        cells, classes, weights = table.columns[self.column], table.classes, table.weights
        if not (rows := known(cells)).all():
            cells, classes, weights = cells[rows], classes[rows], weights[rows]
        cells, classes, width = cells.clip(-HUGE, HUGE), classes.astype(np.intp), len(table.target.values)
        self.low, self.high = cells.min(initial=self.low), cells.max(initial=self.high)
        weight = np.bincount(classes, weights, width)
        mean = np.bincount(classes, weights * cells, width) / np.where(weight, weight, 1)
        squares = np.bincount(classes, weights * (cells - mean[classes]) ** 2, width)
        old_weight, old_mean, old_squares = _widened(self.moments, (3, width))
        total, shift = old_weight + weight, mean - old_mean
        share = weight / np.where(total, total, 1)
        squares = old_squares + squares + shift**2 * old_weight * share
        self.moments = np.array([total, old_mean + shift * share, squares])

    def estimate(self, settings: NaiveBayesSettings) -> Normals:
        """Return each class's curve; a class with no number gets that of the whole column."""
        weights, means, squares = self.moments
        mean = np.average(means, weights=weights)
        variance = (squares.sum() + weights @ (means - mean) ** 2) / weights.sum()
        variances = np.divide(squares, weights, out=np.full(len(weights), variance), where=weights > 0)
        if self.is_whole and settings.var_smoothing:  # or one count would rule out a class that never varied
            variances[variances < 1e-12] = _ROUNDING
        deviations = np.sqrt(variances + settings.var_smoothing * variance).clip(1 / HUGE, HUGE)
        return Normals(self.column, np.where(weights, means, mean).clip(-HUGE, HUGE), deviations)

    def step(self, attribute: Attribute, classes: tuple[str, ...], settings: NaiveBayesSettings) -> object:
        _, means, deviations = self.estimate(settings)
        return NormalStep(attribute.name, classes, tuple(means.tolist()), tuple(deviations.tolist()))


def _widened(sums: Floats, shape: tuple[int, ...]) -> Floats:
    wider = np.zeros(shape)
    wider[tuple(map(slice, sums.shape))] = sums
    return wider
