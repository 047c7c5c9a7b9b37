"""Us against plain pytest, nbgrader, otter-grader and the floor: same checks, same cores, one run.

python -m benchmarks.throughput [ASSIGNMENT] [--students 1000] [--peers VENV]
"""

import argparse
import contextlib
import os
import re
import tempfile
import time
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.measuring import run_grader
from benchmarks.rivals import Rivals, Timing
from grader.assignment import Assignment, load_assignment
from grader.commands.options import cores
from grader.results.store import Store
from grader.samples.classes import Answers, SampleClass
from grader.threads import ONE_CPU_THREAD

WRONG = 0.15
_UNSHARED = 200


def distinct_attempts(sample: SampleClass, count: int) -> Iterator[Answers]:
    seen: set[int] = set()
    while len(seen) < count:
        answers = sample.attempt(WRONG)
        if (fingerprint := hash(tuple(answers.values()))) not in seen:
            seen.add(fingerprint)
            yield answers


def save(sample: SampleClass, folder: Path, number: int, answers: Answers) -> Path:
    """Every fourth student hands in a notebook."""
    path = folder / f"s{number:05}{'.ipynb' * (number % 4 == 3)}"
    (sample.save_notebook if path.suffix else sample.save_scripts)(path, answers)
    return path


def save_class(sample: SampleClass, folder: Path, students: int) -> None:
    for number, answers in enumerate(distinct_attempts(sample, students)):
        save(sample, folder, number, answers)


def _with_own_output(answers: Answers, number: int) -> Answers:
    """Each function prints the student's number, so that no two can share a verdict."""
    printing = rf"\g<0>\n    print({number})"
    definition = r"(?m)^def [^_].*:$"
    return {name: re.sub(definition, printing, code) for name, code in answers.items()}


def _ours(assignment: Assignment, folder: Path, jobs: int) -> Timing:
    out = folder.with_name(f"{folder.name}-results")
    cost = run_grader("grade", assignment.folder, folder, "--out", out, "-j", jobs, "--seed", 1)
    results = list(Store(out).results())
    assert all("seccomp" in result.protections for result in results)
    statuses = [verdict.status for result in results for verdict in result.questions]
    failed = len(statuses) - statuses.count("passed") - statuses.count("needs_marking")
    return Timing(len(results), cost.seconds, failed)


def _floor(assignment: Assignment, submissions: Sequence[Path], jobs: int) -> Timing:
    """The students' calls alone, in this process, as if they spread perfectly over the cores."""
    from benchmarks.in_process import run_work
    from grader.batch.judges import judge_for
    from grader.sandbox import wire

    functions = [question for question in assignment.questions if question.kind == "function"]
    errands = [judge_for(assignment, 1).rehearse(question)[1] for question in functions]
    seconds = 0.0
    for names in map(run_work, submissions):
        calls = [
            (names[e.name], probe, wire.decode(case)) for e in errands for probe, case in e.order
        ]
        start = time.perf_counter()
        for function, probe, arguments in calls:
            with contextlib.suppress(Exception):
                probe(function, *arguments) if probe else function(*arguments)
        seconds += time.perf_counter() - start
    return Timing(len(submissions), seconds / jobs)


def _measure(options: argparse.Namespace, folder: Path) -> Iterator[tuple[str, Timing]]:
    assignment = load_assignment(options.assignment)
    sample, submissions, notebooks = SampleClass(assignment, options.seed, options.unusual), [], []
    for number, answers in enumerate(distinct_attempts(sample, options.students)):
        submissions.append(save(sample, folder / "class", number, answers))
        if number < _UNSHARED:
            save(sample, folder / "unshared", number, _with_own_output(answers, number))
        if number < options.peer_sample:
            notebooks.append(folder / f"notebooks/s{number:05}.ipynb")
            sample.save_notebook(notebooks[-1], answers)
    rivals = Rivals(assignment, folder, options.jobs, Path(options.peers or "", "bin").absolute())
    rivals.pytest(submissions[:1])  # so that nobody pays for a cold disk cache
    yield "plain pytest", rivals.pytest(submissions[: options.sample])
    yield "grader", _ours(assignment, folder / "class", options.jobs)
    yield "grader, no verdict shared", _ours(assignment, folder / "unshared", options.jobs)
    if options.peers:
        yield "nbgrader", rivals.nbgrader(notebooks)
        yield "otter-grader", rivals.otter(notebooks)
    yield "floor", _floor(assignment, submissions[:100], options.jobs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assignment", nargs="?", default="gradients")
    parser.add_argument("--students", type=int, default=1000)
    parser.add_argument("--sample", type=int, default=40, help="students given to plain pytest")
    parser.add_argument("--peers", help="an environment with benchmarks/peers.txt installed")
    parser.add_argument("--peer-sample", type=int, default=8, help="students given to each peer")
    parser.add_argument("--jobs", type=int, default=cores())
    parser.add_argument("--seed", type=int, default=0, help="of the synthetic class")
    parser.add_argument("--unusual", type=float, default=0.7, help="share of alternatives")
    options = parser.parse_args()
    os.environ.update(
        ONE_CPU_THREAD, BENCHMARK_ASSIGNMENT=options.assignment, PYTHONWARNINGS="ignore"
    )
    warnings.simplefilter("ignore")
    print(f"{'':26}{'students':>9}{'seconds':>9}{'per second':>12}{'x pytest':>10}{'failed':>8}")
    baseline = None
    with tempfile.TemporaryDirectory() as folder:
        for name, timing in _measure(options, Path(folder)):
            baseline = baseline or timing.rate
            failed = "" if timing.failed is None else f"{timing.failed / timing.students:.1f}"
            print(
                f"{name:26}{timing.students:9}{timing.seconds:9.1f}{timing.rate:12.2f}"
                f"{timing.rate / baseline:10.1f}{failed:>8}",
                flush=True,
            )


if __name__ == "__main__":
    main()
