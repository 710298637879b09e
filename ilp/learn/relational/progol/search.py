"""The search for the best clause between the empty body and one bottom clause.

A refinement adds a later literal of the bottom clause, and can only lose examples. So no refinement of a
clause with P positives scores more than P positives and no negative would, and if that does not beat the
best so far, they are all passed over. Unless it runs out of nodes, the search thus finds the best clause.
"""

from heapq import heappop, heappush
from operator import attrgetter

from ilp.learn.relational.progol.advice import Advice, Barred, Improvement
from ilp.learn.relational.progol.bottom import Bottom
from ilp.learn.relational.progol.components import Components
from ilp.learn.relational.progol.criteria import Criteria
from ilp.learn.relational.progol.literal import Literal
from ilp.learn.relational.progol.sets import Sets

EVERY = 1 << 60  # more examples than there are


class Node:
    """A clause, as the literals that it takes from the bottom clause, with the sets that it covers."""

    def __init__(
        self, body: tuple[Literal, ...], after: int, positives: int, negatives: int, spent: bytearray
    ) -> None:
        self.body = body
        self.number = 0  # of equal clauses, the earlier comes first
        self.after = after  # where in the bottom clause its refinements start
        self.positives = positives
        self.negatives = negatives  # those of its parent, until it is counted
        self.spent = spent  # flags the bottom clause's literals that can no longer lead to a better one


class Search:
    """One search. `improvements` holds each clause that was the best so far, even if it is cut short."""

    def __init__(self, bottom: Bottom, criteria: Criteria, components: Components, advice: Advice) -> None:
        self.bottom = bottom
        self.criteria = criteria
        self.components = components
        self.advice = advice
        self.prunes, self.forbids, self.own_score = advice.prunes, advice.forbids, advice.score
        self.outputs = bottom.outputs
        # Whether a literal that keeps no negative out is sure to be of no use.
        self.is_plain = advice.forbids is None and advice.score is None
        self.bar = criteria.bar  # the score to beat
        self.fewest: list[int] = []  # for each length, the positives that it takes to beat that
        self.improvements: list[Improvement] = []
        self.barred: list[Barred] = []  # the best that would have been improvements, were they acceptable
        self.most_barred = 0
        self.agenda: list[tuple[float, float, int, Node]] = []
        self.uncounted: list[Node] = []  # a literal longer than the clauses that are being refined
        self.sets = Sets()
        self.nodes = 0

    def run(self, positives: int, negatives: int) -> None:
        """Search, given the examples that the head alone covers."""
        sets, length = self.sets, 1
        if self.prunes is None or not self.prunes(()):
            self._consider(
                Node((), 0, sets.add(positives), sets.add(negatives), bytearray(len(self.bottom.body)))
            )
        while (self.agenda or self.uncounted) and self.nodes < self.criteria.nodes:
            if self.uncounted and (not self.agenda or self.agenda[0][0] > length):
                for node in self.uncounted:
                    self._count(node, EVERY)
                self.uncounted.clear()
                continue
            node = heappop(self.agenda)[3]
            length = len(node.body) + 1
            if self._may_win(sets.size(node.positives), length + 1):
                self.components.watch.check()
                self._refine(node)

    def _refine(self, node: Node) -> None:
        """Try each later literal whose inputs are bound, unless it was useless to a shorter clause."""
        body, bound, spent = self.bottom.body, self._bound(node), bytearray(node.spent)
        for position in range(node.after, len(body)):
            literal = body[position]
            if spent[position] or not literal.is_ready(bound):
                continue
            if self.nodes >= self.criteria.nodes:
                return
            if not literal.is_lazy:
                self._try(node, literal, position, spent)
                continue
            positives, negatives = self.sets.bits(node.positives), self.sets.bits(node.negatives)
            for filled in self.advice.constants((*node.body, literal), positives, negatives):
                self._try(node, filled, position, spent)

    def _try(self, parent: Node, literal: Literal, position: int, spent: bytearray) -> None:
        longer = parent.body + (literal,)  # noqa: RUF005 (compiled, this is faster)
        if self.prunes is not None and self.prunes(longer):
            return
        self.nodes += 1
        child = Node(longer, position + 1, parent.positives, parent.negatives, spent)
        child.number = self.nodes
        queued, stored = len(self.agenda) + len(self.uncounted), self.sets.words.count
        self._count(child, self.criteria.noise if self.criteria.is_breadth_first else EVERY)
        if len(self.agenda) + len(self.uncounted) == queued:
            self.sets.words.count = stored

    def _count(self, node: Node, most: int) -> None:
        """Narrow a clause's examples to those that its last literal keeps, and consider it.

        With over `most` negatives it is not acceptable, so the rest are counted only if its turn comes.
        If no refinement of it could win, then that literal is useless to its siblings' refinements too.
        """
        last, length, sets = node.body[len(node.body) - 1], len(node.body) + 1, self.sets
        has_links = self.components.focus(node.body)
        node.positives = self.components.narrowed(sets, node.positives, EVERY)
        if self._may_win(sets.size(node.positives), length):
            if last.is_recursive and not self.advice.ends(node.body):
                return
            negatives = self.components.narrowed(sets, node.negatives, most)
            if negatives < 0:
                if length < self.criteria.clauselength:
                    self.uncounted.append(node)
                return
            is_idle = sets.size(negatives) == sets.size(node.negatives) and not has_links
            node.negatives = negatives
            if not (is_idle and self.is_plain and not self.outputs) and self._consider(node):
                return
        if not last.is_lazy:
            node.spent[node.after - 1] = 1

    def _consider(self, node: Node) -> bool:
        """Keep a clause if it is the best so far; if a refinement could be, queue it and say so."""
        positives, negatives = self.sets.size(node.positives), self.sets.size(node.negatives)
        if not positives or (self.criteria.max_vars and sum(self._bound(node)) > self.criteria.max_vars):
            return False
        length = len(node.body) + 1
        if self.own_score is None:
            score = self.criteria.score(positives, negatives, length)
        else:
            score = self.own_score(node.body, positives, negatives)
        is_whole = not self.outputs or all(map(self._bound(node).__getitem__, self.outputs))
        if score > self.bar and is_whole and self._is_acceptable(node, positives, negatives):
            self.improvements.append(Improvement(node.body, self.sets.bits(node.positives), negatives, score))
            self.bar, self.fewest = score, []
        elif self.most_barred and score > self.bar:
            why = self.criteria.objection(positives, negatives) or "a constraint forbids it"
            why = why if is_whole else "an output of its head is unbound"
            self.barred.append(Barred(node.body, positives, negatives, score, why))
            self.barred.sort(key=attrgetter("score"), reverse=True)
            del self.barred[self.most_barred :]
        is_finished = is_whole and not negatives and self.is_plain
        if length >= self.criteria.clauselength or is_finished or not self._may_win(positives, length + 1):
            return False
        if self.criteria.is_breadth_first:
            heappush(self.agenda, (length, -score, node.number, node))
        else:
            heappush(self.agenda, (-score, length, node.number, node))
        return True

    def _is_acceptable(self, node: Node, positives: int, negatives: int) -> bool:
        if not self.criteria.accepts(positives, negatives):
            return False
        return self.forbids is None or not self.forbids(node.body, positives, negatives)

    def _may_win(self, positives: int, length: int) -> bool:
        while len(self.fewest) <= length:
            self.fewest.append(self.criteria.fewest(len(self.fewest), self.bar))
        fewest = self.fewest[length]
        return positives >= fewest

    def _bound(self, node: Node) -> bytearray:
        """Flag the variables that a clause binds."""
        bound = bytearray(len(self.bottom.types))
        for variable in self.bottom.inputs:
            bound[variable] = 1
        for literal in node.body:
            for variable in literal.variables:
                if variable >= 0:
                    bound[variable] = 1
        return bound
