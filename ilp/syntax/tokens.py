"""Cuts text into the tokens of `prolog.lark`, a sentence at a time."""

from __future__ import annotations

import re
import unicodedata

from ilp.syntax.characters import is_alphanumeric, is_solo, is_symbol, starts_variable
from ilp.syntax.grammar import END_OF_TEXT, token_pattern

CONTROL_Z = "\x1a"
BYTE_ORDER_MARK = "\ufeff"
_SINGLES = dict(zip("(),[]|!;", "LPAR RPAR COMMA LSQB RSQB BAR NAME NAME".split(), strict=True))


class Token:
    """A terminal's name and its text. An opening bracket learns the place of its partner, `closed_at`."""

    def __init__(self, kind: str, text: str, start: int, end: int) -> None:
        self.type = kind
        self.text = text
        self.start = start
        self.end = end
        self.closed_at = 0


def sentence_tokens(text: str, position: int) -> list[Token]:
    """Return the tokens up to the next full stop or the end of the text, which is the last of them.

    The parser accepts none of these types: OTHER, a character that starts no token; UNCLOSED, a quote
    without a partner; COMMENT, a comment without an end.
    """
    tokens = []
    while True:
        token = plain_token(text, position)
        if token is None:
            token = next_token(text, position)
        tokens.append(token)
        position = token.end
        if token.type == "UNCLOSED":
            position = len(text)
        elif token.type == "END" or token.type == END_OF_TEXT:
            return tokens


def next_token(text: str, position: int) -> Token:
    """Return the token that follows a position, as the grammar's terminals have it."""
    size = len(text)
    while True:
        found = token_pattern().match(text, position)
        assert found is not None and found.lastgroup is not None
        kind = found.lastgroup
        start, position = found.span(kind)
        if kind == "COMMENT":
            position = comment_end(text, position)
            if position >= 0:
                continue
            position = size
        elif kind == "OTHER":
            if start == size or text[start] == CONTROL_Z:
                return Token(END_OF_TEXT, "", start, size)
            if text[start] == BYTE_ORDER_MARK:
                continue
            kind = "UNCLOSED" if text[start] in "'\"`" else _kind_beyond_ascii(text[start])
        if position < size and (kind == "NAME" or kind == "VARIABLE"):  # noqa: SIM102
            if text[position] > "\x7f" or text[start] > "\x7f":
                position = _run_end(text, start, position)
        return Token(kind, text[start:position], start, position)


def plain_token(text: str, start: int) -> Token | None:
    """Return what `next_token` would, several times sooner, for the commonest tokens; else None."""
    while _at(text, start) in " \n\t\r":
        start += 1
    first = _at(text, start)
    end = start + 1
    following = _at(text, end)
    if _is_word(first):
        while _is_word(_at(text, end)):
            end += 1
        following = _at(text, end)
        kind = "NAME" if first >= "a" else "VARIABLE" if first >= "A" else "NUMBER"
        if kind == "NUMBER" and not (following in ",)]" and text[start:end].isdecimal()):
            return None
    elif first == "." and following in " \n\t\r":
        kind = "END"
    elif first in "+-*\\^<>=~:?@#&$":
        while _at(text, end) in "+-*/\\^<>=~:.?@#&$":
            end += 1
        following, kind = _at(text, end), "NAME"
    elif first in "(),]|!;" or (first == "[" and "!" <= following <= "~" and following != "]"):
        kind = _SINGLES[text[start:end]]
    else:
        return None
    return Token(kind, text[start:end], start, end) if following < "\x80" else None


def _at(text: str, position: int) -> str:
    return text[position] if position < len(text) else "\0"


def _is_word(letter: str) -> bool:
    return "a" <= letter <= "z" or "A" <= letter <= "Z" or "0" <= letter <= "9" or letter == "_"


def comment_end(text: str, position: int) -> int:
    """Return the offset after the block comment that is open at a position, or -1 if it never closes."""
    depth = 1
    for mark in re.compile(r"/(?=\*)|\*(?=/)").finditer(text, position):
        depth += 1 if mark[0] == "/" else -1
        if depth == 0:
            return mark.end() + 1
    return -1


def _kind_beyond_ascii(char: str) -> str:
    if char.isidentifier():
        return "VARIABLE" if starts_variable(char) else "NAME"
    return "NAME" if is_symbol(char) or is_solo(char) else "OTHER"


def _run_end(text: str, start: int, position: int) -> int:
    """Return the end of a word, or of a run of symbols, that goes on beyond ASCII."""
    first = text[start]
    if first.isidentifier() or is_symbol(first):
        belongs = is_alphanumeric if first.isidentifier() else is_symbol
        while position < len(text) and belongs(text[position]):
            position += 1
    return position


def describe(token: Token) -> str:
    """Name a token in an error message."""
    if token.type == "END" or token.type == END_OF_TEXT:
        return "the full stop" if token.text else "the end of the text"
    if len(token.text) == 1 and not token.text.isprintable():
        return f"the character U+{ord(token.text):04X} {unicodedata.name(token.text, '')}".rstrip()
    shown = token.text[:30].partition("\n")[0]
    return f"`{shown}`" if shown == token.text else f"`{shown}...`"
