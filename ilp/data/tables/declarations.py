"""A column's type as a user declares it, such as `real` or `ordinal:small,large`."""

import re
from dataclasses import replace

from ilp.data.tables.table import KINDS, NUMERIC, Attribute, Kind
from ilp.errors import IlpError

_ALIASES: dict[str, Kind] = {"numeric": "real", "categorical": "nominal", **{kind: kind for kind in KINDS}}


def declare(name: str, declaration: str | Attribute) -> Attribute:
    """Return the attribute that a declaration stands for; in it, a backslash quotes the next character.

    >>> declare("shape", "hierarchical:oval(circle,ellipse),square").parents
    (('circle', 'oval'), ('ellipse', 'oval'))
    """
    if isinstance(declaration, Attribute):
        return replace(declaration, name=name)
    word, _, listed = str(declaration).partition(":")
    if (kind := _ALIASES.get(word.strip().lower())) is None:
        raise IlpError(f"unknown type {word!r} for the column {name}; the types are {', '.join(KINDS)}")
    values, parents = _tree(listed, name, "()," if kind == "hierarchical" else ",")
    if values and kind in NUMERIC:
        raise IlpError(f"the column {name} is declared {kind}, which takes no list of values")
    if kind == "hierarchical" and not parents:
        raise IlpError(f"give the hierarchy of {name}, as in hierarchical:oval(circle,ellipse),square")
    return Attribute(name, kind, tuple(values), tuple(parents.items()))


def _tree(text: str, name: str, marks: str) -> tuple[list[str], dict[str, str]]:
    """Return the leaves of a nested list, and the node above each leaf and node that has one."""
    leaves: list[str] = []
    parents: dict[str, str] = {}
    above: list[str] = []
    seen = set()
    for word, mark in re.findall(rf"((?:\\.|[^\\{marks}])*)([{marks}]?)", text):
        if word := re.sub(r"\\(.)", r"\1", word.strip()):
            if word in seen:
                raise IlpError(f"{word} occurs twice in the type of {name}")
            seen.add(word)
            if above:
                parents[word] = above[-1]
            (above if mark == "(" else leaves).append(word)
        if (mark == ")" and not above) or (mark == "(" and not word):
            raise IlpError(f"a bracket is out of place in the type of {name}")
        if mark == ")":
            above.pop()
    if above:
        raise IlpError(f"a bracket is not closed in the type of {name}")
    return leaves, parents
