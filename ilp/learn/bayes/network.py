"""A Bayesian network over discrete variables."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from graphlib import TopologicalSorter

import numpy as np

from ilp.learn.arrays import Floats, Ints

type Graph = tuple[tuple[int, ...], ...]  # each node's parents

MOST_ENTRIES = 100_000  # of one learned table


@dataclass(frozen=True, eq=False)
class Network:
    """A node's table has an axis for each of its parents, and then one for the node itself.

    Cases are an array with a row for each node and a column for each case, and -1 for an unknown state.
    """

    names: tuple[str, ...]
    values: tuple[tuple[str, ...], ...]
    parents: Graph
    tables: tuple[Floats, ...] = ()  # none until they have been learned

    @property
    def sizes(self) -> list[int]:
        """The number of states of each node."""
        return list(map(len, self.values))

    def family(self, node: int) -> tuple[int, ...]:
        """Return the nodes that the axes of a node's table stand for."""
        return (*self.parents[node], node)

    def shape(self, node: int) -> tuple[int, ...]:
        """Return the shape of a node's table."""
        return tuple(len(self.values[each]) for each in self.family(node))

    def ancestry(self, nodes: Iterable[int]) -> list[int]:
        """Return some nodes with all their ancestors, in order."""
        found, pending = set[int](), list(nodes)
        while pending:
            if (node := pending.pop()) not in found:
                found.add(node)
                pending += self.parents[node]
        return sorted(found)

    def part(self, nodes: Sequence[int]) -> Network:
        """Return the network of some nodes, in their order; their parents must be among them."""
        numbers = {old: new for new, old in enumerate(nodes)}
        return Network(
            tuple(self.names[each] for each in nodes),
            tuple(self.values[each] for each in nodes),
            tuple(tuple(numbers[parent] for parent in self.parents[each]) for each in nodes),
            self.tables and tuple(self.tables[each] for each in nodes),
        )

    def sample(self, count: int, chance: np.random.Generator) -> Ints:
        """Draw some cases, parents first."""
        cases = np.zeros((len(self.names), count), np.int64)
        for node in TopologicalSorter(dict(enumerate(self.parents))).static_order():
            chances = self.tables[node][tuple(cases[each] for each in self.parents[node])]
            cases[node] = draw(np.broadcast_to(chances, (count, len(self.values[node]))), chance)
        return cases


def draw(chances: Floats, chance: np.random.Generator) -> Ints:
    """Draw a state from each row of probabilities."""
    below = chances.cumsum(axis=1)
    states: Ints = (below[:, :-1] <= chance.random((len(below), 1)) * below[:, -1:]).sum(axis=1)
    return states
