"""Which data is a table, and what a user may say about reading it. Nothing here imports NumPy."""

from __future__ import annotations  # or making a class would import the types of its fields

import os
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from ilp.errors import IlpError
lazy from ilp.data.tables.sources import has_column
lazy from ilp.data.tables.table import Attribute

# The reader of each suffix, as `module:function` in `formats`.
FORMATS = {
    **dict.fromkeys([".csv", ".tsv"], "delimited:read_delimited"),
    **dict.fromkeys([".xlsx", ".xlsm", ".xls", ".ods"], "workbook:read_workbook"),
    **dict.fromkeys([".names", ".data", ".test"], "c45:read_c45"),
    ".parquet": "frames:read_parquet",
    ".arff": "arff:read_arff",
    ".tab": "orange:read_orange",
}


@dataclass(frozen=True, kw_only=True)
class Reading:
    """How to read a table. Whatever is left unsaid is found from the table itself."""

    types: Mapping[str, str | Attribute] = field(default_factory=dict)  # such as {"size": "ordinal:s,m,l"}
    ignore: Collection[str] = ()  # columns to leave out
    keep: Collection[str] = ()  # columns to keep, though they look like identifiers
    weight: str | None = None  # the column of the rows' weights
    missing: Collection[str] = ()  # what else marks a missing cell, besides `?` and nothing
    delimiter: str | None = None
    decimal: str | None = None
    dates: str | None = None  # "dmy" or "mdy"
    encoding: str | None = None
    header: bool | None = None
    skip: int | None = None  # lines above the header
    sheet: str | None = None

    def __post_init__(self) -> None:
        for name in ("ignore", "keep", "missing"):
            given = getattr(self, name)
            object.__setattr__(self, name, (given,) if isinstance(given, str) else tuple(map(str, given)))
        if self.delimiter in ("tab", "\\t"):
            object.__setattr__(self, "delimiter", "\t")
        if self.delimiter is not None and (len(self.delimiter) != 1 or self.delimiter in '"\r\n'):
            raise IlpError(f"the delimiter must be one character, or tab, not {self.delimiter!r}")
        if self.decimal not in (None, ".", ","):
            raise IlpError(f"the decimal mark must be . or , and not {self.decimal!r}")
        if self.dates not in (None, "dmy", "mdy"):
            raise IlpError(f"the order of dates must be dmy or mdy, not {self.dates!r}")
        if self.skip is not None and self.skip < 0:
            raise IlpError(f"skip must be 0 or more, not {self.skip}")


READING_OPTIONS = tuple(each.name for each in fields(Reading))


def reading_of(options: Mapping[str, Any]) -> Reading:
    """Build the options from keywords, naming any that does not exist."""
    if unknown := [name for name in options if name not in READING_OPTIONS]:
        raise IlpError(f"unknown option {unknown[0]}; a table is read with {', '.join(READING_OPTIONS)}")
    return Reading(**{name: value for name, value in options.items() if value is not None})


def is_table(data: Any) -> bool:
    """Tell whether data is a table: a frame, a `Table`, or files with the suffix of a table.

    >>> is_table("weather.CSV"), is_table(["bk.pl", "exs.pl"])
    (True, False)
    """
    if isinstance(data, str | os.PathLike):
        return Path(data).suffix.lower() in FORMATS
    if isinstance(data, list | tuple):
        return any(map(is_table, data))
    return isinstance(data, Mapping) or any(hasattr(type(data), name) for name in ("columns", "class_counts"))


def is_one_table(data: Any, target: object = None) -> bool:
    """Tell whether data is one table to learn from, and not the relations of a task.

    Tables are relations if they come with Prolog files, or if the target names one of several and is not
    a column of them all.

    >>> is_one_table(["2023.csv", "2024.csv"], "sold"), is_one_table(["parent.csv", "examples.pl"])
    (True, False)
    """
    if not is_table(data):
        return False
    if not isinstance(data, list | tuple) or not all(isinstance(each, str | os.PathLike) for each in data):
        return True
    paths = list(map(Path, data))
    if any(path.suffix.lower() in (".pl", ".b") for path in paths):
        return False
    name = re.sub(r"/\d+$", "", str(target))
    if len(paths) < 2 or name not in map(relation_name, paths):
        return True
    return all(has_column(path, name) for path in paths)


def relation_name(path: Path) -> str:
    """Return the predicate of a table's rows, where the table is a relation.

    >>> relation_name(Path("data/Parent of.csv"))
    'parent_of'
    """
    return plain_name(path.stem)


def plain_name(text: str) -> str:
    """Return a name that needs no quotes, unless it starts with a digit or has only signs."""
    return re.sub(r"\W+", "_", text.lower()).strip("_") or text
