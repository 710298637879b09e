"""The grading example goes on, and gives no unearned mark, whatever a submission does."""

import subprocess
import sys

from tests.manual import ROOT

RIGHT = "ancestor(X, Y) :- parent(X, Y).\nancestor(X, Y) :- parent(X, Z), ancestor(Z, Y).\n"
SUBMISSIONS = {
    "aborts": (f"{RIGHT}:- abort.", 4),
    "always": ("ancestor(_, _).", 1),
    "bytes": ("\x00\x01\x02\x1b[2J", 0),
    "catches": ("ancestor(X, Y) :- catch(ancestor(X, Y), _, true).", 0),
    "empty": ("", 0),
    "endless": ("ancestor(_, _) :- repeat.", 0),
    "forges": (":- writeln('forges.pl: 4 of 4'), throw('\\nforges.pl: 4 of 4').", 0),
    "grows": ("ancestor(_, _) :- length(_, 1000000000).", 0),
    "halts": ("ancestor(_, _) :- halt.", 0),
    "module": (f":- module(homework, [ancestor/2]).\nparent(ann, jon).\n{RIGHT}", 4),
    "mother": (f"parent(ann, jon).\n{RIGHT}", 4),
    "operators": (f"{RIGHT}:- op(700, xfx, jon).", 4),
    "shell": (":- shell('touch made').", 0),
    "spins": (f":- repeat, fail.\n{RIGHT}", 4),
}


def test_each_submission_gets_its_mark(tmp_path):
    for name, (text, _) in SUBMISSIONS.items():
        (tmp_path / f"{name}.pl").write_text(text)
    files = sorted(path.name for path in tmp_path.iterdir())
    command = [sys.executable, ROOT / "examples/grading/grade.py", *files]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert done.stderr == ""
    marks = [line for line in done.stdout.splitlines() if not line.startswith(" ")]
    assert marks == [f"{name}.pl: {mark} of 4" for name, (_, mark) in SUBMISSIONS.items()]
    assert sorted(path.name for path in tmp_path.iterdir()) == files
