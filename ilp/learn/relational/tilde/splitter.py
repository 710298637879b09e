"""The tests of a first-order tree: a node refines the query of the tests that its examples have passed."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice, takewhile
from typing import NamedTuple

import numpy as np

from ilp.learn.arrays import Bools, Floats, Ints, to_bits, to_flags, to_rows
from ilp.learn.relational.bars import why_barred
from ilp.learn.relational.draft import Feature
from ilp.learn.relational.stage import Stage
from ilp.learn.relational.tilde.labels import Classes, Numbers
from ilp.learn.relational.tilde.settings import Split, SplitStep, TildeSettings
from ilp.learn.relational.tracing import SHOWN, SHOWN_BARRED, literals_added, written
from ilp.logic.terms import Var, indicator

CHARGE = 0.5  # of the bits that pick a test from all as short, since many of those say nearly the same
LEAST_GAIN = 1e-9
MOST_LOOKED_AT = 200  # candidates, at one node
FEW_BINDINGS, BINDINGS_EACH = 5_000, 40  # a larger join is only a test, and later tests cannot refer to it
PATIENCE = 4  # tests in a row that luck explains, after which a tree that will be pruned stops growing


@dataclass(eq=False)
class Node:
    """Some examples, and the tests that they have passed. The children are those of yes and of no."""

    examples: Ints
    query: tuple[Feature, ...] = ()
    test: Feature | None = None
    known: frozenset[Var] = frozenset()  # the variables of the query that the test may refer to
    children: list[Node] = field(default_factory=list)


class Place(NamedTuple):
    """A node, and the bindings of its query. The last test is joined in only if the node is to be split."""

    node: Node
    stage: Stage
    must_open: bool = False
    lucky: int = 0  # how many of the last tests told no more than luck would


class Test(NamedTuple):
    """A feature, the rows of a stage that pass it, and its row of the gain table."""

    stage: Stage
    feature: Feature
    passing: int
    yes: int
    gain: float
    barred: str


class QuerySplitter:
    """Chooses and makes splits. Siblings share one table of tests, and are told apart by their live rows."""

    def __init__(self, labels: Classes | Numbers, settings: TildeSettings) -> None:
        self.labels = labels
        self.settings = settings
        self.steps: list[object] = []

    def choose(self, place: Place) -> Test | None:
        """Return the test with the highest gain, or None if the examples are to stay a leaf."""
        node, stage = place.node, place.stage
        values = self.labels.of[node.examples]
        if len(values) < 2 * self.settings.min_leaf or values.min() == values.max():
            return None
        if place.must_open:
            stage = stage.opened(node.query[-1], max(FEW_BINDINGS, BINDINGS_EACH * len(values)))
        best = next(self._tests(node, stage), None)
        if best is None and stage.closed and not self.settings.charge:
            # The query's single-valued variables may lead further; in noise that would only find luck.
            best = next(self._tests(node, stage.afresh()), None)
        if best is None or (self.settings.prune and self._lucky(place, best) > PATIENCE):
            return None
        if self.settings.trace:
            with stage.search.unmetered():
                self.steps.append(self._gain_table(node, best))
        return best

    def split(self, place: Place, test: Test) -> list[Place]:
        """Send an example left if some binding passes. On the right, the test's variables mean nothing."""
        node, stage, feature, menu = place.node, test.stage, test.feature, test.stage.menu
        passes = np.zeros(len(self.labels.of), np.bool_)
        passes[menu.example[to_rows(stage.live & test.passing)]] = True
        node.test = feature
        node.known = frozenset(menu.bindings.columns[number].variable for number in menu.bindings.real)
        yes = Node(node.examples[passes[node.examples]], (*node.query, feature))
        no = Node(node.examples[~passes[node.examples]], node.query)
        node.children = [yes, no]
        lucky = self._lucky(place, test)
        return [
            Place(yes, stage.filtered(feature, test.passing), feature.opens, lucky),
            Place(no, stage._replace(live=stage.live & ~to_bits(passes[menu.example])), False, lucky),
        ]

    def _lucky(self, place: Place, test: Test) -> int:
        """Count the lucky tests in a row, with this one. Few examples cannot tell, so they start no row."""
        size = len(place.node.examples)
        is_luck = self.labels.evidence(test.gain, size) < math.log2(test.stage.menu.size() + 1)
        return place.lucky + 1 if is_luck and (place.lucky or size >= self.labels.many) else 0

    def _tests(self, node: Node, stage: Stage) -> Iterator[Test]:
        return (test for test in self._ranked(node, stage, self.settings.min_leaf) if not test.barred)

    def _ranked(self, node: Node, stage: Stage, least: int) -> Iterator[Test]:
        """Yield the tests that gain, with `least` examples a side, best first; of equals, the shortest."""
        menu, size = stage.menu, len(node.examples)
        flagged = np.zeros(len(self.labels.of), np.bool_)
        is_live = to_flags(stage.live, len(menu.example))

        def count(flags: Bools) -> Ints:
            flagged[node.examples] = flags
            return menu.count(to_bits(flagged[menu.example] & is_live))

        passed, gains = self.labels.gains(node.examples, count)
        stage.search.spend(menu.work_done() + 20 * len(gains) + 20_000)
        merits = gains * menu.weights * ((least <= passed) & (passed <= size - least))
        if self.settings.charge and isinstance(self.labels, Classes):
            merits -= CHARGE * np.log2(_ranks(menu.weights, (passed > 0) & (passed < size))) / size
        elif isinstance(self.labels, Classes):
            # As in C4.5, a threshold pays for the bits that pick it from its rivals, unless all is then told.
            charges = np.log2(np.minimum(menu.rivals(), size - 1)) / size
            merits -= np.minimum(charges, 0.9 * merits)
        for _ in range(min(MOST_LOOKED_AT, len(merits))):
            best = int(merits.argmax())
            if merits[best] <= LEAST_GAIN:
                return
            merits[best] = 0
            feature, passing = menu.feature(best, stage.live)
            yes = int(passed[best])
            barred = self._why_barred(stage, feature, min(yes, size - yes))
            yield Test(stage, feature, passing, yes, float(gains[best]), barred)

    def _why_barred(self, stage: Stage, feature: Feature, fewer: int) -> str:
        if fewer < self.settings.min_leaf:
            return f"a leaf needs {self.settings.min_leaf} examples"
        if any(indicator(goal) in stage.search.database.faults for goal in feature.goals):
            return "its call goes wrong"  # which is neither a yes nor a no, and would end the whole proof
        return why_barred(stage, feature) or ""

    def _gain_table(self, node: Node, best: Test) -> SplitStep:
        """List the chosen test, the next best, and any that would have come before it but are barred."""
        stage, size = best.stage, len(node.examples)

        def unlike(tests: Iterable[Test]) -> dict[tuple[int, float], Split]:
            return {
                (test.yes, round(test.gain, 9)): Split(
                    literals_added(stage, test.feature), test.yes, size - test.yes, test.gain, test.barred
                )
                for test in reversed([*islice(tests, 3 * SHOWN)])
            }

        allowed = unlike(self._tests(node, stage))
        barred = unlike(takewhile(lambda test: test.barred, self._ranked(node, stage, 1)))
        rows = [allowed.pop((best.yes, round(best.gain, 9)))]
        for others, most in ((allowed, SHOWN - 1), (barred, SHOWN_BARRED)):
            rows += sorted(others.values(), key=lambda row: -row.gain)[:most]
        query = written(stage.search.head, node.query)
        return SplitStep(query, self.labels.describe(node.examples), tuple(rows), stage.menu.size())


def _ranks(weights: Floats, splits: Bools) -> Ints:
    """Return, for each test, how many that split the examples are as short: the chances that luck had."""
    shorter_first = np.sort(-weights[splits & (weights > 0)])
    ranks: Ints = np.maximum(shorter_first.searchsorted(-weights, "right"), 1)
    return ranks
