"""An outline as a tree that folds, and as steps from node to node."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import PurePath

from ilp.show.accounts import Grid, Listing, Mark, Row
from ilp.show.outline import Line
from ilp.show.report.page import Block, Entry, Link, Sentence, Tree, Twig

type Places = Sequence[tuple[int, int, Line]]  # what `Outline.folded` gives

_WIDTH = 300  # of a line in a tree
_MARKS = {
    **dict.fromkeys(["success", "fact"], Mark.CHOSEN),
    **dict.fromkeys(["failure", "error", "cut", "head", "body"], Mark.BARRED),
}


def tree_of(places: Places, *, linked: bool = False, chains: bool = False) -> Tree:
    """Return a tree, perhaps `linked` to its `node_entries`, or with `chains` of only children flat."""
    children = Counter(parent for _, parent, _ in places)
    depths, only, twigs = {-1: -1}, set[int](), []
    for number, parent, line in places:
        is_only = chains and parent >= 0 and children[parent] == 1
        follows = is_only and parent in only
        depth = depths[parent] + (not follows)
        label = Link("↳ " * follows + _clipped(line.label), node_id(number, line) if linked else "")
        twigs.append(Twig(depth, label, line.kind, "as above" if number in depths else _clipped(_note(line))))
        depths.setdefault(number, depth)
        only.update([number] * is_only)
    return Tree(twigs)


def node_id(number: int, line: Line) -> str:
    """Return the id of a node's entry among `node_entries`."""
    return "" if line.hidden else f"step-{number + 1}"


def node_entries(places: Places, below: str) -> list[Entry]:
    """Return an entry for each node, in Prolog's order; `below` is what its children are called."""
    children: dict[int, list[tuple[int, Line]]] = defaultdict(list)
    lines: dict[int, tuple[int, Line]] = {}
    for number, parent, line in places:
        children[parent].append((number, line))
        lines.setdefault(number, (parent, line))
    fruitful: set[int] = set()
    for number, (parent, line) in reversed(lines.items()):
        if line.kind == "success" or number in fruitful:
            fruitful |= {number, parent}

    def label(number: int, line: Line) -> str:
        """A clause that "stops at" names the goal below it."""
        return " ".join([line.label, *(each.label for _, each in children[number] if line.kind == "body")])

    def link(number: int, line: Line) -> Link:
        return Link(_clipped(label(number, line)), node_id(number, line))

    def row(number: int, line: Line) -> Row:
        if line.kind == "inner":
            result = "leads to an answer" if number in fruitful else "no answer is found below it"
            return Row(
                (link(number, line), _note(line), result), Mark.CHOSEN if number in fruitful else Mark.PLAIN
            )
        return Row((link(number, line), _note(line), ""), _MARKS.get(line.kind, Mark.PLAIN))

    def entry(number: int, parent: int, line: Line) -> Entry:
        blocks: list[Block] = [Listing(label(number, line), is_prolog=True), _note(line)]
        if (clause := line.data.get("clause")) and line.kind != "fact" and clause not in line.note:
            blocks.append(Listing(clause, is_prolog=True))
        blocks.append(Grid((below, "how", ""), [row(*each) for each in children[number]]))
        if parent >= 0:
            blocks.append(Sentence(["Above it: ", link(parent, lines[parent][1])], Mark.MINOR))
        title, mark = f"{number + 1}. {label(number, line)}", _MARKS.get(line.kind, Mark.PLAIN)
        return Entry(node_id(number, line), f"Step {number + 1}", title, blocks, mark)

    return [entry(number, parent, line) for number, (parent, line) in lines.items() if not line.hidden]


def _note(line: Line) -> str:
    """Return a line's note without any folder, since a page is passed on to others."""
    if file := line.data.get("file"):
        return line.note.replace(" ".join(file.splitlines()), PurePath(file).name, 1)
    return line.note.removeprefix("asserted  ")


def _clipped(text: str) -> str:
    return text if len(text) <= _WIDTH else f"{text[:_WIDTH]}…"
