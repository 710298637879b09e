"""Family trees as people type them, in Prolog or in spreadsheets."""

import random
import re

import pytest

import ilp
from tests.tasks.support import Family, run, write

PARENTS = "parent(ada, ben).\nparent(ben, dan).\nparent(dan, gus).\nparent(bea, dan).\n"
EXAMPLES = "grandparent(ada, dan).\ngrandparent(ben, gus).\ngrandparent(bea, gus).\n"
RULE = "grandparent(A, B) :- parent(A, C), parent(C, B)."


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (
            "parent(Eva, finn).",
            "Eva starts with a capital, so it is a variable; for a name write eva or 'Eva'",
        ),
        ("parent(eva, McCoy).", "McCoy starts with a capital"),
        ("grandparent(Eva, Finn).", "Eva starts with a capital"),
        ("parent(mary ann, finn).", "needs quotes: 'mary ann'"),
        ("parent(eva, finn), parent(eva, hal).", "a comma joins these facts"),
        ("# the next generation", "a comment starts with %, not with #"),
        ("// the next generation", "a comment starts with %, not with //"),
    ],
)
def test_a_slip_is_named_with_its_line(tmp_path, line, cause):
    write(tmp_path, "mine.pl", f"{PARENTS}{line}\n{EXAMPLES}")
    done = run("learn", "mine.pl", "--target", "grandparent")
    assert (done.exit_code, done.stdout) == (2, "")
    assert done.stderr.count("mine.pl:") == 1
    assert "mine.pl:5" in done.stderr
    assert cause in done.stderr


@pytest.mark.parametrize(
    "text",
    ["likes(_Anyone, tea).\nlikes(ada, jam).", "same(Who, Who).", "eats(Cat, fish).\neats(X, X) :- fail."],
)
def test_a_variable_that_is_meant_is_no_slip(tmp_path, text):
    assert RULE in str(
        ilp.learn(
            write(tmp_path, "mine.pl", PARENTS + EXAMPLES + text), target="grandparent", on_warning=print
        )
    )


@pytest.mark.parametrize("files", [("rule.pl", "mine.pl"), ("mine.pl", "rule.pl")])
def test_a_model_is_asked_beside_the_file_that_it_came_from(tmp_path, files):
    write(tmp_path, "mine.pl", PARENTS + EXAMPLES)
    run("learn", "mine.pl", "--target", "grandparent", "-o", "rule.pl")
    write(tmp_path, "mine.pl", f"{PARENTS}parent(gus, hal).\n{EXAMPLES}")
    done = run("query", *files, "-g", "grandparent(dan, Who) ; grandparent(ada, Who)")
    assert (done.stdout, done.stderr) == ("Who = hal\nWho = dan\n", "")


def as_tables(folder, family, header, delimiter=","):
    pairs = [atom.removeprefix("grandmother(")[:-1].split(",") for atom in family.true("grandmother")]
    tables = {
        "Parent": family.parent,
        "Female": [[each] for each in sorted(family.female)],
        "Grandmother": pairs,
    }
    folder.mkdir()
    for name, rows in tables.items():
        lines = [[name, "Child"][: len(rows[0])]] * header + [[cell.title() for cell in row] for row in rows]
        write(folder, f"{name}.csv", "".join(delimiter.join(line) + "\n" for line in lines))
    return [folder / f"{name}.csv" for name in tables], {tuple(map(str.title, pair)) for pair in pairs}


@pytest.mark.parametrize(("header", "delimiter"), [(True, ","), (False, ","), (True, ";")])
@pytest.mark.filterwarnings("ignore:.*is taken as a header")  # a woman whom no other table names
def test_tables_are_relations(tmp_path, header, delimiter):
    files, pairs = as_tables(tmp_path / "one", Family("a", 3), header, delimiter)
    model = ilp.learn(files, target="grandmother")
    assert model.header.get("covers")[0].startswith(f"{len(pairs)} of {len(pairs)} positives, 0 of")
    model.save("rule.pl")
    files, pairs = as_tables(tmp_path / "two", Family("b", 5), header, delimiter)
    for given in (files, files[:2]):
        answers = ilp.KnowledgeBase("rule.pl", *given).query("grandmother(X, Y)")
        assert sorted((each["X"], each["Y"]) for each in answers) == sorted(pairs)


def test_a_table_comes_with_examples_in_prolog(tmp_path):
    write(tmp_path, "parent.csv", "parent,child\n,ada\nada,ben\nben,dan\ndan,gus\nbea,dan\n")
    assert (
        RULE
        in run("learn", "parent.csv", write(tmp_path, "e.pl", EXAMPLES), "--target", "grandparent").stdout
    )
    assert run("query", "parent.csv", "-g", "parent(X, ada)").stdout == "false\n"


def test_tables_that_share_the_target_column_are_one_table(tmp_path):
    files = [write(tmp_path, name, "sky,go\n" + "sun,yes\nrain,no\n" * 3) for name in ("go.csv", "more.csv")]
    assert ilp.learn(files, target="go").predict({"sky": "rain"}) == ["no"]


def test_a_table_is_the_rows_of_its_model(tmp_path):
    ilp.learn(write(tmp_path, "old.csv", "Sky Now,go\n" + "sun,yes\nrain,no\n" * 3)).save("go.pl")
    write(tmp_path, "new.csv", "Sky Now\nrain\nsun\n")
    assert run("query", "new.csv", "go.pl", "-g", "go(Row, yes)").stdout == "Row = 2\n"


def test_a_list_that_is_not_complete_is_noticed(tmp_path):
    family, concept = Family("a", 3), "grandmother"
    true = family.true(concept)
    shown = random.Random(0).sample(true, min(8, len(true) // 2))
    write(tmp_path, "mine.pl", family.background() + "".join(f"{atom}.\n" for atom in shown))
    said = run("learn", "mine.pl", "--target", concept).stderr
    unlisted = re.search(r"missing\? .* If (\S+) and", said)[1]
    assert unlisted not in shown
    assert "missing?" not in run("learn", "mine.pl", "--target", concept, "--closed-world").stderr
    write(tmp_path, "some.pl", f"pos({concept}(X, Y)) :- {concept}(X, Y).")
    model = ilp.learn(["mine.pl", "some.pl"])
    assert all(str(clause) in said for clause in model.clauses)
    assert all(model.predict("mine.pl", examples=[unlisted, *shown]))
    write(tmp_path, "mine.pl", family.facts(concept))
    assert run("learn", "mine.pl", "--target", concept).stderr == ""


@pytest.mark.parametrize(
    ("fact", "warning"),
    [
        ("praent(gus, hal).", "mine.pl:5: this is the only fact of praent/2; did you mean parent/2?"),
        ("parents(gus, hal).", "did you mean parent/2?"),
        ("parent(gus, hal, ida).", "did you mean parent/2?"),
        ("partner(gus, hal).", ""),
    ],
)
def test_a_mistyped_predicate_is_noticed(tmp_path, fact, warning):
    said = run(
        "learn", write(tmp_path, "mine.pl", f"{PARENTS}{fact}\n{EXAMPLES}"), "--target", "grandparent"
    ).stderr
    assert warning in said if warning else said == ""


def test_a_model_needs_data_and_comes_first(tmp_path):
    run("learn", write(tmp_path, "mine.pl", PARENTS + EXAMPLES), "--target", "grandparent", "-o", "rule.pl")
    assert "rules but no facts" in run("query", "rule.pl", "-g", "grandparent(X, Y)").stderr
    assert run("query", "rule.pl", "mine.pl", "-g", "grandparent(gus, Y)").stderr == ""
    swapped = run("predict", "mine.pl", "rule.pl")
    assert (swapped.exit_code, swapped.stdout) == (2, "")
    assert "ilp predict rule.pl mine.pl" in swapped.stderr


def test_a_table_is_consulted_from_prolog(tmp_path):
    write(tmp_path, "parent.csv", "parent,child\nada,ben\n")
    write(tmp_path, "empty.csv", "")
    assert run("query", "-g", "['parent.csv'], ['parent.csv'], parent(X, ben)").stdout == "X = ada\n"
    assert "empty.csv" in run("query", "-g", "['empty.csv']").stderr
    assert run("query", "--sandbox", "-g", "['parent.csv']").exit_code == 2


def register(family):
    parents = {(child, one in family.female): one for one, child in family.parent}
    rows = (
        [
            each,
            "F" if each in family.female else "M",
            parents.get((each, True), ""),
            parents.get((each, False), ""),
        ]
        for each in family.age
    )
    return "Name,Sex,Mother,Father\n" + "".join(",".join(row) + "\n" for row in rows)


def test_a_row_for_each_person_gives_a_predicate_for_each_column(tmp_path):
    one, two = Family("a", 0), Family("b", 5)
    examples = write(tmp_path, "examples.pl", "".join(f"{atom}.\n" for atom in one.true("grandmother")))
    model = ilp.learn([write(tmp_path, "My family.csv", register(one)), examples], target="grandmother")
    assert len(model.clauses) == 2
    kb = ilp.KnowledgeBase(write(tmp_path, "theirs.csv", register(two))).add(model)
    assert sorted(
        f"grandmother({each['X']},{each['Y']})" for each in kb.query("grandmother(X, Y)")
    ) == two.true("grandmother")
    assert not kb.ask("has_mother(b0, _)")


def test_registers_keep_their_things_apart_and_repeated_names_their_rows(tmp_path):
    tables = {
        "film": "id,year,title\n1,1999,Up\n",
        "actor": "id,year,sex\n1,1950,f\n",
        "mark": "name,topic,grade\nann,art,1\nann,law,2\n",
    }
    kb = ilp.KnowledgeBase(*(write(tmp_path, f"{name}.csv", text) for name, text in tables.items()))
    assert kb.once("film_has_year(1, A), actor_has_year(1, B), has_sex(1, f), mark(ann, law, C)") == {
        "A": 1999,
        "B": 1950,
        "C": 2,
    }


def test_a_name_in_the_wrong_case_is_pointed_out(tmp_path):
    write(tmp_path, "parent.csv", "parent,child\nAda,Ben\n\nBen,dan\ndan,Dan\n")
    assert (
        "never mentions ada; did you mean 'Ada'?" in run("query", "parent.csv", "-g", "parent(ada, X)").stderr
    )
    assert "mentions" not in run("query", "parent.csv", "-g", "parent(dan, 'Ada')").stderr
    assert run("query", "parent.csv", "-g", "parent(dan, X)").stdout == "X = 'Dan'\n"
    assert "parent.csv:4" in run("explain", "parent.csv", "-g", "parent('Ben', X)").stdout
