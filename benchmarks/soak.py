"""Kills the grader at random moments, and compares the resumed marks with a clean run's.

python -m benchmarks.soak [--students 2000] [--kills 20]
"""

import argparse
import contextlib
import os
import random
import signal
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import psutil

from grader.assignment import Assignment, load_assignment
from grader.results.store import Store
from grader.samples.classes import SampleClass

MISBEHAVIOUR = (
    "while True: pass",
    "import os; os.abort()",
    "import sys; sys.exit()",
    "return input()",
    "return (",
    "return bytearray(1 << 40)",
    "import os; os.fork()",
    "import os; os.closerange(0, 64)",
    "for n in range(1000): open(str(n), 'wb').write(bytes(1 << 20))",
    "import os; [os.write(fd, b'junk' * 99) for fd in range(3, 64) if os.path.exists(fd)]",
)


@dataclass
class Outcome:
    differing: list[str]  # students whose marks are not those of the clean run
    kills: int
    leaked_processes: int
    leaked_files: list[str]
    most_descriptors: int  # in any one process, at the end of a stretch


def soak(assignment: Assignment, students: int, kills: int, folder: Path) -> Outcome:
    rng = random.Random(0)
    _write_class(assignment, students, folder / "class")
    (scratch := folder / "tmp").mkdir()
    grade = [sys.executable, "-m", "grader", "grade", str(assignment.folder), str(folder / "class")]

    def start(out: str) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            [*grade, "--seed", "7", "-j", "2", "--out", str(folder / out)],
            env=os.environ | {"TMPDIR": str(scratch)},
            stdout=subprocess.DEVNULL,
            start_new_session=True,
        )

    start("clean").wait()
    outcome = Outcome([], 0, 0, [], 0)
    for number, done in enumerate(sorted(rng.sample(range(students * 9 // 10), kills))):
        grader = start("killed")
        while grader.poll() is None and len(_finished(folder / "killed")) <= done:
            time.sleep(0.02)
        time.sleep(rng.uniform(0, 0.05))
        _kill(grader, number, outcome)
        outcome.leaked_processes += _survivors(scratch)
    start("killed").wait()
    clean, killed = (_marks(folder / out) for out in ("clean", "killed"))
    assert len(clean) == students
    outcome.differing = sorted(name for name in clean if clean[name] != killed.get(name))
    outcome.leaked_processes += _survivors(scratch)
    outcome.leaked_files = [str(path) for path in (*scratch.iterdir(), *folder.rglob("*.partial"))]
    return outcome


def _write_class(assignment: Assignment, students: int, folder: Path) -> None:
    sample = SampleClass(assignment)
    functions = [question.name for question in assignment.questions if question.kind == "function"]
    for number in range(students):
        answers = sample.attempt(wrong=0.15)
        if number % 10 == 0:
            name, body = sample.random.choice(functions), MISBEHAVIOUR[number // 10 % 10]
            answers[name] = f"def {name}(*arguments):\n    {body}"
        sample.save_scripts(folder / f"s{number:05}", answers)


def _kill(grader: subprocess.Popen[bytes], number: int, outcome: Outcome) -> None:
    """In turn: kill -9 of the grader, kill -9 of its process group, and Ctrl-C."""
    if grader.poll() is not None:
        return
    with contextlib.suppress(psutil.Error):
        main = psutil.Process(grader.pid)
        for process in (main, *main.children(recursive=True)):
            outcome.most_descriptors = max(outcome.most_descriptors, process.num_fds())
    target = grader.pid if number % 3 == 0 else -grader.pid
    os.kill(target, signal.SIGINT if number % 3 == 2 else signal.SIGKILL)
    outcome.kills += grader.wait() != 0


def _survivors(scratch: Path) -> int:
    """Processes of this soak that are still there once they have had time to clean up."""
    ours = [
        process
        for process in psutil.process_iter(["environ"])
        if (process.info["environ"] or {}).get("TMPDIR") == str(scratch)
    ]
    _, alive = psutil.wait_procs(ours, timeout=20)
    return sum(process.status() != psutil.STATUS_ZOMBIE for process in alive)


def _finished(out: Path) -> list[Path]:
    return list(out.glob("students/*"))


def _marks(out: Path) -> dict[str, object]:
    return {
        result.student: [(each.status, each.score, each.mistake) for each in result.questions]
        for result in Store(out).results()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--assignment", default="gradients")
    parser.add_argument("--students", type=int, default=2000)
    parser.add_argument("--kills", type=int, default=20)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        assignment = load_assignment(options.assignment)
        outcome = soak(assignment, options.students, options.kills, Path(folder))
    print(outcome)
    sys.exit(bool(outcome.differing or outcome.leaked_processes or outcome.leaked_files))


if __name__ == "__main__":
    main()
