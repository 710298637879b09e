"""Decides what a predicate's name stands for: the program's own, an import, a built-in or a library's."""

from functools import partial

from ilp.engine import errors, layout, modules, op, tag
from ilp.engine.builtins.catalog import catalog
from ilp.engine.library import library
from ilp.engine.modules import SYSTEM, USER
from ilp.engine.program import Predicate
from ilp.engine.standard import CONTROL, MAX_CALL_ARITY, META, PROTECTED
from ilp.engine.table import Table
from ilp.logic.terms import Indicator, Struct, Term
lazy from ilp.engine.engine import Engine

_INSTRUCTIONS = {
    **{Indicator("call", arity + 1): op.APPLY for arity in range(MAX_CALL_ARITY)},
    Indicator("catch", 3): op.CATCH,
    Indicator("throw", 1): op.THROW,
    Indicator("$guard", 2): op.GUARD,
}


class Resolver:
    """Names are bound when they are first called, and bound again if the program then defines them."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.program = engine.program
        self.imports: dict[Indicator, Indicator] = {}  # both as the machine names them
        self.declared_meta: dict[Indicator, tuple[Term, ...]] = {}
        self.defined: dict[Predicate, None] = {}  # those with clauses or declarations, in order
        self.definitions = 0  # goes up whenever the program gains or reloads a predicate
        self.renamed: dict[tuple[int, int], int] = {}
        self.loaded_libraries: set[str] = set()
        for name in sorted(CONTROL):
            self.program.define(self.program.named(name), layout.CONTROL, op.APPLY)
        for name, instruction in _INSTRUCTIONS.items():
            self.program.define(self.program.named(name), layout.PRIMITIVE, instruction)

    def resolve(self, predicate: Predicate, load: bool) -> Predicate:
        """Return the predicate that a call reaches, undefined if there is none or it is not loaded."""
        while True:
            if predicate.kind == layout.UNDEFINED:
                self._bind(predicate, load)
            if predicate.kind != layout.ALIAS:
                return predicate
            predicate = predicate.target

    def _bind(self, predicate: Predicate, load: bool) -> None:
        module, name = modules.split(predicate.indicator)
        if self.is_library(module) and module not in self.loaded_libraries:
            if load:
                self.load_library(module)
                self.resolve(predicate, load)
        elif name in catalog() and module == (USER if name in PROTECTED else SYSTEM):
            self._bind_builtin(predicate, name)
        elif target := self._target(predicate.indicator, module, name):
            self._bind_alias(predicate, self.program.named(target))

    def _bind_alias(self, predicate: Predicate, target: Predicate) -> None:
        """An export that its module does not define leads back to itself, and so stays undefined."""
        last = target
        while last.kind == layout.ALIAS:
            last = last.target
        if last is not predicate:
            predicate.target = target
            self.program.define(predicate, layout.ALIAS, op.ENTER)

    def _bind_builtin(self, predicate: Predicate, name: Indicator) -> None:
        builtin = catalog()[name]
        refused = self.engine.sandbox and not builtin.safe
        predicate.function = partial(_refuse, name) if refused else builtin.function
        predicate.test = builtin.test
        self.program.define(predicate, layout.PRIMITIVE if builtin.primitive else layout.INLINE, op.INVOKE)

    def _target(self, predicate: Indicator, module: str, name: Indicator) -> Indicator | None:
        if predicate in self.imports:
            return self.imports[predicate]
        if module.startswith("$"):  # where a library keeps its data
            return None
        if (outer := self.engine.loader.surrounding.get(module, module)) != module:
            return Indicator(modules.inside(outer, name.name), name.arity)
        if module != USER:
            standard = name in PROTECTED or name in CONTROL or name in _INSTRUCTIONS
            inherits = module != SYSTEM and not self.is_library(module)
            if standard or (inherits and (name in self.imports or self.program.named(name) in self.defined)):
                return name
        home = SYSTEM if name in catalog() else library().exports.get(name)
        return Indicator(modules.inside(home, name.name), name.arity) if home and home != module else None

    def is_library(self, module: str) -> bool:
        """Tell whether a module is one of the library's, and not a program's of the same name."""
        return module not in (USER, SYSTEM, *self.engine.loader.modules) and module in library().files

    def is_builtin(self, name: Indicator) -> bool:
        """Tell whether a name means something before any program defines it."""
        return any(
            name in names for names in (CONTROL, PROTECTED, _INSTRUCTIONS, catalog(), library().exports)
        )

    def has_clauses(self, name: Indicator) -> bool:
        """Tell whether the program defines a hook, such as portray/1."""
        predicate = self.own(self.program.named(name))
        return predicate.kind == layout.CLAUSES and predicate.table.count > 0

    def load_library(self, module: str) -> None:
        """Load a library's file, once."""
        if module not in self.loaded_libraries:
            self.loaded_libraries.add(module)
            self.engine.loader.load_library(module)

    def meta(self, module: str, name: Indicator) -> tuple[Term, ...]:
        """Return the meta_predicate declaration of what a name means in a module, or ()."""
        own = Indicator(modules.inside(module, name.name), name.arity)
        for candidate in (own, self.imports.get(own), name, self.imports.get(name)):
            if candidate in self.declared_meta:
                return self.declared_meta[candidate]
        return library_meta(module, name)

    def renamed_functor(self, module: int, functor: int) -> int:
        """Return the cell that heads a goal in a module, or 0 if its arguments need renaming too."""
        if (module, functor) not in self.renamed:
            symbols = self.program.symbols
            home = symbols.value(symbols.pin(module))
            name = Indicator(symbols.value(symbols.pin(functor)), functor >> tag.ARITY_SHIFT)
            renamed = self.program.named(Indicator(modules.inside(home, name.name), name.arity)).functor
            self.renamed[module, functor] = 0 if name in CONTROL or self.meta(home, name) else renamed
        return self.renamed[module, functor]

    def unknown(self, predicate: Predicate) -> None:
        """Do as the flag `unknown` says about a call of an undefined predicate."""
        culprit = errors.indicator_term(predicate.indicator)
        if self.engine.flags["unknown"] == "error":
            formal = Struct("existence_error", ("procedure", culprit))
            raise errors.PrologError(Struct("error", (formal, culprit)))
        if self.engine.flags["unknown"] == "warning":
            self.engine.warn(f"unknown procedure {predicate.indicator}")

    def own(self, predicate: Predicate) -> Predicate:
        """Return the predicate that assert/1 or clause/2 means: an import's original, else the one named."""
        while predicate.indicator in self.imports:
            predicate = self.program.named(self.imports[predicate.indicator])
        return predicate

    def is_protected(self, predicate: Predicate) -> bool:
        """Tell whether no program may change a predicate."""
        module, name = modules.split(predicate.indicator)
        if self.is_library(module):
            return not (predicate.dynamic or module in self.engine.loader.loading_libraries)
        return module == SYSTEM or name in PROTECTED or name in CONTROL or name in _INSTRUCTIONS

    def define(self, predicate: Predicate, dynamic: bool) -> None:
        """Make a predicate one of clauses, in place of any built-in or import that it stood for."""
        if self.is_protected(predicate):
            raise errors.permission_error(
                "modify", "static_procedure", errors.indicator_term(predicate.indicator)
            )
        self.definitions += not self.engine.loader.loading_libraries
        self.renamed.clear()
        if predicate.kind != layout.CLAUSES:
            predicate.tabling = None
            if predicate.kind != layout.UNDEFINED:
                self.engine.linker.forget()
            self.imports.pop(predicate.indicator, None)
            # Calls under way may still be reading the table of an earlier definition.
            predicate.table = getattr(predicate, "table", None) or Table(predicate.arity)
            self.program.define(predicate, layout.CLAUSES, op.SEARCH)
            self.defined[predicate] = None
            self.program.on_undo(partial(self.undefine, predicate))
        if dynamic and not predicate.dynamic:
            predicate.dynamic = True
            self.program.unlink(predicate)
            self.program.on_undo(partial(setattr, predicate, "dynamic", False))

    def undefine(self, predicate: Predicate) -> None:
        """Make a predicate without clauses unknown again."""
        self.defined.pop(predicate, None)
        predicate.dynamic = False
        self.program.define(predicate, layout.UNDEFINED, op.UNDEFINED)

    def for_change(self, predicate: Predicate) -> Predicate:
        """Return the dynamic predicate that assert/1 adds to, which it creates if need be."""
        predicate = self.own(predicate)
        if predicate.kind == layout.CLAUSES and not predicate.dynamic:
            raise errors.permission_error(
                "modify", "static_procedure", errors.indicator_term(predicate.indicator)
            )
        self.define(predicate, True)
        return predicate

    def add_import(self, name: Indicator, original: Indicator) -> None:
        """Let a name stand for another module's predicate, unless it has clauses of its own."""
        predicate = self.program.named(name)
        if not (predicate in self.defined or self.is_protected(predicate) or self._leads_to(original, name)):
            self.imports[name] = original
            self.program.on_undo(partial(self.undefine, predicate))
            if predicate.kind != layout.UNDEFINED:
                self.undefine(predicate)
                self.engine.linker.forget()

    def _leads_to(self, start: Indicator, end: Indicator) -> bool:
        while start != end and start in self.imports:
            start = self.imports[start]
        return start == end


def library_meta(module: str, name: Indicator) -> tuple[Term, ...]:
    """Return the meta_predicate declaration of a built-in or library predicate, or ()."""
    return META.get(name) or (catalog()[name].meta if name in catalog() else library().meta.get(name, ()))


def _refuse(name: Indicator, m: object) -> bool:
    raise errors.permission_error("call", "sandboxed", errors.indicator_term(name))
