"""FOIL's outer loop: cover the positives a clause at a time, in one way of searching."""

import math
from collections.abc import Sequence

import numpy as np

from ilp.learn.arrays import Ints, first_bits, to_bits, to_rows
from ilp.learn.covering import Found, cover
from ilp.learn.relational.batch import Batches, Origin
from ilp.learn.relational.coverage import FAILS, SUCCEEDS
from ilp.learn.relational.draft import assemble, length
from ilp.learn.relational.examples import SAMPLE, WINDOW
from ilp.learn.relational.grow import exact_starts, grow, starts
from ilp.learn.relational.induction import ClauseStep, Step
from ilp.learn.relational.program import Program, Rule, pruned
from ilp.learn.relational.prune import covered, prune, with_head_constants
from ilp.learn.relational.relations import Facts, Recursion
from ilp.learn.relational.search import Exhausted, Search
from ilp.learn.relational.stage import Stage
from ilp.learn.watch import OutOfTime, Watch
from ilp.logic.clauses import Clause
from ilp.logic.substitution import lettered
from ilp.logic.terms import indicator

MOST_REJECTED = 3  # clauses, before the search gives up
MOST_ROUNDS = 8  # of growing a clause again with its counterexamples


class Attempt:
    """One run of the covering loop. It is given up once its clauses take more than `most_bits`."""

    def __init__(self, search: Search, watch: Watch, most_bits: float = math.inf) -> None:
        self.search = search
        self.problem = search.problem
        self.examples = search.examples
        self.target = self.problem.task.target
        self.rules: list[Rule] = []
        self.steps: list[Step] = []
        self.why_not = ""  # the last clause was dropped
        self._rejected = 0
        self._watch = watch
        self._most_bits = most_bits
        self._may_recurse = bool(search.termination.places)
        self._known = Facts(self.examples.positives)
        self._batches = Batches(search, self._first_stage, self._rule)
        self._reusable: tuple[Stage, Ints] | None = None

    def run(self, start: Sequence[Rule] = ()) -> Program:
        """Cover the positives. Any that a recursion only seemed to cover get a second pass, without it."""
        everything = uncovered = first_bits(len(self.examples.positives))
        for rule in start:
            self._keep(rule._replace(settled=rule.positives), uncovered)
            uncovered &= ~rule.positives
        program = self._cover(uncovered)
        if program.proved != everything and any(rule.is_recursive for rule in self.rules):
            self._may_recurse = False
            program = self._cover(everything & ~program.proved)
        if self.search.settings.trace:
            for rule in self.rules:
                if not any(rule is other for other in program.rules):
                    reason = "the other clauses cover its positives"
                    self.steps.append(
                        ClauseStep(lettered(rule.clause), 0, round(rule.negatives), False, reason)
                    )
        return program._replace(steps=self.steps)

    def base_cases(self) -> list[Rule]:
        """Return the best clauses of one literal that cover no negative."""
        everything = first_bits(len(self.examples.positives))
        first, shown = self._first_stage(everything)
        rules = [self._rule(first, stage, shown) for stage in exact_starts(first)]
        return [rule for rule in (self._checked(each, everything)[0] for each in rules) if not rule.negatives]

    def _cover(self, positives: int) -> Program:
        most = self.problem.task.bias.max_clauses
        room = None if most is None else max(0, most - len(self.rules))
        stopped = cover(positives, lambda uncovered, _: self._find_rule(uncovered), self._watch, room).stopped
        if stopped:
            raise OutOfTime if stopped == "timeout" else KeyboardInterrupt
        return pruned(self.problem, self.rules)

    def _find_rule(self, uncovered: int) -> Found[Rule] | None:
        """Grow and prune a clause; while it covers negatives that the search has not seen, do so again."""
        if sum(rule.bits(self.problem) for rule in self.rules) > self._most_bits:
            raise Exhausted
        self._assume()
        for offer in self._batches.offers(uncovered, self.rules):
            if self._verdict(offer, uncovered)[0]:
                rule, is_final = self._checked(offer, uncovered)
                if is_final and self._keep(rule, uncovered):
                    return Found(rule, rule.settled)
        for _ in range(MOST_ROUNDS):
            rule, is_final = self._checked(self._best_rule(uncovered), uncovered)
            if is_final:
                break
        if self._keep(rule, uncovered):
            return Found(rule, rule.settled)
        # The positives that led the search astray are set aside, since others may still have a clause.
        self._rejected += 1
        is_noise = self.search.tactics.sceptical and self._batches.have_grown  # they tried every fair start
        return None if is_noise or self._rejected >= MOST_REJECTED else Found(None, rule.settled)

    def _checked(self, rule: Rule, uncovered: int) -> tuple[Rule, bool]:
        """Count a rule's negatives outside the window too. It is final unless some join the window."""
        examples = self.examples
        if not examples.sampled and len(examples.window) == len(examples.negatives):
            return rule, True
        is_sceptical = self.search.tactics.sceptical
        is_hopeless = is_sceptical and not (
            rule.length and (examples.sampled or self._verdict(rule, uncovered)[0])
        )
        false, count = examples.counterexamples(rule.clause, self.search.language.by_predicate)
        is_noisy = is_sceptical or (rule.negatives > 0 and examples.given)
        rule = rule._replace(negatives=count, others=count if examples.presumed else rule.others)
        if is_hopeless or (is_noisy and self._verdict(rule, uncovered)[0]):
            return rule, True
        return rule, not examples.widen(false)

    def _keep(self, rule: Rule, uncovered: int) -> bool:
        """Add a rule to the program, if it is good enough."""
        kept, reason = self._verdict(rule, uncovered)
        if self.search.settings.trace:
            new = (rule.settled & uncovered).bit_count()
            self.steps += [
                *rule.steps,
                ClauseStep(lettered(rule.clause), new, round(rule.negatives), kept, reason),
            ]
        if kept:
            self.rules.append(rule)
        else:
            self.why_not = f"the best clause was dropped: {reason}" if rule.length else reason
        return kept

    def _assume(self) -> None:
        """Say what a recursive call will find, given the clauses so far."""
        search = self.search
        search.program = [rule.clause for rule in self.rules]
        search.recursion = None
        if self._may_recurse:
            use_examples = self.examples.is_complete or not self.rules
            search.recursion = (
                self._known
                if use_examples
                else Recursion(search.database, self.target, self._known, search.program)
            )
            search.database.relations[self.target] = search.recursion

    def _verdict(self, rule: Rule, uncovered: int) -> tuple[bool, str]:
        new = (rule.settled & uncovered).bit_count()
        everyone = self.examples.false_atoms if self.examples.sampled else len(self.examples.negatives)
        if not new or 0 < everyone <= rule.negatives:
            return False, "no literal tells these positives from the negatives"
        if not rule.negatives:
            return True, "it covers no negative"
        if self.examples.presumed:
            share = rule.negatives / self.examples.false_atoms
            return (
                share < 0.5,
                "it covers little of the world" if share < 0.5 else "it covers most of the world",
            )
        least = self.search.settings.min_accuracy
        if new >= least * (new + rule.negatives):
            return True, f"its accuracy is at least {least:.0%}"
        return False, f"its accuracy is under {least:.0%}"

    def _first_stage(self, uncovered: int) -> Origin:
        """Return the stage of the empty body, and which positives it has rows for, unless it has all."""
        search, positives, window = self.search, self.examples.positives, self.examples.window
        most = SAMPLE if self.examples.sampled else WINDOW
        if search.tactics.afresh or self._may_recurse or len(positives) > most:
            shown = self.examples.some(to_rows(uncovered), most)
            return Stage.first(search, positives[shown], window), shown
        if self._reusable is None or self._reusable[1] is not window:
            self._reusable = Stage.first(search, positives, window), window
        stage = self._reusable[0]
        return stage._replace(live=stage.live & ~stage.menu.positive | uncovered), None

    def _best_rule(self, uncovered: int) -> Rule:
        """Grow a clause from each of the best first literals, and take the one that saves most bits."""
        first, shown = self._first_stage(uncovered)
        total = sum(first.examples())
        stages = self._wary_starts(first, uncovered) if self.search.is_wary else starts(first, total)
        grown = [self._rule(first, grow(start, total), shown) for start in stages]
        return max(grown, key=lambda rule: rule.saving(self.problem, uncovered))

    def _wary_starts(self, first: Stage, uncovered: int) -> list[Stage]:
        """Grow as if from positives only. Pruning keeps what the negatives, or the odds, call for."""
        self.search.presuming = True
        unsure = Stage.first(
            self.search, self.examples.positives[to_rows(uncovered)], self.examples.unlabelled
        )
        total = sum(unsure.examples())
        grown = [grow(start, total) for start in starts(unsure, total)]
        self.search.presuming = False
        return [_resumed(first, stage) for stage in grown]

    def _rule(self, first: Stage, last: Stage, shown: Ints | None) -> Rule:
        """Prune a grown clause, and find what it covers."""
        search = self.search
        features = with_head_constants(first, prune(first, last.features))
        clause = assemble(search, features)
        rows = covered(first, features, first.menu.everything) or 0
        negatives = (rows & ~first.menu.positive).bit_count()
        positives = rows & first.menu.positive
        if shown is not None and rows:
            positives = to_bits(search.coverage.covered(clause, self.examples.positives))
        is_recursive = any(indicator(goal) == self.target for goal in clause.body)
        settled = positives
        if not self.examples.is_complete and (is_recursive or any(rule.is_recursive for rule in self.rules)):
            before, after = (
                self._outcomes(program) for program in (search.program, [*search.program, clause])
            )
            split = len(self.examples.positives)
            settled |= to_bits((after[:split] == SUCCEEDS) & (before[:split] != SUCCEEDS))
            negatives = max(
                negatives, int(np.count_nonzero((after[split:] != FAILS) & (before[split:] == FAILS)))
            )
        others: float = negatives if self.examples.presumed else 0
        if len(unlabelled := self.examples.unlabelled):
            others = self.examples.in_world(int(search.coverage.covered(clause, unlabelled).sum()))
        size = length(search, features)
        return Rule(clause, size, positives, negatives, is_recursive, settled, others, last.steps)

    def _outcomes(self, program: Sequence[Clause]) -> Ints:
        examples = np.concatenate([self.examples.positives, self.examples.window])
        self.search.spend(100 * len(examples))
        return self.search.coverage.outcomes_of_program(program, self.target, examples)


def _resumed(first: Stage, grown: Stage) -> Stage:
    """Carry a clause that grew on other examples over to those of a first stage."""
    features = tuple(feature._replace(examples=None) for feature in grown.features)
    live = covered(first, features, first.live) or 0
    if not live & first.menu.positive:
        return first
    closed = tuple(feature for feature in features if not feature.negated)
    stage = Stage(first.menu, live, features, closed, grown.steps)
    return stage.afresh() if stage.examples()[1] else stage
