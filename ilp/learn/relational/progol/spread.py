"""Progol with the seeds for each clause searched by several workers, and just the result of one.

A seed's search must beat the best score before it, which prunes it. So the workers all search against the
best score so far, and their answers are taken in order; after one that raises that score, the rest are
searched again.
"""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from ilp.collector import building
from ilp.data.bias import CONSTRAINT
from ilp.data.loading import make_task
from ilp.engine.probe import Caller
from ilp.learn.parallel import Workers
from ilp.learn.relational.induction import Fault
from ilp.learn.relational.numbered import Files
from ilp.learn.relational.progol.learner import Learner
from ilp.learn.relational.progol.settings import ProgolSettings
from ilp.learn.relational.progol.theory import Rule
from ilp.learn.relational.relations import Database
from ilp.learn.watch import OutOfTime, Watch
from ilp.logic.terms import Indicator

_kept = threading.local()  # a worker's last learner, as reading a task can take longer than a search


@dataclass(frozen=True)
class Source:
    """All that a worker needs to read the same task."""

    files: Files
    target: Indicator
    closed_world: bool
    drop_contradictions: bool


class _Report(NamedTuple):
    rule: Rule | None
    is_late: bool
    largest_bottom: int
    ran_out: bool
    faults: dict[Indicator, Fault]


class SpreadLearner(Learner):
    """Gives its seeds to workers, where a search depends on nothing but the examples that are left."""

    def __init__(self, workers: Workers, source: Source, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.workers = workers
        self.source = source

    def best_rule(self, seeds: Sequence[int], uncovered: int, bar: float | None = None) -> Rule | None:
        is_dependent = self.may_recur or CONSTRAINT in self.hooks.used  # on the clauses so far
        if len(seeds) == 1 or is_dependent or self.examples.sampled or self.settings.trace:
            return super().best_rule(seeds, uncovered, bar)
        best, is_late = None, False
        while seeds and not is_late:
            search = partial(_search, self.source, self.settings, self.database.watch.left(), uncovered, bar)
            for report in list(self.workers.map(search, seeds)):
                seeds, is_late = seeds[1:], is_late or report.is_late
                self.largest_bottom = max(self.largest_bottom, report.largest_bottom)
                self.ran_out |= report.ran_out
                self.database.faults |= report.faults | self.database.faults
                if report.rule is not None:
                    best, bar = report.rule, report.rule.score
                    break
        if is_late:
            self.theory.rules += [best] if best else []
            raise OutOfTime
        return best


def _search(
    source: Source, settings: ProgolSettings, seconds: float, uncovered: int, bar: float | None, seed: int
) -> _Report:
    # While it is in use it is not kept, so a search that is cut short leaves nothing half done.
    key, learner = vars(_kept).pop("last", (None, None))
    watch = Watch(seconds)
    if key != (source, settings):
        task = make_task(source.files.read(), source.target, source.closed_world, source.drop_contradictions)
        learner = Learner(task, Database(task.background, Watch()), Caller(task.background), settings)
    database: Database = learner.database
    database.watch.follow(watch)
    learner.largest_bottom, learner.ran_out = 0, False
    try:
        with database.running(source.target, ()), building():
            rule, is_late = learner.best_rule([seed], uncovered, bar), False
        _kept.last = (source, settings), learner
    except OutOfTime:
        rule, is_late = next(iter(learner.theory.rules), None), True
    return _Report(rule, is_late, learner.largest_bottom, learner.ran_out, dict(database.faults))
