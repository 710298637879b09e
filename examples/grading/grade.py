"""Mark students' Prolog files in the sandbox: python grade.py submissions/*.pl"""

import os
import shutil
import sys
from contextlib import redirect_stderr, redirect_stdout
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import ilp

# The assignment: define ancestor/2 from parent/2. The students have not seen this family.
FAMILY = [("ida", "jon"), ("jon", "kim"), ("jon", "lev"), ("lev", "mo")]
CHECKS = {
    "ancestor(X, jon)": [{"X": "ida"}],
    "ancestor(jon, X)": [{"X": "kim"}, {"X": "lev"}, {"X": "mo"}],
    "ancestor(ida, mo)": [{}],
    "ancestor(mo, ida)": [],
}

# Inferences give the same mark on any machine; the clock is for built-ins, which count none.
LIMITS = {"max_inferences": 100_000, "timeout": 5, "max_memory": 64 << 20}


def grade(file: Path) -> tuple[int, list[str]]:
    """Return the number of checks that a submission passes, and remarks for its author."""
    # A program may consult the files beside it, so it is marked away from the other submissions.
    with TemporaryDirectory() as folder:
        copy = shutil.copy(file, folder)
        passed, remarks = 0, []
        for goal, expected in CHECKS.items():
            kb, mistakes = load(copy)  # afresh, so that no check sees what another left behind
            fault = check(kb, goal, expected)
            passed += fault is None
            remarks += mistakes + ([f"{goal}: {fault}"] if fault else [])
        return passed, [remark.replace(folder + os.sep, "") for remark in dict.fromkeys(remarks)]


def load(file: str) -> tuple[ilp.KnowledgeBase, list[str]]:
    """Load what can be loaded of a file, and list its mistakes."""
    remarks: list[str] = []
    kb = ilp.KnowledgeBase(sandbox=True, on_warning=remarks.append, **LIMITS)
    try:
        kb.consult(file)
    except ilp.LoadError as error:
        remarks += [f"line {each.line or 1}: {each.cause}" for each in error.errors]
    return kb, remarks


def check(kb: ilp.KnowledgeBase, goal: str, expected: list[dict[str, str]]) -> str | None:
    """Say what is wrong with a goal's answers, if anything. Their order and any repeats do not count."""
    term = ilp.KnowledgeBase().goal(goal)  # read with the standard operators, whatever the student declared
    try:
        kb.ask(ilp.Compound("abolish", ilp.Compound("/", "parent", 2)))  # the student's own family
        kb.add_facts("parent", FAMILY)
        with kb.query(term) as answers:
            found = list(islice(answers, 1000))
    except ilp.IlpError as error:
        return str(error)
    if len(found) == 1000:
        return "its answers do not end"
    if wrong := [answer for answer in found if answer not in expected]:
        return f"wrong answer {wrong[0] or 'true'}"
    if missing := [answer for answer in expected if answer not in found]:
        return f"missing answer {missing[0] or 'true'}"
    return None


if __name__ == "__main__":
    for file in map(Path, sys.argv[1:]):
        # What a submission prints is dropped, so that it cannot write a mark of its own.
        with Path(os.devnull).open("w") as nowhere, redirect_stdout(nowhere), redirect_stderr(nowhere):
            passed, remarks = grade(file)
        print(f"{file.name}: {passed} of {len(CHECKS)}")
        for remark in remarks:
            print("   ", "".join(each if each.isprintable() else " " for each in remark[:160]))
