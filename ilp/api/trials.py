"""One method on one training set: learn, and predict the examples that were held out."""

import time
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ilp.api.ensembles import raise_if_interrupted
from ilp.api.entrants import Entrant
from ilp.api.learning import learn
from ilp.api.methods import BASELINES
from ilp.data.tables.table import Attribute, Column, Table
from ilp.data.task import Task
from ilp.errors import IlpError, NothingLearned
from ilp.evaluate.atoms import Exam
from ilp.evaluate.labelling import Labelling
from ilp.evaluate.rows import Rows
from ilp.evaluate.scores import Run
from ilp.evaluate.splits import Split
from ilp.learn.model import Model
from ilp.learn.model_relational import RelationalModel
from ilp.learn.relational.numbered import Cases, loaded, proved
from ilp.learn.tabular.model import TableModel
from ilp.logic.terms import Indicator
lazy from ilp.evaluate.baselines import Baseline


def on_rows(rows: Rows, entrants: Sequence[Entrant], split: Split) -> list[Run]:
    """Try each method on one split of a table."""
    training = rows.training(split.times)
    test = rows.held_out(split.tested, training)
    return [
        on_table(training, test, rows.whole.target, each)._replace(tested=split.tested) for each in entrants
    ]


def on_test_set(training: Table, test: Table, entrants: Sequence[Entrant], split: Split) -> list[Run]:
    """Try each method on some rows of one table, and all of another."""
    rows = training if split.times.all() else training.take(split.times > 0)
    return [on_table(rows, test, test.target, each) for each in entrants]


def on_table(training: Table, test: Table, target: Attribute, entrant: Entrant) -> Run:
    """Learn from one table and predict another, with the classes numbered as in `target`."""
    predicted: Column
    if entrant.name in BASELINES:
        started = time.thread_time()
        baseline = Baseline(entrant.name, training, entrant.keywords["seed"])
        run = Run(np.arange(len(test)), test.classes, None, time.thread_time() - started)
        predicted = baseline.predict(test)
    else:
        model, run = _learned(training, entrant, len(test), "the commonest class")
        if isinstance(model, TableModel) and model.hypothesis is not None:
            predicted = model.hypothesis.predict(replace(test, target=training.target))
        else:
            predicted = np.full(len(test), training.class_counts().argmax())
    if not target.is_numeric:
        predicted = np.array([target.codes[value] for value in training.target.values])[predicted]
    return run._replace(predicted=predicted)


def on_cases(cases: Cases, exam: Exam, entrants: Sequence[Entrant], split: Split) -> list[Run]:
    """Try each method on one split of a relational task; `split.tested` indexes the exam's atoms."""
    tested, runs = [exam.atoms[each] for each in split.tested.tolist()], []
    for entrant in entrants:
        task = cases.task(np.minimum(split.times, 1))
        run = Run(split.tested, np.zeros(len(tested), np.int64), 0, 0.0, ("a training set had no positive",))
        if task is not None:
            model, run = _learned(task, entrant, len(tested), "false")
            predicted, faults = proved(
                exam.background(task),
                task.target,
                model.clauses if model else (),
                tested,
                bool(_tabled(model)),
            )
            run = run._replace(tested=split.tested, predicted=predicted, notes=(*run.notes, *faults))
        runs.append(run)
    return runs


def on_labels(
    cases: Cases, exam: Exam, labelling: Labelling, entrants: Sequence[Entrant], split: Split
) -> list[Run]:
    """Try each method on one split of a task's positives, each of which has a class or a number."""
    tested, runs = [exam.atoms[each] for each in split.tested.tolist()], []
    for entrant in entrants:
        task = labelling.task(cases, split.times, tested)
        assert task is not None
        model, run = _learned(task, entrant, len(tested), "the same for all")
        engine = exam.background(task)
        with loaded(engine, model.clauses if model else (), _tabled(model)) as absent:
            predicted, notes = labelling.predicted(engine, task, tested)
        notes = [*run.notes, *(absent + notes if model else ())]
        runs.append(run._replace(tested=split.tested, predicted=predicted, notes=tuple(notes)))
    return runs


def _tabled(model: Model | None) -> list[Indicator]:
    return model.tabled if isinstance(model, RelationalModel) else []


def _learned(data: Table | Task, entrant: Entrant, tested: int, default: str) -> tuple[Model | None, Run]:
    """Return a model, if anything could be learned, and a run that lacks only its predictions."""
    if "ensemble" in entrant.keywords:
        import ilp.learn.ensembles.training  # noqa: F401  (it is slow to import, which is not learning)
    notes: list[str] = []
    model, started = None, time.thread_time()
    try:
        model = learn(data, trace=False, jobs=1, on_warning=notes.append, **entrant.keywords)
        raise_if_interrupted(model)
    except NothingLearned as reason:
        raise_if_interrupted(reason)
        notes.append(f"nothing was learned, so the answer is {default}: {reason}")
    except IlpError as error:
        raise IlpError(f"{entrant.name}: {error}") from None
    seconds = time.thread_time() - started
    known = data.warnings if isinstance(data, Task) else ()
    return model, Run(
        np.arange(tested),
        np.empty(0),
        model.size if model else 0,
        seconds,
        tuple(each for each in notes if each not in known),
        model.text if model and entrant.keeps_program else None,
    )
