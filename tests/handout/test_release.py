import base64
import codecs
import gzip
import json
import shutil
import subprocess
import tomllib
import urllib.parse
import zipfile
import zlib

import msgspec
import numpy as np
import pytest
import yaml
from typer.testing import CliRunner

from grader.assignment import load_assignment
from grader.cli import app
from grader.errors import InputError
from grader.handout.leaks import require_no_leak
from grader.handout.recorder import record
from grader.handout.recording import RecordedKey, call_digest
from grader.handout.release import release_handout
from grader.judging.plugin import collect
from grader.sandbox import wire

SOLUTION = b"def anything(x):\n    return np.sum(x) / len(x)\n"
CHECKS = "checks/test_stats.py"
TOTAL = '@question("total")'


def test_the_handout_holds_only_what_is_public(released):
    files = {str(p.relative_to(released.root)) for p in released.root.rglob("*") if p.is_file()}
    assert {name for name in files if not name.startswith("_grader/grader/")} == {
        *("README.md", "stats.py", "theory.py", "toy.ipynb", "pytest.ini", "test_handout.py"),
        *(".gitignore", ".gitlab-ci.yml", ".github/workflows/check.yml"),
        *("_grader/pyproject.toml", "_grader/recording.zip", "_grader/assignment/assignment.toml"),
        *("_grader/assignment/checks/test_stats.py", "_grader/assignment/checks/test_theory.py"),
    }
    assert not any(question.rubric for question in released.assignment.questions)
    project = tomllib.loads((released.support / "pyproject.toml").read_text())["project"]
    assert not any(each.startswith(("flask", "nbformat")) for each in project["dependencies"])


@pytest.mark.parametrize("name", ["half_answer", "even_choice"])
def test_numbers_and_choices_are_not_recorded(released, name):
    key, (question,) = RecordedKey(released.recording), released.assignment.select(name)
    assert list(key.recorded(question).tape.values()) == [None]
    assert not key.mistakes(question)


@pytest.mark.parametrize(
    "content",
    [
        SOLUTION,
        SOLUTION.replace(b" / ", b"/").replace(b"\n", b"\r\n"),
        SOLUTION.decode().encode("utf-16"),
        b"x = '%s'" % base64.b64encode(SOLUTION),
        base64.encodebytes(SOLUTION * 2),
        base64.urlsafe_b64encode(zlib.compress(SOLUTION)),
        SOLUTION.hex().encode(),
        gzip.compress(SOLUTION),
        codecs.encode(SOLUTION.decode(), "rot13").encode(),
        urllib.parse.quote(SOLUTION).encode(),
        "".join(f"\\x{byte:02x}" for byte in SOLUTION).encode(),
        json.dumps({"source": SOLUTION.decode().splitlines(keepends=True)}).encode(),
        b"# return np.sum(x[1:])",
        b"Sums the deviations",
        b"The deviations add up to the total\n# less $n$ times the mean.",
        b"even_choice = 'AC'",
    ],
    ids=range(16),
)
def test_a_planted_secret_is_found(toy, desk, content):
    shutil.rmtree(desk.handout.support / "grader")  # only to save time
    require_no_leak(toy, desk.handout)
    (desk.root / "extra").write_bytes(content)
    with pytest.raises(InputError, match="extra in the handout would give away"):
        require_no_leak(toy, desk.handout)


def test_a_secret_in_an_archive_is_found(toy, desk):
    with zipfile.ZipFile(desk.root / "extra", "w", zipfile.ZIP_LZMA) as archive:
        archive.writestr("a", msgspec.msgpack.encode([SOLUTION]))
    with pytest.raises(InputError, match="the solution of mean"):
        require_no_leak(toy, desk.handout)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (TOTAL, f"def helper(x):\n    return x - mean(x)\n\n\n{TOTAL}", "the solution of centre"),
        (TOTAL, f"from ..stats import mean\n\n\n{TOTAL}", "import a solution"),
        ("rng.uniform(-5, 5, size)", "__import__('numpy').ones(size)", "same cases for every seed"),
        ("student(x), reference(x))", "student(x), reference(x) + 1)", "the solution fails"),
    ],
)
def test_a_refused_release_leaves_nothing(copy_toy, tmp_path, old, new, message):
    faulty = load_assignment(copy_toy((old, new), file=CHECKS))
    with pytest.raises(InputError, match=message):
        release_handout(faulty, tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_a_check_of_a_property_records_no_answer(copy_toy):
    property_only = ("assert_close(student(x), reference(x))", "assert student(x) is not None")
    solution, diagnoses = record(load_assignment(copy_toy(property_only, file=CHECKS)))["mean"]
    assert set(solution.tape.values()) == {None}
    assert not diagnoses.hints


def test_a_function_without_inputs_records_no_answer(copy_toy):
    folder = copy_toy(("def total(x):", "def total(x=(1, 2)):"), file="stats.py")
    checks = (folder / CHECKS).read_text().partition(TOTAL)[0]
    body = "def test_total(student, reference):\n    assert student() == reference()\n"
    (folder / CHECKS).write_text(f"{checks}{TOTAL}\n{body}")
    assert list(record(load_assignment(folder))["total"][0].tape.values()) == [None]


def test_an_endless_mistake_is_left_out(copy_toy):
    folder = copy_toy(("return np.median(x)", "while True: pass"), file="checks/mistakes/stats.py")
    settings = folder / "assignment.toml"
    settings.write_text(settings.read_text().replace("cpu_seconds = 1", "cpu_seconds = 0.2"))
    recording = record(load_assignment(folder))
    assert [len(recording[name][1].hints) for name in ("mean", "total")] == [0, 1]


def test_last_bits_do_not_change_a_call(toy):
    (check,) = collect(toy, toy.select("stats")).checks["mean"]

    def digest(x, y):
        return call_digest(check, wire.encode([np.array([x, y]), {"a": x}]))

    assert digest(0.3, 0.0) == digest(0.1 + 0.2, -1e-17) != digest(0.3001, 0.0)


def test_ci_files(released):
    job = yaml.safe_load((released.root / ".gitlab-ci.yml").read_text())["public-checks"]
    assert job["script"][-1].endswith(job["artifacts"]["reports"]["junit"])
    assert job["artifacts"]["when"] == "always"
    workflow = yaml.safe_load((released.root / ".github/workflows/check.yml").read_text())
    commands = [step["run"] for step in workflow["jobs"]["check"]["steps"] if "run" in step]
    assert "/cpu" in commands[0]
    assert commands[1:] == ["pip install ./_grader", "grader check"]


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not on PATH")
def test_actionlint_accepts_the_workflow(released):
    workflow = released.root / ".github/workflows/check.yml"
    run = subprocess.run(["actionlint", workflow], capture_output=True, text=True)
    assert (run.returncode, run.stdout) == (0, "")


def test_a_new_assignment_passes_the_audit_and_is_released(desk, tmp_path):
    mine, out = str(tmp_path / "mine"), tmp_path / "out"
    runner = CliRunner()
    assert runner.invoke(app, ["new", mine]).exit_code == 0
    assert isinstance(runner.invoke(app, ["new", mine]).exception, InputError)
    audit = desk.run("-m", "grader", "audit", mine, "--seeds=1", "-j1", PYTHONPATH="")
    assert audit.returncode == 0, audit.stdout
    assert runner.invoke(app, ["release", mine, "--out", str(out)]).exit_code == 0
    assert "torch" not in (out / "_grader" / "pyproject.toml").read_text()
