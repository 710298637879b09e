"""The library's `evaluate`: splits the examples, has each method tried on each split, and scores them."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from importlib import import_module
from numbers import Integral
from operator import call
from typing import Any, NamedTuple

import numpy as np

from ilp.api.entrants import Entrant, keywords_of, lineups_of
from ilp.api.methods import BASELINES, Request, check_run
from ilp.api.plans import names_of
from ilp.api.relational import cases_of
from ilp.api.tables import reading_options, table_of
from ilp.api.trials import on_cases, on_labels, on_rows, on_test_set
from ilp.data.names import spell
from ilp.data.tables.options import READING_OPTIONS, is_one_table, reading_of
from ilp.data.tables.table import Table
from ilp.data.tables.values import python_label
from ilp.data.task import Task
from ilp.errors import IlpError, python_warning
from ilp.evaluate.atoms import Exam, argument_groups, read_exam, without_exam
from ilp.evaluate.design import Design, Schedule, shares_of, strata_of
from ilp.evaluate.labelling import Labelling
from ilp.evaluate.report import Evaluation
from ilp.evaluate.rows import Rows, read_test
from ilp.evaluate.scores import Run, Score, Truth
from ilp.evaluate.splits import Split
from ilp.learn.model import Warn
from ilp.learn.parallel import Workers
from ilp.learn.watch import Watch

type _Trial = Callable[[Sequence[Entrant], Split], list[Run]]


class _Work(NamedTuple):
    """What is scored, and how some methods are tried on one of its splits."""

    target: str
    schedule: Schedule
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
    design = Design(folds, bootstrap, test, None if group is None else str(group), seed, shares_of(curve))
    options = {name: settings.pop(name) for name in READING_OPTIONS if name in settings}
    tabular, warn = is_one_table(data, target) or bool(options), on_warning or python_warning
    if label is not None and (tabular or not (isinstance(label, Integral) and label >= 0)):
        raise IlpError("label must be the number of an argument of a relational target, or 0")
    if label is not None and any("tilde" in re.split("[:+]", name) for name in names_of(method)):
        settings["label"] = label
    lineups = lineups_of(names_of(method), ensemble, members, tabular)
    entrants = [
        Entrant(name, {"seed": seed, "timeout": timeout, **keywords}, programs)
        for name, keywords in keywords_of(lineups, members, settings, tabular).items()
    ]
    reading = {"closed_world": closed_world, "drop_contradictions": drop_contradictions, "encoding": encoding}
    request = Request(
        data, target, reading, {**options, "seed": seed}, Watch(), warn, workers=Workers(jobs, scheduler)
    )
    work = _of_table(request, design, entrants) if tabular else _of_task(request, design, label)
    scores, schedule = _scores(work, entrants, on_progress, warn), work.schedule
    tested = len(np.unique(np.concatenate([each.tested for each in schedule.held_out])))
    labels = tuple(schedule.truth.labels)
    return Evaluation(
        work.target, schedule.name, len(schedule.held_out), tested, design.group, seed, labels, scores
    )


def _scores(
    work: _Work, entrants: Sequence[Entrant], on_progress: Callable[[int, int], None] | None, warn: Warn
) -> tuple[Score, ...]:
    """Try each method on each split."""
    schedule = work.schedule
    # A test set is one split, so its methods are shared out instead.
    teams = [[each] for each in entrants] if schedule.name == "test set" else [entrants]
    pieces = [
        partial(work.trial, team, split) for stage in schedule.stages for split in stage for team in teams
    ]
    runs: list[Run] = []
    for done, result in enumerate(work.workers.map(call, pieces), 1):
        runs += result
        if on_progress:
            on_progress(done, len(pieces))
    scores = []
    for place, entrant in enumerate(entrants):
        own = runs[place :: len(entrants)]
        _pass_on_notes(entrant.name, own[-len(schedule.stages[-1]) :], warn)
        scores.append(schedule.score(entrant.name, own))
    return tuple(scores)


def _of_table(request: Request, design: Design, entrants: Sequence[Entrant]) -> _Work:
    reading = reading_of(reading_options(request))
    if design.test is not None:
        training = table_of(request)
        test = read_test(design.test, training, reading)
        for note in test.notes:
            request.warn(note)
        schedule = design.tested(_truth(test, entrants), strata_of(training.classes))
        return _Work(training.target.name, schedule, partial(on_test_set, training, test), request.workers)
    rows = Rows.read(request.data, request.target, reading, design.group)
    for note in rows.whole.notes:
        request.warn(note)
    schedule = design.resampled(_truth(rows.whole, entrants), strata_of(rows.whole.classes), rows.groups)
    return _Work(rows.whole.target.name, schedule, partial(on_rows, rows), request.workers)


def _truth(table: Table, entrants: Sequence[Entrant]) -> Truth:
    target = table.target
    if target.is_numeric and (baselines := [each.name for each in entrants if each.name in BASELINES]):
        raise IlpError(
            f"the target {target.name} is numeric, with many values, and {baselines[0]} learns classes"
        )
    return Truth([python_label(value, target.holds) for value in target.values], table.classes, table.weights)


def _of_task(request: Request, design: Design, label: int | None) -> _Work:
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
        strata = strata_of(labelling.codes(task.positives))
    else:
        if cases.is_sampled and not is_tested:
            false = (cases.classes == 0).sum()
            request.warn(f"the closed world is large, so only {false:,} false atoms are tested")
        if exam.classes.all():
            request.warn("no negative example is tested, so accuracy is only the share of positives proved")
        truth = Truth((False, True), exam.classes, np.ones(len(exam.atoms)))
        trial, strata = partial(on_cases, cases, exam), cases.classes
    groups = None if design.group is None else argument_groups(task.target, exam.atoms, design.group)
    schedule = design.tested(truth, strata) if is_tested else design.resampled(truth, strata, groups)
    request = request.alone() if isinstance(cases.source, Task) or isinstance(exam.source, Task) else request
    return _Work(spell(task.target), schedule, trial, request.workers)


def _pass_on_notes(name: str, runs: Sequence[Run], warn: Warn) -> None:
    """Report a few of a method's warnings, each once."""
    notes = Counter(note for run in runs for note in dict.fromkeys(run.notes))
    for note, count in notes.most_common(3):
        warn(f"{name}{f', in {count} of {len(runs)} runs' * (len(runs) > 1)}: {note}")
    if len(notes) > 3:
        warn(f"{name}: and {len(notes) - 3} more warnings")


# `ilp.evaluate` is this function and a package; `import ilp.evaluate.name as alias` looks here.
evaluate.__dict__ = vars(import_module("ilp.evaluate"))
