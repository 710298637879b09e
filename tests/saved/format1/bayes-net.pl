% ilp table model, format 1
% method: bayes-net
% settings: seed=0, smoothing=1.0, bins=null, structure="tan", network=null, scoring=null, max_parents=3, order=null, max_rounds=100, tolerance=1e-06
% target: play/2
% covers: 14 of 14 rows rightly
% predicts: "play" binary ["no", "yes"]
% column: "outlook" nominal ["overcast", "rain", "sunny"]
% column: "temperature" nominal ["cool", "hot", "mild"]
% column: "humidity" binary ["high", "normal"]
% column: "wind" binary ["strong", "weak"]

:- dynamic row/1, outlook/2, temperature/2, humidity/2, wind/2.
play(Row, Class) :- row(Row), play_posterior(Row, Posterior), play_rule(Posterior, Class).

play_rule(Posterior, no) :- play_likeliest(Posterior, no).  % 5 of 5
play_rule(Posterior, yes) :- play_likeliest(Posterior, yes).  % 9 of 9

play_node(play, [no, yes], []).
play_node(outlook, [overcast, rain, sunny], [play]).
play_node(temperature, [cool, hot, mild], [play, outlook]).
play_node(humidity, [high, normal], [play, temperature]).
play_node(wind, [strong, weak], [play, outlook]).
play_cpt(play, [], [0.375, 0.625]).
play_cpt(outlook, [no], [0.125, 0.375, 0.5]).
play_cpt(outlook, [yes], [0.4166666666666667, 0.3333333333333333, 0.25]).
play_cpt(temperature, [no, overcast], [0.3333333333333333, 0.3333333333333333, 0.3333333333333333]).
play_cpt(temperature, [no, rain], [0.4, 0.2, 0.4]).
play_cpt(temperature, [no, sunny], [0.16666666666666666, 0.5, 0.3333333333333333]).
play_cpt(temperature, [yes, overcast], [0.2857142857142857, 0.42857142857142855, 0.2857142857142857]).
play_cpt(temperature, [yes, rain], [0.3333333333333333, 0.16666666666666666, 0.5]).
play_cpt(temperature, [yes, sunny], [0.4, 0.2, 0.4]).
play_cpt(humidity, [no, cool], [0.3333333333333333, 0.6666666666666666]).
play_cpt(humidity, [no, hot], [0.75, 0.25]).
play_cpt(humidity, [no, mild], [0.75, 0.25]).
play_cpt(humidity, [yes, cool], [0.2, 0.8]).
play_cpt(humidity, [yes, hot], [0.5, 0.5]).
play_cpt(humidity, [yes, mild], [0.5, 0.5]).
play_cpt(wind, [no, overcast], [0.5, 0.5]).
play_cpt(wind, [no, rain], [0.75, 0.25]).
play_cpt(wind, [no, sunny], [0.4, 0.6]).
play_cpt(wind, [yes, overcast], [0.5, 0.5]).
play_cpt(wind, [yes, rain], [0.2, 0.8]).
play_cpt(wind, [yes, sunny], [0.5, 0.5]).
play_observed(Row, outlook, overcast) :- outlook(Row, overcast).
play_observed(Row, outlook, rain) :- outlook(Row, rain).
play_observed(Row, outlook, sunny) :- outlook(Row, sunny).
play_observed(Row, temperature, cool) :- temperature(Row, cool).
play_observed(Row, temperature, hot) :- temperature(Row, hot).
play_observed(Row, temperature, mild) :- temperature(Row, mild).
play_observed(Row, humidity, high) :- humidity(Row, high).
play_observed(Row, humidity, normal) :- humidity(Row, normal).
play_observed(Row, wind, strong) :- wind(Row, strong).
play_observed(Row, wind, weak) :- wind(Row, weak).
play_posterior(Row, Posterior) :-
    once(play_node(Class, _, _)),
    findall(Name-Value, play_observed(Row, Name, Value), Evidence),
    (   play_probability(Class, Evidence, Found)
    ->  Posterior=Found
    ;   play_probability(Class, [], Posterior)
    ).
play_probability(Name, Evidence, Distribution) :-
    pairs_keys(Evidence, Observed),
    play_ancestry([Name|Observed], [], World),
    subset(Evidence, World),
    memberchk(Name-Value, World),
    maplist(play_factor(World), World, Factors),
    term_variables(World, Unknown),
    exclude(==(Value), Unknown, Hidden),
    play_eliminate(Hidden, Factors, Left),
    play_marginal(Left, Value, Entries),
    pairs_values(Entries, Logs),
    play_log_sum(Logs, Total),
    play_node(Name, Values, _),
    findall(V-P, (member(V, Values), (memberchk(V-L, Entries)->P is exp(L-Total);P=0.0)), Distribution).
play_ancestry([], World, World).
play_ancestry([Name|Names], Seen, World) :-
    (   memberchk(Name-_, Seen)
    ->  play_ancestry(Names, Seen, World)
    ;   once(play_node(Name, _, Parents)),
        append(Parents, Names, Next),
        play_ancestry(Next, [Name-_|Seen], World)
    ).
play_factor(World, Name-Value, Free-Entries) :-
    once(play_node(Name, Values, Parents)),
    pairs_keys_values(Family, Parents, Given),
    subset(Family, World),
    term_variables([Value|Given], Free),
    findall(Free-Log, (play_cpt(Name, Given, Ps), nth1(I, Values, Value), nth1(I, Ps, P), P>0, Log is log(P)), Entries).
play_eliminate([], Factors, Factors).
play_eliminate([First|Others], Factors, Left) :-
    findall(N-I, (nth1(I, [First|Others], V), play_bucket(V, Factors, _, Near, _), length(Near, N)), Sizes),
    keysort(Sizes, [_-Best|_]),
    nth1(Best, [First|Others], Variable, Hidden),
    play_bucket(Variable, Factors, Bucket, Free, Rest),
    play_marginal(Bucket, Free, Entries),
    play_eliminate(Hidden, [Free-Entries|Rest], Left).
play_bucket(Variable, Factors, Bucket, Neighbours, Rest) :-
    partition(play_mentions(Variable), Factors, Bucket, Rest),
    pairs_keys(Bucket, Scopes),
    term_variables([Variable|Scopes], [_|Neighbours]).
play_mentions(Variable, Scope-_) :- member(Other, Scope), Other == Variable, !.
play_marginal(Factors, Kept, Entries) :-
    findall(Kept-Log, play_product(Factors, 0.0, Log), Products),
    keysort(Products, Sorted),
    group_pairs_by_key(Sorted, Groups),
    findall(Key-Sum, (member(Key-Logs, Groups), play_log_sum(Logs, Sum)), Entries).
play_product([], Log, Log).
play_product([Scope-Entries|Factors], Log0, Log) :-
    member(Scope-Entry, Entries),
    Log1 is Log0+Entry,
    play_product(Factors, Log1, Log).
play_log_sum(Logs, Log) :-
    max_list(Logs, Most),
    findall(P, (member(L, Logs), P is exp(L-Most)), Ps),
    sum_list(Ps, Sum),
    Log is Most+log(Sum).
play_likeliest(Posterior, Class) :-
    pairs_values(Posterior, Ps),
    max_list(Ps, Most),
    member(First-P, Posterior),
    P>=Most-1.0e-9,
    !,
    Class=First.
