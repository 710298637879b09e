"""A hash index that groups rows of codes by some of their places."""

import numpy as np

from ilp import native
from ilp.learn.arrays import Ints, words_of
from ilp.words import Words


class Index:
    """The rows of a matrix, grouped by their values at `places`.

    Groups are numbered as they first occur. Group g is `order[starts[g]:starts[g + 1]]`, in the rows' order.
    `sieve` has a bit set for the hash of each key, and few others, so it rules out most absent keys at once.
    """

    def __init__(self, rows: Ints, places: tuple[int, ...]) -> None:
        self._view = words_of(rows)
        self.cells = native.address(self._view)
        self.size = rows.shape[0]
        self.arity = rows.shape[1]
        self.width = len(places)
        self.groups = 0
        self.key = Words(self.width)
        self.keys = Words(self.size * self.width)
        self.starts = Words(self.size + 2)
        self.order = Words(self.size)
        self._mask = 15
        # Collisions cost more than room does, as long as the slots fit in the cache.
        while self._mask < max(2 * self.size, min(8 * self.size, 2047)):
            self._mask = 2 * self._mask + 1
        self._slots = Words(self._mask + 1)
        self._group(places)
        self._fill_sieve()

    def _group(self, places: tuple[int, ...]) -> None:
        at = Words(self.width)
        for place in places:
            at.push(place)
        group_of = Words(self.size)
        starts = self.starts.at
        for row in range(self.size):
            for k in range(self.width):
                self.key.at[k] = self.cells[row * self.arity + at.at[k]]
            slot = self._slot()
            if self._slots.at[slot] == 0:
                for k in range(self.width):
                    self.keys.at[self.groups * self.width + k] = self.key.at[k]
                self.groups += 1
                self._slots.at[slot] = self.groups
            group_of.at[row] = self._slots.at[slot]
            starts[group_of.at[row] + 1] += 1
        for group in range(self.groups):
            starts[group + 2] += starts[group + 1]
        for row in range(self.size):
            self.order.at[starts[group_of.at[row]]] = row
            starts[group_of.at[row]] += 1

    def _fill_sieve(self) -> None:
        self.sieve_mask = 7
        while self.sieve_mask < self.groups >> 2:
            self.sieve_mask = 2 * self.sieve_mask + 1
        self.sieve = Words(self.sieve_mask + 1)
        for group in range(self.groups):
            digest = 0
            for k in range(self.width):
                digest = native.mix(digest, self.keys.at[group * self.width + k])
            self.sieve.at[digest >> 6 & self.sieve_mask] |= native.bit(digest)

    def _slot(self) -> int:
        key = self.key.at
        slot = 0
        for k in range(self.width):
            slot = native.mix(slot, key[k])
        while True:
            slot &= self._mask
            group = self._slots.at[slot] - 1
            if group < 0:
                return slot
            k = 0
            while k < self.width and self.keys.at[group * self.width + k] == key[k]:
                k += 1
            if k == self.width:
                return slot
            slot += 1

    def find(self) -> int:
        """Return the group of the values that were put in `key`, or -1."""
        return self._slots.at[self._slot()] - 1

    def count(self, group: int) -> int:
        """Return how many rows a group has; -1 has none."""
        return 0 if group < 0 else self.starts.at[group + 1] - self.starts.at[group]

    def probe(self, keys: Ints) -> Ints:
        """Return the group of each row of `keys`, or -1."""
        found = np.empty(len(keys), np.int64)
        source, target = words_of(keys), words_of(found)
        given, groups = native.address(source), native.address(target)
        for row in range(len(keys)):
            for k in range(self.width):
                self.key.at[k] = given[row * self.width + k]
            groups[row] = self.find()
        return found

    def total(self, found: Ints) -> int:
        """Return the size of the join that `expand` would make."""
        source = words_of(found)
        groups = native.address(source)
        size = 0
        for row in range(len(found)):
            size += self.count(groups[row])
        return size

    def expand(self, found: Ints) -> tuple[Ints, Ints]:
        """Join: pair each position in `found` with each row of its group."""
        size = self.total(found)
        pairs = np.empty((2, size), np.int64)
        source, target = words_of(found), words_of(pairs)
        groups, out = native.address(source), native.address(target)
        done = 0
        for row in range(len(found)):
            for k in range(self.count(groups[row])):
                out[done] = row
                out[size + done] = self.order.at[self.starts.at[groups[row]] + k]
                done += 1
        return pairs[0], pairs[1]

    def firsts(self) -> Ints:
        """Return the first row of each group."""
        rows = np.empty(self.groups, np.int64)
        target = words_of(rows)
        out = native.address(target)
        for group in range(self.groups):
            out[group] = self.order.at[self.starts.at[group]]
        return rows


def is_acyclic(edges: Ints) -> bool:
    """Tell whether a graph, given as rows (from, to), has no cycle, by Kahn's topological sort."""
    index = Index(edges, (0,))
    source = words_of(index.probe(edges[:, 1:]))
    leads_to = native.address(source)
    waiting, ready = Words(index.groups), Words(index.groups)
    for edge in range(index.size):
        if leads_to[edge] >= 0:
            waiting.at[leads_to[edge]] += 1
    for node in range(index.groups):
        if waiting.at[node] == 0:
            ready.push(node)
    done = 0
    while done < ready.count:
        node = ready.at[done]
        done += 1
        for k in range(index.starts.at[node], index.starts.at[node + 1]):
            successor = leads_to[index.order.at[k]]
            if successor >= 0:
                waiting.at[successor] -= 1
                if waiting.at[successor] == 0:
                    ready.push(successor)
    return done == index.groups
