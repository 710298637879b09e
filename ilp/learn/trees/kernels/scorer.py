"""Measures what each test would gain at a node.

A set of rows has a purity: minus its weight times its entropy, or for a numeric target the square of its
sum over its weight, with the node's targets standardised. A test gains what it adds to the purity, for each
unit of the node's weight: bits, or the share of the variance that it explains.
"""

from __future__ import annotations

import math

import numpy as np

from ilp import native
from ilp.learn.trees.kernels import sorting
from ilp.learn.trees.kernels.divider import Divider
from ilp.learn.trees.kernels.nodes import Cases, Feature, Store, view
from ilp.words import Words

_LOW = 0x7FFFFFFF  # the half of a key that is a position


class Candidate:
    """A test and its measures. An ordered feature is cut between the neighbours `low` and `high`."""

    def __init__(self, feature: int) -> None:
        self.feature = feature
        self.low = self.high = 0.0
        self.rank = 0  # of `low`
        self.cuts = 1  # how many thresholds were compared
        self.tried: list[tuple[float, float, float]] | None = None  # the low, high and gain of each
        self.branches = 0
        self.second = 0.0  # the weight of its second heaviest branch
        self.known = 0.0  # the share of the weight that the gain was measured on
        self.remainder = 0.0  # the entropy that it leaves among those rows
        self.gain = 0.0  # scaled by `known`, and less `charge`
        self.charge = 0.0
        self.split_information = 0.0
        self.ratio = 0.0


class Scorer:
    """Measures tests on a divider's rows; if `charged`, the choice of a threshold costs its bits."""

    def __init__(self, divider: Divider, charged: bool) -> None:
        self._rows = divider
        self._charged = charged
        self.listing = False  # whether to fill in `tried`
        classes, branches = max(divider.classes, 1), divider.most_branches + 1
        whole = np.arange(1.0, min(divider.size, 1 << 14) + 1)
        self._logs = view(np.concatenate([[0.0], whole * np.log2(whole)]))
        # The node's classes are numbered afresh, as `_width` slots. Each row adds an amount to its slot.
        self._width = 0
        self._slot_of = view(np.empty(classes, np.int32))
        self._slots = view(np.empty(divider.size, np.int32))
        self._amounts = view(np.empty(divider.size))
        self._totals = view(np.zeros(classes))
        self._left = view(np.zeros(classes))
        self._terms = view(np.zeros(classes))
        self._moved, self._is_moved = Words(classes), Words(classes)
        self._table = view(np.zeros(branches * classes))  # by branch + 1 and slot
        self._masses = view(np.zeros(branches))
        self._taken = Words(branches)
        sorts = divider.size if any(feature.ordered for feature in divider.features) else 0
        self._keys, self._spare, self._bins = Words(sorts), Words(2 * sorts), Words(2048)
        self._sorted_slots = view(np.empty(sorts, np.int32))
        self._sorted_amounts = view(np.empty(sorts))
        self._histogram = view(np.empty(2 * sorts))  # by rank + 1 and slot

    def candidates(self, cases: Cases, least: float) -> list[Candidate]:
        """Measure each feature that parts some rows, at its best cut that leaves `least` on each side."""
        cases.settle()
        self._gather(cases)
        found = []
        for feature in cases.features:
            candidate = Candidate(feature.index)
            cells = (feature.ranks + 1) * self._width
            is_coarse = feature.ordered and self._rows.classes > 0 and cells <= 2 * (cases.stop - cases.start)
            if feature.ordered:
                count = self._count_ranks(cases, feature) if is_coarse else self._sort(cases, feature)
                self._find_cut(cases, feature, count, least, candidate)
            if candidate.cuts > 0:
                if is_coarse:
                    self._tabulate_ranks(feature, candidate.rank)
                else:
                    self._tabulate(cases, feature, candidate.rank)
                self._measure(candidate, cases.node.weight)
                if candidate.branches > 1:
                    found.append(candidate)
            if cases.stop - cases.start > 10_000:
                native.check_signals()
        return found

    def _gather(self, cases: Cases) -> None:
        node, store, rows = cases.node, cases.store, self._rows
        if rows.classes == 0:
            self._width = 1
            deviation = math.sqrt(node.errors / node.weight)
            for k in range(cases.start, cases.stop):
                self._slots[k] = 0
                self._amounts[k] = store.weights[k] * (rows.targets[store.rows[k]] - node.mean) / deviation
            return
        self._width = 0
        for label in range(rows.classes):
            self._slot_of[label] = 0
            if node.counts[label] > 0:
                self._slot_of[label] = self._width
                self._width += 1
        for k in range(cases.start, cases.stop):
            self._slots[k] = self._slot_of[rows.labels[store.rows[k]]]
            self._amounts[k] = store.weights[k]

    def _tabulate(self, cases: Cases, feature: Feature, rank: int) -> None:
        """Add up the weight on each branch, and the amount in each of its slots; a cut comes after `rank`."""
        store, width, taken = cases.store, self._width, 0
        if self._rows.classes and not feature.ordered and feature.branches <= cases.stop - cases.start:
            self._tabulate_few(cases, feature)
            return
        for k in range(cases.start, cases.stop):
            code = feature.codes[store.rows[k]]
            place = (code >= 0) + (code > rank) if feature.ordered else feature.groups[code + 1] + 1
            mass = self._masses[place]
            if mass == 0 and place != 0 and store.weights[k] > 0:
                self._taken.at[taken] = place
                taken += 1
            self._masses[place] = mass + store.weights[k]
            self._table[place * width + self._slots[k]] += self._amounts[k]
        self._taken.count = taken

    def _tabulate_few(self, cases: Cases, feature: Feature) -> None:
        """Do the same with one addition a row, where the branches are few enough to look through."""
        store, width = cases.store, self._width
        for k in range(cases.start, cases.stop):
            place = feature.groups[feature.codes[store.rows[k]] + 1] + 1
            self._table[place * width + self._slots[k]] += self._amounts[k]
        self._weigh_branches(feature)

    def _tabulate_ranks(self, feature: Feature, rank: int) -> None:
        """Do the same from the histogram."""
        width = self._width
        for code in range(-1, feature.ranks):
            place = (code >= 0) + (code > rank)
            for slot in range(width):
                self._table[place * width + slot] += self._histogram[(code + 1) * width + slot]
        self._weigh_branches(feature)

    def _weigh_branches(self, feature: Feature) -> None:
        width, taken = self._width, 0
        for place in range(feature.branches + 1):
            for slot in range(width):
                self._masses[place] += self._table[place * width + slot]
            if place != 0 and self._masses[place] > 0:
                self._taken.at[taken] = place
                taken += 1
        self._taken.count = taken

    def _measure(self, candidate: Candidate, weight: float) -> None:
        """Work out a candidate's measures from the table, and clear that."""
        width, heaviest = self._width, 0
        for i in range(self._taken.count):
            place = self._taken.at[i]
            mass, most = self._masses[place], self._masses[heaviest] if heaviest else 0.0
            candidate.second = max(candidate.second, min(mass, most))
            if mass > most or (mass == most and place < heaviest):
                heaviest = place
        unknown = self._masses[0]
        if not self._rows.fractions and heaviest != 0:
            self._masses[heaviest] += unknown
            unknown = 0.0
            for slot in range(width):
                self._table[heaviest * width + slot] += self._table[slot]
        self._masses[0] = 0.0
        for slot in range(width):
            self._table[slot] = self._totals[slot] = 0.0
        known = after = spread = 0.0
        for i in range(self._taken.count):
            place = self._taken.at[i]
            mass, terms = self._masses[place], 0.0
            for slot in range(width):
                amount = self._table[place * width + slot]
                self._table[place * width + slot] = 0.0
                self._totals[slot] += amount
                terms += self._term(amount)
            self._masses[place] = 0.0
            known += mass
            after += self._purity(terms, mass)
            spread += self._x_log_x(mass)
        candidate.branches = self._taken.count
        if candidate.branches < 2:
            return
        candidate.known = known / weight
        candidate.remainder = max(0.0 - after, 0.0) / known
        candidate.charge = math.log2(candidate.cuts) / weight if self._charged else 0.0
        gain = (after - self._purity_of_totals(known)) / weight - candidate.charge
        information = (self._x_log_x(weight) - spread - self._x_log_x(unknown)) / weight
        candidate.gain, candidate.split_information = _rounded(gain), information
        candidate.ratio = _rounded(gain / information) if information > 0 and candidate.gain != 0 else 0.0

    def _find_cut(
        self, cases: Cases, feature: Feature, count: int, least: float, candidate: Candidate
    ) -> None:
        """Sweep so many sorted rows across the cut, lowest first, and note the first best cut."""
        store, keys = cases.store, self._keys.at
        candidate.cuts = 0
        known = 0.0
        for slot in range(self._width):
            self._totals[slot] = self._left[slot] = 0.0
            self._is_moved.at[slot] = 0
        for i in range(count):
            known += self._weight(store, i)
            self._totals[self._sorted_slots[i]] += self._sorted_amounts[i]
        terms = 0.0
        for slot in range(self._width):
            self._terms[slot] = self._term(self._totals[slot])
            terms += self._terms[slot]
        if self.listing:
            candidate.tried = []
        below, best, best_at, moved = 0.0, 0.0, -1, 0
        for i in range(count - 1):
            slot = self._sorted_slots[i]
            below += self._weight(store, i)
            self._left[slot] += self._sorted_amounts[i]
            if self._is_moved.at[slot] == 0:
                self._is_moved.at[slot], self._moved.at[moved] = 1, slot
                moved += 1
            if keys[i] >> 32 == keys[i + 1] >> 32 or below < least:
                continue
            if known - below < least:
                break
            candidate.cuts += 1
            if best_at >= 0 and self._is_inside_run(i, count, known - below - least):
                continue
            if self._rows.classes == 0:
                purity = self._purity(self._term(self._left[0]), below)
                purity += self._purity(self._term(self._totals[0] - self._left[0]), known - below)
            else:
                while moved > 0:  # only the classes that have moved since the last cut change the sum
                    moved -= 1
                    slot = self._moved.at[moved]
                    term = self._x_log_x(self._left[slot]) + self._x_log_x(
                        self._totals[slot] - self._left[slot]
                    )
                    terms += term - self._terms[slot]
                    self._terms[slot], self._is_moved.at[slot] = term, 0
                purity = terms - self._x_log_x(below) - self._x_log_x(known - below)
            if best_at < 0 or purity > best + 1e-10 * known:
                best, best_at = purity, i
            if candidate.tried is not None:
                gain = (purity - self._purity_of_totals(known)) / cases.node.weight
                candidate.tried.append(
                    (self._number(cases, feature, i), self._number(cases, feature, i + 1), gain)
                )
        if best_at >= 0:
            candidate.rank = feature.codes[store.rows[keys[best_at] & _LOW]]
            candidate.low = self._number(cases, feature, best_at)
            candidate.high = self._number(cases, feature, best_at + 1)

    def _sort(self, cases: Cases, feature: Feature) -> int:
        """Key each row that has a value by its rank and position; return how many, or 0 if all are equal."""
        store, keys, count = cases.store, self._keys.at, 0
        lowest, highest = _LOW, -1
        for k in range(cases.start, cases.stop):
            rank = feature.codes[store.rows[k]]
            if rank >= 0:
                keys[count] = rank << 32 | k
                count += 1
                lowest, highest = min(lowest, rank), max(highest, rank)
        if highest <= lowest:
            return 0
        for k in range(count):
            keys[k] -= lowest << 32
        sorting.sort_keys(keys, self._spare.at, self._bins.at, count, highest - lowest)
        for i in range(count):
            k = keys[i] & _LOW
            self._sorted_slots[i], self._sorted_amounts[i] = self._slots[k], self._amounts[k]
        return count

    def _count_ranks(self, cases: Cases, feature: Feature) -> int:
        """Where ranks are few, do as `_sort` does with one heavy row for all those of a rank and a class."""
        store, width, count = cases.store, self._width, 0
        keys, examples = self._keys.at, self._spare.at
        for cell in range((feature.ranks + 1) * width):
            self._histogram[cell] = 0.0
        for k in range(cases.start, cases.stop):
            place = feature.codes[store.rows[k]] + 1
            self._histogram[place * width + self._slots[k]] += self._amounts[k]
            examples[place] = k
        for place in range(1, feature.ranks + 1):
            for slot in range(width):
                amount = self._histogram[place * width + slot]
                if amount > 0:
                    keys[count] = place << 32 | examples[place]
                    self._sorted_slots[count], self._sorted_amounts[count] = slot, amount
                    count += 1
        return count

    def _is_inside_run(self, position: int, count: int, leeway: float) -> bool:
        """Tell whether a cut lies between two others, with one row of the same class on each side.

        Then one of those two is at least as good (Fayyad and Irani, 1992). The later is allowed only if its
        row weighs less than `leeway`.
        """
        keys = self._keys.at
        return (
            not self.listing
            and self._sorted_slots[position] == self._sorted_slots[position + 1]
            and self._rows.classes != 0
            and position + 2 < count
            and keys[position - 1] >> 32 != keys[position] >> 32
            and keys[position + 1] >> 32 != keys[position + 2] >> 32
            and float(self._sorted_amounts[position + 1]) < leeway
        )

    def _weight(self, store: Store, position: int) -> float:
        if self._rows.classes:
            return float(self._sorted_amounts[position])
        return float(store.weights[self._keys.at[position] & _LOW])

    def _number(self, cases: Cases, feature: Feature, position: int) -> float:
        return float(feature.numbers[cases.store.rows[self._keys.at[position] & _LOW]])

    def _purity_of_totals(self, weight: float) -> float:
        terms = 0.0
        for slot in range(self._width):
            terms += self._term(self._totals[slot])
        return self._purity(terms, weight)

    def _term(self, amount: float) -> float:
        return self._x_log_x(amount) if self._rows.classes else amount * amount

    def _purity(self, terms: float, weight: float) -> float:
        if self._rows.classes:
            return terms - self._x_log_x(weight)
        return terms / weight if weight > 0 else 0.0

    def _x_log_x(self, x: float) -> float:
        if x <= 0:
            return 0.0
        if x < len(self._logs):
            whole = int(x)
            if whole == x:
                return float(self._logs[whole])
        return x * math.log2(x)


def _rounded(measure: float) -> float:
    """Round away the noise of summation, so that equal measures tie."""
    return math.floor(measure * 1e10 + 0.5) / 1e10
