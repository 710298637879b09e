"""The classes of characters, and the quoting and unquoting of text."""

import re
import unicodedata

from ilp.syntax.mistake import Mistake

SYMBOLS = "+-*/\\^<>=~:.?@#&$"

_ESCAPED = dict(zip("\a\b\t\n\v\f\r\\", "abtnvfr\\", strict=True))
_MEANINGS = {letter: char for char, letter in _ESCAPED.items()} | {"e": "\x1b", "s": " "}
_ESCAPE = (
    r"(?s)\\(?:x([0-9a-fA-F]+)\\?|([0-7]+)\\?|u([0-9a-fA-F]{4})|U([0-9a-fA-F]{8})|(c\s*|\r?\n[^\S\n]*)|.)"
)


def is_alphanumeric(letter: str) -> bool:
    """Tell whether a character can continue a word."""
    if letter < "\x80":
        return letter.isalnum() or letter == "_"
    return f"a{letter}".isidentifier() and letter != "·"


def is_symbol(letter: str) -> bool:
    """Tell whether a character joins others in atoms such as `=..` and `→`."""
    return letter in SYMBOLS if letter < "\x80" else unicodedata.category(letter)[0] in "SP"


def starts_variable(letter: str) -> bool:
    """Tell whether a word that starts with this character is a variable."""
    return letter == "_" or letter.isupper()


def is_solo(char: str) -> bool:
    """Tell whether a character is an atom by itself, as `!` and `½` are."""
    return char in "!;" or unicodedata.category(char) == "No"


def needs_quotes(atom: str) -> bool:
    """Tell whether an atom reads as itself only between quotes.

    >>> [needs_quotes(atom) for atom in ("tom", "Tom", "=..", "a b", "été")]
    [False, True, False, True, False]
    """
    if atom.isidentifier():
        return starts_variable(atom[0]) or (not atom.isascii() and any(map(is_symbol, atom)))
    if atom in ("", ".") or atom.startswith("/*"):
        return True
    for letter in atom:
        if not _is_only_symbol(letter):
            return not (atom in ("[]", "{}") or (len(atom) == 1 and atom <= "\xff" and is_solo(atom)))
    return False


def _is_only_symbol(letter: str) -> bool:
    """A few symbols, such as `‿` and the kana voicing marks, also count as parts of words."""
    return is_symbol(letter) and not is_alphanumeric(letter) and letter not in "\u309b\u309c"


def quote(text: str, mark: str) -> str:
    """Put text between quotes, escaping what needs it."""
    if text.isprintable():
        return mark + text.replace("\\", "\\\\").replace(mark, "\\" + mark) + mark
    return mark + "".join([_escape(char, mark) for char in text]) + mark


def _escape(char: str, mark: str) -> str:
    if char == mark or char in _ESCAPED:
        return "\\" + _ESCAPED.get(char, char)
    return char if char.isprintable() else f"\\x{ord(char):X}\\"


def unquote(quoted: str, offset: int) -> str:
    r"""Return the text that a quoted token stands for.

    >>> unquote(r"'it''s \x41\'", 0)
    "it's A"
    """
    mark, body = quoted[0], quoted[1 : len(quoted) - 1]
    if "\\" not in body:
        return body.replace(mark + mark, mark)
    return re.sub(f"{_ESCAPE}|{mark}{mark}", lambda found: _unescape(found, offset + 1), body)


def _unescape(found: re.Match[str], offset: int) -> str:
    if found.lastindex == 5:  # a line that continues on the next
        return ""
    if found.lastindex:
        code = int(found[found.lastindex], 8 if found.lastindex == 2 else 16)
        if code > 0x10FFFF or 0xD800 <= code <= 0xDFFF:
            raise Mistake("no character has this code", offset + found.start())
        return chr(code)
    letter = found[0][1]
    if letter in "'\"`":
        return letter
    if letter not in _MEANINGS:
        cause = f"unknown escape sequence `\\{letter}`; write `\\\\` for a backslash"
        raise Mistake(cause, offset + found.start())
    return _MEANINGS[letter]
