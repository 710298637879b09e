# cython: always_allow_keywords=False
"""The steps that `library(tabling)` is made of."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

from ilp.engine import (
    cells,
    control,
    convert,
    database,
    errors,
    known,
    layout,
    search,
    solver,
    tag,
)
from ilp.engine.builtins import checks
from ilp.engine.builtins.registry import Builtins
from ilp.engine.machine import Machine
from ilp.engine.program import Predicate
from ilp.engine.subgoals import BATCH, Subgoal, Subgoals
from ilp.logic.terms import NIL

if TYPE_CHECKING:
    from ilp.engine.engine import Engine

BUILTINS = Builtins()
INDEX = "index"  # the mode of an ordinary argument


class Memory:
    """An engine's tables, which last until they are abolished or the program is loaded anew."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.is_incremental = False  # then any change to any clause ends them too
        self.forget()

    def forget(self) -> None:
        """Start afresh; whoever is reading the old tables keeps them."""
        self.subgoals = Subgoals(self.engine.program)
        self.definitions = self.engine.resolver.definitions
        self.generation = self.engine.program.generation

    def is_stale(self) -> bool:
        """Tell whether the program has changed under the tables."""
        if self.is_incremental and self.generation != self.engine.program.generation:
            return True
        return self.definitions != self.engine.resolver.definitions


def _begin(m: Machine) -> Subgoals:
    """Choose the tables for a call. An isolated query, or one inside another's evaluation, has its own."""
    subgoals = m.state.get(Subgoals)
    if isinstance(subgoals, Subgoals) and (subgoals.evaluations or m.engine.isolated):
        return subgoals
    memory = m.engine.part(Memory)
    if m.engine.isolated:
        subgoals = Subgoals(m.program)
    else:
        if memory.is_stale() or memory.subgoals.evaluations:
            memory.forget()
        m.program.on_undo(memory.forget)
        subgoals = memory.subgoals
    assert isinstance(subgoals, Subgoals)
    m.state[Subgoals] = subgoals
    return subgoals


def _current(m: Machine, evaluating: bool) -> Subgoals:
    subgoals = m.state.get(Subgoals)
    if not isinstance(subgoals, Subgoals) or (evaluating and not subgoals.evaluations):
        raise errors.existence_error("table", NIL)
    return subgoals


def _subgoal(m: Machine, subgoals: Subgoals) -> Subgoal:
    number = checks.natural(m, m.argument(0))
    if number >= len(subgoals.numbered):
        raise errors.existence_error("table", number)
    return subgoals.numbered[number]


def abolish_all_tables(m: Machine) -> bool:
    """`abolish_all_tables`."""
    subgoals = m.state.get(Subgoals)
    if isinstance(subgoals, Subgoals) and subgoals.evaluations:
        raise errors.permission_error("abolish", "incomplete_table", NIL)
    m.state.pop(Subgoals, None)
    if not m.engine.isolated:
        m.engine.part(Memory).forget()
    return True


def enter(predicate: Predicate, tabled: int, m: Machine) -> bool:
    """Call a tabled predicate, by handing its goal to the predicate of the functor `tabled`."""
    goal = m.new_struct(tabled)
    m.fill(
        goal, 0, control.extended(m, 0, predicate.functor & tag.NAME_MASK, layout.ARGUMENTS, predicate.arity)
    )
    return control.call_later(m, goal)


def _predicate(m: Machine) -> Predicate:
    return control.resolved(m, m.program.predicate(database.callable_functor(m, m.argument(0))))


def _answer_template(m: Machine, goal: int, modes: Any) -> int:
    """Build what a table keeps of a goal's answers: its variables, less the arguments that have a mode.

    If there are such arguments, it is `Variables - Arguments`.
    """
    values = known.NIL
    if modes:
        goal = control.extended(m, goal, m.functor(goal), 0, 0)
        for position in range(len(modes) - 1, -1, -1):
            if modes[position] != INDEX:
                values = m.pair(known.CONS, m.child(goal, position), values)
                m.fill(goal, position, known.NIL)
    count = cells.variables(m, goal, m.scratch, tag.MAX_ARITY)
    variables = m.new_struct(known.VARS | count << tag.ARITY_SHIFT)
    for position in range(count):
        m.fill(variables, position, m.scratch.at[position])
    return m.pair(known.SUBTRACT, variables, values) if modes else variables


def answer_template(m: Machine) -> bool:
    """`'$table_template'(Goal, Answer)`: fails unless the goal is tabled."""
    predicate = _predicate(m)
    if predicate.kind != layout.CLAUSES or predicate.tabling is None:
        return False
    return m.unify(m.argument(1), _answer_template(m, m.argument(0), predicate.tabling))


def call_clauses(m: Machine) -> bool:
    """`'$call_clauses'(Goal)`: calls a predicate as if it were not tabled."""
    predicate = _predicate(m)
    if predicate.kind != layout.CLAUSES:
        return False
    for position in range(predicate.arity):
        m.stack[position] = m.child(m.argument(0), position)
    return search.start(m, predicate, layout.CALLING, 0)


def find(m: Machine) -> bool:
    """`'$table'(Goal, Table, Answer, New)`: fails unless the goal is tabled.

    If the table is new, its evaluation has begun, and `New` is the goal to solve.
    """
    predicate = _predicate(m)
    modes = predicate.tabling
    if predicate.kind != layout.CLAUSES or modes is None:
        return False
    goal = control.extended(m, m.argument(0), predicate.functor, 0, 0)
    answer = _answer_template(m, goal, modes)
    for position in range(len(modes)):
        if modes[position] != INDEX:
            m.fill(goal, position, m.new_variable())
    copied = cells.copy(m, goal, False)
    subgoals = _begin(m)
    known_before = len(subgoals.numbered)
    number = subgoals.find(m, m.heap[copied], modes).number
    if number == known_before and not m.unify(m.argument(3), m.heap[copied]):
        return False
    return m.unify(m.argument(1), number << 3 | tag.INT) and m.unify(m.argument(2), answer)


def end(abandoned: bool, m: Machine) -> bool:
    """`'$table_end'` and `'$table_abandon'`."""
    _current(m, True).end(abandoned)
    return True


def add(m: Machine) -> bool:
    """`'$table_add'(Table, Answer, Rival)`, which fails so that the search goes on.

    Only if a table with modes has an answer for the same key does it succeed, with `Modes - Earlier`.
    """
    subgoals = _current(m, True)
    subgoal = _subgoal(m, subgoals)
    if not subgoal.modes:
        subgoals.add_answer(m, subgoal, m.argument(1))
        return False
    place = subgoals.best_answer(m, subgoal, _key(m))
    if place == 0:
        return replace(m)
    modes = known.NIL
    for mode in reversed(subgoal.modes):
        if mode != INDEX:
            modes = m.pair(known.CONS, convert.to_cell(m, mode, {}), modes)
    return m.unify(
        m.argument(2), m.pair(known.SUBTRACT, modes, cells.thaw(m, subgoals.variants.store, place))
    )


def replace(m: Machine) -> bool:
    """`'$table_replace'(Table, Answer)`, which fails so that the search goes on."""
    subgoals = _current(m, True)
    subgoals.replace_answer(m, _subgoal(m, subgoals), _key(m), m.argument(1))
    return False


def _key(m: Machine) -> int:
    if m.functor(m.argument(1)) != known.SUBTRACT:
        raise checks.wrong_type(m, "pair", m.argument(1))
    return m.child(m.argument(1), 0)


def suspend(m: Machine) -> bool:
    """`'$table_suspend'(Table, Rest)`: fails if the table is complete."""
    subgoals = _current(m, True)
    subgoal = _subgoal(m, subgoals)
    if subgoal.position >= 0:
        subgoals.wait(m, subgoal, m.argument(1))
    return subgoal.position >= 0


def is_complete(m: Machine) -> bool:
    """`'$table_complete'(Table)`."""
    return _subgoal(m, _current(m, False)).position < 0


def work(m: Machine) -> bool:
    """`'$table_work'(Work)`."""
    found = _current(m, True).next_work(m)
    return found != 0 and m.unify(m.argument(0), found)


def answers(m: Machine) -> bool:
    """`'$table_answers'(Table, Batch)`: lists of those that there are, and of any that come meanwhile."""
    subgoals = _current(m, False)
    subgoal = _subgoal(m, subgoals)
    if subgoal.position >= 0:
        subgoals.glimpse(subgoal)
    m.stack[0] = m.argument(1)
    return _answer(subgoals, subgoal, 0, m)


def _answer(subgoals: Subgoals, subgoal: Subgoal, seen: int, m: Machine) -> bool:
    following = min(seen + BATCH, len(subgoal.answers))
    if following == seen:
        return False
    if following < len(subgoal.answers) or subgoal.position >= 0:
        solver.leave_choice(m, 1, partial(_answer, subgoals, subgoal, following))
    return m.unify(m.stack[0], subgoals.batch(m, subgoal, seen))


BUILTINS.on_cells("$table_template/2", answer_template)
BUILTINS.on_cells("$call_clauses/1", call_clauses, primitive=True)
BUILTINS.on_cells("$table/4", find)
BUILTINS.on_cells("$table_end/0", partial(end, False))
BUILTINS.on_cells("$table_abandon/0", partial(end, True))
BUILTINS.on_cells("$table_add/3", add)
BUILTINS.on_cells("$table_replace/2", replace)
BUILTINS.on_cells("$table_suspend/2", suspend)
BUILTINS.on_cells("$table_complete/1", is_complete)
BUILTINS.on_cells("$table_work/1", work)
BUILTINS.on_cells("$table_answers/2", answers, primitive=True)
BUILTINS.on_cells("abolish_all_tables/0", abolish_all_tables)
