"""Progol's steps."""

from ilp.learn.relational.progol.steps import SeedStep
from ilp.show.accounts import Account, Grid, Listing, candidate
from ilp.show.traces import describe
from ilp.syntax.writer import format_clause, write_term


@describe.register
def _seed(step: SeedStep) -> Account:
    seed = write_term(step.seed, spacing=True)
    rows = [
        candidate(
            (
                format_clause(each.clause, one_line=True),
                str(each.positives),
                str(each.negatives),
                f"{each.score:.4g}",
            ),
            each is step.improvements[-1],
        )
        for each in step.improvements
    ]
    table = Grid(("best so far", "p", "n", "score", ""), rows, "score") if rows else "no acceptable clause"
    end = "the search is complete" if step.is_complete else "the search ran out of nodes"
    return Account(
        f"bottom clause of {seed} ({len(step.bottom.body)} in its body{', cut short' * step.is_cut}):",
        [Listing(format_clause(step.bottom), is_prolog=True), table],
        f"{step.nodes} scored: {end}",
        title=f"seed {seed}",
        guide="The bottom clause says all that the modes allow of one example. Each candidate takes some of"
        " its literals, and covers p new positive and n negative examples.",
    )
