"""Keeps a learned rule from binding a variable earlier than the theory did, where that would matter.

Unfolding `r(a)` in `once(q(X, Z)), r(Z)` must not give `once(q(X, a))`, which skips the answers that the
theory commits to. So this follows the rule from left to right, for calls in the example's mode, and
knows of each variable whether it is still unbound, is ground, or has been seen unbound by such a goal.
"""

from collections.abc import Callable, Container, Iterable, Iterator
from enum import Enum, auto

from ilp.engine import modules
from ilp.engine.program import Predicate
from ilp.engine.standard import COMPARISONS, TYPE_TESTS, indicators
from ilp.learn.ebl.criterion import aggregates
from ilp.logic.clauses import conjunction
from ilp.logic.terms import Indicator, Struct, Term, Var, variables
from ilp.logic.unification import extend, resolver
from ilp.proof.theory import Theory

LOCAL = "_"  # the name of the variables that belong to one negation

_ARITHMETIC = indicators("is/2 succ/2 plus/3") | {Indicator(name, 2) for name in COMPARISONS}
_RELATIONS = indicators(
    "true/0 fail/0 false/0 =/2 dif/2 member/2 append/3 select/3 nth0/3 nth1/3 last/2 length/2 reverse/2"
)
_GENERATORS = indicators("between/3 numlist/3 atom_length/2")
_TESTS = indicators(r"\+/1 not/1 \=/2 ==/2 \==/2 @</2 @>/2 @=</2 @>=/2 ground/1 is_list/1 forall/2") | {
    Indicator(name, 1) for name in TYPE_TESTS
}
_SINGLE = _ARITHMETIC | _TESTS | indicators("true/0 =/2 once/1 findall/3 memberchk/2")


class Nature(Enum):
    """What a goal does with its variables."""

    GROUNDS = auto()  # it is a relation, and leaves them ground
    RELATES = auto()  # it is a relation: it does not matter when they are bound
    LOOKS = auto()  # its outcome depends on whether they are bound already


class Natures:
    """Finds the nature of goals, from their predicates."""

    def __init__(self, theory: Theory, is_table_of_facts: Callable[[Predicate], bool]) -> None:
        self.theory = theory
        self.is_table_of_facts = is_table_of_facts
        self._known: dict[Predicate, Nature] = {}

    def of(self, goal: Term) -> Nature:
        """Return a goal's nature."""
        predicate = self.theory.callee(goal)
        if predicate is None:
            return Nature.LOOKS
        if predicate not in self._known:
            own = self._own(predicate)
            self._known[predicate] = own or (Nature.RELATES if self._only_relates(goal) else Nature.LOOKS)
        return self._known[predicate]

    def built_in(self, goal: Term) -> Indicator | None:
        """Return the built-in that a goal calls, if it does."""
        predicate = self.theory.callee(goal)
        is_built_in = predicate is not None and self.theory.is_built_in(predicate)
        return modules.split(predicate.indicator)[1] if predicate and is_built_in else None

    def succeeds_once(self, goal: Term) -> bool:
        """Tell whether a goal is a built-in that never has a second answer."""
        return self.built_in(goal) in _SINGLE

    def _own(self, predicate: Predicate) -> Nature | None:
        if not self.theory.is_built_in(predicate):
            return Nature.GROUNDS if self.is_table_of_facts(predicate) and not aggregates(predicate) else None
        name = modules.split(predicate.indicator)[1]
        if name in _ARITHMETIC or name in _GENERATORS:
            return Nature.GROUNDS
        return Nature.RELATES if name in _RELATIONS else Nature.LOOKS

    def _only_relates(self, goal: Term) -> bool:
        return all(
            predicate is not None and not aggregates(predicate) and self._own(predicate) is not Nature.LOOKS
            for predicate in self.theory.reachable(goal)
        )


class Timing:
    """The state of the variables of a rule that is being built from left to right.

    A bound variable is in `met` or in `ground` only if all that is in its value is.
    """

    def __init__(self) -> None:
        self.bindings: dict[Var, Term] = {}
        self.met: set[Var] = set()  # the others are unbound and unshared at this point of every call
        self.ground: set[Var] = set()
        self.fixed: set[Var] = set()  # seen by a goal that looks, when they may have been unbound
        self._unsure: list[Var] = []  # met, and perhaps neither ground nor fixed
        self._locals = 0

    def meet(self, term: Term, ground: bool) -> None:
        """Note that a term's variables may be bound from here on, or are ground."""
        fresh = list(self._reach([term], self.met))
        self.met.update(fresh)
        if ground:
            self.ground.update(list(self._reach([term], self.ground)))
        else:
            self._unsure += fresh

    def loose(self, term: Term) -> list[Var]:
        """Return the unbound variables of a term that are not known to be ground."""
        found = []
        for variable in variables(term):
            inside = [each for each in self._reach([variable], self.ground) if each not in self.bindings]
            if not inside:
                self.meet(variable, True)
            found += inside
        return found

    def look_at(self, goal: Term) -> None:
        """Fix the variables whose binding a goal may notice: its own, and any that may share with them."""
        loose = [variable for variable in self.loose(goal) if variable.name != LOCAL]
        if any(variable in self.met for variable in loose):
            unsure, self._unsure = self._unsure, []
            self.fixed.update(
                each for each in unsure if each not in self.ground and each not in self.bindings
            )
        self.fixed.update(loose)
        self.meet(conjunction(loose), False)

    def localized(self, negation: Term) -> Term:
        """Give a negation its own copy of each variable that is unbound here, since it binds none."""
        self.loose(negation)
        copies: dict[Var, Term] = {}
        for variable in self._reach([negation], self.met):
            self._locals += 1
            copies[variable] = self.bindings.get(variable, Var(LOCAL, self._locals))
        return resolver(copies)(negation)

    def conditions(self, head: Term, goal: Term, body: Term) -> list[Term] | None:
        """Return the equations under which a head matches a goal, or None if it cannot.

        One that only binds an unbound variable always holds, and is left out unless the body needs it.
        """
        bound = extend(self.bindings, head, goal, self.met)
        if bound is None:
            return None
        tested = [self.bindings[variable] for variable in bound if variable in self.met]
        needed = set(self._reach([body, *tested], self.met))
        equations: list[Term] = [
            Struct("=", (each, self.bindings[each])) for each in bound if each in self.met or each in needed
        ]
        self._unbind(bound)
        return equations

    def unify(self, head: Term, goal: Term) -> bool:
        """Unify two terms for good, unless that would move a binding to before a goal that notices it."""
        bound = extend(self.bindings, head, goal, self.met)
        if bound is None:
            return False
        earlier = [variable for variable in bound if variable in self.met]
        if self.fixed and not self.fixed.isdisjoint(self._reach(earlier, ())):
            self._unbind(bound)
            return False
        for variable in earlier:
            self.meet(self.bindings[variable], variable in self.ground)
        return True

    def _unbind(self, bound: Iterable[Var]) -> None:
        for variable in bound:
            del self.bindings[variable]

    def _reach(self, terms: Iterable[Term], skip: Container[Var]) -> Iterator[Var]:
        """Yield the variables in some terms and in their values, without entering those in `skip`."""
        pending = list(terms)
        seen: set[Var | int] = set()
        while pending:
            term = pending.pop()
            if isinstance(term, Struct):
                if id(term) not in seen:
                    seen.add(id(term))
                    pending += term.args
            elif isinstance(term, Var) and term not in skip and term not in seen:
                seen.add(term)
                yield term
                if term in self.bindings:
                    pending.append(self.bindings[term])
