"""Every other path, as a user runs it, and how grading grows with the class.

python -m benchmarks.paths [--students 100 1000]
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measuring import Cost, run_grader
from benchmarks.throughput import distinct_attempts, save, save_class
from grader.assignment import load_assignment
from grader.samples.classes import SampleClass

_TRAINING = "model = torch.nn.Linear(9, 9)\nfor step in range(10**9):\n    model(torch.ones(9))"
Rows = Iterator[tuple[str, Cost]]


def _bare_python() -> Cost:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-c", ""], check=True)
    return Cost(time.perf_counter() - start)


def _commands(sample: SampleClass, folder: Path) -> Rows:
    name, handout = sample.assignment.name, folder / "handout"
    yield "python -c ''", min((_bare_python() for _ in range(5)), key=lambda cost: cost.seconds)
    yield "--help", min((run_grader("--help") for _ in range(5)), key=lambda cost: cost.seconds)
    yield "release", run_grader("release", name, "--out", handout)
    sample.save_scripts(handout, sample.solved())
    yield "check, cold", run_grader("check", cwd=handout)
    yield "check, cold, a numpy exercise", run_grader("check", "reinforce", cwd=handout)
    yield "audit, one seed", run_grader("audit", name, "--seeds", 1)
    yield "simulate, both assignments", run_grader("simulate", "--out", folder / "simulation")


def _notebooks(sample: SampleClass, folder: Path) -> Rows:
    for label, cells, output in ("clean", [], 0), ("training, 5 MB", [_TRAINING], 5 << 20):
        for number, answers in enumerate(distinct_attempts(sample, 50)):
            sample.save_notebook(path := folder / label / f"s{number}.ipynb", answers, *cells)
            notebook = json.loads(path.read_bytes())
            printed = {"output_type": "stream", "name": "stdout", "text": "." * output}
            notebook["cells"][-1]["outputs"] = [printed]
            path.write_text(json.dumps(notebook))
        grade = "grade", sample.assignment.name, folder / label, "--out", folder / f"{label} out"
        yield f"grade 50 notebooks, {label}", run_grader(*grade)


def _class(sample: SampleClass, folder: Path, students: int) -> Rows:
    save_class(sample, folder / "class", students)

    def grade(memory: bool = False) -> Cost:
        download = shutil.make_archive(str(folder / "download"), "zip", folder / "class")
        arguments = sample.assignment.name, download, "--out", folder / "out", "-j", 2
        return run_grader("grade", *arguments, memory=memory)

    yield f"grade a zip of {students}", grade(memory=True)
    save(sample, folder / "class", 0, sample.solved())
    yield f"regrade 1 of {students}", grade()
    export = "export", folder / "out", "--to", "xlsx", "--automatic-only"
    yield f"export {students} to xlsx", run_grader(*export)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, nargs="*", default=[100, 1000])
    parser.add_argument("--classes-only", action="store_true")
    options = parser.parse_args()
    sample = SampleClass(load_assignment("gradients"), seed=1, unusual=0.2)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        parts = (
            [] if options.classes_only else [_commands(sample, folder), _notebooks(sample, folder)]
        )
        for rows in (*parts, *(_class(sample, folder / f"{n}", n) for n in options.students)):
            for label, cost in rows:
                memory = f"{cost.peak_mb:8.0f} MB" if cost.peak_mb else ""
                print(f"{label:38}{cost.seconds:9.2f} s{memory}", flush=True)


if __name__ == "__main__":
    main()
