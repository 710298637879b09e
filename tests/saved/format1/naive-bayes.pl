% ilp table model, format 1
% method: naive-bayes
% settings: seed=0, smoothing=1.0, bins=null, numeric="normal", var_smoothing=1e-09
% target: play/2
% covers: 13 of 14 rows rightly
% predicts: "play" binary ["no", "yes"]
% column: "outlook" nominal ["overcast", "rain", "sunny"]
% column: "temperature" nominal ["cool", "hot", "mild"]
% column: "humidity" binary ["high", "normal"]
% column: "wind" binary ["strong", "weak"]

:- dynamic row/1, outlook/2, temperature/2, humidity/2, wind/2.
play(Row, Class) :- row(Row), play_posterior(Row, Posterior), play_rule(Posterior, Class).

play_rule(Posterior, no) :- play_likeliest(Posterior, no).  % 4 of 4
play_rule(Posterior, yes) :- play_likeliest(Posterior, yes).  % 9 of 10

play_prior([no-0.35714285714285715, yes-0.6428571428571429]).
play_likelihood(Row, [no-0.125, yes-0.4166666666666667]) :- outlook(Row, overcast).
play_likelihood(Row, [no-0.375, yes-0.3333333333333333]) :- outlook(Row, rain).
play_likelihood(Row, [no-0.5, yes-0.25]) :- outlook(Row, sunny).
play_likelihood(Row, [no-0.25, yes-0.3333333333333333]) :- temperature(Row, cool).
play_likelihood(Row, [no-0.375, yes-0.25]) :- temperature(Row, hot).
play_likelihood(Row, [no-0.375, yes-0.4166666666666667]) :- temperature(Row, mild).
play_likelihood(Row, [no-0.7142857142857143, yes-0.36363636363636365]) :- humidity(Row, high).
play_likelihood(Row, [no-0.2857142857142857, yes-0.6363636363636364]) :- humidity(Row, normal).
play_likelihood(Row, [no-0.5714285714285714, yes-0.36363636363636365]) :- wind(Row, strong).
play_likelihood(Row, [no-0.42857142857142855, yes-0.6363636363636364]) :- wind(Row, weak).
play_posterior(Row, Posterior) :-
    play_prior(Prior),
    findall(Given, play_likelihood(Row, Given), Evidence),
    findall(Class-Score, (member(Class-P, Prior), P>0, Log is log(P), play_score(Evidence, Class, Log, Score)), Scores),
    (   Scores==[]
    ->  Posterior=Prior
    ;   pairs_values(Scores, Logs),
        max_list(Logs, Most),
        findall(W, (member(L, Logs), W is exp(L-Most)), Ws),
        sum_list(Ws, Sum),
        findall(Class-Q, (member(Class-_, Prior), (memberchk(Class-L, Scores)->Q is exp(L-Most)/Sum;Q=0.0)), Posterior)
    ).
play_score([], _, Score, Score).
play_score([Given|Evidence], Class, Score0, Score) :-
    memberchk(Class-Likelihood, Given),
    play_logarithm(Likelihood, Log),
    Score1 is Score0+Log,
    play_score(Evidence, Class, Score1, Score).
play_logarithm(P, Log) :- number(P), !, P > 0, Log is log(P).
play_likeliest(Posterior, Class) :-
    pairs_values(Posterior, Ps),
    max_list(Ps, Most),
    member(First-P, Posterior),
    P>=Most-1.0e-9,
    !,
    Class=First.
