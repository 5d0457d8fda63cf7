"""A real scheduler and real worker processes, on loopback."""

import gzip
import logging
import os
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from distributed import Client, LocalCluster

from cypher.errors import InputError, SetupError
from loaders.corpus import cluster, jobs


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    """Two workers that have no cache, and nobody to restart them."""
    cache = tmp_path_factory.mktemp("workers") / "cache"
    with LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0") as head:
        options = "--no-nanny --no-dashboard --nthreads 1 --host 127.0.0.1 --dashboard-address 127.0.0.1:0"
        command = [
            sys.executable,
            "-m",
            "distributed.cli.dask_worker",
            head.scheduler_address,
            *options.split(),
        ]
        workers = [subprocess.Popen(command, env=os.environ | {"KG_CACHE": str(cache)}) for _ in range(2)]
        try:
            head.wait_for_workers(2, timeout=120)
            yield head.scheduler_address
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()
    assert not cache.exists()


@pytest.fixture
def shards(write):
    for number in range(4):
        write(f"{number}.txt", f"Shard {number} has a red apple. The geese are noisy.\n" * 50)
    return write("grams.gz", gzip.compress(b"red apple\t1000\n")).parent


def test_a_cluster_counts_as_one_machine_does(address, shards, scanned, tmp_path, caplog):
    caplog.set_level(logging.INFO, "loaders")
    kept = tmp_path / "kept"
    found = scanned(shards, scheduler=address, checkpoints=kept)
    assert found["count"].sum() == 1400
    assert found.equals(scanned(shards))
    caplog.clear()
    assert found.equals(scanned(shards, scheduler=address, checkpoints=kept))
    assert found.equals(scanned(shards, checkpoints=kept))
    assert "Scann" not in caplog.text


def test_groups_are_the_same_on_a_cluster(address, shards, write, scanned):
    write("reviews.csv", "shop,text\nnorth,A red apple.\nsouth,A red apple.\n")
    for group_by, groups in (("shop", 2), ("file", 6)):
        found = scanned(shards, scheduler=address, group_by=group_by)
        assert len(found.filter(noun="apple")["groups"].item()) == groups
        assert found.equals(scanned(shards, group_by=group_by))


def test_a_failed_shard_is_retried_then_named(address, shards, write, scanned, caplog, monkeypatch):
    monkeypatch.setattr(jobs, "PAUSE", 0)
    write("short.gz", gzip.compress(b"A red apple.")[:-9])
    with pytest.raises(InputError, match=r"short\.gz, line 1"):
        scanned(shards, scheduler=address)
    assert caplog.text.count("Trying again") == 2


def test_workers_of_another_release_are_refused(address, shards, scanned, monkeypatch):
    monkeypatch.setattr(cluster, "code_fingerprint", lambda _: "another")
    with pytest.raises(SetupError, match="another release"):
        scanned(shards, scheduler=address)


def test_no_scheduler(shards, scanned, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as silent, pytest.raises(InputError, match="No Dask scheduler answers"):
        silent.bind(("127.0.0.1", 0))
        scanned(shards, scheduler=f"tcp://127.0.0.1:{silent.getsockname()[1]}")


def test_a_worker_killed_midway(address, shards, pairs, tmp_path):
    """One shard is a pipe, which keeps a worker in the middle of it until it is killed."""
    os.mkfifo(pipe := tmp_path / "pipe")
    with Client(address, set_as_default=False) as client, ThreadPoolExecutor() as pool:
        pids = client.run(os.getpid)
        found = pool.submit(pairs, pipe, shards, scheduler=address)
        with pipe.open("w") as first:
            pipe.unlink()
            pipe.write_text("A blue box.")
            first.write("A green frog. " * 20_000)  # more than a pipe holds, so the worker is reading
            first.flush()
            while len(busy := client.call_stack()) > 1:  # until the other worker has finished its shards
                time.sleep(0.05)
            (reader,) = busy
            os.kill(pids[reader], signal.SIGKILL)
            assert found.result(120) == {"apple red": 1200, "goose noisy": 200, "box blue": 1}
