"""How each result appears in a notebook: as HTML, and as text for a front end without it."""

from functools import singledispatch

from ilp.api.answers import Answers
from ilp.api.bayes import BayesNet
from ilp.api.explaining import Explanation
from ilp.api.generalizing import LearnedRules
from ilp.api.pictures import each_picture
from ilp.api.replies import Replies
from ilp.api.version_space import Described, VersionSpace
from ilp.evaluate.report import Evaluation
from ilp.learn.model import Model, Trace
from ilp.logic.clauses import Clause
from ilp.logic.terms import Term
from ilp.show import markup
from ilp.show.evaluation import figures_of, format_evaluation, header_of, title_of
from ilp.show.pictures import MOST_NODES
from ilp.show.traces import format_trace
from ilp.syntax.writer import format_clause, write_term

_DEEPEST = 200  # at which a list or a nested term is cut short, as at the prompt
_WIDEST = 100  # a longer clause gets a line for each goal


def bundle(thing: object) -> dict[str, str]:
    """Return both forms of a result, by their media types."""
    shown = Replies.previewing(thing) if isinstance(thing, Answers) else thing
    return {"text/html": html(shown), "text/plain": plain(shown)}


def plain(thing: object) -> str:
    """Return as much of a result's text as a notebook should keep."""
    return markup.shortened(text(thing))


@singledispatch
def text(thing: object) -> str:
    """Return a result as plain text. Those that are not registered here have a `__str__` of their own."""
    return str(thing)


@singledispatch
def html(thing: object) -> str:
    """Return a result as HTML that needs no script or style sheet."""
    return markup.output(markup.preformatted(text(thing)))


text.register(Evaluation, format_evaluation)
text.register(Trace, format_trace)


@text.register
def _clause_text(clause: Clause) -> str:
    line = format_clause(clause, one_line=True)
    return line if len(line) <= _WIDEST else format_clause(clause)


@text.register
def _answers_text(answers: Answers) -> str:
    return text(Replies.previewing(answers))


@html.register
def _answers_html(answers: Answers) -> str:
    return html(Replies.previewing(answers))


@text.register
def _replies_text(replies: Replies) -> str:
    lines = [", ".join(each.parts(replies.operators, _DEEPEST)) or "true" for each in replies.solutions]
    verdict = "" if lines or replies.remark else "false"
    return "\n".join(filter(None, [replies.query, *lines, verdict, replies.remark]))


@html.register
def _replies_html(replies: Replies) -> str:
    def cell(term: Term) -> str:
        return write_term(term, replies.operators, spacing=True, number_vars=True, max_depth=_DEEPEST)

    solutions = replies.solutions
    names = list(dict.fromkeys(name for each in solutions for name in each.values))
    if not names:
        return markup.output(markup.preformatted(text(replies)))
    waiting = any(each.residue for each in solutions)
    rows = (
        [cell(each.values[name]) if name in each.values else "" for name in names]
        + [", ".join(map(cell, each.residue))] * waiting
        for each in solutions
    )
    table = markup.table(names + ["provided that"] * waiting, rows)
    return markup.output(markup.preformatted(replies.query), table, markup.note(replies.remark))


@text.register
def _version_space_text(space: VersionSpace) -> str:
    def spelled(concept: Described) -> str:
        if concept is None:
            return "nothing"
        return ", ".join(f"{name} = {value}" for name, value in concept.items()) or "anything"

    boundaries = {"S": space.specific, "G": space.general}
    lines = [f"{name}: " + ("\n   ".join(map(spelled, each)) or "empty") for name, each in boundaries.items()]
    return "\n".join([*lines, f"concepts: {space.size:,}"])


@html.register
def _clause_html(clause: Clause) -> str:
    return markup.output(markup.program(text(clause)))


@html.register(Model)
@html.register(LearnedRules)
def _program_html(program: object) -> str:
    return markup.output(markup.program(text(program)), _image(program))


@html.register(Explanation)
@html.register(VersionSpace)
@html.register(BayesNet)
def _picture_html(thing: object) -> str:
    return markup.output(_image(thing), markup.folded("as text", markup.preformatted(text(thing))))


@html.register
def _evaluation_html(evaluation: Evaluation) -> str:
    table = markup.table(header_of(evaluation), map(figures_of, evaluation.scores), numbers=True)
    whole = markup.folded("as text, with the confusion matrices", markup.preformatted(text(evaluation)))
    return markup.output(markup.note(title_of(evaluation)), table, _image(evaluation), whole)


def _image(thing: object) -> str:
    """Return the most telling picture of a result, if it has any."""
    picture = next(each_picture(thing, MOST_NODES, None), None)
    return markup.image(picture.svg(), picture.title) if picture else ""
