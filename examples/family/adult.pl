% A concept that needs a threshold.
%   ilp learn kb:family examples/family/adult.pl

pos(adult(rose)).  pos(adult(walter)).  pos(adult(edith)).  pos(adult(frank)).  pos(adult(ann)).
pos(adult(george)).  pos(adult(harry)).  pos(adult(bob)).  pos(adult(carol)).
pos(adult(helen)).  pos(adult(dave)).  pos(adult(eve)).  pos(adult(fay)).  pos(adult(ken)).
pos(adult(ian)).  pos(adult(nora)).

neg(adult(jill)).  neg(adult(liam)).  neg(adult(mia)).  neg(adult(oscar)).
