"""The bindings of a clause's variables, and of the variables that one more literal could bring."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

import numpy as np

from ilp.learn.arrays import Floats, Ints
from ilp.learn.measures import evidence
from ilp.learn.relational.kernels.directory import Directory
from ilp.learn.relational.kernels.index import Index
from ilp.learn.relational.kernels.table import Table
from ilp.learn.relational.language import Pattern
from ilp.learn.relational.relations import Facts, distinct, matrix
from ilp.learn.relational.search import LITERAL, Search
from ilp.logic.terms import Struct, Term, Var, key
from ilp.words import Words

# Flags of a column or a test. Each forbids negating it.
UNSURE = 1  # on some row it raises an error, loops or meets a missing value
RECURSIVE = 2
DETERMINATE = 4  # where a deep chain has no value, it has most likely just left the data
BACKWARDS = 8  # computed from an output of the head

MOST_COLUMNS = 160
DETERMINATE_COLUMNS = 24  # at each level, those with the shortest chains
MOST_CALLS = 400  # ways to call one pattern for new columns, at each level
SCAN_WORK = 8_000_000  # for one pattern's tests
CALL_WORK = 250  # a call on the engine, in rows looked at
RARE = 0.1  # of the positive rows and of the negative ones
STRAYS = 2  # rows beyond that share, which among a few dozen are still luck
HINT = 5  # bits of evidence, at which a rare literal is worth looking beyond
NEARLY_ALL = 0.7  # of the positive rows, for a literal to count as determinate


class Column(NamedTuple):
    """A variable, with the literals that the clause must gain before it can be used."""

    variable: Var
    support: tuple[Struct, ...] = ()
    flags: int = 0


class Opening(NamedTuple):
    """A literal with new variables that has several answers on some row."""

    pattern: Pattern
    inputs: tuple[int, ...]
    facts: Facts
    flags: int
    positives: int  # the positive rows that have an answer
    size: int  # of the join
    promise: float  # see `Bindings._promise`


class Bindings:
    """A table with a row for each binding, those of positive examples first, and a column for each variable.

    `derive` adds the results of functions as further columns, empty where a function has no value. A test on
    such a column stands for the test together with its support, which is how determinate literals and short
    chains are weighed without a join. Row r extends row `owner[r]` of the table that tests are scored on.
    """

    def __init__(self, search: Search, goals: Sequence[Term], owner: Ints, split: int) -> None:
        self.search = search
        self.goals = goals  # the clause's positive literals
        self.owner = owner
        self.table = Table(owner, split, search.language.missing)
        self.columns: list[Column] = []
        self.by_type: dict[str, list[int]] = {}
        self.openings: list[Opening] = []
        self.real: list[int] = []  # the columns that are not derived
        self.is_sample = False  # whether each row is an example; in a join, one hub can make many rows
        self._whole = split, len(owner) - split  # the positive and negative rows, among which few are rare
        self._found = Words(len(owner))
        self._tallies: dict[tuple[Directory, tuple[int, ...]], list[list[int]]] = {}
        self._below: dict[int, set[int]] | None = None
        # The last keys that were listed, since the patterns of a mode's constants all ask for the same.
        self._listed: tuple[list[list[int]], list[Ints]] | None = None

    def add(self, column: Column, values: Ints) -> None:
        """Add a variable of the clause."""
        flags = column.flags | (UNSURE if column.variable.name in self.search.language.gappy else 0)
        self.table.append(values, LITERAL * len(column.support), flags)
        self.real.append(len(self.columns))
        self._name(column._replace(flags=flags))

    def _name(self, column: Column) -> None:
        for name in self.search.language.fills(column.variable.name):
            self.by_type.setdefault(name, []).append(len(self.columns))
        self.columns.append(column)
        self._below = None

    def select(self, rows: Ints, goals: Sequence[Term], owner: Ints) -> Bindings:
        """Return these rows, which ascend, as a new table."""
        child = Bindings(self.search, goals, owner, int(rows.searchsorted(self.table.split)))
        child.table.gather(self.table, list(range(len(self.columns))), rows)
        child.columns = self.columns.copy()
        child.by_type = {name: columns.copy() for name, columns in self.by_type.items()}
        child.real = self.real.copy()
        self.search.spend(len(rows) * len(self.columns) // 4)
        return child

    def numbers(self, column: int) -> Floats:
        """Return a column's numbers, and NaN where it has none. If floats cannot stand for all, none do."""
        codes = self.table.column(column)
        numbers = self.search.database.numbers(codes)
        is_exact = not (np.isnan(numbers) & (codes != 0) & (codes != self.table.missing)).any()
        return numbers if is_exact else np.full(len(codes), np.nan)

    def matches(self, opening: Opening) -> Ints:
        """Return each row's group of answers to a literal, or -1."""
        self.table.match(opening.facts.index(opening.pattern.bound), opening.inputs, self._found)
        return np.frombuffer(self._found.view, np.int64, self.table.rows).copy()

    def opened(self, opening: Opening) -> Bindings:
        """Return the join with a literal that has several answers."""
        origin, matches = opening.facts.index(opening.pattern.bound).expand(self.matches(opening))
        child = self.select(origin, self.goals, self.owner[origin])
        # In a join that few rows survive, anything would seem common.
        child._whole = max(child._whole[0], self._whole[0]), max(child._whole[1], self._whole[1])
        goal = self.literal(opening.pattern, opening.inputs)
        support, flags = self.support(opening.inputs, goal), self._flags(opening.inputs) | opening.flags
        for place in opening.pattern.free:
            child.add(Column(_variable_at(goal, place), support, flags), opening.facts.rows[matches, place])
        return child

    def literal(self, pattern: Pattern, inputs: Sequence[int]) -> Struct:
        """Write a pattern with these columns' variables at its bound places, and new ones elsewhere."""
        terms = pattern.constants.copy()
        for place, column in zip(pattern.bound, inputs, strict=True):
            terms[place] = self.columns[column].variable
        for place in pattern.free:
            terms[place] = self.search.variable(pattern.types[place])
        return Struct(pattern.predicate.name, tuple([terms[place] for place in range(len(terms))]))

    def support(self, columns: Sequence[int], *last: Struct) -> tuple[Struct, ...]:
        """Return the literals that define some columns, each once, and then some more."""
        if len(columns) == 1:
            return self.columns[columns[0]].support + last
        return (
            *{id(goal): goal for column in columns for goal in self.columns[column].support}.values(),
            *last,
        )

    def _flags(self, columns: Sequence[int]) -> int:
        flags = 0
        for column in columns:
            flags |= self.columns[column].flags
        return flags

    def derive(self, fresh: int) -> None:
        """Apply functions to the columns from `fresh` on, then to their results; note the openings."""
        tactics = self.search.tactics
        for level in range(1, max(tactics.functions, tactics.determinate, 1) + 1):
            width = len(self.columns)
            calls = list(self._new_calls(fresh))
            self.search.spend(len(calls) * 500)
            if level > 1 and len(calls) > DETERMINATE_COLUMNS:
                calls.sort(key=lambda call: len(self.support(call[1])))
            most = (
                MOST_COLUMNS if level <= tactics.functions else min(MOST_COLUMNS, width + DETERMINATE_COLUMNS)
            )
            for pattern, inputs, facts, flags in calls:
                if level == 1 or len(self.columns) < most:
                    self._apply(pattern, inputs, facts, flags, level)
            fresh = width

    def _new_calls(self, fresh: int) -> Iterator[tuple[Pattern, tuple[int, ...], Facts, int]]:
        """Yield the ways to call a literal with new variables on some column from `fresh` on.

        What was computed from the head's outputs is only compared, and not computed with.
        """
        types = self.types_from(fresh)
        usable = {k for k, column in enumerate(self.columns) if not column.flags & BACKWARDS}
        real = set(self.real)
        for pattern in self.search.patterns:
            if pattern.free and not types.isdisjoint(pattern.takes):
                for choices, facts, flags in self.calls(
                    pattern, usable if pattern.bound == pattern.inputs else real
                ):
                    for inputs in islice(_with_fresh(choices, fresh), MOST_CALLS):
                        yield pattern, inputs, facts, flags

    def _tally(self, pattern: Pattern, inputs: tuple[int, ...], index: Index) -> Sequence[int]:
        """Count the positive rows that a call matches, all that it does, and its answers."""
        if pattern.directory is None:
            return self.table.match(index, inputs, self._found)
        if (key := (pattern.directory, inputs)) not in self._tallies:
            self._tallies[key] = pattern.directory.tally(self.table, inputs).tolist()
        return self._tallies[key][pattern.number]

    def _apply(self, pattern: Pattern, inputs: tuple[int, ...], facts: Facts, flags: int, level: int) -> None:
        table, tactics, index = self.table, self.search.tactics, facts.index(pattern.bound)
        positives, matched, size = self._tally(pattern, inputs, index)
        self.search.work += table.rows
        if not matched:
            return
        promise = self._promise(positives, matched - positives)
        is_function = size == matched and promise >= 0
        if is_function and level <= tactics.functions:
            self._add_results(pattern, inputs, index, flags)
        elif is_function and level <= tactics.determinate and positives >= NEARLY_ALL * table.split:
            self._add_results(pattern, inputs, index, flags | DETERMINATE)
        elif level == 1 and not (is_function and tactics.functions) and set(inputs).issubset(self.real):
            self.openings.append(Opening(pattern, inputs, facts, flags, positives, size, promise))

    def _promise(self, positives: int, negatives: int) -> float:
        """With many examples, rate a literal by the evidence of the rows that it matches; else 0.

        One that is rare and gives no hint gets -1, and is not looked beyond: hundreds may be like it.
        """
        whole = self._whole
        if not (self.search.examples.are_many and all(whole)):
            return 0
        bits = max(0, evidence((positives, negatives), whole)) if self.is_sample else 0
        is_rare = positives < RARE * whole[0] + STRAYS and negatives < RARE * whole[1] + STRAYS
        return -1 if is_rare and bits < HINT else bits

    def _add_results(self, pattern: Pattern, inputs: tuple[int, ...], index: Index, flags: int) -> None:
        width = len(self.columns)
        if width >= MOST_COLUMNS or 8 * (width + 1) * self.table.rows > self.search.settings.memory // 2:
            return
        if pattern.directory is not None:  # whose tally does not say which facts match
            self.table.match(index, inputs, self._found)
        goal = self.literal(pattern, inputs)
        support, flags = self.support(inputs, goal), flags | self._flags(inputs)
        if self.search.outputs and any(map(self._is_output, inputs)):
            flags |= BACKWARDS
        for place in pattern.free:
            name = pattern.types[place]
            own = flags | (UNSURE if name in self.search.language.gappy else 0)
            # The head's outputs are no rivals: they are what the other columns are meant to reproduce.
            rivals = self.by_type.get(name, [])
            if self.search.outputs:
                rivals = [column for column in rivals if not self._is_output(column)]
            if self.table.derive(index, self._found, place, rivals, LITERAL * len(support), own):
                self._name(Column(_variable_at(goal, place), support, own))

    def _is_head(self, column: int, place: int) -> bool:
        return self.columns[column].variable.serial == self.search.variables[place].serial

    def _is_output(self, column: int) -> bool:
        return self.columns[column].variable.serial in self.search.outputs

    def types_from(self, fresh: int) -> set[str]:
        """Return the types of the places that the columns from `fresh` on can fill."""
        return {name for name, columns in self.by_type.items() if columns[-1] >= fresh}

    def calls(
        self, pattern: Pattern, usable: set[int] | None = None
    ) -> Iterator[tuple[list[list[int]], Facts, int]]:
        """Yield the columns that may fill each bound place of a pattern, the facts to match, and their flags.

        A recursive call must have some place filled by a column that descends.
        """
        relation = pattern.relation or self.search.recursion
        choices = [self.by_type.get(pattern.types[place], []) for place in pattern.bound]
        if relation is None or not all(choices):
            return
        choices = [
            columns.copy() if usable is None else [*filter(usable.__contains__, columns)]
            for columns in choices
        ]
        is_recursive = pattern.relation is None
        for narrowed in self._descending(pattern, choices) if is_recursive else [choices]:
            flags = RECURSIVE if is_recursive else 0
            if isinstance(relation, Facts):
                yield self._scannable(pattern, narrowed), relation, flags
                continue
            at = [pattern.bound.index(place) for place in pattern.inputs]
            for k in () if is_recursive else at:
                narrowed[k] = [column for column in narrowed[k] if not self._is_output(column)]
            narrowed = self._scannable(pattern, self._trimmed(narrowed, at, CALL_WORK * self.table.rows))
            if all(narrowed):
                facts, faulty = relation.call(pattern.inputs, self._keys([narrowed[k] for k in at]))
                yield narrowed, facts, flags | (UNSURE if len(faulty) else 0)

    def _keys(self, choices: list[list[int]]) -> Ints:
        """Return the values of every choice of columns, on the rows where all are known."""
        if self._listed is None or self._listed[0] != choices:
            self._listed = choices, [self._known(columns) for columns in product(*choices)]
        parts = self._listed[1]
        self.search.spend(sum(CALL_WORK // 5 * len(part) + 1000 for part in parts))
        return np.concatenate(parts)

    def _known(self, columns: Sequence[int]) -> Ints:
        keys = matrix([self.table.column(column) for column in columns], self.table.rows)
        return distinct(keys[((keys != 0) & (keys != self.table.missing)).all(axis=1)])

    def _scannable(self, pattern: Pattern, choices: list[list[int]]) -> list[list[int]]:
        """Narrow the choices until all can be tried, first by keeping deep columns from the outputs."""
        work = 8 + (self.table.rows if len(choices) <= 2 else self.table.split + 32)
        if math.prod(map(len, choices)) * work <= SCAN_WORK // 4:
            return choices
        choices = [
            columns if place in pattern.inputs else [k for k in columns if len(self.columns[k].support) <= 1]
            for place, columns in zip(pattern.bound, choices, strict=True)
        ]
        return self._trimmed(choices, range(len(choices)), work)

    def _trimmed(self, choices: list[list[int]], places: Sequence[int], work: int) -> list[list[int]]:
        """Drop the latest columns, which lie deepest, until the choices at some places are few enough."""
        while math.prod([len(choices[k]) for k in places]) * work > SCAN_WORK:
            longest = max(places, key=lambda k: len(choices[k]))
            if len(choices[longest]) <= 2:
                break
            choices = [columns[:-1] if k == longest else columns for k, columns in enumerate(choices)]
        return choices

    def _descending(self, pattern: Pattern, choices: list[list[int]]) -> Iterator[list[list[int]]]:
        if self._below is None:
            goals = [*self.goals, *self.support(range(len(self.columns)))]
            self._below = {}
            for place in self.search.termination.places:
                paths = self.search.termination.paths(self.search.head.args[place], goals)
                reached = (paths.get(key(column.variable)) for column in self.columns)
                self._below[place] = {number for number, path in enumerate(reached) if path and path.strict}
        below = self._below
        if len(choices) > 3:
            # A wide call has too many arrangements, so each argument is either passed on or descends.
            choices = [
                [
                    column
                    for column in columns
                    if column in below.get(place, ()) or self._is_head(column, place)
                ]
                for place, columns in zip(pattern.bound, choices, strict=True)
            ]
        for k, place in enumerate(pattern.bound):
            if lower := [column for column in choices[k] if column in below.get(place, ())]:
                yield [*choices[:k], lower, *choices[k + 1 :]]


def _with_fresh(choices: list[list[int]], fresh: int) -> Iterator[tuple[int, ...]]:
    """Yield the product of some ascending lists, but only what has a column from `fresh` on."""
    *others, last = choices
    newer = last[bisect_left(last, fresh) :]
    for start in product(*others):
        for column in last if start and max(start) >= fresh else newer:
            yield (*start, column)


def _variable_at(goal: Struct, place: int) -> Var:
    variable = goal.args[place]
    assert isinstance(variable, Var)
    return variable
