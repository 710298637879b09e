"""TILDE (Blockeel and De Raedt, "Top-down induction of first-order logical decision trees", 1998).

    grow a tree whose tests are literals, counting examples      ../../trees/grower.py, splitter.py
    prune it as C4.5 does                                        ../../trees/pruning.py
    write its leaves as a decision list                          program.py

The original is told which literals to look ahead to. Here any test may bring along the literals that
define its variables, and the tests are FOIL's, each kept as the set of the bindings that pass it.
"""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ilp.data.bias import Direction, Mode
from ilp.data.bias import Place as Argument
from ilp.data.task import Task
from ilp.learn.arrays import Ints
from ilp.learn.relational.induction import Induction
from ilp.learn.relational.problem import Problem
from ilp.learn.relational.relations import Database
from ilp.learn.relational.search import Search, Tactics
from ilp.learn.relational.stage import Stage
from ilp.learn.relational.tilde.labels import Classes, Numbers, label_place, labels_of, without
from ilp.learn.relational.tilde.program import decision_list, definition
from ilp.learn.relational.tilde.settings import CutStep, Line, TildeSettings, TreeStep
from ilp.learn.relational.tilde.splitter import Node, Place, QuerySplitter
from ilp.learn.relational.tracing import written
from ilp.learn.trees.grower import bottom_up, grow
from ilp.learn.trees.kernels.bound import pessimistic_errors
from ilp.learn.trees.pruning import Verdict, prune, prune_regression
from ilp.learn.watch import OutOfTime, Progress, Watch, stop_of
from ilp.logic.clauses import Clause
from ilp.logic.terms import Indicator, Struct, Term, arguments

MOST_ROUNDS = 8  # of growing the tree again with its counterexamples, in a sampled world


def tilde(task: Task, settings: TildeSettings, watch: Watch, database: Database | None = None) -> Induction:
    """Learn a tree for a task. On a timeout or Ctrl-C, give the tree so far."""
    database = database or Database(task.background, watch)
    place = label_place(task, settings.label)
    result = Induction((), task.negatives)
    try:
        if place is not None:
            result = _labelling(task, place, database, settings)
        else:
            for latest in _definitions(task, database, settings):
                is_worse = latest.stopped and result.clauses  # half a tree, after a whole one
                result = replace(result, stopped=latest.stopped) if is_worse else latest
                if result.stopped:
                    break
    except (OutOfTime, KeyboardInterrupt) as error:
        result = replace(result, stopped=stop_of(error))
    return replace(result, faults=database.faults_beside(task.target))


class Tree:
    """A tree for some rows of argument codes, grown and pruned."""

    def __init__(self, problem: Problem, rows: Ints, labels: Classes | Numbers, settings: TildeSettings):
        tactics = Tactics("examples", functions=2 * bool(settings.lookahead), lookahead=settings.lookahead)
        self.search = Search(problem, tactics, math.inf)
        self.labels = labels
        self.root = Node(np.arange(len(rows)))
        first, splitter = Stage.first(self.search, rows, rows[:0]), QuerySplitter(labels, settings)
        self.stopped = grow(Place(self.root, first), splitter, settings.max_depth, problem.database.watch)
        self.was_split = bool(self.root.children)
        self.steps = splitter.steps
        if settings.prune:
            self._prune(settings, tests=len(problem.language.patterns) + 1)
        for node in bottom_up(self.root):
            leaves = [self.label(child) for child in node.children if not child.children]
            if len(leaves) == 2 and leaves[0] == leaves[1]:
                node.children.clear()
        if settings.trace:
            self.steps.append(TreeStep(written(self.search.head, ()).head, tuple(self._lines())))

    def label(self, node: Node) -> Term:
        """Return what a node would predict as a leaf."""
        return self.labels.label(node.examples)

    def _prune(self, settings: TildeSettings, tests: int) -> None:
        labels, note = self.labels, self._note if settings.trace else None
        if isinstance(labels, Numbers):
            prune_regression(
                self.root, lambda node: labels.squares(node.examples), lambda n: len(n.examples), tests, note
            )
            return

        def errors(node: Node) -> float:
            totals = labels.totals(node.examples)
            return pessimistic_errors(totals.sum(), totals.sum() - totals.max(), settings.confidence)

        prune(self.root, errors, note=note)

    def _note(self, verdict: Verdict[Node]) -> None:
        if verdict.action == "prune":
            query = written(self.search.head, verdict.node.query)
            self.steps.append(CutStep(query, verdict.as_leaf, verdict.as_tree))

    def _lines(self) -> Iterator[Line]:
        pending, head = [(self.root, 0, "")], self.search.head
        while pending:
            node, depth, branch = pending.pop()
            if node.children:
                yes, no = node.children
                before, after = (written(head, each.query).body for each in (node, yes))
                yield Line(depth, branch, after[len(before) :], "")
                pending += [(no, depth + 1, "no"), (yes, depth + 1, "yes")]
            else:
                yield Line(depth, branch, (self.label(node),), self.labels.describe(node.examples))


def _labelling(task: Task, place: int, database: Database, settings: TildeSettings) -> Induction:
    """Learn the class or the number at one place of the target from its other arguments."""
    head = task.bias.head
    places = [Argument(each.type, Direction.IN) for k, each in enumerate(head.places) if k != place]
    name = head.name
    while Indicator(name, len(places)) in task.background.predicates():
        name += "_of"
    subjects = replace(
        task,
        target=Indicator(name, len(places)),
        positives=tuple(Struct(name, without(atom, place)) for atom in task.positives),
        negatives=(),
        known_true=(),
        test=tuple((Struct(name, without(atom, place)), label) for atom, label in task.test),
        bias=replace(_without_recursion(task).bias, head=Mode(name, tuple(places))),
    )
    problem = Problem(subjects, database, settings.of_search())
    labels = labels_of([arguments(atom)[place] for atom in task.positives])
    tree = Tree(problem, problem.examples.positives, labels, settings)
    clauses = tuple(decision_list(tree.search, tree.root, tree.label, head.name, place))
    return Induction(
        clauses if tree.root.children else (),
        task.negatives,
        tuple(tree.steps),
        tree.stopped,
        why=_why_a_leaf(tree, settings),
        label=place,
        is_estimate=isinstance(labels, Numbers),
    )


def _definitions(task: Task, database: Database, settings: TildeSettings) -> Iterator[Induction]:
    """Tell true atoms from false ones; in a sampled world, again while the tree covers unseen false ones."""
    problem = Problem(_without_recursion(task), database, settings.of_search())
    examples = problem.examples
    for _ in range(MOST_ROUNDS):
        positives, negatives = examples.positives, examples.negatives
        # Atoms that are only presumed false weigh, all together, as much as the positives.
        weight = min(1.0, len(positives) / len(negatives)) if examples.presumed else 1.0
        truths = np.repeat([1, 0], [len(positives), len(negatives)])
        labels = Classes(["false", "true"], truths, [weight, 1.0])
        tree = Tree(problem, np.concatenate([positives, negatives]), labels, settings)
        clauses = _true_leaves(tree, positives, negatives) if tree.root.children else ()
        database.watch.report(Progress(len(clauses), len(positives), len(positives)))
        yield Induction(
            clauses,
            examples.reported(task, negatives),
            tuple(tree.steps),
            tree.stopped,
            sampled=examples.is_drawn_sample,
            why=_why_a_leaf(tree, settings),
        )
        if not examples.is_drawn_sample:
            return
        false = [examples.counterexamples(clause, problem.language.by_predicate)[0] for clause in clauses]
        if not examples.widen(np.concatenate([negatives[:0], *false])):
            return


def _true_leaves(tree: Tree, positives: Ints, negatives: Ints) -> tuple[Clause, ...]:
    """Write the true leaves. Without negation a clause says less than its leaf, and must still be right."""
    search = tree.search
    clauses = definition(search, tree.root, lambda node: tree.label(node) == "true")

    def is_mostly_right(clause: Clause) -> bool:
        right, wrong = (search.coverage.covered(clause, rows).sum() for rows in (positives, negatives))
        return bool(right > wrong and wrong < len(negatives))

    return tuple(clause for clause in clauses if search.settings.negation or is_mostly_right(clause))


def _without_recursion(task: Task) -> Task:
    body = tuple(mode for mode in task.bias.body if mode.indicator != task.target)
    return replace(task, bias=replace(task.bias, body=body))


def _why_a_leaf(tree: Tree, settings: TildeSettings) -> str:
    if tree.root.children:
        return "" if settings.negation else "the tree's true leaves cannot be described without negation"
    if tree.was_split:
        return "no test gains more than chance would; --no-prune keeps the whole tree"
    return f"no test gains, with a lookahead of {settings.lookahead} and {settings.min_leaf} examples a leaf"
