"""Settles the type of each column of a sheet, and turns its cells into an array."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, islice
from typing import NamedTuple
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

from ilp.data.tables.dates import parse_date
from ilp.data.tables.identifiers import is_named_as_identifier
from ilp.data.tables.numbers import (
    evident_mark,
    is_ambiguous,
    looks_numeric,
    parse_number,
    parse_numbers,
    plain_numbers,
)
from ilp.data.tables.options import Reading
from ilp.data.tables.sheet import Cells, Sheet
from ilp.data.tables.table import MISSING, Attribute, Column
from ilp.data.tables.values import EXACT, SECONDS, spell_number
from ilp.errors import InputError

FEW = 20  # distinct values; so few may be codes, though they look like numbers
_SAMPLE = 100  # distinct texts
# Among numbers and dates these mean "missing". Among words they are words: NA is Namibia.
_GAPS = "NA N/A n.a. <NA> NaN NaT Null \\N #N/A #DIV/0! #VALUE! #REF! #NUM! #NAME? #NULL!".split()
_VAGUE_GAPS = "None Missing Unknown - -- \u2013 \u2014 .".split()  # these may well be classes
_FIRST_DAY, _LAST_DAY = -719_162, 2_932_897
_PADDED = re.compile(r"0[0-9]+")


class Typed(NamedTuple):
    """A column and its type."""

    attribute: Attribute
    cells: Column


class _Parsed(NamedTuple):
    numbers: NDArray[np.float64]  # for each text
    failures: int
    first_failure: str


class Typist:
    """Types the columns of one sheet, which share their decimal mark and the order of their dates."""

    def __init__(
        self, sheet: Sheet, reading: Reading, for_target: bool = False, keep_case: bool = False
    ) -> None:
        self.sheet = sheet
        self.keep_case = keep_case
        self.reading = reading
        self.blanks = frozenset(["", "?", *map(str.strip, reading.missing)])
        words = _GAPS if for_target else _GAPS + _VAGUE_GAPS
        self.gaps = self.blanks.union(words, map(str.lower, words), map(str.upper, words))

    def typed(self, column: Cells, declared: Attribute | None = None) -> Typed:
        """Read a column as it is declared, or else as what it is found to hold."""
        if declared is None:
            return self._inferred(column)
        if not declared.is_numeric:
            return self._declared_discrete(column, declared)
        if column.parts is None:
            return self._numeric(column, declared, column.cells)
        is_date = declared.kind == "date"
        parsed = self._dates(column) if is_date else self._numbers(column)
        if parsed.failures:
            cause = f"is not a {'date' if is_date else 'number'}; if it marks a gap, say so with --missing"
            raise self.sheet.cell_fault(column, parsed.first_failure, cause)
        return self._numeric(column, declared, parsed.numbers[column.cells])

    def as_trained(self, column: Cells, attribute: Attribute) -> Typed:
        """Read a column with the type that a model knows; values that it has not seen come after its own."""
        if attribute.is_numeric:
            return Typed(attribute, self.typed(column, attribute).cells)
        same = {self._meaning(value): value for value in reversed(attribute.values)}
        own = frozenset(attribute.values)
        return self._discrete(
            column, attribute, lambda text: text if text in own else same.get(self._meaning(text), text)
        )

    def as_classes(self, column: Cells, numbers: Typed) -> Typed:
        """Read a column of numbers or dates as discrete; each is spelled as its first cell has it."""
        values, firsts, codes = np.unique(numbers.cells, return_index=True, return_inverse=True)
        values = values[~np.isnan(values)]
        spelled = [spell_number(value, numbers.attribute.kind) for value in values.tolist()]
        if column.parts is not None and numbers.attribute.kind != "date":
            texts = list(chain.from_iterable(column.texts()))
            typed = [texts[code] for code in column.cells[firsts[: len(values)]].tolist()]
            spelled = [
                text.replace(",", ".") if self._mark == "," and "." not in text else text for text in typed
            ]
        codes[codes >= len(values)] = MISSING
        return Typed(_counted(Attribute(column.name, "nominal", tuple(spelled))), codes.astype(np.int32))

    def _inferred(self, column: Cells) -> Typed:
        name = column.name
        if column.parts is None:
            return self._numeric(column, Attribute(name, "real"), column.cells)
        sample = self._sample(column)
        if not sample or (
            len(sample) <= FEW and (column.holds == "text" or any(map(_PADDED.fullmatch, sample)))
        ):
            return self._discrete(column, Attribute(name))
        if 2 * sum(map(looks_numeric, sample)) > len(sample):
            declared, parsed = Attribute(name, "real"), self._numbers(column)
        elif 2 * sum(
            any(not math.isnan(parse_date(text, order)) for order in ("dmy", "mdy")) for text in sample
        ) > len(sample):
            declared, parsed = Attribute(name, "date"), self._dates(column)
        else:
            return self._discrete(column, Attribute(name), self._usual_spelling(column, sample))
        if not parsed.failures and not (all(map(str.isdigit, sample)) and np.nanmax(parsed.numbers) > EXACT):
            return self._numeric(column, declared, parsed.numbers[column.cells])
        texts, what = len(parsed.numbers), "date" if declared.kind == "date" else "number"
        # A few codes, such as 2, 3, 4 and 5more, are words. Measurements with a word among them are damaged.
        is_damaged = (
            8 * parsed.failures < texts if texts > FEW else 4 * parsed.failures < texts > len(self.sheet) / 2
        )
        if parsed.failures and is_damaged and not is_named_as_identifier(name):
            cause = f"is not a {what} like the rest; correct it, or use --missing or --type '{name}=nominal'"
            raise self.sheet.cell_fault(column, parsed.first_failure, cause)
        if parsed.failures and texts > FEW // 2:
            self.sheet.notes.append(
                f"the column {name} is nominal, since {parsed.first_failure!r} is not a {what}"
            )
        return self._discrete(column, Attribute(name))

    def _numeric(self, column: Cells, declared: Attribute, cells: Column) -> Typed:
        for marker in self.reading.missing if column.parts is None else ():
            cells = np.where(cells == parse_number(marker, "."), np.nan, cells)
        if (infinite := np.isinf(cells)).any():
            cause = f"the column {column.name} has an infinite number; --missing inf takes it as missing"
            raise self.sheet.fault(int(infinite.argmax()), cause)
        if declared.kind == "date":
            if (outside := (cells < _FIRST_DAY) | (cells >= _LAST_DAY)).any():
                cause = f"the date in {column.name} lies outside the years 1 to 9999"
                raise self.sheet.fault(int(outside.argmax()), cause)
            return Typed(declared, np.round(cells * SECONDS) / SECONDS)
        return Typed(replace(declared, kind="real" if (cells > np.floor(cells)).any() else "integer"), cells)

    def _declared_discrete(self, column: Cells, declared: Attribute) -> Typed:
        if not declared.values:
            found = self._discrete(column, declared)
            if declared.kind == "ordinal" and not all(map(looks_numeric, found.attribute.values)):
                cause = (
                    f"give the order of {column.name}, as in ordinal:{','.join(found.attribute.values[:5])}"
                )
                raise InputError(cause, self.sheet.file)
        else:
            found = self.as_trained(column, declared)
            for value in found.attribute.values[len(declared.values) :]:
                if value not in declared.nodes:
                    cause = f"is not one of its declared values, {some(declared.values)}"
                    raise self.sheet.cell_fault(column, value, cause)
        if declared.kind == "binary" and len(found.attribute.values) > 2:
            cause = f"the column {column.name} is declared binary, but has {some(found.attribute.values)}"
            raise InputError(cause, self.sheet.file)
        return Typed(_counted(found.attribute), found.cells)

    def _discrete(self, column: Cells, known: Attribute, spell: Callable[[str], str] = str) -> Typed:
        """Index a column's values: first those that are known, then the rest in order."""
        texts = [text if text in self.blanks else spell(text) for part in column.texts() for text in part]
        if not all(map(str.isascii, texts)):  # an accent may be one character or two, and looks the same
            first = {normalize("NFC", text): text for text in reversed([*known.values, *texts])}
            texts = [text if text in known.codes else first[normalize("NFC", text)] for text in texts]
        new = set(texts).difference(self.blanks, known.values)
        if not known.values and len(new) <= _SAMPLE:
            self._note_lookalikes(column.name, new)
        values = (*known.values, *(sorted(new, key=_natural) if len(new) < 10_000 else sorted(new)))
        codes = {value: code for code, value in enumerate(values)} | dict.fromkeys(self.blanks, MISSING)
        cells = np.fromiter(map(codes.__getitem__, texts), np.int32, len(texts))[column.cells]
        attribute = replace(known, values=values)
        return Typed(attribute if known.values else _counted(attribute), cells)

    def _usual_spelling(self, column: Cells, sample: Sequence[str]) -> Callable[[str], str]:
        """Make `Yes`, `yes` and `YES` one value, spelled as most rows have it; a frame's text is exact."""
        if self.keep_case or column.holds or len({*sample}) == _SAMPLE:
            return str
        texts = list(chain.from_iterable(column.texts()))
        if len({*map(str.lower, texts)}) == len({*texts}):
            return str
        rows: Counter[str] = Counter()
        for text, count in zip(texts, np.bincount(column.cells, minlength=len(texts)).tolist(), strict=True):
            rows[text] += count
        usual = {_caseless(text): text for text in sorted(rows, key=lambda text: (rows[text], text))}
        if rare := [text for text in rows if rows[text] and usual[_caseless(text)] != text]:
            self.sheet.notes.append(
                f"{rare[0]!r} in the column {column.name} is taken as {usual[_caseless(rare[0])]!r};"
                f" --type '{column.name}=nominal' keeps spellings apart"
            )
        return lambda text: usual[_caseless(text)]

    def _note_lookalikes(self, name: str, values: Iterable[str]) -> None:
        """Point out values that differ in case, width or a final dot; they may be one value, or two."""
        seen: dict[str, str] = {}
        for value in sorted(values):
            twin = seen.setdefault(normalize("NFKC", value).casefold().rstrip("."), value)
            if twin != value and len(value) > 1:
                self.sheet.notes.append(
                    f"{twin!r} and {value!r} in the column {name} are taken as two values"
                )
                return

    def _meaning(self, text: str) -> object:
        """Return what is the same for `1` and `1.0`, or `TRUE` and `true`, which other programs exchange."""
        if _PADDED.match(text) or not re.fullmatch(r"-?[0-9]{1,15}([.,][0-9]+)?", text):
            return _caseless(text)
        return float(text.replace(",", "."))

    def _sample(self, column: Cells) -> list[str]:
        return list(islice(self._filled(column), _SAMPLE))

    def _filled(self, column: Cells) -> Iterator[str]:
        return (text for part in column.as_text().parts or () for text in part if text not in self.gaps)

    def _parsed(
        self, column: Cells, parse: Callable[[list[str]], NDArray[np.float64]], mark: str | None = None
    ) -> _Parsed:
        """Given a decimal mark, `parse` gets only the texts that are not plain numbers."""
        parts, failures = [], dict[str, None]()
        for part in column.as_text().parts or ():
            numbers = plain_numbers(part, mark) if mark else np.full(len(part), np.nan)
            if len(odd := np.flatnonzero(np.isnan(numbers))):
                texts = np.array(list(part), object)[odd]
                filled = ~np.fromiter(map(self.gaps.__contains__, texts), np.bool_, len(texts))
                numbers[odd[filled]] = parse(texts[filled].tolist())
                failures.update(dict.fromkeys(texts[filled & np.isnan(numbers[odd])].tolist()))
            parts.append(numbers)
        return _Parsed(np.concatenate(parts), len(failures), next(iter(failures), ""))

    @cached_property
    def _mark(self) -> str | None:
        """The table's decimal mark, if it is given or some number shows it."""
        samples = (self._sample(column) for column in self.sheet.columns if column.parts is not None)
        return self.reading.decimal or evident_mark(
            text for sample in samples if all(map(looks_numeric, sample)) for text in sample
        )

    def _numbers(self, column: Cells) -> _Parsed:
        sample = self._sample(column)
        mark = self.reading.decimal or evident_mark(sample)
        if mark is None and not column.has_any(",."):
            mark = "."
        mark = mark or evident_mark(self._filled(column)) or self._mark or self._likely_mark(column)
        may_be_gaps = any(map(looks_numeric, self.blanks))  # such as -999
        return self._parsed(column, lambda texts: parse_numbers(texts, mark), None if may_be_gaps else mark)

    def _likely_mark(self, column: Cells) -> str:
        """Choose the mark of numbers such as 1,250 by the delimiter, or refuse where that says nothing."""
        unclear = next(filter(is_ambiguous, self._filled(column)), None)
        if unclear is None:
            return (
                ","
                if 2 * sum("," in text for text in self._sample(column)) > len(self._sample(column))
                else "."
            )
        if self.sheet.delimiter == "," or ("." in unclear and self.sheet.delimiter != ";"):
            return "."
        if self.sheet.delimiter == ";" and "," in unclear:
            return ","
        raise self.sheet.cell_fault(
            column, unclear, "may have decimals or thousands; name the mark with --decimal"
        )

    def _dates(self, column: Cells) -> _Parsed:
        def parsed(order: str) -> _Parsed:
            return self._parsed(column, lambda texts: np.array([parse_date(text, order) for text in texts]))

        if self.reading.dates or all(text[:4].isdigit() for text in self._filled(column)):
            return parsed(self.reading.dates or "dmy")
        first, second = parsed("dmy"), parsed("mdy")
        if first.failures or second.failures:
            return min(first, second, key=lambda each: each.failures)
        for text in self._filled(column):
            if parse_date(text, "dmy") != parse_date(text, "mdy"):
                cause = "may have the day or the month first; say which with --dates dmy or --dates mdy"
                raise self.sheet.cell_fault(column, text, cause)
        return first


def some(names: Sequence[str], most: int = 12) -> str:
    """List some names for a message."""
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")


def _caseless(text: str) -> str:
    """Put a word in lower case, but not a code in which case matters, such as `Aa`, `mM` or `AaBb`."""
    lower = text.lower()
    is_word = len({*filter(str.isalpha, lower)}) > 2 or lower == "no"
    return lower if is_word and text in (text.upper(), text.title(), text.capitalize()) else text


def _counted(attribute: Attribute) -> Attribute:
    return (
        replace(attribute, kind="binary")
        if attribute.kind == "nominal" and len(attribute.values) == 2
        else attribute
    )


def _natural(text: str) -> tuple[float, str]:
    """Sort numbers by size, and words after them."""
    number = parse_number(text, ".")
    return math.inf if math.isnan(number) else number, text
