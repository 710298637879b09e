"""The pictures that each kind of model has."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ilp.learn.model import Model
from ilp.learn.relational.tilde.settings import TreeStep
from ilp.learn.tabular.model import TableModel
from ilp.learn.trees.hypothesis import DecisionTree
from ilp.show.pictures.picture import Picture
from ilp.show.pictures.trees import tilde_picture, tree_picture


def model_pictures(model: Model, most: int | None, data: Any) -> Iterator[Picture]:
    """Yield the picture of a model's shape if it has one, and then that of its rules' examples."""
    if isinstance(model, TableModel):
        if isinstance(model.hypothesis, DecisionTree):
            yield tree_picture(model.hypothesis, most)
    else:
        yield from (tilde_picture(step, most) for step in model.trace if isinstance(step, TreeStep))
