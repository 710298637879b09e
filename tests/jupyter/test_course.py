"""Each notebook runs in a kernel, away from the repository, and shows what its text says."""

import re

import nbformat
import pytest
from nbclient import NotebookClient

from tests.manual import ROOT, assert_shows

COURSE = ROOT / "examples/course"
RESULTS = {
    "1-resolution": [
        "Who = dave Who = eve Who = ian",
        "?- likes(X, food(Y)) = likes(tom, food(X)). X = tom, Y = tom",
        "?- unify_with_occurs_check(X, f(X)). false",
        "parent(ann, ian) [fails]",
        "[cut off]",
        r"?- parent(ann, C), \+ parent(C, _). C = dave ?- \+ parent(C, _), parent(ann, C). false",
    ],
    "2-version-spaces": [
        "concepts: 32",
        "concepts: 28",
        "S: sky = sunny, temp = warm, wind = strong G: sky = sunny temp = warm concepts: 6",
        "gets 6 of 6",
        "gets 0 of 6",
        "2 -> 1 S: temp = warm, wind = strong G: temp = warm, wind = strong",
        "concepts: 0",
    ],
    "3-trees": [
        "outlook 0.6935 0.2467 1.5774 0.1564",
        "split on degrees <= 54",
        "id3: 45 leaves, training 92%, unseen 77% c45: 3 leaves, training 86%, unseen 85%",
    ],
    "4-rules": [
        "star of row 9",
        "add: if outlook = sunny and humidity = normal then yes",
        "outlook = overcast yes 4 0 0.8333 3.5347",
        "wind(Row, weak), !, Class = yes.",
        "outlook(A, rain), wind(A, strong), !, B = no. play_rule(_, yes).",
        "aq 86.",
        "cn2 81.",
        "cn2 91.",
    ],
    "5-foil": [
        "parent(B, A) 2 2 2 5.2877",
        "daughter(zoe, eve) % learned",
        "reach(C, B) 10 0 10 20.0000",
        "reach(A, B) :- link(A, C), reach(C, B).",
        "minor(A) :- age(A, B), B =< 18.",
        "father(A, B) :- parent(A, B).",
    ],
    "6-progol-tilde-recursion": [
        "daughter(A, B) :- female(A), parent(B, A).",
        "bottom clause of eastbound(east1) (12 in its body)",
        "has_car(A, B), closed(B) 7 3 0.3958",
        r"action(A, B) :- worn(A, C), \+ replaceable(C), !, B = send_back.",
        "size 5, proved smallest",
        "empty(",
    ],
    "7-ebl": [
        "cup(A) :- small(A), part(A, handle), part(A, B), concave(B), points_up(B).",
        "cup(A) :- light(A), part(A, handle)",
        "praises(A, A) :- vain(A), buys(A, B), trumpet(B).",
        "1 of 2 rules kept",
    ],
    "8-clustering-cases-bayes": [
        "covering(Row, fur), young(Row, born)",
        "'district': 'old_town'} 1100",
        "1250",
        "calm_or_grey 0.1000 3 0.4000",
        "{'yes': 0.28417",
    ],
}


def with_solutions(cells):
    """After each exercise as it is handed out, put its solution and its check again."""
    for before, cell in zip([None, *cells], cells, strict=False):
        yield cell
        if cell.metadata.get("tags") == ["solution"]:
            yield nbformat.v4.new_code_cell(re.search(r"```\w+\n(.*?)\n```", cell.source, re.DOTALL)[1])
            yield nbformat.v4.new_code_cell(before.source, metadata={"tags": ["check"]})


def run(path, folder):
    notebook = nbformat.read(path, as_version=4)
    assert not any(cell.get("outputs") for cell in notebook.cells), "notebooks are kept without outputs"
    notebook.cells = list(with_solutions(notebook.cells))
    client = NotebookClient(notebook, timeout=300, resources={"metadata": {"path": folder}})
    return client.execute()


def text_of(output):
    return output.text if output.output_type == "stream" else output.data["text/plain"]


@pytest.mark.parametrize("path", sorted(COURSE.glob("*.ipynb")), ids=lambda path: path.stem)
def test_notebook(path, tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))
    (folder := tmp_path / "work").mkdir()
    cells = run(path, folder).cells
    verdicts = [text_of(cell.outputs[-1]) for cell in cells if cell.metadata.get("tags") == ["check"]]
    assert len(verdicts) >= 6
    assert all(verdict.startswith("Not yet") for verdict in verdicts[::2])
    assert set(verdicts[1::2]) == {"Right."}

    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    assert any("image/svg+xml" in str(output.get("data")) for output in outputs)
    assert_shows("...".join(["", *RESULTS[path.stem], ""]), "\n".join(map(text_of, outputs)))
    assert list(folder.iterdir()) == []
