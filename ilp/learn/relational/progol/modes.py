"""Mode declarations as templates of literals, and the relation that answers each."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from ilp.data.bias import Bias, Direction, Mode, Place, Type, WrittenMode
from ilp.data.readers.modes import is_marked, marked_place
from ilp.logic.substitution import substitute
from ilp.logic.terms import Indicator, Struct, Term, Var, arguments, indicator, struct

IN, OUT, CONSTANT = Direction.IN, Direction.OUT, Direction.CONSTANT
THRESHOLDS = (">=", "=<", ">", "<")
BACKWARD_RECALL = 20  # for an undirected table that is entered by a later argument
WIDEST_RECURSION = 3  # inputs; an undeclared call with more has too many arrangements
_UNDECLARED = Type()


@dataclass(frozen=True)
class Template:
    """A literal with the variable `hole(k)` for its place k, however deep that lies."""

    shape: Term
    places: tuple[Place, ...]
    recall: int | None = None
    is_inferred: bool = False  # its constants must be listed by their types; with none, it tests the head

    def literal(self, terms: Sequence[Term]) -> Term:
        """Fill the places."""
        return substitute(self.shape, {hole(k): term for k, term in enumerate(terms)})

    def at(self, direction: Direction) -> tuple[int, ...]:
        """Return the places that have a direction."""
        return tuple(k for k, place in enumerate(self.places) if place.direction is direction)

    @cached_property
    def is_negated(self) -> bool:
        """Whether it is the negation of a goal."""
        return indicator(self.shape) == ("\\+", 1)

    @cached_property
    def predicate(self) -> Indicator:
        """The predicate that it calls, negated or not."""
        found = indicator(arguments(self.shape)[0] if self.is_negated else self.shape)
        assert found is not None
        return found

    @cached_property
    def is_flat(self) -> bool:
        """Whether its places are just its predicate's arguments."""
        return arguments(self.shape) == holes(len(self.places))

    @cached_property
    def is_threshold(self) -> bool:
        """Whether it compares a variable with a constant."""
        directions = {place.direction for place in self.places}
        is_comparison = self.predicate.name in THRESHOLDS and self.predicate.arity == 2
        return is_comparison and self.is_flat and directions == {IN, CONSTANT}


def hole(place: int) -> Var:
    """Return the variable that stands for a place."""
    return Var("place", place)


def holes(count: int) -> tuple[Var, ...]:
    """Return the variables of so many places."""
    return tuple(map(hole, range(count)))


def head_templates(bias: Bias) -> list[Template]:
    """Return the forms that a head may have."""
    written = [_from_written(mode) for mode in bias.written if mode.in_head]
    return list(dict.fromkeys(written)) or [_flat(bias.head.name, bias.head.places)]


def body_templates(bias: Bias) -> list[Template]:
    """Return the forms that a body's literals may have, in the order in which they are tried."""
    if written := [_from_written(mode) for mode in bias.written if not mode.in_head]:
        return list(dict.fromkeys(written))
    templates = [template for mode in bias.body for template in _directed(mode, bias)]
    return list(dict.fromkeys([*templates, *(_tests(bias) if bias.is_inferred else ())]))


def equalities(heads: Sequence[Template]) -> list[Template]:
    """Return the tests that two inputs of a head are equal."""
    counts = [Counter(head.places[k].type for k in head.at(IN)) for head in heads]
    names = [name for each in counts for name, count in each.items() if count > 1]
    return [_flat("=", [Place(name, IN)] * 2, inferred=True) for name in names]


def _flat(name: str, places: Sequence[Place], recall: int | None = None, inferred: bool = False) -> Template:
    return Template(struct(name, *holes(len(places))), tuple(places), recall, inferred)


def _from_written(mode: WrittenMode) -> Template:
    places: list[Place] = []
    unnamed: list[Var] = []

    def shape(term: Term) -> Term:
        if not isinstance(term, Struct):
            return term
        if not is_marked(term):
            return Struct(term.name, tuple(map(shape, term.args)))
        place = marked_place(term)
        if mode.is_negated and place.direction is OUT:  # a negation binds nothing
            unnamed.append(Var("_", len(unnamed)))
            return unnamed[-1]
        places.append(place)
        return hole(len(places) - 1)

    literal = mode.literal
    goal = Struct(literal.name, tuple(map(shape, literal.args))) if isinstance(literal, Struct) else literal
    return Template(Struct("\\+", (goal,)) if mode.is_negated else goal, tuple(places), mode.recall)


def _directed(mode: Mode, bias: Bias) -> Iterator[Template]:
    """Give an input to a mode that has none; in an inferred bias, let attributes' values be constants."""
    types = [bias.types.get(place.type, _UNDECLARED) for place in mode.places]
    every = range(len(types))
    given = [k for k in every if mode.places[k].direction is IN]
    if mode.indicator == bias.head.indicator and bias.is_inferred and len(given or types) > WIDEST_RECURSION:
        return
    if given or not types:
        entries = [given]
    elif mode.indicator == bias.head.indicator:
        entries = [list(every)]
    else:
        # Entering by a colour or a weight would lead to everything else that has it.
        things = [k for k in every if k == 0 or not (types[k].constants or types[k].continuous)]
        entries = [[k] for k in (things if bias.is_inferred else every)]
    for inputs in entries:
        attributes = [k for k in every if bias.is_inferred and k not in inputs and types[k].constants]
        recall = mode.recall or (None if given or 0 in inputs else BACKWARD_RECALL)
        for size in sorted({0, 1, 2, len(attributes)}, reverse=True):
            for fixed in combinations(attributes, size):
                places = [
                    Place(place.type, IN if k in inputs else CONSTANT if k in fixed else place.direction)
                    for k, place in enumerate(mode.places)
                ]
                yield _flat(mode.name, places, recall, bool(fixed))


def _tests(bias: Bias) -> Iterator[Template]:
    """Yield what an inferred bias allows beside its modes: tests of the head's arguments, and thresholds."""
    in_head = Counter(place.type for place in bias.head.places if place.direction is IN)
    for name, count in in_head.items():
        if count > 1 and not bias.types.get(name, _UNDECLARED).continuous:
            yield _flat("=", [Place(name, IN)] * 2, inferred=True)
    if bias.subtypes or max(in_head.values(), default=0) > 1:
        # An answer's term is only one variable, though it may stand at several of the head's places.
        for mode in bias.body:
            if len(mode.places) == 2 and mode.indicator != bias.head.indicator:
                yield _flat(mode.name, [Place(place.type, IN) for place in mode.places], inferred=True)
    for name, kind in bias.types.items():
        places = Place(name, IN), Place(name, CONSTANT)
        if kind.constants and name in {place.type for place in bias.head.places}:
            yield _flat("=", places, inferred=True)
        if kind.continuous:
            yield from (_flat(comparison, places) for comparison in THRESHOLDS[:2])
