"""Pieces of HTML for a notebook's output. They take the page's colours, and their text stays text."""

from base64 import b64encode
from collections.abc import Iterable, Sequence

from ilp.show.hypertext import clipped, escape, highlighted

MOST_LINES = 2000  # a notebook keeps all its outputs in one file
LONGEST = 10_000  # characters, of a line or a cell

_SMALLEST = 0.55  # the scale to which a wide picture shrinks, before it scrolls
_QUIET = 'style="opacity:.75"'
_CODE = "font-family:var(--jp-code-font-family,monospace)"
_SCROLLING = "max-height:40em;overflow:auto"
_CELL = "padding:.2em .8em;border-bottom:1px solid #8884;white-space:pre-wrap;vertical-align:top"


def output(*parts: str) -> str:
    """Join the parts of one output; the classes keep MathJax from reading `$` as mathematics."""
    spaced = "".join(f'<div style="margin:.4em 0">{part}</div>' for part in parts if part)
    return f'<div class="ilp tex2jax_ignore mathjax_ignore">{spaced}</div>'


def note(text: str) -> str:
    """Return a remark in a quieter colour."""
    return f"<span {_QUIET}>{escape(text)}</span>" if text else ""


def folded(title: str, markup: str) -> str:
    """Hide some markup until its title is clicked."""
    summary = f'<summary style="cursor:pointer;display:list-item">{note(title)}</summary>'
    return f"<details>{summary}{markup}</details>"


def scrolling(markup: str) -> str:
    """Keep large markup within the cell."""
    return f'<div style="{_SCROLLING}">{markup}</div>'


def image(svg: str, title: str) -> str:
    """Show a picture as an image, since Jupyter strips inline SVG from a notebook that it does not trust."""
    source = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
    least = _SMALLEST * float(svg.partition(' width="')[2].partition('"')[0])
    style = f"max-width:100%;min-width:{least:.0f}px;margin:0"
    return scrolling(f'<img src="{source}" alt="{escape(title)}" style="{style}">')


def preformatted(text: str) -> str:
    """Show text whose columns are aligned."""
    return _pre(escape(shortened(text))) if text else ""


def program(text: str) -> str:
    """Show Prolog text with its comments quieter than its clauses."""
    return _pre(highlighted(shortened(text), {"remark": _QUIET}))


def table(heading: Sequence[str], rows: Iterable[Sequence[str]], *, numbers: bool = False) -> str:
    """Return a table of terms; or of `numbers`, whose columns after the first are aligned to the right."""

    def row(tag: str, cells: Sequence[str]) -> str:
        sides = ("right" if numbers and column else "left" for column in range(len(cells)))
        pairs = zip(sides, (escape(clipped(cell, LONGEST)) for cell in cells), strict=True)
        return "".join(f'<{tag} style="{_CELL};text-align:{side}">{cell}</{tag}>' for side, cell in pairs)

    body = "".join(f"<tr>{row('td', cells)}</tr>" for cells in rows)
    style = f"margin:0;border-collapse:collapse;table-layout:auto;color:inherit;font-size:inherit;{_CODE}"
    head = f"<thead><tr>{row('th', heading)}</tr></thead>"
    return scrolling(f'<table style="{style}">{head}<tbody>{body}</tbody></table>')


def _pre(markup: str) -> str:
    style = f"margin:0;white-space:pre;line-height:1.3;color:inherit;background:none;{_CODE};{_SCROLLING}"
    return f'<pre style="{style}">{markup}</pre>'


def shortened(text: str) -> str:
    """Keep the first lines of a long text, and the start of a long line."""
    lines = text.rstrip("\n").split("\n")
    kept, rest = [clipped(line, LONGEST) for line in lines[:MOST_LINES]], len(lines) - MOST_LINES
    return "\n".join(kept + [f"% ... and {rest:,} more lines, which print() shows"] * (rest > 0))
