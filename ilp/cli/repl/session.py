"""The top level's loop: read a query, show its answers, and survive whatever happens."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from ilp.api.declarations import Declarations
from ilp.api.lessons import Lessons
from ilp.api.toplevel import solutions
from ilp.cli.output import ERROR
from ilp.cli.program import Program
from ilp.cli.repl import predicates
from ilp.cli.repl.console import Console
from ilp.engine.builtins.tracing import Aborted, Tracer
from ilp.engine.errors import Halt
from ilp.errors import IlpError
from ilp.logic.terms import Struct, Term, Var, make_list
from ilp.syntax.reader import PrologSyntaxError, UnfinishedText, read_next, read_term

INPUT = "<query>"


class Session:
    """A program, and the conversation about it."""

    def __init__(self, program: Program, console: Console) -> None:
        self.program = program
        self.console = console
        self.kb = program.kb
        self.engine = program.engine
        self.lessons = self.engine.part(Lessons)
        self.tracer = self.engine.part(Tracer)
        self.asked: Term = "true"  # the query under way, with its variables' names
        self.tracer.ask = console.at_port
        self.engine.part(Declarations).allow_constants()
        predicates.install(self)

    def run(self) -> int:
        """Answer queries until halt/0,1 or the end of the input, and return the exit status."""
        self.console.greet()
        status = 0
        try:
            try:
                with self._surviving():
                    self.program.load()
            finally:
                status = ERROR if self.program.errors and not self.console.interactive else 0
            while True:
                with self._surviving():
                    prompt = "[trace] ?- " if self.tracer.on else "?- "
                    self._take(self.console.line + 1, self.console.read(prompt))
        except Halt as halt:
            return halt.status or status
        except EOFError:
            return status
        except UnicodeDecodeError:
            raise IlpError("the queries are not UTF-8 text") from None

    def _take(self, line: int, text: str) -> None:
        """Answer each query in a text that starts on some line."""
        start = 0
        while True:
            item, end = read_next(text, start, INPUT, self.engine.syntax, line)
            if item is None:
                return
            with self._surviving(outermost=False):
                if isinstance(item, UnfinishedText):  # perhaps only the full stop is missing
                    item, end = read_term(text[start:], self.engine.syntax, INPUT), len(text)
                if isinstance(item, PrologSyntaxError):
                    raise item
                self.answer(item.term, item.names)
            start, line = end, line + text.count("\n", start, end)

    def answer(self, goal: Term, names: dict[str, Var]) -> None:
        """Show a goal's answers, as long as they are wanted."""
        if goal == "end_of_file":
            raise EOFError
        if goal in (make_list(["user"]), Struct("consult", ("user",))):
            self._consult_typed()
            goal = "true"
        self.asked, count = goal, 0
        with closing(solutions(self.engine, goal, names, self.kb.limits)) as found:
            for count, solution in enumerate(found, 1):
                parts = solution.parts(self.engine.syntax.operators, self.console.max_depth)
                text = ",\n".join(parts) or "true"
                if solution.last:
                    self.console.conclude(text)
                if solution.last or not self.console.wants_more(text, count, bool(names)):
                    return
        self.console.conclude("false")
        if not count:
            self.program.note_failure(goal)

    def _consult_typed(self) -> None:
        """Add clauses as they are typed."""
        if self.console.interactive:
            self.program.say("% Type clauses, and then Ctrl-D.")
        with suppress(EOFError):
            while (text := self.console.read("|: ")).strip() != "end_of_file.":
                self.engine.consult_text(text, "<user>")

    @contextmanager
    def _surviving(self, outermost: bool = True) -> Iterator[None]:
        try:
            yield
        except Halt, EOFError, OSError, UnicodeDecodeError:
            raise
        except Aborted:
            self.program.say("% Aborted")
        except IlpError as error:
            self.program.report(error)
        except MemoryError:
            self.program.report("out of memory")
        except Exception as error:
            if outermost:  # the prompt itself is broken
                raise
            self.program.report(f"a fault in ilp itself: {error!r}")  # not worth the user's whole session
        except KeyboardInterrupt:
            if not (outermost and self.console.interactive):
                raise
            self.program.console().write("\n% Interrupted\n")
