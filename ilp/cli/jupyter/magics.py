"""The magics that `%load_ext ilp` defines. Their docstrings are what `%query?` and the like show."""

import shlex
from collections.abc import Callable
from functools import wraps
from typing import Any

from IPython.core import magic
from IPython.display import display

from ilp.api.examples import located
from ilp.api.explaining import Explanation
from ilp.api.generalizing import LearnedRules, NotProved, generalize
from ilp.api.knowledge_base import KnowledgeBase
from ilp.api.replies import Replies
from ilp.cli.hints import with_hint
from ilp.cli.jupyter.notebook import Notebook
from ilp.cli.jupyter.options import split_options
from ilp.engine.builtins.tracing import Aborted
from ilp.engine.errors import Halt
from ilp.errors import IlpError
from ilp.learn.model import Model
from ilp.syntax.reader import Sentence


class CellError(IlpError):
    """A mistake that stops a notebook's run, and is shown without Python's traceback."""

    def _render_traceback_(self) -> list[str]:
        return str(self).splitlines()


def _magic(kind: Any) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Make a method a magic of some kind, whose line IPython leaves as it was typed."""

    def decorate(method: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(method)
        def guarded(self: PrologMagics, *texts: str) -> Any:
            notebook = self.notebook
            try:
                with notebook.kb.turn:
                    return method(self, *texts)
            except Halt:
                return notebook.program.say("% halt ends this cell; the notebook goes on.")
            except Aborted:
                raise CellError("aborted") from None
            except IlpError as error:
                raise CellError(with_hint(notebook.engine, error)) from None
            except KeyboardInterrupt:
                raise CellError("interrupted") from None

        registered: Callable[..., Any] = kind(magic.no_var_expand(guarded))
        return registered

    return decorate


@magic.magics_class
class PrologMagics(magic.Magics):
    """Prolog in a notebook. All its cells share one knowledge base."""

    def __init__(self, shell: Any) -> None:
        super().__init__(shell)
        self.notebook = Notebook(shell.user_ns, display)
        self._cell_id: str | None = None  # of the cell that is running, if the front end tells it
        shell.events.register("pre_run_cell", self._note_cell)

    def _note_cell(self, info: Any) -> None:
        self._cell_id = info.cell_id

    @property
    def _name(self) -> str:
        return f"In[{len(self.notebook.values['In']) - 1}]"

    @_magic(magic.cell_magic)
    def prolog(self, line: str, cell: str) -> None:
        """Load the cell as a Prolog program, and answer each `?- Query.` in it.

        %%prolog [--add] [NAME]

        The cell's predicates replace those of other cells and files; with --add its clauses join theirs.
        Running it again first takes out what it gave before. NAME stands for the cell in messages and proofs.
        """
        options, name = split_options(line, ["add"])
        identity = name or self._cell_id or cell
        self.notebook.cells.load(f"\n{cell}", identity, name or self._name, options.get("add", False))

    @_magic(magic.line_cell_magic)
    def query(self, line: str, cell: str = "") -> Replies:
        """Return a goal's first 50 answers, as a list of dictionaries that shows as a table.

        %query [--limit N] [--timeout SECONDS] GOAL

        In the goal, $name is the value of Python's variable, as a term. With %%query the cell is the goal.
        """
        options, sentence = self._read(line, cell, "limit timeout")
        for name, kind in (("limit", int), ("timeout", int | float)):
            if isinstance(value := options.get(name, 1), bool) or not (isinstance(value, kind) and value > 0):
                raise IlpError(f"--{name} needs a positive number")
        return self.notebook.answer(sentence, **options)

    @_magic(magic.line_cell_magic)
    def explain(self, line: str, cell: str = "") -> Explanation:
        """Return a goal's proof, or why it has none; with --sld, the tree of its whole search.

        %explain [--sld] [--limit N] [--depth N] [--size N] [--timeout SECONDS] GOAL
        """
        options, sentence = self._read(line, cell, "sld limit depth size timeout")
        return self.notebook.kb.explain(self.notebook.goal(sentence), **options)

    @_magic(magic.line_cell_magic)
    def generalize(self, line: str, cell: str = "") -> LearnedRules:
        """Return the general rule of a goal's proof.

        %generalize [--method regression|structure] [--operational p/1,q/2] [--proofs N|all] GOAL
        """
        options, sentence = self._read(line, cell, "method operational proofs")
        try:
            return generalize(self.notebook.kb, [self.notebook.goal(sentence)], **options)
        except NotProved as reason:
            self.notebook.show(reason.why_not)
            raise

    @_magic(magic.line_magic)
    def learn(self, line: str) -> Model:
        """Learn a predicate from its facts or examples, put the clauses in its place, and return the model.

        %learn [NAME/ARITY] [--method M] [the other options of `ilp learn`]
        """
        target, dashes, rest = f" {line}".partition(" --")
        options, after = split_options(dashes + rest)
        if target.strip() and after:
            raise IlpError(f"{after} is neither the target nor an option")
        if taken := options.keys() & {"self", "data", "on_progress", "on_warning"}:
            raise IlpError(f"there is no option --{min(taken)}")
        target = options.pop("target", target.strip() or after or None)
        return self.notebook.kb.learn(target, on_warning=self.notebook.program.warn, **options)

    @_magic(magic.line_magic)
    def consult(self, line: str) -> None:
        """Load Prolog files; kb:NAME is a bundled example.

        %consult FILE...
        """
        try:
            files = [word.strip("'\"") for word in shlex.split(line, posix=False)]
        except ValueError:
            raise IlpError("a quote is not closed") from None
        if not files:
            raise IlpError("a file is needed, such as family.pl or kb:family")
        self.notebook.kb.consult(*map(located, files))

    @_magic(magic.line_magic)
    def kb(self, line: str) -> KnowledgeBase:
        """Return the notebook's knowledge base; with --reset, a new and empty one takes its place.

        %kb [--reset] [--sandbox] [--timeout SECONDS] [--max-inferences N]
        """
        options, rest = split_options(line, ["reset", "sandbox", "timeout", "max-inferences"])
        if rest or (options and "reset" not in options):
            raise IlpError("say %kb, or %kb --reset with any settings for the new knowledge base")
        if options.pop("reset", False):
            self.notebook = Notebook(self.notebook.values, display, **options)
        return self.notebook.kb

    def _read(self, line: str, cell: str, known: str) -> tuple[dict[str, Any], Sentence]:
        options, goal = split_options(line, known.split())
        return options, self.notebook.read(f"{goal}\n{cell}", self._name)
