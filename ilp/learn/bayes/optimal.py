"""The Bayes-optimal classifier, MAP and Gibbs (Mitchell 1997, chapter 6).

The hypotheses are those of a file, or else the version space, whose concepts are all equally probable.
"""

import random
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

import numpy as np

from ilp.data.tables.table import MISSING, Table
from ilp.data.tables.vocabulary import Vocabulary
from ilp.errors import IlpError, InputError, NothingLearned
from ilp.learn.arrays import Floats
from ilp.learn.bayes.decision import TIE, log, smoothed
from ilp.learn.bayes.given_space import read_space
from ilp.learn.bayes.steps import Belief, ChoiceStep, PosteriorStep
from ilp.learn.tabular.hypothesis import Learned, Settings, setting
from ilp.learn.version_spaces.hypothesis import Concepts
from ilp.learn.version_spaces.learner import VersionSpaceSettings, version_space
from ilp.learn.version_spaces.space import MOST_CONCEPTS, Boundaries
from ilp.learn.version_spaces.steps import QuestionStep
from ilp.learn.watch import Watch

Rule = Literal["optimal", "map", "gibbs"]


@dataclass(frozen=True, kw_only=True)
class SpaceSettings(Settings):
    """Which hypotheses there are, and how probable the rows are under each."""

    two_classes = True

    hypotheses: str | None = setting(
        None, "A Prolog file of hypothesis/2 and predicts/3; else the version space."
    )
    noise: float = setting(0.0, "With --hypotheses, the probability that a row's class is wrong.")
    positive: str | None = setting(None, "The class that the version space describes.")
    skip_clashes: bool = setting(False, "Leave out each row that would empty the version space.")
    max_boundary: int = setting(MOST_CONCEPTS, "Refuse to go on once G has more concepts than this.")

    def __post_init__(self) -> None:
        self.require("noise", 0, 1)
        if self.noise and not self.hypotheses:
            raise IlpError("noise needs hypotheses; a version space allows none, but it can skip clashes")
        if self.hypotheses and (self.positive or self.skip_clashes):
            raise IlpError("positive and skip_clashes are for the version space, not for given hypotheses")


@dataclass(frozen=True, kw_only=True)
class BayesOptimalSettings(SpaceSettings):
    """The settings of the Bayes-optimal classifier."""

    map: bool = setting(False, "Keep only the most probable hypothesis.")


def bayes_optimal(table: Table, settings: BayesOptimalSettings, watch: Watch) -> Learned:
    """Let every hypothesis vote with its posterior, or keep the most probable."""
    learn = _over_given if settings.hypotheses else _over_version_space
    return learn(table, settings, watch, "map" if settings.map else "optimal")


def gibbs(table: Table, settings: SpaceSettings, watch: Watch) -> Learned:
    """Draw one hypothesis from the posterior."""
    return (_over_given if settings.hypotheses else _over_version_space)(table, settings, watch, "gibbs")


def _over_given(table: Table, settings: SpaceSettings, watch: Watch, rule: Rule) -> Learned:
    space = read_space(Path(str(settings.hypotheses)), Vocabulary.of(table.attributes, table.target))
    answers = space.answers(table, watch)
    seen = table.take(slice(answers.shape[1]))
    for number, place in np.argwhere(answers == MISSING)[:1].tolist():
        raise InputError(
            f"{space.name(number)} gives row {seen.numbers[place]} none of the classes"
            f" {', '.join(table.target.values)}; a last clause predicts(_, _, Class) sets a default",
            space.file,
        )
    right, wrong = (answers == seen.classes) @ seen.weights, (answers != seen.classes) @ seen.weights
    slip = settings.noise / max(len(table.target.values) - 1, 1)
    logs = log(space.weights) + _log_power(1 - settings.noise, right) + _log_power(slip, wrong)
    if np.isneginf(logs.max()):
        raise NothingLearned(
            f"the rows rule out every hypothesis of {space.file}; --noise allows for mistakes"
        )
    posterior = smoothed(np.exp(logs - logs.max()), 0)
    kept = np.flatnonzero(posterior).tolist()
    choice, weights = ChoiceStep(rule, len(kept)), posterior[kept]
    if rule != "optimal":
        if rule == "gibbs":
            kept = random.Random(settings.seed).choices(kept, weights.tolist())
        else:
            kept = [int((posterior >= posterior.max() - TIE).argmax())]
        choice = replace(choice, chosen=space.name(kept[0]), posterior=float(posterior[kept[0]]))
        weights = np.ones(1)
    names = map(space.name, range(len(logs)))
    beliefs = map(Belief, names, space.weights.tolist(), wrong.tolist(), posterior.tolist())
    steps = (PosteriorStep(tuple(beliefs)), choice) if settings.trace else ()
    vote = replace(space, names=tuple(space.names[each] for each in kept), weights=weights)
    return Learned(vote, steps, "timeout" if len(seen) < len(table) else None)


def _over_version_space(table: Table, settings: SpaceSettings, watch: Watch, rule: Rule) -> Learned:
    shared = ("trace", "positive", "skip_clashes", "max_boundary")
    learned = version_space(table, VersionSpaceSettings(**{n: getattr(settings, n) for n in shared}), watch)
    concepts = learned.hypothesis
    if learned.stopped or not isinstance(concepts, Concepts):
        return learned
    size = concepts.diagram.size
    choice = ChoiceStep(rule, size)
    if rule != "optimal":
        concept = concepts.diagram.concept(
            random.Random(settings.seed).randrange(size) if rule == "gibbs" else 0
        )
        choice = ChoiceStep(rule, size, concepts.language.describe(concept), 1 / size)
        concepts = replace(concepts, boundaries=Boundaries((concept,), (concept,)))
    steps = [each for each in learned.steps if not isinstance(each, QuestionStep)]
    return Learned(concepts, (*steps, choice) if settings.trace else ())


def _log_power(chance: float, times: Floats) -> Floats:
    """Return the logarithm of `chance ** times`, where 0 ** 0 is 1."""
    return times * log(np.where(times, chance, 1.0))
