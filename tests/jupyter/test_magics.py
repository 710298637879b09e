"""The magics, as a notebook's user meets them."""

import pytest

from ilp.cli.jupyter import notebook
from ilp.errors import IlpError
from ilp.logic.terms import Var


def values(cell, goal):
    ran = cell(f"%query {goal}")
    assert ran.error is None
    return [answer["X"] for answer in ran.value]


def test_a_cell_defines_and_asks(cell):
    ran = cell("%%prolog\np(a). p('B c').\n?- p(X).\n?- p(z).\n?- p(a).")
    assert ran.text == "?- p(X).\nX = a\nX = 'B c'\n?- p(z).\nfalse\n?- p(a).\ntrue"


@pytest.mark.parametrize("cell_id", ["one", None])
def test_running_a_cell_again_replaces_its_clauses(cell, cell_id):
    for text in ("p(1). p(2).", "p(1). p(2).", "p(3)."):
        assert cell(f"%%prolog\n{text}", cell_id).error is None
    assert values(cell, "p(X)") == [3]


def test_a_predicate_that_leaves_its_cell_is_gone(cell):
    cell("%%prolog\np(1). q(1).", "one")
    cell("%%prolog\nq(2).", "one")
    assert "p/1" in str(cell("%query p(X)").error)


def test_another_cell_replaces_a_predicate_and_says_so_or_adds_to_it(cell):
    cell("%%prolog first\np(1). q(1).")
    assert "replaces p/1 of first" in cell("%%prolog\np(2).", "two").out
    for _ in range(2):
        cell("%%prolog --add\np(3).", "three")
    assert (values(cell, "p(X)"), values(cell, "q(X)")) == ([2, 3], [1])


def test_grammars_operators_and_tables_survive_a_second_run(cell):
    program = """%%prolog
:- op(700, xfx, likes).
:- table path/2.
path(X, Y) :- path(X, Z), edge(Z, Y).
path(X, Y) :- edge(X, Y).
edge(a, b). edge(b, {}).
greeting --> [hello].
ann likes {}."""
    for last in ("a", "c"):
        assert cell(program.format(last, last), "one").error is None
        assert sorted(values(cell, "path(a, X)")) == sorted(["b", last])
        assert values(cell, "ann likes X") == [last]
    assert values(cell, "phrase(greeting, X)") == [["hello"]]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("%%prolog mine\np(1).\np(2 :- .", "mine:3"),
        ("%%prolog mine\nparent(a, b).\n?- parnet(X, Y).", "parent/2"),
        ("%query X is foo + 1", "foo/0"),
        ("%query p(", "yntax"),
        ("%query", "a goal is needed"),
        ("%query --limit many true", "--limit"),
        ("%query --lemon true", "no option --lemon"),
        ("%query X = $nobody", "no nobody"),
        ("%query --timeout 0.05 repeat, fail", "time limit"),
        ("%explain --depth deep true", "depth"),
        ("%consult nowhere.pl", "nowhere.pl"),
        ("%consult kb:nothing", "no example called nothing"),
        ("%learn nothing/2", "nothing/2"),
        ("%kb --sandbox", "--reset"),
    ],
)
def test_mistakes_stop_the_cell_without_a_traceback(cell, text, words):
    ran = cell(text)
    assert ran.error is not None
    assert words in ran.out
    assert "Traceback" not in ran.out + ran.err
    assert values(cell, "X = 1") == [1]


def test_halt_leaves_the_kernel_running(cell):
    assert cell("%%prolog\np(1).\n:- halt.").error is None
    assert values(cell, "p(X)") == [1]


def test_endless_queries_end(cell, monkeypatch):
    ran = cell("%query between(1, inf, X)")
    assert len(ran.value) == 50
    assert "--limit" in ran.err
    assert len(values(cell, "--limit 70 between(1, inf, X)")) == 70
    monkeypatch.setattr(notebook, "PATIENCE", 0.05)
    ran = cell("%query X = 1 ; repeat, fail")
    assert ran.value == [{"X": 1}]
    assert "stopped looking" in ran.err


def test_pythons_values_go_in_as_terms(cell):
    cell("name = 'a), halt, (b'; items = [1, 2]")
    assert values(cell, "X = $name") == ["a), halt, (b"]
    assert values(cell, "member(X, $items)") == [1, 2]
    assert values(cell, "X = '{name} $name'") == ["{name} $name"]


def test_learning_and_explaining(cell):
    cell("%consult kb:family kb:cup")
    assert "parent(A, C), parent(C, B)" in cell("%learn grandparent/2 --method foil").out
    assert "parent(rose, " in cell("%explain grandparent(rose, dave)").out
    assert cell("%explain --sld male(X)").value.kind == "sld"
    assert "cup(A) :-" in cell("%generalize --method structure cup(obj1)").out


def test_the_knowledge_base_is_pythons_too(cell):
    cell("kb = %kb\nkb.add_facts('p', [(1,), (2,)]);")
    assert values(cell, "p(X)") == [1, 2]
    cell("%kb --reset --sandbox")
    assert cell("%query p(X)").error is not None
    assert "sandbox" in cell("%query open('out.txt', write, _)").out


def test_running_a_cell_again_undoes_what_was_learned_from_it(cell):
    program = "%%prolog\nq(a). q(b). r(c). p(a). p(b)."
    cell(program, "one")
    cell("%learn p/1")
    cell("%%prolog --add\nq(d).", "two")
    assert values(cell, "p(X)") == ["a", "b", "d"]
    cell(program, "one")
    assert values(cell, "p(X)") == ["a", "b"]


def test_running_a_cell_again_replaces_its_modes(cell):
    program = "%%prolog\n:- modeh(1, p(+t)).\n:- modeb(1, {}(+t)).\nq(a). r(a). pos(p(a)). neg(p(b))."
    for name in "qrq":
        cell(program.format(name), "one")
        assert str(cell("%learn p/1 --method progol").value.clauses[0]) == f"p(A) :- {name}(A)."


def test_a_grammar_rule_or_head_that_is_wrong_is_an_ordinary_mistake(cell):
    for wrong in ("1 --> a.", "X :- true.", "3.", "atom_length(a, b).", "a --> 1."):
        ran = cell(f"%%prolog mine\np(1).\n{wrong}\nq(1).")
        assert "mine:3" in ran.out and "Traceback" not in ran.out
        assert values(cell, "q(X)") == [1]


def test_a_cell_that_no_longer_adds_can_be_replaced(cell):
    for text in ("--add one\np(1).", "one\np(2).", "two\np(3)."):
        cell(f"%%prolog {text}")
    assert values(cell, "p(X)") == [3]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("%learn p/1 --method", "--method needs a value"),
        ("%kb --reset --timeout", "--timeout needs a value"),
        ("%learn --target 3", "3"),
        ("%learn p/1 --self 1", "no option --self"),
    ],
)
def test_a_slip_in_the_options_gets_a_message(cell, line, message):
    cell("%%prolog\np(1).")
    error = cell(line).error
    assert isinstance(error, IlpError) and message in str(error)


def test_unbound_variables_reach_python_as_variables(cell):
    ((first, second),) = values(cell, f"--limit {10**30} length(X, 2)")
    assert isinstance(first, Var) and isinstance(second, Var)


def test_a_huge_answer_does_not_fill_the_notebook(cell):
    (shown,) = cell("%%prolog\n?- format(atom(X), '~*c', [100000, 0'a]).").shown
    assert all(len(form) < 20_000 and "more characters" in form for form in shown.values())
