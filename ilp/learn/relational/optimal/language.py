"""The clauses that a bias allows. Variables are numbers, the head's first."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np

from ilp.data.bias import Bias, Direction, Mode
from ilp.data.task import MISSING
from ilp.engine.probe import Caller
from ilp.learn.arrays import Ints
from ilp.learn.relational.kernels.prover import Code
from ilp.learn.relational.kernels.relation import Relation
from ilp.learn.relational.optimal.literal import NEW, Literal
from ilp.learn.relational.relations import Database, Facts, Rules
from ilp.logic.clauses import Clause
from ilp.logic.substitution import letter, lettered, substitute_clause
from ilp.logic.terms import Term, Var, struct
lazy from ilp.learn.relational.optimal.problem import Problem

MOST_PATTERNS = 10_000  # the ways to fill the arguments of one predicate from the variables at hand
_PATTERN = 100  # the work of making one


@dataclass(frozen=True, eq=False, slots=True)
class Symbol:
    """A mode with its constants filled in; `types` and `inputs` describe the places that are left."""

    name: str
    types: tuple[str, ...]
    inputs: tuple[bool, ...]
    callee: Relation | int  # a number stands for a learned predicate, the target's being 0
    constants: tuple[tuple[int, Term], ...] = ()

    @property
    def is_learned(self) -> bool:
        """Whether this is the target or an invented predicate."""
        return isinstance(self.callee, int)

    @property
    def rows(self) -> Ints | None:
        """The tuples, if this is a table of facts."""
        return None if isinstance(self.callee, int) else self.callee.rows

    def atom(self, args: Sequence[int]) -> Term:
        """Return the predicate applied to some variables."""
        terms: list[Term] = [letter(variable) for variable in args]
        for place, constant in self.constants:
            terms.insert(place, constant)
        return struct(self.name, *terms)


class Rule(NamedTuple):
    """A clause, with its body in running order."""

    head: Symbol
    body: tuple[Literal, ...]

    @property
    def size(self) -> int:
        """The number of its literals, with the head."""
        return 1 + len(self.body)

    def code(self) -> Code:
        """Return the clause as the prover runs it."""
        assert isinstance(self.head.callee, int)
        goals = [literal.symbol.callee for literal in self.body]
        return Code(self.head.callee, len(self.head.types), goals, [literal.args for literal in self.body])

    def clause(self) -> Clause:
        """Return the clause as Prolog, with the constants of the head in their places."""
        values: dict[Var, Term] = {
            letter(each.args[0]): each.symbol.constants[0][1] for each in self.body if not each.symbol.name
        }
        body = tuple(each.symbol.atom(each.args) for each in self.body if each.symbol.name)
        return lettered(substitute_clause(Clause(self.head.atom(range(len(self.head.types))), body), values))


class Language:
    """The literals that may follow a head. No literal has a variable twice."""

    def __init__(
        self,
        problem: Problem,
        head: Symbol,
        symbols: Sequence[Symbol],
        allows: Callable[[Symbol, tuple[int, ...]], bool] | None = None,
    ) -> None:
        self._problem = problem
        self._allows = allows
        self.head = head
        self.symbols = symbols
        self.subtypes = problem.task.bias.subtypes
        needed = {
            kind
            for each in symbols
            for kind, is_input in zip(each.types, each.inputs, strict=True)
            if is_input
        }
        needed |= {kind for kind, wider in self.subtypes if wider in needed}
        # A literal that shares no variable with those before it is only of use as a source of inputs.
        self.is_source = [not any(each.inputs) and bool(needed.intersection(each.types)) for each in symbols]
        self._literals: dict[tuple[int, tuple[int, ...]], Literal] = {}
        self._choices: dict[tuple[tuple[str, ...], int], tuple[list[Literal], list[Literal]]] = {}

    def literal(self, rank: int, args: tuple[int, ...]) -> Literal:
        """Return the one literal of a symbol and arguments."""
        if (rank, args) not in self._literals:
            self._literals[rank, args] = Literal(self.symbols[rank], rank, args, self.is_source[rank])
        return self._literals[rank, args]

    def choices(self, types: tuple[str, ...], bound: int) -> tuple[list[Literal], list[Literal]]:
        """Return the tests, and the literals that bind something, over some variables."""
        if (types, bound) not in self._choices:
            literals = [each for each in self._over(types) if not each.needs & ~bound]
            self._choices[types, bound] = (
                [each for each in literals if not (each.news or each.mentions & ~bound)],
                [each for each in literals if each.news or each.mentions & ~bound],
            )
        return self._choices[types, bound]

    def _over(self, types: tuple[str, ...]) -> Iterator[Literal]:
        patterns: dict[tuple[tuple[str, ...], tuple[bool, ...]], list[tuple[int, ...]]] = {}
        for rank, symbol in enumerate(self.symbols):
            signature = (symbol.types, symbol.inputs)
            if signature not in patterns:
                patterns[signature] = self._patterns(symbol, types)
            self._problem.spend(_PATTERN * len(patterns[signature]))
            for args in patterns[signature]:
                is_linked = max(args) != NEW or self.is_source[rank]
                if is_linked and (self._allows is None or self._allows(symbol, args)):
                    yield self.literal(rank, args)

    def _patterns(self, symbol: Symbol, types: tuple[str, ...]) -> list[tuple[int, ...]]:
        """Return the arguments that a symbol may have; where they are too many, it is left out."""
        fillers = [
            [v for v, own in enumerate(types) if own == kind or (own, kind) in self.subtypes]
            + [NEW] * (not is_input)
            for kind, is_input in zip(symbol.types, symbol.inputs, strict=True)
        ]
        found = _distinct(fillers, self._problem.max_vars - len(types))
        if found is None:
            self._problem.spend(_PATTERN * MOST_PATTERNS)
            self._problem.gaps["some predicates have too many arguments of one type"] = None
        return found or []


def _distinct(fillers: Sequence[Sequence[int]], room: int) -> list[tuple[int, ...]] | None:
    """Return each choice of arguments that repeats no variable and has at most `room` new ones, if few."""
    choices: list[tuple[int, ...]] = [()] if all(fillers) else []
    for variables in fillers:
        choices = [
            (*args, variable)
            for args in choices
            for variable in variables
            if (args.count(NEW) < room if variable == NEW else variable not in args)
        ]
        if len(choices) > MOST_PATTERNS:
            return None
    return choices


def learned_symbol(mode: Mode, number: int) -> Symbol:
    """Return the symbol of a predicate that is being learned."""
    inputs = tuple(place.direction is Direction.IN for place in mode.places)
    return Symbol(mode.name, tuple(place.type for place in mode.places), inputs, number)


def background_symbols(bias: Bias, database: Database, caller: Caller, positives: Ints) -> list[Symbol]:
    """Return the symbols of a bias, those with the fewest answers to a call first."""
    symbols = [
        symbol
        for mode in bias.body
        if mode.indicator != bias.head.indicator
        for symbol in _symbols(mode, bias, database, caller)
        if symbol.types
    ]
    # A constant of the head is searched for as a nameless predicate that is true of it alone.
    for place, column in zip(bias.head.places, positives.T, strict=True):
        if place.direction is Direction.CONSTANT:
            for code in dict.fromkeys(column.tolist()):
                relation, value = Relation(1, np.array([[code]])), database.engine.term(code)
                symbols.append(Symbol("", (place.type,), (False,), relation, ((1, value),)))
    return sorted(symbols, key=_fan_out)


def _fan_out(symbol: Symbol) -> float:
    rows = symbol.rows
    if rows is None or not len(rows):
        return 1
    return len(rows) / max(Facts(rows).index((place,)).groups for place in range(rows.shape[1]))


def _symbols(mode: Mode, bias: Bias, database: Database, caller: Caller) -> Iterator[Symbol]:
    fixed = [number for number, place in enumerate(mode.places) if place.direction is Direction.CONSTANT]
    left = [number for number in range(len(mode.places)) if number not in fixed]
    types = tuple(mode.places[number].type for number in left)
    inputs = tuple(mode.places[number].direction is Direction.IN for number in left)
    source, engine = database.relation(mode.indicator), database.engine
    if isinstance(source, Facts):
        choices = source.rows[source.index(tuple(fixed)).firsts()][:, fixed].tolist() if fixed else [[]]
    else:
        known = [bias.types.get(mode.places[number].type) for number in fixed]
        values = [(each.constants or each.values or ()) if each else () for each in known]
        choices = list(product(*([engine.code(value) for value in each] for each in values)))
    for codes in choices:
        database.watch.check()
        constants = tuple(zip(fixed, map(engine.term, codes), strict=True))
        if all(value != MISSING for _, value in constants):
            narrowed = source.fixing(dict(zip(fixed, codes, strict=True))) if fixed else source
            yield Symbol(mode.name, types, inputs, _relation(narrowed, caller, left), constants)


def _relation(source: Facts | Rules, caller: Caller, places: list[int]) -> Relation:
    if isinstance(source, Facts):
        return Relation(len(places), source.rows[:, places])
    answer = source.answering(caller)
    if len(places) == len(source.template):
        return Relation(len(places), None, answer)

    def ask(pattern: tuple[int, ...]) -> tuple[list[tuple[int, ...]], bool]:
        given = iter(pattern)
        rows, is_sound = answer(tuple(code or next(given) for code in source.template))
        return [tuple(row[place] for place in places) for row in rows], is_sound

    return Relation(len(places), None, ask)
