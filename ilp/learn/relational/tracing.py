"""The gain table of a step, as plain data. Making one leaves the search as it was."""

from collections.abc import Iterator, Sequence
from itertools import islice, product

import numpy as np

from ilp.learn.arrays import to_rows
from ilp.learn.measures import foil_gain, information
from ilp.learn.relational.bars import ENDLESS, why_barred
from ilp.learn.relational.coverage import COMPARISONS
from ilp.learn.relational.draft import Feature, added_goals, assemble, negation
from ilp.learn.relational.induction import Candidate, LiteralStep
from ilp.learn.relational.relations import Facts, matrix
from ilp.learn.relational.stage import Stage
from ilp.logic.clauses import Clause
from ilp.logic.substitution import letter, substitute
from ilp.logic.terms import Struct, Term, Var, variables

SHOWN = 10  # candidates in a table, and
SHOWN_BARRED = 4  # recursive calls that were never on the menu
_MOST_LOOKED_AT = 200


def record(stage: Stage, chosen: Feature | None, reason: str) -> Stage:
    """Note the step about to be taken, if a trace was asked for."""
    search = stage.search
    if not search.settings.trace:
        return stage
    with search.unmetered():
        candidates = list(islice(_on_the_menu(stage), SHOWN))
        if search.termination.places:
            candidates += sorted(_endless_calls(stage), key=lambda row: -row.gain)[:SHOWN_BARRED]
    positives, negatives = stage.menu.totals(stage.live)
    step = LiteralStep(
        written(search.head, stage.features),
        search.tactics.counting,
        positives,
        negatives,
        tuple(sorted(candidates, key=lambda row: -row.gain)),
        stage.menu.size(),
        () if chosen is None else literals_added(stage, chosen),
        reason,
    )
    return stage._replace(steps=(*stage.steps, step))


def _on_the_menu(stage: Stage) -> Iterator[Candidate]:
    """Yield the candidates that gain, best first, and of a test's thresholds only the best."""
    scores, seen = stage.menu.score(stage.live), set()
    for number in np.argsort(-scores.merit, kind="stable")[:_MOST_LOOKED_AT].tolist():
        if scores.merit[number] <= 0:
            return
        feature, _ = stage.menu.feature(number, stage.live)
        *support, test = feature.goals
        is_threshold = test.name in COMPARISONS and not isinstance(test.args[1], Var)
        shape = (
            feature._replace(goals=(*support, Struct(test.name, (test.args[0], 0))))
            if is_threshold
            else feature
        )
        if (key := literals_added(stage, shape)) not in seen:
            seen.add(key)
            counts = int(scores.positives[number]), int(scores.negatives[number]), int(scores.kept[number])
            yield Candidate(
                literals_added(stage, feature),
                *counts,
                float(scores.gain[number]),
                why_barred(stage, feature),
            )


def written(head: Term, features: Sequence[Feature]) -> Clause:
    """Return a head and its features as they were added, with the variables lettered."""
    terms = [head]
    for feature, goals in zip(features, added_goals(features), strict=True):
        terms += [negation(goals)] if feature.negated else goals
    names = {variable: letter(number) for number, variable in enumerate(variables(Struct("", tuple(terms))))}
    return Clause(substitute(head, names), tuple(substitute(term, names) for term in terms[1:]))


def literals_added(stage: Stage, feature: Feature) -> tuple[Term, ...]:
    """Return the literals that a feature would add, lettered as they would be in the clause."""
    head = stage.search.head
    return written(head, (*stage.features, feature)).body[len(written(head, stage.features).body) :]


def _endless_calls(stage: Stage) -> Iterator[Candidate]:
    """Score the recursive literals that no ordering allows, against all the positives."""
    search, bindings, rows = stage.search, stage.menu.bindings, to_rows(stage.live)
    known, is_positive = Facts(search.examples.positives), rows < bindings.table.split
    before = information(*stage.menu.totals(stage.live))
    for pattern in search.language.by_predicate.get(search.language.task.target, ()):
        index = known.index(pattern.bound)
        choices = [
            [k for k in bindings.by_type.get(pattern.types[place], ()) if k in bindings.real]
            for place in pattern.bound
        ]
        for inputs in islice(product(*choices), _MOST_LOOKED_AT):
            found = index.probe(matrix([bindings.table.column(k)[rows] for k in inputs], len(rows)))
            sides = found[is_positive], found[~is_positive]
            if search.tactics.counting == "bindings":
                positives, negatives = map(index.total, sides)
                kept = int(np.count_nonzero(sides[0] >= 0))
            else:
                example = stage.menu.example[rows]
                positives, negatives = (
                    len({*example[side & (found >= 0)].tolist()}) for side in (is_positive, ~is_positive)
                )
                kept = positives
            gain = float(foil_gain(before, *(np.array([count]) for count in (positives, negatives, kept)))[0])
            feature = Feature((bindings.literal(pattern, inputs),))
            if gain > 0 and not search.termination.ends([assemble(search, (*stage.features, feature))]):
                yield Candidate(literals_added(stage, feature), positives, negatives, kept, gain, ENDLESS)
