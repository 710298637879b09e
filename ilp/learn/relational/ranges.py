"""Makes a query with variables list the answers, where a program has negations, comparisons or cuts.

`single(A) :- \\+ married(A, _)` is right for any given person, but `single(X)` fails if anybody is married.
With `person(A)` in front it covers the same examples, and finds them too. Where that could change what is
covered, or a cut would stop at the first person, the program gets an opening clause instead:

    single(A) :- var(A), !, person(A), single(A).
"""

from dataclasses import replace
from functools import reduce

from ilp.data.task import Task
from ilp.learn.relational.draft import is_test
from ilp.learn.relational.induction import Induction
from ilp.logic.clauses import Clause
from ilp.logic.substitution import letter, lettered
from ilp.logic.terms import Indicator, Struct, Term, Var, arguments, variables

MOST_COLUMNS = 4  # that an opening clause draws on


def with_ranges(task: Task, induction: Induction) -> Induction:
    """Add literals where the bias is ours and the background lists a type, and otherwise opening clauses."""
    clauses = induction.clauses
    if induction.label is not None:
        places = set(range(task.target.arity)) - {induction.label} if len(clauses) > 1 else set()
    else:
        clauses = tuple(_ranged(task, clause) for clause in clauses) if task.bias.is_inferred else clauses
        places = {place for clause in clauses for place in _only_tested(clause)}
    openers = (_opener(task, place) for place in sorted(places))
    return replace(induction, clauses=clauses, openers=tuple(filter(None, openers)))


def _only_tested(clause: Clause) -> dict[int, Var]:
    """Return, by their places, the head's variables that tests use and no literal binds."""
    tests = [goal for goal in clause.body if isinstance(goal, Struct) and is_test(goal)]
    loose = {variable for goal in tests for variable in variables(goal)}
    loose -= {variable for goal in clause.body if goal not in tests for variable in variables(goal)}
    return {
        k: each for k, each in enumerate(arguments(clause.head)) if isinstance(each, Var) and each in loose
    }


def _ranged(task: Task, clause: Clause) -> Clause:
    ranges: dict[Var, Term] = {}
    for place, variable in _only_tested(clause).items():
        if name := _listing(task, place):
            ranges.setdefault(variable, Struct(name, (variable,)))
    body: list[Term] = []
    for goal in clause.body:
        body += [*(ranges.pop(variable) for variable in variables(goal) if variable in ranges), goal]
    return Clause(clause.head, tuple(body))


def _opener(task: Task, place: int) -> Clause | None:
    head = Struct(task.target.name, tuple(map(letter, range(task.target.arity))))
    name, variable = _listing(task, place), head.args[place]
    values = Struct(name, (variable,)) if name else _from_columns(task, place, variable)
    return None if values is None else lettered(Clause(head, (Struct("var", (variable,)), "!", values, head)))


def _values(task: Task, place: int) -> set[int]:
    """Return the codes of all that an argument of the target can be; none, if it is a quantity."""
    kind = task.bias.types.get(task.bias.head.places[place].type)
    if kind is None or kind.continuous or not kind.values:
        return set()
    given = (arguments(atom)[place] for atom in (*task.positives, *task.negatives))
    return set(map(task.background.code, (*kind.values, *given)))


def _listing(task: Task, place: int) -> str | None:
    """Return the name of some unary facts that hold every value that an argument of the target can have."""
    wanted = _values(task, place)
    for mode in task.bias.body if wanted else ():
        is_unary = len(mode.places) == 1 and mode.indicator != task.target
        if is_unary and (columns := task.background.columns(mode.indicator)) and wanted.issubset(columns[0]):
            return mode.name
    return None


def _from_columns(task: Task, place: int, variable: Term) -> Term | None:
    """Return a goal that gives each of an argument's values once, if a few columns of facts hold them."""
    wanted, kind = _values(task, place), task.bias.head.places[place].type
    held: dict[tuple[Indicator, int], set[int]] = {}
    for mode in task.bias.body if wanted else ():
        if mode.indicator != task.target and (columns := task.background.columns(mode.indicator)):
            held |= {
                (mode.indicator, k): set(columns[k])
                for k, each in enumerate(mode.places)
                if each.type == kind
            }
    left, goals = set[int]().union(*held.values()), list[Term]()
    while left and len(goals) < MOST_COLUMNS:
        (name, arity), at = best = max(held, key=lambda column: len(held[column] & left))
        goals.append(Struct(name, tuple(variable if k == at else Var("_", k + 1) for k in range(arity))))
        left -= held[best]
    if left or not goals:
        return None
    goal = reduce(lambda rest, first: Struct(";", (first, rest)), reversed(goals))
    for other in variables(goal):
        goal = goal if other == variable else Struct("^", (other, goal))
    return Struct("setof", ("found", goal, Var("_")))
