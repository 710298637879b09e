"""Says in words what went wrong in a relational learner's run."""

from collections.abc import Iterator

from ilp.data.names import listing, spell
from ilp.data.task import Task
from ilp.learn.model_coverage import Coverage
from ilp.learn.relational.induction import Fault, Induction
from ilp.learn.watch import Watch
from ilp.syntax.writer import write_term
lazy from ilp.learn.relational.obstacles import find_obstacles
lazy from ilp.learn.relational.omissions import find_omissions


def describe_fault(fault: Fault) -> str:
    """Count a background predicate's calls that went wrong."""
    counts = [(fault.errors, "raised an error"), (fault.loops, "ran out of budget")]
    what = " and ".join(f"{count} call{'s' * (count > 1)} {how}" for count, how in counts if count)
    fate = "it was dropped" if fault.dropped else "its later calls got a hundredth of the budget"
    curbed = f", so {fate}" * (fault.curbed or fault.dropped)
    return f"background {spell(fault.predicate)}: {what}, covering nothing{curbed}; the first: {fault.first}"


def why_nothing(task: Task, induction: Induction, watch: Watch) -> str:
    """Say why no clause was found."""
    start = f"no clause for {spell(task.target)}"
    background = list(
        dict.fromkeys(mode.indicator for mode in task.bias.body if mode.indicator != task.target)
    )
    if induction.stopped:
        return (
            f"{start} was found before the {'time limit' if induction.stopped == 'timeout' else 'interrupt'}"
        )
    causes = "".join(f"\n  {cause}" for cause in _causes(task, induction, watch))
    if not background:
        return f"{start}: there is no background predicate to build one from{causes}"
    negatives = f" and {len(induction.negatives)} negative" * (induction.label is None)
    given = f"{len(task.positives)} positive{negatives} examples"
    return f"{start} fits its {given}, using {listing(background)}: {induction.why}{causes}"


def why_little(task: Task, induction: Induction, coverage: Coverage, watch: Watch) -> str:
    """Say why a program misses many positives or takes in many negatives, if it does."""
    (positives, negatives), covered = coverage.examples, coverage.covered
    is_enough = 2 * covered.positives > positives and 2 * covered.negatives <= negatives
    if is_enough or induction.stopped or coverage.uncounted:
        return ""
    causes = [*_causes(task, induction, watch)] or ["the examples may be noisy, or need more background"]
    return "\n  ".join([f"little was learned of {spell(task.target)}: it covers {coverage}", *causes])


def why_incomplete(task: Task, induction: Induction, watch: Watch) -> str:
    """Say that a list of facts looks like a sample, if it does, and how to learn from it as one."""
    if (found := find_omissions(task, induction, watch)) is None:
        return ""
    listed, unlisted = (write_term(each[0], max_depth=10) for each in (task.positives, found.unlisted))
    more = f" and {len(found.unlisted) - 1} more" * (len(found.unlisted) > 1)
    return "\n  ".join(
        [
            f"are some facts of {spell(task.target)} missing? Whatever is not listed was taken as false."
            f" If {unlisted}{more} can be true, this fits:",
            *(f"  {line}" for clause in found.clauses for line in str(clause).splitlines()),
            f"Then list them all, or mark each fact as just an example: pos({listed}).",
        ]
    )


def _causes(task: Task, induction: Induction, watch: Watch) -> Iterator[str]:
    found, bias = find_obstacles(task, induction.negatives, watch), task.bias
    if found.empty:
        yield f"there are no facts or rules for {listing(found.empty)}"
    if found.is_unmentioned:
        example = write_term(task.positives[0], max_depth=10)
        yield f"no fact mentions the values of the examples, such as {example}; are they spelled alike?"
    elif found.unreachable:
        types = ", ".join(dict.fromkeys(found.unreachable.values()))
        head = ", ".join(place.type for place in bias.head.places)
        yield (
            f"types never meet: nothing leads from the head's ({head}) to those ({types}) of"
            f" {listing(found.unreachable)}; `ilp bias` shows the modes"
        )
    if found.left_out:
        yield f"the bias may be too small: it leaves out {listing(found.left_out)}, which describe examples"
    limits = {"body literals": bias.max_body, "variables": bias.max_vars, "clauses": bias.max_clauses}
    if set_limits := [f"{name} to {most}" for name, most in limits.items() if most is not None]:
        yield f"the bias may be too small: it limits {', '.join(set_limits)}"
    if found.twins and not (found.is_unmentioned or found.unreachable or found.left_out):
        positive, negative = (write_term(atom, max_depth=10) for atom in found.twins[0])
        more = f"; so it is with {len(found.twins) - 1} more" * (len(found.twins) > 1)
        yield (
            f"the background cannot tell the positive {positive} from the negative {negative} by any test"
            f" that looks up to two literals ahead{more}"
        )
