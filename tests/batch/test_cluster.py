"""A real Dask scheduler and two worker processes, on loopback."""

import os
import signal
import subprocess
import time

import pytest
from distributed import Client, LocalCluster
from toy_bench import GRADER, TOY, run_grader, stats

from grader.assignment import load_assignment
from grader.results.store import Store
from grader.samples.classes import SampleClass


@pytest.fixture
def cluster(tmp_path):
    with LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        local_directory=str(tmp_path / "dask"),
    ) as running:
        yield running


def test_marks_equal_a_local_run_though_a_worker_is_killed(tmp_path, cluster):
    sample, work = SampleClass(load_assignment(TOY)), tmp_path / "class"
    for number in range(40):
        answers = sample.attempt(wrong=0.3)
        answers["centre"] += "\nimport time\ncentre.pause = time.sleep(0.1)"
        sample.save_scripts(work / f"s{number:02}", answers)
    scheduler = ("127.0.0.1", cluster.scheduler.port)
    (work / "caller.py").write_text(stats(f"import socket\nsocket.create_connection({scheduler})"))
    run_grader("grade", TOY, work, "--seed", 3, "--out", tmp_path / "local")

    command = [*GRADER, "grade", TOY, work, "--seed", "3", "--out", tmp_path / "remote"]
    grader = subprocess.Popen([*command, "--scheduler", cluster.scheduler_address])
    with Client(cluster) as client:
        victim, _ = client.run(os.getpid).values()
    while grader.poll() is None and len(list(tmp_path.glob("remote/students/*"))) < 6:
        time.sleep(0.02)
    assert grader.poll() is None
    os.kill(victim, signal.SIGKILL)
    assert grader.wait() == 0

    remote = Store(tmp_path / "remote")
    assert list(remote.results()) == list(Store(tmp_path / "local").results())
    assert remote.result("caller").questions[1].message.startswith("PermissionError")
