"""A network's tables from cases: by counting, and by EM (Lauritzen 1995) where states are unknown."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from ilp.data.tables.table import MISSING
from ilp.learn.arrays import Floats, Ints
from ilp.learn.bayes.decision import log, smoothed
from ilp.learn.bayes.inference import Beliefs, batches
from ilp.learn.bayes.network import Network


def family_counts(family: Sequence[int], sizes: Sequence[int], cases: Ints, weights: Floats) -> Floats:
    """Return the weight of each joint state of some nodes, among cases that have them all."""
    entries, shape = cases[family[0]], [sizes[each] for each in family]
    for each in family[1:]:
        entries = entries * sizes[each] + cases[each]
    return np.bincount(entries, weights, math.prod(shape)).astype(np.float64, copy=False).reshape(shape)


def counted(network: Network, cases: Ints, weights: Floats, smoothing: float) -> Network:
    """Estimate each table from the cases in which its whole family is known."""
    shifted, sizes = cases + 1, [size + 1 for size in network.sizes]  # unknown states are counted first
    families = map(network.family, range(len(sizes)))
    counts = (
        family_counts(each, sizes, shifted, weights)[(slice(1, None),) * len(each)] for each in families
    )
    return replace(network, tables=tuple(smoothed(each, smoothing) for each in counts))


def expectation_maximisation(
    network: Network, cases: Ints, weights: Floats, smoothing: float, tolerance: float
) -> Iterator[tuple[float, Network]]:
    """Yield, round by round, the log-likelihood of the known states and the better network that follows.

    It ends when that, with the log of the prior that smoothing stands for, gains under `tolerance` a case.
    """
    whole, nodes, sizes = (cases != MISSING).all(axis=0), range(len(network.names)), network.sizes
    known, known_weights = cases[:, whole], weights[whole]
    certain = [family_counts(network.family(each), sizes, known, known_weights) for each in nodes]
    plan, partial_weights, last = list(batches(network, cases[:, ~whole])), weights[~whole], -math.inf
    while True:
        logs = [log(np.where(table, table, 1.0)) for table in network.tables]
        likelihood = sum(float(np.vdot(*pair)) for pair in zip(certain, logs, strict=True))
        expected = [each.copy() for each in certain]
        for batch in plan:
            beliefs, own = Beliefs(network, batch), partial_weights[batch.places]
            likelihood += float(beliefs.log_likelihood @ own)
            for node in nodes:
                expected[node] += beliefs.counts(node, own)
        network = replace(network, tables=tuple(smoothed(each, smoothing) for each in expected))
        yield likelihood, network
        objective = likelihood + smoothing * sum(float(each.sum()) for each in logs)
        if objective - last <= tolerance * weights.sum():
            return
        last = objective


def completed(network: Network, cases: Ints, chance: np.random.Generator) -> Ints:
    """Return the cases, with each unknown state drawn from its posterior."""
    cases, partial = cases.copy(), np.flatnonzero((cases == MISSING).any(axis=0))
    for batch in batches(network, cases[:, partial]):
        cases[:, partial[batch.places]] = Beliefs(network, batch).completed(chance)
    return cases
