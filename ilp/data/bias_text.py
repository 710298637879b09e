"""Writes a task's bias as mode declarations, to be edited and read back."""

from collections.abc import Iterator

from ilp.data.bias import Bias, Direction, Mode, Place
from ilp.data.files import with_encoding
from ilp.data.names import spell
from ilp.data.task import Task
from ilp.syntax.operators import Operators
from ilp.syntax.writer import write_term

_SHOWN = 8  # of a type's constants


def bias_text(task: Task) -> str:
    """Return the modes of a task, declared or inferred, with what is known of its types in comments."""
    bias = task.bias
    notes = [
        f"The bias for {spell(task.target)}. Edit it, and give it to `ilp learn` together with the data.",
        "+type is a bound variable, -type any variable and #type a constant.",
        *_type_notes(bias),
    ]
    if bias.max_vars is not None or bias.max_clauses is not None or bias.subtypes:
        notes.append(
            "Modes cannot say the limits on variables and clauses, or the subtypes, that it also has."
        )
    lines = [*(f"% {' '.join(note.splitlines())}" for note in notes), "", *dict.fromkeys(_declarations(bias))]
    if bias.max_body is not None:
        lines.append(f":- set(clauselength, {bias.max_body + 1}).")
    for predicate, is_positive_only in bias.lazy.items():
        lines.append(f":- lazy_evaluate({spell(predicate)}).")
        lines += [f":- positive_only({spell(predicate)})."] * is_positive_only
    return with_encoding("\n".join(lines) + "\n")


def _type_notes(bias: Bias) -> Iterator[str]:
    for name, kind in bias.types.items():
        constants = kind.constants or ()
        if kind.continuous:
            yield f"{name}: numbers, which may be compared"
        if constants and not name.startswith("="):
            more = f" and {len(constants) - _SHOWN} more" * (len(constants) > _SHOWN)
            yield f"{name}: constants {', '.join(map(write_term, constants[:_SHOWN]))}{more}"


def _declarations(bias: Bias) -> Iterator[str]:
    operators = Operators()
    operators.add(200, "fy", "#")
    for each in bias.written:
        literal = write_term(each.literal, operators, spacing=True, priority=999)
        literal = f"not({literal})" if each.is_negated else literal
        yield f":- mode{'h' if each.in_head else 'b'}({each.recall or '*'}, {literal})."
    if not any(each.in_head for each in bias.written):
        yield f":- modeh({bias.head.recall or 1}, {_literal(bias.head)})."
    if all(each.in_head for each in bias.written):
        for mode in bias.body:
            yield from (
                f":- modeb({mode.recall or '*'}, {_literal(each)})." for each in _directed(mode, bias)
            )


def _directed(mode: Mode, bias: Bias) -> Iterator[Mode]:
    """Spell out a mode that has no input: one for each argument that names a thing, and with constants."""
    if not mode.places or any(place.direction is not Direction.OUT for place in mode.places):
        yield mode
        return
    kinds = [bias.types.get(place.type) for place in mode.places]
    qualities = [k for k, kind in enumerate(kinds) if kind and kind.constants and not kind.continuous]
    in_head = {place.type for place in bias.head.places}
    inputs = [
        k
        for k, (place, kind) in enumerate(zip(mode.places, kinds, strict=True))
        if not k or place.type in in_head or not (k in qualities or (kind and kind.continuous))
    ]
    for given in inputs:
        for constants in ([], qualities):
            marks = {**dict.fromkeys(constants, Direction.CONSTANT), given: Direction.IN}
            places = (Place(place.type, marks.get(k, Direction.OUT)) for k, place in enumerate(mode.places))
            yield Mode(mode.name, tuple(places))


def _literal(mode: Mode) -> str:
    name = write_term(mode.name)
    return f"{name}({', '.join(map(_place, mode.places))})" if mode.places else name


def _place(place: Place) -> str:
    name = write_term(place.type)
    return place.direction.value + (name if name[0].isalpha() or name[0] == "'" else f"({name})")
