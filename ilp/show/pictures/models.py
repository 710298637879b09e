"""The pictures that each kind of model has."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ilp.data.tables.sheet import counted
from ilp.data.tables.vocabulary import Vocabulary
from ilp.learn.bayes.naive_hypothesis import Independent
from ilp.learn.bayes.network_hypothesis import NetworkClassifier
from ilp.learn.ensembles.committee import Committee
from ilp.learn.model import Model, Warn
from ilp.learn.model_relational import RelationalModel
from ilp.learn.relational.tilde.reading import tree_of
from ilp.learn.relational.tilde.settings import TreeStep
from ilp.learn.tabular.hypothesis import Hypothesis
from ilp.learn.tabular.model import TableModel
from ilp.learn.tabular.rules import DecisionList, VotingSet
from ilp.learn.trees.hypothesis import DecisionTree
from ilp.learn.version_spaces.hypothesis import Concepts
from ilp.show.pictures.covering import counts_in_comments, of_relational_model, of_table_model
from ilp.show.pictures.lattice import lattice_picture
from ilp.show.pictures.networks import naive_picture, network_picture
from ilp.show.pictures.picture import Picture
from ilp.show.pictures.trees import tilde_picture, tree_picture

MOST_MEMBERS = 10  # of an ensemble


def model_pictures(model: Model, most: int | None, data: Any, warn: Warn) -> Iterator[Picture]:
    """Yield the picture of a model's shape if it has one, and then that of its rules' examples."""
    if isinstance(model, RelationalModel):
        if "tilde" in (model.method, *model.header.get("chosen")):
            yield from (tilde_picture(each, most) for each in _tilde_trees(model))
        yield from of_relational_model(model, most, data, warn)
    elif isinstance(model, TableModel):
        yield from _of_shape(model.hypothesis, model.words, most)
        if isinstance(model.hypothesis, DecisionList | VotingSet | DecisionTree | Concepts | None):
            yield from of_table_model(model, most, data, warn)


def _tilde_trees(model: RelationalModel) -> list[TreeStep]:
    """Return the trees in a model's trace, or else the one that its clauses spell."""
    if trees := [step for step in model.trace if isinstance(step, TreeStep)]:
        return trees
    notes = [counted(int(right), "example") for _, right, _ in counts_in_comments(model)]
    tree = tree_of(
        model.clauses, notes if len(notes) == len(model.clauses) else ["a leaf"] * len(model.clauses)
    )
    return [tree] if tree else []


def _of_shape(hypothesis: Hypothesis | None, words: Vocabulary, most: int | None) -> Iterator[Picture]:
    match hypothesis:
        case DecisionTree():
            yield tree_picture(hypothesis, most)
        case Concepts():
            yield lattice_picture(hypothesis.language, hypothesis.boundaries, most, hypothesis.search)
        case NetworkClassifier():
            yield network_picture(hypothesis.network, most, has_class=True)
        case Independent():
            yield naive_picture(hypothesis, words, most)
        case Committee(members):
            for number, member in enumerate(members[: most and MOST_MEMBERS], 1):
                for each in _of_shape(member, words, most):
                    yield replace(each, title=f"{each.title}: member {number} of {len(members)}")
