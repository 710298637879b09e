"""The language bias of a relational task: which predicates a clause may use, and how."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum

from ilp.logic.terms import Indicator, Term

# What mode declarations can say beyond `Bias.head` and `Bias.body`.
FEATURES = (
    "structured modes",
    "negated modes",
    "head modes after the first",
    "lazy_evaluate",
    "prune/1",
    "rules for false",
)
# The predicates by which a task steers Aleph's search. The rules for `false` are kept under the other name.
PRUNE, CONSTRAINT = Indicator("prune", 1), Indicator("aleph_false", 0)
COST, REFINE = Indicator("cost", 3), Indicator("refine", 2)


class Direction(Enum):
    """How a literal may fill an argument."""

    IN = "+"  # a variable that is already bound
    OUT = "-"  # a new variable, or one that is already bound
    CONSTANT = "#"


@dataclass(frozen=True)
class Place:
    """One argument of a mode."""

    type: str
    direction: Direction


@dataclass(frozen=True)
class Mode:
    """One way to call a predicate; `recall` bounds the answers to a call, where it is declared."""

    name: str
    places: tuple[Place, ...]
    recall: int | None = None

    @property
    def indicator(self) -> Indicator:
        """The predicate that this mode is of."""
        return Indicator(self.name, len(self.places))


@dataclass(frozen=True)
class WrittenMode:
    """A `modeh` or `modeb` as it was written, with its marks, such as `+list = [-any|-list]`."""

    literal: Term
    recall: int | None
    in_head: bool
    is_negated: bool = False
    is_structured: bool = False  # a mark lies inside an argument, which no `Mode` can say


@dataclass(frozen=True)
class Type:
    """What is declared about a type; `None` leaves a choice to the learner."""

    values: tuple[Term, ...] | None = None  # every value, smallest first if the type is ordered
    constants: tuple[Term, ...] | None = None  # the values that may stand in a clause
    ordered: bool | None = None  # whether recursion may descend along it
    continuous: bool | None = None  # whether it is compared with thresholds


@dataclass(frozen=True)
class Constraints:
    """A Popper bias that says more than modes can: its text, and those statements with their lines."""

    file: str
    text: str
    statements: tuple[tuple[str, int], ...]


@dataclass(frozen=True)
class Bias:
    """The head's mode and the body's. A body mode of the target itself allows recursion."""

    head: Mode
    body: tuple[Mode, ...]
    types: Mapping[str, Type] = field(default_factory=dict)
    # (type, wider type): a variable of the first may fill a place of the second.
    subtypes: frozenset[tuple[str, str]] = frozenset()
    max_body: int | None = None
    max_vars: int | None = None
    max_clauses: int | None = None
    is_inferred: bool = (
        False  # no file gave the body's modes, so the types' constants and thresholds are free
    )
    written: tuple[
        WrittenMode, ...
    ] = ()  # those that apply to the target, in the order of its determinations
    # Aleph's `lazy_evaluate` predicates, and whether each is `positive_only`.
    lazy: Mapping[Indicator, bool] = field(default_factory=dict)
    hooks: frozenset[Indicator] = frozenset()  # those of `PRUNE` and its like that the task defines as such
    constraints: Constraints | None = None

    @property
    def features(self) -> list[str]:
        """Those of `FEATURES` that it uses."""
        used = (
            any(mode.is_structured for mode in self.written),
            any(mode.is_negated for mode in self.written),
            sum(mode.in_head for mode in self.written) > 1,
            bool(self.lazy),
            PRUNE in self.hooks,
            CONSTRAINT in self.hooks,
        )
        return [name for name, is_used in zip(FEATURES, used, strict=True) if is_used]
