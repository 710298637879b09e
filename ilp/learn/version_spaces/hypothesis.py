"""A version space as a classifier, as clauses, and such clauses as a version space again."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import get_args

import numpy as np

from ilp.data.tables.table import Table
from ilp.data.tables.values import value_term
from ilp.data.tables.vocabulary import CLASS, ROW, Vocabulary
from ilp.learn.arrays import Floats, Ints
from ilp.learn.tabular.conditions import Within
from ilp.learn.tabular.hypothesis import Hypothesis, Program
from ilp.learn.tabular.spelling import Unrecognised, cell_number, class_code, hierarchy_facts
from ilp.learn.tabular.templates import template
from ilp.learn.version_spaces.diagram import Diagram
from ilp.learn.version_spaces.language import NOTHING, Concept, Language, Value, passing
from ilp.learn.version_spaces.space import Boundaries, Search
from ilp.logic.clauses import Clause
from ilp.logic.terms import Struct, Term, Var, arguments, indicator

_MAIN = "target(Row, Class) :- row(Row), rule(Row, Class)."
# The paths from node 0 whose tests a row passes are counted a layer at a time.
_COUNTING = """
    votes(Row, Votes) :- paths([0-1], Row, Votes).
    paths(Reached, Row, Votes) :-
        findall(Next-N, (member(Node-N, Reached), choice(Node, Next, Row)), Steps),
        (   Steps == []
        ->  findall(N, member(end-N, Reached), Ns), sum_list(Ns, Votes)
        ;   findall(Next, member(Next-_, Steps), Nexts), sort(Nexts, Nodes),
            findall(Next-Sum,
                    (member(Next, Nodes), findall(N, member(Next-N, Steps), Ns), sum_list(Ns, Sum)), Sums),
            paths(Sums, Row, Votes)
        ).
"""
_ROLES = ("rule", "votes", "paths", "choice")
_VOTES = Var("Votes")


@dataclass(frozen=True, eq=False)
class Concepts(Hypothesis):
    """A row is positive if S covers it, or most of the concepts do; a tie goes to the first class.

    After a one-sided search there is no vote: a row is positive if a member of that boundary covers it.
    """

    language: Language
    boundaries: Boundaries
    search: Search
    positive: int
    negative: int

    @cached_property
    def diagram(self) -> Diagram:
        """Every concept between the boundaries."""
        return Diagram(self.language, self.boundaries)

    @property
    def _sure(self) -> list[Concept]:
        boundary = self.boundaries[self.search == "general-to-specific"]
        return [each for each in boundary if each != NOTHING]

    @property
    def _has_vote(self) -> bool:
        return self.search == "elimination" and self.boundaries.specific != self.boundaries.general

    @property
    def _majority(self) -> int:
        return (self.diagram.size + (1 if self.positive < self.negative else 2)) // 2

    def fired(self, table: Table) -> Ints:
        sure = self._sure
        fired = np.full(len(table), len(sure) + self._has_vote)
        if self._has_vote:
            fired[self.diagram.table_votes(table) >= self._majority] = len(sure)
        for number in reversed(range(len(sure))):
            tests = [passing(column, value, table) for column, value in sure[number]]
            fired[np.logical_and.reduce([np.ones(len(table), np.bool_), *tests])] = number
        return fired

    def labels(self) -> list[int]:
        return [self.positive] * (len(self._sure) + self._has_vote) + [self.negative]

    def predict(self, table: Table) -> Ints:
        return np.array(self.labels(), np.int64)[self.fired(table)]

    def probabilities(self, table: Table) -> Floats:
        if self._has_vote:
            share = (self.diagram.table_votes(table) / self.diagram.size).astype(np.float64)
        else:
            share = (self.fired(table) < len(self._sure)).astype(np.float64)
        shares = np.zeros((len(table), len(table.target.values)))
        shares[:, self.positive] += share
        shares[:, self.negative] += 1 - share
        return shares

    def program(self, words: Vocabulary) -> Program:
        rule, general = words.helper("rule"), words.helper("general")
        bodies = [self._goals(each, words) for each in self._sure]
        support = [Clause(Struct(words.helper("search"), (self.search, words.label(self.positive))))]
        if self._has_vote:
            votes = Struct(words.helper("votes"), (ROW, _VOTES))
            bodies.append((Struct(general, (ROW,)), votes, Struct(">=", (_VOTES, self._majority))))
            support += [
                Clause(Struct(general, (ROW,)), self._goals(each, words)) for each in self.boundaries.general
            ]
            support += [*template(_COUNTING, words, _ROLES), *self._choices(words)]
        verdict = ("!", Struct("=", (CLASS, words.label(self.positive))))
        rules = [Clause(Struct(rule, (ROW, CLASS)), (*body, *verdict)) for body in bodies]
        default = Clause(Struct(rule, (ROW, words.label(self.negative))))
        return Program(template(_MAIN, words, _ROLES), [*rules, default], [*support, *self._nodes(words)])

    def _goals(self, concept: Concept, words: Vocabulary) -> tuple[Term, ...]:
        values = enumerate(self.language.values(concept))
        return tuple(goal for column, value in values for goal in _test(column, value, words))

    def _choices(self, words: Vocabulary) -> list[Clause]:
        """Write the edges. With no attribute to test, one edge stands for the concept that covers all."""
        name, layers = words.helper("choice"), self.diagram.layers
        last = max(layers, default=0)
        return [
            Clause(Struct(name, (start, "end" if column == last else end, ROW)), _test(column, value, words))
            for column, layer in layers.items()
            for start, value, end in layer
        ] or [Clause(Struct(name, (0, "end", ROW)))]

    def _nodes(self, words: Vocabulary) -> list[Clause]:
        tests = {test for each in self._sure for test in each}
        if self._has_vote:
            tests |= {(column, each.value) for column, layer in self.diagram.layers.items() for each in layer}
        nodes = [Within(at, node) for at, each in enumerate(words.attributes) for node in each.nodes]
        return hierarchy_facts([each for each in nodes if (each.column, each.node) in tests], words)


def _test(column: int, value: Value, words: Vocabulary) -> tuple[Term, ...]:
    if value is None:
        return ()
    if value not in words.attributes[column].nodes:
        return (
            words.cell(column, value_term(value) if isinstance(value, str) else words.value(column, value)),
        )
    cell, node = Var(f"V{column + 1}"), value_term(str(value))
    return words.cell(column, cell), Struct(words.helper("is_a"), (words.predicates[column], cell, node))


def recognise(program: Program, words: Vocabulary) -> Concepts:
    """Guess the version space that a program stands for."""
    first = program.support[0].head if program.support and program.rules else None
    if first is None or indicator(first) != (words.helper("search"), 2):
        raise Unrecognised
    name, positive = arguments(first)
    search = next((each for each in get_args(Search) if each == name), None)
    if search is None:
        raise Unrecognised
    language, head = Language(words.attributes), (words.helper("general"), 1)
    general = tuple(
        _concept(each.body, language, words) for each in program.support if indicator(each.head) == head
    )
    sure = tuple(_concept(each.body[:-2], language, words) for each in program.rules[: -1 - bool(general)])
    specific = sure[:1] or (NOTHING,)
    if search != "general-to-specific" and not all(specific[0] >= each for each in general if sure):
        raise Unrecognised
    boundaries = Boundaries(specific, general or sure or specific)
    negative = class_code(arguments(program.rules[-1].head)[1], words)
    return Concepts(language, boundaries, search, class_code(positive, words), negative)


def _concept(body: Sequence[Term], language: Language, words: Vocabulary) -> Concept:
    values: list[Value] = [None] * len(words.attributes)
    for goal in body:
        match goal:
            case Struct(name, (_, Var())) if name in words.columns:
                continue
            case Struct(name, (_, str() | int() | float() as value)) if name in words.columns:
                attribute = words.attributes[column := words.columns[name]]
                values[column] = cell_number(value, attribute) if attribute.is_numeric else str(value)
            case Struct(_, (str() as name, _, node)) if name in words.columns:
                if str(node) not in words.attributes[words.columns[name]].nodes:
                    raise Unrecognised
                values[words.columns[name]] = str(node)
            case _:
                raise Unrecognised
    return language.concept(values)
