% A concept that needs recursion.
%   ilp learn kb:family examples/family/ancestor.pl --target ancestor

ancestor(rose, ann).  ancestor(walter, ann).  ancestor(rose, george).  ancestor(walter, george).
ancestor(rose, harry).  ancestor(walter, harry).  ancestor(edith, bob).  ancestor(frank, bob).
ancestor(edith, carol).  ancestor(frank, carol).  ancestor(ann, dave).  ancestor(bob, dave).
ancestor(ann, eve).  ancestor(bob, eve).  ancestor(ann, fay).  ancestor(bob, fay).
ancestor(helen, ian).  ancestor(george, ian).  ancestor(helen, jill).  ancestor(george, jill).
ancestor(eve, liam).  ancestor(ken, liam).  ancestor(eve, mia).  ancestor(ken, mia).
ancestor(nora, oscar).  ancestor(ian, oscar).  ancestor(rose, dave).  ancestor(rose, eve).
ancestor(rose, fay).  ancestor(walter, dave).  ancestor(walter, eve).  ancestor(walter, fay).
ancestor(rose, ian).  ancestor(rose, jill).  ancestor(walter, ian).  ancestor(walter, jill).
ancestor(edith, dave).  ancestor(edith, eve).  ancestor(edith, fay).  ancestor(frank, dave).
ancestor(frank, eve).  ancestor(frank, fay).  ancestor(ann, liam).  ancestor(ann, mia).
ancestor(bob, liam).  ancestor(bob, mia).  ancestor(helen, oscar).  ancestor(george, oscar).
ancestor(rose, liam).  ancestor(rose, mia).  ancestor(walter, liam).  ancestor(walter, mia).
ancestor(rose, oscar).  ancestor(walter, oscar).  ancestor(edith, liam).  ancestor(edith, mia).
ancestor(frank, liam).  ancestor(frank, mia).
