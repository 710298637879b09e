"""Mitchell's candidate elimination, and the two one-sided searches that it combines.

Two conjunctions have one least general generalisation, so the boundary S never has more than one member.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from typing import Literal, NamedTuple

from ilp.errors import IlpError
from ilp.learn.version_spaces.language import EVERYTHING, NOTHING, Concept, Language, Test, admits

Search = Literal["elimination", "specific-to-general", "general-to-specific"]
type Note = Callable[[str, Concept, str], None]  # is told a boundary, what left it, and why

MOST_CONCEPTS = 2000
_MOST_NOTED = 12  # values below a node, for each rejected specialisation to be worth a line


class Boundaries(NamedTuple):
    """The most specific and the most general concepts that agree with the examples; both may be empty."""

    specific: tuple[Concept, ...] = (NOTHING,)
    general: tuple[Concept, ...] = (EVERYTHING,)


class Eliminator:
    """Takes examples one at a time. The search from specific to general leaves G as it began."""

    def __init__(self, language: Language, search: Search = "elimination", limit: int = MOST_CONCEPTS):
        self.language, self.search, self.limit = language, search, limit
        self.boundaries = Boundaries()
        self._positives: dict[Concept, int] = {}  # those that moved S, each with its number
        self._negatives: dict[Concept, int] = {}

    def after(self, example: Concept, positive: bool, note: Note | None = None) -> Boundaries:
        """Return what the boundaries would be after one more example."""
        if not self.boundaries.specific:
            return self.boundaries
        return (self._generalised if positive else self._specialised)(example, note)

    def accept(self, example: Concept, positive: bool, number: int, boundaries: Boundaries) -> None:
        """Move to the boundaries that come `after` an example."""
        if not positive:
            self._negatives.setdefault(example, number)
        elif boundaries.specific != self.boundaries.specific:
            self._positives.setdefault(example, number)
        self.boundaries = boundaries

    def clash(self, example: Concept, positive: bool, number: int) -> tuple[int, ...]:
        """Return examples that leave no concept: one negative, and positives of which none can be spared."""
        positives = self._positives | ({example: number} if positive else {})
        negatives = self._negatives if positive else {example: number}
        joined = _joined(list(positives))
        negative = next(each for each in negatives if joined <= each)
        needed = list(positives)
        for each in positives:
            others = [other for other in needed if other != each]
            if _joined(others) <= negative:
                needed = others
        return tuple(sorted([negatives[negative], *map(positives.__getitem__, needed)]))

    def _generalised(self, example: Concept, note: Note | None) -> Boundaries:
        (old,), general = self.boundaries
        if old <= example:
            return self.boundaries
        new = _joined([old, example])
        kept = tuple(each for each in general if each <= example)
        if self.search == "specific-to-general":
            survives = not any(new <= each for each in self._negatives)
            fault = "it covers an earlier negative example"
        else:
            survives, fault = any(each <= new for each in kept), "no member of G is as general"
        if note:
            for each in general:
                if not each <= example:
                    note("G", each, "it does not cover this positive example")
            note("S", old, "it does not cover this positive example, so it is generalised")
            if not survives:
                note("S", new, fault)
        return Boundaries((new,), kept) if survives else Boundaries((), ())

    def _specialised(self, example: Concept, note: Note | None) -> Boundaries:
        (specific,), general = self.boundaries
        if specific <= example:
            if note:
                note("S", specific, "it covers this negative example")
                for each in general:
                    note("G", each, "it covers this negative example, as does all that fits the positives")
            return Boundaries((), ())
        if self.search == "specific-to-general" or not any(each <= example for each in general):
            return self.boundaries
        kept = [each for each in general if not each <= example]
        candidates: dict[Concept, None] = {}
        for each in general:
            if each <= example:
                if note:
                    note("G", each, "it covers this negative example, so it is specialised")
                candidates.update(dict.fromkeys(self._specialisations(each, example, specific, note)))
                self._require_room(len(candidates) // 20)
        # The more general come first, so a candidate need only be compared with those that were kept.
        # It has just one test that the example fails, which anything more general in G must share.
        rivals: defaultdict[Concept, list[Concept]] = defaultdict(list)
        for each in kept:
            rivals[each - example].append(each)
        for each in sorted(candidates, key=len):
            if not any(map(each.issuperset, rivals[each - example])):
                rivals[each - example].append(each)
                kept.append(each)
                self._require_room(len(kept))
            elif note:
                note("G", each, "another member of G is more general")
        return Boundaries((specific,), tuple(kept) or (NOTHING,))

    def _specialisations(
        self, concept: Concept, example: Concept, specific: Concept, note: Note | None
    ) -> Iterator[Concept]:
        """Yield the least changes that make a concept exclude an example, and still admit `specific`."""
        language = self.language
        rows = zip(*map(language.values, (concept, example, specific)), strict=True)
        for column, (own, theirs, wanted) in enumerate(rows):
            # Step off the path that leads from the concept's node down to the example's value.
            path = [*language.chain(column, theirs), None]
            for node in path[: path.index(own) + 1]:
                children = language.below(column, node)
                if specific != NOTHING and not (note and len(children) <= _MOST_NOTED):
                    chain = [*language.chain(column, wanted), None]
                    children = chain[: chain.index(node)][-1:] if node in chain else ()
                for child in children:
                    if child in path:
                        continue
                    tests: list[Test] = [(column, each) for each in language.chain(column, child)]
                    if admits(narrower := concept.union(tests), specific):
                        yield narrower
                    elif note:
                        note("G", narrower, "it does not cover an earlier positive example")

    def _require_room(self, members: int) -> None:
        if members > self.limit:
            raise IlpError(
                f"the boundary G has grown past {self.limit} concepts; take the positive examples first,"
                " search from specific to general, or raise max_boundary"
            )


def _joined(concepts: Sequence[Concept]) -> Concept:
    """Return the least general concept that admits each of some others."""
    proper = [each for each in concepts if each != NOTHING]
    return reduce(frozenset.intersection, proper) if proper else NOTHING
