"""Which examples does a part of a bottom clause cover?

Literals that share only variables of the head succeed or fail independently. So one more literal needs
only its own component to be proved, and what is known of a component serves every clause that has it,
whatever its seed.
"""

import numpy as np

from ilp import native
from ilp.learn.arrays import Ints, to_rows
from ilp.learn.relational.kernels.prover import Code, Prover
from ilp.learn.relational.kernels.relation import Relation
from ilp.learn.relational.progol.literal import Literal
from ilp.learn.relational.progol.sets import Sets
from ilp.learn.watch import Watch
from ilp.words import Words

MOST_STEPS = 1_000_000  # for one example; a longer proof covers nothing
MEMORY = 128 << 20  # bytes for what is known of components


class Components:
    """Proves the component that is in `focus`; row i of `examples` binds the head for example i.

    A component's record in `_known` has the set of the examples on which it was tried, the set of those that
    it covers, and its code.
    """

    def __init__(self, relations: list[Relation], examples: Ints, watch: Watch) -> None:
        self.watch = watch
        self.heads: int = examples.shape[1]
        self._examples = examples
        self._size = (len(examples) + 63) // 64
        self._code = Code(0, self.heads, relations, [])
        self._widen(self.heads + 8)
        self._linked = Words()  # a flag for each literal of the body
        self._own = Words()  # the variables that are not the head's, as the code numbers them
        self._binders = Words()  # for each of those, the goal that binds it
        self._known, self._record = Words(), 0
        self._records: dict[int, int] = {}  # by the hash of the code

    def forget(self) -> None:
        """Drop what is known, as when a relation has changed."""
        self._records.clear()
        self._known.count = 0

    def focus(self, body: tuple[Literal, ...]) -> bool:
        """Turn to a body's last literal and those linked to it; tell if it has variables of its own."""
        self._link(body)
        self._compile(body, len(body), ())
        self._recall()
        return self._own.count > 0

    def narrowed(self, sets: Sets, examples: int, most: int) -> int:
        """Add the set of those of some examples that are covered; or, if over `most` are, return -1."""
        length = sets.length(examples)
        result = sets.begin(length)
        given, kept = sets.blocks(examples), sets.blocks(result)
        tried = native.offset(self._known.at, self._record)
        covered = native.offset(tried, self._size)
        count = 0
        for block in range(length):
            count += native.popcount(given[block] & covered[block])
        for block in range(length):
            left = given[block] & ~tried[block]
            while left and count <= most:
                position = native.lowest_bit(left)
                left ^= native.bit(position)
                if self._prover.prove(64 * block + position) > 0:
                    covered[block] |= native.bit(position)
                    count += 1
                tried[block] |= native.bit(position)
            kept[block] = given[block] & covered[block]
        return sets.finish(result, count) if count <= most else -1

    def covered(self, body: tuple[Literal, ...], examples: int) -> int:
        """Return those of some examples, the bits of an `int`, that a body covers."""
        sets = Sets()
        left = sets.add(examples)
        for length in range(1, len(body) + 1):
            self.focus(body[:length])
            left = self.narrowed(sets, left, len(self._examples))
        return sets.bits(left)

    def inputs(self, body: tuple[Literal, ...], examples: int) -> Ints:
        """List an example and the values of the last literal's variables, for each proof of the others."""
        last = body[len(body) - 1]
        wanted = tuple([variable for variable in last.variables if variable >= 0])
        self._link(body)
        self._compile(body, len(body) - 1, wanted)
        columns, found, arity = Words(), Words(), self._code.arity
        for variable in wanted:
            columns.push(self._number(variable))
        for example in to_rows(examples).tolist():
            answers = self._prover.answers(example, arity)
            for answer in range(answers.count // arity):
                found.push(example)
                for k in range(columns.count):
                    found.push(answers.at[answer * arity + columns.at[k]])
        return np.frombuffer(found.view, np.int64, found.count).reshape(-1, len(wanted) + 1)

    def _link(self, body: tuple[Literal, ...]) -> None:
        """Flag the last literal, and those that variables beside the head's link to it."""
        self._linked.count = self._own.count = 0
        for _ in range(len(body)):
            self._linked.push(0)
        position = len(body) - 1
        while position >= 0:
            literal = body[position]
            if self._linked.at[position] or not (position == len(body) - 1 or self._shares(literal)):
                position -= 1
                continue
            self._linked.at[position] = 1
            for variable in literal.variables:
                self._number(variable)
            position = len(body) - 2

    def _shares(self, literal: Literal) -> bool:
        for variable in literal.variables:
            for k in range(self._own.count):
                if self._own.at[k] == variable:
                    return True
        return False

    def _number(self, variable: int) -> int:
        """Return the code's number for a variable, which is the next one if it has none yet."""
        if variable < self.heads:
            return variable
        k = 0
        while k < self._own.count and self._own.at[k] != variable:
            k += 1
        if k == self._own.count:
            self._own.push(variable)
        return self.heads + k

    def _compile(self, body: tuple[Literal, ...], length: int, wanted: tuple[int, ...]) -> None:
        """Write the flagged literals as a clause with some more arguments.

        A literal's later answers matter only if something reads what it binds.
        """
        code, binders = self._code, self._binders
        code.words.count = self._own.count = binders.count = 0
        for variable in wanted:
            if self._number(variable) == self.heads + binders.count:
                binders.push(-1)
        code.arity = self.heads + binders.count
        for position in range(length):
            if not self._linked.at[position]:
                continue
            literal = body[position]
            goal = code.add_goal(literal.relation, len(literal.variables))
            for place in range(len(literal.variables)):
                number = self._number(literal.variables[place])
                code.add_place(number, literal.codes[place] if number < 0 else 0)
                own = number - self.heads
                if own == binders.count:
                    binders.push(goal)
                elif own >= 0 and binders.at[own] != goal:
                    binders.at[own] = goal if binders.at[own] < 0 else binders.at[own]
                    code.retry(binders.at[own])
        if self.heads + binders.count > self._width:
            self._widen(2 * (self.heads + binders.count))

    def _widen(self, width: int) -> None:
        """Make a prover for clauses of so many variables."""
        depths = np.zeros(len(self._examples), np.int64)
        self._width, self._prover = width, Prover(self._examples, depths, width, MOST_STEPS, self._spend)
        self._prover.program = [self._code]

    def _spend(self, _: int) -> None:
        self.watch.check()

    def _recall(self) -> None:
        """Find the record of the code, or begin one."""
        words, known = self._code.words, self._known
        digest = 0
        for k in range(words.count):
            digest = native.mix(digest, words.at[k])
        self._record = self._records.get(digest, -1)
        if self._record >= 0 and self._is_at(self._record + 2 * self._size):
            return
        if 8 * known.count + 100 * len(self._records) > MEMORY:
            self.forget()
        self._record = known.count
        self._records[digest] = self._record
        for _ in range(2 * self._size):
            known.push(0)
        known.push(words.count)
        for k in range(words.count):
            known.push(words.at[k])

    def _is_at(self, start: int) -> bool:
        words, other = self._code.words, native.offset(self._known.at, start + 1)
        if self._known.at[start] != words.count:
            return False
        k = 0
        while k < words.count and other[k] == words.at[k]:
            k += 1
        return k == words.count
