"""Tables as people save them."""

import random

import pytest

import ilp
from ilp.errors import IlpError


def learned(tmp_path, text, *arguments, **options):
    path, notes = tmp_path / "table.csv", []
    path.write_text(text)
    return ilp.learn(path, *arguments, on_warning=notes.append, **options), notes


RESULTS = "Passed?,Hours Studied,Notes\nYes,12,\nNo,2,ill\nyes,9,\nYES,11,\nno,3,\nNo,1,late\nYes,8,\n"


def test_a_word_in_another_case_is_the_same_value(tmp_path):
    model, notes = learned(tmp_path, RESULTS, target="Passed?")
    assert model.classes == ["No", "Yes"]
    assert any("is taken as 'Yes'" in note for note in notes)
    apart, _ = learned(tmp_path, RESULTS, target="Passed?", types={"Passed?": "nominal"})
    assert len(apart.classes) == 5


def test_codes_keep_their_case(tmp_path):
    model, _ = learned(tmp_path, "gene,eyes\n" + "AA,brown\nAa,brown\naa,blue\n" * 3, "id3")
    assert model.predict({"gene": ["aa", "Aa", "AA"]}) == ["blue", "brown", "brown"]


def test_a_new_row_may_be_one_dictionary_in_any_case(tmp_path):
    model, _ = learned(tmp_path, "sky,go\n" + "Sunny,yes\nRainy,no\nFoggy,no\n" * 3, "id3")
    assert model.predict({"sky": "SUNNY"}) == model.predict({"sky": "sunny"}) == ["yes"]


@pytest.mark.parametrize("name", ["passed", "PASSED ?"])
def test_a_column_is_found_by_its_letters(tmp_path, name):
    model, _ = learned(tmp_path, RESULTS, target=name, ignore=["notes"])
    assert model.predict({"Hours Studied": [10, 2]}) == ["Yes", "No"]


@pytest.mark.parametrize(
    "text",
    [
        RESULTS,
        "a,mail\n" + "".join(f"{n % 2},u{n}@x\n" for n in range(30)),
        "a,flag\n" + "0,\n1,\n1,see me\n" * 10,
        "a,Comments\n" + "0,\n1,\n1,\n0,late\n1,ill\n" * 10,
    ],
)
def test_remarks_in_the_last_column_are_not_taken_for_the_class(tmp_path, text):
    with pytest.raises(IlpError, match="hardly the class; choose with --target"):
        learned(tmp_path, text)
    assert learned(tmp_path, text, target=text.split("\n")[0].split(",")[-1])[0].classes


def test_a_few_rows_may_each_be_a_class(tmp_path):
    model, _ = learned(tmp_path, "legs,animal\n0,fish\n2,hen\n4,dog\n6,ant\n8,spider\n10,crab\n", "id3")
    assert model.predict({"legs": 6}) == ["ant"]


def test_names_that_some_rows_share_are_not_learned_by_heart(tmp_path):
    chance = random.Random(0)
    rows = (
        f"n{chance.randrange(500)},{n % 10},{(n % 10 > 4) != (chance.random() < 0.05)}\n" for n in range(400)
    )
    model, _ = learned(tmp_path, "name,calls,left\n" + "".join(rows), "id3")
    assert "name(" not in model.text
