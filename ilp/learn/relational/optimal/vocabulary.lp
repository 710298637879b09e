% What the constraints of a Popper bias may say of a program. Clauses and variables are numbered from 0, the
% head's variables first. Names that start with ilp_ are set from constraints.py.

#defined type/2.
#defined direction/2.
#defined bad_body/2.
#defined bad_body/3.

% The program is the literals that are given and, while it is open, any others.
ilp_head(C,P,A,Vars) :- ilp_slot(C), ilp_learned(P,A), head_vars(A,Vars).
#external ilp_open.
#external ilp_given(C,head,P,Vars) : ilp_head(C,P,_,Vars).
#external ilp_given(C,body,P,Vars) : ilp_slot(C), ilp_literal(P,_,Vars).

head_literal(C,P,A,Vars) :- ilp_head(C,P,A,Vars), ilp_given(C,head,P,Vars).
body_literal(C,P,A,Vars) :- ilp_literal(P,A,Vars), ilp_given(C,body,P,Vars).
{ head_literal(C,P,A,Vars) : ilp_head(C,P,A,Vars) } 1 :- ilp_open, ilp_slot(C).
{ body_literal(C,P,A,Vars) } :- ilp_open, ilp_slot(C), ilp_literal(P,A,Vars).
:- body_literal(C,P,_,Vars), not ilp_given(C,body,P,Vars), not ilp_open.
:- body_literal(C,_,_,_), not clause(C).

:- body_literal(_,P,_,Vars), bad_body(P,Vars).
:- body_literal(_,P,A,Vars), bad_body(P,A,Vars).

clause(C) :- head_literal(C,_,_,_).
body_size(C,N) :- clause(C), ilp_length(N), N > 0, #count { P,Vars : body_literal(C,P,_,Vars) } = N.
size(N) :- ilp_size(N), #sum { 1,C : clause(C); K,C,body : body_size(C,K) } = N.

var_member(V,Vars) :- var_pos(V,Vars,_).
head_var(C,V) :- head_literal(C,_,_,Vars), var_member(V,Vars).
body_var(C,V) :- body_literal(C,_,_,Vars), var_member(V,Vars).
clause_var(C,V) :- head_var(C,V).
clause_var(C,V) :- body_var(C,V).

pred_arg_type(P,Pos,T) :- type(P,Types), type_pos(Types,Pos,T).
var_type(C,V,T) :- head_literal(C,P,_,Vars), var_pos(V,Vars,Pos), pred_arg_type(P,Pos,T).
var_type(C,V,T) :- body_literal(C,P,_,Vars), var_pos(V,Vars,Pos), pred_arg_type(P,Pos,T).

recursive_clause(C,P,A) :- head_literal(C,P,A,_), body_literal(C,P,A,_).
base_clause(C,P,A) :- head_literal(C,P,A,_), not body_literal(C,P,A,_).
recursive :- recursive_clause(_,_,_).
num_clauses(P,N) :- head_literal(_,P,_,_), ilp_slot(N-1), #count { C : head_literal(C,P,_,_) } = N.
num_recursive(P,N) :- head_literal(_,P,_,_), ilp_slot(N), #count { C : recursive_clause(C,P,_) } = N.
invented(inv1,A) :- head_literal(_,inv1,A,_).
pi :- invented(_,_).

#show ilp_open/0.
#show ilp_given/4.
#show body_literal/4.
