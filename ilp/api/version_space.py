"""A version space that is taught one example at a time."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from ilp.data.tables.declarations import declare
from ilp.data.tables.table import Attribute
from ilp.data.tables.values import cell_text
from ilp.display import Displayed
from ilp.errors import IlpError
from ilp.learn.version_spaces.diagram import Diagram
from ilp.learn.version_spaces.language import NOTHING, Concept, Language, Value
from ilp.learn.version_spaces.learner import Lesson
from ilp.learn.version_spaces.space import MOST_CONCEPTS, Eliminator
from ilp.learn.version_spaces.steps import ExampleStep
lazy from ilp.show.pictures import Picture
lazy from ilp.show.pictures.lattice import lattice_picture

type Example = Mapping[str, Any] | Sequence[Any]
type Described = dict[str, Value] | None  # the attributes that a concept tests; None covers nothing


class VersionSpace(Displayed):
    """Candidate elimination over attributes, each given by its values or as `hierarchical:n(a,b),c`.

    >>> space = VersionSpace({"size": ["small", "large"], "colour": ["red", "blue"]})
    >>> step = space.add(["small", "red"], True)
    >>> step = space.add({"size": "small", "colour": "blue"}, False)
    >>> space.specific, space.general, space.size
    ([{'size': 'small', 'colour': 'red'}], [{'colour': 'red'}], 2)
    >>> space.question()
    {'size': 'large', 'colour': 'red'}
    """

    def __init__(self, domains: Mapping[str, str | Iterable[Any]], max_boundary: int = MOST_CONCEPTS) -> None:
        self._language = Language([_attribute(name, domain) for name, domain in domains.items()])
        self._lesson = Lesson(Eliminator(self._language, limit=max_boundary))
        self._names = list(domains)
        self._counted: Diagram | None = None
        self.trace: list[ExampleStep] = []

    def add(self, example: Example, positive: bool) -> ExampleStep:
        """Take an example, and return what it did. If it leaves no concept, the step has the `clash`."""
        if positive not in (True, False):
            raise IlpError(f"positive must be True or False, not {positive!r}")
        concept = self._language.concept(self._values(example))
        step = self._lesson.add(concept, bool(positive), len(self.trace) + 1)
        assert step is not None
        self.trace.append(step)
        self._counted = None
        return step

    @property
    def specific(self) -> list[Described]:
        """The boundary S."""
        return list(map(self._described, self._lesson.eliminator.boundaries.specific))

    @property
    def general(self) -> list[Described]:
        """The boundary G."""
        return list(map(self._described, self._lesson.eliminator.boundaries.general))

    @property
    def size(self) -> int:
        """How many concepts agree with the examples."""
        return self._diagram().size

    def __iter__(self) -> Iterator[Described]:
        return map(self._described, self._diagram())

    def votes(self, example: Example) -> int:
        """Count the concepts that cover an example."""
        return self._diagram().votes(self._values(example))

    def question(self, among: Iterable[Example] | None = None) -> Example | None:
        """Return the example, of some or of all, that splits the concepts most evenly; None if none does."""
        if among is None:
            values = self._diagram().question()
            return None if values is None else dict(zip(self._names, values, strict=True))
        voted = [(votes, each) for each in among if 0 < (votes := self.votes(each)) < self.size]
        return min(voted, key=lambda pair: abs(2 * pair[0] - self.size))[1] if voted else None

    def _pictures(self, most: int | None) -> list[Picture]:
        return [lattice_picture(self._language, self._lesson.eliminator.boundaries, most)]

    def _diagram(self) -> Diagram:
        self._counted = self._counted or Diagram(self._language, self._lesson.eliminator.boundaries)
        return self._counted

    def _described(self, concept: Concept) -> Described:
        pairs = zip(self._names, self._language.values(concept), strict=True)
        return None if concept == NOTHING else {name: value for name, value in pairs if value is not None}

    def _values(self, example: Example) -> list[Value]:
        if isinstance(example, Mapping):
            if unknown := [name for name in example if name not in self._names]:
                raise IlpError(f"there is no attribute {unknown[0]}; there are {', '.join(self._names)}")
            example = [example.get(name) for name in self._names]
        if isinstance(example, str) or len(example) != len(self._names):
            raise IlpError(f"an example has a value for each of {', '.join(self._names)}, unlike {example!r}")
        values: list[Value] = [None if text in ("", "?") else text for text in map(cell_text, example)]
        for column, (attribute, value) in enumerate(zip(self._language.attributes, values, strict=True)):
            if value is not None and value not in self._language.nodes(column):
                raise IlpError(
                    f"{attribute.name} has no value {value!r}; it has {', '.join(attribute.values)}"
                )
        return values


def _attribute(name: str, domain: str | Iterable[Any]) -> Attribute:
    if isinstance(domain, str):
        attribute = declare(name, domain)
    else:
        attribute = Attribute(name, "nominal", tuple(dict.fromkeys(map(cell_text, domain))))
    if not attribute.values:
        raise IlpError(f"list the values of {name}")
    return attribute
