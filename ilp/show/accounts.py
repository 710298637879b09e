"""How a step of a search is told, whatever the medium: a heading, its candidates, and a verdict."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple


class Mark(StrEnum):
    """What became of a candidate, or of all that a step looked at."""

    PLAIN = "plain"
    CHOSEN = "chosen"
    BARRED = "barred"
    MINOR = "minor"  # a detail of the row above
    HEADER = "header"  # names the columns of the rows below


class Row(NamedTuple):
    """A name, some figures and a remark, which for a barred candidate says why."""

    cells: Sequence[str]
    mark: Mark = Mark.PLAIN


class Grid(NamedTuple):
    """A table; `score` names the column by which its rows compete."""

    header: Sequence[str]
    rows: Sequence[Row]
    score: str = ""


class Listing(NamedTuple):
    """Lines whose layout matters, such as a clause or a tree."""

    text: str
    is_prolog: bool = False


type Part = Grid | Listing | str


class Account(NamedTuple):
    """One step. The text has the first four fields; a page also lists it by `title` and adds the `guide`."""

    heading: str
    parts: Sequence[Part] = ()
    verdict: str = ""
    subject: str = ""  # the Prolog text that the heading speaks of
    title: str = ""
    mark: Mark = Mark.PLAIN
    guide: str = ""  # how to read the figures

    def text(self) -> str:
        """Return it as lines, or as one if it has no parts."""
        heading = "  ".join(filter(None, (self.subject, self.heading)))
        if not self.parts:
            return ": ".join(filter(None, (heading, self.verdict)))
        lines = [heading, *(line for part in self.parts for line in _lines(part))]
        return "\n".join(filter(None, [*lines, self.verdict and f"  {self.verdict}"]))


def candidate(cells: Sequence[str], is_chosen: bool = False, barred: str | None = None) -> Row:
    """Return the row of a candidate, which ends with what bars it."""
    return Row((*cells, barred or ""), Mark.BARRED if barred else Mark.CHOSEN if is_chosen else Mark.PLAIN)


def outcome(is_taken: object) -> Mark:
    """Mark a step by whether anything came of it."""
    return Mark.CHOSEN if is_taken else Mark.BARRED


def weight_text(weight: float) -> str:
    """Write a number of rows, which may be a fraction."""
    return f"{weight:.2f}".rstrip("0").rstrip(".")


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """Align the first and last columns to the left, and the numbers between them to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(["", row[0].ljust(widths[0]), *map(str.rjust, row[1:-1], widths[1:]), row[-1]]).rstrip()
        for row in rows
    ]


def _lines(part: Part) -> Iterator[str]:
    if isinstance(part, Listing):
        yield part.text
    elif isinstance(part, str):
        yield f"  {part}"
    elif part.rows:
        yield from aligned([part.header, *(row.cells for row in part.rows)])
