"""Reads mode declarations as Progol and Aleph write them: `modeb(*, has_car(+train, -car))`."""

from ilp.data.bias import Direction, Place, Type, WrittenMode
from ilp.data.dataset import Dataset, Signature
from ilp.errors import InputError
from ilp.logic.terms import Indicator, Struct, Term, arguments, indicator, is_ground, subterms
from ilp.syntax.writer import write_term

DECLARATIONS = {Indicator(name, arity) for name in ("modeh", "modeb") for arity in (1, 2)} | {
    Indicator("mode", 2)
}
NEGATIONS = (Indicator("not", 1), Indicator("\\+", 1))
_DIRECTIONS = {"+": Direction.IN, "-": Direction.OUT, "#": Direction.CONSTANT, "*": Direction.OUT}


def read_mode(declaration: Struct, file: str, line: int, data: Dataset) -> None:
    """Add a `modeh`, a `modeb`, or a `mode`, which is both."""
    recall, literal = ("*", *declaration.args)[-2:]
    if recall not in ("*", "inf") and not (isinstance(recall, int) and recall > 0):
        raise InputError(
            f"a mode's recall is `*` or a positive integer, not {write_term(recall)}", file, line
        )
    if is_negated := indicator(literal) in NEGATIONS:
        literal = arguments(literal)[0]
    predicate = indicator(literal)
    if predicate is None or not is_ground(literal) or (is_negated and declaration.name == "modeh"):
        raise InputError("a mode looks like `modeb(*, parent(+person, -person))`", file, line)
    places = [place for argument in arguments(literal) if (place := _place(argument, data))]
    declared = data.declared
    if declaration.name != "modeh" and declared.body is None:
        declared.body = []
    most, is_structured = recall if isinstance(recall, int) else None, len(places) < predicate.arity
    for in_head in {"modeh": [True], "modeb": [False]}.get(declaration.name, [True, False][is_negated:]):
        declared.written.append(WrittenMode(literal, most, in_head, is_negated, is_structured))
    if declaration.name == "modeh":
        data.targets.append(predicate)
    if is_structured:
        return
    types, directions = tuple(each.type for each in places), tuple(each.direction for each in places)
    signature = Signature(predicate, types, directions, most)
    if declaration.name != "modeb":
        declared.heads.append(signature)
    if declaration.name != "modeh" and declared.body is not None:
        declared.signatures.append(signature)
        declared.body.append(predicate)


def is_marked(term: Term) -> bool:
    """Tell whether a term is a type with its direction, such as `+car`."""
    return isinstance(term, Struct) and term.name in _DIRECTIONS and len(term.args) == 1


def marked_place(marked: Struct) -> Place:
    """Return the place that a marked term stands for."""
    return Place(write_term(marked.args[0], quoted=False), _DIRECTIONS[marked.name])


def _place(argument: Term, data: Dataset) -> Place | None:
    """Return an argument's type and direction. A plain constant is a type that has that one value."""
    if isinstance(argument, Struct) and is_marked(argument):
        return marked_place(argument)
    if any(map(is_marked, subterms(argument))):
        return None
    name = f"={write_term(argument)}"
    data.declared.types[name] = Type(values=(argument,), constants=(argument,), continuous=False)
    return Place(name, Direction.CONSTANT)
