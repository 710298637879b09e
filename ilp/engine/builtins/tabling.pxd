cimport cython

from ilp.engine cimport cells, control, convert, database, known, layout, op, search, solver, tag
from ilp.engine.builtins cimport checks
from ilp.engine.machine cimport Machine
from ilp.engine.program cimport Predicate
from ilp.engine.subgoals cimport Subgoal, Subgoals
from ilp.native cimport word

cdef Subgoals _begin(Machine m)
cdef Subgoals _current(Machine m, bint evaluating)
cdef Subgoal _subgoal(Machine m, Subgoals subgoals)
cpdef bint enter(Predicate predicate, word tabled, Machine m) except -1
cdef Predicate _predicate(Machine m)
@cython.locals(values=word, position=word)
cdef word _answer_template(Machine m, word goal, tuple modes) except -1
cpdef bint answer_template(Machine m) except -1
cpdef bint call_clauses(Machine m) except -1
@cython.locals(modes=tuple, position=word, known_before=word)
cpdef bint find(Machine m) except -1
cpdef bint end(bint abandoned, Machine m) except -1
@cython.locals(modes=word)
cpdef bint add(Machine m) except -1
cdef word _key(Machine m) except -1
cpdef bint replace(Machine m) except -1
cpdef bint suspend(Machine m) except -1
cpdef bint is_complete(Machine m) except -1
cpdef bint work(Machine m) except -1
cpdef bint answers(Machine m) except -1
cpdef bint _answer(Subgoals subgoals, Subgoal subgoal, word seen, Machine m) except -1
cpdef bint abolish_all_tables(Machine m) except -1
