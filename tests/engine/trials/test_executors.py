"""Other processes, and a Dask cluster that is started here, on loopback and with no dashboard."""

import multiprocessing
import socket
import sys
from concurrent.futures import ProcessPoolExecutor

import psutil
import pytest
from distributed import Client, LocalCluster
from tables import as_csv, flowers

from backproplab.app.cli.main import main
from backproplab.engine import InputError, try_many
from backproplab.engine.trials import Cluster, Comparison, plan_trials

TABLE, VARY = flowers(), {"rate": [0.003, 0.03], "hidden": [2, 6]}


def local_cluster(workers):
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},  # Its health routes, not port 8787.
        silence_logs=50,
    )


def all_of(comparison):
    weights = [
        outcome.run.model.network.to_layers()
        for result in comparison.results
        for outcome in result.outcomes
    ]
    assert all(outcome.run.stage.table is TABLE for outcome in comparison.outcomes.values())
    return comparison.rows(), str(comparison), weights


@pytest.fixture(scope="module")
def here():
    return all_of(try_many(TABLE, vary=VARY, cycles=200))


@pytest.fixture(scope="module")
def client():
    with local_cluster(2) as cluster, Client(cluster, set_as_default=False) as client:
        yield client


def test_other_processes_give_the_same_results(here):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert all_of(try_many(TABLE, vary=VARY, cycles=200, executor=pool)) == here


def test_the_command_prints_the_same_on_a_cluster(client, tmp_path, capsys):
    words = ["try", str(as_csv(TABLE, tmp_path / "flowers.csv")), "--vary", "hidden=2;6"]
    words += ["--vary", "class-weights=none;daisy=2", "--cycles", "50"]
    assert main(words) == 0
    alone = capsys.readouterr()
    assert main([*words, "--cluster", client.scheduler.address]) == 0
    assert capsys.readouterr().out == alone.out
    assert (alone.out.count("\n"), alone.out.count("failed")) == (5, 2)
    assert any("try_elsewhere" in name for name in client.cluster.scheduler.task_prefixes)


def test_dasks_own_executor_will_do(client, here):
    assert all_of(try_many(TABLE, vary=VARY, cycles=200, executor=client.get_executor())) == here


def test_a_cancelled_run_frees_its_worker(client):
    def cancel_once_begun(_share):
        if all(client.processing().values()):
            raise KeyboardInterrupt

    endless = {"cycles": 10**12, "precision": 0, "stall_limit": 0, "patience": 0}
    with pytest.raises(KeyboardInterrupt):
        Comparison(plan_trials(TABLE, {}, fixed=endless)).run(Cluster(client), cancel_once_begun)
    for worker in client.nthreads():  # Each has only one thread.
        assert client.submit(abs, -1, workers=[worker], pure=False).result(60) == 1


def test_a_killed_worker_changes_no_result(client, here):
    comparison, killed = Comparison(plan_trials(TABLE, VARY, fixed={"cycles": 200})), []
    processes = {each.worker_address: each.pid for each in client.cluster.workers.values()}

    def kill_the_one_with_the_table(_share):
        holders = (at for at, keys in client.has_what().items() if "loads" in str(keys))
        if not killed and (busy := [at for at in holders if client.processing()[at]]):
            psutil.Process(processes[busy[0]]).kill()
            killed.append(busy[0])

    comparison.run(Cluster(client), kill_the_one_with_the_table)
    assert killed
    assert killed[0] not in client.nthreads()
    assert all_of(comparison) == here


def test_a_lost_scheduler_is_said():
    with local_cluster(0) as cluster, Cluster(cluster.scheduler_address, timeout=1) as executor:
        assert executor.worker_count == 0
        with pytest.raises(InputError, match="lost"):
            Comparison(plan_trials(TABLE, {})).run(executor, lambda _share: cluster.close())


def test_an_address_where_nothing_listens():
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match="No Dask scheduler answers"):
            Cluster(f"tcp://127.0.0.1:{silent.getsockname()[1]}", timeout=0.2)


def test_without_dask_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(InputError, match=r"backproplab\[cluster\]"):
        try_many(TABLE, cluster="no address")
