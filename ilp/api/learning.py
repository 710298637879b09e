"""The library's functions for learning: `learn`, `load`, `read_task`, `bias` and `facts`."""

import os
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

from ilp.api.methods import MODELS, Request, check_run, learner, resolve
from ilp.api.plans import names_of
from ilp.data.names import listing
from ilp.data.tables.options import READING_OPTIONS, is_one_table
from ilp.errors import IlpError, InputError, python_warning
from ilp.learn.model import Header, Model, Paths, Warn, as_paths
from ilp.learn.parallel import Workers
from ilp.learn.watch import Progress, Watch
from ilp.syntax.source import read_text
lazy from ilp.api.ensembles import learn_ensemble
lazy from ilp.api.tables import table_facts
lazy from ilp.data.bias_text import bias_text
lazy from ilp.data.export import background_text
lazy from ilp.data.loading import choose_targets, make_task
lazy from ilp.data.readers.relational import read_dataset
lazy from ilp.data.task import Task


def learn(
    data: Any,
    method: str | Sequence[str] = "auto",
    target: str | None = None,
    *,
    seed: int = 0,
    timeout: float | None = None,
    trace: bool | None = None,
    ensemble: str | None = None,
    members: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    closed_world: bool = False,
    drop_contradictions: bool = False,
    encoding: str | None = None,
    on_progress: Callable[[Progress], None] | None = None,
    on_warning: Warn | None = None,
    **settings: Any,
) -> Model:
    """Learn a program from a path, several paths, a task or a data frame.

    Further keywords are the method's settings and, for a table, the options of `read_table`.
    An `ensemble` wraps the method. A long run uses every core, unless `jobs` says how many; an ensemble's
    members can go to a Dask `scheduler` instead.

    After `timeout` seconds, or on Ctrl-C, the result is the best program so far. If there is none, or
    nothing can be learned, `NothingLearned` says why.

    >>> from importlib.resources import files
    >>> model = learn(files("ilp.kb") / "family.pl", target="grandparent")
    >>> str(model).splitlines()[-1].partition("  %")[0]
    'grandparent(A, B) :- parent(A, C), parent(C, B).'
    """
    check_run(timeout, seed)
    watch = Watch(timeout, on_progress)
    reading = {"closed_world": closed_world, "drop_contradictions": drop_contradictions, "encoding": encoding}
    settings = {**settings, "seed": seed, "trace": trace is not False}
    warn = on_warning or python_warning
    tabular = is_one_table(data, target) or any(name in settings for name in READING_OPTIONS)
    request = Request(data, target, reading, settings, watch, warn, trace is None, Workers(jobs, scheduler))
    methods = names_of(method)
    if ensemble is not None:
        return learn_ensemble(ensemble, methods, members, timeout, tabular, request)
    if members is not None:
        raise IlpError("members is a setting of bagging and boosting")
    if len(methods) > 1:
        raise IlpError("give one method; several are combined by stacking, and compared by evaluate")
    return learner(methods[0], tabular)(request)


def load(path: str | os.PathLike[str]) -> Model:
    """Read a saved model. It is someone's program, so it only ever runs in the sandbox."""
    text, file = read_text(Path(path)), os.fspath(path)
    kind = Header.read(text, file).kind
    if kind not in MODELS:
        raise InputError(f"this ilp does not know {kind} models; upgrade ilp to use it", file)
    model: Model = resolve(MODELS[kind]).read(text, file)
    return model


def read_task(
    data: Paths,
    target: str | None = None,
    *,
    closed_world: bool = False,
    drop_contradictions: bool = False,
    encoding: str | None = None,
) -> Task:
    """Read a relational task, to look at its examples and bias or to learn from it more than once."""
    dataset = read_dataset(as_paths(data), encoding)
    targets = choose_targets(dataset, target)
    if len(targets) > 1:
        raise IlpError(f"the data has several targets ({listing(targets)}); choose one")
    return make_task(dataset, targets[0], closed_world, drop_contradictions)


def bias(data: Paths | Task, target: str | None = None, *, encoding: str | None = None) -> str:
    """Return a relational task's bias, declared or inferred, as mode declarations that `learn` reads."""
    if isinstance(data, Task):
        return bias_text(data)
    if is_one_table(data, target):
        raise IlpError("a table has no bias; that is for relational tasks")
    return bias_text(read_task(data, target, drop_contradictions=True, encoding=encoding))


def facts(
    data: Any,
    target: str | None = None,
    *,
    encoding: str | None = None,
    on_warning: Warn | None = None,
    **options: Any,
) -> str:
    """Return a table, or a task's background, as a Prolog program, without the target."""
    if options or is_one_table(data, target):
        return table_facts(data, target, encoding=encoding, on_warning=on_warning, **options)
    dataset = read_dataset(as_paths(data), encoding)
    return background_text(dataset, choose_targets(dataset, target, required=False))


# `ilp.learn` is this function and a package; `import ilp.learn.name as alias` looks here.
learn.__dict__ = vars(import_module("ilp.learn"))
