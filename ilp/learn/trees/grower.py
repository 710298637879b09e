"""Top-down induction of a tree (Quinlan, 1986), whatever its tests and its sets of examples are."""

from collections.abc import Iterator, Sequence
from typing import Protocol, Self

from ilp.learn.watch import OutOfTime, Stop, Watch, stop_of


class Splitter[Examples, Test](Protocol):
    """What differs from one kind of tree to another. Each set of examples knows the node that it is at."""

    def choose(self, examples: Examples) -> Test | None:
        """Return the best test for some examples, or None if they are to stay a leaf."""

    def split(self, examples: Examples, test: Test) -> Sequence[Examples]:
        """Give the node the test and a leaf for each outcome; return the examples of those to be grown."""


class Branching(Protocol):
    """A node of a tree; a leaf has no children."""

    @property
    def children(self) -> list[Self]: ...


def grow[Examples, Test](
    examples: Examples, splitter: Splitter[Examples, Test], max_depth: int | None, watch: Watch
) -> Stop | None:
    """Grow a leaf into a tree, depth first, and tell what cut that short; the tree is whole at every step."""
    pending = [(examples, 0)]
    try:
        while pending:
            examples, depth = pending.pop()
            if depth != max_depth and (test := splitter.choose(examples)) is not None:
                pending += [(part, depth + 1) for part in reversed(splitter.split(examples, test))]
                watch.check()
    except (OutOfTime, KeyboardInterrupt) as error:
        return stop_of(error)
    return None


def top_down[AnyNode: Branching](root: AnyNode) -> Iterator[AnyNode]:
    """Yield a tree's nodes, each before its children, from left to right."""
    pending = [root]
    while pending:
        node = pending.pop()
        yield node
        pending += reversed(node.children)


def bottom_up[AnyNode: Branching](root: AnyNode) -> Iterator[AnyNode]:
    """Yield a tree's nodes, each after its children, from left to right."""
    order, pending = [], [root]
    while pending:
        order.append(pending.pop())
        pending += order[-1].children
    return reversed(order)
