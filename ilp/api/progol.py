"""Runs Progol on a request, and shows bottom clauses."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import asdict, replace
from functools import partial

from ilp.api.learning import read_task
from ilp.api.methods import Request
from ilp.api.relational import induce, tasks_of
from ilp.data.bias import FEATURES
from ilp.data.task import Task
from ilp.errors import IlpError, python_warning
from ilp.learn.model import Model, Paths, Warn, as_paths
from ilp.learn.parallel import Workers
from ilp.learn.relational.induction import Induction
from ilp.learn.relational.progol.learner import Learner, progol, saturated
from ilp.learn.relational.progol.settings import ProgolSettings, honoured
from ilp.learn.watch import Watch
from ilp.logic.clauses import Clause
from ilp.show.diagnosis import describe_fault
from ilp.syntax.writer import write_term
lazy from ilp.learn.relational.numbered import Files
lazy from ilp.learn.relational.progol.spread import Source, SpreadLearner


def learn_progol(request: Request) -> Model:
    """Learn with Progol."""
    settings, tasks = request.settings_as(ProgolSettings), tasks_of(request)
    used = asdict(settings.for_task(tasks[0]))
    shown = {name: value for name, value in used.items() if name != "trace" and value is not None}
    make = _spread(request, tasks)

    def learner(task: Task, watch: Watch, trace: bool) -> Induction:
        return progol(task, replace(settings, trace=trace), watch, make)

    with request.workers.employed() if make else nullcontext():  # one connection for all the seeds
        return induce(request, "progol", learner, shown, [*honoured(tasks[0]), *FEATURES], tasks)


def _spread(request: Request, tasks: Sequence[Task]) -> Callable[..., Learner] | None:
    """Return what makes a learner that uses the request's workers, if it has any that can read the task."""
    workers = (request.alone() if isinstance(request.data, Task) else request).workers
    if workers.is_alone or len(tasks) > 1 or isinstance(request.data, Task) or workers == Workers(None):
        return None
    reading = request.reading
    files = Files.of(as_paths(request.data), reading["encoding"])
    source = Source(files, tasks[0].target, reading["closed_world"], reading["drop_contradictions"])
    return partial(SpreadLearner, workers, source)


def bottom_clauses(
    data: Task | Paths,
    target: str | None = None,
    *,
    example: int = 1,
    i: int | None = None,
    encoding: str | None = None,
    on_warning: Warn | None = None,
) -> list[Clause]:
    """Return the bottom clause of a positive example, counted from 1, for each head mode that it fits.

    >>> from importlib.resources import files
    >>> len(bottom_clauses(files("ilp.kb") / "trains.pl", i=1)[0].body)
    4
    """
    task = data if isinstance(data, Task) else read_task(data, target, encoding=encoding)
    if not (isinstance(example, int) and 1 <= example <= len(task.positives)):
        raise IlpError(f"there is no example {example}: the task has {len(task.positives)} positive ones")
    seed = task.positives[example - 1]
    clauses, is_cut, faults = saturated(task, ProgolSettings(i=i), seed)
    if not clauses:
        raise IlpError(f"{write_term(seed)} does not have the form of any head mode")
    cut = ["the bottom clause is too large, and was cut short"] * is_cut
    for warning in [*task.warnings, *map(describe_fault, faults), *cut]:
        (on_warning or python_warning)(warning)
    return clauses
