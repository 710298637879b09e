"""The candidates for the next step, listed once for a table of bindings and scored by counting bits."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations, islice
from typing import NamedTuple

import numpy as np

from ilp.learn.arrays import Bools, Floats, Ints, first_bits, to_bits, to_rows
from ilp.learn.measures import evidence, foil_gain, information
from ilp.learn.relational.bindings import HINT, RECURSIVE, SCAN_WORK, UNSURE, Bindings
from ilp.learn.relational.coverage import COMPARISONS
from ilp.learn.relational.draft import Feature, flat_variables
from ilp.learn.relational.kernels.directory import Directory
from ilp.learn.relational.kernels.pool import Listing, Pool
from ilp.learn.relational.language import Pattern
from ilp.learn.relational.search import CONSTANT, EQUALITY, LITERAL, NEGATION, THRESHOLD
from ilp.learn.relational.thresholds import Thresholds
from ilp.logic.terms import Struct, Term

LOOKAHEAD_ROWS = 200_000  # a larger join is not looked into
LOOKAHEAD_WORK = 30_000_000  # for all the lookahead of one menu
MOST_COMPARISONS = 60  # pairs of numeric columns, in one table

DOUBT = 3  # bits of evidence that a literal needs, beyond those that pick it from the menu
THRIFT = 0.005  # the share of its gain that a candidate forfeits for each tenth of a literal

# The fields of `Pool.records`.
_FAMILY, _CHOICE, _COST, _FLAGS, _POSITIVE_PAIRS, _NEGATIVE_PAIRS = range(6)


class Scores(NamedTuple):
    """For each candidate: what it would leave, Quinlan's t, the gain, and the gain weighed by its length."""

    positives: Ints
    negatives: Ints
    kept: Ints
    gain: Floats
    merit: Floats


class Menu:
    """Every test that may be added to a clause, as a set of the rows of its bindings.

    Candidates are numbered: first the tests, then their negations, then the thresholds. `example` gives each
    row's example. A menu with a `parent` takes over its tests, for the rows that `origin` says it extends,
    and adds only those on new columns.
    """

    def __init__(
        self,
        bindings: Bindings,
        example: Ints,
        lookahead: int,
        parent: tuple[Menu, Ints] | None = None,
        *,
        is_first: bool = False,
    ) -> None:
        self.bindings = bindings
        self.example = example
        self._search = search = bindings.search
        self._by_example = search.tactics.counting == "examples"
        rows = bindings.table.rows
        self.everything = first_bits(rows)
        self.positive = first_bits(bindings.table.split)
        self._ends = to_bits(np.append(example[1:] != example[:-1], True))
        bindings.is_sample = self._ends == self.everything
        self._in_runs = self._by_example and not bindings.is_sample
        self._pool = Pool(rows, self._by_example)
        self._families: list[Callable[[int], tuple[tuple[Struct, ...], bool]]] = []
        self._thresholds = Thresholds(rows)
        self._first = self if is_first else None  # the menu of the empty body, while its tests are ours
        fresh = 0
        if parent is not None:
            menu, origin = parent
            self._pool.inherit(menu._pool, origin)
            self._families, self._thresholds = menu._families.copy(), menu._thresholds.select(origin)
            self._first, fresh = menu._first, len(menu.bindings.columns)
        # A search that has already taken long on few examples looks less far ahead.
        weariness = 0 if search.examples.are_many else search.work // 4
        self._limit = search.work + max(LOOKAHEAD_WORK // 8, LOOKAHEAD_WORK - weariness)
        self._limit += LOOKAHEAD_WORK * max(0, lookahead - search.tactics.lookahead)
        self._explore(bindings, fresh, lookahead)
        self._records = self._pool.records()
        # Whether some literal multiplies the bindings, so that one more join can tell much that is new.
        self.branches: bool = (
            parent[0].branches if parent else any(2 * each.size > 3 * rows for each in bindings.openings)
        )
        self.weights = self._weigh()

    def _explore(self, bindings: Bindings, fresh: int, lookahead: int) -> None:
        """List the tests on a table's new columns, and then those that one more join would allow."""
        bindings.derive(fresh)
        self._add_literals(bindings, fresh)
        self._add_equalities(bindings, fresh)
        self._add_values(bindings, fresh)
        self._search.spend(self.work_done() + 20_000)
        most = min(LOOKAHEAD_ROWS, self._search.settings.memory // (16 * len(bindings.columns) + 64))
        promising = [each for each in bindings.openings if lookahead and each.promise >= 0]
        for opening in sorted(promising, key=lambda each: (-(each.promise // HINT), each.size)):
            if opening.size <= most and self._search.work < self._limit and self._has_room():
                self._explore(bindings.opened(opening), len(bindings.columns), lookahead - 1)

    def _has_room(self) -> bool:
        thresholds = len(self._thresholds.scales) * self._pool.rows
        return bool(16 * (self._pool.size * self._pool.words + thresholds) < self._search.settings.memory)

    def _family(self, write: Callable[[int], tuple[tuple[Struct, ...], bool]]) -> int:
        self._families.append(write)
        return len(self._families) - 1

    def _add_literals(self, bindings: Bindings, fresh: int) -> None:
        types, table, pool = bindings.types_from(fresh), bindings.table, self._pool
        listings: dict[Directory, Listing] = {}
        for pattern in self._search.patterns:
            if bindings is not self.bindings and (self._search.work > self._limit or not self._has_room()):
                return
            if types.isdisjoint(pattern.takes):
                continue
            for choices, facts, flags in bindings.calls(pattern):
                family = self._family(partial(_write_literal, bindings, pattern, choices))
                cost, ways = LITERAL + (EQUALITY if flags & UNSURE else 0), math.prod(map(len, choices))
                if (directory := pattern.directory) and self._may_list(directory.size * ways):
                    if directory not in listings or listings[directory].choices != choices:
                        listings[directory] = pool.listing(table, directory, choices, fresh)
                    pool.add_listed(table, listings[directory], pattern.number, family, cost)
                else:
                    # Where there is much to choose from, only what many positives pass is worth a full scan.
                    is_costly = len(choices) > 2 and ways * table.rows > SCAN_WORK // 16
                    least, index = 1 + table.split // 4 if is_costly else 0, facts.index(pattern.bound)
                    pool.add_matches(table, index, choices, fresh, least, family, cost, flags)
                self._search.spend(self.work_done() + 500)

    def _may_list(self, tests: int) -> bool:
        """Tell whether so many tests can be worked out at once, which leaves their pairs uncounted."""
        return self._by_example and 8 * self._pool.words * tests <= self._search.settings.memory // 4

    def _add_equalities(self, bindings: Bindings, fresh: int) -> None:
        signs = ("=", "\\=") if self._search.settings.negation else ("=",)
        for columns in bindings.by_type.values():
            if len(columns) > 1 and columns[-1] >= fresh:
                for sign in signs:
                    choices = [columns.copy()] * 2
                    family = self._family(partial(_write_relation, bindings, sign, choices))
                    cost = EQUALITY if sign == "=" else LITERAL
                    self._pool.add_equalities(bindings.table, choices, sign == "=", fresh, family, cost)

    def _add_values(self, bindings: Bindings, fresh: int) -> None:
        """List the tests against constants and thresholds, and the comparisons of numbers."""
        language, settings, table = self._search.language, self._search.settings, bindings.table
        numeric: set[str] = set()
        for number in range(fresh, len(bindings.columns)):
            column = bindings.columns[number]
            name = column.variable.name
            constants, is_numeric = language.uses(name, table, number)
            if (is_numeric and self._search.tactics.structural) or (column.support and not self._has_room()):
                continue
            if constants is not None:
                family = self._family(partial(_write_constant, bindings, number))
                self._pool.add_constants(table, number, constants, family, CONSTANT)
            if is_numeric:
                numeric.add(name)
                if settings.constants:
                    negate = settings.negation and bool(column.support) and not column.flags
                    self._thresholds.add(bindings, number, bindings.numbers(number), negate)
                    self._search.spend(10 * table.rows + 20_000)
        for name in sorted(numeric):
            self._add_comparisons(bindings, bindings.by_type[name], fresh)

    def _add_comparisons(self, bindings: Bindings, columns: list[int], fresh: int) -> None:
        pairs = list(
            islice((pair for pair in combinations(columns, 2) if pair[1] >= fresh), MOST_COMPARISONS)
        )
        used = {column for pair in pairs for column in pair}
        numbers = {column: bindings.numbers(column) for column in used}
        for left, right in pairs:
            for sign in ("<", ">", "=<", ">="):
                family = self._family(partial(_write_relation, bindings, sign, [[left], [right]]))
                rows = COMPARISONS[sign](numbers[left], numbers[right]).nonzero()[0]
                self._pool.add_rows(bindings.table, [left, right], rows, family, LITERAL + 1)
        self._search.spend(len(pairs) * (bindings.table.rows + 2_000))

    def _weigh(self) -> Floats:
        """Return the factor by which each candidate's gain is discounted for its length; 0 forbids it."""
        costs, flags = self._records[:, _COST], self._records[:, _FLAGS]
        scales = [
            THRESHOLD + NEGATION * scale.negated + LITERAL * len(scale.bindings.columns[scale.column].support)
            for scale in self._thresholds.scales
        ]
        # Of two equal candidates the recursive one says more.
        lengths = [
            costs - 0.5 * (flags & RECURSIVE > 0),
            costs + NEGATION,
            np.array(scales)[self._thresholds.scale_of],
        ]
        allowed = [
            costs >= 0,
            (flags == 0) & (self._search.settings.negation and not self._search.tactics.structural),
            self._thresholds.is_proper,
        ]
        thrift = THRIFT if self._by_example or self._search.tactics.determinate else 1e-9
        weights: Floats = np.concatenate(allowed) / (1 + thrift * np.concatenate(lengths))
        return weights

    def examples(self, live: int) -> tuple[int, int]:
        """Count the positive and the negative examples that have a live row."""
        inner = self.everything ^ self._ends
        ends = ((live & inner) + inner | live) & self._ends if inner else live
        return (ends & self.positive).bit_count(), (ends & ~self.positive).bit_count()

    def totals(self, live: int) -> tuple[int, int]:
        """Count the live positives and negatives as the gain counts them."""
        if self._in_runs:
            return self.examples(live)
        return (live & self.positive).bit_count(), (live & ~self.positive).bit_count()

    def score(self, live: int) -> Scores:
        """Score every candidate on the live rows."""
        kept, negatives = self.count(live & self.positive), self.count(live & ~self.positive)
        positives = kept
        if not self._by_example:
            # Such a menu is scored only once, with all its rows live, so the joins' sizes still hold.
            positives, tests = kept.copy(), slice(len(self._records))
            positives[tests] = np.maximum(kept[tests], self._records[:, _POSITIVE_PAIRS])
            negatives[tests] = np.maximum(negatives[tests], self._records[:, _NEGATIVE_PAIRS])
        gain = foil_gain(information(*self.totals(live)), positives, negatives, kept)
        self._search.spend(self.work_done() + 2 * len(gain) + 5_000)
        return Scores(positives, negatives, kept, gain, gain * self.weights)

    def work_done(self) -> int:
        """Return the work that counting has taken since this was last asked."""
        work, self._pool.work = self._pool.work, 0
        return work

    def rivals(self) -> Ints:
        """Return, for each candidate, how many there are that differ from it only in their threshold."""
        scales = self._thresholds.scale_of
        return np.concatenate([np.ones(2 * len(self._records), np.int64), np.bincount(scales)[scales]])

    def count(self, live: int) -> Ints:
        """Count, for each candidate, the live examples or bindings that pass it."""
        counts: Ints = self._pool.count(live, self._ends if self._in_runs else 0)
        if not self._thresholds.scales:
            return counts
        return np.concatenate(
            [counts, self._thresholds.count(to_rows(live), self.example if self._in_runs else None)]
        )

    def recursive(self) -> Bools:
        """Tell, for each candidate, whether it calls the target."""
        calls = np.zeros(len(self.weights), np.bool_)
        calls[: len(self._records)] = self._records[:, _FLAGS] & RECURSIVE
        return calls

    def most_rows(self) -> int:
        """Return how many rows a table like this one may have, with its tests and with room to double."""
        row_bytes = 8 * (len(self.bindings.columns) + len(self._thresholds.scales) + 4) + self._pool.size // 8
        return int(self._search.settings.memory // (2 * row_bytes))

    def size(self) -> int:
        """Count the candidates that may be used."""
        return int(np.count_nonzero(self.weights))

    def is_luck(self, part: tuple[int, int], whole: tuple[int, int]) -> bool:
        """Tell whether, of so many candidates, one may pick out such a part of the examples by chance."""
        return evidence(part, whole) < self.luck()

    def luck(self) -> float:
        """Return the bits of evidence that the best of so many candidates may have by chance."""
        return math.log2(self.size() + 1) + DOUBT

    def feature(self, candidate: int, live: int) -> tuple[Feature, int]:
        """Write a candidate out, and give the rows that pass it."""
        tests = len(self._records)
        if candidate >= 2 * tests:
            return self._threshold_feature(candidate - 2 * tests, live)
        negated, test = candidate >= tests, candidate % tests
        family, choice = self._records[test, :2].tolist()
        goals, opens = self._families[family](choice)
        passing = self._pool.passing(test)
        passing ^= self.everything if negated else 0
        first = self._first
        examples = (
            passing if first is self else None if first is None else first._passing(family, choice, negated)
        )
        return self._feature(goals, negated, opens, examples), passing

    def _passing(self, family: int, choice: int, negated: bool) -> int | None:
        found = ((self._records[:, _FAMILY] == family) & (self._records[:, _CHOICE] == choice)).nonzero()[0]
        return self._pool.passing(int(found[0])) ^ (self.everything if negated else 0) if len(found) else None

    def _threshold_feature(self, cut: int, live: int) -> tuple[Feature, int]:
        scale, value, rows = self._thresholds.threshold(cut, to_rows(live))
        test = Struct(scale.operator, (scale.bindings.columns[scale.column].variable, value))
        passing, goals = to_bits(rows), scale.bindings.support([scale.column], test)
        return self._feature(goals, scale.negated, False, passing if self._first is self else None), passing

    def _feature(
        self, goals: tuple[Struct, ...], negated: bool, opens: bool, examples: int | None
    ) -> Feature:
        """Give the variables that lookahead made new names, since the same test may be taken twice."""
        ours = {column.variable.serial for column in self.bindings.columns}
        own = [term for goal in goals[:-1] for term in flat_variables(goal) if term.serial not in ours]
        if own:
            names: dict[Term, Term] = {old: self._search.variable(old.name) for old in dict.fromkeys(own)}
            goals = tuple(
                Struct(goal.name, tuple([names.get(term, term) for term in goal.args]))
                if any(term in names for term in goal.args)
                else goal
                for goal in goals
            )
        return Feature(goals, negated, (opens or bool(own)) and not negated, examples)


def _chosen(choices: Sequence[Sequence[int]], choice: int) -> list[int]:
    """Return the columns that the pool numbers `choice`."""
    columns = []
    for options in reversed(choices):
        choice, which = divmod(choice, len(options))
        columns.append(options[which])
    return columns[::-1]


def _write_literal(
    bindings: Bindings, pattern: Pattern, choices: list[list[int]], choice: int
) -> tuple[tuple[Struct, ...], bool]:
    inputs = tuple(_chosen(choices, choice))
    opens = any(opening.pattern is pattern and opening.inputs == inputs for opening in bindings.openings)
    return bindings.support(inputs, bindings.literal(pattern, inputs)), opens


def _write_relation(
    bindings: Bindings, sign: str, choices: list[list[int]], choice: int
) -> tuple[tuple[Struct, ...], bool]:
    columns = _chosen(choices, choice)
    return bindings.support(
        columns, Struct(sign, tuple(bindings.columns[k].variable for k in columns))
    ), False


def _write_constant(bindings: Bindings, column: int, choice: int) -> tuple[tuple[Struct, ...], bool]:
    variable = bindings.columns[column].variable
    test = Struct("=", (variable, bindings.search.language.constant(variable.name, choice)))
    return bindings.support([column], test), False
