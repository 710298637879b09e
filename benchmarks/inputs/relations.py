"""Relational tasks whose rule is known, and their text for each learner."""

from typing import NamedTuple


class Relation(NamedTuple):
    """A predicate's arguments as modes, such as `+train` or `-car`, and its tuples."""

    modes: tuple[str, ...]
    rows: list[tuple[str, ...]]

    @property
    def types(self):
        """The arguments' types."""
        return [mode[1:] for mode in self.modes]


class Task(NamedTuple):
    """Background relations, and the target's true and false tuples."""

    background: dict[str, Relation]
    target: str
    positives: Relation
    negatives: Relation

    def facts(self):
        """Return the background as Prolog."""
        return "".join(_facts(name, each.rows) for name, each in self.background.items())

    def examples(self):
        """Return `pos/1` and `neg/1` facts."""
        pairs = (("pos", self.positives), ("neg", self.negatives))
        return "".join(f"{sign}({atom(self.target, row)}).\n" for sign, each in pairs for row in each.rows)

    def modes(self):
        """Return mode declarations."""
        body = "".join(f":- modeb(*, {atom(name, each.modes)}).\n" for name, each in self.background.items())
        return f":- modeh(1, {atom(self.target, self.positives.modes)}).\n{body}"

    def prolog(self):
        """Return it in our own form."""
        return self.modes() + self.facts() + self.examples()

    def aleph(self):
        """Return it in Aleph's single-file form."""
        head = f"{self.target}/{len(self.positives.modes)}"
        links = [
            f":- determination({head}, {name}/{len(each.modes)}).\n" for name, each in self.background.items()
        ]
        sections = {
            "bg": self.facts(),
            "in_pos": _facts(self.target, self.positives.rows),
            "in_neg": _facts(self.target, self.negatives.rows),
        }
        start = ":- use_module(library(aleph)).\n:- aleph.\n:- aleph_set(i, 3).\n"
        parts = [f":- begin_{name}.\n{text}:- end_{name}.\n" for name, text in sections.items()]
        return "".join([start, self.modes(), *links, *parts])

    def popper(self):
        """Return Popper's three files, by name."""
        bias = []
        for name, each in {self.target: self.positives, **self.background}.items():
            directions = ["in" if mode[0] == "+" else "out" for mode in each.modes]
            comma = "," * (len(directions) == 1)
            bias += [
                f"{'head' if name == self.target else 'body'}_pred({name},{len(directions)}).\n",
                f"type({name},({','.join(each.types)}{comma})).\n",
                f"direction({name},({','.join(directions)}{comma})).\n",
            ]
        return {"bk.pl": self.facts(), "exs.pl": self.examples(), "bias.pl": "".join(bias)}

    def foil(self):
        """Return it as a `.d` file."""
        values = {}
        for each in (self.positives, self.negatives, *self.background.values()):
            for place, kind in enumerate(each.types):
                values.setdefault(kind, {}).update(dict.fromkeys(row[place] for row in each.rows))
        lines = [*(f"#{kind}: {', '.join(names)}." for kind, names in values.items()), ""]
        lines += [atom(self.target, self.positives.types), *map(",".join, self.positives.rows), ";"]
        lines += [*map(",".join, self.negatives.rows), "."]
        for name, each in self.background.items():
            lines += [f"*{atom(name, each.types)}", *map(",".join, each.rows), "."]
        return "\n".join(lines) + "\n"


def atom(name, arguments):
    """Write an atom."""
    return f"{name}({','.join(arguments)})"


def _facts(name, rows):
    return "".join(f"{atom(name, row)}.\n" for row in rows)


def family(chance, people):
    """Who is whose grandmother, among five generations; false pairs are near relatives."""
    width = max(people // 10, 4)
    women, men = ([[f"{sex}{age}_{n}" for n in range(width)] for age in range(5)] for sex in "wm")
    parents = {
        child: (women[age - 1][couple], men[age - 1][couple])
        for age in range(1, 5)
        for child, couple in zip(women[age] + men[age], chance.integers(0, width, 2 * width), strict=True)
    }
    true, false = [], []
    for child, pair in parents.items():
        if elders := parents.get(pair[chance.integers(2)]):
            true.append((elders[0], child))
            stranger = women[chance.integers(3)][chance.integers(width)]
            other = (elders[1], pair[0], stranger)[chance.integers(3)]
            false += [(other, child)] * all(other != parents[each][0] for each in pair)
    background = {
        "parent": Relation(
            ("+person", "-person"), [(up, child) for child in parents for up in parents[child]]
        ),
        "female": Relation(("+person",), [(name,) for names in women for name in names]),
        "male": Relation(("+person",), [(name,) for names in men for name in names]),
    }
    return Task(
        background, "grandmother", *(Relation(("+person", "+person"), each) for each in (true, false))
    )


def trains(chance, count):
    """Which trains have a car that is short and closed, or one that is double and jagged."""
    shares = {"short": 0.4, "closed": 0.3, "double": 0.3, "jagged": 0.25, "loaded": 0.5, "painted": 0.5}
    background = {"has_car": Relation(("+train", "-car"), [])} | {
        name: Relation(("+car",), []) for name in shares
    }
    examples = {True: [], False: []}
    for train in range(count):
        cars = [
            {name for name in shares if chance.random() < shares[name]} for _ in range(chance.integers(2, 6))
        ]
        for place, car in enumerate(cars):
            background["has_car"].rows.append((f"t{train}", f"c{train}_{place}"))
            for name in car:
                background[name].rows.append((f"c{train}_{place}",))
        examples[any({"short", "closed"} <= car or {"double", "jagged"} <= car for car in cars)].append(
            (f"t{train}",)
        )
    return Task(background, "eastbound", *(Relation(("+train",), examples[sign]) for sign in (True, False)))
