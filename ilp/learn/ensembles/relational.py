"""An ensemble for a relational task: each member's clauses under names of their own, and a weighted vote."""

import math
from collections.abc import Mapping, Sequence
from functools import reduce

from ilp.data.task import Task
from ilp.learn.arrays import Ints
from ilp.logic.clauses import Clause
from ilp.logic.terms import Indicator, Struct, Term, Var, arguments, indicator, make_list, struct

_CONTROL = {(",", 2), (";", 2), ("->", 2), ("\\+", 1), ("once", 1)}


def voting_clauses(task: Task, members: Sequence[Sequence[Clause]], ballots: Ints) -> list[Clause]:
    """Write a target that holds where the members that prove it have enough votes.

    It calls no library predicate, which a background might have defined in its own way.
    """
    # How far true leads false is what it does if no member proves an atom, and a gain for each that does.
    leads = ballots[:, :, 1] - ballots[:, :, 0]
    gains, needed = (leads[:, 1] - leads[:, 0]).tolist(), -int(leads[:, 0].sum())
    unit = math.gcd(*gains) or 1
    taken = {each.name for each in task.background.predicates()}
    head = Struct(task.target.name, tuple(Var("A", n + 1) for n in range(task.target.arity)))
    calls, tests, votes, clauses = list[Term](), list[Term](), list[Term](), list[Clause]()
    for number, (member, gain) in enumerate(zip(members, gains, strict=True), 1):
        if member:
            defined = dict.fromkeys(filter(None, (indicator(clause.head) for clause in member)))
            names = {each: _free(f"{each.name}_member{number}", taken) for each in defined}
            clauses += [
                Clause(_renamed(each.head, names), tuple(_renamed(goal, names) for goal in each.body))
                for each in member
            ]
            calls.append(_renamed(head, names))
            votes.append(Var("V", number))
            proved = Struct("->", (calls[-1], Struct("=", (votes[-1], gain // unit))))
            tests.append(Struct(";", (proved, Struct("=", (votes[-1], 0)))))
    # Asked with a variable, the members propose the atoms to vote on.
    is_ground = Struct("->", (Struct("ground", (make_list(head.args),)), "true"))
    proposal = reduce(lambda rest, goal: Struct(";", (goal, rest)), reversed([is_ground, *calls]))
    total = reduce(lambda left, right: Struct("+", (left, right)), votes)
    enough = Struct(">", (total, needed // unit))
    return [Clause(head, (proposal, *tests, enough)), *clauses]


def _free(name: str, taken: set[str]) -> str:
    while name in taken:
        name += "_"
    return name


def _renamed(goal: Term, names: Mapping[Indicator, str]) -> Term:
    predicate = indicator(goal)
    if predicate is None:
        return goal
    if predicate in _CONTROL:
        return Struct(predicate.name, tuple(_renamed(each, names) for each in arguments(goal)))
    return struct(names.get(predicate, predicate.name), *arguments(goal))
