"""Mark students' Prolog files in the sandbox: python grade.py submissions/*.pl"""

import os
import shutil
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

import ilp
from ilp import Compound
from ilp.exercises import check_answers
from ilp.logic import Var

# The assignment: define ancestor/2 from parent/2. The students have not seen this family.
FAMILY = [("ida", "jon"), ("jon", "kim"), ("jon", "lev"), ("lev", "mo")]
CHECKS = {
    "ancestor(X, jon)": ["ida"],
    "ancestor(jon, X)": ["kim", "lev", "mo"],
    "ancestor(ida, mo)": True,
    "ancestor(mo, ida)": False,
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
            verdict = check_answers(kb, {goal: expected})
            passed += bool(verdict)
            remarks += mistakes if verdict.fault is None else [*mistakes, verdict.fault]
        return passed, [remark.replace(folder + os.sep, "") for remark in dict.fromkeys(remarks)]


def load(file: str) -> tuple[ilp.KnowledgeBase, list[str]]:
    """Load what can be loaded of a file, put our family in the place of its own, and list its mistakes."""
    remarks: list[str] = []
    kb = ilp.KnowledgeBase(sandbox=True, on_warning=remarks.append, **LIMITS)
    try:
        kb.consult(file)
    except ilp.LoadError as error:
        remarks += [f"line {each.line or 1}: {each.cause}" for each in error.errors]
    try:
        # As a term, since the submission may have changed the operators; M is any module of its own.
        own = Compound(":", Var("M"), Compound("/", "parent", 2))
        kb.ask(Compound("forall", Compound("current_predicate", own), Compound("abolish", own)))
        kb.add_facts("parent", FAMILY)
    except ilp.IlpError as error:
        remarks.append(f"parent/2 cannot be replaced: {error}")
    return kb, remarks


if __name__ == "__main__":
    for file in map(Path, sys.argv[1:]):
        # What a submission prints is dropped, so that it cannot write a mark of its own.
        with Path(os.devnull).open("w") as nowhere, redirect_stdout(nowhere), redirect_stderr(nowhere):
            passed, remarks = grade(file)
        print(f"{file.name}: {passed} of {len(CHECKS)}")
        for remark in remarks:
            print("   ", "".join(each if each.isprintable() else " " for each in remark[:160]))
