% ilp table model, format 1
% method: bagging:id3
% settings: members=3, seed=0
% target: play/2
% covers: 13 of 14 rows rightly
% predicts: "play" binary ["no", "yes"]
% column: "outlook" nominal ["overcast", "rain", "sunny"]
% column: "temperature" nominal ["cool", "hot", "mild"]
% column: "humidity" binary ["high", "normal"]
% column: "wind" binary ["strong", "weak"]

:- dynamic row/1, outlook/2, temperature/2, humidity/2, wind/2.
play(Row, Class) :-
    row(Row),
    findall(Votes, play_rule(Row, Votes), Cast),
    play_classes(Classes),
    memberchk(otherwise(Default), Cast),
    play_elect(Classes, Cast, 0, Default, Winner),
    Class=Winner.

play_rule(Row, [Class-1]) :- play_member1(Row, Class).  % id3, right on 10 of 14
play_rule(Row, [Class-1]) :- play_member2(Row, Class).  % id3, right on 13 of 14
play_rule(Row, [Class-1]) :- play_member3(Row, Class).  % id3, right on 11 of 14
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
play_member1_rule(Row, yes) :- outlook(Row, rain).
play_member1_rule(Row, no) :- outlook(Row, sunny).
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
play_member1_node(0, Row, [no-0.285714, yes-0.714286], outlook(Row, _), [1-1.0-outlook(Row, overcast), 2-0.0-outlook(Row, rain), 3-0.0-outlook(Row, sunny)]).
play_member1_node(1, _, [yes-1.0], true, []).
play_member1_node(2, _, [yes-1.0], true, []).
play_member1_node(3, _, [no-1.0], true, []).
play_member2(Row, Class) :-
    row(Row),
    (   play_member2_rule(Row, Found)
    ->  Class=Found
    ;   play_member2_vote(Row, Class)
    ).
play_member2_rule(Row, yes) :- humidity(Row, high), outlook(Row, overcast).
play_member2_rule(Row, no) :- humidity(Row, high), outlook(Row, rain), wind(Row, strong).
play_member2_rule(Row, yes) :- humidity(Row, high), outlook(Row, rain), wind(Row, weak).
play_member2_rule(Row, no) :- humidity(Row, high), outlook(Row, sunny).
play_member2_rule(Row, yes) :- humidity(Row, normal).
play_member2_vote(Row, Class) :-
    findall(End, play_member2_reach(0, Row, 1.0, End), Ends),
    play_member2_classes(Classes),
    findall(Against-Each, (member(Each, Classes), play_member2_against(Each, Ends, Against)), Ranks),
    keysort(Ranks, [_-Class|_]).
play_member2_against(Class, Ends, Against) :-
    findall(Vote, (member(Part-Shares, Ends), memberchk(Class-Share, Shares), Vote is Part*Share), Votes),
    sum_list(Votes, Sum),
    Against is 0.0-Sum.
play_member2_reach(Node, Row, Part, End) :-
    play_member2_node(Node, Row, Verdict, HasValue, Branches),
    (   member(Child-_-Test, Branches),
        Test
    ->  play_member2_reach(Child, Row, Part, End)
    ;   HasValue
    ->  End=Part-Verdict
    ;   member(Child-Share-_, Branches),
        Share>0,
        Less is Part*Share,
        play_member2_reach(Child, Row, Less, End)
    ).
play_member2_classes([no, yes]).
play_member2_node(0, Row, [no-0.5, yes-0.5], humidity(Row, _), [1-1.0-humidity(Row, high), 7-0.0-humidity(Row, normal)]).
play_member2_node(1, Row, [no-0.777778, yes-0.222222], outlook(Row, _), [2-0.0-outlook(Row, overcast), 3-0.0-outlook(Row, rain), 6-1.0-outlook(Row, sunny)]).
play_member2_node(2, _, [yes-1.0], true, []).
play_member2_node(3, Row, [no-0.666667, yes-0.333333], wind(Row, _), [4-1.0-wind(Row, strong), 5-0.0-wind(Row, weak)]).
play_member2_node(4, _, [no-1.0], true, []).
play_member2_node(5, _, [yes-1.0], true, []).
play_member2_node(6, _, [no-1.0], true, []).
play_member2_node(7, _, [yes-1.0], true, []).
play_member3(Row, Class) :-
    row(Row),
    (   play_member3_rule(Row, Found)
    ->  Class=Found
    ;   play_member3_vote(Row, Class)
    ).
play_member3_rule(Row, no) :- temperature(Row, cool), wind(Row, strong).
play_member3_rule(Row, yes) :- temperature(Row, cool), wind(Row, weak).
play_member3_rule(Row, no) :- temperature(Row, hot).
play_member3_rule(Row, yes) :- temperature(Row, mild), outlook(Row, overcast).
play_member3_rule(Row, no) :- temperature(Row, mild), outlook(Row, rain), wind(Row, strong).
play_member3_rule(Row, yes) :- temperature(Row, mild), outlook(Row, rain), wind(Row, weak).
play_member3_rule(Row, no) :- temperature(Row, mild), outlook(Row, sunny), humidity(Row, high).
play_member3_rule(Row, yes) :- temperature(Row, mild), outlook(Row, sunny), humidity(Row, normal).
play_member3_vote(Row, Class) :-
    findall(End, play_member3_reach(0, Row, 1.0, End), Ends),
    play_member3_classes(Classes),
    findall(Against-Each, (member(Each, Classes), play_member3_against(Each, Ends, Against)), Ranks),
    keysort(Ranks, [_-Class|_]).
play_member3_against(Class, Ends, Against) :-
    findall(Vote, (member(Part-Shares, Ends), memberchk(Class-Share, Shares), Vote is Part*Share), Votes),
    sum_list(Votes, Sum),
    Against is 0.0-Sum.
play_member3_reach(Node, Row, Part, End) :-
    play_member3_node(Node, Row, Verdict, HasValue, Branches),
    (   member(Child-_-Test, Branches),
        Test
    ->  play_member3_reach(Child, Row, Part, End)
    ;   HasValue
    ->  End=Part-Verdict
    ;   member(Child-Share-_, Branches),
        Share>0,
        Less is Part*Share,
        play_member3_reach(Child, Row, Less, End)
    ).
play_member3_classes([no, yes]).
play_member3_node(0, Row, [no-0.642857, yes-0.357143], temperature(Row, _), [1-0.0-temperature(Row, cool), 4-0.0-temperature(Row, hot), 5-1.0-temperature(Row, mild)]).
play_member3_node(1, Row, [no-0.5, yes-0.5], wind(Row, _), [2-1.0-wind(Row, strong), 3-0.0-wind(Row, weak)]).
play_member3_node(2, _, [no-1.0], true, []).
play_member3_node(3, _, [yes-1.0], true, []).
play_member3_node(4, _, [no-1.0], true, []).
play_member3_node(5, Row, [no-0.571429, yes-0.428571], outlook(Row, _), [6-0.0-outlook(Row, overcast), 7-0.0-outlook(Row, rain), 10-1.0-outlook(Row, sunny)]).
play_member3_node(6, _, [yes-1.0], true, []).
play_member3_node(7, Row, [no-0.5, yes-0.5], wind(Row, _), [8-1.0-wind(Row, strong), 9-0.0-wind(Row, weak)]).
play_member3_node(8, _, [no-1.0], true, []).
play_member3_node(9, _, [yes-1.0], true, []).
play_member3_node(10, Row, [no-0.75, yes-0.25], humidity(Row, _), [11-1.0-humidity(Row, high), 12-0.0-humidity(Row, normal)]).
play_member3_node(11, _, [no-1.0], true, []).
play_member3_node(12, _, [yes-1.0], true, []).
