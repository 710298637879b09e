"""Runs a relational program on the engine: on given examples, or to list all that it makes true."""

import math
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from itertools import batched
from typing import NamedTuple

from ilp.data.background import is_pure
from ilp.data.names import spell
from ilp.engine.engine import Engine
from ilp.engine.limits import Limits
from ilp.engine.outcome import Answers, Outcome
from ilp.engine.probe import Caller
from ilp.engine.program import Predicate
from ilp.errors import IlpError
from ilp.learn.parallel import Workers
from ilp.learn.watch import OutOfTime, Watch
from ilp.logic.clauses import Clause, conjunction
from ilp.logic.terms import Indicator, Struct, Term, Var, arguments, indicator, subterms, variables
from ilp.syntax.writer import write_term
lazy from ilp.data.inference.columns import Table
lazy from ilp.data.inference.domains import Typing

PROOF = Limits(inferences=1_000_000)  # for each example
MOST_CANDIDATES = 2_000_000
_FEW_CANDIDATES = 50_000
_LISTING = Limits(inferences=200_000_000)
_PORTIONS = 128  # in which atoms are shared among the cores
_COVERS = "$covers"


class Verdict(NamedTuple):
    """Whether a program proves an atom, which of its clauses do, and what went wrong if anything did."""

    proved: bool
    clauses: tuple[int, ...]
    fault: str = ""


_UNPROVED = Verdict(False, ())


def judge(
    engine: Engine,
    target: Indicator,
    clauses: Sequence[Clause],
    atoms: Iterable[Term],
    watch: Watch | None = None,
    workers: Workers | None = None,
) -> list[Verdict]:
    """Run a loaded program on ground atoms of its target. A proof that goes wrong proves nothing.

    If the watch's time runs out, the verdicts end there.
    """
    verdicts: list[Verdict] = []
    with engine.scratch(), closing(Caller(engine)) as caller, suppress(OutOfTime):
        court = _Court(engine, caller, target, clauses, watch or Watch())
        listed = list(atoms)
        # A portion that runs out of time is lost, so under a time limit they are smaller.
        size = 1 + len(listed) // (_PORTIONS if not watch or watch.left() == math.inf else 16 * _PORTIONS)

        def tried(start: int) -> list[Verdict]:
            portion = listed[start : start + size]
            codes = engine.program.symbols.argument_codes(portion)
            patterns = batched(codes, target.arity, strict=True) if codes else [()] * len(portion)
            return list(map(court.verdict, patterns))

        for portion in (workers or Workers()).share(tried, range(0, len(listed), size)):
            verdicts += portion
    return verdicts


class _Court:
    """Tries atoms by a program, and by each of its clauses. Most proofs are short, and take a cheaper way."""

    def __init__(
        self, engine: Engine, caller: Caller, target: Indicator, clauses: Sequence[Clause], watch: Watch
    ) -> None:
        self._engine, self._caller, self._watch = engine, caller, watch
        covers = Indicator(_COVERS, target.arity + 1)
        engine.declare_dynamic(covers)
        self._target, self._covers = engine.program.named(target), engine.program.named(covers)
        self._numbers = {
            engine.code(n): n for n, each in enumerate(clauses) if indicator(each.head) == target
        }
        self._by_only_clause = Verdict(True, (*self._numbers.values(),)) if len(self._numbers) == 1 else None
        for number in self._numbers.values():
            head = Struct(_COVERS, (*arguments(clauses[number].head), number))
            body = conjunction(clauses[number].body)
            # A clause of a decision list takes its examples away from the later ones.
            once = body if "!" in clauses[number].body else Struct("->", (body, "true"))
            engine.add_clause(Struct(":-", (head, once)))

    def verdict(self, pattern: tuple[int, ...]) -> Verdict:
        """Try the atom that has these codes as its arguments."""
        self._watch.check()
        rows, fault = self._caller.answers(self._target, pattern), ""
        if rows is None:
            whole = self._answers(self._target, pattern, 1)
            rows = whole.rows
            if not rows and whole.outcome is not Outcome.COMPLETE:
                fault = whole.error or "it ran out of budget"
        if rows and self._by_only_clause:
            return self._by_only_clause
        return Verdict(bool(rows), self._clauses(pattern), fault) if rows or fault else _UNPROVED

    def _clauses(self, pattern: tuple[int, ...]) -> tuple[int, ...]:
        covers, numbers = self._covers, self._numbers
        rows = self._caller.answers(covers, (*pattern, 0)) if numbers else []
        if rows is None:
            together = self._answers(covers, (*pattern, 0), len(numbers) + 1)
            rows = together.rows
            if together.outcome is not Outcome.COMPLETE:
                rows = [row for code in numbers for row in self._answers(covers, (*pattern, code), 1).rows]
        return tuple([numbers[row[-1]] for row in rows])

    def _answers(self, predicate: Predicate, pattern: tuple[int, ...], most: int) -> Answers:
        limits = Limits(PROOF.inferences, self._watch.left())
        answers = self._engine.answers(predicate.indicator, pattern, limits, most)
        self._watch.check()
        return answers


def estimated(engine: Engine, target: Indicator, place: int, atoms: Iterable[Term]) -> list[Term]:
    """Put the value that a loaded program gives at one place of each atom; failing that, `unknown`."""

    def estimate(atom: Term) -> Term:
        given = arguments(atom)
        pattern = [0 if k == place else engine.code(each) for k, each in enumerate(given)]
        rows = engine.answers(target, pattern, PROOF, 1).rows
        value = engine.term(rows[0][place]) if rows and rows[0][place] else "unknown"
        return Struct(target.name, (*given[:place], value, *given[place + 1 :]))

    return list(map(estimate, atoms))


def root_mean_square(pairs: Iterable[tuple[object, object]]) -> float:
    """Return the typical difference within those pairs that are of numbers.

    >>> root_mean_square([(1, 3), (4.0, 2), (7, None)])
    2.0
    """
    errors = [a - b for a, b in pairs if isinstance(a, int | float) and isinstance(b, int | float)]
    return math.hypot(*errors) / math.sqrt(len(errors)) if errors else math.nan


def describe_faults(atoms: Sequence[Term], verdicts: Sequence[Verdict]) -> list[str]:
    """Return a warning if any proof went wrong."""
    faults = [(atom, verdict.fault) for atom, verdict in zip(atoms, verdicts, strict=True) if verdict.fault]
    return [
        f"the program went wrong on {len(faults)} of {len(atoms)} examples, which count as not proved;"
        f" the first is {write_term(atom, max_depth=12)}: {fault}"
        for atom, fault in faults[:1]
    ]


def candidates(engine: Engine, target: Indicator, clauses: Sequence[Clause]) -> list[Term]:
    """Return the atoms over the data's individuals that a program may prove.

    A learned clause expects its head to be bound, and with `\\+` or a comparison would answer wrongly if
    it were not. So the fact tables of each body propose values, and the types' values fill the rest.
    """
    facts = {
        each: columns for each in engine.predicates() if each != target and (columns := engine.columns(each))
    }
    typing = Typing([Table(each, columns, engine) for each, columns in facts.items()], None, {})
    own = [clause for clause in clauses if indicator(clause.head) == target]
    proposals = Indicator("$proposal", target.arity)
    with engine.scratch():
        for place in range(target.arity):
            engine.declare_dynamic(Indicator(f"$value{place}", 1))
            for code in _values(own, place, typing):
                engine.add_clause(Struct(f"$value{place}", (engine.term(code),)))
        for clause in own:
            goals = [goal for goal in clause.body if indicator(goal) in facts]
            if clause.body[-2:-1] == ("!",) and indicator(clause.body[-1]) == ("=", 2):
                goals.append(clause.body[-1])  # the label of a decision list
            bound = set(variables(conjunction(goals)))
            for place, argument in enumerate(arguments(clause.head)):
                if not bound.issuperset(variables(argument)):
                    goals.append(Struct(f"$value{place}", (argument,)))
            engine.add_clause(Clause(Struct(proposals.name, arguments(clause.head)), tuple(goals)).to_term())
        # Many individuals make too many pairs, but a program without tests lists its own answers.
        pure = is_pure(engine, target)
        most = _FEW_CANDIDATES if pure else MOST_CANDIDATES
        answers = engine.answers(proposals, [0] * target.arity, _LISTING, most)
        for predicate in (target, proposals) if pure else ():
            if not _is_whole(answers):
                answers = engine.answers(predicate, [0] * target.arity, _LISTING, MOST_CANDIDATES)
    if not _is_whole(answers):
        raise IlpError(
            f"the data has no examples, and over {MOST_CANDIDATES:,} atoms of {spell(target)} could be true;"
            " name those to predict with example(...) or --example"
        )
    return [Struct(target.name, tuple(map(engine.term, row))) for row in dict.fromkeys(answers.rows)]


def _is_whole(answers: Answers) -> bool:
    return answers.outcome is Outcome.COMPLETE and all(map(all, answers.rows))


def _values(clauses: Sequence[Clause], place: int, typing: Typing) -> list[int]:
    """Return the values of the types in which a head argument is used; failing that, all individuals."""
    used = {
        (indicator(goal), position)
        for clause in clauses
        if isinstance(variable := arguments(clause.head)[place], Var)
        for goal in subterms(conjunction(clause.body))
        for position, argument in enumerate(arguments(goal))
        if argument == variable
    }
    columns = [each for each in typing.of if (each.table.predicate, each.position) in used]
    domains = dict.fromkeys(
        typing.of[each][0] for each in columns or typing.of if columns or not each.position
    )
    return [code for domain in domains for code in domain.values.tolist()]
