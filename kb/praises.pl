% Two arguments that are equal in the example: must they be equal in the rule?
%
%     ilp generalize kb:praises -g "praises(john, john)"    # they must
%     ilp generalize kb:praises -g "praises(john, john)" --operational admires/2    # they need not

praises(A, B) :- admires(A, B), possesses(A, C), instrument(C).

admires(A, A) :- vain(A).

possesses(A, C) :- buys(A, C).

instrument(C) :- trumpet(C).

% The example.
vain(john).
buys(john, obj1).
trumpet(obj1).
