"""A pool of tests, each kept as the bitset of the rows that pass it, so that scoring is counting bits."""

from typing import NamedTuple

import numpy as np

from ilp import native
from ilp.learn.arrays import Ints, words_of
from ilp.learn.relational.kernels.directory import Directory
from ilp.learn.relational.kernels.index import Index
from ilp.learn.relational.kernels.table import Table
from ilp.words import Words

# What is recorded about a test: who made it and with which columns, what it costs, the flags of those
# columns joined by "or", and how many facts match its positive rows and its negative rows
# (only in a pool that is not `distinct`).
FAMILY = 0
CHOICE = 1
COST = 2
FLAGS = 3
POSITIVE_PAIRS = 4
NEGATIVE_PAIRS = 5
FIELDS = 6

HALF = 0xFFFFFFFF


class Listing(NamedTuple):
    """For each index of a directory, the choices of columns that some row passes, with their sets."""

    choices: list[list[int]]
    tests: list[list[tuple[int, Words]]]
    work: int


class Pool:
    """Tests over `rows` rows. If `distinct`, only the cheapest of those with equal rows and flags is kept.

    The methods that add tests take a table whose rows extend the pool's, and a row passes if any extension
    does. They skip choices with no column from `fresh` on, which an earlier scan has seen.
    """

    def __init__(self, rows: int, distinct: bool) -> None:
        self.rows = rows
        self.words = (rows + 63) >> 6
        self.distinct = distinct
        self.size = 0
        self.work = 0
        self._bits = Words(64 * self.words)
        self._records = Words(64 * FIELDS)
        self._hashes = Words(64)
        self._slots = Words(256)
        self._picked = Words()
        self._record = Words(FIELDS)

    def _begin(self, table: Table, family: int, choice: int, cost: int, flags: int) -> native.Pointer:
        """Start the record of a test on the picked columns, and return its empty bitset."""
        for k in range(self._picked.count):
            cost += table.costs.at[self._picked.at[k]]
            flags |= table.flags.at[self._picked.at[k]]
        record = self._record.at
        record[FAMILY], record[CHOICE], record[COST], record[FLAGS] = family, choice, cost, flags
        record[POSITIVE_PAIRS] = record[NEGATIVE_PAIRS] = 0
        self.work += table.words
        return self._blank()

    def _blank(self) -> native.Pointer:
        self._bits.count = self.size * self.words
        self._bits.reserve(self.words)
        bits = native.offset(self._bits.at, self._bits.count)
        for word in range(self.words):
            bits[word] = 0
        return bits

    def _finish(self) -> None:
        """Keep the test that was begun, unless no row passes it."""
        bits = native.offset(self._bits.at, self.size * self.words)
        digest, passed = self._record.at[FLAGS], 0
        for word in range(self.words):
            digest = native.mix(digest, bits[word])
            passed |= bits[word]
        if passed == 0:
            return
        test = self._twin(digest) if self.distinct else self.size
        if test == self.size:
            self.size += 1
            self._hashes.push(digest)
            self._records.reserve(FIELDS)
            self._records.count += FIELDS
        elif self._records.at[test * FIELDS + COST] <= self._record.at[COST]:
            return
        for field in range(FIELDS):
            self._records.at[test * FIELDS + field] = self._record.at[field]

    def _twin(self, digest: int) -> int:
        """Return the test that equals the one begun, which is that test itself if it is the first."""
        if 2 * self.size >= self._slots.size:
            self._slots = Words(4 * self._slots.size)
            for test in range(self.size):
                slot = self._hashes.at[test] & (self._slots.size - 1)
                while self._slots.at[slot]:
                    slot = (slot + 1) & (self._slots.size - 1)
                self._slots.at[slot] = test + 1
        slot = digest & (self._slots.size - 1)
        while self._slots.at[slot]:
            test = self._slots.at[slot] - 1
            if self._hashes.at[test] == digest and self._equals_begun(test):
                return test
            slot = (slot + 1) & (self._slots.size - 1)
        self._slots.at[slot] = self.size + 1
        return self.size

    def _equals_begun(self, test: int) -> bool:
        for word in range(self.words):
            if self._bits.at[test * self.words + word] != self._bits.at[self.size * self.words + word]:
                return False
        return self._records.at[test * FIELDS + FLAGS] == self._record.at[FLAGS]

    def _pick(self, choices: list[list[int]], choice: int) -> int:
        """Pick a column from each list, the last list varying fastest, and return the highest."""
        self._picked.count = 0
        self._picked.reserve(len(choices))
        self._picked.count = len(choices)
        highest = -1
        for k in range(len(choices) - 1, -1, -1):
            columns = choices[k]
            self._picked.at[k] = columns[choice % len(columns)]
            highest = max(highest, self._picked.at[k])
            choice //= len(columns)
        return highest

    def add_matches(
        self,
        table: Table,
        index: Index,
        choices: list[list[int]],
        fresh: int,
        least: int,
        family: int,
        cost: int,
        flags: int,
    ) -> None:
        """For each choice of columns, add the test that a fact matches them.

        A test is given up, before the negative rows, if under `least` facts match the positive ones.
        """
        counts_pairs = least > 0 or not self.distinct
        for choice in range(_product(choices)):
            if self._pick(choices, choice) < fresh:
                continue
            native.check_signals()
            bits, record = self._begin(table, family, choice, cost, flags), self._record.at
            for word in range(table.words):
                if word << 6 >= table.split and record[POSITIVE_PAIRS] < least:
                    break
                known = table.known_rows(self._picked, word)
                if not known:
                    continue
                self.work += native.popcount(known)
                known = table.sift(index, self._picked, word, known)
                while known:
                    row = (word << 6) + native.lowest_bit(known)
                    known ^= native.bit(row)
                    owner = table.owner[row]
                    if not counts_pairs and bits[owner >> 6] & native.bit(owner):
                        continue
                    group = table.find(index, self._picked, row)
                    if group >= 0:
                        bits[owner >> 6] |= native.bit(owner)
                        pairs = index.count(group) if counts_pairs else 1
                        record[POSITIVE_PAIRS if row < table.split else NEGATIVE_PAIRS] += pairs
            if record[POSITIVE_PAIRS] >= least and record[POSITIVE_PAIRS] + record[NEGATIVE_PAIRS]:
                self._finish()

    def listing(self, table: Table, directory: Directory, choices: list[list[int]], fresh: int) -> Listing:
        """Work out at once what `add_matches` would add for each of a directory's indexes."""
        tests: list[list[tuple[int, Words]]] = [[] for _ in range(directory.size)]
        work = 0
        for choice in range(_product(choices)):
            if self._pick(choices, choice) < fresh:
                continue
            native.check_signals()
            for word in range(table.words):
                work += 1 + native.popcount(table.known_rows(self._picked, word))
            columns = tuple([self._picked.at[k] for k in range(self._picked.count)])
            sets = directory.passing(table, columns, self.words)
            for number in range(directory.size):
                for word in range(number * self.words, (number + 1) * self.words):
                    if sets.at[word]:
                        tests[number].append((choice, sets))
                        break
        return Listing(choices, tests, work)

    def add_listed(self, table: Table, listing: Listing, number: int, family: int, cost: int) -> None:
        """Add the tests of one index of a listing, and count the work that a scan would take."""
        work = self.work + listing.work
        for choice, sets in listing.tests[number]:
            self._pick(listing.choices, choice)
            bits = self._begin(table, family, choice, cost, 0)
            for word in range(self.words):
                bits[word] = sets.at[number * self.words + word]
            self._finish()
        self.work = work

    def add_equalities(
        self, table: Table, choices: list[list[int]], equal: bool, fresh: int, family: int, cost: int
    ) -> None:
        """For each pair of columns, the earlier first, add the test that they are equal, or differ."""
        for choice in range(len(choices[0]) * len(choices[1])):
            if self._pick(choices, choice) < fresh or self._picked.at[0] >= self._picked.at[1]:
                continue
            left = native.offset(table.cells.at, self._picked.at[0] * table.rows)
            right = native.offset(table.cells.at, self._picked.at[1] * table.rows)
            bits = self._begin(table, family, choice, cost, 0)
            for word in range(table.words):
                known = table.known_rows(self._picked, word)
                self.work += native.popcount(known) >> 2
                while known:
                    row = (word << 6) + native.lowest_bit(known)
                    known ^= native.bit(row)
                    if (left[row] == right[row]) == equal:
                        bits[table.owner[row] >> 6] |= native.bit(table.owner[row])
            self._finish()

    def add_constants(self, table: Table, column: int, constants: Index, family: int, cost: int) -> None:
        """For each constant, add the test that a column holds it; the choice is the constant's number."""
        self._pick([[column]], 0)
        passing = Words(constants.groups * self.words)
        for word in range(table.words):
            known = table.known_rows(self._picked, word)
            self.work += native.popcount(known)
            while known:
                row = (word << 6) + native.lowest_bit(known)
                known ^= native.bit(row)
                group = table.find(constants, self._picked, row)
                if group >= 0:
                    passing.at[group * self.words + (table.owner[row] >> 6)] |= native.bit(table.owner[row])
        for group in range(constants.groups):
            bits = self._begin(table, family, group, cost, 0)
            for word in range(self.words):
                bits[word] = passing.at[group * self.words + word]
            self._finish()

    def add_rows(self, table: Table, columns: list[int], rows: Ints, family: int, cost: int) -> None:
        """Add a test on some columns that these rows of the table pass."""
        self._pick([[column] for column in columns], 0)
        view = words_of(rows)
        passing, bits = native.address(view), self._begin(table, family, 0, cost, 0)
        for k in range(len(rows)):
            bits[table.owner[passing[k]] >> 6] |= native.bit(table.owner[passing[k]])
        self._finish()

    def inherit(self, parent: "Pool", rows: Ints) -> None:  # noqa: UP037
        """Add another pool's tests, where our row r extends its row `rows[r]`; `rows` ascends."""
        view = words_of(rows)
        origin = native.address(view)
        firsts, extended = Words(parent.rows), Words(parent.words)
        for row in range(self.rows - 1, -1, -1):
            firsts.at[origin[row]] = row
            extended.at[origin[row] >> 6] |= native.bit(origin[row])
        for test in range(parent.size):
            bits = self._blank()
            for word in range(parent.words):
                passing = parent._bits.at[test * parent.words + word] & extended.at[word]
                while passing:
                    source = (word << 6) + native.lowest_bit(passing)
                    passing ^= native.bit(source)
                    row = firsts.at[source]
                    while row < self.rows and origin[row] == source:
                        bits[row >> 6] |= native.bit(row)
                        row += 1
            for field in range(FIELDS):
                self._record.at[field] = parent._records.at[test * FIELDS + field]
            self._finish()
        self.work += parent.size * self.rows >> 3

    def records(self) -> Ints:
        """Return a row of `FIELDS` numbers for each test."""
        return np.frombuffer(self._records.view, np.int64, self.size * FIELDS).reshape(self.size, FIELDS)

    def passing(self, test: int) -> int:
        """Return the set of the rows that pass a test."""
        return int.from_bytes(self._bits.view[test * self.words : (test + 1) * self.words], "little")

    def count(self, live: int, ends: int) -> Ints:
        """Count, for each test, the runs of rows with a live row that passes; then those with one that fails.

        `ends` is the set of the last row of each run, or 0 where each row is a run.
        """
        counts = np.empty(2 * self.size, np.int64)
        target = words_of(counts)
        rows = memoryview(live.to_bytes(8 * self.words, "little")).cast("q")
        lasts = memoryview(ends.to_bytes(8 * self.words, "little")).cast("q")
        out, mask, last = native.address(target), native.address(rows), native.address(lasts)
        first, stop = max(0, (live & -live).bit_length() - 1) >> 6, (live.bit_length() + 63) >> 6
        total, in_runs = live.bit_count(), ends != 0
        for test in range(self.size):
            bits = native.offset(self._bits.at, test * self.words)
            if in_runs:
                out[test] = _count_runs(bits, 0, mask, last, first, stop)
                out[self.size + test] = _count_runs(bits, -1, mask, last, first, stop)
            else:
                passed = 0
                for word in range(first, stop):
                    passed += native.popcount(bits[word] & mask[word])
                out[test], out[self.size + test] = passed, total - passed
        self.work += self.size * (stop - first) >> 1
        return counts


def _product(choices: list[list[int]]) -> int:
    total = 1
    for columns in choices:
        total *= len(columns)
    return total


def _count_runs(
    bits: native.Pointer, flip: int, mask: native.Pointer, last: native.Pointer, first: int, stop: int
) -> int:
    # Adding ones to all but the last bit of a run carries into that bit just if another bit was set.
    # The sums take half a word at a time, so that none overflows.
    runs = carry = 0
    for word in range(first, stop):
        rows, inner = (bits[word] ^ flip) & mask[word], ~last[word]
        low = (rows & inner & HALF) + (inner & HALF) + carry
        high = ((rows & inner) >> 32 & HALF) + (inner >> 32 & HALF) + (low >> 32)
        carry = high >> 32
        runs += native.popcount((low | rows) & last[word] & HALF)
        runs += native.popcount((high | rows >> 32) & last[word] >> 32 & HALF)
    return runs + carry
