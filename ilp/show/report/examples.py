"""A model's examples on a page: under each rule, and each on its own with its proof."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ilp.data.tables.sheet import counted
from ilp.learn.model import Model
from ilp.logic.clauses import Clause
from ilp.show.accounts import Grid, Mark, Row
from ilp.show.report.page import Block, Entry, Link, Section, Sentence, left_out, note
from ilp.show.report.reasons import Reasoner, rule_link
from ilp.show.report.survey import Survey

_MOST_LINKS = 30  # from an example to its rules
_ALL_LISTED = 10_000  # examples, under all the rules
_LARGEST_RUN = 2_000_000  # the characters of a model that is loaded for its proofs


class Examples:
    """The examples that are shown, each with its rules and its proof."""

    def __init__(self, model: Model, rules: Sequence[Clause], shown: Sequence[int], survey: Survey) -> None:
        self.survey, chosen = survey, survey.chosen(shown)
        self.cases = dict(zip(sorted(chosen), survey.cases(sorted(chosen)), strict=True))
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
                self._explain(chosen, Reasoner(engine, rules, survey.openers))

    def _explain(self, examples: Sequence[int], reasoner: Reasoner) -> None:
        for example in examples:
            if reasoner.is_spent:
                return
            self.reasons[example] = []
            case = self.cases[example]
            for goal in case.goals:
                blocks, used = reasoner.explain(goal, case.rule)
                self.reasons[example] += blocks
                for rule in used:
                    self.uses[rule].append(example)

    def under(self, rule: int) -> Iterator[Block]:
        """Yield a rule's examples, the explained and wrong first; a helper's are those that use it."""
        survey, covered = self.survey, self.survey.covered[rule]
        examples, total = self.of_rule[rule], len(covered)
        among = f" of {len(survey.wrong):,} evenly spaced ones" if len(survey.wrong) < survey.total else ""
        if total:
            wrong = int(survey.wrong[covered].sum())
            mistakes = f"; the model is wrong on {wrong:,}" if wrong else ""
            yield f"It covers {counted(total, survey.noun)}{among}{mistakes}."
        elif examples := sorted(self.uses[rule]):
            yield f"It is used in {counted(total := len(examples), 'proof')} on this page."
        else:
            yield f"It covers no {survey.noun}{among}."
        examples = sorted(examples, key=lambda each: (each not in self.reasons, not survey.wrong[each]))[
            : self.listed
        ]
        header, *lines = survey.table(rule, examples)
        rows = [
            Row((Link(name, _example_id(each)), *cells, "wrong" * bool(survey.wrong[each])), self._mark(each))
            for each, (name, *cells) in zip(examples, lines, strict=True)
        ]
        yield Grid((*header, ""), rows)
        yield from left_out(len(rows), total, f"{survey.noun}s", "right and wrong ones in turn")

    def section(self) -> Section:
        """Return an entry for each example."""
        survey, nouns = self.survey, f"{self.survey.noun}s"
        notes = left_out(len(self.cases), survey.total, nouns, "right and wrong ones of each rule in turn")
        notes += left_out(len(self.reasons), len(self.cases), "proofs", "the others would take too long")
        return Section("Examples", notes, list(map(self._entry, self.cases)), "only wrong")

    def _entry(self, example: int) -> Entry:
        case, mark, rules = self.cases[example], self._mark(example), self.rules[example]
        verdict = case.verdict + ": wrong" * (mark is Mark.BARRED)
        links = [part for rule in rules[:_MOST_LINKS] for part in (", ", rule_link(rule))]
        more = f" and {len(rules) - _MOST_LINKS:,} more" * (len(rules) > _MOST_LINKS)
        blocks = [
            Sentence([verdict], Mark.HEADER if mark is Mark.PLAIN else mark),
            *case.blocks,
            Sentence(["It is covered by ", *links[1:], more, "."] if rules else ["No rule covers it."]),
            *self.reasons.get(example, [note("Its proof is left out, to keep the page quick and small.")]),
        ]
        return Entry(_example_id(example), case.name, case.summary, blocks, mark, verdict)

    def _mark(self, example: int) -> Mark:
        return Mark.BARRED if self.survey.wrong[example] else Mark.PLAIN


def _example_id(example: int) -> str:
    return f"example-{example + 1}"
