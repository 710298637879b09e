% Symbolic integration as a search, which learned rules speed up.
%
%     ilp generalize kb:integration -g "integral(3*x^2, F)" -g "integral(sin(x) + 4*x^3, F)" --trace
%
% A problem is int(Expression). It is solved by rewriting, with ever more steps allowed (8 at most), until none is left;
% done(Integral) marks the parts that are finished.

%!  integral(+Expression, -Integral) is nondet.
%   Integral is an antiderivative of Expression with respect to x.
integral(Expression, Integral) :-
    steps([step, step, step, step, step, step, step, step], Steps), solve(Steps, int(Expression), Integral).

steps(_, []).
steps([step|Most], [step|Steps]) :- steps(Most, Steps).

solve([], Formula, Solution) :- solved(Formula, Solution).
solve([step|Steps], Formula, Solution) :- rewrite(Formula, Next), solve(Steps, Next, Solution).

rewrite(int(Expression), Next) :- operator(Expression, Next).
rewrite(A + B, Next + B) :- rewrite(A, Next).
rewrite(A + B, A + Next) :- rewrite(B, Next).
rewrite(A - B, Next - B) :- rewrite(A, Next).
rewrite(A - B, A - Next) :- rewrite(B, Next).
rewrite(K * A, K * Next) :- rewrite(A, Next).

operator(A + B, int(A) + int(B)).
operator(A - B, int(A) - int(B)).
operator(K * A, K * int(A)) :- number(K).
operator(K, done(K * x)) :- number(K).
operator(x, done(x^2 / 2)).
operator(x^N, done(x^M / M)) :- number(N), N =\= -1, M is N + 1.
operator(sin(x), done(-cos(x))).
operator(cos(x), done(sin(x))).
operator(exp(x), done(exp(x))).

solved(done(Integral), Integral).
solved(A + B, F + G) :- solved(A, F), solved(B, G).
solved(A - B, F - G) :- solved(A, F), solved(B, G).
solved(K * A, K * F) :- solved(A, F).
