"""All the concepts between two boundaries, as the paths through a graph, so that they count without a list.

Each layer chooses the test of one attribute. Two partial concepts meet in one node if the same members of G
admit them, since the same endings then complete both.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ilp.data.tables.table import Table
from ilp.errors import IlpError
from ilp.learn.version_spaces.language import NOTHING, Concept, Language, Value, passing
from ilp.learn.version_spaces.space import Boundaries

MOST_EDGES = 200_000
_BEAM = 512  # partial questions
_CELLS = 1 << 22  # counts held at a time

type Reached = tuple[tuple[int, int], ...]  # nodes, each with its number of paths


class TooIntricate(IlpError):
    """The concepts are too many and too irregular to count."""


class Edge(NamedTuple):
    """A choice of test that leads from one node to another; None tests nothing."""

    start: int
    value: Value
    end: int


class Diagram:
    """A version space in full. Its paths start at node 0; `NOTHING`, if it is a member, has no path."""

    def __init__(self, language: Language, boundaries: Boundaries) -> None:
        self.language, self.boundaries = language, boundaries
        self.has_nothing = boundaries.specific == (NOTHING,)
        self.layers: dict[int, list[Edge]] = {}  # by column
        general = [language.values(each) for each in boundaries.general if each != NOTHING]
        nodes = {(1 << len(general)) - 1: 0} if general else {}  # by the members of G that admit them
        count, edges = 1, 0
        for column, choices in self._choices():
            admitting = {value: self._admitting(general, column, value) for value in choices}
            following: dict[int, int] = {}
            self.layers[column] = layer = []
            for members, start in nodes.items():
                layer += [
                    Edge(start, value, following.setdefault(members & fit, count + len(following)))
                    for value, fit in admitting.items()
                    if members & fit
                ]
                if edges + len(layer) > MOST_EDGES:
                    raise TooIntricate(
                        f"counting this version space takes over {MOST_EDGES:,} steps;"
                        " give it more examples, or search from one side only"
                    )
            nodes, count, edges = following, count + len(following), edges + len(layer)
        self.endings = Counter(nodes.values())  # how many paths lead on from each node
        for layer in reversed(self.layers.values()):
            for start, _, end in layer:
                self.endings[start] += self.endings[end]
        self.size = self.endings[0] + self.has_nothing

    def __iter__(self) -> Iterator[Concept]:
        return map(self.concept, range(self.size))

    def concept(self, number: int) -> Concept:
        """Return one of the concepts, which are numbered from 0, the most specific, to `size` - 1."""
        if self.has_nothing and number == 0:
            return NOTHING
        number -= self.has_nothing
        values: list[Value] = [None] * len(self.language.attributes)
        node = 0
        for column, layer in self.layers.items():
            for edge in (each for each in layer if each.start == node):
                if number < self.endings[edge.end]:
                    break
                number -= self.endings[edge.end]
            values[column], node = edge.value, edge.end
        return self.language.concept(values)

    def votes(self, example: Sequence[Value]) -> int:
        """Count the concepts that cover an example."""
        reached: Reached = ((0, 1),)
        for column in self.layers:
            reached = self._advanced(reached, column, example[column])
        return self._most(reached)

    def table_votes(self, table: Table) -> NDArray[Any]:
        """Count the concepts that cover each row, in Python's integers if 64 bits are too few."""
        kind = np.int64 if self.size < 1 << 62 else object
        votes = np.zeros(len(table), kind)
        step = max(_CELLS // max([1, *map(len, self.layers.values())]), 1)
        for first in range(0, len(table), step):
            block = table.take(slice(first, first + step))
            paths = {0: np.ones(len(block), kind)}
            for column, layer in self.layers.items():
                passed = {value: passing(column, value, block) for value in {each.value for each in layer}}
                following: dict[int, NDArray[Any]] = {}
                for start, value, end in layer:
                    following[end] = following.get(end, 0) + paths[start] * passed[value]
                paths = following
            votes[first : first + step] = sum(count * self.endings[node] for node, count in paths.items())
        return votes

    def question(self) -> tuple[Value, ...] | None:
        """Return an example on which the vote is nearest to even, or None if the concepts all agree.

        It is the best one unless over `_BEAM` partial examples differ in their votes. An attribute with
        one known value may get None, which stands for any other.
        """
        language = self.language
        beam: dict[Reached, dict[int, Value]] = {((0, 1),): {}}
        width = max(min(_BEAM, MOST_EDGES * 10 // max(sum(map(len, self.layers.values())), 1)), 4)
        for column, layer in self.layers.items():
            tested, domain = {each.value for each in layer}, language.domains[column]
            kinds: dict[frozenset[Value], Value] = {}
            for value in domain if len(domain) > 1 else [*domain, None]:
                kinds.setdefault(frozenset(tested.intersection(language.chain(column, value))), value)
            longer: dict[Reached, dict[int, Value]] = {}
            for reached, chosen in beam.items():
                for value in kinds.values():
                    longer.setdefault(self._advanced(reached, column, value), {**chosen, column: value})
            nearest = sorted(longer, key=lambda each: abs(2 * self._most(each) - self.size))
            beam = {each: longer[each] for each in nearest[:width]}
        reached, chosen = next(iter(beam.items()))
        if self._most(reached) in (0, self.size):
            return None
        return tuple(chosen.get(at, next(iter(domain), None)) for at, domain in enumerate(language.domains))

    def _choices(self) -> Iterator[tuple[int, list[Value]]]:
        """Yield each attribute that a concept may test, with its tests, of which the last is None."""
        language = self.language
        for specific in self.boundaries.specific:
            for column, value in enumerate(language.values(specific)):
                if tests := language.nodes(column) if self.has_nothing else language.chain(column, value):
                    yield column, [*tests, None]

    def _admitting(self, general: Sequence[Sequence[Value]], column: int, value: Value) -> int:
        above = {None, *self.language.chain(column, value)}
        return sum(1 << place for place, member in enumerate(general) if member[column] in above)

    def _advanced(self, reached: Reached, column: int, value: Value) -> Reached:
        """Follow the edges of a layer whose tests a value passes."""
        paths, passed = dict(reached), {None, *self.language.chain(column, value)}
        following = Counter[int]()
        for start, test, end in self.layers[column]:
            if start in paths and test in passed:
                following[end] += paths[start]
        return tuple(sorted(following.items()))

    def _most(self, reached: Reached) -> int:
        """Count the votes for a partial example, were it to pass every later test."""
        return sum(count * self.endings[node] for node, count in reached)
