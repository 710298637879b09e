"""The two kinds of file that hold cases: one of `case/3` facts, and a model of `knn`, `ibl` or `cbr`."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ilp.data.files import with_encoding
from ilp.data.tables.declarations import declare
from ilp.data.tables.table import MISSING, Attribute, Table
from ilp.data.tables.values import value_term
from ilp.engine.engine import Engine
from ilp.errors import IlpError, InputError
from ilp.learn.cases.adaptation import problem_term
from ilp.learn.cases.cells import case_cells
from ilp.learn.cases.metric import Metric
from ilp.learn.cases.neighbours import Neighbours
from ilp.learn.model import Header
from ilp.learn.tabular.fitting import Fitted
from ilp.learn.tabular.hypothesis import Learned
from ilp.learn.tabular.model import TableModel
from ilp.learn.tabular.schema import with_values
from ilp.learn.tabular.spelling import Unrecognised, cell_number
from ilp.logic.terms import NIL, Indicator, Struct, Term, Var, arguments, is_ground, split_list
from ilp.syntax.reader import read_term
from ilp.syntax.writer import format_clause, write_term

FORMAT = 1

type Problem = Mapping[str, Term]

_ENCODING = re.compile(r"^:- *encoding\(\w+\)\.\s*", re.MULTILINE)
_SCATTERED = re.compile(r"^:- *discontiguous\b[^.%]*\bcase/3", re.MULTILINE)
_END = re.compile(r"^end_of_file\.|\Z", re.MULTILINE)
_VERSION = re.compile(r"^case_base_format\((\d{1,9})\)\.", re.MULTILINE)


class Case(NamedTuple):
    """A problem that was solved."""

    id: Term
    problem: Problem
    solution: Term

    def term(self) -> Struct:
        """Return it as rules see it."""
        return Struct("case", (self.id, problem_term(self.problem.items()), self.solution))


class Shelf(ABC):
    """A file's cases, in the order in which they win ties, and a sandbox that has its rules."""

    text: str
    cases: list[Case]
    engine: Engine

    @abstractmethod
    def measured(self) -> Neighbours:
        """Return the cases as a table, with their metric."""

    @abstractmethod
    def add(self, case: Case) -> None:
        """Put a case in front of the others, and into `text`."""

    def written(self, case: Case) -> str:
        """Return a case as a fact; one that would not read back the same would spoil the file."""
        line = format_clause(case.term(), self.engine.syntax.operators, one_line=True)
        with suppress(InputError):
            if read_term(line, self.engine.syntax).term == case.term():
                return line
        raise IlpError(
            f"this case would not read back as it is; is its text in the locale's encoding? {line}"
        )

    def normal(self, problem: Problem) -> Problem:
        """Return a problem with its values written as those of the cases are."""
        return problem


def open_shelf(path: Path, text: str) -> Shelf:
    """Read either kind of file, whose text is empty if it is yet to be made."""
    return (ModelShelf if Header.read(text, str(path)).kind == "table" else FactShelf)(path, text)


class FactShelf(Shelf):
    """`case(Id, [Name=Value, ...], Solution)` and `attribute(Name, Type, Weight)`; later cases win ties."""

    def __init__(self, path: Path, text: str) -> None:
        self.text, self.file, self.engine = text, str(path), Engine(sandbox=True)
        if (found := _VERSION.search(text)) and int(found[1]) > FORMAT:
            cause = f"this case base has format {found[1]}, and this ilp reads format {FORMAT}; upgrade ilp"
            raise InputError(cause, self.file, text.count("\n", 0, found.start()) + 1)
        if text:
            self.engine.consult(path)
        for each in self.engine.predicates():
            if each.name in ("case", "attribute") and Indicator(each.name, 3) not in self.engine.predicates():
                raise InputError(f"{each.name} takes 3 arguments, not {each.arity}", self.file)
        self.declared: dict[str, Attribute] = {}
        self.weights: dict[str, float] = {}
        for parts, line in self._facts("attribute"):
            self._declare(parts, line)
        self.cases = [self._case(*each) for each in self._facts("case")][::-1]
        self._measured: Neighbours | None = None

    def measured(self) -> Neighbours:
        if self._measured is None:
            problems = [each.problem for each in self.cases]
            names = dict.fromkeys([*self.declared, *(name for each in problems[::-1] for name in each)])
            attributes = [self.declared.get(name) or _inferred(name, problems) for name in names]
            table = as_table(problems, attributes)
            self._measured = Neighbours(table, Metric.of(table, self.weights, "range", squared=False))
        return self._measured

    def add(self, case: Case) -> None:
        as_table([case.problem], self.measured().cases.attributes)  # refuses a value of the wrong type
        line = self.written(case)
        before, after = _END.split(text := _ENCODING.sub("", self.text), maxsplit=1)
        if not _VERSION.search(text):
            before = f"case_base_format({FORMAT}).\n{before}"
        if not _SCATTERED.search(text):
            before = f":- discontiguous case/3.\n{before}"
        self.text = with_encoding(f"{before.rstrip()}\n{line}\n{after and 'end_of_file.' + after}")
        self.engine.add_clause(case.term())
        self.cases.insert(0, case)
        self._measured = None

    def _facts(self, name: str) -> list[tuple[tuple[Term, ...], int]]:
        predicate, facts = Indicator(name, 3), []
        for head, body, file, line in (
            self.engine.clauses(predicate) if predicate in self.engine.predicates() else ()
        ):
            if body != "true" or not is_ground(head):
                raise InputError(f"each {name} must be a fact without variables", file or self.file, line)
            facts.append((arguments(head), line))
        return facts

    def _declare(self, parts: Sequence[Term], line: int) -> None:
        match parts:
            case (str() as name, kind, int() | float() as weight) if 0 <= weight <= 1e12:
                self.weights[name] = weight
            case _:
                raise InputError(
                    "write attribute(Name, Type, Weight), with a weight of 0 or more", self.file, line
                )
        match kind:
            case "number" | "nominal" | "date":
                self.declared[name] = declare(name, "real" if kind == "number" else str(kind))
            case Struct("ordinal", (values,)) if (items := split_list(values))[1] == NIL:
                self.declared[name] = Attribute(name, "ordinal", tuple(dict.fromkeys(map(_text, items[0]))))
            case Struct("hierarchy", (links,)) if pairs := _pairs(links, "-"):
                parents = {_text(child): _text(parent) for child, parent in pairs}
                self.declared[name] = Attribute(name, "hierarchical", tuple(parents), tuple(parents.items()))
            case _:
                types = "number, nominal, date, ordinal([Low, ..., High]) or hierarchy([Child-Parent, ...])"
                raise InputError(f"the type of {name} must be {types}", self.file, line)

    def _case(self, parts: Sequence[Term], line: int) -> Case:
        pairs = _pairs(parts[1], "=")
        problem = {name: value for name, value in pairs or () if isinstance(name, str)}
        if pairs is None or len(problem) < len(pairs):
            raise InputError("a problem must be a list of Name=Value, with each name once", self.file, line)
        try:
            for name in problem.keys() & self.declared.keys():
                _check(problem[name], self.declared[name])
        except IlpError as error:
            raise InputError(str(error), self.file, line) from None
        return Case(parts[0], problem, parts[2])


class ModelShelf(Shelf):
    """A table's model, whose solutions are its classes. It is written afresh when a case is added."""

    def __init__(self, path: Path, text: str) -> None:
        self.model = TableModel.read(text, str(path))
        if not isinstance(self.model.hypothesis, Neighbours):
            raise InputError(
                "this model is not one of knn, ibl or cbr, or its clauses were edited", str(path)
            )
        self.text, self.neighbours = text, self.model.hypothesis
        table, adaptation = self.neighbours.cases, self.neighbours.adaptation
        self.engine = adaptation.engine() if adaptation else Engine(sandbox=True)
        names = [each.name for each in table.attributes]
        rows = zip(
            table.numbers.tolist(), case_cells(table, range(len(names))), table.classes.tolist(), strict=True
        )
        self.cases = [
            Case(
                number,
                {name: cell for name, cell in zip(names, cells, strict=True) if not isinstance(cell, Var)},
                self.model.words.label(label),
            )
            for number, cells, label in rows
        ]

    def measured(self) -> Neighbours:
        return self.neighbours

    def normal(self, problem: Problem) -> Problem:
        discrete = [each.name for each in self.neighbours.cases.attributes if not each.is_numeric]
        return {**problem, **{name: value_term(_text(problem[name])) for name in discrete if name in problem}}

    def add(self, case: Case) -> None:
        self.written(case)
        old, label = self.neighbours.cases, _text(case.solution)
        if unknown := [name for name in case.problem if all(name != each.name for each in old.attributes)]:
            raise IlpError(f"this model has no attribute {unknown[0]}")
        new, target = as_table([case.problem], old.attributes), with_values(old.target, [label])
        attributes = tuple(map(_widened, new.attributes))
        table = Table(
            attributes,
            tuple(map(np.concatenate, zip(new.columns, old.columns, strict=True))),
            _widened(target),
            np.insert(old.classes, 0, target.codes[label]),
            np.insert(old.weights, 0, 1),
            np.insert(old.numbers, 0, int(str(case.id))),
        )
        metric = replace(self.neighbours.metric, attributes=attributes)
        self.neighbours = replace(self.neighbours, cases=table, metric=metric)
        fitted = Fitted(Learned(self.neighbours), table)
        self.text = TableModel.learned(fitted, self.model.method or "cbr", self.model.settings).text
        self.cases.insert(0, case._replace(solution=value_term(label)))


def as_table(problems: Sequence[Problem], attributes: Sequence[Attribute]) -> Table:
    """Return problems as rows, with their new values added to the attributes."""
    grown: list[Attribute] = []
    columns: list[Any] = []
    for attribute in attributes:
        terms = [each.get(attribute.name) for each in problems]
        cells = [None if each is None else _check(each, attribute) for each in terms]
        attribute = with_values(attribute, (each for each in cells if isinstance(each, str)))
        grown.append(attribute)
        if attribute.is_numeric:
            columns.append(np.array(cells, np.float64))
        else:
            columns.append([MISSING if each is None else attribute.codes[str(each)] for each in cells])
    return Table.of(grown, columns, Attribute("solution", values=("",)), [0] * len(problems))


def _check(term: Term, attribute: Attribute) -> float | str:
    """Return a value as a number or as text, if it is of an attribute's type."""
    if not attribute.is_numeric:
        if attribute.kind == "ordinal" and _text(term) not in attribute.codes:
            raise IlpError(f"{attribute.name} is one of {', '.join(attribute.values)}, not {_text(term)}")
        return _text(term)
    try:
        return cell_number(term, attribute)
    except Unrecognised:
        wanted = "a date such as '2024-12-31'" if attribute.kind == "date" else "a number"
        raise IlpError(f"{attribute.name} is {wanted}, not {write_term(term)}") from None


def _inferred(name: str, problems: Sequence[Problem]) -> Attribute:
    is_numeric = all(isinstance(each[name], int | float) for each in problems if name in each)
    return Attribute(name, "real" if is_numeric else "nominal")


def _widened(attribute: Attribute) -> Attribute:
    return (
        replace(attribute, kind="nominal")
        if attribute.kind == "binary" and len(attribute.values) > 2
        else attribute
    )


def _pairs(term: Term, operator: str) -> list[tuple[Term, ...]] | None:
    items, end = split_list(term)
    pairs = [
        each.args
        for each in items
        if isinstance(each, Struct) and (each.name, len(each.args)) == (operator, 2)
    ]
    return pairs if end == NIL and len(pairs) == len(items) else None


def _text(term: Term) -> str:
    return term if isinstance(term, str) else write_term(term)
