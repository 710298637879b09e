"""Every case, a module for each kind of job."""

from benchmarks.cases import engine, explanations, formats, learners, predictions, reasoning, relational

CASES = [
    case
    for module in (learners, relational, predictions, reasoning, formats, engine, explanations)
    for case in module.CASES
]
