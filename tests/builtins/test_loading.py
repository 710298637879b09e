"""Consulting: warnings, errors, modules, and loading a file again."""

import os
import subprocess
import sys
from contextlib import suppress

import pytest
from click.testing import CliRunner

from ilp.cli.main import cli
from ilp.engine.engine import Engine
from ilp.engine.errors import PrologError
from ilp.errors import LoadError
from ilp.syntax.reader import read_term
from tests.builtins.support import engine_with, run


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def consulted(folder, **files):
    for name, text in files.items():
        (folder / f"{name}.pl").write_text(text, "utf-8")
    engine = engine_with()
    engine.consult(f"{next(iter(files))}.pl")
    return engine


def answers(engine, text):
    return run(engine, f"forall({text}, write(X))")


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("a(1).\nb(1).\na(2).\n", [3]),
        ("a(1).\nb(1).\na(2).\nb(2).\na(3).\n", [3, 4]),
        ("a(1).\nb :- true.\na(X) :- X = 2.\n", [3]),
        ("a(1).\n:- true.\na(2).\nb(1).\nb(_).\n", []),
        (":- discontiguous a/1.\na(1).\nb(1).\na(2).\n", []),
        (":- style_check(-discontiguous).\na(1).\nb(1).\na(2).\n", []),
        ("".join(f"a({n}).\n" for n in range(20_000)) + "b(1).\n", []),
    ],
    ids=range(7),
)
def test_clauses_that_are_apart_are_kept_and_warned_about_once(folder, text, lines):
    engine = consulted(folder, main=text)
    assert [int(warning.split(":")[1]) for warning in engine.warnings] == lines
    assert all("not together" in warning for warning in engine.warnings)
    assert run(engine, "a(1), a(2)") == ""


def test_singletons_and_failed_directives_are_warnings(folder):
    engine = consulted(folder, main="p(X, _Y, Z, Z).\n:- fail.\n:- no_style_check(single_var).\nq(X).\n")
    assert engine.warnings == ["main.pl:1: singleton variables: X", "main.pl:2: this directive failed: fail"]


def test_every_error_names_its_file_and_line_and_the_rest_is_loaded(folder):
    (folder / "a.pl").write_text("a(1).\na(.\n")
    (folder / "b.pl").write_text("b(1).\n\n:- X is foo + 1, write(X).\natom_length(_, _).\n")
    (folder / "main.pl").write_text(":- [a, b].\n:- consult(none).\nc.\n")
    engine = engine_with()
    with pytest.raises(LoadError) as caught:
        engine.consult("main.pl")
    places = [(os.path.split(error.file)[1], error.line) for error in caught.value.errors]
    assert places == [("a.pl", 2), ("b.pl", 3), ("b.pl", 4), ("main.pl", 2)]
    assert run(engine, "a(1), b(1), c") == ""


@pytest.mark.parametrize(
    ("directive", "words"),
    [
        ("use_module(library(clpfd))", "ilp has no constraint solvers"),
        ("use_module(library(http/json))", "ilp has no HTTP"),
        ("use_module(library(semweb/rdf_db))", "ilp has no RDF"),
        ("use_module(library(chr))", "ilp has no Constraint Handling Rules"),
        ("thread_create(true, _, [])", "ilp has no threads"),
    ],
)
def test_what_is_left_out_is_named(directive, words):
    with pytest.raises(LoadError, match=words):
        engine_with(f":- {directive}.")


def test_a_file_that_is_not_unicode_is_read_and_named(folder):
    (folder / "old.pl").write_bytes("city('Zürich'). % größer\n".encode("cp1252"))
    engine = engine_with()
    engine.consult("old.pl")
    assert (answers(engine, "city(X)"), "read as cp125" in engine.warnings[0]) == ("Zürich", True)


def test_a_later_file_redefines_unless_the_predicate_is_multifile(folder):
    engine = consulted(
        folder, main=":- multifile m/1.\nm(1).\np(1).\n:- consult(other).\n", other="m(2).\np(2).\n"
    )
    assert (answers(engine, "m(X)"), answers(engine, "p(X)")) == ("12", "2")
    assert "redefines p/1" in engine.warnings[0]


def test_make_reloads_what_changed_and_forgets_what_is_gone(folder):
    engine = consulted(
        folder,
        main=":- multifile m/1.\n:- dynamic d/1.\nm(1).\nd(1).\ngone.\n:- include(part).\n:- ensure_loaded(other).\n",
        part="part(1).\n",
        other="m(2).\n:- write(again).\n",
    )
    assert run(engine, "assertz(d(9)), make") == ""
    (folder / "part.pl").write_text("part(22).\n")
    assert (run(engine, "make"), answers(engine, "part(X)")) == ("", "22")
    (folder / "main.pl").write_text(":- dynamic d/1.\nm(3).\nd(2).\n")
    assert run(engine, "make") == ""
    assert (answers(engine, "m(X)"), answers(engine, "d(X)")) == ("23", "92")
    assert run(engine, "gone") == "existence_error(procedure,gone/0)"
    assert run(
        engine, "unload_file(other), \\+ m(2), reconsult(other), compile(other), load_files(other, [])"
    )
    assert answers(engine, "m(X)") == "32"


SHAPES = """
:- module(shapes, [area/2, sides/2, twice/1, parse/1, op(700, xfx, ==>)]).
:- meta_predicate twice(0).
area(square(S), A) :- helper(S, A).
sides(square, 4).
helper(S, A) :- A is S * S.
twice(Goal) :- Goal, Goal.
parse(List) :- phrase(( word, [b] ), List).
word --> [a].
"""


@pytest.mark.parametrize(
    ("imports", "visible"),
    [
        ("", "area sides "),
        (", [area/2]", "area "),
        (", [area/2 as size]", "size "),
        (", except([area/2])", "sides "),
        (", except([area/2 as size])", "sides size "),
    ],
)
def test_import_lists(folder, imports, visible):
    engine = consulted(folder, main=f":- use_module(shapes{imports}).\nhelper(_, mine).\n", shapes=SHAPES)
    found = run(
        engine, "forall(( member(N, [area, sides, size]), current_predicate(N/2) ), format('~w ', N))"
    )
    assert (found, run(engine, "shapes:area(square(3), A), write(A)")) == (visible, "9")


def test_modules_reexport_and_keep_their_goals_apart(folder):
    engine = consulted(
        folder,
        main=":- use_module(all).\nhelper :- write(h).\nrule(a ==> b).\n",
        all=":- module(all, []).\n:- reexport(shapes).\n:- export(extra/0).\nextra.\n",
        shapes=SHAPES,
    )
    assert run(engine, "extra, twice(helper), parse([a, b]), rule(R), write(R)") == "hha==>b"


def test_a_module_may_have_the_name_of_a_library(folder):
    engine = consulted(folder, main=":- module(lists, [own/1]).\nown(X) :- last([1, 2], X).\n")
    assert run(engine, "own(X), sum_list([X, X], S), write(S)") == "4"


def test_a_file_knows_where_it_is(folder):
    (folder / "sub").mkdir()
    (folder / "sub" / "deep.pl").write_text(
        ":- prolog_load_context(directory, D), source_location(_, L), assertz(at(D, L)).\n"
    )
    engine = consulted(folder, main="file_search_path(mine, sub).\n:- ensure_loaded(mine(deep)).\n")
    assert run(engine, "at(D, 1), source_file(F), file_base_name(F, 'deep.pl'), write(D)") == str(
        folder / "sub"
    )


def test_files_that_load_each_other_end(folder):
    engine = consulted(folder, a=":- consult(b).\na.\n", b=":- consult(a).\nb.\n")
    assert run(engine, "a, b") == ""
    with pytest.raises(LoadError, match="enclosing file"):
        consulted(folder, c=":- include(c).\n")


def test_initialization_runs_after_the_load_and_main_last(folder):
    (folder / "script.pl").write_text(
        ":- initialization(main, main).\n:- initialization(first).\n:- initialization(write(0), now).\n"
        "first :- write(1).\nmain(Arguments) :- read(X), get_single_char(_), get_single_char(C), write(Arguments-X-C), halt(3).\n"
    )
    result = CliRunner().invoke(cli, ["run", "script.pl", "-g", "write(2)"], input="f(a,\nb).\n y\n")
    assert (result.stdout, result.exit_code) == ("012[]-f(a,b)-121", 3)


def test_clauses_typed_on_standard_input():
    result = CliRunner().invoke(cli, ["run", "-g", "[user], p(X), write(X)"], input="p(1).\np(2).\n")
    assert result.stdout == "1"


def test_listing_shows_the_names_that_the_file_has(folder):
    engine = consulted(
        folder, main="grand(Old, Young) :- parent(Old, Mid), parent(Mid, Young), \\+ odd(_).\n"
    )
    assert run(engine, "listing") == (
        "grand(Old, Young) :-\n    parent(Old, Mid),\n    parent(Mid, Young),\n    \\+ odd(_).\n\n"
    )


def test_an_export_must_be_defined():
    with pytest.raises(LoadError, match="gone/1 is exported, but not defined"):
        engine_with(":- module(m, [here/0, gone/1]).\nhere.\n")


def test_a_file_left_open_is_written_when_the_process_ends(folder):
    text = "tell(out), read_string(user_input, N, _), write(N), halt"
    subprocess.run([sys.executable, "-m", "ilp", "run", "-g", text], input=b"line\n" * 200_000, check=True)
    assert (folder / "out").read_text() == "1000000"


@pytest.mark.parametrize(
    ("name", "error"),
    [("link", "permission_error"), ("'door/other'", "permission_error"), ("absent", "existence_error")],
)
def test_a_link_out_of_the_sandbox_is_refused_as_such(folder, name, error):
    task = folder / "task"
    task.mkdir()
    (folder / "other.pl").write_text("secret.\n")
    (task / "link.pl").symlink_to(folder / "other.pl")
    (task / "door").symlink_to(folder)
    (task / "main.pl").write_text(
        f":- catch(consult({name}), error(E, _), (functor(E, N, _), assertz(got(N)))).\n"
    )
    engine = engine_with(sandbox=True)
    engine.consult(task / "main.pl")
    assert answers(engine, "got(X)") == error


@pytest.mark.parametrize("goal", ["a", "one:a", "two:a", "clause(a, _), a"])
@pytest.mark.parametrize("imports", ["", ":- use_module(two)."])
def test_an_export_that_nothing_defines_is_unknown(tmp_path, imports, goal):
    (tmp_path / "one.pl").write_text(f":- module(one, [a/0]).\n{imports}\n")
    (tmp_path / "two.pl").write_text(":- module(two, [a/0]).\n:- use_module(one).\n")
    engine = Engine()
    with suppress(LoadError):
        engine.consult(tmp_path / "one.pl")
    with pytest.raises(PrologError, match="unknown procedure"):
        engine.once(read_term(f"( {goal} ; a )").term)
