import os
import signal
import subprocess
import sys
import time

import psutil
from toy_bench import GRADER, TOY, stats

from benchmarks.soak import soak
from grader.assignment import load_assignment
from grader.results.store import Store


def test_killed_runs_resume_to_the_same_marks_and_leave_nothing_behind(tmp_path):
    outcome = soak(load_assignment(TOY), students=150, kills=3, folder=tmp_path)
    assert outcome.kills >= 2
    assert (outcome.differing, outcome.leaked_processes, outcome.leaked_files) == ([], 0, [])
    assert outcome.most_descriptors < 32


def test_a_looping_worker_does_not_outlive_a_killed_grader_or_server(tmp_path, copy_toy):
    toy = copy_toy(("cpu_seconds = 1\nwall_seconds = 1.5", "cpu_seconds = 99\nwall_seconds = 99"))
    (tmp_path / "class").mkdir()
    (tmp_path / "class/s1.py").write_text(stats("open('looping', 'w')\nwhile True: pass"))
    for victim in ("grader", "server"):
        (scratch := tmp_path / victim).mkdir()
        command = [*GRADER, "grade", toy, tmp_path / "class", "--out", tmp_path / "out"]
        grader = psutil.Popen(command, env=os.environ | {"TMPDIR": str(scratch)})
        while not any(scratch.glob("*/scratch*/looping")):
            assert grader.poll() is None
            time.sleep(0.05)
        family = grader.children(recursive=True)
        worker = max(family, key=lambda process: len(process.parents()))
        (grader if victim == "grader" else worker.parent()).send_signal(signal.SIGKILL)
        _, alive = psutil.wait_procs([grader, *family], timeout=30)
        assert all(process.status() == psutil.STATUS_ZOMBIE for process in alive)
        assert Store(tmp_path / "out").result("s1") is None  # and no zero was recorded


def test_waiting_for_a_core_does_not_count_against_the_limit(tmp_path, copy_toy):
    """0.3 s of work, under a limit of 0.5 s, on a core that seven other programs want."""
    toy = copy_toy(("cpu_seconds = 1\nwall_seconds = 1.5", "cpu_seconds = 0.5\nwall_seconds = 0.5"))
    work = "import time\nwhile time.process_time() < 0.3: open('working', 'w')\nreturn x - x.mean()"
    (tmp_path / "class").mkdir()
    (tmp_path / "class/s1.py").write_text(stats(work))
    pinned = ["taskset", "-c", str(min(os.sched_getaffinity(0)))]
    command = [*pinned, *GRADER, "grade", toy, tmp_path / "class", "--out", tmp_path / "out"]
    grader = subprocess.Popen(command, env=os.environ | {"TMPDIR": str(tmp_path)})
    while grader.poll() is None and not any(tmp_path.glob("*/scratch*/working")):
        time.sleep(0.01)
    rivals = [subprocess.Popen([*pinned, sys.executable, "-Sc", "while 1: 0"]) for _ in range(7)]
    try:
        grader.wait()
    finally:
        for rival in rivals:
            rival.kill()
            rival.wait()
    assert Store(tmp_path / "out").result("s1").score == 9
