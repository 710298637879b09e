"""A clause part of the way through its growth, with the bindings that satisfy it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ilp.learn.arrays import Ints, to_rows
from ilp.learn.relational.bindings import Bindings, Column
from ilp.learn.relational.coverage import Rows
from ilp.learn.relational.draft import Feature, flat_variables, positive_goals
from ilp.learn.relational.induction import LiteralStep
from ilp.learn.relational.menu import Menu
from ilp.learn.relational.search import Search
from ilp.logic.terms import Struct, Var

MOST_BINDINGS = 500_000


class Stage(NamedTuple):
    """The features so far, the menu for the next, and the rows of its table that are still live.

    The `closed` features have filtered the rows, but their own variables are not in the table.
    """

    menu: Menu
    live: int
    features: tuple[Feature, ...] = ()
    closed: tuple[Feature, ...] = ()
    steps: tuple[LiteralStep, ...] = ()

    @staticmethod
    def first(search: Search, positives: Ints, negatives: Ints) -> Stage:
        """Return the stage of the empty body, with a row for each example."""
        rows = np.concatenate([positives, negatives])
        bindings = Bindings(search, (), np.arange(len(rows)), len(positives))
        for variable, codes in zip(search.variables, rows.T, strict=True):
            bindings.add(Column(variable), codes)
        menu = Menu(bindings, np.arange(len(rows)), search.tactics.lookahead, is_first=True)
        return Stage(menu, menu.everything)

    @property
    def search(self) -> Search:
        """The search that this stage is part of."""
        return self.menu.bindings.search

    def examples(self) -> tuple[int, int]:
        """Count the positives and the negatives that the clause covers."""
        return self.menu.examples(self.live)

    def filtered(self, feature: Feature, passing: int) -> Stage:
        """Add a feature that some rows pass, as a mere test."""
        closed = self.closed if feature.negated else (*self.closed, feature)
        return Stage(self.menu, self.live & passing, (*self.features, feature), closed, self.steps)

    def after(self, feature: Feature, passing: int) -> Stage:
        """Add a feature that some rows pass, and the candidates that it makes possible."""
        stage = self.filtered(feature, passing)
        if not stage.examples()[1]:
            return stage
        if self.search.tactics.afresh:
            return stage.afresh()
        return stage.opened(feature) if feature.opens and not stage._is_nearly_done() else stage

    def _is_nearly_done(self) -> bool:
        """Tell whether a candidate at hand keeps every positive and no negative, which spares a join."""
        if not self.menu.branches or self.live.bit_count() < 1_000:
            return False
        scores = self.menu.score(self.live)
        return bool(
            ((scores.merit > 0) & (scores.kept == self.examples()[0]) & (scores.negatives == 0)).any()
        )

    def afresh(self, further: int = 0) -> Stage:
        """List the candidates anew, starting from all the variables that the clause now has.

        The menu looks `further` ahead than the tactics say.
        """
        search, goals = self.search, positive_goals(self.features)
        rows, origin, closed = self._joined(self.closed)
        used = {variable for goal in (search.head, *goals) for variable in flat_variables(goal)}
        used -= {goal.args[1] for goal in goals if goal.name == "="}
        bindings = Bindings(
            search, goals, np.arange(rows.size), int(origin.searchsorted(self.menu.bindings.table.split))
        )
        for variable, codes in rows.values.items():
            if variable in used:
                bindings.add(Column(variable), codes)
        menu = Menu(bindings, self.menu.example[origin], search.tactics.lookahead + further)
        return Stage(menu, menu.everything, self.features, closed, self.steps)

    def opened(self, feature: Feature, most: int = MOST_BINDINGS) -> Stage:
        """Join one feature in, keep the candidates so far, and add those on its variables."""
        rows, origin, too_large = self._joined(
            [feature], {v for goal in feature.goals for v in flat_variables(goal)}, most
        )
        if too_large:
            return self
        bindings = self.menu.bindings.select(origin, positive_goals(self.features), np.arange(rows.size))
        known = {column.variable.serial for column in bindings.columns}
        for variable, codes in rows.values.items():
            if variable.serial not in known:
                bindings.add(Column(variable), codes)
        lookahead = self.search.tactics.lookahead if self.menu.branches else 0
        menu = Menu(bindings, self.menu.example[origin], lookahead, (self.menu, origin))
        return Stage(menu, menu.everything, self.features, self.closed[:-1], self.steps)

    def _joined(
        self, features: Sequence[Feature], only: set[Var] | None = None, most: int = MOST_BINDINGS
    ) -> tuple[Rows, Ints, tuple[Feature, ...]]:
        """Extend the live rows by some features. Give also each row's origin, and what did not fit."""
        bindings, origin = self.menu.bindings, to_rows(self.live)
        serials = {variable.serial for variable in only or ()}
        values = {
            column.variable: bindings.table.column(number)[origin]
            for number, column in enumerate(bindings.columns)
            if only is None or column.variable.serial in serials
        }
        rows, too_large = Rows(len(origin), values), []
        most = min(most, self.menu.most_rows())
        for feature in features:
            if (joined := self._join(feature.goals, rows, origin, most)) is None:
                too_large.append(feature)
            else:
                rows, origin = joined
        return rows, origin, tuple(too_large)

    def _join(self, goals: Sequence[Struct], rows: Rows, origin: Ints, most: int) -> tuple[Rows, Ints] | None:
        known = set(rows.values)
        for goal in goals:
            if not known.issuperset(own := flat_variables(goal)):
                parts = self.search.coverage.extend(goal, rows, [*rows.values, *own])
                rows, extended, _ = next(parts)
                if not 0 < rows.size <= most or next(parts, None) is not None:
                    return None
                origin = origin[extended]
        return rows, origin
