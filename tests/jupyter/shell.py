"""An IPython of the tests' own."""

from contextlib import contextmanager
from tempfile import TemporaryDirectory
from typing import NamedTuple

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


@contextmanager
def ipython():
    """Give a function that runs a cell in a new shell."""

    def run(text, cell_id=None):
        with capture_output() as captured:
            result = shell.run_cell(text, store_history=True, cell_id=cell_id)
        error = result.error_before_exec or result.error_in_exec
        return Ran(result.result, error, captured.stdout, captured.stderr, [o.data for o in captured.outputs])

    with TemporaryDirectory() as home:
        shell = InteractiveShell.instance(
            config=Config({"HistoryManager": {"enabled": False}}), ipython_dir=home
        )
        try:
            yield run
        finally:
            shell.restore_sys_module_state()
            InteractiveShell.clear_instance()
