import pytest

from tests.jupyter.shell import ipython


@pytest.fixture
def cell(tmp_path, monkeypatch):
    """Run cells in a new IPython that has loaded the extension."""
    monkeypatch.chdir(tmp_path)
    with ipython() as run:
        assert run("%load_ext ilp").error is None
        yield run
