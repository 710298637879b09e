"""Every built-in and library predicate is compared with SWI-Prolog, or has a reason not to be."""

import ast
import re
from pathlib import Path

import pytest

from ilp.engine.standard import indicators
from ilp.logic.terms import Struct, indicator, subterms
from ilp.syntax.reader import Sentence, Syntax, read_program
from tests.builtins.support import engine_with, every_predicate, run

TESTS = Path(__file__).parents[1]
EXEMPT = {
    "they load files or read standard input, and test_loading.py has them": """
        compile/1 export/1 include/1 initialization/1,2 listing/0 load_files/1 main/0 make/0 module/2
        no_style_check/1 prolog_load_context/2 reconsult/1 reexport/1,2 source_file/1 source_location/2
        unload_file/1 get_single_char/1
    """,
    "they end the query or the process, or talk to a terminal": """
        abort/0 halt/0,1 gtrace/0 trace/0 notrace/0 tracing/0 nodebug/0 spy/1 nospy/1 nospyall/0
    """,
    "they do nothing here": "compile_predicates/1 expects_dialect/1 license/1 set_prolog_stack/2",
    "SWI-Prolog 9.0 lacks them or differs, so their values are below": """
        aleph_delete/3 aleph_random/1 clause_to_list/2 goals_to_list/2
        call_det/2 cd/1 prompt1/1 setrand/1 statistics/0 text_concat/3 transpose/2
    """,
}


def compared_texts():
    """Yield the tables of goals, their programs, and the texts in each test file that calls the oracle."""
    for path in [*TESTS.glob("*/goals/*"), *TESTS.glob("*/goals.txt")]:
        yield path.read_text("utf-8")
    for path in TESTS.glob("*/test_*.py"):
        if re.search(r"assert_agree\(", source := path.read_text("utf-8")):
            nodes = ast.walk(ast.parse(source))
            yield from (
                node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)
            )


def mentioned():
    """Yield each predicate that is called, also as a closure or a grammar rule with two more arguments."""
    for text in compared_texts():
        lines = "".join(f"{line.strip().rstrip('.')} .\n" for line in text.splitlines() if line.strip())
        syntax = Syntax()
        syntax.groups_facts = False
        for item in read_program(lines, "", syntax):
            for part in subterms(item.term) if isinstance(item, Sentence) else ():
                if name := indicator(part):
                    yield name
                if isinstance(part, Struct) and part.name in ("phrase", "call") and part.args:
                    added = 2 if part.name == "phrase" else len(part.args) - 1
                    closures = filter(None, map(indicator, subterms(part.args[0])))
                    yield from ((name, arity + added) for name, arity in closures)


def test_every_predicate_is_compared_or_exempt():
    public = {name for name in every_predicate() if not name.name.startswith("$") or name.name == "$"}
    exempt = indicators(" ".join(EXEMPT.values()))
    assert " ".join(map(str, sorted(public - set(mentioned()) - exempt))) == ""
    assert exempt <= public


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("call_det(true, A), call_det(member(_, [1, 2]), B), print(A-B)", "true-false"),
        ("findall(X-R, aleph_delete(X, [a, b], R), L), print(L)", "[a-[b],b-[a]]"),
        ("aleph_random(X), float(X), X > 0, X < 1, write(within)", "within"),
        ("clause_to_list((h :- (a, true), b), L), goals_to_list(true, M), print(L-M)", "[h,a,b]-[]"),
        ("make_directory(d), cd(d), exists_directory('../d'), prompt1('> ')", "> "),
        ("setrand(7), random(X), setrand(7), random(X), random(Y), X \\== Y, write(same)", "same"),
        (
            "set_stream(user_output, alias(user_error)), with_output_to(atom(_), statistics), write(.)",
            " use\n.",
        ),
        (
            'text_concat(ab, X, abc), text_concat("a", b, Y), text_concat([a], [b], Z), print(X-Y-Z)',
            'c-"ab"-[a,b]',
        ),
        ("transpose([[1, 2], [3, 4]], X), \\+ transpose([[1], []], _), print(X)", "[[1,3],[2,4]]"),
    ],
)
def test_those_without_an_oracle(text, written, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run(engine_with(), text).endswith(written)
