"""Naive Bayes as a classifier, as clauses, and such clauses as a classifier again."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

import numpy as np

from ilp.data.tables.table import Table, known
from ilp.data.tables.vocabulary import ROW, Vocabulary
from ilp.learn.arrays import Floats
from ilp.learn.bayes.decision import Bayesian, by_class, class_values, defining, log, numbers
from ilp.learn.bayes.states import States, tested_column
from ilp.learn.tabular.hypothesis import Program
from ilp.learn.tabular.spelling import Unrecognised
from ilp.learn.tabular.templates import template
from ilp.logic.clauses import Clause
from ilp.logic.terms import Struct, Term, Var, arguments, indicator

HUGE = 1e100  # numbers and their standard scores are capped here, so that no square overflows
_BLOCK = 1 << 16  # scores at a time, so that they stay in the cache

_POSTERIOR = """
    posterior(Row, Posterior) :-
        prior(Prior), findall(Given, likelihood(Row, Given), Evidence),
        findall(Class-Score,
                (member(Class-P, Prior), P > 0, Log is log(P), score(Evidence, Class, Log, Score)), Scores),
        (   Scores == []
        ->  Posterior = Prior
        ;   pairs_values(Scores, Logs), max_list(Logs, Most),
            findall(W, (member(L, Logs), W is exp(L - Most)), Ws), sum_list(Ws, Sum),
            findall(Class-Q,
                    (member(Class-_, Prior),
                     (memberchk(Class-L, Scores) -> Q is exp(L - Most) / Sum ; Q = 0.0)),
                    Posterior)
        ).
    score([], _, Score, Score).
    score([Given|Evidence], Class, Score0, Score) :-
        memberchk(Class-Likelihood, Given), logarithm(Likelihood, Log), Score1 is Score0 + Log,
        score(Evidence, Class, Score1, Score).
    logarithm(P, Log) :- number(P), !, P > 0, Log is log(P).
"""
_NORMAL = f"""
    logarithm(normal(X, Mean, Deviation), Log) :-
        Z is min({HUGE:.1e}, abs(max(-{HUGE:.1e}, min({HUGE:.1e}, float(X))) - Mean) / Deviation),
        Log is -0.5 * Z * Z - log(Deviation).
"""
_ROLES = ("posterior", "prior", "likelihood", "score", "logarithm")
_X = Var("X")


class Chances(NamedTuple):
    """The probability of each state of a column, with a row for each class."""

    states: States
    chances: Floats

    def logs(self, table: Table) -> Floats:
        """Return the log-likelihood of each row's cell in each class; a missing cell says nothing."""
        logs = np.column_stack([log(self.chances), np.zeros(len(self.chances))])
        return logs.take(self.states.codes(table), axis=1)

    def clauses(self, words: Vocabulary) -> list[Clause]:
        """Return a clause for each state."""
        pairs = zip(self.chances.T.tolist(), self.states.tests(words), strict=True)
        return [_likelihood(chances, test, words) for chances, test in pairs]


class Normals(NamedTuple):
    """A normal distribution of a column for each class."""

    column: int
    means: Floats
    deviations: Floats

    def logs(self, table: Table) -> Floats:
        """Return the log-density of each row's cell in each class, but for a constant."""
        cells, deviations = table.columns[self.column].clip(-HUGE, HUGE), self.deviations[:, None]
        logs: Floats = cells - self.means[:, None]
        logs /= deviations
        if not abs(cells).max() + abs(self.means).max() <= HUGE * deviations.min():
            logs.clip(-HUGE, HUGE, out=logs)
        logs *= logs
        logs *= -0.5
        logs -= np.log(deviations)
        logs[:, np.flatnonzero(~known(cells))] = 0.0
        return logs

    def clauses(self, words: Vocabulary) -> list[Clause]:
        """Return one clause."""
        pairs = zip(self.means.tolist(), self.deviations.tolist(), strict=True)
        curves = [Struct("normal", (_X, *each)) for each in pairs]
        return [_likelihood(curves, (words.cell(self.column, _X),), words)]


@dataclass(frozen=True, eq=False)
class Independent(Bayesian):
    """Adds logarithms, so that nothing underflows. Where zeros rule out every class, the prior decides."""

    prior: Floats
    likelihoods: tuple[Chances | Normals, ...]

    def posterior(self, table: Table) -> Floats:
        posterior, step = np.empty((len(self.prior), len(table))), _BLOCK // len(self.prior) + 256
        for start in range(0, len(table), step):
            posterior[:, start : start + step] = self._posterior(table.take(slice(start, start + step)))
        return posterior

    def _posterior(self, table: Table) -> Floats:
        prior = log(self.prior)[:, None]
        scores = prior.repeat(len(table), axis=1)
        for each in self.likelihoods:
            scores += each.logs(table)
        scores[:, np.flatnonzero(np.isneginf(scores.max(axis=0)))] = prior
        scores -= scores.max(axis=0)
        np.exp(scores, out=scores)
        scores /= scores.sum(axis=0)
        return scores

    def support(self, words: Vocabulary) -> list[Clause]:
        prior = Clause(Struct(words.helper("prior"), (by_class(self.prior.tolist(), words),)))
        likelihoods = [clause for each in self.likelihoods for clause in each.clauses(words)]
        none = "" if likelihoods else "likelihood(_, _) :- fail."
        normal = _NORMAL if any(isinstance(each, Normals) for each in self.likelihoods) else ""
        return [prior, *likelihoods, *template(none + _POSTERIOR + normal, words, _ROLES)]


def _likelihood(values: Sequence[Term], body: tuple[Term, ...], words: Vocabulary) -> Clause:
    return Clause(Struct(words.helper("likelihood"), (ROW, by_class(values, words))), body)


def recognise(program: Program, words: Vocabulary) -> Independent:
    """Guess the naive Bayes classifier that a program stands for."""
    priors = defining(program, words, "prior", 1)
    if not priors or not (prior := numbers(class_values(arguments(priors[0].head)[0], words))).any():
        raise Unrecognised
    clauses = [each for each in defining(program, words, "likelihood", 2) if each.body != ("fail",)]
    columns = groupby(clauses, lambda each: tested_column(each.body, words))
    return Independent(prior, tuple(_read(column, list(own), words) for column, own in columns))


def _read(column: int, clauses: Sequence[Clause], words: Vocabulary) -> Chances | Normals:
    values = [class_values(arguments(each.head)[1], words) for each in clauses]
    is_number = words.attributes[column].kind in ("integer", "real")
    if is_number and all(indicator(each) == ("normal", 3) for each in values[0]):
        _, means, deviations = zip(*map(arguments, values[0]), strict=True)
        return Normals(column, numbers(means, -HUGE, HUGE), numbers(deviations, 1 / HUGE, HUGE))
    states = States.read([each.body for each in clauses], words)
    if states.size != len(values):
        raise Unrecognised
    return Chances(states, np.column_stack([numbers(each) for each in values]))
