% Another family, on which to try what was learned.
%   ilp learn kb:family examples/family/adult.pl -o adult_model.pl && ilp predict adult_model.pl examples/family/second.pl

parent(olga, marek).  parent(piotr, marek).  parent(olga, zofia).  parent(piotr, zofia).
parent(zofia, ewa).  parent(adam, ewa).  parent(zofia, jan).  parent(adam, jan).
parent(zofia, kasia).  parent(adam, kasia).  parent(ewa, ola).  parent(tomek, ola).

female(olga).  female(zofia).  female(ewa).  female(kasia).  female(ola).

male(piotr).  male(marek).  male(adam).  male(jan).  male(tomek).

married(olga).  married(piotr).  married(zofia).  married(adam).  married(ewa).  married(tomek).

age(olga, 79).  age(piotr, 81).  age(marek, 52).  age(zofia, 55).  age(adam, 57).  age(ewa, 30).
age(jan, 24).  age(kasia, 15).  age(tomek, 31).  age(ola, 2).

grandparent(olga, ewa).  grandparent(olga, jan).  grandparent(olga, kasia).  grandparent(piotr, ewa).
grandparent(piotr, jan).  grandparent(piotr, kasia).  grandparent(zofia, ola).  grandparent(adam, ola).
