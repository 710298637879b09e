"""What a release saved opens whole. `format1/` was written by 0.1.0, with what it predicted; never write it anew."""

import json
import shutil
from pathlib import Path

import pytest

import ilp

FORMAT_1 = Path(__file__).with_name("format1")
PREDICTIONS = json.loads((FORMAT_1 / "predictions.json").read_text())


@pytest.mark.parametrize("name", PREDICTIONS)
def test_a_model_predicts_as_it_did_and_saves_the_same_bytes(name, tmp_path):
    data, predicted = PREDICTIONS[name]
    model = ilp.load(FORMAT_1 / f"{name}.pl")
    assert model.predict(FORMAT_1 / data) == predicted
    model.save(tmp_path / "again.pl")
    assert (tmp_path / "again.pl").read_bytes() == (FORMAT_1 / f"{name}.pl").read_bytes()


def test_a_case_base_keeps_its_cases_and_takes_more(tmp_path):
    path, problem = shutil.copy(FORMAT_1 / "flats.pl", tmp_path), {"area": 61, "district": "old_town"}
    ilp.CaseBase(path).retain({"area": 200, "district": "hills"}, 3000)
    matches = ilp.CaseBase(path).retrieve(problem, k=7)
    assert [(each.id, each.solution) for each in matches[:3]] == [(6, 1155), (1, 1100), (2, 1400)]
    assert sorted(each.id for each in matches) == [1, 2, 3, 4, 5, 6, 7]
