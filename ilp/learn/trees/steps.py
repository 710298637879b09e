"""What a trace of ID3 or C4.5 holds, and the tracer that collects it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ilp.data.tables.table import Table
from ilp.learn.tabular.conditions import Interval, describe
from ilp.learn.tabular.thresholds import between
from ilp.learn.trees.hypothesis import TreeNode
from ilp.learn.trees.kernels.nodes import Node
from ilp.learn.trees.kernels.scorer import Candidate
from ilp.learn.trees.pruning import Verdict
from ilp.learn.trees.questions import Question, is_cut_whole

MOST_STEPS = 200  # of each kind; the rest are only counted
_FEW_ROWS = 30  # up to here every threshold is listed, and not just the best


@dataclass(frozen=True, slots=True)
class ScoredTest:
    """A row of a gain table."""

    test: str
    known: float  # the share of the rows that have a value
    remainder: float  # their entropy after the split
    gain_if_known: float  # among those rows alone
    charge: float  # for the threshold
    gain: float
    split_information: float
    ratio: float
    merit: float  # by the criterion in use
    barred: str  # why it could not be chosen
    cuts: tuple[tuple[str, float], ...]  # each threshold with its gain


@dataclass(frozen=True, slots=True)
class SplitStep:
    """The tests that were scored at a node; `chosen` is None if it stayed a leaf."""

    place: str
    weight: float
    counts: tuple[tuple[str, float], ...]  # none for a numeric target
    criterion: str
    tests: tuple[ScoredTest, ...]
    chosen: str | None


@dataclass(frozen=True, slots=True)
class PruningStep:
    """The errors expected of a node as a leaf, as it is, and as its largest subtree."""

    place: str
    action: str
    as_leaf: float
    as_tree: float
    as_branch: float | None


@dataclass(frozen=True, slots=True)
class TreeStep:
    """The finished tree, or its first nodes."""

    nodes: tuple[TreeNode, ...]


@dataclass(frozen=True, slots=True)
class SimplifyingStep:
    """A condition is dropped from a rule, and its pessimistic error rate does not rise."""

    rule: str
    dropped: str
    before: float
    after: float


@dataclass(frozen=True, slots=True)
class OmittedSteps:
    """How many steps of a kind a long trace leaves out."""

    what: str
    count: int


class Tracer:
    """Turns what the learner does into steps."""

    def __init__(self, table: Table, questions: Sequence[Question]) -> None:
        self.steps: list[object] = []
        self._table = table
        self._questions = questions
        self._seen: Counter[str] = Counter()
        self._above: dict[Node, tuple[Node, int, float]] = {}  # its parent, and that one's test
        self._places: dict[Node, str] = {}

    def wants(self, what: str) -> bool:
        """Count a step, and tell whether there is room for it."""
        self._seen[what] += 1
        return self._seen[what] <= MOST_STEPS

    def close(self, what: str) -> None:
        """Say how many steps of a kind were left out."""
        if self._seen[what] > MOST_STEPS:
            self.steps.append(OmittedSteps(what, self._seen[what] - MOST_STEPS))

    def wants_cuts(self, node: Node) -> bool:
        """Tell whether to list every threshold at a node."""
        return node.weight <= _FEW_ROWS and self._seen["gain tables"] < MOST_STEPS

    def divided(self, node: Node) -> None:
        """Note where a node's children hang."""
        for child in node.children:
            self._above[child] = node, node.feature, node.threshold

    def choice(
        self,
        node: Node,
        scores: Sequence[tuple[Candidate, float, str]],
        chosen: Candidate | None,
        criterion: str,
    ) -> None:
        """Add the gain table of a node, given each candidate with its merit and what bars it."""
        tests = tuple(self._scored(*score) for score in scores)
        classes = zip(self._table.target.values, node.class_weights(), strict=True)
        counts = tuple((label, count) for label, count in classes if count)
        winner = None if chosen is None else self._name(chosen.feature, chosen.low, chosen.high)
        self.steps.append(SplitStep(self._place(node), node.weight, counts, criterion, tests, winner))

    def pruned(self, verdict: Verdict[Node]) -> None:
        """Add a verdict of the pruner."""
        if self.wants("pruning steps"):
            self.steps.append(PruningStep(self._place(verdict.node), *verdict[1:]))
            if verdict.action == "raise":
                self.divided(verdict.node)
                self._places.clear()

    def _scored(self, test: Candidate, merit: float, barred: str) -> ScoredTest:
        cuts = tuple((self._name(test.feature, low, high), gain) for low, high, gain in test.tried or ())
        if_known = (test.gain + test.charge) / test.known
        measures = (
            test.known,
            test.remainder,
            if_known,
            test.charge,
            test.gain,
            test.split_information,
            test.ratio,
        )
        return ScoredTest(self._name(test.feature, test.low, test.high), *measures, merit, barred, cuts)

    def _name(self, feature: int, low: float, high: float) -> str:
        column, branches = self._questions[feature]
        attributes = self._table.attributes
        if low < high:
            return describe(
                [Interval(column, high=between(low, high, is_cut_whole(attributes[column])))], attributes
            )
        shown = [describe([branch], attributes) for branch in branches[:4]] + ["..."] * (len(branches) > 4)
        return " | ".join(shown) or attributes[column].name

    def _place(self, node: Node) -> str:
        """Describe the path to a node."""
        path = []
        while node in self._above and node not in self._places:
            path.append(node)
            node = self._above[node][0]
        place = self._places.get(node, "")
        for node in reversed(path):
            _, feature, threshold = self._above[node]
            question, attributes = self._questions[feature], self._table.attributes
            step = describe(
                [question.condition(attributes[question.column], threshold, node.branch)], attributes
            )
            place = f"{place} and {step}" if place else step
            self._places[node] = place = (
                place if len(place) < 400 else "... " + place[-300:].partition(" and ")[2]
            )
        return place
