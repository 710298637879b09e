"""`ilp.picture`: which pictures each kind of result has."""

from collections.abc import Iterator
from typing import Any

from ilp.errors import IlpError
from ilp.show.pictures import MOST_NODES, Picture
lazy from ilp.errors import python_warning
lazy from ilp.evaluate.report import Evaluation
lazy from ilp.learn.model import Model
lazy from ilp.show.pictures.charts import evaluation_pictures
lazy from ilp.show.pictures.models import model_pictures


def picture(
    thing: Any, kind: str | None = None, *, nodes: int | None = MOST_NODES, data: Any = None
) -> Picture:
    """Draw an explanation, the rules of `generalize`, a model, a version space, a network or an evaluation.

    `kind` chooses among a thing's `pictures`. One with more than `nodes` boxes or rules folds, unless that is
    None. With `data`, a model's coverage is of those examples.

    >>> import ilp
    >>> picture(ilp.learn(ilp.example("weather"), "id3", on_warning=len))
    Picture(kind='tree', title='Decision tree for play')
    """
    kinds: dict[str, None] = {}
    for each in each_picture(thing, nodes, data):
        if kind in (None, each.kind):
            return each
        kinds[each.kind] = None
    if kinds:
        raise IlpError(f"this has no {kind} picture; it has {', '.join(kinds)}")
    method = getattr(thing, "method", None)
    raise IlpError(f"there is no picture of {f'a {method} model' if method else f'a {type(thing).__name__}'}")


def pictures(thing: Any, *, nodes: int | None = MOST_NODES, data: Any = None) -> list[Picture]:
    """Return all the pictures of something, the most telling first; there may be none."""
    return list(each_picture(thing, nodes, data))


def each_picture(thing: Any, nodes: int | None, data: Any) -> Iterator[Picture]:
    """Yield the pictures of something, each made only when it is asked for."""
    if nodes is not None and not (isinstance(nodes, int) and nodes > 0):
        raise IlpError(f"nodes must be a positive whole number or None, not {nodes!r}")
    if isinstance(thing, Picture):
        yield thing
    elif hasattr(thing, "_pictures"):  # so that a proof's picture need not import the learners
        yield from thing._pictures(nodes)
    else:
        yield from _of_learning(thing, nodes, data)


def _of_learning(thing: object, nodes: int | None, data: Any) -> Iterator[Picture]:
    if isinstance(thing, Model):
        yield from model_pictures(thing, nodes, data, python_warning)
    elif isinstance(thing, Evaluation):
        yield from evaluation_pictures(thing)
