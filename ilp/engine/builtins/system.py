"""The operating system: files, folders, the environment and commands. The sandbox has only file names."""

# os.path never raises on a bad name, and follows no link.
# ruff: noqa: PTH100, PTH109, PTH110, PTH111, PTH113, PTH118, PTH122, PTH207, PTH208

import os
from collections.abc import Callable
from pathlib import Path
lazy import shutil
lazy import subprocess
lazy import tempfile
lazy import weakref
lazy from glob import glob, has_magic

from ilp.engine import errors, streams
from ilp.engine.builtins import options
from ilp.engine.builtins.files import path_of, reporting
from ilp.engine.builtins.registry import Builtins, Result
from ilp.engine.machine import Machine
from ilp.logic.terms import NIL, Term, Var, make_list

BUILTINS = Builtins()

_ACCESS = {"read": os.R_OK, "write": os.W_OK, "append": os.W_OK, "execute": os.X_OK, "exist": os.F_OK}


def _asking(names: str, kind: str, question: Callable[[Path], Result]) -> None:
    @BUILTINS.det(names, safe=False)
    def ask(m: Machine, name: Term) -> Result:
        with reporting("access", kind, name):
            return question(path_of(name))


def _changing(names: str, action: str, kind: str, change: Callable[..., object]) -> None:
    @BUILTINS.det(names, safe=False)
    def make(m: Machine, name: Term, other: Term | None = None) -> Result:
        _check_lasting(m, name)
        with reporting(action, kind, name):
            change(*(path_of(each) for each in (name, other) if each is not None))
        return True


def _check_lasting(m: Machine, culprit: Term) -> None:
    """Refuse a change that the end of an isolated call could not undo."""
    if m.engine.isolated:
        raise errors.permission_error("change", "sandboxed", culprit)


def _expand(pattern: Path) -> Result:
    name = os.path.expanduser(pattern)
    return (make_list(sorted(glob(name)) if has_magic(name) else [name]),)


_asking("exists_file/1", "file", os.path.isfile)
_asking("exists_directory/1", "directory", os.path.isdir)
_asking("size_file/2", "file", lambda path: (path.stat().st_size,))
_asking("time_file/2", "file", lambda path: (path.stat().st_mtime,))
_asking("directory_files/2", "file", lambda path: (make_list([".", "..", *sorted(os.listdir(path))]),))
_asking("expand_file_name/2", "file", _expand)
_changing("delete_file/1", "delete", "file", Path.unlink)
_changing("rename_file/2", "rename", "file", Path.replace)
_changing("make_directory/1", "create", "directory", Path.mkdir)
_changing(
    "make_directory_path/1", "create", "directory", lambda path: path.mkdir(parents=True, exist_ok=True)
)
_changing("delete_directory/1", "delete", "directory", Path.rmdir)
_changing("cd/1 chdir/1", "change", "directory", os.chdir)


@BUILTINS.det("access_file/2", safe=False)
def access_file(m: Machine, name: Term, mode: Term) -> Result:
    mode = options.one_of(mode, "io_mode", ("none", *_ACCESS))
    path = path_of(name)
    if mode in ("write", "append") and not os.path.exists(path):
        path = path.parent
    with reporting("access", "file", name):
        return mode == "none" or os.access(path, _ACCESS[mode])


@BUILTINS.det("working_directory/2", safe=False)
def working_directory(m: Machine, old: Term, new: Term) -> Result:
    with reporting("change", "directory", new):
        earlier = os.path.join(os.getcwd(), "")
        if new != old:
            _check_lasting(m, new)
            os.chdir(path_of(new))
    return earlier, new


@BUILTINS.det("absolute_file_name/2", safe=False)
def absolute_name(m: Machine, name: Term) -> Result:
    return (_locate(m, name, {}) or "",)


@BUILTINS.det("absolute_file_name/3", safe=False)
def absolute_file_name(m: Machine, name: Term, first: Term, second: Term) -> Result:
    """The options may come before or after the result."""
    options_first = isinstance(second, Var)
    path = _locate(m, name, options.read(m, first if options_first else second, "option", None))
    return path is not None and ((first, path) if options_first else (path, second))


def _locate(m: Machine, name: Term, given: dict[str, Term]) -> str | None:
    loads = m.engine.loader.loads
    folder = (
        path_of(given["relative_to"]) if "relative_to" in given else loads[-1].folder if loads else Path()
    )
    suffixes = [options.words(each).lstrip(".") for each in options.items(given.get("extensions", NIL))]
    if given.get("file_type") in ("prolog", "source"):
        suffixes.append("pl")
    base = (folder.parent if os.path.isfile(folder) else folder) / path_of(name)
    candidates = [os.path.abspath(f"{base}.{each}" if each else base) for each in (*suffixes, "")]
    for path in sorted(candidates, key=lambda each: not os.path.exists(each)):
        if access_file(m, path, given.get("access", "none")):
            return path
    if given.get("file_errors") == "fail":
        return None
    raise errors.existence_error("source_sink", name)


BUILTINS.det("file_base_name/2")(lambda m, name: (path_of(name).name,))
BUILTINS.det("file_directory_name/2")(lambda m, name: (str(path_of(name).parent),))
BUILTINS.det("is_absolute_file_name/1")(lambda m, name: path_of(name).is_absolute())


@BUILTINS.det("file_name_extension/3")
def file_name_extension(m: Machine, base: Term, extension: Term, name: Term) -> Result:
    if not isinstance(name, Var):
        stem, suffix = os.path.splitext(options.words(name))
        return stem, suffix if extension == suffix else suffix[1:], name
    suffix = f".{options.words(extension).lstrip('.')}".rstrip(".")
    return (options.words(base).removesuffix(suffix) + suffix,)


@BUILTINS.det("directory_file_path/3")
def directory_file_path(m: Machine, folder: Term, file: Term, name: Term) -> Result:
    if isinstance(folder, Var) or isinstance(file, Var):
        return str(path_of(name).parent), path_of(name).name, name
    return (str(path_of(folder) / path_of(file)),)


@BUILTINS.det("tmp_file/2", safe=False)
def tmp_file(m: Machine, base: Term) -> Result:
    """Each engine has a private folder for these, which is removed when the engine or the process ends."""
    _check_lasting(m, base)
    with reporting("create", "file", base):
        return (
            os.path.join(m.engine.part(_temporary_folder), f"{path_of(base).name}_{os.urandom(6).hex()}"),
        )


def _temporary_folder(engine: object) -> str:
    folder = tempfile.mkdtemp(prefix="ilp_")
    weakref.finalize(engine, shutil.rmtree, folder, ignore_errors=True)
    return folder


@BUILTINS.det("getenv/2", safe=False)
def getenv(m: Machine, name: Term) -> Result:
    value = os.environ.get(options.words(name))
    return value is not None and (value,)


@BUILTINS.det("setenv/2", safe=False)
def setenv(m: Machine, name: Term, value: Term) -> Result:
    _check_lasting(m, name)
    with reporting("change", "variable", name):
        os.environ[options.words(name)] = options.words(value)
    return True


@BUILTINS.det("shell/2", safe=False)
def shell(m: Machine, command: Term) -> Result:
    _check_lasting(m, command)
    streams.of(m.engine).standard["user_output"].flush()
    with reporting("run", "command", command):
        return (subprocess.run(options.words(command), shell=True, check=False).returncode,)
