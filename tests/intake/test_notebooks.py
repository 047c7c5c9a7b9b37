import json

import pytest
from intake.handins import CLIP, PPO, RATIO, WORK, code, graded_text, markdown, notebook, read

from grader.intake import python_cell

ANSWER = "**Answer: why_written**\n\n"


def read_notebook(folder, *cells):
    return read(folder, {"deep_rl.ipynb": notebook(*cells)})


@pytest.mark.parametrize(
    ("cell", "python"),
    [
        ("%%time\ndef f(): pass", "\ndef f(): pass"),
        ("\n# title\n%%capture out\n%%time\n!ls\nx = 1", "\n\n\n\npass\nx = 1"),
        ("%%bash\necho it's\nls", "\n\n"),
        ("%matplotlib inline\n%cd /content\nx = 1", "pass\npass\nx = 1"),
        ("if True:\n    !pip install gym\nx = 1", "if True:\n    pass\nx = 1"),
        ("!wget a \\\n  it's\nx = 1", "pass\n\nx = 1"),
        ("pip install gym\nnp.sum?\n?np.sum", "pass\npass\npass"),
        ("%time x = f(\n1)\ny = %time g()", "x = f(\n1)\ny = g()"),
        ("files = !ls", "files = []"),
        ("%run helpers.py", "from helpers import *"),
        ("  x = 1\n  y = 2", "x = 1\ny = 2"),
    ],
)
def test_magics_become_python_on_the_same_lines(cell, python):
    assert python_cell(cell) == python


@pytest.mark.parametrize(
    "cell",
    [
        "x = (a\n     % b\n     != c)",
        "x = a \\\n    % b",
        's = """\n%d items\n!important\nwhy?\n"""',
        "x = 1  # why?\nx %= 2\nprint('a = %d' % x)",
        "f(a,\n  b = '%s')\npip = 3\n# don't\ny = [x\n % 2]",
    ],
)
def test_python_that_looks_like_a_magic_is_untouched(cell):
    assert python_cell(f"!ls\n{cell}") == f"pass\n{cell}"


def test_cells_keep_the_numbers_that_the_student_sees(tmp_path):
    found = read_notebook(tmp_path, markdown("# Title"), RATIO, "", f"%%time\n{CLIP}")
    [source] = found.sources
    assert [(cell.number, cell.text) for cell in source.cells] == [(2, RATIO), (4, f"\n{CLIP}")]


@pytest.mark.parametrize(
    "content",
    [
        {"nbformat": 3, "worksheets": [{"cells": [{"cell_type": "code", "input": PPO}]}]},
        {"nbformat": 2, "worksheets": [{"cells": [{"input": PPO.split("\n")}]}]},
        {"cells": [code(PPO, id="a"), {"cell_type": "raw", "id": "a", "source": None}]},
        {"cells": [code(PPO)], "metadata": {"kernelspec": {"name": "conda-env-rl"}}},
        {"cells": [code(PPO, outputs=[{"data": {"application/json": float("nan")}}])]},
        {"cells": [code(PPO), code("half = '\ud83d'")]},
    ],
)
def test_old_and_odd_notebooks(tmp_path, content):
    found = read(tmp_path, {"deep_rl.ipynb": json.dumps(content)})
    assert PPO.encode() in graded_text(found, "ratio").encode()


def test_writefile_makes_a_script(tmp_path):
    cells = [f"%%writefile ppo.py\n{RATIO}", f"%%writefile -a ppo.py\n{CLIP}", "import ppo"]
    found = read_notebook(tmp_path, *cells)
    [source] = found.sources
    assert (source.module, [cell.number for cell in source.cells]) == ("ppo", [1, 2])
    assert graded_text(found, "clip") == f"\n{RATIO}\n\n{CLIP}"


@pytest.mark.parametrize("cell", [markdown(CLIP), f"%%script false\n{CLIP}"])
def test_an_answer_in_a_cell_that_is_not_run_is_pointed_out(tmp_path, cell):
    [flag] = read_notebook(tmp_path, RATIO, cell).attention
    assert flag.startswith("clip is in cell 2 of deep_rl.ipynb")


@pytest.mark.parametrize(
    ("cells", "answer"),
    [
        ([f"{ANSWER}*Write your answer here.*"], None),
        ([f"{ANSWER}*Write your answer here.*\n\nBecause $μ$."], "Because $μ$."),
        (["**Answer: why_written** Because."], "Because."),
        (["### why\\_written\nBecause."], "Because."),
        (["### why_written (2 points)\nExplain why.", ANSWER], None),
        ([f"{ANSWER}One.", f"{ANSWER}One.", f"{ANSWER}Two."], "One.\n\nTwo."),
        ([ANSWER, "Because.", "## Next exercise"], "Because."),
        (["Notes\nwhy_written is hard."], None),
    ],
)
def test_written_answers_in_markdown(tmp_path, cells, answer):
    assert read_notebook(tmp_path, *map(markdown, cells)).written.get("why_written") == answer


@pytest.mark.parametrize(
    ("cells", "answer"),
    [
        ([f"{ANSWER}*Write your answer here.*"], None),
        ([], None),
        ([f"{ANSWER}*Write your answer here.*", "Because.", "# Proof"], "Because.\n\n# Proof"),
        (["Because."], "Because."),
    ],
)
def test_an_answer_between_the_question_and_its_check(tmp_path, cells, answer):
    prose = map(markdown, ["### 1 In your own words (2 points)\n\nWhy?", *cells])
    found = read_notebook(tmp_path, *prose, "%check why_written", markdown("More."))
    assert found.written.get("why_written") == answer


def test_a_notebook_with_only_prose_counts_beside_scripts(tmp_path):
    found = read(tmp_path, WORK | {"deep_rl.ipynb": notebook(markdown(f"{ANSWER}Because."))})
    assert (found.written, found.homes["ratio"]) == ({"why_written": "Because."}, "ppo.py")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (notebook(PPO)[:-40], "not a whole notebook"),
        ("", "not a whole notebook"),
        ('{"a": 1}', "no cells"),
        (notebook(PPO).replace('"nbformat"', "\n<<<<<<< HEAD\n"), "merge conflict"),
    ],
)
def test_a_broken_notebook_is_refused_alone(tmp_path, content, cause):
    assert cause in read(tmp_path, {"deep_rl.ipynb": content}).refusal
    beside = read(tmp_path, WORK)
    assert not beside.refusal and cause in beside.attention[0]
    assert beside.homes["ratio"] == "ppo.py"
