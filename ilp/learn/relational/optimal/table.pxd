cimport cython

from ilp cimport native
from ilp.learn.relational.kernels.relation cimport Relation
from ilp.native cimport Pointer, word
from ilp.words cimport Words

cdef object _from_bytes


@cython.final
cdef class Table:
    cdef readonly word examples, width, size
    cdef Words cells

    @cython.locals(result=Table, done=word, row=word, count=word, answer=word, column=word, place=word)
    cpdef Table join(self, Relation relation, tuple args, word most, Words cells, Words spare)
    @cython.locals(row=word)
    cpdef bint has_any(self, Relation relation, tuple args) except -1
    @cython.locals(bits=Words, last=word, row=word, example=word)
    cpdef object covering(self, Relation relation, tuple args)
    @cython.locals(bits=Words, row=word, example=word)
    cpdef object reached(self)
    @cython.locals(place=word)
    cdef void _aim(self, Relation relation, tuple args) except *
    @cython.locals(place=word, column=word)
    cdef inline word _find(self, Relation relation, word row) except -2
    @cython.locals(place=word, column=word)
    cdef inline bint _asks_again(self, Relation relation, word row) noexcept
    @cython.locals(bits=Words, row=word, count=word)
    cpdef object passing(self, Relation relation, tuple args, bint faults_pass)
    @cython.locals(length=word, row=word, position=word, answer=word, label=word, at=word, packed=bytes, _=word)
    @cython.locals(answers=word, rows=word, part=word, found_labels=Pointer)
    cpdef list labelled(self, Relation labels, tuple args, word count, Words spare)
    @cython.locals(bits=Words, row=word)
    cpdef object all_rows(self)
    cdef Words _no_rows(self)
    @cython.locals(position=word)
    cdef inline void _add(self, Words bits, word row) noexcept


@cython.final
cdef class Layout:
    cdef readonly object rows
    cdef object _spare
    cdef readonly word words
    cdef word _length, _count
    cdef Words _spares

    @cython.locals(row=word, example=word)
    cdef void _find_spares(self, Table table) except *
    cpdef object touched(self, object rows)
    cpdef object examples(self, object rows)
    @cython.locals(found=object, part=word, start=word, stop=word, example=word, at=word, bits=word)
    cdef object examples_at(self, Pointer rows)


@cython.locals(table=Table, codes=Pointer, row=word, place=word)
cpdef Table table_of(object examples)
cdef object _shifted(object bits, object places)
cdef object _as_int(Words bits)
