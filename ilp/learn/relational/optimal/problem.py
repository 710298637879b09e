"""What the searches share: the examples, the limits, the work done, and the best program so far."""

import math
import random
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial

import numpy as np

from ilp.data.bias import Direction
from ilp.data.inference.columns import distinct
from ilp.data.names import spell
from ilp.data.task import Task
from ilp.errors import IlpError
from ilp.learn.arrays import Ints, first_bits
from ilp.learn.relational.kernels.prover import DEEPEST, Prover
from ilp.learn.relational.optimal.language import Language, Rule, Symbol, learned_symbol
from ilp.learn.relational.optimal.settings import (
    DEFAULT_WORK,
    FRUITLESS_WORK,
    BetterProgram,
    LengthSearched,
    OptimalSettings,
)
from ilp.learn.relational.optimal.tester import Tester
from ilp.learn.relational.relations import Database
from ilp.learn.watch import Progress
from ilp.logic.terms import Struct, Term, arguments
lazy from ilp.learn.relational.optimal.constraints import Censor

MAX_BODY, MAX_VARS = 10, 6  # Popper's defaults
MOST_BODY, MOST_VARS, MOST_CLAUSES = 100, 60, 100  # whatever is asked for; a set of variables is one word
UNFIT = 1_000_000  # what a missed positive costs where the fit must be exact
ROOM = 400_000  # the clauses and skeletons that catalogs may keep
_CALL = 10  # the work of one inference of the engine


class OutOfWork(Exception):
    """The allowance of work is used up."""


class Problem:
    """A task made ready. In a prover's examples the negatives follow the positives."""

    def __init__(
        self,
        task: Task,
        database: Database,
        symbols: list[Symbol],
        examples: tuple[Ints, Ints],
        settings: OptimalSettings,
        on_better: Callable[[BetterProgram], None] | None,
    ) -> None:
        self.task = task
        self.database = database
        self.watch = database.watch
        self.settings = settings
        self._on_better = on_better
        self.positives, self.negatives = examples
        self.examples = np.concatenate(examples)
        self.everything = first_bits(len(self.positives))
        bias = task.bias
        self.head = learned_symbol(bias.head, 0)
        self.symbols = symbols
        self.tester = Tester(self.symbols, self.spend)
        widest = max(len(symbol.types) for symbol in [self.head, *self.symbols])
        if task.target.arity > MOST_VARS:
            raise IlpError(
                f"optimal takes a target of at most {MOST_VARS} arguments, not {spell(task.target)}"
            )
        wanted = settings.max_vars or bias.max_vars or max(MAX_VARS, widest + 1)
        self.max_vars = min(max(wanted, task.target.arity), MOST_VARS)
        self.max_body = min(settings.max_body or bias.max_body or MAX_BODY, MOST_BODY)
        self.max_clauses = min(settings.max_clauses or bias.max_clauses or 0, MOST_CLAUSES)  # 0 if not given
        # The variables of the head that a body must mention.
        loose = "non_datalog" in task.settings
        self.required = sum(
            1 << number
            for number, place in enumerate(bias.head.places)
            if not (loose and place.direction is Direction.IN)
        )
        self.noisy = False
        self.work = 0
        self.room = ROOM
        self.censor: Censor | None = None
        self._is_open_ended = settings.work is None and database.watch.left() == math.inf
        self.allowance: float = DEFAULT_WORK if self._is_open_ended else settings.work or math.inf
        self.gaps: dict[str, None] = {}  # why the search, even if it ends, will not have seen every program
        self.steps: list[BetterProgram | LengthSearched] = []
        self.adopt((), (len(self.positives), 0))
        self._inferences = database.inferences

    def sample(self, most: int) -> Problem:
        """Return the same problem for at most so many positives, and negatives, with no limit on work."""
        chance = random.Random(self.settings.seed)
        positives, negatives = (
            rows[chance.sample(range(len(rows)), min(most, len(rows)))]
            for rows in (self.positives, self.negatives)
        )
        settings = replace(self.settings, work=sys.maxsize, trace=False)
        sample = Problem(self.task, self.database, self.symbols, (positives, negatives), settings, None)
        sample.watch, sample.censor, sample.noisy = self.watch.silent(), self.censor, self.noisy
        sample.adopt((), (len(positives), 0))
        return sample

    def language(self, head: Symbol, learned: Sequence[Symbol] = (), slots: range = range(1)) -> Language:
        """Return the language of a head's clauses, which may call `learned` and have `slots` as numbers."""
        allows = partial(self.censor.allows, head, slots) if self.censor else None
        return Language(self, head, [*self.symbols, *learned], allows)

    def prover(self, most_steps: int, depths: Ints | None = None) -> Prover:
        """Return a prover for the examples."""
        depths = np.zeros(len(self.examples), np.int64) if depths is None else depths
        return Prover(self.examples, depths, self.max_vars, most_steps, self.spend)

    @cached_property
    def depths(self) -> Ints:
        """How deep each example's proof may go: in step with its size, and with the facts to walk on."""
        tables = [symbol.rows for symbol in self.symbols]
        facts = max((len(rows) for rows in tables if rows is not None and rows.shape[1] > 1), default=0)
        codes = distinct(self.examples.ravel())
        weights = np.array([_weight(self.database.engine.term(code)) for code in codes.tolist()])
        sizes: Ints = weights[np.searchsorted(codes, self.examples)].sum(axis=1)
        return np.minimum(DEEPEST, 100 + facts + sizes)

    def spend(self, work: int) -> None:
        """Count some work, and raise if the time or the allowance is used up."""
        self.work += work + _CALL * (self.database.inferences - self._inferences)
        self._inferences = self.database.inferences
        self.watch.check()
        if self.work > self.allowance:
            raise OutOfWork

    def cost(self, size: int, missed: int, negatives: int) -> int:
        """Return a program's description length; without noise, fewer errors come before any size."""
        return size + (missed + negatives) * (1 if self.noisy else UNFIT)

    def adopt(self, rules: Sequence[Rule], errors: tuple[int, int]) -> None:
        """Take as the best a program with so many missed positives and covered negatives."""
        self.best, self.best_errors = tuple(rules), errors
        self.bound = self.cost(sum(rule.size for rule in rules), *errors)  # what a program has to beat

    @property
    def fits(self) -> bool:
        """Whether the best program makes no error."""
        return not any(self.best_errors)

    def is_better(self, rules: Sequence[Rule], positives: int, negatives: int) -> bool:
        """Tell whether a program that covers these sets of examples beats the best so far."""
        missed = len(self.positives) - positives.bit_count()
        return self.cost(sum(rule.size for rule in rules), missed, negatives.bit_count()) < self.bound

    def offer(self, rules: Sequence[Rule], positives: int, negatives: int) -> None:
        """Keep such a program, if it is the best so far."""
        if not self.is_better(rules, positives, negatives):
            return
        size, covered = sum(rule.size for rule in rules), positives.bit_count()
        errors = (len(self.positives) - covered, negatives.bit_count())
        self.adopt(rules, errors)
        if self._is_open_ended and (self.fits or self.noisy):
            self.allowance = min(DEFAULT_WORK, 2 * self.work + FRUITLESS_WORK)
        self.watch.report(Progress(len(rules), covered, len(self.positives)))
        if self.settings.trace or self._on_better:
            step = BetterProgram(tuple(rule.clause() for rule in rules), size, *errors, self.work)
            self.steps.append(step)
            if self._on_better:
                self._on_better(step)


def _weight(term: Term) -> int:
    """Measure a term by its parts or, if it is a counter or a tuple of counters, by their values."""
    if isinstance(term, int):
        return min(abs(term), DEEPEST)
    parts, pending = 0, [term]
    while pending and parts < DEEPEST:
        part = pending.pop()
        parts += 1
        if isinstance(part, Struct):
            pending += part.args
    is_tuple = parts == 1 + len(arguments(term))
    return parts + is_tuple * sum(_weight(each) for each in arguments(term) if isinstance(each, int))
