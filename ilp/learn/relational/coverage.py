"""Which examples does a clause cover? Answered by joins, a literal at a time for all the examples at once."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ilp.engine.limits import Limits
from ilp.engine.outcome import Outcome
from ilp.learn.arrays import Bools, Ints
from ilp.learn.relational.kernels.index import Index
from ilp.learn.relational.relations import (
    FEW_INFERENCES,
    INFERENCES,
    PATIENCE,
    Database,
    Facts,
    Rules,
    matrix,
)
from ilp.logic.clauses import Clause, conjunction, conjuncts
from ilp.logic.substitution import substitute
from ilp.logic.terms import Indicator, Struct, Term, Var, arguments, indicator, is_ground, variables
from ilp.logic.unification import match

COMPARISONS: dict[str, np.ufunc] = {
    "<": np.less,
    ">": np.greater,
    "=<": np.less_equal,
    ">=": np.greater_equal,
    "=:=": np.equal,
    "=\\=": np.not_equal,
}
EQUALITIES = {"=": np.equal, "==": np.equal, "\\=": np.not_equal, "\\==": np.not_equal}
_CONTROL = {"!", ",", ";", "->", "*->"}

# What running some goals on a row comes to: the first thing that Prolog, going left to right, would meet.
FAILS, SUCCEEDS, FAULTS = 0, 1, 2


class Rows(NamedTuple):
    """`size` ways to bind some variables."""

    size: int
    values: dict[Var, Ints]

    def take(self, rows: Ints) -> Rows:
        """Return some of the rows."""
        return Rows(len(rows), {variable: codes[rows] for variable, codes in self.values.items()})


class Extension(NamedTuple):
    """A goal's result: row i of `rows` extends row `origin[i]`; on the `faulty` rows it raises or loops."""

    rows: Rows
    origin: Ints
    faulty: Ints


_NONE: Ints = np.empty(0, np.int64)


class Coverage:
    """Runs clause bodies over a database. A join past `memory` bytes is made a part at a time."""

    def __init__(self, database: Database, memory: int) -> None:
        self.database = database
        self.memory = memory

    def covered(self, clause: Clause, examples: Ints) -> Bools:
        """Tell, for each row of argument codes, whether the clause proves it before any error or loop."""
        if not _is_flat(clause):
            return self._covered_on_engine(clause, examples)
        rows = Rows(len(examples), {})
        fits = np.ones(len(examples), np.bool_)
        for argument, column in zip(arguments(clause.head), examples.T, strict=True):
            if isinstance(argument, Var) and argument not in rows.values:
                rows.values[argument] = column
            else:
                fits &= column == self.codes(argument, rows)
        fitting = fits.nonzero()[0]
        fits[fitting] = self._outcomes(clause.body, rows.take(fitting)) == SUCCEEDS
        return fits

    def outcomes_of_program(self, program: Sequence[Clause], target: Indicator, examples: Ints) -> Ints:
        """Run a whole program on the engine, as recursion needs, and give each example's outcome."""
        engine, outcomes, overruns = self.database.engine, [], 0
        with self.database.running(target, program):
            for example in examples.tolist():
                self.database.watch.check()
                limits = Limits(INFERENCES if overruns < PATIENCE else FEW_INFERENCES)
                answers = engine.answers(target, example, limits, 1)
                self.database.inferences += answers.inferences
                overruns += answers.outcome is Outcome.OVER_BUDGET
                failure = FAILS if answers.outcome is Outcome.COMPLETE else FAULTS
                outcomes.append(SUCCEEDS if answers.rows else failure)
        return np.array(outcomes, np.int64)

    def _outcomes(self, goals: Sequence[Term], rows: Rows) -> Ints:
        if not goals or not rows.size:
            return np.full(rows.size, SUCCEEDS)
        self.database.watch.check()
        outcomes = np.zeros(rows.size, np.int64)
        needed = {variable for goal in goals[1:] for variable in _variables(goal)}
        forgets = not needed.issuperset([*rows.values, *_variables(goals[0])])
        for extension in self.extend(goals[0], rows, needed):
            later = self._shared_outcomes(goals[1:], extension.rows, merge=forgets)
            outcomes[extension.faulty] = FAULTS
            # Of repeated indices the last assignment stands, and it is the first binding that should.
            decided = later.nonzero()[0][::-1]
            outcomes[extension.origin[decided]] = later[decided]
        return outcomes

    def _shared_outcomes(self, goals: Sequence[Term], rows: Rows, merge: bool) -> Ints:
        """Run equal rows once, so that independent literals add their costs and do not multiply them."""
        if not (goals and merge):
            return self._outcomes(goals, rows)
        keys = matrix(list(rows.values.values()), rows.size)
        index = Index(keys, tuple(range(keys.shape[1])))
        return self._outcomes(goals, rows.take(index.firsts()))[index.probe(keys)]

    def extend(self, goal: Term, rows: Rows, needed: Iterable[Var]) -> Iterator[Extension]:
        """Run one flat goal, keeping the needed variables. Each part holds all the extensions of its rows."""
        wanted = set(needed)
        kept = Rows(
            rows.size, {variable: codes for variable, codes in rows.values.items() if variable in wanted}
        )
        outcomes = self._test(goal, rows)
        if outcomes is None:
            yield from self._join(goal, rows, kept, wanted)
        else:
            origin = (outcomes == SUCCEEDS).nonzero()[0]
            yield Extension(kept.take(origin), origin, (outcomes == FAULTS).nonzero()[0])

    def _test(self, goal: Term, rows: Rows) -> Ints | None:
        """Return the outcomes of a negation or a comparison; other goals have none here."""
        match goal:
            case Struct("\\+", (inner,)):
                return np.array([SUCCEEDS, FAILS, FAULTS])[self._outcomes(conjuncts(inner), rows)]
            case Struct(name, (left, right)) if name in EQUALITIES:
                holds = EQUALITIES[name](self.codes(left, rows), self.codes(right, rows))
                return np.where(holds, SUCCEEDS, FAILS)
            case Struct(name, (left, right)) if name in COMPARISONS:
                one, other = (self.database.numbers(self.codes(side, rows)) for side in (left, right))
                # Where a side is not a plain number, the engine knows what Prolog makes of it.
                if not (np.isnan(one).any() or np.isnan(other).any()):
                    return np.asarray(np.where(COMPARISONS[name](one, other), SUCCEEDS, FAILS))
        return None

    def _join(self, goal: Term, rows: Rows, kept: Rows, wanted: set[Var]) -> Iterator[Extension]:
        given = arguments(goal)
        places = tuple(
            place for place, term in enumerate(given) if not isinstance(term, Var) or term in rows.values
        )
        keys = matrix([self.codes(given[place], rows) for place in places], rows.size)
        facts, faulty = self._facts(goal, places, keys)
        new: dict[Var, int] = {}
        for place, term in enumerate(given):
            if isinstance(term, Var) and place not in places and new.setdefault(term, place) != place:
                facts = Facts(facts.rows[facts.rows[:, place] == facts.rows[:, new[term]]])
        new = {variable: place for variable, place in new.items() if variable in wanted}
        index = facts.index(places)
        found = index.probe(keys)
        if not new:
            origin = (found >= 0).nonzero()[0]
            yield Extension(kept.take(origin), origin, faulty)
            return
        for start, stop in _parts(index, found, 0, rows.size, self.memory // (8 * (len(wanted) + 8))):
            origin, matches = index.expand(found[start:stop])
            extended = kept.take(origin + start)
            extended.values.update({variable: facts.rows[matches, place] for variable, place in new.items()})
            yield Extension(extended, origin + start, faulty[(start <= faulty) & (faulty < stop)])

    def _facts(self, goal: Term, places: tuple[int, ...], keys: Ints) -> tuple[Facts, Ints]:
        """Return the tuples that can match a goal, and the rows of `keys` whose call goes wrong."""
        predicate = indicator(goal)
        assert predicate is not None
        relation = self.database.relation(predicate)
        if not isinstance(relation, Rules):
            return relation, _NONE
        facts, faulty = relation.call(places, keys)
        return facts, (Index(faulty, tuple(range(len(places)))).probe(keys) >= 0).nonzero()[0]

    def codes(self, term: Term, rows: Rows) -> Ints:
        """Return the code of a bound variable, or of a ground term, in each row."""
        return (
            rows.values[term]
            if isinstance(term, Var)
            else np.full(rows.size, self.database.engine.code(term))
        )

    def _covered_on_engine(self, clause: Clause, examples: Ints) -> Bools:
        engine, covered = self.database.engine, []
        name = clause.head.name if isinstance(clause.head, Struct) else str(clause.head)
        for example in self.database.decode(name, examples):
            self.database.watch.check()
            bindings = match(clause.head, example)
            body = None if bindings is None else substitute(conjunction(clause.body), bindings)
            covered.append(body is not None and bool(engine.attempt(body, Limits(INFERENCES)).rows))
        return np.array(covered, np.bool_)


def _parts(index: Index, found: Ints, start: int, stop: int, most: int) -> Iterator[tuple[int, int]]:
    """Cut a range of rows into parts whose joins have at most `most` rows, or that are one row."""
    if stop - start <= 1 or index.total(found[start:stop]) <= most:
        yield start, stop
    else:
        yield from _parts(index, found, start, (start + stop) // 2, most)
        yield from _parts(index, found, (start + stop) // 2, stop, most)


def _variables(goal: Term) -> list[Var]:
    if isinstance(goal, Struct) and goal.name != "\\+":
        return [term for term in goal.args if isinstance(term, Var)]
    return variables(goal)


def _is_flat(clause: Clause) -> bool:
    """Tell whether joins can run a clause: no control, no variable in a term, no test of a free one."""
    return _has_flat_arguments(clause.head) and _are_flat(clause.body, set(_variables(clause.head)))


def _has_flat_arguments(goal: Term) -> bool:
    return all(not isinstance(term, Struct) or is_ground(term) for term in arguments(goal))


def _are_flat(goals: Sequence[Term], bound: set[Var]) -> bool:
    for goal in goals:
        predicate = indicator(goal)
        if predicate == ("\\+", 1):
            if not _are_flat(conjuncts(arguments(goal)[0]), set(bound)):
                return False
            continue
        if predicate is None or predicate.name in _CONTROL or not _has_flat_arguments(goal):
            return False
        if (predicate.name in EQUALITIES or predicate.name in COMPARISONS) and not bound >= {
            *_variables(goal)
        }:
            return False
        bound.update(_variables(goal))
    return True
