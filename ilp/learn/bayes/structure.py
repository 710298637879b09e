"""A network's graph from complete cases: a tree, K2, or hill climbing. Logarithms are natural.

Each search yields every graph that is its best so far, with the moves that led there from the last.
"""

import math
from collections.abc import Iterator, Sequence
from graphlib import TopologicalSorter
from itertools import combinations
from typing import Literal, NamedTuple

lazy import networkx

from ilp.data.tables.table import MISSING
from ilp.learn.arrays import Floats, Ints
from ilp.learn.bayes.network import MOST_ENTRIES, Graph
from ilp.learn.bayes.parameters import family_counts
from ilp.learn.bayes.states import x_log_x
from ilp.learn.watch import Watch

Score = Literal["bic", "k2", "bdeu", "likelihood"]

_DIGITS = 6  # of a gain that count, so that rounding breaks no tie
_PATIENCE = 100  # moves that hill climbing makes past its best graph


class Move(NamedTuple):
    """A change to one edge, and what it adds to the score."""

    gain: float
    action: Literal["add", "remove", "reverse"]
    parent: int
    child: int

    def applied(self, graph: Graph) -> Graph:
        """Return a graph after the change."""
        parents = list(graph)
        parents[self.child] = _toggled(graph[self.child], self.parent)
        if self.action == "reverse":
            parents[self.parent] = _toggled(graph[self.parent], self.child)
        return tuple(parents)


type Search = Iterator[tuple[Graph, list[Move]]]


class Scorer:
    """Scores a node with its parents, each family once; a graph's score is the sum over its nodes."""

    def __init__(
        self, score: Score, sizes: Sequence[int], cases: Ints, weights: Floats, watch: Watch
    ) -> None:
        self.score, self.sizes, self.cases, self.weights, self.watch = score, sizes, cases, weights, watch
        self._known: dict[tuple[int, ...], float] = {}

    def gain(self, node: int, parents: tuple[int, ...], other: int) -> float:
        """Return what a node gains by taking another as a parent, or by dropping it if it is one."""
        return round(self.family(node, _toggled(parents, other)) - self.family(node, parents), _DIGITS)

    def family(self, node: int, parents: tuple[int, ...]) -> float:
        """Return a family's score, which is minus infinity if its table would be too large."""
        family = (*parents, node)
        if family not in self._known:
            self.watch.check()
            if len(family) > 1 and math.prod(self.sizes[each] for each in family) > MOST_ENTRIES:
                self._known[family] = -math.inf
            else:
                counts = family_counts(family, self.sizes, self.cases, self.weights)
                self._known[family] = self._scored(counts.reshape(-1, self.sizes[node]))
        return self._known[family]

    def _scored(self, counts: Floats) -> float:
        totals, (rows, states) = counts.sum(axis=1), counts.shape
        if self.score in ("k2", "bdeu"):
            prior = 1.0 if self.score == "k2" else 1 / counts.size
            return _log_rising(prior, counts) - _log_rising(prior * states, totals)
        price = math.log(max(totals.sum(), 2)) / 2 if self.score == "bic" else 0.0
        return float(x_log_x(counts).sum() - x_log_x(totals).sum() - price * rows * (states - 1))


def naive_graph(count: int) -> Graph:
    """Return the graph in which node 0, the class, is the only parent of all others."""
    return ((), *[(0,)] * (count - 1))


def tree_augmented(scorer: Scorer) -> Search:
    """Join the attributes by the tree of most mutual information given the class (Friedman et al. 1997)."""
    graph, attributes = naive_graph(len(scorer.sizes)), range(1, len(scorer.sizes))
    pairs: networkx.Graph[int] = networkx.Graph()
    for one, other in combinations(attributes, 2):
        if 0 < (gain := scorer.gain(other, (0,), one)) < math.inf:
            pairs.add_edge(one, other, weight=gain)
    forest = networkx.maximum_spanning_tree(pairs)
    for root in sorted(map(min, networkx.connected_components(forest))):
        for parent, child in networkx.bfs_edges(forest, root):
            move = Move(forest[parent][child]["weight"], "add", parent, child)
            graph = move.applied(graph)
            yield graph, [move]


def k2(scorer: Scorer, order: Sequence[int], most_parents: int) -> Search:
    """Give each node the best parent from those before it while that helps (Cooper and Herskovits 1992)."""
    graph: Graph = ((),) * len(order)
    for place, node in enumerate(order):
        for _ in range(min(most_parents, place)):
            others = [each for each in order[:place] if each not in graph[node]]
            moves = (Move(scorer.gain(node, graph[node], each), "add", each, node) for each in others)
            if (move := max(moves, key=lambda each: each.gain)).gain <= 0:
                break
            graph = move.applied(graph)
            yield graph, [move]


def hill_climbing(scorer: Scorer, most_parents: int) -> Search:
    """Add, remove or reverse the best edge; at a summit go on a while, but never to a graph seen before."""
    graph: Graph = ((),) * len(scorer.sizes)
    seen, path, height = {graph}, list[Move](), 0.0
    while len(path) < _PATIENCE:
        scorer.watch.check()
        # Past a summit, a weak edge costs least and leads nowhere, so none is added at a loss.
        moves = [
            each for each in _moves(scorer, graph, most_parents) if each.gain > 0 or each.action != "add"
        ]
        moves.sort(key=lambda each: -each.gain)
        move = next(
            (each for each in moves if each.gain > -math.inf and each.applied(graph) not in seen), None
        )
        if move is None:
            return
        graph, height = move.applied(graph), height + move.gain
        seen.add(graph)
        path.append(move)
        if height > _PATIENCE * 10**-_DIGITS:
            yield graph, path
            path, height = [], 0.0


def unsupported(graph: Graph, scorer: Scorer) -> Iterator[Move]:
    """Yield the removal of each edge that does not pay in the cases where its whole family is known.

    The scorer's cases have gaps. Filling them in from a network repeats whatever chance put into it.
    """
    for child, parents in enumerate(graph):
        while parents:
            whole = (scorer.cases[[*parents, child]] != MISSING).all(axis=0)
            own = Scorer(
                scorer.score, scorer.sizes, scorer.cases[:, whole], scorer.weights[whole], scorer.watch
            )
            move = max(Move(own.gain(child, parents, each), "remove", each, child) for each in parents)
            if move.gain <= 0:
                break
            parents = _toggled(parents, move.parent)
            yield move


def _moves(scorer: Scorer, graph: Graph, most_parents: int) -> Iterator[Move]:
    """Yield each move that makes no cycle."""
    above: dict[int, set[int]] = {}
    for node in TopologicalSorter(dict(enumerate(graph))).static_order():
        above[node] = set(graph[node]).union(*(above[each] for each in graph[node]))
    for child, parents in enumerate(graph):
        for other in range(len(graph)):
            if other in parents:
                yield Move(loss := scorer.gain(child, parents, other), "remove", other, child)
                if len(graph[other]) < most_parents and not any(other in above[each] for each in parents):
                    gain = round(loss + scorer.gain(other, graph[other], child), _DIGITS)
                    yield Move(gain, "reverse", other, child)
            elif len(parents) < most_parents and other != child and child not in above[other]:
                yield Move(scorer.gain(child, parents, other), "add", other, child)


def _toggled(parents: tuple[int, ...], node: int) -> tuple[int, ...]:
    return tuple(sorted({*parents} ^ {node}))


def _log_rising(prior: float, counts: Floats) -> float:
    """Return the sum of ln Gamma(prior + count) - ln Gamma(prior)."""
    present = counts[counts > 0] + prior
    return math.fsum(map(math.lgamma, present.tolist())) - len(present) * math.lgamma(prior)
