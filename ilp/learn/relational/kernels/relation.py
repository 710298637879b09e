"""One way to look up facts and to call rules, for the compiled joins and proofs."""

from collections.abc import Callable
from typing import TypeAlias

from ilp import native
from ilp.learn.arrays import Ints
from ilp.learn.relational.kernels.index import Index
from ilp.words import Words

# A call's answers, where 0 is a free place, and whether it ended well.
Ask: TypeAlias = Callable[[tuple[int, ...]], tuple[list[tuple[int, ...]], bool]]


class Relation:
    """Tuples of codes: the given `rows`, or else what `ask` answers. Each question is asked once."""

    def __init__(self, arity: int, rows: Ints | None, ask: Ask | None = None) -> None:
        self.arity = arity
        self.rows = rows
        self.key = Words(arity)
        self.cells = Words()
        self.start = 0
        self.columns = Words(arity)  # with `count`, the state of a table that is reading this relation
        self.count = 0
        self._ask = ask
        self._slots = Words(8)
        self._indexes: dict[int, tuple[Index, int]] = {}
        self._bound = -1

    def find(self) -> int:
        """Count the tuples that match `key`, which then lie in `cells` from `start`; -1 is a faulty call."""
        if self.rows is None:
            return self._call()
        key = self.key.at
        bound = 0
        for place in range(self.arity):
            if key[place] != 0:
                bound |= native.bit(place)
        if bound != self._bound:
            self._switch(bound)
        width = 0
        for place in range(self.arity):
            if key[place] != 0:
                self._index.key.at[width] = key[place]
                width += 1
        group = self._index.find()
        if group < 0:
            return 0
        self.start = self._base + self._index.starts.at[group] * self.arity
        return self._index.starts.at[group + 1] - self._index.starts.at[group]

    def _switch(self, bound: int) -> None:
        """Turn to the index on the places that `key` binds, laying the rows out in its order."""
        if bound not in self._indexes:
            places = tuple([place for place in range(self.arity) if self.key.at[place] != 0])
            assert self.rows is not None
            index = Index(self.rows, places)
            self._indexes[bound] = (index, self.cells.count)
            for row in range(index.size):
                for place in range(self.arity):
                    self.cells.push(index.cells[index.order.at[row] * self.arity + place])
        self._index, self._base = self._indexes[bound]
        self._bound = bound

    def _call(self) -> int:
        """Find a call in the hash table, whose entries lie in `cells` as the key, a count and the answers."""
        slot = self._slot(self.key.at)
        if self._slots.at[slot] == 0:
            assert self._ask is not None
            rows, is_sound = self._ask(tuple([self.key.at[place] for place in range(self.arity)]))
            self._slots.at[slot] = self.cells.count + 1
            for place in range(self.arity):
                self.cells.push(self.key.at[place])
            self.cells.push(len(rows) if is_sound else -1)
            for row in rows:
                for code in row:
                    self.cells.push(code)
            self._slots.count += 1
        self.start = self._slots.at[slot] + self.arity
        if 2 * self._slots.count > self._slots.size:
            self._grow()
        return self.cells.at[self.start - 1]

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
