"""Loads the files that a user names together: programs, saved models and tables."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from os import PathLike
from pathlib import Path

from ilp.engine.engine import Engine
from ilp.errors import InputError, LoadError
from ilp.logic.terms import Indicator, indicator, is_ground
from ilp.syntax.reader import FactRun, Sentence
from ilp.syntax.source import read_text
lazy from ilp.data.background import has_clauses
lazy from ilp.data.names import spell
lazy from ilp.data.tables.export import load_facts
lazy from ilp.data.tables.options import is_table
lazy from ilp.data.tables.relations import load_relations
lazy from ilp.learn.model import Header
lazy from ilp.learn.tabular.model import TableModel

_OF_PROGRAMS = (".pl", ".data", ".test")  # C4.5 has the last two, but so have Prolog files


def consult_files(
    engine: Engine,
    files: Sequence[str | PathLike[str]],
    encoding: str | None,
    report: Callable[[InputError], None],
) -> None:
    """Load programs in order, then tables. A model takes the place of its target's facts in the others."""
    files = [_background(file) for file in files]
    tables = [Path(file) for file in files if _is_table(Path(file))]
    programs = {file: header_of(Path(file)) for file in files if Path(file) not in tables}
    learned = {target for header in programs.values() for target in _targets(header)}
    for file in (each for each in files if each in programs):
        divert = partial(_is_example, learned) if learned and not programs[file] else None
        try:
            engine.consult(file, encoding=encoding, divert=divert)
        except LoadError as errors:
            for each in errors.errors:
                report(each)
        except InputError as error:
            report(error)
    try:
        if tables:
            _load_tables(engine, tables, encoding)
    except InputError as error:
        report(error)


def consult_table(engine: Engine, path: Path) -> bool:
    """Load a file if it is a table, and tell whether it was."""
    if is_table := _is_table(path):
        _load_tables(engine, [path], None)
    return is_table


def models_without_data(engine: Engine) -> list[str]:
    """Return the files of the loaded models that have no fact to work on."""
    dynamic = [each.indicator for each in engine.resolver.defined if each.dynamic]
    if not dynamic or any(has_clauses(engine, each) for each in dynamic):
        return []
    files = [load.file for path, load in engine.loader.loaded.items() if header_of(path)]
    return files if len(files) == len(engine.loader.loaded) else []


def _background(file: str | PathLike[str]) -> str | PathLike[str]:
    """Let a Popper task's folder stand for its background."""
    return background if (background := Path(file) / "bk.pl").is_file() else file


def _is_table(path: Path) -> bool:
    if path.suffix in _OF_PROGRAMS:
        return False
    return is_table(path)


def header_of(path: Path) -> Header | None:
    """Return a saved model's header. A pipe can be read only once, so it is not looked into."""
    try:
        if not path.is_file():
            return None
        with path.open("rb") as stream:
            if b"% ilp " not in stream.read(100):
                return None
        from ilp.learn.model import Header

        return Header.read(read_text(path), str(path))
    except OSError, InputError:
        return None  # consulting it says what is wrong


def _targets(header: Header | None) -> list[str]:
    return header.get("target") if header and header.kind == "relational" else []


def _is_example(learned: Collection[str], item: Sentence | FactRun, _: str) -> bool:
    if isinstance(item, FactRun):
        return spell(Indicator(item.name, item.arity)) in learned
    predicate = indicator(item.term)
    return predicate is not None and spell(predicate) in learned and is_ground(item.term)


def _load_tables(engine: Engine, tables: Sequence[Path], encoding: str | None) -> None:
    """Beside a table's model, tables are the rows that it classifies; otherwise each is a relation."""
    headers = {path: header_of(path) for path in engine.loader.loaded}
    models = [path for path, header in headers.items() if header and header.kind == "table"]
    for path in models:
        model = TableModel.read(read_text(path), str(path))
        table, names = model.table_of(tables, {"encoding": encoding}, engine.warn), model.words.predicates
        for predicate in {Indicator("row", 1), *(Indicator(name, 2) for name in names)}:
            engine.declare_dynamic(predicate)
            engine.remove(predicate)
        load_facts(engine, table, names, range(len(names)))
    if not models:
        learned = {target for header in headers.values() for target in _targets(header)}
        for note in load_relations(engine, tables, encoding, replace=True, without=learned):
            engine.warn(note)
