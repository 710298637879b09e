"""Whole tasks, from their files to a model."""

import random

import pytest
from click.testing import CliRunner

import ilp
from ilp.cli.main import cli
from ilp.errors import IlpError, NothingLearned

LISTS = """
head([H|_], H).  tail([_|T], T).  empty([]).  zero(0).
inc(A, B) :- B is A + 1.
cons(H, T, [H|T]).
even(A) :- 0 is A mod 2.
odd(A) :- 1 is A mod 2.
"""
MODES = {
    "head": ("list,int", "in,out"),
    "tail": ("list,list", "in,out"),
    "empty": ("list,", "out,"),
    "zero": ("int,", "out,"),
    "inc": ("int,int", "in,out"),
    "cons": ("int,list,list", "in,in,out"),
    "even": ("int,", "in,"),
    "odd": ("int,", "in,"),
}
FAMILY = """
mother(a, b). mother(b, c). mother(g, h). mother(i, j).
father(d, b). father(b2, e). father(a2, b2). father(h, k). father(l, i).
"""


def write(folder, background, positives, negatives, bias):
    (folder / "bk.pl").write_text(background)
    examples = [*(f"pos({atom})." for atom in positives), *(f"neg({atom})." for atom in negatives)]
    (folder / "exs.pl").write_text("\n".join(examples))
    (folder / "bias.pl").write_text(bias)
    return folder


def list_bias(head, names, extra=""):
    lines = [f"enable_recursion. head_pred(f,2). type(f,({head})). direction(f,(in,out)). {extra}"]
    for name in names.split():
        types, directions = MODES[name]
        arity = len(types.strip(",").split(","))
        lines.append(f"body_pred({name},{arity}). type({name},({types})). direction({name},({directions})).")
    return "\n".join(lines)


def lists(seed, count):
    chance = random.Random(seed)
    return [[chance.randint(0, 30) for _ in range(chance.randint(2, 8))] for _ in range(count)]


def learn(folder, **options):
    warnings = []
    return ilp.learn(folder, method="optimal", on_warning=warnings.append, **options), warnings


def clauses(model):
    return [line.partition("  %")[0] for line in str(model).splitlines() if line[:1].isalpha()]


def test_length_is_learned_although_no_example_is_a_base_case(tmp_path):
    examples = [[f"f({x},{len(x) + error})" for x in lists(0, 8)] for error in (0, 1)]
    model, _ = learn(write(tmp_path, LISTS, *examples, list_bias("list,int", "head tail empty zero inc")))
    assert clauses(model) == ["f(A, B) :- empty(A), zero(B).", "f(A, B) :- tail(A, C), f(C, D), inc(D, B)."]
    assert "% optimality: size 7, proved smallest" in str(model)


def test_a_program_with_two_recursive_clauses_holds_on_fresh_examples(tmp_path):
    def examples(seed):
        sample = [[2], [3], [4, 6], [5, 7], *lists(seed, 10)]
        true = [f"f({x},{[n for n in x if n % 2 == 0]})" for x in sample]
        wrong = [(x, y) for x in sample for y in ([], x, x[1:], x[:1], x[-1:])]
        return true, [f"f({x},{y})" for x, y in wrong if y != [n for n in x if n % 2 == 0]]

    bias = list_bias(
        "list,list", "head tail empty cons even odd", "max_clauses(3). max_body(5). max_vars(5)."
    )
    model, _ = learn(write(tmp_path, LISTS, *examples(0), bias), work=60_000_000)
    true, false = examples(1)
    labels = [each.label for each in model.explain(tmp_path, examples=true + false)]
    assert labels == [True] * len(true) + [False] * len(false)


def test_a_predicate_is_invented_only_if_the_bias_allows(tmp_path):
    true = ["g(a,c)", "g(d,c)", "g(a2,e)", "g(g,k)", "g(l,j)"]
    bias = "head_pred(g,2). body_pred(mother,2). body_pred(father,2). max_vars(3). max_body(2)."
    false = ["g(a,b)", "g(a,e)", "g(d,k)", "g(g,j)", "g(l,c)", "g(a2,c)", "g(b,c)", "g(d,e)"]
    assert len(clauses(learn(write(tmp_path, FAMILY, true, false, bias))[0])) == 4
    model, warnings = learn(write(tmp_path, FAMILY, true, false, bias + " enable_pi."))
    assert clauses(model)[0] == "g(A, B) :- g_1(A, C), g_1(C, B)."
    assert sorted(clauses(model)[1:]) == ["g_1(A, B) :- father(A, B).", "g_1(A, B) :- mother(A, B)."]
    assert warnings == []


def test_several_targets(tmp_path):
    bias = "head_pred(m,1). head_pred(d,1). body_pred(mother,2). body_pred(father,2)."
    model, _ = learn(write(tmp_path, FAMILY, ["m(a)", "m(g)", "d(d)", "d(l)"], ["m(d)", "d(a)"], bias))
    assert clauses(model) == ["m(A) :- mother(A, _).", "d(A) :- father(A, _)."]


def test_where_nothing_fits_exactly_noise_is_assumed(tmp_path):
    true, false = [f"f({n})" for n in (*range(0, 20, 2), 21)], [f"f({n})" for n in (*range(1, 20, 2), 22)]
    bias = "head_pred(f,1). body_pred(even,1). type(f,(n,)). type(even,(n,)). direction(even,(in,))."
    write(tmp_path, LISTS, true, false, bias)
    model, _ = learn(tmp_path)
    assert clauses(model) == ["f(A) :- even(A)."]
    assert "description length 4, proved least" in str(model)
    with pytest.raises(NothingLearned, match="none within 10 body literals"):
        learn(tmp_path, noisy=False)


def test_a_clause_that_raises_an_error_is_never_chosen(tmp_path):
    bias = "head_pred(f,1). body_pred(even,1). body_pred(ok,1). type(f,(n,)). type(even,(n,)). type(ok,(n,))."
    write(tmp_path, LISTS + "ok(2). ok(3).", ["f(2)"], ["f(3)", "f(x)"], bias + " direction(even,(in,)).")
    with_guard = clauses(learn(tmp_path, noisy=False)[0])
    assert with_guard == ["f(A) :- ok(A), even(A)."]


def test_constants_of_mode_declarations(tmp_path):
    (tmp_path / "zoo.b").write_text(
        ":- modeh(1, class(+animal, #kind)). :- modeb(1, skin(+animal, #cover)).\n"
        "skin(dog, fur). skin(cat, fur). skin(hen, down). skin(owl, down).\n"
    )
    (tmp_path / "zoo.f").write_text(
        "class(dog, mammal). class(cat, mammal). class(hen, bird). class(owl, bird)."
    )
    (tmp_path / "zoo.n").write_text("class(dog, bird). class(hen, mammal).")
    assert sorted(clauses(learn(tmp_path / "zoo.b")[0])) == [
        "class(A, bird) :- skin(A, down).",
        "class(A, mammal) :- skin(A, fur).",
    ]


def test_an_allowance_of_work_repeats_and_claims_no_proof(tmp_path):
    examples = [[f"f({x},{len(x) + error})" for x in lists(0, 8)] for error in (0, 1)]
    write(tmp_path, LISTS, *examples, list_bias("list,int", " ".join(MODES)))
    first, second = (str(learn(tmp_path, work=300_000, noisy=False)[0]) for _ in range(2))
    assert first == second
    assert "proved smallest within" not in first


def test_the_command_traces_each_better_program(tmp_path):
    write(tmp_path, FAMILY, ["m(a)"], ["m(d)"], "head_pred(m,1). body_pred(mother,2).")
    result = CliRunner().invoke(cli, ["learn", "-m", "optimal", "--trace", "--max-body", "2", str(tmp_path)])
    assert "proved smallest within 2 body literals" in result.stdout
    assert "best so far, of size 2 (positives missed: 0, negatives covered: 0" in result.stderr


@pytest.mark.parametrize("setting", [{"work": 0}, {"max_body": "3"}, {"noisy": "yes"}, {"gain": "auto"}])
def test_a_bad_setting_is_named(tmp_path, setting):
    with pytest.raises(IlpError, match=next(iter(setting))):
        learn(tmp_path, **setting)


def test_limits_beyond_reach_are_lowered_and_a_target_too_wide_is_refused(tmp_path):
    write(tmp_path, "p(a). q(b).", ["f(a)"], ["f(b)"], "enable_recursion.")
    model, _ = learn(tmp_path, max_body=10**9, max_vars=10**9, max_clauses=10**9)
    assert "within 100 body literals and 60 variables a clause, 100 clauses" in str(model)
    write(tmp_path, "p(a). q(b).", *([f"f({','.join(each * 70)})"] for each in "ab"), "")
    with pytest.raises(IlpError, match="at most 60 arguments, not f/70"):
        learn(tmp_path)


def test_a_table_with_many_columns_of_one_type_does_not_swamp_the_search(tmp_path):
    chance = random.Random(0)
    boards = [chance.choices("xo", k=10) for _ in range(60)]
    background = "".join(f"board(g{n},{','.join(cells)}).\n" for n, cells in enumerate(boards)) + "x(x)."
    examples = (
        [f"win(g{n})" for n, cells in enumerate(boards) if (cells[0] == cells[4] == "x") == side]
        for side in (True, False)
    )
    model, _ = learn(write(tmp_path, background, *examples, "body_pred(board,11). body_pred(x,1)."))
    board = "win(A) :- board(A, B, _, _, _, C, _, _, _, _, _)"
    assert clauses(model) in ([f"{board}, x(B), x(C)."], [f"{board}, x(C), x(B)."])
    assert "not proved smallest: some predicates have too many arguments" in str(model)


def test_of_many_noisy_examples_a_sample_is_searched_first(tmp_path):
    chance, count = random.Random(0), 5_000
    steps = {name: [chance.randrange(count) for _ in range(count)] for name in "pqrs"}
    background = "".join(f"{name}({a},{b}).\n" for name in steps for a, b in enumerate(steps[name]))
    true = [f"f({a},{steps['s'][steps['r'][steps['s'][a]]] if a % 10 else count})" for a in range(count)]
    bias = "head_pred(f,2). type(f,(t,t))." + "".join(f"body_pred({n},2). type({n},(t,t))." for n in steps)
    false = [f"f({a},{b})" for a in range(count) if f"f({a},{(b := steps['s'][a - 1])})" != true[a]]
    model, _ = learn(write(tmp_path, background, true, false, bias), noisy=True, work=20_000_000)
    assert clauses(model) == ["f(A, B) :- s(A, C), r(C, D), s(D, B)."]


def test_local_search_gives_up_a_broad_clause_for_several_precise_ones(tmp_path):
    # `broad` saves 58 alone and leaves no gain to any other clause; together, three longer ones save 81.
    background = "".join(f"broad({n}).\n" for n in range(120)) + "p0(k0). p1(k1). p2(k2).\n"
    background += "".join(f"kind({n},k{n % 3 if n < 90 else 3}).\n" for n in range(150))
    bias = "head_pred(f,1). body_pred(kind,2). body_pred((broad;p0;p1;p2),1)."
    write(tmp_path, background, [f"f({n})" for n in range(90)], [f"f({n})" for n in range(90, 150)], bias)
    steps = learn(tmp_path, noisy=True)[0].trace
    longer = next(place for place, step in enumerate(steps) if getattr(step, "length", 0) == 3)
    assert [step.size for step in steps[:longer] if hasattr(step, "size")][-2:] == [2, 9]
