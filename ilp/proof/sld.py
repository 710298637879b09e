"""SLD trees: all of Prolog's search for a goal, with the branches that fail and those that a cut removes."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum

from ilp.engine.engine import Engine
from ilp.engine.errors import BudgetExceeded, PrologError
from ilp.engine.limits import Limits
from ilp.engine.standard import indicators
from ilp.logic.terms import Struct, Term, Var, arguments, indicator, make_list, split_list, variables
from ilp.logic.unification import resolver
from ilp.proof.interpreter import DEFAULT_LIMITS, interpreter
from ilp.proof.theory import Source, Theory, has_cut
from ilp.syntax.term_writer import variable_name

MAX_DEPTH = 50
MAX_NODES = 1000
MAX_UNTRIED = 10  # clauses of one goal that have a branch of their own although they were never tried
_TEXTBOOK = indicators("member/2 append/3 select/3")  # library predicates whose clauses are worth seeing


class Status(StrEnum):
    """What became of a node."""

    INNER = "inner"
    SUCCESS = "success"
    FAILURE = "failure"
    ERROR = "error"
    CUT = "cut"  # never tried, because of a cut
    UNEXPLORED = "unexplored"  # beyond the bounds, or after an error


@dataclass(frozen=True, slots=True, eq=False)
class SldNode:
    """A resolvent, and the step that led to it. A branch that was never tried has only the step."""

    goals: tuple[Term, ...]
    status: Status
    source: Source | None = None  # the clause of the step,
    branch: int = 0  # or its side of `;`; neither for a built-in, or for all further answers
    unifier: tuple[tuple[Var, Term], ...] = ()
    answer: tuple[tuple[Var, Term], ...] = ()  # at a success
    children: tuple[SldNode, ...] = field(default=(), repr=False)

    def nodes(self) -> Iterator[SldNode]:
        """Yield the nodes in the order of the search."""
        pending = [self]
        while pending:
            yield (node := pending.pop())
            pending += reversed(node.children)


@dataclass(frozen=True, slots=True, eq=False)
class SldTree:
    """The tree of a goal; `stopped` says why it is not whole, and `error` what was raised and not caught."""

    root: SldNode
    stopped: str = ""
    error: PrologError | None = None

    @property
    def answers(self) -> list[dict[Var, Term]]:
        """The answers in the tree, from left to right."""
        return [dict(node.answer) for node in self.root.nodes() if node.status is Status.SUCCESS]


def sld_tree(
    engine: Engine, goal: Term, depth: int = MAX_DEPTH, size: int = MAX_NODES, limits: Limits = DEFAULT_LIMITS
) -> SldTree:
    """Search for all answers, down to `depth` steps and for `size` nodes at most."""
    with interpreter(engine, goal, limits) as run:
        run.also_follows = _TEXTBOOK
        asked = variables(goal)
        search = _Search(run.theory, asked, depth, size)
        error = None
        with run.query("proof_watchers:search", goal, make_list(asked), observer=search.observe) as query:
            try:
                query.advance()
            except BudgetExceeded as reason:
                search.abandon(Status.UNEXPLORED, str(reason))
            except PrologError as raised:
                error = raised
                search.abandon(Status.ERROR, search.stopped)
        return SldTree(search.tree(), search.stopped, error)


@dataclass(slots=True)
class _Node:
    """A node while the search goes on."""

    parent: _Node | None
    depth: int
    way: Term  # a clause's reference, the number of a branch, or 0
    goals: tuple[Term, ...]
    names: list[Var]  # of the variables that the meta-interpreter holds for it
    unifier: tuple[tuple[Var, Term], ...]
    answer: tuple[tuple[Var, Term], ...]
    untried: list[Term]
    status: Status | None = None
    rest: Status | None = None  # what became of the untried ways
    children: list[SldNode] = field(default_factory=list)


class _Search:
    """Observes the meta-interpreter, and names variables as textbooks do: with their clause's depth."""

    def __init__(self, theory: Theory, asked: list[Var], depth: int, size: int) -> None:
        self.theory = theory
        self.asked = asked
        self.depth = depth
        self.size = size
        self.nodes: list[_Node] = []
        self.stopped = ""
        self.fresh = 0

    def observe(self, event: Term) -> Term | None:
        """Take note of an event; a node's reply is its number, or none if it is not to be explored."""
        match event:
            case Struct("more", (int(number), more)):
                self.nodes[number].untried = [0] if more == "yes" else []
                return "noted"
            case Struct("node", (int(parent), *details, int(scope))):
                if len(self.nodes) >= self.size:
                    raise BudgetExceeded(f"the search was stopped at {self.size:,} nodes")
                node = self._add(self.nodes[parent] if parent >= 0 else None, *details)
                if node.goals and node.depth >= self.depth:
                    self._bound(node)
                    return None
                if node.goals and node.goals[0] == "!":
                    self._mark(node, self.nodes[scope].depth, Status.CUT)
                return len(self.nodes) - 1
        return None

    def _add(self, parent: _Node | None, *details: Term) -> _Node:
        inherited, step, answer, resolvent, held, ways = details
        way, own = arguments(step)
        depth = parent.depth + 1 if parent else 0
        values = [*split_list(inherited)[0], *split_list(own)[0]]
        names = [*(parent.names if parent else self.asked)]
        names += [Var(variable_name(number), depth) for number in range(len(values) - len(names))]
        renaming: dict[Var, Term] = {}
        for name, value in zip(names, values, strict=True):
            if isinstance(value, Var):
                renaming.setdefault(value, name)
        kept = [variable for variable in split_list(held)[0] if isinstance(variable, Var)]
        for variable in kept:
            if variable not in renaming:
                self.fresh += 1
                renaming[variable] = Var("_V", self.fresh)
        rename = resolver(renaming)
        node = _Node(
            parent,
            depth,
            way,
            tuple(self.theory.plain(goal) for goal in split_list(rename(resolvent))[0]),
            [name for name in map(rename, kept) if isinstance(name, Var)],
            _changes(names, [rename(value) for value in values]),
            _changes(self.asked, split_list(rename(answer))[0]),
            split_list(ways)[0],
        )
        self._take(node)
        return node

    def _take(self, node: _Node) -> None:
        if (parent := node.parent) and node.way and node.way in parent.untried:
            parent.untried.remove(node.way)
        elif parent and node.way == 2 and self.nodes[-1].goals:  # the recovery of a catch/3
            self.nodes[-1].status = Status.ERROR
        self.nodes.append(node)

    def _bound(self, node: _Node) -> None:
        """Leave a branch that goes too deep. What lies to its right is unknown if it may still cut."""
        node.status, node.untried = Status.UNEXPLORED, []
        self.stopped = f"branches were stopped at depth {self.depth:,}"
        if any(map(has_cut, node.goals)) or self._in_condition(node):
            raise BudgetExceeded(f"the search was stopped at depth {self.depth:,}, before a cut")

    def _in_condition(self, node: _Node) -> bool:
        """Tell whether the branch is in a soft if-then-else, whose else depends on it without a cut."""
        above = node.parent
        while above:
            first = above.goals[0]
            if (
                above.untried
                and indicator(first) == (";", 2)
                and indicator(arguments(first)[0]) == ("*->", 2)
            ):
                return True
            above = above.parent
        return False

    def _mark(self, node: _Node | None, depth: int, fate: Status) -> None:
        while node and node.depth >= depth:
            node.rest = node.rest or fate
            node = node.parent

    def abandon(self, status: Status, reason: str) -> None:
        """End the search at the newest node."""
        self.stopped = reason
        if self.nodes:
            last = self.nodes[-1]
            if last.goals:
                last.status, last.untried = status, []
            self._mark(last, 0, Status.UNEXPLORED)

    def tree(self) -> SldNode:
        """Freeze the nodes, children first."""
        frozen = SldNode((), Status.UNEXPLORED)
        for node in reversed(self.nodes):
            children = node.children[::-1]
            if node.rest:
                ways = node.untried if len(node.untried) <= MAX_UNTRIED else [*node.untried[:MAX_UNTRIED], 0]
                children += [SldNode((), node.rest, *self._step(way)) for way in ways]
            status = node.status or (
                Status.SUCCESS if not node.goals else Status.INNER if children else Status.FAILURE
            )
            answer = node.answer if status is Status.SUCCESS else ()
            frozen = SldNode(node.goals, status, *self._step(node.way), node.unifier, answer, tuple(children))
            if node.parent:
                node.parent.children.append(frozen)
        return frozen

    def _step(self, way: Term) -> tuple[Source | None, int]:
        return (None, way) if isinstance(way, int) else (self.theory.source(way), 0)


def _changes(names: list[Var], values: list[Term]) -> tuple[tuple[Var, Term], ...]:
    return tuple((name, value) for name, value in zip(names, values, strict=True) if value != name)
