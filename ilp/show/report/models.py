"""The report of a model: its rules, the search that found them, and its examples with their proofs."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from ilp.data.tables.sheet import counted
from ilp.learn.model import Model
from ilp.logic.clauses import Clause
from ilp.show.accounts import Grid, Listing, Mark, Row
from ilp.show.evaluation import label_text
from ilp.show.report.examples import Examples
from ilp.show.report.page import Block, Entry, Facts, Heading, Link, Page, Section, Sentence, left_out, note
from ilp.show.report.reasons import rule_link
from ilp.show.report.steps import search_section
from ilp.show.report.survey import Survey
lazy from ilp.show.pictures import Picture

CLUSTERING = "cluster/2"
MOST_RULES = 400
_FIRST_RULES = 8  # in the overview
_UNSHOWN = ("method", "settings", "target", "predicts", "column")


def model_page(
    model: Model,
    rules: Sequence[Clause],
    write: Callable[[Clause], str],
    survey: Survey | None,
    pictures: Sequence[Picture],
) -> Page:
    """Lay out a model, given its rules and how its file writes one, and what it does on any examples."""
    sizes = [len(each) for each in survey.covered] if survey else [0] * len(rules)
    shown = sorted(sorted(range(len(rules)), key=lambda rule: -sizes[rule])[:MOST_RULES])
    which = "those that cover most" if survey else "the first"
    examples = Examples(model, rules, shown, survey) if survey else None
    entries = list(_rule_entries(model, {rule: write(rules[rule]) for rule in shown}, examples))
    return Page(
        _title(model),
        f"Learned by {model.method}" if model.method else "Written by hand",
        [
            Section("Overview", list(_overview(model, entries, len(rules), survey, pictures))),
            Section("Rules", left_out(len(shown), len(rules), "rules", which), entries),
            search_section(model.trace, _why_no_steps(model)),
            examples.section() if examples else Section("Examples"),
            Section("Program", [Listing(model.text, is_prolog=True)]),
        ],
    )


def failure_page(reason: str, steps: Sequence[object]) -> Page:
    """Lay out a search that found nothing."""
    search = search_section(steps, "No step was recorded.")
    return Page("Nothing was learned", "", [Section("Overview", [Sentence([reason], Mark.BARRED)]), search])


def _rule_entries(model: Model, texts: Mapping[int, str], examples: Examples | None) -> Iterator[Entry]:
    """Yield each of some rules, with its comment in the model's file and its examples."""
    lines = (each.rpartition("  % ") for each in model.text.split("\n"))
    comments = {text: comment for text, _, comment in lines}
    for rule, text in texts.items():
        comment = comments.get(text, "")
        blocks: list[Block] = [Listing(text + f"  % {comment}" * bool(comment), is_prolog=True)]
        blocks += examples.under(rule) if examples else []
        yield Entry(rule_link(rule).target, f"Rule {rule + 1}", f"{rule + 1}. {text}", blocks, aside=comment)


def _overview(
    model: Model, entries: Sequence[Entry], rules: int, survey: Survey | None, pictures: Sequence[Picture]
) -> Iterator[Block]:
    listed = [Row((Link(each.title, each.id), each.aside)) for each in entries[:_FIRST_RULES]]
    yield from (_figures(model, survey), Grid(("rule", "in training"), listed))
    if len(listed) < rules:
        yield Sentence([Link(f"The other {counted(rules - len(listed), 'rule')}", "rules")])
    if not survey:
        yield note("A loaded model has no examples; give some to ilp.report as data.")
    yield from pictures
    if settings := [(name, label_text(value)) for name, value in model.settings.items() if value is not None]:
        yield from (Heading("Settings"), Facts(settings))


def _title(model: Model) -> str:
    if model.method == CLUSTERING:
        return counted(model.size - 1, "cluster")  # the last rule is for the rows of none
    return ", ".join(model.header.get("target")) or "A program"


def _figures(model: Model, survey: Survey | None) -> Facts:
    unshown = [*_UNSHOWN, *["covers"] * (model.method == CLUSTERING)]
    fields = [(name, value) for name, value in model.header.fields if name not in unshown]
    if len(targets := model.header.get("target")) > 1:
        names = iter(targets)
        fields = [
            (f"{next(names, '')} covers" if name == "covers" else name, value) for name, value in fields
        ]
    if survey and survey.is_new and survey.judged:
        fields.append(("on the data given", f"{survey.judged - survey.wrong.sum()} of {survey.judged} right"))
    return Facts([("rules", f"{model.size:,}"), *fields[-20:]], large=True)


def _why_no_steps(model: Model) -> str:
    if model.stopped:
        return "The search was cut short before its steps were recorded; --trace records them as it goes."
    return "There are no steps: the model was loaded, or learned with trace=False, or took no search."
