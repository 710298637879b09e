"""explain/1,2, sld/1,2, generalize/1,2,3 and speed_up/2,3."""

from typing import Any

from ilp.api import generalizing
from ilp.cli.repl.drawing import take_files
from ilp.cli.repl.learning import read_options
from ilp.cli.repl.session import Session
from ilp.engine import errors
from ilp.engine.builtins.registry import Result
from ilp.errors import IlpError
from ilp.logic.substitution import rename_apart
from ilp.logic.terms import NIL, Term, Var, indicator, make_list, one_or_many, subterms
from ilp.logic.unification import is_variant
from ilp.proof.prover import GoalError
from ilp.proof.sld import SldTree


def explain(session: Session, goal: Term, *options: Term) -> Result:
    """Show a goal's proof and bind its first answer, or show why not and fail."""
    settings = _options(options[0] if options else NIL, names="limit depth picture report")
    draw = take_files(session, settings)
    try:
        explanation = session.kb.explain(_as_typed(session, goal), **settings)
    except GoalError as error:  # as a Prolog exception it would lose its place
        raise IlpError(str(error)) from None
    session.program.say(explanation.text(answers=False))
    draw(explanation)
    return bool(explanation) and (rename_apart(explanation.instances[0], goal), *options)


def sld(session: Session, goal: Term, options: Term = NIL) -> Result:
    """Show a goal's search."""
    settings = _options(options, names="depth size picture report")
    draw = take_files(session, settings)
    explanation = session.kb.explain(_as_typed(session, goal), sld=True, **settings)
    session.program.say(explanation.text())
    draw(explanation)
    if isinstance(explanation.tree, SldTree) and explanation.tree.error:
        raise explanation.tree.error
    return True


def generalize(session: Session, examples: Term, how: Term = NIL, rules: Term | None = None) -> Result:
    """`how` is a method, a list of options, or like `rules` a variable for the list of the rules."""
    learned = _learn(session, examples, NIL if isinstance(how, Var) else how)
    if learned is None:
        return False
    session.program.say(_shown(*learned), end="")
    if rules is None and not isinstance(how, Var):
        return True
    found: list[Term] = []
    for clause in learned[0].clauses:
        found.append(rename_apart(clause.to_term(), examples, how, rules or NIL, *found))
    return (make_list(found),)


def speed_up(session: Session, examples: Term, goals: Term, how: Term = NIL) -> Result:
    """Learn from some examples, and add the rules that make some goals cheaper."""
    if (learned := _learn(session, examples, how)) is None:
        return False
    learned[0].speed_up(one_or_many(goals))
    session.program.say(_shown(*learned), end="")
    return True


def _learn(session: Session, examples: Term, how: Term) -> tuple[generalizing.LearnedRules, bool] | None:
    """Return the rules and whether to show their working, or say why an example does not hold."""
    options = _options(how, names="method operational target proofs trace picture report")
    trace, draw = bool(options.pop("trace", False)), take_files(session, options)
    goals = [_as_typed(session, goal) for goal in one_or_many(examples)]
    try:
        learned = generalizing.generalize(session.kb, goals, **options)
    except generalizing.NotProved as reason:
        session.program.say(reason.why_not.text(answers=False))
        draw(reason.why_not)
        return None
    draw(learned)
    return learned, trace


def _shown(learned: generalizing.LearnedRules, trace: bool) -> str:
    return (learned.trace if trace else str(learned)).removeprefix(":- encoding(utf8).\n")


def _options(how: Term, *, names: str) -> dict[str, Any]:
    options = read_options(how)
    for name in options:
        if name not in names.split():
            raise IlpError(f"there is no option {name} here; there are {', '.join(names.split())}")
    return options


def _as_typed(session: Session, goal: Term) -> Term:
    """Give a goal's variables their names again, if it stands in the query as it is."""
    name = indicator(goal)
    if name is None:
        raise errors.type_error("callable", goal)
    typed = (part for part in subterms(session.asked) if indicator(part) == name and is_variant(part, goal))
    return next(typed, goal)
