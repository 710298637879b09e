"""How good a clustering is, by four criteria in a lexicographic order."""

from collections.abc import Callable, Sequence
from itertools import combinations

from ilp.learn.clustering.events import Description, Events
from ilp.learn.rules.preference import preferred, read_criteria

type Clustering = tuple[Description, ...]

CRITERIA = ("sparseness", "simplicity", "difference", "discrimination")


class Evaluation:
    """Measures clusterings of some events, and chooses between them."""

    def __init__(self, events: Events, prefer: str) -> None:
        self.events = events
        self.full = [each.full for each in events.dimensions]
        scores: dict[str, Callable[[Clustering], float]] = {
            "sparseness": lambda each: (
                -self.sparseness(each) / events.volume
            ),  # too large for a float otherwise
            "simplicity": lambda each: -self.selectors(each),
            "difference": self.difference,
            "discrimination": self.discrimination,
        }
        self._criteria = [(scores[name], tolerance) for name, tolerance in read_criteria(prefer, CRITERIA)]

    def best(self, clusterings: Sequence[Clustering]) -> Clustering:
        """Return the best, or the first of those that tie."""
        return preferred(clusterings, self._criteria, 1)[0]

    def sparseness(self, clustering: Clustering) -> int:
        """Count the points that the descriptions cover, less the events."""
        return sum(map(Events.points, clustering)) - len(self.events)

    def selectors(self, clustering: Clustering) -> int:
        """Count the tests in all the descriptions."""
        return sum(sum(map(int.__ne__, each, self.full)) for each in clustering)

    @staticmethod
    def difference(clustering: Clustering) -> int:
        """Count, over all pairs of clusters, the attributes on which the two have no value in common."""
        return sum(not a & b for pair in combinations(clustering, 2) for a, b in zip(*pair, strict=True))

    @staticmethod
    def discrimination(clustering: Clustering) -> int:
        """Count the attributes that each tell all the clusters apart."""
        return sum(
            not any(a & b for a, b in combinations(masks, 2)) for masks in zip(*clustering, strict=True)
        )
