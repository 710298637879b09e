"""The methods `knn`, `ibl` and `cbr`, which differ in the rows that they keep.

IB1 to IB3 are Aha, Kibler and Albert's. Units come from the whole table, not from the rows seen so far.
"""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ilp.data.tables.table import Table
from ilp.data.tables.vocabulary import Vocabulary
from ilp.learn.cases.memory import Memory, NoiseTolerantMemory, Recall
from ilp.learn.cases.metric import Metric, Scale, read_weights
from ilp.learn.cases.neighbours import Neighbours, Voting
from ilp.learn.cases.steps import CaseStep, MetricStep
from ilp.learn.tabular.hypothesis import Learned, Settings, setting
from ilp.learn.watch import OutOfTime, Stop, Watch, stop_of
lazy from ilp.learn.cases.adaptation import Adaptation, Reuser
lazy from ilp.learn.cases.program import reserved

_K = "How many of the nearest cases vote."


@dataclass(frozen=True, kw_only=True)
class KNNSettings(Settings):
    """How rows are compared, and how their neighbours vote."""

    k: int = setting(5, _K)
    metric: Literal["euclidean", "manhattan"] = setting("euclidean", "How the attributes' gaps are summed.")
    scale: Scale = setting("range", "A number's unit: its range, its standard deviation, or 1.")
    voting: Voting = setting("uniform", "A vote counts 1, or 1 over the distance, or over its square.")
    attribute_weights: str | None = setting(None, "Such as age=2,sex=0.5; the others weigh 1.")

    def __post_init__(self) -> None:
        self.require("k", 1, 1_000_000)
        read_weights(self.attribute_weights)

    def metric_for(self, table: Table) -> Metric:
        """Return the metric that these settings give a table."""
        return Metric.of(table, read_weights(self.attribute_weights), self.scale, self.metric == "euclidean")


@dataclass(frozen=True, kw_only=True)
class IBLSettings(KNNSettings):
    """The settings of IB1, IB2 and IB3."""

    k: int = setting(1, _K)
    variant: Literal["ib1", "ib2", "ib3"] = setting(
        "ib3", "Keep every row, or those that are classified wrongly, or those of them that prove reliable."
    )
    shuffle: bool = setting(True, "Take the rows in an order drawn from the seed, since sorted rows mislead.")
    accept: float = setting(0.9, "IB3's confidence that a case does better than chance, for it to be used.")
    drop: float = setting(0.75, "IB3's confidence that a case does worse than chance, for it to be dropped.")

    def __post_init__(self) -> None:
        super().__post_init__()
        self.require("accept", 0.5, 0.999999)
        self.require("drop", 0.5, 0.999999)


@dataclass(frozen=True, kw_only=True)
class CBRSettings(KNNSettings):
    """The settings of case-based reasoning."""

    k: int = setting(1, _K)
    metric: Literal["euclidean", "manhattan"] = setting("manhattan", "How the attributes' gaps are summed.")
    adapt: str | None = setting(None, "A Prolog file of rules, adapt(Problem, case(Id, Solved, Old), New).")
    retain: Literal["all", "revised"] = setting("all", "Keep every case, or those that needed revising.")


def knn(table: Table, settings: KNNSettings, watch: Watch) -> Learned:
    """Keep every row."""
    neighbours = Neighbours(table, settings.metric_for(table), settings.k, settings.voting)
    return Learned(neighbours, (_summary(neighbours, table),) if settings.trace else ())


def ibl(table: Table, settings: IBLSettings, watch: Watch) -> Learned:
    """Classify each row by the rows kept so far, and then decide whether to keep it."""
    chance, metric = np.random.default_rng(settings.seed), settings.metric_for(table)
    order = chance.permutation(len(table)) if settings.shuffle else np.arange(len(table))
    if settings.variant == "ib3":
        memory: Memory = NoiseTolerantMemory(table, metric, settings.accept, settings.drop, chance)
    else:
        memory = Memory(table, metric, keeps_all=settings.variant == "ib1")
    cases, steps, stopped = _remember(memory, order.tolist(), settings, watch)
    neighbours = Neighbours(cases, metric, settings.k, settings.voting)
    return Learned(neighbours, (*steps, _summary(neighbours, table)) if settings.trace else (), stopped)


def cbr(table: Table, settings: CBRSettings, watch: Watch) -> Learned:
    """For each row retrieve a case, reuse its class, revise that by the row's own, and retain the row."""
    metric, adaptation = settings.metric_for(table), None
    reuse: Callable[[int, int], int] | None = None
    if settings.adapt is not None:
        taken = reserved(Vocabulary.of(table.attributes, table.target))
        adaptation = Adaptation.read(settings.adapt, (each.column for each in metric.gauges), taken)
        reuse = Reuser(adaptation, table).between
    memory = Memory(table, metric, settings.retain == "all", reuse)
    cases, steps, stopped = _remember(memory, range(len(table)), settings, watch)
    neighbours = Neighbours(cases, metric, settings.k, settings.voting, adaptation)
    return Learned(neighbours, (*steps, _summary(neighbours, table)) if settings.trace else (), stopped)


def _remember(
    memory: Memory, order: Iterable[int], settings: Settings, watch: Watch
) -> tuple[Table, list[CaseStep], Stop | None]:
    """Show a memory each row; the cases that it keeps are returned in the table's order."""
    table, steps, stopped = memory.table, [], None
    if memory.keeps_all and not settings.trace:
        return table, [], None
    try:
        for row in order:
            recall = memory.see(row)
            if settings.trace:
                steps.append(_step(memory, row, recall))
            watch.check()
    except (OutOfTime, KeyboardInterrupt) as error:
        stopped = stop_of(error)
    return table if memory.keeps_all else table.take(np.sort(memory.kept())), steps, stopped


def _step(memory: Memory, row: int, recall: Recall) -> CaseStep:
    table, names, near = memory.table, memory.table.target.values, recall.neighbour
    return CaseStep(
        int(table.numbers[row]),
        names[table.classes[row]],
        None if near is None else int(table.numbers[near]),
        math.sqrt(recall.distance) if memory.metric.squared else recall.distance,
        None if near is None else names[table.classes[near]],
        None if near is None or recall.answer == table.classes[near] else names[recall.answer],
        recall.stored,
        tuple(int(table.numbers[each]) for each in recall.dropped),
    )


def _summary(neighbours: Neighbours, table: Table) -> MetricStep:
    gauges = tuple(
        (table.attributes[column].name, table.attributes[column].kind, weight, unit)
        for column, weight, unit in neighbours.metric.gauges
    )
    return MetricStep(gauges, len(neighbours.cases), len(table))
