"""Reads a saved model: as the hypothesis that its clauses spell if they spell one, and else as a program."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from importlib import import_module
from typing import NamedTuple

from ilp.data.names import spell
from ilp.data.tables.vocabulary import Vocabulary
from ilp.engine.engine import Engine
from ilp.errors import InputError
from ilp.learn.model import Header
from ilp.learn.tabular.hypothesis import Hypothesis, Program
from ilp.learn.tabular.listing import read_counts
from ilp.learn.tabular.rules import DecisionList, VotingSet
from ilp.learn.tabular.schema import read_schema, with_values
from ilp.learn.tabular.spelling import Unrecognised
from ilp.logic.clauses import Clause
from ilp.logic.terms import Indicator, Struct, Term, Var, arguments, indicator, split_list, subterms
from ilp.logic.unification import is_variant
from ilp.syntax.sentences import FactRun, Sentence

# Each is `module:function`. Given a `Program` and a `Vocabulary`, it guesses a `Hypothesis` or raises
# `Unrecognised`. A guess is believed only if it writes the same clauses again.
RECOGNISERS = [
    "ilp.learn.tabular.rule_clauses:recognise",
    "ilp.learn.ensembles.committee:recognise",
    "ilp.learn.trees.program:recognise",
    "ilp.learn.version_spaces.hypothesis:recognise",
    "ilp.learn.cases.program:recognise",
    "ilp.learn.bayes.naive_hypothesis:recognise",
    "ilp.learn.bayes.network_hypothesis:recognise",
    "ilp.learn.bayes.given_space:recognise",
]
_HARMLESS = {("dynamic", 1), ("discontiguous", 1), ("encoding", 1)}


class Loaded(NamedTuple):
    """A saved program, its columns, and the hypothesis that does the same if there is one."""

    text: str
    program: Program
    words: Vocabulary
    listed: Sequence[bool]  # for each column, whether the header has its values
    hypothesis: Hypothesis | None


def load_program(text: str, file: str) -> Loaded:
    """Recognise a model, or else load it in a sandbox of its own, which finds its mistakes."""
    words = read_schema(Header.read(text, file), file)
    listed = [bool(each.values) for each in words.attributes]
    with suppress(Unrecognised):
        clauses = _read(Engine(sandbox=True), text, file, only_reading=True)
        program = Program.of([clause for clause, _ in clauses], words)
        known = _with_mentioned_values(words, program)
        if (hypothesis := hypothesis_of(program, known)) is not None:
            return Loaded(text, program, known, listed, _with_counts(hypothesis, clauses, text, known))
    engine, target = Engine(sandbox=True), Indicator(words.target_predicate, 2)
    program = Program.of([clause for clause, _ in _read(engine, text, file, only_reading=False)], words)
    if target not in engine.predicates():
        raise InputError(f"this model does not define {spell(target)}", file)
    return Loaded(text, program, _with_mentioned_values(words, program), listed, None)


def _read(engine: Engine, text: str, file: str, only_reading: bool) -> list[tuple[Clause, int]]:
    """Return a program's clauses and their lines; if it is only read, no directive may change its meaning."""
    clauses: list[tuple[Clause, int]] = []

    def note(item: Sentence | FactRun, _: str) -> bool:
        if isinstance(item, FactRun):
            clauses.extend(zip(map(Clause, item.terms()), item.lines, strict=True))
        elif indicator(item.term) not in ((":-", 1), ("?-", 1)):
            clauses.append((Clause.from_term(item.term), item.line))
        elif only_reading and indicator(arguments(item.term)[0]) not in _HARMLESS:
            raise Unrecognised
        else:
            return False
        return only_reading

    engine.consult_text(text, file, divert=note)
    return clauses


def _with_counts(
    hypothesis: Hypothesis, clauses: Sequence[tuple[Clause, int]], text: str, words: Vocabulary
) -> Hypothesis:
    """Give rules the counts that stand in their comments."""
    if not isinstance(hypothesis, DecisionList | VotingSet):
        return hypothesis
    lines, rule = text.split("\n"), Indicator(words.helper("rule"), 2)
    own = [lines[line - 1] for clause, line in clauses if indicator(clause.head) == rule]
    rules = [
        replace(each, counts=each.counts or read_counts(line, each.label, words))
        for each, line in zip(hypothesis.rules, own, strict=True)
    ]
    return replace(hypothesis, rules=tuple(rules))


def hypothesis_of(program: Program, words: Vocabulary) -> Hypothesis | None:
    """Return the hypothesis that writes just these clauses, if there is one."""
    for place in RECOGNISERS:
        module, _, name = place.partition(":")
        try:
            hypothesis: Hypothesis = getattr(import_module(module), name)(program, words)
        except Unrecognised:
            continue
        if all(map(_are_same, program, hypothesis.program(words))):
            return hypothesis
    return None


def _are_same(read: Sequence[Clause], written: Sequence[Clause]) -> bool:
    return len(read) == len(written) and all(
        one == other or is_variant(one.to_term(), other.to_term())
        for one, other in zip(read, written, strict=True)
    )


def _with_mentioned_values(words: Vocabulary, program: Program) -> Vocabulary:
    """Add to each attribute the values that its tests name; an edit may have brought new ones."""
    values: dict[int, list[Term]] = defaultdict(list)
    is_discrete = not all(each.is_numeric for each in words.attributes)
    for clause in [*program.rules, *program.support] if is_discrete else ():
        cells: dict[Term, int] = {}
        for part in (part for goal in clause.body for part in subterms(goal)):
            match part:
                case Struct(name, (_, Var() as cell)) if name in words.columns:
                    cells[cell] = words.columns[name]
                case Struct(name, (_, value)) if name in words.columns:
                    values[words.columns[name]].append(value)
                case Struct("==" | "\\==" | "memberchk" as name, (Var() as cell, value)) if cell in cells:
                    values[cells[cell]] += split_list(value)[0] if name == "memberchk" else [value]
    attributes = [
        with_values(each, [str(value) for value in values[column] if isinstance(value, str | int | float)])
        for column, each in enumerate(words.attributes)
    ]
    return replace(words, attributes=attributes)
