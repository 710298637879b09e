"""The picture of the examples that each rule covers: a row for each rule, and a column for each example."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

import numpy as np

from ilp.learn.arrays import Ints
from ilp.show.pictures.boxes import bar
from ilp.show.pictures.canvas import Canvas
from ilp.show.pictures.colours import hue
from ilp.show.pictures.lettering import PLAIN, SMALL, SMALL_CODE, Font
from ilp.show.pictures.picture import Picture

_RULE = Font(12, mono=True)
_RULE_ROOM, _NAME_ROOM, _BAR_ROOM = 470, 170, 300
_MOST_NAMED = 40  # examples
_MOST_COLUMNS, _MOST_CLASSES = 150, 27
_GRID, _CELL, _GAP = 600, 16, 8


class Covered(NamedTuple):
    """A rule, and the indexes of its examples."""

    text: str
    examples: Ints
    tip: str = ""


class Examples(NamedTuple):
    """Each example's class, as an index into `labels`, and a way to name it."""

    labels: Sequence[str]
    classes: Ints
    name: Callable[[int], str]


class _Block(NamedTuple):
    """The columns of one class."""

    label: str
    colour: str
    first: int
    size: int
    x: float


def coverage_picture(title: str, rules: Sequence[Covered], examples: Examples, most: int | None) -> Picture:
    """Many examples share a column, and the rules that cover least share a row."""
    count = len(examples.classes)
    caption = f"Each column is one of the {count:,} examples."
    if count > _MOST_COLUMNS:
        caption = f"The {count:,} examples share the columns; a stronger cell has more of them covered."
    caption += _of_the_rules(len(rules), most)
    if len(examples.labels) > _MOST_CLASSES:
        merged = np.minimum(examples.classes, _MOST_CLASSES)
        examples = Examples([*examples.labels[:_MOST_CLASSES], "the others"], merged, examples.name)
    legend = [(hue(each), examples.labels[each]) for each in np.unique(examples.classes).tolist()]
    return Picture("coverage", title, partial(_matrix, rules, examples, most), caption, legend)


def counts_picture(
    title: str, rules: Sequence[tuple[str, float, float]], keys: tuple[str, str], most: int | None
) -> Picture:
    """Draw a bar for each rule, of the examples that it gets right and wrong; a saved model tells no more."""
    kept = _largest([right + wrong for _, right, wrong in rules], most)
    rows = [(f"{number + 1}", *rules[number]) for number in kept]
    if rest := [each for number, each in enumerate(rules) if number not in kept]:
        rows.append(("", f"... {len(rest):,} more rules", sum(r[1] for r in rest), sum(r[2] for r in rest)))

    def draw() -> Canvas:
        canvas, unit = Canvas(), _BAR_ROOM / (max(right + wrong for *_, right, wrong in rows) or 1)
        left, spans = _captions(canvas, [(number, text, "") for number, text, _, _ in rows], 0)
        for (*_, right, wrong), middle in zip(rows, spans, strict=True):
            length = (right + wrong) * unit
            bar(canvas, left, middle - 7, length, 14, [(hue(0), right), (hue(1), wrong)])
            text = f"{right:,.10g}" + f" + {wrong:,.10g}" * bool(wrong)
            canvas.text(left + length + 6, middle - PLAIN.height / 2, text, PLAIN, "muted")
        return canvas

    legend = [(hue(side), key) for side, key in enumerate(keys) if any(each[side + 1] for each in rules)]
    caption = "The counts are those in the model's comments." + _of_the_rules(len(rules), most)
    return Picture("coverage", title, draw, caption, legend)


def _of_the_rules(count: int, most: int | None) -> str:
    return f" These are the {most:,} of {count:,} rules that cover most." if most and count > most else ""


def _largest(sizes: Sequence[float], most: int | None) -> dict[int, None]:
    return dict.fromkeys(sorted(sorted(range(len(sizes)), key=lambda each: -sizes[each])[:most]))


def _matrix(rules: Sequence[Covered], examples: Examples, most: int | None) -> Canvas:
    rows = _rows(rules, len(examples.classes), most)
    first_row = np.zeros(len(examples.classes), np.int64)
    for number, (_, rule) in reversed(list(enumerate(rows))):
        first_row[rule.examples] = number
    columns, blocks, cell = _columns(examples, first_row)
    sizes, is_named = np.bincount(columns), len(columns) <= _MOST_NAMED
    names = [
        SMALL_CODE.cut(examples.name(each), _NAME_ROOM) for each in np.argsort(columns).tolist()[:_MOST_NAMED]
    ]
    top = PLAIN.height + 10 + (max(map(SMALL_CODE.width, names)) + 6 if is_named else 0)

    canvas = Canvas()
    left, middles = _captions(canvas, [(number, rule.text, rule.tip) for number, rule in rows], top)
    for block in blocks:
        x, width = left + block.x, block.size * cell - (2 if is_named else 0)
        if width >= 2 * PLAIN.size or PLAIN.width(block.label) <= width + _GAP:
            canvas.text(x, 0, PLAIN.cut(block.label, width + _GAP), PLAIN)
        canvas.rect(x, PLAIN.height + 2, width, 3, fill=block.colour)
        for place, name in enumerate(names[block.first :][: block.size] if is_named else ()):
            canvas.upright(x + place * cell + cell / 2 - 1, top - 4, name, SMALL_CODE, "muted")
    right = left + blocks[-1].x + blocks[-1].size * cell + 10
    for (_, rule), middle in zip(rows, middles, strict=True):
        shares = np.bincount(columns[rule.examples], minlength=len(sizes)) / sizes
        counts = np.bincount(examples.classes[rule.examples], minlength=len(examples.labels)).tolist()
        tally = sorted((each for each in zip(counts, examples.labels, strict=True) if each[0]), reverse=True)
        words = [f"{label}: {count:,}" for count, label in tally] or ["none"]
        with canvas.group("cells", ", ".join(words)):
            for block in blocks:
                _cells(canvas, shares[block.first :][: block.size].tolist(), left, middle, block, cell)
        text = SMALL.cut(", ".join(words[:2] + ["..."] * (len(words) > 2)), 240)
        canvas.text(right, middle - SMALL.height / 2, text, SMALL, "muted")
    return canvas


def _rows(rules: Sequence[Covered], count: int, most: int | None) -> list[tuple[str, Covered]]:
    """Number the rules that are shown, and add a row for the others and one for what none covers."""
    kept = _largest([len(each.examples) for each in rules], most)
    rows = [(str(number + 1), rules[number]) for number in kept]
    by_rest, by_none = np.zeros(count, np.bool_), np.ones(count, np.bool_)
    for number, rule in enumerate(rules):
        by_none[rule.examples] = False
        by_rest[rule.examples] |= number not in kept
    if len(kept) < len(rules):
        rows.append(("", Covered(f"... {len(rules) - len(kept):,} more rules", np.flatnonzero(by_rest))))
    return rows + [("", Covered("left uncovered", np.flatnonzero(by_none)))] * bool(by_none.any())


def _columns(examples: Examples, first_row: Ints) -> tuple[Ints, list[_Block], float]:
    """Return each example's column, each class's block, and a column's width; rare classes get more."""
    order, sizes = np.lexsort((first_row, examples.classes)), np.bincount(examples.classes)
    counts = sizes
    if len(order) > _MOST_COLUMNS:
        counts = np.minimum(sizes, np.ceil(np.sqrt(sizes) / np.sqrt(sizes).sum() * _MOST_COLUMNS)).astype(int)
    cell = _CELL if len(order) <= _MOST_NAMED else min(_GRID // int(counts.sum()), _CELL - 1)
    columns, blocks, start, first = np.empty(len(order), np.int64), list[_Block](), 0, 0
    for label in np.flatnonzero(sizes).tolist():
        size, count = int(sizes[label]), int(counts[label])
        columns[order[start : start + size]] = first + np.arange(size) * count // size
        blocks.append(
            _Block(examples.labels[label], hue(label), first, count, first * cell + len(blocks) * _GAP)
        )
        start, first = start + size, first + count
    return columns, blocks, cell


def _cells(
    canvas: Canvas, shares: Sequence[float], left: float, middle: float, block: _Block, cell: float
) -> None:
    x, top = left + block.x, middle - 7
    if cell == _CELL:
        for place, share in enumerate(shares):
            canvas.rect(x + place * cell, top, cell - 2, 14, rx=3, fill=block.colour if share else "faint")
        return
    canvas.rect(x, top, block.size * cell, 14, fill="faint")
    for share, run in groupby(round(0.35 + 0.65 * each, 1) if each else 0 for each in shares):
        width = len(list(run)) * cell
        if share:
            canvas.rect(x, top, width, 14, fill=block.colour, fill_opacity=share if share < 1 else None)
        x += width


def _captions(canvas: Canvas, rows: Sequence[tuple[str, str, str]], top: float) -> tuple[float, list[float]]:
    """Write each row's number and rule; return where they end, and the middle of each row."""
    indent, middles = max(SMALL.width(number) for number, _, _ in rows), []
    for number, text, tip in rows:
        lines = _RULE.wrap(text, _RULE_ROOM, 3) or [""]
        with canvas.group("rule", tip or text):
            canvas.text(indent, top + 4, number, SMALL, "muted", "end")
            bottom = canvas.lines(indent + 8, top + 4, lines, _RULE, "ink" if number else "muted") + 4
        middles.append((top + bottom) / 2)
        top = bottom
    return canvas.width + 16, middles
