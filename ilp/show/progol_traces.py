"""Progol's steps."""

from ilp.learn.relational.progol.steps import Scored, SeedStep
from ilp.show.accounts import Account, Grid, Listing, Part, Row, candidate
from ilp.show.traces import describe
from ilp.syntax.writer import format_clause, write_term

_FIGURES = ("p", "n", "score", "")


@describe.register
def _seed(step: SeedStep) -> Account:
    seed = write_term(step.seed, spacing=True)
    best = [_row(each, each is step.improvements[-1]) for each in step.improvements]
    barred = dict.fromkeys(_row(each, False) for each in step.barred)  # some differ in their variables alone
    tables: list[Part] = [
        Grid(("best so far", *_FIGURES), best, "score") if best else "no acceptable clause",
        Grid(("not acceptable", *_FIGURES), list(barred), "score"),
    ]
    end = "the search is complete" if step.is_complete else "the search ran out of nodes"
    return Account(
        f"bottom clause of {seed} ({len(step.bottom.body)} in its body{', cut short' * step.is_cut}):",
        [Listing(format_clause(step.bottom), is_prolog=True), *tables],
        f"{step.nodes} scored: {end}",
        title=f"seed {seed}",
        guide="The bottom clause says all that the modes allow of one example. Each candidate takes some of"
        " its literals, and covers p new positive and n negative examples.",
    )


def _row(each: Scored, is_chosen: bool) -> Row:
    figures = str(each.positives), str(each.negatives), f"{each.score:.4g}"
    return candidate((format_clause(each.clause, one_line=True), *figures), is_chosen, each.barred)
