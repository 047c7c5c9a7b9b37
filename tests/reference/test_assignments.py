"""The bundled assignments: a quick audit, and templates that are current and hold no solution."""

from pathlib import Path

import pytest
from toy_bench import run_grader

from grader.assignment import bundled, load_assignment
from grader.errors import InputError
from grader.templates import template

COMMITTED = Path(__file__).parents[2] / "student_template"


@pytest.mark.parametrize("name", bundled())
def test_the_checks_are_sound(name):
    done = run_grader("audit", name, "--seeds", 1, "--first-seed", 2027)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize(
    ("change", "file", "says"),
    [
        (("(1, 2, 3, 4, 7, 12)", "(1, 2)"), "test_stats.py", 'mistake "takes_median" passes'),
        (("(1, 2, 3, 4, 7, 12)", "(1,)"), "test_stats.py", "survives"),
        (("tolist())", "tolist()) + 1"), "alternatives/stats.py", "should pass"),
    ],
)
def test_the_audit_finds_unsound_checks(copy_toy, change, file, says):
    done = run_grader("audit", copy_toy(change, file=f"checks/{file}"), "--seeds", 1, "-j", 1)
    assert done.returncode == 1
    assert says in done.stdout


@pytest.mark.parametrize("name", bundled())
def test_the_committed_templates_have_not_drifted(name):
    assignment = load_assignment(name)
    derived = {f"{e.name}.py": template(assignment, e).script() for e in assignment.exercises}
    committed = {path.name: path.read_text("utf-8") for path in (COMMITTED / name).glob("*.py")}
    assert committed == derived, "run `make templates`"


@pytest.mark.parametrize(
    "change", [("def total(", "def totl("), ("# The sum", "ANSWER = 42\n# The sum")]
)
def test_what_is_not_known_to_be_safe_is_refused(copy_toy, change):
    assignment = load_assignment(copy_toy(change, file="stats.py"))
    with pytest.raises(InputError, match="neither a question"):
        template(assignment, assignment.exercises[0])


def test_nothing_of_a_solution_reaches_the_template(copy_toy):
    solved = (
        "# leak\ndef _leak(f): return f\n\n# The sum.\n@_leak\n"
        "def total(  # leak\n    x,\n):  # leak\n    # leak\n    leak = 1\n    # leak\n"
    )
    old = '# The sum of $x$.\ndef total(x):\n    """Return one number."""\n'
    assignment = load_assignment(copy_toy((old, solved), file="stats.py"))
    script = template(assignment, assignment.exercises[0]).script()
    assert script.endswith("# The sum.\ndef total(\n    x,\n):\n    raise NotImplementedError\n")
    assert "leak" not in script
