"""Reads Prolog task files: background, examples and declarations, in our own form or in Aleph's."""

from itertools import islice
from pathlib import Path

from ilp.data.bias import CONSTRAINT
from ilp.data.dataset import Dataset, Example
from ilp.data.readers.modes import DECLARATIONS, read_mode
from ilp.engine.errors import BudgetExceeded, PrologError
from ilp.engine.limits import Limits
from ilp.errors import InputError, LoadError
from ilp.logic.clauses import conjuncts
from ilp.logic.terms import Indicator, Struct, Term, Var, indicator, is_ground
from ilp.syntax.facts import FactScanner
from ilp.syntax.reader import FactRun, Sentence
from ilp.syntax.writer import write_term
lazy from ilp.data.readers.typos import mistyped
lazy from ilp.syntax.slips import about_capital, capitalised_name

_LABELS = {"pos": True, "neg": False, "example": None}
_SECTIONS = {"begin_in_pos": True, "begin_in_neg": False}
_SECTION_ENDS = ("end_in_pos", "end_in_neg", "begin_bg", "end_bg")
# Directives that start Aleph or change only what it prints.
_IGNORED = {("aleph", 0), ("use_rendering", 1), ("induce", 0), ("induce", 1)}
_QUIET_SETTINGS = ("verbose", "verbosity", "interactive", "record", "recordfile", "print", "portray_literals")
_ALEPH_DIRECTIVES = {"abducible", "commutative", "model", "symmetric"}
_MOST_WARNINGS = 10
_GENERATING = Limits(inferences=50_000_000)


class PrologReader:
    """Consults files into a data set's sandbox, keeping out what is not background."""

    def __init__(self, data: Dataset, encoding: str | None = None) -> None:
        self.data = data
        self.encoding = encoding
        self.label: bool | None = None  # inside a file or section of bare examples
        self.generators: list[tuple[Term, Example]] = []
        self.errors: list[InputError] = []
        self.capitals: list[tuple[Indicator, str, str, int]] = []  # names in facts, each with its place
        for marker in ("#", "*"):
            data.engine.syntax.operators.add(200, "fy", marker)

    def read(self, path: Path, label: bool | None = None, text: str | None = None) -> None:
        """Read a file, or the text that stands for it; with a label, its facts are examples."""
        self.label = label
        loader = self.data.engine.loader
        limits, loader.limits = loader.limits, self.data.within_time(loader.limits)
        try:
            if text is None:
                self.data.engine.consult(path, encoding=self.encoding, extend=True, divert=self.divert)
            else:
                self.data.engine.consult_text(text, str(path), divert=self.divert)
        except LoadError as failure:
            self.errors += failure.errors
        finally:
            loader.limits = limits

    def read_if_only_examples(self, text: str, file: str) -> bool:
        """Read a text of nothing but plain `pos` and `neg` facts, which is faster than consulting it."""
        scanner = FactScanner(text, self.data.engine.syntax)
        examples: list[Example] = []
        while batch := scanner.scan():
            self.data.check_time()
            for item in batch:
                example = _labelled(item.term, file, item.line) if isinstance(item, Sentence) else None
                if example is None:
                    return False
                examples.append(example)
        if scanner.position < len(text):
            return False
        self.data.examples += examples
        return True

    def finish(self) -> None:
        """Run the rules that define examples, and raise every error that the files had."""
        for body, example in [] if self.errors else self.generators:
            atom = Var("atom", -1)
            goal = Struct(",", (body, Struct("=", (atom, example.atom))))
            try:
                for answer in self.data.engine.solve(goal, self.data.within_time(_GENERATING)):
                    self.data.check_time()
                    self._add(example._replace(atom=answer[atom]))
            except (BudgetExceeded, PrologError) as error:
                self.errors.append(
                    InputError(f"this rule for examples fails: {error}", example.file, example.line)
                )
        self.data.check_time()
        self._check_capitals()
        if self.errors:
            raise LoadError(self.errors)
        if not self.data.declared.heads:
            self.data.warnings += islice(mistyped(self.data.engine), _MOST_WARNINGS)
        warnings = self.data.engine.warnings
        self.data.warnings += warnings[:_MOST_WARNINGS]
        if len(warnings) > _MOST_WARNINGS:
            self.data.warnings.append(f"loading the background gave {len(warnings)} warnings in all")

    def _check_capitals(self) -> None:
        """Refuse a capitalised name among plain facts. Beside rules, or under a bias, it may be meant."""
        first = {each[0]: each for each in reversed(self.capitals)}
        for predicate, name, file, line in reversed(first.values()):
            clauses = list(self.data.engine.clauses(predicate)) if not self.data.declared.heads else []
            cause = f"{about_capital(name)}; if it stands for anything, write _{name}"
            if len(clauses) > 1 and all(clause.body == "true" for clause in clauses):
                self.errors.append(InputError(cause, file, line))
            elif len(clauses) == 1:
                self.data.warnings.append(f"{file}:{line}: {cause}")

    def divert(self, item: Sentence | FactRun, file: str) -> bool:
        """Take what is not background, and tell whether an item was that."""
        self.data.check_time()
        if isinstance(item, FactRun):
            return self._facts(item, file)
        try:
            match item.term:
                case Struct(":-" | "?-", (goal,)):
                    return self._directive(goal, file, item.line)
                case Struct(":-", (head, body)):
                    return self._rule(head, body, file, item.line)
            return self._fact(item.term, file, item.line)
        except InputError as error:
            self.errors.append(error)
            return True

    def _facts(self, run: FactRun, file: str) -> bool:
        if self.label is None:
            return False
        for atom, line in zip(run.terms(), run.lines, strict=True):
            self.data.examples.append(Example(atom, self.label, file, line))
        return True

    def _fact(self, term: Term, file: str, line: int) -> bool:
        if example := self._example(term, file, line):
            self._add(example)
        elif isinstance(term, Struct) and term.name != "mode" and indicator(term) in DECLARATIONS:
            read_mode(term, file, line, self.data)
        else:
            if isinstance(term, Struct) and (name := capitalised_name(term)):
                self.capitals.append((Indicator(term.name, len(term.args)), name, file, line))
            return False
        return True

    def _rule(self, head: Term, body: Term, file: str, line: int) -> bool:
        if example := self._example(head, file, line):
            self.generators.append((body, example))
        elif head == "false":
            self._constrain(body, file, line)
        else:
            return False
        return True

    def _constrain(self, body: Term, file: str, line: int) -> None:
        """Keep a rule for `false`, which is built in, under the name that later versions of Aleph use."""
        try:
            self.data.engine.add_clause(Struct(":-", (CONSTRAINT.name, body)))
        except PrologError as error:
            raise InputError(str(error), file, line) from None

    def _example(self, term: Term, file: str, line: int) -> Example | None:
        bare = None if self.label is None else Example(term, self.label, file, line)
        return _labelled(term, file, line) or bare

    def _add(self, example: Example) -> None:
        if isinstance(example.atom, Struct) and is_ground(example.atom):
            self.data.examples.append(example)
            return
        cause = "is not a predicate with arguments"
        if not is_ground(example.atom):
            cause = "is not ground: it has a variable (a name that starts with a capital needs quotes)"
        message = f"the example {write_term(example.atom, max_depth=12)} {cause}"
        self.errors.append(InputError(message, example.file, example.line))

    def _directive(self, goal: Term, file: str, line: int) -> bool:
        goals = conjuncts(goal)
        if all(indicator(each) in DECLARATIONS for each in goals):
            for each in goals:
                assert isinstance(each, Struct)
                read_mode(each, file, line, self.data)
            return True
        match goal:
            case Struct("use_module", (Struct("library", ("aleph",)),)):
                return True
            case Struct("initialization", ("main",) | (_, "main")):  # a script's start, which is no knowledge
                return True
            case Struct("table", _) | Struct("use_module", (Struct("library", _), *_)):
                self.data.directives.append(goal)
                return False
        return self._aleph_directive(goal, file, line)

    def _aleph_directive(self, goal: Term, file: str, line: int) -> bool:
        declared = self.data.declared
        match goal:
            case str(name) if name in _SECTIONS or name in _SECTION_ENDS:
                self.label = _SECTIONS.get(name)
            case Struct("set" | "aleph_set", (str(name), value)):
                if name not in _QUIET_SETTINGS:
                    self.data.settings[name] = value
                if name == "clauselength" and isinstance(value, int) and value > 1:
                    declared.max_body = value - 1
            case Struct(
                "determination", (Struct("/", (str(head), int(n))), Struct("/", (str(body), int(m))))
            ):
                declared.determinations.setdefault(Indicator(head, n), []).append(Indicator(body, m))
            case Struct("lazy_evaluate" | "positive_only" as kind, (Struct("/", (str(name), int(n))),)):
                predicate = Indicator(name, n)
                declared.lazy[predicate] = kind == "positive_only" or declared.lazy.get(predicate, False)
            case Struct(name, (Struct("/", _),)) if name in _ALEPH_DIRECTIVES:
                self.data.warnings.append(f"{file}:{line}: not honoured: {write_term(goal)}")
            case _:
                return indicator(goal) in _IGNORED
        return True


def _labelled(term: Term, file: str, line: int) -> Example | None:
    """Recognise an example that has its label. `pos(3)` and `pos(X) :- X > 0` are background."""
    if isinstance(term, Struct) and term.name in _LABELS and len(term.args) == 1:
        atom = term.args[0]
        return Example(atom, _LABELS[term.name], file, line) if isinstance(atom, Struct) else None
    return None
