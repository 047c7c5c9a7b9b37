"""The demo class: right work, typical mistakes, and the mishaps that every class has."""

from pathlib import Path

from grader.assignment import Assignment
from grader.samples.classes import SampleClass

_TRAINING = "%%time\nimport time\nfor epoch in range(10_000):\n    time.sleep(1)"
_MISHAPS = {
    "endless_loop": "while True:\n        pass",
    "syntax_error": "return (1 +",
    "crash": "import os; os.abort()",
    "exception": "return {}['state']",
}


def write_demo_class(assignment: Assignment, folder: Path) -> None:
    sample = SampleClass(assignment)
    functions = [q.name for q in assignment.questions if q.kind == "function" and q.points]
    sample.save_scripts(folder / "all_right", sample.solved())
    sample.save_scripts(folder / "untouched", {})
    half = dict(list(sample.solved().items())[: len(assignment.questions) // 2])
    sample.save_scripts(folder / "half_done", half)
    for label, body in _MISHAPS.items():
        broken = f"def {functions[-1]}(*arguments):\n    {body}"
        sample.save_scripts(folder / label, sample.solved() | {functions[-1]: broken})
    colab = "from google.colab import drive\n!pip install gymnasium"
    sample.save_notebook(folder / "notebook.ipynb", sample.attempt(wrong=0.1), colab, _TRAINING)
    for number in range(1, 23):
        answers = sample.attempt(wrong=sample.random.choice([0.05, 0.1, 0.2, 0.4]))
        if number % 7 == 0:  # a mistake that is on no list
            answers[functions[-1]] = f"def {functions[-1]}(first, *rest):\n    return first"
        sample.save_scripts(folder / f"s{number:03}", answers)
