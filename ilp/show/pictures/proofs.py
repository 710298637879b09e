"""Pictures of proof trees, why-not reports, SLD trees, and the two proofs of explanation-based learning."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from ilp.show.outline import Line, Outline
from ilp.show.pictures.folding import folded_tree, plain_edge
from ilp.show.pictures.graph import Box, Edge, Graph
from ilp.show.pictures.picture import Picture

_PROOF = {"rule": "blue", "fact": "green", "table": "green", "negation": "purple", "failure": "red"}
_PROOF_KEYS = {"red": "fails", "blue": "by a rule", "green": "a fact", "purple": "by negation as failure"}
_UNTRIED = ("head", "cut", "unexplored")
_SLD = {"inner": "blue", "success": "green", "failure": "red", "error": "orange"}
_SLD_KEYS = {"blue": "goals to prove", "green": "an answer", "red": "a dead end", "grey": "never tried"}
_EBL = {"unfolded": "blue", "operational": "orange", "guard": "purple"}
_EBL_KEYS = {"blue": "unfolded", "orange": "operational: a goal of the rule", "purple": "a guard"}


def proof_picture(goal: str, outline: Outline[Any], answers: Iterable[str], most: int | None) -> Picture:
    """Draw the proofs of a goal, with each goal above those that it rests on."""
    graph = folded_tree(outline, most, _proof_box, plain_edge)
    caption, legend = ";  ".join(filter(None, answers)), _keys(_PROOF_KEYS, graph)
    return Picture.of("proof", f"Why {goal}", graph, caption=caption, legend=legend)


def why_not_picture(goal: str, outline: Outline[Any], most: int | None) -> Picture:
    """Draw a failure, with each goal above its clauses and each clause above the goal where it stopped."""
    graph = folded_tree(outline, most, _proof_box, _edge)
    return Picture.of("why-not", f"Why not {goal}", graph, legend=_keys(_PROOF_KEYS, graph))


def sld_picture(goal: str, outline: Outline[Any], stopped: str, most: int | None) -> Picture:
    """Draw a search, with the clause and the unifier on each branch."""
    graph = folded_tree(outline, most, _resolvent, lambda line: _edge(line)._replace(label=line.way))
    caption, legend = f"The tree is not whole: {stopped}." * bool(stopped), _keys(_SLD_KEYS, graph)
    return Picture.of("sld", f"SLD tree of {goal}", graph, caption=caption, legend=legend)


def ebl_picture(example: str, rule: str, outline: Outline[Any], most: int | None) -> Picture:
    """Draw the specific explanation beside the general one, whose frontier is the body of the rule."""
    graphs = [
        folded_tree(outline, most, partial(_step, form), plain_edge)._replace(
            heading=f"The {form} proof", frontier="operational frontier"
        )
        for form in ("specific", "general")
    ]
    legend = _keys(_EBL_KEYS, graphs[0])
    return Picture.of("ebl", f"Generalizing {example}", *graphs, caption=rule, legend=legend)


def _proof_box(line: Line) -> Box:
    return Box(line.label, line.brief, _PROOF.get(line.kind, "grey"), _tip(line), line.kind in _UNTRIED)


def _resolvent(line: Line) -> Box:
    label = line.label.removesuffix(f"[{line.brief}]").removeprefix("success: ").strip()
    label, note = (label, line.brief) if label else (line.brief, "")
    return Box(label, note, _SLD.get(line.kind, "grey"), _tip(line), line.kind in _UNTRIED)


def _step(form: str, line: Line) -> Box:
    return Box(line.data[form], "", _EBL[line.kind], _tip(line), on_frontier=line.kind != "unfolded")


def _tip(line: Line) -> str:
    return line.data.get("clause") or ""


def _edge(line: Line) -> Edge:
    return Edge(0, 0, dashed=line.kind in _UNTRIED, is_cut=line.kind == "cut")


def _keys(meanings: Mapping[str, str], graph: Graph) -> list[tuple[str, str]]:
    used = {box.colour for box in graph.boxes if not box.label.startswith("... ")}
    return [(colour, meaning) for colour, meaning in meanings.items() if colour in used]
