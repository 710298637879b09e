"""Conditions as goals, and goals as conditions again."""

import math
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Literal

from ilp.data.tables.table import Attribute
from ilp.data.tables.values import EXACT, day_number, value_term
from ilp.data.tables.vocabulary import Vocabulary
from ilp.learn.tabular.conditions import (
    Compare,
    Condition,
    Interval,
    Missing,
    NoneOf,
    OneOf,
    OrMissing,
    Within,
    codes_of,
)
from ilp.learn.tabular.tidy import merged
from ilp.logic.clauses import Clause, conjunction, conjuncts
from ilp.logic.terms import Struct, Term, Var, make_list, split_list

_NUMBERS = {">": ">", "<=": "=<", "<": "<", "=": "=:=", "!=": "=\\="}
_TERMS = {">": "@>", "<=": "@=<", "<": "@<", "=": "==", "!=": "\\=="}


class Unrecognised(Exception):
    """Some clauses are not as we write them, so only the engine can say what they do."""


def hierarchy_facts(conditions: Iterable[Condition], words: Vocabulary) -> list[Clause]:
    """Return `<target>_is_a(Column, Value, Node)` for all that lies at or below each node that is tested."""
    tests = (each.test if isinstance(each, OrMissing) else each for each in conditions)
    facts = []
    for test in dict.fromkeys(each for each in tests if isinstance(each, Within)):
        below = [test.node]
        for node in below:
            below += [child for child, parent in words.attributes[test.column].parents if parent == node]
        column, node_term = words.predicates[test.column], value_term(test.node)
        facts += [
            Clause(Struct(words.helper("is_a"), (column, value_term(each), node_term))) for each in below
        ]
    return facts


class Speller:
    """Writes bodies, in each of which a cell is fetched once."""

    def __init__(self, words: Vocabulary) -> None:
        self.words = words
        self.fetched: dict[int, Var] = {}
        self.names: set[str] = set()
        self._known: dict[tuple[Condition, str], list[Term]] = {}  # a tree's paths share most of their tests

    def goals(self, conditions: Iterable[Condition]) -> list[Term]:
        """Return the goals that test `Row`, with the conditions on one column merged."""
        self.fetched, self.names = {}, set()
        simple = merged(conditions, self.words.attributes)
        return ["fail"] if simple is None else [goal for each in simple for goal in self._goals(each)]

    def _goals(self, condition: Condition) -> list[Term]:
        words, column = self.words, condition.column
        if isinstance(condition, Missing):
            return [Struct("\\+", (words.cell(column, self._variable(column)),))]
        if isinstance(condition, OrMissing):
            cell = self._variable(column)
            fails = Struct("\\+", (conjunction(self._tests(condition.test, cell)),))
            return [Struct("\\+", (conjunction([words.cell(column, cell), fails]),))]
        if isinstance(condition, OneOf) and len(condition.codes) == 1:
            return [words.cell(column, words.value(column, *condition.codes))]
        if isinstance(condition, Compare):
            fetches = [*self._fetch(column), *self._fetch(condition.other)]
            operator = self._operator(column, condition.relation)
            return [*fetches, Struct(operator, (self.fetched[column], self.fetched[condition.other]))]
        fetch, cell = self._fetch(column), self.fetched[column]
        if (tests := self._known.get((condition, cell.name))) is None:
            tests = self._known[condition, cell.name] = self._tests(condition, cell)
        return fetch + tests

    def _tests(self, test: OneOf | NoneOf | Within | Interval, cell: Var) -> list[Term]:
        words, column = self.words, test.column
        if isinstance(test, Within):
            return [Struct(words.helper("is_a"), (words.predicates[column], cell, value_term(test.node)))]
        if isinstance(test, Interval) and words.attributes[column].is_numeric:
            return [
                Struct(self._operator(column, sign), (cell, words.value(column, bound)))
                for sign, bound in ((">", test.low), ("<=", test.high))
                if math.isfinite(bound)
            ]
        codes = test.codes if isinstance(test, NoneOf) else codes_of(test, words.attributes[column])
        values = [words.value(column, code) for code in sorted(codes)]
        if len(values) == 1:
            return [Struct("\\==" if isinstance(test, NoneOf) else "==", (cell, values[0]))]
        among = Struct("memberchk", (cell, make_list(values)))
        return [Struct("\\+", (among,))] * bool(values) if isinstance(test, NoneOf) else [among]

    def _operator(self, column: int, relation: str) -> str:
        return (_NUMBERS if self.words.attributes[column].kind in ("integer", "real") else _TERMS)[relation]

    def _fetch(self, column: int) -> list[Term]:
        if column in self.fetched:
            return []
        self.fetched[column] = self._variable(column)
        return [self.words.cell(column, self.fetched[column])]

    def _variable(self, column: int) -> Var:
        """Name a variable by its column's initial."""
        initial = self.words.attributes[column].name[:1].upper()
        name = stem = initial if len(initial) == 1 and "A" <= initial <= "Z" else "V"
        copies = 1
        while name in self.names:
            copies += 1
            name = f"{stem}{copies}"
        self.names.add(name)
        return Var(name)


def conditions_of(body: Sequence[Term], words: Vocabulary) -> tuple[Condition, ...]:
    """Guess the conditions that some goals stand for, or raise `Unrecognised`.

    It is only a guess: the caller must write them out again, and find the same clause.
    """
    found = merged(_Guesser(words).conditions(body), words.attributes)
    if found is None:
        raise Unrecognised
    return found


def cell_number(term: Term, attribute: Attribute) -> float:
    """Return the number, or the date, that a term stands for in a column, or raise `Unrecognised`."""
    if attribute.kind in ("integer", "real") and (
        isinstance(term, float) or (isinstance(term, int) and abs(term) <= EXACT)
    ):
        return float(term)
    if attribute.kind == "date" and isinstance(term, str):
        with suppress(ValueError):
            return day_number(datetime.fromisoformat(term).replace(tzinfo=None))
    raise Unrecognised


class _Guesser:
    """Reads one body; `cells` has the column that each variable was fetched from."""

    def __init__(self, words: Vocabulary) -> None:
        self.words = words
        self.cells: dict[Term, int] = {}

    def conditions(self, body: Sequence[Term]) -> list[Condition]:
        found = [self._condition(goal) for goal in body]
        return [each for each in found if each is not None]

    def _condition(self, goal: Term) -> Condition | None:
        words = self.words
        match goal:
            case Struct(name, (_, Var() as cell)) if name in words.columns:
                self.cells[cell] = column = words.columns[name]
                return (
                    Interval(column) if words.attributes[column].is_numeric else NoneOf(column, frozenset())
                )
            case Struct(name, (_, value)) if name in words.columns:
                return OneOf(words.columns[name], self._codes(words.columns[name], [value]))
            case Struct("\\+", (inner,)):
                return self._negation(conjuncts(inner))
            case Struct(name, (Var() as cell, Var() as other)) if cell in self.cells and other in self.cells:
                return self._comparison(name, self.cells[cell], self.cells[other])
            case Struct(name, (Var() as cell, value)) if cell in self.cells:
                return self._test(name, self.cells[cell], value)
            case Struct(_, (_, Var() as cell, node)) if cell in self.cells:
                if str(node) in words.attributes[self.cells[cell]].nodes:
                    return Within(self.cells[cell], str(node))
        raise Unrecognised

    def _negation(self, inner: Sequence[Term]) -> Condition:
        first = self._condition(inner[0])
        match inner:
            case [Struct("memberchk", _)] if isinstance(first, OneOf):
                return NoneOf(first.column, first.codes)
            case [_] if first is not None:
                return Missing(first.column)
            case [_, Struct("\\+", (tests,))]:
                match merged(self.conditions(conjuncts(tests)), self.words.attributes):
                    case (OneOf() | NoneOf() | Within() | Interval() as test,):
                        return OrMissing(test)
        raise Unrecognised

    def _comparison(self, name: str, column: int, other: int) -> Compare:
        left, right = self.words.attributes[column], self.words.attributes[other]
        alike = left.is_numeric == right.is_numeric and (left.kind == "date") == (right.kind == "date")
        relations: tuple[Literal["=", "!=", "<", "<="], ...] = ("=", "!=", "<", "<=")
        for relation in relations[: 4 if left.is_numeric else 2]:
            if alike and name in (_NUMBERS[relation], _TERMS[relation]):
                return Compare(column, relation, other)
        raise Unrecognised

    def _test(self, name: str, column: int, value: Term) -> Condition:
        if name in (">", "@>"):
            return Interval(column, low=self._bound(column, value))
        if name in ("=<", "@=<"):
            return Interval(column, high=self._bound(column, value))
        codes = self._codes(column, split_list(value)[0] if name == "memberchk" else [value])
        return NoneOf(column, codes) if name == "\\==" else OneOf(column, codes)

    def _bound(self, column: int, value: Term) -> float:
        return cell_number(value, self.words.attributes[column])

    def _codes(self, column: int, values: Iterable[Term]) -> frozenset[int]:
        attribute, texts = self.words.attributes[column], list(map(str, values))
        if attribute.is_numeric or not all(text in attribute.codes for text in texts):
            raise Unrecognised
        return frozenset(attribute.codes[text] for text in texts)


def class_code(term: Term, words: Vocabulary) -> int:
    """Return the class that a term names."""
    if str(term) not in words.target.codes:
        raise Unrecognised
    return words.target.codes[str(term)]
