"""Unification (Robinson, 1965), and its one-sided relatives: matching and variants."""

from __future__ import annotations

from collections.abc import Callable, Container
from graphlib import CycleError

from ilp.logic.substitution import Substitution, substitute
from ilp.logic.terms import Struct, Term, Var, identical, same_functor, variables


def unify(
    left: Term, right: Term, bindings: Substitution | None = None, *, occurs_check: bool = True
) -> dict[Var, Term] | None:
    """Return the most general unifier that extends `bindings`, or None if there is none.

    No bound variable occurs in the unifier's terms, so one `substitute` applies it. The exception is a
    variable that contains itself, which only `occurs_check=False` lets through.

    >>> x, y = Var("X"), Var("Y")
    >>> unify(Struct("f", (x, y)), Struct("f", (y, "a"))) == {x: "a", y: "a"}
    True
    >>> unify(x, Struct("f", (x,))) is None
    True
    """
    unifier = dict(bindings or {})
    if extend(unifier, left, right) is None:
        return None
    try:
        resolve = resolver(unifier)
        return {variable: resolve(variable) for variable, term in unifier.items() if term != variable}
    except CycleError:
        return None if occurs_check else unifier


def extend(bindings: dict[Var, Term], left: Term, right: Term, keep: Container[Var] = ()) -> list[Var] | None:
    """Unify in place, and return the variables that this bound; if it fails, bind nothing and return None.

    A value may contain other bound variables, so the time taken does not depend on the bindings that are
    there already. `resolver` applies such bindings. Of two variables the left one is bound, unless it is in
    `keep`.
    """
    bound: list[Var] = []
    pairs = [(left, right)]
    seen = set()  # compound terms that have met already, so that circular bindings end
    while pairs:
        left, right = pairs.pop()
        left, right = walk(left, bindings), walk(right, bindings)
        if left is right:
            continue
        if isinstance(right, Var) and (not isinstance(left, Var) or left in keep):
            left, right = right, left
        if isinstance(left, Var):
            if left != right:
                bindings[left] = right
                bound.append(left)
        elif not same_functor(left, right):
            for variable in bound:
                del bindings[variable]
            return None
        elif isinstance(left, Struct) and isinstance(right, Struct) and (id(left), id(right)) not in seen:
            seen.add((id(left), id(right)))
            pairs += zip(reversed(left.args), reversed(right.args), strict=True)
    return bound


def walk(term: Term, bindings: Substitution) -> Term:
    """Follow a chain of bound variables to its end."""
    while isinstance(term, Var) and (value := bindings.get(term, term)) is not term and value != term:
        term = value
    return term


def resolver(bindings: Substitution) -> Callable[[Term], Term]:
    """Return a function that applies bindings through and through. Shared parts are done once, and stay so.

    This is also the occurs check, made once and not at each binding: it raises `CycleError` on meeting a
    variable inside its own value.
    """
    done: dict[Var | int, Term | None] = {}  # by variable, or by a compound term's id; None while under way
    kept: list[Term] = []  # so that no id is used again

    def resolve(term: Term) -> Term:
        kept.append(term)
        built: list[Term] = []
        pending: list[Term | tuple[Var | Struct]] = [term]
        while pending:
            part = pending.pop()
            if isinstance(part, tuple):  # its value, or all its arguments, are built
                (whole,) = part
                if isinstance(whole, Struct):
                    start = len(built) - len(whole.args)
                    built[start:] = [Struct(whole.name, tuple(built[start:]))]
                done[whole if isinstance(whole, Var) else id(whole)] = built[len(built) - 1]
            elif not isinstance(part, Var | Struct):
                built.append(part)
            elif (name := part if isinstance(part, Var) else id(part)) in done:
                if (result := done[name]) is None:
                    raise CycleError(part)
                built.append(result)
            elif isinstance(part, Struct):
                done[name] = None
                pending += ((part,), *reversed(part.args))
            elif (value := bindings.get(part, part)) is part or value == part:
                built.append(part)
            else:
                done[name] = None
                pending += ((part,), value)
        return built[0]

    return resolve


def match(pattern: Term, instance: Term, bindings: Substitution | None = None) -> dict[Var, Term] | None:
    """Return the substitution that turns a pattern into an instance, whose own variables stay as they are.

    >>> match(Struct("f", (Var("X"), Var("X"))), Struct("f", (1, 2))) is None
    True
    """
    matcher = dict(bindings or {})
    pairs = [(pattern, instance)]
    while pairs:
        pattern, instance = pairs.pop()
        if isinstance(pattern, Var):
            if not identical(matcher.setdefault(pattern, instance), instance):
                return None
        elif not same_functor(pattern, instance):
            return None
        elif isinstance(pattern, Struct) and isinstance(instance, Struct):
            pairs += zip(reversed(pattern.args), reversed(instance.args), strict=True)
    return matcher


def is_variant(left: Term, right: Term) -> bool:
    """Tell whether two terms differ only in the names of their variables, as `=@=` does."""
    forward: dict[Var, Var] = {}
    back: dict[Var, Var] = {}
    pairs = [(left, right)]
    while pairs:
        left, right = pairs.pop()
        if isinstance(left, Struct) and isinstance(right, Struct):
            one, other = left, right
            if one.name != other.name or len(one.args) != len(other.args):
                return False
            for position in range(len(one.args)):
                pairs.append((one.args[position], other.args[position]))
        elif isinstance(left, Var) and isinstance(right, Var):
            if forward.setdefault(left, right) != right or back.setdefault(right, left) != left:
                return False
        elif not same_functor(left, right):
            return False
    return True


def canonical(term: Term) -> Term:
    """Number a term's variables in order, so that variants become equal and can be keys of a dictionary."""
    return substitute(term, {old: Var("_", serial) for serial, old in enumerate(variables(term), 1)})
