"""FOIL's inner loop: add the literal with the highest gain until no negative is left."""

import math
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from ilp.learn.arrays import to_bits, to_rows
from ilp.learn.measures import subset_bits
from ilp.learn.relational.bars import why_barred
from ilp.learn.relational.draft import Feature, assemble, is_linked, length
from ilp.learn.relational.search import LITERAL, Noisy
from ilp.learn.relational.stage import Stage
from ilp.learn.relational.tracing import record
from ilp.logic.terms import Struct

MOST_DEAD_ENDS = 3  # steps at which no literal gains, in one clause
MOST_BARRED = 30  # candidates passed over, at one step
MOST_FLUKES = 2  # in one clause; any more speak of noise
WELL_FOUNDED = 50  # positives, among which a true literal should stand out
MOST_CHAINS = 200  # candidates looked through for one that joins the arguments
FEW_EXAMPLES = 1_000  # a smaller task gets the allowance of bits that one of this size would
LEAST_GAIN = 1e-9


class Choice(NamedTuple):
    """A feature that could be added, the rows that pass it, and why it would be."""

    feature: Feature
    passing: int
    reason: str = "highest gain"
    is_fluke: bool = False  # whether, among so many candidates, luck could explain its gain


def grow(stage: Stage, total: int) -> Stage:
    """Specialise a clause until it covers no negative, or nothing more is worth its length."""
    dead_ends = flukes = 0
    most_dead_ends = 1 if stage.search.tactics.sceptical else MOST_DEAD_ENDS
    while stage.examples()[1]:
        choice = next(_gainful(stage), None)
        if (
            (choice is None or choice.is_fluke)
            and not (flukes or dead_ends)
            and _deserves_a_second_look(stage)
        ):
            stage = stage.afresh(further=1)
            choice = next(_gainful(stage), None)
        if choice is None and not _is_accurate(stage) and dead_ends < most_dead_ends:
            dead_ends += 1
            if stage.closed and not stage.search.tactics.afresh:
                stage = stage.afresh()
            choice = next(chain(_gainful(stage), _head_constants(stage), _weak(stage)), None)
        if choice is None:
            return record(stage, None, "no literal gains")
        if _is_too_long(stage, choice, total):
            return record(stage, None, "the clause would take more bits than the positives that it covers")
        if choice.is_fluke and stage.examples()[0] >= WELL_FOUNDED:
            flukes += 1
            if flukes > MOST_FLUKES:
                raise Noisy
        stage = taken(stage, choice)
    return stage


def starts(first: Stage, total: int) -> list[Stage]:
    """Return the stages to grow clauses from: one for each first literal that is tried."""
    breadth = first.search.tactics.breadth
    if first.search.tactics.linking:
        return [taken(first, choice) for choice in islice(_links(first), breadth)] or [first]
    if breadth == 1:
        return [first]
    # Where examples are sparse, a recursive call proves more than its gain shows, so it always gets a turn.
    recursive = islice(
        _gainful(first, only_recursive=True), 2 if first.search.program and first.search.recursion else 0
    )
    choices = [*islice(_gainful(first), breadth), *recursive, *_head_constants(first)]
    return [taken(first, choice) for choice in choices if not _is_too_long(first, choice, total)] or [first]


def exact_starts(first: Stage) -> list[Stage]:
    """Return the stages after the best first literals, not negated, that leave no negative."""
    negatives = first.live & ~first.menu.positive
    choices = (each for each in _gainful(first) if not (each.passing & negatives or each.feature.negated))
    return [taken(first, choice) for choice in islice(choices, 2)]


def starts_apart(first: Stage, most: int) -> list[Choice]:
    """Return first literals for several clauses: each is the best for the examples that fail those before.

    The list ends at a recursive one, since what that covers depends on the other clauses.
    """
    choices: list[Choice] = []
    while len(choices) < most and all(first.examples()) and (choice := next(_gainful(first), None)):
        if choice.is_fluke or any(goal.name == first.search.head.name for goal in choice.feature.goals):
            break
        reason = "highest gain on the examples that other clauses do not start from"
        choices.append(choice._replace(reason=reason) if choices else choice)
        first = first._replace(live=first.live & ~choice.passing)
    return choices


def taken(stage: Stage, choice: Choice) -> Stage:
    """Return the stage that a choice leads to."""
    return record(stage, choice.feature, choice.reason).after(choice.feature, choice.passing)


def _gainful(stage: Stage, only_recursive: bool = False) -> Iterator[Choice]:
    """Yield the candidates that gain and are not barred, best first; of equals, the one listed first."""
    scores = stage.menu.score(stage.live)
    merit = scores.merit * stage.menu.recursive() if only_recursive else scores.merit
    for _ in range(min(MOST_BARRED, len(merit))):
        best = int(merit.argmax())
        if merit[best] <= LEAST_GAIN:
            return
        merit[best] = 0
        part = int(scores.kept[best]), int(scores.negatives[best])
        is_fluke = stage.search.minds_noise and stage.menu.is_luck(part, stage.examples())
        if is_fluke and stage.search.tactics.sceptical:
            continue
        choice = Choice(*stage.menu.feature(best, stage.live), is_fluke=is_fluke)
        is_chance = stage.search.presuming and _may_be_chance(stage, choice, scores.gain[best])
        if not is_chance and not why_barred(stage, choice.feature):
            yield choice


def _links(first: Stage) -> Iterator[Choice]:
    """Yield the chains of literals that gain and join the head's arguments, best first."""
    merit = first.menu.score(first.live).merit
    best = np.argsort(-merit, kind="stable")[:MOST_CHAINS]
    for number in best[merit[best] > LEAST_GAIN].tolist():
        choice = Choice(*first.menu.feature(number, first.live), "it joins the head's arguments")
        if is_linked(assemble(first.search, [choice.feature])) and not why_barred(first, choice.feature):
            yield choice


def _head_constants(stage: Stage) -> Iterator[Choice]:
    """Fix a head argument at its commonest constant. For a class, that gains only with the next test."""
    bindings, search = stage.menu.bindings, stage.search
    rows = to_rows(stage.live & stage.menu.positive)
    for number in bindings.real:
        variable, values = bindings.columns[number].variable, bindings.table.column(number)
        constants, _ = search.language.uses(variable.name, bindings.table, number)
        if constants is None or variable not in search.variables:
            continue
        found = constants.probe(values[:, None])
        commonest = int(np.bincount(found[rows] + 1, minlength=2)[1:].argmax())
        passing = to_bits(found == commonest)
        if passing & stage.live & stage.menu.positive and stage.live & ~passing:
            goal = Struct("=", (variable, search.language.constant(variable.name, commonest)))
            yield Choice(Feature((goal,)), passing, "the commonest constant of an argument")


def _weak(stage: Stage) -> Iterator[Choice]:
    """Yield literals that only bring new variables: those first that keep most, and go furthest."""
    bindings = stage.menu.bindings
    for opening in sorted(
        bindings.openings, key=lambda each: (-each.positives, -max(each.inputs), each.size)
    ):
        feature = Feature((bindings.literal(opening.pattern, opening.inputs),), opens=True)
        passing = to_bits(bindings.matches(opening) >= 0)
        if passing & stage.live & stage.menu.positive and not why_barred(stage, feature):
            yield Choice(feature, passing, "no literal gains; this one brings new variables")


def _deserves_a_second_look(stage: Stage) -> bool:
    """Tell whether what looks like noise may be a test that lies further ahead."""
    return stage.search.minds_noise and bool(stage.features) and stage.examples()[0] >= WELL_FOUNDED


def _is_accurate(stage: Stage) -> bool:
    """Tell whether a clause would be accepted as it stands."""
    positives, negatives = stage.examples()
    if stage.search.presuming:
        return bool(stage.features)
    return positives >= stage.search.settings.min_accuracy * (positives + negatives)


def _is_too_long(stage: Stage, choice: Choice, total: int) -> bool:
    """Quinlan's stop: a clause may not take more bits than a list of the positives that it covers."""
    positives, _ = stage.menu.examples(stage.live & choice.passing)
    literals = length(stage.search, (*stage.features, choice.feature)) / LITERAL
    # The literals could come in any order, which saves the bits of a permutation.
    bits = literals * stage.search.language.literal_bits() - math.lgamma(literals + 1) / math.log(2)
    return bits > subset_bits(max(total, FEW_EXAMPLES), positives)


def _may_be_chance(stage: Stage, choice: Choice, gain: float) -> bool:
    """With positives only, a literal must gain its own bits, and a clause's if it loses positives."""
    positives, others = stage.menu.examples(stage.live & choice.passing)
    loses = positives < stage.examples()[0]
    if not stage.features or not (others or loses):
        return False
    before, after = (
        length(stage.search, features) for features in (stage.features, (*stage.features, choice.feature))
    )
    literals = (after + LITERAL if loses else after - before) / LITERAL
    return gain < literals * stage.search.language.literal_bits()
