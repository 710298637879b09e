"""The bindings of a clause's variables for some examples, with sets of them as the bits of an `int`."""

from __future__ import annotations

from ilp import native
from ilp.learn.arrays import Ints, first_bits, words_of
from ilp.learn.relational.kernels.relation import Relation
from ilp.words import Words

_from_bytes = int.from_bytes


class Table:
    """Rows of an example's number and a code for each variable, in the order of the examples.

    In a set of rows, a spare bit follows those of each example. So adding the set of all rows to a set
    carries into the spare bit of just those examples that have a row in it: one addition finds them all.
    """

    def __init__(self, examples: int, width: int, cells: Words) -> None:
        self.examples = examples
        self.width = width
        self.size = 0
        self.cells = cells

    def join(
        self, relation: Relation, args: tuple[int, ...], most: int, cells: Words, spare: Words
    ) -> Table | None:
        """Extend each row by a literal, in which -1 is a new variable; give up past `most` rows.

        The result is written over `cells`, and `spare` is written over too.
        """
        result = Table(self.examples, self.width + args.count(-1), cells)
        self._aim(relation, args)
        cells.count = spare.count = 0
        spare.reserve(2 * self.size)
        for row in range(self.size):
            count = max(0, self._find(relation, row))
            spare.at[2 * row], spare.at[2 * row + 1] = relation.start, count
            result.size += count
            if result.size > most:
                return None
        cells.reserve(result.size * result.width)
        done = 0
        for row in range(self.size):
            for answer in range(spare.at[2 * row + 1]):
                for column in range(self.width):
                    cells.at[done + column] = self.cells.at[row * self.width + column]
                done += self.width
                for place in range(relation.arity):
                    if relation.columns.at[place] == 0:
                        cells.at[done] = relation.cells.at[
                            spare.at[2 * row] + answer * relation.arity + place
                        ]
                        done += 1
        return result

    def has_any(self, relation: Relation, args: tuple[int, ...]) -> bool:
        """Tell whether a literal is true, or faults, in some row."""
        self._aim(relation, args)
        row = 0
        while row < self.size and self._find(relation, row) == 0:
            row += 1
        return row < self.size

    def covering(self, relation: Relation, args: tuple[int, ...]) -> int:
        """Return the set of the examples that have a row in which a literal is true."""
        self._aim(relation, args)
        bits, last = Words(self.examples // 64 + 1), -1
        for row in range(self.size):
            example = self.cells.at[row * self.width]
            if example != last and self._find(relation, row) > 0:
                bits.at[example >> 6] |= native.bit(example)
                last = example
        return _as_int(bits)

    def reached(self) -> int:
        """Return the set of the examples that have a row."""
        bits = Words(self.examples // 64 + 1)
        for row in range(self.size):
            example = self.cells.at[row * self.width]
            bits.at[example >> 6] |= native.bit(example)
        return _as_int(bits)

    def _aim(self, relation: Relation, args: tuple[int, ...]) -> None:
        """Tell a relation which column each of its places is read from; 0 leaves it free."""
        for place in range(relation.arity):
            relation.columns.at[place] = args[place] + 1
            relation.key.at[place] = 0
        relation.count = -2

    def _find(self, relation: Relation, row: int) -> int:
        """Look a row up, unless it asks just what the one before did."""
        for place in range(relation.arity):
            column = relation.columns.at[place]
            if column != 0 and relation.key.at[place] != self.cells.at[row * self.width + column]:
                relation.key.at[place] = self.cells.at[row * self.width + column]
                relation.count = -2
        if relation.count == -2:
            relation.count = relation.find()
        return relation.count

    def _asks_again(self, relation: Relation, row: int) -> bool:
        for place in range(relation.arity):
            column = relation.columns.at[place]
            if column != 0 and relation.key.at[place] != self.cells.at[row * self.width + column]:
                return False
        return True

    def passing(self, relation: Relation, args: tuple[int, ...], faults_pass: bool) -> int:
        """Return the rows in which a literal without new variables is true."""
        self._aim(relation, args)
        bits = self._no_rows()
        for row in range(self.size):
            count = self._find(relation, row)
            if count > 0 or (count < 0 and faults_pass):
                self._add(bits, row)
        return _as_int(bits)

    def labelled(self, labels: Relation, args: tuple[int, ...], count: int, spare: Words) -> list[int]:
        """Return the rows for each label of some variables' values; a tuple ends with its label, from 1."""
        self._aim(labels, (*args, -1))
        length = (self.size + self.examples) // 64 + 1
        # For each label, where its set starts; then the sets, as they are needed.
        spare.count = 0
        for _ in range(count + 1):
            spare.push(0)
        row = 0
        while row < self.size:
            answers = self._find(labels, row)
            position = row + self.cells.at[row * self.width]
            # The rows that ask the same next, within one word, are added together.
            rows, part = native.bit(position), position >> 6
            row += 1
            while row < self.size and self._asks_again(labels, row):
                position = row + self.cells.at[row * self.width]
                if position >> 6 != part:
                    break
                rows |= native.bit(position)
                row += 1
            found_labels = native.offset(labels.cells.at, labels.start + labels.arity - 1)
            for answer in range(answers):
                label = found_labels[answer * labels.arity]
                if spare.at[label] == 0:
                    spare.at[label] = spare.count
                    spare.reserve(length)
                    for at in range(spare.count, spare.count + length):
                        spare.at[at] = 0
                    spare.count += length
                spare.at[spare.at[label] + part] |= rows
        found = [0] * (count + 1)
        packed = bytes(spare.view[: spare.count])
        for label in range(count + 1):
            if spare.at[label] != 0:
                found[label] = _from_bytes(
                    packed[8 * spare.at[label] : 8 * (spare.at[label] + length)], "little"
                )
        return found

    def all_rows(self) -> int:
        """Return the set of every row."""
        bits = self._no_rows()
        for row in range(self.size):
            self._add(bits, row)
        return _as_int(bits)

    def _no_rows(self) -> Words:
        return Words((self.size + self.examples) // 64 + 1)

    def _add(self, bits: Words, row: int) -> None:
        position = row + self.cells.at[row * self.width]
        bits.at[position >> 6] |= native.bit(position)


class Layout:
    """Where the examples lie in a table's sets of rows; it outlives the table."""

    def __init__(self, table: Table) -> None:
        self.rows = table.all_rows()
        self._length = table.size + table.examples
        self.words = self._length // 64 + 1
        self._spare = first_bits(self._length) ^ self.rows
        self._count = table.examples
        self._spares = Words(table.examples)
        self._find_spares(table)

    def _find_spares(self, table: Table) -> None:
        row = 0
        for example in range(table.examples):
            while row < table.size and table.cells.at[row * table.width] == example:
                row += 1
            self._spares.at[example] = row + example

    def touched(self, rows: int) -> int:
        """Return a bit for each example that has one of these rows, good for counting and as a key."""
        return (rows + self.rows) & self._spare

    def examples(self, rows: int) -> int:
        """Return the set of the examples that have one of these rows."""
        view = memoryview(rows.to_bytes(self.words * 8, "little")).cast("q")
        return self.examples_at(native.address(view))

    def examples_at(self, rows: native.Pointer) -> int:
        """Return the set of the examples that have one of the rows in some words."""
        found = 0
        part = start = 0
        for example in range(self._count):
            stop = self._spares.at[example]
            at = start >> 6
            bits = rows[at] & -native.bit(start) if start & 63 != 63 else rows[at] & native.bit(63)
            while bits == 0 and at < stop >> 6:
                at += 1
                bits = rows[at]
            if bits != 0 and 64 * at + native.lowest_bit(bits) < stop:
                part |= native.bit(example % 62)
            if example % 62 == 61 or example == self._count - 1:
                found = part if example < 62 else found | _shifted(part, example - example % 62)
                part = 0
            start = stop + 1
        return found


def table_of(examples: Ints) -> Table:
    """Return the bindings of a head's variables: a row for each example."""
    table = Table(len(examples), examples.shape[1] + 1, Words(examples.size + len(examples)))
    view = words_of(examples)
    codes = native.address(view)
    table.size = table.examples
    for row in range(table.size):
        table.cells.push(row)
        for place in range(table.width - 1):
            table.cells.push(codes[row * (table.width - 1) + place])
    return table


def _shifted(bits: int, places: int) -> int:
    return bits << places


def _as_int(bits: Words) -> int:
    return _from_bytes(bits.view, "little")
