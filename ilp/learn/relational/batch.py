"""Clauses grown side by side, which is how a long search shares its first menu and uses several cores.

A batch is the same on one core as on many. Its clauses start from different literals, and know nothing of
each other, so some turn out to be redundant.
"""

from collections.abc import Callable, Iterator, Sequence

from ilp.learn.arrays import Ints, to_bits, to_flags
from ilp.learn.relational.grow import Choice, grow, starts_apart, taken
from ilp.learn.relational.program import Rule
from ilp.learn.relational.relations import Rules
from ilp.learn.relational.search import Search
from ilp.learn.relational.stage import Stage

LONG_SEARCH = 100_000_000  # work
MOST_CLAUSES = 16

Origin = tuple[Stage, Ints | None]  # a first stage, and the positives that it has rows for unless it has all


class Batches:
    """`begin` makes a first stage for some positives, and `finish` a rule of the first and the last stage."""

    def __init__(
        self,
        search: Search,
        begin: Callable[[int], Origin],
        finish: Callable[[Stage, Stage, Ints | None], Rule],
    ) -> None:
        self._search, self._begin, self._finish = search, begin, finish
        self.have_grown = False  # whether any clause has come of them
        self._origin: Origin | None = None
        self._barren = 0  # positives that would lead each batch astray again
        self._forgiven = 2  # how many rules there were when those last got another try
        self._waiting: list[tuple[Rule, int]] = []  # each with the new positives that it had when grown

    def offers(self, uncovered: int, rules: Sequence[Rule]) -> Iterator[Rule]:
        """Yield, best first, the clauses whose positives are still mostly uncovered; then a new batch's."""
        yield from self._fresh_enough(uncovered)
        while self._are_due(rules) and uncovered & ~self._barren:
            grown = self._grow(uncovered & ~self._barren, min(MOST_CLAUSES, 4 * max(2, len(rules))))
            self.have_grown |= bool(grown)
            self._waiting = [(rule, (rule.settled & uncovered).bit_count()) for rule in grown]
            yield from self._fresh_enough(uncovered)
            self._origin = None
            if len(rules) < 2 * self._forgiven:
                return
            # With so much else covered by now, a second try may do better.
            self._barren, self._forgiven = 0, len(rules)

    def _fresh_enough(self, uncovered: int) -> Iterator[Rule]:
        self._waiting.sort(key=lambda entry: -entry[0].saving(self._search.problem, uncovered))
        while self._waiting:
            rule, promised = self._waiting.pop(0)
            if 2 * (rule.settled & uncovered).bit_count() > promised:
                yield rule
                self._barren |= rule.settled if rule.negatives else 0  # for it was turned down

    def _are_due(self, rules: Sequence[Rule]) -> bool:
        """A background's rules are left out, since their budgets depend on the calls made before."""
        search = self._search
        return (
            search.is_unlimited
            and (search.tactics.sceptical or (search.work > LONG_SEARCH and len(rules) > 1))
            and not any(rule.is_recursive for rule in rules)
            and not any(isinstance(pattern.relation, Rules) for pattern in search.patterns)
        )

    def _grow(self, uncovered: int, most: int) -> list[Rule]:
        first, shown = self._origin = self._reused(uncovered) or self._begin(uncovered)
        total = sum(first.examples())

        def grown(start: Choice) -> Rule:
            with self._search.apart():
                return self._finish(first, grow(taken(first, start), total), shown)

        return list(self._search.database.workers.share(grown, starts_apart(first, most), is_long=True))

    def _reused(self, uncovered: int) -> Origin | None:
        """Return the last batch's first stage, unless too little is left of its sample."""
        if self._origin is None:
            return None
        first, shown = self._origin
        live = uncovered
        if shown is not None:
            live = to_bits(to_flags(uncovered, len(self._search.examples.positives))[shown])
            if 4 * live.bit_count() < min(len(shown), uncovered.bit_count()):
                return None
        return first._replace(live=first.live & ~first.menu.positive | live), shown
