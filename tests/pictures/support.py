"""Reads a picture back from its SVG, as a viewer would."""

import re
import unicodedata
from itertools import combinations
from typing import NamedTuple
from xml.etree import ElementTree

NAMES = [
    "<script>alert(1)</script>",
    '"]; evil [label="',
    "\\N \\l \\",
    "&lt; ]]> &",
    "a\x00b\x1b\r\nc\u202e\ufffe",
    "漢字のとても長い名前" * 4,
    "W" * 5000,
    "مرحبا 😀 e\u0301",
    "Жёлтый ЩИТ",
]


class Rect(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def overlaps(self, other, slack=0.05):
        across = min(self.right, other.right) - max(self.left, other.left)
        return across > slack and min(self.bottom, other.bottom) - max(self.top, other.top) > slack

    def holds(self, other, slack=0.05):
        return all(
            a <= b + slack for a, b in zip((*self[:2], *other[2:]), (*other[:2], *self[2:]), strict=True)
        )


class Part(NamedTuple):
    role: str
    tip: str
    rects: list  # each with its fill
    texts: list  # each with its rectangle


class Seen:
    def __init__(self, picture):
        self.root = ElementTree.fromstring(picture.svg("light").encode())
        self.page = Rect(0, 0, float(self.root.get("width")), float(self.root.get("height")))
        self.parts, self.paths = [Part("page", "", [], [])], []
        self._walk(self.root, 0, 0, self.parts[0])
        self.texts = [text for part in self.parts for text, _ in part.texts]

    def of(self, role):
        return [part for part in self.parts if part.role == role]

    def check(self):
        """Nothing overlaps, leaves its box or leaves the page, and no edge runs through a box."""
        frames = [part.rects[0][0] for part in self.of("box") + self.of("label")]
        texts = [(text, rect) for part in self.parts for text, rect in part.texts]
        assert not [pair for pair in combinations(frames, 2) if pair[0].overlaps(pair[1])]
        assert not [(a, b) for (a, one), (b, other) in combinations(texts, 2) if one.overlaps(other)]
        assert all(self.page.holds(each, 0.6) for each in frames + [rect for _, rect in texts])
        for part in self.of("box") + self.of("label"):
            assert all(part.rects[0][0].holds(rect) for _, rect in part.texts)
        boxes = [part.rects[0][0] for part in self.of("box")]
        for x, y in (point for path in self.paths for point in path):
            assert not any(a + 0.1 < x < c - 0.1 and b + 0.1 < y < d - 0.1 for a, b, c, d in boxes)
        return self

    def _walk(self, element, x, y, part):
        tag, get = element.tag.rpartition("}")[2], element.get
        assert tag in ("svg", "style", "g", "title", "rect", "circle", "path", "text")
        if moved := re.match(r"translate\((\S+) (\S+)\)", get("transform", "")):
            x, y = x + float(moved[1]), y + float(moved[2])
        if get("data-part"):
            self.parts.append(part := Part(get("data-part"), element.findtext("{*}title", ""), [], []))
        if tag == "rect" and get("x"):
            left, top = x + float(get("x")), y + float(get("y"))
            part.rects.append(
                (Rect(left, top, left + float(get("width")), top + float(get("height"))), get("fill"))
            )
        if tag == "text" and element.text:
            part.texts.append((element.text, _extent(element, x + float(get("x")), y + float(get("y")))))
        if tag == "path" and "C" in get("d"):
            self.paths.append([(x + a, y + b) for a, b in _along(get("d"))])
        for child in element:
            self._walk(child, x, y, part)


def _extent(element, x, y):
    """Common monospaced fonts are 0.602 em wide; an average letter of the others is over 0.4."""
    size, narrow = float(element.get("font-size")), 0.602 if element.get("font-family") else 0.3
    ems = sum(narrow for each in element.text if unicodedata.category(each) not in ("Mn", "Me"))
    width = float(element.get("textLength", ems * size))
    if "rotate" in element.get("transform", ""):
        return Rect(x - 0.8 * size, y - width, x + 0.2 * size, y)
    left = x - width * {"start": 0, "middle": 0.5, "end": 1}[element.get("text-anchor", "start")]
    return Rect(left, y - 0.8 * size, left + width, y + 0.2 * size)


def _along(path):
    here = None
    for command, words in re.findall(r"([MLC]) ([^MLC]+)", path):
        points = [complex(*map(float, word.split(","))) for word in words.split()]
        for step in range(1, 9) if command != "M" else ():
            controls = [here, *points]
            while len(controls) > 1:
                controls = [a + (b - a) * step / 8 for a, b in zip(controls, controls[1:], strict=False)]  # noqa: RUF007
            yield controls[0].real, controls[0].imag
        here = points[-1]
