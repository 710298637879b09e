"""Whatever the arguments, a built-in succeeds, fails or raises a Prolog error.

`python -m tests.builtins.test_fuzz SEED CALLS` runs more calls of each predicate.
"""

import contextlib
import io
import random
import sys
import tempfile
import time
from itertools import islice

import pytest

from ilp.engine.builtins.tracing import Aborted
from ilp.engine.errors import BudgetExceeded, PrologError
from ilp.engine.limits import Limits
from ilp.errors import LoadError
from ilp.syntax.writer import write_term
from tests.builtins.support import engine_with, every_predicate, goal

ARGUMENTS = r"""
    _ | X | X | Y | a | b | '' | [] | {} | 'a b' | '\0\' | é | 'İß' | '12' | '1.0e' | 'f(' | true | fail | user | p | q
    read | write | xfy | alpha | user_output | user_error | current_input | text_in | end_of_file | iso | local
    '~w~w' | '~*c' | '~20|~t~*+' | '~a~d~s' | '~2f~e~8r' | '~p~@~W' | '~' | '%w%5r' | '%Y%' | "s" | "" | "a,b"
    0 | 1 | 2 | 3 | -1 | 97 | 200 | 55296 | 1114112 | 4000000000000 | 1152921504606846975 | -1152921504606846976
    Big | Minus | 1.5 | -0.0 | 1.0e300 | 1.0Inf | 1.5NaN | 1r3 | f(X) | f(a, b) | f() | p/1 | p/Y | p//0 | a/Big
    m:p(X) | X:Y | m:X | X:p/1 | a-1 | X-Y | a=X | 1+2 | (p(X) :- q) | (X, Y) | (a --> X) | (a --> 1) | (p(X) => q)
    [a] | [a, b, a] | [1, 2] | `ab` | [X] | [a|X] | [a|b] | [[a], [b]] | [a-1, b-2] | [f(X)] | [-1] | [Big]
    [quoted(true)] | [quoted(X)] | [max_depth(Big)] | [variable_names(X)] | [variable_names([a=X])] | [alias(a)]
    [type(binary)] | [encoding(X)] | [priority(0)] | [portray(true)] | [extensions(a)] | [a as b] | except([p/1])
    atom(X) | codes(X, Y) | string(1) | digit(X) | upper(1) | to_lower(X) | seed(X) | alias(a) | library(X)
    library(lists) | '$VAR'(1) | '$VAR'(Big) | '$clause'(0, 0) | '$stream_position'(Big, 0, 0, 0) | +singleton
    date(1, 2, 3) | date(Big, 1, 1, 0, 0, 0, X, -, -) | date(1, 1, 1, 0, 0, 1.0Inf, Big, -, -) | p(X) | [Z]>>p(Z)
    Cycle | Ring | Goals | Chain | Shared | Deep | Long | Text | Frozen | [Cycle] | [Shared] | p(Shared)
"""
SPECIAL = {
    "Big": "Big is 7 ** 900",
    "Minus": "Minus is -(7 ** 900)",
    "Cycle": "Cycle = f(Cycle, X)",
    "Ring": "Ring = [a|Ring]",
    "Goals": "Goals = (p(_), Goals)",
    "Chain": "Chain = m:Chain",
    "Shared": "doubled(60, Shared)",
    "Deep": "nested(3000, Deep)",
    "Long": "numlist(1, 3000, Long)",
    "Text": "format(atom(Text), '~*c', [20000, 0'x])",
    "Frozen": "freeze(Frozen, true)",
}
PROGRAM = """
:- dynamic p/1.
p(1). p(2).
q.
doubled(N, T) :- ( N =:= 0 -> T = a ; M is N - 1, doubled(M, S), T = S + S ).
nested(N, T) :- ( N =:= 0 -> T = a ; M is N - 1, nested(M, S), T = s(S) ).
:- open_string("a. b(. 'c", Stream), set_stream(Stream, alias(text_in)), set_input(Stream).
"""
# These run commands, end the process, or change it for the tests that follow.
NOT_OUTSIDE_THE_SANDBOX = {"shell", "halt", "cd", "chdir", "working_directory", "setenv", "sleep"}
LIMITS = Limits(inferences=20_000, memory=8 << 20)


def faults(seed, calls, sandbox, watch=lambda text: None):
    chance = random.Random(seed)
    pool = [each.strip() for line in ARGUMENTS.strip().splitlines() for each in line.split(" | ")]
    for name, arity in every_predicate():
        if not sandbox and name in NOT_OUTSIDE_THE_SANDBOX:
            continue
        engine = engine_with(PROGRAM, sandbox=sandbox)
        for _ in range(calls if arity else 1):
            chosen = [chance.choice(pool) if chance.random() < 0.8 else "_" for _ in range(arity)]
            call = write_term(name) + (f"({', '.join(chosen)})" if arity else "")
            setup = [text for word, text in SPECIAL.items() if any(word in each for each in chosen)]
            text = ", ".join([*setup, f"call(({call}))"])
            engine.flags["iso"] = chance.random() < 0.2
            engine.output = io.StringIO()
            watch(text)
            try:
                with engine.scratch():
                    list(islice(engine.solve(goal(text), LIMITS), 3))
            except PrologError as error:
                assert str(error)
            except Aborted, BudgetExceeded, LoadError:
                pass
            except Exception as error:
                yield f"{text}: {type(error).__name__}: {str(error)[:100]}"


@pytest.mark.parametrize("sandbox", [True, False])
def test_only_prolog_errors(sandbox, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    assert list(faults(int(sandbox), 3, sandbox)) == []


if __name__ == "__main__":
    last = ["", time.process_time()]

    def watch(text):
        if (spent := time.process_time() - last[1]) > 1:
            print(f"{last[0]}: {spent:.1f} s", flush=True)
        last[:] = text, time.process_time()

    sys.stdin = sys.stderr = io.StringIO()
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for fault in faults(int(sys.argv[1]), int(sys.argv[2]), int(sys.argv[1]) % 2 == 1, watch):
            print(fault, flush=True)
