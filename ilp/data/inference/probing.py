"""Finds the modes of a predicate that rules define, by calling it in the sandbox on known values."""

import random
from collections.abc import Iterator, Sequence
from itertools import chain, combinations, islice, product

from ilp.data.bias import Direction, Mode, Place
from ilp.data.dataset import Dataset, Signature
from ilp.data.inference.columns import Table, spread
from ilp.data.inference.domains import Domain, Typing
from ilp.engine.limits import Limits
from ilp.engine.outcome import Answers, Outcome
from ilp.logic.terms import Indicator, subterms

_CALL = Limits(inferences=300_000)
_UNTIL_FOUND = 2_000_000  # inferences for a predicate's first mode
_ONCE_FOUND = 200_000  # and for any more
_CHEAP = 10_000  # a further mode whose calls cost more is a search that a clause can do without
_CROWD = 300  # and one whose calls typically have more answers is entered by a quality, not by a thing
_ROW_COST = 100  # what collecting an answer costs, in inferences
_FIRST_ROWS = 32
_MOST_ROWS = 5000
_CALLS = 24  # for each choice of input types
_EARLY_FAULTS = 3
_MOST_CHOICES = 40
_MOST_MODES = 8  # a predicate that takes any term would otherwise have one for each choice of types

type _Inputs = tuple[tuple[int, Domain], ...]  # the bound positions, and their types


def extension(predicate: Indicator, data: Dataset) -> Table | None:
    """Return a predicate's answers, if a call with no bound argument lists them all."""
    answers = _call(data, predicate, [0] * predicate.arity)
    if answers.outcome is not Outcome.COMPLETE or not answers.rows or not all(map(all, answers.rows)):
        return None
    return Table(predicate, list(zip(*answers.rows, strict=True)), data.engine)


def _call(data: Dataset, predicate: Indicator, pattern: Sequence[int]) -> Answers:
    """Ask for a few answers first: an endless supply of ever larger terms is costly to collect."""

    def ask(most: int) -> Answers:
        answers = data.engine.answers(predicate, pattern, data.within_time(_CALL), most)
        data.check_time()
        return answers

    if all(pattern):
        return ask(1)
    answers = ask(_FIRST_ROWS)
    if answers.outcome is not Outcome.TRUNCATED or not all(map(all, answers.rows)):
        return answers
    first, last = (
        sum(1 for code in answers.rows[row] for _ in subterms(data.engine.term(code))) for row in (0, -1)
    )
    return answers if last - first >= _FIRST_ROWS // 2 else ask(_MOST_ROWS)


class Probe:
    """The trials of one signature. `run` may be repeated once other probes have found more values."""

    def __init__(self, signature: Signature, data: Dataset, typing: Typing) -> None:
        self.signature = signature
        self.data = data
        self.typing = typing
        self.found: dict[Mode, bool] = {}  # whether some call of the mode failed, too
        self.silent: list[_Inputs] = []  # inputs on which every call just failed
        self.fault = ""
        self.tried: set[_Inputs] = set()
        self.inferences = 0

    def run(self, domains: Sequence[Domain]) -> None:
        """Try the fewest inputs first; more are needed only where fewer give no ground answer."""
        samples = {domain: spread(domain.values, _CALLS) for domain in domains}
        filled = [domain for domain in domains if samples[domain]]
        for positions in self._patterns():
            if any(set(_input_positions(mode)) < set(positions) for mode in self.found):
                continue
            for types in islice(self._choices(positions, filled), _MOST_CHOICES):
                inputs = tuple(zip(positions, types, strict=True))
                if inputs not in self.tried and not self._is_done():
                    self.tried.add(inputs)
                    self._try(inputs, samples)

    def modes(self) -> list[Mode]:
        """Return the modes that work. A test that holds for all values of a type is not about that type."""
        tests = [mode for mode in self.found if len(_input_positions(mode)) == len(mode.places)]
        telling = any(self.found[mode] for mode in tests)
        if self.found:
            return [mode for mode in self.found if not (telling and mode in tests and not self.found[mode])]
        # No sample passed; the examples' own type, which is tried first, is the likeliest.
        whole = [inputs for inputs in self.silent if len(inputs) == self.signature.predicate.arity <= 2]
        return [self._mode(dict(whole[0]), whole[0])] if whole else []

    def _is_done(self) -> bool:
        budget = _ONCE_FOUND if self.found else _UNTIL_FOUND
        return len(self.found) >= _MOST_MODES or self.inferences > budget

    def _patterns(self) -> list[tuple[int, ...]]:
        everything = range(self.signature.predicate.arity)
        if self.signature.directions:
            return [tuple(i for i in everything if self.signature.directions[i] is Direction.IN)]
        if len(everything) > 4:
            return [tuple(everything[: size + 1]) for size in everything]
        return [pattern for size in everything for pattern in combinations(everything, size + 1)]

    def _choices(self, positions: Sequence[int], domains: Sequence[Domain]) -> Iterator[tuple[Domain, ...]]:
        if self.signature.types:
            chosen = tuple(self.typing.named(self.signature.types[position]) for position in positions)
            return iter([chosen] if all(domain in domains for domain in chosen) else [])
        uniform = ((domain,) * len(positions) for domain in domains)
        return chain(uniform, product(domains, repeat=len(positions)))

    def _try(self, inputs: _Inputs, samples: dict[Domain, list[int]]) -> None:
        """Call the predicate on samples of some types, and record the mode if that gives useful answers."""
        predicate = self.signature.predicate
        rows: list[tuple[int, ...]] = []
        sizes: list[int] = []  # of the calls that had answers
        faults = failures = 0
        for call, pattern in enumerate(_calls(predicate.arity, inputs, samples), 1):
            answers = _call(self.data, predicate, pattern)
            self.inferences += answers.inferences + _ROW_COST * len(answers.rows)
            if not all(map(all, answers.rows)) or (self.found and answers.inferences > _CHEAP):
                return
            sizes += [len(answers.rows)] * bool(answers.rows)
            if answers.outcome is Outcome.COMPLETE or (answers.rows and all(pattern)):
                rows += answers.rows
                failures += not answers.rows
            else:
                faults += 1
                self.fault = self.fault or answers.error or "it does not end within its budget"
            if faults == call == _EARLY_FAULTS or self.inferences > (_ONCE_FOUND if rows else _UNTIL_FOUND):
                break
        if self.found and sizes and sorted(sizes)[len(sizes) // 2] > _CROWD:
            return
        if rows and not _echoes(rows, [position for position, _ in inputs]):
            self.found[self._mode(self._types(inputs, rows), inputs)] = failures > 0
        elif failures and not rows:
            self.silent.append(inputs)

    def _types(self, inputs: _Inputs, rows: list[tuple[int, ...]]) -> dict[int, Domain]:
        """Give each output a type, and let that type have its values."""
        types = dict(inputs)
        numeric = [domain for domain in types.values() if domain.is_numeric]
        for column in Table(
            self.signature.predicate, list(zip(*rows, strict=True)), self.data.engine
        ).columns:
            if column.position in types:
                continue
            if self.signature.types:
                domain = self.typing.named(self.signature.types[column.position])
            elif column.is_numeric and len(numeric) == len(inputs) > 0 and numeric[0].measured:
                domain = numeric[0]
            else:
                domain = self.typing.place(column)
            self.typing.join(domain, column)
            types[column.position] = domain
        return types

    def _mode(self, types: dict[int, Domain], inputs: _Inputs) -> Mode:
        places = (
            Place(types[position].name, Direction.IN if position in dict(inputs) else Direction.OUT)
            for position in sorted(types)
        )
        return Mode(self.signature.predicate.name, tuple(places))


def _input_positions(mode: Mode) -> list[int]:
    return [position for position, place in enumerate(mode.places) if place.direction is Direction.IN]


def _calls(arity: int, inputs: _Inputs, samples: dict[Domain, list[int]]) -> Iterator[list[int]]:
    """Yield a call for each sample of a single input, or for some random choices of several."""
    if len(inputs) == 1:
        choices = [[code] for code in samples[inputs[0][1]]]
    else:
        chance = random.Random(0)
        choices = [[chance.choice(samples[domain]) for _, domain in inputs] for _ in range(_CALLS)]
    for codes in choices:
        given = dict(zip(dict(inputs), codes, strict=True))
        yield [given.get(position, 0) for position in range(arity)]


def _echoes(rows: Sequence[tuple[int, ...]], inputs: Sequence[int]) -> bool:
    """Tell whether an output only repeats an input, as that of `same(X, X)` does."""
    columns = list(zip(*rows, strict=True))
    outputs = [column for position, column in enumerate(columns) if position not in inputs]
    return any(columns[position] in outputs for position in inputs)
