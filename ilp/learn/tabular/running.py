"""Predicts by running a model's clauses on the engine, row by row."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from ilp.data.tables.export import load_facts
from ilp.data.tables.table import Table
from ilp.data.tables.vocabulary import Vocabulary
from ilp.engine.engine import Engine
from ilp.engine.limits import Limits
from ilp.engine.outcome import Outcome
from ilp.errors import InputError
from ilp.learn.arrays import Ints
from ilp.logic.clauses import Clause
from ilp.logic.terms import Indicator, Struct, Term, arguments

PROOF = Limits(inferences=50_000_000)  # for each row
_FIRED = Indicator("$fired", 3)


class Run(NamedTuple):
    """What a program answers: for each row an index into `labels`, or -1 if it gives no class."""

    labels: list[Term]
    chosen: Ints
    fired: Ints  # the first rule that gives that class, or -1


def run(
    text: str, file: str, words: Vocabulary, table: Table, columns: Iterable[int], rules: Sequence[Clause]
) -> Run:
    """Ask a program for the first class of each row, and which of `rules` gave it."""
    engine = Engine(sandbox=True)
    load_facts(engine, table, words.predicates, columns)
    engine.consult_text(text, file)
    for number, rule in enumerate(rules):
        engine.add_clause(Clause(Struct(_FIRED.name, (*arguments(rule.head), number)), rule.body).to_term())
    target = Indicator(words.target_predicate, 2)
    labels: dict[int, int] = {}
    chosen, fired = np.full(len(table), -1), np.full(len(table), -1)
    for place, row in enumerate(table.numbers.tolist()):
        answers = engine.answers(target, [engine.code(row), 0], PROOF, 1)
        if answers.rows and (label := answers.rows[0][1]):
            chosen[place] = labels.setdefault(label, len(labels))
            if rules and (found := engine.answers(_FIRED, [engine.code(row), label, 0], PROOF, 1).rows):
                fired[place] = engine.term(found[0][2])
        elif answers.outcome in (Outcome.ERROR, Outcome.OVER_BUDGET):
            cause = answers.error or f"it takes over {PROOF.inferences:,} inferences"
            raise InputError(f"the model goes wrong on row {row}: {cause}", file)
    return Run(list(map(engine.term, labels)), chosen, fired)
