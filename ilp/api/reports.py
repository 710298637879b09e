"""`ilp.report`: the HTML page of any result."""

import html
import os
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from ilp.api.explaining import Explanation
from ilp.api.generalizing import LearnedRules, NotProved
from ilp.api.pictures import each_picture, pictures
from ilp.data.files import write_atomically
from ilp.errors import IlpError, NothingLearned, python_warning
from ilp.learn.model import Model, Warn
from ilp.logic.clauses import Clause
from ilp.logic.terms import Term
from ilp.proof.sld import SldTree
from ilp.show.pictures import MOST_NODES
from ilp.show.report.markup import document
from ilp.show.report.page import Page
lazy from ilp.evaluate.report import Evaluation
lazy from ilp.learn.model_relational import RelationalModel
lazy from ilp.learn.tabular.listing import one_line
lazy from ilp.learn.tabular.model import TableModel
lazy from ilp.show.pictures.models import model_pictures
lazy from ilp.show.report.atoms import AtomSurvey
lazy from ilp.show.report.evaluations import evaluation_page
lazy from ilp.show.report.explanations import explanation_page
lazy from ilp.show.report.generalizations import MOST_PICTURES, generalization_page
lazy from ilp.show.report.models import CLUSTERING, failure_page, model_page
lazy from ilp.show.report.rows import RowSurvey
lazy from ilp.show.report.survey import Survey
lazy from ilp.syntax.writer import format_clause

SUFFIXES = (".html", ".htm")
_TOP_NODES = 16  # in the picture of a tree that must fold anyway; its own tab has the rest
_FRAME = (
    '<div><iframe title="Report" sandbox="allow-scripts" style="width:100%;height:44rem;border:0"'
    ' srcdoc="{}"></iframe></div>'
)


class Report(str):
    """The text of a page, which a notebook shows in a frame."""

    def __repr__(self) -> str:
        return f"<Report of {len(self):,} characters>"

    def _repr_html_(self) -> str:
        return _FRAME.format(html.escape(self))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write it to a file, atomically."""
        check_name(Path(path))
        write_atomically(Path(path), self)


def report(
    thing: Any,
    path: str | os.PathLike[str] | None = None,
    *,
    data: Any = None,
    on_warning: Warn | None = None,
) -> Report:
    """Return the page of a model, an explanation, the rules of `generalize` or an evaluation, and save it.

    A model is shown on the examples that it was learned from, or else on `data`.
    The exception `NothingLearned` has a page too, with the search that failed.

    >>> import ilp
    >>> "Step 1" in report(ilp.learn(ilp.example("family"), target="grandparent"))
    True
    """
    if path is not None:
        check_name(Path(path))
    if isinstance(thing, Model):
        page = _model_page(thing, data, on_warning or python_warning)
    elif data is None:
        page = _page(thing.why_not if isinstance(thing, NotProved) else thing)
    else:
        raise IlpError("data is for the report of a model")
    made = Report(document(page))
    if path is not None:
        made.save(path)
    return made


def check_name(path: Path) -> None:
    """Refuse a file that no browser would open as a page, and that may well be someone's data."""
    if path.suffix.lower() not in SUFFIXES:
        raise IlpError(f"a report's file must end in .html, and {path} does not")


def _page(thing: object) -> Page:
    if isinstance(thing, Explanation):
        goal, stopped = thing.writer.goal(thing.goal), ""
        if isinstance(tree := thing.tree, SldTree):
            stopped = f"an exception ended the search: {tree.error}" if tree.error else tree.stopped
        drawn = pictures(thing, nodes=MOST_NODES if len(thing.outline.places) <= MOST_NODES else _TOP_NODES)
        return explanation_page(goal, thing.kind, thing.answer_texts, thing.outline, stopped, drawn)
    if isinstance(thing, LearnedRules):
        first = list(islice(each_picture(thing, MOST_NODES, None), MOST_PICTURES))
        return generalization_page(thing.result, thing.operators, thing.speed, first)
    if isinstance(thing, NothingLearned):
        return failure_page(str(thing), thing.trace)
    if isinstance(thing, Evaluation):
        return evaluation_page(thing, pictures(thing))
    raise IlpError(
        "a report is of a model, an explanation, the rules of generalize or an evaluation,"
        f" and this is of type {type(thing).__name__}"
    )


def _model_page(model: Model, data: Any, warn: Warn) -> Page:
    write: Callable[[Clause], str]
    if isinstance(model, TableModel):
        rules, write, survey = model.program.rules, one_line, _rows(model, data, warn)
    else:
        assert isinstance(model, RelationalModel)
        rules, write, survey = model.clauses, partial(format_clause, one_line=True), _atoms(model, data, warn)
    if survey:
        survey.is_new = data is not None
    drawn = model_pictures(model, MOST_NODES, data, lambda _: None)  # the survey has given any warnings
    return model_page(model, rules, write, survey, list(drawn))


def _rows(model: TableModel, data: Any, warn: Warn) -> Survey | None:
    table = model.training if data is None else model.to_predict(data, {}, warn)
    return None if table is None else RowSurvey(model, table, model.method != CLUSTERING, warn)


def _atoms(model: RelationalModel, data: Any, warn: Warn) -> Survey | None:
    if data is not None:
        return AtomSurvey.of_data(model, data, warn)
    if not model.training:
        return None
    examples: list[tuple[Term, bool | None]] = []
    for (task, induction), coverage in zip(model.training, model.coverage, strict=True):
        atoms = [*task.positives, *induction.negatives]
        # Those that a time limit left no time to run are not run now either.
        examples += [(atoms[each], each < len(task.positives)) for each in sorted(coverage.provers)]
    return AtomSurvey(model, model.training[0][0].background, examples)
