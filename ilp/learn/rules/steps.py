"""What the rule learners record of their search."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Rated:
    """A complex in a beam: it covers `hits` of its class, `label`, and `misses` of others."""

    conditions: str
    label: str
    hits: float
    misses: float
    quality: float
    likelihood_ratio: float


@dataclass(frozen=True)
class BeamStep:
    """One search for the best complex: the beam after each round of specialising, and the winner, if any."""

    label: str | None  # the class sought; None for any
    measure: str
    critical: float  # the likelihood ratio that is significant
    left: float  # the weight of the rows still to be covered
    beams: tuple[tuple[Rated, ...], ...]
    chosen: Rated | None


@dataclass(frozen=True)
class Member:
    """A complex in a star: the weight of its new positives, of all its positives, and of its negatives."""

    conditions: str
    new: float
    total: float
    negatives: float
    barred: str = ""  # why no rule may be made of it


@dataclass(frozen=True)
class StarStep:
    """A seed's star, best first, and the rule made of it, if any."""

    label: str
    seed: int  # its row's number in the source
    star: tuple[Member, ...]
    chosen: str | None


@dataclass(frozen=True)
class StageStep:
    """A stage of the automatic recipe, and the list that it ended with."""

    stage: str
    rules: int
    conditions: int
    errors: float  # the weight of the rows that it gets wrong,
    weight: float  # out of this
    barred: tuple[
        tuple[str, str, str], ...
    ] = ()  # some rules that would have paid: conditions, class and why
