"""The survey of a table's model."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from operator import ne

import numpy as np

from ilp.data.tables.export import load_facts
from ilp.data.tables.table import Attribute, Table, known
from ilp.data.tables.values import spell_number, value_term
from ilp.data.tables.vocabulary import CLASS
from ilp.engine.engine import Engine
from ilp.learn.arrays import Floats, grouped
from ilp.learn.model import Warn
from ilp.learn.tabular.listing import mentioned
from ilp.learn.tabular.model import TableModel
from ilp.learn.tabular.rules import DecisionList
from ilp.learn.trees.hypothesis import DecisionTree
from ilp.logic.terms import Struct
from ilp.show.accounts import Grid, Row
from ilp.show.evaluation import label_text
from ilp.show.report.page import Block, Facts, left_out
from ilp.show.report.survey import MODEL_FILE, Case, Survey, spaced

_MOST_LISTED = 8  # columns, in a list of rows
_MOST_CLASSES = 4  # whose probabilities are shown
_MOST_COLUMNS = 60  # of a row on its own


class RowSurvey(Survey):
    """Rows, each with the class that the model gives it and, if `is_labelled`, with its own."""

    noun = "row"

    def __init__(self, model: TableModel, table: Table, is_labelled: bool, warn: Warn) -> None:
        self.model, self.total, self.is_labelled = model, len(table), is_labelled
        outcome = model.outcome(table.take(spaced(len(table))), True, warn)
        self.rows, self.labels, self.expected = outcome.table, outcome.labels, outcome.expected
        judged = known(self.rows.classes) & (is_labelled and not table.target.is_numeric)
        self.judged, self.wrong = int(judged.sum()), judged & list(map(ne, self.labels, self.expected))
        self._plain = replace(self.rows, target=model.words.target)
        coverage = model.hypothesis and model.hypothesis.coverage(self._plain)
        assert outcome.fired is not None
        count = len(model.program.rules)
        coverage = coverage or grouped(outcome.fired, count)
        self.covered = [*coverage, *[np.empty(0, np.int64)] * count][:count]
        self._fired = outcome.fired if isinstance(model.hypothesis, DecisionList | DecisionTree) else None
        self._needed = mentioned(model.clauses, model.words)

    def cases(self, examples: Sequence[int]) -> list[Case]:
        hypothesis, chances = self.model.hypothesis, np.empty((len(examples), 0))
        if hypothesis and self.is_labelled and not self.rows.target.is_numeric:
            chances = hypothesis.probabilities(self._plain.take(np.array(examples, np.int64)))
        return list(map(self._case, examples, chances))

    def _case(self, example: int, chances: Floats) -> Case:
        number, words = int(self.rows.numbers[example]), self.model.words
        said, true = self._classes(example)
        columns = self._columns(self._needed, _MOST_COLUMNS)
        cells = [(self.rows.attributes[each].name, self._cell(each, example)) for each in columns]
        verdict = f"{words.target.name}: {said}"
        if self.wrong[example]:
            verdict = f"{true}, but the model says {said}"
        elif self.is_labelled and self.expected[example] is not None:
            verdict = (
                f"{true}, estimated at {said}" if words.target.is_numeric else f"{true}, as the model says"
            )
        goals = [Struct(words.target_predicate, (number, CLASS))]
        if self.wrong[example]:
            goals.append(Struct(words.target_predicate, (number, value_term(true))))
        blocks: list[Block] = [
            Facts(cells),
            *left_out(len(cells), len(self.rows.columns), "columns", "those it uses first"),
        ]
        likely = [
            each for each in np.argsort(-chances, kind="stable")[:_MOST_CLASSES] if chances[each] >= 5e-5
        ]
        if len(likely) > 1:
            rows = [Row((words.target.values[each], f"{chances[each]:.4f}")) for each in likely]
            blocks.append(Grid((words.target.name, "probability"), rows, "probability"))
        summary = f"row {number}: {', '.join(value for _, value in cells[:_MOST_LISTED])}"
        rule = None if self._fired is None else int(self._fired[example])
        return Case(f"row {number}", summary, verdict, blocks, goals, rule)

    def table(self, rule: int, examples: Sequence[int]) -> list[Sequence[str]]:
        columns = self._columns(mentioned([self.model.program.rules[rule]], self.model.words), _MOST_LISTED)
        names = [self.rows.attributes[each].name for each in columns]
        lines: list[Sequence[str]] = [["", *names, self.rows.target.name, *["predicted"] * self.is_labelled]]
        for example in examples:
            said, true = self._classes(example)
            cells = [self._cell(each, example) for each in columns]
            lines.append([f"row {self.rows.numbers[example]}", *cells, *[true] * self.is_labelled, said])
        return lines

    @contextmanager
    def loaded(self, examples: Sequence[int]) -> Iterator[Engine]:
        engine, rows = Engine(sandbox=True), self.rows.take(np.array(examples, np.int64))
        load_facts(engine, rows, self.model.words.predicates, self._needed)
        engine.consult_text(self.model.text, MODEL_FILE)
        yield engine

    def _columns(self, preferred: Sequence[int], most: int) -> list[int]:
        return sorted(list(dict.fromkeys([*preferred, *range(len(self.rows.columns))]))[:most])

    def _cell(self, column: int, example: int) -> str:
        return _spelled(self.rows.attributes[column], float(self.rows.columns[column][example]))

    def _classes(self, example: int) -> tuple[str, str]:
        """Return what the model says of a row, and what the table does."""
        label, target = self.labels[example], self.rows.target
        said = "nothing" if label is None else f"{label:.6g}" if target.is_numeric else label_text(label)
        return said, _spelled(target, float(self.rows.classes[example]))


def _spelled(attribute: Attribute, cell: float) -> str:
    if attribute.is_numeric:
        return "?" if math.isnan(cell) else spell_number(cell, attribute.kind)
    return "?" if cell < 0 else attribute.values[int(cell)]
