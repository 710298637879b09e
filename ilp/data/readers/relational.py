"""Tells the relational formats apart, and reads any mix of their files into one data set."""

import re
from collections.abc import Sequence
from pathlib import Path

from ilp.data.dataset import Clock, Dataset
from ilp.data.readers.prolog import PrologReader
from ilp.data.tables.options import is_table
from ilp.errors import IlpError, InputError
from ilp.syntax.source import read_text
lazy from ilp.data.readers.foil import read_foil
lazy from ilp.data.readers.popper import is_popper_bias, read_bias
lazy from ilp.data.tables.relations import load_relations

_ALEPH_EXAMPLES = {".f": True, ".n": False}


def read_dataset(paths: Sequence[Path], encoding: str | None = None, clock: Clock | None = None) -> Dataset:
    """Read Prolog files, tables, Popper folders and Aleph's files together, or one FOIL `.d` file."""
    files = data_files(paths)
    if any(file.suffix.lower() == ".d" for file in files):
        if len(files) > 1:
            raise IlpError("a FOIL .d file is a whole task, and cannot be combined with other files")
        return read_foil(read_text(files[0], encoding), str(files[0]))
    expected = [path / "exs.pl" for path in paths if (path / "bk.pl") in files]
    expected += [_beside(file, ".f") for file in files if file.suffix.lower() == ".b"]
    data = Dataset(absent=[file for file in expected if file not in files], clock=clock)
    reader = PrologReader(data, encoding)
    if tables := [file for file in files if is_table(file)]:
        data.warnings += load_relations(data.engine, tables, encoding)
    for file in (each for each in files if each not in tables):
        if file.name.lower().endswith("bias.pl") and is_popper_bias(text := read_text(file, encoding)):
            read_bias(text, str(file), data)
        elif file.name == "exs.pl":
            _read_examples(file, reader)
        else:
            reader.read(file, _ALEPH_EXAMPLES.get(file.suffix.lower()))
    reader.finish()
    return data


def data_files(paths: Sequence[Path]) -> list[Path]:
    """Return the files that some paths stand for, each once."""
    if not paths:
        raise IlpError("no data was given")
    files = [file for path in paths for file in _files_of(path)]
    return list({file.resolve(): file for file in files}.values())


def _files_of(path: Path) -> list[Path]:
    if path.is_dir():
        return _folder(path)
    if not path.exists():
        if not (background := _beside(Path(f"{path}.b"), ".b")).exists():
            raise InputError("no such file or folder", str(path))
        path = background
    if path.suffix.lower() != ".b":
        return [path]
    return [path, *filter(Path.exists, [_beside(path, suffix) for suffix in _ALEPH_EXAMPLES])]


def _beside(file: Path, suffix: str) -> Path:
    """Return the file of the same name with another suffix, which may be in capitals."""
    lower, upper = file.with_suffix(suffix), file.with_suffix(suffix.upper())
    return upper if upper.exists() and not lower.exists() else lower


def _folder(folder: Path) -> list[Path]:
    """Return the files of a Popper task, or of the one Aleph task, in a folder."""
    background, examples, bias = (folder / name for name in ("bk.pl", "exs.pl", "bias.pl"))
    if not background.exists():
        if len(aleph := list(folder.glob("*.[bB]"))) == 1:
            return _files_of(aleph[0])
        raise InputError(
            "no such file: a task's folder holds bk.pl, exs.pl and perhaps bias.pl", str(background)
        )
    return [
        background,
        *filter(Path.exists, [examples, bias if bias.exists() else folder / "popper-bias.pl"]),
    ]


def _read_examples(file: Path, reader: PrologReader) -> None:
    """Read Popper's examples, without their `#` lines if there are any; no example starts that way."""
    text, headings = re.subn(r"(?m)^#.*", "", read_text(file, reader.encoding))
    if headings:
        reader.data.warnings.append(f"{file}: lines that start with # are taken as comments")
    # Consulting also names an encoding that had to be guessed.
    if not (text.isascii() and reader.read_if_only_examples(text, str(file))):
        reader.read(file, text=text if headings else None)
