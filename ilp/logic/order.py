"""The standard order of terms, as SWI-Prolog has it."""

from typing import Any

from ilp.logic.terms import String, Struct, Term, Var, subterms


def order_key(term: Term) -> tuple[tuple[Any, ...], ...]:
    """Return a key that sorts variables, numbers, strings, atoms and compound terms, in that order.

    >>> sorted(["a", 2, Struct("f", (1,)), 1.5], key=order_key)
    [1.5, 2, 'a', Struct(name='f', args=(1,))]
    """
    return tuple(map(_rank, subterms(term)))


def compare(left: Term, right: Term) -> int:
    """Return -1, 0 or 1, as `compare/3` gives `<`, `=` or `>`."""
    for first, second in zip(map(_rank, subterms(left)), map(_rank, subterms(right)), strict=False):
        if first != second:
            return -1 if first < second else 1
    return 0


def _rank(term: Term) -> tuple[Any, ...]:
    match term:
        case Var(name, serial):
            return 0, name, serial
        case String(text):
            return 3, text
        case str():
            return 4, term
        case Struct(name, args):
            return 5, len(args), name
        case float() if term != term:
            return (1,)
    # A float precedes the integer of equal value, and -0.0 precedes 0.0.
    return 2, term, (0, term.hex()[0] != "-") if isinstance(term, float) else (1,)
