"""Draws one box, and the label of one edge."""

from collections.abc import Sequence

from ilp.show.pictures.canvas import Canvas
from ilp.show.pictures.graph import Box
from ilp.show.pictures.lettering import CODE, SMALL, SMALL_CODE, Font

DASHES = "5 4"

_ROOM, _LABEL_ROOM, _CELL_ROOM = 340, 240, 140
_PAD_X, _PAD_Y, _BAR, _CELL_GAP = 11, 7, 6, 12


def drawn_box(box: Box) -> Canvas:
    """Draw a box just large enough for its text; a long text is cut, and whole in the tip."""
    label, note = CODE.wrap(box.label, _ROOM, 4), SMALL.wrap(box.note, _ROOM * 0.8, 3)
    folded, table = [line for each in box.folded for line in SMALL.wrap(each, _CELL_ROOM)], _table(box.table)
    widths = [*map(CODE.width, label), *map(SMALL.width, note + folded), table.width]
    width = max(*widths, 56 if box.shares else 12) + 2 * _PAD_X

    inside = Canvas()
    top = inside.lines(width / 2, _PAD_Y, label or [""], CODE, "ink", "middle")
    top = inside.lines(width / 2, top, note, SMALL, "muted", "middle")
    if box.shares:
        bar(inside, _PAD_X, top + 3, width - 2 * _PAD_X, _BAR, box.shares)
        top += _BAR + 5
    if box.table:
        inside.paste(table, (width - table.width) / 2, top + 4)
        top += table.height + 4
    height = inside.lines(width / 2, top, folded, SMALL, "ink", "middle") + _PAD_Y

    canvas, dashes = Canvas(), DASHES if box.dashed or box.hidden else None
    with canvas.group("box", "\n".join(filter(None, [box.label, box.tip or box.note]))):
        paint = {"fill": f"{box.colour}-soft", "stroke": box.colour, "stroke_dasharray": dashes}
        canvas.rect(0, 0, width, height, rx=7, stroke_width=1.3, **paint)
        canvas.paste(inside, 0, 0)
    return canvas


def drawn_label(parts: Sequence[str]) -> Canvas:
    """Draw the label of an edge, which takes no room if it is empty."""
    canvas, lines = Canvas(), [line for each in parts for line in SMALL_CODE.wrap(each, _LABEL_ROOM, 3)]
    if lines:
        width = max(map(SMALL_CODE.width, lines)) + 8
        with canvas.group("label", "\n".join(filter(None, parts))):
            canvas.rect(0, 0, width, len(lines) * SMALL_CODE.height + 2, rx=4, fill="paper")
            canvas.lines(width / 2, 1, lines, SMALL_CODE, "ink", "middle")
    return canvas


def bar(
    canvas: Canvas, x: float, y: float, width: float, height: float, parts: Sequence[tuple[str, float]]
) -> None:
    """Divide a bar among some colours."""
    total = sum(size for _, size in parts)
    for colour, size in parts:
        if size > 0:
            canvas.rect(x, y, width * size / total, height, fill=colour)
            x += width * size / total


def _table(rows: Sequence[Sequence[str]], font: Font = SMALL_CODE) -> Canvas:
    canvas, right = Canvas(), -_CELL_GAP * 1.0
    for column in zip(*rows, strict=True):
        cells = [font.cut(each, _CELL_ROOM) for each in column]
        right += _CELL_GAP + max(map(font.width, cells))
        canvas.text(right, 0, cells[0], font, "muted", "end")
        canvas.lines(right, font.height + 3, cells[1:], font, "ink", "end")
    if rows:
        canvas.line((0, font.height + 1), (right, font.height + 1), stroke="line", stroke_width=0.6)
    return canvas
