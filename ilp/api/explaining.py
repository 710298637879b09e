"""What `KnowledgeBase.explain` returns: proofs, a why-not report or an SLD tree, in any form."""

from functools import cached_property
from typing import Any

lazy import networkx as nx

from ilp.api.values import to_python
from ilp.display import Displayed
from ilp.engine.engine import Engine
from ilp.engine.limits import Limits
from ilp.errors import IlpError
from ilp.logic.substitution import substitute
from ilp.logic.terms import Term, Var, variables
from ilp.proof import sld, why_not
from ilp.proof.interpreter import DEFAULT_LIMITS
from ilp.proof.proofs import Proof
from ilp.proof.prover import prove
from ilp.show.goals import GoalWriter
from ilp.show.outline import MAX_LINES, Outline
from ilp.show.proofs import proof_outline, sld_outline, why_not_outline
from ilp.syntax.operators import Operators
lazy from ilp.show.pictures import Picture, proofs

Tree = Proof | why_not.Failure | sld.SldTree
_KINDS = {Proof: "proof", why_not.Failure: "why-not", sld.SldTree: "sld"}


class Explanation(Displayed):
    """Why a goal holds or fails. It is true if the goal has an answer; `trees` has the plain data."""

    def __init__(
        self, goal: Term, trees: list[Tree], bindings: list[dict[Var, Term]], operators: Operators
    ) -> None:
        self.goal = goal
        self.trees = trees  # a proof for each answer, or one failure, or one SLD tree
        self._values = bindings
        named = [variable for variable in variables(goal) if not variable.name.startswith("_")]
        self._bindings = [
            [(name, each[name]) for name in named if each.get(name, name) != name] for each in bindings
        ]
        self.writer = GoalWriter(operators.copy())

    @property
    def tree(self) -> Tree:
        """The first proof, the failure or the SLD tree."""
        return self.trees[0]

    @property
    def answers(self) -> list[dict[str, Any]]:
        """The answers that are explained, with Python's values."""
        return [{name.name: to_python(value) for name, value in each} for each in self._bindings]

    @property
    def answer_texts(self) -> list[str]:
        """The answers as Prolog shows them."""
        return [self.writer.bindings(each) or "true" for each in self._bindings]

    @property
    def instances(self) -> list[Term]:
        """The goal as each answer binds it."""
        return [substitute(self.goal, each) for each in self._values]

    @property
    def kind(self) -> str:
        """`proof`, `why-not` or `sld`."""
        return _KINDS[type(self.tree)]

    def __bool__(self) -> bool:
        return bool(self._bindings)

    def __str__(self) -> str:
        return self.text()

    __repr__ = __str__

    def text(self, lines: int | None = MAX_LINES, *, plain: bool = False, answers: bool = True) -> str:
        """Draw each tree under its answer, in about so many lines or else in full; `plain` is ASCII."""
        if isinstance(self.tree, sld.SldTree):
            stopped = f"\n\nThe tree is not whole: {self.tree.stopped}." * bool(self.tree.stopped)
            return self.outline.text(lines, plain=plain) + stopped
        if not self:
            return "false\n\n" * answers + self.outline.text(lines, plain=plain)
        parts = []
        for bindings, proof in zip(self._bindings, self.trees, strict=True):
            assert isinstance(proof, Proof)
            parts += [self.writer.bindings(bindings) or "true"] * answers
            parts.append(proof_outline([proof], self.writer).text(lines, plain=plain))
        return "\n\n".join(parts)

    def graph(self) -> nx.DiGraph[int]:
        """Return the tree as a graph from each goal to what it rests on; node 0 is the root."""
        return self.outline.graph()

    def to_dot(self, lines: int | None = MAX_LINES) -> str:
        """Return the tree for Graphviz, folded as `text` folds it."""
        return self._pictures(lines)[0].dot()

    def to_json(self) -> dict[str, Any]:
        """Return the answers and every node, as data that `json.dumps` takes."""
        write = self.writer.goal
        return {
            "kind": self.kind,
            "goal": write(self.goal),
            "proved": bool(self),
            "answers": [{name.name: write(value) for name, value in each} for each in self._bindings],
            "roots": [number for number, parent, _ in self.outline.places if parent < 0],
            "nodes": self.outline.json(),
            "stopped": (self.tree.stopped or None) if isinstance(self.tree, sld.SldTree) else None,
        }

    def _pictures(self, most: int | None) -> list[Picture]:
        goal = self.writer.goal(self.goal)
        if isinstance(self.tree, sld.SldTree):
            return [proofs.sld_picture(goal, self.outline, self.tree.stopped, most)]
        if isinstance(self.tree, why_not.Failure):
            return [proofs.why_not_picture(goal, self.outline, most)]
        return [proofs.proof_picture(goal, self.outline, map(self.writer.bindings, self._bindings), most)]

    @cached_property
    def outline(self) -> Outline[Any]:
        """The trees as labelled lines, from which every other form is made."""
        if isinstance(self.tree, sld.SldTree):
            return sld_outline(self.tree, self.writer)
        if isinstance(self.tree, why_not.Failure):
            return why_not_outline(self.tree, self.writer)
        return proof_outline([tree for tree in self.trees if isinstance(tree, Proof)], self.writer)


def explain(
    engine: Engine,
    goal: Term,
    limits: Limits,
    *,
    search: bool = False,
    limit: int = 1,
    depth: int | None = None,
    size: int | None = None,
) -> Explanation:
    """Explain a goal's first `limit` answers or its failure, or else its whole `search`."""
    for name, bound in (("limit", limit), ("depth", depth), ("size", size)):
        if bound is not None and not (isinstance(bound, int) and bound > 0):
            raise IlpError(f"{name} must be a positive whole number, not {bound!r}")
    operators = engine.syntax.operators
    limits = bounded(limits)
    if search:
        tree = sld.sld_tree(engine, goal, depth or sld.MAX_DEPTH, size or sld.MAX_NODES, limits)
        return Explanation(goal, [tree], tree.answers, operators)
    if solutions := prove(engine, goal, limit, limits):
        return Explanation(
            goal, [each.proof for each in solutions], [each.bindings for each in solutions], operators
        )
    failure = why_not.why_not(engine, goal, depth or why_not.MAX_DEPTH, limits)
    return Explanation(goal, [failure], [], operators)


def bounded(limits: Limits) -> Limits:
    """Give a search the default time, unless it has a limit of its own."""
    return limits if limits.seconds or limits.inferences else limits._replace(seconds=DEFAULT_LIMITS.seconds)
