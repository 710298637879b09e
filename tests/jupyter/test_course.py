"""Each notebook runs in a kernel, away from the repository, and shows what its text says."""

import re

import nbformat
import pytest
from nbclient import NotebookClient

from tests.manual import ROOT, assert_shows

COURSE = ROOT / "examples/course"
RESULTS = {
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
