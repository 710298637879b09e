"""C4.5's pair of files: `.names` declares the classes and the attributes, `.data` or `.test` has the rows."""

import re
from collections.abc import Iterator
from pathlib import Path

from ilp.data.tables.formats.bulk import gather_from
from ilp.data.tables.formats.delimited import read_delimited
from ilp.data.tables.formats.text import lines_of, open_text
from ilp.data.tables.options import Reading
from ilp.data.tables.sheet import Row, Sheet
from ilp.data.tables.table import Attribute, Kind
from ilp.errors import InputError

_COMMENT = re.compile(r"(?<!\\)\|.*")
_ENTRY_END = re.compile(r"(?<!\\)\.(?=\s|\Z)|\n(?=[^\n,]*(?<!\\):)")
_FULL_STOP = re.compile(r"\.\s*?$", re.MULTILINE)
_COMMA, _COLON = re.compile(r"(?<!\\),"), re.compile(r"(?<!\\):")
_KINDS: dict[str, Kind] = {"continuous": "real", "date": "date", "timestamp": "date"}
_LEFT_OUT = ("ignore", "label")


def read_c45(path: Path, reading: Reading) -> Sheet:
    """Read either file of a pair. Rows with no `.names` in C4.5's form beside them are read as CSV."""
    names = path if path.suffix.lower() == ".names" else path.with_suffix(".names")
    rows = path.with_suffix(".data") if path == names else path
    declared = _declarations(open_text(names, reading)[0]) if names.exists() else None
    if declared is None:
        if path == names and not rows.exists():
            raise InputError("it does not declare classes and attributes as C4.5 does", str(path))
        sheet = read_delimited(rows, reading)
        sheet.notes += [f"{names} is not in C4.5's form, and was not used"] * names.exists()
        return sheet
    target, kinds = declared
    text, notes = open_text(rows, reading)
    special = '|\\"' + "." * bool(_FULL_STOP.search(text))
    sheet = gather_from(text, ",", str(rows), list(kinds), _rows(text), special)
    sheet.notes = notes
    for column, kind in zip(sheet.columns, kinds.values(), strict=True):
        column.role = "target" if column.name == target else "ignore" if kind in _LEFT_OUT else ""
        column.declared = _attribute(column.name, kind)
    return sheet


def _declarations(text: str) -> tuple[str, dict[str, str]] | None:
    """Return the target's name and each column's declaration. The first entry may name a column."""
    classes, *entries = [
        each.strip() for each in _ENTRY_END.split(_COMMENT.sub("", text)) if each.strip()
    ] or [""]
    pairs = [_COLON.split(entry, maxsplit=1) for entry in entries]
    if not pairs or _COLON.search(classes) or any(len(pair) != 2 for pair in pairs):
        return None
    kinds = {_plain(name): kind.strip() for name, kind in pairs}
    if _plain(classes) in kinds:
        return _plain(classes), kinds
    target = "class"
    while target in kinds:
        target += "_"
    return target, {**kinds, target: classes}


def _attribute(name: str, kind: str) -> Attribute:
    if kind in _KINDS:
        return Attribute(name, _KINDS[kind])
    if kind in _LEFT_OUT or re.fullmatch(r"discrete\s*\d*", kind):
        return Attribute(name)
    values = dict.fromkeys(map(_plain, _COMMA.split(kind.removeprefix("[ordered]"))))
    known = tuple(value for value in values if value not in ("", "?"))
    return Attribute(name, "ordinal" if kind.startswith("[ordered]") else "nominal", known)


def _rows(text: str) -> Iterator[Row]:
    for number, line in enumerate(lines_of(text), 1):
        line = (_COMMENT.sub("", line) if "|" in line else line).strip()
        if "\\" in line:
            yield number, list(map(_plain, _COMMA.split(re.sub(r"(?<!\\)\.$", "", line))))
        elif line:
            yield number, line.removesuffix(".").split(",")


def _plain(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", " ".join(text.split()))
