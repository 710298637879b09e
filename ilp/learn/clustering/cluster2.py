"""CLUSTER/2, after Michalski and Stepp: k clusters with disjoint descriptions, grown from seeds.

The original may leave events over as exceptions. Here a clustering must cover them all, and so that there
always is one, the search starts from the clustering that dividing the events one test at a time gives.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial, reduce
from operator import or_

import numpy as np

from ilp.data.tables.table import Attribute, Table
from ilp.errors import IlpError
from ilp.learn.arrays import Ints, to_bits, to_flags, to_rows
from ilp.learn.clustering.evaluation import CRITERIA, Clustering, Evaluation
from ilp.learn.clustering.events import Description, Events, are_disjoint
from ilp.learn.clustering.steps import Cluster, RoundStep
from ilp.learn.rules.kernels.conjuncts import Conjunct
from ilp.learn.rules.preference import read_criteria
from ilp.learn.rules.star import star
from ilp.learn.tabular.conditions import describe
from ilp.learn.tabular.hypothesis import Learned, Settings, setting
from ilp.learn.tabular.rules import DecisionList, Rule
from ilp.learn.watch import OutOfTime, Watch, stop_of

MOST_CLUSTERS = 100
NO_CLUSTER = "none"
_MOST_PARTS = 32  # ways to divide a cluster on one attribute


@dataclass(frozen=True, kw_only=True)
class ClusterSettings(Settings):
    """The settings of CLUSTER/2."""

    k: int = setting(2, "How many clusters.")
    prefer: str = setting(
        ",".join(CRITERIA),
        "The criteria, in order, each with an optional :TOLERANCE: sparseness (fewest points covered that are"
        " no row), simplicity (fewest tests), difference (most attributes on which two clusters share no"
        " value), discrimination (most attributes that tell all the clusters apart).",
    )
    max_star: int = setting(5, "How many descriptions of a seed are kept.")
    combinations: int = setting(12, "How many choices of a description for each seed a round tries.")
    patience: int = setting(6, "Stop after so many rounds in a row that bring nothing better.")
    max_rounds: int = setting(50, "Stop after so many rounds.")
    levels: int = setting(16, "A number with more values is cut into so many intervals.")

    def __post_init__(self) -> None:
        self.require("k", 1, MOST_CLUSTERS)
        self.require("levels", 2, 1000)
        for name in ("max_star", "combinations", "patience", "max_rounds"):
            self.require(name, 1, 10_000)
        read_criteria(self.prefer, CRITERIA)


class Descriptions(DecisionList):
    """Disjoint rules. Each keeps all its tests, since they say what its cluster is like."""

    def finished(self, table: Table) -> DecisionList:
        counts = table.class_counts().tolist()
        own = ([n * (label == rule.label) for label, n in enumerate(counts)] for rule in self.rules)
        return DecisionList(
            tuple(replace(rule, counts=tuple(n)) for rule, n in zip(self.rules, own, strict=True))
        )


def cluster(table: Table, settings: ClusterSettings, watch: Watch) -> tuple[Learned, Table]:
    """Return the clusters' descriptions, and the table with each row's cluster as its class."""
    search = Search(table, settings, watch)
    best = latest = search.divided()
    search.record("division", [], [], best, True)
    seeding, stalled, stopped = "central", 0, None
    try:
        for _ in range(settings.max_rounds):
            seeding, seeds = search.seeds(latest, seeding)
            distances = np.array(list(map(search.events.distances, seeds)))
            stars = search.stars(seeds, distances.argmin(axis=0))
            found = search.clustering(seeds, stars, np.argsort(distances.min(axis=0), kind="stable"))
            is_better = found is not None and search.is_better(found, best)
            search.record(seeding, seeds, stars, found, is_better)
            latest = found or latest
            best, seeding, stalled = (latest, "central", 0) if is_better else (best, "border", stalled + 1)
            if stalled >= settings.patience:
                break
    except (OutOfTime, KeyboardInterrupt) as error:
        stopped = stop_of(error)
    ordered = search.ordered(best)
    rules = [Rule(search.events.conditions(each), label) for label, each in enumerate(ordered)]
    hypothesis = Descriptions((*rules, Rule((), settings.k)))
    target = Attribute(table.target.name, "nominal", (*map(str, range(1, settings.k + 1)), NO_CLUSTER))
    labelled = replace(table, target=target, classes=hypothesis.predict(table).astype(np.int32))
    return Learned(hypothesis, tuple(search.steps), stopped), labelled


class Search:
    """The steps of one run."""

    def __init__(self, table: Table, settings: ClusterSettings, watch: Watch) -> None:
        if not table.attributes:
            raise IlpError("the table has no column to cluster by")
        self.events, self.settings, self.watch = Events(table, settings.levels), settings, watch
        if len(self.events) < settings.k:
            raise IlpError(f"k is {settings.k}, and only {len(self.events)} rows can be told apart")
        self.evaluation = Evaluation(self.events, settings.prefer)
        self.chance = np.random.default_rng(settings.seed)
        self.steps: list[RoundStep] = []
        self._tried: set[frozenset[int]] = set()
        self._held: set[frozenset[Description]] = set()

    def seeds(self, clustering: Clustering, seeding: str) -> tuple[str, list[int]]:
        """Take the most central event of each cluster, or the least; if those were tried, any k events."""
        members = [to_rows(self.events.covered(each)) for each in clustering]
        choose = np.argmin if seeding == "central" else np.argmax
        seeds = [int(each[choose(self.events.remoteness(each))]) for each in members]
        if frozenset(seeds) in self._tried:
            seeding, seeds = (
                "random",
                self.chance.choice(len(self.events), len(seeds), replace=False).tolist(),
            )
        self._tried.add(frozenset(seeds))
        return seeding, seeds

    def stars(self, seeds: Sequence[int], nearest: Ints) -> list[list[Conjunct]]:
        """Describe each seed as generally as the others allow; the best fit the events nearest to it."""
        everyone, stars = sum(1 << each for each in seeds), []
        for place, seed in enumerate(seeds):
            rank, others = partial(_best_fitting, to_bits(nearest == place)), everyone ^ 1 << seed
            stars.append(star(self.events.space, seed, others, rank, self.settings.max_star, self.watch))
        return stars

    def clustering(
        self, seeds: Sequence[int], stars: Sequence[Sequence[Conjunct]], order: Ints
    ) -> Clustering | None:
        """Return the best clustering that a description from each star leads to, or the bare seeds do."""
        starts = [_cores([each.rows for each in choice]) for choice in self._choices(stars)]
        starts.append(tuple(1 << seed for seed in seeds))
        found = [each for cores in dict.fromkeys(starts) if (each := self.disjoint(cores, order))]
        return self.evaluation.best(found) if found else None

    def disjoint(self, cores: Sequence[int], order: Ints) -> Clustering | None:
        """Describe the cores, and put each other event, in an order, where the evaluation is best.

        There is no result if the cores' descriptions overlap, or would wherever some event went.
        """
        events = self.events
        if not all(cores):
            return None
        clustering = tuple(map(events.tightest, cores))
        if not all(_fits(each, clustering[:place]) for place, each in enumerate(clustering)):
            return None
        placed = reduce(or_, map(events.covered, clustering))
        while len(order := order[~to_flags(placed, len(events)).take(order)]):
            self.watch.check()
            options = {}
            for place, each in enumerate(clustering):
                wider, before, after = (
                    events.widened(each, int(order[0])),
                    clustering[:place],
                    clustering[place + 1 :],
                )
                if _fits(wider, before + after):
                    options[*before, wider, *after] = wider
            if not options:
                return None
            clustering = self.evaluation.best(list(options))
            placed |= events.covered(options[clustering])
        return clustering

    def divided(self) -> Clustering:
        """Split one cluster in two by one test, wherever the evaluation is best, until there are k."""
        clustering: Clustering = (self.events.tightest(self.events.all),)
        halves: dict[Description, list[Clustering]] = {}
        while len(clustering) < self.settings.k:
            options = []
            for place, each in enumerate(clustering):
                if each not in halves:
                    splits = list(self._splits(each))
                    halves[each] = [self.evaluation.best(splits)] if splits else []
                options += [(*clustering[:place], *pair, *clustering[place + 1 :]) for pair in halves[each]]
            clustering = self.evaluation.best(options)
        return clustering

    def is_better(self, found: Clustering, best: Clustering) -> bool:
        """Tell whether a clustering beats the best so far; with tolerances, none may do so twice."""
        self._held.add(frozenset(best))
        return frozenset(found) not in self._held and self.evaluation.best([best, found]) is found

    def ordered(self, clustering: Clustering) -> list[Description]:
        """Put clusters in the order of their first rows."""
        return sorted(clustering, key=lambda each: (events := self.events.covered(each)) & -events)

    def record(
        self,
        seeding: str,
        seeds: Sequence[int],
        stars: Sequence[Sequence[Conjunct]],
        found: Clustering | None,
        is_best: bool,
    ) -> None:
        """Add a round to the trace."""
        if not self.settings.trace:
            return
        events, evaluation, space = self.events, self.evaluation, self.events.space
        clusters = []
        for each in self.ordered(found or ()):
            text, count = (
                describe(events.conditions(each), events.table.attributes),
                events.covered(each).bit_count(),
            )
            clusters.append(Cluster(text, count, events.points(each) - count))
        measures = (
            evaluation.sparseness,
            evaluation.selectors,
            evaluation.difference,
            evaluation.discrimination,
        )
        scores = tuple(zip(CRITERIA, [each(found) for each in measures], strict=True)) if found else ()
        texts = tuple(tuple(space.grid.describe(space.tests(each)) for each in members) for members in stars)
        rows = tuple(int(events.table.numbers[each]) for each in seeds)
        self.steps.append(RoundStep(seeding, rows, texts, tuple(clusters), scores, is_best))

    def _choices(self, stars: Sequence[Sequence[Conjunct]]) -> list[list[Conjunct]]:
        """Return the choices of one member from each star whose ranks have the least sums."""
        choices: list[tuple[int, list[Conjunct]]] = [(0, [])]
        for members in stars:
            longer = [
                (total + rank, [*chosen, each])
                for total, chosen in choices
                for rank, each in enumerate(members)
            ]
            choices = sorted(longer, key=lambda each: each[0])[: self.settings.combinations]
        return [chosen for _, chosen in choices]

    def _splits(self, description: Description) -> Iterator[Clustering]:
        events = self.events
        whole = events.covered(description)
        for column, mask in enumerate(description):
            parts = list(events.dimensions[column].parts(mask))
            for part in parts[:: len(parts) // _MOST_PARTS + 1]:
                if (half := whole & events.passing(column, part)) not in (0, whole):
                    yield events.tightest(half), events.tightest(whole ^ half)


def _best_fitting(events: int, candidates: Sequence[Conjunct], most: int) -> list[Conjunct]:
    distinct = {each.rows: each for each in candidates}  # the levels of a hierarchy repeat some tests
    return sorted(distinct.values(), key=lambda each: (each.rows ^ events).bit_count())[:most]


def _cores(covers: Sequence[int]) -> tuple[int, ...]:
    """Return, for each of some sets of events, those that no other has."""
    once = several = 0
    for each in covers:
        once, several = once | each, several | (once & each)
    return tuple(each & ~several for each in covers)


def _fits(description: Description, others: Sequence[Description]) -> bool:
    return all(are_disjoint(description, each) for each in others)
