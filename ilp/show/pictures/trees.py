"""Pictures of decision trees: those of tables, and TILDE's."""

import math
from collections.abc import Callable, Sequence

from ilp.show.accounts import weight_text
from ilp.show.outline import Line, Outline
from ilp.show.pictures.colours import HUES, hue
from ilp.show.pictures.folding import folded_tree
from ilp.show.pictures.graph import Box, Edge, Graph
from ilp.show.pictures.picture import Picture
from ilp.show.traces import literals_text
lazy from ilp.learn.relational.tilde.settings import TreeStep
lazy from ilp.learn.trees.hypothesis import DecisionTree, TreeNode


def tree_picture(tree: DecisionTree, most: int | None) -> Picture:
    """Draw a tree; each box has a bar of its classes, and each branch is as thick as its rows are many."""
    nodes, target = list(tree.nodes()), tree.target
    parts = _parts(tree)

    def box(number: int) -> Box:
        node, verdict = nodes[number], dict(zip(target.values, tree.verdicts[number].tolist(), strict=False))
        shares = [(hue(label), share) for label, share in enumerate(verdict.values()) if share]
        if isinstance(node.prediction, str):
            label, colour = node.prediction, hue(target.codes[node.prediction])
            gist = f"{verdict[label]:.0%} {label}"
        else:
            label, colour = f"{node.prediction:.6g}", "blue"
            gist = f"mean {label}"
        tip = ", ".join(f"{share:.0%} {name}" for name, share in verdict.items() if share) or gist
        if node.attribute is None:
            return Box(label, _rows(node), colour, tip, shares=shares)
        return Box(node.attribute, _rows(node), tip=tip, shares=shares, gist=gist)

    def edge(number: int) -> Edge:
        test = nodes[number].condition.replace(f"{nodes[nodes[number].parent].attribute} ", "", 1)
        return Edge(0, 0, [test.removeprefix("= ")], share=parts[number])

    graph = _folded([each.parent for each in nodes], parts, most, box, edge)
    title = f"{'Regression' if target.is_numeric else 'Decision'} tree for {target.name}"
    legend = [
        (hue(label), name) for label, name in enumerate(target.values) if len(target.values) <= len(HUES)
    ]
    return Picture.of("tree", title, graph, caption=_size(len(nodes), len(tree.leaves), graph), legend=legend)


def tilde_picture(tree: TreeStep, most: int | None) -> Picture:
    """Draw a first-order tree."""
    lines, trail, parents = tree.lines, [-1], []
    for number, line in enumerate(lines):
        parents.append(trail[line.depth])
        trail[line.depth + 1 :] = [number]
    labels = list(dict.fromkeys(each.literals[0] for each in lines if each.leaf))
    if set(labels) <= {"true", "false"}:
        labels = ["true", "false"]
    are_numbers = all(isinstance(each, int | float) for each in labels)
    colours = {label: hue(0 if are_numbers else number) for number, label in enumerate(labels)}

    def box(number: int) -> Box:
        text, examples = literals_text(lines[number].literals), lines[number].leaf
        return Box(text, examples, colours[lines[number].literals[0]]) if examples else Box(f"{text} ?")

    graph = _folded(parents, [1.0] * len(lines), most, box, lambda number: Edge(0, 0, [lines[number].branch]))
    caption = _size(len(lines), sum(bool(each.leaf) for each in lines), graph)
    return Picture.of("tree", f"First-order tree for {literals_text([tree.head])}", graph, caption=caption)


def _folded(
    parents: Sequence[int],
    weights: Sequence[float],
    most: int | None,
    box: Callable[[int], Box],
    edge: Callable[[int], Edge],
) -> Graph:
    """Open the heaviest nodes first."""
    numbers = list(range(len(parents)))
    children: list[list[int]] = [[] for _ in numbers]
    for number in numbers[1:]:
        children[parents[number]].append(number)
    outline = Outline(
        numbers[:1],
        children.__getitem__,
        lambda number, _: Line("", "node", data={"number": number}),
        weight=weights.__getitem__,
    )
    return folded_tree(
        outline, most, lambda line: box(line.data["number"]), lambda line: edge(line.data["number"])
    )


def _parts(tree: DecisionTree) -> list[float]:
    """Return each node's part of all rows. A saved tree knows these only if it shares out missing values."""
    if not math.isnan(total := tree.weights.item(0)):
        return [weight / total for weight in tree.weights.tolist()]
    parts = [float(tree.shares.all())] * len(tree.links)
    for node in range(1, len(parts)):
        parts[node] = parts[tree.links.item(node, 0)] * tree.shares.item(node)
    return parts


def _rows(node: TreeNode) -> str:
    if math.isnan(node.weight):
        return ""
    rows = f"{weight_text(node.weight)} row{'s' * (node.weight != 1)}"
    if node.attribute is not None:
        return rows
    if not node.counts:
        return f"{rows}, ± {math.sqrt(node.errors / node.weight):.3g}" if node.weight else rows
    return f"{rows}, {weight_text(node.errors)} wrong" if node.errors >= 0.005 else rows


def _size(nodes: int, leaves: int, graph: Graph) -> str:
    size = f"{nodes:,} nodes, of which {leaves:,} are leaves." if nodes > 1 else "One leaf."
    return size + " The rest of the tree is folded into the dashed boxes." * any(
        box.hidden or box.dashed for box in graph.boxes
    )
