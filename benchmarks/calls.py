"""Time single calls of the text and output built-ins, in nanoseconds of CPU, beside SWI-Prolog.

Usage: python benchmarks/calls.py [WORD]

Each goal runs in a counting loop, whose own time is included, with I as the counter. Output is discarded.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

GOALS = r"""
true
atom_codes(hello_world, _)
atom_codes(_, `hello_world`)
atom_chars(hello_world, _)
atom_chars(_, [h, e, l, l, o])
atom_length(hello_world, _)
atom_concat(hello, world, _)
atom_concat(item, I, _)
atom_concat(hello, _, hello_world)
char_code(a, _)
char_code(_, 97)
number_codes(I, _)
number_codes(_, `12345`)
atom_number('12345', _)
atom_number('12.5', _)
atom_number(hello, _) -> true ; true
sub_atom(hello_world, 6, 5, _, _)
sub_atom(hello_world, _, _, _, wor) -> true
sub_atom(hello, _, 1, _, _), fail ; true
atomic_list_concat([a, b, I], _)
atomic_list_concat(_, ',', 'a,b,c')
upcase_atom(hello, _)
atom_string(hello, _)
string_concat("hello", "world", _)
string_concat("item", I, _)
string_chars(_, [h, e, l, l, o])
string_code(2, "hello", _)
split_string("a,b,c", ",", " ", _)
char_type(a, alpha)
code_type(0'7, digit(_))
write(hello)
write(I)
write(1.5)
nl
writeln(hello)
tab(2)
put_char(a)
writeq('Hello')
write(point(I, [a, b], x + y))
format("~w and ~a~n", [I, b])
format("~2f~t~20|~d~n", [1.5, I])
format(atom(_), "~w-~w", [a, b])
with_output_to(string(_), write(a))
term_to_atom(f(a, b), _)
term_to_atom(_, 'f(a, X)')
phrase(letter, [a])
gensym(g, _)
random_between(1, 6, _)
current_prolog_flag(bounded, _)
current_predicate(letter/2)
predicate_property(letter(_, _), dynamic) -> true ; true
""".strip().splitlines()
PROGRAM = """
:- style_check(-singleton).
letter --> [a].
measure(Loop, N) :-
    statistics(cputime, A), call(Loop, N), statistics(cputime, B),
    ( B - A < 0.1 -> M is 3 * N, measure(Loop, M) ; format(user_error, "~0f~n", [1.0e9 * (B - A) / N]) ).
"""
COMMANDS = ([sys.executable, "-m", "ilp", "run"], ["swipl", "-q", "-t", "halt"])


def main(word=""):
    os.environ.pop("PYTHONUNBUFFERED", None)
    goals = [goal for goal in GOALS if word in goal]
    loops = (
        f"loop{n}(I) :- ( I =:= 0 -> true ; ( {goal} ), J is I - 1, loop{n}(J) ).\n"
        f":- measure(loop{n}, 1000).\n"
        for n, goal in enumerate(goals)
    )
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "calls.pl")
        path.write_text(PROGRAM + "".join(loops))
        times = [
            subprocess.run([*command, path], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE).stderr.split()
            for command in COMMANDS
        ]
    print(f"{'ilp':>7} {'swipl':>7} {'speed':>6}")
    for goal, ours, theirs in zip(goals, *times, strict=True):
        print(f"{int(ours):7} {int(theirs):7} {int(theirs) / int(ours):6.2f}  {goal}")


if __name__ == "__main__":
    main(*sys.argv[1:])
