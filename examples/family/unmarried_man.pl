% A concept that needs negation.
%   ilp learn kb:family examples/family/unmarried_man.pl

pos(unmarried_man(dave)).  pos(unmarried_man(liam)).
pos(unmarried_man(oscar)).

neg(unmarried_man(rose)).  neg(unmarried_man(walter)).  neg(unmarried_man(edith)).
neg(unmarried_man(frank)).  neg(unmarried_man(ann)).  neg(unmarried_man(george)).
neg(unmarried_man(bob)).  neg(unmarried_man(carol)).  neg(unmarried_man(helen)).
neg(unmarried_man(eve)).  neg(unmarried_man(fay)).  neg(unmarried_man(ken)).
neg(unmarried_man(ian)).  neg(unmarried_man(jill)).  neg(unmarried_man(nora)).
neg(unmarried_man(mia)).
neg(unmarried_man(harry)).
