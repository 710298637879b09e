"""The method `version-space`: takes a table's rows in turn, and keeps every concept that agrees with them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from ilp.data.tables.table import Table
from ilp.errors import IlpError, NothingLearned
from ilp.learn.arrays import Bools
from ilp.learn.tabular.classes import two_classes
from ilp.learn.tabular.hypothesis import Learned, Settings, setting
from ilp.learn.version_spaces.diagram import Diagram, TooIntricate
from ilp.learn.version_spaces.hypothesis import Concepts
from ilp.learn.version_spaces.language import NOTHING, Concept, Language, passing
from ilp.learn.version_spaces.space import MOST_CONCEPTS, Boundaries, Eliminator, Search
from ilp.learn.version_spaces.steps import ExampleStep, QuestionStep, Removal
from ilp.learn.watch import OutOfTime, Watch, stop_of

_FIRST_BLOCK = 64  # rows


@dataclass(frozen=True, kw_only=True)
class VersionSpaceSettings(Settings):
    """The settings of a version space."""

    two_classes = True

    search: Search = setting("elimination", "Keep both boundaries, or only S, or only G.")
    positive: str | None = setting(
        None, "The class to describe; by default yes, true, + or 1, else the rarer."
    )
    order: Literal["rows", "positives-first"] = setting("rows", "Taking the positives first keeps G small.")
    skip_clashes: bool = setting(False, "Leave out each row that would leave no concept, and go on.")
    max_boundary: int = setting(MOST_CONCEPTS, "Refuse to go on once G has more concepts than this.")

    def __post_init__(self) -> None:
        self.require("max_boundary", 1)


def version_space(table: Table, settings: VersionSpaceSettings, watch: Watch) -> Learned:
    """Find the concepts that agree with every row, or raise `NothingLearned` with the rows that clash."""
    positive, negative = two_classes(table, settings.positive)
    if settings.order == "positives-first":
        table = table.take(np.argsort(table.classes != positive, kind="stable"))
    language = Language.of(table)
    lesson = Lesson(Eliminator(language, settings.search, settings.max_boundary), settings.skip_clashes)
    steps: list[object] = []
    stopped = None
    try:
        for row in _rows(table, positive, lesson.eliminator, settings.trace):
            watch.check()
            step = lesson.add(*row, explain=settings.trace)
            if step and settings.trace:
                steps.append(step)
            if step and step.clash and not step.skipped:
                raise NothingLearned(_collapse(step, table, positive), steps)
    except (OutOfTime, KeyboardInterrupt) as error:
        stopped = stop_of(error)
    # Half-way, the space may be too large to count, and S is the best that can be had at once.
    search = "specific-to-general" if stopped else settings.search
    concepts = Concepts(language, lesson.eliminator.boundaries, search, positive, negative)
    if settings.trace and search == "elimination" and (question := concepts.diagram.question()) is not None:
        example = language.describe(language.concept(question))
        steps.append(QuestionStep(example, concepts.diagram.votes(question), concepts.diagram.size))
    return Learned(concepts, tuple(steps), stopped)


def _rows(
    table: Table, positive: int, eliminator: Eliminator, every: bool
) -> Iterator[tuple[Concept, bool, int]]:
    """Yield each example, its sign and its number; unless `every`, only those that may change the space.

    The space only shrinks, so one look at it does for a block of rows.
    """
    start = 0
    while start < len(table):
        block = table.take(slice(start, 2 * start + _FIRST_BLOCK))
        start += len(block)
        specific, general = eliminator.boundaries
        if not every and len(general) <= _FIRST_BLOCK:
            is_positive = block.classes == positive
            block = block.take(np.where(is_positive, ~_covered(specific, block), _covered(general, block)))
        signs = (block.classes == positive).tolist()
        yield from zip(eliminator.language.examples(block), signs, block.numbers.tolist(), strict=True)


def _covered(concepts: Iterable[Concept], table: Table) -> Bools:
    """Tell, for each row, whether any of some concepts covers it."""
    covered = np.zeros(len(table), np.bool_)
    for concept in set(concepts) - {NOTHING}:
        covered |= np.logical_and.reduce([passing(*test, table) for test in concept])
    return covered


class Lesson:
    """Gives examples to an `Eliminator`, and says what each did."""

    def __init__(self, eliminator: Eliminator, skip_clashes: bool = False) -> None:
        self.eliminator, self.skip_clashes = eliminator, skip_clashes
        self._shown: tuple[Boundaries, ExampleStep] | None = None

    def add(self, example: Concept, positive: bool, number: int, explain: bool = True) -> ExampleStep | None:
        """Take an example, and return its step if that is asked for or the space collapses."""
        eliminator, describe = self.eliminator, self.eliminator.language.describe
        if not eliminator.boundaries.specific:
            raise IlpError("the version space has collapsed, so it takes no more examples")
        removals: list[Removal] = []

        def note(boundary: str, concept: Concept, reason: str) -> None:
            if self._keeps(boundary):
                removals.append(Removal(boundary, describe(concept), reason))

        after = eliminator.after(example, positive, note if explain else None)
        skipped = not after.specific and self.skip_clashes
        explain = explain or not (after.specific or skipped)
        clash = eliminator.clash(example, positive, number) if explain and not after.specific else ()
        if not skipped:
            eliminator.accept(example, positive, number, after)
        if not explain:
            return None
        noted = () if skipped else tuple(dict.fromkeys(removals))
        own = {"row": number, "example": describe(example), "positive": positive}
        return replace(self._state(), **own, removals=noted, clash=clash, skipped=skipped)  # type: ignore[arg-type]

    def _keeps(self, boundary: str) -> bool:
        return self.eliminator.search != ("general-to-specific" if boundary == "S" else "specific-to-general")

    def _state(self) -> ExampleStep:
        """Return a step that has just the boundaries and the size, which most examples leave as they are."""
        language, boundaries = self.eliminator.language, self.eliminator.boundaries
        if self._shown is None or self._shown[0] is not boundaries:
            specific, general = (
                tuple(map(language.describe, members)) if self._keeps(name) else None
                for name, members in zip("SG", boundaries, strict=True)
            )
            try:
                size = Diagram(language, boundaries).size if self.eliminator.search == "elimination" else None
            except TooIntricate:
                size = None
            self._shown = boundaries, ExampleStep(0, "", False, specific, general, (), size)
        return self._shown[1]


def _collapse(step: ExampleStep, table: Table, positive: int) -> str:
    rows = table.take(np.isin(table.numbers, step.clash))
    inside = rows.numbers[rows.classes == positive].tolist()
    (outside,) = rows.numbers[rows.classes != positive].tolist()
    return (
        f"the version space collapses at row {step.row}: every conjunction that covers"
        f" row{'s' * (len(inside) > 1)} {', '.join(map(str, inside))} ({table.target.values[positive]})"
        f" also covers row {outside}, which is of another class; a label is wrong, or the concept is no"
        " conjunction (--skip-clashes leaves such rows out)"
    )
