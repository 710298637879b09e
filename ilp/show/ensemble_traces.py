"""The members of an ensemble."""

from ilp.learn.ensembles.members import MemberStep
from ilp.show.accounts import Account
from ilp.show.traces import describe


@describe.register
def _member(step: MemberStep) -> Account:
    member = f"member {step.number}, by {step.method}"
    return Account(
        f"{member}, is right on {step.right} of {step.examples} examples; its votes: {step.votes}",
        title=member,
        guide="Each member casts its votes by the class that it answers, and the class with most wins.",
    )
