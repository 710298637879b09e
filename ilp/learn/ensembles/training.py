"""Trains an ensemble of our learners with scikit-learn, and reads off the votes of its members.

scikit-learn sees only the examples' numbers. It draws the samples, reweights the examples and fits the
combiner, while a `Teach` function learns from the examples themselves, be they rows or atoms.
"""

import warnings
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from itertools import islice, product
from operator import call
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.ensemble import AdaBoostClassifier, BaggingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold, StratifiedKFold
from sklearn.preprocessing import OneHotEncoder
from threadpoolctl import threadpool_limits

from ilp.errors import NothingLearned
from ilp.learn.arrays import Floats, Ints
from ilp.learn.ensembles.members import STACKING_FOLDS, Ensemble, Examples, Member
from ilp.learn.parallel import Workers

UNIT = 10_000  # votes are whole numbers, which every Prolog adds alike; this many make a weight of 1


class _Pupil(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A method as an estimator, which puts off learning until it is asked to predict.

    The examples are behind a function, which scikit-learn does not copy.
    """

    def __init__(self, examples: Callable[[], Examples], method: str, random_state: int = 0) -> None:
        self.examples = examples
        self.method = method
        self.random_state = random_state

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        self.classes_ = np.unique(y)
        self.lesson_ = _lesson(self.examples(), self.method, int(self.random_state), X[:, 0], sample_weight)
        return self

    @cached_property
    def member(self) -> Member:
        return self.lesson_()

    def predict(self, X: Any) -> Any:
        return self.member.answers[X[:, 0].astype(np.int64)]


def _lesson(
    examples: Examples, method: str, seed: int, rows: Ints, weights: Floats | None = None
) -> Callable[[], Member]:
    """Return what learns a member from some of the examples, in any process."""
    times = np.bincount(rows.astype(np.int64), weights, len(examples.classes))
    # Boosting's weights add up to 1, and a learner takes a weight for a number of examples.
    scaled = (times * (len(rows) / times.sum())).round(9)
    return partial(examples.teach, method, scaled * examples.weights, seed)


def bagging(examples: Examples, method: str, members: int, seed: int, workers: Workers) -> Ensemble:
    """Learn each member from a bootstrap sample, and give it one vote (Breiman, 1996)."""
    bag = BaggingClassifier(_Pupil(lambda: examples, method), members, random_state=seed)
    bag.fit(examples.numbers, examples.classes)
    learned = list(workers.map(call, [each.lesson_ for each in bag.estimators_]))
    return _weighted(learned, np.ones(members), examples.width)


def boosting(examples: Examples, method: str, members: int, seed: int) -> Ensemble:
    """Learn each member with more weight on the last one's mistakes (AdaBoost, as SAMME)."""
    # The examples' own weights are where boosting starts, so the members must not apply them again.
    even = examples._replace(weights=np.full(len(examples.weights), examples.weights.mean()))
    boost = AdaBoostClassifier(_Pupil(lambda: even, method), n_estimators=members, random_state=seed)
    try:
        boost.fit(examples.numbers, examples.classes, examples.weights)
    except ValueError as error:
        if "worse than random" not in str(error):
            raise
        raise NothingLearned(f"{method} does no better than chance here, so it cannot be boosted") from None
    return _weighted(
        [each.member for each in boost.estimators_], boost.estimator_weights_ * UNIT, examples.width
    )


def stacking(examples: Examples, methods: Sequence[str], seed: int, workers: Workers) -> Ensemble:
    """Weigh the methods' answers by a logistic regression on their held-out predictions (Wolpert, 1992)."""
    folds = _folds(examples.classes, seed)
    parts = [examples.numbers[:, 0], *(taught for taught, _ in folds)]
    learned = workers.map(call, [_lesson(examples, each, seed, rows) for rows in parts for each in methods])
    members = list(islice(learned, len(methods)))
    answers = np.empty((len(examples.classes), len(methods)), np.int64)
    for ((_, held_out), column), member in zip(product(folds, answers.T), learned, strict=True):
        column[held_out] = member.answers[held_out]
    return Ensemble(members, _combined(answers, examples))


def _folds(classes: Ints, seed: int) -> list[tuple[Ints, Ints]]:
    kind = StratifiedKFold if np.bincount(classes).max() >= STACKING_FOLDS else KFold
    splitter = kind(min(STACKING_FOLDS, len(classes)), shuffle=True, random_state=seed)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The least populated class")
        return list(splitter.split(classes, classes))


def _combined(answers: Ints, examples: Examples) -> Ints:
    """Return the ballots that best give the classes from a column of answers for each member."""
    count, present = answers.shape[1], np.unique(examples.classes)
    indicators = OneHotEncoder(categories=[np.arange(examples.width)] * count).fit_transform(answers)
    with threadpool_limits(1):
        combiner = LogisticRegression(max_iter=1000).fit(indicators, examples.classes)
    # Between two classes there is one score, which is the second's lead.
    scored = present[-len(combiner.coef_) :]
    scores = np.zeros((count, examples.width, examples.width))
    scores[:, :, scored] = combiner.coef_.T.reshape(count, examples.width, -1)
    scores[0][:, scored] += combiner.intercept_  # the first member always answers, so it can carry these
    ballots = np.zeros(scores.shape, np.int64)
    lowest = scores[:, :, present].min(axis=2, keepdims=True)
    ballots[:, :, present] = np.rint((scores[:, :, present] - lowest) * UNIT)
    return ballots


def _weighted(members: Sequence[Member], votes: Floats, width: int) -> Ensemble:
    whole = np.maximum(1, np.rint(votes[: len(members)])).astype(np.int64)
    return Ensemble(members, whole[:, None, None] * np.eye(width, dtype=np.int64))
