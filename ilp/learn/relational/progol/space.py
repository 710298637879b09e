"""The clauses that one head mode allows: bottom clauses, and the terms that literals stand for."""

from collections.abc import Collection, Sequence

import numpy as np

from ilp.learn.arrays import Ints, to_bits
from ilp.learn.relational.progol.bottom import Bottom, saturate
from ilp.learn.relational.progol.components import Components
from ilp.learn.relational.progol.literal import Literal
from ilp.learn.relational.progol.modes import Template, holes
from ilp.learn.relational.progol.vocabulary import Vocabulary
from ilp.logic.clauses import Clause
from ilp.logic.substitution import substitute
from ilp.logic.terms import Struct, Term, Var, variables
from ilp.logic.unification import match


class Space:
    """A head mode, and the examples as it sees them: `rows` has their codes at its places, if they fit."""

    def __init__(self, head: Template, vocabulary: Vocabulary, examples: Ints) -> None:
        self.head = head
        self.vocabulary = vocabulary
        self.rows, self.fits = examples, np.ones(len(examples), np.bool_)
        if not head.is_flat:
            self._take_apart(examples)
        self.components = Components(vocabulary.relations, self.rows, vocabulary.database.watch)

    def _take_apart(self, examples: Ints) -> None:
        database, places = self.vocabulary.database, holes(len(self.head.places))
        self.rows = np.zeros((len(examples), len(places)), np.int64)
        for number, atom in enumerate(database.decode(self.head.predicate.name, examples)):
            database.watch.check()
            parts = match(self.head.shape, atom)
            self.fits[number] = parts is not None
            if parts is not None:
                self.rows[number] = [database.engine.code(parts[place]) for place in places]

    def bottom(self, example: int, layers: int) -> Bottom:
        """Saturate an example that fits."""
        return saturate(self.head, self.rows[example].tolist(), layers, self.vocabulary)

    def matching(self, head: Literal) -> int:
        """Return the examples that are instances of a bottom clause's head."""
        fits = self.fits.copy()
        for place, (variable, code) in enumerate(zip(head.variables, head.codes, strict=True)):
            if variable != place:
                fits &= self.rows[:, place] == (code if variable < 0 else self.rows[:, variable])
        return to_bits(fits)

    def covered(self, bottom: Bottom, body: tuple[Literal, ...], examples: int) -> int:
        """Return those of some examples that a clause covers."""
        return self.components.covered(body, examples & self.matching(bottom.head))

    def clause(self, bottom: Bottom, body: Sequence[Literal], gappy: Collection[str] = ()) -> Clause:
        """Write a clause. A variable that may be no number is checked before it is compared."""
        goals: list[Term] = []
        for position, literal in enumerate(body):
            template = self.vocabulary.templates[literal.relation]
            compared = max(literal.variables, default=-1)
            if template.is_threshold and (
                bottom.types[compared] in gappy or self._is_mixed(body[: position + 1])
            ):
                guard = Struct("number", (Var("V", compared),))
                goals += [] if guard in goals else [guard]
            goal = self._term(template, literal, position)
            if template.is_negated:
                own = {each: Var(f"_{position}", each.serial) for each in variables(goal) if each.name == "_"}
                goal = substitute(goal, own)
            goals.append(goal)
        return Clause(self._term(self.head, bottom.head, -1), tuple(goals))

    def _is_mixed(self, body: Sequence[Literal]) -> bool:
        """Tell whether, on some example, the threshold that ends a body meets a value that is no number."""
        if not any(body[-1].codes):
            return False
        codes = self.components.inputs(tuple(body), to_bits(self.fits))[:, 1]
        return bool(np.isnan(self.vocabulary.database.numbers(codes)).any())

    def _term(self, template: Template, literal: Literal, position: int) -> Term:
        terms: list[Term] = []
        for place, (variable, code) in enumerate(zip(literal.variables, literal.codes, strict=True)):
            if code:
                terms.append(self.vocabulary.database.engine.term(code))
            else:
                terms.append(Var("V", variable) if variable >= 0 else Var(f"Lazy{position}", place))
        return template.literal(terms)
