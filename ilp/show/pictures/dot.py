"""The one writer of DOT."""

from collections.abc import Iterable, Iterator, Sequence

from ilp.show.pictures.colours import COLOURS
from ilp.show.pictures.graph import Box, Edge, Graph
from ilp.show.pictures.lettering import CODE

_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})  # Graphviz reads all three in a label
_ROOM, _MOST_LINES = 480, 40  # of one text; Graphviz fails on a box that is too wide


def dot(title: str, graphs: Sequence[Graph]) -> str:
    """Write some graphs as one, with a cluster for each if there are several."""
    lines = [
        f'graph [label={_text([title])}, labelloc="t", fontname="Helvetica"];',
        'node [shape="box", style="rounded,filled", fontname="Helvetica"];',
        f'edge [color="{COLOURS["line"][0]}", fontname="Helvetica", fontsize=11];',
    ]
    if not any(graph.levels for graph in graphs):
        lines.append('graph [ordering="out"];')
    first = 0
    for number, graph in enumerate(graphs):
        own = list(_statements(graph, first))
        if len(graphs) > 1:
            own = [f"subgraph cluster{number} {{", f"label={_text([graph.heading])};", *own, "}"]
        lines += own
        first += len(graph.boxes)
    return "\n".join(["digraph {", *(f"  {line}" for line in lines), "}"])


def _statements(graph: Graph, first: int) -> Iterator[str]:
    for number, box in enumerate(graph.boxes, first):
        yield f"n{number} [{', '.join(_of_box(box))}];"
    for edge in graph.edges:
        style = ", ".join(_of_edge(edge))
        yield f"n{edge.start + first} -> n{edge.end + first}{f' [{style}]' * bool(style)};"
    if frontier := [f"n{number};" for number, box in enumerate(graph.boxes, first) if box.on_frontier]:
        yield f'{{ rank="same"; {" ".join(frontier)} }}'


def _of_box(box: Box) -> Iterator[str]:
    yield f"label={_text([box.label, box.note, *map('  '.join, box.table), *box.folded])}"
    yield f'color="{COLOURS[box.colour][0]}", fillcolor="{COLOURS[box.colour + "-soft"][0]}"'
    if box.dashed:
        yield 'style="rounded,filled,dashed"'


def _of_edge(edge: Edge) -> Iterator[str]:
    if any(edge.label):
        yield f"label={_text(edge.label)}"
    if edge.dashed:
        yield 'style="dashed"'
    if edge.is_cut:
        yield f'arrowhead="teetee", color="{COLOURS["red"][0]}"'


def _text(parts: Iterable[str]) -> str:
    """Quote a label, a line at a time, since Graphviz limits the length of a string."""
    lines = [line.translate(_ESCAPES) for each in parts for line in CODE.wrap(each, _ROOM, _MOST_LINES)]
    return (
        '"' + '\\n" + "'.join(lines) + '"' if sum(map(len, lines)) > 2000 else '"' + "\\n".join(lines) + '"'
    )
