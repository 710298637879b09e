"""Many indexes turned inside out, so that a key is looked up once for them all."""

import numpy as np

from ilp import native
from ilp.learn.arrays import Ints, words_of
from ilp.learn.relational.kernels.index import Index
from ilp.learn.relational.kernels.table import Table
from ilp.words import Words


class Directory:
    """For each key, an entry for each index that has it: the index's number, and its count of facts."""

    def __init__(self, indexes: list[Index]) -> None:
        self.size = len(indexes)
        keys, numbers, counts = _entries(indexes)
        self._keys = Index(keys, tuple(range(keys.shape[1])))
        order = np.frombuffer(self._keys.order.view, np.int64, len(keys))
        self._numbers, self._counts = words_of(numbers[order]), words_of(counts[order])

    def _groups(self, table: Table, columns: tuple[int, ...]) -> Words:
        """Return the group of each row's entries, or -1."""
        groups = Words(table.rows)
        table.match(self._keys, columns, groups)
        return groups

    def passing(self, table: Table, columns: tuple[int, ...], words: int) -> Words:
        """Return, index after index, the bitset of the owners of the rows whose key it has."""
        sets, groups = Words(self.size * words), self._groups(table, columns)
        numbers, starts = native.address(self._numbers), self._keys.starts.at
        for row in range(table.rows):
            group, owner = groups.at[row], table.owner[row]
            if group >= 0:
                for entry in range(starts[group], starts[group + 1]):
                    sets.at[numbers[entry] * words + (owner >> 6)] |= native.bit(owner)
        return sets

    def tally(self, table: Table, columns: tuple[int, ...]) -> Ints:
        """Return a row for each index, of the three counts that `Table.match` would give."""
        tallies, groups = np.zeros((self.size, 3), np.int64), self._groups(table, columns)
        target = words_of(tallies)
        out, starts = native.address(target), self._keys.starts.at
        numbers, counts = native.address(self._numbers), native.address(self._counts)
        for row in range(table.rows):
            group = groups.at[row]
            if group >= 0:
                for entry in range(starts[group], starts[group + 1]):
                    out[3 * numbers[entry]] += row < table.split
                    out[3 * numbers[entry] + 1] += 1
                    out[3 * numbers[entry] + 2] += counts[entry]
        return tallies


def _entries(indexes: list[Index]) -> tuple[Ints, Ints, Ints]:
    keys, counts = [], []
    for index in indexes:
        cells = np.frombuffer(index.keys.view, np.int64, index.groups * index.width)
        keys.append(cells.reshape(index.groups, index.width))
        counts.append(np.diff(np.frombuffer(index.starts.view, np.int64, index.groups + 1)))
    numbers = np.repeat(np.arange(len(indexes)), list(map(len, keys)))
    return np.concatenate(keys), numbers, np.concatenate(counts)
