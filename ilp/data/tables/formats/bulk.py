"""Reads a delimited text a block at a time, provided that it is regular: a full row on each line."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ilp.data.tables.formats.splitting import Splitter
from ilp.data.tables.formats.text import lines_of
from ilp.data.tables.sheet import Cells, Encoder, Packed, Part, Row, Sheet, gather

LARGE = 1 << 14  # characters
_BLOCK, _MOST = 1 << 15, 1 << 23  # characters in a block, for each column and in all
_MANY = 200  # texts; more, if they seldom recur, are not made into objects


class _Column(NamedTuple):
    texts: Part
    indexes: NDArray[np.int32]  # of each row


def gather_from(
    text: str, delimiter: str, file: str, names: Sequence[str], rows: Iterator[Row], special: str = ""
) -> Sheet:
    """Do as `gather` does with a text's rows; if it is large and has no `special` character, at once."""
    first = list(islice(rows, 1))
    if first and len(text) > LARGE and delimiter not in ' "\n' and delimiter.isascii():
        start = sum(map(len, islice(lines_of(text), first[0][0] - 1)))
        is_plain = all(text.find(each, start) < 0 for each in [*special, "\0"])
        if is_plain and (columns := _read_regular(text, start, delimiter, names)):
            lines = range(first[0][0], first[0][0] + len(columns[0].cells))
            return Sheet(file, columns, lines)
    return gather(file, names, chain(first, rows))


def _read_regular(text: str, start: int, delimiter: str, names: Sequence[str]) -> list[Cells] | None:
    """Return the columns, or None if any row is odd, so that they must be read one by one."""
    stop = len(text)
    while stop > start and text[stop - 1] == "\n":
        stop -= 1
    encoders, size = [Encoder() for _ in names], min(_BLOCK * len(names), _MOST)
    splitter, varied = Splitter(len(names), ord(delimiter)), set[int]()
    while start < stop:
        end = text.find("\n", start + size, stop) + 1 or stop + 1
        lines = text[start:end] if end <= stop else f"{text[start:stop]}\n"
        if not splitter.split(lines.encode(errors="surrogatepass")):
            return None
        columns = [_column(splitter, place, place not in varied) for place in range(len(names))]
        if _has_row(columns, [""] * len(names)) or _has_row(columns, names):
            return None
        for place, column in enumerate(columns):
            encoders[place].extend_indexed(*column)
            if isinstance(column.texts, Packed) and 4 * len(column.texts) > 3 * splitter.rows:
                varied.add(place)  # looking for repeats would not pay
        start = end
    return list(map(Encoder.finish, encoders, names))


def _column(splitter: Splitter, place: int, distinct: bool) -> _Column:
    indexes = np.empty(splitter.rows, np.int32)
    count = splitter.index(place, distinct, indexes.data)
    texts = Packed(bytes(memoryview(splitter.texts)[: splitter.size]), count)
    stays_packed = splitter.is_stripped and count > max(_MANY, splitter.rows / 4)
    return _Column(texts if stays_packed else list(map(str.strip, texts)), indexes)


def _has_row(columns: Sequence[_Column], row: Sequence[str]) -> bool:
    if not all(cell in texts for (texts, _), cell in zip(columns, row, strict=True)):
        return False
    pairs = zip(columns, row, strict=True)
    matches = [np.array([text == cell for text in texts])[indexes] for (texts, indexes), cell in pairs]
    return bool(np.all(matches, axis=0).any())
