import math
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ilp.logic.terms import String, Struct, Var, make_list, split_list
from ilp.syntax.numbers import parse_number
from ilp.syntax.reader import (
    FactRun,
    PrologSyntaxError,
    Sentence,
    Syntax,
    UnfinishedText,
    read_next,
    read_program,
    read_term,
)
from ilp.syntax.tokens import next_token, plain_token
from ilp.syntax.writer import write_term
from tests.syntax.strategies import terms

quick = settings(max_examples=300, derandomize=True, deadline=None, database=None)


def listing(text, groups_facts=True):
    """Return (line, text) for each clause or error, by line."""
    syntax = Syntax()
    syntax.groups_facts = groups_facts
    found = []
    for item in read_program(text, "f.pl", syntax):
        if isinstance(item, FactRun):
            found += zip(item.lines, map(write_term, item.terms()), strict=True)
        else:
            found.append((item.line, write_term(item.term) if isinstance(item, Sentence) else "error"))
    return sorted(found)


@pytest.mark.parametrize(
    "text",
    [
        "a(1).\nb :- c.\n",
        "a(1).\nb :- c.",
        "a(1).\r\nb :- c.\r\n",
        "\ufeffa(1).\nb :- c.\n",
        "a(1).\nb :- c.\x1a rubbish",
        "a(1).\nb :- c.\nend_of_file.\nrubbish (",
        "a(1).% note\nb\xa0:-\tc. /* one /* two */ d. */",
    ],
)
def test_files_as_people_save_them(text):
    assert listing(text) == [(1, "a(1)"), (2, "b:-c")]


def test_a_script_line_is_skipped():
    assert listing("#!/usr/bin/env ilp\na.") == [(2, "a")]


@pytest.mark.parametrize(
    ("text", "line", "column", "cause"),
    [
        ("a :-\n  b(X,\n  c.", 2, 4, "this `(` is never closed"),
        ("a([1, 2).", 1, 3, "`]` is missing before `)`"),
        ("a(1)).", 1, 5, "closes nothing"),
        ("a(1)\nb(2).", 2, 1, "a full stop is missing before `b`"),
        ("a :- b,.", 1, 8, "a term is missing between `,` and the full stop"),
        ("likes (a, b).", 1, 7, "no space may stand"),
        ("Likes(a, b).", 1, 6, "is a variable"),
        ("a :- X <= 3.", 1, 8, "=<"),
        ("a :- X=-Y.", 1, 7, "symbols that touch"),
        ("a.b.", 1, 2, "followed by a space"),
        ("a(“b”).", 1, 3, "typographic quote"),
        ("a('C:\\data').", 1, 6, "for a backslash"),
        ("a = b = c.", 1, 3, "priorities clash"),
        ("a :- table = b.", 1, 6, "write (table)"),
        ("a(\x01).", 1, 3, "U+0001"),
        ("\n/* a.", 2, 1, "never closed"),
        ("a(1)\n\n", 1, 5, "no full stop"),
    ],
)
def test_an_error_names_its_place_and_cause(text, line, column, cause):
    (error,) = read_program(text, "f.pl", Syntax())
    assert (error.file, error.line, error.column) == ("f.pl", line, column)
    assert cause in error.cause


def test_an_error_shows_a_caret():
    (error,) = read_program("\nfoo(a b).", "f.pl", Syntax())
    assert str(error).splitlines()[1:] == ["    foo(a b).", "          ^"]


def test_reading_goes_on_after_an_error():
    assert listing("a(.\nb.\nc d.\ne(1).") == [(1, "error"), (2, "b"), (3, "error"), (4, "e(1)")]


def test_a_forgotten_quote_costs_one_clause():
    text = "a :- write('one).\nb :- write('two').\nc :- write('three).\nd."
    assert listing(text) == [(1, "error"), (2, "b:-write(two)"), (3, "error"), (4, "d")]


@pytest.mark.parametrize("text", ["a :- b", "a(", "a('b", "a /* b"])
def test_unfinished_text_is_told_from_wrong_text(text):
    assert isinstance(read_next(text, 0, "f.pl", Syntax())[0], UnfinishedText)
    assert not isinstance(read_next("a b.", 0, "f.pl", Syntax())[0], UnfinishedText)


def test_a_change_of_syntax_holds_from_the_next_sentence():
    syntax = Syntax()
    items = read_program(':- x. a likes "b". f("b"). f(`b`).', "f.pl", syntax)
    next(items)
    syntax.operators.add(700, "xfx", "likes")
    syntax.double_quotes, syntax.back_quotes = "chars", "string"
    assert [write_term(item.term) for item in items] == ["likes(a,[b])", "f([b])", 'f("b")']


def test_variables():
    sentence = read_term("p(B, A, _, _, B, _Unused, C)")
    assert list(sentence.names) == ["B", "A", "_Unused", "C"]
    assert sentence.singletons == ["A", "C"]
    assert len(set(sentence.term.args)) == 6


def test_not_is_read_as_an_operator_but_never_written_as_one():
    assert write_term(read_term("a :- not b, not (c, d), not not e = f").term) == (
        "a:-not(b),not((c,d)),not(not(e=f))"
    )


def test_read_next_steps_through_a_text():
    first, position = read_next("a.\nb. ", 0, "f.pl", Syntax())
    second, position = read_next("a.\nb. ", position, "f.pl", Syntax())
    assert (first.term, second.term, second.line) == ("a", "b", 2)
    assert read_next("a.\nb. ", position, "f.pl", Syntax())[0] is None


@pytest.mark.parametrize("text", ["", "% nothing", "a. b", "a b"])
def test_read_term_wants_exactly_one_term(text):
    with pytest.raises(PrologSyntaxError):
        read_term(text)


def test_parse_number():
    assert [parse_number(text) for text in ("+1", "-0'a", "1e2", "-1.0Inf")] == [1, -97, 100.0, -math.inf]
    assert {parse_number(text) for text in ("", "-", " 1", "1 ", "- 1", "1.", "0b2", "inf", "--1")} == {None}


def test_long_integers_leave_the_global_limit_alone():
    limit = sys.get_int_max_str_digits()
    text = "-" + "1234567890" * 2000
    number = read_term(text).term
    assert number == -1234567890 * (10**20000 - 1) // (10**10 - 1)
    assert write_term(number) == text
    assert sys.get_int_max_str_digits() == limit


@pytest.mark.parametrize(
    ("opening", "closing"), [("s(", ")"), ("[", "]"), ("{", "}"), ("a^", ""), ("", "+a"), ("\\+ ", "")]
)
def test_depth_needs_no_recursion(opening, closing):
    depth = 20 * sys.getrecursionlimit()
    text = f"p({opening * depth}a{closing * depth})"
    ((_, written),) = listing(text + ".")
    assert written.replace(" ", "") == text.replace(" ", "")


def test_a_long_list():
    items, tail = split_list(read_term(f"[{'0,' * 50_000}1|T]").term)
    assert (len(items), tail) == (50_001, Var("T"))


def test_alternating_facts_make_one_run_for_each_predicate():
    text = "a(x, -1).\n% note\nb( 'Y z' , 2.5 ).\n\na(\"s\", []).  b(é, 0'a).\n"
    runs = [(run.name, run.values, run.lines) for run in read_program(text, "f.pl", Syntax())]
    assert runs == [("a", ["x", -1, String("s"), "[]"], [1, 5]), ("b", ["Y z", 2.5, "é", 97], [3, 5])]


def test_a_predicate_keeps_its_order_among_nested_facts():
    first, second, third = read_program("a(1). a([2]). a(3).", "f.pl", Syntax())
    assert (first.values, second.term, third.values) == ([1], Struct("a", (make_list([2]),)), [3])


def test_a_rule_in_canonical_form_is_no_fact():
    (item,) = read_program("':-'(a, b).", "f.pl", Syntax())
    assert isinstance(item, Sentence)


@quick
@given(st.lists(st.lists(terms(), min_size=1, max_size=3), max_size=4), st.booleans())
def test_both_paths_agree_on_facts(rows, spacing):
    text = "".join(
        write_term(Struct("p", tuple(row)), ignore_ops=True, spacing=spacing) + ".\n" for row in rows
    )
    expected = [(line, write_term(Struct("p", tuple(row)))) for line, row in enumerate(rows, 1)]
    assert listing(text) == listing(text, groups_facts=False) == expected


PIECES = [*"a1_X-.,|()[]{}'\"`\\% \n\r\x1a\0é→\xa0", "p(", "p(", ").\n", ").\n", "0'", "1.5", "e", "/*", "*/"]
PIECES += ["9" * 19, "0x", "r", "Inf", "not ", ":-", "\ud800", "\\x", "''", "=", "+", ", "]


@quick
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_both_paths_agree_on_rubbish_and_nothing_crashes(rubbish):
    text = f"p({rubbish}).\n{rubbish}"
    assert listing(text) == listing(text, groups_facts=False)


@settings(quick, max_examples=1500)
@given(st.text(" \n\t\r\f\0\x1aabe_XZ019'\"%/*.,:-+\\()[]{}|!;é→", max_size=6))
def test_the_quick_way_to_a_token_agrees_with_the_grammar(text):
    quick, general = plain_token(text, 0), next_token(text, 0)
    assert quick is None or (quick.type, quick.start, quick.end) == (general.type, general.start, general.end)
