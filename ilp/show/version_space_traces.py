"""The steps of a version space: S and G after each example, and the question to ask next."""

from ilp.learn.version_spaces.steps import ExampleStep, QuestionStep
from ilp.show.accounts import Account, Listing, Mark, Part
from ilp.show.traces import describe


@describe.register
def _example(step: ExampleStep) -> Account:
    parts: list[Part] = [f"drop {each.concept} from {each.boundary}: {each.reason}" for each in step.removals]
    for name, members in (("S", step.specific), ("G", step.general)):
        if members is not None:
            parts.append(Listing(f"  {name}: " + ("\n     ".join(members) or "empty")))
    verdict = ""
    if step.clash:
        verdict = f"no concept agrees with rows {', '.join(map(str, step.clash))}"
        verdict += ", so this one is left out" * step.skipped
    elif step.size is not None:
        verdict = "converged: 1 concept is left" if step.size == 1 else f"{step.size} concepts are left"
    return Account(
        f"row {step.row}: {'+' if step.positive else '-'} {step.example}",
        parts,
        verdict,
        mark=Mark.BARRED if step.clash else Mark.PLAIN,
        guide="S has the most specific concepts that agree with the rows so far, and G the most general."
        " A positive row generalises S and prunes G; a negative one specialises G and prunes S.",
    )


@describe.register
def _question(step: QuestionStep) -> Account:
    return Account(
        f"ask next about {step.example}",
        verdict=f"{step.votes} of the {step.size} concepts cover it",
        guide="The best question is one on which the concepts are split evenly: either answer halves them.",
    )
