% ilp table model, format 1
% method: version-space
% settings: seed=0, search="elimination", positive=null, order="rows", skip_clashes=false, max_boundary=2000
% target: enjoy/2
% covers: 4 of 4 rows rightly
% predicts: "enjoy" binary ["no", "yes"]
% column: "sky" binary ["rainy", "sunny"]
% column: "temp" binary ["cold", "warm"]
% column: "humidity" binary ["high", "normal"]
% column: "wind" nominal ["strong"]
% column: "water" binary ["cool", "warm"]
% column: "forecast" binary ["change", "same"]

:- dynamic row/1, sky/2, temp/2, wind/2.
enjoy(Row, Class) :- row(Row), enjoy_rule(Row, Class).

enjoy_rule(Row, Class) :- sky(Row, sunny), temp(Row, warm), wind(Row, strong), !, Class = yes.  % 3 of 3
enjoy_rule(Row, Class) :- enjoy_general(Row), enjoy_votes(Row, Votes), Votes >= 4, !, Class = yes.  % 0 of 0
enjoy_rule(_, no).  % 1 of 1

enjoy_search(elimination, yes).
enjoy_general(Row) :- sky(Row, sunny).
enjoy_general(Row) :- temp(Row, warm).
enjoy_votes(Row, Votes) :- enjoy_paths([0-1], Row, Votes).
enjoy_paths(Reached, Row, Votes) :-
    findall(Next-N, (member(Node-N, Reached), enjoy_choice(Node, Next, Row)), Steps),
    (   Steps==[]
    ->  findall(N, member(end-N, Reached), Ns),
        sum_list(Ns, Votes)
    ;   findall(Next, member(Next-_, Steps), Nexts),
        sort(Nexts, Nodes),
        findall(Next-Sum, (member(Next, Nodes), findall(N, member(Next-N, Steps), Ns), sum_list(Ns, Sum)), Sums),
        enjoy_paths(Sums, Row, Votes)
    ).
enjoy_choice(0, 1, Row) :- sky(Row, sunny).
enjoy_choice(0, 2, _).
enjoy_choice(1, 3, Row) :- temp(Row, warm).
enjoy_choice(1, 4, _).
enjoy_choice(2, 5, Row) :- temp(Row, warm).
enjoy_choice(3, end, Row) :- wind(Row, strong).
enjoy_choice(3, end, _).
enjoy_choice(4, end, Row) :- wind(Row, strong).
enjoy_choice(4, end, _).
enjoy_choice(5, end, Row) :- wind(Row, strong).
enjoy_choice(5, end, _).
