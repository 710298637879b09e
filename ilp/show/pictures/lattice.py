"""The picture of a version space: its concepts, with an arrow from each to those just more general."""

from collections.abc import Sequence

from ilp.learn.version_spaces.diagram import Diagram, TooIntricate
from ilp.learn.version_spaces.language import NOTHING, Concept, Language
from ilp.learn.version_spaces.space import Boundaries, Search
from ilp.show.pictures.graph import Box, Edge, Graph
from ilp.show.pictures.picture import Picture

_MOST_SLOTS = 8  # attributes; with more, a concept names those that it tests
_MOST_CONCEPTS = 2000  # even where all are asked for, since they may be astronomically many
_COLOURS = {"S": "blue", "G": "orange", "S and G": "green", "": "grey"}
_KEYS = {"blue": "S, the most specific", "orange": "G, the most general", "green": "the one concept left"}


def lattice_picture(
    language: Language, boundaries: Boundaries, most: int | None, search: Search = "elimination"
) -> Picture:
    """Draw all the concepts, or if they are too many the boundaries and the number between them."""
    slots = f"<{', '.join(each.name for each in language.attributes)}>"
    if not boundaries.specific:
        graph, caption = Graph([Box("no concept", "the examples contradict the language", "red")], []), ""
    elif search != "elimination":
        side = "S" if search == "specific-to-general" else "G"
        graph = Graph(_listed(language, boundaries[side == "G"], side, most), [])
        caption = f"The search from {search.replace('-', ' ')} keeps only {side}."
    else:
        graph, caption = _between(language, boundaries, min(most or _MOST_CONCEPTS, _MOST_CONCEPTS))
    caption += f" Each is {slots}." * (len(language.attributes) <= _MOST_SLOTS and bool(caption))
    used = {box.colour for box in graph.boxes}
    legend = [each for each in _KEYS.items() if each[0] in used]
    return Picture.of("lattice", "Version space", graph, caption=caption, legend=legend)


def _between(language: Language, boundaries: Boundaries, most: int) -> tuple[Graph, str]:
    try:
        diagram = Diagram(language, boundaries)
    except TooIntricate:
        return _folded(language, boundaries, "too many to count", most), "Too many concepts to count."
    caption = (
        f"{_many(diagram.size)} concept{'s agree' if diagram.size > 1 else ' agrees'} with the examples."
    )
    if diagram.size > most:
        inner = diagram.size - len({*boundaries.specific, *boundaries.general})
        return _folded(language, boundaries, f"{_many(inner)} between" * bool(inner), most), caption
    return _whole(language, boundaries, list(diagram)), caption


def _whole(language: Language, boundaries: Boundaries, concepts: Sequence[Concept]) -> Graph:
    """A concept is the set of its tests, so one that is just more general has one test less."""
    numbers = {concept: number for number, concept in enumerate(concepts)}
    edges = sorted(
        Edge(number, numbers[wider])
        for concept, number in numbers.items()
        for test in concept - NOTHING
        if (wider := concept - {test}) in numbers
    )
    longest = max(len(each - NOTHING) for each in concepts)
    levels = [longest - len(each) + (NOTHING in numbers) if each != NOTHING else 0 for each in concepts]
    if NOTHING in numbers:
        ends = {each.end for each in edges}
        edges += [Edge(0, number) for number in range(1, len(concepts)) if number not in ends]
    sides = [
        " and ".join(name for name, own in zip("SG", boundaries, strict=True) if each in own)
        for each in concepts
    ]
    return Graph([_box(language, *pair) for pair in zip(concepts, sides, strict=True)], edges, levels=levels)


def _folded(language: Language, boundaries: Boundaries, between: str, most: int) -> Graph:
    boxes = [
        _box(language, boundaries.specific[0], "S"),
        *[Box(f"... {between}", dashed=True)] * bool(between),
    ]
    general = _listed(language, boundaries.general, "G", max(most - len(boxes), 1))
    last = len(boxes) - 1
    edges = [Edge(min(end - 1, last), end, dashed=True) for end in range(1, len(boxes) + len(general))]
    return Graph([*boxes, *general], edges, levels=[*range(len(boxes)), *[len(boxes)] * len(general)])


def _listed(language: Language, concepts: Sequence[Concept], side: str, most: int | None) -> list[Box]:
    boxes = [_box(language, each, side) for each in concepts[:most]]
    rest = len(concepts) - len(boxes)
    return boxes + [Box(f"... {rest:,} more", colour=_COLOURS[side], dashed=True)] * bool(rest)


def _box(language: Language, concept: Concept, side: str) -> Box:
    named = ", ".join(
        f"{language.attributes[column].name} = {language.spell(column, value)}"
        for column, value in enumerate(language.values(concept))
        if value is not None
    )
    is_brief = len(language.attributes) <= _MOST_SLOTS or concept == NOTHING
    return Box(language.describe(concept) if is_brief else named or "anything", side, _COLOURS[side], named)


def _many(count: int) -> str:
    return f"{count:,}" if count < 10**15 else f"about 10^{round(count.bit_length() * 0.30103)}"
