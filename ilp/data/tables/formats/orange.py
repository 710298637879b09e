"""Orange's `.tab`: a line of names, one of types and one of flags, or names with prefixes such as `cD#`."""

import re
from collections.abc import Sequence
from itertools import chain, islice, zip_longest
from pathlib import Path

from ilp.data.tables.formats.bulk import gather_from
from ilp.data.tables.formats.delimited import find_delimiter
from ilp.data.tables.formats.text import lines_of, open_text, split_rows
from ilp.data.tables.options import Reading
from ilp.data.tables.sheet import Cells, Sheet
from ilp.data.tables.table import Attribute, Kind
from ilp.errors import InputError

_KINDS: dict[str, Kind] = {
    **dict.fromkeys(["c", "continuous", "numeric", "n"], "real"),
    **dict.fromkeys(["d", "discrete", "categorical", "s", "string", "text"], "nominal"),
    **dict.fromkeys(["t", "time"], "date"),
}
_FLAG = re.compile(r"c|class|m|meta|i|ignore|w|weight|-dc|\S+=.*")
_PREFIX = re.compile(r"([cmiw]?)([CDST]?)#(.+)", re.DOTALL)


def read_orange(path: Path, reading: Reading) -> Sheet:
    """Read an Orange table. Its meta and string columns are left out, as Orange does not learn from them."""
    text, notes = open_text(path, reading)
    delimiter = reading.delimiter or (
        "\t" if "\t" in text else find_delimiter(list(islice(lines_of(text), 9)))
    )
    rows = (each for each in split_rows(lines_of(text), delimiter, str(path)) if any(map(str.strip, each[1])))
    head = list(islice(rows, 3))
    if not head:
        raise InputError("the table is empty", str(path))
    names, *below = ([cell.strip() for cell in row] for _, row in head)
    names = names[: max(place for place, name in enumerate(names, 1) if name)]
    # Either line of declarations may be empty, and then it is not among these rows.
    has_prefixes = any(map(_PREFIX.fullmatch, names))
    kinds = below.pop(0) if below and not has_prefixes and _are_kinds(below[0]) else []
    flags = below.pop(0) if below and _are_flags(below[0]) and (kinds or "class" in below[0]) else []
    if not (kinds or flags):
        prefixes = [
            found.groups() if (found := _PREFIX.fullmatch(name)) else ("", "", name) for name in names
        ]
        flags, kinds, names = map(list, zip(*prefixes, strict=True))
    sheet = gather_from(text, delimiter, str(path), names, chain(head[len(head) - len(below) :], rows))
    sheet.delimiter = delimiter
    sheet.notes = notes
    for column, (kind, flag) in zip(sheet.columns, zip_longest(kinds, flags, fillvalue=""), strict=False):
        _declare(column, kind, _words(flag))
    return sheet


def _are_kinds(cells: Sequence[str]) -> bool:
    """Tell whether each cell is empty, a type or a list of values."""
    return all(not cell or cell.lower() in _KINDS or " " in cell for cell in cells)


def _are_flags(cells: Sequence[str]) -> bool:
    """Tell flags from a row of data, such as `m c`: of two columns or more, one has none or a whole word."""
    are_flags = all(_FLAG.fullmatch(word) for cell in cells for word in _words(cell)[:1])
    return are_flags and any(len(cell) != 1 for cell in cells)


def _declare(column: Cells, kind: str, flags: Sequence[str]) -> None:
    if kind.lower() in _KINDS:
        column.declared = Attribute(column.name, _KINDS[kind.lower()])
    elif kind:
        column.declared = Attribute(column.name, "nominal", tuple(dict.fromkeys(_words(kind))))
    if {"c", "class"}.intersection(flags):
        column.role = "target"
    elif {"w", "weight"}.intersection(flags):
        column.role = "weight"
    elif {"m", "meta", "i", "ignore"}.intersection(flags) or kind.lower() in ("s", "string", "text"):
        column.role = "ignore"
    if column.has_any("~"):  # "don't care"
        column.parts = [["?" if text == "~" else text for text in part] for part in column.texts()]


def _words(text: str) -> list[str]:
    """Split at spaces that have no backslash before them."""
    return [word.replace("\\ ", " ") for word in re.split(r"(?<!\\) +", text) if word]
