"""The symbol table, which makes every constant a single cell."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from ilp import native
from ilp.engine import calculate, known, tag
from ilp.logic.terms import String, Struct, arguments, flat_key, key
from ilp.words import Words

_HASH_MASK = (1 << 31) - 1
_NUMBER_MASK = (1 << 32) - 1


class Symbols:
    """Numbers the atoms, the strings, and the numbers that fit no cell.

    A symbol lives while a cell on a machine or in the program holds it, or for good once it is pinned.
    """

    def __init__(self) -> None:
        self.values: list[Any] = []
        # A hash table of numbers under their hashes: a third of the memory of a dict, and no boxing.
        self.slots = Words(256)
        self.letters = Words(256)  # the cells of the commonest atoms of one character
        self.free = Words()
        self.pinned = Words()
        self.weight = 0  # about the bytes added since the last sweep
        self.sweep_at = 1 << 21
        for name in known.NAMES:
            self.pin(self._intern(name, tag.ATOM, 0))

    def cell(self, value: Any) -> int:
        """Return the cell of a constant."""
        if type(value) is str:
            return self._intern(value, tag.ATOM, len(value))
        if type(value) is int:
            if -tag.INT_LIMIT <= value < tag.INT_LIMIT:
                return calculate.pack_integer(value)
            return self._intern(value, tag.BIG, value.bit_length() >> 3)
        if type(value) is float:
            return calculate.pack_float(value) or self._intern(value, tag.WIDE, 0)
        if type(value) is String:
            return self.string(value.text)
        if type(value) is Fraction:
            if value.denominator == 1:
                return self.cell(value.numerator)
            bits = value.numerator.bit_length() + value.denominator.bit_length()
            return self._intern(value, tag.BIG | tag.FRACTION, bits >> 3)
        raise TypeError(f"not a Prolog constant: {value!r}")

    def string(self, text: str) -> int:
        """Return the cell of the string with some text."""
        return self._intern(text, tag.STRING, len(text))

    def letter(self, code: int) -> int:
        """Return the cell of the atom of one character."""
        if code >= self.letters.size:
            return self.cell(chr(code))
        if self.letters.at[code] == 0:
            self.letters.at[code] = self.pin(self.cell(chr(code)))
        return self.letters.at[code]

    def text(self, cell: int) -> str:
        """Return the text of an atom or a string."""
        value = self.values[(cell & tag.NAME_MASK) >> 3]
        found: str = value if type(value) is str else value.text
        return found

    def functor(self, name: str, arity: int) -> int:
        """Return the cell that heads a compound term."""
        return self.cell(name) | arity << tag.ARITY_SHIFT

    def value(self, cell: int) -> Any:
        """Return the constant that a cell stands for, or a functor's name."""
        if cell & tag.MASK == tag.INT:
            return cell >> 3
        if cell & tag.MASK == tag.FLOAT:
            return calculate.unpack_float(cell)
        if cell & tag.MASK == tag.STRING and type(self.values[cell >> 3]) is str:
            self.values[cell >> 3] = String(self.values[cell >> 3])  # most strings are never needed as terms
        return self.values[(cell & tag.NAME_MASK) >> 3]

    def has_atom(self, name: str) -> bool:
        """Tell whether an atom may occur anywhere."""
        return self.slots.at[self._find(name, _hash(name))] != 0

    def atoms(self) -> list[str]:
        """List the atoms that may occur anywhere."""
        return [value for value in self.values if type(value) is str]

    def code(self, term: Any) -> int:
        """Return a lasting number for a ground term, which for a constant is its cell."""
        return self.pin(self._intern(term, tag.STRUCT, 0) if type(term) is Struct else self.cell(term))

    def argument_codes(self, atoms: Iterable[Any]) -> list[int]:
        """Return the codes of some ground atoms' arguments, end to end."""
        return [self.code(argument) for atom in atoms for argument in arguments(atom)]

    def pin(self, cell: int) -> int:
        """Keep a cell's symbol for good."""
        if cell & tag.MASK != tag.INT and cell & tag.MASK != tag.FLOAT:
            self.pinned.at[(cell & tag.NAME_MASK) >> 3] = 1
        return cell

    def _intern(self, value: Any, bits: int, size: int) -> int:
        name = value if type(value) is str else _name(value)
        hashed = _hash(name)
        if bits == tag.STRING:
            hashed ^= 2  # which keeps a string from the atom of its text
        place = self._find(name, hashed)
        if self.slots.at[place]:
            return (self.slots.at[place] & _NUMBER_MASK) << 3 | bits
        if self.free.count:
            number = self.free.pop()
            self.values[number] = value
        else:
            number = self.pinned.count
            self.values.append(value)
            self.pinned.push(0)
        self.slots.at[place] = hashed << 32 | number
        self.weight += 100 + size
        if 3 * self.pinned.count > 2 * self.slots.size:
            self._rehash(2 * self.slots.size, None)
        return number << 3 | bits

    def _find(self, name: object, hashed: int) -> int:
        """Return the slot of a symbol, or the empty one where it would go."""
        place = self._start(hashed)
        while self.slots.at[place]:
            if self.slots.at[place] >> 32 == hashed:
                value = self.values[self.slots.at[place] & _NUMBER_MASK]
                if value is name or (value if type(value) is str else _name(value)) == name:
                    break
            place = (place + 1) & (self.slots.size - 1)
        return place

    def _start(self, hashed: int) -> int:
        return hashed >> 1 & (self.slots.size - 1)

    def _rehash(self, size: int, marks: Words | None) -> None:
        """Move to a table of a size; with marks, free the symbols that are neither marked nor pinned."""
        old = self.slots
        self.slots = Words(size)
        for position in range(old.size):
            slot = old.at[position]
            number = slot & _NUMBER_MASK
            if slot == 0:
                continue
            if marks is not None and not (marks.at[number] or self.pinned.at[number]):
                self.values[number] = None
                self.free.push(number)
                continue
            place = self._start(slot >> 32)
            while self.slots.at[place]:
                place = (place + 1) & (size - 1)
            self.slots.at[place] = slot

    def mark(self, marks: Words, words: Words, count: int) -> None:
        """Mark every symbol that any of `count` words could be the cell of."""
        for position in range(count):
            cell = words.at[position]
            number = (cell & tag.NAME_MASK) >> 3
            if cell > 0 and tag.SYMBOLS >> (cell & tag.MASK) & 1 and number < marks.size:
                marks.at[number] = 1

    def sweep(self, marks: Words, scanned: int) -> None:
        """Free the symbols that are neither marked nor pinned."""
        self._rehash(self.slots.size, marks)
        self.weight = 0
        self.sweep_at = max(
            1 << 21, 16 * (scanned + self.slots.size) + 100 * (self.pinned.count - self.free.count)
        )


def _hash(name: object) -> int:
    return native.mix(0, hash(name)) & _HASH_MASK | 1


def _name(value: Any) -> object:
    if type(value) is Struct:
        return flat_key(value)
    return value.text if type(value) is String else key(value)
