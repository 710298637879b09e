"""Readers and exporters. No command only reads a table, so those readers are timed through the library."""

from functools import cache, partial

import pyarrow
import pyarrow.parquet

import ilp
from benchmarks.cases import checks
from benchmarks.cases.relational import write_folder
from benchmarks.inputs.relations import family
from benchmarks.inputs.tables import glyphs, mixed
from benchmarks.suite.case import Case, require
from benchmarks.suite.contenders import baseline, command, library

FACTS_BY_PANDAS = """'\\n'.join(
    f'{name}({row}, {cell}).'
    for name, cells in pandas.read_csv('table.csv').drop(columns='class').items()
    for row, cell in enumerate(cells.tolist(), 1))"""
ONE_THREAD = "csv.ReadOptions(use_threads=False)"


def _arrow_csv(options):
    return "pyarrow", "import pyarrow.csv as csv", f"csv.read_csv({options}, read_options={ONE_THREAD})"


# Each format's file, and the package, set-up and job of its peer.
TABLE_READERS = {
    "csv": ("table.csv", _arrow_csv("'table.csv'")),
    "tsv": ("table.tsv", _arrow_csv("'table.tsv', parse_options=csv.ParseOptions(delimiter='\\t')")),
    "arff": ("table.arff", ("scipy", "from scipy.io.arff import loadarff", "loadarff('table.arff')[0]")),
    "orange": ("table.tab", ("pandas", "import pandas", "pandas.read_table('table.tab', skiprows=[1, 2])")),
    "c45": ("table.names", ("pandas", "import pandas", "pandas.read_csv('table.data', header=None)")),
    "xlsx": ("table.xlsx", ("pandas", "import pandas", "pandas.read_excel('table.xlsx', engine='calamine')")),
    "parquet": (
        "table.parquet",
        ("pyarrow", "import pyarrow.parquet as p", "p.ParquetFile('table.parquet').read(use_threads=False)"),
    ),
}


def write_table(bench, file):
    """Write a generated table in the format that a file's name says."""
    sample, path = mixed(bench.chance, bench.size), bench.folder / file
    match path.suffix:
        case ".parquet":
            pyarrow.parquet.write_table(pyarrow.table(sample.columns), path)
        case ".xlsx":
            _write_workbook(sample, path)
        case ".names":
            path.write_text(sample.names())
            path.with_suffix(".data").write_text(sample.lines())
        case suffix:
            texts = {
                ".csv": sample.csv,
                ".tsv": partial(sample.csv, "\t"),
                ".arff": sample.arff,
                ".tab": sample.orange,
            }
            path.write_text(texts[suffix]())
    return sample


def _write_workbook(sample, path):
    import openpyxl

    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in [
        list(sample.columns),
        *zip(*(each.tolist() for each in sample.columns.values()), strict=True),
    ]:
        sheet.append(row)
    book.save(path)


def table_reader(bench, file, peer):
    sample = write_table(bench, file)
    check = checks.prints(f"{bench.size} {len(sample.columns) - 1} {sample.columns['x0'].sum():.2f}")
    show = "f'{len(result)} {len(result.columns)} {result.columns[0].sum():.2f}'"
    yield library("", f"ilp.read_table({file!r})", check, show)
    package, setup, job = peer
    yield bench.peers.python(package, package, setup, job, checks.is_just(bench.size), "len(result)")


def frame_reader(bench):
    write_table(bench, "table.csv")
    setup, check = "import pandas; frame = pandas.read_csv('table.csv')", checks.is_just(bench.size)
    yield library(setup, "ilp.read_table(frame)", check, "len(result)")
    yield bench.peers.python(
        "pandas' get_dummies", "pandas", setup, "pandas.get_dummies(frame)", check, "len(result)"
    )


def task_reader(bench, file):
    """Reading a task includes working out its bias; SWI-Prolog only loads the same facts."""
    task = family(bench.chance, bench.size)
    write_folder(bench, task)
    for name, text in {"task.pl": task.prolog, "aleph.pl": task.aleph, "task.d": task.foil}.items():
        if name == file:
            bench.write(name, text())
    check = checks.is_just(len(task.positives.rows))
    yield command(f"bias {file}", checks.prints("modeh(", "grandmother(", "parent("))
    yield library("", f"ilp.read_task({file!r})", check, "len(result.positives)")
    job, show = "consult(['task/bk', 'task/exs'])", "aggregate_all(count, pos(_), N), print(N)"
    yield bench.peers.swipl("true", job, check, show)


def model_reader(bench, method):
    model = ilp.learn(glyphs(bench.chance, bench.size).columns, method)
    model.save(bench.folder / "model.pl")
    check = checks.is_just(len(model.rules))
    yield library("", "ilp.load('model.pl')", check, "len(result.rules)")
    show = "predicate_property(class_rule(_, _), number_of_clauses(N)), print(N)"
    yield bench.peers.swipl("true", "consult(model)", check, show)


def has_facts(goal, count):
    """The output is a program in which a goal has so many answers."""

    @cache
    def check(output):
        found = (
            ilp.KnowledgeBase(on_warning=checks.ignore).add(output).once(f"aggregate_all(count, {goal}, N)")
        )
        require(found["N"] == count, f"{found['N']} facts for {count}")

    return check


def table_export(bench):
    write_table(bench, "table.csv")
    check = has_facts("(x0(_, _) ; c5(_, _))", 2 * bench.size)
    yield command("facts table.csv", check)
    yield library("", "ilp.facts('table.csv')", check)
    yield baseline(
        bench.peers.python("pandas and f-strings", "pandas", "import pandas", FACTS_BY_PANDAS, check)
    )


def task_export(bench):
    task = family(bench.chance, bench.size)
    bench.write("task.pl", task.facts() + task.examples())
    check = has_facts("parent(_, _)", len(task.background["parent"].rows))
    yield command("facts task.pl", check)
    yield library("", "ilp.facts('task.pl')", check)
    job = "consult(task), forall((member(G, [parent(_, _), female(_), male(_)]), G), format('~q.~n', [G]))"
    yield bench.peers.swipl("true", job, check)


TASK_FILES = {"task": "task.pl", "popper": "task", "aleph": "aleph.pl", "foil": "task.d"}
CASES = [
    *(
        Case(
            f"read/{name}",
            1000 if name == "xlsx" else 10_000,
            "rows",
            partial(table_reader, file=file, peer=peer),
        )
        for name, (file, peer) in TABLE_READERS.items()
    ),
    Case("read/frame", 10_000, "rows", frame_reader),
    *(
        Case(f"read/{name}", 2000, "people", partial(task_reader, file=file))
        for name, file in TASK_FILES.items()
    ),
    Case("read/model:tree", 2000, "training rows", partial(model_reader, method="c45")),
    Case("read/model:cases", 1000, "training rows", partial(model_reader, method="knn")),
    Case("export/table", 3000, "rows", table_export),
    Case("export/task", 2000, "people", task_export),
]
