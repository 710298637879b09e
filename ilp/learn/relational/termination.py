"""Recursion that is sure to end, after Cameron-Jones and Quinlan's "Avoiding pitfalls" (IJCAI 1993).

A literal such as `parent(A, C)` or `tail(A, C)` leads from one value to another. Where such steps together
form no cycle, they order the values, and a recursive call on `C` descends. A program ends if its arguments
can be ranked so that every call descends on one and leaves those before it alone, as Ackermann's does.

A tabled program ends on any finite facts. There a step may go round a cycle, though not straight back.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from ilp.learn.arrays import Ints
from ilp.learn.relational.kernels.index import Index, is_acyclic
from ilp.learn.relational.language import Language
from ilp.learn.relational.relations import Facts, Rules
from ilp.logic.clauses import Clause
from ilp.logic.terms import Indicator, Struct, Term, arguments, indicator, key, subterms

MOST_VALUES = 5_000  # that rules may lead to, beyond `PER_START` for each value that they start from
PER_START = 100
MOST_CONTEXTS = 8  # settings of a rule's other inputs with which a step is followed


class Link(NamedTuple):
    """The step from one place of a predicate to another."""

    predicate: Indicator
    source: int
    target: int
    inputs: tuple[int, ...]  # the places that a rule is called with


class Path(NamedTuple):
    """How a term is reached from an argument of the head; `strict` if it cannot be that argument itself."""

    links: frozenset[Link]
    strict: bool


class Termination:
    """Finds orderings in the data, and checks recursive clauses against them."""

    def __init__(self, language: Language, examples: Ints, is_tabled: bool = False) -> None:
        self._language = language
        self._database = language.database
        self._examples = examples
        self.is_tabled = is_tabled
        self._verdicts: dict[frozenset[Link], Path | None] = {}
        self._sizes: dict[int, int] = {}
        places = language.head.places
        inputs = [k for k in range(len(places)) if k not in language.outputs]
        self._links = self._find_links()
        linked = {name for links in self._links.values() for name, _ in links}
        may_recurse = language.task.target in language.by_predicate
        # The arguments of the head along which a call may descend.
        self.places = [k for k in inputs if may_recurse and linked & {*language.fills(places[k].type)}]

    def _find_links(self) -> dict[Indicator, list[tuple[str, Link]]]:
        links: dict[Indicator, dict[tuple[str, Link], None]] = {}
        for pattern in self._language.patterns:
            is_rule = isinstance(pattern.relation, Rules)
            if pattern.relation is None or (is_rule and pattern.constants):
                continue
            for source in pattern.inputs if is_rule else pattern.bound:
                name = pattern.types[source]
                for target in pattern.free:
                    if pattern.types[target] == name and self._language.declared(name).ordered is not False:
                        link = Link(pattern.predicate, source, target, pattern.inputs if is_rule else ())
                        links.setdefault(pattern.predicate, {})[name, link] = None
        return {predicate: list(found) for predicate, found in links.items()}

    def has_cycle(self) -> bool:
        """Tell whether a step along some facts, from an argument that may descend, goes round a cycle."""
        head = self._language.head.places
        names = {name for k in self.places for name in self._language.fills(head[k].type)}
        steps = (link for links in self._links.values() for name, link in links if name in names)
        return any(not link.inputs and self._order(frozenset([link])) is None for link in steps)

    def ends(self, program: Iterable[Clause]) -> bool:
        """Tell whether one ranking of the arguments makes every recursive call of a program descend."""
        calls = [call for clause in program for call in self._calls(clause)]
        while calls:
            place = next((k for k in self.places if self._comes_first([call[k] for call in calls])), None)
            if place is None:
                return False
            calls = [call for call in calls if not (path := call[place]) or not path.strict]
        return True

    def _comes_first(self, paths: list[Path | None]) -> bool:
        known = [path for path in paths if path is not None]
        if len(known) < len(paths) or not any(path.strict for path in known):
            return False
        return self._order(frozenset().union(*(path.links for path in known))) is not None

    def _calls(self, clause: Clause) -> Iterable[dict[int, Path | None]]:
        head = arguments(clause.head)
        for position, goal in enumerate(clause.body):
            if indicator(goal) == self._language.task.target:
                before = clause.body[:position]
                yield {k: self.paths(head[k], before).get(key(arguments(goal)[k])) for k in self.places}

    def paths(self, start: Term, goals: Sequence[Term]) -> dict[object, Path]:
        """Return the terms that some goals put at or below `start`, by their keys."""
        reached = {key(start): Path(frozenset(), False)}
        for goal in goals:
            if not isinstance(goal, Struct):
                continue
            for _, link in self._links.get(Indicator(goal.name, len(goal.args)), ()):
                path, end = reached.get(key(goal.args[link.source])), key(goal.args[link.target])
                if path is None or end in reached or (step := self._order(frozenset([link]))) is None:
                    continue
                if self._order(path.links | step.links) is not None:
                    reached[end] = Path(path.links | step.links, path.strict or step.strict)
        return reached

    def _order(self, links: frozenset[Link]) -> Path | None:
        """Check that some links, taken together, never lead back to a value, though they may stay on one."""
        if self.is_tabled:
            turns_back = any(link._replace(source=link.target, target=link.source) in links for link in links)
            return None if turns_back or any(link.inputs for link in links) else Path(links, True)
        if links not in self._verdicts:
            edges = self._edges(sorted(links))
            moves = None if edges is None else edges[edges[:, 0] != edges[:, 1]]
            if edges is None or moves is None or not is_acyclic(moves) or self._climbs(links, moves):
                self._verdicts[links] = None
            else:
                self._verdicts[links] = Path(links, len(moves) == len(edges))
        return self._verdicts[links]

    def _climbs(self, links: frozenset[Link], moves: Ints) -> bool:
        """Tell whether some move goes against the order that is declared for its type."""
        for name in sorted({name for link in links for name in self._types(link)}):
            declared = self._language.declared(name)
            if declared.ordered and declared.values:
                ranks = Index(
                    np.array([[self._database.engine.code(value)] for value in declared.values]), (0,)
                )
                if (ranks.probe(moves[:, :1]) < ranks.probe(moves[:, 1:])).any():
                    return True
        return False

    def _types(self, link: Link) -> set[str]:
        return {name for name, other in self._links[link.predicate] if other == link}

    def _edges(self, links: list[Link]) -> Ints | None:
        parts, rules = [np.empty((0, 2), np.int64)], []
        for link in links:
            relation = self._database.relation(link.predicate)
            if isinstance(relation, Facts):
                parts.append(relation.rows[:, (link.source, link.target)])
            else:
                rules.append((link, relation))
        edges = np.concatenate(parts)
        followed = self._follow(rules, edges[:, 1].tolist()) if rules else []
        return (
            None if followed is None else np.concatenate([edges, np.array(followed, np.int64).reshape(-1, 2)])
        )

    def _follow(self, rules: list[tuple[Link, Rules]], values: list[int]) -> list[tuple[int, int]] | None:
        """Call rules on every value that they lead to. None if terms grow, or there is no end of them."""
        contexts = []
        for link, relation in rules:
            calls = [call for call in relation.calls if tuple(np.flatnonzero(call).tolist()) == link.inputs]
            values += [call[link.source] for call in calls]
            others = dict.fromkeys((call[: link.source], call[link.source + 1 :]) for call in calls)
            alone = (0,) * link.source, (0,) * (link.predicate.arity - link.source - 1)
            contexts.append([alone] if len(link.inputs) == 1 else list(others)[:MOST_CONTEXTS])
        if not all(contexts):
            return None
        pending = list(dict.fromkeys(values + self._starts(rules[0][0])))
        seen, edges, most = (
            set(pending),
            [],
            MOST_VALUES + PER_START * min(len(pending), 1_000) + len(pending),
        )
        while pending:
            value = pending.pop()
            for (link, relation), settings in zip(rules, contexts, strict=True):
                for before, after in settings:
                    for row in relation.answer((*before, value, *after))[0]:
                        end = row[link.target]
                        if self._size(end) > self._size(value) or len(seen) > most:
                            return None
                        edges.append((value, end))
                        if end not in seen:
                            seen.add(end)
                            pending.append(end)
        return edges

    def _starts(self, link: Link) -> list[int]:
        """Return the examples' values of the type that a link runs along."""
        names = self._types(link)
        places = [
            k for k in self.places if names & {*self._language.fills(self._language.head.places[k].type)}
        ]
        return list(self._examples[:, places].ravel().tolist())

    def _size(self, code: int) -> int:
        if code not in self._sizes:
            self._sizes[code] = sum(1 for _ in subterms(self._database.engine.term(code)))
        return self._sizes[code]
