"""Finds out which examples each of a model's rules covers."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ilp.data.names import spell
from ilp.data.tables.table import Table
from ilp.errors import IlpError
from ilp.learn.arrays import Ints, grouped
from ilp.learn.model import Model, Warn
from ilp.learn.model_relational import RelationalModel
from ilp.learn.tabular.conditions import describe
from ilp.learn.tabular.listing import one_line
from ilp.learn.tabular.model import TableModel
from ilp.learn.tabular.rules import DecisionList, VotingSet
from ilp.learn.trees.hypothesis import DecisionTree
from ilp.learn.trees.paths import paths
from ilp.logic.clauses import Clause
from ilp.logic.terms import Indicator, Term, indicator
from ilp.show.pictures.coverage import Covered, Examples, counts_picture, coverage_picture
from ilp.show.pictures.picture import Picture
from ilp.show.report.atoms import AtomSurvey
from ilp.syntax.writer import format_clause, write_term

_NUMBER = r"(\d{1,16}(?:\.\d+)?(?:e[-+]\d\d?)?)"
_COUNTED = re.compile(
    rf"(?m)^([^%\n].*\.)  % {_NUMBER} (?:pos, {_NUMBER} neg|of {_NUMBER}(?:; .*)?|rows)\r?$"
)
_SIDES = ("positive", "negative", "unlabelled")


def of_table_model(model: TableModel, most: int | None, data: Any, warn: Warn) -> Iterator[Picture]:
    """Picture the rules on some data, or else on their training rows, or else by their comments."""
    hypothesis, texts, name = model.hypothesis, _rule_texts(model), model.words.target.name
    title = f"What each rule for {name} covers"
    if is_clustering := model.method == "cluster/2" and isinstance(hypothesis, DecisionList):
        title, texts = "The rows of each cluster", [f"cluster {each}" for each in texts[:-1]]
    if data is None and model.training is None:
        yield from _from_comments(model, title, texts, ("rows", "") if not model.classes else None, most)
        return
    outcome = None if data is None else model.apply(data, explain=hypothesis is None, on_warning=warn)
    table = outcome.table if outcome else model.training
    assert table is not None
    if not len(table):
        raise IlpError("the data has no rows to picture")
    if hypothesis is None:
        assert outcome and outcome.fired is not None
        rows = grouped(outcome.fired, len(texts))
    else:
        plain = replace(table, target=model.words.target)
        rows = hypothesis.coverage(plain) or grouped(hypothesis.fired(plain), len(texts))
    rules, examples = list(map(Covered, texts, rows, map(one_line, model.program.rules))), _examples(table)
    if is_clustering and not outcome:
        examples = examples._replace(labels=[f"cluster {each}" for each in examples.labels])
    yield coverage_picture(title, rules, examples, most)


def of_relational_model(model: RelationalModel, most: int | None, data: Any, warn: Warn) -> Iterator[Picture]:
    """Picture the clauses of each target likewise."""
    if data is not None:
        survey = AtomSurvey.of_data(model, data, warn)
        if not survey.examples:
            raise IlpError("the data has no examples to picture")
        yield _of_atoms(model.targets, model.clauses, survey.examples, survey.covered, most)
    elif model.training is None:
        yield from _from_comments(model, _title(model.targets), [], ("positive", "negative"), most)
    else:
        for (task, induction), coverage in zip(model.training, model.coverage, strict=True):
            atoms, run = [*task.positives, *induction.negatives], sorted(coverage.provers)
            covered: list[list[int]] = [[] for _ in induction.clauses]
            for example, place in enumerate(run):
                for clause in coverage.provers[place]:
                    covered[clause].append(example)
            if examples := [(atoms[each], each < len(task.positives)) for each in run]:
                yield _of_atoms([task.target], induction.clauses, examples, covered, most)


def _title(targets: Sequence[Indicator]) -> str:
    return f"What each clause of {', '.join(map(spell, targets))} covers"


def _of_atoms(
    targets: Sequence[Indicator],
    clauses: Sequence[Clause],
    examples: Sequence[tuple[Term, bool | None]],
    covered: Sequence[Sequence[int] | Ints],
    most: int | None,
) -> Picture:
    rules = [
        Covered(format_clause(clause, one_line=True), np.array(own, np.int64))
        for clause, own in zip(clauses, covered, strict=True)
        if indicator(clause.head) in targets
    ]
    sides = np.array([2 if label is None else int(not label) for _, label in examples])
    named = Examples(_SIDES, sides, lambda each: write_term(examples[each][0], max_depth=12))
    return coverage_picture(_title(targets), rules, named, most)


def _rule_texts(model: TableModel) -> list[str]:
    """Write each rule as its conditions and its class, or failing that as its clause."""
    hypothesis, words = model.hypothesis, model.words
    if isinstance(hypothesis, DecisionList | VotingSet):
        rules = [(each.conditions, words.target.values[each.label]) for each in hypothesis.rules]
    elif isinstance(hypothesis, DecisionTree):
        outcomes, values = hypothesis.outcomes.tolist(), words.target.values
        rules = [
            (path, values[outcomes[at]] if values else f"{outcomes[at]:.6g}")
            for at, path in paths(hypothesis)
        ]
    else:
        return list(map(one_line, model.program.rules))
    return [
        f"{label} if {describe(tests, words.attributes)}" if tests else f"otherwise {label}"
        for tests, label in rules
    ]


def _examples(table: Table) -> Examples:
    def name(row: int) -> str:
        return f"row {table.numbers[row]}"

    if table.target.is_numeric:
        return Examples(["rows"], np.zeros(len(table), np.int64), name)
    labels = [*table.target.values, "unlabelled"]
    return Examples(labels, table.classes.astype(np.int64) % len(labels), name)


def counts_in_comments(model: Model) -> list[tuple[str, float, float]]:
    """Return each rule as the model's text has it, with the examples that it gets right and wrong."""
    return [
        (text, float(right), max(float(total) - float(right), 0) if total else float(wrong or 0))
        for text, right, wrong, total in _COUNTED.findall(model.text)
    ]


def _from_comments(
    model: Model, title: str, texts: Sequence[str], keys: tuple[str, str] | None, most: int | None
) -> Iterator[Picture]:
    rules = counts_in_comments(model)
    if isinstance(model, TableModel) and len(rules) == len(model.program.rules):
        rules = [(text, right, wrong) for text, (_, right, wrong) in zip(texts, rules, strict=False)]
    if rules:
        yield counts_picture(title, rules, keys or ("of its class", "of another"), most)
