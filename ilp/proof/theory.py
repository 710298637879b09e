"""A program as explanations speak of it: numbered clauses, under the names that their author used."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from ilp.engine import convert, database, layout, modules
from ilp.engine.engine import Engine
from ilp.engine.program import Predicate
from ilp.engine.standard import CONTROL, PROTECTED
from ilp.logic.clauses import Clause, conjunction, conjuncts
from ilp.logic.terms import Indicator, Struct, Term, Var, arguments, indicator, is_ground, struct
from ilp.logic.unification import canonical

_DEEPEST = 100  # levels of nested control in which goals are given their plain names


@dataclass(frozen=True, slots=True)
class Source:
    """A clause, and its number in its predicate; one that was asserted on the way has the number 0."""

    clause: Clause
    predicate: Indicator  # as the engine names it
    number: int
    file: str
    line: int

    @property
    def name(self) -> Indicator:
        """The predicate, without its module."""
        return modules.split(self.predicate)[1]


class Theory:
    """The clauses of an engine as they are now. They can be looked up as long as no table is compacted."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self._generation = engine.program.generation
        self._written = engine.part(_Written).current()
        self._rows: dict[Predicate, Sequence[int]] = {}
        self._nested: dict[int, tuple[Term, Term]] = {}
        self._sources: dict[tuple[Predicate, int], Source] = {}

    def source(self, reference: Term) -> Source:
        """Return the clause that clause/3 refers to, even if it has been retracted since."""
        number, born = arguments(reference)
        assert isinstance(number, int) and isinstance(born, int)
        predicate = self.engine.program.predicates[number]
        if (predicate, born) not in self._sources:
            table = predicate.table
            ranks = table.rows.view[layout.ROW_RANK : table.rows.count : table.width]
            row = bisect_left(ranks, born, 1, key=abs)
            self._sources[predicate, born] = self._source(predicate, row)
        return self._sources[predicate, born]

    def sources(self, predicate: Indicator, *, rules_only: bool = False) -> Iterator[Source]:
        """Yield the clauses of a predicate, or those that are more than a row of constants."""
        found = self.find(predicate)
        rows = self._in_order(found)
        wanted = (row for row in rows if not rules_only or found.table.field(row, layout.ROW_RECORD))
        return (self._source(found, row) for row in wanted)

    def count(self, predicate: Indicator) -> int:
        """Count the clauses of a predicate."""
        return len(self._in_order(self.find(predicate)))

    def reference(self, predicate: Indicator, number: int) -> Term:
        """Return how clause/3 refers to a predicate's clause, given its number from 1."""
        found = self.find(predicate)
        with self.engine.machine() as m:
            return convert.to_term(m, database.build_reference(m, found, self._in_order(found)[number - 1]))

    def find(self, predicate: Indicator) -> Predicate:
        """Return what a call of a predicate reaches."""
        return self.engine.resolver.resolve(self.engine.program.named(predicate), True)

    def callee(self, goal: Term) -> Predicate | None:
        """Return what a goal calls."""
        name = indicator(modules.renamed(modules.USER, goal))
        return self.find(name) if name and name.arity <= layout.MAX_PREDICATE_ARITY else None

    def is_built_in(self, predicate: Predicate) -> bool:
        """Tell whether a predicate is the system's or the library's."""
        if predicate.kind == layout.CLAUSES:
            return self.engine.resolver.is_library(modules.split(predicate.indicator)[0])
        return predicate.kind != layout.UNDEFINED

    def reachable(self, *goals: Term) -> Iterator[Predicate | None]:
        """Yield each predicate that some goals may lead to, and None for a goal that is not known yet.

        A conjunction or a disjunction counts only through its parts. Libraries are not looked into.
        """
        seen: set[Predicate] = set()
        pending = list(goals)
        while pending:
            goal = pending.pop()
            if indicator(goal) in ((",", 2), (";", 2), ("^", 2)):
                pending += arguments(goal)[indicator(goal) == ("^", 2) :]
                continue
            predicate = self.callee(goal)
            if predicate is None:
                yield None
                continue
            pending += self._called_by(predicate, goal)
            if predicate not in seen:
                seen.add(predicate)
                yield predicate
                if not self.is_built_in(predicate):
                    rules = self.sources(predicate.indicator, rules_only=True)
                    pending += [part for rule in rules for part in rule.clause.body]

    def _called_by(self, predicate: Predicate, goal: Term) -> Iterator[Term]:
        kinds = self.engine.resolver.meta(*modules.split(predicate.indicator))
        for kind, argument in zip(kinds, arguments(modules.strip(modules.USER, goal)[1]), strict=False):
            extra = kind if isinstance(kind, int) else {"^": 0, "//": 2}.get(str(kind))
            if extra is not None:
                closure = modules.renamed(modules.USER, argument)
                name = indicator(closure)
                yield struct(name.name, *arguments(closure), *[Var("_")] * extra) if name else argument

    def plain(self, goal: Term, depth: int = 0) -> Term:
        """Undo the engine's renaming of a module's goal, and of the goals in its arguments."""
        name = indicator(goal)
        if name is None or (modules.is_plain(name) and name not in CONTROL and name not in PROTECTED):
            return goal
        if depth > _DEEPEST:
            return goal
        if name != (";", 2):
            return self._plain(name, goal, depth)
        if id(goal) not in self._nested:  # each branch of a long chain is also a goal of its own
            self._nested[id(goal)] = goal, self._plain(name, goal, depth)
        return self._nested[id(goal)][1]

    def _plain(self, name: Indicator, goal: Term, depth: int) -> Term:
        if name == (",", 2):
            return conjunction([self.plain(part, depth + 1) for part in conjuncts(goal)])
        module, short = modules.split(name)
        args = arguments(goal)
        if kinds := self.engine.resolver.meta(module, short):
            args = tuple(self._argument(kind, arg, depth) for kind, arg in zip(kinds, args, strict=True))
        return self._named(name, args) if module != modules.USER else struct(name.name, *args)

    def _argument(self, kind: Term, argument: Term, depth: int) -> Term:
        if kind in (0, "^") or (kind == "clause" and indicator(argument) != (":-", 2)):
            return self.plain(argument, depth + 1)
        name = indicator(argument)
        if name is None or modules.is_plain(name):
            return argument
        extra = kind if isinstance(kind, int) else 2 * (kind == "//")
        return self._named(Indicator(name.name, name.arity + extra), arguments(argument))

    def _named(self, name: Indicator, args: tuple[Term, ...]) -> Term:
        module, short = modules.split(name)
        goal = struct(short.name, *args)
        return goal if self.find(name) is self.find(short) else Struct(":", (module, goal))

    def _in_order(self, predicate: Predicate) -> Sequence[int]:
        """Return the rows of a predicate's clauses."""
        if predicate.kind != layout.CLAUSES:
            return ()
        if predicate not in self._rows:
            table, rows = predicate.table, range(1, predicate.table.count + 1)
            if self.engine.program.generation == self._generation or not predicate.dynamic:
                self._rows[predicate] = rows if table.is_flat() else table.live_rows()
            else:
                earlier = (row for row in rows if self._was_there(predicate, row))
                self._rows[predicate] = sorted(earlier, key=partial(_rank, predicate))
        return self._rows[predicate]

    def _number(self, predicate: Predicate, row: int) -> int:
        rows = self._in_order(predicate)
        if isinstance(rows, range):
            return row if row in rows else 0
        place = bisect_left(rows, _rank(predicate, row), key=partial(_rank, predicate))
        return place + 1 if place < len(rows) and rows[place] == row else 0

    def _was_there(self, predicate: Predicate, row: int) -> bool:
        return abs(_rank(predicate, row)) <= self._generation < predicate.table.field(row, layout.ROW_ERASED)

    def _source(self, predicate: Predicate, row: int) -> Source:
        file, line = divmod(predicate.table.field(row, layout.ROW_ORIGIN), 1 << layout.LINE_BITS)
        number = self._number(predicate, row)
        return Source(
            self._clause(predicate, row), predicate.indicator, number, self.engine.loader.files[file], line
        )

    def _clause(self, predicate: Predicate, row: int) -> Clause:
        table = predicate.table
        if not table.field(row, layout.ROW_RECORD):  # a fact of constants is all in its keys
            keys = [table.field(row, layout.ROW_KEYS + place) for place in range(table.arity)]
            return Clause(self.plain(struct(predicate.indicator.name, *map(self.engine.term, keys))))
        if (known := self._written.get(rank := _rank(predicate, row))) is None:
            with self.engine.machine() as m:
                term = convert.to_finite_term(m, database.build_clause(m, predicate, row), None, {}, {})
            head, body = arguments(canonical(term))
            known = self._written[rank] = Clause.from_term(Struct(":-", (self.plain(head), self.plain(body))))
        return known


class _Written:
    """The rules that earlier explanations have read, by rank, since a report has the same in each proof."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.clauses: dict[int, Clause] = {}
        self.generation = engine.program.generation

    def current(self) -> dict[int, Clause]:
        """Return them, or none if the program has changed."""
        if self.generation != self.engine.program.generation:
            self.clauses, self.generation = {}, self.engine.program.generation
        return self.clauses


def _rank(predicate: Predicate, row: int) -> int:
    """Return the generation that added a row, negated if it was put in front."""
    return predicate.table.field(row, layout.ROW_RANK)


def is_ground_fact(clause: Clause) -> bool:
    """Tell whether a clause has neither a body nor a variable."""
    return not clause.body and is_ground(clause.head)


def has_cut(goal: Term) -> bool:
    """Tell whether a goal holds a cut of the clause that it stands in."""
    pending = [goal]
    while pending:
        match pending.pop():
            case "!":
                return True
            case Struct("," | ";", (left, right)):
                pending += (left, right)
            case Struct("->" | "*->", (_, then)):
                pending.append(then)
    return False
