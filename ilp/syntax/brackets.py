"""Pairs a sentence's brackets with Lark, and explains the ones that do not fit."""

from __future__ import annotations

from functools import lru_cache

from ilp.syntax.grammar import END_OF_TEXT, parse
from ilp.syntax.mistake import Mistake
from ilp.syntax.tokens import Token, describe

_CLOSING = {"(": ")", "[": "]", "{": "}"}
_ITEMS = frozenset(("NAME", "VARIABLE", "NUMBER", "QUOTED", "COMMA", "BAR"))
_LONGEST_KEPT = 100
_parse_again = lru_cache(2048)(parse)


def pair_brackets(tokens: list[Token]) -> None:
    """Tell each opening bracket of a sentence where it is closed.

    The grammar takes items anywhere, so the parser is spared them. What is left has few shapes, and each
    is parsed once.
    """
    places, terminals = [], []
    for place in range(len(tokens)):
        token = tokens[place]
        if token.type not in _ITEMS:
            places.append(place)
            terminals.append(token.type)
    pairs = (parse if len(places) > _LONGEST_KEPT else _parse_again)(tuple(terminals))
    if isinstance(pairs, int):
        raise _explain(tokens[places[pairs]], tokens)
    for opening, closing in pairs:
        token = tokens[places[opening]]
        token.closed_at = places[closing]


def _explain(token: Token, tokens: list[Token]) -> Mistake:
    if token.type == "COMMENT":
        hint = " (each `/*` inside it needs its own `*/`)" if "*/" in token.text else ""
        return Mistake(f"this comment is never closed with `*/`{hint}", token.start)
    if token.type == "OTHER" or token.type == "UNCLOSED":
        return Mistake(f"{describe(token)} can only stand between quotes", token.start)
    opening = _innermost_open(tokens[: tokens.index(token)])
    if opening is None and token.type == END_OF_TEXT:
        return Mistake("the last clause has no full stop", tokens[len(tokens) - 2].end)
    if opening is None:
        return Mistake(f"{describe(token)} closes nothing: its opening bracket is missing", token.start)
    expected = f"`{_CLOSING[opening.text]}` is missing before {describe(token)}"
    return Mistake(f"this `{opening.text}` is never closed: {expected}", opening.start)


def _innermost_open(tokens: list[Token]) -> Token | None:
    unclosed = []
    for token in tokens:
        if token.text in _CLOSING:
            unclosed.append(token)
        elif token.text in _CLOSING.values():
            unclosed.pop()
    return unclosed.pop() if unclosed else None
