"""A class on two Dask workers against a local run, and the work that more workers cannot share.

python -m benchmarks.cluster [--students 1000]
"""

import argparse
import os
import tempfile
import time
from pathlib import Path

from distributed import LocalCluster

from benchmarks.measuring import run_grader
from benchmarks.throughput import save_class
from grader.assignment import load_assignment
from grader.results.store import Store
from grader.samples.classes import SampleClass


def _compare(folder: Path, students: int) -> dict[str, float]:
    grade = "grade", "gradients", folder / "class", "--seed", 1, "--out"
    local = run_grader(*grade, folder / "local", "-j", 2)
    with LocalCluster(  # type: ignore[no-untyped-call]
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        children, own = sum(os.times()[2:4]), time.process_time()
        remote = run_grader(*grade, folder / "remote", "--scheduler", cluster.scheduler_address)
        children, own = sum(os.times()[2:4]) - children, time.process_time() - own
    assert list(Store(folder / "remote").results()) == list(Store(folder / "local").results())
    return {
        "local, seconds": local.seconds,
        "two Dask workers, seconds": remote.seconds,
        "`grader grade` itself, CPU ms per student": 1000 * children / students,
        "the scheduler, CPU ms per student": 1000 * own / students,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=1000)
    students = parser.parse_args().students
    sample = SampleClass(load_assignment("gradients"), seed=2)
    with tempfile.TemporaryDirectory() as folder:
        save_class(sample, Path(folder, "class"), students)
        for label, figure in _compare(Path(folder), students).items():
            print(f"{label:44}{figure:8.1f}")


if __name__ == "__main__":
    main()
