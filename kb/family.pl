% Four generations of a family.
%   ilp query kb:family -g 'parent(ann, Child)'
%   ilp learn kb:family --target grandparent/2

parent(rose, ann).  parent(walter, ann).  parent(rose, george).  parent(walter, george).
parent(rose, harry).  parent(walter, harry).  parent(edith, bob).  parent(frank, bob).
parent(edith, carol).  parent(frank, carol).  parent(ann, dave).  parent(bob, dave).
parent(ann, eve).  parent(bob, eve).  parent(ann, fay).  parent(bob, fay).  parent(helen, ian).
parent(george, ian).  parent(helen, jill).  parent(george, jill).  parent(eve, liam).
parent(ken, liam).  parent(eve, mia).  parent(ken, mia).  parent(nora, oscar).
parent(ian, oscar).

female(rose).  female(edith).  female(ann).  female(carol).  female(helen).  female(eve).
female(fay).  female(jill).  female(nora).  female(mia).

male(walter).  male(frank).  male(george).  male(harry).  male(bob).  male(dave).  male(ken).
male(ian).  male(liam).  male(oscar).

married(rose).  married(walter).  married(edith).  married(frank).  married(ann).  married(bob).
married(helen).  married(george).  married(eve).  married(ken).  married(nora).  married(ian).
married(harry).  married(carol).

age(rose, 88).  age(walter, 90).  age(edith, 85).  age(frank, 84).  age(ann, 62).
age(george, 60).  age(harry, 55).  age(bob, 63).  age(carol, 58).  age(helen, 59).
age(dave, 39).  age(eve, 41).  age(fay, 19).  age(ken, 43).  age(ian, 36).  age(jill, 16).
age(nora, 35).  age(liam, 17).  age(mia, 12).  age(oscar, 4).

grandparent(rose, dave).  grandparent(rose, eve).  grandparent(rose, fay).
grandparent(walter, dave).  grandparent(walter, eve).  grandparent(walter, fay).
grandparent(rose, ian).  grandparent(rose, jill).  grandparent(walter, ian).
grandparent(walter, jill).  grandparent(edith, dave).  grandparent(edith, eve).
grandparent(edith, fay).  grandparent(frank, dave).  grandparent(frank, eve).
grandparent(frank, fay).  grandparent(ann, liam).  grandparent(ann, mia).
grandparent(bob, liam).  grandparent(bob, mia).  grandparent(helen, oscar).
grandparent(george, oscar).
