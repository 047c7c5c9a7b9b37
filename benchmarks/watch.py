"""Save-to-verdict under `grader check --watch`, against a cold `pytest` of the same exercise.

python -m benchmarks.watch [ASSIGNMENT] [--repeats N]
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from grader.assignment import load_assignment
from grader.handout.folder import Handout
from grader.handout.release import release_handout

TARGET = 0.1
_TYPING_SECONDS = 2  # between saves


def _start(handout: Handout, *arguments: str) -> subprocess.Popen[str]:
    return subprocess.Popen(
        [sys.executable, "-P", "-m", *arguments],
        cwd=handout.root,
        env=os.environ | {"PYTHONPATH": str(handout.support)},
        stdout=subprocess.PIPE,
        encoding="utf-8",
    )


def _cold_pytest(handout: Handout, exercise: str) -> float:
    start = time.perf_counter()
    with _start(handout, "pytest", "-q", "-k", f"[{exercise}.") as process:
        output, _ = process.communicate()
    if process.returncode:
        raise RuntimeError(output)
    return time.perf_counter() - start


def _verdict(watcher: subprocess.Popen[str]) -> str:
    assert watcher.stdout
    shown = ""
    for line in watcher.stdout:
        if line.startswith("Watching"):
            return shown
        shown += line
    raise RuntimeError(f"the watcher ended:\n{shown}")


def _save(watcher: subprocess.Popen[str], script: Path) -> float:
    time.sleep(_TYPING_SECONDS)
    text = script.read_text(encoding="utf-8")
    start = time.perf_counter()
    script.write_text(f"{text}# edited\n", encoding="utf-8")
    while "to fix" in (shown := _verdict(watcher)) or "not answered" in shown:
        pass  # it saw the file half written, and runs again
    return time.perf_counter() - start


def measure(handout: Handout, repeats: int) -> dict[str, tuple[float, float]]:
    """By exercise: the median seconds of a save and of a cold run, taken in turns."""
    medians = {}
    with _start(handout, "grader", "check", "--watch") as watcher:
        try:
            _verdict(watcher)
            for exercise in handout.assignment.exercises:
                script = handout.root / f"{exercise.name}.py"
                _cold_pytest(handout, exercise.name)  # so that no timed run writes bytecode
                pairs = [
                    (_save(watcher, script), _cold_pytest(handout, exercise.name))
                    for _ in range(repeats)
                ]
                saves, colds = zip(*pairs, strict=True)
                medians[exercise.name] = statistics.median(saves), statistics.median(colds)
        finally:
            watcher.terminate()  # a background job ignores SIGINT
    return medians


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assignment", nargs="?", default="gradients")
    parser.add_argument("--repeats", type=int, default=5)
    options = parser.parse_args()
    assignment = load_assignment(options.assignment)
    with tempfile.TemporaryDirectory() as folder:
        handout = Handout(Path(folder))
        release_handout(assignment, handout.root)
        for name in (f"{exercise.name}.py" for exercise in assignment.exercises):
            (handout.root / name).write_bytes((assignment.folder / name).read_bytes())
        medians = measure(handout, options.repeats)
    print("| Exercise | Save to verdict | Cold pytest | Ratio |\n|---|---|---|---|")
    for name, (save, cold) in medians.items():
        print(f"| {name} | {save * 1000:.0f} ms | {cold:.2f} s | {save / cold:.3f} |")
    if any(save / cold > TARGET for save, cold in medians.values()):
        sys.exit(f"A ratio is over the target of {TARGET}.")


if __name__ == "__main__":
    main()
