"""What makes a clause acceptable, and how far one search looks."""

from collections.abc import Callable


class Criteria:
    """A clause must `score` more than `bar`, and keep the limits, which have the names of the settings."""

    def __init__(
        self,
        *,
        score: Callable[[int, int, int], float],
        bar: float,
        positives: int,
        minpos: int,
        noise: int,
        minacc: float,
        clauselength: int,
        max_vars: int,
        nodes: int,
        is_breadth_first: bool,
    ) -> None:
        self.score, self.bar = score, bar
        self.positives = positives  # how many there are to cover
        self.minpos, self.noise, self.minacc = minpos, noise, minacc
        self.clauselength, self.max_vars, self.nodes = clauselength, max_vars, nodes
        self.is_breadth_first = is_breadth_first

    def accepts(self, positives: int, negatives: int) -> bool:
        """Tell whether a clause with this coverage may join the program."""
        return (
            positives >= self.minpos
            and negatives <= self.noise
            and positives / (positives + negatives) >= self.minacc
        )

    def objection(self, positives: int, negatives: int) -> str:
        """Say why a clause with this coverage is not accepted, if it is not."""
        if self.accepts(positives, negatives):
            return ""
        if positives < self.minpos:
            return f"fewer positives than minpos, {self.minpos}"
        if negatives > self.noise:
            return f"more negatives than noise, {self.noise}"
        return f"less accurate than minacc, {self.minacc:g}"

    def fewest(self, length: int, bar: float) -> int:
        """Return the fewest positives with which a clause of a length could score above a bar."""
        low, high = self.minpos, self.positives + 1
        while low < high:
            middle = (low + high) // 2
            if self.score(middle, 0, length) > bar:
                high = middle
            else:
                low = middle + 1
        return low
