"""The answer tables of tabled predicates, and the schedule that completes them. See `library(tabling)`."""

from __future__ import annotations

from ilp.engine import cells, errors, known, tag
from ilp.engine.machine import Machine
from ilp.engine.program import Program
from ilp.engine.variants import Variants
from ilp.logic.terms import Term

BATCH = 32  # answers are handed to Prolog so many at a time


class Subgoal:
    """A call of a tabled predicate, up to renaming, and its answers so far."""

    def __init__(self, number: int, member: int, position: int, modes: tuple[Term, ...]) -> None:
        self.number = number
        self.modes = modes
        self.member = member  # of the set of variants
        self.position = position  # among the incomplete subgoals; -1 once it is complete
        self.answers: list[int] = []  # places in the store; 0 for one that a better answer has replaced
        self.idle: list[Consumer] = []  # those that have seen every answer
        self.best: dict[int, int] | None = None  # with modes: where each key's answer is


class Work:
    """The rest of a clause of `owner`, run on a batch of `source`'s answers; place 0 is all its clauses."""

    def __init__(self, place: int, owner: Subgoal, source: Subgoal, first: int) -> None:
        self.place = place
        self.owner = owner
        self.source = source
        self.first = first
        self.glimpsed: set[Subgoal] | None = None  # incomplete ones that it read, unable to wait


class Consumer:
    """Waits for answers of `producer`: to do some work on each, or to do the same work `again`."""

    def __init__(self, work: Work, again: bool, producer: Subgoal, seen: int) -> None:
        self.work = work
        self.again = again
        self.producer = producer
        self.seen = seen


class Subgoals:
    """Subgoals that depend on each other are completed together, by the oldest of them."""

    def __init__(self, program: Program) -> None:
        self.variants = Variants()
        program.stores.add(self.variants.store)
        self.numbered: list[Subgoal] = []
        self.of_member: dict[int, Subgoal] = {}
        self.incomplete: list[Subgoal] = []
        self.ready: list[Consumer] = []  # those that have answers to see
        # For each evaluation under way: its subgoal, where its part of `ready` starts, and the
        # `running` and `oldest` of the evaluation around it.
        self.evaluations: list[tuple[Subgoal, int, Work | None, int]] = []
        self.running: Work | None = None
        self.oldest = 0  # the first position that the newest evaluation depends on

    def find(self, m: Machine, goal: int, modes: tuple[Term, ...]) -> Subgoal:
        """Return a goal's subgoal; if that is new, its evaluation has begun."""
        member = abs(self.variants.add(m, goal, 0))
        subgoal = self.of_member.get(member)
        if subgoal is None:
            subgoal = Subgoal(len(self.numbered), member, len(self.incomplete), modes)
            self.of_member[member] = subgoal
            self.numbered.append(subgoal)
            self.incomplete.append(subgoal)
            self.evaluations.append((subgoal, len(self.ready), self.running, self.oldest))
            self.running = Work(0, subgoal, subgoal, 0)
            self.oldest = subgoal.position
        return subgoal

    def end(self, abandoned: bool) -> None:
        """End the newest evaluation, completing or forgetting the subgoals that it leads."""
        leader, start, self.running, oldest = self.evaluations.pop()
        position = leader.position
        if abandoned or self.oldest >= position:
            self.ready[start:] = [each for each in self.ready[start:] if each.producer.position < position]
            while len(self.incomplete) > position:
                subgoal = self.incomplete.pop()
                subgoal.position = -1
                subgoal.idle = []
                if abandoned:
                    del self.of_member[subgoal.member]
        self.oldest = min(oldest, self.oldest)

    def add_answer(self, m: Machine, subgoal: Subgoal, answer: int) -> None:
        """Add an answer unless it is known."""
        member = self.variants.add(m, answer, 2 * subgoal.number + 1)
        if member < 0:
            self._publish(m, subgoal, self.variants.places.at[-member])

    def best_answer(self, m: Machine, subgoal: Subgoal, key: int) -> int:
        """Return the place of the answer for a key, or 0."""
        member = abs(self.variants.add(m, key, 2 * subgoal.number + 1))
        return subgoal.answers[subgoal.best[member]] if subgoal.best and member in subgoal.best else 0

    def replace_answer(self, m: Machine, subgoal: Subgoal, key: int, answer: int) -> None:
        """Make an answer the one for its key."""
        member = abs(self.variants.add(m, key, 2 * subgoal.number + 1))
        subgoal.best = subgoal.best or {}
        if member in subgoal.best:
            subgoal.answers[subgoal.best[member]] = 0
        subgoal.best[member] = len(subgoal.answers)
        self._publish(m, subgoal, cells.freeze(m, answer, self.variants.store, True))

    def _publish(self, m: Machine, subgoal: Subgoal, place: int) -> None:
        if self.variants.store.count > m.memory:
            raise errors.resource_error("table_space")
        subgoal.answers.append(place)
        while subgoal.idle:
            self.ready.append(subgoal.idle.pop())

    def wait(self, m: Machine, producer: Subgoal, rest: int) -> None:
        """Let the running clause's rest wait for an incomplete subgoal's answers."""
        running = self._depend_on(producer)
        member = self.variants.add(m, rest, 2 * producer.number + 2)
        if member < 0:
            work = Work(self.variants.places.at[-member], running.owner, producer, 0)
            self.ready.append(Consumer(work, False, producer, 0))

    def glimpse(self, producer: Subgoal) -> None:
        """Have the running work done again if an incomplete subgoal gets more answers than it has now."""
        running = self._depend_on(producer)
        running.glimpsed = running.glimpsed or set()
        if producer not in running.glimpsed:
            running.glimpsed.add(producer)
            producer.idle.append(Consumer(running, True, producer, len(producer.answers)))

    def _depend_on(self, producer: Subgoal) -> Work:
        assert self.running is not None
        self.oldest = min(self.oldest, producer.position)
        return self.running

    def next_work(self, m: Machine) -> int:
        """Return `Rest = Answers`, or `Number - Goal` to evaluate again, or 0 if the evaluation is over."""
        leader, start, _, _ = self.evaluations[len(self.evaluations) - 1]
        while len(self.ready) > start and self.oldest >= leader.position:
            consumer = self.ready[len(self.ready) - 1]
            answers = consumer.producer.answers
            if consumer.seen == len(answers):
                consumer.producer.idle.append(self.ready.pop())
                continue
            work = consumer.work
            if consumer.again:
                consumer.seen = len(answers)
            else:
                work = Work(work.place, work.owner, work.source, consumer.seen)
                consumer.seen = min(consumer.seen + BATCH, len(answers))
            return self._start(m, work)
        return 0

    def _start(self, m: Machine, work: Work) -> int:
        self.running = work
        store = self.variants.store
        if work.place == 0:
            goal = cells.thaw(m, store, self.variants.places.at[work.owner.member])
            return m.pair(known.SUBTRACT, work.owner.number << 3 | tag.INT, goal)
        batch = self.batch(m, work.source, work.first)
        return m.pair(known.UNIFIES, cells.thaw(m, store, work.place), batch)

    def batch(self, m: Machine, subgoal: Subgoal, first: int) -> int:
        """Build the list of the next answers."""
        items = known.NIL
        last = min(first + BATCH, len(subgoal.answers)) - 1
        for position in range(last, first - 1, -1):
            place = subgoal.answers[position]
            if place:
                items = m.pair(known.CONS, cells.thaw(m, self.variants.store, place), items)
        return items
