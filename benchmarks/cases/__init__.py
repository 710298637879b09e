"""Every case, a module for each kind of job."""

from benchmarks.cases import (
    displays,
    engine,
    explanations,
    formats,
    learners,
    predictions,
    reasoning,
    relational,
)

CASES = [
    case
    for module in (learners, relational, predictions, reasoning, formats, engine, explanations, displays)
    for case in module.CASES
]
