"""Opening, choosing and describing streams, in ISO's way and in Edinburgh's."""

import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from ilp.engine import errors, streams
from ilp.engine.builtins import options
from ilp.engine.builtins.registry import Builtins, Result, Results
from ilp.engine.machine import Machine
from ilp.engine.standard import indicators
from ilp.engine.streams import Capture, Input, Output, Stream
from ilp.errors import InputError
from ilp.logic.terms import NIL, Struct, Term, Var, indicator
from ilp.syntax.source import read_text
lazy from ilp.engine.engine import Engine

BUILTINS = Builtins()

ENCODINGS = {
    **dict.fromkeys(("utf8", "default", "text"), "utf-8"),
    **dict.fromkeys(("iso_latin_1", "octet"), "latin-1"),
    **dict.fromkeys(("utf16be", "unicode_be"), "utf-16-be"),
    **dict.fromkeys(("utf16le", "unicode_le"), "utf-16-le"),
    "ascii": "ascii",
}
_MODES = {"write": "w", "append": "a", "update": "r+"}
_EOF_ACTIONS = ("error", "eof_code", "reset")
_PROPERTIES = indicators(
    "input/0 output/0 file_name/1 mode/1 alias/1 position/1 end_of_stream/1 eof_action/1 reposition/1 type/1"
)


@contextmanager
def reporting(action: str, kind: str, culprit: Term) -> Iterator[None]:
    """Turn the operating system's refusals into Prolog's errors."""
    try:
        yield
    except FileNotFoundError, NotADirectoryError:
        raise errors.existence_error(kind, culprit) from None
    except OSError as error:
        raise errors.explained(errors.permission_error(action, kind, culprit), error.strerror or "") from None
    except ValueError:
        raise errors.domain_error(kind, culprit) from None


def path_of(name: Term) -> Path:
    """Return the path that an atom, a string or `Folder/Name` spells."""
    parts = []
    while isinstance(name, Struct) and indicator(name) == ("/", 2):
        parts.append(options.words(name.args[1]))
        name = name.args[0]
    return Path("/".join([options.words(name), *reversed(parts)]))


class FileInput(Input):
    """A file, which is read whole when it is first needed: by then it is known whether as text or bytes."""

    def __init__(self, engine: Engine, path: Path, encoding: str | None) -> None:
        path.open("rb").close()
        super().__init__(engine, "", partial(self._load, path.absolute(), encoding))

    def _load(self, path: Path, encoding: str | None) -> str:
        self.source = None
        try:
            with reporting("input", "source_sink", self.file_name):
                return path.read_bytes().decode("latin-1") if self.binary else read_text(path, encoding)
        except InputError as error:
            raise errors.io_error("read", self.name, str(error)) from None


class FileOutput(Output):
    """A file that is closed, at the latest, when the engine or the process ends."""

    def __init__(self, engine: Engine, path: Path, mode: str, encoding: str) -> None:
        if mode == "update":
            path.touch()
        file = path.open(_MODES[mode], encoding=encoding, newline="")
        super().__init__(engine, mode, lambda: file)
        weakref.finalize(self, file.close)


def _open(m: Machine, name: Term, mode: Term, option_list: Term) -> Stream:
    table = streams.of(m.engine)
    path = path_of(name)
    mode = options.one_of(mode, "io_mode", ("read", *_MODES))
    given = options.read(m, option_list, "stream_option", ("type", "alias", "eof_action", "reposition"))
    binary = given.get("type") == "binary"
    if not binary and given.get("type", "text") != "text":
        raise errors.domain_error("stream_option", Struct("type", (options.atom(given["type"]),)))
    encoding = options.one_of(given.get("encoding", "octet" if binary else "utf8"), "encoding", ENCODINGS)
    eof_action = options.one_of(given.get("eof_action", "eof_code"), "eof_action", _EOF_ACTIONS)
    alias = options.atom(given.get("alias", ""))
    if alias in table.known:
        raise errors.permission_error("open", "source_sink", Struct("alias", (alias,)))
    stream: Stream
    with reporting("open", "source_sink", name):
        if mode == "read":
            stream = FileInput(m.engine, path, ENCODINGS[encoding] if "encoding" in given else None)
            stream.eof_action = "error" if m.engine.flags["iso"] and "eof_action" not in given else eof_action
        elif m.engine.isolated:
            stream = Capture(m.engine, 0)
        else:
            stream = FileOutput(m.engine, path, mode, ENCODINGS[encoding])
    stream.binary, stream.encoding, stream.file_name = binary, encoding, str(path.absolute())
    table.add(stream)
    if alias:
        table.call(alias, stream)
    return stream


@BUILTINS.det("open/3,4", safe=False)
def open_file(m: Machine, name: Term, mode: Term, stream: Term, option_list: Term = NIL) -> Result:
    if not isinstance(stream, Var):
        raise errors.uninstantiation_error(stream)
    if m.engine.flags["iso"] and isinstance(name, Struct):
        raise errors.domain_error("source_sink", name)
    return m.unify(m.argument(2), m.constant(_open(m, name, mode, option_list).name))


@BUILTINS.det("open_null_stream/1")
def open_null_stream(m: Machine) -> Result:
    return (streams.of(m.engine).add(Capture(m.engine, 0)),)


@BUILTINS.det("close/1,2")
def close(m: Machine, name: Term, option_list: Term = NIL) -> Result:
    options.read(m, option_list, "close_option", ("force",))
    streams.of(m.engine).close(streams.of(m.engine).find(name))
    return True


def _current(m: Machine, stream: Stream, given: Term) -> Result:
    if isinstance(given, Var):
        return (stream.name,)
    if not (isinstance(given, str) and given in streams.of(m.engine).known):
        raise errors.domain_error("stream", given)
    return streams.of(m.engine).find(given) is stream


@BUILTINS.det("current_input/1")
def current_input(m: Machine, given: Term) -> Result:
    return _current(m, streams.of(m.engine).input, given)


@BUILTINS.det("current_output/1")
def current_output(m: Machine, given: Term) -> Result:
    return _current(m, streams.of(m.engine).output, given)


@BUILTINS.det("set_input/1")
def set_input(m: Machine, name: Term) -> Result:
    streams.of(m.engine).select(streams.of(m.engine).reader(name))
    return True


@BUILTINS.det("set_output/1")
def set_output(m: Machine, name: Term) -> Result:
    streams.of(m.engine).select(streams.of(m.engine).writer(name))
    return True


def _switch(m: Machine, name: Term, mode: str) -> Result:
    """Make a stream current, opening a file unless this very name has opened it already."""
    table = streams.of(m.engine)
    earlier = table.input if mode == "read" else table.output
    alias = f"<{'see' if mode == 'read' else 'tell'}>{path_of(name)}"
    if name == "user" or (isinstance(name, str) and name in table.known):
        stream = table.reader(name) if mode == "read" else table.writer(name)
    elif alias in table.known:
        stream = table.find(alias)
    elif m.engine.sandbox:
        raise errors.permission_error("open", "sandboxed", name)
    else:
        stream = _open(m, name, mode, NIL)
        stream.earlier = earlier
        table.call(alias, stream)
    table.select(stream)
    return True


def _switch_back(m: Machine, stream: Stream) -> Result:
    table = streams.of(m.engine)
    table.close(stream)
    if stream.earlier is not None and stream.earlier.name in table.known:
        table.select(stream.earlier)
    return True


def _edinburgh_name(m: Machine, stream: Stream) -> Result:
    return ("user" if stream in streams.of(m.engine).standard.values() else stream.name,)


BUILTINS.det("see/1")(lambda m, name: _switch(m, name, "read"))
BUILTINS.det("tell/1")(lambda m, name: _switch(m, name, "write"))
BUILTINS.det("append/1")(lambda m, name: _switch(m, name, "append"))
BUILTINS.det("seen/0")(lambda m: _switch_back(m, streams.of(m.engine).input))
BUILTINS.det("told/0")(lambda m: _switch_back(m, streams.of(m.engine).output))
BUILTINS.det("seeing/1")(lambda m: _edinburgh_name(m, streams.of(m.engine).input))
BUILTINS.det("telling/1")(lambda m: _edinburgh_name(m, streams.of(m.engine).output))


def _placed(m: Machine, name: Term) -> Stream:
    stream = streams.of(m.engine).find(name)
    stream.catch_up()
    return stream


BUILTINS.det("is_stream/1")(lambda m, name: isinstance(name, str) and name in streams.of(m.engine).known)
BUILTINS.det("line_count/2")(lambda m, name: (_placed(m, name).line,))
BUILTINS.det("line_position/2")(lambda m, name: (_placed(m, name).column,))
BUILTINS.det("character_count/2")(lambda m, name: (_placed(m, name).count,))


@BUILTINS.nondet("stream_property/2")
def stream_property(m: Machine, name: Term, wanted: Term) -> Results:
    table = streams.of(m.engine)
    kind = indicator(wanted)
    if m.engine.flags["iso"] and not (isinstance(wanted, Var) or kind in _PROPERTIES):
        raise errors.domain_error("stream_property", wanted)
    if not isinstance(name, Var | str):
        raise errors.domain_error("stream", name)
    for stream in dict.fromkeys(table.known.values()) if isinstance(name, Var) else [table.find(name)]:
        for found in _properties(stream, table.names(stream)):
            if kind in (None, indicator(found)):
                yield stream.name if isinstance(name, Var) else name, found


def _properties(stream: Stream, names: list[str]) -> Iterator[Term]:
    yield "input" if isinstance(stream, Input) else "output"
    yield from (Struct("alias", (name,)) for name in names if not name.startswith("<"))
    values: dict[str, Term] = {
        "mode": stream.mode,
        "type": "binary" if stream.binary else "text",
        "encoding": stream.encoding,
        "position": Struct("$stream_position", (stream.count, stream.line, stream.column, stream.count)),
        "reposition": "true" if _can_move(stream) else "false",
        "eof_action": stream.eof_action if isinstance(stream, Input) else "eof_code",
    }
    if stream.file_name:
        values["file_name"] = stream.file_name
    if isinstance(stream, Input):
        values["end_of_stream"] = (
            "past" if stream.past_end else "at" if _can_move(stream) and not stream.peek() else "not"
        )
    yield from (Struct(name, (value,)) for name, value in values.items())


def _can_move(stream: Stream) -> bool:
    return isinstance(stream, FileInput) or (isinstance(stream, Input) and stream.source is None)


@BUILTINS.det("set_stream_position/2")
def set_stream_position(m: Machine, name: Term, position: Term) -> Result:
    stream = streams.of(m.engine).find(name)
    if not (isinstance(stream, Input) and _can_move(stream)):
        raise errors.permission_error("reposition", "stream", name)
    match position:
        case Struct("$stream_position", (int(count), _, _, _)) if count >= 0:
            stream.note_place()
            stream.fetch()
            stream.go_to(0, 0, 1, 0, False)
            stream.take(min(count, len(stream.text)))
            return True
    raise (
        errors.instantiation_error()
        if isinstance(position, Var)
        else errors.domain_error("stream_position", position)
    )


@BUILTINS.det("set_stream/2")
def set_stream(m: Machine, name: Term, setting: Term) -> Result:
    """Buffers and line ends look after themselves, so only these settings change anything."""
    table = streams.of(m.engine)
    stream = table.find(name)
    match setting:
        case Struct("alias", (alias,)):
            if isinstance(table.known.get(options.atom(alias), stream), Input) != isinstance(stream, Input):
                raise errors.permission_error("alias", "stream", name)
            table.call(options.atom(alias), stream)
        case Struct("eof_action", (action,)) if isinstance(stream, Input):
            m.program.on_undo(partial(setattr, stream, "eof_action", stream.eof_action))
            stream.eof_action = options.one_of(action, "eof_action", _EOF_ACTIONS)
        case Struct("encoding", (encoding,)) if isinstance(stream, FileOutput):
            stream.encoding = options.one_of(encoding, "encoding", ENCODINGS)
            stream.catch_up()
            stream.file.reconfigure(encoding=ENCODINGS[stream.encoding])
        case Struct(_, (_,)):
            pass
        case _:
            raise errors.type_error("stream_property", setting)
    return True


@BUILTINS.det("prompt/2")
def prompt(m: Machine, old: Term, new: Term) -> Result:
    table = streams.of(m.engine)
    earlier = table.prompt
    m.program.on_undo(partial(setattr, table, "prompt", earlier))
    table.prompt = earlier if new == old else options.words(new)
    return earlier, new
