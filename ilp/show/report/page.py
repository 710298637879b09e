"""What a report is made of. All its texts are plain; only `markup` writes HTML."""

from collections.abc import Sequence
from typing import NamedTuple

from ilp.show.accounts import Grid, Listing, Mark
lazy from ilp.show.pictures import Picture


class Link(str):
    """A text that leads to an entry, wherever a text may stand. It stays plain if the entry is left out."""

    target: str

    def __new__(cls, text: str, target: str) -> Link:
        link = super().__new__(cls, text)
        link.target = target
        return link


class Heading(NamedTuple):
    """The title of the blocks below it."""

    text: str


class Sentence(NamedTuple):
    """Texts and links, run together."""

    parts: Sequence[str]
    mark: Mark = Mark.PLAIN


class Facts(NamedTuple):
    """Names with their values; a few `large` ones are a page's main figures."""

    pairs: Sequence[tuple[str, str]]
    large: bool = False


class Twig(NamedTuple):
    """A line of a tree, with the kind that its outline gives it."""

    depth: int
    label: str
    kind: str
    note: str


class Tree(NamedTuple):
    """Lines, each before those below it, of which the first `open_levels` levels start unfolded."""

    twigs: Sequence[Twig]
    open_levels: int = 1000


class Matrix(NamedTuple):
    """A confusion matrix, with a row for each true class."""

    labels: Sequence[str]
    counts: Sequence[Sequence[float]]


type Block = str | Heading | Sentence | Facts | Grid | Listing | Tree | Matrix | Picture


class Entry(NamedTuple):
    """One of the things that a reader steps through: its line in the list, and what is shown of it."""

    id: str
    heading: str
    title: str
    blocks: Sequence[Block]
    mark: Mark = Mark.PLAIN
    aside: str = ""


class Section(NamedTuple):
    """A tab. `barred` is the label of a switch that lists only the entries with that mark."""

    title: str
    blocks: Sequence[Block] = ()
    entries: Sequence[Entry] = ()
    barred: str = ""

    @property
    def id(self) -> str:
        """What a link to it names."""
        return self.title.lower().replace(" ", "-")


class Page(NamedTuple):
    """A report; a section with nothing in it is not shown."""

    title: str
    subtitle: str
    sections: Sequence[Section]


def note(text: str) -> Sentence:
    """Return a remark in small print."""
    return Sentence([text], Mark.MINOR)


def left_out(shown: int, total: int, what: str, which: str = "the first") -> list[Block]:
    """Say that only some of some things are on the page, unless all are."""
    return [note(f"{shown:,} of the {total:,} {what} are shown: {which}.")] if shown < total else []
