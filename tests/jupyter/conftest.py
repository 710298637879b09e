from typing import NamedTuple

import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from traitlets.config import Config


class Ran(NamedTuple):
    value: object
    error: BaseException | None
    out: str
    err: str
    shown: list[dict[str, str]]

    @property
    def text(self):
        return "\n".join(each["text/plain"] for each in self.shown)

    @property
    def html(self):
        return "\n".join(each["text/html"] for each in self.shown)


@pytest.fixture
def cell(tmp_path, monkeypatch):
    """Run cells in a new IPython that has loaded the extension."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    shell = InteractiveShell.instance(config=Config({"HistoryManager": {"enabled": False}}))

    def run(text, cell_id=None):
        with capture_output() as captured:
            result = shell.run_cell(text, store_history=True, cell_id=cell_id)
        shown = [each.data for each in captured.outputs]
        return Ran(result.result, result.error_in_exec, captured.stdout, captured.stderr, shown)

    assert run("import ilp\n%load_ext ilp").error is None
    yield run
    shell.restore_sys_module_state()
    InteractiveShell.clear_instance()
