"""Lazy constants: those that are chosen during the search, from the values that a clause's examples bind."""

import numpy as np

from ilp.engine.limits import Limits
from ilp.engine.outcome import Outcome
from ilp.learn.arrays import Bools, Ints, to_flags
from ilp.learn.measures import foil_gain, information
from ilp.learn.relational.progol.advice import Body
from ilp.learn.relational.progol.components import Components
from ilp.learn.relational.progol.literal import Literal
from ilp.learn.relational.progol.vocabulary import Vocabulary
from ilp.learn.relational.relations import distinct
from ilp.logic.terms import Term, make_list

MOST_CHOICES = 100
LAZY_INFERENCES = 20_000_000  # a lazy predicate sees all the examples at once, so it gets more than others


def fill(
    vocabulary: Vocabulary,
    components: Components,
    seed: int,
    noise: int,
    body: Body,
    positives: int,
    negatives: int,
) -> list[Literal]:
    """Return the lazy literal that ends a body with each choice of constants that is worth trying."""
    literal, examples = body[-1], positives | negatives
    if max(literal.variables, default=-1) < 0:
        return []
    rows, is_positive = components.inputs(body, examples), to_flags(positives, examples.bit_length())
    if vocabulary.templates[literal.relation].is_threshold:
        choices = _thresholds(vocabulary, literal, rows, is_positive, seed, noise)
    else:
        choices = _computed(vocabulary, literal, distinct(rows), is_positive)
    filled = [Literal(literal.relation, literal.variables, codes) for codes in choices]
    for each in filled:
        each.is_lazy = True
    return filled


def _thresholds(
    vocabulary: Vocabulary, literal: Literal, rows: Ints, is_positive: Bools, seed: int, noise: int
) -> list[tuple[int, ...]]:
    """Of the thresholds that the seed passes, choose three.

    They are the one that keeps every positive, the most informative, and the loosest within the noise.
    """
    name, place = vocabulary.predicates[literal.relation].name, literal.variables.index(-1)
    sign = 1 if (">" in name) == (place == 1) else -1  # so that larger values pass
    values = sign * vocabulary.database.numbers(rows[:, 1])
    rows, values = rows[~np.isnan(values)], values[~np.isnan(values)]
    reach = np.full(len(is_positive), -np.inf)
    np.maximum.at(reach, rows[:, 0], values)
    positives, negatives = (np.sort(reach[side & (reach > -np.inf)]) for side in (is_positive, ~is_positive))
    cuts = positives[positives <= reach[seed]] if seed < len(reach) else positives[:0]
    if not len(cuts):
        return []
    p, n = (len(side) - side.searchsorted(cuts) for side in (positives, negatives))
    gains = foil_gain(information(len(positives), len(negatives)), p, n, p)
    chosen = cuts[[0, int(gains.argmax()), int((n <= noise).argmax())]].tolist()
    if name in ("<", ">"):
        chosen = [values[values < cut].max() for cut in chosen if (values < cut).any()]
    codes = [int(rows[(values == cut).argmax(), 1]) for cut in dict.fromkeys(chosen)]
    return [(0, code) if place else (code, 0) for code in codes]


def _computed(
    vocabulary: Vocabulary, literal: Literal, rows: Ints, is_positive: Bools
) -> list[tuple[int, ...]]:
    """Ask the background, as Aleph's `lazy_evaluate` does.

    Each input is `[Positives, Negatives]`, the lists of its values; if `positive_only`, the second is empty.
    """
    database, predicate = vocabulary.database, vocabulary.predicates[literal.relation]
    engine, sides = database.engine, is_positive[rows[:, 0]]
    negative = ~sides & (not vocabulary.task.bias.lazy[predicate])
    lists: list[Term] = []
    for column in rows.T[1:]:
        both = [make_list(map(engine.term, column[side].tolist())) for side in (sides, negative)]
        lists.append(make_list(both))
    given = map(engine.code, lists)
    pattern = tuple([0 if variable < 0 else next(given) for variable in literal.variables])
    recall = vocabulary.templates[literal.relation].recall or MOST_CHOICES
    answers = engine.answers(predicate, pattern, Limits(LAZY_INFERENCES, database.watch.left()), recall)
    database.watch.check()
    if answers.outcome in (Outcome.ERROR, Outcome.OVER_BUDGET):
        database.tally(predicate, pattern, answers)
    found = [row for row in dict.fromkeys(answers.rows) if 0 not in row]
    return [tuple([0 if given else code for given, code in zip(pattern, row, strict=True)]) for row in found]
