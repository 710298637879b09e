"""The splitter of regular rows, against the `csv` module."""

import csv

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from ilp.data.tables.formats.splitting import Splitter

CELL = st.text(' "a,é\t', max_size=4)
QUOTED = CELL.map(lambda text: '"' + text.replace('"', '""') + '"')


def columns_of(lines, width):
    block = Splitter(width, ord(","))
    assert block.split(b"earlier" + b",x" * (width - 1) + b"\n")
    if not block.split("".join(lines).encode()):
        return None
    columns = []
    for place in range(width):
        indexes = np.empty(block.rows, np.int32)
        count = block.index(place, place > 0, indexes.data)
        texts = bytes(memoryview(block.texts)[: block.size]).decode().split("\0")[:-1]
        assert len(texts) == count == (len({*texts}) if place else len(lines))
        assert not block.is_stripped or texts == [each.strip() for each in texts]
        columns.append(tuple(texts[each] for each in indexes))
    return columns


@settings(max_examples=300)
@given(st.lists(st.lists(CELL | QUOTED, min_size=2, max_size=2), min_size=1, max_size=3))
def test_it_agrees_or_gives_up(rows):
    lines = [",".join(row) + "\n" for row in rows]
    if (columns := columns_of(lines, 2)) is not None:
        assert columns == list(zip(*csv.reader(lines, skipinitialspace=True), strict=True))


@given(st.lists(st.lists(QUOTED, min_size=3, max_size=3), min_size=1, max_size=30))
def test_it_takes_rows_that_are_quoted_well(rows):
    lines = [",".join(row) + "\n" for row in rows]
    assert columns_of(lines, 3) == list(zip(*csv.reader(lines), strict=True))
