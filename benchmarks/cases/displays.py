"""Pictures, beside Graphviz's layout of the same graph, and reports, beside a plain HTML table."""

import ilp
from benchmarks.cases import checks
from benchmarks.cases.explanations import GOAL, LOAD, write_theory
from benchmarks.inputs.relations import family
from benchmarks.inputs.tables import glyphs, mixed
from benchmarks.suite.case import Case, require
from benchmarks.suite.contenders import baseline, command, library, repl

LEARN = "model = ilp.learn('train.csv', {!r})"


def has_texts(least):
    """The output is an SVG with at least so many texts."""

    def check(output):
        require("</svg>" in output and output.count("<text") >= least, f"it has not {least} texts")

    return check


def tree_picture(bench):
    bench.write("train.csv", glyphs(bench.chance, bench.size).csv())
    model = ilp.learn(bench.folder / "train.csv", "c45", on_warning=checks.ignore)
    bench.write("tree.dot", ilp.picture(model, nodes=None).dot())
    check = has_texts(model.size)
    yield library(LEARN.format("c45"), "ilp.picture(model, nodes=None).svg()", check)
    yield bench.peers.graphviz("tree.dot", check)


def proof_picture(bench):
    write_theory(bench)
    proof = ilp.KnowledgeBase(bench.folder / "theory.pl").explain(GOAL)
    bench.write("proof.dot", ilp.picture(proof, nodes=None).dot())
    check, options = has_texts(3 * bench.size), f"--nodes {5 * bench.size} --picture proof.svg"
    yield command(f"explain theory.pl -g '{GOAL}' {options}", check, file="proof.svg")
    yield library(f"{LOAD}; proof = kb.explain({GOAL!r})", "ilp.picture(proof, nodes=None).svg()", check)
    yield bench.peers.graphviz("proof.dot", check)


def as_html(bench, frame):
    """Return the baseline that writes a frame as an HTML table."""
    setup, check = f"import pandas; frame = {frame}", checks.prints("</table>")
    return baseline(bench.peers.python("pandas' to_html", "pandas", setup, "frame.to_html()", check))


def table_report(bench):
    bench.write("train.csv", mixed(bench.chance, bench.size).csv())
    check = checks.prints("</html>", "class_rule", "<svg")
    yield command("learn train.csv --method cn2 --report page.html", check, file="page.html")
    yield library(LEARN.format("cn2"), "ilp.report(model)", check)
    yield as_html(bench, "pandas.read_csv('train.csv')")


def relational_report(bench):
    task = family(bench.chance, bench.size)
    bench.write("task.pl", task.prolog())
    bench.write("examples.txt", task.examples())
    check = checks.prints("</html>", "grandmother", "<svg")
    yield command("learn task.pl --method foil --report page.html", check, file="page.html")
    yield repl(
        "task.pl", "learn(grandmother/2, [method(foil), report('repl.html')]).", check, file="repl.html"
    )
    yield library("model = ilp.learn('task.pl', 'foil')", "ilp.report(model)", check)
    yield as_html(bench, "pandas.read_csv('examples.txt', header=None)")


def proof_report(bench):
    write_theory(bench)
    check = checks.prints("</html>", "tested", "<svg")
    yield command(f"explain theory.pl -g '{GOAL}' --report page.html", check, file="page.html")
    yield repl("theory.pl", f"explain({GOAL}, [report('repl.html')]).", check, file="repl.html")
    yield library(f"{LOAD}; proof = kb.explain({GOAL!r})", "ilp.report(proof)", check)
    yield as_html(bench, "pandas.read_table('theory.pl', header=None)")


CASES = [
    Case("picture/tree", 300, "training rows", tree_picture),
    Case("picture/proof", 20, "parts", proof_picture),
    Case("report/table", 1000, "rows", table_report),
    Case("report/relational", 500, "people", relational_report),
    Case("report/proof", 100, "parts", proof_report),
]
