"""The report of a model: its rules, the search that found them, and its examples with their proofs."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from ilp.data.tables.sheet import counted
from ilp.learn.model import Model, spell_settings
from ilp.logic.clauses import Clause
from ilp.show.accounts import Grid, Listing, Mark, Row
from ilp.show.report.page import Block, Entry, Facts, Heading, Link, Page, Section, Sentence, left_out, note
from ilp.show.report.reasons import Reasoner, rule_id
from ilp.show.report.steps import search_section
from ilp.show.report.survey import Survey

if TYPE_CHECKING:
    from ilp.show.pictures import Picture

MOST_RULES = 400
_FIRST_RULES = 12  # in the overview
_MOST_LINKS = 30  # from an example to its rules
_ALL_LISTED = 10_000  # examples, under all the rules
_LARGEST_RUN = 2_000_000  # the characters of a model that is loaded for its proofs
_UNSHOWN = ("method", "settings", "target", "predicts", "column")


def model_page(
    model: Model, rules: Sequence[tuple[Clause, str]], survey: Survey | None, pictures: Sequence[Picture]
) -> Page:
    """Lay out a model, given its rules with their texts, and what it does on its examples if it has any."""
    sizes = [len(each) for each in survey.covered] if survey else [0] * len(rules)
    shown = sorted(sorted(range(len(rules)), key=lambda rule: -sizes[rule])[:MOST_RULES])
    which = "those that cover most" if survey else "the first"
    comments = {
        text: comment for text, _, comment in (each.rpartition("  % ") for each in model.text.split("\n"))
    }
    examples = _Examples(model, [clause for clause, _ in rules], shown, survey) if survey else None
    entries = []
    for rule in shown:
        text = rules[rule][1]
        comment = comments.get(text, "")
        blocks: list[Block] = [Listing(text + f"  % {comment}" * bool(comment), is_prolog=True)]
        blocks += examples.under(rule) if examples else []
        entries.append(Entry(rule_id(rule), f"Rule {rule + 1}", f"{rule + 1}. {text}", blocks, aside=comment))
    listed = [Row((Link(each.title, each.id), each.aside)) for each in entries[:_FIRST_RULES]]
    overview: list[Block] = [_figures(model), Grid(("rule", "in training"), listed)]
    if len(listed) < len(rules):
        overview.append(Sentence([Link(f"The other {counted(len(rules) - len(listed), 'rule')}", "rules")]))
    if not survey:
        overview.append(note("A loaded model has no examples; give some to ilp.report as data."))
    settings = [
        (name, spell_settings({"v": value})[2:])
        for name, value in model.settings.items()
        if value is not None
    ]
    return Page(
        ", ".join(model.header.get("target")) or "A program",
        f"Learned by {model.method}" if model.method else "Written by hand",
        [
            Section(
                "Overview", [*overview, *pictures, *[Heading("Settings"), Facts(settings)] * bool(settings)]
            ),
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


def _figures(model: Model) -> Facts:
    fields = [(name, value) for name, value in model.header.fields if name not in _UNSHOWN]
    return Facts([("rules", f"{model.size:,}"), *fields[:20]], large=True)


def _why_no_steps(model: Model) -> str:
    if model.stopped:
        return "The search was cut short before its steps were recorded; --trace records them as it goes."
    return "There are no steps: the model was loaded, or learned with trace=False, or took no search."


class _Examples:
    """The examples that are shown, each with its rules and its proof."""

    def __init__(self, model: Model, rules: Sequence[Clause], shown: Sequence[int], survey: Survey) -> None:
        self.survey, chosen = survey, survey.chosen(shown)
        self.cases = {example: survey.case(example) for example in sorted(chosen)}
        self.listed = _ALL_LISTED // max(len(shown), 1)
        self.rules: dict[int, list[int]] = defaultdict(list)  # that cover each example
        self.of_rule: dict[int, list[int]] = defaultdict(list)
        for rule, covered in enumerate(survey.covered):
            for example in filter(self.cases.__contains__, covered.tolist()):
                self.rules[example].append(rule)
                self.of_rule[rule].append(example)
        self.reasons: dict[int, list[Block]] = {}
        self.uses: dict[int, list[int]] = defaultdict(list)  # the examples in whose proofs each rule is
        if len(model.text) <= _LARGEST_RUN:
            with survey.loaded(chosen) as engine:
                self._explain(chosen, Reasoner(engine, rules))

    def _explain(self, examples: Sequence[int], reasoner: Reasoner) -> None:
        for example in examples:
            if reasoner.is_spent:
                return
            self.reasons[example] = []
            for goal in self.cases[example].goals:
                blocks, used = reasoner.explain(goal)
                self.reasons[example] += blocks
                for rule in used:
                    self.uses[rule].append(example)

    def under(self, rule: int) -> Iterator[Block]:
        """Yield a rule's examples, the wrong ones first; for a helper, those whose proofs use it."""
        survey, covered = self.survey, self.survey.covered[rule]
        examples, total = self.of_rule[rule], len(covered)
        if total:
            wrong = int(survey.wrong[covered].sum())
            yield (
                f"It covers {counted(total, survey.noun)}"
                + f"; the model is wrong on {wrong:,}" * bool(wrong)
                + "."
            )
        elif examples := sorted(self.uses[rule]):
            yield f"It is used in {counted(total := len(examples), 'proof')} on this page."
        else:
            yield f"It covers no {survey.noun}."
        examples = sorted(examples, key=lambda each: not survey.wrong[each])[: self.listed]
        header, *lines = survey.table(rule, examples)
        rows = [
            Row((Link(name, _example_id(each)), *cells, "wrong" * bool(survey.wrong[each])), self._mark(each))
            for each, (name, *cells) in zip(examples, lines, strict=True)
        ]
        yield Grid((*header, ""), rows)
        yield from left_out(len(rows), total, f"{survey.noun}s", "the wrong ones first")

    def section(self) -> Section:
        """Return an entry for each example."""
        survey, nouns = self.survey, f"{self.survey.noun}s"
        notes = left_out(len(self.cases), survey.total, nouns, "right and wrong ones of each rule in turn")
        if len(survey.wrong) < survey.total:
            notes.append(
                note(f"What each rule covers is counted on {len(survey.wrong):,} evenly spaced {nouns}.")
            )
        notes += left_out(len(self.reasons), len(self.cases), "proofs", "the others would take too long")
        return Section("Examples", notes, list(map(self._entry, self.cases)), "only wrong")

    def _entry(self, example: int) -> Entry:
        case, mark, rules = self.cases[example], self._mark(example), self.rules[example]
        verdict = case.verdict + ": wrong" * (mark is Mark.BARRED)
        links = [
            part for rule in rules[:_MOST_LINKS] for part in (", ", Link(f"rule {rule + 1}", rule_id(rule)))
        ]
        more = f" and {len(rules) - _MOST_LINKS:,} more" * (len(rules) > _MOST_LINKS)
        blocks = [
            Sentence([verdict], Mark.HEADER if mark is Mark.PLAIN else mark),
            *case.blocks,
            Sentence(["It is covered by ", *links[1:], more, "."] if rules else ["No rule covers it."]),
            *self.reasons.get(example, [note("Its proof is left out; ilp explain gives it.")]),
        ]
        return Entry(_example_id(example), case.name, case.summary, blocks, mark, verdict)

    def _mark(self, example: int) -> Mark:
        return Mark.BARRED if self.survey.wrong[example] else Mark.PLAIN


def _example_id(example: int) -> str:
    return f"example-{example + 1}"
