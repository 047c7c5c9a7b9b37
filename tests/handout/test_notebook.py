import json
import re

import nbformat
import pytest
from jupyter_client.manager import start_new_kernel

from grader.intake import read_work
from grader.selfcheck.cells import Run, Slot, overlay
from grader.selfcheck.checker import open_checker

ANSWERS = {
    "mean": "def mean(x):\n    return np.mean(x)",
    "centre": "def centre(x):\n    return x - mean(x)",
    "total": "def total(x):\n    return np.sum(x)",
    "square_formula": 'square_formula = "(a + b)^2"',
    "half_answer": "half_answer = 0.5",
    "even_choice": 'even_choice = "AC"',
}
GOOD, BROKEN = ANSWERS["mean"], "def mean(x:\n    return 1"


@pytest.fixture
def run_cell(desk):
    """Runs a cell in a real kernel, and returns what it printed."""
    manager, client = start_new_kernel(cwd=str(desk.root), env=desk.environment)

    def run(text, **metadata):
        message = client.session.msg("execute_request", {"code": text, "silent": False})
        message["metadata"] = metadata
        client.shell_channel.send(message)
        printed = ""
        while (reply := client.get_iopub_msg(timeout=60))["content"].get("execution_state") != (
            "idle"
        ) or reply["parent_header"].get("msg_id") != message["msg_id"]:
            printed += reply["content"].get("text", "") + reply["content"].get("ename", "")
        return re.sub(r"\x1b\[\d+m", "", printed)

    yield run
    client.stop_channels()
    manager.shutdown_kernel(now=True)


def test_the_notebook_in_a_real_kernel(desk, run_cell):
    path = desk.root / "toy.ipynb"
    notebook = nbformat.read(path, as_version=nbformat.NO_CONVERT)
    nbformat.validate(notebook)
    assert (notebook.nbformat_minor, "$x$" in notebook.cells[2].source) == (5, True)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    ids = {cell.id.partition("-")[2]: cell.id for cell in code}

    untouched = "".join(run_cell(cell.source) for cell in code)
    assert untouched.count(": not answered yet") == 7

    for cell in code:  # edited and run, but not saved
        cell.source = ANSWERS.get(cell.id.partition("-")[2], cell.source)
    assert "".join(run_cell(cell.source) for cell in code).count(": passed") == 6

    assert run_cell(BROKEN, cellId=ids["mean"]) == "SyntaxError"
    assert "mean: raised an error" in run_cell("%check mean")
    run_cell("k = 1\ndef mean(x):\n    return k * np.mean(x)", cellId=ids["mean"])
    assert "mean: passed" in run_cell("%cd ..\n%check mean")
    run_cell("k = 2", cellId="later")  # final grading, too, sees the last value
    assert "mean: wrong" in run_cell("%check mean")
    assert "mean: passed" in run_cell("%check mean", deletedCells=["later"])
    assert "no exercise or question" in run_cell("%check meen")

    notebook.cells[-2].source = notebook.cells[-2].source.replace(
        "*Write your answer here.*", "So."
    )
    nbformat.write(notebook, path)
    assert "7 of 7 done" in run_cell("%check")
    assignment = desk.handout.assignment
    with open_checker(desk.handout, assignment.questions) as checker:
        saved = checker.check(read_work(desk.root, assignment), assignment.questions)
    assert (saved.exit_status, saved.notes) == (0, [])
    assert saved.rows[-1].result.answer == "So."


@pytest.mark.parametrize(
    ("runs", "expected"),
    [
        ([Run("k = 2", "a")], ["k = 2", "def mean(x): ..."]),
        ([Run(GOOD), Run(BROKEN)], ["k = 1", BROKEN]),
        ([Run(GOOD, "editor's id"), Run("pass", "editor's id")], ["k = 1", "pass"]),
        ([Run(GOOD, "b"), Run(BROKEN, "c")], ["k = 1", GOOD, BROKEN]),
        ([Run("k += 1"), Run("k = 1")], ["k = 1", "def mean(x): ...", "k += 1"]),
    ],
)
def test_a_run_takes_the_place_of_its_cell(runs, expected):
    saved = [Slot("a", "k = 1"), Slot("b", "def mean(x): ...")]
    cells = json.loads(overlay(saved, runs, (), {"mean"}))["cells"]
    assert [cell["source"] for cell in cells] == expected
