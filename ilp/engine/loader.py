"""Loads Prolog text into an engine: adds its clauses, runs its directives, and collects its errors."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from ilp.engine import database, errors, layout, modules, nested
from ilp.engine.library import library
from ilp.engine.limits import UNLIMITED, Limits
from ilp.engine.machine import Machine
from ilp.engine.matching import last_resort, translate_matching
from ilp.engine.modules import USER, Qualifier
from ilp.engine.program import Predicate
from ilp.engine.resolver import library_meta
from ilp.errors import IlpError, InputError, LoadError
from ilp.logic.terms import (
    NIL,
    Indicator,
    Struct,
    Term,
    Var,
    arguments,
    indicator,
    is_compound,
    make_list,
    split_list,
)
from ilp.syntax.dcg import translate_rule
from ilp.syntax.reader import FactRun, PrologSyntaxError, Sentence, Syntax, read_program
from ilp.syntax.source import read_with_encoding
from ilp.syntax.writer import write_term

if TYPE_CHECKING:
    from ilp.engine.engine import Engine

Divert: TypeAlias = Callable[[Sentence | FactRun, str], bool]

SANDBOX_DIRECTIVE = Limits(inferences=100_000_000, seconds=60)
MAX_NESTING = 50

_HOOKS = ("term_expansion", "goal_expansion")
_DIRECTIVES = ((":-", 1), ("?-", 1))
_DECLARATIONS = ("loaded", "homes", "modules", "multifile", "discontiguous", "functions", "checks", "main")


class Load:
    """The state of one text while it loads."""

    def __init__(self, file: str, folder: Path, module: str, extend: bool, divert: Divert | None) -> None:
        self.file = file
        self.folder = folder
        self.module = module
        self.extend = extend  # whether clauses join those from other files, which they otherwise replace
        self.divert = divert
        self.path: Path | None = None  # in full, if the text is a file's
        self.encoding: str | None = None
        self.stamps: dict[str, tuple[int, int] | None] = {}  # of that file and those that it includes
        self.line = 0
        self.seen: dict[Predicate, int] = {}  # with its first clause's line; -1 before, 0 once warned of
        self.last: Predicate | None = None
        self.last_lines: Sequence[int] = ()  # of that predicate's latest clauses
        self.matching: dict[Indicator, None] = {}  # the predicates of rules with =>
        self.goals: list[tuple[Term, int]] = []  # to run at the end, with their lines
        self.branches: list[bool | None] = []  # of conditional compilation; None once a branch has been taken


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
        numbers = {self._number(file) for file in load.stamps}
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
        syntax = self.engine.syntax
        checks, quotes, module = set(self.checks), syntax.double_quotes, load.module
        with self._collecting():
            try:
                with self._within(load):
                    self.read(text, load)
                    if load.branches:
                        self._note(InputError("an :- if has no :- endif", load.file, load.line))
                    for name in load.matching:
                        with self._noting(load):
                            self._store(last_resort(name), load)
            finally:
                self.checks = checks
                if load.module != module:
                    syntax.double_quotes = quotes
            if load.module != module:
                self._check_exports(load)
                if not self.loads:
                    self.import_names(load.module, {name: name for name in self.modules[load.module]})
            for goal, line in load.goals:
                load.line = line
                with self._noting(load):
                    self._run(goal, load)

    def _check_exports(self, load: Load) -> None:
        resolver = self.engine.resolver
        for name in self.modules[load.module]:
            own = self.engine.program.named(Indicator(modules.inside(load.module, name.name), name.arity))
            if not (
                own in resolver.defined or own.indicator in resolver.imports or resolver.is_builtin(name)
            ):
                self._note(InputError(f"{name} is exported, but not defined", load.file))

    def read(self, text: str, load: Load) -> None:
        """Take in each sentence of a text."""
        self._notice_hooks()
        for item in read_program(text, load.file, self.engine.syntax):
            if isinstance(item, PrologSyntaxError):
                if all(load.branches):
                    self._note(item)
                continue
            try:
                self._take(item, load)
            except (IlpError, RecursionError) as error:
                self._survive(error, load)

    def include(self, path: Path) -> None:
        """Take in a file's text as if it stood in the one that is loading."""
        load = copy(self.loads[-1])
        load.file, load.folder, load.extend, load.last_lines = str(path), path.resolve().parent, True, ()
        if any(Path(outer.file).resolve() == path.resolve() for outer in self.loads):
            raise errors.permission_error("include", "enclosing_file", str(path))
        with self._within(load):
            self.read(self._text(path, load), load)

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
        return (
            path.name
            if self.engine.sandbox
            else str(path.resolve())
            if path.resolve() in self.loaded
            else file
        )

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

    def _note(self, error: InputError) -> None:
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
            self._survive(error, load)

    def _survive(self, error: Exception, load: Load) -> None:
        """Note what went wrong with a sentence, unless it ends the whole load."""
        if isinstance(error, errors.Halt) or (isinstance(error, errors.BudgetExceeded) and self._caller):
            raise error
        cause = (
            "the goals of this clause are nested too deeply" if type(error) is RecursionError else str(error)
        )
        self._note(error if isinstance(error, InputError) else InputError(cause, load.file, load.line))

    def _is_conditional(self, term: Term, load: Load) -> bool:
        match term:
            case Struct(":-", (Struct("if", (goal,)),)):
                active = all(load.branches)
                load.branches.append(False if active else None)
            case Struct(":-", (Struct("elif", (goal,)),)) if load.branches:
                pass
            case Struct(":-", ("else",)) if load.branches:
                goal = "true"
            case Struct(":-", ("endif",)) if load.branches:
                load.branches.pop()
                return True
            case _:
                return False
        load.branches[-1] = self._succeeds(goal, load) if load.branches[-1] is False else None
        return True

    def _take(self, item: Sentence | FactRun, load: Load) -> None:
        load.line = item.line if isinstance(item, Sentence) else item.lines[0]
        if (
            isinstance(item, Sentence)
            and is_compound(item.term, ":-", 1)
            and self._is_conditional(item.term, load)
        ):
            return
        if not all(load.branches) or (load.divert and load.divert(item, load.file)):
            return
        if isinstance(item, FactRun):
            self._take_facts(item, load)
            return
        if item.singletons and "singleton" in self.checks and indicator(item.term) not in _DIRECTIVES:
            self.warn(load, f"singleton variables: {', '.join(item.singletons)}")
        for term in (item.term,) if self.engine.syntax.groups_facts else self._expand(item.term, load):
            self._take_term(term, load)

    def _take_facts(self, run: FactRun, load: Load) -> None:
        predicate = self._predicate(Indicator(modules.inside(load.module, run.name), run.arity), load)
        self._check_together(predicate, run.lines, load)
        database.add_facts(self.engine.program, predicate, run.values, self._number(load.file), run.lines)

    def _take_term(self, term: Term, load: Load) -> None:
        name = indicator(term)
        if name in _DIRECTIVES:
            (goal,) = arguments(term)
            if not (self.declare and self.declare(goal, load)):
                self._run(goal, load)
            self._notice_hooks()
        elif name == ("=>", 2):
            self.add_clause(translate_matching(*arguments(term)), load)
            assert load.last is not None
            load.matching[load.last.indicator] = None
        else:
            self.add_clause(translate_rule(term) if name == ("-->", 2) else term, load)

    def _hooks(self, module: str) -> list[str]:
        """List the modules whose hooks apply in a module."""
        return [
            each
            for each in dict.fromkeys((module, USER))
            if any(
                self.engine.resolver.has_clauses(Indicator(modules.inside(each, hook), 2)) for hook in _HOOKS
            )
        ]

    def _notice_hooks(self) -> None:
        """Facts are read in bulk unless something must see each of them."""
        module = self.loads[-1].module if self.loads else USER
        self.engine.syntax.groups_facts = not (self.functions or self._hooks(module))

    def _expand(self, term: Term, load: Load) -> list[Term]:
        expanded = Var("Expanded", -3)
        bindings = self._once(Struct("$expand", (make_list(self._hooks(load.module)), term, expanded)))
        items, tail = split_list(bindings[expanded] if bindings else term)
        return items if tail == NIL else [*items, tail]

    def _check_together(self, predicate: Predicate, lines: Sequence[int], load: Load) -> None:
        """Warn of a predicate's first clause that stands apart. Runs of facts may overlap in their lines."""
        last, last_lines = load.last, load.last_lines
        if predicate is not last and last is not None:
            if load.seen[predicate] > 0:
                self._warn_apart(predicate, lines[0], load)
            for each, own, others in ((last, last_lines, lines), (predicate, lines, last_lines)):
                after = bisect(others, own[0]) if own else len(others)
                if after < len(others) and others[after] < own[-1] and load.seen[each]:
                    self._warn_apart(each, own[bisect(own, others[after])], load)
        if load.seen[predicate] < 0:
            load.seen[predicate] = lines[0]
        if not last_lines or lines[-1] >= last_lines[-1]:
            load.last, load.last_lines = predicate, lines

    def _warn_apart(self, predicate: Predicate, line: int, load: Load) -> None:
        name = modules.split(predicate.indicator)[1]
        allowed = (
            predicate in self.discontiguous
            or predicate in self.multifile
            or predicate.indicator in load.matching
        )
        # A text that is diverted is a learner's data, which comes in any order.
        is_test = name.name == "test" and load.module in self.surrounding
        if "discontiguous" in self.checks and not (allowed or is_test or load.divert):
            load.seen[predicate] = 0
            self.engine.warn(
                f"{load.file}:{line}: the clauses of {name} are not together;"
                f" `:- discontiguous {name}.` says that this is meant"
            )

    def add_clause(self, clause: Term, load: Load) -> None:
        """Add a clause that stands in a text."""
        module, clause = modules.strip(load.module, clause)
        head = _head_and_body(clause)[0]
        if module != USER or is_compound(head, ":", 2):
            meta = self.engine.resolver.meta
            clause = Qualifier(meta, not meta(module, _name(head))).clause(module, clause)
        self._store(clause, load)

    def _store(self, clause: Term, load: Load) -> None:
        head, body = _head_and_body(clause)
        name = _name(head)
        origin = self._number(load.file) << layout.LINE_BITS | load.line
        predicate = self._predicate(name, load)
        self.engine.store(predicate, head, body, origin)
        if load in self.loads:
            self._check_together(predicate, (load.line,), load)
        if name.name.endswith(_HOOKS):
            self._notice_hooks()

    def _predicate(self, name: Indicator, load: Load) -> Predicate:
        predicate = self.engine.program.named(name)
        if predicate not in load.seen:
            self.engine.resolver.define(predicate, False)
            home = self.homes.setdefault(predicate, load.file)
            if home != load.file and not (load.extend or predicate.dynamic or predicate in self.multifile):
                if self.engine.erase_all(predicate):
                    self.warn(
                        load, f"this redefines {name}, which {home} defined; multifile/1 would keep both"
                    )
                self.homes[predicate] = load.file
            load.seen[predicate] = -1
        return predicate

    def _number(self, file: str) -> int:
        if file not in self.files:
            self.files.append(file)
        return self.files.index(file)

    def _succeeds(self, goal: Term, load: Load) -> bool:
        if load.module != USER:
            goal = Qualifier(self.engine.resolver.meta).goal(load.module, goal)
        return self._once(goal) is not None

    def _once(self, goal: Term) -> dict[Var, Term] | None:
        return (
            self.engine.once(goal, self.limits) if self._caller is None else nested.once(self._caller, goal)
        )

    def _run(self, goal: Term, load: Load) -> None:
        if not self._succeeds(goal, load):
            self.warn(load, f"this directive failed: {write_term(goal, max_depth=10)}")

    def load_library(self, module: str) -> None:
        """Load a library module, for good: whatever else is to be undone."""
        program = self.engine.program
        load = Load(f"library({module})", Path(), module, True, None)
        journal, program.journal = program.journal, None
        self.loading_libraries.add(module)
        try:
            for clause, load.line in _library_clauses(module):
                self._store(clause, load)
        finally:
            self.loading_libraries.discard(module)
            program.journal = journal


def _head_and_body(clause: Term) -> tuple[Term, ...]:
    return arguments(clause) if is_compound(clause, ":-", 2) else (clause, "true")


def _name(head: Term) -> Indicator:
    name = indicator(head)
    if name is None:
        raise errors.type_error("callable", head)
    return name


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
