"""The steps of the rule learners: AQ's stars, CN2's beams, and the stages of `auto`."""

from ilp.learn.rules.steps import BeamStep, Rated, StageStep, StarStep
from ilp.show.accounts import Account, Grid, Mark, Row, candidate, outcome, weight_text
from ilp.show.traces import describe


@describe.register
def _star(step: StarStep) -> Account:
    best = next((each for each in step.star if not each.barred), None)
    rows = [
        candidate(
            (each.conditions, *map(weight_text, (each.new, each.total, each.negatives))),
            each is best,
            each.barred,
        )
        for each in step.star
    ]
    verdict = (
        f"add: if {step.chosen} then {step.label}" if step.chosen else "add nothing: the seed is given up"
    )
    return Account(
        f"star of row {step.seed}, for {step.label}",
        [Grid(("complex", "new", "total", "negatives", ""), rows, "new")],
        verdict,
        title=verdict,
        mark=outcome(step.chosen),
        guide="A star has the most general complexes that cover the seed and keep out the other classes."
        " Of the class's rows, each covers a total, and some that are new. The best is trimmed to a rule.",
    )


@describe.register
def _beams(step: BeamStep) -> Account:
    def row(each: Rated) -> Row:
        quality = abs(each.quality) if step.measure == "entropy" else each.quality
        figures = (
            *map(weight_text, (each.hits, each.misses)),
            f"{quality:.4f}",
            f"{each.likelihood_ratio:.4f}",
        )
        barred = "not significant" * (each.likelihood_ratio < step.critical)
        return candidate((f"  {each.conditions}", each.label, *figures), each == step.chosen, barred)

    header, rows = ("class", "hits", "misses", step.measure, "ratio", ""), list[Row]()
    for number, beam in enumerate(step.beams, 1):
        rows += [Row((f"beam {number}", *header), Mark.HEADER), *map(row, beam)]
    verdict = "add nothing: no complex qualifies"
    if best := step.chosen:
        counts = f"{weight_text(best.hits)} of {weight_text(best.hits + best.misses)}"
        verdict = f"add: if {best.conditions} then {best.label} ({counts})"
    test = f"; a likelihood ratio of {step.critical:.4f} is significant" if step.critical else ""
    sought = "" if step.label is None else f", seeking {step.label}"
    return Account(
        f"{weight_text(step.left)} rows to cover{sought}{test}",
        [Grid(("beam 1", *header), rows[1:], step.measure)],
        verdict,
        title=verdict,
        mark=outcome(best),
        guide="Each beam has the best complexes that add a test to one in the beam before. A complex covers"
        " hits of its class and misses of others; the ratio says how unlike chance that is.",
    )


@describe.register
def _stage(step: StageStep) -> Account:
    size = f"{step.rules} rules with {step.conditions} conditions, " if step.rules else ""
    rows = [candidate((conditions, label), barred=why) for conditions, label, why in step.barred]
    return Account(
        step.stage,
        [Grid(("would have paid", "class", ""), rows)] if rows else (),
        f"{size}wrong on {weight_text(step.errors)} of {weight_text(step.weight)}",
    )
