% ilp table model, format 1
% method: boosting:id3
% settings: members=3, seed=0
% target: play/2
% covers: 14 of 14 rows rightly
% predicts: "play" binary ["no", "yes"]
% column: "outlook" nominal ["overcast", "rain", "sunny"]
% column: "temperature" nominal ["cool", "hot", "mild"]
% column: "humidity" binary ["high", "normal"]
% column: "wind" binary ["strong", "weak"]

:- dynamic row/1, outlook/2, humidity/2, wind/2.
play(Row, Class) :-
    row(Row),
    findall(Votes, play_rule(Row, Votes), Cast),
    play_classes(Classes),
    memberchk(otherwise(Default), Cast),
    play_elect(Classes, Cast, 0, Default, Winner),
    Class=Winner.

play_rule(Row, [Class-10000]) :- play_member1(Row, Class).  % id3, right on 14 of 14
play_rule(_, otherwise(no)).  % if no member casts a vote

play_classes([no, yes]).
play_elect([], _, _, Winner, Winner).
play_elect([Class|Classes], Cast, Most, Leader, Winner) :-
    findall(N, (member(Votes, Cast), Votes=[_|_], member(Class-N, Votes)), Ns),
    sum_list(Ns, Sum),
    (   Sum>Most
    ->  play_elect(Classes, Cast, Sum, Class, Winner)
    ;   play_elect(Classes, Cast, Most, Leader, Winner)
    ).
play_member1(Row, Class) :-
    row(Row),
    (   play_member1_rule(Row, Found)
    ->  Class=Found
    ;   play_member1_vote(Row, Class)
    ).
play_member1_rule(Row, yes) :- outlook(Row, overcast).
play_member1_rule(Row, no) :- outlook(Row, rain), wind(Row, strong).
play_member1_rule(Row, yes) :- outlook(Row, rain), wind(Row, weak).
play_member1_rule(Row, no) :- outlook(Row, sunny), humidity(Row, high).
play_member1_rule(Row, yes) :- outlook(Row, sunny), humidity(Row, normal).
play_member1_vote(Row, Class) :-
    findall(End, play_member1_reach(0, Row, 1.0, End), Ends),
    play_member1_classes(Classes),
    findall(Against-Each, (member(Each, Classes), play_member1_against(Each, Ends, Against)), Ranks),
    keysort(Ranks, [_-Class|_]).
play_member1_against(Class, Ends, Against) :-
    findall(Vote, (member(Part-Shares, Ends), memberchk(Class-Share, Shares), Vote is Part*Share), Votes),
    sum_list(Votes, Sum),
    Against is 0.0-Sum.
play_member1_reach(Node, Row, Part, End) :-
    play_member1_node(Node, Row, Verdict, HasValue, Branches),
    (   member(Child-_-Test, Branches),
        Test
    ->  play_member1_reach(Child, Row, Part, End)
    ;   HasValue
    ->  End=Part-Verdict
    ;   member(Child-Share-_, Branches),
        Share>0,
        Less is Part*Share,
        play_member1_reach(Child, Row, Less, End)
    ).
play_member1_classes([no, yes]).
play_member1_node(0, Row, [no-0.357143, yes-0.642857], outlook(Row, _), [1-0.0-outlook(Row, overcast), 2-1.0-outlook(Row, rain), 5-0.0-outlook(Row, sunny)]).
play_member1_node(1, _, [yes-1.0], true, []).
play_member1_node(2, Row, [no-0.4, yes-0.6], wind(Row, _), [3-0.0-wind(Row, strong), 4-1.0-wind(Row, weak)]).
play_member1_node(3, _, [no-1.0], true, []).
play_member1_node(4, _, [yes-1.0], true, []).
play_member1_node(5, Row, [no-0.6, yes-0.4], humidity(Row, _), [6-1.0-humidity(Row, high), 7-0.0-humidity(Row, normal)]).
play_member1_node(6, _, [no-1.0], true, []).
play_member1_node(7, _, [yes-1.0], true, []).
