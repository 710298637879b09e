"""Post-pruning of any tree: from the bottom up, a subtree that is no better than a leaf becomes one."""

import math
from collections.abc import Callable
from typing import Literal, NamedTuple

from ilp.learn.trees.grower import Branching, bottom_up


class Verdict[AnyNode](NamedTuple):
    """What became of an inner node, and the errors expected of each thing that it could have become."""

    node: AnyNode
    action: Literal["keep", "prune", "raise"]
    as_leaf: float
    as_tree: float
    as_branch: float | None = None


def prune[AnyNode: Branching](
    root: AnyNode,
    errors: Callable[[AnyNode], float],
    slack: float = 0.0,
    stranded: Callable[[AnyNode], float] | None = None,
    note: Callable[[Verdict[AnyNode]], None] | None = None,
) -> None:
    """Cut each subtree that saves no more than `slack` errors, and tell `note` of each verdict.

    `errors` gives a node's errors as a leaf: on held-out examples for reduced-error pruning, or an upper
    bound for pessimistic pruning. `stranded` gives its errors on examples that fit none of its branches.
    """
    best: dict[AnyNode, float] = {}
    for node in bottom_up(root):
        best[node] = as_leaf = errors(node)
        if node.children:
            as_tree = sum(map(best.pop, node.children)) + (stranded(node) if stranded else 0)
            if as_leaf <= as_tree * (1 + 1e-9) + slack:
                node.children.clear()
            else:
                best[node] = as_tree
            if note:
                note(Verdict(node, "keep" if node.children else "prune", as_leaf, as_tree))


def prune_regression[AnyNode: Branching](
    root: AnyNode,
    squares: Callable[[AnyNode], float],
    size: Callable[[AnyNode], float],
    tests: int,
    note: Callable[[Verdict[AnyNode]], None] | None = None,
) -> None:
    """Cut each subtree whose fall in squared error does not pay for its parameters.

    With Gaussian noise the deviance of n examples is n ln(squared error). A leaf adds 2 to it, as in Akaike's
    criterion, and a split 1.5 ln(n `tests`): about what the luckiest of so many cuts gains from noise.
    """
    below: dict[AnyNode, tuple[float, int, int]] = {}  # squared error, leaves, splits
    for node in bottom_up(root):
        below[node] = squares(node), 1, 0
        if node.children:
            error, leaves, splits = map(sum, zip(*map(below.pop, node.children), strict=True))
            n = max(size(node), 1)
            charge = 2 * (leaves - 1) + (splits + 1) * 1.5 * math.log(n * tests)
            as_tree = error * math.exp(min(charge / n, 100))
            if squares(node) <= as_tree:
                node.children.clear()
            else:
                below[node] = error, leaves, splits + 1
            if note:
                note(Verdict(node, "keep" if node.children else "prune", squares(node), as_tree))
