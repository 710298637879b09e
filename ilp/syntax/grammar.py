"""The Lark parser of `prolog.lark`, which pairs a sentence's brackets."""

import re
from functools import cache
from importlib.util import cache_from_source
from pkgutil import get_data
from typing import Any, NamedTuple

from lark import Lark
from lark.exceptions import UnexpectedToken
from lark.lexer import Lexer

END_OF_TEXT = "$END"  # Lark's name for it


class _Mark(NamedTuple):
    """A token as the parser sees it: its terminal, and its place among those that it was given."""

    type: str
    place: int


class _Pairing:
    """What the grammar's rules build: the places of each pair of brackets."""

    def no_items(self, children: list[Any]) -> Any:
        return []

    def add_token(self, children: list[Any]) -> Any:
        return children[0]

    def add_brackets(self, children: list[Any]) -> Any:
        before, opening, inside, closing = children
        fewer, more = (before, inside) if len(before) < len(inside) else (inside, before)
        more += [*fewer, (opening.place, closing.place)]
        return more

    sentence = add_token


class _FedByHand(Lexer):
    """Tokens come from `tokens.py`: Lark's own lexers know no nested comments and cannot resume."""

    def __init__(self, configuration: object) -> None:
        pass

    def lex(self, *state: Any) -> Any:
        return iter(())


@cache
def parser() -> Lark:
    """Build the parser, once. Its tables are kept beside the bytecode, where that folder can be written."""
    grammar = (get_data("ilp.grammar", "prolog.lark") or b"").decode()
    tables = cache_from_source(__file__) + ".lark"
    return Lark(grammar, parser="lalr", lexer=_FedByHand, transformer=_Pairing(), cache=tables)


def parse(terminals: tuple[str, ...]) -> list[tuple[int, int]] | int:
    """Return the places of each pair of brackets in a sentence, or that of the first token not to fit."""
    state: Any = parser().parse_interactive().parser_state
    for place, kind in enumerate(terminals):
        try:
            state.feed_token(_Mark(kind, place))
        except UnexpectedToken:
            return place
    pairs: list[tuple[int, int]] = state.feed_token(_Mark(END_OF_TEXT, len(terminals)), True)
    return pairs


def terminal(name: str) -> str:
    """Return the regular expression of one of the grammar's terminals."""
    return parser().get_terminal(name).pattern.to_regexp()


@cache
def token_pattern() -> re.Pattern[str]:
    """Return a pattern for layout and the token after it, with a group named after each terminal."""
    ordered = sorted(parser().terminals, key=lambda definition: -definition.priority)
    groups = [f"(?P<{each.name}>{terminal(each.name)})" for each in ordered if each.name != "LAYOUT"]
    return re.compile(f"(?:{terminal('LAYOUT')})?+(?:{'|'.join(groups)}|(?P<OTHER>.|\\Z))")
