"""Which examples are learned from and which are tested: folds, and bootstrap samples."""

from typing import NamedTuple

import numpy as np

from ilp.errors import IlpError
from ilp.learn.arrays import Ints


class Split(NamedTuple):
    """How many times each example is in the training set, and the indexes of those to predict."""

    times: Ints
    tested: Ints


def stratified_folds(classes: Ints, folds: int, seed: int) -> list[Split]:
    """Shuffle the examples, and deal them out class by class; a numeric target goes from low to high.

    >>> [len(each.tested) for each in stratified_folds(np.array([0, 0, 0, 1, 1]), 2, seed=0)]
    [3, 2]
    """
    shuffled = np.random.default_rng(seed).permutation(len(classes))
    dealt = np.empty(len(classes), np.int64)
    dealt[shuffled[np.argsort(classes[shuffled], kind="stable")]] = np.arange(len(classes)) % folds
    return [Split((dealt != fold).astype(np.int32), np.flatnonzero(dealt == fold)) for fold in range(folds)]


def grouped_folds(classes: Ints, groups: Ints, folds: int, seed: int) -> list[Split]:
    """Keep each group in one fold: the largest first, each to the fold that has least of its classes.

    `groups` has a row for each example, with one group or several, such as both drugs of a pair. An example
    is tested where all its groups are held out, and learned from where none is.
    """
    counts = np.zeros((groups.max() + 1, classes.max() + 1))
    np.add.at(counts, (groups, classes[:, None]), 1)
    shares = counts / np.maximum(counts.sum(axis=0), 1)
    shuffled = np.random.default_rng(seed).permutation(len(counts))
    filled, fold_of = np.zeros((folds, counts.shape[1])), np.empty(len(counts), np.int64)
    for group in shuffled[np.argsort(-counts.sum(axis=1)[shuffled], kind="stable")]:
        fold_of[group] = np.lexsort((filled.sum(axis=1), (filled * shares[group]).sum(axis=1)))[0]
        filled[fold_of[group]] += shares[group]
    held_out = (fold_of[groups] == fold for fold in range(folds))
    splits = [Split((~out.any(axis=1)).astype(np.int32), np.flatnonzero(out.all(axis=1))) for out in held_out]
    return _usable(splits, "no fold has both examples to learn from and to test; use fewer folds")


def bootstrap_samples(groups: Ints, samples: int, seed: int) -> list[Split]:
    """Draw as many groups as there are, with replacement, and test on those never drawn."""
    random, count, splits = np.random.default_rng(seed), int(groups.max()) + 1, []
    for _ in range(samples):
        drawn = np.bincount(random.integers(count, size=count), minlength=count)[groups]
        splits.append(Split(drawn.prod(axis=1).astype(np.int32), np.flatnonzero(~drawn.any(axis=1))))
    return _usable(splits, "no sample left an example out to test on; draw more samples")


def thinned(split: Split, strata: Ints, share: float, seed: int) -> Split:
    """Keep a share of each class's training examples, rounded up; a smaller share keeps some of the same.

    >>> everything = Split(np.ones(6, np.int64), np.arange(0))
    >>> int(thinned(everything, np.array([0, 0, 0, 0, 1, 1]), 0.5, seed=0).times.sum())
    3
    """
    shuffled = np.random.default_rng(seed).permutation(np.flatnonzero(split.times))
    order = shuffled[np.argsort(strata[shuffled], kind="stable")]
    counts = np.bincount(strata[order])
    ranks = np.arange(len(order)) - np.repeat(counts.cumsum() - counts, counts)
    times = split.times.copy()
    times[order[ranks >= np.ceil(counts * share * (1 - 1e-12))[strata[order]]]] = 0
    return split._replace(times=times)


def _usable(splits: list[Split], otherwise: str) -> list[Split]:
    if not (usable := [each for each in splits if each.times.any() and len(each.tested)]):
        raise IlpError(otherwise)
    return usable
