"""The library's `evaluate`: splits the examples, has each method tried on each split, and scores them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from numbers import Integral, Real
from operator import call
from statistics import fmean
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np

from ilp.api.ensembles import methods_of
from ilp.api.methods import BASELINES, Request, check_run, need_sklearn
from ilp.api.plans import names_of, share_out
from ilp.api.relational import cases_of
from ilp.api.tables import reading_options, table_of
from ilp.api.trials import Entrant, on_cases, on_labels, on_rows, on_test_set
from ilp.data.names import spell
from ilp.data.tables.options import READING_OPTIONS, is_one_table, reading_of
from ilp.data.tables.table import Column, Table
from ilp.data.tables.values import python_label
from ilp.data.task import Task
from ilp.errors import IlpError
from ilp.evaluate.atoms import Exam, argument_groups, read_exam, without_exam
from ilp.evaluate.labelling import Labelling
from ilp.evaluate.report import Evaluation
from ilp.evaluate.rows import Rows, read_test
from ilp.evaluate.scores import Run, Score, Truth, score
from ilp.evaluate.splits import Split, bootstrap_samples, grouped_folds, stratified_folds, thinned
from ilp.learn.arrays import Ints
from ilp.learn.model import Warn, python_warning
from ilp.learn.parallel import Workers
from ilp.learn.watch import Watch
from ilp.show.evaluation import format_evaluation

FOLDS = 10
MOST_SAMPLES = 10_000
SHARES = (0.05, 0.1, 0.2, 0.35, 0.5, 0.75)  # of a learning curve

_Name: TypeAlias = Literal["cross-validation", "bootstrap", "test set"]
_Trial: TypeAlias = Callable[[Sequence[Entrant], Split], list[Run]]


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
    def name(self) -> _Name:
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
        return grouped_folds(_strata(truth.classes), groups, folds, self.seed)


class _Work(NamedTuple):
    """What is scored, and how some methods are tried on one of its splits."""

    target: str
    design: _Name
    truth: Truth
    splits: Sequence[Split]
    strata: Ints  # of the examples that are learned from
    trial: _Trial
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
    curve: bool | Iterable[float] = False,
    label: int | None = None,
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

    `curve` adds a learning curve to each score, at some shares of the training examples. `label` is the
    argument of a relational target that holds a class or a number; 0 scores atoms as true or false.

    >>> from ilp import example
    >>> evaluate(example("weather"), "id3", test=example("weather"))["id3"].accuracy
    1.0
    """
    check_run(timeout, seed)
    design = _Design(folds, bootstrap, test, None if group is None else str(group), seed)
    options = {name: settings.pop(name) for name in READING_OPTIONS if name in settings}
    tabular, warn = is_one_table(data, target) or bool(options), on_warning or python_warning
    shared = {"seed": seed, "timeout": timeout}
    shares = _shares(curve, design)
    if label is not None and (tabular or not (isinstance(label, Integral) and label >= 0)):
        raise IlpError("label must be the number of an argument of a relational target, or 0")
    if label is not None and any("tilde" in re.split("[:+]", name) for name in names_of(method)):
        settings["label"] = label
    entrants = _entrants(names_of(method), ensemble, members, settings, shared, tabular, programs)
    reading = {"closed_world": closed_world, "drop_contradictions": drop_contradictions, "encoding": encoding}
    request = Request(
        data, target, reading, {**options, "seed": seed}, Watch(), warn, workers=Workers(jobs, scheduler)
    )
    work = _of_table(request, design, entrants) if tabular else _of_task(request, design, label)
    stages = _stages(work, shares, seed)
    # A test set is one split, so its methods are shared out instead.
    teams = [[each] for each in entrants] if work.design == "test set" else [entrants]
    pieces = [partial(work.trial, team, split) for stage in stages for split in stage for team in teams]
    runs: list[Run] = []
    for done, result in enumerate(work.workers.map(call, pieces), 1):
        runs += result
        if on_progress:
            on_progress(done, len(pieces))
    scores = []
    for place, entrant in enumerate(entrants):
        own = runs[place :: len(entrants)]
        _pass_on_notes(entrant.name, own[-len(work.splits) :], warn)
        scores.append(_scored(entrant.name, work, stages, own, bool(shares)))
    splits = work.splits[:-1] if work.design == "bootstrap" else work.splits
    tested = len(np.unique(np.concatenate([each.tested for each in splits])))
    labels = tuple(work.truth.labels)
    return PrintableEvaluation(
        work.target, work.design, len(splits), tested, design.group, seed, labels, tuple(scores)
    )


def _shares(curve: bool | Iterable[float], design: _Design) -> list[float]:
    """Return the shares of the training examples that a curve has points for."""
    if curve is False:
        return []
    shares = list(SHARES) if curve is True else list(curve) if isinstance(curve, Iterable) else []
    if not shares or not all(isinstance(each, Real) and 0 < float(each) <= 1 for each in shares):
        raise IlpError(f"curve must be True, or shares of the examples such as [0.1, 0.5, 1]; not {curve!r}")
    if design.bootstrap:
        raise IlpError("a learning curve needs folds or a test set, not the bootstrap")
    return sorted(shares)


def _stages(work: _Work, shares: Sequence[float], seed: int) -> list[Sequence[Split]]:
    """Return the splits for each point of a curve, no two of one size; the whole splits are last."""
    parts = [
        [thinned(split, work.strata, share, seed + number) for number, split in enumerate(work.splits)]
        for share in shares
    ]
    return list({_mean_size(each): each for each in (*parts, work.splits)}.values())


def _mean_size(splits: Sequence[Split]) -> float:
    return fmean(int(np.count_nonzero(each.times)) for each in splits)


def _scored(name: str, work: _Work, stages: Sequence[Sequence[Split]], runs: list[Run], curve: bool) -> Score:
    if work.design == "bootstrap":
        return score(name, work.truth, runs[:-1], runs[-1])
    count = len(work.splits)
    scores = [score(name, work.truth, runs[first : first + count]) for first in range(0, len(runs), count)]
    points = tuple(each.after(_mean_size(stage)) for each, stage in zip(scores, stages, strict=True))
    return replace(scores[-1], curve=points if curve else ())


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
        truth, strata = _truth(test, entrants), _strata(training.classes)
        splits, trial = _whole(strata, truth), partial(on_test_set, training, test)
        return _Work(training.target.name, "test set", truth, splits, strata, trial, request.workers)
    rows = Rows.read(request.data, request.target, reading, design.group)
    for note in rows.whole.notes:
        request.warn(note)
    truth = _truth(rows.whole, entrants)._replace(groups=None if rows.groups is None else rows.groups[:, 0])
    splits, strata, trial = design.splits(truth, rows.groups), _strata(truth.classes), partial(on_rows, rows)
    return _Work(rows.whole.target.name, design.name, truth, splits, strata, trial, request.workers)


def _truth(table: Table, entrants: Sequence[Entrant]) -> Truth:
    target = table.target
    if target.is_numeric and (baselines := [each.name for each in entrants if each.name in BASELINES]):
        raise IlpError(
            f"the target {target.name} is numeric, with many values, and {baselines[0]} learns classes"
        )
    return Truth([python_label(value, target.holds) for value in target.values], table.classes, table.weights)


def _of_task(request: Request, design: _Design, label: int | None) -> _Work:
    task, cases = cases_of(request)
    is_tested = design.test is not None or (
        task.test and not (design.folds or design.bootstrap or design.group)
    )
    exam, test = Exam(cases.atoms, cases.classes), []
    if is_tested:
        exam = read_exam(task, design.test, request.reading["encoding"], design.seed)
        cases, test = without_exam(cases, task, exam), list(zip(exam.atoms, exam.classes > 0, strict=True))
        if shared := len({*task.positives, *task.negatives}.intersection(exam.atoms)):
            request.warn(f"{shared} of the {len(exam.atoms)} test examples are training examples too")
    trial: _Trial
    if labelling := Labelling.of(task, label, test):
        exam = exam.positives()
        truth, trial = labelling.truth(exam.atoms), partial(on_labels, cases, exam, labelling)
        strata = _strata(labelling.codes(task.positives))
    else:
        if cases.is_sampled and not is_tested:
            false = (cases.classes == 0).sum()
            request.warn(f"the closed world is large, so only {false:,} false atoms are tested")
        if exam.classes.all():
            request.warn("no negative example is tested, so accuracy is only the share of positives proved")
        truth = Truth((False, True), exam.classes, np.ones(len(exam.atoms)))
        trial, strata = partial(on_cases, cases, exam), cases.classes
    groups = None if design.group is None else argument_groups(task.target, exam.atoms, design.group)
    truth = truth._replace(groups=None if groups is None else groups[:, 0])
    splits = _whole(strata, truth) if is_tested else design.splits(truth, groups)
    request = request.alone() if isinstance(cases.source, Task) or isinstance(exam.source, Task) else request
    name: _Name = "test set" if is_tested else design.name
    return _Work(spell(task.target), name, truth, splits, strata, trial, request.workers)


def _strata(classes: Column) -> Ints:
    """Return each example's class; numbers are all of one."""
    return classes.astype(np.int64) if classes.dtype.kind == "i" else np.zeros(len(classes), np.int64)


def _whole(strata: Ints, truth: Truth) -> list[Split]:
    return [Split(np.ones(len(strata), np.int64), np.arange(len(truth.classes)))]


def _pass_on_notes(name: str, runs: Sequence[Run], warn: Warn) -> None:
    """Report a few of a method's warnings, each once."""
    notes = Counter(note for run in runs for note in dict.fromkeys(run.notes))
    for note, count in notes.most_common(3):
        warn(f"{name}{f', in {count} of {len(runs)} runs' * (len(runs) > 1)}: {note}")
    if len(notes) > 3:
        warn(f"{name}: and {len(notes) - 3} more warnings")
