"""Runs candidate programs on examples as Prolog would, but on codes, with background calls remembered."""

from collections.abc import Callable

from ilp import native
from ilp.learn.arrays import Ints, words_of
from ilp.learn.relational.kernels.relation import Relation
from ilp.words import Words

FAULTS, FAILS, SUCCEEDS = -1, 0, 1
DEEPEST = 1000
_REPORT_EVERY = 20_000


class Code:
    """A clause of learned predicate number `head`. A goal is a relation, or a learned predicate's number."""

    def __init__(
        self, head: int, arity: int, goals: list[Relation | int], args: list[tuple[int, ...]]
    ) -> None:
        self.head = head
        self.arity = arity
        self.goals = goals
        self.length = len(goals)
        # Goal g's variables are `args[args[g]:args[g + 1]]`.
        self.args = Words(self.length + 1 + sum(map(len, args)))
        self.args.count = self.length + 1
        for number, variables in enumerate(args):
            self.args.at[number] = self.args.count
            for variable in variables:
                self.args.push(variable)
        self.args.at[self.length] = self.args.count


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
        self.program: list[Code] = []
        self.exhausted = False  # whether some proof was cut off that might have ended

    def prove(self, example: int) -> int:
        """Tell whether the program succeeds, fails or faults on an example."""
        for place in range(self._width):
            self._goals.at[place] = (
                self._examples[example * self._arity + place] if place < self._arity else 0
            )
        self._steps = 0
        self._deepest = self._depths[example]
        answers = self._answers[0]
        answers.count = 0
        try:
            outcome = self._call(0, self._arity, 0)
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

    def _run(self, code: Code, position: int, depth: int) -> int:
        """Run a body from one of its goals on."""
        if position == code.length:
            return self._answer(code.arity, depth)
        self._steps += 1
        if self._steps > self._most_steps:
            self.exhausted = True
            return -1
        frame = native.offset(self._frames.at, depth * self._width)
        args = native.offset(code.args.at, code.args.at[position])
        arity = code.args.at[position + 1] - code.args.at[position]
        callee = code.goals[position]
        if isinstance(callee, Relation):
            relation = callee
            for place in range(arity):
                relation.key.at[place] = frame[args[place]]
            count = relation.find()
            if count <= 0:
                return count
            return self._each(code, position, depth, relation.cells, relation.start, count)
        if depth >= self._deepest:
            return -1
        if len(self._answers) == depth + 1:
            self._answers.append(Words())
        answers = self._answers[depth + 1]
        start = answers.count
        for place in range(arity):
            self._goals.at[(depth + 1) * self._width + place] = frame[args[place]]
        outcome = self._call(callee, arity, depth + 1)
        if outcome >= 0:
            outcome = self._each(code, position, depth, answers, start, (answers.count - start) // arity)
        answers.count = start
        return outcome

    def _each(self, code: Code, position: int, depth: int, cells: Words, start: int, count: int) -> int:
        """Go on from each answer to a goal."""
        frame = native.offset(self._frames.at, depth * self._width)
        args = native.offset(code.args.at, code.args.at[position])
        arity = code.args.at[position + 1] - code.args.at[position]
        free = 0
        for place in range(arity):
            if frame[args[place]] == 0:
                free |= native.bit(place)
        for answer in range(count):
            for place in range(arity):
                frame[args[place]] = cells.at[start + answer * arity + place]
            outcome = self._run(code, position + 1, depth)
            if outcome != 0:
                return outcome
        for place in range(arity):
            if free & native.bit(place):
                frame[args[place]] = 0
        return 0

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
