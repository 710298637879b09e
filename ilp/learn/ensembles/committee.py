"""An ensemble for a table: each member's program under a name of its own, and the election among them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from ilp.data.tables.table import Table
from ilp.data.tables.vocabulary import CLASS, ROW, Vocabulary
from ilp.learn.arrays import Floats, Ints
from ilp.learn.tabular.hypothesis import Hypothesis, Program
from ilp.learn.tabular.rule_clauses import voting_program
from ilp.learn.tabular.rules import Rule
from ilp.learn.tabular.spelling import Unrecognised
from ilp.logic.clauses import Clause
from ilp.logic.terms import Struct, Term, Var, arguments, indicator, make_list, split_list
lazy from ilp.learn.tabular.loading import hypothesis_of

_VOTES = Var("Votes")
_MOST_VOTES = 1 << 40


@dataclass(frozen=True, eq=False)
class Committee(Hypothesis):
    """When member m answers a, class c gets `ballots[m, a, c]` votes; most win, and the first class a tie.

    Its program has a rule for each member, which casts that member's votes.
    """

    members: tuple[Hypothesis, ...]
    ballots: Ints
    remarks: Sequence[str] = ()  # on each member

    def predict(self, table: Table) -> Ints:
        winners: Ints = self._votes(self._answers(table)).argmax(axis=1)
        return winners

    def probabilities(self, table: Table) -> Floats:
        votes = self._votes(self._answers(table))
        votes[~votes.any(axis=1)] = 1
        shares: Floats = votes / votes.sum(axis=1, keepdims=True)
        return shares

    def fired(self, table: Table) -> Ints:
        answers = self._answers(table)
        winners = self._votes(answers).argmax(axis=1)
        cast = np.array([ballot[own, winners] for ballot, own in zip(self.ballots, answers, strict=True)])
        return np.where(cast.any(axis=0), cast.argmax(axis=0), len(self.members))

    def assess(self, table: Table) -> tuple[Ints, list[Ints]]:
        return self.predict(table), []  # every member has a say on every row

    def comments(self) -> Sequence[str]:
        return [*self.remarks, "if no member casts a vote"]

    def size(self, words: Vocabulary) -> int:
        return sum(member.size(words) for member in self.members)

    def program(self, words: Vocabulary) -> Program:
        election = voting_program([Rule((), 0)], words)
        rules: list[Clause] = []
        facts: list[Clause] = []
        clauses: list[Clause] = []
        for number, (member, ballot) in enumerate(zip(self.members, self.ballots, strict=True), 1):
            own = _words_of(number, words)
            clauses += [clause for part in member.program(own) for clause in part]
            votes: Term = _VOTES
            body = [Struct(own.target_predicate, (ROW, CLASS))]
            if (ballot == ballot[0, 0] * np.eye(len(ballot))).all():
                votes = make_list([Struct("-", (CLASS, int(ballot[0, 0])))])
            else:
                body.append(Struct(words.helper("ballot"), (number, CLASS, _VOTES)))
                facts += _ballot_facts(number, ballot, words)
            rules.append(Clause(Struct(words.helper("rule"), (ROW, votes)), tuple(body)))
        return Program(election.main, [*rules, *election.rules], [*election.support, *facts, *clauses])

    def _answers(self, table: Table) -> list[Ints]:
        return [member.predict(table) for member in self.members]

    def _votes(self, answers: list[Ints]) -> Ints:
        votes = np.zeros((len(answers[0]), self.ballots.shape[2]), np.int64)
        for ballot, own in zip(self.ballots, answers, strict=True):
            votes += ballot[own]
        return votes


def _words_of(number: int, words: Vocabulary) -> Vocabulary:
    return replace(words, target_predicate=words.helper(f"member{number}"))


def _ballot_facts(number: int, ballot: Ints, words: Vocabulary) -> list[Clause]:
    lists = [
        make_list(Struct("-", (words.label(label), count)) for label, count in enumerate(row) if count)
        for row in ballot.tolist()
    ]
    name = words.helper("ballot")
    return [Clause(Struct(name, (number, words.label(answer), votes))) for answer, votes in enumerate(lists)]


def recognise(program: Program, words: Vocabulary) -> Committee:
    """Guess the committee that a program stands for."""
    heads, width = [indicator(clause.head) for clause in program.support], len(words.target.values)
    if (_words_of(1, words).target_predicate, 2) not in heads:
        raise Unrecognised
    voters = [_words_of(number, words) for number in range(1, len(program.rules))]
    if not (voters and width and all((own.target_predicate, 2) in heads for own in voters)):
        raise Unrecognised
    starts = [heads.index((own.target_predicate, 2)) for own in voters]  # type: ignore[arg-type]
    members = []
    for own, (start, end) in zip(voters, pairwise([*starts, len(heads)]), strict=True):
        if (member := hypothesis_of(Program.of(program.support[start:end], own), own)) is None:
            raise Unrecognised
        members.append(member)
    ballots = np.zeros((len(members), width, width), np.int64)
    for ballot, rule in zip(ballots, program.rules, strict=False):
        for vote in split_list(arguments(rule.head)[1])[0]:
            np.fill_diagonal(ballot, _vote(vote)[1])
    codes = words.target.codes
    for clause in program.support[: starts[0]]:
        match clause.head:
            case Struct(_, (int() as number, answer, votes)) if 0 < number <= len(members):
                for label, count in map(_vote, split_list(votes)[0]):
                    ballots[number - 1, codes.get(str(answer), 0), codes.get(str(label), 0)] = count
    return Committee(tuple(members), ballots)


def _vote(term: Term) -> tuple[Term, int]:
    match term:
        case Struct("-", (label, int() as count)) if 0 < count < _MOST_VOTES:
            return label, count
    raise Unrecognised
