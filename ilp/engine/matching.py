"""Rules of the form `Head, Guard => Body`, which match a call without binding it, and commit."""

from itertools import count

from ilp.engine import errors, modules
from ilp.logic.clauses import conjunction
from ilp.logic.terms import Indicator, Struct, Term, Var, struct


def translate_matching(left: Term, body: Term) -> Term:
    """Return the ordinary clause for `Left => Body`."""
    head, *guard = left.args if isinstance(left, Struct) and left.name == "," else (left,)
    module, head = modules.strip(modules.USER, head)
    fresh = (Var("_M", number) for number in count(1))
    seen: set[Var] = set()
    tests: list[Term] = []
    pending: list[tuple[Var, Term]] = []

    def opened(pattern: Term) -> Term:
        """Put a variable in the place of each argument that has yet to be tested."""
        if not isinstance(pattern, Struct):
            return pattern
        places = []
        for part in pattern.args:
            place = part if isinstance(part, Var) and part not in seen else next(fresh)
            seen.add(place)
            places.append(place)
            if place is not part:
                pending.append((place, part))
        return Struct(pattern.name, tuple(places))

    head = opened(head)
    for place, pattern in pending:
        if isinstance(pattern, Struct):
            tests += (Struct("nonvar", (place,)), Struct("=", (place, opened(pattern))))
        else:
            tests.append(Struct("==", (place, pattern)))
    head = head if module == modules.USER else Struct(":", (module, head))
    return Struct(":-", (head, conjunction([*tests, *guard, "!", body])))


def last_resort(predicate: Indicator) -> Term:
    """Return the clause that raises the error for a call that no rule matches."""
    args = [Var("_M", number) for number in range(predicate.arity)]
    formal = Struct("existence_error", ("matching_rule", struct(modules.split(predicate)[1].name, *args)))
    ball = Struct("error", (formal, Struct("context", (errors.indicator_term(predicate), Var("_")))))
    return Struct(":-", (struct(predicate.name, *args), Struct("throw", (ball,))))
