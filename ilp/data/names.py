"""Predicate names: the renaming rule, and finding the one that a user means."""

import re
from collections.abc import Collection, Iterable, Mapping
lazy from difflib import get_close_matches

from ilp.engine.engine import Engine
from ilp.engine.library import library
from ilp.engine.standard import PROTECTED
from ilp.errors import IlpError
from ilp.logic.terms import Indicator
from ilp.syntax.writer import write_term
lazy from ilp.syntax.reader import PrologSyntaxError, read_term

# Not built in, but a Prolog system gives their clauses a meaning of its own.
_SPECIAL = {
    **dict.fromkeys([":-", "?-"], (1, 2)),
    **dict.fromkeys(["-->", "=>", ":", "|", "[|]", "expand_answer", "file_search_path"], (2,)),
    **dict.fromkeys(["term_expansion", "goal_expansion"], (2, 4)),
    **dict.fromkeys(["portray", "library_directory"], (1,)),
    **dict.fromkeys(["exception", "message_hook"], (3,)),
}


def is_reserved(predicate: Indicator, engine: Engine) -> bool:
    """Tell whether a predicate is built in; one of the library, such as `member/2`, is not."""
    built_in = engine.is_builtin(predicate) and (predicate in PROTECTED or predicate not in library().exports)
    return built_in or predicate.arity in _SPECIAL.get(predicate.name, ())


def safe_name(predicate: Indicator, engine: Engine, taken: Collection[Indicator] = ()) -> Indicator:
    """Apply the renaming rule: a name that is built in gets underscores until it is free."""
    renamed = predicate
    while is_reserved(renamed, engine) or (renamed != predicate and renamed in taken):
        renamed = Indicator(renamed.name + "_", renamed.arity)
    return renamed


def spell(predicate: Indicator) -> str:
    """Write `name/arity` so that Prolog reads it back.

    >>> spell(Indicator("Big cat", 1))
    "'Big cat'/1"
    """
    name = write_term(predicate.name, priority=0)
    return (
        f"{name}/{predicate.arity}"
        if name[-1].isalnum() or name[-1] in "_')"
        else f"({name})/{predicate.arity}"
    )


def listing(predicates: Iterable[Indicator], most: int = 8) -> str:
    """Name some predicates for a message."""
    names = list(map(spell, predicates))
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")


def find_predicate(text: str, known: Mapping[Indicator, Indicator]) -> Indicator:
    """Return what `name/arity`, or a bare name, stands for; `known` maps each spelling to its predicate."""
    parts = re.fullmatch(r"(.+?)\s*/\s*(\d{1,9})", text.strip(), re.DOTALL)
    name, arity = (parts[1], int(parts[2])) if parts else (text.strip(), None)
    names = (name, _unquoted(name))
    named = [predicate for predicate in known if predicate.name in names]
    found = list(dict.fromkeys(known[predicate] for predicate in named if arity in (None, predicate.arity)))
    if len(found) == 1:
        return found[0]
    if found:
        raise IlpError(f"the target {text} could be any of {listing(found)}; give its arity")
    raise IlpError(
        f"unknown target {text}: there are no facts or examples of it; {_hint(name, named, known)}"
    )


def _unquoted(name: str) -> object:
    try:
        return read_term(name).term
    except PrologSyntaxError:
        return name


def _hint(name: str, named: list[Indicator], known: Collection[Indicator]) -> str:
    close = get_close_matches(name.lower(), [predicate.name.lower() for predicate in known], n=1)
    similar = named or [predicate for predicate in known if predicate.name.lower() in close]
    if similar:
        return f"did you mean {' or '.join(map(spell, similar))}?"
    return f"the data defines {listing(known)}" if known else "the data defines no predicate"
