"""ID3 (Quinlan, 1986) and C4.5 (Quinlan, 1993 and 1996): grow a tree, prune it, and perhaps make rules of it.

For a numeric target both grow a regression tree, in which variance takes the place of entropy.
"""

import math
from collections.abc import Callable
from dataclasses import replace
from itertools import islice

import numpy as np

from ilp.data.tables.table import Table
from ilp.errors import IlpError
from ilp.learn.tabular.hypothesis import Hypothesis, Learned
from ilp.learn.trees.grower import bottom_up, grow
from ilp.learn.trees.holdout import hold_out, prune_on
from ilp.learn.trees.hypothesis import DecisionTree
from ilp.learn.trees.kernels.bound import pessimistic_errors
from ilp.learn.trees.kernels.nodes import Node
from ilp.learn.trees.pruning import Verdict, prune, prune_regression
from ilp.learn.trees.questions import Question, questions_about
from ilp.learn.trees.raising import SLACK, prune_and_raise
from ilp.learn.trees.settings import C45Settings, ID3Settings
from ilp.learn.trees.simplify import rules_from
from ilp.learn.trees.splitter import TableSplitter
from ilp.learn.trees.steps import OmittedSteps, Tracer, TreeStep
from ilp.learn.watch import OutOfTime, Watch, stop_of

_MOST_NODES = 2000  # in a trace


def c45(table: Table, settings: C45Settings, watch: Watch) -> Learned:
    """Learn a pruned decision tree by gain ratio."""
    if settings.rules and table.target.is_numeric:
        raise IlpError(f"rules are simplified only for classes, and {table.target.name} is a number")
    table, scale = _normalised(table)
    questions = questions_about(table, settings.binary)
    tracer = Tracer(table, questions) if settings.trace else None
    growing, held_out = hold_out(table, settings) if settings.pruning == "reduced-error" else (table, None)

    splitter = TableSplitter(growing, questions, settings, tracer)
    cases = splitter.divider.all_rows()
    root = cases.node
    stopped = grow(cases, splitter, settings.max_length, watch)
    if tracer:
        tracer.close("gain tables")

    note = tracer.pruned if tracer else None
    try:
        if held_out is not None:
            prune_on(held_out, root, questions, note)
        elif settings.pruning == "pessimistic" and settings.raising and table.target.values and not stopped:
            prune_and_raise(cases, splitter.divider, settings.confidence, watch, note)
        else:
            _prune_by_counts(root, settings, len(questions), table.target.is_numeric, note)
    except (OutOfTime, KeyboardInterrupt) as error:
        stopped = stop_of(error)
        _prune_by_counts(root, settings, len(questions), table.target.is_numeric, None)
    if settings.min_coverage:
        _drop_small_branches(root, table, questions, settings.min_coverage)

    tree = DecisionTree.of(root, table, questions, scale)
    if tracer:
        _trace_tree(tracer, tree)
    hypothesis: Hypothesis = tree
    if settings.rules:
        hypothesis, cut_short = rules_from(tree, table, settings, tracer, watch)
        stopped = stopped or cut_short
    return Learned(hypothesis, tuple(tracer.steps) if tracer else (), stopped)


def id3(table: Table, settings: ID3Settings, watch: Watch) -> Learned:
    """Learn an unpruned decision tree by information gain."""
    return c45(table, settings, watch)


def _trace_tree(tracer: Tracer, tree: DecisionTree) -> None:
    tracer.close("pruning steps")
    tracer.steps.append(TreeStep(tuple(islice(tree.nodes(), _MOST_NODES))))
    if len(tree.links) > _MOST_NODES:
        tracer.steps.append(OmittedSteps("nodes", len(tree.links) - _MOST_NODES))


def _prune_by_counts(
    root: Node, settings: C45Settings, tests: int, numeric: bool, note: Callable[[Verdict[Node]], None] | None
) -> None:
    """Prune without going through the rows again."""
    if settings.pruning == "none":  # but a subtree that puts no row right goes in any case
        prune(root, lambda node: node.errors)
    elif numeric:
        prune_regression(root, lambda node: node.errors, lambda node: node.weight, tests, note)
    else:
        confidence = settings.confidence
        prune(root, lambda node: pessimistic_errors(node.weight, node.errors, confidence), SLACK, note=note)


def _drop_small_branches(root: Node, table: Table, questions: list[Question], least: float) -> None:
    """Let the rows of a branch whose rule would cover too few end at its parent."""
    tree = DecisionTree.of(root, table, questions)
    covered = np.bincount(tree.stops(table), table.weights, len(tree.links)).tolist()
    for node in bottom_up(root):
        covered[node.number] += sum(covered[child.number] for child in node.children)
        node.children[:] = [child for child in node.children if covered[child.number] >= least * (1 - 1e-9)]
        if node.children and max(child.share for child in node.children) < 1e-6:
            node.largest().share = 1.0


def _normalised(table: Table) -> tuple[Table, float]:
    """Make weights average at least 1, and return the factor that keeps a numeric target's squares finite."""
    if (average := table.weights.mean()) < 1:
        table = replace(table, weights=table.weights / average)
    if table.target.is_numeric and not 1e-100 < (largest := np.abs(table.classes).max() or 1) < 1e100:
        scale = math.ldexp(0.5, math.frexp(largest)[1])
        return replace(table, classes=table.classes / scale), scale
    return table, 1.0
