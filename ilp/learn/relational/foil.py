"""FOIL (Quinlan, "Learning logical definitions from relations", 1990, and its later versions).

    while some positive is not covered:                      ../covering.py, attempt.py
        start a clause with an empty body
        while it covers a negative:                          grow.py
            add the literal with the highest gain            menu.py
        prune it, and set aside the positives it covers      prune.py

Greedy search can be led astray, and no one way of looking ahead suits every task. So where Quinlan backs up
to a checkpoint, we run the whole loop again with other tactics and keep the shortest description of the data.
"""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from ilp.data.task import Task
from ilp.learn.measures import subset_bits
from ilp.learn.relational.attempt import Attempt
from ilp.learn.relational.draft import is_linked
from ilp.learn.relational.examples import FEW_POSITIVES
from ilp.learn.relational.induction import Induction
from ilp.learn.relational.problem import Problem
from ilp.learn.relational.program import Program, Rule, in_running_order
from ilp.learn.relational.relations import Database
from ilp.learn.relational.search import Exhausted, Noisy, Search, Tactics
from ilp.learn.relational.settings import FoilSettings
from ilp.learn.watch import OutOfTime, Stop, Watch, stop_of
from ilp.logic.substitution import lettered
lazy from ilp.learn.relational.tilde.labels import other_classes

GLANCE = Tactics("examples", afresh=False)
QUICK = Tactics("examples", functions=2, lookahead=1, afresh=False)
SCEPTICAL = replace(QUICK, sceptical=True)
PLAIN = Tactics("examples", breadth=5)
THOROUGH = Tactics("examples", functions=1, lookahead=1, breadth=5)
WARY = Tactics("examples", functions=1, lookahead=1, wary=True, breadth=3)
STRUCTURAL = Tactics("examples", lookahead=1, structural=True, wary=True, breadth=3)
FARSIGHTED = Tactics("examples", functions=2, lookahead=2, breadth=3)
ROUNDABOUT = Tactics("examples", lookahead=1, structural=True, breadth=3)
LINKING = [
    Tactics("examples", lookahead=length, wary=True, linking=True, breadth=3) for length in (0, 1, 2, 3)
]
TEXTBOOK = Tactics("bindings")
DETERMINATE = Tactics("bindings", determinate=4)

# For each setting of `gain`: the tactics that always run to the end, and then those that may do better.
PLANS = {
    "auto": (QUICK, TEXTBOOK, STRUCTURAL, THOROUGH, WARY, DETERMINATE, FARSIGHTED),
    "examples": (QUICK, STRUCTURAL, THOROUGH, WARY, FARSIGHTED),
    "bindings": (TEXTBOOK, DETERMINATE),
}
SHORT = 50  # bits of a program that, if it is exact on many examples, is not worth trying to beat
FEW_CLAUSES = 3
# The work that a further attempt may take, before and after an exact program is known, and that all may take.
ALLOWANCE, ALLOWANCE_TO_SHORTEN, TOTAL_ALLOWANCE = 60_000_000, 8_000_000, 120_000_000


def foil(task: Task, settings: FoilSettings, watch: Watch, database: Database | None = None) -> Induction:
    """Learn clauses for a task. On a timeout or Ctrl-C, give the best program so far."""
    database = database or Database(task.background, watch)
    learner: _Learner | None = None
    stopped: Stop | None = None
    try:
        learner = _Learner(Problem(_with_other_classes(task), database, settings))
        learner.run()
    except (OutOfTime, KeyboardInterrupt) as error:
        stopped = stop_of(error)
    faults = database.faults_beside(task.target)
    if learner is None:
        return Induction((), task.negatives, (), stopped, faults)
    program, examples = learner.best_so_far(), learner.problem.examples
    negatives = examples.reported(task, examples.negatives)
    clauses = tuple(lettered(rule.clause) for rule in program.rules)
    sampled, why = examples.is_drawn_sample, "" if clauses else learner.why_nothing()
    return Induction(
        clauses,
        negatives,
        tuple(program.steps),
        stopped,
        faults,
        sampled,
        why,
        errors=program.errors,
        is_tabled=program.is_tabled,
    )


def _with_other_classes(task: Task) -> Task:
    """Where only positives are given and each names its subject's one class, the other classes are false."""
    if task.negatives or task.closed_world or task.target.arity < 2:
        return task
    return replace(task, negatives=other_classes(task))


class _Learner:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self._is_small = len(problem.examples.positives) <= FEW_POSITIVES
        self._programs: list[tuple[Program, Tactics]] = []
        self._latest: Attempt | None = None  # of those that began while there was no program
        self._spent = 0

    def run(self) -> None:
        """Cover the positives in each way worth trying; then keep the best clause and redo the rest."""
        main, *others = PLANS[self.problem.settings.gain]
        if main == QUICK and not self._is_small and self._is_obvious():
            return
        is_cyclic = self.problem.settings.tabling and self.problem.termination.has_cycle()
        if is_cyclic:
            self._round_cycles(Attempt(Search(self.problem, GLANCE, math.inf), Watch()).base_cases())
            if self._programs and not self._may_improve(self._best()):
                return
        try:
            others = self._begin(main, others)
        except Noisy:
            self._doubt()
            return
        for tactics in others:
            if not self._is_convincing() or tactics == TEXTBOOK:
                self._retry(tactics)
        if main == QUICK:
            self._link()
            self._revise()
        if is_cyclic and not any(program.is_tabled for program, _ in self._programs) and self._is_patchy():
            bases = [rule for rule in self._best().rules if not (rule.is_recursive or rule.negatives)]
            self._round_cycles(sorted(bases, key=lambda rule: rule.length)[:1])

    def _begin(self, main: Tactics, others: list[Tactics]) -> list[Tactics]:
        """Find a first program, and return the tactics that are still to be tried."""
        if DETERMINATE in others and self.problem.termination.places and self.problem.language.outputs:
            # A recursive function most likely needs long chains, which the other tactics grope for at length.
            others = [tactics for tactics in others if tactics != DETERMINATE]
            self._try(DETERMINATE, ALLOWANCE)
        if self._programs and not self._best().errors:
            return [main, *others]
        self._try(main, math.inf)
        return others

    def _doubt(self) -> None:
        """Go on from the clauses that cover much, with no literal that luck could explain."""
        found = self._latest.rules if self._latest else []
        sound = [rule for rule in found if rule.positives.bit_count() > FEW_POSITIVES]
        self._try(SCEPTICAL, math.inf, start=sound)

    def _is_convincing(self) -> bool:
        """Tell whether the best program is an exact recursion, and shorter than a list of the positives."""
        best, examples = self._best(), self.problem.examples
        if best.errors or examples.presumed or not any(rule.is_recursive for rule in best.rules):
            return False
        listing = subset_bits(len(examples.positives) + len(examples.negatives), len(examples.positives))
        return len(best.rules) <= FEW_CLAUSES and sum(r.bits(self.problem) for r in best.rules) < listing

    def _link(self) -> None:
        """While a clause on few examples does not relate its arguments, look for ever longer chains."""
        for tactics in LINKING if self._is_small and self.problem.examples.is_open else ():
            if not (self._is_convincing() or all(is_linked(rule.clause) for rule in self._best().rules)):
                self._try(tactics, ALLOWANCE)

    def _round_cycles(self, bases: Sequence[Rule]) -> None:
        """Look for a tabled recursion on each base case, and keep it if running it shows it to be exact."""
        known = len(self._programs)
        with self.problem.tabled():
            for base in bases:
                self._try(ROUNDABOUT, ALLOWANCE_TO_SHORTEN, 2 * SHORT, [base])
        found, self._programs[known:] = self._programs[known:], []
        for program, tactics in found:
            if not program.errors and any(rule.is_recursive for rule in program.rules):
                bits = program.bits + self.problem.language.literal_bits()  # for the directive
                self._programs.append((program._replace(bits=bits, is_tabled=True), tactics))

    def _is_patchy(self) -> bool:
        return not self._is_convincing() and (self._best().errors > 0 or len(self._best().rules) > 2)

    def _revise(self) -> None:
        """Start again from one clause that was found: the best of all, and then the likeliest base case."""
        if len(self._best().rules) < 2 or self._best().is_tabled:
            return
        rules = [rule for program, _ in self._programs if not program.is_tabled for rule in program.rules]
        best = max(rules, key=lambda rule: rule.saving(self.problem, rule.positives))
        self._retry(PLAIN, [best])
        self._retry(THOROUGH, [best])
        bases = [rule for rule in self._best().rules if not rule.is_recursive]
        if self.problem.termination.places and len(bases) > 1:
            self._retry(STRUCTURAL, [min(bases, key=lambda rule: (rule.length, rule.others))])

    def _is_obvious(self) -> bool:
        """Tell whether a glance, with no looking ahead, finds a short and exact program."""
        self._try(GLANCE, ALLOWANCE_TO_SHORTEN, SHORT)
        self._programs = [each for each in self._programs if not each[0].errors and each[0].bits <= SHORT]
        return bool(self._programs)

    def _retry(self, tactics: Tactics, start: Sequence[Rule] = ()) -> None:
        best = self._best()
        if not self._may_improve(best) or (tactics == WARY and not len(self.problem.examples.unlabelled)):
            return
        if best.errors:
            self._spent += self._try(tactics, ALLOWANCE, start=start)
        elif tactics != FARSIGHTED:
            # The longer the program is, the likelier it is that a shorter one was missed.
            length = sum(rule.bits(self.problem) for rule in best.rules)
            allowance = min(
                ALLOWANCE, ALLOWANCE_TO_SHORTEN * max(4 if tactics == STRUCTURAL else 1, length / SHORT)
            )
            self._spent += self._try(tactics, allowance, best.bits, start)

    def _try(
        self, tactics: Tactics, allowance: float, bits: float = math.inf, start: Sequence[Rule] = ()
    ) -> int:
        """Make an attempt, within an allowance of work and of bits, and return the work that it took."""
        watch, search = self.problem.database.watch, Search(self.problem, tactics, allowance)
        attempt = Attempt(search, watch if allowance == math.inf else watch.silent(), bits)
        if not self._programs:
            self._latest = attempt
        with suppress(Exhausted):
            self._programs.append((attempt.run(start), tactics))
        return search.work

    def _may_improve(self, best: Program) -> bool:
        """Tell whether other tactics may do better. With many examples, that takes data without noise."""
        problem, positives = self.problem, len(self.problem.examples.positives)
        if self._spent >= TOTAL_ALLOWANCE:
            return False
        if self._is_small:
            return True
        if problem.examples.is_complete:
            return best.errors > 0 or best.bits > SHORT
        if not best.errors:
            return best.bits > SHORT and len(best.rules) <= positives / 20
        return len(best.rules) <= positives / 100 and not any(rule.negatives for rule in best.rules)

    def _best(self) -> Program:
        """An exact program beats any other. Of equally short ones, the textbook's has the plainest trace."""

        def rank(entry: tuple[Program, Tactics]) -> tuple[bool, float, bool]:
            program, tactics = entry
            return program.errors > 0, round(program.bits, 6), tactics != TEXTBOOK

        return min(self._programs, key=rank)[0]

    def why_nothing(self) -> str:
        """Say why no clause was found."""
        language, target = self.problem.language, self.problem.task.target
        types = {name for place in language.head.places for name in language.fills(place.type)}
        if not any(each.takes <= types for each in language.patterns if each.predicate != target):
            return (
                f"no background predicate takes the arguments of {target}, and comparing them is not enough"
            )
        return self._latest.why_not if self._latest else ""

    def best_so_far(self) -> Program:
        """Return the best finished program, or else what the one under way has found."""
        if self._programs:
            return self._best()
        rules = self._latest.rules if self._latest else []
        if self._latest is None or all(rule.is_recursive for rule in rules):
            return Program([])
        return Program(in_running_order(self.problem, rules), steps=self._latest.steps)
