"""Whoever does the work, and whatever becomes of them, the result is the same."""

import contextlib
import multiprocessing
import os
import signal
import socket
from functools import partial

import pytest

from rulelang.studies import StudyError, cluster
from rulelang.workers import Processes
from tests.studies.samples import arm, command, results, study

pytestmark = pytest.mark.skipif(os.name != "posix", reason="kills its workers with a signal")
GAMES = 300_000


class Killer:
    """Hears of progress, and kills a worker once when some games are done and some are not."""

    def __init__(self, victim):
        self.victim = victim
        self.struck = False

    def __call__(self, stage, done, total):
        if 0 < done < total and stage == "Playing" and not self.struck:
            self.struck = True
            os.kill(self.victim(), signal.SIGKILL)


def test_a_killed_process_loses_nothing():
    others = set(multiprocessing.active_children())
    killer = Killer(lambda: (set(multiprocessing.active_children()) - others).pop().pid)
    with contextlib.closing(Processes(2)) as crew:
        data = study(arm(), games=GAMES, crew=crew, progress=killer)
    assert killer.struck
    assert results(data) == results(study(arm(), games=GAMES))
    assert set(multiprocessing.active_children()) == others


def test_a_job_that_kills_every_worker_is_given_up():
    with contextlib.closing(Processes(1)) as crew, pytest.raises(StudyError, match="keep dying"):
        crew.start(0, partial(os._exit, 1))
        while not crew.finished(1):
            pass


def test_a_dask_cluster_that_loses_a_worker_gives_the_result_of_one_process():
    """The rules are in no file, so the workers can have them only from the jobs."""
    distributed = pytest.importorskip("distributed")
    local = distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},
    )
    with local, contextlib.closing(cluster.Cluster(local.scheduler_address)) as crew:
        killer = Killer(lambda: next(iter(local.workers.values())).pid)
        data = study(arm(), games=GAMES, crew=crew, progress=killer)
    assert killer.struck
    assert results(data) == results(study(arm(), games=GAMES))


def test_a_cluster_that_does_not_answer_is_one_plain_line(toss, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(cluster, "_SECONDS_TO_CONNECT", 0.2)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        done = command("simulate", toss, "--cluster", f"127.0.0.1:{silent.getsockname()[1]}")
    assert (done.exit_code, "cannot be reached" in done.stderr) == (1, True)


def test_a_worker_of_another_version_refuses():
    with pytest.raises(StudyError, match="another version"):
        cluster._do(list, "some other edition")
