"""Turns an outline into a tree of boxes, of which a large one keeps those nearest the top."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ilp.show.outline import Line, Outline
from ilp.show.pictures.graph import Box, Edge, Graph


def folded_tree(
    outline: Outline[Any], most: int | None, box_of: Callable[[Line], Box], edge_to: Callable[[Line], Edge]
) -> Graph:
    """`edge_to` gives the look of the edge to a node. A node that comes again refers to its first box."""
    rows = outline.folded(most)
    children = Counter(parent for _, parent, _ in rows)
    boxes: list[Box] = []
    edges: list[Edge] = []
    places: dict[int, int] = {}
    for number, parent, line in rows:
        if line.hidden and parent >= 0 and children[parent] == 1:
            boxes[places[parent]] = replace(boxes[places[parent]], hidden=line.hidden)
            continue
        box = Box(line.label, dashed=True) if line.hidden else box_of(line)
        if parent >= 0:
            look = Edge(0, 0, dashed=True) if line.hidden else edge_to(line)
            edges.append(look._replace(start=places[parent], end=len(boxes)))
        if places.setdefault(number, len(boxes)) < len(boxes):
            box = replace(box, note="as before")
        boxes.append(box)
    return Graph(boxes, edges)


def plain_edge(_: Line) -> Edge:
    """Return an edge with nothing on it."""
    return Edge(0, 0)
