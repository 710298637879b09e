"""Notices a fact whose predicate was mistyped: it stands alone, beside a table of nearly the same name."""

from collections.abc import Iterator

from ilp.data.names import spell
from ilp.engine.engine import Engine
from ilp.logic.terms import Indicator

_LEAST_FACTS = 3  # of the table that was meant
_LEAST_LETTERS = 5  # shorter names are alike by chance


def mistyped(engine: Engine) -> Iterator[str]:
    """Yield a warning for each such fact."""
    tables = filter(engine.is_table, engine.predicates())
    sizes = {each: len(columns[0]) for each in tables if (columns := engine.columns(each))}
    meant = {form: each for each in sizes if sizes[each] >= _LEAST_FACTS for form in _forms(each)}
    for lone in (each for each in sizes if sizes[each] == 1):
        if other := next((meant[form] for form in _forms(lone) if form in meant), None):
            fact = next(engine.clauses(lone))
            place = f"{fact.file}:{fact.line}: " if fact.file else ""
            yield f"{place}this is the only fact of {spell(lone)}; did you mean {spell(other)}?"


def _forms(predicate: Indicator) -> list[str | Indicator]:
    """Return keys, of which two predicates share one if they differ in arity or by a slip of one letter."""
    name, arity = predicate
    places = [k for k, letter in enumerate(name) if letter.isalpha() and len(name) >= _LEAST_LETTERS]
    return [name, predicate, *(Indicator(name[:k] + name[k + 1 :], arity) for k in places)]
