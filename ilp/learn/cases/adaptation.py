"""Adaptation rules: `adapt(Problem, case(Id, Solved, Old), New)`, where a problem is a list of Name=Value.

They are other people's programs, so they run in the sandbox and under a budget, and leave nothing behind.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ilp.data.names import spell
from ilp.data.tables.table import Table
from ilp.data.tables.values import value_term
from ilp.engine.engine import Engine
from ilp.engine.limits import Limits
from ilp.engine.outcome import Outcome
from ilp.errors import IlpError, InputError
from ilp.learn.arrays import Ints
from ilp.learn.cases.cells import case_cells
from ilp.logic.clauses import Clause
from ilp.logic.terms import Indicator, Struct, Term, Var, key, make_list
from ilp.syntax.reader import read_term
from ilp.syntax.sentences import FactRun, Sentence
from ilp.syntax.source import read_text
from ilp.syntax.writer import format_clause, write_term

ADAPT = Indicator("adapt", 3)
BUDGET = Limits(inferences=10_000_000)


def problem_term(pairs: Iterable[tuple[str, Term]]) -> Term:
    """Return a problem as rules see it, without its missing values."""
    return make_list(Struct("=", pair) for pair in pairs if not isinstance(pair[1], Var))


def first_answer(engine: Engine, predicate: Indicator, given: Sequence[Term]) -> Term | None:
    """Return the last argument of a predicate's first answer, or None if it has no answer or no clause."""
    if predicate not in engine.predicates():
        return None
    answers = engine.answers(predicate, [*map(engine.code, given), 0], BUDGET, 1)
    if answers.rows and answers.rows[0][-1]:
        return engine.term(answers.rows[0][-1])
    if answers.rows or answers.outcome in (Outcome.ERROR, Outcome.OVER_BUDGET):
        cause = (
            "its answer is not ground" if answers.rows else f"it takes over {BUDGET.inferences:,} inferences"
        )
        raise IlpError(f"{spell(predicate)} goes wrong on {write_term(given[0])}: {answers.error or cause}")
    return None


@dataclass(frozen=True)
class Adaptation:
    """The rules of a table's model, and the columns that they see."""

    clauses: tuple[Clause, ...]
    columns: tuple[int, ...]

    @staticmethod
    def read(file: str, columns: Iterable[int], reserved: Collection[str]) -> Adaptation:
        """Read a file of rules, which are to be copied into a model."""
        engine = Engine(sandbox=True)

        def refuse_directives(item: Sentence | FactRun, _: str) -> bool:
            match item.term if isinstance(item, Sentence) else None:
                case Struct(":-", (Struct("encoding" | "discontiguous", _),)):
                    pass
                case Struct(":-", (Struct("use_module", (Struct("library", ("lists" | "apply",)),)),)):
                    pass
                case Struct(":-" | "?-", (_,)) if isinstance(item, Sentence):
                    raise InputError("a model holds only clauses, and not this directive", file, item.line)
            return False

        engine.consult_text(read_text(Path(file)), file, divert=refuse_directives)
        predicates = engine.predicates()
        if ADAPT not in predicates:
            raise InputError("it has no adaptation rule, adapt(Problem, case(Id, Solved, Old), New)", file)
        if taken := [each for each in predicates if each.name in reserved]:
            raise InputError(f"the model has its own use for the name of {spell(taken[0])}", file)
        stored = (each for predicate in predicates for each in engine.clauses(predicate))
        clauses = (_with_letters(Struct(":-", (each.head, each.body))) for each in stored)
        return Adaptation(tuple(clauses), tuple(columns))

    def engine(self) -> Engine:
        """Return a sandbox that has the rules."""
        engine = Engine(sandbox=True)
        for clause in self.clauses:
            engine.add_clause(clause.to_term())
        return engine

    def problems(self, table: Table) -> list[Term]:
        """Return each row as a problem."""
        names = [table.attributes[column].name for column in self.columns]
        return [problem_term(zip(names, row, strict=True)) for row in case_cells(table, self.columns)]

    def classes(self, table: Table, cases: Table, places: Ints) -> Ints:
        """Return the class of each row's neighbours, as adapted to that row."""
        reuser = Reuser(self, cases)
        adapted = [
            [reuser.reuse(problem, place) for place in near]
            for problem, near in zip(self.problems(table), places.tolist(), strict=True)
        ]
        return np.array(adapted, np.int64).reshape(places.shape)


class Reuser:
    """Adapts the classes of a table's rows to new problems."""

    def __init__(self, adaptation: Adaptation, cases: Table) -> None:
        self.engine, self.cases, self.solved = adaptation.engine(), cases, adaptation.problems(cases)
        self.labels = list(map(value_term, cases.target.values))
        self.codes = {key(label): code for code, label in enumerate(self.labels)}

    def between(self, row: int, place: int) -> int:
        """Adapt one of the rows to another."""
        return self.reuse(self.solved[row], place)

    def reuse(self, problem: Term, place: int) -> int:
        """Return the class that the first rule to apply gives, or else the case's own."""
        own = int(self.cases.classes[place])
        case = Struct("case", (int(self.cases.numbers[place]), self.solved[place], self.labels[own]))
        if (answer := first_answer(self.engine, ADAPT, [problem, case])) is None:
            return own
        if key(answer) not in self.codes:
            raise IlpError(
                f"adapt/3 answers {write_term(answer)} to {write_term(problem)}, and the classes of"
                f" {self.cases.target.name} are {', '.join(map(write_term, self.labels))}"
            )
        return self.codes[key(answer)]


def _with_letters(term: Term) -> Clause:
    """Name a clause's variables A, B and so on."""
    return Clause.from_term(read_term(format_clause(Clause.from_term(term))).term)
