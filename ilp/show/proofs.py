"""Outlines of proof trees, SLD trees and why-not reports."""

from collections.abc import Iterable, Sequence
from functools import partial

from ilp.logic.terms import Term, arguments, indicator
from ilp.proof.proofs import Proof, Reason
from ilp.proof.sld import SldNode, SldTree, Status
from ilp.proof.why_not import Attempt, Cause, End, Failure
from ilp.show.goals import GoalWriter, place
from ilp.show.outline import Line, Outline

type _WhyNot = Failure | Attempt | Proof

_REASONS = {
    Reason.BUILT_IN: "built-in",
    Reason.NEGATION: "the negated goal has no proof",
    Reason.TABLE: "an answer in its table",
}
_CAUSES = {
    Cause.CLAUSES: "fails",
    Cause.NO_FACT: "no fact matches",
    Cause.NO_CLAUSE: "its predicate has no clauses",
    Cause.BUILT_IN: "fails",
    Cause.NEGATION: "fails, because the negated goal holds",
    Cause.BRANCHES: "fails",
    Cause.CIRCLE: "would hold only if it did already",
    Cause.NOT_FOLLOWED: "fails; not followed further",
}
_STATUSES = {
    Status.INNER: "",
    Status.SUCCESS: "success",
    Status.FAILURE: "fails",
    Status.ERROR: "raises an exception",
    Status.CUT: "cut off",
    Status.UNEXPLORED: "not explored",
}
_ENDS = {End.HEAD: "its head does not match", End.BODY: "stops at", End.CUT: "not tried, because of a cut"}


def proof_outline(proofs: Iterable[Proof], writer: GoalWriter) -> Outline[Proof]:
    """Outline some proofs: each goal with the clause that proved it, above the goals of that clause."""
    return Outline(proofs, lambda proof: proof.children, partial(_proof_line, writer))


def _proof_line(writer: GoalWriter, proof: Proof, among: int) -> Line:
    if source := proof.source:
        is_itself = proof.reason is Reason.FACT and source.clause.head == proof.goal
        note = f"{place(source)}  {'fact' if is_itself else writer.brief(source)}"
    elif proof.reason in (Reason.FIRST_BRANCH, Reason.SECOND_BRANCH):
        note = _branch(proof.goal, 1 if proof.reason is Reason.FIRST_BRANCH else 2)
    else:
        note = "cut" if proof.goal == "!" else _REASONS.get(proof.reason, "")
    goal = writer.goal(proof.goal, among)
    brief = place(source, brief=True) if source else note
    return Line(goal, proof.reason.value, note, {"goal": goal, **writer.facts(source)}, brief)


def _branch(goal: Term, number: int) -> str:
    first = arguments(goal)[0] if indicator(goal) == (";", 2) else goal
    if indicator(first) in (("->", 2), ("*->", 2)):
        return ("the then branch", "the else branch")[number - 1]
    if indicator(goal) == (";", 2):
        return ("the left branch", "the right branch")[number - 1]
    if indicator(goal) in (("\\+", 1), ("not", 1)):
        return ("try the negated goal", "the negated goal has no proof")[number - 1]
    if indicator(goal) == (",", 2):
        return "the query"
    return ("what it calls", "its recovery")[number - 1]


def sld_outline(tree: SldTree, writer: GoalWriter) -> Outline[SldNode]:
    """Outline a search: each resolvent with the step and the unifier that led to it."""
    selected = {id(child): node.goals[0] for node in tree.root.nodes() for child in node.children}

    def describe(node: SldNode, among: int) -> Line:
        step = way = ""
        if source := node.source:
            step = f"clause {source.number} of {source.name}, " * bool(source.number) + place(source)
            way = f"clause {source.number}" if source.number else ""
        elif node.branch:
            step = _branch(selected[id(node)], node.branch)
        unifier = f"{{{writer.bindings(node.unifier, among)}}}" if node.unifier else ""
        data = {
            "goals": [writer.goal(goal, among) for goal in node.goals],
            "unifier": {writer.goal(name): writer.goal(value, among) for name, value in node.unifier},
            "answer": {writer.goal(name): writer.goal(value, among) for name, value in node.answer},
            **writer.facts(node.source),
        }
        if not (step or node.goals) and node.status is not Status.SUCCESS:
            step = "its further answers"
        label, note = _sld_label(node, writer, among), f"{step}  {unifier}".strip()
        return Line(label, node.status.value, note, data, _STATUSES[node.status], (way or step, unifier))

    return Outline([tree.root], lambda node: node.children, describe, chains=True)


def _sld_label(node: SldNode, writer: GoalWriter, among: int) -> str:
    if node.status is Status.SUCCESS:
        return f"success: {writer.bindings(node.answer, among) or 'true'}"
    mark = "" if node.status is Status.INNER else f"[{_STATUSES[node.status]}]"
    return f"?- {writer.goals(node.goals, among)}  {mark}".strip() if node.goals else mark


def why_not_outline(failure: Failure, writer: GoalWriter) -> Outline[_WhyNot]:
    """Outline a failure: each goal above its clauses, and each clause above the goal where it stopped."""
    owners = {id(attempt): each.goal for each in failure.failures() for attempt in each.attempts}

    def describe(node: _WhyNot, among: int) -> Line:
        if isinstance(node, Proof):
            return _proof_line(writer, node, among)
        if isinstance(node, Failure):
            note = _CAUSES[node.cause] + f"; {node.unlisted:,} more clauses are not listed" * bool(
                node.unlisted
            )
            goal, *retries = (writer.goal(each, among) for each in (node.goal, *node.retries))
            if retries:
                note += f"; also tried as {', '.join(retries[:3])}" + ", ..." * (len(retries) > 3)
            data = {"goal": goal, "cause": node.cause.value, "retries": retries}
            return Line(goal, "failure", note, data, note)
        if source := node.source:
            label = f"clause {source.number}" if source.number else "a new clause"
            note = f"{place(source)}  {writer.brief(source)}"
            facts = writer.facts(source)
            return Line(f"{label}: {_ENDS[node.end]}", node.end.value, note, facts, writer.brief(source))
        end = "not tried" if node.end is End.CUT else _ENDS[node.end]
        return Line(
            f"{_branch(owners[id(node)], node.branch)}: {end}", node.end.value, "", writer.facts(None)
        )

    roots: list[_WhyNot] = [failure]
    return Outline(roots, _why_not_children, describe)


def _why_not_children(node: _WhyNot) -> Sequence[_WhyNot]:
    if isinstance(node, Failure):
        return [node.witness] if node.witness else node.attempts
    if isinstance(node, Attempt):
        return [node.stop] if node.stop else []
    return node.children
