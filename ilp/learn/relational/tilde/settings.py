"""What a user may choose about TILDE, and the steps that it reports."""

from dataclasses import dataclass

from ilp.data.task import Task
from ilp.errors import IlpError
from ilp.learn.relational.settings import FoilSettings
from ilp.logic.clauses import Clause
from ilp.logic.terms import Term


@dataclass(frozen=True)
class TildeSettings:
    """TILDE's settings.

    `label` is the argument, counted from 1, that holds a class or a number. 0 says that none does, and left
    open it is found from the examples.
    """

    negation: bool = True
    constants: bool = True
    label: int | None = None
    lookahead: int = 1  # literals with several answers that a test may bring along
    min_leaf: int = 2  # examples on each side of a test
    max_depth: int | None = None
    prune: bool = True
    confidence: float = 0.25  # lower prunes harder
    charge: bool = False  # whether a test must gain the bits that it takes to name it
    memory: int = FoilSettings.memory
    seed: int = 0
    trace: bool = False

    def __post_init__(self) -> None:
        for name, least in (("label", 0), ("lookahead", 0), ("min_leaf", 1), ("max_depth", 1)):
            value = getattr(self, name)
            is_open = value is None and name in ("label", "max_depth")
            if not (is_open or (isinstance(value, int) and value >= least)):
                raise IlpError(f"{name} must be a whole number, {least} or more, not {value!r}")
        if not 0 < self.confidence < 1:
            raise IlpError(f"confidence must lie between 0 and 1, not {self.confidence}")

    def of_search(self) -> FoilSettings:
        """Return the settings that say which tests there are."""
        return FoilSettings(self.negation, self.constants, memory=self.memory, seed=self.seed)


def from_files(task: Task) -> dict[str, dict[str, object]]:
    """Return the settings of Aleph's trees that we honour in a task's files, each with what it sets."""
    found: dict[str, dict[str, object]] = {}
    for name, value in task.settings.items():
        match name, value:
            case "dependent", _:
                found[name] = {"label": value}
            case "confidence", float():
                found[name] = {"confidence": value}
            case "prune_tree", "true" | "false":
                found[name] = {"prune": value == "true"}
            case "lookahead", int(literals):  # Aleph counts the test itself
                found[name] = {"lookahead": max(literals - 1, 0)}
            case ("tree_type", "classification") | ("evalfn", "entropy") | ("classes", _):
                found[name] = {}
    return found


@dataclass(frozen=True, slots=True)
class Split:
    """A row of a gain table: a test, and how many of a node's examples pass and fail it."""

    literals: tuple[Term, ...]
    yes: int
    no: int
    gain: float  # in bits, or for numbers the share of the variance that goes
    barred: str = ""  # why it may not be taken


@dataclass(frozen=True, slots=True)
class SplitStep:
    """The choice of a test for the node that `query` leads to. The first candidate is taken."""

    query: Clause
    examples: str
    candidates: tuple[Split, ...]
    considered: int


@dataclass(frozen=True, slots=True)
class CutStep:
    """A subtree that became a leaf, with the errors expected of each."""

    query: Clause
    as_leaf: float
    as_tree: float


@dataclass(frozen=True, slots=True)
class Line:
    """A node of the finished tree: its test, or at a leaf its label and examples."""

    depth: int
    branch: str  # "yes", "no", or nothing at the root
    literals: tuple[Term, ...]
    leaf: str


@dataclass(frozen=True, slots=True)
class TreeStep:
    """The finished tree, from the top down."""

    head: Term
    lines: tuple[Line, ...]
