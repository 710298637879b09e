"""Runs a page of the manual: its blocks in order, in one folder that has copies of `kb/` and `examples/`.

| fence | what is done |
| --- | --- |
| `LANGUAGE file=NAME` | The file is written. |
| `LANGUAGE output` | Its lines must be among what the block before printed. |
| `sh` | Each line is run, and must succeed. Installing and testing are what CI itself does. |
| `console` | So is each `$ ` line. Text under one must be its whole output, `...` for any, and then it may fail. Under `$ ilp repl`, the `?- ` lines are typed. |
| `python`, `pycon`, `ipython` | Run with the page's variables: as a script, as a doctest, or as cells that `# In:` lines part. |
| `prolog` | It must read without a syntax error. |
| `text` | Nothing; it is for grammars and sketches, and may hold no command. |
"""

import doctest
import glob
import os
import re
import shlex
import shutil
import subprocess
import sys
import textwrap
from contextlib import redirect_stdout
from fnmatch import fnmatchcase
from io import StringIO
from pathlib import Path
from typing import NamedTuple

import ilp
from ilp.syntax.reader import PrologSyntaxError, read_next
from tests.jupyter.shell import ipython

ROOT = Path(__file__).parent.parent
FENCE = re.compile(r"^ *```(.*)\n((?:.*\n)*?) *```$", re.MULTILINE)
BY_CI = re.compile(r"(pip install|python -m pytest) [^&]*(&& |$)")
OTHER_PROGRAMS = ("swipl", "dot")


class Block(NamedTuple):
    language: str
    mark: str
    text: str
    line: int


def blocks(page):
    for found in FENCE.finditer(page):
        language, _, mark = found[1].partition(" ")
        yield Block(language, mark, textwrap.dedent(found[2]), page.count("\n", 0, found.start()) + 1)


def assert_shows(expected, printed):
    """Compare two texts but for their spacing; `...` in the first stands for anything."""
    pattern = "*".join(glob.escape(" ".join(part.split())) for part in re.split(r"\.\.\.(?!\.)", expected))
    matches = fnmatchcase(" ".join(printed.split()), pattern)
    assert matches, f"the page shows\n{expected}\nbut this was printed:\n{printed}"


class Reader:
    """Someone who tries everything on a page, in the working folder."""

    def __init__(self):
        for folder in ("kb", "examples"):
            shutil.copytree(ROOT / folder, folder, ignore=shutil.ignore_patterns("__pycache__"))
        self.variables = {"__name__": "__main__"}
        self.printed = ""

    def follow(self, page):
        for block in blocks(page):
            try:
                self.take(block)
            except Exception as error:
                error.add_note(f"in the block at line {block.line}")
                raise

    def take(self, block):
        if block.mark.startswith("file="):
            path = Path(block.mark.removeprefix("file="))
            path.parent.mkdir(exist_ok=True)
            path.write_text(block.text, encoding="utf-8")
        elif block.mark == "output":
            assert_shows(f"...{block.text}...", self.printed)
        else:
            run = getattr(self, f"run_{block.language}", None)
            assert run and not block.mark, f"this fence is none of those that the tests know:\n{__doc__}"
            self.printed = ""
            run(block.text)

    def run_text(self, text):
        assert not re.search(r"^(\$ |ilp |>>> )", text, re.MULTILINE), "a command belongs in a console block"

    def run_prolog(self, text):
        syntax, start = ilp.KnowledgeBase().add(":- op(200, fy, #).").engine.syntax, 0
        while (read := read_next(text, start, "<page>", syntax, 1))[0] is not None:
            item, start = read
            assert not isinstance(item, PrologSyntaxError), str(item)

    def run_sh(self, text):
        for line in text.replace("\\\n", " ").splitlines():
            self.command(BY_CI.sub("", line))

    def run_console(self, text):
        before, *commands = re.split(r"^\$ ", text.replace("\\\n", " "), flags=re.MULTILINE)
        assert not before, "a console block starts with $"
        for each in commands:
            command, _, shown = each.partition("\n")
            typed = ""
            if command.startswith("ilp repl"):
                typed = "\n".join(re.findall(r"^\?- (.*)", shown, re.MULTILINE))
                shown = re.sub(r"^\?- .*| \? (creep|leap|skip)$", "", shown, flags=re.MULTILINE)
            self.command(command, shown.strip(), typed)

    def command(self, line, shown="", typed=""):
        program = line.partition(" ")[0]
        if not line.strip() or (program in OTHER_PROGRAMS and not shutil.which(program)):
            return
        python = shlex.quote(sys.executable)
        script = f'set -eo pipefail; python() {{ {python} "$@"; }}; ilp() {{ python -m ilp "$@"; }}; {line}'
        done = subprocess.run(
            ["bash", "-c", script],
            input=typed,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            env={**os.environ, "PYTHONUTF8": "1", "PYTHONUNBUFFERED": "1"},
            timeout=300,
        )
        self.printed += done.stdout
        if shown:
            assert_shows(shown, done.stdout)
        else:
            assert done.returncode == 0, f"{line}\n{done.stdout}"

    def run_python(self, text):
        with redirect_stdout(StringIO()) as printed:
            exec(text, self.variables)
        self.printed = printed.getvalue()

    def run_pycon(self, text):
        test = doctest.DocTestParser().get_doctest(text, self.variables, "page", None, 0)
        runner = doctest.DocTestRunner(
            verbose=False, optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
        )
        complaints = []
        failed, tried = runner.run(test, out=complaints.append, clear_globs=False)
        assert tried and not failed, "".join(complaints)
        self.variables = test.globs

    def run_ipython(self, text):
        with ipython() as run:
            for cell in re.split(r"^# In:.*\n", text, flags=re.MULTILINE):
                ran = run(cell)
                assert ran.error is None, ran.out
                self.printed += ran.out + ran.text
