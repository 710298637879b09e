"""TILDE's steps."""

from ilp.learn.relational.tilde.settings import CutStep, SplitStep, TreeStep
from ilp.show.accounts import Account, Grid, Listing, Mark, candidate
from ilp.show.traces import clause_text, describe, literals_text


@describe.register
def _gain_table(step: SplitStep) -> Account:
    rows = [
        candidate(
            (literals_text(row.literals), str(row.yes), str(row.no), f"{row.gain:.4f}"), not place, row.barred
        )
        for place, row in enumerate(step.candidates)
    ]
    action = f"split on {literals_text(step.candidates[0].literals)}"
    return Account(
        f"has {step.examples}",
        [Grid(("test", "yes", "no", "gain", ""), rows, "gain")],
        f"{action} ({step.considered} scored)",
        subject=clause_text(step.query),
        title=action,
        guide="An example goes to yes if the query with the test has an answer for it. The gain is in bits,"
        " or for a number the share of the variance that goes.",
    )


@describe.register
def _cut(step: CutStep) -> Account:
    action = f"prune under {clause_text(step.query)}"
    errors = f"expected error {step.as_leaf:.4f} as a leaf, {step.as_tree:.4f} as a tree"
    return Account(errors, subject=action, title=action, mark=Mark.BARRED)


@describe.register
def _tree(step: TreeStep) -> Account:
    lines = [literals_text([step.head])]
    for line in step.lines:
        start = "  " * (line.depth + 1) + (f"{line.branch}: " if line.branch else "")
        lines.append(start + literals_text(line.literals) + (f"  ({line.leaf})" if line.leaf else " ?"))
    return Account("", [Listing("\n".join(lines), is_prolog=True)], title="the tree", mark=Mark.CHOSEN)
