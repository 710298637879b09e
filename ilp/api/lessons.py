"""Learning from a program that is loaded, and putting what is learned in its place."""

from __future__ import annotations  # or making a class would import the types of its fields

from collections.abc import Iterable
from typing import Any, NamedTuple

from ilp.api.declarations import Declarations
from ilp.engine import layout
from ilp.engine.engine import Engine, StoredClause
from ilp.errors import IlpError
from ilp.logic.clauses import conjunction
from ilp.logic.terms import Indicator, Struct, Term
lazy from ilp.api.learning import learn
lazy from ilp.api.methods import METHODS, TABLE_METHODS
lazy from ilp.data.loading import choose_targets, make_task
lazy from ilp.data.readers.loaded import read_loaded
lazy from ilp.data.tables.options import is_table
lazy from ilp.data.task import Task
lazy from ilp.engine.builtins.table_declaration import set_tabling
lazy from ilp.learn.model import Model
lazy from ilp.learn.model_relational import RelationalModel

Modes = tuple[Term, ...] | None  # of a tabled predicate


class Lesson(NamedTuple):
    """A learned model, and the clauses that made way for it."""

    model: Model
    set_aside: list[StoredClause]
    tabling: Modes  # as it was


class Lessons:
    """What has been learned in one engine."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self._lessons: dict[Indicator, Lesson] = {}

    def learn(self, target: str | None, **options: Any) -> Model:
        """Learn a predicate as `ilp.learn` would from the same program in a file, and replace its clauses."""
        if (method := str(options.get("method"))) in TABLE_METHODS.keys() - METHODS.keys():
            raise IlpError(f"{method} learns from tables; for a program, use {', '.join(METHODS)}")
        if is_table(target):
            raise IlpError(f"{target} is a table: learn from it with `ilp learn` or ilp.learn({target!r})")
        reading = {name: options.pop(name, False) for name in ("closed_world", "drop_contradictions")}
        task = self._task(target, **reading)
        if options.get("jobs") is None and _calls_python(task.background):
            options["jobs"] = 1  # copies of the process would share a function's open files and connections
        model = learn(task, **options)
        originals = self._originals(task.target)
        # They count as line 0 of the file that they stand in for, so that loading it again displaces them.
        file = next((clause.file for clause in originals if clause.file), "<learned>")
        assert isinstance(model, RelationalModel)
        clauses = (*model.openers, *model.clauses)
        earlier = self._lessons.get(task.target)
        tabling = earlier.tabling if earlier else self.engine.program.named(task.target).tabling
        learned = [StoredClause(each.head, conjunction(each.body), file, 0) for each in clauses]
        self._replace(task.target, learned, () if model.tabled else tabling)
        self._lessons[task.target] = Lesson(model, originals, tabling)
        return model

    def models(self) -> dict[Indicator, Model]:
        """Return the models that are in place; consulting a file again may have displaced some."""
        return {
            target: lesson.model
            for target, lesson in self._lessons.items()
            if any(map(_is_learned, self.engine.clauses(target)))
        }

    def undo(self) -> list[Indicator]:
        """Put back what was set aside, and return the predicates that this changes."""
        targets = list(self.models())
        for target in targets:
            self._replace(target, self._originals(target), self._lessons[target].tabling)
        self._lessons.clear()
        return targets

    def _originals(self, target: Indicator) -> list[StoredClause]:
        """Return the clauses that a predicate would have if nothing had been learned."""
        clauses = list(self.engine.clauses(target))
        kept = [clause for clause in clauses if not _is_learned(clause)]
        if len(kept) == len(clauses) or target not in self._lessons:
            return kept
        reloaded = {clause.file for clause in kept if clause.file and not clause.file.startswith("<")}
        return [clause for clause in self._lessons[target].set_aside if clause.file not in reloaded] + kept

    def _replace(self, target: Indicator, clauses: Iterable[StoredClause], tabling: Modes) -> None:
        self.engine.remove(target)
        predicate = self.engine.program.named(target)
        if tabling is not None or predicate.tabling is not None:
            set_tabling(self.engine, predicate, tabling)
            self.engine.once("abolish_all_tables")
        for head, body, file, line in clauses:
            self.engine.add_clause(Struct(":-", (head, body)), file, line)

    def _task(self, wanted: str | None, closed_world: bool, drop_contradictions: bool) -> Task:
        data = read_loaded(self.engine, self.engine.part(Declarations).current())
        target, *_ = choose_targets(data, wanted)
        if target in self.models():
            data.engine.remove(target)
            for clause in self._originals(target):
                data.engine.add_clause(Struct(":-", (clause.head, clause.body)))
        return make_task(data, target, closed_world, drop_contradictions)


def _calls_python(engine: Engine) -> bool:
    return any(predicate.kind == layout.PRIMITIVE for predicate in engine.resolver.defined)


def _is_learned(clause: StoredClause) -> bool:
    return bool(clause.file) and clause.line == 0
