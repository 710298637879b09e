"""`--report` and `--picture` on each command, and the reports that are not of a model."""

import os
import shutil
import subprocess
import sys

import pytest

import ilp
from tests.reports.support import FAMILY, NAMES, ROWS, SORTING, WEATHER, Page, page_of
from tests.tables.support import run

pytestmark = pytest.mark.filterwarnings("ignore::ilp.IlpWarning")
CUP = ilp.example("cup")
COMMANDS = {
    "learn": ("learn", WEATHER, "-m", "c45"),
    "json": ("learn", WEATHER, "-m", "c45", "--json"),
    "timeout": ("learn", ilp.example("trains"), "-m", "tilde", "--timeout", "600"),
    "proof": ("explain", FAMILY, "-g", "parent(ann, X), male(X)", "--limit", "2"),
    "why-not": ("explain", CUP, "-g", "cup(bob)"),
    "sld": ("explain", CUP, "-g", "cup(X)", "--sld"),
    "regression": ("generalize", CUP, "-g", "cup(obj1)"),
    "structure": ("generalize", CUP, "-g", "cup(obj1)", "--method", "structure"),
    "not proved": ("generalize", CUP, "-g", "cup(bob)"),
    "cluster": ("cluster", ilp.example("events"), "-k", "2"),
}
READERS = [
    ("learn",),
    ("evaluate",),
    ("cluster", "-k", "2"),
    ("explain", "-g", "true"),
    ("generalize", "-g", "true"),
]


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_prints_the_same_with_a_report_and_a_picture(name, tmp_path):
    plain = run(*COMMANDS[name])
    done = run(*COMMANDS[name], "--report", tmp_path / "page.html", "--picture", tmp_path / "picture.svg")
    assert (done.exit_code, done.stdout, done.stderr) == (plain.exit_code, plain.stdout, plain.stderr)
    text = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert "step-2" in Page(text).ids and str(CUP.parent) not in text
    assert (tmp_path / "picture.svg").read_text(encoding="utf-8").strip() in text
    assert sorted(each.name for each in tmp_path.iterdir()) == ["page.html", "picture.svg"]


def test_a_picture_for_graphviz(tmp_path):
    run(*COMMANDS["learn"], "--picture", tmp_path / "tree.dot")
    assert (tmp_path / "tree.dot").read_text().startswith("digraph")


def test_the_model_is_printed_and_saved_even_if_it_has_no_picture(tmp_path):
    done = run("learn", WEATHER, "-m", "knn", "--picture", tmp_path / "a.dot", "-o", tmp_path / "model.pl")
    assert done.exit_code == 2 and "picture" in done.stderr
    assert done.stdout == (tmp_path / "model.pl").read_text() and not (tmp_path / "a.dot").exists()


def test_a_search_that_finds_nothing_is_reported(tmp_path):
    (tmp_path / "task.pl").write_text("q(a). q(b). q(c). q(d). pos(p(a)). neg(p(b)). neg(p(c)). neg(p(d)).\n")
    arguments = "learn", tmp_path / "task.pl", "-m", "foil", "--no-constants"
    done = run(*arguments, "--report", tmp_path / "page.html")
    assert (done.exit_code, done.stdout, done.stderr) == (1, "", run(*arguments).stderr)
    page = Page((tmp_path / "page.html").read_text(encoding="utf-8"))
    assert done.stderr.splitlines()[-1].removeprefix("nothing learned: ") in page["overview"].text
    assert page.entries("search")


def test_a_report_is_the_same_bytes_in_every_process(tmp_path):
    script = """if True:
        import sys, ilp
        things = [ilp.learn(ilp.example("trains"), "foil"), ilp.learn(ilp.example("weather"), "aq", on_warning=len)]
        things += [ilp.generalize(ilp.example("cup"), "cup(obj1)"), ilp.KnowledgeBase().explain("append(X, Y, [_])", sld=True)]
        sys.stdout.buffer.write("".join(map(ilp.report, things)).encode())
    """
    one, other = (
        subprocess.check_output([sys.executable, "-c", script], env={**os.environ, "PYTHONHASHSEED": seed})
        for seed in "12"
    )
    assert one == other and one.count(b"<!DOCTYPE html>") == 4


@pytest.mark.parametrize("command", READERS, ids=lambda each: each[0])
@pytest.mark.parametrize(
    ("option", "name", "cause"),
    [
        ("--report", "other.csv", "must end in .html"),
        ("--picture", "picture.png", "must end in .svg"),
        ("--report", "absent/page.html", "its folder does not exist"),
        ("--report", "input.csv/page.html", "cannot write it"),
        ("--report", "folder.html", "it is a folder"),
        ("--report", "x" * 300 + ".html", "too long"),
        ("--report", "circle.html", "cannot write it"),
        ("--report", "link.html", "one of the input files"),
        ("--picture", "twin.svg", "one of the input files"),
    ],
    ids=lambda each: each[:20],
)
def test_a_bad_path_is_refused_before_the_input_is_read(command, option, name, cause, tmp_path):
    (data := tmp_path / "input.csv").write_text("(\n")
    (tmp_path / "folder.html").mkdir()
    (tmp_path / "link.html").symlink_to(data)
    (tmp_path / "circle.html").symlink_to(tmp_path / "circle.html")
    (tmp_path / "twin.svg").hardlink_to(data)
    done = run(command[0], data, *command[1:], option, tmp_path / name)
    assert (done.exit_code, done.stdout, data.read_text()) == (2, "", "(\n") and cause in done.stderr


def test_no_file_that_is_read_or_written_is_written_over(tmp_path):
    given = shutil.copy(ilp.example("weather_hypotheses"), tmp_path / "given.pl")
    (tmp_path / "t.names").write_text("a, b.\nx: continuous.\n")
    (tmp_path / "t.data").write_text("1, a\n2, b\n")
    (tmp_path / "inner.html").write_text("p.\n")
    (tmp_path / "outer.pl").write_text(":- consult('inner.html').\n")
    (tmp_path / "test.html").symlink_to(tmp_path / "t.data")
    before = {each: each.read_bytes() for each in tmp_path.iterdir()}
    for arguments in [
        ("learn", WEATHER, "-m", "gibbs", "--hypotheses", given, "-o", given),
        ("learn", tmp_path / "t.names", "-o", tmp_path / "t.data"),
        ("evaluate", WEATHER, "--test", tmp_path / "t.data", "--report", tmp_path / "test.html"),
        ("explain", tmp_path / "outer.pl", "-g", "p", "--report", tmp_path / "inner.html"),
    ]:
        assert "one of the input files" in run(*arguments).stderr
    both = run("learn", WEATHER, "-o", tmp_path / "page.html", "--report", tmp_path / "page.html")
    assert "this one file" in both.stderr and before == {
        each: each.read_bytes() for each in tmp_path.iterdir()
    }


def test_the_library_refuses_what_it_cannot_report(tmp_path):
    proof = ilp.KnowledgeBase().explain("true")
    for arguments, options, cause in [
        ((7,), {}, "of type int"),
        ((proof, tmp_path / "data.csv"), {}, "must end in .html"),
        ((proof, tmp_path / "absent" / "page.html"), {}, "cannot write it"),
        ((proof,), {"data": WEATHER}, "data is for"),
    ]:
        with pytest.raises(ilp.IlpError, match=cause):
            ilp.report(*arguments, **options)
    assert not list(tmp_path.iterdir())


def test_a_search_tree_says_what_became_of_each_branch():
    kb = ilp.KnowledgeBase().add("p(X) :- q(X), X > 1, !. p(9). q(1). q(2). q(3).")
    page = page_of(kb.explain("p(X)", sld=True))
    assert page["overview"].rows()[1:] == [["1", "X = 2"]]
    assert "success: X = 2" in page[page["overview"].targets()[0]].text
    first, second, third = page["step-2"].rows()[1:]
    assert "fails" in first[0] and second[-1] == "leads to an answer" and "cut off" in third[0]


def test_a_search_that_raises_is_not_said_to_fail():
    text = page_of(ilp.KnowledgeBase().explain("1 > a", sld=True))["overview"].text
    assert "a/0 is not a number" in text and "It has no answer" not in text


def test_a_tree_beyond_the_page_folds_and_says_so():
    page = page_of(ilp.KnowledgeBase().add(SORTING).explain("count(1500)"))
    assert len(page.entries("steps")) == 2000 and "2,000 of the 3,002 nodes" in page["tree"].text


def test_each_rule_of_a_generalization_leads_to_its_example_and_its_steps():
    kb = ilp.KnowledgeBase(ilp.example("robot"))
    trips = [
        line[2:].strip(" .")
        for line in ilp.example("robot_trips").read_text().splitlines()
        if line[:2] == "?-"
    ]
    learned = ilp.generalize(kb, trips[:3])
    learned.speed_up(trips, add=False)
    page = page_of(learned)
    for rule, entry in zip(learned.result.rules, page.entries("rules"), strict=True):
        assert ("Kept" in entry.text) == (rule in learned.rules) != ("Dropped" in entry.text)
        assert all(entry.attributes["id"] in page[each].targets() for each in entry.targets())
        assert len(entry.targets()) == 2


def test_goals_stay_text():
    atoms = ", ".join(f"'{name}'" for name in NAMES)
    kb = ilp.KnowledgeBase().add(f"'</script>'(X) :- '<script>'(X, {atoms}). '<script>'(a, {atoms}).")
    things = [
        kb.explain("'</script>'(X)"),
        kb.explain("'</script>'(b)"),
        kb.explain("'</script>'(X)", sld=True),
    ]
    for thing in [*things, ilp.generalize(kb, "'</script>'(a)")]:
        page = page_of(thing)
        assert (
            all(name in page["steps"].text for name in NAMES) and "</script>" in page.root.all("h1")[0].text
        )
    assert NAMES[3] in page_of(ilp.evaluate(ROWS, "id3", folds=2))["method-1"].text


@pytest.mark.parametrize(
    ("design", "section"),
    [(("--folds", "3"), "folds"), (("--bootstrap", "3"), "samples"), (("--test", WEATHER), "methods")],
)
def test_an_evaluation_has_the_figures_of_its_text(design, section, tmp_path):
    files = "--report", tmp_path / "page.html", "--picture", tmp_path / "picture.svg"
    done = run("evaluate", WEATHER, "-m", "id3,cn2", *design, "--programs", *files)
    page, lines = (
        Page((tmp_path / "page.html").read_text(encoding="utf-8")),
        [each.split() for each in done.stdout.splitlines()],
    )
    for row in [*page["overview"].rows(), *page["method-1"].rows()[:3], *page["method-2"].rows()[:3]]:
        assert " ".join(row).split() in lines
    assert (
        all("play_rule" in each.text for each in page.entries(section))
        and (tmp_path / "picture.svg").exists()
    )


def test_recall_and_precision():
    columns = {"x": list("aaabbb"), "y": list("ppqqqq")}
    rows = page_of(ilp.evaluate(columns, "id3", test=columns))["method-1"].rows()
    assert rows[-2:] == [["p", "2", "100.00%", "66.67%"], ["q", "4", "75.00%", "100.00%"]]


@pytest.mark.parametrize("flags", [[], ["--sandbox"]])
def test_the_prompt_writes_reports_unless_it_is_sandboxed(flags, tmp_path):
    goals = ["explain(cup(X)", "sld(cup(X)", "generalize(cup(obj1)", "learn(grandparent/2"]
    typed = "".join(
        f"{goal}, [report('{n}.html')]).\n".replace("('", f"('{tmp_path.as_posix()}/")
        for n, goal in enumerate(goals)
    )
    command = [sys.executable, "-m", "ilp", "repl", *flags, "kb:cup", "kb:family"]
    done = subprocess.run(command, input=typed.encode(), capture_output=True, check=False)
    pages = [Page(each.read_text(encoding="utf-8")) for each in sorted(tmp_path.iterdir())]
    assert (len(pages), done.stderr.count(b"sandbox")) == ((0, 4) if flags else (4, 0))
    assert all("step-2" in page.ids for page in pages)
    assert flags or len(pages[-1]["rule-1"].targets("example-")) == 22
