cimport cython

from ilp.engine cimport cells, known, tag
from ilp.engine.machine cimport Machine
from ilp.engine.variants cimport Variants
from ilp.native cimport word


@cython.final
cdef class Subgoal:
    cdef readonly word number, member, position
    cdef tuple modes
    cdef list answers, idle
    cdef dict best


@cython.final
cdef class Work:
    cdef word place, first
    cdef Subgoal owner, source
    cdef set glimpsed


@cython.final
cdef class Consumer:
    cdef Work work
    cdef bint again
    cdef word seen
    cdef readonly Subgoal producer


@cython.final
cdef class Subgoals:
    cdef readonly Variants variants
    cdef readonly list numbered, incomplete, ready, evaluations
    cdef dict of_member
    cdef Work running
    cdef word oldest

    @cython.locals(subgoal=Subgoal)
    cdef Subgoal find(self, Machine m, word goal, tuple modes)
    @cython.locals(leader=Subgoal, subgoal=Subgoal, start=word, oldest=word)
    cpdef int end(self, bint abandoned) except -1
    cdef int add_answer(self, Machine m, Subgoal subgoal, word answer) except -1
    cdef word best_answer(self, Machine m, Subgoal subgoal, word key) except -1
    cdef int replace_answer(self, Machine m, Subgoal subgoal, word key, word answer) except -1
    cdef int _publish(self, Machine m, Subgoal subgoal, word place) except -1
    @cython.locals(running=Work, work=Work)
    cdef int wait(self, Machine m, Subgoal producer, word rest) except -1
    @cython.locals(running=Work)
    cdef int glimpse(self, Subgoal producer) except -1
    cdef Work _depend_on(self, Subgoal producer)
    @cython.locals(leader=Subgoal, consumer=Consumer, work=Work, start=word)
    cdef word next_work(self, Machine m) except -1
    cdef word _start(self, Machine m, Work work) except -1
    @cython.locals(items=word, place=word, position=word, last=word)
    cdef word batch(self, Machine m, Subgoal subgoal, word first) except -1
