"""Finds the table in a grid of cells as people lay it out: titles, a header, empty rows, notes below."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice

from ilp.data.tables.numbers import looks_numeric
from ilp.data.tables.options import Reading
from ilp.data.tables.sheet import Row, Sheet, counted, gather
from ilp.errors import InputError

type Gather = Callable[[str, Sequence[str], Iterator[Row]], Sheet]

_SAMPLE = 200  # rows


def read_grid(file: str, rows: Iterator[Row], reading: Reading, gather: Gather = gather) -> Sheet:
    """Return the columns under the header."""
    notes: list[str] = []
    rows = _without_margins(rows, file, notes)
    sample = [(line, [cell.strip() for cell in row]) for line, row in islice(rows, _SAMPLE)]
    if not sample:
        raise InputError("the table is empty", file)
    start = 0 if reading.skip is not None else _first_row([row for _, row in sample])
    line, names = sample[start]
    below = [row for _, row in sample[start + 1 :]]
    if reading.header or (reading.header is None and not _is_data(names, below)):
        body = _without(names, chain(sample[start + 1 :], rows))
        names = names[: max(_extent(names), *map(_extent, below), 0)]
    else:
        if reading.header is None:
            _refuse_short_header(sample[:start], len(names), file)
            notes.append(f"{file} has no header, so its columns are column_1 and so on; --header says it has")
        body, names = chain(sample[start:], rows), [""] * max(map(_extent, [names, *below]))
    if start and reading.skip is None:
        notes.append(f"{file}: the table starts at line {line}; --skip says otherwise")
    sheet = gather(file, names, body)
    sheet.columns = [each for each in sheet.columns if each.name or any(map(any, each.texts()))]
    sheet.notes = notes
    return sheet


def _without_margins(rows: Iterator[Row], file: str, notes: list[str]) -> Iterator[Row]:
    """Drop empty rows, and lone cells that stand below the table after an empty row."""
    held: list[Row] = []
    after_gap = wide = False
    for each in rows:
        row = each[1]
        if not ((row and row[0].strip()) or any(map(str.strip, row))):
            after_gap = True
        elif after_gap and wide and _extent(row) == 1:
            held.append(each)
        else:
            if held:
                yield from held
                held.clear()
            after_gap, wide = False, wide or _extent(row) > 1
            yield each
    if held:
        notes.append(f"{file}: the text from line {held[0][0]} on is taken as a note below the table")


def _without(header: Sequence[str], rows: Iterator[Row]) -> Iterator[Row]:
    """Drop repeats of the header, which joining files leaves behind."""
    if len(header) < 2 or any(map(looks_numeric, header)) or max(map(len, header)) < 2:
        return rows  # a true row could equal it
    return (each for each in rows if each[1] != header)


def _extent(row: Sequence[str]) -> int:
    """Count the cells up to the last that is not empty."""
    return next((place for place in range(len(row), 0, -1) if row[place - 1].strip()), 0)


def _first_row(rows: Sequence[Sequence[str]]) -> int:
    """Return the first row that spans the table and is mostly filled; those above it are titles."""
    extents = Counter(extent for row in rows if (extent := _extent(row)) > 1)
    width = max(extents, key=extents.__getitem__, default=1)
    filled = [sum(map(bool, row)) for row in rows]
    used = max((count for count, row in zip(filled, rows, strict=True) if _extent(row) == width), default=1)
    for place, row in enumerate(rows):
        spans = _extent(row) == width or (len(row) >= width and not row[0].startswith("#"))
        if spans and (2 * filled[place] > used or (used == 2 and _extent(row) == width)):
            return place
    return 0


def _is_data(first: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    """Tell whether a row is like those below: numbers where they have numbers, else values that recur."""
    if list(first[:2]) == ["0", "1"] and list(first[:-1]) == list(map(str, range(len(first) - 1))):
        return False  # columns that are numbered, as pandas does
    below, alike = [row for row in below if row != first], 0
    for place, cell in enumerate(first):
        column = [row[place] for row in below if place < len(row) and row[place] not in ("", "?")]
        if cell not in ("", "?") and column:
            numeric = 2 * sum(map(looks_numeric, column)) > len(column)
            if not (looks_numeric(cell) if numeric else cell in column):
                return False
            alike += 1
    return alike > 1


def _refuse_short_header(titles: Sequence[Row], width: int, file: str) -> None:
    if titles and (cells := _extent(titles[-1][1])) > 1 and 2 * cells >= width:
        cause = f"the header has {counted(cells, 'cell')}, and the rows below it {width}"
        raise InputError(cause, file, titles[-1][0])
