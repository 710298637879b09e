"""Weka's ARFF: dense and sparse rows, dates and row weights."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ilp.data.tables.formats.bulk import gather_from
from ilp.data.tables.formats.text import lines_of, open_text
from ilp.data.tables.options import Reading
from ilp.data.tables.sheet import Cells, Row, Sheet
from ilp.data.tables.table import Attribute, Kind
from ilp.errors import InputError

_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.*)", re.IGNORECASE)
_CODE = re.compile(rf"(?:{_QUOTED}|[^%])*")  # a line up to its comment
_CELLS = re.compile(rf"\s*({_QUOTED}|[^,]*)\s*,")
_PAIRS = re.compile(rf"\s*(\d{{1,9}})\s+({_QUOTED}|[^,]*)\s*,")
_WORDS = re.compile(rf"{_QUOTED}|[^\s,]+")
_WEIGHT = re.compile(r"(.*[^\s,])[\s,]*\{\s*([-+.\deE]+)\s*\}")
_PLAIN = re.compile(r"""[^'"%{]*""")
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
_KINDS: dict[str, Kind] = {"numeric": "real", "real": "real", "integer": "real", "string": "nominal"}
# Java's SimpleDateFormat, as strptime has it.
_DATE_FIELDS = dict(
    zip(
        "yyyy yy MMMM MMM MM M dd d HH H hh h mm ss SSS a EEEE EEE Z X XXX %".split(),
        "%Y %y %B %b %m %m %d %d %H %H %I %I %M %S %f %p %A %a %z %z %z %%".split(),
        strict=True,
    )
)


class _Declaration(NamedTuple):
    attribute: Attribute
    date_format: str = ""


def read_arff(path: Path, reading: Reading) -> Sheet:
    """Read an ARFF file."""
    text, notes = open_text(path, reading)
    file, lines = str(path), enumerate(lines_of(text), 1)
    declarations = _header(lines, file)
    attributes = [each.attribute for each in declarations]
    weights: dict[int, float] = {}
    names, rows = [each.name for each in attributes], _rows(lines, attributes, weights, file)
    sheet = gather_from(text, ",", file, names, rows, special="'\"%{")
    sheet.notes = notes
    for column, (attribute, date_format) in zip(sheet.columns, declarations, strict=True):
        column.declared = attribute
        column.parts = (
            [list(map(_unquoted, part)) for part in column.texts()] if _is_quoted(column) else column.parts
        )
        if date_format:
            column.parts = [
                [_iso(text, date_format, column, sheet) for text in part] for part in column.texts()
            ]
    if weights:
        sheet.columns.append(
            Cells("{weight}", np.array([weights.get(n, 1.0) for n in sheet.lines]), role="weight")
        )
    return sheet


def _header(lines: Iterator[tuple[int, str]], file: str) -> list[_Declaration]:
    declarations: list[_Declaration] = []
    for number, line in lines:
        line = _code(line)
        if line.lower() == "@data":
            return declarations
        if found := _ATTRIBUTE.fullmatch(line):
            kind = found[2]
            while kind.startswith("{") and not kind.endswith("}") and (more := next(lines, None)):
                kind += _code(more[1])
            declarations.append(_declaration(_unquoted(found[1]), kind, file, number))
        elif line and not line.lower().startswith("@relation"):
            raise InputError("expected @relation, @attribute or @data", file, number)
    raise InputError("there is no @data line" if declarations else "the table is empty", file)


def _declaration(name: str, kind: str, file: str, line: int) -> _Declaration:
    if kind.startswith("{") and kind.endswith("}"):
        cells = _CELLS.findall(f"{kind[1:-1]},") if "," in kind else _WORDS.findall(kind[1:-1])
        values = dict.fromkeys(value for cell in cells if (value := _unquoted(cell)) not in ("", "?"))
        return _Declaration(Attribute(name, "nominal", tuple(values)))
    word, *rest = _WORDS.findall(kind) or [""]
    if word.lower() == "date":
        pattern = _unquoted(" ".join(rest))
        fields = re.sub(r"'([^']*)'|([a-zA-Z%])\2*", lambda m: m[1] or _DATE_FIELDS.get(m[0], m[0]), pattern)
        return _Declaration(Attribute(name, "date"), fields)
    if (word := word.lower().partition("[")[0]) not in _KINDS:
        cause = f"the type of {name} must be numeric, string, date or {{a list of values}}, not {kind!r}"
        raise InputError(cause, file, line)
    return _Declaration(Attribute(name, _KINDS[word]))


def _rows(
    lines: Iterator[tuple[int, str]], attributes: Sequence[Attribute], weights: dict[int, float], file: str
) -> Iterator[Row]:
    """Yield the rows, their cells still quoted, and fill in the weights of the lines that have one."""
    zeros = [repr(each.values[0]) if each.values else "0" for each in attributes]
    for number, line in lines:
        if not _PLAIN.fullmatch(line):
            line = _code(line)
            if line.endswith("}") and (weighted := _WEIGHT.fullmatch(line)):
                try:
                    line, weights[number] = weighted[1], float(weighted[2])
                except ValueError:
                    raise InputError(f"the weight {weighted[2]} is not a number", file, number) from None
            if line.startswith("{"):
                yield number, _sparse(line, zeros, file, number)
                continue
            cells = _CELLS.findall(f"{line},")
        else:
            cells = line.split(",")
        if len(cells) < len(attributes) and len(words := _WORDS.findall(line)) == len(attributes):
            cells = words if "\t" in line or len(cells) == 1 else cells
        if len(cells) > 1 or line.strip():
            yield number, cells


def _sparse(line: str, zeros: Sequence[str], file: str, number: int) -> list[str]:
    cells, inner = list(zeros), line[1:-1].strip()
    if not line.endswith("}") or (inner and _PAIRS.sub("", f"{inner},")):
        raise InputError("a sparse row must look like {0 value, 3 value}", file, number)
    for place, cell in _PAIRS.findall(f"{inner},"):
        if int(place) >= len(cells):
            raise InputError(f"there is no attribute number {place}; they count from 0", file, number)
        cells[int(place)] = cell
    return cells


def _code(line: str) -> str:
    found = _CODE.match(line) if "%" in line else None
    return (found[0] if found else line).strip()


def _is_quoted(column: Cells) -> bool:
    return column.has_any("'\"")


def _unquoted(text: str) -> str:
    text = text.strip()
    if len(text) > 1 and text[0] == text[-1] and text[0] in "'\"":
        return re.sub(r"\\(.)", lambda found: _ESCAPES.get(found[1], found[1]), text[1:-1]).strip()
    return text


def _iso(text: str, date_format: str, column: Cells, sheet: Sheet) -> str:
    try:
        return text if text in ("", "?") else datetime.strptime(text, date_format).isoformat()
    except ValueError, re.error:
        raise sheet.cell_fault(column, text, "does not have the declared format of its dates") from None
