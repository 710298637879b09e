"""Any graph with any names is drawn without overlaps, and its names stay text."""

import json
import re
import shutil
import subprocess
from html import unescape
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ilp
from ilp.show.pictures.colours import COLOURS
from ilp.show.pictures.graph import Box, Edge, Graph
from ilp.show.pictures.lettering import CODE, PLAIN, visible
from ilp.show.pictures.tree_layout import tidy
from tests.pictures.support import NAMES, Seen

quick = settings(max_examples=40, deadline=None, derandomize=True)
texts = st.sampled_from(["", "p(X)", "parent(tom, bob), male(tom)", *NAMES]) | st.text(max_size=20)
boxes = st.builds(Box, texts, texts, hidden=st.integers(0, 1), dashed=st.booleans())


@st.composite
def forests(draw, most=20):
    trail, parents = [-1], []
    for number in range(draw(st.integers(1, most))):
        del trail[draw(st.integers(1, len(trail))) :]
        parents.append(trail[-1])
        trail.append(number)
    return parents


def named():
    edges = [Edge(0, number, [name]) for number, name in enumerate(NAMES, 1)]
    graph = Graph([Box("root"), *(Box(name, name, table=[[name], [name]]) for name in NAMES)], edges)
    return ilp.Picture.of(
        "tree", " ".join(NAMES), graph, caption=NAMES[1], legend=[("red", each) for each in NAMES]
    )


@quick
@given(forests(), st.data())
def test_a_tree_has_no_overlaps(parents, data):
    edges = [Edge(parent, child, [data.draw(texts)]) for child, parent in enumerate(parents) if parent >= 0]
    graph = Graph([data.draw(boxes) for _ in parents], edges)
    seen = Seen(ilp.Picture.of("tree", data.draw(texts), graph)).check()
    assert (len(seen.of("box")), len(seen.paths)) == (len(parents), len(edges))


@quick
@given(forests(12), st.data())
def test_a_frontier_is_one_column_in_the_order_of_the_leaves(parents, data):
    marked = [number not in parents and data.draw(st.booleans()) for number in range(len(parents))]
    edges = [Edge(parent, child) for child, parent in enumerate(parents) if parent >= 0]
    graph = Graph([Box(data.draw(texts), on_frontier=each) for each in marked], edges, frontier="frontier")
    seen = Seen(ilp.Picture.of("ebl", "", graph)).check()
    column = [part.rects[0][0] for part, each in zip(seen.of("box"), marked, strict=True) if each]
    assert len({each.left for each in column}) <= 1 and column == sorted(column)


@quick
@given(st.lists(st.integers(0, 4), min_size=1, max_size=14), st.data())
def test_a_layered_graph_has_no_overlaps(levels, data):
    pairs = [(a, b) for a, one in enumerate(levels) for b, other in enumerate(levels) if one < other]
    edges = [Edge(*pair) for pair in pairs if data.draw(st.booleans())]
    graph = Graph([data.draw(boxes) for _ in levels], edges, levels=levels)
    assert len(Seen(ilp.Picture.of("network", "", graph)).check().paths) == len(edges)


@settings(quick, max_examples=150)
@given(forests(40), st.data())
def test_a_tidy_tree_keeps_its_order_and_centres_each_parent(parents, data):
    breadths = [data.draw(st.integers(1, 9)) for _ in parents]
    centres, depths, last = tidy(parents, breadths), {-1: 0}, {}
    for node, parent in enumerate(parents):
        depths[node] = depths[parent] + 1
        assert centres[node] - breadths[node] / 2 >= last.get(depths[node], -1e9) - 1e-9
        last[depths[node]] = centres[node] + breadths[node] / 2
        if below := [centres[child] for child, each in enumerate(parents) if each == node]:
            assert centres[node] == pytest.approx((below[0] + below[-1]) / 2)


@settings(quick, max_examples=150)
@given(texts | st.text("ab (),", max_size=120), st.integers(30, 300), st.sampled_from([CODE, PLAIN]))
def test_wrapping_loses_only_spaces_or_says_so(text, room, font):
    lines = font.wrap(text, room, 4)
    assert len(lines) <= 4 and all(font.width(line) <= room + 1e-6 for line in lines)
    kept, whole = "".join(lines).replace(" ", ""), visible(text).replace(" ", "")
    assert kept == whole or (kept.endswith("…") and whole.startswith(kept[:-1]))


def test_names_stay_text_in_svg():
    seen = Seen(named()).check()
    assert set(NAMES[:4]) <= set(seen.texts) and r"a\x00b\x1b\r\nc\u202e\ufffe" in seen.texts
    assert NAMES[5] in [part.tip for part in seen.of("label")]
    for theme in ("auto", "dark"):
        elements = list(ElementTree.fromstring(named().svg(theme).encode()).iter())
        assert [each.tag for each in elements] == [each.tag for each in seen.root.iter()]
        assert not any(name in ("id", "href") or name.startswith("on") for e in elements for name in e.attrib)


@pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")
def test_names_stay_text_in_graphviz():
    done = subprocess.run(["dot", "-Tjson"], input=named().dot().encode(), capture_output=True, check=True)
    graph = json.loads(done.stdout)
    assert (len(graph["objects"]), len(graph["edges"])) == (len(NAMES) + 1, len(NAMES))
    for name, node in zip(NAMES[:6], graph["objects"][1:], strict=False):
        assert "".join(each["text"] for each in node["_ldraw_"] if "text" in each) == visible(name) * 4


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_in_a_browser_texts_fit_and_colours_follow_the_page(tmp_path):
    script = """<script>
        const spills = [...document.querySelectorAll("text")].filter(text => {
            const frame = text.closest("[data-part]")?.querySelector("rect") ?? text.closest("svg");
            const [a, b] = [text, frame].map(each => each.getBoundingClientRect());
            return a.left < b.left - 1 || a.right > b.right + 1;
        }).map(text => text.textContent);
        const papers = [...document.querySelectorAll("svg > rect:first-of-type")].map(r => getComputedStyle(r).fill);
        document.body.textContent = JSON.stringify([spills, papers]);
    </script>"""
    cases = [("light", "auto"), ("dark", "auto"), ("dark", "light"), ("light", "dark")]
    body = "".join(f'<div style="color-scheme:{page}">{named().svg(theme)}</div>' for page, theme in cases)
    (page := tmp_path / "page.html").write_text(f"<meta charset=utf-8><body>{body}{script}", encoding="utf-8")
    flags = ["--headless", "--no-sandbox", f"--user-data-dir={tmp_path}", "--dump-dom"]
    done = subprocess.run(["chromium", *flags, page.as_uri()], capture_output=True, check=True, timeout=120)
    spills, papers = json.loads(unescape(re.search(r"<body>(.*)</body>", done.stdout.decode(), re.S)[1]))
    white, black = "rgb(255, 255, 255)", "rgb(20, 23, 28)"
    assert (spills, papers) == ([], [white, black, white, black])


@pytest.mark.parametrize("side", [0, 1])
def test_writing_has_the_contrast_that_wcag_asks_for(side):
    def luminance(name):
        parts = [each / 255 for each in bytes.fromhex(COLOURS[name][side][1:])]
        linear = [each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in parts]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    for ground in (name for name in COLOURS if name == "paper" or name.endswith("-soft")):
        for ink in ("ink", "muted"):
            assert max(luminance(ink) / luminance(ground), luminance(ground) / luminance(ink)) >= 4.5


def test_a_file_is_written_by_its_suffix(tmp_path):
    picture = named()
    picture.save(tmp_path / "a.SVG")
    picture.save(tmp_path / "a.gv")
    assert (tmp_path / "a.SVG").read_text("utf-8") == picture.svg() == picture._repr_svg_()
    assert (tmp_path / "a.gv").read_text("utf-8") == picture.dot() + "\n"
    with pytest.raises(ilp.IlpError, match=r"must end in \.svg"):
        picture.save(tmp_path / "a.png")
    with pytest.raises(ilp.IlpError, match="theme must be"):
        picture.save(tmp_path / "b.svg", "blue")
    assert sorted(each.name for each in tmp_path.iterdir()) == ["a.SVG", "a.gv"]
