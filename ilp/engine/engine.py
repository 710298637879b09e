"""The engine as the rest of the package uses it: a program, and the queries that run on it."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple, TextIO, TypeVar
lazy from random import Random

from ilp.engine import convert, database, errors, layout, modules, probe
from ilp.engine.limits import UNLIMITED, Budget, Limits
from ilp.engine.linker import Linker
from ilp.engine.load import Divert, Load
from ilp.engine.loader import Loader
from ilp.engine.machine import Machine
from ilp.engine.outcome import Answers
from ilp.engine.program import Predicate, Program
from ilp.engine.query import Query
from ilp.engine.resolver import Resolver
from ilp.logic.terms import Constant, Indicator, Term, Var, arguments, is_ground
from ilp.syntax.operators import Syntax
from ilp.words import Words
lazy from ilp.engine.streams import Streams

Part = TypeVar("Part")


class StoredClause(NamedTuple):
    """A clause, and where it was read; an asserted one has no file and line 0."""

    head: Term
    body: Term
    file: str
    line: int


class Engine:
    """A Prolog system, independent of every other. In a sandbox a program reaches nothing outside it."""

    def __init__(self, *, sandbox: bool = False) -> None:
        self.sandbox = sandbox
        self.syntax = Syntax()
        self.flags: dict[str, Any] = {
            "iso": False,
            "prefer_rationals": False,
            "unknown": "error",
            "occurs_check": "false",
        }
        self.warnings: list[str] = []
        self.warn: Callable[[str], None] = self.warnings.append
        self.output: TextIO | None = None  # in place of standard output
        self.streams: Streams | None = None  # see `streams.of`
        self.isolated = False  # whether output is dropped, and chance is the same every time
        self.generator: Random | None = None
        self.running: tuple[Budget, Machine] | None = None  # of the innermost query that is searching
        self.program = Program()
        self.linker = Linker(self)
        self.loader = Loader(self)
        self.resolver = Resolver(self)
        self._idle: list[Machine] = []
        self._parts: dict[object, Any] = {}

    def consult(
        self,
        path: str | PathLike[str],
        *,
        encoding: str | None = None,
        extend: bool = False,
        divert: Divert | None = None,
    ) -> None:
        """Load a file; raise `LoadError` with every mistake, after loading the rest.

        Its predicates replace those of earlier files unless `extend`. `divert` sees each sentence first,
        and keeps it from the engine by returning True.
        """
        self.loader.folders.append(Path(path).resolve().parent)
        self.loader.load_file(Path(path), encoding, extend, divert)

    def consult_text(self, text: str, file: str = "<text>", *, divert: Divert | None = None) -> None:
        """Load a text, whose clauses join those that are there."""
        self.loader.load_text(text, Load(file, Path(), modules.USER, True, divert))

    def add_clause(self, clause: Term, file: str = "", line: int = 0) -> None:
        """Add a clause at the end of its predicate, static or dynamic, as if it stood at some place."""
        load = Load(file, Path(), modules.USER, True, None)
        load.line = line
        self.loader.add_clause(clause, load)

    def add_facts(
        self, name: str, arity: int, values: Sequence[Constant], file: str = "", lines: Sequence[int] = ()
    ) -> None:
        """Add facts of one argument or more, given row after row, perhaps with their lines in a file."""
        predicate = self.program.named(Indicator(name, arity))
        self.resolver.define(predicate, False)
        origin = self.loader.number(file) if lines else 0
        database.add_facts(
            self.program, predicate, list(values), origin, lines or [0] * (len(values) // arity)
        )

    def declare_dynamic(self, predicate: Indicator) -> None:
        """Make a predicate known, and open to assert/1 and retract/1."""
        self.resolver.define(self.program.named(predicate), True)

    def remove(self, predicate: Indicator) -> list[StoredClause]:
        """Take out all the clauses of a predicate, which stays defined."""
        removed = list(self.clauses(predicate))
        self.erase_all(self._named(predicate))
        return removed

    def predicates(self) -> list[Indicator]:
        """List the predicates that the program has defined or imported from its own modules, in order."""
        visible = {
            original: name for name, original in self.resolver.imports.items() if modules.is_plain(name)
        }
        names = (visible.get(predicate.indicator, predicate.indicator) for predicate in self.resolver.defined)
        return [name for name in names if modules.is_plain(name)]

    def is_builtin(self, predicate: Indicator) -> bool:
        """Tell whether a name is that of a built-in or a library predicate."""
        return self.resolver.is_builtin(predicate)

    def is_imported(self, predicate: Indicator) -> bool:
        """Tell whether a name stands for a module's predicate."""
        return predicate in self.resolver.imports

    def is_dynamic(self, predicate: Indicator) -> bool:
        """Tell whether a predicate is dynamic."""
        return self._named(predicate).dynamic

    def clauses(self, predicate: Indicator) -> Iterator[StoredClause]:
        """Yield a predicate's clauses as they are now."""
        found = self._named(predicate)
        stored = []
        with self.machine() as m:
            for row in self._rows(found):
                head, body = arguments(convert.to_term(m, database.build_clause(m, found, row)))
                file, line = divmod(found.table.field(row, layout.ROW_ORIGIN), 1 << layout.LINE_BITS)
                stored.append(StoredClause(head, body, self.loader.files[file], line))
                m.h = layout.GLOBALS + 1
        return iter(stored)

    def is_table(self, predicate: Indicator) -> bool:
        """Tell whether a predicate is facts of constants alone, so that its `columns` cost nothing."""
        found = self._named(predicate)
        return found.kind == layout.CLAUSES and found.table.is_flat()

    def columns(self, predicate: Indicator) -> list[memoryview] | None:
        """Return the codes of each argument of a predicate of ground facts alone, else None.

        Facts of constants are viewed where they lie, which holds until one is retracted.
        """
        found = self._named(predicate)
        if found.kind != layout.CLAUSES:
            return None
        table = found.table
        if table.is_flat():
            probe.pin_rows(self.program, table)
            first = table.width + layout.ROW_KEYS
            return [table.rows.view[first + n : table.rows.count : table.width] for n in range(table.arity)]
        codes = Words()
        for head, body, _, _ in self.clauses(predicate):
            if body != "true" or not is_ground(head):
                return None
            for argument in arguments(head):
                codes.push(self.code(argument))
        return [codes.view[n : codes.count : table.arity] for n in range(table.arity)]

    def code(self, term: Term) -> int:
        """Return a number, never 0, that stands for a ground term as long as the engine lives."""
        return self.program.symbols.code(term)

    def term(self, code: int) -> Term:
        """Return the term of a code."""
        term: Term = self.program.symbols.value(code)
        return term

    def solve(self, goal: Term, limits: Limits = UNLIMITED) -> Generator[dict[Var, Term]]:
        """Yield the bindings of each answer; raise `PrologError` or `BudgetExceeded` if that is the end."""
        with Query(self, goal, limits) as query:
            while query.advance():
                yield query.bindings()

    def once(self, goal: Term, limits: Limits = UNLIMITED) -> dict[Var, Term] | None:
        """Return the first answer's bindings, or None."""
        with Query(self, goal, limits) as query:
            return query.bindings() if query.advance() else None

    def answers(self, predicate: Indicator, pattern: Sequence[int], limits: Limits, most: int) -> Answers:
        """Call a predicate in isolation, on codes with 0 for a free argument, for up to `most` answers."""
        return probe.answers(self, self.program.named(predicate), pattern, limits, most)

    def attempt(self, goal: Term, limits: Limits) -> Answers:
        """Try a goal in isolation; its rows are `[()]` if it succeeds."""
        return probe.attempt(self, goal, limits)

    @contextmanager
    def scratch(self) -> Iterator[None]:
        """Undo, at the end, whatever is changed inside."""
        mark = self.program.begin()
        try:
            yield
        finally:
            self.program.roll_back(mark)

    def store(
        self, predicate: Predicate, head: Term, body: Term, origin: int, in_front: bool = False
    ) -> None:
        """Add a clause to a defined predicate."""
        m = self.acquire()
        try:  # not `with self.machine()`, which would be a tenth of the time of loading
            names: dict[Var, int] = {}
            head_cell, body_cell = convert.to_cell(m, head, names), convert.to_cell(m, body, names)
            database.add_clause(m, predicate, head_cell, body_cell, in_front, origin)
        finally:
            self.release(m)

    def erase_all(self, predicate: Predicate) -> bool:
        """Erase a predicate's clauses, and tell whether it had any."""
        rows = self._rows(predicate)
        for row in rows:
            database.erase(self.program, predicate, row)
        if rows:
            database.tidy(self.program, predicate)
        return bool(rows)

    def _named(self, predicate: Indicator) -> Predicate:
        return self.resolver.own(self.program.named(predicate))

    def _rows(self, predicate: Predicate) -> list[int]:
        return predicate.table.live_rows() if predicate.kind == layout.CLAUSES else []

    def acquire(self, memory: int = UNLIMITED.memory) -> Machine:
        """Return a fresh machine, to be given back to `release`."""
        m = self._idle.pop() if self._idle else Machine(self, self.program)
        m.reset(memory)
        if self.flags["occurs_check"] != "false":
            m.watch_bindings()
        self.program.machines.append(m)
        return m

    def release(self, m: Machine) -> None:
        """Take a machine back; one that has grown large is dropped, with its memory."""
        self.program.machines.remove(m)
        m.redos.clear()  # closes the generators that were cut short
        unfinished: Any = m.state.get("at_end")  # what built-ins must put right if the query was cut short
        while unfinished:
            unfinished.pop()()
        if (
            max(m.heap_words.size, m.stack_words.size, m.bags.size, m.scratch.size) < 1 << 20
            and len(self._idle) < 4
        ):
            self._idle.append(m)

    @contextmanager
    def machine(self) -> Iterator[Machine]:
        """Lend a fresh machine."""
        m = self.acquire()
        try:
            yield m
        finally:
            self.release(m)

    def part(self, make: Callable[[Engine], Part]) -> Part:
        """Return the state that a group of built-ins keeps, made by `make(engine)` when first needed."""
        if make not in self._parts:
            self._parts[make] = make(self)
        part: Part = self._parts[make]
        return part

    def random(self) -> Random:
        """Return the source of chance."""
        if self.generator is None:
            self.generator = Random(0 if self.isolated or self.sandbox else None)
        return self.generator

    def qualify(self, module: str, goal: Term) -> Term:
        """Rename a goal that is to run in a module."""
        try:
            return modules.Qualifier(self.resolver.meta).goal(module, goal)
        except RecursionError:
            raise errors.resource_error("nesting") from None
