"""The report of a model says what the model does, for every method."""

import pickle
import re
from itertools import product
from random import Random

import pytest

import ilp
from ilp.api.methods import METHODS, TABLE_METHODS
from ilp.show.accounts import Grid
from ilp.show.report import models, reasons, steps, survey
from ilp.show.traces import accounts
from tests.reports.support import FAMILY, NAMES, ROWS, WEATHER, Page, many_rules, page_of
from tests.tables.support import run

pytestmark = pytest.mark.filterwarnings("ignore::ilp.IlpWarning")
SPORT, DAUGHTER = ilp.example("enjoy_sport"), ilp.example("daughter")
RUNS = [
    *(
        (SPORT if m in ("version-space", "bayes-optimal", "gibbs") else WEATHER, "-m", m)
        for m in TABLE_METHODS
    ),
    *((DAUGHTER, "-m", method, "-t", "daughter", "--closed-world") for method in METHODS),
    (WEATHER, "-m", "c45", "--ensemble", "bagging", "--members", "2"),
    (WEATHER, "-m", "cn2", "--ensemble", "boosting", "--members", "2"),
    (WEATHER, "-m", "id3,naive-bayes", "--ensemble", "stacking"),
    (DAUGHTER, "-m", "foil", "-t", "daughter", "--closed-world", "--ensemble", "bagging", "--members", "3"),
]


@pytest.mark.parametrize("arguments", RUNS, ids=lambda each: " ".join([each[0].stem, *each[1:]]))
def test_every_method_has_a_report_that_changes_nothing_else(arguments, tmp_path):
    plain, done = run("learn", *arguments), run("learn", *arguments, "--report", tmp_path / "page.html")
    assert (done.exit_code, done.stdout, done.stderr) == (0, plain.stdout, plain.stderr)
    text = (tmp_path / "page.html").read_text(encoding="utf-8")
    page = Page(text)
    assert page["program"].all("pre")[0].text.strip() == plain.stdout.strip()
    assert page.entries("search") and page["rules"].targets("example-")
    assert all(re.search("Proof|Why not", each.text) for each in page.entries("examples"))
    assert str(arguments[0].parent) not in text
    for rule in page.entries("rules"):  # there and back again
        for example in rule.targets("example-"):
            assert rule.attributes["id"] in page[example].targets()


@pytest.mark.parametrize(
    ("data", "method", "options"),
    [
        (WEATHER, "c45", {}),
        (WEATHER, "cn2", {}),
        (WEATHER, "aq", {}),
        (FAMILY, "foil", {"target": "grandparent"}),
    ],
)
def test_each_step_has_the_candidates_of_the_trace(data, method, options):
    model = ilp.learn(data, method, **options)
    for account, entry in zip(accounts(model.trace), page_of(model).entries("search"), strict=True):
        shown = entry.rows()
        for row in (row for part in account.parts if isinstance(part, Grid) for row in part.rows):
            assert any(cells[:-1] == list(row.cells[:-1]) and row.cells[-1] in cells[-1] for cells in shown)
        assert account.verdict in entry.text


def test_progol_says_why_a_clause_is_barred():
    rows = page_of(ilp.learn(ilp.example("trains"), "progol", noise=0))["step-1"].rows()
    assert ["eastbound(_).", "5", "5", "0", "barred: more negatives than noise, 0"] in rows


def test_the_first_gain_table_is_the_textbooks():
    rows = {row[0]: row for row in page_of(ilp.learn(WEATHER, "c45"))["step-1"].rows()}
    gain = rows["test"].index("gain")
    assert (rows["outlook"][gain], rows["outlook"][-1]) == ("0.2467", "chosen")
    assert (rows["wind"][gain], rows["wind"][-1]) == ("0.0481", "barred: below the average gain")


@pytest.mark.parametrize("method", ["id3", "cn2", "aq"])
def test_a_rule_lists_the_rows_that_it_covers(method):
    model = ilp.learn(WEATHER, method)
    for rule, entry in zip(model.rules, page_of(model).entries("rules"), strict=True):
        assert sorted(int(row[0].removeprefix("row ")) for row in entry.rows()[1:]) == sorted(rule.rows)


def test_a_clause_lists_the_atoms_that_it_proves_and_the_others_say_why_not():
    parents = [(each["P"], each["C"]) for each in ilp.KnowledgeBase(FAMILY).query("parent(P, C)")]
    expected = {f"grandparent({a}, {d})" for (a, b), (c, d) in product(parents, parents) if b == c}
    page = page_of(ilp.learn(FAMILY, "foil", target="grandparent"))
    assert {row[0] for row in page["rule-1"].rows()[1:]} == expected
    for entry in page.entries("examples"):
        name, heading = entry.all("h2")[0].text, entry.all("h3")[0].text
        assert heading == ("Proof" if name in expected else f"Why not {name}")


def test_a_wrong_row_has_its_probabilities_its_proof_and_why_not_its_own_class():
    page = page_of(ilp.learn(WEATHER, "naive-bayes"))
    assert [
        each.all("a")[0].attributes["href"] for each in page["examples"].all("li") if each.attributes
    ] == ["#example-6"]
    entry = page["example-6"]
    yes, no = 9 / 14 * 4 / 12 * 4 / 12 * 7 / 11 * 4 / 11, 5 / 14 * 3 / 8 * 2 / 8 * 2 / 7 * 4 / 7
    assert ["yes", f"{yes / (yes + no):.4f}"] in entry.rows()
    assert [each.text for each in entry.all("h3")] == ["Proof", "Why not play(6, no)"]


def test_numbers_are_estimated_and_never_wrong(tmp_path):
    page = page_of(
        ilp.learn({"x": list(range(40)), "y": [n // 20 * 10 + n / 100 for n in range(40)]}, "c45", keep=["x"])
    )
    assert "estimated at" in page["example-1"].text and "wrong" not in page["examples"].text
    (tmp_path / "task.pl").write_text(
        "".join(
            f"{'big' if n % 2 else 'small'}(t{n}). pos(weight(t{n}, {n % 2 * 50 + n / 8})).\n"
            for n in range(30)
        )
    )
    page = page_of(ilp.learn(tmp_path / "task.pl", "tilde", label=2))
    assert all("estimated at" in each.text and "Proof" in each.text for each in page.entries("examples"))


def test_a_saved_model_is_shown_on_the_data_given(tmp_path):
    model = ilp.learn(WEATHER, "id3")
    (tmp_path / "edited.pl").write_text(
        model.text.replace("(Row, yes) :- outlook(Row, overcast)", "(Row, no) :- outlook(Row, overcast)")
    )
    loaded = ilp.load(tmp_path / "edited.pl")
    assert (
        "examples" not in page_of(loaded).ids
        and "examples" not in page_of(pickle.loads(pickle.dumps(model))).ids
    )
    assert "10 of 14 right" in page_of(loaded, data=WEATHER)["overview"].text
    (tmp_path / "own.pl").write_text(
        "grandparent(A, C) :- father(A, B), parent(B, C).\nfather(A, B) :- parent(A, B), male(A).\n"
    )
    page = page_of(ilp.load(tmp_path / "own.pl"), data=FAMILY)
    assert "positive, but not proved: wrong" in page["examples"].text
    assert page["rule-2"].targets("example-") == page["rule-1"].targets("example-") != []


def test_a_report_leaves_its_task_as_it_was():
    task = ilp.read_task(DAUGHTER, "daughter", closed_world=True)
    model = ilp.learn(task, "foil")
    assert ilp.report(model) == ilp.report(model) and ilp.learn(task, "foil").text == model.text
    assert not list(task.background.clauses(task.target))


def test_a_background_that_loops_is_reported_and_not_followed(tmp_path):
    (tmp_path / "model.pl").write_text("p(X) :- q(X).\n")
    (tmp_path / "task.pl").write_text(
        "q(a). q(b) :- q(b). q(c) :- _ is foo + 1. pos(p(a)). pos(p(b)). neg(p(c)).\n"
    )
    page = page_of(ilp.load(tmp_path / "model.pl"), data=tmp_path / "task.pl")
    assert ["went wrong" in each.text for each in page.entries("examples")] == [False, True, True]


def test_a_large_model_keeps_to_its_bounds_and_says_what_is_left_out(monkeypatch):
    for module, name, value in [
        (models, "MOST_RULES", 10),
        (survey, "MOST_EXAMPLES", 25),
        (survey, "MOST_SURVEYED", 50),
        (reasons, "MOST_LINES", 40),
    ]:
        monkeypatch.setattr(module, name, value)
    page = page_of(many_rules(40))
    assert len(page.entries("rules")) == 10 and "10 of the 40 rules are shown" in page["rules"].text
    assert len(page.entries("examples")) == 25 and "25 of the 80 rows are shown" in page["examples"].text
    assert all(
        each.targets("example-") and "of 50 evenly spaced" in each.text for each in page.entries("rules")
    )
    proved = sum("Proof" in each.text for each in page.entries("examples"))
    assert 0 < proved < 25 and f"{proved} of the 25 proofs are shown" in page["examples"].text


def test_a_long_search_keeps_its_start_and_its_end():
    page = page_of(ilp.NothingLearned("no luck", [f"move {n}" for n in range(1, 5001)]))
    assert len(page.entries("search")) == steps.MOST_STEPS and "of the 5,000 steps" in page["search"].text
    assert "move 900" in page["step-900"].text and "move 5000" in page["step-5000"].text


def test_long_cells_do_not_make_a_long_page():
    columns = {name: [name * 20_000 + str(n % 2) for n in range(100)] for name in "abc"}
    text = ilp.report(ilp.learn({**columns, "y": ["p", "q"] * 50}, "cn2"))
    assert len(text) < 2_000_000 and "more characters" in text


@pytest.mark.parametrize("method", ["c45", "cn2", "naive-bayes", "bayes-net", "ibl"])
def test_names_stay_text(method):
    page = page_of(ilp.learn(ROWS, method))
    assert all(name in page["examples"].text for name in NAMES)


def test_characters_that_cannot_be_seen_are_spelled_out(tmp_path):
    model = ilp.learn({"x": ["a\0b", "c\u202ed", "né\x1b"] * 2, "y": ["p", "q", "r"] * 2}, "id3")
    ilp.report(model, tmp_path / "page.html")
    text = Page((tmp_path / "page.html").read_text(encoding="utf-8"))["examples"].text
    assert all(each in text for each in (r"a\x00b", r"c\u202ed", r"né\x1b"))


@pytest.mark.parametrize("method", ["c45", "id3", "auto"])
def test_trying_only_the_rule_that_fired_gives_the_same_proofs(method, monkeypatch):
    chance = Random(1)
    columns = {name: [chance.choice([*"aabbcc", None]) for _ in range(120)] for name in "xyz"}
    columns["c"] = [
        f"{x or 'a'}{y == 'b' or chance.random() < 0.1}"
        for x, y in zip(columns["x"], columns["y"], strict=True)
    ]
    model, hints, prove = ilp.learn(columns, method), [], reasons.prove
    short = ilp.report(model)
    monkeypatch.setattr(reasons, "prove", lambda *given: hints.append(given[4]) or prove(*given[:4]))
    assert ilp.report(model) == short
    assert len(hints) >= 120 and all(hints)


@pytest.mark.filterwarnings("error::ilp.IlpWarning")
def test_a_warning_about_given_data_comes_once_and_to_its_listener():
    model, heard = ilp.learn({"x": [*"abab"], "y": [*"pqpq"]}, "id3"), []
    ilp.report(model, data={"x": ["a", "new"], "y": ["p", "q"]}, on_warning=heard.append)
    assert len(heard) == 1 and "never seen" in heard[0]


def test_a_proof_names_its_rule_although_an_opening_clause_stands_first(tmp_path):
    size = {f"t{n}": "small" if n < 6 else "large" for n in range(12)}
    text = "".join(f"weight({thing}, {n}).\n" for n, thing in enumerate(size))
    (tmp_path / "task.pl").write_text(text + "".join(f"pos(size({a}, {b})).\n" for a, b in size.items()))
    model = ilp.learn(tmp_path / "task.pl", "tilde")
    assert model.openers and len(model.clauses) == 2
    for example in Page(ilp.report(model)).entries("examples"):
        covering, *in_proof = example.targets("rule-")
        assert in_proof == [covering]
