"""The report of explanation-based learning."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from ilp.learn.ebl.generalize import Generalization, Rule
from ilp.learn.ebl.utility import SpeedUp
from ilp.show import ebl
from ilp.show.accounts import Grid, Listing, Mark, Row
from ilp.show.goals import GoalWriter
from ilp.show.proofs import proof_outline
from ilp.show.report.outlines import tree_of
from ilp.show.report.page import Block, Entry, Facts, Heading, Link, Page, Section, Sentence, left_out, note
from ilp.show.report.steps import MOST_STEPS
from ilp.syntax.operators import Operators

if TYPE_CHECKING:
    from ilp.show.pictures import Picture

MOST_RULES = 100
MOST_PICTURES = 20
_TREE_ROOM = 5000  # the lines of all the trees of one kind


def generalization_page(
    result: Generalization, operators: Operators, speed: SpeedUp | None, pictures: Sequence[Picture]
) -> Page:
    """Lay out the rules, each with its example and its working; the first few have a picture each."""
    writer, shown = GoalWriter(operators), result.rules[:MOST_RULES]
    utilities = {each.rule: each for each in speed.utilities} if speed else {}
    most, rules, examples, steps = min(_TREE_ROOM // max(len(shown), 1), 1000), [], [], list[Entry]()
    for number, rule in enumerate(shown, 1):
        example, text = writer.goal(rule.example), ebl.rule_text(rule.clause, one_line=True)
        to_rule, to_steps = Link(f"rule {number}", f"rule-{number}"), Link("steps", f"step-{len(steps) + 1}")
        origin = ["Learned from ", Link(example, f"example-{number}"), ", in these ", to_steps, "."]
        blocks: list[Block] = [Listing(ebl.rule_text(rule.clause), is_prolog=True), Sentence(origin)]
        blocks += ebl.mode_notes(rule, writer)
        mark = Mark.PLAIN
        if utility := utilities.get(rule):
            mark = Mark.CHOSEN if utility.kept else Mark.BARRED
            blocks.append(Sentence([ebl.utility_note(utility)], mark))
        general = tree_of(ebl.explanation_outline(rule, writer).folded(most))
        blocks += [Heading("The general explanation"), general, *pictures[number - 1 : number]]
        rules.append(Entry(to_rule.target, f"Rule {number}", f"{number}. {text}", blocks, mark, example))
        proof = tree_of(proof_outline([rule.proof], writer).folded(most))
        blocks = [Sentence(["This proof gave ", to_rule, "."]), Heading("Proof"), proof]
        examples.append(Entry(f"example-{number}", example, example, blocks, aside=to_rule))
        for title, blocks in _working(rule, writer):
            place = len(steps) + 1
            steps.append(
                Entry(
                    f"step-{place}",
                    f"Step {place}",
                    f"{place}. {title}",
                    [*blocks, Sentence(["For ", to_rule, "."], Mark.MINOR)],
                    aside=to_rule,
                )
            )
    some = left_out(len(shown), len(result.rules), "rules")
    listed = Grid(
        ("rule", "from"),
        [
            Row((Link(a.title, a.id), Link(b.title, b.id)), a.mark)
            for a, b in zip(rules, examples, strict=True)
        ],
    )
    remarks = [Listing("\n".join(lines)) for lines in ebl.remarks(result, writer, speed) if lines]
    targets = dict.fromkeys(each.title for each in examples)
    return Page(
        ", ".join(targets),
        f"Generalized by {ebl.METHODS[result.method]}",
        [
            Section("Overview", [listed, *some, *pictures[:1], *remarks]),
            Section(
                "Rules",
                [*some, *left_out(len(pictures), len(shown), "rules' pictures")],
                rules,
                "only dropped",
            ),
            Section("Steps", left_out(MOST_STEPS, len(steps), "steps"), steps[:MOST_STEPS]),
            Section("Examples", some, examples),
            Section("Program", [Listing(ebl.program(result, operators, speed=speed), is_prolog=True)]),
        ],
    )


def _working(rule: Rule, writer: GoalWriter) -> Iterator[tuple[str, list[Block]]]:
    """Yield the title and the blocks of each step towards a rule."""
    data = ebl.working_data(rule, writer)
    cut: list[Block] = [note(f"Only the first {ebl.MAX_ROWS} are shown for this rule.")] * data["abridged"]
    for row in data.get("steps", ()):
        pairs = [("regress", row["goal"]), ("through", row["rule"]), ("unifier", row["unifier"] or "none")]
        blocks: list[Block] = [
            Facts(pairs),
            Heading("The rule so far"),
            Listing(row["frontier"], is_prolog=True),
        ]
        yield f"regress {row['goal']}", [*blocks, *cut]
    for name in ("specific", "general"):
        if name in data:
            bindings = Listing("\n".join(data[name]) or "true", is_prolog=True)
            yield f"the {name} substitution list", [f"The {name} substitution list:", bindings, *cut]
    yield "the rule", ["The operational goals are left:", Listing(ebl.rule_text(rule.clause), is_prolog=True)]
