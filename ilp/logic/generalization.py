"""Least general generalization (Plotkin, 1970)."""

from itertools import count

from ilp.logic.clauses import Clause
from ilp.logic.terms import Struct, Term, Var, arguments, indicator, key, same_functor, variables


def lgg(left: Term, right: Term) -> Term:
    """Return the most specific term of which both are instances.

    >>> lgg(Struct("f", ("a", "a", 1)), Struct("f", ("b", "b", 1))).args
    (Var(name='V', serial=1), Var(name='V', serial=1), 1)
    """
    taken = set(variables(left) + variables(right))
    fresh = (Var("V", serial) for serial in count(1) if Var("V", serial) not in taken)
    differences: dict[tuple[object, object], Var] = {}  # the same two terms always get the same variable
    built: list[Term] = []
    pending: list[tuple[Term, Term] | slice] = [(left, right)]
    names: list[str] = []
    while pending:
        step = pending.pop()
        if isinstance(step, slice):  # all the arguments of a compound term are built
            built[step] = [Struct(names.pop(), tuple(built[step]))]
            continue
        left, right = step
        if not same_functor(left, right):
            pair = key(left), key(right)
            built.append(differences.get(pair) or differences.setdefault(pair, next(fresh)))
        elif isinstance(left, Struct) and isinstance(right, Struct):
            names.append(left.name)
            pending += (slice(len(built), None), *zip(reversed(left.args), reversed(right.args), strict=True))
        else:
            built.append(left)
    return built[0]


def lgg_clauses(left: Clause, right: Clause) -> Clause | None:
    """Return the most specific clause that subsumes both, or None if they define different predicates.

    Its body has a literal for each two that have the same predicate and sign; `reduce_clause` shortens it.
    """
    if not same_functor(left.head, right.head):
        return None
    pairs = [(left.head, right.head)]
    pairs += [(one, other) for one in left.body for other in right.body if _compatible(one, other)]
    lefts, rights = zip(*pairs, strict=True)
    head, *body = arguments(lgg(Struct("", lefts), Struct("", rights)))
    return Clause(head, tuple(dict.fromkeys(body)))


def _compatible(left: Term, right: Term) -> bool:
    while same_functor(left, right) and indicator(left) == ("\\+", 1):
        left, right = arguments(left)[0], arguments(right)[0]
    return same_functor(left, right)
