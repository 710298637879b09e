"""A picture: a drawing under its title, above its legend."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import get_args

from ilp.data.files import write_atomically
from ilp.errors import IlpError
from ilp.show.pictures.canvas import Canvas
from ilp.show.pictures.colours import Theme
from ilp.show.pictures.dot import dot
from ilp.show.pictures.drawing import drawn_graphs
from ilp.show.pictures.graph import Graph
from ilp.show.pictures.lettering import PLAIN, TITLE

MOST_NODES = 60  # boxes, or rules, before a picture folds
SUFFIXES = (".svg", ".dot", ".gv")

_MARGIN = 20
_LEAST_ROOM = 480  # for the title
_MOST_KEYS = 18


@dataclass(frozen=True, eq=False)
class Picture:
    """Shows itself in a notebook, and is saved as SVG or, if it is a graph, as DOT."""

    kind: str
    title: str
    draw: Callable[[], Canvas] = field(repr=False)
    caption: str = field(default="", repr=False)
    legend: Sequence[tuple[str, str]] = field(default=(), repr=False)  # colours, and what they mean
    graphs: Sequence[Graph] = field(default=(), repr=False)

    @staticmethod
    def of(
        kind: str, title: str, *graphs: Graph, caption: str = "", legend: Sequence[tuple[str, str]] = ()
    ) -> Picture:
        """Return the picture of some graphs, side by side."""
        return Picture(kind, title, partial(drawn_graphs, graphs), caption, legend, graphs)

    def svg(self, theme: Theme = "auto") -> str:
        """Return it as SVG that needs nothing else, and that may stand in a page any number of times."""
        if theme not in get_args(Theme):
            raise IlpError(f"theme must be one of {', '.join(get_args(Theme))}, not {theme!r}")
        body, page = self.draw(), Canvas()
        room = max(body.width, _LEAST_ROOM)
        top = page.lines(_MARGIN, _MARGIN - 4, TITLE.wrap(self.title, room, 2), TITLE)
        top = page.lines(_MARGIN, top + 2, PLAIN.wrap(self.caption, room, 4), PLAIN, "muted")
        page.paste(body, _MARGIN + max(page.width - _MARGIN - body.width, 0) / 2, top + 14)
        if self.legend:
            page.paste(_legend(self.legend, room), _MARGIN, page.height + 16)
        page.reach(page.width + _MARGIN, page.height + _MARGIN)
        return page.svg(self.title, theme)

    def dot(self) -> str:
        """Return it for Graphviz."""
        if not self.graphs:
            raise IlpError(f"a {self.kind} picture is no graph, so it has no DOT; save it as .svg")
        return dot(self.title, self.graphs)

    def save(self, path: str | os.PathLike[str], theme: Theme = "auto") -> None:
        """Write it atomically, in the format that the file's name ends in."""
        check_name(file := Path(path))
        write_atomically(file, self.svg(theme) if file.suffix.lower() == ".svg" else self.dot() + "\n")

    def _repr_svg_(self) -> str:
        return self.svg()


def check_name(path: Path) -> None:
    """Refuse a file whose name tells no format."""
    if path.suffix.lower() not in SUFFIXES:
        raise IlpError(f"a picture's file must end in .svg, .dot or .gv, and {path} does not")


def _legend(keys: Sequence[tuple[str, str]], room: float) -> Canvas:
    canvas, x, y = Canvas(), 0.0, 0.0
    if len(keys) > _MOST_KEYS:
        keys = [*keys[:_MOST_KEYS], ("paper", f"and {len(keys) - _MOST_KEYS:,} more")]
    for colour, meaning in keys:
        text = PLAIN.cut(meaning, 300)
        if x and x + 17 + PLAIN.width(text) > room:
            x, y = 0, y + PLAIN.height + 4
        canvas.rect(x, y + 2.5, 11, 11, rx=3, fill=colour)
        canvas.text(x + 17, y, text, PLAIN, "muted")
        x += PLAIN.width(text) + 31
    return canvas
