"""Any text as lines of a known width. No font is at hand, so each width is an upper bound."""

import unicodedata
from typing import NamedTuple

_JOINERS = "\u200c\u200d"  # invisible, but part of words in some scripts
_LAST_COMMON = "\u045f"  # most fonts have Latin, Greek and Cyrillic
_ELLIPSIS = "…"
_BREAKS = ("), ", ":- ", " and ", ", ", " ", "(", "_")  # in code, the best first
_MONO = 0.61  # ems, as are the widths below
_SANS = {
    character: width
    for characters, width in (
        ("ijlI.,'  ", 0.32),
        ("frt:;/\\|!-()[]J", 0.42),
        ('cszF?*"_', 0.58),
        ("abdeghknopquvxy0123456789ELPSTY{}$`", 0.64),
        ("ABCDGHKNOQRUVXZ&", 0.79),
        ("w#+<=>^~", 0.84),
    )
    for character in characters
}


class Font(NamedTuple):
    """A size in pixels, and a face."""

    size: float
    mono: bool = False
    bold: bool = False

    @property
    def height(self) -> float:
        """The distance from one line to the next."""
        return round(self.size * 1.35)

    def width(self, line: str) -> float:
        """Return the room that a line needs."""
        ems = _MONO * len(line) if self.mono and line.isascii() else sum(map(self._ems, line))
        return ems * self.size * (1.16 if self.bold and not self.mono else 1)

    def wrap(self, text: str, room: float, most: int = 1) -> list[str]:
        """Break a text into so many lines at most, after commas or spaces if it can be.

        >>> Font(10, mono=True).wrap("parent(tom, bob), male(tom), tall(tom)", 120, 2)
        ['parent(tom, bob),', 'male(tom), tall(to…']
        """
        rest, lines = visible(text[: int(room * most)]), list[str]()
        while rest and len(lines) < most:
            end = self._fitting(rest, room)
            if end == len(rest):
                return [*lines, rest]
            if len(lines) == most - 1:
                return [*lines, rest[: self._fitting(rest, room - self.width(_ELLIPSIS))] + _ELLIPSIS]
            end = _last_break(rest, end, _BREAKS if self.mono else (" ",))
            lines.append(rest[:end].rstrip())
            rest = rest[end:].lstrip()
        return lines

    def cut(self, text: str, room: float) -> str:
        """Return as much of a text as fits on one line."""
        return "".join(self.wrap(text, room))

    def _fitting(self, text: str, room: float) -> int:
        for count, character in enumerate(text):
            if (room := room - self.width(character)) < 0:
                return max(count, 1)
        return len(text)

    def _ems(self, character: str) -> float:
        if character in _JOINERS or unicodedata.category(character) in ("Mn", "Me"):
            return 0
        if unicodedata.east_asian_width(character) in "WF":
            return 1.05
        if self.mono:
            return _MONO
        return _SANS.get(character, 1.0 if character.isascii() or character.isupper() else 0.8)


CODE = Font(13, mono=True)
SMALL_CODE = Font(11, mono=True)
PLAIN = Font(12)
SMALL = Font(11)
HEADING = Font(13, bold=True)
TITLE = Font(16, bold=True)


def visible(text: str) -> str:
    r"""Spell out what XML forbids or a reader could not see.

    >>> print(visible("a\nb\0"))
    a\nb\x00
    """
    if text.isprintable():
        return text
    return "".join(
        each if each.isprintable() or each in _JOINERS else each.encode("unicode_escape").decode()
        for each in text
    )


def is_predictable(line: str) -> bool:
    """Tell whether a line is sure to be set in a font whose widths we know."""
    return max(line.replace(_ELLIPSIS, ""), default="") <= _LAST_COMMON


def _last_break(text: str, end: int, marks: tuple[str, ...]) -> int:
    for mark in marks:
        if (place := text.rfind(mark, end // 3, end + mark.endswith(" "))) >= 0:
            return place + len(mark)
    return end
