"""Writes blocks as HTML."""

import math
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import zip_longest

from ilp.show.accounts import Grid, Listing, Mark, Row
from ilp.show.evaluation import count_text
from ilp.show.hypertext import clipped, escape, highlighted
from ilp.show.pictures import Picture
from ilp.show.report.page import Block, Facts, Heading, Link, Matrix, Sentence, Tree, Twig, left_out

MOST_CHARACTERS = 1000  # of one text
_LONG_CELL = 20  # characters, beyond which a cell may wrap
_KEPT = 4  # blocks at either end, however little room there is
_LEAST_ROOM = 2000  # characters, for a block
_MOST_COLOURED = 30_000  # characters of a program, since colouring is slow
_FEWEST_ROWS = 5  # that a table keeps however little room there is
_DEEPEST = 24  # levels of a tree that are indented; the deeper ones are numbered
_FIGURE = re.compile(r"[-+]?(\d[\d,.]*(e[-+]?\d+)?%?|inf|nan)( \(.*\)| to .*)?|[-?]?")
_CLASSES = {role: f'class="{role}"' for role in ("remark", "constant", "variable")}


def text(plain: str, most: int = MOST_CHARACTERS) -> str:
    """Escape a text, and cut it if it is very long."""
    return escape(clipped(plain, most))


def marked(mark: Mark) -> str:
    """Return the attribute that gives an element a mark."""
    return "" if mark is Mark.PLAIN else f' class="{mark}"'


class BlockWriter:
    """Knows the ids that links may lead to."""

    def __init__(self, targets: Collection[str]) -> None:
        self.targets = targets

    def write(self, blocks: Sequence[Block], room: int) -> str:
        """Write blocks in about `room` characters, besides trees and pictures, and say what is left out."""
        written: list[str] = []
        for place, block in enumerate(blocks):
            if room > 0 or not _KEPT <= place < len(blocks) - _KEPT:
                written.append(self._block(block, max(room * 3 // 4, _LEAST_ROOM)))
                room -= 0 if isinstance(block, Tree | Picture) else len(written[-1])
        rest = left_out(len(written), len(blocks), "parts", "the first and the last")
        return "\n".join([*written, *(self._block(each, room) for each in rest)])

    def _block(self, block: Block, room: int) -> str:
        match block:
            case str():
                return f"<p>{self._inline(block)}</p>"
            case Heading():
                return f"<h3>{text(block.text)}</h3>"
            case Sentence():
                return f"<p{marked(block.mark)}>{''.join(map(self._inline, block.parts))}</p>"
            case Facts():
                most = min(max(room // (len(block.pairs) or 1), 60), MOST_CHARACTERS)
                pairs = (
                    f"<div><dt>{text(a, most)}</dt><dd>{text(b, most)}</dd></div>" for a, b in block.pairs
                )
                return f'<dl class="{"figures" if block.large else "facts"}">{"".join(pairs)}</dl>'
            case Grid():
                return self._grid(block, room)
            case Listing():
                return self._listing(block, room)
            case Tree():
                return f'<div class="outline">{"".join(self._tree(block))}</div>'
            case Matrix():
                return _matrix(block)
        return f'<figure><div class="canvas" data-kind="{text(block.kind)}">{block.svg()}</div></figure>'

    def _inline(self, plain: str) -> str:
        if isinstance(plain, Link) and plain.target in self.targets:
            return f'<a href="#{plain.target}">{text(plain)}</a>'
        return text(plain)

    def _listing(self, listing: Listing, room: int) -> str:
        whole = listing.text.rstrip("\n")
        shown = whole if len(whole) <= room else whole[:room].rpartition("\n")[0] or f"{whole[:room]}…"
        is_coloured = listing.is_prolog and len(shown) <= _MOST_COLOURED
        body = highlighted(shown, _CLASSES) if is_coloured else escape(shown)
        rest = left_out(shown.count("\n") + 1, whole.count("\n") + 1, "lines")
        kind = "" if listing.is_prolog else ' class="drawn"'
        return f"<pre{kind}>\n{body}</pre>{self.write(rest, room)}"

    def _grid(self, grid: Grid, room: int) -> str:
        body = [row for row in grid.rows if row.mark is not Mark.HEADER]
        if not body:
            return ""
        columns = list(zip(*(row.cells for row in body), strict=True))
        figures = [any(cells) and all(map(_FIGURE.fullmatch, cells)) for cells in columns]
        scored = next((n for n, name in enumerate(grid.header) if n and name and name == grid.score), None)
        best = 0.0 if scored is None else max(map(_size, columns[scored]))

        def line(row: Row) -> str:
            tag, cells = "th" if row.mark is Mark.HEADER else "td", []
            for place, cell in enumerate(row.cells):
                bar = place == scored and tag == "td" and _size(cell) and _size(cell) / best
                style = f' style="--bar:{bar:.0%}"' if bar else ""
                kind = ' class="n"' if figures[place] else ' class="long"' * (len(cell) > _LONG_CELL)
                cells.append(f"<{tag}{kind}{style}>{self._inline(cell)}</{tag}>")
            return f"<tr{marked(row.mark)}>{''.join(cells)}</tr>"

        lines, shown, spare = [line(Row(grid.header, Mark.HEADER))], 0, room
        for row in grid.rows:
            if spare > 0 or len(lines) <= _FEWEST_ROWS or row.mark is Mark.CHOSEN:
                lines.append(line(row))
                spare, shown = spare - len(lines[-1]), shown + (row.mark is not Mark.HEADER)
        return _table(lines, "") + self.write(left_out(shown, len(body), "rows of this table"), room)

    def _tree(self, tree: Tree) -> Iterator[str]:
        """Nest the lines, but only so deep, for a browser flattens what is nested further."""
        for twig, following in zip_longest(tree.twigs, tree.twigs[1:]):
            level, after = min(twig.depth, _DEEPEST), min(following.depth, _DEEPEST) if following else 0
            if after > level:
                yield f"<details{' open' * (level < tree.open_levels)}><summary>{self._twig(twig)}</summary>"
            else:
                yield f"<div>{self._twig(twig)}</div>{'</details>' * (level - after)}"

    def _twig(self, twig: Twig) -> str:
        level = f"[{twig.depth}] " * (twig.depth > _DEEPEST)
        note = twig.note and f" <small>{self._inline(twig.note)}</small>"
        return f'{level}<code data-kind="{text(twig.kind)}">{self._inline(twig.label)}</code>{note}'


def _size(cell: str) -> float:
    """Return how long a score's bar is; what is no positive number has none."""
    try:
        number = float(cell.rstrip("%"))
    except ValueError:
        return 0.0
    return number if 0 < number < math.inf else 0.0


def _matrix(matrix: Matrix) -> str:
    names = "".join(f'<th class="n">{text(label)}</th>' for label in matrix.labels)
    lines = [f"<tr><th>true \\ predicted</th>{names}</tr>"]
    for true, (label, counts) in enumerate(zip(matrix.labels, matrix.counts, strict=True)):
        cells = (
            f'<td class="n {"hit" if said == true else "miss"}" style="--share:{n / sum(counts):.2f}">'
            f"{count_text(n)}</td>"
            if n
            else '<td class="n minor">0</td>'
            for said, n in enumerate(counts)
        )
        lines.append(f"<tr><th>{text(label)}</th>{''.join(cells)}</tr>")
    return _table(lines, " matrix")


def _table(lines: Iterable[str], kind: str) -> str:
    return f'<div class="sheet{kind}"><table>{"".join(lines)}</table></div>'
