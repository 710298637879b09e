"""Theta-subsumption and reduction (Plotkin, 1970)."""

from collections.abc import Iterator

from ilp.logic.clauses import Clause
from ilp.logic.substitution import Substitution, substitute_clause
from ilp.logic.terms import Term, Var, identical, variables
from ilp.logic.unification import match

# The ways in which one literal can be mapped onto a literal of the other clause.
_Choices = list[dict[Var, Term]]


def subsumes(general: Clause, specific: Clause) -> bool:
    """Tell whether some substitution makes `general` a subset of `specific`."""
    return subsuming_substitution(general, specific) is not None


def subsuming_substitution(general: Clause, specific: Clause) -> dict[Var, Term] | None:
    """Return a substitution that maps one head onto the other, and one body into the other.

    The problem is NP-complete. The search takes the literal with the fewest choices first, drops the choices
    that a binding rules out, and solves literals that share no free variable apart.

    >>> from ilp.logic.terms import Struct
    >>> subsuming_substitution(Clause(Struct("p", (Var("X"),))), Clause(Struct("p", ("a",)), ("q",)))
    {Var(name='X', serial=0): 'a'}
    """
    theta = match(general.head, specific.head)
    if theta is None:
        return None
    for group in _independent_groups(general.body, theta):
        found = _search([_choices(literal, specific.body) for literal in group], theta)
        if found is None:
            return None
        theta.update(found)
    return theta


def equivalent(left: Clause, right: Clause) -> bool:
    """Tell whether two clauses subsume each other."""
    return subsumes(left, right) and subsumes(right, left)


def reduce_clause(clause: Clause) -> Clause:
    """Return an equivalent clause with no literal to spare."""
    body = list(dict.fromkeys(clause.body))
    for literal in reversed(body):
        rest = tuple(other for other in body if other is not literal)
        whole = Clause(clause.head, tuple(body))
        theta = subsuming_substitution(whole, Clause(clause.head, rest)) if len(rest) < len(body) else None
        if theta is not None:
            image = set(substitute_clause(whole, theta).body)
            body = [other for other in body if other in image]
    return Clause(clause.head, tuple(body))


def _choices(literal: Term, targets: tuple[Term, ...]) -> _Choices:
    return [theta for target in targets if (theta := match(literal, target)) is not None]


def _independent_groups(body: tuple[Term, ...], bound: Substitution) -> list[list[Term]]:
    groups: list[tuple[set[Var], list[Term]]] = []
    for literal in body:
        free, members = {each for each in variables(literal) if each not in bound}, [literal]
        for linked in [group for group in groups if group[0] & free]:
            groups.remove(linked)
            free, members = free | linked[0], linked[1] + members
        groups.append((free, members))
    return [members for _, members in groups]


def _search(literals: list[_Choices], start: dict[Var, Term]) -> dict[Var, Term] | None:
    """Pick one choice for each literal so that they agree, depth first."""
    stack = [_branches([[start], *literals], 0, {})]
    while stack:
        state = next(stack[-1], None)
        if state is None:
            stack.pop()
            continue
        remaining, theta = state
        if not remaining:
            return theta
        fewest = min(range(len(remaining)), key=lambda position: len(remaining[position]))
        stack.append(_branches(remaining, fewest, theta))
    return None


def _branches(
    literals: list[_Choices], position: int, theta: dict[Var, Term]
) -> Iterator[tuple[list[_Choices], dict[Var, Term]]]:
    others = literals[:position] + literals[position + 1 :]
    for choice in literals[position]:
        yield [[each for each in other if _agree(each, choice)] for other in others], theta | choice


def _agree(left: Substitution, right: Substitution) -> bool:
    return all(identical(term, right[variable]) for variable, term in left.items() if variable in right)
