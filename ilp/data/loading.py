"""Makes tasks of relational files: chooses the target, sets its examples apart, and checks them."""

from collections.abc import Sequence
from pathlib import Path

from ilp.data.dataset import Clock, Dataset, Example
from ilp.data.declared import make_bias
from ilp.data.names import find_predicate, listing, spell
from ilp.data.readers.relational import read_dataset
from ilp.data.task import Task
from ilp.engine.errors import PrologError
from ilp.engine.limits import Limits
from ilp.engine.outcome import Outcome
from ilp.errors import IlpError, InputError
from ilp.logic.terms import Indicator, Struct, Term, indicator, is_ground
from ilp.syntax.writer import write_term

_LISTING = Limits(inferences=20_000_000)
_MOST_ANSWERS = 1_000_000


def read_tasks(
    paths: Sequence[Path],
    target: str | None = None,
    *,
    closed_world: bool = False,
    drop_contradictions: bool = False,
    encoding: str | None = None,
    clock: Clock | None = None,
) -> list[Task]:
    """Return a task for each target; a `.d` file, or a bias with several heads, has several."""
    data = read_dataset(paths, encoding, clock)
    tasks: list[Task] = []
    for predicate in choose_targets(data, target):
        tasks.append(
            make_task(
                data if not tasks else read_dataset(paths, encoding, clock),
                predicate,
                closed_world,
                drop_contradictions,
            )
        )
    return tasks


def choose_targets(data: Dataset, wanted: str | None, *, required: bool = True) -> list[Indicator]:
    """Return the target that is asked for, or else what the examples or the declarations name."""
    exemplified = list(dict.fromkeys(filter(None, (indicator(example.atom) for example in data.examples))))
    if wanted is not None:
        known = {each: each for each in (*exemplified, *data.targets, *data.engine.predicates())}
        return [find_predicate(wanted, known | data.renamed)]
    named = list(dict.fromkeys(data.targets))
    if data.extensional and named:
        return named
    if not required:
        return exemplified or named
    if len(exemplified) > 1 and set(exemplified) <= set(named):
        return [each for each in named if each in exemplified]
    if len(exemplified) > 1:
        first = {indicator(example.atom): example for example in reversed(data.examples)}[exemplified[1]]
        cause = f"the examples are of several predicates ({listing(exemplified)}); choose one with --target"
        raise InputError(cause, first.file, first.line)
    if exemplified and named and exemplified[0] not in named:
        raise IlpError(f"the examples are of {listing(exemplified)}, but the bias is for {listing(named)}")
    if data.extensional or len(exemplified or named) != 1:
        raise _no_positives(data, _no_target(data))
    return exemplified or named


def _no_positives(data: Dataset, cause: str) -> IlpError:
    if data.absent:
        return InputError("no such file, so there are no positive examples", str(data.absent[0]))
    return IlpError(cause)


def _no_target(data: Dataset) -> str:
    defined = data.engine.predicates()
    if data.extensional:
        return "every relation is marked as background with `*`; choose one to learn with --target"
    if Indicator("pos", 1) in defined:
        return "no positive examples: pos/1 must hold a predicate with its arguments, as in pos(bird(tweety))"
    advice = f", or learn the facts of one predicate with --target ({listing(defined)})" if defined else ""
    return f"no positive examples: write them as pos(grandparent(ann, eve)){advice}"


def take_facts(data: Dataset, target: Indicator, *, quietly: bool = False) -> list[Example]:
    """Take a target's clauses out of the background, and return what they made true.

    Where there are no other examples and the clauses' answers cannot be listed, that is an error unless
    it is done `quietly`.
    """
    engine = data.engine
    if target not in engine.predicates():
        _claim(data, target)
        return []
    has_examples = any(indicator(example.atom) == target for example in data.examples)
    derived = None if has_examples or engine.columns(target) is not None else _answers(data, target)
    clauses = engine.remove(target)
    facts = [Example(c.head, True, c.file, c.line) for c in clauses if c.body == "true" and is_ground(c.head)]
    if len(facts) == len(clauses):
        return facts
    rule = next(clause for clause in clauses if clause.body != "true" or not is_ground(clause.head))
    if derived is None and not (has_examples or quietly):
        cause = f"the examples of {spell(target)} cannot be listed: this clause is not a ground fact"
        raise InputError(cause, rule.file, rule.line)
    use = "are set aside" if derived is None else "are set aside, and their answers are the examples"
    data.warnings.append(str(InputError(f"the rules for {spell(target)} {use}", rule.file, rule.line)))
    return facts if derived is None else derived


def _claim(data: Dataset, target: Indicator) -> None:
    """Make a target a predicate of the background, so that it fails rather than calls the library's."""
    try:
        data.engine.declare_dynamic(target)
    except PrologError:
        raise IlpError(f"{spell(target)} is built in, and cannot be redefined; rename the target") from None


def _answers(data: Dataset, target: Indicator) -> list[Example] | None:
    answers = data.engine.answers(target, [0] * target.arity, data.within_time(_LISTING), _MOST_ANSWERS)
    data.check_time()
    if answers.outcome is not Outcome.COMPLETE or not all(map(all, answers.rows)):
        return None
    return [Example(Struct(target.name, tuple(map(data.engine.term, row))), True) for row in answers.rows]


def make_task(
    data: Dataset, target: Indicator, closed_world: bool = False, drop_contradictions: bool = False
) -> Task:
    """Make the task of learning one predicate; the data set's background becomes the task's."""
    if not target.arity:
        raise IlpError(f"the target {spell(target)} has no arguments, so there is nothing to generalise")
    facts = take_facts(data, target)
    data.check_time()
    examples = [each for each in data.examples if each.label is not None and indicator(each.atom) == target]
    if not any(example.label for example in examples):
        closed_world = closed_world or not examples
        examples = [*facts, *examples]
    positives, negatives = _separate(examples, data, drop_contradictions or data.extensional)
    if not positives:
        raise _no_positives(data, f"no positive examples of {spell(target)}: at least one is needed")
    if closed_world and negatives:
        data.warnings.append("the world stays open, because there are negative examples")
    labelled = {*positives, *negatives} if facts and not data.extensional else None
    known_true = tuple(fact.atom for fact in facts if fact.atom not in labelled) if labelled else ()
    data.check_time()
    bias = make_bias(data, target, [*positives, *negatives])
    return Task(
        background=data.engine,
        target=target,
        positives=positives,
        negatives=negatives,
        bias=bias,
        closed_world=(closed_world or data.extensional) and not negatives,
        known_true=known_true,
        test=tuple((case.atom, bool(case.label)) for case in data.test if indicator(case.atom) == target),
        settings=data.settings,
        warnings=tuple(dict.fromkeys(data.warnings)),
    )


def _separate(
    examples: Sequence[Example], data: Dataset, drop: bool
) -> tuple[tuple[Term, ...], tuple[Term, ...]]:
    """Return the distinct positives and negatives, refusing or dropping any atom that is both."""
    first: dict[Term, Example] = {}
    clashes = [each for each in examples if first.setdefault(each.atom, each).label != each.label]
    if clashes:
        clash, count = clashes[0], len({each.atom for each in clashes})
        other = first[clash.atom]
        cause = (
            f"contradictory examples: {write_term(clash.atom, max_depth=20)} is both positive and negative"
            f" (see {other.file}:{other.line})" + (f", and so are {count - 1} more" if count > 1 else "")
        )
        if not drop:
            raise InputError(f"{cause}; --drop-contradictions learns without them", clash.file, clash.line)
        data.warnings.append(f"{clash.file}:{clash.line}: {cause}; they are left out")
        for each in clashes:
            first.pop(each.atom, None)
    kept = first.values()
    return tuple(each.atom for each in kept if each.label), tuple(
        each.atom for each in kept if not each.label
    )
