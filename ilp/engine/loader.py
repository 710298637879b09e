"""Loads and unloads files, keeps what they declare, and collects their errors."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from functools import cache, partial
from pathlib import Path

from ilp.engine import database, errors, layout, modules, nested
from ilp.engine.library import library
from ilp.engine.limits import UNLIMITED, Limits
from ilp.engine.load import Divert, Load
from ilp.engine.machine import Machine
from ilp.engine.modules import USER, Qualifier
from ilp.engine.program import Predicate
from ilp.engine.resolver import library_meta
from ilp.errors import IlpError, InputError, LoadError
from ilp.logic.terms import (
    Indicator,
    Term,
    Var,
    indicator,
)
from ilp.syntax.source import read_with_encoding
from ilp.syntax.writer import write_term
lazy from ilp.engine.engine import Engine
lazy from ilp.engine.intake import Intake
lazy from ilp.engine.matching import last_resort
lazy from ilp.syntax.dcg import translate_rule
lazy from ilp.syntax.reader import FactRun, PrologSyntaxError, Syntax, read_program

SANDBOX_DIRECTIVE = Limits(inferences=100_000_000, seconds=60)
MAX_NESTING = 50

_DECLARATIONS = ("loaded", "homes", "modules", "multifile", "discontiguous", "functions", "checks", "main")


class Loader:
    """Consults files as SWI-Prolog does: an error is noted, and loading goes on."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.loads: list[Load] = []
        self.files = [""]  # a clause's origin holds a place in this list
        self.loaded: dict[Path, Load] = {}
        self.homes: dict[Predicate, str] = {}  # the file that defines each predicate
        self.modules: dict[str, list[Indicator]] = {}  # the program's own, with their exports
        self.surrounding: dict[str, str] = {}  # the module around each unit of tests
        self.multifile: set[Predicate] = set()
        self.discontiguous: set[Predicate] = set()
        self.functions: set[Indicator] = set()  # those of arithmetic_function/1
        self.checks = {"singleton", "discontiguous"}
        self.main: Term | None = None  # the goal of `:- initialization(Goal, main)`
        self.folders: list[Path] = []  # what a sandboxed program may consult
        self.loading_libraries: set[str] = set()
        self.limits = SANDBOX_DIRECTIVE if engine.sandbox else UNLIMITED  # of each directive
        self.report: Callable[[InputError], None] | None = None  # is told each error, in place of `LoadError`
        self.declare: Callable[[Term, Load], bool] | None = None  # takes directives that are not to run
        self.preview: Callable[[str], None] | None = None  # sees each text before it is read
        self.foreign: Callable[[Path], bool] | None = None  # takes a file of consult/1 that is not Prolog
        self._caller: Machine | None = None
        self._errors: list[InputError] | None = None

    def load_file(self, path: Path, encoding: str | None, extend: bool, divert: Divert | None) -> None:
        """Load a file, and import what it exports."""
        with self._collecting():
            module = self.load_alone(path, encoding, extend, divert)
            self.import_names(module, {name: name for name in self.modules.get(module, ())})

    def load_alone(self, path: Path, encoding: str | None, extend: bool, divert: Divert | None) -> str:
        """Load a file in place of whatever it defined before, and return its module."""
        whole = path.resolve()
        load = Load(str(path), whole.parent, self.loads[-1].module if self.loads else USER, extend, divert)
        load.path, load.encoding = whole, encoding
        text = self._text(path, load)
        self.unload(whole)
        self.loaded[whole] = load
        outer = load.module
        self.load_text(text, load)
        if load.module == outer:
            load.module = USER
        return load.module

    def _text(self, path: Path, load: Load) -> str:
        text, found = read_with_encoding(path, load.encoding)
        load.stamps[str(path)] = _stamp(path)
        if not (load.encoding or found.startswith(("ascii", "utf"))):
            self.engine.warn(f"{path}: this is not Unicode; it is read as {found}")
        return text

    def unload(self, path: Path) -> None:
        """Take out the clauses that a file gave, and forget the static predicates that it alone defined."""
        self.remember()
        if (load := self.loaded.pop(path, None)) is None:
            return
        program, resolver = self.engine.program, self.engine.resolver
        numbers = {self.number(file) for file in load.stamps}
        for predicate in (each for each in load.seen if each.kind == layout.CLAUSES):
            table = predicate.table
            rows = table.live_rows()
            own = [row for row in rows if table.field(row, layout.ROW_ORIGIN) >> layout.LINE_BITS in numbers]
            for row in own:
                database.erase(program, predicate, row)
            database.tidy(program, predicate)
            if len(own) == len(rows):
                self.homes.pop(predicate, None)
                if not (predicate.dynamic or predicate in self.multifile):
                    program.on_undo(partial(resolver.define, predicate, False))
                    resolver.undefine(predicate)

    def paths(self) -> set[Path]:
        """Return, in full, each file that is loaded or that one of those includes."""
        return {
            *self.loaded,
            *(Path(file).resolve() for load in self.loaded.values() for file in load.stamps),
        }

    def make(self) -> None:
        """Load again each file that has changed."""
        for path, load in list(self.loaded.items()):
            changed = any(stamp != _stamp(Path(file)) for file, stamp in load.stamps.items())
            if changed and self.loaded.get(path) is load and load not in self.loads and path.is_file():
                same = Path(load.file).resolve() == path
                self.load_file(Path(load.file) if same else path, load.encoding, load.extend, load.divert)

    def load_text(self, text: str, load: Load) -> None:
        """Load a text, and raise `LoadError` at the end if anything in it was wrong."""
        self.remember()
        if self.preview:
            self.preview(text)
        syntax = self.engine.syntax
        checks, quotes, module = set(self.checks), syntax.double_quotes, load.module
        with self._collecting():
            try:
                with self._within(load):
                    Intake(self, load).read(text)
                    if load.branches:
                        self.note(InputError("an :- if has no :- endif", load.file, load.line))
                    for name in load.matching:
                        with self._noting(load):
                            Intake(self, load).store(last_resort(name))
            finally:
                self.checks = checks
                if load.module != module:
                    syntax.double_quotes = quotes
            if load.module not in (module, USER):
                self._check_exports(load)
                if not self.loads:
                    self.import_names(load.module, {name: name for name in self.modules[load.module]})
            for goal, line in load.goals:
                load.line = line
                with self._noting(load):
                    self.run(goal, load)

    def _check_exports(self, load: Load) -> None:
        resolver = self.engine.resolver
        for name in self.modules[load.module]:
            own = self.engine.program.named(Indicator(modules.inside(load.module, name.name), name.arity))
            if not (
                own in resolver.defined or own.indicator in resolver.imports or resolver.is_builtin(name)
            ):
                self.note(InputError(f"{name} is exported, but not defined", load.file))

    def include(self, path: Path) -> None:
        """Take in a file's text as if it stood in the one that is loading."""
        load = copy(self.loads[-1])
        load.file, load.folder, load.extend, load.last_lines = str(path), path.resolve().parent, True, ()
        if any(Path(outer.file).resolve() == path.resolve() for outer in self.loads):
            raise errors.permission_error("include", "enclosing_file", str(path))
        with self._within(load):
            Intake(self, load).read(self._text(path, load))

    def add_clause(self, clause: Term, load: Load) -> None:
        """Add a clause as if it stood in a text."""
        Intake(self, load).add_clause(clause)

    def import_names(self, module: str, names: dict[Indicator, Indicator]) -> None:
        """Make some of a module's predicates visible in the module that is loading."""
        importer = self.loads[-1].module if self.loads else USER
        for (visible, arity), (name, _) in names.items():
            original = Indicator(modules.inside(module, name), arity)
            self.engine.resolver.add_import(Indicator(modules.inside(importer, visible), arity), original)

    def warn(self, load: Load, message: str) -> None:
        """Warn about the sentence that is being loaded."""
        if not self.engine.isolated:
            self.engine.warn(f"{load.file}:{load.line}: {message}")

    def shown(self, file: str) -> str:
        """Return a file's name as a program sees it: in full, but in the sandbox without its folder."""
        path = Path(file)
        if self.engine.sandbox:
            return path.name
        return str(path.resolve()) if path.resolve() in self.loaded else file

    def remember(self) -> None:
        """See that the declarations come back as they are now, if changes are to be undone."""
        if self.engine.program.journal is not None:
            for owner, names in ((self, _DECLARATIONS), (self.engine.resolver, ("imports", "declared_meta"))):
                earlier = {name: copy(getattr(owner, name)) for name in names}
                self.engine.program.on_undo(partial(vars(owner).update, earlier))

    @contextmanager
    def called_by(self, m: Machine) -> Iterator[None]:
        """Charge the directives of whatever is loaded inside to a running query."""
        earlier, self._caller = self._caller, m
        try:
            with self._collecting():
                yield
        finally:
            self._caller = earlier

    @contextmanager
    def _collecting(self) -> Iterator[None]:
        """Raise the errors of a load, and of all the loads inside it, at its end."""
        if self._errors is not None:
            yield
            return
        found = self._errors = []
        try:
            yield
        finally:
            self._errors = None
        if found:
            raise LoadError(found)

    def note(self, error: InputError) -> None:
        """Keep an error for the end of the load, or report it now."""
        assert self._errors is not None
        (self._errors.append if self.engine.isolated or not self.report else self.report)(error)

    @contextmanager
    def _within(self, load: Load) -> Iterator[None]:
        if len(self.loads) > MAX_NESTING:
            raise errors.resource_error("nested_loads")
        self.loads.append(load)
        try:
            yield
        finally:
            self.loads.pop()

    @contextmanager
    def _noting(self, load: Load) -> Iterator[None]:
        try:
            yield
        except (IlpError, RecursionError) as error:
            self.survive(error, load)

    def survive(self, error: Exception, load: Load) -> None:
        """Note what went wrong with a sentence, unless it ends the whole load."""
        if isinstance(error, errors.Halt) or (isinstance(error, errors.BudgetExceeded) and self._caller):
            raise error
        cause = (
            "the goals of this clause are nested too deeply" if type(error) is RecursionError else str(error)
        )
        self.note(error if isinstance(error, InputError) else InputError(cause, load.file, load.line))

    def number(self, file: str) -> int:
        """Return a file's place in `files`."""
        if file not in self.files:
            self.files.append(file)
        return self.files.index(file)

    def succeeds(self, goal: Term, load: Load) -> bool:
        """Try a goal in the module that is loading."""
        if load.module != USER:
            goal = Qualifier(self.engine.resolver.meta).goal(load.module, goal)
        return self.once(goal) is not None

    def once(self, goal: Term) -> dict[Var, Term] | None:
        """Return a goal's first answer, within a directive's limits."""
        return (
            self.engine.once(goal, self.limits) if self._caller is None else nested.once(self._caller, goal)
        )

    def run(self, goal: Term, load: Load) -> None:
        """Run a directive, and warn if it fails."""
        if not self.succeeds(goal, load):
            self.warn(load, f"this directive failed: {write_term(goal, max_depth=10)}")

    def load_library(self, module: str) -> None:
        """Load a library module, for good: whatever else is to be undone."""
        program = self.engine.program
        load = Load(f"library({module})", Path(), module, True, None)
        journal, program.journal = program.journal, None
        self.loading_libraries.add(module)
        try:
            for clause, load.line in _library_clauses(module):
                Intake(self, load).store(clause)
        finally:
            self.loading_libraries.discard(module)
            program.journal = journal


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        return path.stat().st_mtime_ns, path.stat().st_size
    except OSError:
        return None


@cache
def _library_clauses(module: str) -> list[tuple[Term, int]]:
    """Parse a library file. Its variables hold its callers' goals, and its directives only declare."""
    qualifier = Qualifier(library_meta, own_variables=False)
    clauses: list[tuple[Term, int]] = []
    for item in read_program(library().files[module].read_text(encoding="utf-8"), module, Syntax()):
        if isinstance(item, PrologSyntaxError):
            raise item
        found = (
            zip(item.terms(), item.lines, strict=True)
            if isinstance(item, FactRun)
            else [(item.term, item.line)]
        )
        for term, line in found:
            if indicator(term) != (":-", 1):
                clause = translate_rule(term) if indicator(term) == ("-->", 2) else term
                clauses.append((qualifier.clause(module, clause), line))
    return clauses
