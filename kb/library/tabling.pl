% Tabled evaluation: each call, up to renaming, is solved once, and its answers are kept in a table.
%
% A clause that calls a table which is still being filled leaves its remaining goals there, to be run on
% each answer. That reaches calls which stand in a tabled clause itself. One made from further in, or
% before a cut, sees the answers so far, and its clause is run again if more turn up.

:- module(tabling, ['$tabled'/1, tnot/1]).
:- meta_predicate tnot(0).

'$tabled'(Goal) :- '$table'(Goal, Table, Answer, New), evaluate(New, Table), answer(Table, Answer).

%!  tnot(:Goal) is semidet.
%   Negation of a tabled goal, which raises an error if it has no answer yet and depends on this very call.
%   SWI-Prolog would go on to the well-founded model, in which such a goal may be neither true nor false.
tnot(Goal) :-
    (   '$table'(Goal, Table, Answer, New)
    ->  evaluate(New, Table), \+ answer(Table, Answer),
        (   '$table_complete'(Table) -> true
        ;   throw(error(permission_error(negate, incomplete_table, Goal), context(tnot/1, 'it depends on its own negation')))
        )
    ;   \+ Goal
    ).

evaluate(New, Table) :- ( var(New) -> true ; catch(fill(Table, New), Ball, ( '$table_abandon', throw(Ball) )) ).

answer(Table, Answer) :- '$table_answers'(Table, Batch), one_of(Batch, Answer).

one_of([First|Others], Answer) :- ( Others == [] -> Answer = First ; Answer = First ; one_of(Others, Answer) ).

fill(Table, Goal) :- produce(Table, Goal).
fill(_, _) :- repeat, ( '$table_work'(Work) -> work(Work) ; !, '$table_end' ).

work(waiting(Answer, Goals, Sink) = Batch) :-
    (   Goals = [Goal], \+ may_suspend(Goal)
    ->  one_of(Batch, Answer), call(Goal), add(Sink)   % the usual case, looked at only once
    ;   one_of(Batch, Answer), continue(Goals, Sink)
    ).
work(Table - Goal) :- produce(Table, Goal).

% This and the next three predicates add answers, and fail.
produce(Table, Goal) :-
    '$table_template'(Goal, Answer),
    (   \+ ( clause(Goal, Body), cuts(Body) ) -> clause(Goal, Body), run(Body, [], to(Table, Answer))
    ;   '$call_clauses'(Goal), add(to(Table, Answer))
    ).

add(to(Table, Answer)) :- '$table_add'(Table, Answer, Rival), improve(Rival, Answer, Table).

continue([Goal|Goals], Sink) :- run(Goal, Goals, Sink).
continue([], Sink) :- add(Sink).

run((A, B), Goals, Sink) :- !, run(A, [B|Goals], Sink).
run((If -> Then ; Else), Goals, Sink) :- !, ( call(If) -> run(Then, Goals, Sink) ; run(Else, Goals, Sink) ).
run((A ; B), Goals, Sink) :- A \= (_ *-> _), !, ( run(A, Goals, Sink) ; run(B, Goals, Sink) ).
run(Goal, Goals, Sink) :-
    (   '$table'(Goal, Table, Answer, New)
    ->  evaluate(New, Table), \+ '$table_suspend'(Table, waiting(Answer, Goals, Sink)), answer(Table, Answer)
    ;   call(Goal)
    ),
    continue(Goals, Sink).

may_suspend((A, B)) :- ( may_suspend(A) ; may_suspend(B) ).
may_suspend((_ ; _)).
may_suspend(Goal) :- '$table_template'(Goal, _).

cuts(!).
cuts((A, B)) :- ( cuts(A) ; cuts(B) ).
cuts((A ; B)) :- ( cuts(A) ; cuts(B) ).
cuts((_ -> Then)) :- cuts(Then).
cuts((_ *-> Then)) :- cuts(Then).

improve(Modes-(Key-Old), Key-New, Table) :-
    join(Modes, Old, New, Best), Best \=@= Old, '$table_replace'(Table, Key-Best).

join([], [], [], []).
join([Mode|Modes], [A|As], [B|Bs], [C|Cs]) :- better(Mode, A, B, C), !, join(Modes, As, Bs, Cs).

better(first, Old, _, Old).
better(last, _, New, New).
better(min, Old, New, Best) :- ( New @< Old -> Best = New ; Best = Old ).
better(max, Old, New, Best) :- ( New @> Old -> Best = New ; Best = Old ).
better(sum, Old, New, Sum) :- Sum is Old + New.
better(lattice(Join), Old, New, Best) :- call(Join, Old, New, Best).
better(po(Before), Old, New, Best) :- ( call(Before, Old, New) -> Best = Old ; Best = New ).
