"""Writes a background out as one Prolog program."""

from collections.abc import Collection, Iterator

from ilp.data.background import has_clauses
from ilp.data.dataset import Dataset
from ilp.data.files import with_encoding
from ilp.data.names import spell
from ilp.engine.engine import Engine
from ilp.logic.clauses import Clause
from ilp.logic.terms import Indicator, Struct
from ilp.syntax.writer import format_clause, write_term


def background_text(data: Dataset, targets: Collection[Indicator]) -> str:
    """Return every predicate but the targets, each in one piece, written with the standard operators."""
    parts = ["\n".join(format_clause(Struct(":-", (goal,)), one_line=True) for goal in data.directives)]
    parts += [
        "\n".join(_lines(data.engine, each)) for each in data.engine.predicates() if each not in targets
    ]
    return with_encoding("\n".join(f"{part}\n" for part in parts if part))


def _lines(engine: Engine, predicate: Indicator) -> Iterator[str]:
    if engine.is_dynamic(predicate) or not has_clauses(engine, predicate):
        yield f":- dynamic {spell(predicate)}."
    if columns := engine.columns(predicate):
        # Each value is spelled once, however many facts have it.
        texts = {
            code: write_term(engine.term(code), priority=999, spacing=True) for code in set().union(*columns)
        }
        name = write_term(predicate.name)
        rows = zip(*(map(texts.__getitem__, column) for column in columns), strict=True)
        yield from (f"{name}({', '.join(row)})." for row in rows)
    else:
        for clause in engine.clauses(predicate):
            yield format_clause(Clause.from_term(Struct(":-", (clause.head, clause.body))))
