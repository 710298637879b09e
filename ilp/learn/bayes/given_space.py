"""A space of hypotheses written in Prolog, and their weighted vote as a classifier.

A file has a fact `hypothesis(Name, Prior)` for each, and `predicts(Name, Row, Class)` over the columns.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ilp.data.tables.export import load_facts
from ilp.data.tables.table import MISSING, Table
from ilp.data.tables.vocabulary import Vocabulary
from ilp.engine.engine import Engine
from ilp.engine.outcome import Outcome
from ilp.errors import InputError
from ilp.learn.arrays import Floats, Ints
from ilp.learn.bayes.decision import Bayesian, defining, numbers, smoothed
from ilp.learn.tabular.hypothesis import Program
from ilp.learn.tabular.listing import mentioned
from ilp.learn.tabular.running import PROOF
from ilp.learn.tabular.spelling import Unrecognised
from ilp.learn.tabular.templates import renamed, template
from ilp.learn.watch import Watch
from ilp.logic.clauses import Clause
from ilp.logic.terms import Indicator, Struct, Term, Var, arguments, indicator, is_ground, make_list
from ilp.syntax.reader import read_term
from ilp.syntax.writer import format_clause, write_term

_VOTE = """
    posterior(Row, Posterior) :-
        findall(Class-P, (belief(Name, P), once(predicts(Name, Row, Class))), Votes), classes(Classes),
        findall(Class-Sum,
                (member(Class, Classes), findall(P, member(Class-P, Votes), Ps), sum_list(Ps, Sum)),
                Posterior).
"""
_ROLES = ("posterior", "belief", "predicts", "classes")
_OWN = (("posterior", 2), ("belief", 2), ("classes", 1), ("likeliest", 2))


@dataclass(frozen=True, eq=False)
class Vote(Bayesian):
    """Each hypothesis gives its weight to the first class that it predicts. It runs on the engine."""

    names: tuple[Term, ...]
    weights: Floats
    clauses: tuple[Clause, ...]  # of `<target>_predicts`, and what that calls
    words: Vocabulary
    file: str = "<model>"

    def answers(self, table: Table, watch: Watch | None = None) -> Ints:
        """Return the class that each hypothesis gives each row, or -1."""
        engine, words = Engine(sandbox=True), self.words
        load_facts(engine, table, words.predicates, mentioned(self.clauses, words))
        for clause in self.clauses:
            engine.add_clause(clause.to_term())
        predicts, names = Indicator(words.helper("predicts"), 3), list(map(engine.code, self.names))
        codes = {engine.code(words.label(code)): code for code in range(len(words.target.values))}
        found = np.full((len(names), len(table)), MISSING)
        for place, row in enumerate(table.numbers.tolist()):
            if watch is not None and place and watch.left() <= 0:
                return found[:, :place]
            for number, name in enumerate(names):
                answers = engine.answers(predicts, [name, engine.code(row), 0], PROOF, 1)
                if answers.rows:
                    found[number, place] = codes.get(answers.rows[0][2], MISSING)
                elif answers.outcome in (Outcome.ERROR, Outcome.OVER_BUDGET):
                    cause = answers.error or f"it takes over {PROOF.inferences:,} inferences"
                    raise InputError(f"{self.name(number)} goes wrong on row {row}: {cause}", self.file)
        return found

    def name(self, number: int) -> str:
        """Write a hypothesis's name."""
        return write_term(self.names[number])

    def posterior(self, table: Table) -> Floats:
        answers = self.answers(table)
        votes = [self.weights @ (answers == code) for code in range(len(self.words.target.values))]
        return smoothed(np.column_stack(votes), 0).T

    def support(self, words: Vocabulary) -> list[Clause]:
        pairs = zip(self.names, self.weights.tolist(), strict=True)
        beliefs = [Clause(Struct(words.helper("belief"), pair)) for pair in pairs]
        labels = make_list(map(words.label, range(len(words.target.values))))
        classes = Clause(Struct(words.helper("classes"), (labels,)))
        return [*beliefs, *self.clauses, classes, *template(_VOTE, words, _ROLES)]


def read_space(path: Path, words: Vocabulary) -> Vote:
    """Read the hypotheses, with their priors scaled to add up to 1."""
    engine, listing = Engine(sandbox=True), Indicator("hypothesis", 2)
    engine.consult(path)
    predicates = engine.predicates()
    if listing not in predicates or Indicator("predicts", 3) not in predicates:
        raise InputError("this must define hypothesis(Name, Prior) and predicts(Name, Row, Class)", str(path))
    name, prior = Var("Name"), Var("Prior")
    priors: dict[Term, float] = {}
    for answer in engine.solve(Struct(listing.name, (name, prior)), PROOF):
        if not is_ground(answer[name]) or answer[name] in priors:
            raise InputError(
                f"each hypothesis needs a name of its own, unlike {write_term(answer[name])}", str(path)
            )
        if not (isinstance(weight := answer[prior], int | float) and 0 <= weight <= 1e100):
            raise InputError(f"the prior of {write_term(answer[name])} must be a number from 0 up", str(path))
        priors[answer[name]] = weight
    if not any(priors.values()):
        raise InputError("no hypothesis has a prior above 0", str(path))
    taken = {(words.helper(role), arity) for role, arity in (*_OWN, ("rule", 2), ("predicts", 3))}
    taken |= {("row", 1), *((each, 2) for each in (*words.predicates, words.target_predicate))}
    clauses = []
    for predicate in (each for each in predicates if each != listing):
        for stored in engine.clauses(predicate):
            if predicate in taken:
                raise InputError(f"{predicate} belongs to the table or its model", stored.file, stored.line)
            term = renamed(Struct(":-", (stored.head, stored.body)), {"predicts": words.helper("predicts")})
            clauses.append(Clause.from_term(read_term(format_clause(Clause.from_term(term))).term))
    weights = smoothed(np.array(list(priors.values()), np.float64), 0)
    return Vote(tuple(priors), weights, tuple(clauses), words, str(path))


def recognise(program: Program, words: Vocabulary) -> Vote:
    """Guess the vote that a program stands for."""
    beliefs: Sequence[tuple[Term, ...]] = [
        arguments(each.head) for each in defining(program, words, "belief", 2)
    ]
    if not beliefs or not all(is_ground(name) for name, _ in beliefs):
        raise Unrecognised
    own = {(words.helper(role), arity) for role, arity in _OWN}
    clauses = tuple(each for each in program.support if indicator(each.head) not in own)
    return Vote(tuple(name for name, _ in beliefs), numbers([p for _, p in beliefs]), clauses, words)
