"""One way to look up facts and to call rules, for the compiled joins and proofs."""

from collections.abc import Callable
from typing import TypeAlias

from ilp import native
from ilp.learn.arrays import Ints
from ilp.learn.relational.kernels.index import Index
from ilp.words import Words

# A call's answers, where 0 is a free place, and whether it ended well.
Ask: TypeAlias = Callable[[tuple[int, ...]], tuple[list[tuple[int, ...]], bool]]  # noqa: UP040


class Relation:
    """Tuples of codes: the given `rows`, or else what `ask` answers. Each question is asked once."""

    def __init__(self, arity: int, rows: Ints | None, ask: Ask | None = None) -> None:
        self.arity = arity
        self.rows = rows
        self.key = Words(arity)
        self.cells = Words()
        self.start = 0
        self.before_fault = 0  # the answers that a faulty call gave first, which lie there too
        self.columns = Words(arity)  # with `count`, the state of a table that is reading this relation
        self.count = 0
        self._ask = ask
        self._slots = Words(8)
        self._indexes: list[Index] = []
        self._layouts = Words()  # for each index: where its rows start in `cells`, and a flag for each place
        self._current = -1

    def find(self) -> int:
        """Count the tuples that match `key`, which then lie in `cells` from `start`; -1 is a faulty call."""
        if self.rows is None:
            return self._call()
        if self._current < 0 or not self._fits(self._current):
            self._switch()
        key, index = self.key.at, self._index
        width = 0
        for place in range(self.arity):
            if key[place] != 0:
                index.key.at[width] = key[place]
                width += 1
        group = index.find()
        if group < 0:
            return 0
        self.start = self._base + index.starts.at[group] * self.arity
        return index.starts.at[group + 1] - index.starts.at[group]

    def answers(self, pattern: list[int], most: int) -> list[list[int]]:
        """Return the first answers, at most so many, to a call; 0 is a free place."""
        for place in range(self.arity):
            self.key.at[place] = pattern[place]
        count = self.find()
        found = []
        for answer in range(min(most, count if count >= 0 else self.before_fault)):
            row = []
            for place in range(self.arity):
                row.append(self.cells.at[self.start + answer * self.arity + place])
            found.append(row)
        return found

    def _fits(self, number: int) -> bool:
        """Tell whether an index is on just the places that `key` binds."""
        flags = native.offset(self._layouts.at, number * (self.arity + 1) + 1)
        place = 0
        while place < self.arity and (self.key.at[place] != 0) == (flags[place] != 0):
            place += 1
        return place == self.arity

    def _switch(self) -> None:
        number = 0
        while number < len(self._indexes) and not self._fits(number):
            number += 1
        if number == len(self._indexes):
            self._add_index()
        self._current, self._index = number, self._indexes[number]
        self._base = self._layouts.at[number * (self.arity + 1)]

    def _add_index(self) -> None:
        """Index the places that `key` binds, and lay the rows out in that order."""
        assert self.rows is not None
        index = Index(self.rows, tuple([place for place in range(self.arity) if self.key.at[place] != 0]))
        self._indexes.append(index)
        self._layouts.push(self.cells.count)
        for place in range(self.arity):
            self._layouts.push(self.key.at[place])
        self.cells.reserve(index.size * self.arity)
        laid = native.offset(self.cells.at, self.cells.count)
        for row in range(index.size):
            for place in range(self.arity):
                laid[row * self.arity + place] = index.cells[index.order.at[row] * self.arity + place]
        self.cells.count += index.size * self.arity

    def _call(self) -> int:
        """Find a call in the hash table, whose entries lie in `cells` as the key, a count and the answers."""
        slot = self._slot(self.key.at)
        if self._slots.at[slot] == 0:
            assert self._ask is not None
            rows, is_sound = self._ask(tuple([self.key.at[place] for place in range(self.arity)]))
            self._slots.at[slot] = self.cells.count + 1
            for place in range(self.arity):
                self.cells.push(self.key.at[place])
            self.cells.push(len(rows) if is_sound else -1 - len(rows))
            for row in rows:
                for code in row:
                    self.cells.push(code)
            self._slots.count += 1
        self.start = self._slots.at[slot] + self.arity
        if 2 * self._slots.count > self._slots.size:
            self._grow()
        count = self.cells.at[self.start - 1]
        self.before_fault = -1 - count
        return count if count >= 0 else -1

    def _slot(self, key: native.Pointer) -> int:
        slot = 0
        for place in range(self.arity):
            slot = native.mix(slot, key[place])
        while True:
            slot &= self._slots.size - 1
            entry = self._slots.at[slot] - 1
            place = 0
            while entry >= 0 and place < self.arity and self.cells.at[entry + place] == key[place]:
                place += 1
            if entry < 0 or place == self.arity:
                return slot
            slot += 1

    def _grow(self) -> None:
        old = self._slots
        self._slots = Words(4 * old.size)
        self._slots.count = old.count
        for slot in range(old.size):
            if old.at[slot] != 0:
                self._slots.at[self._slot(native.offset(self.cells.at, old.at[slot] - 1))] = old.at[slot]
