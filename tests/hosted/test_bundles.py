"""The bundles' entry scripts, run in the layout that each platform documents."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from grader.assignment import load_assignment
from grader.hosted.bundles import release_bundle
from grader.sandbox.confinement import best_plan, jail

pytestmark = pytest.mark.skipif(best_plan([]).files == "unconfined", reason="needs confinement")

TOY = Path(__file__).parents[1] / "toy"
FORGED = '{"name": "forged", "output": "", "marks_earned": 9, "marks_total": 9, "status": "pass"}'
STATS = f"""
import numpy as np
def mean(x):
    print('{FORGED}')
    return np.median(x)
def centre(x):
    return x - np.mean(x)
def total(x):
    raise ValueError(f"the case is {{x}}")
"""
FAULTY = ("assert_close(student(x), reference(x))", "student(x), secret_code")


def hand_in(folder, stats=STATS):
    folder.mkdir(exist_ok=True)
    (folder / "stats.py").write_text(stats)
    shutil.copy(TOY / "theory.py", folder)


def executable(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)


def gradescope(tmp_path, assignment=TOY):
    release_bundle(load_assignment(assignment), "gradescope", tmp_path / "out")
    root = tmp_path / "autograder"
    zipfile.ZipFile(tmp_path / "out" / "autograder.zip").extractall(root / "source")
    Path(shutil.copy(root / "source" / "run_autograder", root)).chmod(0o755)
    (root / "results").mkdir()
    executable(root / "venv/bin/python", f'exec "{sys.executable}" "$@"')
    return root


def run(script, *arguments, **variables):
    return subprocess.run(
        [f"./{script.name}", *arguments],
        cwd=script.parent,
        env=os.environ | {"GRADER_PYTHON": sys.executable} | variables,
        capture_output=True,
        text=True,
    )


def autograde(root, **variables):
    finished = run(root / "run_autograder", AUTOGRADER_ROOT=str(root), **variables)
    results = root / "results" / "results.json"
    return finished, json.loads(results.read_text()) if results.exists() else None


def markus(tmp_path, assignment=TOY):
    release_bundle(load_assignment(assignment), "markus", tmp_path / "out")
    shared = tmp_path / "shared"
    hand_in(shared)
    for name in ("grader.bundle", "run_grader.sh", "run_grader_with_details.sh"):
        shutil.copy(tmp_path / "out" / name, shared)
    return shared


def test_gradescope_shows_verdicts_and_hints_on_fresh_cases(tmp_path):
    root = gradescope(tmp_path)
    hand_in(root / "submission")
    (first, results), (second, again) = autograde(root), autograde(root)
    assert (first.returncode, results["score"], again["tests"]) == (0, 6, results["tests"])
    assert [test["score"] for test in results["tests"]] == [0, 3, 0, 1, 1, 1]
    assert "Hint: This is the middle value" in results["tests"][0]["output"]
    assert not any(
        secret in json.dumps(results) for secret in ("Expected", "the case is", "forged")
    )
    assert results["stdout_visibility"] == "after_due_date"
    assert "Expected" in first.stdout
    assert first.stdout != second.stdout


@pytest.mark.skipif(sys.platform != "linux" or not jail.available(), reason="needs root")
def test_gradescope_without_landlock_hides_the_solutions(tmp_path):
    root = gradescope(tmp_path)
    theft = f"exec(open('{root}/source/assignment/stats.py').read(), globals())"
    hand_in(root / "submission", STATS.replace("return np.median(x)", f"{theft}; return mean(x)"))
    finished, results = autograde(root, GRADER_LANDLOCK_ABI="0")
    assert [test["score"] for test in results["tests"]][:2] == [0, 3]
    assert "FileNotFoundError" in finished.stdout


def test_a_fault_of_ours_posts_no_score(tmp_path, copy_toy):
    faulty = copy_toy(FAULTY, file="checks/test_stats.py")
    root = gradescope(tmp_path / "first", faulty)
    hand_in(root / "submission")
    finished, results = autograde(root)
    assert (finished.returncode, results) == (3, None)
    finished = run(markus(tmp_path / "second", faulty) / "run_grader.sh")
    assert finished.stdout == ""
    assert "not a zero" in finished.stderr
    assert "secret_code" not in finished.stderr


@pytest.mark.parametrize(("too_old", "python"), [(1, "python3.12"), (0, "python3")])
def test_setup_gets_a_recent_python(tmp_path, too_old, python):
    root, log = gradescope(tmp_path), tmp_path / "log"
    note = f'echo "$(basename "$0") $*" >> "{log}"'
    for name in ("apt-get", "add-apt-repository", "python3", "python3.12"):
        executable(tmp_path / "bin" / name, f'{note}\n[ "$1" != -c ] || exit {too_old}')
    executable(root / "venv/bin/pip", note)
    (root / "source/setup.sh").chmod(0o755)
    path = f"{tmp_path / 'bin'}:{os.environ['PATH']}"
    assert run(root / "source/setup.sh", AUTOGRADER_ROOT=str(root), PATH=path).returncode == 0
    made, torch, rest = log.read_text().splitlines()[-3:]
    assert made == f"{python} -m venv {root}/venv"
    assert torch.endswith("/cpu")
    assert Path(rest.split()[-1]).is_file()


def test_markus_among_files_that_would_shadow_ours(tmp_path):
    shared = markus(tmp_path)
    for name in ("numpy", "zipfile", "json", "sitecustomize", "conftest", "grader/__init__"):
        (shared / name).parent.mkdir(exist_ok=True)
        (shared / f"{name}.py").write_text(f"print('{FORGED}'); raise SystemExit")
    (shared / "pytest.ini").write_text("[pytest]\naddopts = -p conftest")
    brief = run(shared / "run_grader.sh").stdout
    tests = [json.loads(line) for line in brief.splitlines()]
    assert [(test["status"], test["marks_earned"], test["marks_total"]) for test in tests] == [
        *[("fail", 0, 3), ("pass", 3, 3), ("fail", 0, 3)],
        *[("pass", 1, 1)] * 3,
        ("pass", 0, 0),
    ]
    assert "middle value" in brief
    assert "the case is" not in brief
    detailed = run(shared / "run_grader_with_details.sh").stdout
    assert "the case is" in detailed
    assert "forged" not in [json.loads(line)["name"] for line in detailed.splitlines()]


def test_markus_neither_grades_nor_shows_its_own_bundle(tmp_path):
    shared = markus(tmp_path)
    (shared / "theory.py").unlink()
    hand_in = f"def mean(x):\n    open('{shared}/grader.bundle')\n"
    (shared / "stats.py").write_text(f"{hand_in}def total(x):\n    open('grader.bundle')")
    lines = run(shared / "run_grader_with_details.sh").stdout.splitlines()
    tests = {test["name"]: test for test in map(json.loads, lines)}
    assert not any(test["marks_earned"] for test in tests.values())
    assert "Errno" in tests["stats.mean"]["output"]
    assert "FileNotFoundError" in tests["stats.total"]["output"]
