"""Pruning a clause: drop the literals that keep no negative out."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from ilp.learn.arrays import to_bits, to_rows
from ilp.learn.measures import information
from ilp.learn.relational.draft import (
    Feature,
    assemble,
    flat_variables,
    is_linked,
    obeys_modes,
    positive_goals,
    unfixed_places,
)
from ilp.learn.relational.relations import matrix
from ilp.learn.relational.stage import Stage
from ilp.logic.terms import Struct

SURPRISE = 12  # bits


def prune(first: Stage, features: Sequence[Feature]) -> list[Feature]:
    """Drop whole features, latest first, and then single literals, as long as no more negatives get covered.

    `first` is the stage of the empty body, whose rows are the examples.
    """
    tactics = first.search.tactics
    rows = covered(first, features, first.live) or 0
    drop = _drop_lucky if tactics.sceptical else _drop_idle
    kept = drop(first, list(features), rows)
    if not (tactics.afresh or tactics.sceptical):
        return kept
    literals = [Feature((goal,)) for goal in positive_goals(kept)]
    return drop(first, literals + [feature for feature in kept if feature.negated], rows)


def with_head_constants(first: Stage, features: list[Feature]) -> list[Feature]:
    """Fix each `#` argument that a clause leaves free, at its commonest value among the positives."""
    search, table = first.search, first.menu.bindings.table
    for place in unfixed_places(search, assemble(search, features)):
        rows = to_rows((covered(first, features, first.live) or 0) & first.menu.positive)
        for code, _ in Counter(table.column(place)[rows].tolist()).most_common(1):
            goal = Struct("=", (search.variables[place], search.database.engine.term(code)))
            features = [*features, Feature((goal,))]
    return features


def _drop_idle(first: Stage, features: list[Feature], rows: int) -> list[Feature]:
    menu = first.menu
    wanted, excluded = rows & menu.positive, menu.everything & ~menu.positive & ~rows
    for number in reversed(range(len(features))):
        rest = features[:number] + features[number + 1 :]
        # Dropping a literal can also lose positives, by setting a variable free inside a negation.
        if (
            rest
            and covered(first, rest, wanted | excluded) == wanted
            and not _is_telling(first, features, rest, wanted)
        ):
            features = rest
    return features


def _drop_lucky(first: Stage, features: list[Feature], rows: int) -> list[Feature]:
    """In noise every literal keeps some negatives out, so drop those that keep out only their share."""
    menu, rows = first.menu, covered(first, features, first.live) or rows
    for number in reversed(range(len(features))):
        rest = features[:number] + features[number + 1 :]
        wider = covered(first, rest, first.live)
        if wider and not rows & ~wider and menu.is_luck(menu.examples(rows), menu.examples(wider)):
            features, rows = rest, wider
    return features


def _is_telling(first: Stage, features: list[Feature], rest: list[Feature], positives: int) -> bool:
    """Tell whether a feature links the head, or excludes so much that the positives hardly pass by chance."""
    search, count = first.search, positives.bit_count()
    if search.tactics.linking and is_linked(assemble(search, features)) > is_linked(assemble(search, rest)):
        return True
    if not search.is_wary or not count:
        return False
    unlabelled = search.examples.unlabelled
    hits = (search.coverage.covered(assemble(search, each), unlabelled).sum() for each in (features, rest))
    narrow, wide = (information(count, search.examples.in_world(int(each))) for each in hits)
    return count * (wide - narrow) > SURPRISE


def covered(first: Stage, features: Sequence[Feature], among: int) -> int | None:
    """Return the examples among some that features cover; None if they break a mode or might not end."""
    search, table = first.search, first.menu.bindings.table
    for feature in features:
        if feature.examples is not None:
            among &= feature.examples
    if not (joined := _interdependent(features, len(search.variables))):
        return among
    clause = assemble(search, joined)
    if not obeys_modes(search, clause):
        return None
    if search.recursion and not search.termination.ends([*search.program, clause]):
        return None
    rows = to_rows(among)
    examples = matrix([table.column(place)[rows] for place in range(len(search.variables))], len(rows))
    search.spend(len(clause.body) * (4 * len(rows) + 5_000))
    flags = np.zeros(table.rows, np.bool_)
    flags[rows] = search.coverage.covered(clause, examples)
    return to_bits(flags)


def _interdependent(features: Sequence[Feature], arity: int) -> list[Feature]:
    """Return the features whose examples are not known, and those that they share a body variable with."""

    def own(feature: Feature) -> set[int]:
        return {each.serial for goal in feature.goals for each in flat_variables(goal) if each.serial > arity}

    unknown = [feature for feature in features if feature.examples is None]
    if not unknown:
        return []
    shared = set().union(*map(own, unknown))
    return [
        feature for feature in features if feature.examples is None or not shared.isdisjoint(own(feature))
    ]
