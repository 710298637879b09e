"""A table as its source has it, before the type of each column is settled."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import compress, count, islice
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from ilp.data.tables.table import Attribute, Holds
from ilp.data.tables.values import cell_text
from ilp.errors import InputError

_BATCH = 1 << 14  # cells at a time
_MOST_OPEN = 1 << 14  # distinct texts that are kept as Python objects

Row = tuple[int, Sequence[Any]]  # a line's number, and its cells


class Packed:
    """So many texts, each ended by a zero byte, which take a fraction of the memory of a list."""

    def __init__(self, data: bytes, count: int) -> None:
        self.data, self._count = data, count

    def __len__(self) -> int:
        return self._count

    def __contains__(self, text: str) -> bool:
        ended = text.encode(errors="surrogatepass") + b"\0"
        return self.data.startswith(ended) or b"\0" + ended in self.data

    def __iter__(self) -> Iterator[str]:
        start = 0
        while start < len(self.data):
            end = self.data.find(0, start + min(start + 1024, _BATCH)) + 1 or len(self.data)
            yield from self.data[start : end - 1].decode(errors="surrogatepass").split("\0")
            start = end


type Part = list[str] | Packed


def packed(texts: Part) -> Part:
    """Pack some texts, unless one has a zero in it."""
    if isinstance(texts, Packed):
        return texts
    data = "\0".join([*texts, ""]).encode(errors="surrogatepass")
    return Packed(data, len(texts)) if data.count(0) == len(texts) else texts


@dataclass
class Cells:
    """A column: numbers, or for each row an index into texts. The texts lie in parts, and may repeat."""

    name: str
    cells: NDArray[Any]
    parts: list[Part] | None = None  # None for numbers
    declared: Attribute | None = None
    role: Literal["", "target", "weight", "ignore"] = ""
    holds: Holds = ""  # in a frame

    def texts(self) -> Iterator[list[str]]:
        """Yield the texts, a part at a time."""
        for part in self.as_text().parts or ():
            yield part if isinstance(part, list) else list(part)

    def has_any(self, characters: str) -> bool:
        """Tell whether any of its texts has one of some ASCII characters."""
        wholes = (
            part.data if isinstance(part, Packed) else "".join(part).encode(errors="surrogatepass")
            for part in self.as_text().parts or ()
        )
        return any(code in whole for whole in wholes for code in characters.encode())

    def as_text(self) -> Cells:
        """Turn numbers, in place, into the texts that spell them."""
        if self.parts is None:
            numbers, self.cells = np.unique(self.cells, return_inverse=True)
            self.parts = [list(map(cell_text, numbers.tolist()))]
        return self

    def take(self, rows: NDArray[np.bool_]) -> None:
        """Keep some rows, and forget the texts that only the others have."""
        self.cells = self.cells[rows]
        if self.parts is not None:
            used = np.zeros(sum(map(len, self.parts)), np.bool_)
            used[self.cells] = True
            flags = np.split(used, np.cumsum(list(map(len, self.parts))))
            self.parts = [packed(list(compress(*pair))) for pair in zip(self.texts(), flags, strict=False)]
            self.cells = (np.cumsum(used, dtype=np.int32) - 1)[self.cells]

    def first_row(self, text: str) -> int:
        """Return the index of the first row that has a text."""
        return int(np.array([each == text for part in self.texts() for each in part])[self.cells].argmax())


@dataclass
class Sheet:
    """The columns of one source, and what is needed to point at a row of it."""

    file: str
    columns: list[Cells]
    lines: Sequence[int] = ()  # of each row; a frame has none
    delimiter: str = ","
    notes: list[str] = field(default_factory=list)
    numbers: NDArray[np.int64] | None = None  # the rows that are left, from 1, if some were taken out
    source_rows: int = 0  # if it is a part of a table, such as a fold, how many rows that has

    def __len__(self) -> int:
        return len(self.columns[0].cells) if self.columns else 0

    def take(self, rows: NDArray[np.bool_]) -> None:
        """Keep some rows."""
        self.numbers = np.flatnonzero(rows) + 1
        for column in self.columns:
            column.take(rows)

    def fault(self, row: int, cause: str) -> InputError:
        """Return the error for a mistake in a row, counted from 0."""
        row = row if self.numbers is None else int(self.numbers[row]) - 1
        if self.lines:
            return InputError(cause, self.file, self.lines[row])
        return InputError(f"row {row + 1}: {cause}", self.file)

    def cell_fault(self, column: Cells, text: str, cause: str) -> InputError:
        """Return the error for the first cell of a column that has a text."""
        shown = text if len(text) <= 60 else f"{text[:57]}..."
        return self.fault(column.first_row(text), f"{shown!r} in the column {column.name} {cause}")


class Encoder:
    """Collects a column, keeping each text once; one of many distinct texts is packed as it grows."""

    def __init__(self) -> None:
        self._open: defaultdict[Any, int] = defaultdict(count().__next__)
        self._parts: list[Part] = []
        self._codes = array("i")

    def extend(self, cells: Iterable[Any]) -> None:
        """Add some cells."""
        self._codes.fromlist(list(map(self._open.__getitem__, cells)))
        if len(self._open) > _MOST_OPEN:
            self._pack()

    def extend_indexed(self, texts: Part, indexes: NDArray[np.int32]) -> None:
        """Add cells that are given as indexes into some texts."""
        if isinstance(texts, Packed) or len(texts) + len(self._open) > _MOST_OPEN:
            self._pack()
            first = sum(map(len, self._parts))
            self._parts.append(packed(texts))
            self._open.default_factory = count(first + len(texts)).__next__
            self._codes.frombytes((indexes + first).tobytes())
        else:
            codes = np.fromiter(map(self._open.__getitem__, texts), np.int32, len(texts))
            self._codes.frombytes(codes[indexes].tobytes())

    def _pack(self) -> None:
        self._parts.append(packed(self._texts()))
        self._open.clear()

    def finish(self, name: str) -> Cells:
        """Return the column."""
        return Cells(name, np.frombuffer(self._codes, np.int32), [*self._parts, self._texts()])

    def _texts(self) -> list[str]:
        try:
            return list(map(str.strip, self._open))
        except TypeError:
            return list(map(cell_text, self._open))


def gather(file: str, names: Sequence[str], rows: Iterable[Row]) -> Sheet:
    """Turn rows into columns. A row must have a cell for each name, and only empty ones after them."""
    width, lines = len(names), array("q")

    def checked() -> Iterator[Sequence[Any]]:
        for line, row in rows:
            if len(row) != width:
                if len(row) < width or any(map(cell_text, row[width:])):
                    cause = (
                        f"this row has {counted(len(row), 'cell')}, and the table {counted(width, 'column')}"
                    )
                    raise InputError(cause, file, line)
                row = row[:width]
            lines.append(line)
            yield row

    encoders, stream = [Encoder() for _ in names], checked()
    while batch := list(islice(stream, _BATCH // (width + 1) + 32)):
        for encoder, cells in zip(encoders, zip(*batch, strict=True), strict=True):
            encoder.extend(cells)
    return Sheet(file, list(map(Encoder.finish, encoders, names)), lines)


def counted(number: int, noun: str) -> str:
    """Write a number with its noun.

    >>> counted(1, "row"), counted(1200, "row")
    ('1 row', '1,200 rows')
    """
    return f"{number:,} {noun}{'s' * (number != 1)}"
