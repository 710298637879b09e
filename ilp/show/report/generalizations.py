"""The report of explanation-based learning."""

from collections.abc import Iterator, Sequence

from ilp.learn.ebl.generalize import Generalization, Rule
from ilp.learn.ebl.utility import SpeedUp, Utility
from ilp.show import ebl
from ilp.show.accounts import Grid, Listing, Mark, Row, outcome
from ilp.show.goals import GoalWriter
from ilp.show.proofs import proof_outline
from ilp.show.report.outlines import tree_of
from ilp.show.report.page import Block, Entry, Facts, Heading, Link, Page, Section, Sentence, left_out, note
from ilp.show.report.steps import MOST_STEPS
from ilp.syntax.operators import Operators
lazy from ilp.show.pictures import Picture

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
        learned = _Learned(number, rule, writer, most)
        rules.append(learned.as_rule(utilities.get(rule), len(steps) + 1, pictures[number - 1 : number]))
        examples.append(learned.as_example())
        steps += learned.as_steps(len(steps) + 1)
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


class _Learned:
    """The entries of one rule, whose trees have `most` lines."""

    def __init__(self, number: int, rule: Rule, writer: GoalWriter, most: int) -> None:
        self.number, self.rule, self.writer, self.most = number, rule, writer, most
        self.to_rule = Link(f"rule {number}", f"rule-{number}")
        self.to_example = Link(writer.goal(rule.example), f"example-{number}")

    def as_rule(self, utility: Utility | None, first_step: int, pictures: Sequence[Picture]) -> Entry:
        to_steps, clause = Link("steps", f"step-{first_step}"), self.rule.clause
        blocks: list[Block] = [
            Listing(ebl.rule_text(clause), is_prolog=True),
            Sentence(["Learned from ", self.to_example, ", in these ", to_steps, "."]),
            *ebl.mode_notes(self.rule, self.writer),
        ]
        mark = outcome(utility.kept) if utility else Mark.PLAIN
        blocks += [Sentence([ebl.utility_note(utility)], mark)] if utility else []
        general = tree_of(ebl.explanation_outline(self.rule, self.writer).folded(self.most))
        blocks += [Heading("The general explanation"), general, *pictures]
        title = f"{self.number}. {ebl.rule_text(clause, one_line=True)}"
        return Entry(self.to_rule.target, f"Rule {self.number}", title, blocks, mark, self.to_example)

    def as_example(self) -> Entry:
        proof = tree_of(proof_outline([self.rule.proof], self.writer).folded(self.most))
        blocks: list[Block] = [Sentence(["This proof gave ", self.to_rule, "."]), Heading("Proof"), proof]
        return Entry(self.to_example.target, self.to_example, self.to_example, blocks, aside=self.to_rule)

    def as_steps(self, first: int) -> Iterator[Entry]:
        back = Sentence(["For ", self.to_rule, "."], Mark.MINOR)
        for n, (title, blocks) in enumerate(_working(self.rule, self.writer), first):
            yield Entry(f"step-{n}", f"Step {n}", f"{n}. {title}", [*blocks, back], aside=self.to_rule)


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
