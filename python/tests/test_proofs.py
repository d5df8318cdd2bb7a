import os
import signal
import threading
import time

import noughts
import pytest
from dask.distributed import Client
from noughts import _cluster


def test_a_proof_is_written_and_verified(tmp_path):
    path = tmp_path / "proof"
    solution = noughts.solve("5x6k4 c3", proof=path)
    verdict = noughts.verify(path)
    assert (verdict.k, verdict.to_move, verdict.result) == (4, "o", solution.result)
    assert verdict and verdict.board == noughts.Position("5x6k4 c3").board
    assert solution.line[0] == solution.best
    path.write_text(path.read_text().replace("x_wins", "draw"))
    verdict = noughts.verify(str(path))
    assert not verdict and "has not shown that O holds" in verdict.reason


def test_an_unfinished_solve_says_what_it_knows(tmp_path):
    solution = noughts.solve("9x9k5", nodes=100, proof=tmp_path / "proof")
    assert (solution.result, solution.cannot_win, solution.line) == ("unknown", ("o",), ())
    with pytest.raises(FileNotFoundError):
        noughts.verify(tmp_path / "proof")


def test_another_file_is_left_alone(tmp_path):
    path = tmp_path / "thesis"
    path.write_text("mine")
    with pytest.raises(OSError, match="left alone"):
        noughts.solve("3x3k3", proof=path)
    assert path.read_text() == "mine"


@pytest.fixture(scope="module")
def client():
    with Client(n_workers=2, threads_per_worker=1, dashboard_address=None) as client:
        yield client


def test_a_cluster_joins_its_proofs_though_a_worker_dies(client, tmp_path, monkeypatch):
    monkeypatch.setattr(_cluster, "JOB_SECONDS", 0.2)
    victim = next(iter(client.run(os.getpid).values()))

    def kill_once_busy():
        while not any(client.processing().values()):
            time.sleep(0.01)
        os.kill(victim, getattr(signal, "SIGKILL", signal.SIGTERM))

    killer = threading.Thread(target=kill_once_busy, daemon=True)
    killer.start()
    solution = noughts.solve("4x8k4", client=client, proof=tmp_path / "proof", timeout=None)
    killer.join()
    verdict = noughts.verify(tmp_path / "proof")
    assert (solution.result, verdict.result, verdict.valid) == ("draw", "draw", True)
    assert victim not in client.run(os.getpid).values()


def test_a_cluster_finds_wins_and_keeps_to_its_limits(client, monkeypatch):
    monkeypatch.setattr(_cluster, "JOB_SECONDS", 0.2)
    assert noughts.solve("5x6k4", client=client).result == "x_wins"
    assert noughts.solve("XXX/OO./...", client=client).result == "x_wins"
    unfinished = noughts.solve("9x9k5", client=client, timeout=0.5)
    assert (unfinished.result, unfinished.cannot_win) == ("unknown", ("o",))
    assert 500 < noughts.solve("9x9k5", client=client, nodes=1000).nodes <= 1000


def test_a_solve_moves_between_one_machine_and_a_cluster(client, tmp_path, monkeypatch):
    monkeypatch.setattr(_cluster, "JOB_SECONDS", 1.0)
    files = {"checkpoint": tmp_path / "saved", "proof": tmp_path / "proof"}
    nodes = 0
    for where in None, client, None, client:
        stopped = noughts.solve("4x8k4", nodes=10_000, client=where, **files)
        assert stopped.result == "unknown" and stopped.nodes > nodes
        nodes = stopped.nodes
    assert noughts.solve("4x8k4", **files).result == "draw" and noughts.verify(files["proof"])
    with pytest.raises(OSError, match="another position"):
        noughts.solve("3x3k3", **files)


def test_a_job_that_dask_gives_up_on_is_sent_again(client, monkeypatch):
    def fail(*_):
        raise ChildProcessError("it killed its workers")

    submit, doomed = client.submit, iter([fail, fail])
    monkeypatch.setattr(client, "submit", lambda it, *a, **k: submit(next(doomed, it), *a, **k))
    assert noughts.solve("5x6k4", client=client).result == "x_wins"
    doomed = iter([fail] * (_cluster.RETRIES + 1))
    with pytest.raises(ChildProcessError):
        noughts.solve("5x6k4", client=client)


@pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="no way to freeze a process")
def test_a_frozen_worker_does_not_defeat_the_timeout(client):
    victim = next(iter(client.run(os.getpid).values()))
    os.kill(victim, signal.SIGSTOP)
    try:
        assert noughts.solve("9x9k5", client=client, timeout=0.3).result == "unknown"
    finally:
        os.kill(victim, signal.SIGCONT)
