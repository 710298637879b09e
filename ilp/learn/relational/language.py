"""What a bias allows: the ways to call each predicate, and the constants and numbers of each type."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, islice, product

import numpy as np

from ilp.data.bias import Direction, Mode, Type
from ilp.data.task import MISSING, Task
from ilp.learn.arrays import Ints
from ilp.learn.relational.kernels.directory import Directory
from ilp.learn.relational.kernels.index import Index
from ilp.learn.relational.kernels.table import Table
from ilp.learn.relational.relations import Database, Facts, Rules, distinct
from ilp.logic.terms import NIL, Indicator, Term, arguments

MOST_CONSTANTS = 30  # a type with more values names things, not qualities
FEW_NUMBERS = 6
MOST_CONSTANT_CHOICES = 200  # for the `#` places of one mode
MANY_TABLES = 24  # that are looked up by keys of the same types
_UNDECLARED = Type()


@dataclass(slots=True)
class Pattern:
    """A way to write a literal: old variables at `bound`, new ones at `free`, and `constants` elsewhere."""

    predicate: Indicator
    relation: Facts | Rules | None  # None for the target, whose relation grows with the program
    types: tuple[str, ...]
    bound: tuple[int, ...]
    free: tuple[int, ...]
    inputs: tuple[int, ...]  # the bound places that the mode asks for
    constants: dict[int, Term]
    takes: frozenset[str]  # the types at `bound`
    directory: Directory | None = None  # that lists its facts among those of many like it
    number: int = 0  # in that directory


class Language:
    """What may stand in a clause for a task."""

    def __init__(
        self, task: Task, database: Database, positives: Ints, negatives: Ints, constants: bool
    ) -> None:
        self.task = task
        self.database = database
        self.head = task.bias.head
        directions = [place.direction for place in self.head.places]
        # The head's places that are free when it is called. With no direction given, it is called as a test.
        self.outputs = [
            k for k, each in enumerate(directions) if each is Direction.OUT and Direction.IN in directions
        ]
        self.missing = database.engine.code(MISSING)
        self._uses_constants = constants
        self._positives = positives
        self._uses: dict[str, tuple[Index | None, bool]] = {}
        self._constant_codes: dict[str, list[int]] = {}
        # Where each type's values stand: (place, column), in the facts and in the examples.
        self._in_facts: dict[str, list[tuple[int, Ints]]] = {}
        self._in_examples: dict[str, list[Ints]] = {}
        self.gappy: set[str] = set()  # types that have missing values
        self._survey(np.concatenate([positives, negatives]))
        self.patterns = [
            pattern for mode in dict.fromkeys(task.bias.body) for pattern in self._patterns(mode)
        ]
        self.by_predicate: dict[Indicator, list[Pattern]] = {}
        for pattern in self.patterns:
            self.by_predicate.setdefault(pattern.predicate, []).append(pattern)
        _list_together(self.patterns, database)
        self._wider: dict[str, list[str]] = {}
        for narrow, wide in sorted(task.bias.subtypes):
            self._wider.setdefault(narrow, [narrow]).append(wide)

    def _survey(self, examples: Ints) -> None:
        for place, column in zip(self.head.places, examples.T, strict=True):
            self._in_examples.setdefault(place.type, []).append(column)
            if self.missing in column:
                self.gappy.add(place.type)
        for atom, _ in self.task.test:
            if MISSING in arguments(atom):
                places = zip(self.head.places, arguments(atom), strict=True)
                self.gappy.update(place.type for place, value in places if value == MISSING)
        for mode in self.task.bias.body:
            relation = None if mode.indicator == self.task.target else self.database.relation(mode.indicator)
            if isinstance(relation, Facts):
                has_gaps = self.missing in relation.rows
                for number, place in enumerate(mode.places):
                    self._in_facts.setdefault(place.type, []).append((number, relation.rows[:, number]))
                    if has_gaps and self.missing in relation.rows[:, number]:
                        self.gappy.add(place.type)

    def declared(self, name: str) -> Type:
        """Return what the bias says of a type."""
        return self.task.bias.types.get(name, _UNDECLARED)

    def fills(self, name: str) -> list[str]:
        """Return the types of the places that a variable of a type may fill."""
        return self._wider.get(name) or [name]

    def literal_bits(self) -> float:
        """Return about how many bits a literal takes: its sign, its predicate and its arguments."""
        return 3 + math.log2(len(self.by_predicate) + 2)

    def _patterns(self, mode: Mode) -> Iterator[Pattern]:
        if mode.indicator in (("=", 2), ("\\=", 2)) or not mode.places:
            return
        types = tuple(place.type for place in mode.places)
        inputs, outputs, fixed = (
            tuple(number for number, place in enumerate(mode.places) if place.direction is direction)
            for direction in (Direction.IN, Direction.OUT, Direction.CONSTANT)
        )
        is_target = mode.indicator == self.task.target
        if is_target and not inputs:
            # With no direction to go by, a recursive call leaves only a function's result free.
            is_function = len(outputs) > 1 and Index(self._positives, outputs[:-1]).groups == len(
                self._positives
            )
            inputs, outputs = (outputs[:-1], outputs[-1:]) if is_function else (outputs, ())
        relation = None if is_target else self.database.relation(mode.indicator)
        choices = self._constant_choices(relation, types, fixed)
        if choices is None:
            outputs, choices = tuple(sorted(outputs + fixed)), [{}]
        for codes in choices:
            part = relation.fixing(codes) if codes and relation is not None else relation
            constants = {place: self.database.engine.term(code) for place, code in codes.items()}
            for extra in _subsets(outputs):
                if bound := tuple(sorted(inputs + extra)):
                    free = tuple(place for place in outputs if place not in extra)
                    takes = frozenset([types[place] for place in bound])
                    yield Pattern(
                        mode.indicator, part, types, bound, free, inputs or bound[:1], constants, takes
                    )

    def _constant_choices(
        self, relation: Facts | Rules | None, types: tuple[str, ...], places: tuple[int, ...]
    ) -> list[dict[int, int]] | None:
        """Return the ways to fill a mode's `#` places, commonest first; None leaves them variables."""
        if not places:
            return [{}]
        if relation is None or not self._uses_constants:
            return None
        if isinstance(relation, Facts):
            index = relation.index(places)
            sizes = np.bincount(index.probe(relation.rows[:, places]))
            common = index.firsts()[np.argsort(-sizes, kind="stable")[:MOST_CONSTANT_CHOICES]]
            rows = relation.rows[common][:, places].tolist()
        else:
            values = [self._values(types[place]).tolist() for place in places]
            if not all(values):
                return None
            rows = list(islice(product(*values), MOST_CONSTANT_CHOICES))
        return [dict(zip(places, row, strict=True)) for row in rows if self.missing not in row]

    def _values(self, name: str) -> Ints:
        """Return the known values of a type, as they first occur."""
        columns = [column for _, column in self._in_facts.get(name, [])] + self._in_examples.get(name, [])
        values = distinct(np.concatenate([np.empty(0, np.int64), *columns])[:, None])[:, 0]
        return np.compress(values != self.missing, values)

    def _is_shared(self, name: str, times: int = 2) -> bool:
        """Tell whether a type's values are qualities, each of which several things have."""
        columns = [column for place, column in self._in_facts.get(name, []) if place]
        columns += [
            self._positives[:, k] for k, place in enumerate(self.head.places) if k and place.type == name
        ]
        return any(len(column) >= times * Index(column[:, None], (0,)).groups > 0 for column in columns)

    def _is_subject(self, name: str) -> bool:
        """Tell whether a type is that of the things which the examples are about."""
        return bool({*self.fills(name)} & {*self.fills(self.head.places[0].type)})

    def uses(self, name: str, table: Table, column: int) -> tuple[Index | None, bool]:
        """Return the constants that a type's variables may equal, and whether they are quantities.

        Where rules hide the type's values, those in a column of its first variable stand in for them.
        """
        if name not in self._uses:
            seen = table.column(column)
            codes = self._constant_codes[name] = self._choose_constants(name, seen[seen != 0])
            declared = self.declared(name).continuous
            is_numeric = self._looks_numeric(name, seen[seen != 0]) if declared is None else declared
            if is_numeric and len(codes) > FEW_NUMBERS and not self._is_shared(name, 4):
                codes = []  # an age or a weight would single out an individual
            self._uses[name] = Index(np.array(codes)[:, None], (0,)) if codes else None, is_numeric
        return self._uses[name]

    def constant(self, name: str, number: int) -> Term:
        """Return one of a type's constants."""
        return self.database.engine.term(self._constant_codes[name][number])

    def _choose_constants(self, name: str, seen: Ints) -> list[int]:
        declared, code = self.declared(name), self.database.engine.code
        if not self._uses_constants:
            return []
        is_asked = any(
            each.type == name and each.direction is Direction.CONSTANT for each in self.head.places
        )
        if is_asked and not declared.constants and len(self._values(name)) <= MOST_CONSTANTS:
            return list(self._values(name).tolist())
        if declared.constants is not None:
            return list(dict.fromkeys(map(code, declared.constants)))
        values, shared = self._values(name), self._is_shared(name)
        if not len(values):
            values = distinct(seen[:, None])[:, 0]
            shared = len(seen) >= 2 * len(values)
        if shared and len(values) <= MOST_CONSTANTS and not self._is_subject(name):
            return list(values.tolist())
        # The values at which recursion ends are no individuals.
        ends: tuple[Term, ...] = (
            (NIL,) if self._is_subject(name) or name not in self._in_examples else (NIL, 0, 1)
        )
        return [code(end) for end in ends if code(end) in values]

    def _looks_numeric(self, name: str, seen: Ints) -> bool:
        values = self._values(name)
        values = values if len(values) else seen
        if not len(values) or any(
            np.isnan(self.database.numbers(part)).any() for part in (values[:1], values)
        ):
            return False
        is_key = any(place == 0 for place, _ in self._in_facts.get(name, []))
        return not is_key or (self._is_shared(name) and not self._is_subject(name))


def _list_together(patterns: list[Pattern], database: Database) -> None:
    """Give a directory to many patterns that look facts up by one value, or two, of the same types."""
    alike: dict[tuple[str, ...], list[tuple[Pattern, Facts]]] = {}
    for pattern in patterns:
        if len(pattern.bound) <= 2 and isinstance(pattern.relation, Facts):
            types = tuple(pattern.types[place] for place in pattern.bound)
            alike.setdefault(types, []).append((pattern, pattern.relation))
    for group in alike.values():
        if len(group) >= MANY_TABLES:
            directory = database.directory(tuple(facts.index(each.bound) for each, facts in group))
            for number, (pattern, _) in enumerate(group):
                pattern.directory, pattern.number = directory, number


def _subsets(places: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    """Yield the sets of output places that may hold old variables: of many places, a few or all."""
    for size in range(len(places) + 1):
        if size <= 3 or size == len(places):
            yield from combinations(places, size)
