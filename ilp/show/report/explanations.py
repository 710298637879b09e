"""The report of a proof, a why-not or an SLD tree."""

from collections.abc import Sequence
from typing import Any

from ilp.show.accounts import Grid, Mark, Row
from ilp.show.outline import MAX_LINES, Outline
from ilp.show.report.outlines import node_entries, node_id, tree_of
from ilp.show.report.page import Block, Link, Page, Section, Sentence, left_out, note
lazy from ilp.show.pictures import Picture

# For each kind of explanation: what it is, and what the children of its nodes are.
_KINDS = {
    "proof": ("Why it holds", "it rests on"),
    "why-not": ("Why it fails", "tried"),
    "sld": ("Prolog's whole search for its answers", "branch"),
}


def explanation_page(
    goal: str,
    kind: str,
    answers: Sequence[str],
    outline: Outline[Any],
    stopped: str,
    pictures: Sequence[Picture],
) -> Page:
    """Lay out an explanation; `stopped` says why a search tree is not whole."""
    (subtitle, below), places = _KINDS[kind], outline.folded(MAX_LINES)
    # An answer is the root of a proof, or a leaf of a search.
    ends = [each for each in places if (each[2].kind == "success" if kind == "sld" else each[1] < 0)]
    if kind == "sld":  # folding may have hidden any of them
        links = [
            Link(line.label.removeprefix("success: "), node_id(number, line)) for number, _, line in ends
        ]
    else:
        links = [Link(text, node_id(end[0], end[2])) for text, end in zip(answers, ends, strict=False)]
    remarks: list[Block] = [note(f"The tree is not whole: {stopped}.")] if stopped else []
    result: list[Block] = [
        Sentence(["No answer was found." if stopped else "It has no answer."], Mark.BARRED)
    ]
    if answers:
        rows = [Row((str(number), link)) for number, link in enumerate(links, 1)]
        result = [Grid(("", "answer"), rows), *left_out(len(rows), len(answers), "answers")]
    entries = node_entries(places, below)
    folded = left_out(len(entries), len(outline.nodes), "nodes", "those nearest the top")
    tree = tree_of(places, linked=True, chains=kind == "sld")
    return Page(
        goal,
        subtitle,
        [
            Section("Overview", [*result, *remarks, *pictures]),
            Section("Tree", [*remarks, *folded, tree]),
            Section("Steps", folded, entries),
        ],
    )
