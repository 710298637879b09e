"""The automatic recipe for tables: a short decision list, revised as a whole for the least cost.

1. A list is drafted by covering, rarest class first, and if work allows in two other ways (`revision`).
2. Conditions are priced by how many errors the draft leaves to each rule, so noisy data get fewer.
3. Rules are adjusted, regrown or dropped, and exceptions added, until nothing pays or the work is spent.
4. A small table is learned again with made-up rows that a forest classifies (`teacher`), unless the first
   list is settled or clearly better than the forest. A large one is learned on a sample, and revised on all
   its rows.

Work is counted in cells, never in seconds, so the result is the same on every machine.
"""

import math
from dataclasses import dataclass
from itertools import islice

import numpy as np

from ilp.data.tables.table import Table
from ilp.learn.rules.fitter import SLACK, Draft, Fitter
from ilp.learn.rules.grid import Grid, as_counts, choose_axes
from ilp.learn.rules.revision import Reviser
from ilp.learn.rules.sampling import distinct, spread
from ilp.learn.rules.settings import OPERATORS_HELP, RuleSettings
from ilp.learn.rules.teacher import lesson
from ilp.learn.rules.thresholds import sharpened
from ilp.learn.tabular.hypothesis import Learned, setting
from ilp.learn.tabular.rules import DecisionList, Rule
from ilp.learn.watch import OutOfTime, Progress, Stop, Watch, stop_of
lazy from ilp.learn.rules.steps import StageStep

_SMALL = 8000  # the most rows for which others are made up
_LARGE = 40_000  # of more rows than this, so many are sampled
_FEW_RULES = 50  # a longer list is not widened, and on all of a large table only adjusted
_SETTLED = 30  # different rows for each condition
_TINY = 24  # with fewer rows than this, prices fall in proportion, or no rule could pay
_PRICE = 0.6  # of a plain test, in rows, where a list makes three errors to a rule
_TAUGHT_PRICE = 0.8  # the same with made-up rows, which add weight
_DRAFTS = (("commonest", False), ("rarest", True))  # after the first: the class order, and whether broad
_REVISIONS = 3
_SHOWN_BARRED = 4  # rules, in the trace of one stage
_WORK = 100_000_000  # after which no further thorough revision starts, and after a third of which no draft


@dataclass(frozen=True, kw_only=True)
class AutoSettings(RuleSettings):
    """The recipe has limits, but nothing to tune."""

    operators: str = setting("eq,ne,in,range,compare", OPERATORS_HELP)


def auto(table: Table, settings: AutoSettings, watch: Watch) -> Learned:
    """Learn a short decision list."""
    recipe = Recipe(as_counts(table), settings, watch)
    try:
        recipe.learn()
    except (OutOfTime, KeyboardInterrupt) as error:
        recipe.stopped = stop_of(error)
    return Learned(recipe.result(), tuple(recipe.steps), recipe.stopped)


class Recipe:
    """One run; `best` is what it would return if it were stopped now."""

    def __init__(self, table: Table, settings: AutoSettings, watch: Watch) -> None:
        self.is_small = len(table) <= _SMALL
        self.whole = self.table = distinct(table) if self.is_small else table
        if len(table) > _LARGE:
            self.table = table.take(
                spread(np.arange(len(table)), _LARGE, np.random.default_rng(settings.seed))
            )
        self.weight = float(self.table.weights.sum())
        self.share = len(self.table) / len(self.whole)
        self.settings, self.watch = settings, watch
        self.steps: list[StageStep] = []
        self.stopped: Stop | None = None
        self.best: tuple[Reviser, list[Draft]] | None = None

    def learn(self) -> None:
        """Follow the recipe."""
        grid = Grid(self.table, choose_axes(self.table, self.settings))
        reviser, rules = self.best = self.fit(grid, _PRICE)
        if self.is_small and grid.axes and not self.stopped and not self.is_settled(reviser, rules):
            taught, errors = lesson(grid, self.settings.seed, self.watch)
            if self.settings.trace:
                self.steps.append(StageStep("forest, on rows held out", 0, 0, errors, self.weight))
            if not self.beats_forest(reviser, rules, errors):
                second = self.fit(Grid(taught, grid.axes), _TAUGHT_PRICE)
                if _conditions(second[1]) or reviser.errors(rules):  # an exact list beats a constant answer
                    reviser, rules = second
        if self.share < 1 and not self.stopped:
            reviser, rules = self.fit_whole(reviser, rules)
        if not self.stopped:
            self.best = reviser, rules
            if self.settings.max_rules is not None and len(rules) > self.settings.max_rules:
                self.best = reviser, reviser.revise(reviser.shorten(rules, self.settings.max_rules), False)

    def is_settled(self, reviser: Reviser, rules: list[Draft]) -> bool:
        """Tell whether a list is right on every row, and far too short to be so by chance."""
        return not reviser.errors(rules) and _SETTLED * _conditions(rules) <= len(self.table)

    def beats_forest(self, reviser: Reviser, rules: list[Draft], errors: float) -> bool:
        """Hold a list's errors on its own rows, with a wide handicap, against the forest's on unseen ones."""
        own = reviser.errors(rules)
        if not own and errors > self.weight - self.table.class_counts().max():
            return True  # the forest does worse than a guess, as it does on parity
        return own + max(1.5, 5 * reviser.fitter.unit) * _conditions(rules) <= errors

    def fit(self, grid: Grid, price: float) -> tuple[Reviser, list[Draft]]:
        """Draft lists, revise each, and return the cheapest."""
        price *= min(1, self.weight / _TINY)
        fitter = Fitter(grid, self.settings, price)
        reviser = Reviser(fitter, len(self.table), self.settings.min_coverage * self.share, self.watch)
        counts = grid.table.class_counts()
        labels = [label for label in np.argsort(counts, kind="stable").tolist() if counts[label]]
        rules = self.drafted(reviser, labels, "rarest")
        if self.stopped:
            return reviser, rules
        for again in (False, True):
            fitter.charge(price * math.sqrt((reviser.errors(rules) / len(rules) + 1) / 4))
            if not again or grid.cells.work < _WORK:
                rules = reviser.revise(rules, thorough=False)
        rules = self.revised(reviser, rules)
        for first, broad in _DRAFTS:
            if grid.cells.work > _WORK / (1 if self.is_small else 3):
                break
            other = self.drafted(reviser, labels if first == "rarest" else labels[::-1], first, broad)
            if self.stopped:
                break
            if reviser.cost(other := self.revised(reviser, other)) < reviser.cost(rules) - SLACK:
                rules = other
        return reviser, rules if self.stopped else self.widened(reviser, rules)

    def fit_whole(self, sampled: Reviser, rules: list[Draft]) -> tuple[Reviser, list[Draft]]:
        """Revise a sample's list once on all the rows; chance gains grow as the root of their number."""
        fitter = Fitter(
            Grid(self.whole, sampled.grid.axes), self.settings, sampled.fitter.unit / math.sqrt(self.share)
        )
        reviser = Reviser(fitter, len(self.whole), self.settings.min_coverage, self.watch)
        rules = reviser.revise(rules, thorough=len(rules) <= _FEW_RULES)
        self.record("revision on all rows", reviser, rules)
        return reviser, rules

    def drafted(self, reviser: Reviser, labels: list[int], first: str, broad: bool = False) -> list[Draft]:
        """Cover the classes in order."""
        rules, _, self.stopped = reviser.draft(labels, broad)
        self.record(f"{'broad ' if broad else ''}draft, {first} class first", reviser, rules)
        return rules

    def revised(self, reviser: Reviser, rules: list[Draft]) -> list[Draft]:
        """Revise a list while its cost falls."""
        for number in range(1, _REVISIONS + 1):
            before = reviser.cost(rules)
            rules = reviser.revise(rules, thorough=True)
            self.record(f"revision {number}", reviser, rules)
            if reviser.cost(rules) > before - SLACK or reviser.cells.work > _WORK:
                break
        return rules

    def widened(self, reviser: Reviser, rules: list[Draft]) -> list[Draft]:
        """Let the rules of a short list absorb later ones."""
        if len(rules) <= _FEW_RULES and (fewer := reviser.absorb(rules)) != rules:
            rules = reviser.revise(fewer, thorough=False)
            self.record("wider rules", reviser, rules)
        return rules

    def record(self, stage: str, reviser: Reviser, rules: list[Draft]) -> None:
        """Report a list; if it is the cheapest yet on the table's own rows, keep it."""
        table = reviser.grid.table
        if table is not self.table:
            stage += ", with made-up rows" if self.is_small else ""
        elif self.best is None or reviser.cost(rules) < reviser.cost(self.best[1]):
            self.best = reviser, rules
        errors, weight, rows = reviser.errors(rules), float(table.weights.sum()), len(self.whole)
        self.watch.report(Progress(len(rules), round(rows * (1 - errors / weight)), rows))
        if self.settings.trace:
            barred = tuple(
                (reviser.grid.describe(rule.tests), table.target.values[rule.label], why)
                for rule, why in islice(reviser.barred.items(), _SHOWN_BARRED)
            )
            self.steps.append(StageStep(stage, len(rules), _conditions(rules), errors, weight, barred))
        reviser.barred.clear()

    def result(self) -> DecisionList:
        """Return the best list so far, within the limit on rules."""
        if self.best is None:
            return DecisionList((Rule((), int(self.table.class_counts().argmax())),))
        reviser, rules = self.best
        rules = reviser.shorten(rules, self.settings.max_rules or len(rules))
        grid, is_free = reviser.grid, self.settings.min_coverage <= 1  # a moved threshold may lose a row
        found = [
            Rule(sharpened(grid, rule, stake) if is_free else grid.conditions(rule.tests), rule.label)
            for rule, stake in reviser.stakes(rules)
        ]
        return DecisionList((*found, Rule((), rules[-1].label)))


def _conditions(rules: list[Draft]) -> int:
    return sum(len(rule.tests) for rule in rules)
