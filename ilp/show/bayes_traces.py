"""The steps of the Bayesian learners."""

from collections.abc import Iterable

from ilp.learn.bayes.steps import (
    ChoiceStep,
    EdgeStep,
    GraphStep,
    LikelihoodStep,
    NormalStep,
    PosteriorStep,
    PriorStep,
    RoundStep,
)
from ilp.show.accounts import Account, Grid, Listing, Mark, candidate
from ilp.show.traces import describe


@describe.register
def _prior(step: PriorStep) -> Account:
    rows = zip(step.classes, step.counts, step.probabilities, strict=True)
    table = _table(("class", "rows", "P"), [(name, f"{n:.10g}", f"{p:.4f}") for name, n, p in rows], "P")
    return Account("prior", [table], guide="How probable each class is before anything is known of a row.")


@describe.register
def _likelihoods(step: LikelihoodStep) -> Account:
    rows = [
        (value, *(f"{p:.4f} ({n:.10g})" for n, p in zip(counts, chances, strict=True)))
        for value, counts, chances in zip(step.values, step.counts, step.probabilities, strict=True)
    ]
    return Account(
        f"P({step.attribute} | class), with the rows counted",
        [_table(("", *step.classes), rows)],
        title=f"P({step.attribute} | class)",
        guide="A class's score for a row is its prior times, for each attribute, the probability in its"
        " column. Smoothing keeps a value that was never seen from ruling a class out.",
    )


@describe.register
def _normals(step: NormalStep) -> Account:
    rows = [
        (name, *(f"{each:.6g}" for each in values))
        for name, values in (("mean", step.means), ("deviation", step.deviations))
    ]
    return Account(f"{step.attribute} is normal in each class", [_table(("", *step.classes), rows)])


@describe.register
def _edge(step: EdgeStep) -> Account:
    return Account(f"{step.action} {step.parent} -> {step.child}", (), f"{step.measure} {step.gain:+.4f}")


@describe.register
def _round(step: RoundStep) -> Account:
    return Account(
        f"EM round {step.number}",
        verdict=f"log-likelihood {step.log_likelihood:.4f}",
        guide="A round shares each missing cell among its values by the network so far, and counts again.",
    )


@describe.register
def _graph(step: GraphStep) -> Account:
    lines = [f"  P({node}{' | ' * bool(parents)}{', '.join(parents)})" for node, parents in step.families]
    heading = f"the network, with free parameters: {step.parameters}"
    return Account(heading, [Listing("\n".join(lines))], title="the network", mark=Mark.CHOSEN)


@describe.register
def _posterior(step: PosteriorStep) -> Account:
    rows = [
        candidate(
            (h.name, f"{h.prior:.4f}", f"{h.mistakes:.10g}", f"{h.posterior:.4f}"),
            barred="the rows rule it out" * (h.mistakes > 0 and not h.posterior),
        )
        for h in step.beliefs
    ]
    return Account(
        "Bayes's rule",
        [Grid(("hypothesis", "prior", "mistakes", "posterior", ""), rows, "posterior")],
        guide="A posterior is the prior times the probability of the rows' classes, scaled to add up to 1.",
    )


@describe.register
def _choice(step: ChoiceStep) -> Account:
    if step.chosen is None:
        heading = f"each hypothesis that is left ({step.among}) votes with its posterior"
        return Account(heading, title="the vote", mark=Mark.CHOSEN)
    verb = "draw" if step.rule == "gibbs" else "take the first of the most probable:"
    heading = f"{verb} {step.chosen}, one of {step.among}, whose posterior is {step.posterior:.4g}"
    return Account(heading, mark=Mark.CHOSEN)


def _table(header: tuple[str, ...], rows: Iterable[tuple[str, ...]], score: str = "") -> Grid:
    return Grid((*header, ""), list(map(candidate, rows)), score)
