"""The lines and rows of a table that is a text file."""

import csv
import io
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from ilp.data.tables.options import Reading
from ilp.data.tables.sheet import Row
from ilp.errors import InputError
from ilp.syntax.source import read_with_encoding

_BLOCK = 1 << 14  # characters
_END = "\uffff"  # a line after the last, which an open quote swallows


def open_text(path: Path, reading: Reading) -> tuple[str, list[str]]:
    """Return a file's text, and a note if it was found to be in a code page."""
    text, encoding = read_with_encoding(path, reading.encoding)
    guessed = not reading.encoding and encoding.startswith("cp")
    return text.removesuffix("\x1a"), [f"{path} was read as {encoding}; --encoding names another"] * guessed


def lines_of(text: str, start: int = 0) -> Iterator[str]:
    """Yield a text's lines without copying the whole of it."""
    while start < len(text):
        end = text.find("\n", start + _BLOCK) + 1 or len(text)
        yield from io.StringIO(text[start:end])
        start = end


def split_rows(lines: Iterable[str], delimiter: str, file: str, above: int = 0) -> Iterator[Row]:
    """Yield each row with its first line's number; `above` lines come before these."""
    reader = csv.reader(chain(lines, [_END]), delimiter=delimiter, skipinitialspace=True)
    line = above + 1
    try:
        for row in reader:
            if row and row[-1].endswith(_END):
                if row == [_END]:
                    return
                raise csv.Error
            yield line, row
            line = above + reader.line_num + 1
    except csv.Error:
        cause = (
            f"a quote in this row is never closed, or a cell has over {csv.field_size_limit():,} characters"
        )
        raise InputError(cause, file, line) from None
