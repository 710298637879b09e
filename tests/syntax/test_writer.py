import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ilp.logic import Clause, String, Struct, Var, identical, is_variant
from ilp.syntax.numbers import format_number
from ilp.syntax.reader import read_term
from ilp.syntax.writer import format_clause, write_term
from tests.syntax.strategies import declarations, syntax_with, terms

quick = settings(max_examples=400, derandomize=True, deadline=None, database=None)

CONTROL = st.sampled_from([",", ",", ";", "->", "*->", "\\+", ":-", "|", "=", "dynamic"])
bodies = st.recursive(
    st.sampled_from(["a", "-", "dynamic", -1, Var("X"), Var("Y"), Struct("-", (1,))]),
    lambda goals: st.builds(Struct, CONTROL, st.tuples(goals, goals) | st.tuples(goals)),
    max_leaves=8,
)


@quick
@given(terms(), declarations, st.booleans(), st.booleans())
def test_a_term_reads_back_the_same(term, declared, ignore_ops, spacing):
    syntax = syntax_with(declared)
    text = write_term(term, syntax.operators, ignore_ops=ignore_ops, spacing=spacing)
    assert identical(read_term(text, syntax).term, term), text


@quick
@given(bodies, bodies | terms(), declarations, st.booleans())
def test_a_clause_reads_back_the_same(head, body, declared, one_line):
    syntax = syntax_with(declared)
    for clause in (Struct(":-", (head, body)), Struct(":-", (body,)), body):
        text = format_clause(clause, syntax.operators, one_line=one_line)
        assert is_variant(read_term(text, syntax).term, clause), text


@pytest.mark.parametrize(
    ("number", "text"),
    [
        (1e14, "100000000000000.0"),
        (1e15, "1.0e+15"),
        (-1.25e15, "-1.25e+15"),
        (1234567890123456.0, "1.234567890123456e+15"),
        (1e-5, "1.0e-5"),
        (-0.0, "-0.0"),
    ],
)
def test_floats(number, text):
    assert format_number(number) == text


def test_different_variables_get_different_names():
    term = Struct("f", (Var("X"), Var("X", 1), Var("X_1"), Var("_", 2), Var("_2"), Var("X", 1)))
    assert write_term(term) == "f(X,X_1,X_1_,_2,_2_,X_1)"


@pytest.mark.parametrize("atom", ["‿", "a‿", "+‿", "\u0387", "+℘"])
def test_characters_that_are_both_letter_and_symbol(atom):
    term = Struct("-", (Struct("mod", (atom, atom)), "b"))
    assert read_term(write_term(term)).term == term


def test_numbered_variables():
    term = read_term("f('$VAR'(0), '$VAR'(27), '$VAR'('Foo'), '$VAR'(foo))").term
    assert write_term(term, number_vars=True) == "f(A,B1,Foo,'$VAR'(foo))"
    assert write_term(term) == "f('$VAR'(0),'$VAR'(27),'$VAR'('Foo'),'$VAR'(foo))"


def test_a_clause_on_one_line():
    clause = Clause.from_term(read_term("p(Row,C) :- q(Row,H,U), \\+ H=1, (H>77.5 -> ! ; C=no)").term)
    assert (
        format_clause(clause, one_line=True) == "p(A, B) :- q(A, C, _), \\+ C = 1, (C > 77.5 -> ! ; B = no)."
    )
    assert format_clause(clause, one_line=True, rename=False).startswith("p(Row, C) :- q(Row, H, _), ")


def test_a_declaration():
    assert format_clause(read_term(":- dynamic a/1, b/2").term) == ":- dynamic a/1, b/2."


def test_a_deep_body_needs_no_recursion_and_bounded_indentation():
    text = format_clause(read_term("p :- " + "(a, (b ; " * 3000 + "c" + "))" * 3000).term)
    assert max(map(len, text.splitlines())) < 300


def test_a_subclass_of_str_is_text_like_any_other():
    class Name(str):
        pass

    term = Struct(Name("f"), (Name("a b"), String(Name("s")), Var(Name("X"))))
    assert write_term(term) == """f('a b',"s",X)"""
    assert format_clause(Struct(Name(":-"), (term, Struct(Name(";"), (Name("a"), "b")))), one_line=True) == (
        """f('a b', "s", _) :- (a ; b)."""
    )
    assert read_term(Name("f(x)")).term == Struct("f", ("x",))


@pytest.mark.parametrize("value", [None, b"x", [1], np.int64(3)])
def test_what_is_no_term_is_refused_by_name(value):
    with pytest.raises(TypeError, match="not a Prolog constant"):
        write_term(Struct("f", (value,)))
