"""A run that is killed while it writes leaves the earlier file whole."""

import shutil
import signal
import subprocess
import sys

import pytest

import ilp

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it takes POSIX signals")

# The system ends the process, with no chance to clean up, in the write that takes any file past 20 bytes.
DOOMED = """
import resource, signal, ilp
signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20))
"""
COMMAND = "from ilp.cli.main import main; main()"
WRITERS = {
    "learn": ("old.pl", "learn kb:trains -o old.pl"),
    "learn from a table": ("old.pl", "learn kb:weather -m id3 -o old.pl"),
    "cluster": ("old.pl", "cluster kb:events -k 2 -o old.pl"),
    "generalize": ("old.pl", "generalize kb:cup -g cup(obj1) -o old.pl"),
    "facts": ("old.pl", "facts kb:trains -o old.pl"),
    "bias": ("old.pl", "bias kb:trains -o old.pl"),
    "report": ("old.html", "explain kb:cup -g cup(obj1) --report old.html"),
    "picture": ("old.svg", "explain kb:cup -g cup(obj1) --picture old.svg"),
    "case base": ("old.pl", "cases old.pl area=60 --solution 1150 --retain"),
    "prompt": ("old.pl", "repl kb:family"),
}


def assert_whole_after(code, arguments, path):
    shutil.copy(ilp.example("flats"), path)
    earlier = path.read_bytes()
    run = subprocess.run(
        [sys.executable, "-B", "-c", DOOMED + code, *arguments],
        input="learn(grandparent/2).\nsave(old).\n",
        cwd=path.parent,
        capture_output=True,
        text=True,
    )
    assert run.returncode == -signal.SIGXFSZ, run.stderr
    assert path.read_bytes() == earlier
    assert [draft.stat().st_size for draft in path.parent.glob(".ilp-*.tmp")] == [20]


@pytest.mark.parametrize("writer", WRITERS)
def test_a_command_killed_in_its_write(writer, tmp_path):
    name, arguments = WRITERS[writer]
    assert_whole_after(COMMAND, arguments.split(), tmp_path / name)


def test_a_network_killed_in_its_write(tmp_path):
    assert_whole_after("ilp.BayesNet(ilp.example('burglary')).save('old.pl')", [], tmp_path / "old.pl")


# For each n in turn, a copy of the process gets SIGKILL before the nth line of Python that the write runs.
AT_EVERY_LINE = """
import itertools, os, pathlib, signal, sys
from ilp.data.files import write_atomically
path = pathlib.Path("model.pl")
for doom in itertools.count():
    path.write_text("old" * 9000)
    if not os.fork():
        lines = itertools.count()
        def trace(frame, event, argument):
            if next(lines) == doom:
                os.kill(os.getpid(), signal.SIGKILL)
            return trace if frame.f_globals is write_atomically.__globals__ else None
        sys.settrace(trace)
        write_atomically(path, "new" * 9000)
        os._exit(0)
    status = os.wait()[1]
    print({"old" * 9000: "old", "new" * 9000: "new"}.get(path.read_text(), "torn"))
    if status != signal.SIGKILL:
        break
"""


def test_a_kill_at_any_line_leaves_the_old_file_or_the_new(tmp_path):
    run = subprocess.run([sys.executable, "-c", AT_EVERY_LINE], cwd=tmp_path, capture_output=True, text=True)
    outcomes = run.stdout.split()
    assert set(outcomes) == {"old", "new"} and outcomes == sorted(outcomes, reverse=True), run.stderr


def test_a_draft_that_a_kill_left_is_not_read_as_data(tmp_path):
    shutil.copy(ilp.example("trains"), tmp_path / "bk.pl")
    (tmp_path / ".ilp-0123456789ab.tmp").write_text("eastbound(A) :- has_")
    assert len(ilp.read_task(tmp_path).positives) == 5
