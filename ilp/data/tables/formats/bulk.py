"""Splits a large delimited text with Arrow, provided that it is regular: a full row on each line."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ilp.data.tables.formats.text import lines_of
from ilp.data.tables.numbers import plain_numbers
from ilp.data.tables.sheet import Cells, Encoder, Packed, Part, Row, Sheet, gather

LARGE = 1 << 19  # characters; below this, importing Arrow takes longer than it saves
_FIRST_BLOCK, _BLOCK = 1 << 17, 1 << 22


class _Column(NamedTuple):
    texts: Part
    indexes: NDArray[np.int32]  # of each row


def gather_from(
    text: str, delimiter: str, file: str, names: Sequence[str], rows: Iterator[Row], special: str = ""
) -> Sheet:
    """Do as `gather` does with a text's rows; if it is large and has no `special` character, at once."""
    first = list(islice(rows, 1))
    if first and len(text) > LARGE and delimiter != " " and delimiter.isascii():
        start = sum(map(len, islice(lines_of(text), first[0][0] - 1)))
        is_plain = all(text.find(each, start) < 0 for each in [*special, ' "'])
        if is_plain and (columns := _read_regular(text, start, delimiter, names)):
            lines = range(first[0][0], first[0][0] + len(columns[0].cells))
            return Sheet(file, columns, lines)
    return gather(file, names, chain(first, rows))


def _read_regular(text: str, start: int, delimiter: str, names: Sequence[str]) -> list[Cells] | None:
    """Return the columns, or None if any row is odd, so that they must be read one by one."""
    stop = len(text)
    while stop > start and text[stop - 1] == "\n":
        stop -= 1
    encoders, size, measured = [Encoder() for _ in names], _FIRST_BLOCK, set[int]()
    while start < stop:
        end = text.find("\n", start + size, stop) + 1 or stop
        columns = _split(text[start:end], delimiter, len(names), measured)
        if columns is None or _has_row(columns, [""] * len(names)) or _has_row(columns, names):
            return None
        for place, column in enumerate(columns):
            encoders[place].extend_indexed(*column)
            if size == _FIRST_BLOCK and _are_measurements(column):
                measured.add(place)
        start, size = end, _BLOCK
    return list(map(Encoder.finish, encoders, names))


def _are_measurements(column: _Column) -> bool:
    """Tell whether a column is mostly of numbers that differ, so that looking for repeats would not pay."""
    count = np.count_nonzero(~np.isnan(plain_numbers(column.texts, ".")))
    return count > 200 and 4 * count > 3 * len(column.indexes)


def _split(block: str, delimiter: str, width: int, measured: Collection[int]) -> list[_Column] | None:
    import pyarrow
    from pyarrow import csv

    data, names = block.encode(errors="replace"), list(map(str, range(width)))
    coded = pyarrow.dictionary(pyarrow.int32(), pyarrow.string())
    types = {name: pyarrow.string() if place in measured else coded for place, name in enumerate(names)}
    try:
        table = csv.read_csv(
            pyarrow.py_buffer(data),
            csv.ReadOptions(column_names=names, block_size=len(data) + 1, use_threads=False),
            csv.ParseOptions(delimiter=delimiter),
            csv.ConvertOptions(column_types=types),
            pyarrow.system_memory_pool(),
        )
    except pyarrow.ArrowException:
        return None
    if table.num_rows != data.count(b"\n") + (not data.endswith(b"\n")) or data.count(b'"') % 2:
        return None
    chunks = [each.chunk(0) if each.num_chunks == 1 else each.combine_chunks() for each in table.columns]
    return [
        _Column(_packed(each), np.arange(len(each), dtype=np.int32))
        if place in measured
        else _Column(_stripped(each.dictionary), _buffer(each.indices, 1, np.int32, len(each)))
        for place, each in enumerate(chunks)
    ]


def _packed(texts: Any) -> Part:
    """Pack Arrow's texts without making an object of each, unless they may need stripping."""
    ends = _buffer(texts, 1, np.int32, len(texts) + 1)[1:]
    data = _buffer(texts, 2, np.uint8, int(ends[-1]))
    if data.min(initial=127) <= ord(" ") or data.max(initial=0) > 127:
        return _stripped(texts)
    return Packed(np.insert(data, ends, 0).tobytes(), len(texts))


def _buffer(array: Any, number: int, kind: type, count: int) -> NDArray[Any]:
    """Arrow's own way to NumPy would import pandas."""
    return np.frombuffer(array.buffers()[number], kind, count)


def _has_row(columns: Sequence[_Column], row: Sequence[str]) -> bool:
    left = np.arange(len(columns[0].indexes))
    for (texts, indexes), cell in sorted(zip(columns, row, strict=True), key=lambda each: len(each[0].texts)):
        left = left[np.array([text == cell for text in texts])[indexes[left]]]
        if not len(left):
            return False
    return True


def _stripped(texts: Any) -> list[str]:
    return list(map(str.strip, texts.to_pylist()))
