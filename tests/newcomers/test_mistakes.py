"""A wrong guess at the command line, at the prompt or in Python is met with the right way."""

import pandas as pd
import pytest

import ilp
from tests.tasks.support import ROOT, run


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["lern", "kb:family"], "Did you mean 'learn'?"),
        ([ilp.example("weather")], "put a command, such as learn or repl, before it"),
        (["learn", "kb:weather", "--method", "C4.5"], "did you mean c45?"),
        (["evaluate", "kb:trains", "--method", "auto,FOIL"], "did you mean foil?"),
        (["query", "-g", "exit"], "halt. or Ctrl-D leaves"),
        (["query", "-g", "read_all(kin)"], "ilp learn NAME.b --method progol"),
    ],
)
def test_a_command_says_what_was_meant(arguments, advice):
    done = run(*arguments)
    assert done.exit_code == 2
    assert advice in done.stderr


def test_a_missing_comma_is_not_taken_for_a_name_of_two_words():
    said = run("query", "-g", "father(tom X)").stderr
    assert "a comma" in said
    assert "quotes" not in said


def test_a_popper_folder_stands_for_its_background():
    assert run("query", ROOT / "examples/all_even", "-g", "tail([a, b], T)").stdout == "T = [b]\n"


def test_a_knowledge_base_does_not_take_a_table_for_a_target():
    with pytest.raises(ilp.IlpError, match="is a table: learn from it with"):
        ilp.KnowledgeBase().learn("plants.csv")


def test_a_row_of_a_frame_is_predicted_and_warnings_name_the_caller():
    frame = pd.read_csv(ilp.example("weather"))
    with pytest.warns(ilp.IlpWarning, match="identifies rows") as caught:
        model = ilp.learn(frame, "id3")
    assert {each.filename for each in caught} == {__file__}
    assert [model.predict(frame.iloc[row])[0] for row in range(len(frame))] == list(frame["play"])
