"""The explanation of an example: its proof, cut off at the operational goals, with each clause renamed apart.

Both methods of generalizing start from this, and differ in how they join its rules together.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cache

from ilp.engine import modules
from ilp.errors import IlpError
from ilp.learn.ebl import guards
from ilp.learn.ebl.criterion import Criterion
from ilp.learn.ebl.guards import Committed, Guard, Part, Subgoal
from ilp.learn.ebl.timing import Nature, Natures, Timing
from ilp.logic.clauses import Clause, conjunction
from ilp.logic.substitution import substitute_clause
from ilp.logic.terms import Indicator, Struct, Term, Var, arguments, indicator, struct, variables
from ilp.logic.unification import match
from ilp.proof.proofs import Proof, Reason
from ilp.proof.theory import Source, has_cut
from ilp.syntax.term_writer import variable_name

MAX_REPEATS = 20_000  # unfoldings of tabled answers that have been unfolded before

_EQUALITY = Clause(Struct("=", (Var("A"), Var("A"))))


class Role(StrEnum):
    """What becomes of a goal."""

    UNFOLDED = "unfolded"
    OPERATIONAL = "operational"
    GUARD = "guard"


@dataclass(frozen=True, slots=True, eq=False)
class Step:
    """A goal as its rule has it, and as it was proved. An unfolded one has the head that it must match."""

    goal: Term
    instance: Term | None  # a guard's negation has none
    role: Role
    head: Term | None = None
    source: Source | None = None  # a built-in such as `=` is unfolded without one
    children: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True, eq=False)
class Explanation:
    """The steps in the order of the proof, the first being the target concept.

    `mode` has `+`, `-` or `?` for each variable of the target that the example has ground, unbound or
    neither. It matters if the rule is not `logical`: one that has a guard, a negation or such.
    """

    steps: tuple[Step, ...]
    mode: tuple[tuple[Var, str], ...]
    logical: bool

    def rule(self, step: Step) -> Clause:
        """Return the rule that a step was unfolded with."""
        assert step.head is not None
        return Clause(step.head, tuple(self.steps[child].goal for child in step.children))


def explain(proof: Proof, target: Term, example: Term, criterion: Criterion) -> Explanation:
    """Follow the proof of an example of the target concept down to its operational goals."""
    try:
        return _Builder(criterion, proof).build(target, example)
    except RecursionError:
        raise IlpError("the branches of a clause are nested too deeply to generalize") from None


class _Builder:
    def __init__(self, criterion: Criterion, proof: Proof) -> None:
        self.criterion = criterion
        self.proof = proof
        self.natures = Natures(criterion.theory, criterion.is_table_of_facts)
        self.timing = Timing()
        self.rows: list[tuple[Term, Term | None, Role, Term | None, Source | None]] = []
        self.children: dict[int, list[int]] = {}
        self.parent = -1
        self.serial = 0
        self.logical = True
        self.unfolded: set[Proof] = set()
        self.repeats = 0
        self.cutting = cache(self._cutting)
        self.names: dict[int, tuple[Clause, list[Var]]] = {}

    def build(self, target: Term, example: Term) -> Explanation:
        mode = _mode(target, example)
        for variable, sign in mode:
            if sign != "-":
                self.timing.meet(variable, sign == "+")
        self.serial = max((variable.serial for variable in variables(target)), default=0)
        pending = [(0, self._unfold(target, self.proof))]
        while pending:
            self.parent, remaining = pending[-1]
            part = next(remaining, None)
            if part is None:
                pending.pop()
            elif isinstance(part, Committed):
                pending.append((self.parent, self._first_answer(part)))
            elif isinstance(part, Guard):
                self._keep(part.goal, part.instance, Role.GUARD)
            elif self._unfolds(part):
                pending.append((len(self.rows), self._unfold(part.goal, part.proof)))
            elif part.goal != "true":
                self._keep(part.goal, part.proof.goal, Role.OPERATIONAL)
        steps = (Step(*row, tuple(self.children.get(number, ()))) for number, row in enumerate(self.rows))
        return Explanation(tuple(steps), mode, self.logical)

    def _unfolds(self, subgoal: Subgoal) -> bool:
        if subgoal.proof.source is not None:
            return not self.criterion.accepts(subgoal.proof)
        return indicator(subgoal.goal) == ("=", 2) or self._meaning(subgoal.proof) is not None

    def _unfold(self, goal: Term, proof: Proof) -> Iterator[Part]:
        """Add the step of a goal now, and return the parts of its rule's body."""
        self.repeats += proof in self.unfolded
        self.unfolded.add(proof)
        if self.repeats > MAX_REPEATS:
            raise IlpError(
                "the proof uses its tabled answers too many times; make their predicate operational"
            )
        number = self._add(goal, proof.goal, Role.UNFOLDED, proof.source)
        self.parent = number
        goal = modules.strip(modules.USER, goal)[1]
        for earlier in self.cutting(proof.source.predicate) if proof.source else ():
            if proof.source and earlier.number >= proof.source.number:
                break
            rival = self._renamed(earlier.clause)
            cut = guards.reaching_cut(conjunction(rival.body))
            matches = self.timing.conditions(modules.strip(modules.USER, rival.head)[1], goal, cut)
            if matches is not None:
                commits = conjunction(matches if cut == "true" else [*matches, cut])
                self._keep(Struct("\\+", (commits,)), None, Role.GUARD)
        clause = self._renamed(proof.source.clause if proof.source else self._meaning(proof) or _EQUALITY)
        self._join(number, goal, modules.strip(modules.USER, clause.head)[1])
        return guards.parts(clause.body, proof.children)

    def _join(self, number: int, goal: Term, head: Term) -> None:
        """Match a head; an argument that may not be bound yet becomes an equation in the body."""
        args = list(arguments(head))
        equations = []
        for position, argument in enumerate(arguments(goal)):
            if not self.timing.unify(args[position], argument):
                self.serial += 1
                stand_in = Var("V", self.serial)
                self.timing.unify(stand_in, argument)
                equations.append(Struct("=", (stand_in, args[position])))
                args[position] = stand_in
        written, instance, role, _, source = self.rows[number]
        self.rows[number] = (written, instance, role, _with_arguments(written, args), source)
        for equation in equations:
            self._keep(equation, None, Role.OPERATIONAL)

    def _first_answer(self, committed: Committed) -> Iterator[Part]:
        """Yield committed goals one by one while they cannot succeed twice, and the rest inside once/1."""
        for position, subgoal in enumerate(committed.subgoals):
            if indicator(subgoal.goal) == ("=", 2) or subgoal.goal == "true":
                yield subgoal
            elif self.natures.succeeds_once(subgoal.goal) or self._is_lookup(subgoal.goal):
                yield Guard(subgoal.goal, subgoal.proof.goal)
            else:
                yield guards.wrapped("once", committed.subgoals[position:])
                return

    def _is_lookup(self, goal: Term) -> bool:
        lookup = self.natures.of(goal) is Nature.GROUNDS and not self.timing.loose(goal)
        self.logical = self.logical and not lookup
        return lookup

    def _keep(self, goal: Term, instance: Term | None, role: Role) -> None:
        """Add a goal that stays in the rule."""
        nature, timing = self.natures.of(goal), self.timing
        if self.natures.built_in(goal) in (("\\+", 1), ("not", 1)):
            goal, instance = timing.localized(Struct("\\+", arguments(goal))), None
        if nature is Nature.LOOKS:
            self.logical = False
            timing.look_at(goal)
        else:
            equates_ground = indicator(goal) == ("=", 2) and not all(map(timing.loose, arguments(goal)))
            timing.meet(goal, nature is Nature.GROUNDS or equates_ground)
        self._add(goal, instance, role, None)

    def _add(self, goal: Term, instance: Term | None, role: Role, source: Source | None) -> int:
        number = len(self.rows)
        self.rows.append((goal, instance, role, None, source))
        self.children.setdefault(self.parent, []).append(number)
        return number

    def _meaning(self, proof: Proof) -> Clause | None:
        """Return a clause for a call/N or phrase/2,3 of one predicate, as `call(p(A), B) :- p(A, B)`."""
        name = indicator(proof.goal)
        if proof.reason is not Reason.CALL or name is None or name.name not in ("call", "phrase"):
            return None
        closure, called = arguments(proof.goal)[0], proof.children[0]
        own, callee = indicator(closure), indicator(called.goal)
        if len(proof.children) > 1 or not own or not callee or own.name != callee.name or own.name == ":":
            return None
        if (called.source is None and called.reason is not Reason.BUILT_IN) or called.goal == "!":
            return None
        if self.criterion.theory.engine.resolver.meta(modules.USER, callee):
            return None
        args: list[Term] = [Var("_", serial) for serial in range(own.arity + name.arity - 1)]
        rest = ["[]"] * (name == ("phrase", 2))
        head = Struct(name.name, (struct(own.name, *args[: own.arity]), *args[own.arity :]))
        return Clause(head, (struct(own.name, *args, *rest),))

    def _cutting(self, predicate: Indicator) -> list[Source]:
        rules = self.criterion.theory.sources(predicate, rules_only=True)
        return [rule for rule in rules if has_cut(conjunction(rule.clause.body))]

    def _renamed(self, clause: Clause) -> Clause:
        """Rename a clause apart: its variables are A, B and so on, with a number for this use."""
        if id(clause) not in self.names:
            self.names[id(clause)] = clause, variables(clause.to_term())
        self.serial += 1
        old = self.names[id(clause)][1]
        return substitute_clause(
            clause, {each: Var(variable_name(n), self.serial) for n, each in enumerate(old)}
        )


def _with_arguments(goal: Term, args: list[Term]) -> Term:
    """Return a goal's predicate, in its module if it names one, with other arguments."""
    module, inner = modules.strip(modules.USER, goal)
    head = Struct(inner.name, tuple(args)) if isinstance(inner, Struct) else inner
    return head if inner is goal else Struct(":", (module, head))


def _mode(target: Term, example: Term) -> tuple[tuple[Var, str], ...]:
    values = match(target, example)
    assert values is not None
    uses = Counter(variable for value in values.values() for variable in variables(value))

    def sign(value: Term) -> str:
        return "+" if not variables(value) else "-" if isinstance(value, Var) and uses[value] == 1 else "?"

    return tuple((variable, sign(values[variable])) for variable in variables(target))
