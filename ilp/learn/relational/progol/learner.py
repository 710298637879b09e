"""Progol (Muggleton, "Inverse entailment and Progol", 1995), with the settings of Srinivasan's Aleph.

    while some positive is not covered:                      ../../covering.py
        build its bottom clause                              bottom.py
        find the best clause that generalises that           search.py
        set aside the positives it covers
    drop the clauses that the others make needless           theory.py

Where no clause is acceptable, both of those systems list the seed as a fact. We leave it uncovered, unless
it is a base case that a recursion needs.
"""

import math
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from functools import cached_property, partial
from itertools import product
from typing import Any

import numpy as np

from ilp.collector import building
from ilp.data.bias import COST, REFINE
from ilp.data.task import Task
from ilp.engine.probe import Caller
from ilp.learn.arrays import Ints, first_bits, to_bits, to_rows
from ilp.learn.covering import Found, cover
from ilp.learn.relational.coverage import Coverage
from ilp.learn.relational.examples import Examples
from ilp.learn.relational.induction import Fault, Induction
from ilp.learn.relational.kernels.relation import Relation
from ilp.learn.relational.language import Language
from ilp.learn.relational.progol import lazy
from ilp.learn.relational.progol.advice import Advice, Body, Improvement
from ilp.learn.relational.progol.bottom import Bottom
from ilp.learn.relational.progol.criteria import Criteria
from ilp.learn.relational.progol.hooks import Hooks
from ilp.learn.relational.progol.modes import body_templates, equalities, head_templates
from ilp.learn.relational.progol.recursion import SoFar, is_recursive, takes_apart
from ilp.learn.relational.progol.refinement import improvements
from ilp.learn.relational.progol.scores import Scores
from ilp.learn.relational.progol.search import Search
from ilp.learn.relational.progol.settings import UNLIMITED, ProgolSettings
from ilp.learn.relational.progol.space import Space
from ilp.learn.relational.progol.steps import Scored, SeedStep
from ilp.learn.relational.progol.theory import Rule, Theory
from ilp.learn.relational.progol.vocabulary import Vocabulary
from ilp.learn.relational.relations import Database, Facts, Rules
from ilp.learn.relational.settings import FoilSettings
from ilp.learn.relational.termination import Termination
from ilp.learn.watch import OutOfTime, Stop, Watch, stop_of
from ilp.logic.clauses import Clause
from ilp.logic.substitution import lettered
from ilp.logic.terms import Term, subterms

MOST_WIDENINGS = 10  # of the sample of a closed world, for one seed
MOST_BARRED = 5  # clauses of one search, in a trace


def progol(
    task: Task, settings: ProgolSettings, watch: Watch, make: Callable[..., Learner] | None = None
) -> Induction:
    """Learn clauses for a task. On a timeout or Ctrl-C, give the best program so far."""
    database, settings = Database(task.background, watch), settings.for_task(task)
    learner: Learner | None = None
    stopped: Stop | None = None
    with task.background.scratch(), closing(Caller(task.background)) as caller:
        try:
            learner = (make or Learner)(task, database, caller, settings)
            learner.run()
        except (OutOfTime, KeyboardInterrupt) as error:
            stopped = stop_of(error)
    faults = tuple(fault for fault in database.faults.values() if fault.predicate != task.target)
    if learner is None:
        return Induction((), task.negatives, (), stopped, faults)
    examples, clauses = learner.examples, tuple(map(lettered, learner.theory.clauses()))
    if all(map(is_recursive, clauses)):
        clauses = ()
    negatives = examples.reported(task, examples.negatives)
    sampled, why = examples.is_drawn_sample, "" if clauses else learner.why_nothing()
    return Induction(clauses, negatives, tuple(learner.theory.steps), stopped, faults, sampled, why)


def saturated(task: Task, settings: ProgolSettings, example: Term) -> tuple[list[Clause], bool, list[Fault]]:
    """Return a positive's bottom clause for each head mode that fits, whether one is cut, and any faults."""
    database, settings = Database(task.background, Watch()), settings.for_task(task)
    with task.background.scratch(), closing(Caller(task.background)) as caller:
        learner = Learner(task, database, caller, settings)
        seed = learner.task.positives.index(example)
        bottoms = [(each, each.bottom(seed, settings.i or 0)) for each in learner.spaces if each.fits[seed]]
    clauses = [lettered(space.clause(bottom, bottom.body)) for space, bottom in bottoms]
    return clauses, any(bottom.is_cut for _, bottom in bottoms), list(database.faults.values())


class Learner:
    """The state of one run: the examples, and the rules so far."""

    def __init__(self, task: Task, database: Database, caller: Caller, settings: ProgolSettings) -> None:
        self.task = task
        self.database = database
        self.settings = settings
        self.coverage = Coverage(database, FoilSettings.memory)
        used = task.bias.hooks - (set() if settings.evalfn == "user" else {COST})
        self.hooks = Hooks(
            database, task.target, used, lambda: [] if self.may_recur else self.theory.clauses()
        )
        self.largest_bottom = 0
        self.ran_out = False
        self.heads, templates = head_templates(task.bias), body_templates(task.bias)
        if settings.splitvars:
            templates = list(dict.fromkeys([*templates, *equalities(self.heads)]))
        own = [each for each in templates if each.predicate == task.target and not each.is_negated]
        if own:  # small examples first, since they are the likeliest base cases
            by_size = sorted(task.positives, key=lambda atom: sum(1 for _ in subterms(atom)))
            self.task = replace(task, positives=tuple(by_size))
        self.examples = Examples(self.task, self.coverage, settings.seed)
        self.theory = Theory(task.target, self.examples, self.coverage, settings)
        self.positives = self.theory.positives
        is_structured = not all(each.is_flat for each in self.heads + templates)
        self.may_recur = bool(own) and (is_structured or bool(self.termination.places))
        templates = [
            each for each in templates if each.predicate != task.target or (self.may_recur and each in own)
        ]
        self.vocabulary = Vocabulary(self.task, database, caller, templates, bool(settings.splitvars))
        self.gappy = self.language.gappy if any(each.is_threshold for each in templates) else set()
        self._load_examples()
        self._show_program()

    @cached_property
    def language(self) -> Language:
        examples = self.examples
        return Language(self.task, self.database, examples.positives, examples.negatives, constants=True)

    @cached_property
    def termination(self) -> Termination:
        return Termination(self.language, self.examples.positives)

    def _load_examples(self) -> None:
        """Number the examples, positives first."""
        examples = self.examples
        self.false: Ints = examples.window if examples.sampled else examples.negatives
        rows = np.concatenate([examples.positives, self.false])
        self.negatives = first_bits(len(rows)) ^ self.positives
        self.spaces = [Space(head, self.vocabulary, rows) for head in self.heads]

    def run(self) -> None:
        """Cover the positives, and drop the rules that the others make needless."""
        self._cover(self.positives)
        if self.may_recur and self.theory.rules:
            # A seed that was given up may have needed a clause that came later.
            self._cover(self.positives & ~self.theory.proved())
        if self.theory.is_recursive:
            self.theory.complete_recursion(self.task.positives, self.false)
        self.theory.prune()

    def _cover(self, positives: int) -> None:
        most = self.task.bias.max_clauses
        room = None if most is None else most - len(self.theory.rules)
        stopped = cover(positives, self._find_rule, self.database.watch, room).stopped
        if stopped:
            raise OutOfTime if stopped == "timeout" else KeyboardInterrupt

    def _find_rule(self, uncovered: int, _: Sequence[Rule]) -> Found[Rule]:
        seeds = self._seeds(uncovered)
        so_far = self.theory.clauses() if self.may_recur else []
        with self.database.running(self.task.target, so_far), building():
            rule = self.best_rule(seeds, uncovered)
            for _attempt in range(MOST_WIDENINGS):
                if rule is None or not self._widen(rule):
                    break
                rule = self.best_rule(seeds, uncovered)
        if rule is None:
            return Found(None, sum(1 << seed for seed in seeds))
        self.theory.note(rule, uncovered, True, "the best for its seed")
        self.theory.rules.append(rule)
        self._show_program()
        if self.theory.is_recursive:
            return Found(rule, rule.positives | self.theory.proved())
        return Found(rule, rule.positives)

    def _seeds(self, uncovered: int) -> list[int]:
        """Return the first example that is left, and others at random to make up the sample."""
        first = uncovered & -uncovered
        size = min(self.settings.samplesize or 1, uncovered.bit_count())
        others = self.examples.some(to_rows(uncovered ^ first), size - 1).tolist() if size > 1 else []
        return [first.bit_length() - 1, *others]

    def best_rule(self, seeds: Sequence[int], uncovered: int, bar: float | None = None) -> Rule | None:
        """Search below each seed's bottom clause, in each head mode that fits, for a score above `bar`."""
        if REFINE in self.hooks.used:
            return self._best_refinement(seeds, uncovered, bar)
        best: tuple[Space, Bottom, Improvement] | None = None
        for seed, space in product(seeds, self.spaces):
            if not space.fits[seed]:
                continue
            # A literal in a layer past the clause's length could never be reached.
            bottom = space.bottom(seed, min(self.settings.i or 0, (self.settings.clauselength or 1) - 1))
            matching = space.matching(bottom.head)
            criteria = self._criteria(self.negatives & matching, best[2].score if best else bar)
            constants = partial(lazy.fill, self.vocabulary, space.components, seed, criteria.noise)
            advice = Advice(constants, partial(self._ends, space, bottom))
            advice = self.hooks.advise(advice, partial(space.clause, bottom))
            search = Search(bottom, criteria, space.components, advice)
            search.most_barred = MOST_BARRED * self.settings.trace
            try:
                search.run(uncovered & matching, self.negatives & matching)
            except OutOfTime, KeyboardInterrupt:
                for node in search.improvements[-1:]:
                    clause = space.clause(bottom, node.body, self.gappy)
                    self.theory.rules.append(Rule(clause, node.positives, node.negatives))
                raise
            self._record(seed, space, search, criteria)
            if search.improvements:
                best = space, bottom, search.improvements[-1]
        if best is None:
            return None
        space, bottom, node = best
        positives = node.positives | space.covered(bottom, node.body, self.positives & ~uncovered)
        clause = space.clause(bottom, node.body, self.gappy)
        return Rule(clause, positives, node.negatives, node.score)

    def _best_refinement(self, seeds: Sequence[int], uncovered: int, bar: float | None) -> Rule | None:
        rows, best = np.concatenate([self.examples.positives, self.false]), None

        def covered(clause: Clause) -> int:
            return to_bits(self.coverage.covered(clause, rows))

        try:
            for seed in seeds:
                criteria = self._criteria(self.negatives, best.score if best else bar)
                for clause, own, score in improvements(
                    self.hooks, criteria, covered, (1 << seed, uncovered, self.negatives)
                ):
                    best = Rule(clause, own & self.positives, (own & self.negatives).bit_count(), score)
        except OutOfTime, KeyboardInterrupt:
            self.theory.rules += [best] if best else []
            raise
        return best

    def _criteria(self, negatives: int, best: float | None) -> Criteria:
        settings, examples = self.settings, self.examples
        scale = examples.false_atoms / len(self.false) if examples.presumed else 1
        scores = Scores(len(examples.positives), len(self.false), settings.m, scale)
        least = -math.inf if settings.minscore is None else math.nextafter(settings.minscore, -math.inf)
        noise = UNLIMITED if settings.noise is None else min(settings.noise, UNLIMITED)
        minacc = math.nextafter(0.5, 1) if settings.minacc is None else settings.minacc
        if examples.presumed:  # unlabelled atoms are no errors, but a clause must not cover them all
            noise, minacc = max(negatives.bit_count() - 1, 0), 0
        return Criteria(
            score=getattr(scores, str(settings.evalfn)),
            bar=least if best is None else best,
            positives=len(examples.positives),
            minpos=min(settings.minpos or 1, UNLIMITED),
            noise=noise,
            minacc=minacc,
            clauselength=min(settings.clauselength or 1, UNLIMITED),
            max_vars=min(self.task.bias.max_vars or 0, UNLIMITED),
            nodes=min(settings.nodes or 1, UNLIMITED),
            is_breadth_first=settings.search == "bf",
        )

    def _widen(self, rule: Rule) -> bool:
        """Look in a sampled closed world for false atoms that a rule covers, and tell if any is new."""
        if not self.examples.sampled or self.examples.presumed or not self.heads[0].is_flat:
            return False
        false, count = self.examples.counterexamples(rule.clause, self.language.by_predicate)
        if self._criteria(0, None).accepts(rule.positives.bit_count(), math.ceil(count)):
            return False
        if not self.examples.widen(false):
            return False
        self._load_examples()
        return True

    def _show_program(self) -> None:
        """Let recursive calls see the positives, and what the rules so far prove."""
        vocabulary, known = self.vocabulary, Facts(self.examples.positives)
        for number, template in enumerate(vocabulary.templates if self.may_recur else ()):
            if template.predicate != self.task.target:
                continue
            predicate, arity = vocabulary.predicates[number], len(template.places)
            if not template.is_flat:
                relation = Relation(arity, None, Rules(self.database, predicate).answer)
            elif self.examples.is_complete or not self.theory.rules:
                relation, self.database.relations[predicate] = Relation(arity, known.rows), known
            else:
                relation = Relation(arity, None, SoFar(self.database, predicate, known).answer)
            vocabulary.relations[number] = relation
            for space in self.spaces:
                space.components.forget()

    def _ends(self, space: Space, bottom: Bottom, body: Body) -> bool:
        program = [space.clause(bottom, body), *filter(is_recursive, self.theory.clauses())]
        inputs = [k for k in range(self.task.target.arity) if k not in self.language.outputs]
        return takes_apart(program, inputs) or (space.head.is_flat and self.termination.ends(program))

    def _record(self, seed: int, space: Space, search: Search, criteria: Criteria) -> None:
        bottom, is_complete = search.bottom, search.nodes < criteria.nodes
        self.largest_bottom = max(self.largest_bottom, len(bottom.body))
        self.ran_out |= not is_complete
        if self.settings.trace:

            def scored(body: Body, *rest: Any) -> Scored:
                return Scored(lettered(space.clause(bottom, body, self.gappy)), *rest)

            found = tuple(scored(body, own.bit_count(), *rest) for body, own, *rest in search.improvements)
            barred = tuple(scored(*each) for each in search.barred)
            whole, example = lettered(space.clause(bottom, bottom.body)), self.task.positives[seed]
            self.theory.steps.append(
                SeedStep(example, whole, bottom.is_cut, search.nodes, is_complete, found, barred)
            )

    def why_nothing(self) -> str:
        """Say why no clause was found, and which setting might help."""
        settings = self.settings
        if not any(space.fits[: len(self.task.positives)].any() for space in self.spaces):
            return "no positive example has the form of a head mode"
        if REFINE in self.hooks.used:
            return "no clause that refine/2 leads to from `false` covers a positive and is acceptable"
        if not self.largest_bottom and settings.clauselength != 1:
            return "every bottom clause is empty: no body mode succeeds on the types and values of a positive"
        if not any(map(self.vocabulary.yields_outputs, self.heads)):
            remedy = "if it is a class, use --method tilde, or write #type in the head mode"
            return f"no body mode yields the head's output; {remedy}"
        if self.ran_out:
            return f"the search ran out of nodes ({settings.nodes}); raise nodes, or allow some noise"
        limits = ("i", "clauselength", "noise", "minpos", "minacc", "minscore")
        values = [f"{name}={value}" for name in limits if (value := getattr(settings, name)) is not None]
        values += [f"the task's {name}" for name in sorted(map(str, self.hooks.used))]
        return f"no clause within the modes is acceptable with {', '.join(values)}"
