"""Saturation: the most specific clause within the modes that entails one example (Muggleton, 1995).

The example's arguments are the first terms. Each layer calls every mode with the terms known so far at its
inputs; each answer is a literal, and its outputs are terms for the next layer. A term of one type is
always the same variable, unless variables are split: then it is also a new one each time.
"""

from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

from ilp.learn.relational.progol.literal import Literal
from ilp.learn.relational.progol.modes import CONSTANT, IN, OUT, Template
from ilp.learn.relational.progol.vocabulary import Usage, Vocabulary

MOST_LITERALS = 10_000
MOST_CALLS = 200_000


class Bottom(NamedTuple):
    """A bottom clause. Variable k is the one that first stands at the head's place k, if there is one."""

    head: Literal
    body: tuple[Literal, ...]
    inputs: tuple[int, ...]  # the head's variables that the body may use
    outputs: tuple[int, ...]  # those that it must bind
    types: tuple[str, ...]  # of each variable
    is_cut: bool  # whether it was too large to finish


def saturate(head: Template, example: Sequence[int], layers: int, vocabulary: Vocabulary) -> Bottom:
    """Return the bottom clause of an example, given as the codes at the head's places."""
    return _Saturation(vocabulary).run(head, example, layers)


class _Saturation:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.missing = vocabulary.missing
        self.codes: list[int] = []  # of each variable
        self.types: list[str] = []
        self.variables: dict[tuple[int, str], int] = {}
        self.splits = vocabulary.splits
        self.twins: dict[tuple[int, str], list[int]] = {}  # with `splits`, all the variables of each term
        self.usable: dict[str, list[int]] = {}  # by the type of the place that they may fill
        self.old: dict[str, int] = {}  # how many of those the layers before have used
        self.fresh: list[int] = []  # usable from the next layer on
        self.reached: set[int] = set()
        self.literals: dict[tuple[int, tuple[int, ...], tuple[int, ...]], Literal] = {}
        self.calls = 0

    def run(self, template: Template, example: Sequence[int], layers: int) -> Bottom:
        head = self._head(template, example)
        given = template.at(IN) or template.at(OUT)
        inputs = tuple([head.variables[k] for k in given])
        outputs = tuple([head.variables[k] for k in template.at(OUT) if head.variables[k] not in inputs])
        for variable in inputs:
            self._reach(variable)
        is_cut = False
        for layer in range(layers):
            if is_cut or (layer and not self.fresh):
                break
            self._open_layer()
            for usage in self.vocabulary.usages:
                if not layer or (usage.inputs and not usage.tests_head):
                    is_cut = is_cut or not self._apply(usage)
        # Lazy literals come last, so that their constants are chosen with the rest of the clause known.
        body = [each for each in self.literals.values() if not each.is_lazy and not _repeats(each, head)]
        body += [each for each in self.literals.values() if each.is_lazy]
        return Bottom(head, tuple(body), inputs, outputs, tuple(self.types), is_cut)

    def _head(self, template: Template, example: Sequence[int]) -> Literal:
        variables, codes = [], []
        for k, place in enumerate(template.places):
            self.codes.append(example[k])
            self.types.append(place.type)
            is_constant = place.direction is CONSTANT
            codes.append(example[k] if is_constant else 0)
            if is_constant or example[k] == self.missing or place.type in self.vocabulary.measures:
                variables.append(-1 if is_constant else k)
            else:
                first = self.variables.setdefault((example[k], place.type), k)
                # An inferred bias has `=`, so the search can choose whether two equal inputs must be equal.
                is_split = (self.splits or self.vocabulary.task.bias.is_inferred) and place.direction is IN
                variables.append(k if is_split else first)
                if variables[k] == k:
                    self.twins.setdefault((example[k], place.type), []).append(k)
        return Literal(-1, tuple(variables), tuple(codes))

    def _reach(self, variable: int) -> None:
        if variable not in self.reached and self.codes[variable] != self.missing:
            self.reached.add(variable)
            self.fresh.append(variable)

    def _open_layer(self) -> None:
        self.old = {name: len(variables) for name, variables in self.usable.items()}
        for variable in self.fresh:
            own = self.types[variable]
            for name in self.vocabulary.wider.get(own) or [own]:
                self.usable.setdefault(name, []).append(variable)
        self.fresh = []

    def _new_inputs(self, usage: Usage) -> Iterator[tuple[int, ...]]:
        """Yield the ways to fill a mode's inputs that no earlier layer had."""
        before: list[list[int]] = []
        every = [self.usable.get(name, []) for name in usage.takes]
        if not every:
            yield ()
        for k, name in enumerate(usage.takes):
            old = self.old.get(name, 0)
            if old < len(every[k]):
                yield from product(*before, every[k][old:], *every[k + 1 :])
            before.append(every[k][:old])

    def _apply(self, usage: Usage) -> bool:
        """Add a mode's literals for this layer, and tell whether there was room for them all."""
        arity, recall = len(usage.template.places), usage.template.recall or MOST_LITERALS
        relation, pattern = self.vocabulary.relations[usage.relation], [0] * arity
        is_equality = usage.tests_head and usage.template.predicate == ("=", 2)
        for inputs in self._new_inputs(usage):
            if is_equality and inputs[0] >= inputs[1]:
                continue
            self.calls += 1
            if self.calls > MOST_CALLS or len(self.literals) >= MOST_LITERALS:
                return False
            if self.calls % 256 == 0:
                self.vocabulary.database.watch.check()
            for k, place in enumerate(usage.inputs):
                pattern[place] = self.codes[inputs[k]]
            if usage.is_lazy:
                self._add(usage, inputs, [0] * arity)
            elif usage.guesses is None:
                for answer in reversed(relation.answers(pattern, recall)):  # Aleph's order
                    self._add(usage, inputs, answer)
            else:
                for guess in usage.guesses:
                    for k, place in enumerate(usage.constants):
                        pattern[place] = guess[k]
                    for answer in relation.answers(pattern, 1):
                        self._add(usage, inputs, answer)
        return True

    def _add(self, usage: Usage, inputs: tuple[int, ...], answer: list[int]) -> None:
        numbers, constants = [-1] * len(answer), [0] * len(answer)
        for place in usage.constants:
            code = constants[place] = answer[place]
            if code == self.missing or (usage.allowed and code not in usage.allowed[place]):
                return
        for k, place in enumerate(usage.inputs):
            numbers[place] = inputs[k]
        if usage.is_lazy or not self.splits:
            for place in () if usage.is_lazy else usage.outputs:
                numbers[place] = self._variable(answer[place], usage.template.places[place].type)
            self._note(usage, inputs, tuple(numbers), tuple(constants))
            return
        choices = [self._twins(answer[place], usage.template.places[place].type) for place in usage.outputs]
        for outputs in islice(product(*choices), max(0, MOST_LITERALS - len(self.literals))):
            for k, place in enumerate(usage.outputs):
                numbers[place] = outputs[k]
            self._note(usage, inputs, tuple(numbers), tuple(constants))

    def _note(
        self, usage: Usage, inputs: tuple[int, ...], variables: tuple[int, ...], codes: tuple[int, ...]
    ) -> None:
        literal = self.literals.get((usage.relation, variables, codes))
        if literal is None:
            literal = Literal(usage.relation, variables, codes)
            literal.is_lazy, literal.is_recursive = usage.is_lazy, usage.is_recursive
            self.literals[usage.relation, variables, codes] = literal
        literal.needs.append(inputs)

    def _variable(self, code: int, name: str) -> int:
        variable = self.variables.get((code, name), -1)
        if variable < 0:
            variable = len(self.codes)
            self.codes.append(code)
            self.types.append(name)
            if code != self.missing and name not in self.vocabulary.measures:
                self.variables[code, name] = variable
        self._reach(variable)
        return variable

    def _twins(self, code: int, name: str) -> list[int]:
        """Give a term one more variable, and return all that it has."""
        self.variables.pop((code, name), None)
        variables = self.twins.setdefault((code, name), [])
        if code == self.missing or name in self.vocabulary.measures:
            variables.clear()
        variables.append(self._variable(code, name))
        for variable in variables:
            self._reach(variable)
        return variables[::-1]


def _repeats(literal: Literal, head: Literal) -> bool:
    return literal.is_recursive and literal.variables == head.variables and literal.codes == head.codes
