"""Shapes on a surface, and the one writer of SVG. Texts are escaped here and nowhere else."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from html import escape
from typing import Literal, NamedTuple

from ilp.show.pictures.colours import COLOURS, Theme
from ilp.show.pictures.lettering import Font, is_predictable, visible

type Point = tuple[float, float]
Anchor = Literal["start", "middle", "end"]

_SANS = "'Helvetica Neue', Helvetica, 'Segoe UI', Arial, 'DejaVu Sans', sans-serif"
_MONO = "Menlo, Consolas, 'DejaVu Sans Mono', monospace"
_LONGEST_TIP = 2000


class _Shape(NamedTuple):
    tag: str
    attributes: Mapping[str, object]  # `fill` and `stroke` name colours
    content: str | Sequence[_Shape] = ""


class Canvas:
    """A drawing that grows to the right and downwards to hold what is put on it."""

    def __init__(self) -> None:
        self.width = self.height = 0.0
        self._shapes: list[_Shape] = []

    def reach(self, x: float, y: float) -> None:
        """Make room up to a point."""
        self.width, self.height = max(self.width, x), max(self.height, y)

    def rect(self, x: float, y: float, width: float, height: float, **style: object) -> None:
        """Draw a rectangle."""
        self._add("rect", "", x=x, y=y, width=width, height=height, **style)
        self.reach(x + width, y + height)

    def dot(self, x: float, y: float, radius: float, **style: object) -> None:
        """Draw a circle."""
        self._add("circle", "", cx=x, cy=y, r=radius, **style)
        self.reach(x + radius, y + radius)

    def path(self, steps: Sequence[str | Point], **style: object) -> None:
        """Draw a path, given as SVG's commands and their points."""
        words = (each if isinstance(each, str) else ",".join(map(_number, each)) for each in steps)
        self._add("path", "", d=" ".join(words), **{"fill": "none", **style})
        for each in steps:
            if not isinstance(each, str):
                self.reach(*each)

    def line(self, *points: Point, **style: object) -> None:
        """Join some points."""
        self.path(["M", *points], **style)

    def text(
        self, x: float, top: float, line: str, font: Font, fill: str = "ink", anchor: Anchor = "start"
    ) -> None:
        """Write a line that `Font.wrap` gave, or one of our own."""
        self._write(x, top + font.height / 2 + font.size * 0.35, line, font, fill, anchor)
        self.reach(x + font.width(line) * {"start": 1, "middle": 0.5, "end": 0}[anchor], top + font.height)

    def lines(
        self, x: float, top: float, lines: Sequence[str], font: Font, fill: str = "ink", at: Anchor = "start"
    ) -> float:
        """Write some lines, and return where they end."""
        for line in lines:
            self.text(x, top, line, font, fill, at)
            top += font.height
        return top

    def upright(self, x: float, bottom: float, line: str, font: Font, fill: str = "ink") -> None:
        """Write a line upwards from a point."""
        turn = f"translate({_number(x + font.size * 0.35)} {_number(bottom)}) rotate(-90)"
        self._write(0, 0, line, font, fill, "start", transform=turn)
        self.reach(x + font.height / 2, bottom)

    def paste(self, other: Canvas, x: float, y: float) -> None:
        """Put a drawing at a point."""
        self._shapes.append(
            _Shape("g", {"transform": f"translate({_number(x)} {_number(y)})"}, other._shapes)
        )
        self.reach(x + other.width, y + other.height)

    @contextmanager
    def group(self, role: str, tip: str = "") -> Iterator[None]:
        """Gather what is drawn meanwhile, with the text that shows when the pointer rests on it."""
        outer, lines = self._shapes, tip[:_LONGEST_TIP].split("\n")
        self._shapes = [_Shape("title", {}, "\n".join(map(visible, lines)))] if tip else []
        yield
        outer.append(_Shape("g", {"data-part": role}, self._shapes))
        self._shapes = outer

    def svg(self, title: str, theme: Theme) -> str:
        """Write the drawing. It has no ids, and its style sheet touches nothing else on a page."""
        used: set[tuple[str, str]] = set()
        paper = _Shape("rect", {"width": "100%", "height": "100%", "rx": 8, "fill": "paper"})
        body = "\n".join(_written(each, theme, used) for each in (paper, *self._shapes))
        width, height, name = round(self.width), round(self.height), escape(visible(title))
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" class="ilp-picture" role="img" aria-label="{name}"'
            f' width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="{_SANS}">\n'
            f"<style>.ilp-picture text{{white-space:pre}}{_following(used)}</style>\n{body}\n</svg>\n"
        )

    def _add(self, tag: str, content: str, /, **attributes: object) -> None:
        named = {name.replace("_", "-"): value for name, value in attributes.items() if value is not None}
        self._shapes.append(_Shape(tag, named, content))

    def _write(
        self, x: float, y: float, line: str, font: Font, fill: str, at: Anchor, **more: object
    ) -> None:
        if not is_predictable(line):
            more |= {"textLength": font.width(line), "lengthAdjust": "spacingAndGlyphs"}
        self._add(
            "text",
            visible(line),
            x=x,
            y=y,
            fill=fill,
            font_size=font.size,
            font_family=_MONO if font.mono else None,
            font_weight="bold" if font.bold else None,
            text_anchor=None if at == "start" else at,
            **more,
        )


def _written(shape: _Shape, theme: Theme, used: set[tuple[str, str]]) -> str:
    """Colours are plain attributes, which every program reads; a class lets a browser change them."""
    attributes = dict(shape.attributes)
    paints = [(use, name) for use in ("fill", "stroke") if (name := str(attributes.get(use))) in COLOURS]
    attributes |= {use: COLOURS[name][theme == "dark"] for use, name in paints}
    if paints and theme == "auto":
        attributes["class"] = " ".join(f"ilp-{use}-{name}" for use, name in paints)
        used.update(paints)
    start = shape.tag + "".join(
        f' {name}="{_number(value) if isinstance(value, float) else value}"'
        for name, value in attributes.items()
    )
    if isinstance(shape.content, str):
        content = escape(shape.content, quote=False)
    else:
        content = "\n".join(_written(each, theme, used) for each in shape.content)
    return f"<{start}>{content}</{shape.tag}>" if content else f"<{start}/>"


def _following(used: set[tuple[str, str]]) -> str:
    """Return the rules by which a picture follows its page's colour scheme, or alone the reader's."""
    rules = [
        f".ilp-{use}-{name}{{{use}:light-dark({','.join(COLOURS[name])})}}" for use, name in sorted(used)
    ]
    alone = ".ilp-picture:root{color-scheme:light dark}"
    return f"@supports (fill:light-dark(red,red)){{{alone}{''.join(rules)}}}" if rules else ""


def _number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")
