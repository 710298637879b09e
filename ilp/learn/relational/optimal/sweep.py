"""Lists the clauses without recursion that may pay for their literals on some examples.

As in MaxSynth (Hocquette, Niskanen, Järvisalo and Cropper, 2024), a clause that covers no more positives than
it has literals is of no use, nor is any extension of it; and a test must drop more negatives than it costs.
"""

from collections.abc import Callable, Iterator, Sequence

from ilp.learn.relational.optimal.literal import Literal
from ilp.learn.relational.optimal.skeleton import Skeleton
from ilp.learn.relational.optimal.table import Layout
from ilp.learn.relational.optimal.tree import Node, Test, TooLarge, Tree

# Hears of a clause, and of the tree's positives and negatives that it covers.
type Found = Callable[[Skeleton, Sequence[Literal], tuple[int, int]], None]


class Sweep:
    """Tells `found` of each clause of a tree that saves more than `least_saving`, which may be raised."""

    def __init__(self, tree: Tree, found: Found, least_saving: int) -> None:
        self.tree = tree
        self.problem = tree.problem
        self.least_saving = least_saving
        self._found = found
        self._size = 0  # of the clauses being sought

    def run(self, length: int) -> Iterator[None]:
        """Go through the bodies of one length, a skeleton at a time."""
        self._size, self.tree.visited = length + 1, 0
        for node in self.tree.walk(max(0, length - 1), self._is_useful, is_exact=False):
            count = length - len(node.skeleton.body)
            try:
                self._complete(node, count)
                if count == 1:
                    self._finish(node)
            except TooLarge:
                self.tree.skipped = True
            yield

    def _is_useful(self, covered: int) -> bool:
        return covered.bit_count() > self._size + max(0, self.least_saving)

    def _keeps_useful(self, node: Node, rows: int) -> bool:
        return self._is_useful(node.layout.touched(rows))

    def _complete(self, node: Node, count: int) -> None:
        """Find the clauses that have a skeleton and `count` tests."""
        required = self.problem.required & ~node.skeleton.mentioned
        if required & ~node.skeleton.bound or (required and not count):
            return
        if count:
            tests, negatives, _ = self.tree.tested(node, self._keeps_useful, required)
        else:
            tests, negatives = [], Layout(self.tree.negatives_of(node))
        self._node, self._negatives = node, negatives
        self._specialise(node.layout.rows, negatives.rows, required, tests, ())

    def _finish(self, node: Node) -> None:
        """Find the clauses that end with one more step, whose bindings nothing needs."""
        skeleton = node.skeleton
        for step, positives, negatives in self.tree.endings(node, self._is_useful):
            if self._pays(positives, negatives):
                self._found(Skeleton(skeleton.language, skeleton, step), (), (positives, negatives))

    def _pays(self, positives: int, negatives: int) -> bool:
        cost = self._size + negatives.bit_count()
        return cost < self.problem.bound and positives.bit_count() - cost > self.least_saving

    def _specialise(
        self, positives: int, negatives: int, required: int, tests: list[Test], chosen: tuple[Literal, ...]
    ) -> None:
        """Add each of some tests to those chosen, which have left these rows."""
        node = self._node
        count = self._size - 1 - len(node.skeleton.body) - len(chosen)
        self.problem.spend((len(tests) + 2) * (40 + (positives.bit_length() + negatives.bit_length()) // 100))
        if not count:
            if not required:
                self._consider(positives, negatives, chosen)
            return
        if not required and self._negatives.touched(negatives).bit_count() <= count:
            return
        alive = [
            test
            for test in tests
            if (test.negatives & negatives != negatives or test.mentions & required)
            and self._keeps_useful(node, test.positives & positives)
        ]
        for number, (kept, wrong, mentions, literal) in enumerate(alive):
            rest = alive[number + 1 :] if count > 1 else []
            self._specialise(
                positives & kept, negatives & wrong, required & ~mentions, rest, (*chosen, literal)
            )

    def _consider(self, positives: int, negatives: int, tests: tuple[Literal, ...]) -> None:
        problem, node = self.problem, self._node
        if self._pays(node.layout.touched(positives), self._negatives.touched(negatives)):
            problem.spend(len(problem.examples) // 2 + 500)
            covered = (node.layout.examples(positives), self._negatives.examples(negatives))
            self._found(node.skeleton, tests, covered)
