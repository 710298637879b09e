"""Splits the bytes of regular rows into cells, as the `csv` module would, and finds each column's texts."""

from typing import Any

from ilp import native
from ilp.words import Words

_NEWLINE = 10
_SPACE = 32
_QUOTE = 34


class Block:
    """Some lines, each with its line end. Their cells are copied row by row, with a zero after each."""

    def __init__(self, lines: bytes, width: int) -> None:
        self.lines, self.width = lines, width
        self.rows = lines.count(b"\n")
        self.cells, self.texts = bytearray(len(lines)), bytearray(len(lines))
        self.starts = Words(min(self.rows * width, len(lines)) + 1)
        self.size = 0
        self.is_stripped = True

    def split(self, delimiter: int) -> bool:
        """Find the cells; return False unless each line is a row with one for each column."""
        lines, cells, starts = self.lines, self.cells, self.starts.at
        at = size = cell = 0
        for _ in range(self.rows):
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
                at, size, cell = at + 1, size + 1, cell + 1
                starts[cell] = size
        return True

    def index(self, column: int, indexes: Any) -> int:
        """List a column's different texts in `texts`, up to `size`; give each row's index, and their number.

        `is_stripped` then tells that none can have white space at an end.
        """
        cells, texts, starts = self.cells, self.texts, self.starts.at
        slots = Words(native.bit((2 * self.rows).bit_length()))  # a text's index plus 1
        ends = Words(self.rows + 1)
        count, last = 0, slots.size - 1
        self.is_stripped = True
        for row in range(self.rows):
            start, size, code = starts[row * self.width + column], ends.at[count], 0
            length = starts[row * self.width + column + 1] - start
            for at in range(length):
                texts[size + at] = cells[start + at]
                code = native.mix(code, cells[start + at])
            slot = code & last
            while (found := slots.at[slot]) and not self._is_same(ends.at[found - 1], size, length):
                slot = (slot + 1) & last
            if not found:
                found = count = slots.at[slot] = count + 1
                ends.at[count] = size + length
                if length > 1 and not (
                    _SPACE < texts[size] < 128 and _SPACE < texts[size + length - 2] < 128
                ):
                    self.is_stripped = False
            indexes[row] = found - 1
        self.size = ends.at[count]
        return count

    def _is_same(self, one: int, other: int, length: int) -> bool:
        while length and self.texts[one + length - 1] == self.texts[other + length - 1]:
            length -= 1
        return length == 0
