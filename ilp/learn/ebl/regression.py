"""Goal regression (Mitchell, Keller and Kedar-Cabelli, 1986).

The general target concept is regressed through the explanation, one rule at a time: a goal of the frontier
is unified with the head of the rule that proved it, and gives way to that rule's body. The authors apply
each unifier to the whole frontier at once; here that is put off, so that the time is linear.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from ilp.learn.ebl.explanation import Explanation, Role
from ilp.logic.clauses import Clause
from ilp.logic.terms import Struct, Term, Var, arguments
from ilp.logic.unification import extend, resolver


@dataclass(frozen=True, slots=True, eq=False)
class Row:
    """A row of the table of steps: a goal, the rule that it is regressed through, and the result."""

    step: int  # of the explanation
    goal: Term
    rule: Clause
    unifier: tuple[tuple[Var, Term], ...]
    frontier: Clause  # the target concept, and the goals that now imply it


@dataclass(frozen=True, slots=True, eq=False)
class Regression:
    """The rule, and what each unfolded step bound."""

    explanation: Explanation
    clause: Clause
    unifiers: tuple[tuple[int, tuple[tuple[Var, Term], ...]], ...]

    def table(self) -> Iterator[Row]:
        """Yield the rows of the table. Each has a whole frontier, so they are made only when asked for."""
        steps = self.explanation.steps
        bindings: dict[Var, Term] = {}
        frontier = [0]
        for number, unifier in self.unifiers:
            step = steps[number]
            goal = resolver(bindings)(step.goal)
            bindings.update(unifier)
            resolve = resolver(bindings)
            place = frontier.index(number)
            frontier[place : place + 1] = step.children
            result = Clause(resolve(steps[0].goal), tuple(resolve(steps[each].goal) for each in frontier))
            applied = tuple((variable, resolve(value)) for variable, value in unifier)
            yield Row(number, goal, self.explanation.rule(step), applied, result)


def regress(explanation: Explanation) -> Regression:
    """Regress the target concept until its frontier is operational."""
    steps = explanation.steps
    bindings: dict[Var, Term] = {}
    unifiers = []
    operational: list[Term] = []
    frontier = [0]  # the leftmost goal is last
    while frontier:
        step = steps[number := frontier.pop()]
        if step.role is not Role.UNFOLDED:
            operational.append(step.goal)
            continue
        assert step.head is not None
        bound = extend(bindings, step.head, step.goal)
        assert bound is not None, "the example is an instance of both"
        unifiers.append((number, tuple((variable, bindings[variable]) for variable in bound)))
        frontier += reversed(step.children)
    head, *body = arguments(resolver(bindings)(Struct("", (steps[0].goal, *operational))))
    return Regression(explanation, Clause(head, tuple(body)), tuple(unifiers))
