% The plainest meta-interpreters, for pure programs: the baseline of the explanations.

prove(true, []) :- !.
prove((A, B), Proofs) :- !, prove(A, First), prove(B, Rest), append(First, Rest, Proofs).
prove(Goal, [Goal-Proofs]) :- clause(Goal, Body), prove(Body, Proofs).

show(Proofs, Depth) :-
    Deeper is Depth + 2,
    forall(member(Goal-Below, Proofs), (line(Goal, Depth), show(Below, Deeper))).

line(Term, Depth) :- tab(Depth), write_term(Term, [quoted(true), max_depth(10)]), nl.

why_not((A, B)) :- !, ( prove(A, _) -> why_not(B) ; why_not(A) ).
why_not(Goal) :- line(Goal, 0), forall(clause(Goal, Body), why_not(Body)).

search([], _).
search([Goal|Goals], Depth) :-
    line([Goal|Goals], Depth),
    clause(Goal, Body),
    ( Body == true -> Next = Goals ; comma_list(Body, First), append(First, Goals, Next) ),
    Deeper is Depth + 2,
    search(Next, Deeper).

% Facts are operational; each rule is applied to the example and to the general goal alike.
generalize((A, B), (GeneralA, GeneralB)) --> !, generalize(A, GeneralA), generalize(B, GeneralB).
generalize(Goal, General) --> { clause(Goal, true) }, !, [General].
generalize(Goal, General) -->
    { clause(General, GeneralBody), copy_term(General-GeneralBody, Goal-Body) },
    generalize(Body, GeneralBody).
