"""What every learner gives: a Prolog program that can be printed, saved and run."""

import json
import os
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import Any, NamedTuple

from ilp.data.files import with_encoding, write_atomically
from ilp.display import Displayed
from ilp.errors import IlpError, InputError
from ilp.logic.clauses import Clause
from ilp.logic.terms import Term

FORMAT = 1

type Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]
type Warn = Callable[[str], None]

_FIRST_LINE = re.compile(r"^% ilp (\w+) model, format (\d{1,9})\b.*((?:\n% [\w -]+:.*)*)", re.MULTILINE)


class Prediction(NamedTuple):
    """A model's label for an example, the rule that gave it, and the label in the data if there is one."""

    example: Term
    label: object
    rule: Clause | None = None
    expected: object = None


class Trace(Displayed, tuple[object, ...]):
    """A learner's steps. It prints as `--trace` shows them, and so does a slice of it."""

    __slots__ = ()

    def __getitem__(self, place: Any) -> Any:
        found = super().__getitem__(place)
        return Trace(found) if isinstance(place, slice) else found


class Header(NamedTuple):
    """The comments with which a model's file starts."""

    kind: str
    fields: Sequence[tuple[str, str]]

    def get(self, name: str) -> list[str]:
        """Return each value of a field."""
        return [value for field, value in self.fields if field == name]

    def above(self, program: str) -> str:
        """Return the text of a model's file."""
        lines = [
            f"ilp {self.kind} model, format {FORMAT}",
            *(f"{name}: {value}" for name, value in self.fields),
        ]
        return with_encoding("".join(f"% {' '.join(line.splitlines())}\n" for line in lines) + f"\n{program}")

    @staticmethod
    def read(text: str, file: str) -> Header:
        """Find a file's header. A program that has none, written by hand, is a relational model."""
        found = _FIRST_LINE.search(text)
        if found is None:
            return Header("relational", ())
        if int(found[2]) > FORMAT:
            cause = (
                f"this model has format {found[2]}, and this ilp reads format {FORMAT}; upgrade ilp to use it"
            )
            raise InputError(cause, file, text.count("\n", 0, found.start()) + 1)
        fields = (line[2:].partition(":") for line in found[3].split("\n") if line)
        return Header(found[1], [(name, value.strip()) for name, _, value in fields])


class Model(Displayed, ABC):
    """A learned program. `str(model)` is its text."""

    text: str
    clauses: tuple[Clause, ...]
    training: object = None  # what it was learned from; neither its file nor a pickle keeps that

    def __init__(self, trace: Sequence[object] = (), file: str = "") -> None:
        self.file = file or "<model>"
        self.retrace: Callable[[], Sequence[object]] = partial(tuple, trace)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "retrace": partial(tuple, self.trace), "training": None}

    @cached_property
    def header(self) -> Header:
        """The comments with which its text starts."""
        return Header.read(self.text, self.file)

    @property
    def stopped(self) -> list[str]:
        """What cut its search short, if anything did: `timeout` or `interrupt`."""
        return self.header.get("stopped")

    @cached_property
    def trace(self) -> Trace:
        """The steps by which it was found; a loaded model has none."""
        return Trace(self.retrace())

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return (
            f"<{type(self).__name__} of {', '.join(self.header.get('target'))}: {len(self.clauses)} clauses>"
        )

    @property
    def size(self) -> int:
        """How many rules it has."""
        return len(self.clauses)

    @property
    def method(self) -> str | None:
        """The method that learned it."""
        return next(iter(self.header.get("method")), None)

    @property
    def settings(self) -> dict[str, object]:
        """The settings that it was learned with."""
        pairs = re.findall(
            r'(\w+)=(true|false|null|-?\d[\d.e+-]*|"(?:[^"\\]|\\.)*")', " ".join(self.header.get("settings"))
        )
        try:
            return {name: json.loads(value) for name, value in pairs}
        except ValueError:
            raise InputError("the settings in this model's header are damaged", self.file) from None

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the program to a file, atomically."""
        write_atomically(Path(path), self.text)

    def predict(self, data: Any, **options: Any) -> list[object]:
        """Return a label for each example of some data, in order; the options are those of `explain`."""
        return [prediction.label for prediction in self.explain(data, **options)]

    @abstractmethod
    def explain(
        self,
        data: Any,
        *,
        examples: Iterable[str | Term] | None = None,
        encoding: str | None = None,
        on_warning: Warn | None = None,
    ) -> list[Prediction]:
        """Return each example of some data with its label and the rule that gave it."""

    @abstractmethod
    def facts(self, data: Any, *, encoding: str | None = None) -> str:
        """Return some data as the Prolog program to consult together with this one."""

    @abstractmethod
    def summary(self) -> Mapping[str, object]:
        """Return the model as plain data, for JSON."""


def spell_settings(settings: Mapping[str, object]) -> str:
    """Write settings for a header.

    >>> spell_settings({"negation": False, "seed": 3})
    'negation=false, seed=3'
    """
    return ", ".join(f"{name}={json.dumps(value)}" for name, value in settings.items())


def as_paths(data: Paths) -> list[Path]:
    """Accept one path or several."""
    try:
        return [Path(data)] if isinstance(data, str | os.PathLike) else [Path(each) for each in data]
    except TypeError:
        raise IlpError(f"data must be a path or a list of paths, not this {type(data).__name__}") from None
