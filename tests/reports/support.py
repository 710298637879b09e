"""Reads a report back with the standard library's parser, which knows nothing of how it was written."""

from html.parser import HTMLParser

import ilp

WEATHER, FAMILY = ilp.example("weather"), ilp.example("family")
NAMES = [
    "<script>",
    "</script><script>alert(1)</script>",
    '"];',
    "<img src=x onerror=alert(1)>",
    "a&amp;b <!--",
]
ROWS = {
    NAMES[0]: [NAMES[1], NAMES[2], NAMES[3]] * 4,
    NAMES[2]: [NAMES[4], NAMES[0]] * 6,
    NAMES[1]: [NAMES[3], NAMES[4], NAMES[4]] * 4,
}
SORTING = """
    perm([], []).
    perm(List, [Head|Tail]) :- select(Head, List, Rest), perm(Rest, Tail).
    sorted([_]) :- !.
    sorted([A, B|Rest]) :- A =< B, sorted([B|Rest]).
    slow_sort(List, Sorted) :- perm(List, Sorted), sorted(Sorted).
    count(0) :- !.
    count(N) :- M is N - 1, count(M).
"""
_VOID = ("meta", "link", "input")


class Element:
    def __init__(self, tag, attributes):
        self.tag, self.attributes, self.children = tag, dict(attributes), []

    @property
    def text(self):
        return "".join(each if isinstance(each, str) else each.text for each in self.children)

    def all(self, tag=None):
        found = []
        for child in self.children:
            if isinstance(child, Element):
                found += [child] * (tag in (None, child.tag)) + child.all(tag)
        return found

    def targets(self, prefix=""):
        links = (each.attributes["href"] for each in self.all("a"))
        return [link[1:] for link in links if link.startswith(f"#{prefix}")]

    def rows(self):
        return [[cell.text for cell in row.children] for row in self.all("tr")]


class Page(HTMLParser):
    """Checks that its tags nest, its ids are unique, its links lead somewhere, and it has just our script."""

    def __init__(self, text):
        super().__init__()
        self.root = Element("", ())
        self._open = [self.root]
        self.feed(text)
        assert self._open == [self.root]
        elements = self.root.all()
        named = [(each.attributes["id"], each) for each in elements if "id" in each.attributes]
        self.ids = dict(named)
        assert len(self.ids) == len(named) and set(self.root.targets()) <= set(self.ids)
        assert [each.tag for each in elements if each.tag in ("script", "img", "iframe")] == ["script"]
        assert not [name for each in elements for name in each.attributes if name.startswith(("on", "src"))]

    def __getitem__(self, name):
        return self.ids[name]

    def entries(self, section):
        return self[section].all("article")

    def handle_starttag(self, tag, attributes):
        self._open[-1].children.append(element := Element(tag, attributes))
        self._open += [element] * (tag not in _VOID)

    def handle_endtag(self, tag):
        assert self._open.pop().tag == tag

    def handle_data(self, data):
        self._open[-1].children.append(data)


def page_of(thing, **options):
    return Page(ilp.report(thing, **options))


def many_rules(count):
    """Return a model with a rule for each of so many values, which have long names."""
    values = [f"a_rather_long_value_that_has_no_space_in_it_{n}" for n in range(count)] * 2
    columns = {"x": values, "y": [f"class {n % count % 7}" for n in range(2 * count)]}
    return ilp.learn(columns, "id3", types={"x": "nominal"}, keep=["x"])
