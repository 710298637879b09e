"""Exact inference by bucket elimination (Dechter 1999), for many cases at once.

A pass up the buckets sums out the unknown nodes, in logarithms; a pass down gives every marginal.
An array has an axis for each node of its scope, in ascending order, and a last axis for the cases.
"""

import heapq
import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, reduce
from typing import NamedTuple

import numpy as np

from ilp.data.tables.table import MISSING
from ilp.errors import IlpError
from ilp.learn.arrays import Floats, Ints
from ilp.learn.bayes.decision import log
from ilp.learn.bayes.network import Network, draw

type Scope = tuple[int, ...]

MOST_CELLS = 1 << 25  # in all the buckets of one case
_BATCH_CELLS = 1 << 20


class Batch(NamedTuple):
    """Some cases, and the nodes that any of them lacks, in the order of elimination, each with its scope."""

    places: Ints
    cases: Ints
    buckets: dict[int, Scope]


def batches(network: Network, cases: Ints) -> Iterator[Batch]:
    """Split cases into batches that fit in memory; those that lack the same nodes stay together."""
    unknown, sizes = cases == MISSING, network.sizes
    partly = unknown[unknown.any(axis=1) & ~unknown.all(axis=1)]
    gaps = partly.any(axis=0)
    pending = [np.flatnonzero(~gaps)]
    if gaps.any():
        pending.append(np.flatnonzero(gaps)[np.lexsort(np.packbits(partly[:, gaps], axis=0))])
    while pending:
        if not len(places := pending.pop()):
            continue
        buckets = _buckets(network, set(np.flatnonzero(unknown[:, places].any(axis=1)).tolist()))
        cells = sum(math.prod(sizes[each] for each in scope) for scope in buckets.values())
        if len(places) > 1 and cells * len(places) > _BATCH_CELLS:
            pending += np.array_split(places, 2)
        elif cells > MOST_CELLS:
            raise IlpError(
                f"exact inference would take over {MOST_CELLS:,} numbers for one case;"
                " give more evidence, or use a network with fewer edges"
            )
        else:
            yield Batch(places, cases[:, places], buckets)


def _buckets(network: Network, hidden: set[int]) -> dict[int, Scope]:
    """Choose an order greedily: next comes the node whose bucket is smallest."""
    near, sizes = {node: {node} for node in hidden}, network.sizes
    for node in range(len(sizes)):
        family = hidden.intersection(network.family(node))
        for each in family:
            near[each] |= family

    def entry(node: int) -> tuple[int, int]:
        return math.prod(sizes[each] for each in near[node]), node

    buckets, heap = {}, sorted(map(entry, hidden))
    while heap:
        cells, node = heapq.heappop(heap)
        if node in near and (cells, node) == entry(node):
            buckets[node] = tuple(sorted(scope := near.pop(node)))
            for each in scope - {node}:
                near[each] = (near[each] | scope) - {node}
                heapq.heappush(heap, entry(each))
    return buckets


class Beliefs:
    """What a network makes of a batch. In an impossible case every marginal is 0 or meaningless."""

    def __init__(self, network: Network, batch: Batch) -> None:
        self.network, self.cases, self.buckets = network, batch.cases, batch.buckets
        self._sizes = network.sizes
        self._rank = {node: rank for rank, node in enumerate(batch.buckets)}
        self.log_likelihood: Floats = np.zeros(len(batch.places))
        self._factors: dict[int, list[Floats]] = {node: [] for node in batch.buckets}
        self._conditionals: dict[int, Floats] = {}  # of each node, given the rest of its bucket
        for node, table in enumerate(network.tables):
            scope, entries = self._entries(node)
            self._place(scope, log(table).take(entries))
        for node, scope in batch.buckets.items():
            if len(batch.places) > 1:  # some of them may know this node
                seen, states = self.cases[node], np.arange(self._sizes[node])[:, None]
                self._place((node,), np.where((seen == MISSING) | (seen == states), 0.0, -np.inf))
            self._sum_out(node, scope)

    def marginal(self, node: int) -> Floats:
        """Return the probability of each state of a node that the batch lacks, in each case."""
        return self._joint((node,))

    def counts(self, node: int, weights: Floats) -> Floats:
        """Return the expected weight of each entry of a node's table."""
        scope, entries = self._entries(node)
        weights = np.where(np.isfinite(self.log_likelihood), weights, 0.0)
        shares = self._joint(scope) * weights if scope else weights
        table = self.network.tables[node]
        counts = np.bincount(np.broadcast_to(entries, shares.shape).ravel(), shares.ravel(), table.size)
        return counts.astype(np.float64, copy=False).reshape(table.shape)

    def completed(self, chance: np.random.Generator) -> Ints:
        """Return the cases, with the unknown states drawn from their joint posterior."""
        cases, each_case = self.cases.copy(), np.arange(self.cases.shape[1])
        for node, scope in reversed(self.buckets.items()):
            conditional = np.moveaxis(self._conditionals[node], scope.index(node), -1)
            drawn = draw(conditional[(*(cases[each] for each in scope if each != node), each_case)], chance)
            cases[node] = np.where(cases[node] == MISSING, drawn, cases[node])
        return cases

    def _entries(self, node: int) -> tuple[Scope, Ints]:
        """Return the unknown nodes of a family, and for each of their states a place in the flat table."""
        family = self.network.family(node)
        scope = tuple(sorted(each for each in family if each in self.buckets))
        entries = np.zeros([1] * (len(scope) + 1), np.int64)
        for each in family:
            size = self._sizes[each]
            states = (
                np.arange(size).reshape(self._shape([each], scope)) if each in scope else self.cases[each]
            )
            entries = entries * size + states
        return scope, entries

    def _shape(self, scope: Iterable[int], within: Scope, cases: int = 1) -> list[int]:
        return [*(self._sizes[each] if each in scope else 1 for each in within), cases]

    def _first(self, scope: Sequence[int]) -> int:
        return min(scope, key=self._rank.__getitem__)

    def _place(self, scope: Scope, logs: Floats) -> None:
        """Put a factor in the bucket of its node that goes first."""
        if scope:
            node = self._first(scope)
            self._factors[node].append(logs.reshape(self._shape(scope, self.buckets[node], logs.shape[-1])))
        else:
            self.log_likelihood += logs

    def _sum_out(self, node: int, scope: Scope) -> None:
        logs, axis = reduce(np.add, self._factors.pop(node)), scope.index(node)
        most = logs.max(axis=axis, keepdims=True, initial=-1e300)
        shares = np.exp(logs - most)
        total = shares.sum(axis=axis, keepdims=True)
        self._conditionals[node] = shares / np.where(total, total, 1.0)
        self._place(scope[:axis] + scope[axis + 1 :], (log(total) + most).squeeze(axis))

    @cached_property
    def _posteriors(self) -> dict[int, Floats]:
        """The joint posterior of each bucket's scope."""
        found: dict[int, Floats] = {}
        for node, scope in reversed(self.buckets.items()):
            found[node] = self._conditionals[node]
            if rest := tuple(each for each in scope if each != node):
                joint = self._joint(rest, found)
                found[node] = found[node] * joint.reshape(self._shape(rest, scope, joint.shape[-1]))
        return found

    def _joint(self, scope: Scope, posteriors: dict[int, Floats] | None = None) -> Floats:
        node = self._first(scope)
        others = tuple(axis for axis, each in enumerate(self.buckets[node]) if each not in scope)
        joint: Floats = (posteriors or self._posteriors)[node].sum(axis=others)
        return joint


def marginals(network: Network, node: int, cases: Ints) -> Floats:
    """Return the posterior of a node, which the cases must lack; it is all 0 in an impossible case."""
    found = np.zeros((network.sizes[node], cases.shape[1]))
    for batch in batches(network, cases):
        beliefs = Beliefs(network, batch)
        found[:, batch.places] = beliefs.marginal(node) * np.isfinite(beliefs.log_likelihood)
    return found
