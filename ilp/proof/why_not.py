"""Why a goal fails: where each of its clauses stopped, and why the goal there failed in turn."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum

from ilp.engine.engine import Engine
from ilp.engine.limits import Limits
from ilp.engine.outcome import Outcome
from ilp.errors import IlpError
from ilp.logic.substitution import rename_apart
from ilp.logic.terms import Indicator, Struct, Term, arguments, indicator
from ilp.logic.unification import canonical, unify
from ilp.proof.interpreter import DEFAULT_LIMITS, Interpreter, interpreter
from ilp.proof.proofs import Proof
from ilp.proof.prover import prove
from ilp.proof.theory import Source, is_ground_fact

MAX_DEPTH = 30
MAX_GOALS = 2000  # that are looked into
MAX_UNTRIED = 20  # clauses of one predicate that are listed although they were never entered


class Cause(StrEnum):
    """Why a goal failed."""

    CLAUSES = "clauses"  # each attempt says where a clause stopped
    NO_FACT = "no fact"  # its predicate has only facts, and none matches
    NO_CLAUSE = "no clause"  # its predicate is empty
    BUILT_IN = "built-in"
    NEGATION = "negation"  # the negated goal holds
    BRANCHES = "branches"  # each attempt is a branch, or what was called
    CIRCLE = "circle"  # a tabled goal that is already being explained further up
    NOT_FOLLOWED = "not followed"  # beyond the bounds


class End(StrEnum):
    """How far a clause got."""

    HEAD = "head"  # it does not match
    BODY = "body"
    CUT = "cut"  # it matches, but an earlier one had committed


@dataclass(frozen=True, slots=True, eq=False)
class Attempt:
    """A clause, or a numbered branch, and the furthest goal in it that was reached."""

    source: Source | None
    branch: int
    end: End
    stop: Failure | None = field(default=None, repr=False)


@dataclass(frozen=True, slots=True, eq=False)
class Failure:
    """A goal as it was called, and why it has no answer."""

    goal: Term
    cause: Cause
    attempts: tuple[Attempt, ...] = ()
    unlisted: int = 0  # further clauses that were never entered
    witness: Proof | None = None  # of a negated goal
    retries: tuple[Term, ...] = ()  # the same goal as backtracking bound it the next few times

    def failures(self) -> Iterator[Failure]:
        """Yield this failure and those below it."""
        pending = [self]
        while pending:
            yield (failure := pending.pop())
            pending += [attempt.stop for attempt in reversed(failure.attempts) if attempt.stop]


def why_not(engine: Engine, goal: Term, depth: int = MAX_DEPTH, limits: Limits = DEFAULT_LIMITS) -> Failure:
    """Explain the failure of a goal that has no answer, `depth` calls deep."""
    with interpreter(engine, goal, limits) as run:
        watcher = _Watcher(run, depth)
        with run.query("proof_watchers:why_not", goal, observer=watcher.observe) as query:
            if query.advance():
                raise IlpError("the goal has an answer this time, so there is no failure to explain")
        failure = watcher.report()
    if indicator(goal) == (",", 2):
        return Failure(goal, Cause.BRANCHES, (Attempt(None, 1, End.BODY, failure),))
    return replace(failure, goal=goal)


@dataclass(slots=True)
class _Call:
    """A goal that got further in its body than any before it."""

    goal: Term
    kind: Term
    caller: _Call | None
    depth: int
    cause: Cause | None = None
    has_cut: bool = False
    retries: list[Term] = field(default_factory=list)
    witness: Proof | None = None
    entered: list[tuple[Term, int]] = field(default_factory=list)  # each way, and its attempt


class _Watcher:
    """Keeps the last goal that each attempt has reached. It looks only into goals that are going to fail."""

    def __init__(self, run: Interpreter, depth: int) -> None:
        self.run = run
        self.theory = run.theory
        self.depth = depth
        self.calls: list[_Call] = []
        self.owners: list[_Call | None] = [None]  # of each attempt; the first is the query
        self.stops: dict[int, int] = {}
        self.room = MAX_GOALS
        self.sources: dict[Indicator, list[Source]] = {}

    def observe(self, event: Term) -> Term | None:
        """Take note of an event, and reply with the number of a new call or attempt."""
        match event:
            case Struct("reach", (int(attempt), kind, goal)):
                caller = self.owners[attempt]
                call = _Call(goal, kind, caller, caller.depth + 1 if caller else 0)
                self.stops[attempt] = len(self.calls)
                self.calls.append(call)
                call.cause = self._final_cause(call)
                return Struct("-", (self.stops[attempt], "no" if call.cause else "yes"))
            case Struct("enter", (int(number), way)):
                call = self.calls[number]
                if len(call.entered) >= MAX_GOALS:
                    return None
                call.entered.append((way, len(self.owners)))
                self.owners.append(call)
                return len(self.owners) - 1
            case Struct("retry", (int(attempt), goal)):
                self.calls[self.stops[attempt]].retries.append(goal)
            case Struct("cut", (int(number),)):
                self.calls[number].has_cut = True
        return "noted"

    def _final_cause(self, call: _Call) -> Cause | None:
        """Say why a goal fails, if it does, unless that takes a look inside."""
        if call.kind in ("built_in", "test"):
            return Cause.BUILT_IN
        if call.kind == "negation":
            call.witness = self._witness(arguments(call.goal)[0])
            return Cause.NEGATION
        if call.kind == "branches":
            return None
        if call.kind == "tabled" and canonical(call.goal) in self._tabled_above(call):
            return Cause.CIRCLE
        if call.depth >= self.depth or self.room <= 0:
            return Cause.NOT_FOLLOWED
        trial = self.theory.engine.attempt(call.goal, self.run.limits)
        if trial.rows or trial.outcome is not Outcome.COMPLETE:
            return Cause.NOT_FOLLOWED
        self.room -= 1
        return None

    def _witness(self, goal: Term) -> Proof | None:
        if self.room <= 0 or not self.theory.engine.attempt(goal, self.run.limits).rows:
            return None
        self.room -= 1
        try:
            return next((found.proof for found in prove(self.theory.engine, goal, 1, self.run.limits)), None)
        except IlpError:  # the proof is only an illustration, and may be too long to build
            return None

    def _tabled_above(self, call: _Call) -> Iterator[Term]:
        while call.caller:
            call = call.caller
            if call.kind == "tabled":
                yield canonical(call.goal)

    def report(self) -> Failure:
        """Freeze the calls at which attempts stopped, the deepest first."""
        kept = [self.stops[0]]
        for number in kept:
            kept += [self.stops[each] for _, each in self.calls[number].entered if each in self.stops]
        failures: dict[int, Failure] = {}
        for number in reversed(kept):
            call = self.calls[number]
            stops = [(way, failures[self.stops[each]]) for way, each in call.entered if each in self.stops]
            retries = {canonical(goal): self.theory.plain(goal) for goal in call.retries}
            retries.pop(canonical(call.goal), None)
            failures[number] = replace(self._failure(call, stops), retries=tuple(retries.values()))
        return failures[kept[0]]

    def _failure(self, call: _Call, stops: list[tuple[Term, Failure]]) -> Failure:
        goal = self.theory.plain(call.goal)
        if call.cause:
            return Failure(goal, call.cause, witness=call.witness)
        if call.kind in ("clauses", "tabled"):
            return self._by_clauses(call, goal, stops)
        attempts = [Attempt(None, way, End.BODY, stop) for way, stop in stops if isinstance(way, int)]
        if call.kind == "branches" and indicator(goal) == (";", 2) and len(call.entered) == 1:
            attempts.append(Attempt(None, 2, End.CUT))
        return Failure(goal, Cause.BRANCHES if attempts else Cause.BUILT_IN, tuple(attempts))

    def _by_clauses(self, call: _Call, goal: Term, stops: list[tuple[Term, Failure]]) -> Failure:
        predicate = indicator(call.goal)
        assert predicate is not None
        if predicate not in self.sources:
            few = self.theory.count(predicate) <= MAX_UNTRIED
            self.sources[predicate] = list(self.theory.sources(predicate, rules_only=not few))
        count, sources = self.theory.count(predicate), self.sources[predicate]
        if not stops and all(is_ground_fact(source.clause) for source in sources):
            return Failure(goal, Cause.NO_FACT if count else Cause.NO_CLAUSE)
        attempts = [Attempt(self.theory.source(way), 0, End.BODY, stop) for way, stop in stops]
        entered = {attempt.source.number for attempt in attempts if attempt.source}
        for source in [source for source in sources if source.number not in entered][:MAX_UNTRIED]:
            matches = unify(rename_apart(source.clause.head, goal), goal, occurs_check=False) is not None
            if not matches or call.has_cut:
                attempts.append(Attempt(source, 0, End.CUT if matches else End.HEAD))
        attempts.sort(key=lambda attempt: attempt.source.number if attempt.source else 0)
        return Failure(goal, Cause.CLAUSES, tuple(attempts), max(count - len(attempts), 0))
