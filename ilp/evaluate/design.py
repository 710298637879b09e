"""The design of an evaluation: the splits that a user asks for, and how their runs make a score."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from numbers import Integral, Real
from statistics import fmean
from typing import Any, Literal, NamedTuple

import numpy as np

from ilp.data.tables.table import Column
from ilp.errors import IlpError
from ilp.evaluate.scores import Run, Score, Truth, score
from ilp.evaluate.splits import Split, bootstrap_samples, grouped_folds, stratified_folds, thinned
from ilp.learn.arrays import Ints

FOLDS = 10
MOST_SAMPLES = 10_000
SHARES = (0.05, 0.1, 0.2, 0.35, 0.5, 0.75)  # of a learning curve

Name = Literal["cross-validation", "bootstrap", "test set"]


class Schedule(NamedTuple):
    """The splits for each point of a learning curve, no two of one size; the whole splits are last."""

    name: Name
    truth: Truth
    stages: Sequence[Sequence[Split]]
    has_curve: bool

    @property
    def held_out(self) -> Sequence[Split]:
        """The folds, the samples or the test set."""
        return self.stages[-1][:-1] if self.name == "bootstrap" else self.stages[-1]

    def score(self, method: str, runs: Sequence[Run]) -> Score:
        """Pool a method's runs, which come stage by stage."""
        if self.name == "bootstrap":
            return score(method, self.truth, runs[:-1], runs[-1])
        count = len(self.held_out)
        scores = [
            score(method, self.truth, runs[first : first + count]) for first in range(0, len(runs), count)
        ]
        points = tuple(each.after(_mean_size(stage)) for each, stage in zip(scores, self.stages, strict=True))
        return replace(scores[-1], curve=points if self.has_curve else ())


@dataclass(frozen=True)
class Design:
    """What a user has asked for."""

    folds: int | None
    bootstrap: int | None
    test: Any
    group: str | None
    seed: int
    shares: Sequence[float]  # of the training examples, for the points of a curve

    def __post_init__(self) -> None:
        if sum(each is not None for each in (self.folds, self.bootstrap, self.test)) > 1:
            raise IlpError("give only one of folds, bootstrap and test")
        if self.test is not None and self.group is not None:
            raise IlpError("a test set is already apart, so group does not apply; ignore leaves a column out")
        if self.folds is not None and not (isinstance(self.folds, Integral) and self.folds >= 2):
            raise IlpError(f"folds must be a whole number, 2 or more, not {self.folds!r}")
        samples = self.bootstrap
        if samples is not None and not (isinstance(samples, Integral) and 1 <= samples <= MOST_SAMPLES):
            raise IlpError(f"bootstrap must be a number of samples, 1 to {MOST_SAMPLES:,}, not {samples!r}")
        if self.shares and self.bootstrap:
            raise IlpError("a learning curve needs folds or a test set, not the bootstrap")

    def resampled(self, truth: Truth, strata: Ints, groups: Ints | None) -> Schedule:
        """Learn from and test on parts of the same examples."""
        truth = truth._replace(groups=None if groups is None else groups[:, 0])
        name: Name = "bootstrap" if self.bootstrap else "cross-validation"
        return self._schedule(name, truth, strata, self._splits(truth, groups))

    def tested(self, truth: Truth, strata: Ints) -> Schedule:
        """Learn from all the examples that have `strata`, and test on the others."""
        whole = Split(np.ones(len(strata), np.int64), np.arange(len(truth.classes)))
        return self._schedule("test set", truth, strata, [whole])

    def _schedule(self, name: Name, truth: Truth, strata: Ints, splits: Sequence[Split]) -> Schedule:
        parts = [
            [thinned(split, strata, share, self.seed + number) for number, split in enumerate(splits)]
            for share in self.shares
        ]
        stages = {_mean_size(each): each for each in (*parts, splits)}
        return Schedule(name, truth, list(stages.values()), bool(self.shares))

    def _splits(self, truth: Truth, groups: Ints | None) -> list[Split]:
        """Return the folds; or the samples, and last the split that learns from and tests on everything."""
        size = len(truth.classes)
        units, noun = (size, "examples") if groups is None else (int(groups.max()) + 1, "groups")
        if units < (self.folds or 2):
            raise IlpError(f"at least {self.folds or 2} {noun} are needed for this, and there are {units}")
        if self.bootstrap:
            drawn = np.arange(size)[:, None] if groups is None else groups
            everything = Split(np.ones(size, np.int64), np.arange(size))
            return [*bootstrap_samples(drawn, self.bootstrap, self.seed), everything]
        folds = self.folds or min(FOLDS, units)
        if groups is None:
            return stratified_folds(truth.classes, folds, self.seed)
        return grouped_folds(strata_of(truth.classes), groups, folds, self.seed)


def shares_of(curve: bool | Iterable[float]) -> list[float]:
    """Return the shares of the training examples that a curve has points for."""
    if curve is False:
        return []
    shares = list(SHARES) if curve is True else list(curve) if isinstance(curve, Iterable) else []
    if not shares or not all(isinstance(each, Real) and 0 < float(each) <= 1 for each in shares):
        raise IlpError(f"curve must be True, or shares of the examples such as [0.1, 0.5, 1]; not {curve!r}")
    return sorted(shares)


def strata_of(classes: Column) -> Ints:
    """Return each example's class; numbers are all of one."""
    return classes.astype(np.int64) if classes.dtype.kind == "i" else np.zeros(len(classes), np.int64)


def _mean_size(splits: Sequence[Split]) -> float:
    return fmean(int(np.count_nonzero(each.times)) for each in splits)
