"""Runs a learner of tables on a request: reads the table, reports what was decided, and builds the model."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from functools import partial
from typing import Any

from ilp.api.methods import REGRESSION, STOPPED, TABLE_METHODS, Request, resolve
from ilp.data.tables import reading as reader
from ilp.data.tables.export import facts_text
from ilp.data.tables.options import READING_OPTIONS, reading_of
from ilp.data.tables.table import Table
from ilp.data.tables.vocabulary import Vocabulary
from ilp.errors import IlpError, python_warning
from ilp.learn.model import Model, Warn
from ilp.learn.tabular.fitting import fit, make_settings, settings_of
from ilp.learn.tabular.hypothesis import Settings, TableLearner
from ilp.learn.tabular.model import TableModel
from ilp.learn.watch import Watch


def learn_table(method: str, request: Request) -> Model:
    """Learn from a table with one of `TABLE_METHODS`."""
    given = {name: value for name, value in request.settings.items() if name not in READING_OPTIONS}
    table = table_of(request)
    method = method_for(method, table)
    learner: TableLearner = resolve(TABLE_METHODS[method])
    settings = make_settings(settings_of(learner), given)
    now = replace(settings, trace=False) if request.trace_later else settings
    fitted = fit(learner, table, now, request.watch)
    model = TableModel.learned(fitted, method, shown_settings(settings), table)
    if fitted.learned.stopped:
        request.warn(f"{STOPPED[fitted.learned.stopped]}; this is the best program so far")
    elif request.trace_later:
        model.retrace = partial(_steps, learner, table, settings)
    return model


def table_of(request: Request) -> Table:
    """Read the table of a request."""
    return read_table(request.data, request.target, on_warning=request.warn, **reading_options(request))


def reading_options(request: Request) -> dict[str, Any]:
    """Return what a request says about reading its table."""
    if flags := [name for name, value in request.reading.items() if value is True]:
        raise IlpError(f"{flags[0]} is for relational tasks, and this is a table")
    options = {name: value for name, value in request.settings.items() if name in READING_OPTIONS}
    return {**options, "encoding": request.reading["encoding"]}


def read_table(
    data: Any, target: str | None = None, *, on_warning: Warn | None = None, **options: Any
) -> Table:
    """Read a table to learn from, and report what the reader decided; a `Table` is taken as it is.

    The options are the fields of `Reading`, such as `types`, `ignore`, `weight`, `missing` and `delimiter`.
    """
    reading = reading_of(options)
    if isinstance(data, Table) and target in (None, data.target.name) and reading == reading_of({}):
        return data
    table = reader.read_table(data, target, reading)
    for note in table.notes:
        (on_warning or python_warning)(note)
    return table


def table_facts(data: Any, target: str | None, *, on_warning: Warn | None = None, **options: Any) -> str:
    """Return a table as Prolog, without its target."""
    table = reader.read_whole(data, target, reading_of(options))
    for note in table.notes:
        (on_warning or python_warning)(note)
    return facts_text(table, Vocabulary.of(table.attributes, table.target).predicates)


def method_for(method: str, table: Table) -> str:
    """Return the method that is to learn a table: for a numeric target, one that grows a regression tree."""
    target = table.target
    if not target.is_numeric:
        return method
    if target.kind != "date" and REGRESSION.get(method) in TABLE_METHODS:
        return REGRESSION[method]
    able = ", ".join(name for name, grower in REGRESSION.items() if grower in TABLE_METHODS)
    kind = "a date" if target.kind == "date" else "numeric"
    advice = f"use {able} for a regression tree, " * bool(able and target.kind != "date")
    raise IlpError(
        f"the target {target.name} is {kind}, with many values, and"
        f" {method} learns classes; {advice}choose another --target, or give --type '{target.name}=nominal'"
    )


def shown_settings(settings: Settings) -> Mapping[str, object]:
    """Return the settings that a model's header records."""
    return {name: value for name, value in asdict(settings).items() if name != "trace"}


def _steps(learner: TableLearner, table: Table, settings: Settings) -> tuple[object, ...]:
    return learner(table, settings, Watch()).steps
