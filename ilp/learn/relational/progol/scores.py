"""The evaluation functions, which say how good a clause is."""

import math
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Scores:
    """Scores of a clause with `p` positives, `n` negatives and `length` literals, its head included.

    Each is highest, for at most `p` positives, with all of them and no negative; the search relies on that.

    >>> Scores(5, 5).compression(5, 0, 4)
    2
    """

    positives: int  # of the whole task
    negatives: int
    m: float | None = None
    scale: float = 1  # how many unlabelled atoms each negative stands for, with positives only

    def compression(self, p: int, n: int, length: int) -> float:
        """Return the examples explained, less the exceptions and the body's literals."""
        return p - n - length + 1

    def coverage(self, p: int, n: int, _: int) -> float:
        """Return the positives less the negatives."""
        return p - n

    def accuracy(self, p: int, n: int, _: int) -> float:
        """Return the share of positives."""
        return p / (p + n)

    def laplace(self, p: int, n: int, _: int) -> float:
        """Return the accuracy with one more example of each kind."""
        return (p + 1) / (p + n + 2)

    def mestimate(self, p: int, n: int, _: int) -> float:
        """Return the accuracy with m more examples, in the task's proportions."""
        return self._estimate(p, n, math.sqrt(p + n) if self.m is None else self.m)

    def auto_m(self, p: int, n: int, _: int) -> float:
        """Return the m-estimate whose m is the square root of the coverage."""
        return self._estimate(p, n, math.sqrt(p + n))

    def wracc(self, p: int, n: int, _: int) -> float:
        """Return the weighted relative accuracy of Lavrač, Flach and Zupan."""
        total = self.positives + self.negatives
        return (p * self.negatives - n * self.positives) / total**2

    def user(self, p: int, n: int, length: int) -> float:
        """Return a bound on the score of a task's own `cost/3`, of which nothing is known."""
        return math.inf

    def posonly(self, p: int, n: int, length: int) -> float:
        """Return Muggleton's log posterior for each positive, which prices both generality and size."""
        return math.log(p / (p + n * self.scale)) - length / p

    def _estimate(self, p: int, n: int, m: float) -> float:
        return (p + m * self.positives / (self.positives + self.negatives)) / (p + n + m)
