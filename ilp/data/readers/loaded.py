"""Reads a task from a program that is loaded in an engine, which is left as it is."""

from collections.abc import Iterable

from ilp.data.dataset import Dataset
from ilp.data.readers.modes import DECLARATIONS
from ilp.data.readers.prolog import PrologReader
from ilp.engine import layout, modules, op
from ilp.engine.builtins.table_declaration import set_tabling
from ilp.engine.engine import Engine
from ilp.engine.program import Predicate
from ilp.logic.terms import Indicator, Struct, Term
from ilp.syntax.reader import Sentence

_OF_THE_TASK = DECLARATIONS | {Indicator(name, 1) for name in ("pos", "neg", "example")}


def read_loaded(engine: Engine, directives: Iterable[tuple[Term, str, int]]) -> Dataset:
    """Copy a program into a sandbox, without its examples; each directive is a goal, file and line."""
    data = Dataset()
    reader = PrologReader(data)
    copy = data.engine
    copy.flags |= engine.flags
    copy.loader.modules |= engine.loader.modules
    copy.resolver.declared_meta |= engine.resolver.declared_meta
    for name, original in engine.resolver.imports.items():
        copy.resolver.add_import(name, original)
    for goal, file, line in directives:
        reader.divert(_sentence(Struct(":-", (goal,)), line), file)
    for predicate in list(engine.resolver.defined):
        if not engine.resolver.is_library(modules.split(predicate.indicator)[0]):
            _copy(engine, predicate, reader)
    reader.finish()
    return data


def _copy(engine: Engine, predicate: Predicate, reader: PrologReader) -> None:
    name, copy = predicate.indicator, reader.data.engine
    twin = copy.program.named(name)
    if name not in _OF_THE_TASK:
        copy.resolver.define(twin, predicate.dynamic)
    if predicate.tabling is not None:
        set_tabling(copy, twin, predicate.tabling)
    if predicate.kind != layout.CLAUSES:  # a Python function
        twin.function = predicate.function
        copy.program.define(twin, predicate.kind, op.INVOKE)
    elif name.arity and name not in _OF_THE_TASK and predicate.table.is_flat():
        rows = zip(*engine.columns(name) or (), strict=True)
        copy.add_facts(name.name, name.arity, [engine.program.symbols.value(c) for row in rows for c in row])
    else:
        for head, body, file, line in engine.clauses(name):
            clause = head if body == "true" else Struct(":-", (head, body))
            if not reader.divert(_sentence(clause, line), file or "<asserted>"):
                copy.add_clause(clause)


def _sentence(term: Term, line: int) -> Sentence:
    return Sentence(term, line, {}, [])
