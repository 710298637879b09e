"""The columns' types in a model's header, such as `column: "wind" binary ["strong", "weak"]`."""

import json
import re
from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Any, get_args

from ilp.data.tables.table import KINDS, Attribute, Holds
from ilp.data.tables.vocabulary import Vocabulary
from ilp.errors import InputError
from ilp.learn.model import Header

MOST_VALUES = 50  # of a column; with more, only its clauses name any

_TEXT = r'"(?:[^"\\]|\\.)*"'
_TEXTS = rf"\[(?:{_TEXT}(?:, {_TEXT})*)?\]"
_LINE = re.compile(
    rf"({_TEXT})(?: as ({_TEXT}))? ({'|'.join(KINDS)})(?: of ({'|'.join(get_args(Holds)[1:])}))?"
    rf"(?: ({_TEXTS}))?(?: (\{{{_TEXT}: {_TEXT}(?:, {_TEXT}: {_TEXT})*\}}))?"
)


def schema_fields(words: Vocabulary) -> list[tuple[str, str]]:
    """Return the header's lines for the target and for each column."""
    columns = [
        ("column", _line(*each, MOST_VALUES)) for each in zip(words.attributes, words.predicates, strict=True)
    ]
    return [("predicts", _line(words.target, words.target_predicate, len(words.target.values))), *columns]


def read_schema(header: Header, file: str) -> Vocabulary:
    """Return the columns that a header describes."""
    if len(header.get("predicts")) != 1:
        raise InputError(
            "this model's header is damaged: it must have one line that starts `% predicts:`", file
        )
    target, target_predicate = _parse(header.get("predicts")[0], file)
    columns = [_parse(line, file) for line in header.get("column")]
    return Vocabulary([each for each, _ in columns], [name for _, name in columns], target, target_predicate)


def with_values(attribute: Attribute, values: Iterable[str]) -> Attribute:
    """Add to a discrete attribute the values that it does not have yet."""
    return (
        attribute
        if attribute.is_numeric
        else replace(attribute, values=tuple(dict.fromkeys([*attribute.values, *values])))
    )


def is_complete(values: Collection[str]) -> bool:
    """Tell whether a header lists a column's values."""
    return 0 < len(values) <= MOST_VALUES


def _line(attribute: Attribute, predicate: str, most: int) -> str:
    parts = [_json(attribute.name), *["as", _json(predicate)] * (predicate != attribute.name), attribute.kind]
    if attribute.holds:
        parts += ["of", attribute.holds]
    if 0 < len(attribute.values) <= most:
        parts.append(_json(attribute.values))
    if attribute.parents:
        parts.append(_json(dict(attribute.parents)))
    return " ".join(parts)


def _parse(line: str, file: str) -> tuple[Attribute, str]:
    try:
        if not (found := _LINE.fullmatch(line)):
            raise ValueError
        parts: list[Any] = list(found.groups())
        name, predicate, kind, holds, values, parents = parts
        tree = tuple(json.loads(parents or "{}").items())
        attribute = Attribute(
            json.loads(name), kind, tuple(dict.fromkeys(json.loads(values or "[]"))), tree, holds or ""
        )
        return attribute, json.loads(predicate or name)
    except ValueError:
        raise InputError(f"this line of the model's header is damaged: {line[:80]}", file) from None


def _json(value: object) -> str:
    """Write JSON on one line, with letters as they are."""
    text = json.dumps(value, ensure_ascii=False)
    return (
        text if text.isprintable() else "".join(c if c.isprintable() else json.dumps(c)[1:-1] for c in text)
    )
