"""The operationality criterion: which goals may stand in a learned rule as they are."""

from collections.abc import Callable, Collection
from functools import cache

from ilp.engine import errors
from ilp.engine.limits import Limits
from ilp.engine.program import Predicate
from ilp.logic.terms import Indicator, Struct, Term, Var, arguments, indicator
from ilp.proof.proofs import Proof
from ilp.proof.theory import Theory, is_ground_fact

Operational = Collection[Indicator] | Callable[[Term], bool] | None

DECLARATION = Indicator("operational", 1)


def aggregates(predicate: Predicate) -> bool:
    """Tell whether a predicate is tabled with modes: its clauses then give more than its answers."""
    return bool(predicate.tabling)


class Criterion:
    """Built-ins and the example's facts are always operational; `operational` says what else is.

    It is a list of predicates, or a test of each goal as it was proved. Without one, the program's
    operational/1 decides, which may name goals, as in `operational(light(_))`, or predicates.
    """

    def __init__(
        self, theory: Theory, target: Term, operational: Operational, example: str | None, limits: Limits
    ) -> None:
        self.theory = theory
        self.target = theory.callee(target)
        self.operational = operational
        self.example = example  # the file of the example's facts, if they were given apart
        self.limits = limits
        self.is_table_of_facts = cache(self._is_table_of_facts)
        self._declared = [
            arguments(source.clause.head)[0] for source in theory.sources(DECLARATION) if operational is None
        ]
        self._verdicts: dict[Indicator, bool | None] = {}

    def accepts(self, proof: Proof) -> bool:
        """Tell whether the goal that a clause proved is operational."""
        source = proof.source
        assert source is not None
        if source.number == 0 or (source.file == self.example and is_ground_fact(source.clause)):
            return True
        if source.predicate not in self._verdicts:
            self._verdicts[source.predicate] = self._verdict(self.theory.find(source.predicate), source.name)
        if (verdict := self._verdicts[source.predicate]) is not None:
            return verdict
        return bool(self.operational(proof.goal)) if callable(self.operational) else self._holds(proof.goal)

    def _verdict(self, predicate: Predicate, name: Indicator) -> bool | None:
        """Decide for all goals of a predicate, or return None if it depends on the goal."""
        if self.is_table_of_facts(predicate) or aggregates(predicate):
            return True
        if self.theory.is_built_in(predicate) and predicate is not self.target:
            return self.theory.engine.is_builtin(name)  # not so a library's private helper
        if callable(self.operational):
            return None
        if self.operational is not None:
            return name in self.operational
        general = any(isinstance(pattern, Var) for pattern in self._declared)
        named = {indicator(pattern) for pattern in self._declared}
        if ("/", 2) in named and self._holds(errors.indicator_term(name)):
            return True
        return None if general or name in named else False

    def _holds(self, argument: Term) -> bool:
        return self.theory.engine.once(Struct(DECLARATION.name, (argument,)), self.limits) is not None

    def _is_table_of_facts(self, predicate: Predicate) -> bool:
        """Tell whether ground facts alone define a predicate."""
        rules = self.theory.sources(predicate.indicator, rules_only=True)
        return not self.theory.is_built_in(predicate) and all(is_ground_fact(rule.clause) for rule in rules)
