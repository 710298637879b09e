import clingo
import pytest

import ilp
from ilp.data.readers.answer_sets import evaluate
from tests.tasks.support import ROOT, spelled, texts, write

BACKGROUND = "has(e1, a). has(e2, b). red(a). blue(b). next(a, b).\n"
EXAMPLES = "pos(f(e1)).\nneg(f(e2)).\n"


def read(folder, bias, examples=EXAMPLES):
    write(folder, "bk.pl", BACKGROUND)
    write(folder, "exs.pl", examples)
    if bias is not None:
        write(folder, "bias.pl", bias)
    return ilp.read_task(folder)


def test_types_and_directions_derived_by_rules():
    task = ilp.read_task(ROOT / "examples/all_even")
    assert list(map(spelled, task.bias.body)) == [
        "head(+list,-number)",
        "tail(+list,-list)",
        "empty(+list)",
        "even(+number)",
        "odd(+number)",
        "all_even(+list)",
    ]
    assert task.warnings == ()


def test_a_missing_file_of_a_folder_is_named(tmp_path):
    for name in ("bk.pl", "exs.pl"):
        with pytest.raises(ilp.InputError, match=f"{name}: no such file"):
            ilp.read_task(tmp_path)
        write(tmp_path, name, "")


def test_limits_and_no_recursion_unless_enabled(tmp_path):
    bias = read(tmp_path, "max_vars(4). max_body(3). max_clauses(2). head_pred(f,1). body_pred(has,2).").bias
    assert (bias.max_vars, bias.max_body, bias.max_clauses) == (4, 3, 2)
    assert [mode.name for mode in bias.body] == ["has"]


@pytest.mark.parametrize("bias", [None, "", "max_vars(4).", "head_pred(f,1)."])
def test_an_absent_or_partial_bias_allows_every_predicate(tmp_path, bias):
    assert [mode.name for mode in read(tmp_path, bias).bias.body] == ["has", "red", "blue", "next", "f"]


def test_untyped_predicates_take_the_declared_types_of_their_values(tmp_path):
    task = read(tmp_path, "body_pred(has,2). body_pred(red,1). type(has,(ex,thing)).")
    assert list(map(spelled, [task.bias.head, *task.bias.body])) == [
        "f(+ex)",
        "has(-ex,-thing)",
        "red(-thing)",
    ]


def test_one_variable_of_the_examples_type_is_honoured(tmp_path):
    bias = "body_pred(has,2). type(f,(ex,)). type(has,(ex,t)).\n"
    bias += ":- clause(C),\n #count{V : var_type(C,V,ex)} != 1."
    task = read(tmp_path, bias)
    assert (spelled(task.bias.body[0]), task.warnings) == ("has(+ex,-t)", ())


def test_what_is_not_honoured_is_named(tmp_path):
    bias = "body_pred(has,2). body_pred(ghost,1).\n:~ clause(C). [1@1,C]\nfunctional.\ntype(has,(a,))."
    warnings = "\n".join(read(tmp_path, bias, "#T1\n" + EXAMPLES).warnings)
    for part in (
        "bias.pl:2: not honoured: :~ clause(C).",
        "functional/0",
        "ghost/1",
        "has/1",
        "with #",
    ):
        assert part in warnings


@pytest.mark.parametrize(
    ("program", "atoms"),
    [
        ("p(1..3). q(a;b). r((a,)).", "p(1) p(2) p(3) q(a) q(b) r(a)"),
        ("c(X) :- not b(X), a(X). b(X) :- a(X), X != 2. a(1..2).", "a(1) a(2) b(1) c(2)"),
        ("t(X,Z) :- t(X,Y), t(Y,Z). t(a,b). t(b,c).", "t(a,b) t(b,c) t(a,c)"),
        ("n(0). n(X+1) :- X <= 1, n(X).", "n(0) n(1) n(2)"),
        ("length(a,b). m(Z) :- Z = Y, length(_,Y).", "length(a,b) m(b)"),
        ('%* p(1).\n #include "x". *% q("a.%b"). % #script\n', 'q("a.%b")'),
    ],
)
def test_answer_set_evaluation(program, atoms):
    assert sorted(texts(evaluate(program, "bias.pl").atoms)) == sorted(atoms.split())


@pytest.mark.parametrize(
    "bias",
    [
        "body_pred(has,2; red,1).",
        "body_pred((red;blue),1).",
        "c(red;blue). d(red). body_pred(P,1) :- c(P); d(P).",
        "c(red;blue). d(red). body_pred(P,1) :- c(P), not not d(P).",
        "c(red;blue). body_pred(P,1) :- c(P), P <> red.",
        "c(red;blue). body_pred(P',1) :- c(P'), not -c(P'). -c(next).",
        "body_pred(P,1) :- P = (red;blue).",
        "n(1). m(2). body_pred(red,N) :- n(N), m(N+1).",
        "n(5). body_pred(has,N/2) :- n(N). body_pred(red,N\\2) :- n(N). body_pred(next,|-1|*2).",
        "n(-1). body_pred(red,-N) :- n(N).",
        "body_pred(red,N) :- N = 1..1.",
        "c(_a). body_pred(red,1) :- c(_a).",
        "p :- not q. q :- not p. body_pred(red,1).",
    ],
)
def test_a_bias_declares_what_clingo_finds(tmp_path, bias):
    control = clingo.Control(["--warn=none"])
    control.add(bias)
    control.ground()
    atoms = [each.symbol.arguments for each in control.symbolic_atoms.by_signature("body_pred", 2)]
    found = {mode.indicator for mode in read(tmp_path, bias).bias.body}
    assert found == {(name.name, arity.number) for name, arity in atoms}


def test_a_declaration_that_is_left_to_a_choice_is_named(tmp_path):
    (warning,) = read(tmp_path, "body_pred(has,2). { enable_pi; body_pred(red,1) }.").warnings
    assert warning.endswith("not honoured where it is left to a choice: body_pred, enable_pi")


@pytest.mark.parametrize(
    ("bias", "cause"),
    [
        ("head_pred(f,1).\n#script (python)\nprint(1)\n#end.", "bias.pl:2: #script is refused"),
        ('#include "other.lp".', "#include is refused"),
        ("n(0). n(X+1) :- n(X).", "never stop"),
        ("n(1..1000000000).", "more than 100,000"),
        (':- p("\\q). #include <incmode>. q(").', "#include is refused"),
        ("head_pred(f,1).\nbody_pred(has,2)\nbody_pred(red,1).", "bias.pl:3:1: syntax error"),
        ("head_pred(f,1)", "full stop"),
        ("direction(has,(in,up)).", "makes no sense: direction(has,(in,up))"),
        ("head_pred(g,1).", "the examples are of f/1, but the bias is for g/1"),
    ],
)
def test_a_bad_bias_is_refused(tmp_path, bias, cause):
    with pytest.raises(ilp.IlpError) as raised:
        read(tmp_path, bias)
    assert cause in str(raised.value)
