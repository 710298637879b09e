"""Chooses a learner for a relational task from what FOIL, the quickest, makes of it.

    a good answer                                  stands
    modes that only Progol can use                 its program, if it is better
    lists, few examples or a small bias            the smallest program, if it is better
    a class or a number that FOIL gets wrong       a tree; at once, if no clause could bind the number
    some errors                                    its clauses, revised as a whole
    many errors                                    a small tree, if that is the shorter description

Every limit is counted in work, so the result does not depend on the machine.
"""

import math
from dataclasses import replace
from itertools import combinations

import numpy as np

from ilp.data.task import Task
from ilp.learn.measures import subset_bits
from ilp.learn.relational.coverage import SUCCEEDS, Coverage
from ilp.learn.relational.examples import FEW_POSITIVES
from ilp.learn.relational.foil import foil
from ilp.learn.relational.induction import Induction
from ilp.learn.relational.language import MOST_CONSTANTS
from ilp.learn.relational.parts import literals, thresholds
from ilp.learn.relational.problem import Problem
from ilp.learn.relational.relations import Database
from ilp.learn.relational.settings import FoilSettings
from ilp.learn.watch import OutOfTime, Watch, stop_of
from ilp.logic.clauses import Clause, conjunction
from ilp.logic.terms import Number, Struct, arguments, variables
lazy from ilp.learn.relational.optimal.learner import optimal
lazy from ilp.learn.relational.optimal.settings import OptimalSettings
lazy from ilp.learn.relational.progol.learner import progol
lazy from ilp.learn.relational.progol.recursion import is_recursive
lazy from ilp.learn.relational.progol.settings import ProgolSettings
lazy from ilp.learn.relational.revision import revised
lazy from ilp.learn.relational.tilde.labels import are_quantities, label_place
lazy from ilp.learn.relational.tilde.learner import tilde
lazy from ilp.learn.relational.tilde.settings import TildeSettings

POOR = 1 / 3  # of the errors that a constant answer would make
CONFIRMED = 10  # examples for each literal of an exact program, past which luck is ruled out
LITERAL_BITS = 8
WORK, NOISY_WORK, MUCH_WORK = 30_000_000, 200_000_000, 1_200_000_000  # to search for the smallest program

_TESTS = ("\\+", "<", ">", "=<", ">=", "\\=", "\\==")


def auto(task: Task, settings: FoilSettings, watch: Watch, database: Database | None = None) -> Induction:
    """Learn with whichever learner suits a task. On a timeout or Ctrl-C, give the best program so far."""
    database = database or Database(task.background, watch)
    place = _estimated_place(task) if settings.constants and task.positives else None
    if place is not None and (tree := _tree(task, settings, database, place + 1, charge=False)).clauses:
        return tree
    best = replace(foil(task, settings, watch, database), chosen="foil")
    try:
        for improve in (_progol, _smallest, _labelling_tree, _revision, _small_tree):
            if best.chosen == "foil" and not best.stopped:
                best = improve(task, settings, database, best)
    except (OutOfTime, KeyboardInterrupt) as error:
        best = replace(best, stopped=stop_of(error))
    return best


def left_to_progol(settings: FoilSettings) -> tuple[str, ...]:
    """Return the features of a bias for which Progol is tried. It cannot do without constants or negation."""
    return ("structured modes", "lazy_evaluate") if settings.constants and settings.negation else ()


def size(clauses: tuple[Clause, ...]) -> int:
    """Count a program's literals, with its heads and those inside negations."""
    return sum(1 + len(literals(clause.body)) for clause in clauses)


def _estimated_place(task: Task) -> int | None:
    """Return the place of a number, of many values, that no clause could bind; FOIL would search in vain."""
    head = task.bias.head.places
    made = {place.type for mode in task.bias.body if mode.indicator != task.target for place in mode.places}
    made |= {name for pair in task.bias.subtypes for name in pair}
    made |= {one.type for one, other in combinations(head, 2) if one.type == other.type}
    apart = [
        k
        for k, value in enumerate(arguments(task.positives[0]))
        if isinstance(value, Number) and head[k].type not in made
    ]
    place = label_place(task) if apart else None
    if place is None or place not in apart:
        return None
    values = [arguments(atom)[place] for atom in task.positives]
    return place if len(set(values)) > MOST_CONSTANTS and are_quantities(values) else None


def _is_confirmed(task: Task, induction: Induction) -> bool:
    """Tell whether a program is exact, on too many examples for that to be luck."""
    examples = len(task.positives) + len(task.negatives)
    return (
        bool(induction.clauses) and not induction.errors and examples >= CONFIRMED * size(induction.clauses)
    )


def _progol(task: Task, settings: FoilSettings, database: Database, first: Induction) -> Induction:
    """Try the modes that FOIL cannot use."""
    if set(left_to_progol(settings)).isdisjoint(task.bias.features) or (
        task.negatives and _is_confirmed(task, first)
    ):
        return first
    found = progol(task, ProgolSettings(seed=settings.seed, trace=settings.trace), database.watch)
    if found.clauses and not found.stopped:
        found = replace(found, errors=_errors(task, settings, database, found), chosen="progol")
        if not first.clauses or _cost(found) < _cost(first):
            return found
    return replace(first, stopped=found.stopped)


def _smallest(task: Task, settings: FoilSettings, database: Database, first: Induction) -> Induction:
    """Search for the smallest program where greedy search is known to go wrong."""
    has_terms = any(isinstance(each, Struct) for atom in task.positives[:20] for each in arguments(atom))
    is_exact = bool(first.clauses) and not first.errors
    if not task.negatives or _is_confirmed(task, first) or (task.bias.is_inferred and not settings.constants):
        return first
    is_small = len(task.positives) <= FEW_POSITIVES
    is_patchy = len(first.clauses) > 1 and size(first.clauses) > len(task.positives) / 2
    if not (has_terms or (is_small and (is_patchy or not is_exact))):
        return first
    # Many clauses that still do not fit speak of noise. Otherwise only an exact program is of interest.
    noisy = is_patchy and not is_exact and len(task.positives) > FEW_POSITIVES // 2
    work = MUCH_WORK if has_terms else NOISY_WORK if noisy else WORK
    found = optimal(
        task, OptimalSettings(noisy, work, seed=settings.seed, trace=settings.trace), database.watch
    )
    # On a few lists, FOIL's negations and constants make short programs that are right only by luck.
    is_better = (has_terms and not found.errors) or not first.clauses or _cost(found) < _cost(first)
    if found.clauses and is_better and (noisy or not found.errors):
        return replace(found, chosen="optimal")
    return replace(first, stopped=found.stopped)


def _cost(induction: Induction) -> tuple[bool, float]:
    """An exact program beats any other; after that an error counts as a literal."""
    return induction.errors > 0, size(induction.clauses) + induction.errors


def _labelling_tree(task: Task, settings: FoilSettings, database: Database, first: Induction) -> Induction:
    """Give each example exactly one class or number, where separate clauses do not."""
    is_poor = first.errors or 3 * len(first.clauses) > len(task.positives) > 10
    unbound = {place for clause in first.clauses for place in _unbound(clause)}
    if not (is_poor or unbound) or task.target.arity < 2:
        return first
    if not settings.constants:  # a tree's leaves are constants
        return first
    place = label_place(task)
    if place is None or not (is_poor or place in unbound):
        return first
    if not are_quantities([arguments(atom)[place] for atom in task.positives]):
        others = [
            task.bias.types.get(each.type) for k, each in enumerate(task.bias.head.places) if k != place
        ]
        subjects = math.prod(len(kind.values or ()) if kind else 0 for kind in others)
        if not first.errors or (task.closed_world and subjects > len(task.positives) + len(task.known_true)):
            return first  # some have no class, which a tree could not say
    tree = _tree(task, settings, database, label=place + 1, charge=False)
    return tree if tree.clauses and not tree.stopped else replace(first, stopped=tree.stopped)


def _unbound(clause: Clause) -> list[int]:
    """Return the places of the head for which a clause gives no value, though it may test one."""
    binding = [goal for goal in clause.body if not (isinstance(goal, Struct) and goal.name in _TESTS)]
    bound = set(variables(conjunction(binding)))
    return [
        place for place, each in enumerate(arguments(clause.head)) if not bound.issuperset(variables(each))
    ]


def _revision(task: Task, settings: FoilSettings, database: Database, first: Induction) -> Induction:
    """Where no short program fits many examples, trade the clauses' length against their errors."""
    is_many = len(task.positives) > FEW_POSITIVES // 2
    # Enough thresholds fit any examples, so a long program of them may be exact by luck.
    is_forced = not _is_confirmed(task, first) and any(thresholds(clause.body) for clause in first.clauses)
    if not (is_many and task.negatives and (first.errors or is_forced)) or any(
        map(is_recursive, first.clauses)
    ):
        return first
    problem = Problem(task, database, settings)
    return first if problem.language.outputs else revised(problem, first)  # a part alone binds no output


def _small_tree(task: Task, settings: FoilSettings, database: Database, first: Induction) -> Induction:
    """Where the data is mostly noise, try a tree of only those tests that luck does not explain."""
    if not task.negatives or first.errors <= POOR * min(len(task.positives), len(task.negatives)):
        return first
    tree = _tree(task, settings, database, label=0, charge=True)
    if tree.clauses and not tree.stopped:
        errors = _errors(task, settings, database, tree)
        if not first.clauses or _bits(task, tree.clauses, errors) < _bits(task, first.clauses, first.errors):
            return replace(tree, errors=errors)
    return replace(first, stopped=tree.stopped)


def _tree(task: Task, settings: FoilSettings, database: Database, label: int, charge: bool) -> Induction:
    own = TildeSettings(
        settings.negation,
        settings.constants,
        label,
        charge=charge,
        memory=settings.memory,
        seed=settings.seed,
        trace=settings.trace,
    )
    return replace(tilde(task, own, database.watch, database), chosen="tilde")


def _errors(task: Task, settings: FoilSettings, database: Database, found: Induction) -> int:
    """Count the examples that a program gets wrong."""
    coverage, rows = (
        Coverage(database, settings.memory),
        database.encode([*task.positives, *found.negatives], task.target.arity),
    )
    if any(map(is_recursive, found.clauses)):
        proved = coverage.outcomes_of_program(found.clauses, task.target, rows) == SUCCEEDS
    else:
        proved = np.any([coverage.covered(clause, rows) for clause in found.clauses], axis=0)
    return int(np.count_nonzero(proved != (np.arange(len(rows)) < len(task.positives))))


def _bits(task: Task, clauses: tuple[Clause, ...], errors: float) -> float:
    """Return what it takes to write a program, and to say which examples it gets wrong."""
    total = len(task.positives) + len(task.negatives)
    return LITERAL_BITS * size(clauses) + subset_bits(total, min(round(errors), total // 2))
