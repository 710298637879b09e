"""The constraints of a Popper bias."""

import random
from itertools import permutations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ilp
from ilp.data.readers import grounder
from tests.optimal.brute import QUICK, SEEDS, VALUES, random_facts, sizes_of_unions, write_task
from tests.optimal.test_smallest import check
from tests.optimal.test_tasks import FAMILY, LISTS, clauses, learn, list_bias, lists, write


def names(body):
    return [name for name, _ in body]


# Each with its meaning for a body, whose first two variables are the head's.
CONSTRAINTS = {
    ":- clause(C), body_pred(P,_), #count{Vars : body_literal(C,P,_,Vars)} > 1.": lambda body: len({*names(body)}) == len(body),
    ":- not body_literal(_,r,_,_).": lambda body: "r" in names(body),
    ":- clause(C), not body_literal(C,s,1,(0,)).": lambda body: ("s", (0,)) in body,
    ":- body_literal(C,p,_,(_,V)), body_literal(C,q,_,(V,_)).": lambda body: not any(
        (one, other) == ("p", "q") and left[1] == right[0] for (one, left), (other, right) in permutations(body, 2)
    ),
    "bad_body(p,Vars) :- vars(_,Vars), Vars = (V,_), V != 0.": lambda body: all(
        args[0] == 0 for name, args in body if name == "p"
    ),
    "bad_body(q,(2,0)).": lambda body: ("q", (2, 0)) not in body,
    ":- body_size(_,2).": lambda body: len(body) != 2,
    ":- clause(C), #count{V : var_type(C,V,t)} != 3.": lambda body: any(2 in args for _, args in body),
    "uses(P) :- body_literal(_,P,_,_). :- uses(p), not uses(s).": lambda body: "s" in names(body) or "p" not in names(body),
}  # fmt: skip


@settings(QUICK, max_examples=18)
@given(SEEDS, st.booleans())
def test_a_program_is_the_smallest_that_the_constraints_admit(tmp_path_factory, seed, noisy):
    chance = random.Random(seed)
    facts, examples = random_facts(chance), chance.sample(list(product(VALUES, repeat=2)), 12)
    chosen = chance.sample(list(CONSTRAINTS), 2)
    sizes = sizes_of_unions(
        facts, examples, 3, 3, admits=lambda body: all(CONSTRAINTS[each](body) for each in chosen)
    )
    concept = chance.choice(sorted((each for each in sizes if each), key=sorted)[-20:] or [examples[:2]])
    bias = "\n".join(["max_body(3). max_vars(3).", *chosen])
    task = ilp.read_task(write_task(tmp_path_factory.mktemp("task"), facts, {"f": concept}, examples, bias))
    assert task.warnings == ()
    if noisy and min(cost + len(covered ^ {*concept}) for covered, cost in sizes.items()) == len(concept):
        noisy = False  # no clause pays for itself
    assert check(task, sizes, noisy).warnings == ()


def family(folder, constraints):
    true, false = ["g(a,c)", "g(d,c)"], ["g(a,b)", "g(d,e)", "g(g,c)", "g(a,k)", "g(a,e)"]
    bias = "head_pred(g,2). body_pred(mother,2). body_pred(father,2). max_vars(4). max_body(3).\n"
    return write(folder, FAMILY, true, false, bias + constraints)


def test_a_clause_is_admitted_under_any_numbering_of_its_variables(tmp_path):
    model, _ = learn(family(tmp_path, ":- not body_literal(_,_,_,(0,3))."), noisy=False)
    assert "g(A, B) :- mother(_, B), father(A, _)." in clauses(model)


def test_clauses_of_a_recursive_program_have_numbers(tmp_path):
    examples = [[f"f({x},{len(x) + error})" for x in lists(0, 8)] for error in (0, 1)]
    bias = list_bias("list,int", "head tail empty zero inc", "max_vars(4). max_body(4). max_clauses(2).")
    model, _ = learn(write(tmp_path, LISTS, *examples, bias + ":- body_literal(1,empty,_,_)."))
    assert clauses(model) == ["f(A, B) :- empty(A), zero(B).", "f(A, B) :- tail(A, C), f(C, D), inc(D, B)."]
    model, _ = learn(write(tmp_path, LISTS, *examples, bias + ":- body_literal(0,empty,_,_)."), noisy=False)
    assert not any("empty" in line for line in clauses(model) if "f(" not in line[2:])


def test_a_constraint_may_forbid_invention(tmp_path):
    true = ["g(a,c)", "g(d,c)", "g(a2,e)", "g(g,k)", "g(l,j)"]
    false = ["g(a,b)", "g(a,e)", "g(d,k)", "g(g,j)", "g(l,c)", "g(a2,c)", "g(b,c)", "g(d,e)"]
    bias = "head_pred(g,2). body_pred(mother,2). body_pred(father,2). max_vars(3). max_body(2). enable_pi."
    for constraint, count in [(":- pi.", 4), (":- num_clauses(inv1,3).", 3)]:
        assert len(clauses(learn(write(tmp_path, FAMILY, true, false, bias + constraint))[0])) == count


def test_other_methods_name_each_constraint(tmp_path):
    warnings = []
    ilp.learn(family(tmp_path, ":- not body_var(_,1)."), "foil", on_warning=warnings.append)
    assert f"{tmp_path / 'bias.pl'}:2: not honoured by foil: :- not body_var(_,1)." in warnings


def test_a_predicate_that_nothing_defines_is_named(tmp_path):
    _, warnings = learn(family(tmp_path, ":- head_connected(_,3)."))
    assert [each.partition("bias.pl:")[2][:60] for each in warnings] == [
        "2: atom does not occur in any rule head: head_connected(_,3)"
    ]


def test_declarations_may_use_the_whole_language(tmp_path):
    rules = "#const n = 2. max_clauses(N+n) :- N = #count{P : body_pred(P,_)}."
    task = ilp.read_task(family(tmp_path, rules))
    assert (task.bias.max_clauses, task.bias.constraints, task.warnings) == (4, None, ())


@pytest.mark.parametrize(
    ("constraint", "cause"),
    [
        (":- not clause(C).", r"bias\.pl:2: unsafe variables"),
        (":- clause(C) body_var(C,1).", r"bias\.pl:2: syntax error"),
    ],
)
def test_a_faulty_constraint_is_an_error_with_its_line(tmp_path, constraint, cause):
    with pytest.raises(ilp.InputError, match=cause):
        learn(family(tmp_path, constraint))


def test_grounding_without_end_is_stopped(tmp_path, monkeypatch):
    family(tmp_path, ":- X = 1..1000000000, Y = 1..1000000000, X * Y = X / Y + X ** Y.")
    with pytest.raises(ilp.NothingLearned, match="time limit"):
        learn(tmp_path, timeout=0.4)
    monkeypatch.setattr(grounder, "MOST_SECONDS", 0.3)
    with pytest.raises(ilp.InputError, match=r"more than 0\.3 s to ground"):
        learn(tmp_path)
