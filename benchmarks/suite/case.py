"""What a case is: an input of any size, and the processes that do one job on it."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np

WAYS = ("command", "repl", "library")


class Wrong(Exception):
    """A result that is not right enough for its time to count."""


def require(condition, complaint):
    """Refuse a result unless a condition holds."""
    if not condition:
        raise Wrong(complaint)


class Contender(NamedTuple):
    """A process. It may mark its job on stderr with `@start CPU-SO-FAR` and `@took SECONDS`, repeatedly."""

    name: str  # one of WAYS for ours
    command: list[str]
    check: Callable[[str], None]  # is given the output, and raises Wrong
    stdin: str = ""
    status: int = 0
    is_baseline: bool = False  # it does a related, simpler job
    file: str = ""  # that it writes, which is then checked in place of its output


class Bench(NamedTuple):
    """Where a case writes its input, how large, by what chance, and the peers that it may call on."""

    folder: Path
    size: int
    chance: np.random.Generator
    peers: object

    def write(self, name, text):
        """Write an input file."""
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_text(text)


class Case(NamedTuple):
    """`prepare` writes the input and gives the contenders, with None for a peer that is not installed."""

    name: str
    size: int  # of the small input; the large one is ten times that
    unit: str
    prepare: Callable[[Bench], Iterable[Contender | None]]
