"""A background's predicates as relations over codes: facts are read as columns, and rules are called."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

import numpy as np

from ilp.data.background import declare_tabled
from ilp.engine.limits import Limits
from ilp.engine.outcome import Answers, Outcome
from ilp.learn.arrays import Floats, Ints
from ilp.learn.parallel import Workers
from ilp.learn.relational.induction import Fault
from ilp.learn.relational.kernels.directory import Directory
from ilp.learn.relational.kernels.index import Index
from ilp.learn.watch import Watch
from ilp.logic.clauses import Clause
from ilp.logic.terms import Indicator, Term, Var, indicator, struct
from ilp.syntax.writer import write_term
lazy from ilp.engine.engine import Engine
lazy from ilp.engine.probe import Caller

# What one call of a rule may take. A predicate gets the smaller allowance once it has overrun `PATIENCE`
# times, or has overrun and taken `CREDIT` inferences more than the smaller allowance would have given it.
# After `PATIENCE` overruns, one that has never answered within that allowance is not called again.
INFERENCES, ANSWERS = 200_000, 20_000
FEW_INFERENCES, FEW_ANSWERS = 2_000, 200
PATIENCE, CREDIT = 20, 500_000
_BATCH = 50_000
_SMALL_CALL = 15  # the inferences that one takes as long as
# After a trial of some calls, the rest are shared out if each and all take so many inferences.
_TRIAL, _COSTLY, _WORTH_SHARING = 8, 300, 1_000_000
_PORTION = 100_000  # inferences

Row = tuple[int, ...]


def distinct(rows: Ints) -> Ints:
    """Return a matrix without its repeated rows, in order of first occurrence."""
    index = Index(rows, tuple(range(rows.shape[1])))
    return rows if index.groups == len(rows) else rows[index.firsts()]


def matrix(columns: Sequence[Ints], rows: int) -> Ints:
    """Put columns side by side; there may be none."""
    result = np.empty((rows, len(columns)), np.int64)
    for place, column in enumerate(columns):
        result[:, place] = column
    return result


class Facts:
    """Ground tuples, with an index for each set of places that they are looked up by."""

    def __init__(self, rows: Ints) -> None:
        self.rows = rows
        self._indexes: dict[tuple[int, ...], Index] = {}

    def index(self, places: tuple[int, ...]) -> Index:
        """Return the tuples grouped by their values at some places."""
        if places not in self._indexes:
            self._indexes[places] = Index(self.rows, places)
        return self._indexes[places]

    def fixing(self, constants: Mapping[int, int]) -> Facts:
        """Return the tuples that hold these codes at these places."""
        return Facts(self.matching(tuple(constants), np.array([list(constants.values())])))

    def matching(self, places: tuple[int, ...], keys: Ints) -> Ints:
        """Return the tuples that hold some row of `keys` at these places."""
        index = self.index(places)
        return self.rows[index.expand(index.probe(keys))[1]]


class Called(NamedTuple):
    """The answers to some calls, and the inputs of those calls that raised an error or did not end."""

    facts: Facts
    faulty: Ints


class Rules:
    """A predicate that the engine answers. Each call is made once, under its own budget."""

    def __init__(self, database: Database, predicate: Indicator) -> None:
        self.database = database
        self.predicate = predicate
        self.template = [0] * predicate.arity
        self.calls: dict[Row, tuple[list[Row], bool]] = {}
        self._last: tuple[tuple[int, ...], Ints, Called] | None = None  # the patterns of a mode ask alike

    def fixing(self, constants: Mapping[int, int]) -> Rules:
        """Return the same predicate, always called with these codes at these places."""
        fixed = Rules(self.database, self.predicate)
        fixed.template = [constants.get(place, 0) for place in range(self.predicate.arity)]
        fixed.calls = self.calls
        return fixed

    def call(self, places: tuple[int, ...], inputs: Ints) -> Called:
        """Call the predicate with each row of `inputs` at `places`, and its other arguments free."""
        if not (self._last and self._last[0] == places and np.array_equal(self._last[1], inputs)):
            self._last = places, inputs.copy(), self._collect(places, distinct(inputs))
        return self._last[2]

    def _collect(self, places: tuple[int, ...], inputs: Ints) -> Called:
        patterns = np.tile(np.array(self.template, np.int64), (len(inputs), 1))
        patterns[:, places] = inputs
        wanted = list(map(tuple, patterns.tolist()))
        new = [pattern for pattern in wanted if pattern not in self.calls]
        self.calls.update(zip(new, self.database.ask_all(self.predicate, new), strict=True))
        results = list(map(self.calls.__getitem__, wanted))
        answers = [row for rows, _ in results for row in rows]
        rows = np.array(answers, np.int64).reshape(len(answers), self.predicate.arity)
        return Called(Facts(rows), inputs[[row for row, (_, sound) in enumerate(results) if not sound]])

    def answer(self, pattern: Row) -> tuple[list[Row], bool]:
        """Return the distinct answers to one call, where 0 is a free place, and whether it ended well."""
        if pattern not in self.calls:
            self.calls[pattern] = self.database.ask(self.predicate, pattern)
        return self.calls[pattern]

    def answering(self, caller: Caller) -> Callable[[tuple[int, ...]], tuple[list[tuple[int, ...]], bool]]:
        """Return a quicker `answer`, for one who remembers the answers: a small call needs no budget."""
        database = self.database
        quickly, predicate = caller.answers, database.engine.program.named(self.predicate)

        def answer(pattern: tuple[int, ...]) -> tuple[list[tuple[int, ...]], bool]:
            database.inferences += _SMALL_CALL
            database.watch.check()
            rows = quickly(predicate, pattern)
            return self.answer(pattern) if rows is None else (rows, True)

        return answer


class Recursion(Rules):
    """The target as a recursive call sees it: the positive examples, and what the program so far proves."""

    def __init__(
        self, database: Database, target: Indicator, known: Facts, program: Sequence[Clause]
    ) -> None:
        super().__init__(database, target)
        self._known = known
        self._program = program

    def call(self, places: tuple[int, ...], inputs: Ints) -> Called:
        with self.database.running(self.predicate, self._program):
            proved, faulty = super().call(places, inputs)
        rows = np.concatenate([self._known.matching(places, distinct(inputs)), proved.rows])
        return Called(Facts(distinct(rows)), faulty)


class Database:
    """An engine's predicates as relations, with a tally of the calls that went wrong."""

    def __init__(self, engine: Engine, watch: Watch, workers: Workers | None = None) -> None:
        self.engine = engine
        self.watch = watch
        self.workers = workers or Workers()
        self.relations: dict[Indicator, Facts | Rules] = {}
        self.faults: dict[Indicator, Fault] = {}
        self.inferences = 0
        self.is_tabled = False  # whether the programs for the target are run with tabling
        self.stranger = engine.code("$stranger")  # a value that no program knows
        self._directories: dict[tuple[Index, ...], Directory] = {}
        self._numbers: dict[int, float] = {}
        self._excess = Counter[Indicator]()
        self._quick: set[Indicator] = set()  # those that have answered within the smaller allowance

    def relation(self, predicate: Indicator) -> Facts | Rules:
        """Return a predicate's relation."""
        if predicate not in self.relations:
            self.watch.check()
            columns = self.engine.columns(predicate) if predicate.arity else None
            if columns is None:
                self.relations[predicate] = Rules(self, predicate)
            else:
                rows = matrix([np.asarray(column) for column in columns], len(columns[0]))
                self.relations[predicate] = Facts(distinct(rows))
        return self.relations[predicate]

    def directory(self, indexes: tuple[Index, ...]) -> Directory:
        """Return the directory of some indexes whose keys are equally wide."""
        if indexes not in self._directories:
            self.watch.check()
            self._directories[indexes] = Directory(list(indexes))
        return self._directories[indexes]

    def running_rank(self, clause: Clause) -> tuple[bool, bool]:
        """Sort base cases first, and last the clauses whose errors or loops would hold up others."""
        own, called = indicator(clause.head), {indicator(goal) for goal in clause.body}
        return any(each in self.faults for each in called - {own}), own in called

    def faults_beside(self, target: Indicator) -> tuple[Fault, ...]:
        """Return what went wrong in the background."""
        return tuple(fault for fault in self.faults.values() if fault.predicate != target)

    @contextmanager
    def running(self, target: Indicator, program: Sequence[Clause]) -> Iterator[None]:
        """Let the engine hold a program for the target, for a while."""
        with self.engine.scratch():
            self.engine.declare_dynamic(target)
            if self.is_tabled:
                declare_tabled(self.engine, target)
            for clause in program:
                self.engine.add_clause(clause.to_term())
            yield

    def encode(self, atoms: Sequence[Term], arity: int) -> Ints:
        """Return the codes of some ground atoms' arguments, a row for each atom."""
        codes: list[int] = []
        for start in range(0, len(atoms), _BATCH):
            self.watch.check()
            codes += self.engine.program.symbols.argument_codes(atoms[start : start + _BATCH])
        return np.array(codes, np.int64).reshape(len(atoms), arity)

    def decode(self, name: str, rows: Ints) -> tuple[Term, ...]:
        """Return the atoms that rows of codes stand for."""
        terms = {code: self.engine.term(code) for code in dict.fromkeys(rows.ravel().tolist())}
        return tuple(struct(name, *map(terms.__getitem__, row)) for row in rows.tolist())

    def numbers(self, codes: Ints) -> Floats:
        """Return the value of each code, or NaN where it is not a number that a float holds well."""
        index = Index(codes[:, None], (0,))
        values = np.array(list(self._values(codes[index.firsts()].tolist())), np.float64)
        return values[index.probe(codes[:, None])]

    def _values(self, codes: list[int]) -> Iterable[float]:
        for code in codes:
            if code not in self._numbers:
                self._numbers[code] = _as_float(self.engine.term(code)) if code else np.nan
            yield self._numbers[code]

    def ask_all(self, predicate: Indicator, patterns: Sequence[Row]) -> Iterator[tuple[list[Row], bool]]:
        """Make some calls as if in turn, though costly ones are shared among the cores."""
        done, before = 0, self.inferences
        while done < len(patterns):
            spent, left = self.inferences - before, len(patterns) - done
            is_costly = done >= _TRIAL and spent > _COSTLY * done and spent * left > _WORTH_SHARING * done
            if is_costly and predicate not in self.faults and not self.workers.is_alone:
                for answers in self._foreseen(predicate, patterns[done:], 1 + _PORTION * done // spent):
                    yield self.ask(predicate, patterns[done], answers)
                    done += 1
                    if predicate in self.faults and self.faults[predicate].loops:
                        break  # its budget may shrink from here on
            else:
                yield self.ask(predicate, patterns[done])
                done += 1

    def _foreseen(self, predicate: Indicator, patterns: Sequence[Row], size: int) -> Iterator[Answers]:
        """Yield the answers within the full budget. They travel as terms, since a copy has its own codes."""
        code, term = self.engine.code, self.engine.term

        def answered(start: int) -> list[tuple[Answers, list[list[Term | None]]]]:
            found = [self._call(predicate, pattern, False) for pattern in patterns[start : start + size]]
            return [(each, [[term(c) if c else None for c in row] for row in each.rows]) for each in found]

        portions = self.workers.share(answered, range(0, len(patterns), size), is_long=True)
        for answers, rows in chain.from_iterable(portions):
            yield answers._replace(rows=[tuple([0 if t is None else code(t) for t in row]) for row in rows])

    def _call(self, predicate: Indicator, pattern: Row, tired: bool) -> Answers:
        inferences, most = (FEW_INFERENCES, FEW_ANSWERS) if tired else (INFERENCES, ANSWERS)
        limits = Limits(inferences, self.watch.left())
        return self.engine.answers(predicate, pattern, limits, most if 0 in pattern else 1)

    def ask(self, predicate: Indicator, pattern: Row, ready: Answers | None = None) -> tuple[list[Row], bool]:
        """Make one call on the engine, unless its answers are `ready`; see `Rules.answer`."""
        loops = self.faults[predicate].loops if predicate in self.faults else 0
        if loops >= PATIENCE and predicate not in self._quick:
            self.faults[predicate] = replace(self.faults[predicate], dropped=True)
            return [], False
        tired = loops >= PATIENCE or (loops > 0 and self._excess[predicate] > CREDIT)
        is_test = 0 not in pattern
        answers = ready or self._call(predicate, pattern, tired)
        self.watch.check()  # a call that the limit cut short says nothing of the predicate
        self.inferences += answers.inferences + 50  # a call itself takes about as long as fifty
        if (
            answers.rows
            and (is_test or answers.outcome is Outcome.COMPLETE)
            and answers.inferences < FEW_INFERENCES
        ):
            self._quick.add(predicate)
        if not tired:
            self._excess[predicate] += answers.inferences - FEW_INFERENCES
        elif not self.faults[predicate].curbed:
            self.faults[predicate] = replace(self.faults[predicate], curbed=True)
        if is_test and answers.rows:
            return [pattern], True
        rows = [row for row in dict.fromkeys(answers.rows) if 0 not in row]
        if answers.outcome is Outcome.COMPLETE:
            return rows, not any(0 in row for row in answers.rows)
        if self.stranger not in pattern:
            self.tally(predicate, pattern, answers)
        return (rows if answers.outcome is Outcome.ERROR else []), False

    def tally(self, predicate: Indicator, pattern: Row, answers: Answers) -> None:
        """Count a call that raised an error or did not end."""
        raised = answers.outcome is Outcome.ERROR
        if predicate not in self.faults:
            goal = struct(predicate.name, *(self.engine.term(code) if code else Var("_") for code in pattern))
            cause = answers.error if raised else "does not end within its budget"
            self.faults[predicate] = Fault(predicate, 0, 0, f"{write_term(goal, max_depth=10)}: {cause}")
        fault = self.faults[predicate]
        self.faults[predicate] = replace(
            fault, errors=fault.errors + raised, loops=fault.loops + (not raised)
        )


def _as_float(term: Term) -> float:
    if isinstance(term, float):
        return term if math.isfinite(term) else np.nan
    return float(term) if isinstance(term, int) and abs(term) < 2**53 else np.nan
