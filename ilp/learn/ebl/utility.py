"""Speed-up learning: keep a learned rule only if it saves more than it costs (Minton, 1988).

A rule goes before the clauses of its predicate. It saves the search that it stands for when it applies, and
costs a match each time that it does not. Both are counted, in inferences, by running a set of goals.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from ilp.engine import modules
from ilp.engine.engine import Engine
from ilp.engine.limits import Limits
from ilp.engine.outcome import Outcome
from ilp.errors import IlpError
from ilp.learn.ebl.generalize import Rule
from ilp.logic.clauses import Clause, conjunction
from ilp.logic.substitution import renaming, substitute
from ilp.logic.terms import Struct, Term, Var, arguments, indicator, variables
from ilp.syntax.writer import write_term

_MODE_TESTS = {"+": "ground", "-": "var"}


@dataclass(frozen=True, slots=True, eq=False)
class Utility:
    """What the goals cost without a rule and with it, beside the other rules that were kept at the time."""

    rule: Rule
    without: int
    including: int | None  # None if it changed a goal's outcome, or made the goals ten times as dear
    kept: bool


@dataclass(frozen=True, slots=True, eq=False)
class SpeedUp:
    """The inferences that some goals take before and after the rules that pay are added."""

    goals: tuple[Term, ...]
    before: int
    after: int
    utilities: tuple[Utility, ...]

    @property
    def kept(self) -> list[Rule]:
        """The rules that pay."""
        return [utility.rule for utility in self.utilities if utility.kept]


def measure(engine: Engine, rules: Sequence[Rule], goals: Sequence[Term], limits: Limits) -> SpeedUp:
    """Add the rules that pay, one at a time; then drop any that later ones have made a burden."""
    if not goals:
        raise IlpError("the utility of a rule is measured on goals, and none were given")
    trials = _Trials(engine, goals, limits)
    kept: list[Rule] = []
    cost = trials.before
    verdicts: dict[Rule, Utility] = {}
    for rule in rules:
        including = trials.cost([*kept, rule])
        verdicts[rule] = Utility(rule, cost, including, False)
        if including is not None and including < cost:
            kept, cost = [*kept, rule], including
    for rule in kept.copy():
        others = [other for other in kept if other is not rule]
        without = trials.cost(others)
        pays = without is None or without > cost
        verdicts[rule] = Utility(rule, verdicts[rule].without if without is None else without, cost, pays)
        if without is not None and not pays:
            kept, cost = others, without
    return SpeedUp(tuple(goals), trials.before, cost, tuple(verdicts.values()))


def install(engine: Engine, rules: Sequence[Rule]) -> None:
    """Put rules before the clauses of their predicates, in order."""
    for rule in reversed(rules):
        clause = for_any_call(rule)
        head, body = modules.renamed(modules.USER, clause.head), conjunction(clause.body)
        name = indicator(head)
        assert name is not None
        predicate = engine.resolver.own(engine.program.named(name))
        if predicate not in engine.resolver.defined or engine.resolver.is_protected(predicate):
            raise IlpError(f"no rule can be added to {name}, which belongs to the library")
        engine.store(predicate, head, engine.qualify(modules.USER, body), 0, in_front=True)


def for_any_call(rule: Rule) -> Clause:
    """Return a rule that is sound for every call: if it depends on the example's mode, it tests for that."""
    explanation = rule.explanation
    if explanation.logical:
        return rule.clause
    renamed = renaming(explanation.steps[0].goal, rule.clause.to_term())
    concept = substitute(explanation.steps[0].goal, renamed)
    signs = [(renamed[variable], sign) for variable, sign in explanation.mode]
    tests = [Struct(_MODE_TESTS[sign], (variable,)) for variable, sign in signs if sign != "?"]
    for (first, sign), (second, other) in combinations(signs, 2):
        if "-" in (sign, other) and "+" not in (sign, other):
            tests.append(Struct("free_of_var", (first, second) if sign == "-" else (second, first)))
    head = concept
    if list(arguments(concept)) != variables(concept) and isinstance(concept, Struct) and concept.name != ":":
        head = Struct(concept.name, tuple(Var("Argument", -n) for n in range(len(concept.args))))
        tests[:0] = [Struct("subsumes_term", (concept, head)), Struct("=", (concept, head))]
    return Clause(head, (*tests, Struct("=", (concept, rule.clause.head)), *rule.clause.body))


class _Trials:
    """Runs the goals, each to its first answer, with some rules added for the while."""

    def __init__(self, engine: Engine, goals: Sequence[Term], limits: Limits) -> None:
        self.engine = engine
        self.goals = goals
        self.limits = limits
        self.holds: list[bool] = []
        self.before = 0
        for goal in goals:
            result = engine.attempt(goal, limits)
            if result.outcome is not Outcome.COMPLETE:
                raise IlpError(f"{write_term(goal, max_depth=12)} cannot be measured: {result.error}")
            self.holds.append(bool(result.rows))
            self.before += result.inferences

    def cost(self, rules: Sequence[Rule]) -> int | None:
        """Count the inferences; None if a goal ends otherwise than before, or they take far longer."""
        total, most = 0, 10 * self.before + 1000
        with self.engine.scratch():
            install(self.engine, rules)
            for goal, held in zip(self.goals, self.holds, strict=True):
                result = self.engine.attempt(goal, self.limits._replace(inferences=max(most - total, 1)))
                if result.outcome is not Outcome.COMPLETE or bool(result.rows) != held:
                    return None
                total += result.inferences
        return total
