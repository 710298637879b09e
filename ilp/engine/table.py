"""The clauses of one predicate: a row each, with indexes built for whichever arguments calls bind."""

from __future__ import annotations

from ilp import native
from ilp.engine import layout, tag
from ilp.engine.index import Index
from ilp.words import Words


class Table:
    """Rows are numbered from 1 as they are added; an erased row stays until the table is compacted.

    An argument's key is a constant's cell, a compound term's functor, or 0 for a variable. An index's mask
    has two bits for each argument: one to hash its key, one to hash the first cells of a compound term.
    """

    def __init__(self, arity: int) -> None:
        self.arity = arity
        self.width = layout.ROW_KEYS + arity
        self.rows = Words(2 * self.width)
        self.rows.count = self.width
        self.records = Words()
        self.records.push(0)
        self.indexes = [Index(0)]
        self.unhashable = Words(2 * arity)  # for each bit of a mask, the rows that would match any value
        self.queue = Words(64)
        self.count = 0
        self.erased = 0
        self.hashed = self.chosen = self.next = self.other = 0  # further results of the methods below
        self.compact_at = 32
        self.stale = False  # whether an erased row has come back, which its chains may have dropped

    def reserve_row(self) -> int:
        """Return where the next row goes; `commit_row` adds it once its words are there."""
        self.rows.reserve(self.width)
        return self.rows.count

    def commit_row(self) -> None:
        """Add the row that has been written after the last."""
        self.rows.count += self.width
        self.count += 1
        self._index_row(self.count)

    def _index_row(self, row: int) -> None:
        for position in range(min(self.arity, 30)):
            argument = self.rows.at[row * self.width + layout.ROW_KEYS + position]
            if argument == 0:
                self.unhashable.at[2 * position] += 1
            if argument == 0 or (_is_functor(argument) and self._row_depth_hash(row, position) == 0):
                self.unhashable.at[2 * position + 1] += 1
        for number in range(len(self.indexes)):
            self._chain(self.indexes[number], row)

    def _chain(self, index: Index, row: int) -> None:
        hashed = 0
        mask = index.mask
        while mask:
            bit = native.lowest_bit(mask)
            mask &= mask - 1
            part = self.rows.at[row * self.width + layout.ROW_KEYS + (bit >> 1)]
            if bit & 1 and _is_functor(part):
                part = self._row_depth_hash(row, bit >> 1)
            if part == 0:
                hashed = 0
                break
            hashed = native.mix(hashed, part) or 1
        index.add(hashed, self.rows.at[row * self.width + layout.ROW_RANK] < 0)

    def _row_depth_hash(self, row: int, position: int) -> int:
        record = native.offset(self.records.at, self.rows.at[row * self.width + layout.ROW_RECORD] + 1)
        head = record[(record[0] >> 3) + 1]
        return self.depth_hash(record, record[(head >> 3) + 1 + position])

    def depth_hash(self, cells: native.Pointer, term: int) -> int:
        """Hash a term's first cells, breadth first; 0 if a variable is among them."""
        queue = self.queue.at
        queue[0] = term
        hashed = 0
        taken = 0
        queued = 1
        while taken < queued:
            term = queue[taken]
            taken += 1
            while term & tag.MASK == tag.REF:
                if cells[term >> 3] == term:
                    return 0
                term = cells[term >> 3]
            if term & tag.MASK == tag.STRUCT:
                address = term >> 3
                term = cells[address]
                for position in range(min(term >> tag.ARITY_SHIFT, self.queue.size - queued)):
                    queue[queued] = cells[address + 1 + position]
                    queued += 1
            hashed = native.mix(hashed, term)
        return hashed or 1

    def choose_index(self, heap: native.Pointer, arguments: native.Pointer, keys: native.Pointer) -> int:
        """Return the number of the index for a call, and leave the call's hash in `hashed`."""
        if self.stale:
            self.reindex()
        self.hashed = 0
        if self.count <= 8:
            return 0
        mask = 0
        for position in range(min(self.arity, 30)):
            part = keys[position]
            bit = 2 * position
            if part == 0 or 2 * self.unhashable.at[bit] > self.count:
                continue
            if _is_functor(part) and 2 * self.unhashable.at[bit + 1] <= self.count:
                deep = self.depth_hash(heap, arguments[position])
                if deep:
                    part = deep
                    bit += 1
            mask |= native.bit(bit)
            self.hashed = native.mix(self.hashed, part) or 1
            # Calls in ever new modes share indexes on single arguments, which bounds their number.
            if native.popcount(mask) == 4 or (len(self.indexes) > 12 and self._index_of(mask) >= 0):
                break
        number = self._index_of(mask)
        return number if number >= 0 else self._build_index(mask)

    def _index_of(self, mask: int) -> int:
        for number in range(len(self.indexes)):
            index = self.indexes[number]
            if index.mask == mask:
                return number
        return -1

    def _build_index(self, mask: int) -> int:
        index = Index(mask)
        for row in range(1, self.count + 1):
            self._chain(index, row)
        self.indexes.append(index)
        return len(self.indexes) - 1

    def first(self, index: Index, hashed: int) -> int:
        """Return the first row of a chain, dropping the erased rows before it, which no new call can see."""
        row = first = index.first(hashed)
        while row and self.rows.at[row * self.width + layout.ROW_ERASED] != layout.NEVER:
            row = index.following.at[row]
        if row != first:
            index.start_at(hashed, row)
        return row

    def begin(
        self, heap: native.Pointer, arguments: native.Pointer, keys: native.Pointer, generation: int
    ) -> int:
        """Start a call: set `chosen` to its index, and return its first row as `advance` does."""
        self.chosen = self.choose_index(heap, arguments, keys)
        index = self.indexes[self.chosen]
        keyed = self.seek(index, self.first(index, self.hashed), keys, generation) if self.hashed else 0
        wild = self.seek(index, self.first(index, 0), keys, generation)
        return self._take(index, keyed, wild, keys, generation) if keyed or wild else 0

    def advance(self, number: int, first: int, second: int, keys: native.Pointer, generation: int) -> int:
        """Return the earlier of a call's next rows in two chains; `next` and `other` are those after it."""
        return self._take(self.indexes[number], first, second, keys, generation)

    def _take(self, index: Index, first: int, second: int, keys: native.Pointer, generation: int) -> int:
        if second and (
            first == 0 or self.field(second, layout.ROW_RANK) < self.field(first, layout.ROW_RANK)
        ):
            first, second = second, first
        self.next = self.seek(index, index.following.at[first], keys, generation)
        self.other = second
        return first

    def seek(self, index: Index, row: int, keys: native.Pointer, generation: int) -> int:
        """Return the first row from `row` on that a call of this generation and these keys may match."""
        arity = self.arity
        while row:
            words = native.offset(self.rows.at, row * self.width)
            position = 0
            while position < arity:
                argument = words[layout.ROW_KEYS + position]
                if argument != keys[position] and argument != 0 and keys[position] != 0:
                    break
                position += 1
            rank = words[layout.ROW_RANK]
            if position == arity and max(rank, -rank) <= generation < words[layout.ROW_ERASED]:
                break
            row = index.following.at[row]
        return row

    def field(self, row: int, field: int) -> int:
        """Return a word of a row."""
        return self.rows.at[row * self.width + field]

    def set_field(self, row: int, field: int, value: int) -> None:
        """Change a word of a row."""
        self.rows.at[row * self.width + field] = value

    def live_rows(self) -> list[int]:
        """Return the rows that are not erased, in clause order."""
        if self.stale:
            self.reindex()
        index = self.indexes[0]
        rows = []
        row = self.first(index, 0)
        while row:
            if self.field(row, layout.ROW_ERASED) == layout.NEVER:
                rows.append(row)
            row = index.following.at[row]
        return rows

    def row_born(self, generation: int) -> int:
        """Return the row that a generation added, or 0 if it has been erased."""
        low = 1
        high = self.count
        while low <= high:
            row = (low + high) >> 1
            rank = self.field(row, layout.ROW_RANK)
            born = max(rank, -rank)
            if born == generation:
                return row if self.field(row, layout.ROW_ERASED) == layout.NEVER else 0
            if born < generation:
                low = row + 1
            else:
                high = row - 1
        return 0

    def is_flat(self) -> bool:
        """Tell whether the rows, as they lie, are the predicate's facts of constants in clause order."""
        for row in range(1, self.count + 1):
            if self.field(row, layout.ROW_RANK) < 0:
                return False
        return self.erased == 0 and self.records.count == 1

    def compact(self, oldest: int, newest: int, numbers: Words) -> None:
        """Drop the rows that no call made between two generations sees; note new numbers in `numbers`."""
        rows = self.rows.at
        records = self.records.at
        kept = 0
        self.erased = 0
        self.records.count = 1
        for row in range(1, self.count + 1):
            erased = self.field(row, layout.ROW_ERASED)
            if erased != layout.NEVER:
                rank = self.field(row, layout.ROW_RANK)
                if erased <= oldest or max(rank, -rank) > newest:
                    continue
                self.erased += 1
            kept += 1
            numbers.at[row] = kept
            for position in range(self.width):
                rows[kept * self.width + position] = rows[row * self.width + position]
            record = self.field(kept, layout.ROW_RECORD)
            if record:
                self.set_field(kept, layout.ROW_RECORD, self.records.count)
                for position in range(records[record] + 1):
                    records[self.records.count] = records[record + position]
                    self.records.count += 1
        self.count = kept
        self.rows.count = (kept + 1) * self.width
        self.reindex()

    def reindex(self) -> None:
        """Chain every row afresh."""
        self.stale = False
        for position in range(2 * self.arity):
            self.unhashable.at[position] = 0
        for number in range(len(self.indexes)):
            index = self.indexes[number]
            index.clear()
        for row in range(1, self.count + 1):
            self._index_row(row)


def _is_functor(key: int) -> bool:
    return key & tag.MASK == tag.ATOM and key > tag.NAME_MASK
