"""What a user may choose about FOIL."""

from dataclasses import dataclass
from typing import Literal

from ilp.errors import IlpError


@dataclass(frozen=True)
class FoilSettings:
    """FOIL's settings.

    `gain` says what the gain counts. "bindings" is Quinlan's search, a literal at a time. "examples" also
    looks ahead. "auto" counts examples and, on a small task, tries both and keeps the shorter description.
    """

    negation: bool = True
    constants: bool = True
    tabling: bool = True  # whether a recursion may go round cycles, in a tabled program
    gain: Literal["auto", "examples", "bindings"] = "auto"
    min_accuracy: float = 0.65  # of a clause, on the examples that it covers
    memory: int = 256 << 20  # bytes for one table of bindings
    seed: int = 0
    trace: bool = False

    def __post_init__(self) -> None:
        if self.gain not in ("auto", "examples", "bindings"):
            raise IlpError(f"gain must be auto, examples or bindings, not {self.gain!r}")
        if not 0 <= self.min_accuracy <= 1:
            raise IlpError(f"min_accuracy must lie between 0 and 1, not {self.min_accuracy}")
        if self.memory < 1 << 16:
            raise IlpError(f"memory must be at least 65536 bytes, not {self.memory}")
