"""Learned rules as a Prolog program, with the working of explanation-based learning in comments."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from ilp.data.files import with_encoding
from ilp.engine.standard import TYPE_TESTS
from ilp.errors import IlpError
from ilp.learn.ebl.explanation import Role, Step
from ilp.learn.ebl.generalize import Generalization, Rule
from ilp.learn.ebl.regression import Regression
from ilp.learn.ebl.structure import Structure, build_structure
from ilp.learn.ebl.utility import SpeedUp, Utility
from ilp.logic.clauses import Clause, conjunction
from ilp.logic.substitution import substitute
from ilp.logic.terms import Struct, Term, Var, indicator, subterms, variables
from ilp.logic.unification import resolver
from ilp.show.goals import GoalWriter, place
from ilp.show.outline import Line, Outline
from ilp.syntax.operators import Operators
from ilp.syntax.writer import format_clause

MAX_ROWS = 200  # of the working
MAX_LISTED = 20  # unused facts, and subsumed rules
_MAX_GROWTH = 2_000_000  # the subterms that writing a rule's shared parts out may add
METHODS = {"regression": "goal regression", "structure": "its explanation structure"}
_MODES = {"+": "ground", "-": "unbound"}


def program(
    result: Generalization, operators: Operators, *, trace: bool = False, speed: SpeedUp | None = None
) -> str:
    """Write the rules, or with `speed` those that pay. They use standard operators only, to load anywhere."""
    writer = GoalWriter(operators)
    utilities = {utility.rule: utility for utility in speed.utilities} if speed else {}
    heads = list(dict.fromkeys(indicator(rule.clause.head) for rule in result.rules))
    blocks = []
    for rule in sorted(result.rules, key=lambda rule: heads.index(indicator(rule.clause.head))):
        notes = [f"Learned from {writer.goal(rule.example)} by {METHODS[result.method]}."]
        notes += mode_notes(rule, writer)
        if trace:
            notes += ["", *working(rule, writer), ""]
        utility = utilities.get(rule)
        notes += [utility_note(utility)] if utility else []
        text = rule_text(rule.clause)
        blocks.append(comment(notes) + (text + "\n" if not utility or utility.kept else comment([text])))
    blocks += [comment(notes) for notes in remarks(result, writer, speed) if notes]
    checks = {check for rule in result.rules for check in _needless_warnings(rule.clause)}
    return with_encoding(
        "".join(f":- style_check(-{check}).\n" for check in sorted(checks)) + "\n".join(blocks)
    )


def _needless_warnings(clause: Clause) -> Iterator[str]:
    """Yield the checks of SWI-Prolog that may take a guard, once its variables are bound, for a slip."""
    given = set(variables(clause.head))
    seen = given.copy()
    for part in subterms(conjunction(clause.body)):
        match part:
            case Var():
                seen.add(part)
            case Struct(";" | "->" | "*->", (_, _)):
                yield "singleton"
            case Struct("==" | "\\==", args) if any(isinstance(arg, Var) and arg not in seen for arg in args):
                yield "no_effect"
            case Struct("var", (Var() as arg,)) if arg not in given:
                yield "no_effect"
            case Struct(name, (arg,)) if name in TYPE_TESTS and not (isinstance(arg, Var) and arg in seen):
                yield "no_effect"


def rule_text(clause: Clause, *, one_line: bool = False) -> str:
    """Write a rule, unless its shared parts would make the text vastly larger than the rule."""
    sizes: dict[int, int] = {}
    pending: list[Term] = [whole := clause.to_term()]
    while pending:
        term = pending[-1]
        args = term.args if isinstance(term, Struct) and id(term) not in sizes else ()
        if waiting := [arg for arg in args if isinstance(arg, Struct) and id(arg) not in sizes]:
            pending += waiting
        else:
            sizes.setdefault(id(pending.pop()), 1 + sum(sizes.get(id(arg), 0) for arg in args))
    if sizes[id(whole)] > len(sizes) + _MAX_GROWTH:
        raise IlpError("the rule repeats its terms too often to be written; make more predicates operational")
    return format_clause(clause, one_line=one_line)


def comment(lines: list[str]) -> str:
    """Make texts into Prolog comments, line by line."""
    return "".join(f"% {part}".rstrip() + "\n" for line in lines for part in line.splitlines() or [""])


def mode_notes(rule: Rule, writer: GoalWriter) -> list[str]:
    """Say for which calls a rule holds, unless it holds for all."""
    explanation = rule.explanation
    if explanation.logical or not explanation.mode:
        return []
    signs: dict[Var, Term] = {variable: Var(sign + variable.name) for variable, sign in explanation.mode}
    used = [f"{sign} is {word}" for sign, word in _MODES.items() if sign in dict(explanation.mode).values()]
    pattern = writer.goal(substitute(explanation.steps[0].goal, signs))
    return [f"It holds for calls like the example, {pattern}{': ' * bool(used)}{', '.join(used)}."]


def utility_note(utility: Utility) -> str:
    """Say whether a rule pays."""
    if utility.including is None:
        return "Dropped: with it, a goal ends differently or the goals take ten times as long."
    verdict = "Kept" if utility.kept else "Dropped"
    return f"{verdict}: {utility.including:,} inferences with it, {utility.without:,} without."


def remarks(result: Generalization, writer: GoalWriter, speed: SpeedUp | None) -> Iterator[list[str]]:
    """Yield the lines of each remark on the rules as a whole."""
    if result.subsumed:
        dropped = [rule_text(rule.clause, one_line=True) for rule, _ in result.subsumed[:MAX_LISTED]]
        yield ["Dropped, since other rules subsume them:", *_listed(dropped, len(result.subsumed))]
    if result.more_proofs:
        yield ["There are more proofs than these."]
    if result.unused:
        facts = [writer.goal(fact) + "." for fact in result.unused[:MAX_LISTED]]
        yield ["Facts that no proof used:", *_listed(facts, len(result.unused), result.more_unused)]
    if speed:
        yield [
            f"The {len(speed.goals)} goals take {speed.before:,} inferences before and {speed.after:,} after."
        ]


def _listed(lines: list[str], count: int, more: bool = False) -> list[str]:
    rest = [f"and {'over ' * more}{count - len(lines):,} more"] * (count > len(lines))
    return [f"    {line}" for line in lines + rest]


def working(rule: Rule, writer: GoalWriter) -> list[str]:
    """Show how a rule came about: the explanation, and then the method's own steps."""
    lines = [
        "The explanation:",
        explanation_outline(rule, writer, general=False).text(MAX_ROWS, plain=True),
        "",
    ]
    data = working_data(rule, writer)
    if isinstance(rule.working, Regression):
        lines.append("Regressing the target through it:")
        for number, row in enumerate(data["steps"], 1):
            lines.append(f"{number:>3}. regress  {row['goal']}")
            lines += [f"     {word:<8} {row[key]}" for word, key in _ROW if row[key]]
    else:
        for name in ("specific", "general"):
            lines.append(f"The {name} substitution list:")
            lines += [f"    {binding}" for binding in data[name]]
        lines += [
            "",
            "The general explanation:",
            explanation_outline(rule, writer).text(MAX_ROWS, plain=True),
        ]
    return lines + ["..."] * data["abridged"]


_ROW = (("through", "rule"), ("unifier", "unifier"), ("giving", "frontier"))


def working_data(rule: Rule, writer: GoalWriter) -> dict[str, Any]:
    """Return the start of the table of steps, or of the two substitution lists, as text."""
    done = rule.working
    if isinstance(done, Structure):
        lists = {}
        for name, bindings in (("specific", done.specific), ("general", done.general)):
            value = resolver(bindings)
            lists[name] = [writer.bindings([(each, value(each))]) for each in islice(bindings, MAX_ROWS)]
        return {**lists, "abridged": len(done.specific) > MAX_ROWS}
    steps = [
        {
            "goal": writer.goal(row.goal),
            "rule": implication(row.rule, writer),
            "unifier": writer.bindings(row.unifier),
            "frontier": implication(row.frontier, writer),
        }
        for row in islice(done.table(), MAX_ROWS)
    ]
    return {"steps": steps, "abridged": len(done.unifiers) > MAX_ROWS}


def implication(clause: Clause, writer: GoalWriter) -> str:
    """Write a clause briefly, with its variables' own names."""
    return writer.goal(clause.head) + (f" :- {writer.goals(clause.body)}" if clause.body else "")


def explanation_outline(rule: Rule, writer: GoalWriter, *, general: bool = True) -> Outline[Step]:
    """Outline the general explanation or the specific one; its leaves are the operational frontier."""
    structure = rule.working if isinstance(rule.working, Structure) else build_structure(rule.explanation)
    steps = rule.explanation.steps
    forms = {"general": resolver(structure.general), "specific": resolver(structure.specific)}

    def describe(step: Step, among: int) -> Line:
        texts = {name: writer.goal(form(step.goal), among) for name, form in forms.items()}
        note = place(step.source) if step.source else "" if step.role is Role.UNFOLDED else step.role.value
        label = texts["general" if general else "specific"]
        return Line(label, step.role.value, note, {**texts, **writer.facts(step.source)})

    return Outline([steps[0]], lambda step: [steps[child] for child in step.children], describe)


def as_json(result: Generalization, operators: Operators, speed: SpeedUp | None = None) -> dict[str, Any]:
    """Return the rules with their working, the facts that no proof used, and any measures of utility."""
    writer = GoalWriter(operators)
    utilities = {utility.rule: utility for utility in speed.utilities} if speed else {}

    def describe(rule: Rule) -> dict[str, Any]:
        utility = utilities.get(rule)
        return {
            "clause": rule_text(rule.clause, one_line=True),
            "example": writer.goal(rule.example),
            "mode": None if rule.explanation.logical else [sign for _, sign in rule.explanation.mode],
            "explanation": explanation_outline(rule, writer).json(),
            "working": working_data(rule, writer),
            "utility": utility
            and {"without": utility.without, "with": utility.including, "kept": utility.kept},
        }

    return {
        "method": result.method,
        "program": program(result, operators, speed=speed),
        "rules": [describe(rule) for rule in result.rules],
        "subsumed": [rule_text(rule.clause, one_line=True) for rule, _ in result.subsumed],
        "unused": [writer.goal(fact) for fact in result.unused],
        "inferences": speed and {"before": speed.before, "after": speed.after},
    }
