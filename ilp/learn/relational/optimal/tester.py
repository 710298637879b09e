"""Runs many tests on one table of bindings. Fact tables of the same types are looked up all at once."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np

from ilp.learn.relational.kernels.relation import Relation
from ilp.learn.relational.optimal.language import Symbol
from ilp.learn.relational.optimal.literal import Literal
from ilp.learn.relational.optimal.table import Table
from ilp.words import Words

CALL = 100  # the work of one pass over a table, apart from its rows
_TOGETHER = 3  # tests on the same variables, which take as long as a look-up of their whole family
_REPORT_EVERY = 20_000


class Tester:
    """A family is the fact tables of some types, merged into one, with each tuple labelled by its table."""

    def __init__(self, symbols: Sequence[Symbol], spend: Callable[[int], None]) -> None:
        self._symbols = symbols
        self._spend = spend
        self._families: defaultdict[tuple[str, ...], list[int]] = defaultdict(list)
        self._labels: dict[int, int] = {}  # by rank, from 1 in each family
        for rank, symbol in enumerate(symbols):
            if symbol.rows is not None:
                self._families[symbol.types].append(rank)
                self._labels[rank] = len(self._families[symbol.types])
        self.unary = {rank for rank in self._labels if len(symbols[rank].types) == 1}
        self._merged: dict[tuple[str, ...], Relation] = {}
        self._spare = Words()

    def passing(self, table: Table, literals: list[Literal], faults_pass: bool) -> list[int]:
        """Return each test's rows. An error is as bad as failing on a positive, or passing on a negative."""
        groups: dict[tuple[object, tuple[int, ...]], list[Literal]] = {}
        for each in literals:
            groups.setdefault((each.rank in self._labels and each.symbol.types, each.args), []).append(each)
        found = {}
        work = 10 * len(literals)
        for (is_family, args), group in groups.items():
            if is_family and len(group) >= _TOGETHER:
                types = group[0].symbol.types
                rows = table.labelled(self._family(types), args, len(self._families[types]), self._spare)
                for each in group:
                    found[each] = rows[self._labels[each.rank]]
                work += CALL + _TOGETHER * table.size
            else:
                for each in group:
                    found[each] = table.passing(relation_of(each), args, faults_pass)
                work += len(group) * (CALL + table.size)
            if work > _REPORT_EVERY:
                self._spend(work)
                work = 0
        self._spend(work)
        return [found[each] for each in literals]

    def _family(self, types: tuple[str, ...]) -> Relation:
        if types not in self._merged:
            tables = [
                rows for rank in self._families[types] if (rows := self._symbols[rank].rows) is not None
            ]
            labels = np.repeat(np.arange(1, len(tables) + 1), list(map(len, tables)))
            self._merged[types] = Relation(len(types) + 1, np.column_stack([np.concatenate(tables), labels]))
        return self._merged[types]


def relation_of(literal: Literal) -> Relation:
    """Return the relation of a background literal."""
    callee = literal.symbol.callee
    assert isinstance(callee, Relation)
    return callee
