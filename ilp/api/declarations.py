"""The directives of a task file, such as `:- modeb(...)`, which a knowledge base notes for `learn`."""

import re
from functools import partial

from ilp.engine.engine import Engine
from ilp.engine.load import Load
from ilp.engine.standard import indicators
from ilp.logic.clauses import conjuncts
from ilp.logic.terms import Struct, Term, indicator
from ilp.syntax.sentences import FactRun, Sentence

_NAMES = indicators(
    "modeh/1,2 modeb/1,2 mode/2 determination/2 set/2 aleph_set/2 lazy_evaluate/1 positive_only/1"
    " abducible/1 commutative/1 model/1 symmetric/1 aleph/0 begin_bg/0 end_bg/0"
    " begin_in_pos/0 end_in_pos/0 begin_in_neg/0 end_in_neg/0"
)
_SECTIONS: dict[Term, str] = {
    "begin_in_pos": "pos",
    "begin_in_neg": "neg",
    "end_in_pos": "",
    "end_in_neg": "",
}
_CONSTANT_IN_MODE = re.compile(r"mode[hb]?\([^.%]*#\s*[a-z']")


class Declarations:
    """Takes such directives from the loader, unless the program has defined their names itself."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.noted: list[tuple[Term, Load | None, int]] = []
        engine.loader.declare = self._take
        engine.loader.preview = self._preview

    def current(self) -> list[tuple[Term, str, int]]:
        """Return each directive's goal, file and line, but for those of files that were since reloaded."""
        # The load of an included file shares the stamps of the file around it.
        live = {id(load.stamps) for load in self.engine.loader.loaded.values()}
        return [
            (goal, load.file if load else "<query>", line)
            for goal, load, line in self.noted
            if load is None or load.path is None or id(load.stamps) in live
        ]

    def note(self, goal: Term, load: Load | None = None) -> None:
        """Remember a directive."""
        self.noted.append((goal, load, load.line if load else 0))
        self.allow_constants()

    def allow_constants(self) -> None:
        """Let `#type` be read."""
        if not self.engine.syntax.operators.prefix("#"):
            self.engine.syntax.operators.add(200, "fy", "#")

    def _preview(self, text: str) -> None:
        """The first mode may already have a `#type`, and so cannot be what allows it."""
        if "#" in text and _CONSTANT_IN_MODE.search(text):
            self.allow_constants()

    def _take(self, directive: Term, load: Load) -> bool:
        names = set(map(indicator, conjuncts(directive)))
        if self.engine.isolated or not (
            names and names <= _NAMES and names.isdisjoint(self.engine.predicates())
        ):
            return False
        for goal in conjuncts(directive):
            if goal in _SECTIONS:
                load.divert = partial(self._label, _SECTIONS[goal], load) if _SECTIONS[goal] else None
            else:
                self.note(goal, load)
        return True

    def _label(self, label: str, load: Load, item: Sentence | FactRun, _: str) -> bool:
        """Keep a section's examples as `pos/1` or `neg/1`, since as facts even the false ones would hold."""
        for term in item.terms() if isinstance(item, FactRun) else [item.term]:
            match term:
                case Struct(":-" | "?-", (_,)):
                    return False
                case Struct(":-", (head, body)):
                    self.engine.loader.add_clause(Struct(":-", (Struct(label, (head,)), body)), load)
                case _:
                    self.engine.loader.add_clause(Struct(label, (term,)), load)
        return True
