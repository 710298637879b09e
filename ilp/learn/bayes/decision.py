"""What the Bayesian classifiers share: each finds a posterior over the classes, and the likeliest wins."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence

import numpy as np

from ilp.data.tables.table import Table
from ilp.data.tables.vocabulary import Vocabulary
from ilp.learn.arrays import Floats, Ints, grouped
from ilp.learn.tabular.hypothesis import Hypothesis, Program
from ilp.learn.tabular.spelling import Unrecognised
from ilp.learn.tabular.templates import template
from ilp.logic.clauses import Clause
from ilp.logic.terms import NIL, Struct, Term, Var, arguments, indicator, make_list, split_list

TIE = 1e-9  # probabilities this close are equal, so that rounding cannot make two Prologs disagree

_MAIN = "target(Row, Class) :- row(Row), posterior(Row, Posterior), rule(Posterior, Class)."
_LIKELIEST = f"""
    likeliest(Posterior, Class) :-
        pairs_values(Posterior, Ps), max_list(Ps, Most),
        member(First-P, Posterior), P >= Most - {TIE:.1e}, !, Class = First.
"""
_ROLES = ("rule", "posterior", "likeliest")
_POSTERIOR = Var("Posterior")


class Bayesian(Hypothesis):
    """A classifier with one rule for each class, which holds if that class is the first of the likeliest."""

    @abstractmethod
    def posterior(self, table: Table) -> Floats:
        """Return each class's probability in each of a table's rows; a class is a row of the array."""

    @abstractmethod
    def support(self, words: Vocabulary) -> list[Clause]:
        """Return the clauses that define `<target>_posterior(Row, [Class-Probability, ...])`."""

    def program(self, words: Vocabulary) -> Program:
        rule, likeliest = words.helper("rule"), words.helper("likeliest")
        rules = [
            Clause(Struct(rule, (_POSTERIOR, label)), (Struct(likeliest, (_POSTERIOR, label)),))
            for label in map(words.label, range(len(words.target.values)))
        ]
        support = [*self.support(words), *template(_LIKELIEST, words, _ROLES)]
        return Program(template(_MAIN, words, _ROLES), rules, support)

    def probabilities(self, table: Table) -> Floats:
        posterior = self.posterior(table)
        most = posterior.max(axis=0)
        levelled = np.where(posterior >= most - TIE, most, posterior)
        shares: Floats = (levelled / levelled.sum(axis=0)).T
        return shares

    def predict(self, table: Table) -> Ints:
        posterior = self.posterior(table)
        chosen: Ints = (posterior >= posterior.max(axis=0) - TIE).argmax(axis=0)
        return chosen

    def fired(self, table: Table) -> Ints:
        return self.predict(table)

    def assess(self, table: Table) -> tuple[Ints, list[Ints]]:
        predicted = self.predict(table)
        return predicted, grouped(predicted, len(table.target.values))


def log(probabilities: Floats) -> Floats:
    """Return natural logarithms, with minus infinity for 0."""
    with np.errstate(divide="ignore"):
        return np.log(probabilities)


def smoothed(counts: Floats, smoothing: float) -> Floats:
    """Turn counts into probabilities along the last axis, which are even where there is nothing to go by.

    >>> smoothed(np.array([[3.0, 0.0], [0.0, 0.0]]), 1).tolist()
    [[0.8, 0.2], [0.5, 0.5]]
    """
    counts = counts + smoothing
    counts = np.where(counts.any(axis=-1, keepdims=True), counts, 1.0)
    shares: Floats = counts / counts.sum(axis=-1, keepdims=True)
    return shares


def by_class(values: Iterable[Term], words: Vocabulary) -> Term:
    """Return the list `[Class-Value, ...]`."""
    return make_list(Struct("-", (words.label(code), value)) for code, value in enumerate(values))


def class_values(pairs: Term, words: Vocabulary) -> list[Term]:
    """Read back the values of `by_class`."""
    items, end = split_list(pairs)
    if end != NIL or [indicator(each) for each in items] != [("-", 2)] * len(words.target.values):
        raise Unrecognised
    return [arguments(each)[1] for each in items]


def numbers(terms: Sequence[Term], least: float = 0.0, most: float = 1.0) -> Floats:
    """Read back some numbers, which must lie in a range."""
    if not all(isinstance(each, int | float) and least <= each <= most for each in terms):
        raise Unrecognised
    return np.array(terms, np.float64)


def defining(program: Program, words: Vocabulary, role: str, arity: int) -> list[Clause]:
    """Return the clauses of one of a model's own predicates."""
    predicate = words.helper(role), arity
    return [each for each in program.support if indicator(each.head) == predicate]
