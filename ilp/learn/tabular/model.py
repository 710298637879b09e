"""The model of a table: clauses that give each row a class."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from ilp.collector import building
from ilp.data.tables.columns import some
from ilp.data.tables.export import facts_text
from ilp.data.tables.options import reading_of
from ilp.data.tables.reading import read_like
from ilp.data.tables.sheet import counted
from ilp.data.tables.table import Attribute, Table
from ilp.data.tables.values import python_label
from ilp.errors import IlpError, python_warning
from ilp.learn.arrays import Floats, Ints
from ilp.learn.model import FORMAT, Model, Prediction, Warn
from ilp.learn.tabular.fitting import Fitted
from ilp.learn.tabular.hypothesis import Hypothesis, Program
from ilp.learn.tabular.listing import Listing, mentioned, one_line
from ilp.logic.clauses import Clause
from ilp.logic.terms import String, Term
from ilp.syntax.writer import write_term
lazy from ilp.learn.tabular.loading import Loaded, load_program
lazy from ilp.learn.tabular.running import run


class RuleReport(NamedTuple):
    """A rule, and the training rows on which it has a say; a loaded model has these only in its comments."""

    clause: Clause
    label: object = None
    counts: Mapping[object, float] | None = None  # the weight of each class among its rows
    rows: Sequence[int] | None = None


@dataclass(frozen=True)
class Outcome:
    """A model's predictions for a table."""

    table: Table
    labels: list[object]  # None where an edited model gives no class
    fired: Ints | None  # into the model's rules, or -1

    @cached_property
    def expected(self) -> list[object]:
        """The table's own labels, with None where it has none."""
        return _labels(self.table.target, self.table.classes)


class TableModel(Model):
    """Gives each row a class, or a number. `hypothesis` does what its clauses do, a column at a time."""

    training: Table | None = None

    def __init__(self, source: Listing | Loaded, trace: Sequence[object] = (), file: str = "") -> None:
        super().__init__(trace, file)
        self._source = source
        self.words = source.words
        self.hypothesis: Hypothesis | None = source.hypothesis

    @classmethod
    def learned(
        cls, fitted: Fitted, method: str, settings: Mapping[str, object], training: Table | None = None
    ) -> TableModel:
        """Return the model of what a method has learned."""
        model = cls(Listing(fitted, method, settings), fitted.learned.steps)
        model.training = training
        return model

    @classmethod
    def read(cls, text: str, file: str) -> TableModel:
        """Load a saved model, which predicts as its clauses now stand."""
        with building():
            return cls(load_program(text, file), file=file)

    @cached_property
    def text(self) -> str:  # type: ignore[override]
        """The text of its file."""
        return self._source.text

    @property
    def program(self) -> Program:
        """Its clauses, by their part."""
        return self._source.program

    @cached_property
    def clauses(self) -> tuple[Clause, ...]:  # type: ignore[override]
        """Its clauses, in order."""
        return tuple(chain.from_iterable(self.program))

    @property
    def stopped(self) -> list[str]:
        if not isinstance(self._source, Listing):
            return super().stopped
        return list(filter(None, [self._source.fitted.learned.stopped]))

    @property
    def classes(self) -> list[object]:
        """The classes, in the order of the columns of `probabilities`."""
        return [python_label(value, self.words.target.holds) for value in self.words.target.values]

    @property
    def size(self) -> int:
        """How many rules it has, the default included; for an ensemble, its members'."""
        return self.hypothesis.size(self.words) if self.hypothesis else len(self.program.rules)

    @cached_property
    def rules(self) -> list[RuleReport]:
        """The clauses of `<target>_rule`, the default included."""
        classes, reports = self.classes, [RuleReport(clause) for clause in self.program.rules]
        tallies = self._source.fitted.assess().tallies if isinstance(self._source, Listing) else []
        if tallies:
            reports = [each._replace(counts={}, rows=()) for each in reports]
        for number, (rows, _, counts, label) in enumerate(tallies[: len(reports)]):
            weights = None if counts is None else {classes[k]: n for k, n in enumerate(counts.tolist()) if n}
            named = None if label is None else classes[label]
            reports[number] = RuleReport(reports[number].clause, named, weights, tuple(rows.tolist()))
        return reports

    def predict(self, data: Any, **options: Any) -> list[object]:
        """Return each row's label, as it stands in the table; the options say how to read the data."""
        return self.apply(data, **options).labels

    def explain(self, data: Any, **options: Any) -> list[Prediction]:
        """Return each row's number, its label, the rule that did most to give it, and its own label."""
        outcome = self.apply(data, explain=True, **options)
        rules = [*self.program.rules, None]
        fired = [] if outcome.fired is None else map(rules.__getitem__, outcome.fired.tolist())
        numbers = outcome.table.numbers.tolist()
        with building():
            return list(map(Prediction, numbers, outcome.labels, fired, outcome.expected))

    def probabilities(self, data: Any, **options: Any) -> Floats:
        """Return each row's probability of each of `classes`; the predicted class has the highest."""
        return self.probabilities_of(self.apply(data, **options))

    def probabilities_of(self, outcome: Outcome) -> Floats:
        """Return the probabilities behind some predictions; where the engine ran, they are 0 or 1."""
        target = self.words.target
        if target.is_numeric:
            raise IlpError(f"{target.name} is a number, so there are no classes to give probabilities of")
        if self.hypothesis is not None:
            return self.hypothesis.probabilities(replace(outcome.table, target=target))
        classes = [python_label(value, outcome.table.target.holds) for value in target.values]
        return np.array([[label == each for each in classes] for label in outcome.labels], np.float64)

    def apply(
        self, data: Any, *, explain: bool = False, on_warning: Warn | None = None, **options: Any
    ) -> Outcome:
        """Read some data and predict it."""
        warn = on_warning or python_warning
        return self.outcome(self.to_predict(data, options, warn), explain, warn)

    def to_predict(self, data: Any, options: Mapping[str, Any], warn: Warn) -> Table:
        """Read some data with the model's types, and warn of values that it has never seen."""
        table = self.table_of(data, options, warn)
        for note in self._unseen(table):
            warn(note)
        return table

    def outcome(self, table: Table, explain: bool, warn: Warn) -> Outcome:
        """Predict rows that already have the model's columns."""
        if self.hypothesis is None:
            return self._run(table, explain, warn)
        plain = replace(table, target=self.words.target)
        labels = _labels(table.target, self.hypothesis.predict(plain))
        return Outcome(table, labels, self.hypothesis.fired(plain) if explain else None)

    def facts(self, data: Any, *, on_warning: Warn | None = None, **options: Any) -> str:
        """Return a table as the program to consult together with this one, read with the model's types."""
        return facts_text(self.table_of(data, options, on_warning or python_warning), self.words.predicates)

    def summary(self) -> Mapping[str, object]:
        """Return the program, its columns, and each rule's counts and rows if it was just learned."""
        return {
            "format": FORMAT,
            "method": self.method,
            "targets": self.header.get("target"),
            "settings": self.settings,
            "stopped": next(iter(self.stopped), None),
            "program": self.text,
            "classes": self.classes,
            "columns": [
                {"name": each.name, "predicate": predicate, "type": each.kind}
                for each, predicate in zip(self.words.attributes, self.words.predicates, strict=True)
            ],
            "clauses": [{"clause": one_line(clause)} for clause in self.clauses],
            "rules": [{**each._asdict(), "clause": one_line(each.clause)} for each in self.rules],
        }

    @cached_property
    def _needed(self) -> list[int]:
        defined = {getattr(clause.head, "name", None) for clause in self.program.support}
        return [
            each for each in mentioned(self.clauses, self.words) if self.words.predicates[each] not in defined
        ]

    def _needs(self, column: int) -> bool:
        return column in self._needed

    def table_of(self, data: Any, options: Mapping[str, Any], warn: Warn) -> Table:
        """Read some data with the model's types."""
        if options.get("examples") is not None:
            raise IlpError("a table's model predicts the rows of a table, and takes no examples")
        reading = reading_of({name: value for name, value in options.items() if name != "examples"})
        if reading.types or reading.ignore or reading.keep or reading.weight:
            raise IlpError("a model knows its columns, so types, ignore, keep and weight do not apply")
        table = read_like(data, self.words.attributes, self.words.target, reading, self._needs)
        for note in table.notes:
            warn(note)
        return table

    def _unseen(self, table: Table) -> Iterable[str]:
        for column, (seen, now) in enumerate(zip(self.words.attributes, table.attributes, strict=True)):
            if (
                (new := now.values[len(seen.values) :])
                and self._source.listed[column]
                and self._needs(column)
            ):
                yield f"{seen.name} has {counted(len(new), 'value')} never seen in training: {some(new, 5)}"

    def _run(self, table: Table, explain: bool, warn: Warn) -> Outcome:
        columns, rules = mentioned(self.clauses, self.words), self.program.rules if explain else ()
        found = run(self.text, self.file, self.words, table, columns, rules)
        if undecided := int(np.count_nonzero(found.chosen < 0)):
            warn(f"the model gives no class to {counted(undecided, 'row')}")
        labels = [*(_from_term(term, table.target) for term in found.labels), None]
        return Outcome(
            table, [labels[each] for each in found.chosen.tolist()], found.fired if explain else None
        )


def _labels(target: Attribute, cells: Any) -> list[object]:
    if target.is_numeric:
        return [None if math.isnan(number) else number for number in cells.tolist()]
    labels = np.array([*(python_label(value, target.holds) for value in target.values), None], object)
    found: list[object] = labels[cells].tolist()
    return found


def _from_term(term: Term, target: Attribute) -> object:
    if target.is_numeric and isinstance(term, int | float):
        return float(term)
    text = term if isinstance(term, str) else term.text if isinstance(term, String) else write_term(term)
    return python_label(text, target.holds)
