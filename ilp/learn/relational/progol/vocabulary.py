"""A task's templates, made ready for use: the relation of each, and the constants that it may take."""

import operator
from collections.abc import Callable
from functools import partial
from itertools import islice, product
from typing import NamedTuple

from ilp.data.bias import Place
from ilp.data.task import MISSING, Task
from ilp.engine.probe import Caller
from ilp.learn.relational.kernels.relation import Relation
from ilp.learn.relational.progol.modes import CONSTANT, IN, OUT, Template, holes
from ilp.learn.relational.relations import Database, Facts, Rules
from ilp.logic.clauses import Clause
from ilp.logic.terms import Indicator, Number, Term, arguments, struct
from ilp.syntax.writer import write_term

MOST_NEGATED_CONSTANTS = 200
_COMPARE = {">=": operator.ge, "=<": operator.le, ">": operator.gt, "<": operator.lt}


class Usage(NamedTuple):
    """A template, with what saturation needs to know of it."""

    template: Template
    relation: int
    takes: tuple[str, ...]  # the types of its inputs
    inputs: tuple[int, ...]
    outputs: tuple[int, ...]
    constants: tuple[int, ...]
    allowed: dict[int, frozenset[int]]  # the codes that may stand at some of the `constants`
    guesses: list[tuple[int, ...]] | None  # for a negation, which cannot bind them: the constants to try
    is_lazy: bool
    is_recursive: bool

    @property
    def tests_head(self) -> bool:
        """Whether it is only tried on the head's variables."""
        return self.template.is_inferred and not self.constants


class Vocabulary:
    """Numbers the shapes of literals. One that is not a flat call gets a predicate on the engine."""

    def __init__(
        self, task: Task, database: Database, caller: Caller, templates: list[Template], splits: bool
    ) -> None:
        self.splits = splits  # whether a term that is met again also gets a variable of its own
        self.task = task
        self.database = database
        self.caller = caller
        self.missing = database.engine.code(MISSING)
        self.templates: list[Template] = []  # one for each relation, as are the next two
        self.predicates: list[Indicator] = []
        self.relations: list[Relation] = []
        self._numbers: dict[Term, int] = {}
        self.usages = [self._usage(template) for template in templates]
        self.wider: dict[str, list[str]] = {}  # the types of the places that a variable of a type may fill
        for narrow, wide in sorted(task.bias.subtypes):
            self.wider.setdefault(narrow, [narrow]).append(wide)
        # Numbers that are only compared with thresholds. Equal ones are so by chance, and stay apart.
        joined = {
            name for usage in self.usages if not (usage.is_lazy or usage.tests_head) for name in usage.takes
        }
        compared = {name for usage in self.usages if usage.template.is_threshold for name in usage.takes}
        self.measures = compared - joined

    def yields_outputs(self, head: Template) -> bool:
        """Tell whether a body could have a variable of each type that a head mode gives as an output."""
        made = {usage.template.places[k].type for usage in self.usages for k in usage.outputs}
        made |= {head.places[k].type for k in head.at(IN) or head.at(OUT)}
        return all(head.places[k].type in made for k in head.at(OUT))

    def _usage(self, template: Template) -> Usage:
        if template.shape not in self._numbers:
            self._numbers[template.shape] = len(self.relations)
            self._define(template)
        inputs, outputs, constants = map(template.at, (IN, OUT, CONSTANT))
        allowed = {k: frozenset(self._listed(template.places[k])) for k in constants if template.is_inferred}
        guesses = None
        if template.is_negated and constants:
            values = [self._values(template, k) for k in constants]
            guesses = list(islice(product(*values), MOST_NEGATED_CONSTANTS))
        is_lazy = template.is_threshold or (template.predicate in self.task.bias.lazy and template.is_flat)
        is_recursive = template.predicate == self.task.target
        number = self._numbers[template.shape]
        takes = tuple(template.places[k].type for k in inputs)
        return Usage(
            template, number, takes, inputs, outputs, constants, allowed, guesses, is_lazy, is_recursive
        )

    def _define(self, template: Template) -> None:
        predicate = template.predicate
        if not template.is_flat:
            # Its name shows in warnings, so it is the literal as the user wrote it.
            marks = [f"{place.direction.value}{place.type}" for place in template.places]
            predicate = Indicator(write_term(template.literal(marks), quoted=False), len(marks))
            head = struct(predicate.name, *holes(predicate.arity))
            self.database.engine.add_clause(Clause(head, (template.shape,)).to_term())
        self.templates.append(template)
        self.predicates.append(predicate)
        self.relations.append(self._relation(template, predicate))

    def _relation(self, template: Template, predicate: Indicator) -> Relation:
        database = self.database
        if template.is_threshold:
            return Relation(2, None, partial(self._compare, _COMPARE[predicate.name]))
        if template.predicate == self.task.target:
            return Relation(predicate.arity, None, Rules(database, predicate).answer)
        source = (
            database.relation(predicate)
            if database.engine.is_table(predicate)
            else Rules(database, predicate)
        )
        if isinstance(source, Facts):
            return Relation(predicate.arity, source.rows)
        return Relation(predicate.arity, None, source.answering(self.caller))

    def _compare(
        self, holds: Callable[[Number, Number], bool], pattern: tuple[int, ...]
    ) -> tuple[list[tuple[int, ...]], bool]:
        left, right = map(self.database.engine.term, pattern)
        if isinstance(left, Number) and isinstance(right, Number):
            return [pattern] * holds(left, right), True
        return [], True

    def _listed(self, place: Place) -> list[int]:
        declared = self.task.bias.types.get(place.type)
        terms = (declared.constants or declared.values or ()) if declared else ()
        return list(map(self.database.engine.code, terms))

    def _values(self, template: Template, place: int) -> list[int]:
        """Return what may stand at a negation's place: what its facts have there, or its type's values."""
        engine, given = self.database.engine, arguments(arguments(template.shape)[0])
        own = holes(place + 1)[place]
        if own in given and (columns := engine.columns(template.predicate)):
            return list(dict.fromkeys(columns[given.index(own)]))
        columns = engine.columns(Indicator(template.places[place].type, 1))
        return list(dict.fromkeys(columns[0])) if columns else self._listed(template.places[place])
