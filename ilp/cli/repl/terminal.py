"""The top level on a terminal: editing, history, colours, and single keys."""

import asyncio
import os
import sys
from pathlib import Path

import click
from prompt_toolkit import PromptSession
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.input.typeahead import clear_typeahead, get_typeahead, store_typeahead
from prompt_toolkit.key_binding import KeyBindings, KeyPress, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.lexers import PygmentsLexer
from prompt_toolkit.shortcuts import CompleteStyle
from prompt_toolkit.styles import Style
from pygments.lexers.prolog import PrologLexer

from ilp.cli.program import Program
from ilp.cli.repl.completion import PrologCompleter
from ilp.cli.repl.console import Console, is_finished
from ilp.version import VERSION

_ENTER = "\r\n"
_PORT_KEYS = {
    **dict.fromkeys(_ENTER + " c", "creep"),
    "s": "skip",
    "l": "leap",
    "f": "fail",
    "n": "no debug",
    "a": "abort",
}
_PORT_HELP = "Enter: creep  s: skip  l: leap to a spy point  f: fail  n: no debug  a: abort"
_MORE_HELP = "; or space: the next answer   *: all the rest   Enter: no more"

# The terminal's own colours, which suit a light background as well as a dark one.
_COLOURS = {
    "pygments.name.variable": "ansimagenta",
    "pygments.name.function": "ansiblue",
    "pygments.name.namespace": "ansiblue nobold",
    "pygments.literal.string": "ansigreen",
    "pygments.literal.string.atom": "ansidefault",
    "pygments.literal.number": "ansicyan",
    "pygments.comment": "ansibrightblack",
    "prompt": "bold",
}


class Terminal(Console):
    """Talks with a person."""

    interactive = True
    max_depth = 200

    def __init__(self, program: Program) -> None:
        super().__init__(program)
        # Not every terminal says where its cursor is, and nothing here needs to know.
        os.environ.setdefault("PROMPT_TOOLKIT_NO_CPR", "1")
        keys = KeyBindings()
        keys.add("enter")(_enter)
        self.editor: PromptSession[str] = PromptSession(
            history=_history(),
            lexer=PygmentsLexer(PrologLexer),
            style=Style.from_dict(_COLOURS),
            include_default_pygments_style=False,
            completer=PrologCompleter(program.engine),
            complete_style=CompleteStyle.READLINE_LIKE,
            complete_while_typing=False,
            multiline=True,
            prompt_continuation="|  ",
            key_bindings=keys,
            enable_suspend=True,
        )
        self.wants_all = False

    def greet(self) -> None:
        self.program.say(f"ilp {VERSION}. Type help. for help, and halt. or Ctrl-D to leave.")

    def read(self, prompt: str) -> str:
        self.wants_all = False
        self.program.say("", end="\n" if prompt.endswith("?- ") else "")
        sys.stdout.flush()
        try:
            return self.editor.prompt(prompt)
        except KeyboardInterrupt:
            return ""

    def wants_more(self, answer: str, count: int, has_variables: bool) -> bool:
        key = ";"
        if self.wants_all:
            self.program.say(f"{answer} ", end="")
        else:
            while (key := self._key(f"{answer} ")) == "?":
                self._echo(f"\n{_MORE_HELP}")
            self.wants_all = key == "*"
        more = key in "; \t*"
        if not (more or key in _ENTER + ".") and key.isprintable():  # the next query has begun
            self._put_back([KeyPress(key), *get_typeahead(self.editor.input)])
        self._echo(";" if more else ".")
        return more

    def conclude(self, answer: str) -> None:
        if answer in ("true", "false"):
            self.program.say(click.style(f"{answer}.", fg="red" if answer == "false" else None, bold=True))
        else:
            super().conclude(answer)

    def at_port(self, line: str) -> str:
        while (action := _PORT_KEYS.get(self._key(f"{line} ? "))) is None:
            self._echo(f"\n{_PORT_HELP}")
        self._echo(action)
        return action

    def _echo(self, text: str) -> None:
        self.program.console().write(text + "\n")

    def _key(self, question: str) -> str:
        """Ask, and wait for one key; those that were typed ahead stay for whoever reads next."""
        keyboard = self.editor.input
        with keyboard.raw_mode():
            self.program.say(question, end="")
            sys.stdout.flush()
            first, *rest = get_typeahead(keyboard) or asyncio.run(self._keys())
        if first.key in (Keys.ControlC, Keys.ControlD):
            clear_typeahead(keyboard)
            raise KeyboardInterrupt
        if rest and rest[0].data in _ENTER and first.data not in _ENTER:  # `;` and Enter are one reply
            del rest[0]
        self._put_back(rest)
        return first.data

    def _put_back(self, keys: list[KeyPress]) -> None:
        store_typeahead(self.editor.input, keys)

    async def _keys(self) -> list[KeyPress]:
        keyboard = self.editor.input
        ready = asyncio.Event()
        with keyboard.attach(ready.set):
            while not keyboard.closed:
                await ready.wait()
                ready.clear()
                if keys := keyboard.read_keys() or keyboard.flush_keys():
                    return keys
        raise EOFError


def _enter(event: KeyPressEvent) -> None:
    """Take a finished query, or any after an empty line; else start a new line."""
    buffer = event.current_buffer
    if is_finished(buffer.text) or buffer.text.endswith("\n"):
        buffer.validate_and_handle()
    else:
        buffer.cursor_position += buffer.document.get_end_of_line_position()
        buffer.insert_text("\n")


def _history() -> History:
    path = Path(os.environ.get("ILP_HISTORY") or Path(click.get_app_dir("ilp"), "history"))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        os.close(os.open(path, os.O_RDWR | os.O_CREAT, 0o600))
    except OSError:
        return InMemoryHistory()
    return FileHistory(path)
