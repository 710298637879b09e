"""The skeletons of clauses without recursion, each with its bindings on a window of the examples.

A skeleton's table is its parent's, joined with one literal. Each test is run on it once, into a set of rows,
so that any set of tests is judged by a few intersections.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from ilp.learn.arrays import Ints, first_bits
from ilp.learn.relational.optimal import tester
from ilp.learn.relational.optimal.literal import Literal
from ilp.learn.relational.optimal.problem import Problem
from ilp.learn.relational.optimal.skeleton import Skeleton
from ilp.learn.relational.optimal.table import Layout, Table, table_of
from ilp.learn.relational.optimal.tester import CALL
from ilp.words import Words

_KEPT_BITS = 2_000_000_000  # of tests that are kept from one pass to the next
_MOST_ROWS = 2_000_000
_SMALL = 600  # rows, on which every test is worth running in full
_TEST_BITS = 1_500  # the memory of a test apart from its rows
_NODE = 1_500  # the work of making one, apart from its rows


class Test(NamedTuple):
    """The rows of the positives and of the negatives in which a literal is true."""

    positives: int
    negatives: int
    mentions: int
    literal: Literal


class Tested(NamedTuple):
    """A skeleton's tests, and the layout of the negatives' rows, for some version of their window."""

    tests: list[Test]
    negatives: Layout
    version: int


class Node:
    """A skeleton that covers some positive. Tables are made when needed, and dropped when a pass leaves."""

    def __init__(self, skeleton: Skeleton, parent: Node | None, layout: Layout, covered: int) -> None:
        self.skeleton = skeleton
        self.parent = parent
        self.layout = layout
        self.covered = covered
        self.positives: Table | None = None
        self.negatives: Table | None = None
        self.version = -1  # of the window of negatives that the table is for
        self.children: list[Node] | None = None
        self.barren: set[Literal] = set()  # steps that leave no useful positives here, nor below
        self.is_done = False  # no number of tests makes it a useful clause any more
        self.is_spent = False  # nor any skeleton below it
        self.tested: Tested | None = None
        # The tests that are of no use here, nor below.
        self.dead: frozenset[Literal] = frozenset() if parent is None else parent.dead

    def drop_tables(self) -> None:
        """Let the tables' memory serve the next skeleton."""
        self.positives = self.negatives = None

    def inherit_barren(self) -> None:
        """Rule out the steps that the parent has ruled out by now."""
        if self.parent is not None:
            self.barren |= self.parent.barren


class TooLarge(Exception):
    """A table would pass the limit on rows."""


class Tree:
    """The skeletons for some positives. One with over `most_rows` an example is `skipped`."""

    def __init__(self, problem: Problem, positives: Ints, negatives: Ints, most_rows: int) -> None:
        self.problem = problem
        self._tester = problem.tester
        self.most_rows = most_rows
        self.skipped = False
        self.visited = 0
        self.widest = 0  # the most rows an example that a table has had
        self._positives, self._negatives = table_of(positives), table_of(negatives)
        self.version = 0
        self._kept = 0
        self._alone: dict[Literal, tuple[int, int]] = {}  # what each step from the head covers
        # A pass holds one table for each length and side, so their memory is used again and again.
        self._memory: defaultdict[tuple[int, bool], Words] = defaultdict(Words)
        self._spare = Words()
        language = problem.language(problem.head)
        self.root = Node(Skeleton(language), None, Layout(self._positives), first_bits(len(positives)))

    def use_negatives(self, negatives: Ints) -> None:
        """Make the tables of negatives from these, from now on."""
        self._negatives = table_of(negatives)
        self.version += 1

    def walk(
        self, length: int, is_useful: Callable[[int], bool], is_exact: bool, node: Node | None = None
    ) -> Iterator[Node]:
        """Yield the skeletons of at most `length` literals, but not those whose positives are of no use.

        If `is_exact`, those of the full length, which can have no test, are skipped if they cover a negative.
        """
        node = node or self.root
        if node.is_spent or not is_useful(node.covered):
            node.is_spent = True
            return
        self.visited += 1
        self.problem.spend(CALL)
        if not node.is_done:
            yield node
        room = length - len(node.skeleton.body)
        if room == 1 and is_exact and node.children is None:
            children: Iterable[Node] = self._children(node, self._last_steps(node), is_useful, keep=False)
        elif room and node.children is None:
            children = self._children(node, node.skeleton.steps(), is_useful, keep=True)
        else:
            children = (node.children or ()) if room else ()
        for child in children:
            yield from self.walk(length, is_useful, is_exact, child)
            child.drop_tables()
        if node.is_done:
            node.tested = None
            node.is_spent = node.children is not None and all(child.is_spent for child in node.children)

    def endings(self, node: Node, is_useful: Callable[[int], bool]) -> Iterator[tuple[Literal, int, int]]:
        """Yield the useful steps that make a skeleton a clause, with its positives and negatives."""
        node.inherit_barren()
        reached = None
        for step in self._closing_steps(node):
            if step in node.barren:
                continue
            if step.mentions >> self.root.skeleton.width:
                positives = self._covering(self._positives_of(node), step)
                negatives = self._covering(self.negatives_of(node), step) if is_useful(positives) else 0
            else:  # it speaks only of the head, so it covers the same in any clause
                if step not in self._alone:
                    self._alone[step] = (
                        self._covering(self._positives, step),
                        self._covering(self._negatives, step),
                    )
                reached = self.negatives_of(node).reached() if reached is None else reached
                positives, negatives = self._alone[step][0] & node.covered, self._alone[step][1] & reached
            self.problem.spend(CALL)
            if is_useful(positives):
                yield step, positives, negatives
            else:
                node.barren.add(step)

    def _covering(self, table: Table, step: Literal) -> int:
        self.problem.spend(CALL + table.size // 2)
        return table.covering(tester.relation_of(step), step.args)

    def _closing_steps(self, node: Node) -> list[Literal]:
        required = self.problem.required & ~node.skeleton.mentioned
        return [step for step in node.skeleton.steps() if not required & ~step.mentions]

    def _last_steps(self, node: Node) -> list[Literal]:
        steps = self._closing_steps(node)
        if not steps:
            return []
        try:
            table = self.negatives_of(node)
        except TooLarge:
            self.skipped = True
            return []
        return [step for step in steps if self._refutes(table, step)]

    def _refutes(self, table: Table, literal: Literal) -> bool:
        is_false = not table.has_any(tester.relation_of(literal), literal.args)
        self.problem.spend(CALL + table.size // (1 if is_false else 16))
        return is_false

    def _children(
        self, node: Node, steps: list[Literal], is_useful: Callable[[int], bool], keep: bool
    ) -> Iterator[Node]:
        children = []
        node.inherit_barren()
        for step in steps:
            child = self._child(node, step, is_useful)
            if child is not None:
                children.append(child)
                yield child
        if keep and self._kept < _KEPT_BITS:
            self._kept += sum([each.layout.rows.bit_length() * 2 + 8 * _TEST_BITS for each in children])
            node.children = children

    def _child(self, node: Node, step: Literal, is_useful: Callable[[int], bool]) -> Node | None:
        """Return a skeleton with one more step, unless its table is too large or its positives of no use."""
        if step in node.barren:
            return None
        try:
            table = self._join(self._positives_of(node), step, (len(node.skeleton.body), True))
        except TooLarge:
            self.skipped = True
            return None
        covered = table.reached()
        if not (covered and is_useful(covered)):
            node.barren.add(step)
            return None
        self.problem.spend(_NODE)
        child = Node(Skeleton(node.skeleton.language, node.skeleton, step), node, Layout(table), covered)
        child.positives = table
        return child

    def _join(self, table: Table, step: Literal | None, place: tuple[int, bool]) -> Table:
        assert step is not None
        most = min(_MOST_ROWS, self.most_rows * max(table.examples, 20))
        joined = table.join(tester.relation_of(step), step.args, most, self._memory[place], self._spare)
        self.problem.spend(CALL + table.size + (0 if joined is None else joined.size))
        if joined is None:
            raise TooLarge
        self.widest = max(self.widest, joined.size // max(table.examples, 20))
        return joined

    def _positives_of(self, node: Node) -> Table:
        if node.parent is None:
            return self._positives
        if node.positives is None:
            node.positives = self._join(
                self._positives_of(node.parent), node.skeleton.step, (len(node.parent.skeleton.body), True)
            )
        return node.positives

    def negatives_of(self, node: Node) -> Table:
        """Return a skeleton's table for the negatives; it may be `TooLarge`."""
        if node.parent is None:
            return self._negatives
        if node.negatives is None or node.version != self.version:
            node.negatives = self._join(
                self.negatives_of(node.parent), node.skeleton.step, (len(node.parent.skeleton.body), False)
            )
            node.version = self.version
        return node.negatives

    def tested(
        self, node: Node, is_useful: Callable[[Node, int], bool], required: int, alone: bool = False
    ) -> Tested:
        """Return the tests that keep useful positives, and drop a negative's row or are `required`.

        If one test has to do `alone`, those that pass a negative may be left out, which is quickly seen.
        """
        if node.tested is not None:
            return node.tested
        positives, negatives = self._positives_of(node), self.negatives_of(node)
        layout = Layout(negatives)
        if node.parent is not None:
            node.dead = node.parent.dead
        literals = [literal for literal in node.skeleton.tests() if literal not in node.dead]
        alone = alone and positives.size + negatives.size > _SMALL
        if alone:
            unary = self._tester.unary
            literals = [
                literal for literal in literals if literal.rank in unary or self._refutes(negatives, literal)
            ]
        alive = self._alive(node, literals, is_useful)
        is_constrained = self.problem.censor is not None
        distinct: dict[object, Test] = {}
        for literal, rows in zip(alive, self._tester.passing(negatives, list(alive), True), strict=True):
            effect = (alive[literal], rows, literal.mentions & required)
            # Constraints may tell apart tests that the examples do not.
            key = literal if is_constrained else effect
            if (rows != layout.rows or literal.mentions & required) and key not in distinct:
                distinct[key] = Test(*effect, literal)
        tested = Tested(sorted(distinct.values(), key=_negatives_left), layout, self.version)
        if self._kept < _KEPT_BITS and not alone:
            self._kept += len(distinct) * (positives.size + negatives.size + _TEST_BITS)
            node.tested = tested
        return tested

    def _alive(
        self, node: Node, literals: list[Literal], is_useful: Callable[[Node, int], bool]
    ) -> dict[Literal, int]:
        """Return the tests that keep useful positives, with those rows; the others are dead from here on."""
        alive, dead = {}, []
        passing = self._tester.passing(self._positives_of(node), literals, False)
        for literal, rows in zip(literals, passing, strict=True):
            if rows and is_useful(node, rows):
                alive[literal] = rows
            elif literal.rank not in self._tester.unary:
                dead.append(literal)
        if dead:
            node.dead = node.dead.union(dead)
        return alive


def _negatives_left(test: Test) -> int:
    return test.negatives.bit_count()
