cpdef int left_priority(operator) except -2
cpdef int right_priority(operator) except -2
