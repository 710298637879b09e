"""The smallest program within a bias, after Popper (Cropper and Morel, "Learning programs by learning from
failures", 2021).

    programs without recursion: find clauses, and combine them      exact.py, or noisy.py
    programs with recursion, or with an invented predicate          programs.py

The searches take turns, and the best program of any bounds them all. When all have ended, it is proved best.
Where Popper hands each failure to a solver as a constraint, here the order of the search leaves out what
the failure rules out, so a solver is needed only for the constraints of a bias (constraints.py).
"""

import heapq
import math
from collections.abc import Callable, Iterator

from ilp.data.bias import Direction
from ilp.data.task import Task
from ilp.engine.probe import Caller
from ilp.learn.arrays import Ints
from ilp.learn.relational.induction import Induction
from ilp.learn.relational.optimal.exact import ExactSearch
from ilp.learn.relational.optimal.language import background_symbols, learned_symbol
from ilp.learn.relational.optimal.problem import ROOM, OutOfWork, Problem
from ilp.learn.relational.optimal.programs import (
    ProgramSearch,
    invented_modes,
    most_clauses,
    proved_clauses,
    recursive_modes,
)
from ilp.learn.relational.optimal.settings import BetterProgram, OptimalSettings
from ilp.learn.relational.relations import Database
from ilp.learn.watch import OutOfTime, Stop, Watch, stop_of
lazy from ilp.learn.relational.coverage import Coverage
lazy from ilp.learn.relational.examples import Examples
lazy from ilp.learn.relational.optimal.constraints import Censor
lazy from ilp.learn.relational.optimal.noisy import NoisySearch
lazy from ilp.learn.relational.settings import FoilSettings

PATIENCE = 0.7  # the share of the time or work after which, with no exact fit, noise is assumed
_TURN, _LATE = 100_000, 20_000_000  # of work


def optimal(
    task: Task,
    settings: OptimalSettings,
    watch: Watch,
    on_better: Callable[[BetterProgram], None] | None = None,
) -> Induction:
    """Learn the smallest program. When time or work runs out, or on Ctrl-C, give the best so far."""
    database = Database(task.background, watch)
    problem: Problem | None = None
    stopped: Stop | None = None
    doubt, sampled = "", False
    caller = Caller(task.background)
    try:
        examples, sampled = _examples(task, database, settings.seed)
        symbols = background_symbols(task.bias, database, caller, examples[0])
        problem = Problem(task, database, symbols, examples, settings, on_better)
        problem.censor = _censor(problem)
        _solve(problem)
    except OutOfWork:
        doubt = "the allowance of work ran out (see --timeout and --work)"
    except (OutOfTime, KeyboardInterrupt) as error:
        stopped, doubt = stop_of(error), "the search was stopped"
    finally:
        caller.close()
    faults = tuple(database.faults.values())
    if problem is None:
        return Induction((), task.negatives, (), stopped, faults)
    if sampled:
        problem.gaps["the negatives are a sample of the closed world"] = None
    if any(place.direction is Direction.CONSTANT for place in task.bias.head.places):
        problem.gaps["a constant in the head was counted as a literal"] = None
    doubt = doubt or "; ".join(problem.gaps)
    return Induction(
        tuple(rule.clause() for rule in problem.best),
        task.negatives or database.decode(task.target.name, problem.negatives),
        tuple(problem.steps) if settings.trace else (),
        stopped,
        faults,
        sampled,
        why="" if problem.best else doubt or f"there is none within {_limits(problem)}",
        errors=sum(problem.best_errors),
        optimality=_verdict(problem, doubt),
        warnings=tuple(problem.censor.warnings) if problem.censor else (),
    )


def _solve(problem: Problem) -> None:
    """Look for an exact fit, and for the least description length if that is asked for or there is none."""
    noisy, watch = problem.settings.noisy, problem.watch
    if not noisy:
        reserve = 0.0 if watch.left() == math.inf else (1 - PATIENCE) * watch.left()
        exact = ExactSearch(problem)
        for _ in _in_turns(problem, (0, exact.run()), (_LATE, exact.scout())):
            is_late = problem.work > PATIENCE * problem.allowance or watch.left() < reserve
            if noisy is None and is_late and not problem.fits:
                break
        if problem.fits or noisy is not None:
            return
    partial, problem.noisy = (problem.best, problem.best_errors), True
    problem.gaps.clear()
    problem.adopt(*partial)
    if problem.bound >= len(problem.positives):
        problem.adopt((), (len(problem.positives), 0))
    try:
        search = NoisySearch(problem)
        for _ in _in_turns(problem, (0, search.scout()), (0, search.run())):
            pass
    finally:
        if not problem.best:  # too few examples to pay for any clause
            problem.noisy = not partial[0]
            problem.adopt(*partial)


def _in_turns(problem: Problem, *plain: tuple[int, Iterator[None]]) -> Iterator[None]:
    """Run the searches to their ends, always the one that has had the least work, counting its handicap."""
    problem.room = ROOM
    modes = [None] * bool(recursive_modes(problem)) + invented_modes(problem)
    searches = [*plain, *((0, ProgramSearch(problem, mode).run()) for mode in modes)]
    queue = sorted((handicap, number, search) for number, (handicap, search) in enumerate(searches))
    while queue:
        spent, number, search = heapq.heappop(queue)
        start = problem.work
        for _ in search:
            if problem.work - start > _TURN:
                heapq.heappush(queue, (spent + problem.work - start, number, search))
                break
        yield


def _censor(problem: Problem) -> Censor | None:
    """Return the judge of the bias's constraints, if it has any that modes cannot express."""
    constraints = problem.task.bias.constraints
    if constraints is None:
        return None
    invented = [learned_symbol(mode, 1) for mode in invented_modes(problem)]
    slots = most_clauses(problem) if invented or recursive_modes(problem) else 1
    return Censor(problem, constraints, [problem.head, *invented], slots)


def _examples(task: Task, database: Database, seed: int) -> tuple[tuple[Ints, Ints], bool]:
    """Return the positives and negatives, and whether those are only a sample of a closed world."""
    arity = task.target.arity
    if not task.closed_world:
        return (database.encode(task.positives, arity), database.encode(task.negatives, arity)), False
    world = Examples(task, Coverage(database, FoilSettings.memory), seed)
    return (world.positives, world.negatives[:0] if world.is_invented else world.negatives), world.sampled


def _limits(problem: Problem) -> str:
    limits = f"{problem.max_body} body literals and {problem.max_vars} variables a clause"
    for kind, modes in (("recursion", recursive_modes(problem)), ("invention", invented_modes(problem))):
        limits += f", {proved_clauses(problem, kind == 'invention')} clauses with {kind}" * bool(modes)
    return limits


def _verdict(problem: Problem, doubt: str) -> str:
    """Say what is known of the best program."""
    size = sum(rule.size for rule in problem.best)
    if not (problem.noisy or problem.fits):
        return f"no program was found that fits every example, within {_limits(problem)}"
    measure = f"description length {problem.bound}" if problem.noisy else f"size {size}"
    best = "least" if problem.noisy else "smallest"
    if doubt:
        return f"{measure}, not proved {best}: {doubt}"
    return f"{measure}, proved {best} within {_limits(problem)}"
