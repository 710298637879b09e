"""A table of bindings: a column of codes for each variable, with 0 where a row has no value."""

import numpy as np

from ilp import native
from ilp.learn.arrays import Ints, words_of
from ilp.learn.relational.kernels.index import Index
from ilp.words import Words


class Table:
    """Columns of `rows` codes. Each has a cost, a flag, and a bitset of the rows whose value is known.

    The code `missing` counts as unknown. Row r extends row `owner[r]` of the table that tests are scored on,
    and the rows before `split` belong to positive examples.
    """

    def __init__(self, owner: Ints, split: int, missing: int) -> None:
        self._owner = words_of(owner)
        self.owner = native.address(self._owner)
        self.rows = len(owner)
        self.words = (self.rows + 63) >> 6
        self.split = split
        self.missing = missing
        self.width = 0
        self.cells = Words(4 * self.rows)
        self.known = Words(4 * self.words)
        self.costs = Words()
        self.flags = Words()

    def _next_column(self) -> native.Pointer:
        self.cells.count = self.width * self.rows
        self.cells.reserve(self.rows)
        return native.offset(self.cells.at, self.cells.count)

    def _keep_column(self, cost: int, flag: int) -> None:
        cells = native.offset(self.cells.at, self.width * self.rows)
        for word in range(self.words):
            bits = 0
            for row in range(word << 6, min(self.rows, (word + 1) << 6)):
                if cells[row] != 0 and cells[row] != self.missing:
                    bits |= native.bit(row)
            self.known.push(bits)
        self.costs.push(cost)
        self.flags.push(flag)
        self.width += 1

    def append(self, values: Ints, cost: int, flag: int) -> None:
        """Add a column."""
        source = words_of(values)
        given, cells = native.address(source), self._next_column()
        for row in range(self.rows):
            cells[row] = given[row]
        self._keep_column(cost, flag)

    def gather(self, source: "Table", columns: list[int], rows: Ints) -> None:  # noqa: UP037
        """Add some columns of another table, taking these of its rows."""
        view = words_of(rows)
        taken = native.address(view)
        self.cells.count = self.width * self.rows
        self.cells.reserve(len(columns) * self.rows)
        for column in columns:
            given, cells = native.offset(source.cells.at, column * source.rows), self._next_column()
            for row in range(self.rows):
                cells[row] = given[taken[row]]
            self._keep_column(source.costs.at[column], source.flags.at[column])

    def column(self, column: int) -> Ints:
        """Return a column, without copying it."""
        return np.frombuffer(self.cells.view, np.int64, self.rows, 8 * column * self.rows)

    def known_rows(self, columns: Words, word: int) -> int:
        """Return one word of the set of rows in which all these columns are known."""
        bits = -1
        for k in range(columns.count):
            bits &= self.known.at[columns.at[k] * self.words + word]
        return bits

    def sift(self, index: Index, columns: Words, word: int, rows: int) -> int:
        """Return those of one word's rows that the index may have facts for."""
        sieve, mask, last = index.sieve.at, index.sieve_mask, columns.count - 1
        cells = native.offset(self.cells.at, word << 6)
        lasts, passed = native.offset(cells, columns.at[last] * self.rows), 0
        while rows:
            row = native.lowest_bit(rows)
            rows ^= native.bit(row)
            digest = 0
            for k in range(last):
                digest = native.mix(digest, cells[columns.at[k] * self.rows + row])
            digest = native.mix(digest, lasts[row])
            passed |= native.bit(row) & -(sieve[digest >> 6 & mask] >> (digest & 63) & 1)
        return passed

    def find(self, index: Index, columns: Words, row: int) -> int:
        """Return the group of facts that match a row at these columns, or -1."""
        for k in range(columns.count):
            index.key.at[k] = self.cells.at[columns.at[k] * self.rows + row]
        return index.find()

    def match(self, index: Index, inputs: tuple[int, ...], found: Words) -> tuple[int, int, int]:
        """Put each row's group in `found`. Count the positive rows that match, all that do, and the pairs."""
        columns = Words(len(inputs))
        for column in inputs:
            columns.push(column)
        positives = matched = pairs = 0
        for row in range(self.rows):
            found.at[row] = -1
        for word in range(self.words):
            bits = self.sift(index, columns, word, self.known_rows(columns, word))
            while bits:
                row = (word << 6) + native.lowest_bit(bits)
                bits ^= native.bit(row)
                group = self.find(index, columns, row)
                if group >= 0:
                    found.at[row] = group
                    positives += row < self.split
                    matched += 1
                    pairs += index.count(group)
        return positives, matched, pairs

    def derive(self, index: Index, found: Words, place: int, rivals: list[int], cost: int, flag: int) -> bool:
        """Add a column of the value at `place` of each row's one match, unless a rival has the same."""
        cells = self._next_column()
        for row in range(self.rows):
            group = found.at[row]
            cells[row] = 0
            if group >= 0:
                cells[row] = index.cells[index.order.at[index.starts.at[group]] * index.arity + place]
        for rival in rivals:
            other = native.offset(self.cells.at, rival * self.rows)
            row = 0
            while row < self.rows and (cells[row] == 0 or cells[row] == other[row]):
                row += 1
            if row == self.rows:
                return False
        self._keep_column(cost, flag)
        return True
