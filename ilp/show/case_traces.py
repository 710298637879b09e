"""The steps of the learners of cases: what became of each row, and how distances are measured."""

from ilp.learn.cases.steps import CaseStep, MetricStep
from ilp.show.accounts import Account, Grid, Mark, Row
from ilp.show.traces import describe


@describe.register
def _case(step: CaseStep) -> Account:
    heading, result = f"row {step.row} ({step.label}): ", ""
    if step.neighbour is None:
        heading += "there is no case to ask"
    else:
        heading += f"row {step.neighbour}, at {step.distance:.4f}, says {step.answer}"
        heading += f", adapted to {step.adapted}" * (step.adapted is not None)
        result = "right; " if step.label == (step.adapted or step.answer) else "wrong; "
    dropped = f"; drop row {', '.join(map(str, step.dropped))}, worse than chance" if step.dropped else ""
    action = "store" if step.stored else "forget"
    return Account(
        heading,
        verdict=f"{result}{action} it{dropped}",
        title=f"{action} row {step.row}",
        mark=Mark.CHOSEN if step.stored else Mark.PLAIN,
        guide="Each row is first classified by the nearest of the cases stored so far.",
    )


@describe.register
def _metric(step: MetricStep) -> Account:
    rows = [Row((name, f"{weight:g}", f"{unit:g}", kind)) for name, kind, weight, unit in step.gauges]
    return Account(
        f"keep {step.kept} of {step.rows} rows as cases",
        [Grid(("attribute", "weight", "unit", "type"), rows)],
        guide="A distance sums the attributes' gaps, each in its unit and with its weight.",
    )
