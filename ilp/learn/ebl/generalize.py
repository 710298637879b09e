"""Explanation-based generalization: prove each example, explain the proof, and generalize it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from graphlib import CycleError
from itertools import islice

from ilp.collector import building
from ilp.engine import layout, modules
from ilp.engine.builtins.predicates import read_indicator
from ilp.engine.engine import Engine
from ilp.engine.limits import Limits
from ilp.errors import IlpError, NothingLearned
from ilp.learn.ebl.criterion import DECLARATION, Criterion, Operational, aggregates
from ilp.learn.ebl.explanation import Explanation, explain
from ilp.learn.ebl.regression import Regression, regress
from ilp.learn.ebl.structure import Structure, build_structure
from ilp.learn.ebl.tidy import tidy
from ilp.logic.clauses import Clause
from ilp.logic.subsumption import subsumes
from ilp.logic.terms import Struct, Term, Var, arguments, indicator, make_list, struct
from ilp.logic.unification import is_variant, match, resolver
from ilp.proof.interpreter import DEFAULT_LIMITS, interpreter
from ilp.proof.proofs import Proof, Reason, Solution
from ilp.proof.prover import GoalError, prove
from ilp.proof.theory import Source, Theory, is_ground_fact
from ilp.proof.why_not import Failure, why_not
from ilp.syntax.writer import write_term

METHODS: dict[str, Callable[[Explanation], Regression | Structure]] = {
    "regression": regress,
    "structure": build_structure,
}
MAX_UNUSED = 10_000
_SUBSUMPTION_GOALS = 100  # longer rules are only compared goal by goal, since subsumption is NP-complete


class NotProved(NothingLearned):
    """An example that the theory cannot prove; `failure` says why not."""

    def __init__(self, example: Term, failure: Failure) -> None:
        super().__init__(f"the theory does not prove {write_term(example, spacing=True, max_depth=12)}")
        self.example = example
        self.failure = failure


@dataclass(frozen=True, slots=True, eq=False)
class Rule:
    """A learned rule, with the example and the proof that it comes from, and the method's working."""

    clause: Clause
    example: Term
    proof: Proof
    working: Regression | Structure

    @property
    def explanation(self) -> Explanation:
        """The proof, down to the operational goals."""
        return self.working.explanation


@dataclass(frozen=True, slots=True, eq=False)
class Generalization:
    """The rules, those dropped because another subsumes them, and the facts that no proof used."""

    method: str
    rules: tuple[Rule, ...]
    subsumed: tuple[tuple[Rule, Rule], ...]  # each with the rule that made it needless
    unused: tuple[Term, ...]  # the first MAX_UNUSED
    more_unused: bool
    more_proofs: bool  # whether an example has more proofs than were asked for


def generalize(
    engine: Engine,
    examples: Sequence[Term],
    *,
    method: str = "regression",
    operational: Operational = None,
    target: Term | None = None,
    proofs: int = 1,
    example_file: str | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> Generalization:
    """Learn a rule from each of the first `proofs` proofs of each example; the engine stays as it is."""
    if method not in METHODS:
        raise IlpError(f"there is no method {method!r} of generalizing; there are {' and '.join(METHODS)}")
    rules: list[Rule] = []
    more = False
    with engine.scratch():
        for example in examples:
            concept = _concept(Theory(engine), example, target)
            solutions = _prove(engine, example, proofs + (proofs > 1), limits)
            if not solutions:
                raise NotProved(example, why_not(engine, example, limits=limits))
            more = more or len(solutions) > proofs
            with interpreter(engine, example, limits) as run, building():
                criterion = Criterion(run.theory, concept, operational, example_file, limits)
                rules += [_rule(each, concept, example, criterion, method) for each in solutions[:proofs]]
    kept, subsumed = _without_subsumed(rules)
    unused = tuple(islice(_unused_facts(Theory(engine), rules, example_file), MAX_UNUSED + 1))
    return Generalization(method, kept, subsumed, unused[:MAX_UNUSED], len(unused) > MAX_UNUSED, more)


def _prove(engine: Engine, example: Term, most: int, limits: Limits) -> list[Solution]:
    """Prove an example. A theory may ask about things that it has no fact of, and then they do not hold."""
    while True:
        try:
            return prove(engine, example, most, limits)
        except GoalError as error:
            match error.term:
                case Struct(
                    "error", (Struct("existence_error", ("procedure", Struct("/", _) as culprit)), _)
                ):
                    name = read_indicator(culprit)
                    if Theory(engine).find(name).kind != layout.UNDEFINED:
                        raise
                    engine.declare_dynamic(name)
                    engine.warn(
                        f"{name} has no clauses, so it is taken to fail; declare it dynamic if that is meant"
                    )
                case _:
                    raise


def _concept(theory: Theory, example: Term, target: Term | None) -> Term:
    """Check an example, and return the target concept, which by default is its most general goal."""
    text = write_term(example, spacing=True, max_depth=12)
    if indicator(example) == (",", 2) or (callee := theory.callee(example)) is None:
        raise IlpError(f"an example must be one goal, such as cup(obj1), and not {text}")
    if target is not None:
        if match(target, example) is None:
            raise IlpError(f"{text} is not an example of the target {write_term(target, spacing=True)}")
        return target
    module, goal = modules.strip(modules.USER, example)
    name = modules.split(callee.indicator)[1]
    names = "XYZ" if name.arity <= 3 else [f"X{n + 1}" for n in range(name.arity)]
    general = struct(name.name, *map(Var, names[: name.arity]))
    return general if goal is example else Struct(":", (module, general))


def _rule(solution: Solution, concept: Term, example: Term, criterion: Criterion, method: str) -> Rule:
    proof = solution.proof
    if indicator(concept) == (":", 2) and proof.reason is Reason.CALL:
        proof = proof.children[0]
    if indicator(concept) in (("phrase", 2), ("phrase", 3)):
        raise IlpError("a rule cannot define phrase; call the nonterminal itself, as in sentence([a, b], [])")
    if proof.source is None:
        raise NothingLearned(f"no clause proves {write_term(example, max_depth=12)}, so there is no rule")
    if aggregates(criterion.theory.find(proof.source.predicate)):
        raise NothingLearned(f"{proof.source.name} keeps only its best answers, which no one proof explains")
    try:
        resolver(solution.bindings)(make_list(solution.bindings))  # the occurs check
        working = METHODS[method](explain(proof, concept, example, criterion))
    except CycleError:
        raise IlpError("the proof makes a term that contains itself, which no rule can hold") from None
    return Rule(tidy(working.clause), example, proof, working)


def _without_subsumed(rules: list[Rule]) -> tuple[tuple[Rule, ...], tuple[tuple[Rule, Rule], ...]]:
    kept: list[Rule] = []
    dropped: list[tuple[Rule, Rule]] = []
    for rule in rules:
        if better := next((other for other in kept if _covers(other, rule)), None):
            dropped.append((rule, better))
            continue
        worse = [other for other in kept if _covers(rule, other)]
        dropped += [(other, rule) for other in worse]
        kept = [*(other for other in kept if other not in worse), rule]
    return tuple(kept), tuple(dropped)


def _covers(general: Rule, specific: Rule) -> bool:
    """Tell whether one rule proves all that another does.

    Subsumption shows that for logical rules. Where the order of goals matters, the one rule must be the
    start of the other.
    """
    short, long = general.clause, specific.clause
    same_mode = general.explanation.mode == specific.explanation.mode
    if general.explanation.logical and max(len(short.body), len(long.body)) <= _SUBSUMPTION_GOALS:
        return subsumes(short, long) and (same_mode or is_variant(short.to_term(), long.to_term()))
    return same_mode and is_variant(
        short.to_term(), Clause(long.head, long.body[: len(short.body)]).to_term()
    )


def _unused_facts(theory: Theory, rules: list[Rule], example_file: str | None) -> Iterator[Term]:
    """Yield the facts that no proof used, apart from those that a goal such as findall/3 may have read."""
    used: set[tuple[object, int]] = set()
    opaque: dict[int, Term] = {}
    for node in (node for rule in rules for node in rule.proof.nodes()):
        if node.source:
            used.add((node.source.predicate, node.source.number))
        elif node.reason in (Reason.BUILT_IN, Reason.TABLE) or _negates_a_rule(theory, node):
            opaque[id(node)] = node.goal
    read = set(theory.reachable(*opaque.values()))
    for name in theory.engine.predicates():
        predicate = theory.find(name)
        if name == DECLARATION or predicate in read:
            continue
        if example_file or all(is_ground_fact(rule.clause) for rule in theory.sources(name, rules_only=True)):
            for source in theory.sources(name):
                if (source.predicate, source.number) not in used and _is_given(source, example_file):
                    yield source.clause.head


def _is_given(source: Source, example_file: str | None) -> bool:
    return example_file is None or (source.file == example_file and is_ground_fact(source.clause))


def _negates_a_rule(theory: Theory, node: Proof) -> bool:
    if node.reason is not Reason.NEGATION:
        return False
    return len(list(islice(theory.reachable(*arguments(node.goal)), 2))) > 1
