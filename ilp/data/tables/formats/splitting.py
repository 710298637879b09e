"""Splits the bytes of regular rows into cells, as the `csv` module would, and lists each column's texts."""

from typing import Any

from ilp import native
from ilp.words import Words

_NEWLINE = 10
_SPACE = 32
_QUOTE = 34


class Splitter:
    """Holds one block of lines at a time. Its cells lie row by row, with a zero after each."""

    def __init__(self, width: int, delimiter: int) -> None:
        self.width, self.delimiter = width, delimiter
        self.rows = self.size = 0
        self.is_stripped = True
        self._allocate(0)

    def _allocate(self, size: int) -> None:
        self.cells, self.texts = bytearray(size), bytearray(size)
        self.starts = Words(size + 1)

    def split(self, lines: bytes) -> bool:
        """Take up some lines, each with its end; return False unless each has a cell for each column."""
        if len(lines) > len(self.cells):
            self._allocate(len(lines) + len(lines) // 8)
        cells, starts, delimiter = self.cells, self.starts.at, self.delimiter
        at = size = cell = 0
        while at < len(lines):
            for left in range(self.width - 1, -1, -1):
                while lines[at] == _SPACE:
                    at += 1
                if lines[at] == _QUOTE:
                    at += 1
                    while lines[at] != _QUOTE or lines[at + 1] == _QUOTE:
                        if lines[at] == _NEWLINE:
                            return False
                        cells[size] = lines[at]
                        at, size = at + 1 + (lines[at] == _QUOTE), size + 1
                    at += 1
                else:
                    while (byte := lines[at]) != delimiter and byte != _NEWLINE:
                        cells[size] = byte
                        at, size = at + 1, size + 1
                if lines[at] != (delimiter if left else _NEWLINE):
                    return False
                cells[size] = 0
                at, size, cell = at + 1, size + 1, cell + 1
                starts[cell] = size
        self.rows = cell // self.width
        return True

    def index(self, column: int, distinct: bool, indexes: Any) -> int:
        """List a column's texts in `texts`, up to `size`; fill in each row's index, and return their number.

        `is_stripped` then tells that none can have white space at an end.
        """
        cells, texts, starts, width = self.cells, self.texts, self.starts.at, self.width
        slots = Words(native.bit((2 * self.rows).bit_length()) if distinct else 1)  # a text's index plus 1
        places = Words(self.rows + 1 if distinct else 1)  # where each text starts among the cells
        count, size, last = 0, 0, slots.size - 1
        self.is_stripped = True
        for row in range(self.rows):
            start, stop = starts[row * width + column], starts[row * width + column + 1] - 1
            if distinct:
                slot = self._hash(start, stop) & last
                while (found := slots.at[slot]) and not self._is_same(places.at[found], start):
                    slot = (slot + 1) & last
                if found:
                    indexes[row] = found - 1
                    continue
                slots.at[slot], places.at[count + 1] = count + 1, start
            for at in range(start, stop + 1):
                texts[size + at - start] = cells[at]
            if start < stop and not (_SPACE < cells[start] < 128 and _SPACE < cells[stop - 1] < 128):
                self.is_stripped = False
            indexes[row] = count
            count, size = count + 1, size + stop + 1 - start
        self.size = size
        return count

    def _hash(self, start: int, stop: int) -> int:
        code = 0
        for at in range(start, stop):
            code = native.mix(code, self.cells[at])
        return code

    def _is_same(self, one: int, other: int) -> bool:
        while self.cells[one] and self.cells[one] == self.cells[other]:
            one, other = one + 1, other + 1
        return self.cells[one] == self.cells[other]
