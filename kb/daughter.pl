% Two positive examples; the other 23 pairs of these five people are the negative ones.
%   ilp learn kb:daughter --target daughter/2 --gain bindings --trace

parent(ann, mary).  parent(ann, tom).  parent(tom, eve).  parent(tom, ian).

female(ann).  female(mary).  female(eve).

daughter(mary, ann).  daughter(eve, tom).
