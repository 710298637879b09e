"""A clause body as the compiler sees it, and which of its variables must outlive a call."""

from collections.abc import Callable, Iterator
from itertools import count
from typing import NamedTuple

from ilp.engine import layout, op
from ilp.engine.program import Predicate
from ilp.logic.clauses import conjuncts
from ilp.logic.terms import Struct, Term, Var, arguments, subterms


class Call(NamedTuple):
    """A call that may leave a choice, and that overwrites the registers."""

    predicate: Predicate
    args: tuple[Term, ...]


class Inline(NamedTuple):
    """A deterministic built-in."""

    predicate: Predicate
    args: tuple[Term, ...]


class Control(NamedTuple):
    """An instruction that fails, or that sets or cuts to the mark in a variable."""

    instruction: int
    args: tuple[Term, ...] = ()


class Choice(NamedTuple):
    """Two branches. Tests that bind nothing pick one; without tests, a choice point tries both."""

    tests: list[Goal]
    first: list[Goal]
    second: list[Goal]


type Goal = Call | Inline | Control | Choice

FAIL = Control(op.FAIL)


def plan(body: Term, lookup: Callable[[Term], Predicate]) -> list[Goal]:
    """Reduce a body's control constructs to choices, marks and cuts."""
    marks = (Var("mark", number) for number in count())

    def sequence(term: Term, cut: Var) -> list[Goal]:
        return [goal for part in conjuncts(term) for goal in single(part, cut)]

    def single(term: Term, cut: Var) -> list[Goal]:
        match term:
            case "true":
                return []
            case "fail":
                return [FAIL]
            case "!":
                return [Control(op.CUT, (cut,))]
            case Struct(";", (Struct("->" | "*->" as arrow, (condition, then)), otherwise)):
                return branches(arrow, condition, sequence(then, cut), sequence(otherwise, cut))
            case Struct(";", (left, right)):
                return [Choice([], sequence(left, cut), sequence(right, cut))]
            case Struct("->" | "*->" as arrow, (condition, then)):
                return branches(arrow, condition, sequence(then, cut), [FAIL])
            case Struct("\\+", (condition,)):
                return branches("->", condition, [FAIL], [])
            case Struct("\\=", (left, right)):
                return branches("->", Struct("=", (left, right)), [FAIL], [])
        predicate = lookup(term)
        return [(Inline if predicate.kind == layout.INLINE else Call)(predicate, arguments(term))]

    def branches(arrow: str, condition: Term, then: list[Goal], otherwise: list[Goal]) -> list[Goal]:
        inner, outer = next(marks), next(marks)
        goals = sequence(condition, inner)
        if goals and all(isinstance(goal, Inline) and goal.predicate.test for goal in goals):
            return [Choice(goals, then, otherwise)]
        if arrow == "*->":
            goals.append(Control(op.SOFT_CUT, (inner,)))
        else:
            goals.append(Control(op.CUT, (outer,)))
        choice = Choice([], _marked(op.MARK, inner, goals) + then, otherwise)
        return _marked(op.MARK, outer, [choice])

    entry = next(marks)
    goals = sequence(body, entry)
    for position, goal in enumerate(goals):
        if isinstance(goal, Call | Choice):
            break
        if goal == Control(op.CUT, (entry,)):
            goals[position] = Control(op.NECK_CUT)
    return _marked(op.MARK_ENTRY, entry, goals)


def _marked(instruction: int, mark: Var, goals: list[Goal]) -> list[Goal]:
    return [Control(instruction, (mark,)), *goals] if mark in occurrences(goals) else goals


def term_occurrences(terms: tuple[Term, ...]) -> list[Var]:
    """List each occurrence of a variable in some terms."""
    return [part for term in terms for part in subterms(term) if isinstance(part, Var)]


def occurrences(goals: list[Goal]) -> Iterator[Var]:
    """Yield each occurrence of a variable in some goals."""
    for goal in goals:
        if isinstance(goal, Choice):
            yield from occurrences([*goal.tests, *goal.first, *goal.second])
        else:
            yield from term_occurrences(goal.args)


def calls(goals: list[Goal], last: bool = True) -> Iterator[tuple[Call, bool]]:
    """Yield each call, and whether it is the last thing that its clause does."""
    for position, goal in enumerate(goals, 1):
        if isinstance(goal, Call):
            yield goal, last and position == len(goals)
        elif isinstance(goal, Choice):
            for branch in (goal.first, goal.second):
                yield from calls(branch, last and position == len(goals))


def permanent_variables(head: tuple[Term, ...], goals: list[Goal]) -> list[Var]:
    """List the variables that, on some path, are used after a call that comes after their first use."""
    permanent: dict[Var, None] = {}

    def walk(goals: list[Goal], seen: set[Var], crossed: set[Var]) -> set[Var]:
        for goal in goals:
            if isinstance(goal, Choice):
                # A variable that a branch introduces and a later goal uses is made before the choice.
                made = seen | set(occurrences([goal]))
                after = [
                    walk(branch, seen.copy(), crossed) | (made if any(calls(branch)) else set())
                    for branch in ([*goal.tests, *goal.first], goal.second)
                ]
                for branch, beyond in zip((goal.first, goal.second), after, strict=True):
                    if branch[-1:] != [FAIL]:
                        crossed = crossed | beyond
                seen |= made
                continue
            used = term_occurrences(goal.args)
            permanent.update(dict.fromkeys(variable for variable in used if variable in crossed))
            seen.update(used)
            if isinstance(goal, Call):
                crossed = seen.copy()
        return crossed

    walk(goals, set(term_occurrences(head)), set())
    return list(permanent)
