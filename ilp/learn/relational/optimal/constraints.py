"""The constraints of a Popper bias, which clingo judges: they are rules about the literals of a program.

Popper may number a clause's variables in any way, so a program is admitted if it is under some numbering.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from importlib.resources import files
from itertools import islice, permutations, product

import clingo

from ilp.data.bias import Constraints
from ilp.data.readers.grounder import grounded
from ilp.learn.relational.optimal.language import Rule, Symbol
from ilp.learn.relational.optimal.literal import NEW
from ilp.learn.watch import OutOfTime
lazy from ilp.learn.relational.optimal.problem import Problem

_MOST_NUMBERINGS = 720
_MOST_CONFLICTS = 20_000
_UNJUDGED = "some programs were too hard to judge by the constraints"
_INVENTED = "inv1"
# A literal of a program: its clause's number, "head" or "body", its predicate and its variables.
type Given = tuple[int, str, str, tuple[int, ...]]


class Censor:
    """Tells which literals and programs the constraints admit."""

    def __init__(
        self, problem: Problem, constraints: Constraints, learned: Sequence[Symbol], slots: int
    ) -> None:
        self._problem = problem
        self._control = clingo.Control(
            ["--opt-mode=ignore", "--warn=none", f"--solve-limit={_MOST_CONFLICTS}"]
        )
        ours = "\n".join(_facts(problem, learned, slots)) + _vocabulary(constraints.text)
        try:
            with grounded(constraints.text, constraints.file, problem.watch.left(), beside=ours) as ground:
                self._control.load_aspif([str(ground.path)])
        except TimeoutError:
            raise OutOfTime from None
        self.warnings = [f"{constraints.file}:{line}: {remark}" for line, remark in ground.remarks]
        atoms = self._control.symbolic_atoms
        self._open = next(iter(atoms.by_signature("ilp_open", 0))).literal
        self._switches: dict[Given, int] = {}
        for atom in atoms.by_signature("ilp_given", 4):
            clause, part, name, variables = atom.symbol.arguments
            self._switches[clause.number, part.name, str(name), _numbers(variables)] = atom.literal
        self._patterns = self._possible_patterns()

    def allows(self, head: Symbol, slots: Iterable[int], symbol: Symbol, args: tuple[int, ...]) -> bool:
        """Tell whether an admitted program may have a literal, in a clause that has one of some numbers."""
        if self._patterns is None or not symbol.name or head.callee != 0:
            return True
        pattern = self._pattern(args)
        return any((slot, _name(symbol), pattern) in self._patterns for slot in slots)

    def admits(self, rules: Sequence[Rule]) -> bool:
        """Judge a program in running order. Without invention, each base case in turn is clause 0."""
        if any(rule.head.callee != 0 for rule in rules):
            return self._is_satisfiable(rules[:0], rules)
        recursive = [rule for rule in rules if any(literal.is_learned for literal in rule.body)]
        return all(self._is_satisfiable([rule], recursive) for rule in rules if rule not in recursive)

    def may_extend(self, rule: Rule) -> bool:
        """Tell whether some longer clause may be admitted."""
        return self._is_satisfiable([rule], (), self._open)

    def _is_satisfiable(self, first: Sequence[Rule], others: Sequence[Rule], *also: int) -> bool:
        numberings = (
            [given for clause in clauses for given in clause]
            for order in permutations(others)
            if list(order) == sorted(order, key=lambda rule: rule.head.callee != 0)
            for clauses in product(*(_numberings(*each) for each in enumerate([*first, *order])))
        )
        for literals in islice(numberings, _MOST_NUMBERINGS):
            self._problem.spend(2_000 + 2 * len(self._switches))
            result = self._solve([*(self._switches[given] for given in literals), *also])
            if result.satisfiable:
                return True
            if result.unknown:
                self._problem.gaps[_UNJUDGED] = None
        if next(numberings, None):
            self._problem.gaps[_UNJUDGED] = None
        return False

    def _solve(
        self, switches: Sequence[int], on_last: Callable[[clingo.Model], None] | None = None
    ) -> clingo.SolveResult:
        for switch in switches:
            self._control.assign_external(switch, True)
        result = self._control.solve(on_last=on_last)
        for switch in switches:
            self._control.assign_external(switch, False)
        return result

    def _possible_patterns(self) -> set[tuple[int, str, tuple[int, ...]]] | None:
        """Find the brave consequences, the literals that some admitted program has, unless that is hard."""
        settings = self._control.configuration.solve
        assert isinstance(settings, clingo.Configuration)
        found: list[clingo.Symbol] = []
        settings.enum_mode, settings.models = "brave", "0"
        result = self._solve([self._open], lambda model: found.extend(model.symbols(shown=True)))
        settings.enum_mode, settings.models = "auto", "1"
        literals = (atom.arguments for atom in found if atom.match("body_literal", 4))
        patterns = {
            (slot.number, str(name), self._pattern(_numbers(args))) for slot, name, _, args in literals
        }
        return patterns if result.exhausted else None

    def _pattern(self, args: Sequence[int]) -> tuple[int, ...]:
        """Keep of some arguments what no numbering changes: the variables of the target's head."""
        return tuple(each if each < len(self._problem.head.types) else NEW for each in args)


def _numberings(slot: int, rule: Rule) -> Iterator[list[Given]]:
    """Yield a clause's literals under each numbering of the variables that are not the head's."""
    head = tuple(range(len(rule.head.types)))
    body = [literal for literal in rule.body if literal.symbol.name]
    others = range(len(head), 1 + max((max(literal.args) for literal in body), default=0))
    for order in permutations(others):
        new = (*head, *order)
        yield [
            (slot, "head", _name(rule.head), head),
            *((slot, "body", _name(each.symbol), tuple(new[v] for v in each.args)) for each in body),
        ]


def _vocabulary(bias: str) -> str:
    """Return the vocabulary, without the sizes unless a bias speaks of them: they are costly to ground."""
    lines = (files(__package__) / "vocabulary.lp").read_text("utf-8").splitlines()
    has_sizes = re.search(r"\b(body_)?size\b", bias)
    return "\n" + "\n".join(line for line in lines if has_sizes or "body_size" not in line)


def _facts(problem: Problem, learned: Sequence[Symbol], slots: int) -> Iterator[str]:
    """Yield the facts that the vocabulary rests on: the tuples of variables, and the possible literals."""
    variables = range(problem.max_vars)
    yield f"var(0..{variables[-1]}). ilp_slot(0..{slots - 1}). ilp_length(0..{problem.max_body})."
    yield f"ilp_size(1..{slots * (problem.max_body + 1)})."
    symbols = [each for each in [*problem.symbols, *learned] if each.name]
    for arity in {len(each.types) for each in symbols}:
        places = _tuple(f"X{place}" for place in range(arity))
        apart = "".join(f", X{later} != X{place}" for later in range(arity) for place in range(later))
        yield f"vars({arity},{places}) :- {', '.join(f'var(X{place})' for place in range(arity))}{apart}."
        yield f"head_vars({arity},{_tuple(range(arity))})."
        for place in range(arity):
            yield f"var_pos(X{place},{places},{place}) :- vars({arity},{places})."
            yield f"type_pos({places},{place},X{place}) :- type(_,{places})."
            yield f"direction_(P,{place},X{place}) :- direction(P,{places})."
    for symbol in learned:
        yield f"ilp_learned({_name(symbol)},{len(symbol.types)})."
    for name, arity in dict.fromkeys((_name(each), len(each.types)) for each in symbols):
        yield f"ilp_literal({name},{arity},Vars) :- vars({arity},Vars)."


def _name(symbol: Symbol) -> str:
    if symbol.is_learned and symbol.callee != 0:
        return _INVENTED
    is_plain = re.fullmatch(r"[a-z][A-Za-z0-9_]*", symbol.name) and symbol.name != "not"
    return symbol.name if is_plain else str(clingo.String(symbol.name))


def _tuple(items: Iterable[object]) -> str:
    return f"({''.join(f'{item},' for item in items)})"


def _numbers(variables: clingo.Symbol) -> tuple[int, ...]:
    return tuple(each.number for each in variables.arguments)
