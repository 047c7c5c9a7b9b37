"""Grading without privileges, and where nothing can be confined."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from toy_bench import TOY, run_grader, stats


@pytest.mark.skipif(os.geteuid() != 0, reason="the other tests already run without root")
def test_confinement_needs_no_privilege(tmp_path):
    (tmp_path / "notes").write_text("private")
    (tmp_path / "class").mkdir()
    (tmp_path / "class/s1.py").write_text(stats(f"open('{tmp_path}/notes').read()"))
    powerless = [
        "setpriv",
        "--bounding-set=-all",
        "--inh-caps=-all",
        sys.executable,
        "-m",
        "grader",
    ]
    command = [*powerless, "grade", TOY, tmp_path / "class", "--out", tmp_path / "out"]

    without = os.environ | {"GRADER_LANDLOCK_ABI": "0"}
    refused = subprocess.run(command, env=without, capture_output=True, text=True)
    assert refused.returncode == 2
    assert "container" in refused.stderr
    assert "--trust-submissions" in refused.stderr
    assert not (tmp_path / "out").exists()

    subprocess.run(command, check=True)
    assert "PermissionError" in Path(tmp_path, "out/students/s1/result.json").read_text()


def test_trusted_code_runs_unconfined_and_the_results_say_so(tmp_path):
    (tmp_path / "class").mkdir()
    for student in ("s1", "s2"):
        (tmp_path / f"class/{student}.py").write_text(stats())
    arguments = "grade", TOY, tmp_path / "class", "--out", tmp_path / "out", "--trust-submissions"
    assert run_grader(*arguments, "-j2", env=os.environ | {"GRADER_START": "spawn"}).returncode == 0
    result = (tmp_path / "out/students/s2/result.json").read_text()
    assert '"score": 9' in result
    assert '"protections": []' in result
