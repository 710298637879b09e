"""The steps of ID3 and C4.5: gain tables, pruning, and the tree."""

import math
from collections.abc import Iterable

from ilp.learn.trees.hypothesis import TreeNode
from ilp.learn.trees.steps import OmittedSteps, PruningStep, SimplifyingStep, SplitStep, TreeStep
from ilp.show.accounts import Account, Grid, Listing, Mark, Row, candidate, weight_text
from ilp.show.traces import describe

_DEEPEST = 40  # levels that are indented; the deeper ones are numbered
_SCORES = {"ratio": "gain ratio", "cost": "gain^2/cost"}
_ACTIONS = {"keep": "keep the subtree", "prune": "make it a leaf", "raise": "raise its largest subtree"}


def format_tree(nodes: Iterable[TreeNode]) -> str:
    """Return a tree with a line for each branch. A leaf has its rows and its errors, as `yes (4/1)`."""
    lines = []
    for node in nodes:
        leaf = "" if node.attribute else _leaf(node)
        if node.depth:
            indent = "|   " * min(node.depth - 1, _DEEPEST) + f"[{node.depth}] " * (node.depth > _DEEPEST + 1)
            lines.append(f"{indent}{node.condition}{': ' if leaf else ''}{leaf}")
        elif leaf:
            lines.append(leaf)
    return "\n".join(lines)


def _leaf(node: TreeNode) -> str:
    if math.isnan(node.weight):
        return str(node.prediction)
    errors = f"/{weight_text(node.errors)}" if node.counts and node.errors >= 0.005 else ""
    return f"{node.prediction} ({weight_text(node.weight)}{errors})"


@describe.register
def _tree(step: TreeStep) -> Account:
    guide = "A leaf shows its class and its rows, and after a slash those that it gets wrong."
    return Account("", [Listing(format_tree(step.nodes))], title="the tree", mark=Mark.CHOSEN, guide=guide)


@describe.register
def _gain_table(step: SplitStep) -> Account:
    heading, columns = f"{step.place or 'the root'}: {weight_text(step.weight)} rows", _columns(step)
    if step.counts:
        entropy = sum(count / step.weight * math.log2(step.weight / count) for _, count in step.counts)
        heading += f" ({', '.join(f'{weight_text(count)} {label}' for label, count in step.counts)})"
        heading += f", entropy {entropy:.4f}"
    rows = []
    for test in step.tests:
        figures = (f"{getattr(test, name):.4f}" for name in columns.values())
        rows.append(candidate((test.test, *figures), test.test == step.chosen, test.barred))
        for cut, gain in test.cuts if len(test.cuts) > 1 else ():
            figures = (f"{gain:.4f}" * (name == "gain") for name in columns.values())
            rows.append(Row((f"  {cut}", *figures, ""), Mark.MINOR))
    score = _SCORES.get(step.criterion, "gain") if step.counts else "variance explained"
    verdict = f"split on {step.chosen}" if step.chosen else "make a leaf"
    return Account(
        heading,
        [Grid(("test", *columns, ""), rows, score)],
        verdict,
        title=verdict,
        guide="The gain is the entropy before a test less that after it. The ratio divides it by the split"
        " information, which is large for a test with many branches." * bool(step.counts and rows),
    )


def _columns(step: SplitStep) -> dict[str, str]:
    """Return the columns of a gain table that say something at this node, each with its field."""
    columns = {"known": "known"} if any(test.known < 1 - 1e-9 for test in step.tests) else {}
    if step.counts:
        columns["entropy after"] = "remainder"
        if "known" in columns:
            columns["gain if known"] = "gain_if_known"
        if any(test.charge for test in step.tests):
            columns["charge"] = "charge"
        columns |= {"gain": "gain", "split information": "split_information", "gain ratio": "ratio"}
    else:
        columns["variance explained"] = "gain"
    if step.criterion == "cost":
        columns["gain^2/cost"] = "merit"
    return columns


@describe.register
def _pruning(step: PruningStep) -> Account:
    errors = f"{step.as_leaf:.4f} errors as a leaf, {step.as_tree:.4f} as a subtree"
    if step.as_branch is not None and step.as_branch != step.as_leaf:
        errors += f", {step.as_branch:.4f} as its largest"
    place = step.place or "the root"
    return Account(
        f"{place}: {errors}",
        verdict=_ACTIONS[step.action],
        title=f"{step.action}: {place}",
        mark=Mark.PLAIN if step.action == "keep" else Mark.BARRED,
        guide="Pruning works up from the leaves, and estimates the errors of each choice on new rows.",
    )


@describe.register
def _simplifying(step: SimplifyingStep) -> Account:
    action = f"drop {step.dropped}"
    change = f"{action}: pessimistic error rate {step.before:.4f} -> {step.after:.4f}"
    return Account(step.rule, [change], title=action)


@describe.register
def _omitted(step: OmittedSteps) -> Account:
    return Account(f"... and {step.count} more {step.what}")
