"""Draws a graph: downwards, or from left to right where that would be too wide.

Each level has a band of its own, and edges bend only between the bands, so that none crosses a box.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, pairwise

from ilp.show.pictures.boxes import DASHES, drawn_box, drawn_label
from ilp.show.pictures.canvas import Canvas, Point
from ilp.show.pictures.graph import Edge, Graph
from ilp.show.pictures.layer_layout import layered
from ilp.show.pictures.lettering import HEADING, SMALL
from ilp.show.pictures.tree_layout import tidy

_WIDE = 1300
_BETWEEN_GRAPHS = 44
_STUB, _CUT_STUB = 12, 24  # of an edge, between its label and its box
_ARROW = 8
_INDENT = 18


def drawn_graphs(graphs: Sequence[Graph]) -> Canvas:
    """Draw some graphs side by side, each under its heading."""
    canvas, x, drawings = Canvas(), 0.0, list(map(_drawn, graphs))
    if graphs[0].frontier and max(each.width for each in drawings) > _WIDE * 0.75:
        drawings = list(map(_indented, graphs))
    for graph, drawing in zip(graphs, drawings, strict=True):
        top = canvas.lines(x, 0, HEADING.wrap(graph.heading, 400), HEADING)
        canvas.paste(drawing, x, top + 8 * bool(top))
        x = canvas.width + _BETWEEN_GRAPHS
    return canvas


def _drawn(graph: Graph) -> Canvas:
    boxes = [drawn_box(each) for each in graph.boxes]
    labels = [Canvas()] * len(boxes)
    for edge in graph.edges:
        labels[edge.end] = drawn_label(edge.label)
    if graph.frontier:
        return _Plan(graph, boxes, labels, sideways=True).drawn()
    down = _Plan(graph, boxes, labels, sideways=False)
    if down.breadth > _WIDE and (across := _Plan(graph, boxes, labels, sideways=True)).depth < down.breadth:
        return across.drawn()
    return down.drawn()


class _Plan:
    """Where everything goes. A place is a distance across the levels' bands, and one along the edges."""

    def __init__(self, graph: Graph, boxes: Sequence[Canvas], labels: Sequence[Canvas], sideways: bool):
        self.graph, self.boxes, self.labels, self.sideways = graph, boxes, labels, sideways
        gap = 10 if sideways else 18
        breadths = [
            max(self._size(each)[0] for each in pair) + gap for pair in zip(boxes, labels, strict=True)
        ]
        self.stub = _CUT_STUB if any(each.is_cut for each in graph.edges) else _STUB
        self.passes: Sequence[Sequence[float]] = [()] * len(graph.edges)
        if graph.levels:
            self.levels = list(graph.levels)
            self.centres, self.passes = layered(self.levels, breadths, [each[:2] for each in graph.edges])
        else:
            parents, self.levels = _forest(graph)
            self.centres = tidy(parents, breadths, nested=not graph.frontier)
        spans = [(at - size / 2, at + size / 2) for at, size in zip(self.centres, breadths, strict=True)]
        reaches = [*(each for span in spans for each in span), *(at for own in self.passes for at in own)]
        self.origin = min(reaches) + (gap / 2 - 1 if min(reaches) == min(spans)[0] else -1)
        self.breadth = max(reaches) - self.origin
        self.bands = self._bands()
        self.depth = self.bands[-1][2]

    def drawn(self) -> Canvas:
        canvas = Canvas()
        on_frontier = [number for number, box in enumerate(self.graph.boxes) if box.on_frontier]
        if on_frontier:
            self.origin -= 2 * SMALL.height
            (_, left, right), last = self.bands[-1], on_frontier[-1]
            bottom = self.centres[last] + self.boxes[last].height / 2 - self.origin
            _frontier(canvas, self.graph.frontier, left, right - left, bottom)
        arriving: dict[int, list[float]] = defaultdict(list)
        for edge, passes in zip(self.graph.edges, self.passes, strict=True):
            arriving[edge.end].append((self.centres[edge.start], *passes)[-1])
        ports = {end: self._ports(end, sorted(own)) for end, own in arriving.items()}
        for edge, passes in zip(self.graph.edges, self.passes, strict=True):
            self._edge(canvas, edge, passes, ports[edge.end][(self.centres[edge.start], *passes)[-1]])
        for box, label, centre, level in zip(self.boxes, self.labels, self.centres, self.levels, strict=True):
            start = self.bands[level][1]
            canvas.paste(box, *self._point(centre - self._size(box)[0] / 2, start))
            if label.width:
                breadth, depth = self._size(label)
                canvas.paste(label, *self._point(centre - breadth / 2, start - self.stub - depth))
        return canvas

    def _bands(self) -> list[tuple[float, float, float]]:
        """Return where each level's labels start, where its boxes do, and where they end."""
        count = max(self.levels) + 1
        labels, boxes, leaps = [0.0] * count, [0.0] * count, [0.0] * count
        for box, label, level in zip(self.boxes, self.labels, self.levels, strict=True):
            labels[level] = max(labels[level], self._size(label)[1] + self.stub * bool(label.width))
            boxes[level] = max(boxes[level], self._size(box)[1])
        for edge in self.graph.edges:
            leap, level = abs(self.centres[edge.start] - self.centres[edge.end]), self.levels[edge.start] + 1
            leaps[level] = max(leaps[level], leap)
        bands, end = [], 1.0
        for level in range(count):
            start = end + (
                min(24 + leaps[level] / 9, 90) + 16 * bool(self.graph.levels or self.sideways) if level else 0
            )
            end = start + labels[level] + boxes[level]
            bands.append((start, start + labels[level], end))
        return bands

    def _ports(self, end: int, sources: Sequence[float]) -> dict[float, float]:
        """Spread the edges that come to a box along its side."""
        step = min(self._size(self.boxes[end])[0] * 0.7 / len(sources), 24)
        first = self.centres[end] - step * (len(sources) - 1) / 2
        return {source: first + step * number for number, source in enumerate(sources)}

    def _edge(self, canvas: Canvas, edge: Edge, passes: Sequence[float], port: float) -> None:
        first, last, at = self.levels[edge.start], self.levels[edge.end], self._point
        tip, arrow = self.bands[last][1], _ARROW * bool(self.graph.levels)
        across = [self.centres[edge.start], *passes, port]
        steps: list[str | Point] = [
            "M",
            at(across[0], self.bands[first][1] + self._size(self.boxes[edge.start])[1]),
        ]
        for level, (here, there) in enumerate(pairwise(across), first):
            start, end = self.bands[level][2], self.bands[level + 1][0] - arrow
            middle = (start + end) / 2
            steps += ["L", at(here, start), "C", at(here, middle), at(there, middle), at(there, end)]
        style = {"stroke_width": 1.3 + 5 * edge.share, "stroke_dasharray": DASHES if edge.dashed else None}
        canvas.path([*steps, "L", at(port, tip - arrow)], stroke="line", **style)
        if arrow:
            canvas.path(
                ["M", at(port, tip), at(port - 4, tip - arrow), at(port + 4, tip - arrow), "Z"], fill="line"
            )
        for along in (tip - 15, tip - 10) if edge.is_cut else ():
            canvas.line(at(port - 8, along + 2), at(port + 8, along - 2), stroke="red", stroke_width=1.8)

    def _size(self, part: Canvas) -> tuple[float, float]:
        return (part.height, part.width) if self.sideways else (part.width, part.height)

    def _point(self, across: float, along: float) -> Point:
        return (along, across - self.origin) if self.sideways else (across - self.origin, along)


def _indented(graph: Graph) -> Canvas:
    """Give each box a row of its own, a step to the right of its parent or else on the frontier."""
    canvas, levels, boxes = Canvas(), _forest(graph)[1], list(map(drawn_box, graph.boxes))
    inner = [number for number, box in enumerate(graph.boxes) if not box.on_frontier]
    column = max((levels[each] * _INDENT + boxes[each].width for each in inner), default=0) + 30
    lefts = [
        column if box.on_frontier else 1 + level * _INDENT
        for box, level in zip(graph.boxes, levels, strict=True)
    ]
    tops = list(accumulate((each.height + 8 for each in boxes), initial=2 * SMALL.height))
    if widths := [drawn.width for drawn, box in zip(boxes, graph.boxes, strict=True) if box.on_frontier]:
        _frontier(canvas, graph.frontier, column, max(widths), tops[-1] - 8)
    for start, end, *_ in graph.edges:
        x, y = lefts[start] + _INDENT / 2, tops[end] + boxes[end].height / 2
        way: list[str | Point] = ["M", (x, tops[start] + boxes[start].height), "L", (x, y - 6)]
        canvas.path(
            [*way, "C", (x, y), (x, y), (x + 6, y), "L", (lefts[end], y)], stroke="line", stroke_width=1.3
        )
    for box, left, top in zip(boxes, lefts, tops, strict=False):
        canvas.paste(box, left, top)
    return canvas


def _frontier(canvas: Canvas, name: str, left: float, width: float, bottom: float) -> None:
    width = max(width, SMALL.width(name)) + 20
    canvas.rect(
        left - 10, 1, width, bottom + 10, rx=10, fill="none", stroke="orange", stroke_dasharray=DASHES
    )
    canvas.text(left - 10 + width / 2, 8, name, SMALL, "muted", "middle")


def _forest(graph: Graph) -> tuple[list[int], list[int]]:
    """Return each box's parent and level; the frontier is a level of its own, after all others."""
    parents, levels = [-1] * len(graph.boxes), [0] * len(graph.boxes)
    for edge in graph.edges:
        parents[edge.end], levels[edge.end] = edge.start, levels[edge.start] + 1
    pairs = list(zip(graph.boxes, levels, strict=True))
    last = max((level for box, level in pairs if not box.on_frontier), default=-1) + 1
    return parents, [last if box.on_frontier else level for box, level in pairs]
