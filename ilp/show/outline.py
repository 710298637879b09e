"""A tree of labelled lines, and its forms: text, JSON and a networkx graph."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

lazy import networkx as nx

MAX_LINES = 2000
_MAX_INDENT = 30  # levels; deeper ones are numbered, so that the text grows no faster than the tree
_NOTE_COLUMN = 56


@dataclass(frozen=True, slots=True)
class Line:
    """How a node is shown; `data` has what else JSON and the graph say of it."""

    label: str
    kind: str
    note: str = ""
    data: dict[str, Any] = field(default_factory=dict)
    brief: str = ""  # the note in a picture
    way: Sequence[str] = ()  # and what is written there on the edge to it
    hidden: int = 0  # the nodes that it stands for, where a tree is folded


class Outline[Node]:
    """The nodes below some roots, numbered in order. A node that comes twice is one node."""

    def __init__(
        self,
        roots: Iterable[Node],
        children: Callable[[Node], Sequence[Node]],
        describe: Callable[[Node, int], Line],
        *,
        chains: bool = False,
        weight: Callable[[Node], float] | None = None,
    ) -> None:
        """`describe` takes a node and the number of nodes. With `chains`, an only child is not indented.

        The children of the nodes with the least `weight`, which never grows downwards, are folded first.
        """
        self._weight = weight
        self._describe = describe
        self._chains = chains
        self.nodes: list[Node] = []
        self.places: list[tuple[int, int, int]] = []  # wherever a node stands: its number, parent and depth
        numbers: dict[int, int] = {}
        pending = [(root, -1, 0) for root in reversed(list(roots))]
        while pending:
            node, parent, depth = pending.pop()
            number = numbers.setdefault(id(node), len(self.nodes))
            self.places.append((number, parent, depth))
            if number == len(self.nodes):
                self.nodes.append(node)
                pending += [(child, number, depth + 1) for child in reversed(children(node))]

    def text(self, most: int | None = MAX_LINES, *, plain: bool = False) -> str:
        """Draw the tree in about `most` lines, by folding its deepest levels; `plain` draws in ASCII."""
        fork, last, down = ("+- ", "`- ", "|  ") if plain else ("├─ ", "└─ ", "│  ")
        rows = self.folded(most)
        remaining = Counter(parent for _, parent, _ in rows)
        sizes = remaining.copy()
        below: dict[int, tuple[str, int]] = {}  # the indentation of each node's children, and its level
        drawn: list[tuple[str, str]] = []
        for number, parent, line in rows:
            remaining[parent] -= 1
            indent, level = below.get(parent, ("", 0))
            if parent < 0 or (self._chains and sizes[parent] == 1):
                start, inner = indent, (indent, level)
            elif level >= _MAX_INDENT:
                start, inner = f"{indent}[{level + 1}] ", (indent, level + 1)
            elif remaining[parent]:
                start, inner = indent + fork, (indent + down, level + 1)
            else:
                start, inner = indent + last, (indent + "   ", level + 1)
            if number in below:
                line = Line(line.label, line.kind, "as above")
            below.setdefault(number, inner)
            drawn.append((start + line.label, line.note))
        width = max((len(label) for label, _ in drawn if len(label) <= _NOTE_COLUMN), default=0)
        return "\n".join(f"{label:<{width}}  % {note}" if note else label for label, note in drawn)

    def json(self) -> list[dict[str, Any]]:
        """List every node with the numbers of its children, so that no depth is too great to read back."""
        children: dict[int, list[int]] = defaultdict(list)
        for number, parent, _ in self.places:
            children[parent].append(number)
        return [
            {"id": number, **self._attributes(node), "children": children[number]}
            for number, node in enumerate(self.nodes)
        ]

    def graph(self) -> nx.DiGraph[int]:
        """Return the graph, with JSON's attributes and, as `node`, the data that each node stands for."""
        graph: nx.DiGraph[int] = nx.DiGraph()
        graph.add_nodes_from(
            (number, {**self._attributes(node), "node": node}) for number, node in enumerate(self.nodes)
        )
        graph.add_edges_from((parent, number) for number, parent, _ in self.places if parent >= 0)
        return graph

    def _attributes(self, node: Node) -> dict[str, Any]:
        line = self._describe(node, len(self.nodes))
        return {"label": line.label, "kind": line.kind, "note": line.note, **line.data}

    def folded(self, most: int | None) -> list[tuple[int, int, Line]]:
        """Keep the `most` places nearest the roots, and say under each how many of its own are left out."""
        order = sorted(range(len(self.places)), key=lambda position: self.places[position][2])
        if weight := self._weight:
            weights = [*map(weight, self.nodes), math.inf]
            order.sort(key=lambda position: -weights[self.places[position][1]])
        near = set(order[:most])
        shown: dict[int, None] = {-1: None}
        holder: dict[int, int] = {}  # for a hidden node, the shown one that it is folded into
        rows: list[tuple[int, int, int]] = []  # a node and its parent, or else a count of hidden ones
        for position, (number, parent, _) in enumerate(self.places):
            if position in near and parent in shown:
                shown[number] = None
                rows.append((number, parent, 0))
                continue
            owner = holder[number] = parent if parent in shown else holder[parent]
            count = rows.pop()[2] if rows[-1][1] == owner and rows[-1][2] else 0
            rows.append((len(self.places) + len(rows), owner, count + 1))
        return [
            (number, parent, Line(f"... {count:,} more", "folded", hidden=count))
            if count
            else (number, parent, self._describe(self.nodes[number], len(rows)))
            for number, parent, count in rows
        ]
