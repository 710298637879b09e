from hypothesis import given, settings
from hypothesis import strategies as st

from tests.tasks.support import Family, task_of


def kinds(task, name):
    """Return each mode of a predicate, with each place as its direction and what its type is like."""
    own = task.bias.head.places[0].type

    def kind(place):
        about = task.bias.types[place.type]
        word = "own" if place.type == own else "number" if about.continuous else "thing"
        return place.direction.value + ("value" if about.constants and word == "thing" else word)

    return [" ".join(map(kind, mode.places)) for mode in task.bias.body if mode.name == name]


def own_type(task):
    return task.bias.types[task.bias.head.places[0].type]


def test_people_are_one_type_and_never_constants(tmp_path):
    family = Family("p", 1)
    task = task_of(tmp_path, family.facts("grandmother"), "grandmother")
    assert [kinds(task, name) for name in ("parent", "female", "age")] == [
        ["-own -own"],
        ["-own"],
        ["-own -number"],
    ]
    assert (set(own_type(task).values), own_type(task).constants) == (set(family.age), ())


def test_one_shared_value_is_enough_in_a_small_file(tmp_path):
    task = task_of(tmp_path, "female(ann). female(x). female(y). female(z). pos(t(ann)). neg(t(bob)).")
    assert kinds(task, "female") == ["-own"]


def test_one_shared_value_is_a_coincidence_in_a_large_one(tmp_path):
    text = "".join(f"lives(p{n}, c{n % 20}). " for n in range(100)) + "lives(c1, c2). pos(t(p1))."
    assert kinds(task_of(tmp_path, text), "lives") == ["-own -value"]


def test_unconnected_individuals_belong_to_the_closed_world(tmp_path):
    task = task_of(tmp_path, "bird(tweety). flies(tweety). barks(rex). eats(tom, fish).", "bird")
    assert set(own_type(task).values) == {"tweety", "rex", "tom"}


def test_shared_values_may_be_constants_and_individuals_may_not(tmp_path):
    text = """has(t1, c1). has(t1, c2). has(t2, c3). called(t1, one). called(t2, two).
        colour(c1, red). colour(c2, red). colour(c3, blue). pos(t(t1)). neg(t(t2))."""
    task = task_of(tmp_path, text)
    assert [kinds(task, name) for name in ("colour", "called")] == [["-thing -value"], ["-own -thing"]]


def test_a_class_argument_may_be_a_constant(tmp_path):
    task = task_of(
        tmp_path, "furry(a). furry(b). class(a, mammal). class(b, mammal). class(c, bird).", "class"
    )
    assert [task.bias.types[place.type].constants for place in task.bias.head.places] == [
        (),
        ("mammal", "bird"),
    ]


def test_numbered_individuals_are_not_measurements(tmp_path):
    text = "".join(f"parent({n // 2}, {n}). age({n}, {99 - n}). " for n in range(2, 20)) + "pos(t(1, 4))."
    task = task_of(tmp_path, text)
    assert (kinds(task, "parent"), kinds(task, "age")) == (["-own -own"], ["-own -number"])
    assert (own_type(task).continuous, own_type(task).constants) == (False, ())


def test_integers_that_could_be_either_are_both(tmp_path):
    task = task_of(tmp_path, "".join(f"legs({n}, {2 + n % 3 * 2}). " for n in range(1, 20)) + "pos(t(1)).")
    assert kinds(task, "legs") == ["-own -own", "-own -number"]


def test_a_number_in_the_head_is_a_measurement(tmp_path):
    assert own_type(task_of(tmp_path, "pos(hot(39)). neg(hot(20)).")).continuous


def test_one_word_among_numbers_rules_out_thresholds(tmp_path):
    text = "".join(f"size(p{n}, {n}.5). " for n in range(200)) + "size(q, unknown). pos(t(p1))."
    assert kinds(task_of(tmp_path, text), "size") == ["-own -thing"]


def test_measurements_of_like_range_can_be_compared(tmp_path):
    text = (
        "earns(a, 10). earns(b, 90). spends(a, 20.5). spends(b, 80). born(a, 1990). born(b, 2000). pos(t(a))."
    )
    types = [mode.places[1].type for mode in task_of(tmp_path, text).bias.body[:3]]
    assert types[0] == types[1] != types[2]


def test_counting_numbers_have_base_cases(tmp_path):
    text = "".join(f"next({n}, {n + 1}). " for n in range(9)) + "even(0). even(2). even(4)."
    assert own_type(task_of(tmp_path, text, "even")).constants == (0, 1)


def test_rules_are_probed(tmp_path):
    rules = """
        sibling(X, Y) :- parent(P, X), parent(P, Y), X \\= Y.
        childless(X) :- \\+ parent(X, _).
        large(N) :- N > 50.
        children(X, N) :- nonvar(X), findall(C, parent(X, C), All), length(All, N), N > 0.
        forever(X) :- forever(X).
        broken(X) :- undefined(X).
        main :- halt.
    """
    task = task_of(tmp_path, Family("p", 1).facts("senior") + rules, "senior")
    found = [kinds(task, name) for name in ("sibling", "childless", "large", "children", "forever", "broken")]
    assert found == [["-own -own"], ["+own"], ["+number"], ["+own -number"], [], []]
    assert ["forever/1" in task.warnings[0], "undefined/1" in task.warnings[1]] == [True, True]


def test_number_tests_apply_to_any_number_and_echoes_are_no_mode(tmp_path):
    rules = "zero(0). at_least(X, X) :- number(X). at_least(X, Y) :- X > Y. nat(z). nat(s(X)) :- nat(X)."
    task = task_of(tmp_path, Family("p", 1).facts("senior") + rules, "senior")
    assert (kinds(task, "zero"), kinds(task, "at_least")) == (["-number"], ["+number +number"])


def test_list_programs_find_the_type_of_their_items(tmp_path):
    rules = "even(N) :- 0 is N mod 2. head([H|_], H). tail([_|T], T). empty([])."
    task = task_of(tmp_path, rules + " pos(t([2, 4])). pos(t([6])). neg(t([3, 2])).")
    found = [kinds(task, name) for name in ("head", "tail", "empty", "even")]
    assert found == [["+own -number"], ["+own -own"], ["-own"], ["+number"]]


values = st.sampled_from(
    ["a", "b", "c", "0", "1", "2", "2.5", "[]", "[a]", "f(a)", '"s"', "'?'", "1r3", "9" * 400]
)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(st.tuples(st.sampled_from("pqt"), st.lists(values, min_size=1, max_size=3)), max_size=12), values
)
def test_any_facts_give_a_whole_bias(tmp_path_factory, facts, first):
    text = "".join(f"{name}({','.join(row)}).\n" for name, row in [("t", [first, "a"]), *facts])
    task = task_of(tmp_path_factory.getbasetemp(), text, "t/2")
    assert {mode.indicator for mode in task.bias.body} == {
        ("t", 2),
        *((name, len(row)) for name, row in facts),
    }
    assert all(place.type in task.bias.types for mode in task.bias.body for place in mode.places)
    for atom in task.positives:
        for value, place in zip(atom.args, task.bias.head.places, strict=True):
            assert value == "?" or value in task.bias.types[place.type].values


def test_a_rule_is_not_entered_by_a_value_that_very_many_things_have(tmp_path):
    text = "".join(f"link(m{n}, {'abcd'[n % 4]}). " for n in range(5200))
    task = task_of(tmp_path, text + "joined(M, Kind) :- link(M, Kind), M \\== m0.\npos(t(m1)). neg(t(m2)).")
    assert {mode.split()[0] for mode in kinds(task, "joined")} == {"+own"}
