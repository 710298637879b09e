"""The rules by which a task steers the search, as Aleph's manual has them: prune, false, cost and refine."""

import math
from collections.abc import Callable, Collection, Sequence

from ilp.data.bias import CONSTRAINT, COST, PRUNE, REFINE
from ilp.engine.limits import Limits
from ilp.engine.outcome import Answers, Outcome
from ilp.errors import IlpError
from ilp.learn.relational.progol.advice import Advice, Body
from ilp.learn.relational.relations import ANSWERS, INFERENCES, Database
from ilp.logic.clauses import Clause, conjunction
from ilp.logic.terms import Indicator, Struct, Term, Var, make_list, struct

_RESULT, _GIVEN = Var("result", -1), Var("given", -1)


class Hooks:
    """Asks a task's rules about clauses. One that goes wrong is reported, and counts as failing."""

    def __init__(
        self,
        database: Database,
        target: Indicator,
        used: Collection[Indicator],
        program: Callable[[], Sequence[Clause]],
    ) -> None:
        self.database = database
        self.target = target
        self.used = used
        self.program = program  # gives the clauses so far

    def advise(self, advice: Advice, written: Callable[[Body], Clause]) -> Advice:
        """Add the rules that the task has to a search's advice, given how to write a body's clause."""
        if PRUNE in self.used:
            advice = advice._replace(prunes=lambda body: self.prunes(written(body)))
        if CONSTRAINT in self.used:
            advice = advice._replace(forbids=lambda body, p, n: self.forbids(written(body), p, n))
        if COST in self.used:
            advice = advice._replace(score=lambda body, p, n: self.score(written(body), p, n))
        return advice

    def prunes(self, clause: Clause) -> bool:
        """Tell whether a clause is to be passed over, with all its refinements."""
        return PRUNE in self.used and bool(self._results(PRUNE, struct(PRUNE.name, clause.to_term())))

    def forbids(self, clause: Clause, positives: int, negatives: int) -> bool:
        """Tell whether `false` can be proved, with the clause in the program and as the `hypothesis/3`."""
        if CONSTRAINT not in self.used:
            return False
        label, engine = _label(clause, positives, negatives), self.database.engine
        with self.database.running(self.target, [*self.program(), clause]):
            engine.add_clause(struct("hypothesis", clause.head, conjunction(clause.body), label))
            return bool(self._results(CONSTRAINT, CONSTRAINT.name))

    def score(self, clause: Clause, positives: int, negatives: int) -> float:
        """Return the opposite of a clause's cost; one that has none is never taken."""
        cost = struct(COST.name, clause.to_term(), _label(clause, positives, negatives), _GIVEN)
        found = self._results(COST, conjunction([cost, struct("is", _RESULT, Struct("float", (_GIVEN,)))]))
        return -found[0] if found and isinstance(found[0], float) else -math.inf

    def refinements(self, clause: Clause | None) -> list[Clause]:
        """Return the clauses that follow one, or those to start from."""
        starts = ("false", CONSTRAINT.name) if clause is None else (clause.to_term(),)
        found = [
            each
            for term in starts
            for each in self._results(REFINE, struct(REFINE.name, term, _RESULT), ANSWERS)
        ]
        return [Clause.from_term(each) for each in found if isinstance(each, Struct)]

    def _results(self, hook: Indicator, goal: Term, most: int = 1) -> list[Term]:
        """Return what the first answers to a goal have for its result."""
        database, found = self.database, list[Term]()
        database.watch.check()
        with database.engine.scratch():
            answers = database.engine.solve(goal, Limits(INFERENCES))
            try:
                for answer in answers:
                    found.append(answer.get(_RESULT, _RESULT))
                    if len(found) == most:
                        break
            except IlpError as error:
                database.tally(hook, (0,) * hook.arity, Answers([], 0, Outcome.ERROR, str(error)))
            finally:
                answers.close()
        return found


def _label(clause: Clause, positives: int, negatives: int) -> Term:
    return make_list([positives, negatives, len(clause.body) + 1])
