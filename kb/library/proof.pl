% The meta-interpreter behind proof trees, SLD trees and why-not reports.
%
% It does what the machine does, in the same order, and builds a proof of each goal as it goes:
%
%     by(Goal, Clause, Proofs)       Goal matched a clause, and Proofs prove the goals of its body
%     branch(Goal, Number, Proofs)   Goal is a disjunction or an if-then-else; 2 is its right side
%     through(Goal, Proofs)          Goal is a call of other goals, such as call/N, phrase/2 or catch/3
%     table(Goal, Call, Answer)      Goal had an answer in the table of Call
%     negation(Goal), built_in(Goal)
%
% A watcher other than `none` is called with each of these events, and may leave a choice or fail:
%
%     call(Kind0, Step, Steps, Kind, Call)   Step is next, and Steps follow it in its body. The watcher says
%                                            as which Kind to run it, and makes up a term Call for it.
%                                            The kind inside(Wrapper) hands the goal to the watcher.
%     enter(Call, Way, Goal, Body, Place)    A clause or a branch is tried; it makes up a term Place for it.
%     exit(Call, Goal)                       A goal other than a cut or a branching one has succeeded.
%
% A step is step(Goal, Proof, Frame, Position), with its position in the body from 1. A frame is
% frame(Watcher, Depth, Outer, Scope, Place): Outer has the steps that wait in each body further out, and
% Scope is the Call whose choices a cut takes away.

:- module(proof, ['$prove'/2, '$watch'/3]).
:- meta_predicate '$watch'(1, ?, ?).

%!  '$prove'(+Goal, -Proofs) is nondet.
%   Proofs has a proof for each goal of a conjunction.
'$prove'(Goal, Proofs) :- solve(Goal, frame(none, 0, [], top, top), Proofs).

%!  '$watch'(:Watcher, +Goal, +Top) is nondet.
%   Calls Goal and tells Watcher of each event. Top is the Scope and the Place of Goal itself.
'$watch'(Watcher, Goal, Top) :- solve(Goal, frame(Watcher, 0, [], Top, Top), _).

%!  derive(+Goal, -Proof) is nondet.
%   Proof starts with a clause, even if Goal is tabled.
derive(Goal, Proof) :- prove(clauses, Goal, Proof, frame(none, 0, [], top, top)).

%!  derive(+Goal, +Answer, -Proof) is nondet.
%   The same, for one of its answers.
derive(Goal, Answer, Proof) :- derive(Goal, Proof), Goal =@= Answer.

solve(Body, Frame, Proofs) :- steps(Body, Frame, 1, _, Proofs, [], Steps, []), finish(Steps).

steps(Goal, Frame, N0, N, Proofs0, Proofs, Steps0, Steps) :-
    (   var(Goal) -> steps(call(Goal), Frame, N0, N, Proofs0, Proofs, Steps0, Steps)
    ;   Goal = (First, Second)
    ->  steps(First, Frame, N0, N1, Proofs0, Proofs1, Steps0, Steps1),
        steps(Second, Frame, N1, N, Proofs1, Proofs, Steps1, Steps)
    ;   Proofs0 = [Proof|Proofs], Steps0 = [step(Goal, Proof, Frame, N0)|Steps], N is N0 + 1
    ).

% run/2 stops at a cut and hands back the steps after it, so that its caller can make a real cut.
finish(Steps) :- run(Steps, Outcome), ( Outcome = cut(Rest) -> !, finish(Rest) ; true ).

run([], done).
run([Step|Steps], Outcome) :-
    Step = step(Goal, Proof, frame(Watcher, Depth, Outer, Scope, _), _),
    '$goal_kind'(Goal, Kind0),
    ( Watcher == none -> Kind = Kind0 ; call(Watcher, call(Kind0, Step, Steps, Kind, Call)) ),
    (   Kind == cut -> Proof = built_in(!), Outcome = cut(Steps)
    ;   Kind == branches
    ->  Proof = branch(Goal, Number, Proofs),
        branches(Goal, Branches),
        branch(Branches, Number, Proofs, Call, frame(Watcher, Depth, Outer, Scope, _), Next, Steps),
        run(Next, Outcome)
    ;   Deeper is Depth + 1,
        prove(Kind, Goal, Proof, frame(Watcher, Deeper, [Steps|Outer], Call, _)),
        ( Watcher == none -> true ; call(Watcher, exit(Call, Goal)) ),
        run(Steps, Outcome)
    ).

prove(clauses, Goal, by(Goal, Clause, Proofs), Frame) :-
    Frame = frame(_, Depth, _, Call, _),
    ( Depth > 1200000 -> functor(Goal, Name, Arity), '$too_deep'('1,200,000', Name, Arity) ; true ),
    clause(Goal, Body, Clause),
    enter(Frame, Call, Clause, Goal, Body),
    (   Body == true -> Proofs = []
    ;   steps(Body, Frame, 1, _, Proofs, [], Steps, []),
        run(Steps, Outcome),
        ( Outcome = cut(Rest) -> !, finish(Rest) ; true )
    ).
prove(only(Clause), Goal, Proof, Frame) :- Proof = by(_, Clause, _), prove(clauses, Goal, Proof, Frame).
prove(built_in, Goal, built_in(Goal), _) :- call(Goal).
prove(test, Goal, built_in(Called), _) :- as_called(Goal, Called), call(Goal).
prove(negation, Goal, negation(Called), _) :- as_called(Goal, Called), call(Goal).
prove(tabled, Goal, table(Goal, Call, Answer), _) :-
    copy_term_nat(Goal, Call), call(Goal), copy_term_nat(Goal, Answer).
prove(inside(Wrapper), Goal, _, Frame) :- call(Wrapper, Goal, Frame).
prove(catch, Goal, through(Goal, Proofs), Frame) :-
    Goal = catch(Protected, Ball, Recovery),
    catch(call_body(1, Protected, Frame, Proofs), Ball, call_body(2, Recovery, Frame, Proofs)).
prove(calls(How), Goal, Proof, Frame) :-
    (   callee(How, Goal, Body) -> Proof = through(Goal, Proofs), call_body(1, Body, Frame, Proofs)
    ;   Proof = built_in(Goal), call(Goal)
    ).

call_body(Way, Body, Frame, Proofs) :-
    Frame = frame(_, _, _, Call, _), enter(Frame, Call, Way, _, Body), solve(Body, Frame, Proofs).

enter(frame(Watcher, _, _, _, Place), Call, Way, Goal, Body) :-
    ( Watcher == none -> true ; call(Watcher, enter(Call, Way, Goal, Body, Place)) ).

% The two sides of a disjunction or an if-then-else; the second is a list, which is empty without an else.
branches(Goal, Branches) :-
    (   Goal = (Left ; Right) -> Else = [Right]
    ;   ( Goal = (_ -> _) ; Goal = (_ *-> _) ) -> Left = Goal, Else = []
    ;   arg(1, Goal, Negated), Left = (Negated -> fail), Else = [true]
    ),
    (   nonvar(Left), Left = (If -> Then) -> Branches = if(If, Then, Else)
    ;   nonvar(Left), Left = (If *-> Then) -> Branches = soft_if(If, Then, Else)
    ;   Branches = or(Left, Right)
    ).

% Next is Steps with a branch's steps in front, so a cut in the branch is one of the clause.
branch(or(Left, Right), Number, Proofs, Call, Frame, Next, Steps) :-
    ( Number = 1, Body = Left ; Number = 2, Body = Right ),
    enter(Frame, Call, Number, _, Body),
    steps(Body, Frame, 1, _, Proofs, [], Next, Steps).
branch(if(If, Then, Else), Number, Proofs, Call, Frame, Next, Steps) :-
    (   condition(If, [!], Then, Proofs, Call, Frame, Next, Steps) -> Number = 1
    ;   Number = 2, otherwise(If, Else, Proofs, Call, Frame, Next, Steps)
    ).
branch(soft_if(If, Then, Else), Number, Proofs, Call, Frame, Next, Steps) :-
    (   condition(If, [], Then, Proofs, Call, Frame, Next, Steps) *-> Number = 1
    ;   Number = 2, otherwise(If, Else, Proofs, Call, Frame, Next, Steps)
    ).

% Watchers see the arrow of an if-then-else as a cut.
condition(If, Commit, Then, Proofs, Call, Frame, Next, Steps) :-
    Frame = frame(Watcher, Depth, Outer, _, Place),
    enter(Frame, Call, 1, _, If),
    Inner = frame(Watcher, Depth, [Next|Outer], Call, Place),
    steps(If, Inner, 1, N0, Proofs, Later, Tests, Last),
    ( Commit = [Cut] -> steps(Cut, Inner, N0, N, _, [], Last, []) ; Last = [], N = N0 ),
    steps(Then, Frame, N, _, Later, [], Next, Steps),
    finish(Tests).

otherwise(If, [Else], [negation(\+ Called)|Proofs], Call, Frame, Next, Steps) :-
    as_called(If, Called),
    enter(Frame, Call, 2, _, Else),
    steps(Else, Frame, 1, _, Proofs, [], Next, Steps).

% What a goal calls. This fails for a malformed goal, which is left to the machine to complain about.
callee(call, Goal, Body) :- Goal =.. [_, Closure|Extra], extended(Closure, Extra, Body).
callee(module, Module:Goal, Body) :- atom(Module), callable(Goal), '$in_module'(Module, Goal, Body), Body \= _:_.
callee(once, Goal, (Body, !)) :- arg(1, Goal, Body), callable(Body).
callee(ignore, Goal, (Body -> true ; true)) :- arg(1, Goal, Body), callable(Body).
callee(phrase, Goal, Body) :-
    Goal =.. [_, Grammar, List|More], ( More = [Rest] -> true ; Rest = [] ),
    nonvar(Grammar), \+ \+ ( List = [] ; List = [_|_] ), \+ \+ ( Rest = [] ; Rest = [_|_] ),
    '$grammar_goal'(Grammar, List, Rest, Body).

extended(Closure, Extra, Goal) :-
    callable(Closure),
    (   Extra == [] -> Goal = Closure
    ;   Closure = Module:Inner -> Goal = Module:Plain, extended(Inner, Extra, Plain)
    ;   Closure =.. Parts0, append(Parts0, Extra, Parts), Goal =.. Parts
    ).

% A test may be false of what its variables are bound to later, so its proof keeps a copy.
% A large one is not copied, which would make a long proof take quadratic time.
as_called(Goal, Called) :- ( smaller([Goal], 64) -> copy_term_nat(Goal, Called) ; Called = Goal ).

smaller([], _).
smaller([Term|Terms], Room) :-
    Room > 0, Left is Room - 1,
    ( compound(Term) -> Term =.. [_|Arguments], append(Arguments, Terms, Next) ; Next = Terms ),
    smaller(Next, Left).
