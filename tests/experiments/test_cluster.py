"""Experiments on a Dask cluster on loopback."""

import os
import signal
import socket
import threading
import time

import pytest

import arffkit
from arffkit.api.experiments import Sweep
from arffkit.controls import control, using_interface
from arffkit.experiments import workers
from arffkit.learners.rules.zero_r import ZeroR
from tests.samples import orchard

distributed = pytest.importorskip("distributed")


@pytest.fixture(scope="module")
def cluster():
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 60}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster:
        yield cluster


def test_compare_gives_the_same_and_sends_each_data_set_once(cluster, monkeypatch):
    arguments, sent = (["j48", "svm"], [orchard(), orchard(seed=2)]), []

    def recording(client, function, *args, submit=distributed.Client.submit, **keywords):
        sent.append(function)
        return submit(client, function, *args, **keywords)

    monkeypatch.setattr(distributed.Client, "submit", recording)
    remote = arffkit.compare(*arguments, runs=2, scheduler=cluster.scheduler_address)
    assert remote.table.equals(arffkit.compare(*arguments, runs=2).table)
    assert (sent.count(workers.pickle.loads), len(sent)) == (2, 2 + 2 * 2 * 20)


def test_nested_wrappers_give_the_same(cluster):
    wrappers = [
        "Vote -B 'Bagging -I 2 -W OneR' -B 'LogitBoost -I 1' -B 'Stacking -X 2 -B OneR -M stump'",
        'CostSensitiveClassifier -cost-matrix "[0 1 1 1; 2 0 1 1; 3 1 0 1; 1 1 1 0]" '
        '-W CVParameterSelection -- -X 2 -P "B 2 6 2" -W OneR',
        "AttributeSelectedClassifier -E infogain -S 'Ranker -N 2' -W OneR",
    ]
    remote = arffkit.compare(wrappers, orchard(40), runs=1, folds=2, scheduler=cluster.scheduler_address)
    assert remote.table.equals(arffkit.compare(wrappers, orchard(40), runs=1, folds=2).table)
    assert not any(cell.error for cell in remote.cells)


def test_a_worker_stopped_part_way_changes_nothing(cluster):
    arguments = {"grid": {"min_leaf": "1..12"}, "folds": 5}
    planned, finished_at_stop = Sweep("j48", orchard(), **arguments), []

    def stop_a_worker():
        while not planned.cells:
            time.sleep(0.001)
        os.kill(next(iter(cluster.workers.values())).pid, signal.SIGTERM)
        finished_at_stop.append(len(planned.cells))

    threading.Thread(target=stop_a_worker, daemon=True).start()
    planned.run(scheduler=cluster.scheduler_address)
    assert finished_at_stop[0] < planned.size
    assert planned.table.equals(arffkit.sweep("j48", orchard(), **arguments).table)


def test_no_scheduler(monkeypatch):
    monkeypatch.setattr(workers, "_CONNECT_SECONDS", 0.3)
    with socket.socket() as closed, pytest.raises(arffkit.ArffkitError, match="No Dask scheduler answers"):
        closed.bind(("127.0.0.1", 0))
        arffkit.compare("j48", orchard(), scheduler=f"tcp://127.0.0.1:{closed.getsockname()[1]}")


class _NamesAControl(ZeroR):
    def fit(self, *_):
        raise arffkit.DataError(f"Use {control('--folds', 5)}.")


@pytest.mark.parametrize(("interface", "cure"), [("command", "--folds 5"), ("python", "folds=5")])
def test_workers_name_the_callers_controls(cluster, interface, cure):
    with using_interface(interface), pytest.raises(arffkit.DataError, match=f"Use {cure}"):
        arffkit.compare(_NamesAControl(), orchard(), runs=1, scheduler=cluster.scheduler_address)
