"""The model of a relational task: clauses that say which atoms of the target are true."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from ilp.data.background import declare_tabled
from ilp.data.dataset import Dataset, Example, quiet_sandbox
from ilp.data.loading import take_facts
from ilp.data.names import find_predicate, is_reserved, listing, spell
from ilp.data.readers.relational import read_dataset
from ilp.data.task import Task
from ilp.engine.engine import Engine
from ilp.errors import IlpError, InputError, python_warning
from ilp.learn.model import FORMAT, Header, Model, Prediction, Warn, as_paths, spell_settings
from ilp.learn.model_coverage import Coverage, counted_coverage
from ilp.learn.model_runs import candidates, describe_faults, estimated, judge
from ilp.learn.parallel import Workers
from ilp.learn.relational.induction import Induction
from ilp.learn.watch import Watch
from ilp.logic.clauses import Clause, conjuncts
from ilp.logic.terms import Indicator, Struct, Term, arguments, indicator, is_ground, subterms
from ilp.syntax.reader import read_term
from ilp.syntax.writer import format_clause, write_term
lazy from ilp.data.export import background_text

GRACE = 0.4  # the seconds past a time limit in which a program's coverage may still be counted


class RelationalModel(Model):
    """Labels an atom `True` if the program proves it from the data's background, and otherwise `False`."""

    coverage: tuple[Coverage, ...] = ()  # for each target; a loaded model has it only in its comments
    openers: tuple[Clause, ...] = ()  # clauses that only give values to a query's variables; not in `clauses`
    training: Sequence[tuple[Task, Induction]] | None = None

    def __init__(
        self, text: str, clauses: Sequence[Clause], trace: Sequence[object] = (), file: str = ""
    ) -> None:
        super().__init__(trace, file)
        self.text, self.clauses = text, tuple(clauses)

    @classmethod
    def learned(
        cls,
        results: Sequence[tuple[Task, Induction]],
        method: str,
        settings: Mapping[str, object],
        warn: Warn,
        seconds: float = math.inf,
        workers: Workers | None = None,
    ) -> RelationalModel:
        """Write out what was learned, with the coverage found by running it for `seconds` plus `GRACE`."""
        engine = results[0][0].background
        watch = Watch(None if seconds == math.inf else max(seconds, 0) + GRACE)
        clauses = [clause for _, induction in results for clause in induction.clauses]
        openers = [clause for _, induction in results for clause in induction.openers]
        ranges = {indicator(part) for clause in openers for part in subterms(clause.body[2])}
        used = dict.fromkeys([*called(clauses), *filter(ranges.__contains__, engine.predicates())])
        tabled = [task.target for task, induction in results if induction.is_tabled]
        with engine.scratch():
            for task, _ in results[1:]:
                engine.remove(task.target)
            for target in tabled:
                declare_tabled(engine, target)
            tables = [each for each in used if engine.columns(each) and not is_reserved(each, engine)]
            for clause in clauses:
                engine.add_clause(clause.to_term())
            coverage = tuple(
                counted_coverage(engine, task, induction, warn, watch, workers) for task, induction in results
            )
        # Other data may have no fact of some table, and a call of it must then fail, not raise an error.
        # To declare a module's table, though, would hide it behind an empty one.
        targets = {task.target for task, _ in results}
        tables = [each for each in tables if each not in targets and not engine.is_imported(each)]
        declared = {"dynamic": tables, "table": tabled}
        lines = [f":- {kind} {', '.join(map(spell, names))}.\n" for kind, names in declared.items() if names]
        lines += _clause_lines(clauses, openers, coverage)
        fields = [("method", method), ("settings", spell_settings(settings)), *_fields(results, coverage)]
        text = Header("relational", fields).above("\n".join(lines) + "\n")
        model = cls(text, clauses, [step for _, induction in results for step in induction.steps])
        model.coverage, model.training, model.openers = coverage, results, tuple(openers)
        return model

    @classmethod
    def read(cls, text: str, file: str) -> RelationalModel:
        """Load a saved program in a sandbox of its own, which finds its mistakes."""
        engine = quiet_sandbox()
        engine.consult_text(text, file)
        stored = [clause for predicate in engine.predicates() for clause in engine.clauses(predicate)]
        if not stored:
            raise InputError("this is not a model: it has no clause", file)
        clauses = [Clause.from_term(Struct(":-", (each.head, each.body))) for each in stored]
        model = cls(text, [clause for clause in clauses if not _is_opener(clause)] or clauses, file=file)
        model.openers = tuple(filter(_is_opener, clauses))
        return model

    @property
    def tabled(self) -> list[Indicator]:
        """The targets that were learned with a recursion which ends only if they are tabled."""
        return [target for target in self.targets if spell(target) in self.header.get("tabled")]

    @property
    def targets(self) -> list[Indicator]:
        """The predicates that it predicts; for a program written by hand, that of its first rule."""
        heads = {head: head for clause in self.clauses if (head := indicator(clause.head))}
        rules = (head for clause in self.clauses if clause.body and (head := indicator(clause.head)))
        return [find_predicate(name, heads) for name in self.header.get("target")] or [
            next(rules, next(iter(heads)))
        ]

    def explain(
        self,
        data: Any,
        *,
        examples: Iterable[str | Term] | None = None,
        encoding: str | None = None,
        on_warning: Warn | None = None,
    ) -> list[Prediction]:
        """Predict the given examples, or else the data's own, or else list every atom that is proved."""
        warn = on_warning or python_warning
        dataset = dataset_of(data, encoding)
        engine, targets = dataset.engine, self.targets
        with engine.scratch():
            listed = [*dataset.test] or [*dataset.examples]
            cases = [each for each in listed if indicator(each.atom) in targets]
            if examples is not None:
                cases = [
                    self._example(each, engine)
                    for each in ([examples] if isinstance(examples, str) else examples)
                ]
            elif listed and not cases and not set(targets) & {*engine.predicates()}:
                found = listing(dict.fromkeys(filter(None, (indicator(each.atom) for each in listed))))
                raise IlpError(f"the model predicts {listing(targets)}, but the examples are of {found}")
            facts = [fact for target in targets for fact in take_facts(dataset, target, quietly=True)]
            self._load(engine, warn)
            if not cases and examples is None and None not in map(self.estimated_place, targets):
                cases = facts
            if cases or examples is not None:
                return self._predict(engine, cases, warn)
            return self._predict_all(engine, facts, warn)

    def facts(self, data: Any, *, encoding: str | None = None) -> str:
        """Return the data's background, without the targets."""
        return background_text(dataset_of(data, encoding), self.targets)

    def summary(self) -> Mapping[str, object]:
        """Return the program, and its coverage if it was just learned."""
        counts = [counts._asdict() for each in self.coverage for counts in each.clauses] or [{}] * len(
            self.clauses
        )
        return {
            "format": FORMAT,
            "method": self.method,
            "targets": list(map(spell, self.targets)),
            "settings": self.settings,
            "stopped": next(iter(self.header.get("stopped")), None),
            **({"optimality": verdicts} if (verdicts := self.header.get("optimality")) else {}),
            "program": self.text,
            "clauses": [
                {"clause": format_clause(clause, one_line=True), **each}
                for clause, each in zip(self.clauses, counts, strict=True)
            ],
            "coverage": [
                {
                    "target": spell(each.target),
                    "examples": each.examples._asdict(),
                    "covered": each.covered._asdict(),
                    "negatives_from": each.negatives_from,
                    **({} if each.error is None else {"error": each.error}),
                    **({"uncounted": each.uncounted} if each.uncounted else {}),
                }
                for each in self.coverage
            ],
        }

    def estimated_place(self, target: Indicator) -> int | None:
        """Return the place of the number that a regression tree gives, which is then an example's label."""
        fields = self.header.get("estimates")
        return next(
            (k for k in range(target.arity) if f"argument {k + 1} of {spell(target)}" in fields), None
        )

    def _example(self, example: str | Term, engine: Engine) -> Example:
        atom = read_term(example, engine.syntax, "<example>").term if isinstance(example, str) else example
        if indicator(atom) not in self.targets or not is_ground(atom):
            raise IlpError(f"the example {write_term(atom)} is not a ground atom of {listing(self.targets)}")
        return Example(atom, None)

    def _load(self, engine: Engine, warn: Warn) -> None:
        defined = {*engine.predicates(), *(indicator(clause.head) for clause in self.clauses)}
        if absent := [
            each for each in called(self.clauses) if each not in defined and not engine.is_builtin(each)
        ]:
            warn(f"the model uses {listing(absent)}, which the data does not define")
        engine.consult_text(self.text, self.file)

    def _predict_all(self, engine: Engine, facts: Sequence[Example], warn: Warn) -> list[Prediction]:
        """List what is proved and what is missed. If the target has any facts, all else is false."""
        true = {fact.atom: fact for fact in facts}
        atoms = (atom for target in self.targets for atom in candidates(engine, target, self.clauses))
        others = [Example(atom, False if true else None) for atom in atoms if atom not in true]
        predictions = self._predict(engine, [*true.values(), *others], warn)
        return [each for each in predictions if each.label is not False or each.expected]

    def _predict(self, engine: Engine, cases: Sequence[Example], warn: Warn) -> list[Prediction]:
        predictions: dict[int, Prediction] = {}
        for target in self.targets:
            own = {index: case for index, case in enumerate(cases) if indicator(case.atom) == target}
            atoms = [case.atom for case in own.values()]
            if (place := self.estimated_place(target)) is not None:
                atoms = estimated(engine, target, place, atoms)
            verdicts = judge(engine, target, self.clauses, atoms)
            for message in describe_faults(atoms, verdicts):
                warn(message)
            for (index, case), atom, verdict in zip(own.items(), atoms, verdicts, strict=True):
                rule = self.clauses[verdict.clauses[0]] if verdict.proved and verdict.clauses else None
                predictions[index] = Prediction(case.atom, verdict.proved, rule, case.label)
                if place is not None:
                    expected = arguments(case.atom)[place] if case.label else None
                    predictions[index] = Prediction(case.atom, arguments(atom)[place], rule, expected)
        return [predictions[index] for index in range(len(cases))]


def _fields(
    results: Sequence[tuple[Task, Induction]], coverage: Sequence[Coverage]
) -> Iterator[tuple[str, str]]:
    """Yield what a header says of how each target was learned, and of what is covered."""
    yield from dict.fromkeys(("chosen", each.chosen) for _, each in results if each.chosen)
    yield from dict.fromkeys(("stopped", each.stopped) for _, each in results if each.stopped)
    yield from (("optimality", each.optimality) for _, each in results if each.optimality)
    for task, each in results:
        if each.is_estimate and each.label is not None:
            yield "estimates", f"argument {each.label + 1} of {spell(task.target)}"
    yield from (("tabled", spell(task.target)) for task, each in results if each.is_tabled)
    for counted in coverage:
        yield from (("target", spell(counted.target)), ("covers", str(counted)))


def _clause_lines(
    clauses: Sequence[Clause], openers: Sequence[Clause], coverage: Sequence[Coverage]
) -> Iterator[str]:
    """Write each clause after the openers of its predicate, and with its counts unless it is a helper."""
    waiting, targets = list(openers), {each.target for each in coverage}
    for clause, counts in zip(clauses, (own for each in coverage for own in each.clauses), strict=True):
        while waiting and indicator(waiting[0].head) == indicator(clause.head):
            yield format_clause(waiting.pop(0), one_line=True)
        comment = f"  % {counts.positives} pos, {counts.negatives} neg"
        yield format_clause(clause, one_line=True) + comment * (indicator(clause.head) in targets)


def called(clauses: Iterable[Clause]) -> list[Indicator]:
    """Return the predicates that some clauses call, negated or not, in order."""
    goals = [goal for clause in clauses for goal in clause.body]
    for goal in goals:
        if indicator(goal) == ("\\+", 1):
            goals += conjuncts(arguments(goal)[0])
    return [each for each in dict.fromkeys(map(indicator, goals)) if each]


def _is_opener(clause: Clause) -> bool:
    match clause.body:
        case (Struct("var", _), "!", _, again):
            return again == clause.head
    return False


def dataset_of(data: Any, encoding: str | None) -> Dataset:
    """Return what a model is to run on, given paths, a task or a data set."""
    if isinstance(data, Dataset):
        return data
    if not isinstance(data, Task):
        return read_dataset(as_paths(data), encoding)
    examples = [
        *(Example(atom, True) for atom in data.positives),
        *(Example(atom, False) for atom in data.negatives),
    ]
    return Dataset(data.background, examples, [Example(*case) for case in data.test])
