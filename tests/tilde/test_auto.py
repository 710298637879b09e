"""The default method, the reasons for learning little, the printed bias, and relational features."""

import pickle
import random

import pytest
from click.testing import CliRunner

import ilp
from ilp.cli.main import cli
from tests.foil.support import learn, lines, task_of
from tests.tilde.test_tilde import kind, scenes, trains

LISTS = """
:- modeh(1, last_of(+list, -item)).
:- modeb(1, head(+list, -item)).
:- modeb(1, tail(+list, -list)).
:- modeb(1, empty(+list)).
:- modeb(1, last_of(+list, -item)).
head([H|_], H).
tail([_|T], T).
empty([]).
"""


def chosen(model):
    return model.header.get("chosen")[0]


def test_a_good_answer_of_foil_stands(tmp_path):
    task = task_of(tmp_path, trains())
    model = ilp.learn(task)
    assert (model.method, chosen(model)) == ("auto", "foil")
    assert model.clauses == ilp.learn(task, "foil").clauses


def test_a_few_long_lists_give_the_recursive_program(tmp_path):
    chance = random.Random(0)
    lists = [chance.sample(range(100), chance.randint(5, 20)) for _ in range(10)]
    text = "".join(
        f"pos(last_of({x}, {x[-1]})).\nneg(last_of({x}, {chance.choice(x[:-1])})).\n" for x in lists
    )
    task = task_of(tmp_path, LISTS + text)
    model = ilp.learn(task)
    long = list(range(50))
    assert model.predict(task, examples=[f"last_of({long}, {n})" for n in (49, 48, 0)]) == [
        True,
        False,
        False,
    ]


def test_a_number_gets_a_regression_tree(tmp_path):
    facts, objects = scenes(4, 80)
    chance = random.Random(0)
    text = "".join(f"price({s}, {len(kind(o)) * 10 + chance.random():.3f}).\n" for s, o in objects.items())
    model = ilp.learn(task_of(tmp_path, facts + text, "price"))
    assert chosen(model) == "tilde"
    assert model.coverage[0].error < 0.5


def test_noise_is_not_fitted(tmp_path):
    facts, objects = scenes(6, 300)
    chance = random.Random(6)
    truth = {s: any(colour == "red" for colour, _ in own) for s, own in objects.items()}
    text = "".join(f"{'pos' if t != (chance.random() < 0.2) else 'neg'}(t({s})).\n" for s, t in truth.items())
    model = ilp.learn(task_of(tmp_path, facts + text))
    assert lines(model) == ["t(A) :- part(A, B), colour(B, red)."]


EXAMPLES = "pos(t(a)). pos(t(b)). neg(t(c)). neg(t(d)).\n"
MODES = ":- modeh(1, t(+x)).\n"


@pytest.mark.parametrize("method", ["auto", "foil", "tilde", "optimal"])
@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (":- dynamic q/1.\np(a). p(c).", "no facts or rules for q/1"),
        ("p('A'). p('B').", "no fact mentions the values of the examples, such as t(a)"),
        (MODES + ":- modeb(1, p(+y)).\np(a). p(b).", "from the head's (x) to those (y) of p/1"),
        (MODES + ":- modeb(1, p(+x)).\np(a). p(c). q(a). q(b).", "too small: it leaves out q/1"),
        (MODES + ":- modeb(1, p(+x)).\n:- set(clauselength, 2).\np(a). p(c).", "limits body literals to 1"),
        ("p(a). p(c).", "cannot tell the positive t(a) from the negative t(c)"),
    ],
)
def test_the_reason_for_learning_nothing(tmp_path, method, text, reason):
    with pytest.raises(ilp.NothingLearned) as failure:
        ilp.learn(task_of(tmp_path, EXAMPLES + text), method, on_warning=lambda _: None)
    assert reason in str(failure.value)


def test_the_reason_for_learning_little(tmp_path):
    text = "".join(f"pos(t(p{n})). neg(t(n{n})).\n" for n in range(9)) + "q(p0). q(p1). q(p2).\n"
    warnings = []
    ilp.learn(task_of(tmp_path, text), on_warning=warnings.append)
    assert len(warnings) == 1
    assert "3 of 9 positives" in warnings[0]
    assert "positive t(p3) from the negative t(n0)" in warnings[0]
    assert "5 more" in warnings[0]


def test_the_printed_bias_can_be_reused_and_edited(tmp_path):
    facts, objects = scenes(7, 100)
    data, modes = tmp_path / "data.pl", tmp_path / "modes.pl"
    text = "".join(f"{'pos' if kind(o) == 'alarm' else 'neg'}('T x'({s})).\n" for s, o in objects.items())
    data.write_text(facts + text)
    assert CliRunner().invoke(cli, ["bias", str(data), "-o", str(modes)]).exit_code == 0
    assert "#" in modes.read_text().split("\n\n")[1]
    inferred, reused = ilp.learn(data), ilp.learn([data, modes])
    assert (reused.coverage, len(reused.clauses[0].body)) == (
        inferred.coverage,
        len(inferred.clauses[0].body),
    )
    assert ilp.bias([data, modes]).split("\n\n")[1] == modes.read_text().split("\n\n")[1]
    modes.write_text("".join(line for line in modes.read_text().splitlines(True) if "size(" not in line))
    assert "size(" in str(inferred)
    assert "size(" not in str(ilp.learn([data, modes], on_warning=lambda _: None))


def test_features_serve_a_pipeline(tmp_path):
    pytest.importorskip("sklearn")
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import cross_val_score
    from sklearn.pipeline import make_pipeline

    from ilp.estimators import RelationalFeatures

    facts, objects = scenes(8, 150)
    (tmp_path / "bk.pl").write_text(facts)
    names, classes = [*objects], [kind(each) for each in objects.values()]
    features = RelationalFeatures(tmp_path / "bk.pl", "t")
    assert cross_val_score(make_pipeline(features, LogisticRegression()), names, classes, cv=2).mean() > 0.9

    atoms = [f"t({name})" for name in names]
    features = pickle.loads(pickle.dumps(RelationalFeatures(tmp_path / "bk.pl").fit(atoms, classes)))
    for clause, column in zip(features.get_feature_names_out(), features.transform(atoms).T, strict=True):
        kb = ilp.KnowledgeBase()
        kb.add(facts + clause)
        assert column.tolist() == [bool([*kb.query(atom)]) for atom in atoms]
    with pytest.raises(ilp.IlpError, match="not a ground atom"):
        features.transform(names)


def test_a_rule_that_keeps_overrunning_is_dropped_and_one_that_sometimes_answers_is_not(tmp_path):
    text = "".join(f"pos(t({n})). neg(t({n + 100})).\n" for n in range(40))
    text += MODES + ":- modeb(1, endless(+x)).\n:- modeb(1, low(+x)).\nendless(X) :- endless(X).\n"
    text += "low(X) :- X < 100.\nlow(X) :- low(X).\n"
    induction = learn(task_of(tmp_path, text), constants=False)
    assert lines(induction) == ["t(A) :- low(A)."]
    assert {each.predicate.name: (each.loops, each.dropped) for each in induction.faults} == {
        "endless": (20, True),
        "low": (40, False),
    }


@pytest.mark.parametrize("method", ["auto", "foil"])
def test_positives_with_a_class_give_a_clause_for_each_class(tmp_path, method):
    signs = {"bird": "feathers", "fish": "gills", "mammal": "milk"}
    facts = "".join(f"{sign}({name}{n}).\n" for name, sign in signs.items() for n in range(3))
    examples = "".join(f"pos(class({name}{n}, {name})).\n" for name in signs for n in range(3))
    model = ilp.learn(task_of(tmp_path, facts + examples), method)
    assert sorted(lines(model)) == [f"class(A, {name}) :- {sign}(A)." for name, sign in signs.items()]


def test_no_tree_names_classes_where_constants_are_off(tmp_path):
    classes = {"milk": "mammal", "gills": "fish", "feathers": "bird"}
    text = "".join(
        f"{sign}({sign}{n}).\npos(class({sign}{n}, {name})).\n"
        for sign, name in classes.items()
        for n in range(4)
    )
    with pytest.raises(ilp.NothingLearned):
        ilp.learn(task_of(tmp_path, text), constants=False)


def test_modes_that_only_progol_can_use_are_tried(tmp_path):
    text = (
        ":- modeh(1, mem(+any, +list)). :- modeb(1, mem(+any, +list)). :- modeb(1, +list = [-any|-list]).\n"
    )
    lists = [[1], [2, 3], [4, 1, 2], [3, 5, 6, 4], [5, 6, 4], [6, 4], [1, 2], [4], [3], [2]]
    text += "".join(f"{'pos' if n in x else 'neg'}(mem({n}, {x})).\n" for x in lists for n in range(1, 7))
    task, warnings = task_of(tmp_path, text), []
    model = ilp.learn(task, on_warning=warnings.append)
    assert (chosen(model), warnings) == ("progol", [])
    assert model.predict(task, examples=[f"mem({n}, {[*range(20)]})" for n in (19, 20)]) == [True, False]


def test_a_list_of_a_types_values_is_not_missed_in_the_bias(tmp_path):
    text = ":- modeh(1, t(+x)). :- modeb(1, a(+x)).\npos(t(1)). neg(t(2)). a(1). a(2). x(1). x(2). b(1)."
    with pytest.raises(ilp.NothingLearned, match="it leaves out b/1, which"):
        ilp.learn(task_of(tmp_path, text))


def test_the_background_is_not_blamed_for_what_the_bias_cannot_reach(tmp_path):
    text = ":- modeh(1, t(+x)). :- modeb(1, p(+y)).\npos(t(a)). neg(t(b)). p(a)."
    with pytest.raises(ilp.NothingLearned, match="types never meet") as failure:
        ilp.learn(task_of(tmp_path, text))
    assert "cannot tell" not in str(failure.value)


def test_a_number_that_no_clause_could_bind_gets_its_tree_at_once(tmp_path, monkeypatch):
    monkeypatch.delattr("ilp.learn.relational.auto.foil")
    text = "".join(f"price(e{n}, {10 * (n % 2) + n / 1000}). {'ab'[n % 2]}(e{n}).\n" for n in range(40))
    model = ilp.learn(task_of(tmp_path, text, "price"))
    assert (chosen(model), model.coverage[0].error < 0.1) == ("tilde", True)
