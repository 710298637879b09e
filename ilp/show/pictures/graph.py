"""Boxes and the edges between them, as plain data that both the SVG and the DOT are made from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True, slots=True)
class Box:
    """A node."""

    label: str
    note: str = ""
    colour: str = "grey"
    tip: str = ""  # what else the pointer brings up
    dashed: bool = False
    shares: Sequence[tuple[str, float]] = ()  # a bar of colours
    table: Sequence[Sequence[str]] = ()  # its first row is the heading
    hidden: int = 0  # nodes that are folded into it
    gist: str = ""  # what they come to
    on_frontier: bool = False

    @property
    def folded(self) -> tuple[str, ...]:
        """What is said of the nodes that are folded into it."""
        return (self.gist, f"+ {self.hidden:,} more") if self.hidden else ()


class Edge(NamedTuple):
    """A line from one box to another. Only those of a tree have labels."""

    start: int
    end: int
    label: Sequence[str] = ()  # its parts, each on a line of its own
    dashed: bool = False
    is_cut: bool = False
    share: float = 0  # of the examples, which makes it thicker


class Graph(NamedTuple):
    """A forest, with parents first and from left to right; or, with `levels`, any acyclic graph."""

    boxes: Sequence[Box]
    edges: Sequence[Edge]
    heading: str = ""
    levels: Sequence[int] = ()  # each box's; every edge leads to a greater one, and has an arrow
    frontier: str = ""  # the name of the band in which the boxes `on_frontier` are lined up
