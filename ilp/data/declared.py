"""Makes a target's bias from what its files declare, calling on inference for the rest."""

from collections.abc import Sequence
from dataclasses import replace

from ilp.data.background import callers, has_clauses
from ilp.data.bias import CONSTRAINT, COST, PRUNE, REFINE, Bias, Direction, Mode, Place, WrittenMode
from ilp.data.dataset import Dataset, Signature
from ilp.data.names import listing, spell
from ilp.data.readers.modes import NEGATIONS
from ilp.logic.terms import Indicator, Term, indicator
lazy from ilp.data.inference.completion import infer_bias


def make_bias(data: Dataset, target: Indicator, examples: Sequence[Term]) -> Bias:
    """Return the whole bias for learning a target, whose clauses have left the background."""
    declared = data.declared
    heads = list(dict.fromkeys(each for each in declared.heads if each.predicate == target))
    if len(heads) > 1 and not declared.written:
        data.warnings.append(f"{spell(target)} has {len(heads)} head modes, of which only the first is used")
    head = heads[0] if heads else Signature(target)
    signatures: dict[Indicator, list[Signature]] = {}
    for signature in declared.signatures:
        signatures.setdefault(signature.predicate, []).append(signature)
    predicates = _body_predicates(data, target)
    body = [
        signature
        for predicate in predicates
        for signature in signatures.get(predicate) or [head if predicate == target else Signature(predicate)]
    ]
    if data.extensional:
        bias = Bias(_mode(head), tuple(map(_mode, body)))
    else:
        bias = infer_bias(data, head, body, examples)
    return replace(
        _with_single_variables(bias, data),
        types={**bias.types, **declared.types},
        subtypes=declared.subtypes,
        max_body=declared.max_body,
        max_vars=declared.max_vars,
        max_clauses=declared.max_clauses,
        is_inferred=declared.body is None or data.extensional,
        written=_written(data, target, predicates),
        lazy=declared.lazy,
        hooks=_hooks(data, target),
    )


def _hooks(data: Dataset, target: Indicator) -> frozenset[Indicator]:
    """Return Aleph's predicates that the background defines, but for any that is plain knowledge."""
    declared, defined = data.declared, set(data.engine.predicates())
    named = {target, *(indicator(mode.literal) for mode in declared.written)}
    named.update(*declared.determinations.values())
    is_meant = {
        CONSTRAINT: True,
        PRUNE: bool(declared.written),
        COST: data.settings.get("evalfn") == "user",
        REFINE: data.settings.get("refine") == "user",
    }
    return frozenset(hook for hook in defined.intersection(is_meant) - named if is_meant[hook])


def _written(data: Dataset, target: Indicator, usable: Sequence[Indicator]) -> tuple[WrittenMode, ...]:
    """Return the target's head modes, and the body modes that it may use, in the order of determinations."""
    modes = list(dict.fromkeys(data.declared.written))
    order = data.declared.determinations.get(target)
    unusual = any(mode.is_structured or mode.is_negated for mode in modes)
    circular = {*callers(data.engine, [target])} - {target} if unusual else set()

    def rank(mode: WrittenMode) -> int | None:
        predicate = indicator(mode.literal)
        if not (mode.is_structured or mode.is_negated) and predicate not in usable:
            return None
        if predicate in circular:
            return None
        names = [predicate, *NEGATIONS] if mode.is_negated else [predicate]
        return 0 if order is None else next((k for k, each in enumerate(order) if each in names), None)

    heads = [mode for mode in modes if mode.in_head and indicator(mode.literal) == target]
    ranks = {mode: k for mode in modes if not mode.in_head and (k := rank(mode)) is not None}
    return (*heads, *sorted(ranks, key=ranks.__getitem__))


def _mode(signature: Signature) -> Mode:
    return Mode(
        signature.predicate.name, tuple(map(Place, signature.types or (), signature.directions or ()))
    )


def _body_predicates(data: Dataset, target: Indicator) -> list[Indicator]:
    """Return the predicates that a body may call, with the target last if it may recur."""
    engine, declared = data.engine, data.declared
    hooks = _hooks(data, target)
    defined = dict.fromkeys(each for each in engine.predicates() if each not in hooks)
    allowed = declared.determinations.get(target)
    listed = allowed if declared.body is None else declared.body
    if listed is not None and allowed is not None:
        listed = [predicate for predicate in listed if predicate in allowed]
    # A predicate that calls the target would answer one way now, and another once that is learned.
    circular = callers(engine, [target])
    wanted = [each for each in dict.fromkeys(defined if listed is None else listed) if each != target]
    if left_out := [each for each in wanted if each in circular]:
        data.warnings.append(f"left out, being defined through {spell(target)}: {listing(left_out)}")
    usable = [each for each in wanted if each not in circular and (each.arity or listed is not None)]
    empty = [
        each
        for each in usable
        if not (has_clauses(engine, each) if each in defined else engine.is_builtin(each))
    ]
    if empty and listed is not None:
        data.warnings.append(f"left out, having no clauses in the background: {listing(empty)}")
    recursive = declared.recursion or listed is None or target in listed
    return [each for each in usable if each not in empty] + [target] * recursive


def _with_single_variables(bias: Bias, data: Dataset) -> Bias:
    """Honour "exactly one variable of this type": the head has it, so no literal may make another."""
    own = [place.type for place in bias.head.places]
    single = [name for name in data.declared.single_types if own.count(name) == 1]
    constraints = data.declared.constraints
    if constraints is not None:
        honoured = [data.declared.single_types[name] for name in single]
        rest = tuple(each for each in constraints.statements if each not in honoured)
        constraints = replace(constraints, statements=rest) if rest else None
    body = [
        replace(
            mode, places=tuple(Place(p.type, Direction.IN) if p.type in single else p for p in mode.places)
        )
        for mode in bias.body
    ]
    return replace(bias, body=tuple(dict.fromkeys(body)), constraints=constraints)
