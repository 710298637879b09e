"""The rules that Progol has found: their order as a program, what they prove, and which must go."""

from collections.abc import Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

import numpy as np

from ilp.learn.arrays import Ints, first_bits, to_bits
from ilp.learn.relational.coverage import FAILS, SUCCEEDS, Coverage
from ilp.learn.relational.examples import Examples
from ilp.learn.relational.induction import ClauseStep
from ilp.learn.relational.progol.recursion import is_recursive
from ilp.learn.relational.progol.settings import ProgolSettings
from ilp.logic.clauses import Clause
from ilp.logic.substitution import lettered
from ilp.logic.terms import Indicator, Term

MOST_BASE_CASES = 3


class Rule(NamedTuple):
    """A clause, every positive that it covers, and how many negatives it does."""

    clause: Clause
    positives: int
    negatives: int
    score: float = 0


class Theory:
    """The rules so far, and the steps that led to them. A set of positives is the bits of an `int`."""

    def __init__(
        self, target: Indicator, examples: Examples, coverage: Coverage, settings: ProgolSettings
    ) -> None:
        self.target = target
        self.examples = examples
        self.coverage = coverage
        self.settings = settings
        self.positives = first_bits(len(examples.positives))
        self.rules: list[Rule] = []
        self.steps: list[object] = []

    @property
    def is_recursive(self) -> bool:
        """Whether some rule calls the target."""
        return any(is_recursive(rule.clause) for rule in self.rules)

    def clauses(self) -> list[Clause]:
        """Return the program."""
        return self._program(self.rules)

    def proved(self) -> int:
        """Return the positives that the program proves."""
        return self._covered(self.rules)

    def _program(self, rules: Sequence[Rule]) -> list[Clause]:
        return sorted([rule.clause for rule in rules], key=self.coverage.database.running_rank)

    def _covered(self, rules: Sequence[Rule]) -> int:
        """Return the positives that some rules prove. Recursion is run on the engine, as a user would."""
        if not any(is_recursive(rule.clause) for rule in rules):
            return reduce(or_, [rule.positives for rule in rules], 0)
        return to_bits(self._outcomes(rules, self.examples.positives) == SUCCEEDS)

    def _outcomes(self, rules: Sequence[Rule], atoms: Ints) -> Ints:
        return self.coverage.outcomes_of_program(self._program(rules), self.target, atoms)

    def complete_recursion(self, positives: Sequence[Term], false: Ints) -> None:
        """Add the examples that a recursion ends at, and drop a recursion that is wrong when it is run."""
        proved, facts = self._covered(self.rules), 0
        given_up = self.positives & ~proved & ~reduce(or_, [rule.positives for rule in self.rules])
        while given_up and facts < MOST_BASE_CASES:
            seed = (given_up & -given_up).bit_length() - 1
            fact = Rule(Clause(positives[seed]), 1 << seed, 0)
            more = self._covered([fact, *self.rules])
            given_up, facts = given_up & ~more & ~fact.positives, facts + 1
            if (more & ~proved).bit_count() > 1:
                self.note(fact, self.positives, True, "a base case")
                self.rules, proved = [fact, *self.rules], more
        for rule in reversed([rule for rule in self.rules if is_recursive(rule.clause)]):
            wrong = np.count_nonzero(self._outcomes(self.rules, false) != FAILS)
            allowed = sum(max(each.negatives, self.settings.noise or 0) for each in self.rules)
            if self.examples.presumed or wrong <= allowed:
                break
            self._drop(rule, "with the later clauses, it covers too many negatives")

    def prune(self) -> None:
        """Drop the rules that the others make needless."""
        proved = self._covered(self.rules)
        for rule in sorted(self.rules, key=lambda rule: rule.positives.bit_count()):
            self.coverage.database.watch.check()
            if not proved & ~self._covered([other for other in self.rules if other is not rule]):
                self._drop(rule, "the other clauses prove its positives")

    def _drop(self, rule: Rule, reason: str) -> None:
        self.rules = [other for other in self.rules if other is not rule]
        self.note(rule, 0, False, reason)

    def note(self, rule: Rule, uncovered: int, kept: bool, reason: str) -> None:
        """Tell the trace that a rule was kept or dropped."""
        if self.settings.trace:
            new = (rule.positives & uncovered).bit_count()
            self.steps.append(ClauseStep(lettered(rule.clause), new, rule.negatives, kept, reason))
