"""Times everything that ilp does, through its command, its REPL and its library, beside other systems.

    python -m benchmarks                       every case, on inputs from a fresh seed
    python -m benchmarks 'learn/*' read/csv    some cases
    python -m benchmarks --merge a.json b.json the report of earlier runs; cases that are named run again

Each case runs on a generated input and on one ten times as large. A run counts only if its result is right.
The exit status is 1 if one of ours was wrong or ran out of time. SWI-Prolog, Weka, scikit-learn, pandas,
pyarrow, pgmpy and Graphviz are used where they are installed; the options say where the other peers are.
"""

import argparse
import compileall
import secrets
import sys
import tempfile
import time
from fnmatch import fnmatchcase
from importlib.util import find_spec
from pathlib import Path

import ilp
from benchmarks.cases import CASES
from benchmarks.suite import page, plot, results, table
from benchmarks.suite.contenders import Peers
from benchmarks.suite.running import run_case


def main():
    options = parse_options()
    if options.list:
        print(*(case.name for case in options.cases), sep="\n")
        return 0
    found = {each.name: each for path in options.merge for each in results.load(path)}
    options.output.mkdir(parents=True, exist_ok=True)
    compileall.compile_dir(Path(ilp.__file__).parent, quiet=1)  # as pip does
    note(f"seed {options.seed}")
    started = time.monotonic()
    with tempfile.TemporaryDirectory() as scratch:
        places = options.weka, options.foil6, options.aleph, options.popper
        peers = Peers(Path(scratch), *places, wanted=not options.no_peers)
        for case in options.cases:
            result = found[case.name] = run_case(case, options.seed, options.scale, options.limit, peers)
            results.save(found.values(), options.output / "results.json")  # an interrupted run can be merged
            note(table.row(result), *table.faults(result))
    note(f"{time.monotonic() - started:.0f} seconds")
    report(list(found.values()), options.output)
    if options.page:
        page.publish(options.output, options.page)
    return int(any(each.has_failed for each in found.values()))


def report(found, folder):
    text = table.markdown(found)
    print(text, end="")
    results.save(found, folder / "results.json")
    (folder / "results.md").write_text(text)
    if find_spec("matplotlib"):
        plot.draw(found, folder / "results.svg")
    else:
        note("no plot is drawn without matplotlib, which the extra `bench` has")


def note(*lines):
    print(*lines, sep="\n", file=sys.stderr, flush=True)


def parse_options():
    parser = argparse.ArgumentParser(
        "python -m benchmarks", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("patterns", nargs="*", metavar="CASE", help="a name, in which * stands for anything")
    add("--list", action="store_true", help="print the cases' names")
    add("--seed", type=int, default=secrets.randbelow(10**6), help="by default, a fresh one")
    add("--scale", type=float, default=1, help="multiplies the size of every input")
    add("--limit", type=int, default=20, help="CPU seconds for each run (%(default)s)")
    add("--merge", type=Path, nargs="+", default=[], metavar="JSON", help="earlier results; later ones win")
    add("-o", "--output", type=Path, default=Path("build/benchmarks"), help="a folder (%(default)s)")
    add("--page", type=Path, help=f"a Markdown file to get the report, between two lines {page.MARK}")
    add("--no-peers", action="store_true", help="measure against a plain reading of the input only")
    add("--weka", type=Path, default=Path("/usr/share/java/weka.jar"), help="Weka 3.6's jar; it needs a JDK")
    add("--foil6", type=Path, help="the FOIL 6.4 program")
    add("--aleph", type=Path, help="the folder of aleph.pl")
    add("--popper", metavar="COMMAND", help="what runs Popper on a folder, with absolute paths")
    options = parser.parse_args()
    patterns = options.patterns or ([] if options.merge else ["*"])
    for pattern in patterns:
        if not any(fnmatchcase(case.name, pattern) for case in CASES):
            parser.error(f"no case is called {pattern}; --list names them")
    if options.seed < 0 or options.scale <= 0 or options.limit < 1:
        parser.error("--scale and --limit must be positive, and --seed not negative")
    if options.page and not (page.has_place(options.page) and find_spec("matplotlib")):
        parser.error(f"--page needs matplotlib, and a file with two lines {page.MARK}")
    options.cases = [case for case in CASES if any(fnmatchcase(case.name, each) for each in patterns)]
    return options


if __name__ == "__main__":
    sys.exit(main())
