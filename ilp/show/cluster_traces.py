"""The rounds of CLUSTER/2."""

from ilp.learn.clustering.steps import RoundStep
from ilp.show.accounts import Account, Grid, Mark, Row
from ilp.show.traces import describe

_GUIDE = (
    "A seed's star has the most general descriptions that cover it and no other seed. One from each star"
    " is made disjoint from the others. Sparseness counts the points that a description covers and that"
    " are no event."
)


@describe.register
def _round(step: RoundStep) -> Account:
    seeds = ", ".join(map(str, step.seeds))
    heading = f"{step.seeding} seeds: rows {seeds}" if seeds else "start: divide the events, a test at a time"
    stars = [
        f"star of row {seed}: {' | '.join(members)}"
        for seed, members in zip(step.seeds, step.stars, strict=True)
    ]
    if not step.clusters:
        verdict = "these give no disjoint descriptions of all the events"
        return Account(heading, stars, verdict, mark=Mark.BARRED, guide=_GUIDE)
    rows = [
        Row((str(number), str(each.events), str(each.sparseness), each.description))
        for number, each in enumerate(step.clusters, 1)
    ]
    scores = ", ".join(f"{name} {score}" for name, score in step.scores)
    return Account(
        heading,
        [*stars, Grid(("cluster", "events", "sparseness", "description"), rows)],
        f"{scores}: {'the best so far' if step.is_best else 'no better'}",
        mark=Mark.CHOSEN if step.is_best else Mark.PLAIN,
        guide=_GUIDE,
    )
