"""Loads a notebook's cells as if each were a file, so that running one again replaces its clauses."""

from collections.abc import Callable
from pathlib import Path

from ilp.engine import modules
from ilp.engine.engine import Engine, StoredClause
from ilp.engine.load import Load
from ilp.logic.clauses import Clause
from ilp.logic.terms import Indicator, Struct, indicator
from ilp.syntax.dcg import translate_rule
from ilp.syntax.reader import FactRun, Sentence


class Cells:
    """A cell defines the predicates that it has clauses for, in place of any other cell or file."""

    def __init__(self, engine: Engine, ask: Callable[[Sentence], None], say: Callable[[str], None]) -> None:
        self.engine = engine
        self.ask = ask  # answers a `?-` query
        self.say = say
        self._adding: set[str] = set()  # the names of the cells whose clauses join the others

    def load(self, text: str, identity: str, name: str, add: bool) -> None:
        """Take out what the cell of this identity gave before, and load its text under a name."""
        loader, key = self.engine.loader, Path(f"<cell {hash(identity)}>")
        met: set[Indicator] = set()

        def divert(item: Sentence | FactRun, file: str) -> bool:
            if isinstance(item, Sentence) and indicator(item.term) == ("?-", 1):
                self.ask(item)
                return True
            if not add and load.module == modules.USER and (defined := _defined(item)) and defined not in met:
                met.add(defined)
                self._make_way(defined, load)
            return False

        load = Load(name, Path.cwd(), modules.USER, True, divert)
        load.path, load.stamps = key, {name: None}
        loader.unload(key)
        loader.loaded[key] = load
        (self._adding.add if add else self._adding.discard)(name)
        loader.load_text(text, load)

    def _make_way(self, predicate: Indicator, load: Load) -> None:
        """Remove a predicate's clauses, but for those that were asserted, or added on purpose."""

        def stays(clause: StoredClause) -> bool:
            return not clause.file or clause.file == load.file or clause.file in self._adding

        engine = self.engine
        if predicate not in engine.predicates() or engine.program.named(predicate) in engine.loader.multifile:
            return
        if engine.is_imported(predicate) or all(map(stays, engine.clauses(predicate))):
            return
        removed = engine.remove(predicate)
        for head, body, file, line in filter(stays, removed):
            engine.add_clause(Struct(":-", (head, body)), file, line)
        homes = ", ".join(dict.fromkeys(Path(each.file).name for each in removed if not stays(each)))
        self.say(f"% This replaces {predicate} of {homes}; `%%prolog --add` would keep both.")


def _defined(item: Sentence | FactRun) -> Indicator | None:
    if isinstance(item, FactRun):
        return Indicator(item.name, item.arity)
    match item.term:
        case Struct("-->", (_, _)):
            return indicator(Clause.from_term(translate_rule(item.term)).head)
        case Struct("=>", (Struct(",", (head, _)), _)) | Struct("=>", (head, _)):
            return indicator(head)
    return indicator(Clause.from_term(item.term).head)
