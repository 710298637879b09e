"""Runs an ensemble on a request: says how one member is learned, and joins the members into one model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from numbers import Integral
from typing import Any

import numpy as np

from ilp.api.methods import ENSEMBLES, METHODS, STOPPED, TABLE_METHODS, Request, need_sklearn, resolve
from ilp.api.plans import share_out
from ilp.api.relational import cases_of
from ilp.api.tables import table_of
from ilp.data.tables.options import READING_OPTIONS
from ilp.data.tables.table import Table
from ilp.errors import IlpError, NothingLearned
from ilp.learn.arrays import Floats
from ilp.learn.ensembles.committee import Committee
from ilp.learn.ensembles.members import STACKING_FOLDS, Ensemble, Examples, Member, MemberStep
from ilp.learn.ensembles.relational import voting_clauses
from ilp.learn.model import Model
from ilp.learn.model_relational import RelationalModel
from ilp.learn.relational.induction import Induction
from ilp.learn.relational.numbered import Cases, proved
from ilp.learn.tabular.fitting import Fitted, make_settings, settings_of
from ilp.learn.tabular.hypothesis import Learned
from ilp.learn.tabular.model import TableModel
from ilp.learn.watch import Watch
lazy from ilp.api.learning import learn
lazy from ilp.evaluate.labelling import Labelling
lazy from ilp.learn.ensembles import training

MEMBERS = 10
MOST_MEMBERS = 10_000
# What a lone method is stacked with, for a table and for a relational task.
_COMPANIONS = {True: ("c45", "cn2", "naive-bayes"), False: ("foil", "tilde")}


@dataclass(frozen=True)
class Plan:
    """An ensemble to be learned; `methods` has each method's own settings."""

    kind: str
    methods: Mapping[str, Mapping[str, Any]]
    members: int
    seed: int
    seconds: float | None  # for one member
    jobs: int | None  # for one member

    @property
    def name(self) -> str:
        """Its name in a model's header, such as `stacking:c45+cn2`."""
        return f"{self.kind}:{'+'.join(self.methods)}"

    @property
    def settings(self) -> dict[str, object]:
        """The settings that a model's header records."""
        given = {name: value for own in self.methods.values() for name, value in own.items()}
        return {"members": self.members, "seed": self.seed, **given}


def methods_of(kind: str, methods: Sequence[str], members: int | None, tabular: bool) -> list[str]:
    """Check an ensemble, and return the methods of its members."""
    if kind not in ENSEMBLES:
        raise IlpError(f"unknown ensemble {kind!r}; the ensembles are {', '.join(ENSEMBLES)}")
    need_sklearn(kind)
    if members is not None and not (isinstance(members, Integral) and 1 <= members <= MOST_MEMBERS):
        raise IlpError(f"members must be a whole number from 1 to {MOST_MEMBERS:,}, not {members!r}")
    if len(methods) > 1 and kind != "stacking":
        raise IlpError(f"{kind} takes one method; only stacking combines several")
    if len(methods) > 1 or kind != "stacking":
        return list(methods)
    others = (each for each in _COMPANIONS[tabular] if each in (TABLE_METHODS if tabular else METHODS))
    return list(dict.fromkeys([*methods, *others]))


def learn_ensemble(
    kind: str,
    methods: Sequence[str],
    members: int | None,
    timeout: float | None,
    tabular: bool,
    request: Request,
) -> Model:
    """Learn an ensemble. Each member gets an equal share of the time."""
    methods = methods_of(kind, methods, members, tabular)
    if kind == "stacking" and members is not None:
        raise IlpError("stacking has one member for each method, so members does not apply")
    count = len(methods) if kind == "stacking" else int(members or MEMBERS)
    runs = count * (1 + STACKING_FOLDS * (kind == "stacking"))
    own = {name: value for name, value in request.settings.items() if name not in (*READING_OPTIONS, "trace")}
    seed = own.pop("seed")
    jobs = request.workers.jobs if kind == "boosting" else 1  # whose members come one after another
    plan = Plan(kind, share_out(own, methods, tabular), count, seed, timeout and timeout / runs, jobs)
    return _of_table(plan, request) if tabular else _of_task(plan, request)


def _of_table(plan: Plan, request: Request) -> Model:
    table = table_of(request)
    if table.target.is_numeric:
        raise IlpError(
            f"the target {table.target.name} is numeric, with many values, and {plan.kind} votes on classes;"
            f" choose another --target, or give --type '{table.target.name}=nominal'"
        )
    width = len(table.target.values)
    examples = Examples(table.classes, table.weights, width, partial(_from_rows, plan, table))
    ensemble, steps = _train(plan, examples, request)
    remarks = [f"{each.method}, right on {each.right} of {len(table)}" for each in steps]
    committee = Committee(tuple(each.learned for each in ensemble.members), ensemble.ballots, remarks)
    learned = Learned(committee, steps, "timeout" if ensemble.timed_out else None)
    return TableModel.learned(Fitted(learned, table), plan.name, plan.settings, table)


def _from_rows(plan: Plan, table: Table, method: str, weights: Floats, seed: int) -> Member:
    learner, rows = resolve(TABLE_METHODS[method]), replace(table, weights=weights).take(weights > 0)
    settings = make_settings(settings_of(learner), {**plan.methods[method], "seed": seed})
    hypothesis, _, stopped = learner(rows, settings, Watch(plan.seconds))
    if stopped == "interrupt":
        raise KeyboardInterrupt
    hypothesis = hypothesis.finished(rows)
    return Member(method, hypothesis, hypothesis.predict(table), timed_out=bool(stopped))


def _of_task(plan: Plan, request: Request) -> Model:
    task, cases = cases_of(request)
    labelling = Labelling.of(task, request.settings.get("label"))
    if labelling and not labelling.classes and {"tilde", "auto"} & set(plan.methods):
        raise IlpError(
            f"argument {labelling.place + 1} of the target is a number to estimate,"
            f" and {plan.kind} only votes on true and false; use tilde alone"
        )
    if cases.classes.all() and plan.kind != "bagging":
        raise IlpError(f"{plan.kind} needs negative examples; give some, or --closed-world")
    request = request.alone() if cases.source is task else request
    examples = Examples(cases.classes, np.ones(len(cases.classes)), 2, partial(_from_atoms, plan, cases))
    ensemble, steps = _train(plan, examples, request)
    if not any(programs := [each.learned for each in ensemble.members]):
        raise NothingLearned(
            f"no member of the ensemble found a clause; try {next(iter(plan.methods))} alone"
        )
    induction = Induction(
        tuple(voting_clauses(task, programs, ensemble.ballots)),
        cases.atoms[len(task.positives) :],
        stopped="timeout" if ensemble.timed_out else None,
        sampled=cases.is_sampled,
    )
    model = RelationalModel.learned([(task, induction)], plan.name, plan.settings, request.warn)
    model.retrace = partial(tuple, steps)
    return model


def _from_atoms(plan: Plan, cases: Cases, method: str, weights: Floats, seed: int) -> Member:
    """Relational learners take no weights, so an example is kept with its weight as the chance."""
    notes: list[str] = []
    kept = np.random.default_rng(seed).random(len(weights)) < weights
    nothing = Member(method, (), np.zeros(len(weights), np.int64))
    if (task := cases.task(kept.astype(np.int64))) is None:
        return nothing
    try:
        own = {"seed": seed, "timeout": plan.seconds, "trace": False, **plan.methods[method]}
        own |= {"tabling": False} if method in ("foil", "auto") else {}  # a vote renames the clauses
        model = learn(task, method, jobs=plan.jobs, on_warning=notes.append, **own)
    except NothingLearned as reason:
        raise_if_interrupted(reason)
        return nothing
    raise_if_interrupted(model)
    answers, _ = proved(task.background, task.target, model.clauses, cases.atoms)
    notes = [each for each in notes if each not in task.warnings and STOPPED["timeout"] not in each]
    return Member(method, model.clauses, answers, tuple(notes), bool(model.stopped))


def raise_if_interrupted(result: Model | NothingLearned) -> None:
    """Pass on a Ctrl-C that a learner has caught; it was meant for the whole run."""
    if "interrupt" in result.stopped:
        raise KeyboardInterrupt


def _train(plan: Plan, examples: Examples, request: Request) -> tuple[Ensemble, tuple[MemberStep, ...]]:
    methods, seed, workers = list(plan.methods), plan.seed % (1 << 32), request.workers
    if plan.kind == "bagging":
        ensemble = training.bagging(examples, methods[0], plan.members, seed, workers)
    elif len(np.unique(examples.classes)) == 1:  # there is no mistake to learn from
        ensemble = training.bagging(examples, methods[0], 1, seed, workers)
    elif plan.kind == "boosting":
        ensemble = training.boosting(examples, methods[0], plan.members, seed)
    else:
        ensemble = training.stacking(examples, methods, seed, workers)
    for note in dict.fromkeys(note for each in ensemble.members for note in each.notes):
        request.warn(note)
    if ensemble.timed_out:
        request.warn(f"{STOPPED['timeout']}; some members are the best programs so far")
    return ensemble, ensemble.steps(examples.classes)
