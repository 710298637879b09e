"""The library's `evaluate`: splits the examples, has each method tried on each split, and scores them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from numbers import Integral
from operator import call
from typing import Any, Literal, NamedTuple

import numpy as np

from ilp.api.ensembles import methods_of
from ilp.api.methods import BASELINES, Request, check_run, need_sklearn
from ilp.api.plans import names_of, share_out
from ilp.api.relational import cases_of
from ilp.api.tables import reading_options, table_of
from ilp.api.trials import Entrant, on_cases, on_rows, on_table
from ilp.data.names import spell
from ilp.data.tables.options import READING_OPTIONS, is_table, reading_of
from ilp.data.tables.table import Table
from ilp.data.tables.values import python_label
from ilp.data.task import Task
from ilp.errors import IlpError
from ilp.evaluate.atoms import Exam, argument_groups, read_exam, without_exam
from ilp.evaluate.report import Evaluation
from ilp.evaluate.rows import Rows, read_test
from ilp.evaluate.scores import Run, Truth, score
from ilp.evaluate.splits import Split, bootstrap_samples, grouped_folds, stratified_folds
from ilp.learn.model import Warn, python_warning
from ilp.learn.parallel import Workers
from ilp.learn.watch import Watch
from ilp.show.evaluation import format_evaluation

FOLDS = 10
MOST_SAMPLES = 10_000


class PrintableEvaluation(Evaluation):
    """An evaluation whose text is what `ilp evaluate` prints."""

    def __str__(self) -> str:
        return format_evaluation(self)


@dataclass(frozen=True)
class _Design:
    folds: int | None
    bootstrap: int | None
    test: Any
    group: str | None
    seed: int

    def __post_init__(self) -> None:
        if sum(each is not None for each in (self.folds, self.bootstrap, self.test)) > 1:
            raise IlpError("give only one of folds, bootstrap and test")
        if self.test is not None and self.group is not None:
            raise IlpError("a test set is already apart, so group does not apply; ignore leaves a column out")
        if self.folds is not None and not (isinstance(self.folds, Integral) and self.folds >= 2):
            raise IlpError(f"folds must be a whole number, 2 or more, not {self.folds!r}")
        samples = self.bootstrap
        if samples is not None and not (isinstance(samples, Integral) and 1 <= samples <= MOST_SAMPLES):
            raise IlpError(f"bootstrap must be a number of samples, 1 to {MOST_SAMPLES:,}, not {samples!r}")

    @property
    def name(self) -> Literal["cross-validation", "bootstrap"]:
        return "bootstrap" if self.bootstrap else "cross-validation"

    def splits(self, truth: Truth, groups: Any) -> list[Split]:
        """Return the folds; or the samples, and last the split that learns from and tests on everything."""
        size = len(truth.classes)
        units, noun = (size, "examples") if groups is None else (int(groups.max()) + 1, "groups")
        if units < (self.folds or 2):
            raise IlpError(f"at least {self.folds or 2} {noun} are needed for this, and there are {units}")
        if self.bootstrap:
            drawn = np.arange(size)[:, None] if groups is None else groups
            everything = Split(np.ones(size, np.int64), np.arange(size))
            return [*bootstrap_samples(drawn, self.bootstrap, self.seed), everything]
        folds = self.folds or min(FOLDS, units)
        if groups is None:
            return stratified_folds(truth.classes, folds, self.seed)
        return grouped_folds(
            truth.classes if truth.labels else np.zeros(size, np.int64), groups, folds, self.seed
        )


class _Work(NamedTuple):
    """What is scored, and the pieces of work, whose runs come split by split and then method by method."""

    target: str
    design: Literal["cross-validation", "bootstrap", "test set"]
    truth: Truth
    pieces: Sequence[Callable[[], list[Run]]]
    workers: Workers


def evaluate(
    data: Any,
    method: str | Sequence[str] = "auto",
    target: str | None = None,
    *,
    folds: int | None = None,
    bootstrap: int | None = None,
    test: Any = None,
    group: str | int | None = None,
    ensemble: str | None = None,
    members: int | None = None,
    seed: int = 0,
    timeout: float | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    programs: bool = False,
    closed_world: bool = False,
    drop_contradictions: bool = False,
    encoding: str | None = None,
    on_progress: Callable[[int, int], None] | None = None,
    on_warning: Warn | None = None,
    **settings: Any,
) -> Evaluation:
    """Measure one method, or several, on examples that they have not learned from.

    The default is a `.d` file's own test cases, and else stratified 10-fold cross-validation. `timeout` is
    for each model. Further keywords are those of `learn`; a setting goes to each method that has it.

    >>> from ilp import example
    >>> evaluate(example("weather"), "id3", test=example("weather"))["id3"].accuracy
    1.0
    """
    check_run(timeout, seed)
    design = _Design(folds, bootstrap, test, None if group is None else str(group), seed)
    options = {name: settings.pop(name) for name in READING_OPTIONS if name in settings}
    tabular, warn = is_table(data) or bool(options), on_warning or python_warning
    shared = {"seed": seed, "timeout": timeout}
    entrants = _entrants(names_of(method), ensemble, members, settings, shared, tabular, programs)
    reading = {"closed_world": closed_world, "drop_contradictions": drop_contradictions, "encoding": encoding}
    request = Request(
        data, target, reading, {**options, "seed": seed}, Watch(), warn, workers=Workers(jobs, scheduler)
    )
    work = (_of_table if tabular else _of_task)(request, design, entrants)
    runs: list[Run] = []
    for done, result in enumerate(work.workers.map(call, work.pieces), 1):
        runs += result
        if on_progress:
            on_progress(done, len(work.pieces))
    scores = []
    for place, entrant in enumerate(entrants):
        own = runs[place :: len(entrants)]
        _pass_on_notes(entrant.name, own, warn)
        refit = own.pop() if work.design == "bootstrap" else None
        scores.append(score(entrant.name, work.truth, own, refit))
    tested = len(np.unique(np.concatenate([run.tested for run in own])))
    labels = tuple(work.truth.labels)
    return PrintableEvaluation(
        work.target, work.design, len(own), tested, design.group, seed, labels, tuple(scores)
    )


def _entrants(
    names: Sequence[str],
    ensemble: str | None,
    members: int | None,
    settings: Mapping[str, Any],
    shared: Mapping[str, Any],
    tabular: bool,
    programs: bool,
) -> list[Entrant]:
    """Read names such as `c45`, `svm` or `stacking:c45+cn2`; `ensemble` wraps our own plain methods."""
    plain = [name for name in names if name not in BASELINES and ":" not in name]
    if ensemble is not None:
        if not plain:
            raise IlpError(f"{ensemble} needs one of ilp's own methods to wrap")
        whole = "+".join(plain) if ensemble == "stacking" else None
        names = [f"{ensemble}:{whole or name}" if name in plain else name for name in names]
    lineups: dict[str, tuple[str, list[str]]] = {}
    for name in names:
        kind, _, methods = name.rpartition(":")
        if name in BASELINES:
            need_sklearn(name)
            if not tabular:
                raise IlpError(f"{name} is a baseline for tables, and this is a relational task")
        lineup = methods_of(kind, names_of(methods.split("+")), members, tabular) if kind else [name]
        lineups[f"{kind}:{'+'.join(lineup)}" if kind else name] = kind, lineup
    if members is not None and not any(kind in ("bagging", "boosting") for kind, _ in lineups.values()):
        raise IlpError("members is a setting of bagging and boosting")
    ours = [each for name, (_, lineup) in lineups.items() if name not in BASELINES for each in lineup]
    own, entrants = share_out(settings, list(dict.fromkeys(ours)), tabular), []
    for name, (kind, lineup) in lineups.items():
        keywords = {
            **shared,
            "method": lineup,
            **{k: v for each in lineup for k, v in own.get(each, {}).items()},
        }
        if kind:
            keywords |= {"ensemble": kind, "members": None if kind == "stacking" else members}
        entrants.append(Entrant(name, keywords, programs))
    return entrants


def _of_table(request: Request, design: _Design, entrants: Sequence[Entrant]) -> _Work:
    reading = reading_of(reading_options(request))
    if design.test is not None:
        training = table_of(request)
        test = read_test(design.test, training, reading)
        for note in test.notes:
            request.warn(note)
        pieces = [partial(_on_test_set, training, test, each) for each in entrants]
        return _Work(training.target.name, "test set", _truth(test, entrants), pieces, request.workers)
    rows = Rows.read(request.data, request.target, reading, design.group)
    for note in rows.whole.notes:
        request.warn(note)
    truth = _truth(rows.whole, entrants)._replace(groups=None if rows.groups is None else rows.groups[:, 0])
    pieces = [partial(on_rows, rows, entrants, split) for split in design.splits(truth, rows.groups)]
    return _Work(rows.whole.target.name, design.name, truth, pieces, request.workers)


def _on_test_set(training: Table, test: Table, entrant: Entrant) -> list[Run]:
    return [on_table(training, test, test.target, entrant)]


def _truth(table: Table, entrants: Sequence[Entrant]) -> Truth:
    target = table.target
    if target.is_numeric and (baselines := [each.name for each in entrants if each.name in BASELINES]):
        raise IlpError(
            f"the target {target.name} is numeric, with many values, and {baselines[0]} learns classes"
        )
    return Truth([python_label(value, target.holds) for value in target.values], table.classes, table.weights)


def _of_task(request: Request, design: _Design, entrants: Sequence[Entrant]) -> _Work:
    task, cases = cases_of(request)
    is_tested = design.test is not None or (
        task.test and not (design.folds or design.bootstrap or design.group)
    )
    exam, groups = Exam(cases.atoms, cases.classes), None
    if is_tested:
        exam = read_exam(task, design.test, request.reading["encoding"], design.seed)
        cases = without_exam(cases, task, exam)
        if shared := len({*task.positives, *task.negatives}.intersection(exam.atoms)):
            request.warn(f"{shared} of the {len(exam.atoms)} test examples are training examples too")
    elif cases.is_sampled:
        request.warn(
            f"the closed world is large, so only {(cases.classes == 0).sum():,} false atoms are tested"
        )
    if exam.classes.all():
        request.warn("no negative example is tested, so accuracy is only the share of positives proved")
    if design.group is not None:
        groups = argument_groups(cases, design.group)
    truth = Truth(
        (False, True), exam.classes, np.ones(len(exam.atoms)), None if groups is None else groups[:, 0]
    )
    if is_tested:
        split = Split(np.ones(len(cases.atoms), np.int64), np.arange(len(exam.atoms)))
        pieces = [partial(on_cases, cases, exam, [each], split) for each in entrants]
    else:
        pieces = [partial(on_cases, cases, exam, entrants, each) for each in design.splits(truth, groups)]
    request = request.alone() if isinstance(cases.source, Task) or isinstance(exam.source, Task) else request
    return _Work(spell(task.target), "test set" if is_tested else design.name, truth, pieces, request.workers)


def _pass_on_notes(name: str, runs: Sequence[Run], warn: Warn) -> None:
    """Report a few of a method's warnings, each once."""
    notes = Counter(note for run in runs for note in dict.fromkeys(run.notes))
    for note, count in notes.most_common(3):
        warn(f"{name}{f', in {count} of {len(runs)} runs' * (len(runs) > 1)}: {note}")
    if len(notes) > 3:
        warn(f"{name}: and {len(notes) - 3} more warnings")
