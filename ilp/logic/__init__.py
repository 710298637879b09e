"""Immutable terms and clauses, and the operations of logic on them."""

from ilp.logic.clauses import Clause
from ilp.logic.substitution import (
    Substitution,
    compose,
    rename_apart,
    renaming,
    substitute,
    substitute_clause,
)
from ilp.logic.terms import (
    Indicator,
    String,
    Struct,
    Term,
    Var,
    identical,
    is_ground,
    make_list,
    split_list,
    struct,
    variables,
)
lazy from ilp.logic.generalization import lgg, lgg_clauses
lazy from ilp.logic.order import compare, order_key
lazy from ilp.logic.subsumption import equivalent, reduce_clause, subsumes, subsuming_substitution
lazy from ilp.logic.unification import canonical, is_variant, match, unify

__all__ = [
    "Clause",
    "Indicator",
    "String",
    "Struct",
    "Substitution",
    "Term",
    "Var",
    "canonical",
    "compare",
    "compose",
    "equivalent",
    "identical",
    "is_ground",
    "is_variant",
    "lgg",
    "lgg_clauses",
    "make_list",
    "match",
    "order_key",
    "reduce_clause",
    "rename_apart",
    "renaming",
    "split_list",
    "struct",
    "substitute",
    "substitute_clause",
    "subsumes",
    "subsuming_substitution",
    "unify",
    "variables",
]
