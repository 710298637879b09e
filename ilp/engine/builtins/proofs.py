"""What the meta-interpreter in `kb/library/proof.pl` needs to know from the machine."""

from collections.abc import Callable

from ilp.engine import control, convert, errors, layout, modules, tag
from ilp.engine.builtins.registry import Builtins, Result
from ilp.engine.machine import Machine
from ilp.engine.program import Predicate
from ilp.engine.standard import MAX_CALL_ARITY, indicators
from ilp.logic.substitution import substitute
from ilp.logic.terms import Indicator, Struct, Term, Var
lazy from ilp.syntax.dcg import GrammarRuleError, translate_body

BUILTINS = Builtins()

_KINDS: dict[Indicator, str] = {
    name: kind
    for kind, names in {
        "cut": "!/0",
        "branches": ";/2 ->/2 *->/2",
        "negation": r"\+/1 not/1",
        "test": r"var/1 \=/2 \==/2 forall/2",
        "catch": "catch/3",
    }.items()
    for name in indicators(names)
}
_CALLERS: dict[Indicator, str] = {
    **{Indicator("call", arity + 1): "call" for arity in range(MAX_CALL_ARITY)},
    **{name: name.name for name in indicators("once/1 ignore/1 phrase/2,3")},
    Indicator(":", 2): "module",
}
# Library predicates that lead back into the program are followed; all others are single steps.
_FOLLOWED = "apply"


class Watch:
    """What a query of the meta-interpreter keeps: who observes it, and which library clauses it follows."""

    def __init__(self) -> None:
        self.observer: Callable[[Term], Term | None] | None = None
        self.follows: Callable[[Indicator], bool] = lambda predicate: False
        self.only: dict[Indicator, Term] = {}  # for some predicates, the one clause to try
        self.kinds: dict[int, Term] = {}


def watch_of(m: Machine) -> Watch:
    """Return the `Watch` of a machine's query."""
    watch = m.state.get(Watch)
    if not isinstance(watch, Watch):
        watch = m.state[Watch] = Watch()
    return watch


def goal_kind(m: Machine) -> bool:
    """`'$goal_kind'(Goal, Kind)`: how the meta-interpreter is to run a goal."""
    functor = m.functor(m.argument(0))
    watch = watch_of(m)
    kind = watch.kinds.get(functor, "built_in")
    if functor not in watch.kinds and functor & tag.MASK == tag.ATOM:
        predicate = control.resolved(m, m.program.predicate(functor))
        if predicate.kind != layout.UNDEFINED:
            kind = watch.kinds[functor] = _kind(m, predicate, watch)
    return m.unify(m.argument(1), convert.to_cell(m, kind, {}))


def _kind(m: Machine, predicate: Predicate, watch: Watch) -> Term:
    module, name = modules.split(predicate.indicator)
    if predicate.indicator in watch.only:
        return Struct("only", (watch.only[predicate.indicator],))
    if predicate.kind == layout.CLAUSES and not m.engine.resolver.is_library(module):
        return "clauses" if predicate.tabling is None else "tabled"
    if name in _CALLERS:
        return Struct("calls", (_CALLERS[name],))
    followed = predicate.kind == layout.CLAUSES and (
        module == _FOLLOWED or watch.follows(predicate.indicator)
    )
    return _KINDS.get(name, "clauses" if followed else "built_in")


def observe(m: Machine) -> bool:
    """`'$observe'(Event, Reply)`: fails if the observer has no reply."""
    observer = watch_of(m).observer
    cycles: dict[Var, Term] = {}
    event = convert.to_finite_term(m, m.argument(0), None, cycles, {})
    reply = observer(substitute(event, cycles) if cycles else event) if observer else None
    return reply is not None and m.unify(m.argument(1), convert.to_cell(m, reply, {}))


def choices(m: Machine) -> bool:
    """`'$choices'(Height)`: a number that is greater while a goal has left a choice."""
    return m.unify(m.argument(0), m.constant(m.b))


BUILTINS.on_cells("$goal_kind/2", goal_kind)
BUILTINS.on_cells("$observe/2", observe)
BUILTINS.on_cells("$choices/1", choices)


@BUILTINS.det("$in_module/3")
def in_module(m: Machine, module: Term, goal: Term) -> Result:
    return isinstance(module, str) and (m.engine.qualify(module, goal),)


@BUILTINS.det("$grammar_goal/4")
def grammar_goal(m: Machine, body: Term) -> Result:
    start, end = Var("Start"), Var("End")
    try:
        return start, end, translate_body(body, start, end)
    except GrammarRuleError:
        return False


@BUILTINS.det("$too_deep/3")
def too_deep(m: Machine, limit: str, name: str, arity: int) -> Result:
    culprit = modules.split(Indicator(str(name), arity))[1]
    raise errors.BudgetExceeded(
        f"calls nest more than {limit} deep in {culprit}; does its recursion have no end?"
    )
