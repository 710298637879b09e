"""A tree while it is worked on: its nodes, the rows at each, and the columns that it may test."""

from __future__ import annotations

import math
from array import array
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ilp import native


def view(cells: NDArray[Any]) -> Any:
    """Return an array in the form that both compiled and plain loops index quickly."""
    return np.ascontiguousarray(cells).data


class Feature:
    """A column as one family of tests sees it.

    An ordered feature has `numbers`, and to learn from, their ranks as `codes`. Any other has `codes`, and in
    `groups` the branch of each code from -1 up. A missing cell has the code -1, and the branch -1.
    An infinite number stands for a value that has no place in the order, and takes the branch 2.
    """

    def __init__(self, index: int, codes: NDArray[Any], numbers: NDArray[Any], groups: NDArray[Any]) -> None:
        self.index = index
        self.ordered = len(groups) == 0
        self.branches = 2 if self.ordered else int(groups.max()) + 1
        self.ranks = int(codes.max(initial=-1)) + 1 if self.ordered else 0
        self.codes = view(codes)
        self.numbers = view(numbers)
        self.groups = view(groups)

    def branch(self, row: int, threshold: float) -> int:
        """Return the branch that a row takes."""
        if not self.ordered:
            return int(self.groups[self.codes[row] + 1])
        number = self.numbers[row]
        if not math.isfinite(number):
            return 2 if number > 0 else -1
        return 1 if number > threshold else 0

    def place(self, store: Store, start: int, stop: int, threshold: float, places: native.Pointer) -> None:
        """Note the branch, plus one, of each row in a range of a store."""
        for k in range(start, stop):
            places[k] = self.branch(store.rows[k], threshold) + 1


class Node:
    """A node: its test, which counts only while it has children, and a summary of its training rows."""

    counts: Any  # each class's weight, and then room for as many in a trial

    def __init__(self, branch: int) -> None:
        self.branch = branch  # the outcome of its parent's test that leads here
        self.share = 1.0  # how much comes here of a row that has no value for that test
        self.feature = 0
        self.threshold = 0.0
        self.children: list[Node] = []  # in the order of their branches
        self.classes = 0
        self.weight = 0.0
        self.mean = 0.0  # of a numeric target
        self.errors = 0.0  # as a leaf: the weight outside its commonest class, or the squared error
        self.estimate = 0.0  # for the pruner: the errors expected of its subtree
        self.number = 0  # its place in a listing of the tree
        self.visited = False  # in a trial of subtree raising, which keeps its own weights
        self.trial_weight = self.trial_right = 0.0

    def child(self, branch: int) -> Node | None:
        """Return the child on a branch; there is none where no training row went."""
        low, high = 0, len(self.children)
        middle = max(min(branch, high - 1), 0)
        while low < high:
            found = self.children[middle]
            if found.branch == branch:
                return found
            if found.branch < branch:
                low = middle + 1
            else:
                high = middle
            middle = (low + high) >> 1
        return None

    def largest(self) -> Node:
        """Return the first of its heaviest children; a leaf returns itself."""
        best = self.children[0] if len(self.children) > 0 else self
        for each in self.children:
            if each.weight > best.weight:
                best = each
        return best

    def class_weights(self) -> list[float]:
        """Return the weight of each class."""
        return [self.counts[label] for label in range(self.classes)]

    def graft(self, child: Node) -> None:
        """Take over a child's test and children."""
        self.feature, self.threshold, self.children = child.feature, child.threshold, child.children


class Store:
    """Rows with weights, which the nodes of a subtree share out by reordering them."""

    def __init__(self, size: int) -> None:
        self.rows = view(np.empty(size, np.int32))
        self.weights = view(np.empty(size, np.float64))


class Cases:
    """The training rows at a node: a range of a store, and its share of those from `unknown` to `end`."""

    def __init__(self, node: Node, store: Store, start: int, stop: int, features: list[Feature]) -> None:
        self.node = node
        self.store = store
        self.start = start
        self.stop = stop
        self.unknown = 0
        self.end = 0
        self.features = features  # those that may still tell these rows apart
        self.parts: list[Cases] | None = None  # those at its children, unless that would keep copies alive

    def settle(self) -> None:
        """Make the range hold all the rows, by copying them if some are shared with other nodes."""
        if self.unknown == self.end:
            return
        own = self.stop - self.start
        store = Store(own + self.end - self.unknown)
        for k in range(own):
            store.rows[k] = self.store.rows[self.start + k]
            store.weights[k] = self.store.weights[self.start + k]
        for k in range(self.end - self.unknown):
            store.rows[own + k] = self.store.rows[self.unknown + k]
            store.weights[own + k] = self.store.weights[self.unknown + k] * self.node.share
        self.store, self.start, self.stop = store, 0, own + self.end - self.unknown
        self.unknown = self.end = 0


def flatten(root: Node, classes: int) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
    """Number a tree's nodes from the top down and left to right, and return a row of two matrices for each.

    The first holds its parent, its branch and its feature (-1 for a leaf); the second its threshold, share,
    weight, mean and errors, and then its counts.
    """
    order: list[Node] = []
    links = array("q")
    pending = [(root, -1)]
    while pending:
        node, parent = pending.pop()
        node.number = len(order)
        order.append(node)
        links.fromlist([parent, node.branch, node.feature if node.children else -1])
        for child in reversed(node.children):
            pending.append((child, node.number))
    figures = np.empty((len(order), 5 + classes))
    out = view(figures.ravel())
    for node in order:
        at = node.number * (5 + classes)
        out[at], out[at + 1], out[at + 2] = node.threshold, node.share, node.weight
        out[at + 3], out[at + 4] = node.mean, node.errors
        for label in range(classes):
            out[at + 5 + label] = node.counts[label]
    return np.array(links, np.int64).reshape(-1, 3), figures


def assemble(links: NDArray[np.int64], thresholds: NDArray[np.float64], shares: NDArray[np.float64]) -> Node:
    """Build, for routing rows, the tree whose nodes `flatten` listed."""
    order: list[Node] = []
    for (parent, branch, feature), threshold, share in zip(
        links.tolist(), thresholds.tolist(), shares.tolist(), strict=True
    ):
        node = Node(branch)
        node.feature, node.threshold, node.share, node.number = feature, threshold, share, len(order)
        if order:
            order[parent].children.append(node)
        order.append(node)
    return order[0]
