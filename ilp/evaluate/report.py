"""The result of an evaluation."""

from dataclasses import asdict, dataclass
from typing import Literal

from ilp.display import Displayed
from ilp.evaluate.scores import CONFIDENCE, Score


@dataclass(frozen=True)
class Evaluation(Displayed):
    """How some methods did on the same splits of the same examples; `evaluation["c45"]` is one's score."""

    target: str
    design: Literal["cross-validation", "bootstrap", "test set"]
    runs: int  # folds, or samples
    examples: int  # that were tested
    group: str | None
    seed: int
    classes: tuple[object, ...]  # in the order of the confusion matrices; none, if the target is a number
    scores: tuple[Score, ...]

    def __getitem__(self, method: str) -> Score:
        return {each.method: each for each in self.scores}[method]

    def summary(self) -> dict[str, object]:
        """Return it as plain data, for JSON."""
        return {**asdict(self), "confidence": CONFIDENCE}
