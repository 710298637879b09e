"""Large tasks in miniature: many predicates, hubs, noise, little memory and several cores."""

import re
import tracemalloc

import numpy as np
import pytest

import ilp
from benchmarks import large
from ilp.learn.parallel import CAN_FORK, Crew
from ilp.learn.relational import language
from ilp.learn.relational.coverage import Coverage
from ilp.learn.relational.foil import foil
from ilp.learn.relational.relations import Database
from ilp.learn.relational.settings import FoilSettings
from ilp.learn.watch import Watch
from ilp.logic.clauses import Clause
from ilp.syntax.reader import read_term

TINY, UNBOUNDED = 1 << 16, 1 << 50


def written(tmp_path_factory, facts):
    path = tmp_path_factory.mktemp("large") / "task.pl"
    large.write(path, facts)
    return path


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    return written(tmp_path_factory, large.network(1, 2500, clauses=2))


@pytest.fixture(scope="module")
def noisy(tmp_path_factory):
    return written(tmp_path_factory, large.network(3, 4000, clauses=6, noise=0.05))


@pytest.fixture
def hirings(monkeypatch):
    crews, hired = [], Crew._hired
    monkeypatch.setattr(Crew, "_hired", lambda crew: crews.append(crew) or hired(crew))
    return crews


def test_a_directory_changes_no_step_of_the_search(clean, monkeypatch):
    listed = ilp.learn(clean, trace=True)
    monkeypatch.setattr(language, "MANY_TABLES", 1000)
    scanned = ilp.learn(clean, trace=True)
    assert (str(listed), str(listed.trace)) == (str(scanned), str(scanned.trace))


def test_little_memory_covers_the_same_examples(clean):
    little, unbounded = (ilp.learn(clean, memory=memory) for memory in (1 << 20, UNBOUNDED))
    assert little.header.get("covers") == unbounded.header.get("covers")


def test_with_no_room_to_look_ahead_the_counts_are_still_exact(clean):
    task = ilp.read_task(clean)
    found = foil(task, FoilSettings(memory=TINY), Watch())
    database = Database(task.background, Watch())
    examples = database.encode(task.positives + task.negatives, 1)
    proved = np.any([Coverage(database, UNBOUNDED).covered(each, examples) for each in found.clauses], axis=0)
    assert found.errors == np.sum(proved != (np.arange(len(examples)) < len(task.positives))) > 0


def test_a_join_through_a_hub_is_made_in_parts(tmp_path):
    people = range(1500)
    text = "".join(f"likes(p{k}, {'tea' if k % 3 else k}). rank(p{k}, {k}). pos(t(p{k})).\n" for k in people)
    (tmp_path / "task.pl").write_text(text)
    task = ilp.read_task(tmp_path / "task.pl")
    clause = "t(A) :- likes(A, B), likes(C, B), rank(A, D), rank(C, E), D < E"
    database = Database(task.background, Watch())
    examples, peaks = database.encode(task.positives, 1), []
    for memory in (1 << 20, UNBOUNDED):
        tracemalloc.start()
        covered = Coverage(database, memory).covered(Clause.from_term(read_term(clause).term), examples)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
        assert covered.tolist() == [k % 3 > 0 and k < people[-1] for k in people]
    assert peaks[0] < 6 << 20 < peaks[1] / 10  # a table for the head and for each literal


@pytest.mark.skipif(not CAN_FORK, reason="processes are not forked here")
def test_noise_is_not_fitted_and_cores_change_nothing(noisy, hirings):
    one, three = (ilp.learn(noisy, jobs=jobs, trace=True) for jobs in (1, 3))
    assert (str(one), str(one.trace)) == (str(three), str(three.trace))
    assert len(hirings) > 1  # one is for counting the coverage
    assert len(one.clauses) == 6
    assert max(map(int, re.findall(r"mark(\d+)", str(one)))) < large.COMMON_MARKS


@pytest.mark.skipif(not CAN_FORK, reason="processes are not forked here")
def test_costly_calls_are_shared_with_the_same_result(tmp_path_factory, hirings):
    path = written(tmp_path_factory, large.primes(1, 200))
    assert str(ilp.learn(path, jobs=1)) == str(ilp.learn(path, jobs=2))
    assert len(hirings) > 1


def test_the_benchmark_runs(monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["large.py", "family", "--scale", "0.02", "--seed", "1"])
    large.main()
    assert capsys.readouterr().out.count("100.00%") == 2
