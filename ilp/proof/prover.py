"""Finds proof trees, in the order of Prolog's answers."""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from ilp.collector import building
from ilp.engine.engine import Engine
from ilp.engine.errors import PrologError
from ilp.engine.limits import Limits
from ilp.logic.clauses import conjunction
from ilp.logic.substitution import rename_apart
from ilp.logic.terms import Indicator, Struct, Term, Var, arguments, split_list
from ilp.logic.unification import canonical
from ilp.proof.interpreter import DEFAULT_LIMITS, Interpreter, interpreter
from ilp.proof.proofs import Proof, Reason, Solution
from ilp.proof.theory import Source, Theory

_PROOF = Var("Proof", -1)


class GoalError(PrologError):
    """An exception that ended a proof, with the clause whose goal raised it."""

    def __init__(self, term: Term, source: Source) -> None:
        super().__init__(term)
        self.source = source

    def __str__(self) -> str:
        place = f"{self.source.file}:{self.source.line}: " if self.source.file else ""
        return f"{place}in a clause of {self.source.name}: {super().__str__()}"


def prove(
    engine: Engine,
    goal: Term,
    most: int = 1,
    limits: Limits = DEFAULT_LIMITS,
    only: Mapping[Indicator, int] | None = None,
) -> list[Solution]:
    """Return the first `most` answers of a goal, each with its proof.

    Whoever knows which clause of a predicate will answer may give its number in `only`, to spare the others.
    """
    try:
        with interpreter(engine, goal, limits) as run:
            run.only = {name: run.theory.reference(name, number) for name, number in (only or {}).items()}
            return _solutions(run, goal, most)
    except PrologError as error:
        source = _culprit(engine, goal, limits)
        raise (GoalError(error.term, source) if source else error) from None


def _solutions(run: Interpreter, goal: Term, most: int) -> list[Solution]:
    solutions: list[Solution] = []
    tables = _Tables(run)
    with run.query("proof:$prove", goal, _PROOF) as query:
        while len(solutions) < most and query.advance():
            with building():
                bindings = query.bindings()
                proofs = tuple(tables.complete(term) for term in split_list(bindings.pop(_PROOF))[0])
            whole = Proof(conjunction([proof.goal for proof in proofs]), Reason.CALL, None, proofs)
            solutions.append(Solution(bindings, proofs[0] if len(proofs) == 1 else whole))
    return solutions


def _culprit(engine: Engine, goal: Term, limits: Limits) -> Source | None:
    with interpreter(engine, goal, limits) as run, run.query("proof_watchers:culprit", goal, _PROOF) as query:
        reference = query.bindings()[_PROOF] if query.advance() else None
        return run.theory.source(reference) if isinstance(reference, Struct) else None


def _parts(term: Term) -> list[Term]:
    assert isinstance(term, Struct)
    return split_list(term.args[-1])[0] if term.name in ("by", "branch", "through") else []


def _in_order(term: Term) -> list[tuple[Struct, int]]:
    """List the nodes of the meta-interpreter's proof, each before its children, with their number."""
    nodes, pending = [], [term]
    while pending:
        node = pending.pop()
        assert isinstance(node, Struct)
        parts = _parts(node)
        nodes.append((node, len(parts)))
        pending += reversed(parts)
    return nodes


def _build(nodes: list[tuple[Struct, int]], theory: Theory, tabled: dict[Term, Proof]) -> Proof:
    built: list[Proof] = []
    for node, count in reversed(nodes):
        children = tuple([built.pop() for _ in range(count)])
        goal = theory.plain(node.args[0])
        match node.name:
            case "by":
                reason = Reason.RULE if children else Reason.FACT
                built.append(Proof(goal, reason, theory.source(node.args[1]), children))
            case "branch":
                reason = Reason.FIRST_BRANCH if node.args[1] == 1 else Reason.SECOND_BRANCH
                built.append(Proof(goal, reason, None, children))
            case "through":
                built.append(Proof(goal, Reason.CALL, None, children))
            case "table":
                built.append(tabled.get(canonical(node.args[2])) or Proof(goal, Reason.TABLE))
            case name:
                built.append(Proof(goal, Reason.NEGATION if name == "negation" else Reason.BUILT_IN))
    return built[0]


@dataclass(slots=True)
class _Derivation:
    """One step that gives a tabled answer, and the tabled answers that it rests on, each with its call."""

    answer: Term
    nodes: list[tuple[Struct, int]]
    needs: dict[Term, Term]
    missing: int = 0


class _Tables:
    """Proves tabled answers, from the bottom up so that none rests on itself.

    A table says which answers hold, but not why. Running a call's clauses once over the complete tables
    gives every last step to each answer, and a step counts once all that it rests on has been proved.
    """

    def __init__(self, run: Interpreter) -> None:
        self.run = run
        self.proved: dict[Term, Proof] = {}
        self.steps: dict[Term, list[_Derivation]] = defaultdict(list)  # by answer
        self.waiting: dict[Term, list[_Derivation]] = defaultdict(list)  # by an answer that they need
        self.wanted: deque[tuple[Term, Term]] = deque()
        self.asked: set[tuple[Term, Term]] = set()
        self.runs: dict[Term, int] = defaultdict(int)  # by call

    def complete(self, term: Term) -> Proof:
        """Build a proof, with one for each tabled answer in it."""
        nodes = _in_order(term)
        for answer, call in _needs(nodes).items():
            self.wanted.appendleft((answer, call))
            while self.wanted and answer not in self.proved:
                self._look_into(*self.wanted.popleft())
        return _build(nodes, self.run.theory, self.proved)

    def _look_into(self, answer: Term, call: Term) -> None:
        if answer in self.proved or (answer, call) in self.asked:
            return
        self.asked.add((answer, call))
        for step in self._derivations(answer, call):
            self.steps[step.answer].append(step)
        for step in self.steps.pop(answer, ()):
            missing = [need for need in step.needs if need not in self.proved]
            step.missing = len(missing)
            for need in missing:
                self.waiting[need].append(step)
                self.wanted.append((need, step.needs[need]))
            if not missing:
                self._settle(step)

    def _derivations(self, answer: Term, call: Term) -> Iterator[_Derivation]:
        """Run a call's clauses: for this answer alone at first, and for all if it is asked again."""
        self.runs[call] += 1
        if self.runs[call] > 2:
            return
        only = (rename_apart(answer, call),) if self.runs[call] == 1 else ()
        with self.run.query("proof:derive", call, *only, _PROOF) as query:
            while query.advance():
                term = query.bindings()[_PROOF]
                nodes = _in_order(term)
                yield _Derivation(canonical(arguments(term)[0]), nodes, _needs(nodes))

    def _settle(self, step: _Derivation) -> None:
        ready = deque([step])
        while ready:
            step = ready.popleft()
            if step.answer not in self.proved:
                self.proved[step.answer] = _build(step.nodes, self.run.theory, self.proved)
                for other in self.waiting.pop(step.answer, ()):
                    other.missing -= 1
                    if not other.missing:
                        ready.append(other)


def _needs(nodes: list[tuple[Struct, int]]) -> dict[Term, Term]:
    return {canonical(node.args[2]): canonical(node.args[1]) for node, _ in nodes if node.name == "table"}
