"""What a learner of tables is given and what it returns."""

from __future__ import annotations  # or making a class would import the types of its fields

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple

from ilp.errors import IlpError
from ilp.logic.terms import indicator
lazy from ilp.data.tables.table import Table
lazy from ilp.data.tables.vocabulary import Vocabulary
lazy from ilp.learn.arrays import Floats, Ints
lazy from ilp.learn.watch import Stop, Watch
lazy from ilp.logic.clauses import Clause

FILE_SETTINGS = ("adapt", "hypotheses", "network")  # each names a file to read


class Program(NamedTuple):
    """A hypothesis as clauses. Its variables keep their names when it is written."""

    main: Sequence[Clause]  # `target(Row, Class)`
    rules: Sequence[Clause]  # the clauses of `<target>_rule`, the default included
    support: Sequence[Clause] = ()  # whatever else they call

    @staticmethod
    def of(clauses: Sequence[Clause], words: Vocabulary) -> Program:
        """Sort clauses by the predicate that they define."""
        parts: dict[object, list[Clause]] = {(words.target_predicate, 2): [], (words.helper("rule"), 2): []}
        support: list[Clause] = []
        for clause in clauses:
            parts.get(indicator(clause.head), support).append(clause)
        main, rules = parts.values()
        return Program(main, rules, support)


class Hypothesis(ABC):
    """An immutable classifier that can be run a column at a time, and written as clauses that do the same.

    The tables that it is given have the training table's attributes. Values that training never saw come
    after the others in `Attribute.values`.
    """

    @abstractmethod
    def program(self, words: Vocabulary) -> Program:
        """Return its clauses."""

    @abstractmethod
    def predict(self, table: Table) -> Ints:
        """Return each row's class, or its number if the target is numeric."""

    @abstractmethod
    def probabilities(self, table: Table) -> Floats:
        """Return each row's probability of each class; the first highest is the predicted class."""

    @abstractmethod
    def fired(self, table: Table) -> Ints:
        """Return, for each row, which of the program's rules did most to decide it; -1 for none."""

    def coverage(self, table: Table) -> list[Ints] | None:
        """Return the rows on which each rule has a say, unless they are just those that it `fired` on."""
        return None

    def assess(self, table: Table) -> tuple[Ints, list[Ints] | None]:
        """Return `predict` and `coverage`, which some hypotheses can work out at one go."""
        return self.predict(table), self.coverage(table)

    def labels(self) -> Sequence[int] | None:
        """Return each rule's class, unless it is just what is predicted for that rule's rows."""
        return None

    def comments(self) -> Sequence[str] | None:
        """Return the comment on each rule, unless it is just the count of that rule's rows."""
        return None

    def size(self, words: Vocabulary) -> int:
        """Return how many rules it has, the default included."""
        return len(self.program(words).rules)

    def finished(self, table: Table) -> Hypothesis:
        """Return it as it is to be kept, given its training rows; it must predict these as before."""
        return self


class Learned(NamedTuple):
    """A hypothesis, the steps that led to it if a trace was asked for, and what cut the search short."""

    hypothesis: Hypothesis
    steps: tuple[object, ...] = ()
    stopped: Stop | None = None


type TableLearner = Callable[[Table, Any, Watch], Learned]


def setting[T](default: T, meaning: str) -> T:
    """Declare a field of a method's settings, with the help of its command-line option."""
    return field(default=default, metadata={"help": meaning})


@dataclass(frozen=True, kw_only=True)
class Settings:
    """What every method takes. A field is a bool, int, float, str or `Literal`, or one of these or None."""

    two_classes: ClassVar[bool] = False  # whether the method only tells one class from the rest

    seed: int = 0
    trace: bool = False

    def require(self, name: str, least: float, most: float = float("inf")) -> None:
        """Refuse a number outside its range; None stands for no limit, and is let through."""
        value = getattr(self, name)
        if value is not None and not least <= value <= most:
            bounds = f"be at least {least}" if most == float("inf") else f"lie between {least} and {most}"
            raise IlpError(f"{name} must {bounds}, not {value}")
