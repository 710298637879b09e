"""Reduced-error pruning (Quinlan, 1987): rows that the tree was not grown on decide what is cut."""

from collections.abc import Callable

import numpy as np

from ilp.data.tables.table import Table
from ilp.learn.trees.hypothesis import DecisionTree
from ilp.learn.trees.kernels.nodes import Node
from ilp.learn.trees.pruning import Verdict, prune
from ilp.learn.trees.questions import Question
from ilp.learn.trees.settings import C45Settings


def hold_out(table: Table, settings: C45Settings) -> tuple[Table, Table | None]:
    """Return the rows to grow on and those to prune on, if there are enough: an even draw from each class."""
    shuffled = np.random.default_rng(settings.seed).permutation(len(table))
    order = shuffled[np.argsort(table.classes[shuffled], kind="stable")]
    held = np.zeros(len(table), np.bool_)
    held[order] = np.diff(np.floor(np.arange(len(table) + 1) * settings.holdout + 1e-9)) > 0
    return (table.take(~held), table.take(held)) if held.any() else (table, None)


def prune_on(
    table: Table, root: Node, questions: list[Question], note: Callable[[Verdict[Node]], None] | None
) -> None:
    """Cut each subtree that does no better than a leaf on a table's rows."""
    tree = DecisionTree.of(root, table, questions)
    as_leaf, at_end = np.zeros((2, len(tree.links)))
    for block, rows, nodes, parts in tree.ends(table):
        truths, weights, ending = table.classes[block][rows], table.weights[block][rows] * parts, True
        while len(nodes):  # each row counts against its end, and against every node above that
            guesses = tree.outcomes[nodes]
            losses = weights * ((guesses - truths) ** 2 if table.target.is_numeric else guesses != truths)
            np.add.at(as_leaf, nodes, losses)
            if ending:
                np.add.at(at_end, nodes, losses)
            below_root, ending = nodes > 0, False
            nodes, truths, weights = tree.links[nodes[below_root], 0], truths[below_root], weights[below_root]
    prune(root, lambda node: as_leaf.item(node.number), 0, lambda node: at_end.item(node.number), note)
