"""`ilp run`, `ilp query`, `ilp kb` and shell completion."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from ilp.api.examples import examples
from tests.oracle import needs_swipl

COMMAND = [sys.executable, "-m", "ilp"]
AS_IN_SWIPL = {
    "X = tom, Y = 'Ann B'": "X = tom, Y = 'Ann B'",
    'X = [1, f(a, "s")]': 'X = [1, f(a, "s")]',
    "X = (a :- b, c), Y = (-), Z = 1 - -1": "X = (a:-b, c), Y = (-), Z = 1- -1",
    "X = f(_, Y, Z, Z, _W)": "X = f(_, Y, Z, Z, _W)",
    "length(L, 2), L = [A|_], M = g(L)": "L = [A, _A], M = g([A, _A])",
    "X = Y, Y = Z": "X = Y, Y = Z",
    "X = f(X)": "X = f(X)",
    "X = '$VAR'(1)": "X = B",
    "dif(X, f(_))": "dif(X, f(_))",
    "dif(X, a), Y = g(X)": "Y = g(X), dif(X, a)",
    "X = X": "true",
    "1 = 2": "false",
}


@pytest.mark.parametrize(
    ("goal", "expected"),
    [
        *AS_IN_SWIPL.items(),
        ("X = 1, Y = 1", "X = 1, Y = 1"),
        ("X = f(X), Y = X", "X = f(X), Y = X"),
        ("T = t(X), X = f(_C), _C = g(_C)", "T = t(f(_C)), X = f(_C), _C = g(_C)"),
        ("findall(g(C), C = f(C), L)", "L = [g(_S1)], _S1 = f(_S1)"),
        ("dif(X, a), C = f(C, X)", "C = f(C, X), dif(X, a)"),
        ("?- member(X, [1, 2]), !.", "X = 1"),
        ("write(hi)", "hi\ntrue"),
    ],
)
def test_how_an_answer_is_written(ilp, goal, expected):
    assert ilp("query", "-g", goal).stdout == expected + "\n"


@needs_swipl
def test_swipl_writes_them_so_too():
    queries = "".join(f"{goal}.\n" for goal in AS_IN_SWIPL)
    shown = subprocess.run(["swipl", "-q"], input=queries, capture_output=True, text=True, timeout=30).stdout
    assert [text.replace("\n", " ") for text in shown.split(".\n\n")[:-1]] == list(AS_IN_SWIPL.values())


@pytest.mark.parametrize("command", ["run", "query"])
@pytest.mark.parametrize(
    ("program", "goal", "status"),
    [
        ("p.", "p", 0),
        ("p :- fail.", "p", 1),
        ("p.", "q", 2),
        ("p.", "p(", 2),
        ("p.", "throw(up)", 2),
        ("p :- p.", "p", 2),
        ("q(.\np.", "p", 2),
        ("p :- halt(7).", "p", 7),
        ("p :- halt.", "p", 0),
        ("q(.\n:- halt.", "p", 2),
    ],
)
def test_exit_statuses(ilp, command, program, goal, status):
    result = ilp(command, "-g", goal, "--max-inferences", "10000", program=program)
    assert result.exit_code == status
    assert ("error: " in result.stderr) == (status == 2)


def test_loading_goes_on_after_an_error(ilp):
    result = ilp("query", "-g", "p(X)", program="p(1).\np(a b).\np(4).\n")
    assert result.stdout == "X = 1\nX = 4\n" and "p.pl:2:5: syntax error" in result.stderr


def test_nothing_is_run_without_its_file(ilp):
    result = ilp("run", "missing.pl", "-g", "write(ran)")
    assert (result.exit_code, result.stdout) == (2, "") and "missing.pl" in result.stderr


def test_run_prints_only_what_the_program_writes(ilp):
    assert ilp("run", "-g", "member(X, [a, b]), write(X)", "-g", "write(c)").stdout == "ac"


def test_a_limit_looks_no_further(ilp):
    result = ilp("query", "-g", "member(X, [1, 2, 0]), Y is 2 / X", "--limit", "2")
    assert (result.exit_code, result.stdout) == (0, "X = 1, Y = 2\nX = 2, Y = 1\n")


def test_json_holds_answers_output_and_errors(ilp):
    result = ilp("query", "--json", "-g", "member(X, ['A b', [1.5, []], f(x), 1.0Inf]), write(.) ; nothing")
    assert json.loads(result.stdout) == {
        "answers": [{"X": "A b"}, {"X": [1.5, []]}, {"X": "f(x)"}, {"X": "1.0Inf"}],
        "success": False,
        "output": "....",
        "errors": ["unknown procedure nothing/0"],
    }


def test_a_task_file_can_be_queried(ilp):
    program = ":- modeh(1, p(+t)).\n:- modeb(*, q(+t, #u)).\npos(p(a)).\n"
    result = ilp("query", "-g", "pos(X)", program=program)
    assert (result.exit_code, result.output) == (0, "X = p(a)\n")


@pytest.mark.parametrize(
    "arguments",
    [("query", "-g", "between(1, inf, X)"), ("run", "-g", "repeat, catch(writeln(x), _, true), fail")],
)
def test_a_closed_pipe_is_quiet(arguments):
    with subprocess.Popen([*COMMAND, *arguments], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


def test_a_query_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "ilp", "query", "kb:family", "-g", "parent(X, Y)"]
    imported = {
        line.split()[-1]
        for line in subprocess.run(command, capture_output=True, text=True).stderr.splitlines()
    }
    assert "lark" in imported
    assert not imported & {"numpy", "networkx", "rich", "prompt_toolkit", "pygments", "ilp.learn.model"}


@pytest.mark.parametrize(
    "name",
    [name for name, path in examples().items() if path.suffix == ".pl" and b"\n?- " not in path.read_bytes()],
)
def test_each_example_program_is_listed_and_loads_in_silence(ilp, name):
    assert f"kb:{name} " in ilp("kb").stdout
    result = ilp("run", f"kb:{name}")
    assert (result.exit_code, result.output) == (0, "")


def test_an_unknown_example(ilp):
    result = ilp("query", "kb:famly", "-g", "true")
    assert result.exit_code == 2 and "family" in result.stderr


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("ilp que", "query"),
        ("ilp query --li", "--limit"),
        ("ilp kb fam", "family"),
        ("ilp learn kb:fam", "kb:family"),
        ("ilp query kb : fam", "family"),
    ],
)
def test_shell_completion(ilp, line, offered):
    assert "_ILP_COMPLETE=bash_complete" in ilp("completion", "bash").stdout
    asked = {"_ILP_COMPLETE": "bash_complete", "COMP_WORDS": line, "COMP_CWORD": str(line.count(" "))}
    assert (
        f"plain,{offered}\n"
        in subprocess.run(COMMAND, env=os.environ | asked, capture_output=True, text=True).stdout
    )


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_is_an_error_with_a_message():
    with Path("/dev/full").open("w") as full:
        buffered = os.environ | {"PYTHONUNBUFFERED": ""}
        result = subprocess.run(
            [*COMMAND, "query", "-g", "true"], stdout=full, stderr=subprocess.PIPE, text=True, env=buffered
        )
    assert (result.returncode, result.stderr) == (2, "error: [Errno 28] No space left on device\n")


def test_a_file_that_is_left_open_is_written(tmp_path):
    subprocess.run(
        [*COMMAND, "run", "-g", f"tell('{(tmp_path / 'out').as_posix()}'), write(kept), halt"], check=True
    )
    assert (tmp_path / "out").read_text() == "kept"
