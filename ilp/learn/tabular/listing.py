"""The text of a table's model, with each rule's counts in a comment, and those counts read back."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import zip_longest
from pathlib import Path

from ilp.collector import building
from ilp.data.names import spell
from ilp.data.tables.export import declarations
from ilp.data.tables.values import value_term
from ilp.data.tables.vocabulary import Vocabulary
from ilp.learn.model import Header, spell_settings
from ilp.learn.tabular.fitting import Fitted, Tally
from ilp.learn.tabular.hypothesis import FILE_SETTINGS, Program
from ilp.learn.tabular.schema import is_complete, schema_fields
from ilp.logic.clauses import Clause
from ilp.logic.terms import Indicator, Struct, subterms
from ilp.syntax.writer import format_clause, write_term

_COUNT = r"\d+(?:\.\d+)?(?:e[-+]\d+)?"
_COMMENT = re.compile(rf"\.\s+% ({_COUNT}) of ({_COUNT})(?:; (.*))?$")
_OTHER = re.compile(rf"({_COUNT}) ('(?:[^'\\]|\\[^x0-7]|\\x?\w+\\|'')*'|[^ ]+?)(?:, |$)")


class Listing:
    """The clauses and the text of what was just learned, written when they are first asked for.

    A large tree takes longer to write than to grow, and predicting needs neither.
    """

    def __init__(self, fitted: Fitted, method: str, settings: Mapping[str, object]) -> None:
        self.fitted, self.method, self.settings = fitted, method, settings
        self.hypothesis = fitted.learned.hypothesis
        self.words = Vocabulary.of(fitted.attributes, fitted.target)
        self.listed = [is_complete(each.values) for each in fitted.attributes]

    @cached_property
    def program(self) -> Program:
        """Its clauses."""
        with building():
            return self.hypothesis.program(self.words)

    @cached_property
    def text(self) -> str:
        """Its file."""
        with building():
            return self._header().above(self._body())

    def _body(self) -> str:
        program, words = self.program, self.words
        clauses = [*program.main, *program.rules, *program.support]
        head = [
            declarations(words.predicates[each] for each in mentioned(clauses, words)),
            *map(_layout, program.main),
        ]
        tallies = zip_longest(program.rules, self.fitted.assess().tallies)
        comments = self.hypothesis.comments() or [_comment(tally, words) for _, tally in tallies]
        rules = [f"{one_line(rule)}  % {text}" for rule, text in zip(program.rules, comments, strict=True)]
        parts = (head, rules, list(map(_layout, program.support)))
        return "\n".join("\n".join(part) + "\n" for part in parts if part)

    def _header(self) -> Header:
        """Files are named without their folders, so that the text is the same anywhere."""
        fitted, settings, score = self.fitted, self.settings, self.fitted.assess().score
        files = {name: Path(str(settings[name])).name for name in FILE_SETTINGS if settings.get(name)}
        fields = [("method", self.method), ("settings", spell_settings({**settings, **files}))]
        if fitted.learned.stopped:
            fields.append(("stopped", fitted.learned.stopped))
        if fitted.target.is_numeric:
            covers = f"{fitted.rows} rows, with a root mean squared error of {score:.6g}"
        else:
            covers = f"{score} of {fitted.rows} rows rightly"
        target = spell(Indicator(self.words.target_predicate, 2))
        return Header("table", [*fields, ("target", target), ("covers", covers), *schema_fields(self.words)])


def mentioned(clauses: Sequence[Clause], words: Vocabulary) -> list[int]:
    """Return the columns that some clauses could call, directly or through `call/3`."""
    parts = [part for clause in clauses for goal in clause.body for part in subterms(goal)]
    names = {part.name for part in parts if isinstance(part, Struct)}
    atoms = {part for part in parts if isinstance(part, str)}
    if not {"call", "=.."}.isdisjoint(names | atoms):
        heads = (part for clause in clauses for part in subterms(clause.head))
        names.update(atoms, (part for part in heads if isinstance(part, str)))
    return [column for column, name in enumerate(words.predicates) if name in names]


def one_line(clause: Clause) -> str:
    """Write a clause with its variables' own names."""
    return format_clause(clause, one_line=True, rename=False)


def read_counts(line: str, label: int, words: Vocabulary) -> tuple[float, ...]:
    """Return the weight of each class as the comment on a rule's line gives it, if there is one."""
    found = _COMMENT.search(line)
    if found is None:
        return ()
    names: Sequence[str] = [_spelled(value) for value in words.target.values]
    counts, right, total = [0.0] * len(names), float(found[1]), float(found[2])
    if len(names) == 2:
        counts[1 - label] = max(total - right, 0.0)
    for count, name in _OTHER.findall(found[3] or ""):
        if name in names:
            counts[names.index(name)] = float(count)
    counts[label] = right
    return tuple(counts)


def _layout(clause: Clause) -> str:
    line = one_line(clause)
    return line if len(line) <= 110 or not clause.body else format_clause(clause, rename=False)


def _comment(tally: Tally | None, words: Vocabulary) -> str:
    if words.target.is_numeric:
        return f"{_number(tally.weight if tally else 0)} rows"
    if tally is None or tally.counts is None or tally.label is None:
        return "0 of 0"
    counts = tally.counts
    comment = f"{_number(counts.item(tally.label))} of {_number(tally.weight)}"
    others = [
        f"{_number(counts.item(label))} {_spelled(words.target.values[label])}"
        for label in counts.nonzero()[0].tolist()
        if label != tally.label
    ]
    return f"{comment}; {', '.join(others)}" if others and len(counts) > 2 else comment


def _spelled(value: str) -> str:
    return write_term(value_term(value), priority=999)


def _number(weight: float) -> str:
    return str(int(weight)) if weight == int(weight) < 1e15 else f"{weight:.6g}"
