"""The same results on one process, on two, and on a Dask cluster on loopback that loses a worker."""

import os
import socket
from dataclasses import replace
from importlib import import_module

import pytest

import ilp
from ilp.learn.parallel import Workers
from ilp.learn.relational.numbered import Files
from tests.evaluate.support import noisy_rows, noisy_task, write

pytest.importorskip("sklearn")
pytestmark = pytest.mark.filterwarnings("ignore::ilp.IlpWarning")


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    table, task = write(folder / "table.csv", [["x", "w", "y"], *noisy_rows(90)]), noisy_task(folder)

    def results(**workers):
        evaluations = [
            ilp.evaluate(table, "cn2,svm,bagging:c45", folds=4, members=2, programs=True, **workers),
            ilp.evaluate(task, "foil", bootstrap=2, programs=True, **workers),
        ]
        models = [
            ilp.learn(table, "c45", ensemble="bagging", members=5, **workers),
            ilp.learn(table, "c45,cn2", ensemble="stacking", **workers),
            ilp.learn(task, "foil", ensemble="bagging", members=3, **workers),
            ilp.learn(task, "progol", noise=2, samplesize=3, **workers),
        ]
        return [replace(score, seconds=0) for each in evaluations for score in each.scores], list(
            map(str, models)
        )

    return results


@pytest.fixture(scope="module")
def alone(results):
    return results(jobs=1)


def test_two_processes(results, alone):
    assert os.getpid() not in list(Workers(2).map(lambda _: os.getpid(), range(2)))
    assert results(jobs=2) == alone


def test_a_cluster_that_loses_a_worker(results, alone, tmp_path):
    distributed = pytest.importorskip("distributed")
    grave, address = tmp_path / "grave", {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}

    class Mortal(distributed.WorkerPlugin):
        """The first worker to finish a task dies before it can report that, with other tasks in hand."""

        def transition(self, key, start, finish, **_):
            if (start, finish) == ("executing", "memory"):
                try:
                    grave.mkdir()
                except FileExistsError:
                    return
                (grave / str(os.getpid())).touch()
                os._exit(1)

    cluster = distributed.LocalCluster(n_workers=2, threads_per_worker=1, silence_logs=100, **address)
    with cluster, distributed.Client(cluster, set_as_default=False) as client:
        first = set(client.run(os.getpid).values())
        client.register_plugin(Mortal())
        assert results(scheduler=cluster.scheduler_address) == alone
        assert {int(each.name) for each in grave.iterdir()} == first - set(client.run(os.getpid).values())
        with pytest.raises(ilp.IlpError, match="beam must"):
            ilp.evaluate(ilp.example("weather"), "cn2", beam=0, scheduler=cluster.scheduler_address)


def test_progols_seeds_go_to_the_workers(tmp_path, monkeypatch):
    rounds, spread = [], Workers.map
    monkeypatch.setattr(
        Workers, "map", lambda _, f, seeds: rounds.append(len(seeds)) or spread(Workers(), f, seeds)
    )
    path = noisy_task(tmp_path)
    for nodes in (3, 100):
        options = {"noise": 3, "samplesize": 6, "nodes": nodes}
        assert ilp.learn(path, "progol", jobs=2, **options).text == ilp.learn(path, "progol", **options).text
    assert 6 in rounds and min(rounds) < 6


def test_a_scheduler_that_is_not_there(monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(import_module("ilp.learn.dask_backend"), "PATIENCE", 0.2)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # and it does not listen
        with pytest.raises(ilp.IlpError, match="cannot reach a Dask scheduler"):
            list(Workers(scheduler=f"tcp://127.0.0.1:{ours.getsockname()[1]}").map(abs, [1]))


def test_other_files_at_the_same_path_are_refused(tmp_path):
    files = Files.of([path := noisy_task(tmp_path)], None)
    path.write_text("pos(t(e1)).")
    with pytest.raises(ilp.IlpError, match="has changed"):
        files.read()
