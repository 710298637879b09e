"""The proofs of a model's examples, and why the others fail, within a fixed amount of work."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from ilp.engine.engine import Engine
from ilp.engine.limits import Limits
from ilp.engine.outcome import Outcome
from ilp.errors import IlpError
from ilp.logic.clauses import Clause
from ilp.logic.terms import Indicator, Term, indicator
from ilp.proof.prover import prove
from ilp.proof.why_not import why_not
from ilp.show.goals import GoalWriter
from ilp.show.outline import Line, Outline
from ilp.show.proofs import proof_outline, why_not_outline
from ilp.show.report.outlines import tree_of
from ilp.show.report.page import Block, Heading, Link, Tree, Twig, note
from ilp.show.report.survey import MODEL_FILE

# Work is counted and not timed, so that a page is the same on every machine.
MOST_LINES = 30_000  # of all the trees
MOST_INFERENCES = 2_000_000  # of all the goals
_LINES = 120  # of one tree
_RUN = Limits(inferences=500_000)  # for one goal
_WATCHED_RUN = Limits(inferences=20_000_000)
_DEPTH = 8  # of a why-not
_OPEN_LEVELS = 5


class Reasoner:
    """Explains goals on an engine that has a model, until its work is used up."""

    def __init__(self, engine: Engine, rules: Sequence[Clause], openers: Sequence[Clause]) -> None:
        self.engine = engine
        self._lines, self._inferences = MOST_LINES, MOST_INFERENCES
        seen = Counter(indicator(each.head) for each in openers)
        self._places: list[tuple[Indicator, int]] = []  # each rule's predicate, and its number there
        for name in filter(None, (indicator(rule.head) for rule in rules)):
            seen[name] += 1
            self._places.append((name, seen[name]))
        self._rules = {(str(name), number): rule for rule, (name, number) in enumerate(self._places)}

    @property
    def is_spent(self) -> bool:
        """Whether no more should be asked of it."""
        return self._lines <= 0 or self._inferences <= 0

    def explain(self, goal: Term, rule: int | None) -> tuple[list[Block], set[int]]:
        """Return a goal's proof, which tries just `rule` if given, and the rules in it; or why it fails."""
        writer, trial = GoalWriter(self.engine.syntax.operators), self.engine.attempt(goal, _RUN)
        self._inferences -= trial.inferences
        if not trial.rows and trial.outcome is not Outcome.COMPLETE:
            cause = trial.error if trial.outcome is Outcome.ERROR else "it takes too long"
            return [note(f"{writer.goal(goal)} is not explained here: {cause}.")], set()
        outline: Outline[Any]
        try:
            if trial.rows:
                only = None if rule is None else dict([self._places[rule]])
                proofs = [each.proof for each in prove(self.engine, goal, 1, _WATCHED_RUN, only)]
                heading, outline = "Proof", proof_outline(proofs, writer)
            else:
                failure = why_not(self.engine, goal, _DEPTH, _WATCHED_RUN)
                heading, outline = f"Why not {writer.goal(goal)}", why_not_outline(failure, writer)
        except IlpError as error:
            self._inferences -= _RUN.inferences or 0
            return [note(f"{writer.goal(goal)} is not explained here: {error}.")], set()
        self._lines -= len(outline.places)
        places = outline.folded(_LINES)
        used = {each for _, _, line in places if trial.rows and (each := self._rule(line)) is not None}
        twigs = map(self._named, tree_of(places).twigs, (line for _, _, line in places))
        return [Heading(heading), Tree(list(twigs), _OPEN_LEVELS)], used

    def _named(self, twig: Twig, line: Line) -> Twig:
        """Give a rule's number, as a link, in place of its line in the model's file."""
        clause = twig.note.removeprefix(f"{MODEL_FILE}:{line.data.get('line')}  ")
        if (rule := self._rule(line)) is None:
            return twig._replace(note=clause)
        link = rule_link(rule)
        return twig._replace(note=Link(f"{link}: {clause}", link.target))

    def _rule(self, line: Line) -> int | None:
        if line.data.get("file") != MODEL_FILE:
            return None
        return self._rules.get((line.data["predicate"], line.data["number"]))


def rule_link(rule: int) -> Link:
    """Return the link to a rule, given its place from 0."""
    return Link(f"rule {rule + 1}", f"rule-{rule + 1}")
