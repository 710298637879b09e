"""What each sentence of a text does: it is a directive to run, or gives clauses to add."""

from bisect import bisect
from collections.abc import Sequence

from ilp.engine import database, errors, layout, modules
from ilp.engine.load import Load
from ilp.engine.modules import USER, Qualifier
from ilp.engine.program import Predicate
from ilp.errors import IlpError
from ilp.logic.terms import (
    Indicator,
    Struct,
    Term,
    Var,
    arguments,
    indicator,
    is_compound,
    make_list,
    one_or_many,
)
from ilp.syntax.reader import FactRun, PrologSyntaxError, Sentence, read_program
lazy from ilp.engine.loader import Loader
lazy from ilp.engine.matching import translate_matching
lazy from ilp.syntax.dcg import translate_rule
lazy from ilp.syntax.slips import about_capital, capitalised_name

_HOOKS = ("term_expansion", "goal_expansion")
_DIRECTIVES = ((":-", 1), ("?-", 1))


class Intake:
    """Takes in the sentences of one load."""

    def __init__(self, loader: Loader, load: Load) -> None:
        self.loader = loader
        self.engine = loader.engine
        self.load = load

    def read(self, text: str) -> None:
        """Take in each sentence of a text."""
        self._notice_hooks()
        for item in read_program(text, self.load.file, self.engine.syntax):
            if isinstance(item, PrologSyntaxError):
                if all(self.load.branches):
                    self.loader.note(item)
                continue
            try:
                self._take(item)
            except (IlpError, RecursionError) as error:
                self.loader.survive(error, self.load)

    def _is_conditional(self, term: Term) -> bool:
        match term:
            case Struct(":-", (Struct("if", (goal,)),)):
                active = all(self.load.branches)
                self.load.branches.append(False if active else None)
            case Struct(":-", (Struct("elif", (goal,)),)) if self.load.branches:
                pass
            case Struct(":-", ("else",)) if self.load.branches:
                goal = "true"
            case Struct(":-", ("endif",)) if self.load.branches:
                self.load.branches.pop()
                return True
            case _:
                return False
        self.load.branches[-1] = (
            self.loader.succeeds(goal, self.load) if self.load.branches[-1] is False else None
        )
        return True

    def _take(self, item: Sentence | FactRun) -> None:
        self.load.line = item.line if isinstance(item, Sentence) else item.lines[0]
        if isinstance(item, Sentence) and is_compound(item.term, ":-", 1) and self._is_conditional(item.term):
            return
        if not all(self.load.branches) or (self.load.divert and self.load.divert(item, self.load.file)):
            return
        if isinstance(item, FactRun):
            self._take_facts(item)
            return
        if item.singletons and "singleton" in self.loader.checks and indicator(item.term) not in _DIRECTIVES:
            hint = ""
            if name := capitalised_name(item.term):
                hint = f" ({about_capital(name)}; to ask for it, start with ?-)"
            self.loader.warn(self.load, f"singleton variables: {', '.join(item.singletons)}{hint}")
        for term in (item.term,) if self.engine.syntax.groups_facts else self._expand(item.term):
            self._take_term(term)

    def _take_facts(self, run: FactRun) -> None:
        predicate = self._predicate(Indicator(modules.inside(self.load.module, run.name), run.arity))
        self._check_together(predicate, run.lines)
        database.add_facts(
            self.engine.program, predicate, run.values, self.loader.number(self.load.file), run.lines
        )

    def _take_term(self, term: Term) -> None:
        name = indicator(term)
        if name in _DIRECTIVES:
            (goal,) = arguments(term)
            if not (self.loader.declare and self.loader.declare(goal, self.load)):
                self.loader.run(goal, self.load)
            self._notice_hooks()
        elif name == (",", 2):
            raise IlpError(
                "a comma joins these facts; end each with a full stop, or put :- after a rule's head"
            )
        elif name == ("=>", 2):
            self.add_clause(translate_matching(*arguments(term)))
            assert self.load.last is not None
            self.load.matching[self.load.last.indicator] = None
        else:
            self.add_clause(translate_rule(term) if name == ("-->", 2) else term)

    def _hooks(self, module: str) -> list[str]:
        """List the modules whose hooks apply in a module."""
        return [
            each
            for each in dict.fromkeys((module, USER))
            if any(
                self.engine.resolver.has_clauses(Indicator(modules.inside(each, hook), 2)) for hook in _HOOKS
            )
        ]

    def _notice_hooks(self) -> None:
        """Facts are read in bulk unless something must see each of them."""
        module = self.loader.loads[-1].module if self.loader.loads else USER
        self.engine.syntax.groups_facts = not (self.loader.functions or self._hooks(module))

    def _expand(self, term: Term) -> list[Term]:
        expanded = Var("Expanded", -3)
        bindings = self.loader.once(
            Struct("$expand", (make_list(self._hooks(self.load.module)), term, expanded))
        )
        return one_or_many(bindings[expanded] if bindings else term)

    def _check_together(self, predicate: Predicate, lines: Sequence[int]) -> None:
        """Warn of a predicate's first clause that stands apart. Runs of facts may overlap in their lines."""
        last, last_lines = self.load.last, self.load.last_lines
        if predicate is not last and last is not None:
            if self.load.seen[predicate] > 0:
                self._warn_apart(predicate, lines[0])
            for each, own, others in ((last, last_lines, lines), (predicate, lines, last_lines)):
                after = bisect(others, own[0]) if own else len(others)
                if after < len(others) and others[after] < own[-1] and self.load.seen[each]:
                    self._warn_apart(each, own[bisect(own, others[after])])
        if self.load.seen[predicate] < 0:
            self.load.seen[predicate] = lines[0]
        if not last_lines or lines[-1] >= last_lines[-1]:
            self.load.last, self.load.last_lines = predicate, lines

    def _warn_apart(self, predicate: Predicate, line: int) -> None:
        name = modules.split(predicate.indicator)[1]
        allowed = (
            predicate in self.loader.discontiguous
            or predicate in self.loader.multifile
            or predicate.indicator in self.load.matching
        )
        # A text that is diverted is a learner's data, which comes in any order.
        is_test = name.name == "test" and self.load.module in self.loader.surrounding
        if "discontiguous" in self.loader.checks and not (allowed or is_test or self.load.divert):
            self.load.seen[predicate] = 0
            self.engine.warn(
                f"{self.load.file}:{line}: the clauses of {name} are not together;"
                f" `:- discontiguous {name}.` says that this is meant"
            )

    def add_clause(self, clause: Term) -> None:
        """Add a clause that stands in a text."""
        module, clause = modules.strip(self.load.module, clause)
        head = _head_and_body(clause)[0]
        if module != USER or is_compound(head, ":", 2):
            meta = self.engine.resolver.meta
            clause = Qualifier(meta, not meta(module, _name(head))).clause(module, clause)
        self.store(clause)

    def store(self, clause: Term) -> None:
        """Add a clause whose names are already the machine's."""
        head, body = _head_and_body(clause)
        name = _name(head)
        origin = self.loader.number(self.load.file) << layout.LINE_BITS | self.load.line
        predicate = self._predicate(name)
        self.engine.store(predicate, head, body, origin)
        if self.load in self.loader.loads:
            self._check_together(predicate, (self.load.line,))
        if name.name.endswith(_HOOKS):
            self._notice_hooks()

    def _predicate(self, name: Indicator) -> Predicate:
        predicate = self.engine.program.named(name)
        if predicate not in self.load.seen:
            self.engine.resolver.define(predicate, False)
            home = self.loader.homes.setdefault(predicate, self.load.file)
            if home != self.load.file and not (
                self.load.extend or predicate.dynamic or predicate in self.loader.multifile
            ):
                if self.engine.erase_all(predicate):
                    self.loader.warn(
                        self.load, f"this redefines {name}, which {home} defined; multifile/1 would keep both"
                    )
                self.loader.homes[predicate] = self.load.file
            self.load.seen[predicate] = -1
        return predicate


def _head_and_body(clause: Term) -> tuple[Term, ...]:
    return arguments(clause) if is_compound(clause, ":-", 2) else (clause, "true")


def _name(head: Term) -> Indicator:
    name = indicator(head)
    if name is None:
        raise errors.type_error("callable", head)
    return name
