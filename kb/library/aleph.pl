% The helpers that backgrounds and steering rules written for Aleph call.

:- module(aleph, [aleph_random/1, aleph_delete/3, goals_to_list/2, clause_to_list/2]).

%!  aleph_random(-Float) is det.
%   Float is drawn evenly from between 0 and 1.
aleph_random(Float) :- Float is random_float.

%!  aleph_delete(?Item, ?List, ?Rest) is nondet.
%   Rest is List without one occurrence of Item.
aleph_delete(Item, List, Rest) :- select(Item, List, Rest).

%!  goals_to_list(+Body, -Goals) is det.
%   Goals are the conjuncts of Body, but for `true`.
goals_to_list(Body, Goals) :- phrase(goals(Body), Goals).

goals(Goal) --> { var(Goal) }, !, [Goal].
goals(true) --> !.
goals((Left, Right)) --> !, goals(Left), goals(Right).
goals(Goal) --> [Goal].

%!  clause_to_list(+Clause, -Literals) is det.
%   Literals are the head of Clause, and then its goals.
clause_to_list(Clause, [Head|Goals]) :-
    ( Clause = (Head :- Body) -> goals_to_list(Body, Goals) ; Head = Clause, Goals = [] ).
