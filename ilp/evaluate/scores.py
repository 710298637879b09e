"""Turns the predictions of each run into an estimate, with its interval."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist, fmean
from typing import NamedTuple

import numpy as np

from ilp.data.tables.table import Column
from ilp.learn.arrays import Floats, Ints

CONFIDENCE = 0.95
IN_SAMPLE = 0.632  # the share of the examples that a bootstrap sample has, 1 - 1/e
_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)


class Truth(NamedTuple):
    """The examples that are scored."""

    labels: Sequence[object]  # none, if the target is a number
    classes: Column  # indexes into `labels`, or numbers
    weights: Floats
    groups: Ints | None = None


class Run(NamedTuple):
    """What one model, learned on one training set, says of the examples that it is tested on."""

    tested: Ints
    predicted: Column
    size: int | None
    seconds: float
    notes: tuple[str, ...] = ()
    program: str | None = None


@dataclass(frozen=True)
class Point:
    """A point of a learning curve: how a method did after so many examples, on average over the runs."""

    examples: float
    accuracy: float | None
    rmse: float | None
    interval: tuple[float, float]
    size: float | None
    seconds: float

    @property
    def figure(self) -> float:
        """Its accuracy, or else its error."""
        return self.accuracy or self.rmse or 0.0


@dataclass(frozen=True)
class Score:
    """How one method did. A numeric target has `rmse`, and any other `accuracy` and `confusion`."""

    method: str
    accuracy: float | None
    rmse: float | None
    interval: tuple[float, float]
    runs: tuple[float, ...]  # the same measure for each fold or sample
    confusion: tuple[tuple[float, ...], ...] | None  # a row for each true class, a column for each predicted
    size: float | None  # the mean number of rules; a baseline has none
    seconds: float  # the mean processor time to learn one model
    out_of_bag: float | None = None  # the two parts of a bootstrap estimate
    resubstitution: float | None = None
    programs: tuple[str | None, ...] = ()  # of each run, if they were asked for
    curve: tuple[Point, ...] = ()  # if it was asked for; the last point is of whole training sets

    def after(self, examples: float) -> Point:
        """Return it as a point of a learning curve."""
        return Point(examples, self.accuracy, self.rmse, self.interval, self.size, self.seconds)


def score(method: str, truth: Truth, runs: Sequence[Run], refit: Run | None = None) -> Score:
    """Pool some runs. With `refit`, learned from and tested on everything, this is Efron's .632 estimate."""
    losses = [_losses(truth, run) for run in runs]
    tested = np.concatenate([run.tested for run in runs])
    times = np.bincount(tested, minlength=len(truth.classes))
    rows = np.flatnonzero(times)
    # An example counts once, however often it was tested.
    each = np.bincount(tested, np.concatenate(losses))[rows] / times[rows]
    weights = truth.weights[rows]
    loss = held_out = float(np.average(each, weights=weights))
    if refit is not None:
        apparent = float(np.average(_losses(truth, refit), weights=truth.weights))
        loss = IN_SAMPLE * held_out + (1 - IN_SAMPLE) * apparent
    count = _effective_count(each, weights, None if truth.groups is None else truth.groups[rows])

    def measure(loss: float) -> float:
        return 1 - loss if truth.labels else math.sqrt(max(loss, 0))

    if truth.labels:
        interval = wilson(1 - loss, count)
    else:
        unit = held_out or 1.0  # squares of squares would overflow
        spread = np.average(((each - held_out) / unit) ** 2, weights=weights)
        margin = _Z * unit * math.sqrt(spread / max(count - 1, 1))
        interval = measure(loss - margin), measure(loss + margin)
    sizes = [run.size for run in runs if run.size is not None]
    return Score(
        method,
        measure(loss) if truth.labels else None,
        None if truth.labels else measure(loss),
        interval,
        tuple(
            measure(float(np.average(own, weights=truth.weights[run.tested])))
            for own, run in zip(losses, runs, strict=True)
        ),
        _confusion(truth, runs) if truth.labels else None,
        fmean(sizes) if sizes else None,
        fmean(run.seconds for run in runs),
        None if refit is None else measure(held_out),
        None if refit is None else measure(apparent),
        tuple(run.program for run in runs) if any(run.program for run in runs) else (),
    )


def wilson(share: float, count: float) -> tuple[float, float]:
    """Return Wilson's interval for a share of so many independent trials.

    >>> [round(each, 4) for each in wilson(0.8, 100)]
    [0.7112, 0.8666]
    """
    pull = _Z * _Z / count
    centre = (share + pull / 2) / (1 + pull)
    margin = math.sqrt(pull * share * (1 - share) + pull * pull / 4) / (1 + pull)
    return max(0.0, min(share, centre - margin)), min(1.0, max(share, centre + margin))


def _losses(truth: Truth, run: Run) -> Floats:
    true = truth.classes[run.tested]
    losses: Floats = (run.predicted != true) * 1.0 if truth.labels else (run.predicted - true) ** 2
    return losses


def _effective_count(losses: Floats, weights: Floats, groups: Ints | None) -> float:
    """Return how many independent examples these are worth: fewer if weights vary or groups err alike."""
    shares = weights / weights.sum()
    count = float(weights.sum() ** 2 / (weights**2).sum())
    if groups is None:
        return count
    deviations = losses - (shares * losses).sum()
    if np.ptp(losses) == 0:
        return min(count, len(np.unique(groups)))
    together = float((np.bincount(groups, shares * deviations) ** 2).sum())
    return min(count, float((shares * deviations**2).sum()) / together) if together else count


def _confusion(truth: Truth, runs: Sequence[Run]) -> tuple[tuple[float, ...], ...]:
    counts = np.zeros((len(truth.labels), len(truth.labels)))
    for run in runs:
        np.add.at(counts, (truth.classes[run.tested], run.predicted), truth.weights[run.tested])
    return tuple(map(tuple, (counts if (counts % 1).any() else counts.astype(np.int64)).tolist()))
