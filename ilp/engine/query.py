"""A query under way, on a machine of its own, so that queries can nest and take turns."""

from time import monotonic

from ilp.engine import control, convert, known, layout, solver, tag
from ilp.engine.limits import UNLIMITED, Limits, impose
from ilp.engine.machine import Machine
from ilp.logic.terms import Struct, Term, Var, arguments
lazy from ilp.engine.engine import Engine


class Query:
    """Call `advance` for each answer, and `close` (or leave a `with` block) when no more are wanted."""

    def __init__(self, engine: Engine, goal: Term, limits: Limits = UNLIMITED) -> None:
        self.engine = engine
        self.machine: Machine | None = engine.acquire(limits.memory)
        self.inferences = 0
        self._at_answer = False
        m = self.machine
        cells: dict[Var, int] = {}
        try:
            start = convert.to_cell(m, goal, cells)
            template = m.new_struct(known.VARS | len(cells) << tag.ARITY_SHIFT)
        except BaseException:
            self.close()
            raise
        self.variables = list(cells)
        for position, cell in enumerate(cells.values()):
            m.fill(template, position, cell)
        self._budget = impose(m, limits)
        self._paused = monotonic()
        solver.start(m, start, template)

    def advance(self) -> bool:
        """Find the next answer."""
        if (m := self.machine) is None:
            return False
        self._at_answer = False
        try:
            self._at_answer = self._run(m)
        finally:
            self.inferences = m.inferences()
            if not self._at_answer:
                self.close()
        return self._at_answer

    def _run(self, m: Machine) -> bool:
        """The clock stands still between answers, and a query started by another is within its budget too."""
        engine, budget = self.engine, self._budget
        budget.deadline += monotonic() - self._paused
        outer, engine.running = engine.running, (budget, m)
        budget.outer = outer and (outer[0], outer[1].inferences())
        try:
            return solver.next_answer(m)
        finally:
            engine.running = outer
            self._paused = monotonic()

    def hurry(self, seconds: float) -> None:
        """Allow the rest of the search no more than so many seconds."""
        budget = self._budget
        if self._paused + seconds < budget.deadline:
            budget.limits, budget.deadline = budget.limits._replace(seconds=seconds), self._paused + seconds

    def may_have_more(self) -> bool:
        """Tell whether the last answer left a choice."""
        return self.machine is not None and solver.may_have_more(self.machine)

    def bindings(self) -> dict[Var, Term]:
        """Return the value of each of the goal's variables; one that is still unbound is itself.

        In a cyclic answer a variable stands for each part that contains itself, and has that as its value.
        """
        m = self.machine
        assert m is not None
        template = solver.answer(m)
        names: dict[int, Var] = {}
        for position, variable in enumerate(self.variables):
            names.setdefault(m.child(template, position), variable)
        cycles: dict[Var, Term] = {}
        values = convert.to_finite_term(m, template, None, cycles, names)
        assert isinstance(values, Struct)
        return dict(zip(self.variables, arguments(values), strict=True)) | cycles

    def close(self) -> None:
        """Give up the remaining answers, and run the clean-up goals that waited on them."""
        m, self.machine = self.machine, None
        if m is None:
            return
        try:
            if self._at_answer and m.guarded:
                m.p, m.live = layout.AT_ANSWER, 0
                control.cut_to(m, layout.BOTTOM + layout.CHOICE_SIZE)
                self._run(m)
        finally:
            self.engine.release(m)

    def __enter__(self) -> Query:
        return self

    def __exit__(self, *details: object) -> None:
        self.close()
