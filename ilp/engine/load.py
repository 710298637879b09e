"""The state of one text while it loads."""

from collections.abc import Callable, Sequence
from pathlib import Path

from ilp.engine.program import Predicate
from ilp.logic.terms import Indicator, Term
from ilp.syntax.sentences import FactRun, Sentence

type Divert = Callable[[Sentence | FactRun, str], bool]


class Load:
    """Where a text comes from, and what has been seen of it."""

    def __init__(self, file: str, folder: Path, module: str, extend: bool, divert: Divert | None) -> None:
        self.file = file
        self.folder = folder
        self.module = module
        self.extend = extend  # whether clauses join those from other files, which they otherwise replace
        self.divert = divert
        self.path: Path | None = None  # in full, if the text is a file's
        self.encoding: str | None = None
        self.stamps: dict[str, tuple[int, int] | None] = {}  # of that file and those that it includes
        self.line = 0
        self.seen: dict[Predicate, int] = {}  # with its first clause's line; -1 before, 0 once warned of
        self.last: Predicate | None = None
        self.last_lines: Sequence[int] = ()  # of that predicate's latest clauses
        self.matching: dict[Indicator, None] = {}  # the predicates of rules with =>
        self.goals: list[tuple[Term, int]] = []  # to run at the end, with their lines
        self.branches: list[bool | None] = []  # of conditional compilation; None once a branch has been taken
