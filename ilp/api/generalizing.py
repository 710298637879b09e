"""`ilp.generalize`: explanation-based learning on a knowledge base."""

from collections.abc import Callable, Iterable, Iterator
from os import PathLike, fspath
from pathlib import Path
from typing import Any

lazy import networkx as nx

from ilp.api.explaining import Explanation, bounded
from ilp.api.knowledge_base import KnowledgeBase
from ilp.api.values import to_python
from ilp.data.files import write_atomically
from ilp.display import Displayed
from ilp.engine import modules
from ilp.engine.builtins.predicates import declared_items, read_indicator
from ilp.engine.errors import PrologError
from ilp.errors import IlpError, NothingLearned
from ilp.learn.ebl import generalize as ebl
from ilp.learn.ebl import utility
from ilp.learn.ebl.criterion import Operational
from ilp.logic.clauses import Clause
from ilp.logic.terms import Indicator, Term
from ilp.proof.theory import Theory
from ilp.show import ebl as show
from ilp.show.goals import GoalWriter
from ilp.show.outline import MAX_LINES, Outline
from ilp.syntax.source import read_text
from ilp.syntax.writer import write_term
lazy from ilp.show.pictures import Picture
lazy from ilp.show.pictures.proofs import ebl_picture

MAX_PROOFS = 100  # that "all" proofs of one example means, since there may be no end to them
_EXAMPLE = "<example>"


class NotProved(NothingLearned):
    """An example that the theory cannot prove; `why_not` is the report."""

    def __init__(self, reason: str, why_not: Explanation) -> None:
        super().__init__(reason)
        self.why_not = why_not


class LearnedRules(Displayed):
    """The rules that some examples gave. As text they are a Prolog program; `result` has the plain data."""

    def __init__(self, kb: KnowledgeBase, result: ebl.Generalization) -> None:
        self.kb = kb
        self.result = result
        self.speed: utility.SpeedUp | None = None
        self.operators = kb.engine.syntax.operators.copy()

    @property
    def rules(self) -> list[ebl.Rule]:
        """Each rule with its example, proof and working; after `speed_up`, those that pay."""
        return self.speed.kept if self.speed else list(self.result.rules)

    @property
    def clauses(self) -> list[Clause]:
        """The rules' clauses."""
        return [rule.clause for rule in self.rules]

    @property
    def clause(self) -> Clause:
        """The first rule's clause."""
        return self.result.rules[0].clause

    @property
    def unused(self) -> list[Any]:
        """The facts that no proof used."""
        return [to_python(fact) for fact in self.result.unused]

    @property
    def trace(self) -> str:
        """The program, with each rule's explanation and the method's steps in comments."""
        return show.program(self.result, self.operators, trace=True, speed=self.speed)

    def __str__(self) -> str:
        return show.program(self.result, self.operators, speed=self.speed)

    __repr__ = __str__

    def save(self, path: str | PathLike[str]) -> None:
        """Write the program to a file, but never over one of the theory's."""
        if Path(path).resolve() in self.kb.engine.loader.paths():
            raise IlpError(f"{fspath(path)} is part of the theory, and would be lost; choose another name")
        write_atomically(Path(path), str(self))

    def graph(self, rule: int = 0) -> nx.DiGraph[int]:
        """Return a rule's explanation; each node has its `specific` and its `general` goal."""
        return self._outline(rule).graph()

    def to_dot(self, rule: int = 0) -> str:
        """Return a rule's specific and general explanations for Graphviz."""
        return self._picture(rule, MAX_LINES).dot()

    def to_json(self) -> dict[str, Any]:
        """Return the rules and their working, as data that `json.dumps` takes."""
        return show.as_json(self.result, self.operators, self.speed)

    def speed_up(self, goals: Iterable[Any], *, add: bool = True) -> utility.SpeedUp:
        """Measure each rule's utility on some goals, and put those that pay first in the knowledge base."""
        with self.kb.turn:
            terms = [self.kb.goal(goal) for goal in _several(goals)]
            self.speed = utility.measure(self.kb.engine, self.result.rules, terms, bounded(self.kb.limits))
            if add:
                utility.install(self.kb.engine, self.speed.kept)
        return self.speed

    def _pictures(self, most: int | None) -> Iterator[Picture]:
        return (self._picture(number, most) for number in range(len(self.result.rules)))

    def _picture(self, number: int, most: int | None) -> Picture:
        rule, writer = self.result.rules[number], GoalWriter(self.operators)
        text = show.implication(rule.clause, writer) + "."
        return ebl_picture(writer.goal(rule.example), text, self._outline(number), most)

    def _outline(self, rule: int) -> Outline[Any]:
        return show.explanation_outline(self.result.rules[rule], GoalWriter(self.operators))


def generalize(
    kb: KnowledgeBase | str | PathLike[str],
    examples: Any,
    *,
    method: str = "regression",
    operational: Iterable[Any] | Callable[[Any], bool] | None = None,
    target: Any = None,
    facts: str | PathLike[str] | None = None,
    proofs: int | str = 1,
    encoding: str | None = None,
) -> LearnedRules:
    """Learn a general rule from the proof of an example, or of each in a list; `kb` stays as it is.

    `kb` is the domain theory. `facts` about the example, as text or a path, may be given apart from it.
    `operational` lists predicates, or tests each goal; `proofs` is how many of each example to use, or "all".

    >>> kb = KnowledgeBase().add("light(X) :- small(X). small(obj1).")
    >>> print(generalize(kb, "light(obj1)"), end="")
    % Learned from light(obj1) by goal regression.
    light(A) :-
        small(A).
    """
    if not isinstance(kb, KnowledgeBase):
        kb = KnowledgeBase(kb, encoding=encoding)
    most = MAX_PROOFS if proofs == "all" else proofs
    if not isinstance(most, int) or most < 1:
        raise IlpError(f'proofs must be a positive whole number or "all", not {proofs!r}')
    engine = kb.engine
    with kb.turn, engine.scratch():
        file = _add_facts(kb, facts, encoding)
        if not (goals := [kb.goal(example) for example in _several(examples)]):
            raise IlpError("there is no example to generalize")
        try:
            result = ebl.generalize(
                engine,
                goals,
                method=method,
                operational=_criterion(kb, operational),
                target=None if target is None else kb.goal(target),
                proofs=most,
                example_file=file,
                limits=bounded(kb.limits),
            )
        except ebl.NotProved as reason:
            report = Explanation(reason.example, [reason.failure], [], engine.syntax.operators)
            raise NotProved(str(reason), report) from None
    return LearnedRules(kb, result)


def _several(values: Any) -> list[Any]:
    return list(values) if isinstance(values, Iterable) and not isinstance(values, str) else [values]


def _add_facts(kb: KnowledgeBase, facts: str | PathLike[str] | None, encoding: str | None) -> str | None:
    """Load the example's facts, and return the file that they are known by."""
    if facts is None:
        return None
    text = facts if isinstance(facts, str) else read_text(Path(facts), encoding)
    file = _EXAMPLE if isinstance(facts, str) else fspath(facts)
    kb.engine.consult_text(text, file)
    return file


def _criterion(kb: KnowledgeBase, operational: Iterable[Any] | Callable[[Any], bool] | None) -> Operational:
    if operational is None:
        return None
    if callable(operational):
        test = operational
        return lambda goal: test(to_python(goal))
    given = [str(item) if isinstance(item, Indicator) else item for item in _several(operational)]
    return {name for each in given for item in declared_items(kb.goal(each)) for name in _named(kb, item)}


def _named(kb: KnowledgeBase, item: Term) -> list[Indicator]:
    """Return the predicates that `light/1`, or just `light`, stands for."""
    theory = Theory(kb.engine)
    known = [modules.split(predicate.indicator)[1] for predicate in kb.engine.resolver.defined]
    try:
        found = [name for name in known if name.name == item] or [read_indicator(item)]
    except PrologError:
        found = []
    if not found or not (modules.split(found[0])[1] in known or theory.is_built_in(theory.find(found[0]))):
        raise IlpError(f"{write_term(item)} is to be operational, but the theory has no such predicate")
    return [modules.split(name)[1] for name in found]
