"""What results look like in a notebook."""

import subprocess
import sys
from base64 import b64decode
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest

import ilp
from ilp.api.methods import TABLE_METHODS

HOSTILE = "<script>$x$</script>"


class Page(HTMLParser):
    def __init__(self, thing):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(thing._repr_html_())

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        if tag == "img":
            svg = ElementTree.fromstring(b64decode(dict(attrs)["src"].partition(",")[2]))
            self.tags += [each.tag.rpartition("}")[2] for each in svg.iter()]

    def handle_data(self, data):
        self.text += data


def test_showing_answers_takes_none_of_them():
    answers = ilp.KnowledgeBase().query("between(1, 60, X)")
    assert Page(answers).tags.count("td") == 50
    assert [answer["X"] for answer in answers] == list(range(1, 61))
    assert "No answer is left" in Page(answers).text


def test_an_error_is_shown_after_the_answers_and_still_raised():
    answers = ilp.KnowledgeBase().query("member(N, [1, 0]), X is 1 // N")
    assert "error" in Page(answers).text
    assert next(answers) == {"N": 1, "X": 1}
    with pytest.raises(ilp.PrologError):
        next(answers)


def hostile_table(tmp_path):
    path = tmp_path / "table.csv"
    path.write_text(f"{HOSTILE},class\n" + f"{HOSTILE},{HOSTILE}\nplain,no\n" * 4)
    return path


def hostile_program():
    return ilp.KnowledgeBase().add(f"p(X) :- '{HOSTILE}'(X). '{HOSTILE}'('{HOSTILE}').")


@pytest.mark.parametrize(
    "make",
    [
        lambda _: hostile_program().query("p(X)"),
        lambda _: hostile_program().explain("p(X)"),
        lambda _: hostile_program().explain("p(other)"),
        lambda _: hostile_program().explain("p(X)", sld=True),
        lambda _: ilp.generalize(hostile_program(), "p(X)"),
        lambda folder: ilp.learn(hostile_table(folder), method="id3"),
        lambda folder: ilp.learn(hostile_table(folder), method="cn2").trace,
        lambda folder: ilp.learn(hostile_table(folder), method="cn2").clauses[1],
        lambda folder: ilp.evaluate(hostile_table(folder), "id3", folds=2),
        lambda folder: ilp.cluster(hostile_table(folder), 2),
    ],
)
def test_users_text_stays_text(make, tmp_path):
    page = Page(make(tmp_path))
    assert "script" not in page.tags
    assert HOSTILE in page.text


def test_modules_of_the_packages_that_share_a_functions_name_can_be_imported():
    code = (
        "lazy from ilp.learn.covering import cover\n"
        "lazy from ilp.evaluate.splits import Split\n"
        "import ilp.learn.model as m, ilp.evaluate.scores as s, ilp\n"
        "assert isinstance(ilp.learn(ilp.example('weather')), m.Model) and s.Score and callable(ilp.evaluate)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.filterwarnings("ignore::ilp.IlpWarning")
@pytest.mark.parametrize("method", TABLE_METHODS)
def test_every_model_shows_its_program_and_any_picture_also_when_it_is_loaded(method, tmp_path):
    model = ilp.learn(ilp.example("enjoy_sport"), method)
    model.save(tmp_path / "model.pl")
    for each in (model, ilp.load(tmp_path / "model.pl")):
        page = Page(each)
        assert page.text == str(model).rstrip()
        assert ("svg" in page.tags) == bool(ilp.pictures(each))


def test_a_long_program_is_cut_short_in_both_forms():
    model = ilp.learn({"x": list(range(1, 6000, 2)), "y": ["a", "b"] * 1500}, "knn", keep=["x"])
    forms = model._repr_mimebundle_().values()
    assert all("more lines" in form and form.count("\n") <= 2001 for form in forms)
    assert str(model).count("\n") > 3000
