"""Sentences that are good Prolog, but hardly what a beginner meant."""

from ilp.logic.terms import Struct, Term, Var

_NOT_FACTS = (":-", "?-", "-->", "=>")


def capitalised_name(term: Term) -> str | None:
    """Return a variable that reads like a name, in a fact whose other arguments could be names too.

    >>> capitalised_name(Struct("parent", (Var("Ann"), "bob"))), capitalised_name(Struct("any", (Var("X"),)))
    ('Ann', None)
    """
    if not isinstance(term, Struct) or term.name in _NOT_FACTS:
        return None
    names = [each.name for each in term.args if isinstance(each, Var)]
    if len(set(names)) < len(names) or any(isinstance(each, Struct) for each in term.args):
        return None
    return next((name for name in names if name[0].isupper() and name[1:2].isalpha()), None)


def about_capital(name: str) -> str:
    """Say how to write a name."""
    return f"{name} starts with a capital, so it is a variable; for a name write {name.lower()} or '{name}'"
