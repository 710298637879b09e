"""Finished rules, and programs of them: put in running order, rid of redundant rules, and measured."""

from collections.abc import Callable, Sequence
from functools import partial, reduce
from operator import or_
from typing import NamedTuple

import numpy as np

from ilp.learn.arrays import Ints, first_bits, to_bits
from ilp.learn.measures import information
from ilp.learn.relational.coverage import FAILS, SUCCEEDS
from ilp.learn.relational.draft import is_linked
from ilp.learn.relational.examples import WINDOW
from ilp.learn.relational.induction import Step
from ilp.learn.relational.problem import Problem
from ilp.learn.relational.search import LITERAL
from ilp.logic.clauses import Clause

EXCEPTION_BITS = 14  # what it costs to list an example that a program gets wrong
LOOSE_BITS = (
    30  # with few examples or no negatives, the odds against a relation that does not relate its arguments
)


class Rule(NamedTuple):
    """A clause, with what it covers."""

    clause: Clause
    length: int  # in tenths of a literal
    positives: int  # as a set
    negatives: float  # how many; an estimate where the world is sampled
    is_recursive: bool
    settled: int  # its positives, and any more that it lets a recursion reach
    others: float  # how many atoms it covers that are not known to be true or false
    steps: tuple[Step, ...] = ()

    def bits(self, problem: Problem) -> float:
        """Return what it takes to write the clause."""
        is_loose = problem.examples.is_open and not is_linked(self.clause)
        return problem.language.literal_bits() * (1 + self.length / LITERAL) + LOOSE_BITS * is_loose

    def saving(self, problem: Problem, uncovered: int) -> float:
        """Return the bits saved by writing the clause instead of listing these of its positives."""
        positives = (self.settled & uncovered).bit_count()
        wrong = 0 if problem.examples.presumed else self.negatives
        saved = positives * (_missed_bits(problem) - _choice_bits(self.settled.bit_count(), self.others))
        return saved - 2 * EXCEPTION_BITS * wrong - self.bits(problem)


class Program(NamedTuple):
    """Rules in running order, and how well they describe the examples."""

    rules: list[Rule]
    proved: int = 0  # the set of positives
    errors: float = 0  # examples that it gets wrong
    bits: float = 0  # to write it and its exceptions
    steps: Sequence[Step] = ()
    is_tabled: bool = False


def in_running_order(problem: Problem, rules: Sequence[Rule]) -> list[Rule]:
    """Sort rules as a program has them."""
    return sorted(rules, key=lambda rule: problem.database.running_rank(rule.clause))


def pruned(problem: Problem, rules: Sequence[Rule]) -> Program:
    """Drop each rule, longest first, without which as many positives are proved."""
    kept = in_running_order(problem, rules)
    positives = problem.examples.positives
    everything = first_bits(len(positives))
    if problem.examples.is_complete and not problem.termination.is_tabled and _covered(kept) == everything:
        # Every call descends to an example that is covered in its turn, so by induction all are proved.
        kept = _without_redundant(kept, _covered)
        step = len(positives) // WINDOW  # of many, a sample shows that the engine agrees
        if (
            step > 1
            and _is_recursive(kept)
            and (_outcomes(problem, kept, positives[::step]) == SUCCEEDS).all()
        ):
            return _measured(problem, kept, everything)
    else:
        kept = _without_redundant(kept, partial(_proved, problem))
    return _measured(problem, kept, _proved(problem, kept))


def _without_redundant(rules: list[Rule], positives: Callable[[list[Rule]], int]) -> list[Rule]:
    reached = positives(rules)
    for rule in sorted(rules, key=lambda rule: -rule.length):
        rest = [other for other in rules if other is not rule]
        if positives(rest) == reached:
            rules = rest
    return rules


def _is_recursive(rules: list[Rule]) -> bool:
    return any(rule.is_recursive for rule in rules)


def _covered(rules: list[Rule]) -> int:
    return reduce(or_, [rule.positives for rule in rules], 0)


def _proved(problem: Problem, rules: list[Rule]) -> int:
    """Find the positives that some rules prove. Recursion is run on the engine, as a user would run it."""
    if not _is_recursive(rules):
        return _covered(rules)
    return to_bits(_outcomes(problem, rules, problem.examples.positives) == SUCCEEDS)


def _outcomes(problem: Problem, rules: list[Rule], atoms: Ints) -> Ints:
    return problem.coverage.outcomes_of_program([rule.clause for rule in rules], problem.task.target, atoms)


def _measured(problem: Problem, rules: list[Rule], proved: int) -> Program:
    examples = problem.examples
    negatives, others = sum(rule.negatives for rule in rules), sum(rule.others for rule in rules)
    if _is_recursive(rules):
        negatives = max(negatives, _accepted(problem, rules, examples.window))
        others = (
            negatives
            if examples.presumed
            else examples.in_world(_accepted(problem, rules, examples.unlabelled))
        )
    positives = proved.bit_count()
    missed, wrong = len(examples.positives) - positives, 0 if examples.presumed else negatives
    bits = sum(rule.bits(problem) for rule in rules) + positives * _choice_bits(positives, others)
    if examples.presumed and others:
        bits += EXCEPTION_BITS  # people often list every positive, so covering more has a price
    return Program(
        rules, proved, missed + wrong, bits + missed * _missed_bits(problem) + wrong * EXCEPTION_BITS
    )


def _accepted(problem: Problem, rules: list[Rule], atoms: Ints) -> int:
    """Count the atoms on which a program does not simply fail."""
    return int(np.count_nonzero(_outcomes(problem, rules, atoms) != FAILS))


def _choice_bits(positives: int, others: float) -> float:
    """Return the bits that pick a positive out from all that is covered, so that vagueness has a price."""
    return information(positives, others) if positives else 0


def _missed_bits(problem: Problem) -> float:
    """Return the bits that list a positive which no clause covers."""
    examples = problem.examples
    return EXCEPTION_BITS + (
        _choice_bits(len(examples.positives), examples.false_atoms) if examples.is_open else 0
    )
