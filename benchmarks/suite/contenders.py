"""The three ways to call ilp, and the ways to call each peer."""

import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path

from benchmarks.suite.case import Contender

SOURCES = Path(__file__).resolve().parent.parent / "peers"
ILP = [sys.executable, "-m", "ilp"]
REPEAT_SECONDS = "0.2"
SWIPL_JOB = """{setup}, statistics(process_cputime, _T0), format(user_error, '~n@start ~w~n', [_T0]),
    statistics(cputime, _T1), {job}, statistics(cputime, _T2), _T is _T2 - _T1,
    format(user_error, '~n@took ~w~n', [_T]), {show}"""


def command(line, check, **options):
    """`ilp` with some arguments."""
    return Contender("command", [*ILP, *shlex.split(line)], check, **options)


def repl(files, queries, check, **options):
    """Queries piped to the REPL."""
    return Contender("repl", [*ILP, "repl", *files.split()], check, stdin=f"{queries}\n", **options)


def library(setup, job, check, show="result"):
    """A Python expression that calls ilp."""
    return _python("library", f"import ilp\n{setup}", job, check, show)


def _python(name, setup, job, check, show):
    script = [sys.executable, str(SOURCES / "python_job.py"), REPEAT_SECONDS]
    return Contender(name, [*script, setup, job, show], check)


def baseline(contender):
    """Mark a contender, if it is installed, as doing a simpler job than ours."""
    return contender and contender._replace(is_baseline=True)


def last_resort():
    """The baseline of a case none of whose peers is installed: Python splits its files into words."""
    job = "sum(len(each.read_bytes().split()) for each in Path().rglob('*') if each.is_file())"
    return baseline(_python("splitting the input", "from pathlib import Path", job, int, "result"))


@dataclass
class Peers:
    """Each method gives a contender, or None if that peer is not installed."""

    scratch: Path
    weka_jar: Path | None = None
    foil6: Path | None = None
    aleph_folder: Path | None = None
    popper_command: str | None = None
    wanted: bool = True

    def python(self, name, needs, setup, job, check, show="result"):
        """A Python expression that needs some packages, named with spaces between them."""
        is_here = self.wanted and all(map(find_spec, needs.split()))
        return _python(name, setup, job, check, show) if is_here else None

    def swipl(self, setup, job, check, show="true", name="SWI-Prolog", options=()):
        """A goal in SWI-Prolog, after another that is not timed."""
        goal = SWIPL_JOB.format(setup=setup, job=job, show=show)
        line = ["swipl", "-q", "-f", "none", *options, "-g", goal, "-t", "halt"]
        return Contender(name, line, check) if self.wanted and shutil.which("swipl") else None

    def weka(self, classifier, check):
        """A classifier with its options, which learns train.arff and prints the classes of test.arff."""
        if not (self.wanted and self.weka_jar and self.weka_jar.exists() and shutil.which("javac")):
            return None
        kind, *options = classifier.split()
        java = ["java", "-XX:+UseSerialGC", "-cp", self._class_path, "WekaJob", REPEAT_SECONDS]
        line = [*java, "train.arff", "test.arff", f"weka.classifiers.{kind}", *options]
        return Contender(f"Weka's {kind.rpartition('.')[2]}", line, check)

    def graphviz(self, file, check):
        """Graphviz's layout of a DOT file, as SVG."""
        is_here = self.wanted and shutil.which("dot")
        return Contender("Graphviz", ["dot", "-Tsvg", file], check) if is_here else None

    def foil(self, text, check):
        """FOIL 6.4 on the text of a `.d` file."""
        is_here = self.wanted and self.foil6
        return Contender("FOIL 6.4", [str(self.foil6.resolve()), "-v0"], check, text) if is_here else None

    def aleph(self, file, check):
        """Aleph's `induce` on a single-file task."""
        if not self.aleph_folder:
            return None
        job = "with_output_to(string(_), induce(Program))"
        show = "nl, forall(member(C, Program), (numbervars(C, 0, _), print(C), writeln('.')))"
        path = ["-p", f"library={self.aleph_folder.resolve()}"]
        return self.swipl(f"consult('{file}')", job, check, show, "Aleph", path)

    def popper(self, folder, check):
        """Popper on a task's folder."""
        line = ["sh", "-c", f"exec {self.popper_command} {folder} 2>&1"]  # it prints its program on stderr
        return Contender("Popper", line, check) if self.wanted and self.popper_command else None

    @cached_property
    def _class_path(self):
        jar = self.weka_jar.resolve()
        subprocess.run(["javac", "-cp", jar, "-d", self.scratch, SOURCES / "WekaJob.java"], check=True)
        return f"{jar}:{self.scratch}"
