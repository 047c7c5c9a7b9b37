"""`grader simulate`, as staff and students run it."""

import json
import subprocess
import sys

import pytest
from toy_bench import run_grader
from typer.testing import CliRunner

from grader.assignment import load_assignment
from grader.cli import app
from grader.errors import InputError
from grader.simulation.experiments import find, public_files, sources

EXPERIMENT = '''"""The {name} of a few numbers

It should be {expected}.
"""
import numpy as np
from grader.simulation import near

NEEDS = ("{name}",)

def run(f, rng):
    x = np.array([1.0, 2, 6])
    return {{"results": [f.{name}(x).number() for _ in range(2)]}}

def claims(data):
    yield near("It is {expected}: error", data["results"], {expected}, 1e-6)

def draw(figure, data):
    figure.subplots().plot(data["results"])
'''
HIDDEN = '''from grader.simulation import at_least

def mean(data):
    """The secret conclusion."""
    yield at_least("The secret claim", data["results"], 0)
'''
TOTAL = "def total(x):\n    return sum(x)\n"


@pytest.fixture
def toy(copy_toy):
    folder = copy_toy()
    for path, text in {
        "stats/mean.py": EXPERIMENT.format(name="mean", expected=3),
        "stats/total.py": EXPERIMENT.format(name="total", expected=9),
        "hidden/stats.py": HIDDEN,
    }.items():
        (folder / "simulations" / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / "simulations" / path).write_text(text)
    return folder


def sides_in(out):
    numbers = json.loads((out / "simulations.json").read_text(encoding="utf-8"))
    return {each["id"]: each["sides"] for each in numbers["experiments"]}


def invoke(*arguments):
    """In this process, which has matplotlib imported already."""
    return CliRunner().invoke(app, ["simulate", *map(str, arguments)], catch_exceptions=False)


def simulate(toy, code, *options):
    (work := toy.parent / "stats.py").write_text(code)
    out = toy.parent / "out"
    done = invoke(toy, "--submission", work, "--out", out, "-j", 1, *options)
    return done, sides_in(out), (out / "index.html").read_text(encoding="utf-8")


def test_every_claim_holds_on_the_solutions(tmp_path):
    done = run_grader("simulate", "--out", tmp_path)
    assert done.returncode == 0, done.stdout + done.stderr
    results = [sides["reference"] for sides in sides_in(tmp_path).values()]
    assert len(results) >= 20
    for result in results:
        assert result["status"] == "holds" and result["claims"]
        assert (tmp_path / result["figure"]).read_bytes().startswith(b"\x89PNG")
    page = (tmp_path / "index.html").read_text(encoding="utf-8")
    assert page.count("<img") == page.count('src="data:image/png') == len(results)


def test_a_wrong_function_fails_its_claim_beside_the_reference(toy):
    code = "def mean(x):\n    return max(x)\n" + TOTAL
    done, sides, page = simulate(toy, code, "--seeds", 2, "--seed", 5)
    assert done.exit_code == 1
    assert "It is 3: error is 3, but should be at most 1e-06" in done.stdout
    assert sides["stats.mean"]["submission"]["failed_seeds"] == [5, 6]
    assert sides["stats.mean"]["submission"]["data"] == {"results": [6, 6]}
    assert sides["stats.mean"]["reference"]["status"] == "holds"
    assert sides["stats.total"]["submission"]["status"] == "holds"
    assert "The secret conclusion." in page and "gives answers away" in page


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("raise NotImplementedError", "`mean`: Not answered yet."),
        ("return x +", "SyntaxError"),
        ("raise ValueError('<script>\\x1b[2J')", "(stats.py, line 2)"),
        ("return x", "`mean` returned shape (3,) where () was expected."),
        ("import os; os._exit(7)", "crashed"),
    ],
)
def test_a_broken_function_skips_only_what_needs_it(toy, body, reason):
    done, sides, page = simulate(toy, f"def mean(x):\n    {body}\n\n{TOTAL}")
    assert done.exit_code == 0
    assert reason in sides["stats.mean"]["submission"]["skipped"] and reason in done.stdout
    assert sides["stats.total"]["submission"]["status"] == "holds"
    assert "<script>" not in page and "\x1b" not in done.stdout


def test_numbers_that_break_a_claim_or_a_figure_cost_only_that_experiment(toy):
    file = toy / "simulations/stats/mean.py"
    file.write_text(file.read_text().replace('plot(data["results"])', 'hist(data["results"])'))
    _, sides, _ = simulate(toy, f"def mean(x):\n    return float('inf')\n{TOTAL}")
    assert sides["stats.mean"]["submission"]["status"] == "fails"
    assert "too far off" in sides["stats.mean"]["submission"]["skipped"]
    assert sides["stats.total"]["submission"]["status"] == "holds"


def test_a_submission_cannot_read_the_solutions(toy):
    code = f"def mean(x):\n    return len(open({str(toy / 'stats.py')!r}).read())\n"
    _, sides, _ = simulate(toy, code, "--only", "stats.mean")
    assert "Error" in sides["stats.mean"]["submission"]["skipped"]


def test_a_report_is_replaced_and_nothing_else_is(toy):
    simulate(toy, TOTAL)
    simulate(toy, TOTAL, "--svg", "--only", "stats.total")
    figures = sorted(file.name for file in (toy.parent / "out/figures").iterdir())
    assert figures == ["toy.stats.total.reference.svg", "toy.stats.total.submission.svg"]
    with pytest.raises(InputError, match="already holds files"):
        invoke(toy, "--out", toy)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--only", "nothing"], "Experiments: stats.mean, stats.total"),
        (["--submission", "nowhere"], "no file or folder"),
        (["--submission", "toy/assignment.toml"], "holds no code"),
    ],
)
def test_bad_input_is_named(toy, options, message, monkeypatch):
    monkeypatch.chdir(toy.parent)
    with pytest.raises(InputError, match=message):
        invoke(toy, *options)


def test_hidden_files_reach_no_worker(toy):
    assignment = load_assignment(toy)
    assert [file.name for file in public_files(assignment)] == ["mean.py", "total.py"]
    assert "secret" not in str(sources(find([assignment], (), False)))


def test_a_student_runs_them_from_the_handout(toy):
    handout = toy.parent / "handout"
    assert run_grader("release", toy, "--out", handout).returncode == 0
    assert not any(b"secret claim" in file.read_bytes() for file in handout.rglob("*.py"))
    (handout / "stats.py").write_text("def mean(x):\n    return sum(x) / len(x)\n")
    done = subprocess.run(
        [sys.executable, "-m", "grader", "simulate"],
        cwd=handout / "_grader",  # which makes Python use the handout's own engine
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    sides = sides_in(handout / "_grader/simulation-report")
    assert not any("reference" in each for each in sides.values())
    assert [each["submission"]["status"] for each in sides.values()] == ["holds", "skipped"]
