"""Run INRIA's suite for ISO Prolog with its own driver: by default, with the `iso` flag, and in SWI-Prolog.

Usage: python benchmarks/conformance.py FOLDER [--show]

FOLDER is `test/inriasuite` of GNU Prolog for Java. `--show` prints each case that ilp answers otherwise.
"""

import contextlib
import io
import re
import shutil
import subprocess
import sys

from ilp.engine.engine import Engine
from ilp.syntax.reader import read_term

GOAL = """
    set_prolog_flag(iso, {iso}), forall(clause(file(F), true), run_tests(F)),
    aggregate_all(sum(T), score(_, total(T), _), Total), aggregate_all(sum(W), score(_, _, wrong(W)), Wrong),
    Right is Total - Wrong, format("~Npassed ~d of ~d~n", [Right, Total])
"""


def in_ilp(goal):
    engine = Engine()
    engine.output = io.StringIO()
    engine.consult("inriasuite.pl")
    engine.once(read_term(goal).term)
    return engine.output.getvalue()


def in_swipl(goal):
    command = ["swipl", "-q", "-g", goal, "-t", "halt", "inriasuite.pl"]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, input="").stdout


def main(folder, *options):
    systems = {"ilp": in_ilp} | ({"swipl": in_swipl} if shutil.which("swipl") else {})
    with contextlib.chdir(folder):
        for iso in ("false", "true"):
            for name, run in systems.items():
                output = run(GOAL.format(iso=iso))
                score = re.search(r"passed \d+ of \d+", output)
                print(f"iso {iso}, {name}: {score[0] if score else 'the driver stopped'}")
                if "--show" in options and name == "ilp":
                    for case in re.findall(
                        r"Goal: (.*)\nExpected: (.*)\nExtra Solutions found: (.*)", output
                    ):
                        print("    {}: expected {}, found {}".format(*case))


if __name__ == "__main__":
    main(*sys.argv[1:])
