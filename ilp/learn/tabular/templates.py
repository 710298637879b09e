"""The fixed clauses of a model, from Prolog text."""

from collections.abc import Iterable
from functools import cache

from ilp.data.tables.vocabulary import Vocabulary
from ilp.logic.clauses import Clause
from ilp.logic.terms import Struct, Term
from ilp.syntax.sentences import Sentence
lazy from ilp.syntax.reader import Syntax, read_program


def template(text: str, words: Vocabulary, roles: Iterable[str]) -> list[Clause]:
    """Read some clauses, none a ground fact, giving `target` and each of `roles` its name in a model."""
    names = {"target": words.target_predicate} | {role: words.helper(role) for role in roles}
    return [Clause.from_term(renamed(term, names)) for term in _terms(text)]


def renamed(term: Term, names: dict[str, str]) -> Term:
    """Give the predicates of a template their names in a model."""
    if not isinstance(term, Struct):
        return term
    return Struct(names.get(term.name, term.name), tuple(renamed(each, names) for each in term.args))


@cache
def _terms(text: str) -> list[Term]:
    terms = []
    for item in read_program(text, "<template>", Syntax()):
        assert isinstance(item, Sentence), item
        terms.append(item.term)
    return terms
