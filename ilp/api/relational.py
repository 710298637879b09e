"""Runs a relational learner on a request: reads its tasks, reports what went wrong, and builds the model."""

from collections import ChainMap
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import asdict, replace

from ilp.api.methods import STOPPED, Request
from ilp.data.loading import read_tasks
from ilp.data.names import find_predicate, listing
from ilp.data.task import Task
from ilp.errors import IlpError, NothingLearned
from ilp.learn.model import Model, as_paths
from ilp.learn.model_relational import RelationalModel, called
from ilp.learn.relational.induction import Induction
from ilp.learn.watch import OutOfTime, Watch
from ilp.logic.terms import indicator
from ilp.show.diagnosis import describe_fault, why_incomplete, why_little, why_nothing
lazy from ilp.learn.relational.auto import auto, left_to_progol
lazy from ilp.learn.relational.foil import foil
lazy from ilp.learn.relational.numbered import Cases, Files
lazy from ilp.learn.relational.optimal.learner import optimal
lazy from ilp.learn.relational.optimal.settings import OptimalSettings
lazy from ilp.learn.relational.ranges import with_ranges
lazy from ilp.learn.relational.relations import Database
lazy from ilp.learn.relational.settings import FoilSettings
lazy from ilp.learn.relational.tilde.learner import tilde
lazy from ilp.learn.relational.tilde.settings import TildeSettings, from_files

_OF_FOIL = ("clauselength", "non_datalog", "allow_singletons")  # what it honours in task files
_COUNTING = 5e-6  # the seconds of a time limit that are kept, for each example, to count the coverage


def learn_auto(request: Request) -> Model:
    """Learn with whichever method suits the task."""
    return _with_foil_settings(request, "auto", auto, left_to_progol(request.settings_as(FoilSettings)))


def learn_foil(request: Request) -> Model:
    """Learn with FOIL."""
    return _with_foil_settings(request, "foil", foil)


def _with_foil_settings(
    request: Request,
    method: str,
    learn: Callable[[Task, FoilSettings, Watch, Database], Induction],
    honoured: Collection[str] = (),
) -> Model:
    settings = request.settings_as(FoilSettings)
    hidden = [
        name for name in ("memory", "tabling") if getattr(settings, name) == getattr(FoilSettings, name)
    ]
    shown = {name: value for name, value in asdict(settings).items() if name not in ("trace", *hidden)}

    def learner(task: Task, watch: Watch, trace: bool) -> Induction:
        database = Database(task.background, watch, request.workers)
        return with_ranges(task, learn(task, replace(settings, trace=trace), watch, database))

    return induce(request, method, learner, shown, [*_OF_FOIL, *honoured])


def learn_optimal(request: Request) -> Model:
    """Learn the smallest program within the bias."""
    settings = request.settings_as(OptimalSettings)
    shown = {name: value for name, value in asdict(settings).items() if name != "trace" and value is not None}
    honoured = ("enable_pi", "non_datalog", "allow_singletons", "constraints")

    def learner(task: Task, watch: Watch, _: bool) -> Induction:
        if not (task.negatives or task.closed_world):
            request.warn("with no negative example the smallest program is very general; try --closed-world")
        return optimal(task, settings, watch)

    # This trace costs nothing, so it is never put off.
    return induce(replace(request, trace_later=False), "optimal", learner, shown, honoured, is_anytime=True)


def learn_tilde(request: Request) -> Model:
    """Learn a first-order decision tree."""
    request.settings_as(TildeSettings)  # a wrong one is refused before the files are read
    tasks = tasks_of(request)
    in_files = from_files(tasks[0])
    given = ChainMap(dict(request.settings), *in_files.values())
    settings = replace(request, settings=given).settings_as(TildeSettings)
    hidden = ("trace", "memory") if settings.memory == TildeSettings.memory else ("trace",)
    shown = {
        name: value for name, value in asdict(settings).items() if name not in hidden and value is not None
    }

    def learner(task: Task, watch: Watch, trace: bool) -> Induction:
        database = Database(task.background, watch, request.workers)
        return with_ranges(task, tilde(task, replace(settings, trace=trace), watch, database))

    return induce(request, "tilde", learner, shown, [*_OF_FOIL, *in_files], tasks)


def induce(
    request: Request,
    method: str,
    learner: Callable[[Task, Watch, bool], Induction],
    settings: Mapping[str, object],
    honoured: Collection[str],
    tasks: Sequence[Task] = (),
    is_anytime: bool = False,
) -> Model:
    """Learn each target in turn; `honoured` names the settings in task files that the method obeys.

    A trace costs more than learning does. So unless one is asked for now, the model gets a way to make it
    later, by learning again. A learner that `is_anytime` uses all the time it gets, so the targets share it.
    """
    tasks = tasks or tasks_of(request)
    for warning in _unhonoured(tasks, method, honoured):
        request.warn(warning)
    tried = _each_target(request, learner, tasks, is_anytime)
    results = [(task, induction) for task, induction in tried if induction.clauses]
    failures = [(task, induction) for task, induction in tried if not induction.clauses]
    stopped = next((induction.stopped for _, induction in reversed(tried) if induction.stopped), None)
    if stopped and results:
        request.warn(f"{STOPPED[stopped]}; this is the best program so far")
    if not results:
        steps = [step for _, induction in failures for step in induction.steps]
        raise NothingLearned(
            "; ".join(why_nothing(*failure, request.watch) for failure in failures), steps, stopped
        )
    for failure in failures:
        request.warn(f"{why_nothing(*failure, request.watch)}; `ilp facts --model` keeps its facts")
    model = RelationalModel.learned(
        results, method, settings, request.warn, request.watch.left(), request.workers
    )
    for (task, induction), coverage in zip(results, model.coverage, strict=True):
        if message := why_little(task, induction, coverage, request.watch):
            request.warn(message)
    if request.trace_later and not any(induction.stopped for _, induction in results):
        model.retrace = lambda: [step for task, _ in results for step in learner(task, Watch(), True).steps]
    return model


def _each_target(
    request: Request,
    learner: Callable[[Task, Watch, bool], Induction],
    tasks: Sequence[Task],
    is_anytime: bool,
) -> list[tuple[Task, Induction]]:
    """Learn the targets in turn, as far as time allows."""
    tried: list[tuple[Task, Induction]] = []
    counting = _COUNTING * sum(len(task.positives) + len(task.negatives) for task in tasks)
    whole = request.watch.within(max(request.watch.left() - counting, 0.8 * request.watch.left()))
    for number, task in enumerate(tasks):
        task = _without_cycles(task, tried)
        watch = whole.within(whole.left() / (len(tasks) - number)) if is_anytime else whole
        induction = learner(task, watch, request.settings["trace"] and not request.trace_later)
        tried.append((task, induction))
        for warning in _doubts(request, task, induction, watch):
            request.warn(warning)
        if induction.stopped == "interrupt" or (induction.stopped and not is_anytime):
            break
    return tried


def _doubts(request: Request, task: Task, induction: Induction, watch: Watch) -> Iterator[str]:
    yield from (*induction.warnings, *map(describe_fault, induction.faults))
    if induction.clauses and task.closed_world and not induction.negatives and induction.label is None:
        yield "the data's values make no negative example, so the program may be too general"
    is_assumed = task.closed_world and task.bias.is_inferred and not request.reading["closed_world"]
    if is_assumed and (doubt := why_incomplete(task, induction, watch)):
        yield doubt


def _unhonoured(tasks: Sequence[Task], method: str, honoured: Collection[str]) -> Iterator[str]:
    """Yield a warning for whatever the files ask for and will not get."""
    yield from dict.fromkeys(warning for task in tasks for warning in task.warnings)
    if ignored := [name for name in [*tasks[0].settings, *tasks[0].bias.features] if name not in honoured]:
        yield f"not honoured by {method}: {', '.join(ignored)}"
    if (constraints := tasks[0].bias.constraints) and "constraints" not in honoured:
        for statement, line in constraints.statements:
            place = f"{constraints.file}:{line}" if line else constraints.file
            yield f"{place}: not honoured by {method}: {statement[:200]}."


def tasks_of(request: Request) -> list[Task]:
    """Read a request's tasks, one for each target."""
    task = request.data
    if not isinstance(task, Task):
        try:
            return read_tasks(as_paths(task), request.target, **request.reading, clock=request.watch)
        except OutOfTime:
            raise NothingLearned(
                "no clause was found before the time limit, which came during reading"
            ) from None
    if request.target is not None:
        find_predicate(request.target, {task.target: task.target})
    return [
        replace(task, closed_world=True) if request.reading["closed_world"] and not task.negatives else task
    ]


def _without_cycles(task: Task, earlier: Sequence[tuple[Task, Induction]]) -> Task:
    """Bar the earlier targets that were defined through this one, or the program would loop."""
    barred = {task.target}
    for _ in earlier:
        barred |= {
            other.target for other, induction in earlier if barred.intersection(called(induction.clauses))
        }
    body = tuple(mode for mode in task.bias.body if mode.indicator not in barred - {task.target})
    written = tuple(
        mode for mode in task.bias.written if indicator(mode.literal) not in barred - {task.target}
    )
    return replace(task, bias=replace(task.bias, body=body, written=written))


def cases_of(request: Request) -> tuple[Task, Cases]:
    """Return the one task of a request, and its examples by number."""
    task, *others = tasks_of(replace(request, watch=Watch()))  # here a limit is for each model
    if others:
        names = listing([each.target for each in (task, *others)])
        raise IlpError(f"the data has several targets ({names}); choose one with --target")
    for warning in task.warnings:
        request.warn(warning)
    is_loaded = isinstance(request.data, Task)
    files = None if is_loaded else Files.of(as_paths(request.data), request.reading["encoding"])
    return task, Cases.of(task, files, request.settings["seed"])
