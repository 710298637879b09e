% ilp table model, format 1
% method: c45
% settings: seed=0, criterion="ratio", costs=null, unknown="fractions", binary=false, charge_thresholds=true, min_cases=2.0, min_coverage=null, max_length=null, min_gain=null, significance=null, pruning="pessimistic", confidence=0.25, raising=true, holdout=0.3333333333333333, rules=false
% target: play/2
% covers: 14 of 14 rows rightly
% predicts: "play" binary ["no", "yes"]
% column: "outlook" nominal ["overcast", "rain", "sunny"]
% column: "temperature" nominal ["cool", "hot", "mild"]
% column: "humidity" binary ["high", "normal"]
% column: "wind" binary ["strong", "weak"]

:- dynamic row/1, outlook/2, humidity/2, wind/2.
play(Row, Class) :- row(Row), (play_rule(Row, Found) -> Class = Found ; play_vote(Row, Class)).

play_rule(Row, yes) :- outlook(Row, overcast).  % 4 of 4
play_rule(Row, no) :- outlook(Row, rain), wind(Row, strong).  % 2 of 2
play_rule(Row, yes) :- outlook(Row, rain), wind(Row, weak).  % 3 of 3
play_rule(Row, no) :- outlook(Row, sunny), humidity(Row, high).  % 3 of 3
play_rule(Row, yes) :- outlook(Row, sunny), humidity(Row, normal).  % 2 of 2

play_vote(Row, Class) :-
    findall(End, play_reach(0, Row, 1.0, End), Ends),
    play_classes(Classes),
    findall(Against-Each, (member(Each, Classes), play_against(Each, Ends, Against)), Ranks),
    keysort(Ranks, [_-Class|_]).
play_against(Class, Ends, Against) :-
    findall(Vote, (member(Part-Shares, Ends), memberchk(Class-Share, Shares), Vote is Part*Share), Votes),
    sum_list(Votes, Sum),
    Against is 0.0-Sum.
play_reach(Node, Row, Part, End) :-
    play_node(Node, Row, Verdict, HasValue, Branches),
    (   member(Child-_-Test, Branches),
        Test
    ->  play_reach(Child, Row, Part, End)
    ;   HasValue
    ->  End=Part-Verdict
    ;   member(Child-Share-_, Branches),
        Share>0,
        Less is Part*Share,
        play_reach(Child, Row, Less, End)
    ).
play_classes([no, yes]).
play_node(0, Row, [no-0.357143, yes-0.642857], outlook(Row, _), [1-0.285714-outlook(Row, overcast), 2-0.357143-outlook(Row, rain), 5-0.357143-outlook(Row, sunny)]).
play_node(1, _, [yes-1.0], true, []).
play_node(2, Row, [no-0.4, yes-0.6], wind(Row, _), [3-0.4-wind(Row, strong), 4-0.6-wind(Row, weak)]).
play_node(3, _, [no-1.0], true, []).
play_node(4, _, [yes-1.0], true, []).
play_node(5, Row, [no-0.6, yes-0.4], humidity(Row, _), [6-0.6-humidity(Row, high), 7-0.4-humidity(Row, normal)]).
play_node(6, _, [no-1.0], true, []).
play_node(7, _, [yes-1.0], true, []).
