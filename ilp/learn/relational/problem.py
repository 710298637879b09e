"""A task, made ready for search."""

from collections.abc import Iterator
from contextlib import contextmanager

from ilp.data.task import Task
from ilp.learn.relational.coverage import Coverage
from ilp.learn.relational.examples import Examples
from ilp.learn.relational.language import Language
from ilp.learn.relational.relations import Database
from ilp.learn.relational.settings import FoilSettings
from ilp.learn.relational.termination import Termination


class Problem:
    """A task's examples, language and orderings, which every attempt at it shares."""

    def __init__(self, task: Task, database: Database, settings: FoilSettings) -> None:
        self.task = task
        self.database = database
        self.settings = settings
        self.coverage = Coverage(database, settings.memory)
        self.examples = examples = Examples(task, self.coverage, settings.seed)
        negatives = examples.negatives[:0] if examples.is_invented else examples.negatives
        self.language = Language(task, database, examples.positives, negatives, settings.constants)
        self.termination = Termination(self.language, examples.positives)

    @contextmanager
    def tabled(self) -> Iterator[None]:
        """For a while, let recursion go round cycles."""
        usual, self.termination = self.termination, Termination(self.language, self.examples.positives, True)
        self.database.is_tabled = True
        try:
            yield
        finally:
            self.termination, self.database.is_tabled = usual, False
