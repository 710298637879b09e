"""A learner's steps as accounts and as plain data. A new kind of step registers itself with `describe`."""

from collections.abc import Iterable, Sequence
from dataclasses import fields, is_dataclass
from functools import singledispatch
from importlib import import_module

from ilp.learn.relational.induction import ClauseStep, LiteralStep
from ilp.logic.clauses import Clause
from ilp.logic.terms import Struct, Term, arguments, indicator
from ilp.show.accounts import Account, Grid, candidate, outcome
from ilp.syntax.writer import format_clause, write_term

# The modules that register further kinds of step.
RENDERERS: list[str] = [
    "ilp.show.bayes_traces",
    "ilp.show.ensemble_traces",
    "ilp.show.optimal_traces",
    "ilp.show.progol_traces",
    "ilp.show.rule_traces",
    "ilp.show.tilde_traces",
    "ilp.show.tree_traces",
    "ilp.show.version_space_traces",
    "ilp.show.case_traces",
    "ilp.show.cluster_traces",
]

_TESTS = {(name, 2) for name in ("=", "\\=", "==", "\\==", "<", ">", "=<", ">=")}


def format_trace(steps: Iterable[object]) -> str:
    """Return a model's trace as text; FOIL's has a gain table for each literal."""
    return "\n\n".join(each.text() for each in accounts(steps))


def accounts(steps: Iterable[object]) -> list[Account]:
    """Describe some steps, of any learner."""
    for module in RENDERERS:
        import_module(module)
    return list(map(describe, steps))


@singledispatch
def describe(step: object) -> Account:
    """Tell one step."""
    return Account(str(step))


@describe.register
def _gain_table(step: LiteralStep) -> Account:
    rows = [
        candidate(
            (
                literals_text(row.literals),
                *map(str, (row.positives, row.negatives, row.kept)),
                f"{row.gain:.4f}",
            ),
            row.literals == step.chosen,
            row.barred,
        )
        for row in step.candidates
    ]
    action = f"add {literals_text(step.chosen) or 'nothing'}"
    return Account(
        f"covers {step.positives} positive and {step.negatives} negative {step.counting}",
        [Grid(("literal", "p", "n", "t", "gain", ""), rows, "gain")],
        f"{action}: {step.reason} ({step.considered} scored)",
        subject=clause_text(step.clause),
        title=action,
        guide=f"With the literal, p positive and n negative {step.counting} are left, and t of the positive"
        " ones above still have one. The gain is t times the bits that it saves on each.",
    )


@describe.register
def _finished_clause(step: ClauseStep) -> Account:
    action = f"{'keep' if step.kept else 'drop'} {format_clause(step.clause, one_line=True)}"
    counts = f"covers {step.positives} new positive and {step.negatives} negative examples"
    return Account(counts, (), step.reason, subject=action, title=action, mark=outcome(step.kept))


def as_data(value: object) -> object:
    """Return a step, or a part of one, as JSON's types, with terms and clauses as text."""
    if isinstance(value, Clause):
        return clause_text(value)
    if isinstance(value, Struct):
        return _literal(value)
    if is_dataclass(value):
        return {"kind": type(value).__name__} | {
            each.name: as_data(getattr(value, each.name)) for each in fields(value)
        }
    return list(map(as_data, value)) if isinstance(value, tuple) else value


def _literal(literal: Term) -> str:
    if indicator(literal) == ("\\+", 1):
        return f"\\+ {write_term(arguments(literal)[0], spacing=True, priority=900)}"
    if isinstance(literal, Struct) and indicator(literal) in _TESTS:
        return f" {literal.name} ".join(write_term(side, spacing=True, priority=699) for side in literal.args)
    return write_term(literal, spacing=True, priority=999)


def literals_text(literals: Sequence[Term]) -> str:
    """Write some literals as they stand in a body."""
    return ", ".join(map(_literal, literals))


def clause_text(clause: Clause) -> str:
    """Write a clause that is still growing, in which a variable that occurs once keeps its name."""
    return f"{_literal(clause.head)} :- {literals_text(clause.body) or 'true'}."
