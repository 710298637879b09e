"""Reads the `.d` files of Quinlan's FOIL 6: types, relations as lists of tuples, and test cases."""

import math
import re
from dataclasses import dataclass, field

from ilp.data.bias import Direction, Type
from ilp.data.dataset import Dataset, Example, Signature
from ilp.data.names import safe_name, spell
from ilp.data.task import MISSING
from ilp.errors import InputError
from ilp.logic.terms import Constant, Indicator, Struct

_OUTSIDE = "^"  # a value beyond the closed world
# While the text is split, each escaped delimiter stands in as a private-use character.
_DELIMITERS = "(),.;:|*\\/"
_HIDE = {character: chr(0x10FF00 + ord(character)) for character in _DELIMITERS}
_REVEAL = {ord(hidden): character for character, hidden in _HIDE.items()}

_BLANK = re.compile(r"\s*")
_TYPE = re.compile(r"([*#]?)([^:(\n]+):")
_TYPE_END = re.compile(r"\.(?!\d)")
_RELATION = re.compile(r"(\*?)([^(\n]+)\(([^)\n]*)\)([^\n]*)")
_LINE = re.compile(r"[^\n]*")
_TUPLES_END = re.compile(r"\n[ \t]*(;|\.(?!\d))[^\n]*")
_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?", re.ASCII)


def read_foil(text: str, file: str) -> Dataset:
    """Read a `.d` file. Every relation's tuples become facts, and those of a target examples too."""
    return _Reader(text, file).read()


def _name(text: str) -> str:
    """Return a name without its padding and escapes."""
    name = " ".join(text.split())
    return name if name.isascii() else name.translate(_REVEAL)


def _constant(name: str) -> Constant:
    """Return the number that is spelled just so, and otherwise an atom: `1` and `01` are two constants."""
    if name[0] in "-0123456789" and len(name) < 600 and _NUMBER.fullmatch(name):
        number = int(name) if name.lstrip("-").isdigit() else float(name)
        if repr(number) == name:
            return number
    return name


class _Values(dict[str, Constant]):
    """One type's constants by their spelling. Other spellings are worked out as they are met."""

    def __init__(self, name: str, continuous: bool) -> None:
        super().__init__({MISSING: MISSING, _OUTSIDE: _OUTSIDE})
        self.name = name
        self.continuous = continuous

    def __missing__(self, text: str) -> Constant:
        name = _name(text.strip().removesuffix("."))
        if name in self:
            self[text] = self[name]
        elif self.continuous and _NUMBER.fullmatch(name) and math.isfinite(number := float(name)):
            self[text] = int(number) if number.is_integer() and abs(number) <= 2**53 else number
        else:
            wanted = "a number, which the continuous type" if self.continuous else "a constant of the type"
            raise ValueError(f"`{name}` is not {wanted} {self.name}{' needs' * self.continuous}")
        return self[text]


@dataclass
class _Relation:
    predicate: Indicator
    types: list[_Values]
    is_target: bool
    keys: list[tuple[Direction, ...]]
    line: int
    positives: list[Constant] = field(default_factory=list)  # row after row


class _Reader:
    """Walks through the three sections, which are told apart by their first lines."""

    def __init__(self, text: str, file: str) -> None:
        if "\\" in text:
            text = re.sub(r"\\(.)", lambda escape: _HIDE.get(escape[1], escape[1]), text)
        if "|" in text:
            text = re.sub(r"\|.*", "", text)
        self.text = text.partition("\x1a")[0]
        self.file = file
        self.position = 0
        self.line = 1
        self.types: dict[str, _Values] = {}
        self.relations: dict[Indicator, _Relation] = {}
        self.data = Dataset(extensional=True)

    def read(self) -> Dataset:
        while header := self.next(_TYPE):
            self.read_type(header[1], _name(header[2]))
        if not self.types:
            raise self.error("a FOIL file starts with its types, such as `Person: ann, bob.`")
        while header := self.next(_RELATION):
            self.read_relation(header)
        if not self.relations:
            raise self.error("expected a type, or a relation such as `parent(Person, Person)`")
        while (header := self.next(_LINE)) and header[0]:
            self.read_tests(_name(header[0]))
        self.declare()
        return self.data

    def move(self, position: int) -> None:
        self.line += self.text.count("\n", self.position, position)
        self.position = position

    def next(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Skip blank lines, and then what the pattern matches."""
        if blank := _BLANK.match(self.text, self.position):
            self.move(blank.end())
        if found := pattern.match(self.text, self.position):
            self.move(found.end())
        return found

    def error(self, cause: str, line: int = 0) -> InputError:
        return InputError(cause, self.file, line or self.line)

    def read_type(self, mark: str, name: str) -> None:
        end = _TYPE_END.search(self.text, self.position)
        body = self.text[self.position : end.start()] if end else ""
        if not end or ":" in body or "(" in body:
            raise self.error(f"the type {name} does not end with a full stop")
        if name in self.types:
            raise self.error(f"the type {name} is declared twice")
        values = self.types[name] = _Values(name, continuous=body.strip() == "continuous")
        constants: list[Constant] = []
        theory: list[Constant] = []
        for text in [] if values.continuous else body.replace("\n", ",").split(","):
            text = text.strip()
            spelling = text and _name(text.removeprefix("*"))
            if spelling in ("", MISSING, _OUTSIDE):
                continue
            if spelling in values:
                raise self.error(f"the type {name} has the constant `{spelling}` twice")
            constants.append(values.setdefault(spelling, _constant(spelling)))
            if text[0] == "*":
                theory.append(constants[-1])
        self.data.declared.types[name] = Type(
            values=None if values.continuous else tuple(constants),
            constants=tuple(theory),
            ordered=False if values.continuous else {"*": True, "#": False, "": None}[mark],
            continuous=values.continuous,
        )
        self.move(end.end())

    def read_relation(self, header: re.Match[str]) -> None:
        names = [_name(text) for text in header[3].split(",")]
        if unknown := [name for name in names if name not in self.types]:
            raise self.error(f"the type `{unknown[0]}` is not declared")
        predicate = Indicator(_name(header[2]), len(names))
        if predicate in self.relations:
            raise self.error(f"the relation {spell(predicate)} is defined twice")
        keys = [self.key(text.strip(), predicate) for text in header[4].split("/") if text.strip()]
        relation = _Relation(predicate, [self.types[name] for name in names], not header[1], keys, self.line)
        self.relations[predicate] = relation
        lines, first, end = self.block(predicate)
        relation.positives = self.tuples(relation, lines, first, True)
        if end == ";":
            self.tuples(relation, *self.block(predicate)[:2], False)

    def key(self, text: str, predicate: Indicator) -> tuple[Direction, ...]:
        if len(text) != predicate.arity or text.strip("#-"):
            raise self.error(f"the key `{text}` needs a `#` or `-` for each argument of {spell(predicate)}")
        return tuple(Direction.IN if character == "#" else Direction.OUT for character in text)

    def block(self, predicate: Indicator) -> tuple[list[str], int, str]:
        """Return the lines up to the next `;` or `.`, the number of the first, and which of those it was."""
        end = _TUPLES_END.search(self.text, self.position)
        body, first = self.text[self.position : end.start() if end else None], self.line
        if (bracket := body.find("(")) >= 0:
            cause = f"the tuples of {spell(predicate)} must end with a full stop on a line of its own"
            raise self.error(cause, first + body.count("\n", 0, bracket))
        self.move(end.end() if end else len(self.text))
        return body.split("\n"), first, end[1] if end else "."

    def tuples(self, relation: _Relation, lines: list[str], first: int, label: bool) -> list[Constant]:
        """Read tuples a column at a time; those of a target, and all negative ones, are examples too."""
        numbers = [number for number, line in enumerate(lines, first) if line and not line.isspace()]
        values = self.values(relation, [lines[number - first] for number in numbers], numbers)
        arity = relation.predicate.arity
        outside = _OUTSIDE in values
        if relation.is_target or not label or outside:
            rows = [tuple(values[start : start + arity]) for start in range(0, len(values), arity)]
            kept = [(row, line) for row, line in zip(rows, numbers, strict=True) if _OUTSIDE not in row]
            values = [value for row, _ in kept for value in row]
            if relation.is_target or not label:
                name = relation.predicate.name
                self.data.examples += [
                    Example(Struct(name, row), label, self.file, line) for row, line in kept
                ]
        return values

    def values(self, relation: _Relation, lines: list[str], numbers: list[int]) -> list[Constant]:
        arity = relation.predicate.arity
        for line, number in zip(lines, numbers, strict=True):
            if line.count(",") != arity - 1:
                cause = f"{spell(relation.predicate)} has a tuple of {line.count(',') + 1} values"
                raise self.error(cause, number)
        texts = ",".join(lines).split(",") if lines else []
        values: list[Constant] = list(texts)
        for place, known in enumerate(relation.types):
            try:
                values[place::arity] = map(known.__getitem__, texts[place::arity])
            except ValueError as cause:
                row = next(row for row, text in enumerate(texts[place::arity]) if text not in known)
                raise self.error(str(cause), numbers[row]) from None
        return values

    def read_tests(self, name: str) -> None:
        relations = [relation for relation in self.relations.values() if relation.predicate.name == name]
        if not relations:
            raise self.error(f"expected a relation, or the name of one to test, but found `{name[:60]}`")
        lines, first, _ = self.block(relations[0].predicate)
        cases = [(line.rpartition(":"), number) for number, line in enumerate(lines, first) if line.strip()]
        for (_, colon, sign), number in cases:
            if not colon or sign.strip() not in ("+", "-"):
                raise self.error("a test case must end with `: +` or `: -`", number)
        texts = [parts[0] for parts, _ in cases]
        arity = texts[0].count(",") + 1 if texts else 0
        relation = self.relations.get(Indicator(name, arity), relations[0])
        values = self.values(relation, texts, [number for _, number in cases])
        for row, ((_, _, sign), number) in enumerate(cases):
            atom = Struct(name, tuple(values[row * arity : (row + 1) * arity]))
            self.data.test.append(Example(atom, "+" in sign, self.file, number))

    def declare(self) -> None:
        """Store the relations under names that are safe, and declare their modes."""
        data, declared = self.data, self.data.declared
        declared.body = []
        for relation in self.relations.values():
            predicate = safe_name(relation.predicate, data.engine, [*self.relations, *declared.body])
            if predicate != relation.predicate:
                data.renamed[relation.predicate] = predicate
            if relation.positives:
                data.engine.add_facts(predicate.name, predicate.arity, relation.positives)
            else:
                data.engine.declare_dynamic(predicate)
            if relation.is_target:
                data.targets.append(predicate)
            types = tuple(values.name for values in relation.types)
            free, bound = (Direction.OUT,) * predicate.arity, (Direction.IN,) * predicate.arity
            declared.body.append(predicate)
            declared.heads.append(Signature(predicate, types, relation.keys[0] if relation.keys else bound))
            declared.signatures += [Signature(predicate, types, key) for key in relation.keys or [free]]
        if data.renamed:
            data.examples = list(map(self.rename, data.examples))
            data.test = list(map(self.rename, data.test))
        # FOIL lets a variable of one type stand for another if the two share any constant.
        sets = {name: set(kind.values) for name, kind in declared.types.items() if kind.values}
        declared.subtypes = frozenset(
            (one, other)
            for one in sets
            for other in sets
            if one != other and not sets[one].isdisjoint(sets[other])
        )

    def rename(self, example: Example) -> Example:
        atom = example.atom
        if isinstance(atom, Struct) and (new := self.data.renamed.get(Indicator(atom.name, len(atom.args)))):
            return example._replace(atom=Struct(new.name, atom.args))
        return example
