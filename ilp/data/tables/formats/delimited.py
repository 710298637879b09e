"""CSV and its relatives."""

import re
from collections import Counter
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path

from ilp.data.tables.formats.bulk import gather_from
from ilp.data.tables.formats.grid import read_grid
from ilp.data.tables.formats.text import lines_of, open_text, split_rows
from ilp.data.tables.options import Reading
from ilp.data.tables.sheet import Sheet
from ilp.errors import InputError

_DELIMITERS = "\t;,|"  # in order of preference
_SAMPLE = 200  # lines


def read_delimited(path: Path, reading: Reading) -> Sheet:
    """Read a text file whose cells are set apart by one character."""
    text, notes = open_text(path, reading)
    hint = re.match(r'"?sep=([^"\n])"?\W*?\n', text)  # as Excel understands it
    above = max(reading.skip or 0, bool(hint))
    sample = list(islice(lines_of(text), above, above + _SAMPLE))
    delimiter = reading.delimiter or (hint[1] if hint else find_delimiter(sample))
    rows = split_rows(islice(lines_of(text), above, None), delimiter, str(path), above)
    sheet = read_grid(str(path), rows, reading, partial(gather_from, text, delimiter))
    sheet.delimiter = delimiter
    sheet.notes[:0] = notes
    return sheet


def find_delimiter(lines: list[str]) -> str:
    """Return the delimiter that splits the most lines alike; `csv.Sniffer` is misled by titles.

    >>> find_delimiter(["Sales, by region", "x;y", "1,5;2", "2,5;3"])
    ';'
    """
    agreeing = {delimiter: _agreeing(lines, delimiter, 2) for delimiter in _DELIMITERS}
    best = max(agreeing, key=agreeing.__getitem__)
    if not agreeing[best] and _agreeing(lines, " ", 3) == sum(bool(line.strip()) for line in lines):
        return " "
    return best if agreeing[best] else ","


def _agreeing(lines: list[str], delimiter: str, least: int) -> int:
    """Count the rows that have the commonest number of cells, if that is at least `least`."""
    widths: Counter[int] = Counter()
    with suppress(InputError):  # the sample may end inside a quote
        for _, row in split_rows(map(str.rstrip, lines) if delimiter == " " else lines, delimiter, ""):
            widths[len(row)] += len(row) >= least
    return max(widths.values(), default=0)
