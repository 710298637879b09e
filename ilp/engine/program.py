"""What the queries of one knowledge base share: symbols, predicates and code."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any
from weakref import WeakSet

from ilp.engine import errors, layout, op, tag
from ilp.engine.stubs import fixed_code
from ilp.engine.symbols import Symbols
from ilp.engine.table import Table
from ilp.logic.terms import Indicator, Term
from ilp.words import Words


class Predicate:
    """A name and an arity, and what calling it does, which `kind` tells."""

    table: Table  # of a predicate of CLAUSES
    target: Predicate  # of an ALIAS
    function: Callable[[Any], bool]  # of a built-in written in Python; it takes the machine

    def __init__(self, indicator: Indicator, functor: int, header: int) -> None:
        self.indicator = indicator
        self.arity = indicator.arity
        self.functor = functor
        self.header = header
        self.kind = layout.UNDEFINED
        self.dynamic = False
        self.test = False  # an INLINE built-in that never binds
        self.tabling: tuple[Term, ...] | None = None  # if it is tabled, its arguments' modes, if any
        self.calls = 0  # since its clauses last changed


class Program:
    """The predicates, each with a header in `code`; `generation` counts the changes to their clauses."""

    def __init__(self) -> None:
        self.symbols = Symbols()
        self.code = Words(1024)
        self.predicates: list[Predicate] = []
        self.headers = Words(256)  # for each symbol, the first header of that name
        self.generation = 0
        self.machines: list[Any] = []  # those that hold a query
        self.journal: list[Callable[[], object]] | None = (
            None  # how to undo changes, while they are to be undone
        )
        self.registers = 2  # how many any code uses
        self.heat = 64  # the calls, for each clause, after which compiling pays
        self.nursery = 1 << 18  # the cells built between two collections, at least; 0 collects always
        self.variables: dict[int, Words | None] = {}  # the global ones: a stamp, and a frozen value
        self.stores: WeakSet[Words] = WeakSet()  # other frozen terms, whose symbols must stay
        self.emit(fixed_code())

    def emit(self, words: list[int]) -> int:
        """Append code, and return its address."""
        start = self.code.count
        for value in words:
            self.code.push(value)
        return start

    def find(self, functor: int) -> int:
        """Return the header of a functor's predicate, or 0 if it has never been named."""
        number = (functor & tag.NAME_MASK) >> 3
        header = self.headers.at[number] if number < self.headers.size else 0
        while header and self.code.at[header + layout.HEADER_ARITY] != functor >> tag.ARITY_SHIFT:
            header = self.code.at[header + layout.HEADER_SIBLING]
        return header

    def at(self, header: int) -> Predicate:
        """Return the predicate that has a header."""
        return self.predicates[self.code.at[header + layout.HEADER_NUMBER]]

    def predicate(self, functor: int) -> Predicate:
        """Return a functor's predicate, which is undefined if it is new."""
        header = self.find(functor) or self._create(functor)
        return self.at(header)

    def named(self, indicator: Indicator) -> Predicate:
        """Return the predicate of a name and arity."""
        return self.predicate(self.symbols.functor(indicator.name, indicator.arity))

    def _create(self, functor: int) -> int:
        arity = functor >> tag.ARITY_SHIFT
        if arity > layout.MAX_PREDICATE_ARITY:
            raise errors.representation_error("max_procedure_arity")
        number = (self.symbols.pin(functor) & tag.NAME_MASK) >> 3
        if number >= self.headers.size:
            self.headers.resize(2 * number, self.headers.size)
        header = self.code.count
        fields = [header + layout.HEADER_STUB, arity, self.headers.at[number], len(self.predicates)]
        self.emit([*fields, op.ENTER, header, op.EXECUTE, header, 0, op.UNDEFINED, header])
        self.headers.at[number] = header
        self.predicates.append(Predicate(Indicator(self.symbols.value(functor), arity), functor, header))
        return header

    def define(self, predicate: Predicate, kind: int, instruction: int) -> None:
        """Say what kind a predicate is, and which instruction runs it."""
        stub = predicate.header + layout.HEADER_STUB
        predicate.kind = kind
        self.code.at[stub] = instruction
        self.code.at[stub + 1] = predicate.target.header if kind == layout.ALIAS else predicate.header
        self.unlink(predicate)

    def link(self, predicate: Predicate, entry: int) -> None:
        """Send a predicate's calls to compiled code."""
        self.code.at[predicate.header + layout.HEADER_ENTRY] = entry

    def unlink(self, predicate: Predicate) -> None:
        """Send a predicate's calls back to its stub; calls under way keep their code."""
        self.link(predicate, predicate.header + layout.HEADER_STUB)
        predicate.calls = 0

    def begin(self) -> int:
        """Start noting changes, and return the mark that `roll_back` takes."""
        if self.journal is None:
            self.journal = []
            return -1
        return len(self.journal)

    def roll_back(self, mark: int) -> None:
        """Undo the changes since a mark."""
        journal, self.journal = self.journal, None
        assert journal is not None
        while len(journal) > max(mark, 0):
            journal.pop()()
        self.journal = journal if mark >= 0 else None

    def on_undo(self, undo: Callable[[], object]) -> None:
        """Note how to undo a change, if changes are to be undone."""
        if self.journal is not None:
            self.journal.append(undo)
