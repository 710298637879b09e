"""Each picture shows what its result holds."""

import pickle
import random
import re
import subprocess
import sys
from itertools import product
from pathlib import Path

import networkx as nx
import pytest

import ilp
from ilp.show.pictures.colours import COLOURS
from tests.pictures.support import NAMES, Seen

pytestmark = pytest.mark.filterwarnings("ignore::ilp.IlpWarning")
WEATHER = ilp.example("weather")


def saved(model, folder):
    model.save(folder / "model.pl")
    return ilp.load(folder / "model.pl")


def paths(picture):
    """Return the way to each leaf, as the labels of its boxes and edges."""
    (graph,) = picture.graphs
    ways = {0: (graph.boxes[0].label,)}
    for edge in graph.edges:
        ways[edge.end] = (*ways[edge.start], *filter(None, edge.label), graph.boxes[edge.end].label)
    return [way for node, way in ways.items() if all(edge.start != node for edge in graph.edges)]


def arrows(picture):
    (graph,) = picture.graphs
    return {(graph.boxes[edge.start].label, graph.boxes[edge.end].label) for edge in graph.edges}


def counted(picture):
    """Count the nodes that are shown and those that are said to be folded."""
    seen = Seen(picture).check()
    more = [re.fullmatch(r"(\+|\.\.\.) ([\d,]+) more", text) for text in seen.texts]
    folded = sum(int(each[2].replace(",", "")) - (each[1] == "...") for each in more if each)
    return len(seen.of("box")) + folded


def test_a_proof_and_a_failure():
    kb = ilp.KnowledgeBase(ilp.example("cup"))
    proof = ilp.picture(kb.explain("liftable(X)"))
    assert paths(proof) == [
        ("liftable(obj1)", "light(obj1)", "small(obj1)"),
        ("liftable(obj1)", "part(obj1, handle)"),
    ]
    assert "cup.pl:" in proof.svg() and str(ilp.example("cup").parent) not in proof.svg() + proof.dot()
    failure = ilp.picture(kb.explain("liftable(pot)"))
    assert [way[-1] for way in paths(failure)] == ["small(pot)", "made_of(pot, feathers)"]
    assert "no fact matches" in Seen(failure).check().texts


def test_an_sld_tree_marks_what_a_cut_removes():
    kb = ilp.KnowledgeBase().add("p(X) :- q(X), !. p(z). q(a). q(b).")
    picture = ilp.picture(kb.explain("p(X)", sld=True))
    assert [way[-1] for way in paths(picture)] == ["X = a", "cut off", "cut off"]
    assert [edge.label[0] for edge in picture.graphs[0].edges if edge.is_cut] == ["clause 2", "clause 2"]
    assert "{X = a}" in Seen(picture).check().texts


def test_a_shared_proof_is_drawn_once():
    program = ":- table f/1. f(0). f(N) :- N > 0, M is N - 1, f(M), f(M)."
    picture = ilp.picture(ilp.KnowledgeBase().add(program).explain("f(30)"), nodes=None)
    assert sum(box.note == "as before" for box in picture.graphs[0].boxes) == 30


@pytest.mark.parametrize("method", ["regression", "structure"])
def test_the_general_frontier_is_the_rule(method):
    rules = ilp.generalize(ilp.example("cup"), "cup(obj1)", method=method, operational=["light/1"])
    picture = ilp.picture(rules)
    specific, general = ([box.label for box in each.boxes if box.on_frontier] for each in picture.graphs)
    assert specific == [
        "light(obj1)",
        "part(obj1, handle)",
        "part(obj1, bowl)",
        "concave(bowl)",
        "points_up(bowl)",
    ]
    assert picture.caption == f"cup(X) :- {', '.join(general)}."
    assert Seen(picture).check().texts.count("operational frontier") == 2


@pytest.mark.parametrize("nodes", [1, 7, 60])
@pytest.mark.parametrize("goal", ["bushy(6)", "deep(300)", "(wide, wide)"])
def test_folding_loses_no_count(goal, nodes):
    kb = ilp.KnowledgeBase().add(
        "bushy(0). bushy(N) :- N > 0, M is N - 1, bushy(M), bushy(M)."
        f" deep(0). deep(N) :- succ(M, N), deep(M). a. wide :- {', '.join(['a'] * 100)}."
    )
    explanation = kb.explain(goal)
    picture = ilp.picture(explanation, nodes=nodes)
    assert counted(picture) == len(list(explanation.tree.nodes()))
    assert len(picture.graphs[0].boxes) <= nodes + 1


def test_a_deep_explanation_stays_narrow():
    kb = ilp.KnowledgeBase().add("count(0). count(N) :- N > 0, M is N - 1, count(M).")
    assert Seen(ilp.picture(ilp.generalize(kb, "count(100)"))).check().page.right < 2000


def test_no_depth_is_too_great():
    kb = ilp.KnowledgeBase().add("deep(0). deep(N) :- succ(M, N), deep(M).")
    assert ilp.picture(kb.explain("deep(1500)"), nodes=None).svg().count('"box"') == 3001


@pytest.mark.parametrize("method", ["id3", "c45"])
def test_quinlans_tree_learned_and_loaded(method, tmp_path):
    model = ilp.learn(WEATHER, method)
    for each in (model, saved(model, tmp_path)):
        assert paths(ilp.picture(each)) == [
            ("outlook", "overcast", "yes"),
            ("outlook", "rain", "wind", "strong", "no"),
            ("outlook", "rain", "wind", "weak", "yes"),
            ("outlook", "sunny", "humidity", "high", "no"),
            ("outlook", "sunny", "humidity", "normal", "yes"),
        ]
    shares = [edge.share * 14 for edge in ilp.picture(model).graphs[0].edges]
    assert shares == pytest.approx([4, 5, 2, 3, 5, 3, 2])


def test_a_large_tree_and_its_many_rules_fold():
    chance = random.Random(0)
    rows = {name: [chance.choice("abc") for _ in range(1500)] for name in "stuvwxyz"}
    model = ilp.learn(rows, "id3", trace=False)
    tree, coverage = ilp.pictures(model)
    assert counted(tree) == len(model.hypothesis.links) > 1000
    seen = Seen(coverage).check()
    assert len(seen.of("rule")) == 61 and f"... {model.size - 60:,} more rules" in seen.texts
    assert max(seen.page.right, Seen(tree).page.right) < 2000


@pytest.mark.parametrize("seed", range(4))
def test_a_saved_first_order_list_is_the_tree_that_was_grown(seed, tmp_path):
    chance, lines = random.Random(seed), []
    for n in range(80):
        has = {name for name in "abcd" if chance.random() < 0.5}
        lines += [f"{name}(e{n})." for name in has]
        lines.append(f"pos(price(e{n}, {sum(3.5 ** 'abcd'.index(each) for each in has) + chance.random()})).")
    (task := tmp_path / "task.pl").write_text("\n".join(sorted(lines)))
    model = ilp.learn(task, "tilde")
    assert len(paths(ilp.picture(model))) == model.size > 4
    assert paths(ilp.picture(saved(model, tmp_path))) == paths(ilp.picture(model))


def test_a_first_order_tree():
    picture = ilp.picture(ilp.learn(ilp.example("trains"), "tilde"))
    assert paths(picture)[0] == ("has_car(A, B), closed(B) ?", "yes", "short(B) ?", "yes", "true")


@pytest.mark.parametrize("seed", range(12))
def test_the_lattice_is_the_order_by_what_concepts_cover(seed):
    chance, above = random.Random(seed), {"a": "n", "b": "n"}
    space = ilp.VersionSpace({"p": "hierarchical:n(a,b),c", "q": ["x", "y"], "r": ["u", "v"]})
    world = list(product("abc", "xy", "uv"))
    extents = {"<nothing>": set()}
    for concept in product("abcn?", "xy?", "uv?"):
        covered = {
            e for e in world if all(t in ("?", v, above.get(v)) for t, v in zip(concept, e, strict=True))
        }
        extents[f"<{', '.join(concept)}>"] = covered
    truth = extents[chance.choice(sorted(extents))]
    for example in chance.sample(world, chance.randrange(4)):
        space.add(example, example in truth)
        extents = {name: own for name, own in extents.items() if (example in own) == (example in truth)}
    order = nx.DiGraph((a, b) for a in extents for b in extents if extents[a] < extents[b])
    picture = ilp.picture(space)
    assert arrows(picture) == set(nx.transitive_reduction(order).edges)
    assert len(Seen(picture).check().of("box")) == len(extents)


def test_a_vast_a_one_sided_and_an_empty_version_space():
    space = ilp.VersionSpace({f"a{n}": ["x", "y"] for n in range(30)})
    space.add(["x"] * 30, True)
    assert f"... {2**30 - 2:,} between" in Seen(ilp.picture(space, nodes=None)).check().texts
    space.add(["x"] * 30, False)
    assert "no concept" in Seen(ilp.picture(space)).texts
    model = ilp.learn(ilp.example("enjoy_sport"), "version-space", search="general-to-specific")
    assert [box.note for box in ilp.picture(model).graphs[0].boxes] == ["G", "G"]


def test_a_network_has_its_arrows_and_its_tables():
    network = ilp.BayesNet(ilp.example("burglary"))
    picture = ilp.picture(network)
    assert arrows(picture) == set(network.edges)
    tables = {box.label: box.table for box in picture.graphs[0].boxes}
    assert (
        tables["alarm"][0][:2] == ["burglary", "earthquake"]
        and ["no", "yes", "0.290", "0.710"] in tables["alarm"]
    )
    assert counted(ilp.picture(network, nodes=2)) == 5
    naive = ilp.picture(ilp.learn(WEATHER, "naive-bayes")).graphs[0].boxes
    assert naive[-1].table == [
        ["play", "strong", "weak"],
        ["no", "0.571", "0.429"],
        ["yes", "0.364", "0.636"],
    ]


@pytest.mark.parametrize("method", ["aq", "cn2", "c45"])
def test_the_cells_of_a_rule_are_its_rows(method, tmp_path):
    model = ilp.learn(WEATHER, method)
    for picture in (
        ilp.picture(model, "coverage"),
        ilp.picture(saved(model, tmp_path), "coverage", data=WEATHER),
    ):
        seen = Seen(picture).check()
        names = {rect.left: int(text[4:]) for text, rect in seen.parts[0].texts if text.startswith("row ")}
        for rule, row in zip(model.rules, seen.of("cells"), strict=True):
            filled = [rect for rect, fill in row.rects if fill != COLOURS["faint"][0]]
            below = {number for x, number in names.items() if any(r.left <= x < r.right for r in filled)}
            assert below == set(rule.rows)
    comments = re.findall(r"% (\d+) of", str(model))
    bars = Seen(ilp.picture(saved(model, tmp_path), "coverage")).check().parts[0].texts
    assert [text.split()[0] for text, _ in bars if text[0].isdigit()] == comments


def test_the_clauses_of_a_relational_model(tmp_path):
    family = ilp.example("family")
    model = ilp.learn(family, target="grandparent")
    assert [row.tip for row in Seen(ilp.picture(model)).check().of("cells")] == [
        "positive: 22",
        "negative: 378",
    ]
    loaded = saved(model, tmp_path)
    assert [row.tip for row in Seen(ilp.picture(loaded, data=family)).of("cells")] == ["positive: 22"]
    for each in (loaded, pickle.loads(pickle.dumps(model))):
        assert "22" in Seen(ilp.picture(each)).check().texts


def test_clusters():
    model = ilp.cluster({"size": [1, 2, 8, 9, 9]}, 2)
    assert [row.tip for row in Seen(ilp.picture(model)).check().of("cells")] == [
        "cluster 1: 2",
        "cluster 2: 3",
    ]


@pytest.mark.parametrize(
    ("method", "kinds"),
    [
        ("id3", "tree coverage"),
        ("cn2", "coverage"),
        ("version-space", "lattice coverage"),
        ("naive-bayes", "network"),
        ("bayes-net", "network"),
        ("knn", ""),
    ],
)
def test_every_model_with_awkward_names(method, kinds, tmp_path):
    values = [name[:300] for name in NAMES]
    rows = {NAMES[0]: values * 4, NAMES[1]: ["k"] * 36, NAMES[5]: ([NAMES[2]] + [NAMES[3]] * 8) * 4}
    model = ilp.learn(rows, method, **{"positive": NAMES[2]} if method == "version-space" else {})
    for each in (model, saved(model, tmp_path)):
        found = ilp.pictures(each)
        assert [picture.kind for picture in found] == kinds.split()
        assert all(Seen(picture).check().texts for picture in found)


def test_an_evaluation():
    pytest.importorskip("sklearn")
    result = ilp.evaluate(WEATHER, "id3,bagging:c45", folds=3, curve=[0.5], members=2)
    curve, scores, confusion, _ = found = ilp.pictures(result)
    assert [each.kind for each in found] == ["curve", "scores", "confusion", "confusion"]
    tips = [part.tip.split(" after")[0] for part in Seen(curve).check().of("point")]
    assert tips == [f"{each.method}: {point.accuracy:.2%}" for each in result.scores for point in each.curve]
    assert any(text.startswith(f"{result['id3'].accuracy:.2%}") for text in Seen(scores).check().texts)
    cells = [text for text in Seen(confusion).check().texts if text.isdigit()]
    assert cells == [str(count) for row in result["id3"].confusion for count in row]
    with pytest.raises(ilp.IlpError, match="no DOT"):
        curve.dot()
    members = ilp.pictures(ilp.learn(WEATHER, "c45", ensemble="bagging", members=2))
    assert [each.title[-13:] for each in members] == ["member 1 of 2", "member 2 of 2"]


@pytest.mark.parametrize("scale", [0, 1e-9, 1, 1e100])
def test_errors_of_any_size_get_an_axis(scale):
    rows = {"x": list(range(40)), "y": [(n * n + 0.5) * scale for n in range(40)]}
    result = ilp.evaluate(rows, "c45", folds=2, curve=True, types={"y": "real"})
    assert [each.kind for each in ilp.pictures(result) if Seen(each).check()] == ["curve", "scores"]


def test_what_has_no_picture_is_named():
    model = ilp.learn(WEATHER, "cn2")
    assert ilp.pictures("text") == []
    for call, message in [
        (lambda: ilp.picture(model, "tree"), "no tree picture; it has coverage"),
        (lambda: ilp.picture(ilp.learn(WEATHER, "knn")), "no picture of a knn model"),
        (lambda: ilp.picture(model, nodes=0), "nodes must be"),
    ]:
        with pytest.raises(ilp.IlpError, match=message):
            call()


@pytest.mark.parametrize("flags", [[], ["--sandbox"]])
def test_the_prompt_draws_unless_it_is_sandboxed(flags, tmp_path):
    goals = ["explain(cup(X)", "sld(cup(X)", "generalize(cup(obj1)", "learn(grandparent/2"]
    typed = "".join(f"{goal}, [picture('{tmp_path.as_posix()}/{n}.svg')]).\n" for n, goal in enumerate(goals))
    command = [sys.executable, "-m", "ilp", "repl", *flags, "kb:cup", "kb:family"]
    done = subprocess.run(command, input=typed.encode(), capture_output=True)
    titles = [
        re.search('aria-label="(.*?)"', each.read_text("utf-8"))[1] for each in sorted(tmp_path.iterdir())
    ]
    expected = [
        "Why cup(X)",
        "SLD tree of cup(X)",
        "Generalizing cup(obj1)",
        "What each clause of grandparent/2 covers",
    ]
    assert (titles, done.stderr.count(b"sandbox")) == (([], 4) if flags else (expected, 0))


def test_the_manual_shows_todays_pictures():
    results = {
        "tree": ilp.learn(WEATHER, "id3"),
        "cup": ilp.generalize(ilp.example("cup"), "cup(obj1)"),
        "lattice": ilp.learn(ilp.example("enjoy_sport"), "version-space"),
    }
    for name, result in results.items():
        kept = Path(__file__).parents[2] / "docs" / "pictures" / f"{name}.svg"
        assert kept.read_text("utf-8") == ilp.picture(result).svg(), "run the commands in docs/pictures.md"
