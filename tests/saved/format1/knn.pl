% ilp table model, format 1
% method: knn
% settings: seed=0, k=5, metric="euclidean", scale="range", voting="uniform", attribute_weights=null
% target: play/2
% covers: 11 of 14 rows rightly
% predicts: "play" binary ["no", "yes"]
% column: "outlook" nominal ["overcast", "rain", "sunny"]
% column: "temperature" nominal ["cool", "hot", "mild"]
% column: "humidity" binary ["high", "normal"]
% column: "wind" binary ["strong", "weak"]

:- dynamic row/1, outlook/2, temperature/2, humidity/2, wind/2.
play(Row, Class) :-
    row(Row),
    findall(Cell, play_column(Row, Cell, _, _), Cells),
    findall(Weight*Type, play_column(Row, _, Type, Weight), Types),
    play_nearest(Types, Cells, Near),
    Near=[Least-_|_],
    play_settings(K, _, _),
    play_ballots(Near, K, Least, Cells, Ballots),
    play_winner(Ballots, Winner),
    Class=Winner.

play_rule(case(1, 1, [sunny, hot, high, weak]), no).  % 1 of 1
play_rule(case(2, 1, [sunny, hot, high, strong]), no).  % 1 of 2
play_rule(case(3, 1, [overcast, hot, high, weak]), yes).  % 1 of 1
play_rule(case(4, 1, [rain, mild, high, weak]), yes).  % 0 of 0
play_rule(case(5, 1, [rain, cool, normal, weak]), yes).  % 1 of 2
play_rule(case(6, 1, [rain, cool, normal, strong]), no).  % 0 of 0
play_rule(case(7, 1, [overcast, cool, normal, strong]), yes).  % 1 of 1
play_rule(case(8, 1, [sunny, mild, high, weak]), no).  % 1 of 2
play_rule(case(9, 1, [sunny, cool, normal, weak]), yes).  % 1 of 1
play_rule(case(10, 1, [rain, mild, normal, weak]), yes).  % 1 of 1
play_rule(case(11, 1, [sunny, mild, normal, strong]), yes).  % 0 of 0
play_rule(case(12, 1, [overcast, mild, high, strong]), yes).  % 1 of 1
play_rule(case(13, 1, [overcast, hot, normal, weak]), yes).  % 1 of 1
play_rule(case(14, 1, [rain, mild, high, strong]), no).  % 1 of 1

play_settings(5, euclidean, uniform).
play_classes([no, yes]).
play_column(Row, Cell, nominal, 1) :- ignore(outlook(Row, Cell)).
play_column(Row, Cell, nominal, 1) :- ignore(temperature(Row, Cell)).
play_column(Row, Cell, nominal, 1) :- ignore(humidity(Row, Cell)).
play_column(Row, Cell, nominal, 1) :- ignore(wind(Row, Cell)).
play_gap(nominal, A, B, Gap) :- (A == B -> Gap = 0.0 ; Gap = 1.0).
play_nearest(Types, Cells, Near) :-
    findall(Sum-(case(Number, Weight, Theirs)-Class), (play_rule(case(Number, Weight, Theirs), Class), play_distance(Types, Cells, Theirs, 0.0, Sum)), All),
    keysort(All, Sorted),
    play_settings(K, _, _),
    length(Sorted, Count),
    Kept is min(K, Count),
    length(Near, Kept),
    append(Near, _, Sorted).
play_distance([], [], [], Sum, Sum).
play_distance([Weight*Type|Types], [A|As], [B|Bs], Before, Sum) :-
    (   nonvar(A),
        nonvar(B),
        play_gap(Type, A, B, Gap)
    ->  true
    ;   Gap=1.0
    ),
    (   play_settings(_, euclidean, _)
    ->  After is Before+Weight*(Gap*Gap)
    ;   After is Before+Weight*Gap
    ),
    play_distance(Types, As, Bs, After, Sum).
play_ballots([], _, _, _, []).
play_ballots([Sum-Case|Near], Left, Least, Cells, [Class-Votes|Ballots]) :-
    Case=case(_, Weight, _)-_,
    play_reuse(Cells, Case, Class),
    Share is min(Weight, Left),
    Rest is Left-Share,
    play_pull(Sum, Least, Pull),
    Votes is Share*Pull,
    play_ballots(Near, Rest, Least, Cells, Ballots).
play_pull(Sum, Least, Pull) :-
    play_settings(_, Metric, Voting),
    (   (   Voting==uniform
        ;   Sum=:=0
        )
    ->  Ratio=1.0
    ;   Metric==euclidean
    ->  Ratio is sqrt(Least)/sqrt(Sum)
    ;   Ratio is Least/Sum
    ),
    (   Voting==squared
    ->  Pull is Ratio*Ratio
    ;   Pull=Ratio
    ).
play_winner(Ballots, Winner) :-
    play_classes(Classes),
    findall(Key-Class, (member(Class, Classes), findall(N, member(Class-N, Ballots), Ns), sum_list(Ns, Sum), Key is 0.0-Sum), Totals),
    keysort(Totals, [_-Winner|_]).
play_reuse(_, _-Class, Class).
