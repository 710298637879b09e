"""What Tab offers: predicates, the program's atoms, and files after an opening quote."""

import re
from collections.abc import Iterable, Iterator

from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document

from ilp.cli.hints import known_predicates
from ilp.engine import known
from ilp.engine.engine import Engine

_MOST = 500


class PrologCompleter(Completer):
    """Completes the word before the cursor."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        text = document.text_before_cursor
        if text.count("'") % 2:
            yield from PathCompleter().get_completions(Document(text.rpartition("'")[2]), complete_event)
        elif found := re.search(r"\w+$", text):
            word = found[0]
            for name in self._names(word, text[: found.start()])[:_MOST]:
                yield Completion(name, -len(word))

    def _names(self, word: str, before: str) -> list[str]:
        """Prefer the program's own names to the library's, and in arguments its atoms too."""
        if not word[0].islower():
            return _starting(word, re.findall(r"\w+", before))
        own = [predicate.name for predicate in self.engine.predicates()]
        everyone = [predicate.name for predicate in known_predicates(self.engine)]
        if before.count("(") > before.count(")"):
            atoms = set(self.engine.program.symbols.atoms())
            own += atoms.difference(everyone, known.NAMES)
        return _starting(word, own) or _starting(word, everyone)


def _starting(word: str, names: Iterable[str]) -> list[str]:
    return sorted({name for name in names if name.startswith(word) and name.isidentifier()})
