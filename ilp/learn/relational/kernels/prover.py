"""Runs candidate programs on examples as Prolog would, but on codes, with background calls remembered."""

from collections.abc import Callable, Sequence

from ilp import native
from ilp.learn.arrays import Ints, words_of
from ilp.learn.relational.kernels.relation import Relation
from ilp.words import Words

FAULTS, FAILS, SUCCEEDS = -1, 0, 1
DEEPEST = 1000
_REPORT_EVERY = 20_000
_POLL = 0xFFF  # a long proof reports whenever its steps have none of these bits
_CALLEE, _ARITY, _IS_RETRIED, _PLACES = 0, 1, 2, 3  # the words of a goal


class Code:
    """A clause of learned predicate number `head`. A callee is a relation, or a learned predicate's number.

    Its variables are numbered, the head's first. Goal g calls `callees[g]` with the variables `args[g]`; more
    can be added a place at a time.
    """

    def __init__(
        self, head: int, arity: int, callees: Sequence[Relation | int], args: list[tuple[int, ...]]
    ) -> None:
        self.head = head
        self.arity = arity
        self.callees = callees
        # For each goal: its callee, its arity, whether it is retried, and each place's variable and code.
        self.words = Words(_PLACES * len(args) + 2 * sum(map(len, args)))
        for number, variables in enumerate(args):
            self.retry(self.add_goal(number, len(variables)))
            for variable in variables:
                self.add_place(variable, 0)

    def add_goal(self, callee: int, arity: int) -> int:
        """Start a goal of which only the first answer is taken, and return where it lies."""
        self.words.push(callee)
        self.words.push(arity)
        self.words.push(0)
        return self.words.count - _PLACES

    def add_place(self, variable: int, code: int) -> None:
        """Give the last goal its next argument: a constant, or else, if its code is 0, a variable."""
        self.words.push(variable)
        self.words.push(code)

    def retry(self, goal: int) -> None:
        """Let a goal's later answers be tried too."""
        self.words.at[goal + _IS_RETRIED] = 1


class Prover:
    """Proves rows of `examples` from a `program`.

    A proof faults if a background call does, if a goal repeats an ancestor, or past the example's depth or
    `most_steps`. `spend` hears of the steps taken, and may raise to stop the work.
    """

    def __init__(
        self, examples: Ints, depths: Ints, width: int, most_steps: int, spend: Callable[[int], None]
    ) -> None:
        self._views = (words_of(examples), words_of(depths))
        self._examples = native.address(self._views[0])
        self._depths = native.address(self._views[1])
        self._arity = examples.shape[1]
        self._width = width + 1
        self._most_steps = most_steps
        self._spend = spend
        self._unreported = 0
        self._goals = Words((DEEPEST + 2) * self._width)  # at each depth: arguments, and the predicate
        self._frames = Words((DEEPEST + 2) * self._width)
        self._answers = [Words()]
        self._free = Words()  # a stack of the places that the goals under way have bound
        self.program: list[Code] = []
        self.exhausted = False  # whether some proof was cut off that might have ended

    def prove(self, example: int) -> int:
        """Tell whether the program succeeds, fails or faults on an example."""
        return self._prove(example, self._arity)

    def answers(self, example: int, arity: int) -> Words:
        """Return the answers, end to end, to an example with further arguments that are free."""
        self._prove(example, arity)
        return self._answers[0]

    def _prove(self, example: int, arity: int) -> int:
        for place in range(self._width):
            self._goals.at[place] = (
                self._examples[example * self._arity + place] if place < self._arity else 0
            )
        self._steps = self._free.count = 0
        self._deepest = self._depths[example]
        answers = self._answers[0]
        answers.count = 0
        try:
            outcome = self._call(0, arity, 0)
        except RecursionError:
            outcome, self.exhausted = FAULTS, True
        self._unreported += self._steps + 1
        if self._unreported > _REPORT_EVERY:
            self._spend(4 * self._unreported)
            self._unreported = 0
        return outcome

    def first_not_failing(self, start: int, stop: int) -> int:
        """Return the first of a range of examples that succeeds or faults, or -1."""
        for example in range(start, stop):
            if self.prove(example) != 0:
                return example
        return -1

    def covered(self, start: int, stop: int) -> int | None:
        """Return the set that succeeds of a range of examples, from its start; None if any faults."""
        bits = Words((stop - start) // 64 + 1)
        for example in range(stop - start):
            outcome = self.prove(start + example)
            if outcome < 0:
                return None
            if outcome > 0:
                bits.at[example >> 6] |= native.bit(example)
        return int.from_bytes(bits.view, "little")

    def helpful(self, slot: int, codes: list[Code], examples: list[int]) -> list[int]:
        """Return the positions of the clauses that, in a slot of the program, prove one of the examples."""
        found = []
        for position in range(len(codes)):
            self.program[slot] = codes[position]
            for example in examples:
                outcome = self.prove(example)
                if outcome > 0:
                    found.append(position)
                if outcome != 0:
                    break
        return found

    def _call(self, predicate: int, arity: int, depth: int) -> int:
        """Push the answers to the goal at a depth; a ground goal stops at its first, and succeeds."""
        goal = native.offset(self._goals.at, depth * self._width)
        frame = native.offset(self._frames.at, depth * self._width)
        goal[self._width - 1] = predicate
        if depth > 0 and (self._repeats(depth, depth - 1, arity) or self._repeats(depth, depth // 2, arity)):
            return -1
        for code in self.program:
            if code.head == predicate:
                for variable in range(self._width):
                    frame[variable] = goal[variable] if variable < arity else 0
                outcome = self._run(code, 0, depth)
                if outcome != 0:
                    return outcome
        return 0

    def _repeats(self, depth: int, earlier: int, arity: int) -> bool:
        goal = native.offset(self._goals.at, depth * self._width)
        ancestor = native.offset(self._goals.at, earlier * self._width)
        for place in range(arity):
            if goal[place] != ancestor[place]:
                return False
        return goal[self._width - 1] == ancestor[self._width - 1]

    def _run(self, code: Code, at: int, depth: int) -> int:
        """Run a body from the goal that lies `at` a place in its words."""
        if at == code.words.count:
            return self._answer(code.arity, depth)
        self._steps += 1
        if self._steps > self._most_steps:
            self.exhausted = True
            return -1
        if self._steps & _POLL == 0:
            self._spend(0)
        arity, callee = code.words.at[at + _ARITY], code.callees[code.words.at[at + _CALLEE]]
        if isinstance(callee, Relation):
            relation = callee
            self._fill(relation.key.at, code, at, depth)
            count = relation.find()
            found = count if count >= 0 else relation.before_fault
            outcome = self._each(code, at, depth, relation.cells, relation.start, found) if found else 0
            return -1 if outcome == 0 and count < 0 else outcome
        if depth >= self._deepest:
            return -1
        if len(self._answers) == depth + 1:
            self._answers.append(Words())
        answers = self._answers[depth + 1]
        start = answers.count
        self._fill(native.offset(self._goals.at, (depth + 1) * self._width), code, at, depth)
        outcome = self._call(callee, arity, depth + 1)
        if outcome >= 0:
            outcome = self._each(code, at, depth, answers, start, (answers.count - start) // arity)
        answers.count = start
        return outcome

    def _fill(self, key: native.Pointer, code: Code, at: int, depth: int) -> None:
        """Write a goal's arguments, with 0 for those that are free."""
        frame = native.offset(self._frames.at, depth * self._width)
        places = native.offset(code.words.at, at + _PLACES)
        for place in range(code.words.at[at + _ARITY]):
            key[place] = places[2 * place + 1] or frame[places[2 * place]]

    def _each(self, code: Code, at: int, depth: int, cells: Words, start: int, count: int) -> int:
        """Go on from each answer to a goal."""
        frame = native.offset(self._frames.at, depth * self._width)
        places = native.offset(code.words.at, at + _PLACES)
        arity, first = code.words.at[at + _ARITY], self._free.count
        for place in range(arity):
            if places[2 * place + 1] == 0 and frame[places[2 * place]] == 0:
                self._free.push(place)
        last, outcome = self._free.count, 0
        for answer in range(count):
            row, free = native.offset(cells.at, start + answer * arity), self._free.at
            for k in range(first, last):
                frame[places[2 * free[k]]] = row[free[k]]
            k = first  # a variable may stand at two of the places
            while k < last and frame[places[2 * free[k]]] == row[free[k]]:
                k += 1
            if k == last:
                outcome = self._run(code, at + _PLACES + 2 * arity, depth)
                if outcome != 0 or not code.words.at[at + _IS_RETRIED]:
                    break
        for k in range(first, last):
            frame[places[2 * self._free.at[k]]] = 0
        self._free.count = first
        return outcome

    def _answer(self, arity: int, depth: int) -> int:
        answers = self._answers[depth]
        self._steps += 1
        outcome = 1
        for place in range(arity):
            value = self._frames.at[depth * self._width + place]
            if value == 0:
                return -1
            answers.push(value)
            if self._goals.at[depth * self._width + place] == 0:
                outcome = 0
        return outcome
