"""Consulting files, and the directives that steer a load."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ilp.engine import errors, modules, nested, streams
from ilp.engine.builtins import options
from ilp.engine.builtins.files import path_of
from ilp.engine.builtins.predicates import declared_items, read_indicator
from ilp.engine.builtins.registry import Builtins, Result, Results
from ilp.engine.library import library
from ilp.engine.load import Load
from ilp.engine.machine import Machine
from ilp.errors import InputError
from ilp.logic.terms import CONS, Indicator, Struct, Term, Var, indicator, make_list, one_or_many

BUILTINS = Builtins()
_BAD_PATH = (OSError, ValueError, RuntimeError)

# Libraries of SWI-Prolog whose predicates are built in here, or are in a file of another name.
_BUILT_IN = """
    apply_macros arithmetic between charsio ctypes date dialect dif edinburgh filesex listing main operators
    prolog_stack quintus statistics system time when
""".split()


def _library_module(source: Term) -> str | None:
    """Return the module of `library(Name)`, `system` if it is built in, or None if there is no such thing."""
    if not (isinstance(source, Struct) and indicator(source) == ("library", 1)):
        return None
    name = path_of(source.args[0]).as_posix().removesuffix(".pl").replace("/", "_")
    return name if name in library().files else modules.SYSTEM if name in _BUILT_IN else None


def _candidates(m: Machine, source: Term, depth: int = 0) -> Iterator[Path]:
    if not (isinstance(source, Struct) and len(source.args) == 1):
        yield from (load.folder / path_of(source) for load in m.engine.loader.loads[-1:])
        yield path_of(source)
    elif depth < 5 and m.engine.resolver.has_clauses(Indicator("file_search_path", 2)):
        folder, folders = Var("Folder"), Var("Folders")
        search = Struct("findall", (folder, Struct("file_search_path", (source.name, folder)), folders))
        for each in options.items((nested.once(m, search) or {})[folders]):
            yield from (path / path_of(source.args[0]) for path in _candidates(m, each, depth + 1))


def _spellings(m: Machine, source: Term) -> list[Path]:
    return [Path(f"{base}{end}") for base in _candidates(m, source) for end in (".pl", "", ".prolog")]


def _is_allowed(m: Machine, path: Path) -> bool:
    return not m.engine.sandbox or any(map(path.resolve().is_relative_to, m.engine.loader.folders))


def _look_for(m: Machine, source: Term) -> Path | None:
    """Find a file, with or without `.pl`, beside the one that is loading or else in the working folder."""
    for path in _spellings(m, source):
        with suppress(*_BAD_PATH):
            if _is_allowed(m, path) and path.is_file():
                return path
    return None


def _leaves_sandbox(m: Machine, source: Term) -> bool:
    """Tell whether a name leads out of the sandbox, as it is written or through a link."""
    paths = _spellings(m, source)
    with suppress(*_BAD_PATH):
        for path in paths:
            is_inside = any(map(path.absolute().is_relative_to, m.engine.loader.folders))
            if is_inside and not _is_allowed(m, path):
                return True
    return any(path.is_absolute() or ".." in path.parts for path in paths[-1:])


def find_source(m: Machine, source: Term) -> Path:
    """Return the file that a term names."""
    if found := _look_for(m, source):
        return found
    if m.engine.sandbox and _leaves_sandbox(m, source):
        raise errors.permission_error("load", "sandboxed", source)
    raise errors.existence_error("source_sink", source)


@contextmanager
def _loading(m: Machine) -> Iterator[None]:
    try:
        with m.engine.loader.called_by(m):
            yield
    except InputError as error:
        raise errors.io_error("read", error.file, error.cause) from None


def _load(m: Machine, sources: Term, again: bool, wanted: Term = "all") -> list[Indicator]:
    """Load files, and import what is wanted from those that are modules; return the names imported."""
    loader = m.engine.loader
    imported: list[Indicator] = []
    with _loading(m):
        for source in one_or_many(modules.strip(modules.USER, sources)[1]):
            module = _library_module(source) or _load_source(m, source, again)
            names = _chosen(loader.modules.get(module, []), wanted)
            loader.import_names(module, names)
            imported += names
    return imported


def _load_source(m: Machine, source: Term, again: bool) -> str:
    loader = m.engine.loader
    if source == "user":
        stream = streams.of(m.engine).reader("user_input")
        lines = [""]
        while not lines[-1].endswith("end_of_file.\n") and stream.peek():
            lines.append(stream.take(len(stream.text)))
        loader.load_text("".join(lines), Load("user", Path(), modules.USER, False, None))
        return modules.USER
    path = find_source(m, source)
    if loader.foreign and loader.foreign(path):
        return modules.USER
    whole = path.resolve()
    if whole not in loader.loaded or (again and all(load.path != whole for load in loader.loads)):
        outer = loader.loads[-1] if loader.loads else Load("", Path(), modules.USER, False, None)
        return loader.load_alone(path, None, outer.extend, outer.divert)
    return loader.loaded[whole].module


def _chosen(exports: list[Indicator], wanted: Term) -> dict[Indicator, Indicator]:
    """Map each name that an import list makes visible to the name that it has in its module."""
    if wanted == "all":
        return {name: name for name in exports}
    excepting = indicator(wanted) == ("except", 1)
    names = {name: name for name in exports if excepting}
    for item in options.items(wanted.args[0] if isinstance(wanted, Struct) and excepting else wanted):
        match item:
            case Struct("op", (_, _, _)):
                pass
            case Struct("as", (original, alias)):
                name = read_indicator(original)
                names.pop(name, None)
                names[Indicator(options.atom(alias), name.arity)] = name
            case _ if excepting:
                names.pop(read_indicator(item), None)
            case _:
                names[read_indicator(item)] = read_indicator(item)
    return names


@BUILTINS.det("consult/1 reconsult/1 compile/1 load_files/1,2")
def consult(m: Machine, sources: Term) -> Result:
    _load(m, sources, True)
    return True


@BUILTINS.det("[|]/2")
def consult_list(m: Machine, first: Term, rest: Term) -> Result:
    return consult(m, Struct(CONS, (first, rest)))


@BUILTINS.det("ensure_loaded/1 use_module/1,2 autoload/1,2")
def use_module(m: Machine, sources: Term, wanted: Term = "all") -> Result:
    _load(m, sources, False, wanted)
    return True


@BUILTINS.det("reexport/1,2")
def reexport(m: Machine, sources: Term, wanted: Term = "all") -> Result:
    return export(m, make_list(Struct("/", tuple(name)) for name in _load(m, sources, False, wanted)))


@BUILTINS.det("export/1")
def export(m: Machine, names: Term) -> Result:
    loader = m.engine.loader
    if loader.loads and (module := loader.loads[-1].module) != modules.USER:
        loader.modules[module] = [*loader.modules[module], *map(read_indicator, declared_items(names))]
    return True


@BUILTINS.det("include/1")
def include(m: Machine, source: Term) -> Result:
    if not m.engine.loader.loads:
        return consult(m, source)
    with _loading(m):
        m.engine.loader.include(find_source(m, source))
    return True


@BUILTINS.det("make/0")
def make(m: Machine) -> Result:
    with _loading(m):
        m.engine.loader.make()
    return True


@BUILTINS.det("unload_file/1")
def unload_file(m: Machine, source: Term) -> Result:
    if path := _look_for(m, source):
        m.engine.loader.unload(path.resolve())
    return True


@BUILTINS.det("exists_source/1")
def exists_source(m: Machine, source: Term) -> Result:
    return bool(_library_module(source) or _look_for(m, source))


@BUILTINS.det("module/2")
def module(m: Machine, name: Term, exports: Term) -> Result:
    name = options.atom(name)
    items = options.items(exports)
    if not m.engine.loader.loads or name == modules.SYSTEM:
        raise errors.permission_error("create", "module", name)
    if name in library().files:
        name = f"my_{name}"  # the library's predicates call each other by their modules' names
    for operator in (item for item in items if indicator(item) == ("op", 3)):
        nested.once(m, operator)
    if name != modules.USER:
        m.engine.loader.modules[name] = [
            read_indicator(item) for item in items if indicator(item) != ("op", 3)
        ]
        m.engine.loader.loads[-1].module = name
    return True


@BUILTINS.det("$enter_unit/1")
def enter_unit(m: Machine, name: Term) -> Result:
    """A unit of tests is a module that sees everything in the one around it."""
    loader = m.engine.loader
    if not loader.loads:
        raise errors.permission_error("create", "unit_test", name)
    load = loader.loads[-1]
    unit = options.atom(name)
    loader.modules[unit] = []
    loader.surrounding[unit], load.module = load.module, unit
    return True


@BUILTINS.det("$leave_unit/1")
def leave_unit(m: Machine, name: Term) -> Result:
    loader = m.engine.loader
    if not loader.loads or loader.loads[-1].module != name or name not in loader.surrounding:
        raise errors.existence_error("open_unit_test", name)
    loader.loads[-1].module = loader.surrounding[options.atom(name)]
    return True


@BUILTINS.nondet("current_module/1")
def current_module(m: Machine) -> Results:
    names = (
        modules.USER,
        modules.SYSTEM,
        *m.engine.loader.modules,
        *sorted(m.engine.resolver.loaded_libraries),
    )
    return ((name,) for name in dict.fromkeys(names))


@BUILTINS.det("initialization/1", meta=(0,))
@BUILTINS.det("initialization/2", meta=(0, "+"))
def initialization(m: Machine, goal: Term, when: Term = "after_load") -> Result:
    loader = m.engine.loader
    when = options.one_of(when, "initialization_type", ("now", "after_load", "program", "main"))
    if when == "now" or not loader.loads:
        return nested.once(m, goal) is not None
    if when == "main":
        loader.main = goal
    else:
        load = loader.loads[-1]
        load.goals.append(
            (goal if load.module == modules.USER else Struct(":", (modules.USER, goal)), load.line)
        )
    return True


@BUILTINS.nondet("prolog_load_context/2")
def prolog_load_context(m: Machine) -> Results:
    loader = m.engine.loader
    for load in loader.loads[-1:]:
        yield from (("module", load.module), ("dialect", "swi"), ("file", loader.shown(load.file)))
        yield "source", loader.shown(str(load.path or load.file))
        yield "directory", "." if m.engine.sandbox else str(load.folder.absolute())


@BUILTINS.det("source_location/2")
def source_location(m: Machine) -> Result:
    loads = m.engine.loader.loads
    return bool(loads) and (m.engine.loader.shown(loads[-1].file), loads[-1].line)


@BUILTINS.nondet("source_file/1")
def source_file(m: Machine) -> Results:
    return ((m.engine.loader.shown(str(path)),) for path in list(m.engine.loader.loaded))


@BUILTINS.det("style_check/1")
def style_check(m: Machine, changes: Term) -> Result:
    loader = m.engine.loader
    loader.remember()
    for change in declared_items(changes):
        match change:
            case Struct("+", (str(check),)):
                loader.checks.add(check)
            case Struct("-", (str(check),)):
                loader.checks.discard(check)
            case Struct("?", (str(check),)):
                return check in loader.checks
            case _:
                raise errors.type_error("style_name", change)
    return True


@BUILTINS.det("arithmetic_function/1")
def arithmetic_function(m: Machine, names: Term) -> Result:
    m.engine.loader.remember()
    m.engine.loader.functions.update(map(read_indicator, declared_items(names)))
    return True


@BUILTINS.det("$is_function/2")
def is_function(m: Machine, name: Term, arity: Term) -> Result:
    return (options.atom(name), options.integer(arity)) in m.engine.loader.functions


@BUILTINS.det("encoding/1 mode/1 public/1 volatile/1 module_transparent/1 det/1 license/1 set_prolog_stack/2")
@BUILTINS.det(
    "expects_dialect/1 garbage_collect/0 garbage_collect_atoms/0 trim_stacks/0 compile_predicates/1"
)
def advice(m: Machine) -> Result:
    """These tell other systems' compilers and collectors things that this one finds out or does not need."""
    return True


@BUILTINS.det("halt/0,1", safe=False)
def halt(m: Machine, status: Term = 0) -> Result:
    raise errors.Halt(options.integer(status) % 256)
